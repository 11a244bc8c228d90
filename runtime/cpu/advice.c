// Advice on managed memory. It has no effect on the CPU, but the program may ask what it has given.
#include "runtime/cpu/cpu.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum { PAGE = 4096, NOWHERE = cudaInvalidDeviceId };

// The last two say whether the host and the device access it.
typedef enum Subject {
    READ_MOSTLY,
    PREFERRED,
    PREFETCHED,
    ACCESSED_BY_HOST,
    ACCESSED_BY_DEVICE,
    ANY_SUBJECT
} Subject;

// The newest comes first. A value is a device, or NOWHERE for what is unset.
typedef struct Advice {
    struct Advice *next;
    uintptr_t start, end; // in whole pages
    Subject subject;
    int value;
} Advice;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Advice *_Atomic advices;

static Advice pages_of(const void *pointer, size_t size, Subject subject) {
    return (Advice){.start = (uintptr_t)pointer / PAGE * PAGE,
                    .end = round_up((uintptr_t)pointer + size, PAGE),
                    .subject = subject};
}

// The lock must be held.
static void drop_within(Advice range) {
    Advice head = {.next = advices};
    for (Advice *last = &head, *advice; (advice = last->next);) {
        bool is_covered = advice->start >= range.start && advice->end <= range.end &&
                          (range.subject == ANY_SUBJECT || advice->subject == range.subject);
        if (!is_covered) {
            last = advice;
            continue;
        }
        last->next = advice->next;
        free(advice);
    }
    advices = head.next;
}

void minicc_cpu_forget_advice(const void *start, size_t size) {
    if (!advices) return;
    pthread_mutex_lock(&lock);
    drop_within(pages_of(start, size, ANY_SUBJECT));
    pthread_mutex_unlock(&lock);
}

static bool is_managed(const void *pointer, size_t size) {
    return minicc_cpu_memory_at(pointer).kind == OBJECT_MANAGED_MEMORY &&
           minicc_cpu_reaches(pointer, size, true);
}

static cudaError_t note(const void *pointer, size_t size, Subject subject, int value) {
    if (!is_managed(pointer, size)) return cudaSuccess;
    Advice *advice = malloc(sizeof *advice);
    if (!advice) return cudaErrorMemoryAllocation;
    *advice = pages_of(pointer, size, subject);
    advice->value = value;
    pthread_mutex_lock(&lock);
    drop_within(*advice);
    advice->next = advices;
    advices = advice;
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

// Each kind that sets is followed by the one that unsets.
static cudaError_t advise(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int device) {
    Subject subject = advice <= cudaMemAdviseUnsetReadMostly          ? READ_MOSTLY
                      : advice <= cudaMemAdviseUnsetPreferredLocation ? PREFERRED
                      : device == cudaCpuDeviceId                     ? ACCESSED_BY_HOST
                                                                      : ACCESSED_BY_DEVICE;
    return note(pointer, size, subject, advice % 2 ? device : NOWHERE);
}

static cudaError_t prefetch(const void *pointer, size_t size, int device, cudaStream_t stream) {
    (void)stream;
    return note(pointer, size, PREFETCHED, device);
}

static int value_at(uintptr_t page, Subject subject) {
    for (const Advice *advice = advices; advice; advice = advice->next)
        if (advice->subject == subject && page >= advice->start && page < advice->end) return advice->value;
    return NOWHERE;
}

// What all pages agree on, or NOWHERE.
static int common_value(const void *pointer, size_t size, Subject subject) {
    Advice range = pages_of(pointer, size, subject);
    pthread_mutex_lock(&lock);
    int value = value_at(range.start, subject);
    for (uintptr_t page = range.start; page < range.end && value != NOWHERE; page += PAGE)
        if (value_at(page, subject) != value) value = NOWHERE;
    pthread_mutex_unlock(&lock);
    return value;
}

static void list_accessors(int *devices, size_t count, const void *pointer, size_t size) {
    size_t found = 0;
    for (Subject subject = ACCESSED_BY_HOST; subject <= ACCESSED_BY_DEVICE && found < count; subject++)
        found += (devices[found] = common_value(pointer, size, subject)) != NOWHERE;
    while (found < count) devices[found++] = NOWHERE;
}

static cudaError_t describe_range(void *value, size_t value_size, enum cudaMemRangeAttribute attribute,
                                  const void *pointer, size_t size) {
    int *result = value;
    if (!is_managed(pointer, size)) return cudaErrorInvalidValue;
    bool is_of_prefetch = attribute == cudaMemRangeAttributeLastPrefetchLocation ||
                          attribute >= cudaMemRangeAttributeLastPrefetchLocationType;
    int place = common_value(pointer, size, is_of_prefetch ? PREFETCHED : PREFERRED);
    switch (attribute) {
    case cudaMemRangeAttributeReadMostly:
        *result = common_value(pointer, size, READ_MOSTLY) != NOWHERE;
        break;
    case cudaMemRangeAttributeAccessedBy:
        list_accessors(result, value_size / sizeof *result, pointer, size);
        break;
    case cudaMemRangeAttributePreferredLocationType:
    case cudaMemRangeAttributeLastPrefetchLocationType:
        *result = place == NOWHERE           ? cudaMemLocationTypeInvalid
                  : place == cudaCpuDeviceId ? cudaMemLocationTypeHost
                                             : cudaMemLocationTypeDevice;
        break;
    default: *result = place;
    }
    return cudaSuccess;
}

void minicc_cpu_provide_advice(Backend *backend) {
    backend->hints.advise = advise;
    backend->hints.prefetch = prefetch;
    backend->describe_range = describe_range;
}
