// Pools on the CPU device. They keep count, and leave the keeping of freed memory to the C library.
#include "runtime/cpu/cpu.h"

#include <stdlib.h>

typedef struct CUmemPoolHandle_st {
    ObjectKind kind;     // of its allocations
    size_t limit;        // or 0
    atomic_uint holders; // its handle and its allocations
    atomic_bool forbids_reuse[cudaMemPoolAttrReleaseThreshold], is_open_to_device;
    atomic_ullong threshold, reserved_peak;
    Usage usage;
} Pool;

// By the kind of memory.
static Pool defaults[] = {
    [OBJECT_DEVICE_MEMORY] = {OBJECT_DEVICE_MEMORY, .holders = 1},
    [OBJECT_MANAGED_MEMORY] = {OBJECT_MANAGED_MEMORY, .holders = 1},
    [OBJECT_PINNED_MEMORY] = {OBJECT_PINNED_MEMORY, .holders = 1},
};
static Pool *_Atomic chosen[OBJECT_PINNED_MEMORY + 1];

static ObjectKind kind_at(struct cudaMemLocation location, enum cudaMemAllocationType type) {
    if (type == cudaMemAllocationTypeManaged) return OBJECT_MANAGED_MEMORY;
    return location.type == cudaMemLocationTypeDevice ? OBJECT_DEVICE_MEMORY : OBJECT_PINNED_MEMORY;
}

static cudaError_t check_pool(const Pool *pool) {
    for (ObjectKind kind = OBJECT_DEVICE_MEMORY; kind <= OBJECT_PINNED_MEMORY; kind++)
        if (pool == &defaults[kind]) return cudaSuccess;
    return minicc_cpu_is(pool, OBJECT_POOL) ? cudaSuccess : cudaErrorInvalidValue;
}

static void raise_to(atomic_ullong *peak, unsigned long long value) {
    unsigned long long seen = *peak;
    while (seen < value && !atomic_compare_exchange_weak(peak, &seen, value)) {
    }
}

void minicc_cpu_count_use(Usage *usage, size_t size) { raise_to(&usage->peak, usage->now += size); }

void minicc_cpu_return_to(Pool *pool, size_t size) {
    pool->usage.now -= size;
    if (--pool->holders == 0) free(pool);
}

static Pool *current(ObjectKind kind) {
    Pool *pool = chosen[kind];
    return pool ? pool : &defaults[kind];
}

cudaError_t minicc_cpu_allocate_from(void **pointer, size_t size, Pool *pool) {
    if (!pool) pool = current(OBJECT_DEVICE_MEMORY);
    TRY(check_pool(pool));
    if (pool->limit && size <= pool->limit && pool->usage.now > pool->limit - size &&
        minicc_cpu_has_condemned())
        minicc_cpu_drain();
    if (pool->limit && (size > pool->limit || pool->usage.now > pool->limit - size))
        return cudaErrorMemoryAllocation;
    TRY(minicc_cpu_allocate_object(pointer, size, pool->kind));
    minicc_cpu_provenance(*pointer)->pool = pool;
    pool->holders++;
    minicc_cpu_count_use(&pool->usage, size);
    raise_to(&pool->reserved_peak, pool->usage.now);
    return cudaSuccess;
}

static void close_pool(void *handle) {
    Pool *pool = handle;
    atomic_compare_exchange_strong(&chosen[pool->kind], &(Pool *){pool}, NULL);
    minicc_cpu_return_to(pool, 0);
}

static cudaError_t create(Pool **pool, const struct cudaMemPoolProps *properties) {
    if (properties->handleTypes || properties->usage) return cudaErrorNotSupported;
    if (!(*pool = malloc(sizeof **pool))) return cudaErrorMemoryAllocation;
    **pool = (Pool){kind_at(properties->location, properties->allocType), properties->maxSize, .holders = 1};
    return minicc_cpu_track((Object){(char *)*pool, sizeof **pool, OBJECT_POOL, close_pool});
}

static cudaError_t destroy(Pool *pool) {
    return minicc_cpu_destroy(pool, OBJECT_POOL) ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t find(Pool **pool, struct cudaMemLocation location, enum cudaMemAllocationType type,
                        bool is_default) {
    *pool = is_default ? &defaults[kind_at(location, type)] : current(kind_at(location, type));
    return cudaSuccess;
}

static cudaError_t choose(struct cudaMemLocation location, enum cudaMemAllocationType type, Pool *pool) {
    TRY(check_pool(pool));
    if (pool->kind != kind_at(location, type)) return cudaErrorInvalidValue;
    chosen[pool->kind] = pool;
    return cudaSuccess;
}

// The attributes from the threshold on have 64 bits, and those before it are ints.
static atomic_ullong *wide_attribute(Pool *pool, enum cudaMemPoolAttr attribute) {
    switch (attribute) {
    case cudaMemPoolAttrReleaseThreshold: return &pool->threshold;
    case cudaMemPoolAttrReservedMemHigh: return &pool->reserved_peak;
    case cudaMemPoolAttrUsedMemHigh: return &pool->usage.peak;
    default: return &pool->usage.now;
    }
}

static cudaError_t get_attribute(Pool *pool, enum cudaMemPoolAttr attribute, void *value) {
    TRY(check_pool(pool));
    if (!attribute || attribute > cudaMemPoolAttrUsedMemHigh) return cudaErrorInvalidValue;
    if (attribute < cudaMemPoolAttrReleaseThreshold)
        *(int *)value = !pool->forbids_reuse[attribute];
    else
        *(unsigned long long *)value = *wide_attribute(pool, attribute);
    return cudaSuccess;
}

// A peak can only be reset, by a zero.
static cudaError_t set_attribute(Pool *pool, enum cudaMemPoolAttr attribute, void *value) {
    TRY(check_pool(pool));
    bool is_peak = attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
    if (is_peak ? *(unsigned long long *)value != 0
                : !attribute || attribute > cudaMemPoolAttrReleaseThreshold)
        return cudaErrorInvalidValue;
    if (attribute < cudaMemPoolAttrReleaseThreshold)
        pool->forbids_reuse[attribute] = !*(int *)value;
    else
        *wide_attribute(pool, attribute) = is_peak ? pool->usage.now : *(unsigned long long *)value;
    return cudaSuccess;
}

static cudaError_t get_access(enum cudaMemAccessFlags *flags, Pool *pool, struct cudaMemLocation *location) {
    TRY(check_pool(pool));
    bool has_access = location->type == cudaMemLocationTypeDevice
                          ? pool->kind != OBJECT_PINNED_MEMORY || pool->is_open_to_device
                          : pool->kind != OBJECT_DEVICE_MEMORY;
    *flags = has_access ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone;
    return cudaSuccess;
}

static cudaError_t set_access(Pool *pool, const struct cudaMemAccessDesc *accesses, size_t count) {
    TRY(check_pool(pool));
    for (size_t i = 0; i < count; i++)
        if (accesses[i].location.type == cudaMemLocationTypeDevice)
            pool->is_open_to_device = accesses[i].flags;
    return cudaSuccess;
}

static cudaError_t trim(Pool *pool, size_t size) {
    (void)size;
    return check_pool(pool);
}

void minicc_cpu_provide_pools(Backend *backend) {
    backend->pools = (PoolBackend){create,        destroy,    find,       choose, get_attribute,
                                   set_attribute, get_access, set_access, trim};
}
