// Memory on the CPU device, which is the host's own.
#include "runtime/cpu/cpu.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

// A GPU hands out memory in large pages, and many programs rely on it unawares: they read a little beyond an
// array, or expect new memory to be zero. Both are harmless here too.
enum { ALIGNMENT = 512, MARGIN = 512, HUGE_PAGE_SIZE = 2 << 20 };

// It lies before the front margin.
typedef struct Header {
    void *whole;
    size_t size;
    Provenance provenance;
} Header;

static atomic_size_t bytes_in_use;

static Header *header_of(void *pointer) { return (Header *)((char *)pointer - MARGIN) - 1; }

static char *align(char *pointer, size_t unit) { return pointer + (-(uintptr_t)pointer & (unit - 1)); }

// No other allocation has a byte in the aligned units that this one has.
static void *allocate_aligned(size_t size, size_t unit) {
    // The system would promise more than it has, and kill the program when it is used.
    size_t total = size < HUGE_PAGE_SIZE ? SIZE_MAX : minicc_cpu_total_memory();
    if (size > total || bytes_in_use > total - size) return NULL;
    char *whole = calloc(1, sizeof(Header) + MARGIN + unit + round_up(size, unit) + MARGIN);
    if (!whole) return NULL;
    char *pointer = align(whole + sizeof(Header) + MARGIN, unit);
    *header_of(pointer) = (Header){.whole = whole, .size = size};
    bytes_in_use += size;
    if (size / HUGE_PAGE_SIZE >= 2)
        madvise(align(pointer, HUGE_PAGE_SIZE), (size / HUGE_PAGE_SIZE - 1) * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    return pointer;
}

void *minicc_cpu_allocate(size_t size) { return allocate_aligned(size, ALIGNMENT); }

void minicc_cpu_release(void *pointer) {
    Header header = *header_of(pointer);
    bytes_in_use -= header.size;
    if (header.provenance.pool) minicc_cpu_return_to(header.provenance.pool, header.size);
    if (header.provenance.lease) minicc_lease_forfeit(header.provenance.lease);
    minicc_cpu_forget_advice(pointer, header.size);
    minicc_check_release(header.whole, pointer, header.size);
}

Provenance *minicc_cpu_provenance(const void *address) {
    Object object = minicc_cpu_object_at(address);
    return object.destroy == minicc_cpu_release ? &header_of(object.start)->provenance : NULL;
}

cudaError_t minicc_cpu_allocate_object(void **pointer, size_t size, ObjectKind kind) {
    bool streams_will_free = minicc_cpu_has_condemned();
    bool is_checked = kind == OBJECT_DEVICE_MEMORY && minicc_check_is_on();
    size_t unit = is_checked ? minicc_check_page_size() : ALIGNMENT;
    char *start = allocate_aligned(size, unit);
    if (!start && streams_will_free && minicc_cpu_drain() == cudaSuccess)
        start = allocate_aligned(size, unit);
    if (!start) return cudaErrorMemoryAllocation;
    TRY(minicc_cpu_track((Object){start, size, kind, minicc_cpu_release}));
    if (is_checked) minicc_check_adopt(start, size);
    *pointer = start;
    return cudaSuccess;
}

static cudaError_t allocate(void **pointer, size_t size, MemoryKind kind, unsigned flags) {
    static const ObjectKind kinds[] = {[MEMORY_DEVICE] = OBJECT_DEVICE_MEMORY,
                                       [MEMORY_MANAGED] = OBJECT_MANAGED_MEMORY,
                                       [MEMORY_PINNED] = OBJECT_PINNED_MEMORY};
    TRY(minicc_cpu_check_call(CALL_UNSAFE));
    TRY(minicc_cpu_allocate_object(pointer, size, kinds[kind]));
    header_of(*pointer)->provenance.flags = flags;
    return cudaSuccess;
}

static cudaError_t pinned_flags(unsigned *flags, void *pointer) {
    if (minicc_cpu_object_at(pointer).kind != OBJECT_PINNED_MEMORY) return cudaErrorInvalidValue;
    *flags = minicc_cpu_provenance(pointer)->flags;
    return cudaSuccess;
}

cudaError_t minicc_cpu_prepare_release(void) {
    TRY(minicc_cpu_check_call(CALL_UNSAFE));
    TRY(minicc_cpu_drain());
    return minicc_cpu_outcome();
}

static cudaError_t release(void *pointer) {
    TRY(minicc_cpu_prepare_release());
    const Provenance *provenance = minicc_cpu_provenance(pointer);
    Lease *lease = minicc_lease_at(pointer);
    bool found =
        lease ? minicc_lease_end(lease)
              : minicc_cpu_destroy(pointer, OBJECT_DEVICE_MEMORY) ||
                    minicc_cpu_destroy(pointer, OBJECT_MANAGED_MEMORY) ||
                    (provenance && provenance->pool && minicc_cpu_destroy(pointer, OBJECT_PINNED_MEMORY));
    if (lease && found) minicc_lease_let_go(lease);
    return found ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t release_pinned(void *pointer) {
    TRY(minicc_cpu_prepare_release());
    return minicc_cpu_destroy(pointer, OBJECT_PINNED_MEMORY) ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t pin(void *pointer, size_t size, unsigned flags) {
    (void)flags;
    return minicc_cpu_track((Object){pointer, size, OBJECT_REGISTERED_MEMORY, NULL});
}

static cudaError_t unpin(void *pointer) {
    TRY(minicc_cpu_prepare_release());
    if (!minicc_cpu_destroy(pointer, OBJECT_REGISTERED_MEMORY)) return cudaErrorHostMemoryNotRegistered;
    minicc_check_forget(pointer);
    return cudaSuccess;
}

Object minicc_cpu_memory_at(const void *address) {
    Object object = minicc_cpu_object_at(address);
    if (object.kind != OBJECT_NONE) return object.kind <= OBJECT_REGISTERED_MEMORY ? object : (Object){0};
    CpuVariable variable = minicc_cpu_variable_at(address);
    if (!variable.start) return (Object){0};
    bool is_managed = variable.kind == MINICC_VARIABLE_MANAGED;
    return (Object){variable.start, variable.size, is_managed ? OBJECT_MANAGED_MEMORY : OBJECT_DEVICE_MEMORY,
                    NULL};
}

bool minicc_cpu_reaches(const void *start, size_t size, bool on_device) {
    Object memory = minicc_cpu_memory_at(start);
    // Only part of a host array may be registered.
    if (!on_device && (memory.kind == OBJECT_NONE || memory.kind == OBJECT_REGISTERED_MEMORY)) return true;
    return memory.kind != OBJECT_NONE && size <= memory.size - (size_t)((const char *)start - memory.start);
}

static cudaError_t describe_pointer(struct cudaPointerAttributes *attributes, const void *pointer) {
    ObjectKind kind = minicc_cpu_memory_at(pointer).kind;
    if (kind == OBJECT_NONE) return cudaSuccess;
    attributes->type = kind == OBJECT_MANAGED_MEMORY ? cudaMemoryTypeManaged : cudaMemoryTypeHost;
    attributes->device = 0;
    attributes->devicePointer = (void *)pointer;
    if (kind == OBJECT_DEVICE_MEMORY) {
        attributes->type = cudaMemoryTypeDevice;
        attributes->hostPointer = NULL;
    }
    return cudaSuccess;
}

static cudaError_t memory_info(size_t *available, size_t *total) {
    size_t whole = minicc_cpu_total_memory(), used = bytes_in_use;
    *total = whole;
    *available = used < whole ? whole - used : 0;
    return cudaSuccess;
}

static cudaError_t bytes_from(size_t *size, const void *pointer) {
    Object memory = minicc_cpu_memory_at(pointer);
    if (memory.kind == OBJECT_NONE) return cudaErrorInvalidValue;
    *size = memory.size - (size_t)((const char *)pointer - memory.start);
    return cudaSuccess;
}

void minicc_cpu_provide_memory(Backend *backend) {
    backend->bytes_from = bytes_from;
    backend->pinned_flags = pinned_flags;
    backend->allocate = allocate;
    backend->release = release;
    backend->release_pinned = release_pinned;
    backend->pin = pin;
    backend->unpin = unpin;
    backend->describe_pointer = describe_pointer;
    backend->memory_info = memory_info;
}
