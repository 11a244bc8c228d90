// Calls that change speed and never results. A GPU's driver gets them; the CPU device has no use for them.
#include "runtime/cuda_driver/cuda_driver.h"

#include "runtime/include/cuda_profiler_api.h"
#include <stdatomic.h>

#define HINT(call) ON_DEVICE(minicc_backend.is_gpu ? minicc_driver.call : cudaSuccess)

// The driver's handle for a location, where the host is a device too.
static cudaError_t find_location(struct cudaMemLocation location, int *handle) {
    *handle = cudaCpuDeviceId;
    if (location.type == cudaMemLocationTypeInvalid) return cudaErrorInvalidValue;
    if (location.type != cudaMemLocationTypeDevice || location.id == cudaCpuDeviceId) return cudaSuccess;
    TRY(check_device_number(location.id));
    *handle = minicc_gpu_handle(location.id);
    return cudaSuccess;
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
    int handle = cudaCpuDeviceId;
    REQUIRE(pointer && advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    if (advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy)
        TRY(WITH_BACKEND(find_location(location, &handle)));
    return HINT(cuMemAdvise(address_of(pointer), size, advice, handle));
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
    int handle = cudaCpuDeviceId;
    REQUIRE(pointer && flags == 0);
    TRY(WITH_BACKEND(find_location(location, &handle)));
    return HINT(cuMemPrefetchAsync(address_of(pointer), size, handle, stream));
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size, unsigned flags) {
    return HINT(cuStreamAttachMemAsync(stream, address_of(pointer), size, flags));
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value) {
    REQUIRE(value);
    return HINT(cuStreamSetAttribute(stream, attribute, value));
}

cudaError_t cudaCtxResetPersistingL2Cache(void) { return HINT(cuCtxResetPersistingL2Cache()); }

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    static char cpu_pool;
    REQUIRE(pool);
    TRY(WITH_BACKEND(check_device_number(device)));
    *pool = (cudaMemPool_t)&cpu_pool;
    return HINT(cuDeviceGetDefaultMemPool(pool, minicc_gpu_handle(device)));
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value) {
    REQUIRE(pool && value);
    return HINT(cuMemPoolSetAttribute(pool, attribute, value));
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t size) {
    REQUIRE(pool);
    return HINT(cuMemPoolTrimTo(pool, size));
}

cudaError_t cudaFuncSetCacheConfig(const void *handle, enum cudaFuncCache choice) {
    const Symbol *symbol;
    Binding binding = {0};
    REQUIRE(choice <= cudaFuncCachePreferEqual);
    TRY(ON_DEVICE(minicc_find_kernel(handle, &symbol, &binding)));
    return HINT(cuFuncSetCacheConfig(binding.address, choice));
}

static _Atomic enum cudaFuncCache cache_choices[MAX_DEVICES];

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache choice) {
    REQUIRE(choice <= cudaFuncCachePreferEqual);
    TRY(HINT(cuCtxSetCacheConfig(choice)));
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

cudaError_t cudaProfilerStart(void) { return HINT(cuProfilerStart()); }

cudaError_t cudaProfilerStop(void) { return HINT(cuProfilerStop()); }
