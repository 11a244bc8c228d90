// Calls that change speed and never results.
#include "runtime/core/core.h"

#include "runtime/include/cuda_profiler_api.h"
#include <stdatomic.h>

// The host is a device too.
static cudaError_t find_location(struct cudaMemLocation location, int *device) {
    *device = location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
    if (location.type == cudaMemLocationTypeInvalid) return cudaErrorInvalidValue;
    return *device == cudaCpuDeviceId ? cudaSuccess : check_device_number(*device);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
    int device = cudaCpuDeviceId;
    REQUIRE(pointer && advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy)
        TRY(WITH_BACKEND(find_location(location, &device)));
    return HINT(advise, pointer, size, advice, device);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
    int device = cudaCpuDeviceId;
    REQUIRE(pointer && flags == 0);
    TRY(WITH_BACKEND(find_location(location, &device)));
    return HINT(prefetch, pointer, size, device, stream);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size, unsigned flags) {
    return HINT(attach, stream, pointer, size, flags);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value) {
    REQUIRE(value);
    return HINT(set_stream_attribute, stream, attribute, value);
}

cudaError_t cudaCtxResetPersistingL2Cache(void) { return HINT(reset_persisting_cache); }

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    static char only_pool;
    REQUIRE(pool);
    TRY(WITH_BACKEND(check_device_number(device)));
    *pool = (cudaMemPool_t)&only_pool;
    return HINT(default_pool, pool, device);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
    REQUIRE(pool && value);
    return HINT(set_pool_attribute, pool, attribute, value);
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses, size_t count) {
    REQUIRE(pool && (accesses || !count));
    for (size_t i = 0; i < count; i++) TRY(WITH_BACKEND(check_device_number(accesses[i].location.id)));
    return HINT(set_pool_access, pool, accesses, count);
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t size) {
    REQUIRE(pool);
    return HINT(trim_pool, pool, size);
}

cudaError_t cudaFuncSetCacheConfig(const void *handle, enum cudaFuncCache choice) {
    const Symbol *symbol;
    Binding binding = {0};
    REQUIRE(choice <= cudaFuncCachePreferEqual);
    TRY(ON_DEVICE(minicc_find_kernel(handle, &symbol, &binding)));
    return HINT(set_kernel_cache, binding.address, choice);
}

static _Atomic enum cudaFuncCache cache_choices[MAX_DEVICES];

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache choice) {
    REQUIRE(choice <= cudaFuncCachePreferEqual);
    TRY(HINT(set_device_cache, choice));
    cache_choices[minicc_device()] = choice;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *choice) {
    REQUIRE(choice);
    TRY(ON_DEVICE(cudaSuccess));
    *choice = cache_choices[minicc_device()];
    return cudaSuccess;
}

cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache choice) { return cudaDeviceSetCacheConfig(choice); }

// Since Maxwell, the banks of shared memory are four bytes wide whatever is asked.
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig choice) {
    REQUIRE(choice <= cudaSharedMemBankSizeEightByte);
    return ON_DEVICE(cudaSuccess);
}

cudaError_t cudaFuncSetSharedMemConfig(const void *handle, enum cudaSharedMemConfig choice) {
    const Symbol *symbol;
    Binding binding;
    REQUIRE(choice <= cudaSharedMemBankSizeEightByte);
    return ON_DEVICE(minicc_find_kernel(handle, &symbol, &binding));
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *choice) {
    REQUIRE(choice);
    *choice = cudaSharedMemBankSizeFourByte;
    return ON_DEVICE(cudaSuccess);
}

cudaError_t cudaProfilerStart(void) { return HINT(start_profiler); }

cudaError_t cudaProfilerStop(void) { return HINT(stop_profiler); }
