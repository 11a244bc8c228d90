// malloc and free in kernels.
#include "runtime/cpu/execute/execute.h"

#include <stdint.h>
#include <stdlib.h>

enum { GRANULE = 16 };

// Allocations form a ring, so that a reset can free them.
typedef struct Header {
    struct Header *previous, *next;
    size_t size;
    const struct Header *self;     // tells a live allocation from anything else
    _Alignas(GRANULE) void *block; // in which it lies
} Header;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Header ring = {.previous = &ring, .next = &ring};
static size_t used;

void *__minicc_cpu_aligned_malloc(unsigned long size, unsigned long alignment) {
    size_t limit = minicc_cpu_limit(cudaLimitMallocHeapSize);
    if (size > limit || size > PTRDIFF_MAX / 2 || !alignment || alignment & (alignment - 1)) return NULL;
    size = round_up(size, GRANULE);
    if (alignment < GRANULE) alignment = GRANULE;
    size_t offset = round_up(sizeof(Header), alignment);
    void *block = NULL;
    pthread_mutex_lock(&lock);
    bool is_had = used + size <= limit && posix_memalign(&block, alignment, offset + size) == 0;
    Header *header = is_had ? (Header *)((char *)block + offset) - 1 : NULL;
    if (header) {
        *header = (Header){&ring, ring.next, size, header, block};
        ring.next->previous = header;
        ring.next = header;
        used += size;
    }
    pthread_mutex_unlock(&lock);
    return header ? header + 1 : NULL;
}

void *__minicc_cpu_malloc(unsigned long size) { return __minicc_cpu_aligned_malloc(size, GRANULE); }

void __minicc_cpu_free(void *pointer) {
    if (!pointer) return;
    Header *header = (Header *)pointer - 1;
    if (header->self != header)
        minicc_worker_fail(cudaErrorLaunchFailure, "free(%p) of what malloc in a kernel didn't give",
                           pointer);
    pthread_mutex_lock(&lock);
    header->previous->next = header->next;
    header->next->previous = header->previous;
    header->self = NULL;
    used -= header->size;
    pthread_mutex_unlock(&lock);
    free(header->block);
}

void minicc_cpu_clear_heap(void) {
    pthread_mutex_lock(&lock);
    for (Header *header = ring.next, *next; header != &ring; header = next) {
        next = header->next;
        free(header->block);
    }
    ring.previous = ring.next = &ring;
    used = 0;
    pthread_mutex_unlock(&lock);
}
