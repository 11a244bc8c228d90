// The part of the runtime API that kernels may call. Any code may name it, but a call that a kernel can reach
// needs -rdc, unless it concerns a graph.
#pragma once

#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)
#define cudaStreamGraphTailLaunch ((cudaStream_t)(1UL << 56))
#define cudaStreamGraphFireAndForget ((cudaStream_t)(2UL << 56))
#define cudaStreamGraphFireAndForgetAsSibling ((cudaStream_t)(3UL << 56))

enum cudaGraphKernelNodeField {
    cudaGraphKernelNodeFieldInvalid,
    cudaGraphKernelNodeFieldGridDim,
    cudaGraphKernelNodeFieldParam,
    cudaGraphKernelNodeFieldEnabled
};

struct cudaGraphKernelNodeUpdate {
    cudaGraphDeviceNode_t node;
    cudaGraphKernelNodeField field;
    union {
        uint3 gridDim;
        struct {
            const void *pValue;
            size_t offset, size;
        } param;
        unsigned isEnabled;
    } updateData;
};

// They have C linkage like the host's, or a kernel with one among its template arguments would have another
// name on each side.
// clang-format off
#define __MINICC_RUNTIME(name, ...) name(__VA_ARGS__) __asm__("runtime." #name)
extern "C" {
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
__MINICC_RUNTIME(cudaGraphKernelNodeSetParam, cudaGraphDeviceNode_t, size_t, const void *, size_t),
__MINICC_RUNTIME(cudaGraphKernelNodeSetEnabled, cudaGraphDeviceNode_t, bool),
__MINICC_RUNTIME(cudaGraphKernelNodeSetGridDim, cudaGraphDeviceNode_t, dim3),
__MINICC_RUNTIME(cudaGraphKernelNodeUpdatesApply, const cudaGraphKernelNodeUpdate *, size_t),
__MINICC_RUNTIME(cudaLaunchDevice, void *, void *, dim3, dim3, unsigned, cudaStream_t),
__MINICC_RUNTIME(cudaLaunchDeviceV2, void *, cudaStream_t),
__MINICC_RUNTIME(cudaMemcpyAsync, void *, const void *, size_t, cudaMemcpyKind, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemcpy2DAsync, void *, size_t, const void *, size_t, size_t, size_t, cudaMemcpyKind, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemcpy3DAsync, const cudaMemcpy3DParms *, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemsetAsync, void *, int, size_t, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemset2DAsync, void *, size_t, int, size_t, size_t, cudaStream_t = 0),
__MINICC_RUNTIME(cudaMemset3DAsync, cudaPitchedPtr, int, cudaExtent, cudaStream_t = 0);
__device__ void
__MINICC_RUNTIME(cudaGraphSetConditional, cudaGraphConditionalHandle, unsigned),
*__MINICC_RUNTIME(cudaGetParameterBuffer, size_t, size_t),
*__MINICC_RUNTIME(cudaGetParameterBufferV2, void *, dim3, dim3, unsigned);
__device__ const char
*__MINICC_RUNTIME(cudaGetErrorName, cudaError_t),
*__MINICC_RUNTIME(cudaGetErrorString, cudaError_t);
}
#undef __MINICC_RUNTIME
// clang-format on

template <class __Type> __MINICC_INLINE cudaError_t cudaMalloc(__Type **__result, size_t __size) {
    return ::cudaMalloc((void **)(void *)__result, __size);
}

template <class __Type>
__MINICC_INLINE cudaError_t cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t __node, size_t __offset,
                                                        const __Type &__value) {
    return ::cudaGraphKernelNodeSetParam(__node, __offset, &__value, sizeof __value);
}

__MINICC_INLINE cudaGraphExec_t cudaGetCurrentGraphExec() {
    cudaGraphExec_t __graph;
    __asm__("mov.u64 %0, %%current_graph_exec;" : "=l"(__graph));
    return __graph;
}

#ifdef __CUDACC_RDC__
#include "launch.h"
#endif
