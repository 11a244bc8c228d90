// The calls that only tune a GPU.
#include "runtime/cuda_driver/cuda_driver.h"

static int handle_or_host(int device) {
    return device == cudaCpuDeviceId ? device : minicc_gpu_handle(device);
}

static cudaError_t advise(const void *pointer, size_t size, enum cudaMemoryAdvise advice, int device) {
    return minicc_driver.cuMemAdvise(address_of(pointer), size, advice, handle_or_host(device));
}

static cudaError_t prefetch(const void *pointer, size_t size, int device, cudaStream_t stream) {
    return minicc_driver.cuMemPrefetchAsync(address_of(pointer), size, handle_or_host(device), stream);
}

static cudaError_t attach(cudaStream_t stream, void *pointer, size_t size, unsigned flags) {
    return minicc_driver.cuStreamAttachMemAsync(stream, address_of(pointer), size, flags);
}

static cudaError_t discard(void *pointer, size_t size, cudaStream_t stream) {
    if (!minicc_driver.cuMemDiscardBatchAsync) return cudaSuccess;
    return minicc_driver.cuMemDiscardBatchAsync(&(DriverAddress){address_of(pointer)}, &size, 1, 0, stream);
}

static cudaError_t set_kernel_cache(void *code, enum cudaFuncCache choice) {
    return minicc_driver.cuFuncSetCacheConfig(code, choice);
}

void minicc_gpu_provide_hints(Backend *backend) {
    backend->hints = (HintBackend){
        .advise = advise,
        .prefetch = prefetch,
        .attach = attach,
        .discard = discard,
        .reset_persisting_cache = minicc_driver.cuCtxResetPersistingL2Cache,
        .set_kernel_cache = set_kernel_cache,
        .set_device_cache = minicc_driver.cuCtxSetCacheConfig,
        .start_profiler = minicc_driver.cuProfilerStart,
        .stop_profiler = minicc_driver.cuProfilerStop,
    };
}
