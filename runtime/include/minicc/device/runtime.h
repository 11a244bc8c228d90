// The part of the runtime API that nvcc lets kernels call. Code for both sides may name it, but a call that a
// kernel can reach is an error.
#pragma once

// clang-format off
#define __MINICC_RUNTIME(name, ...) name(__VA_ARGS__) __asm__("runtime." #name)
__device__ cudaError_t
__MINICC_RUNTIME(cudaMalloc, void **, size_t),
__MINICC_RUNTIME(cudaFree, void *),
__MINICC_RUNTIME(cudaGetLastError, void),
__MINICC_RUNTIME(cudaPeekAtLastError, void),
__MINICC_RUNTIME(cudaGetDevice, int *),
__MINICC_RUNTIME(cudaGetDeviceCount, int *),
__MINICC_RUNTIME(cudaRuntimeGetVersion, int *),
__MINICC_RUNTIME(cudaDeviceGetAttribute, int *, cudaDeviceAttr, int),
__MINICC_RUNTIME(cudaDeviceGetLimit, size_t *, cudaLimit),
__MINICC_RUNTIME(cudaDeviceGetCacheConfig, cudaFuncCache *),
__MINICC_RUNTIME(cudaDeviceGetSharedMemConfig, cudaSharedMemConfig *),
__MINICC_RUNTIME(cudaFuncGetAttributes, cudaFuncAttributes *, const void *),
__MINICC_RUNTIME(cudaOccupancyMaxActiveBlocksPerMultiprocessor, int *, const void *, int, size_t),
__MINICC_RUNTIME(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, int *, const void *, int, size_t, unsigned),
__MINICC_RUNTIME(cudaStreamCreateWithFlags, cudaStream_t *, unsigned),
__MINICC_RUNTIME(cudaStreamDestroy, cudaStream_t),
__MINICC_RUNTIME(cudaStreamWaitEvent, cudaStream_t, cudaEvent_t, unsigned = 0),
__MINICC_RUNTIME(cudaEventCreateWithFlags, cudaEvent_t *, unsigned),
__MINICC_RUNTIME(cudaEventRecord, cudaEvent_t, cudaStream_t = 0),
__MINICC_RUNTIME(cudaEventRecordWithFlags, cudaEvent_t, cudaStream_t = 0, unsigned = 0),
__MINICC_RUNTIME(cudaEventDestroy, cudaEvent_t),
__MINICC_RUNTIME(cudaGraphLaunch, cudaGraphExec_t, cudaStream_t),
__MINICC_RUNTIME(cudaMemcpyAsync, void *, const void *, size_t, cudaMemcpyKind, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemcpy2DAsync, void *, size_t, const void *, size_t, size_t, size_t, cudaMemcpyKind, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemcpy3DAsync, const cudaMemcpy3DParms *, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemsetAsync, void *, int, size_t, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemset2DAsync, void *, size_t, int, size_t, size_t, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemset3DAsync, cudaPitchedPtr, int, cudaExtent, cudaStream_t = 0);
#undef __MINICC_RUNTIME
// clang-format on
__device__ const char *cudaGetErrorName(cudaError_t) __asm__("runtime.cudaGetErrorName");
__device__ const char *cudaGetErrorString(cudaError_t) __asm__("runtime.cudaGetErrorString");

template <class __Type> __MINICC_INLINE cudaError_t cudaMalloc(__Type **__result, size_t __size) {
    return ::cudaMalloc((void **)(void *)__result, __size);
}
