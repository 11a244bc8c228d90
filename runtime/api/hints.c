// Calls that change speed and never results.
#include "runtime/core/core.h"

#include "runtime/include/cuda_profiler_api.h"
#include <stdatomic.h>

cudaError_t cudaCtxResetPersistingL2Cache(void) { return HINT(reset_persisting_cache); }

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
