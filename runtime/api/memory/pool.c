// Memory that streams allocate and free in their order, and the pools that it comes from.
#include "runtime/core/core.h"

static cudaError_t allocate(void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    REQUIRE(pointer);
    *pointer = NULL;
    return ON_DEVICE(size ? minicc_backend.allocate_in_stream(pointer, size, pool, stream) : cudaSuccess);
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream) {
    return allocate(pointer, size, NULL, stream);
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    REQUIRE(pool);
    return allocate(pointer, size, pool, stream);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    return ON_DEVICE(pointer ? minicc_backend.release_in_stream(pointer, stream) : cudaSuccess);
}

static cudaError_t check_kind(const struct cudaMemLocation *location, enum cudaMemAllocationType type) {
    REQUIRE(location && (type == cudaMemAllocationTypePinned || type == cudaMemAllocationTypeManaged));
    // Managed memory needn't prefer any place.
    if (type == cudaMemAllocationTypeManaged && location->type == cudaMemLocationTypeNone) return cudaSuccess;
    return WITH_BACKEND(check_location(*location));
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties) {
    REQUIRE(pool && properties);
    TRY(check_kind(&properties->location, properties->allocType));
    return OFFER(pools.create, pool, properties);
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    REQUIRE(pool);
    return OFFER(pools.destroy, pool);
}

static cudaError_t find(cudaMemPool_t *pool, const struct cudaMemLocation *location,
                        enum cudaMemAllocationType type, bool is_default) {
    REQUIRE(pool);
    TRY(check_kind(location, type));
    return ON_DEVICE(minicc_backend.pools.find(pool, *location, type, is_default));
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                                     enum cudaMemAllocationType type) {
    return find(pool, location, type, true);
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                              enum cudaMemAllocationType type) {
    return find(pool, location, type, false);
}

cudaError_t cudaMemSetMemPool(struct cudaMemLocation *location, enum cudaMemAllocationType type,
                              cudaMemPool_t pool) {
    REQUIRE(pool);
    TRY(check_kind(location, type));
    return ON_DEVICE(minicc_backend.pools.choose(*location, type, pool));
}

#define ON(device) &(struct cudaMemLocation){cudaMemLocationTypeDevice, device}, cudaMemAllocationTypePinned

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    return cudaMemGetDefaultMemPool(pool, ON(device));
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
    return cudaMemGetMemPool(pool, ON(device));
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
    return cudaMemSetMemPool(ON(device), pool);
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
    REQUIRE(pool && value);
    return OFFER(pools.get_attribute, pool, attribute, value);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
    REQUIRE(pool && value);
    return ON_DEVICE(minicc_backend.pools.set_attribute(pool, attribute, value));
}

cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 struct cudaMemLocation *location) {
    REQUIRE(flags && pool && location);
    TRY(WITH_BACKEND(check_location(*location)));
    return OFFER(pools.get_access, flags, pool, location);
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses, size_t count) {
    REQUIRE(pool && (accesses || !count));
    for (size_t i = 0; i < count; i++) TRY(WITH_BACKEND(check_location(accesses[i].location)));
    return ON_DEVICE(minicc_backend.pools.set_access(pool, accesses, count));
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t size) {
    REQUIRE(pool);
    return ON_DEVICE(minicc_backend.pools.trim(pool, size));
}
