/* The C++ forms of the runtime API, and the signatures that it had before CUDA 13. Part of cuda_runtime.h. */
#ifndef MINICC_OVERLOADS_H
#define MINICC_OVERLOADS_H

#include "../cuda_runtime_api.h"

/* Pointers to any type */

template <class _T> inline cudaError_t cudaMalloc(_T **__result, size_t __size) {
    return ::cudaMalloc((void **)(void *)__result, __size);
}
template <class _T>
inline cudaError_t cudaMallocPitch(_T **__result, size_t *__pitch, size_t __width, size_t __height) {
    return ::cudaMallocPitch((void **)(void *)__result, __pitch, __width, __height);
}
template <class _T>
inline cudaError_t cudaMallocManaged(_T **__result, size_t __size, unsigned __flags = cudaMemAttachGlobal) {
    return ::cudaMallocManaged((void **)(void *)__result, __size, __flags);
}
template <class _T> inline cudaError_t cudaMallocAsync(_T **__result, size_t __size, cudaStream_t __stream) {
    return ::cudaMallocAsync((void **)(void *)__result, __size, __stream);
}
template <class _T>
inline cudaError_t cudaMallocFromPoolAsync(_T **__result, size_t __size, cudaMemPool_t __pool,
                                           cudaStream_t __stream) {
    return ::cudaMallocFromPoolAsync((void **)(void *)__result, __size, __pool, __stream);
}
template <class _T>
inline cudaError_t cudaMallocAsync(_T **__result, size_t __size, cudaMemPool_t __pool,
                                   cudaStream_t __stream) {
    return ::cudaMallocFromPoolAsync((void **)(void *)__result, __size, __pool, __stream);
}
template <class _T> inline cudaError_t cudaMallocHost(_T **__result, size_t __size, unsigned __flags = 0) {
    return ::cudaHostAlloc((void **)(void *)__result, __size, __flags);
}
template <class _T> inline cudaError_t cudaHostAlloc(_T **__result, size_t __size, unsigned __flags) {
    return ::cudaHostAlloc((void **)(void *)__result, __size, __flags);
}
template <class _T>
inline cudaError_t cudaHostGetDevicePointer(_T **__result, void *__pointer, unsigned __flags) {
    return ::cudaHostGetDevicePointer((void **)(void *)__result, __pointer, __flags);
}
template <class _T>
inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t __stream, _T *__pointer, size_t __size = 0,
                                            unsigned __flags = cudaMemAttachSingle) {
    return ::cudaStreamAttachMemAsync(__stream, (void *)__pointer, __size, __flags);
}
template <class _T, class _U>
inline cudaError_t cudaMemcpyBatchAsync(_T *const *__to, _U *const *__from, const size_t *__sizes,
                                        size_t __count, cudaMemcpyAttributes *__attributes, size_t *__firsts,
                                        size_t __attribute_count, cudaStream_t __stream) {
    return ::cudaMemcpyBatchAsync((void *const *)__to, (const void *const *)__from, __sizes, __count,
                                  __attributes, __firsts, __attribute_count, __stream);
}
template <class _T, class _U>
inline cudaError_t cudaMemcpyBatchAsync(_T *const *__to, _U *const *__from, const size_t *__sizes,
                                        size_t __count, cudaMemcpyAttributes __attributes,
                                        cudaStream_t __stream) {
    size_t __first = 0;
    return cudaMemcpyBatchAsync(__to, __from, __sizes, __count, &__attributes, &__first, 1, __stream);
}
template <class _T>
inline cudaError_t cudaMemPrefetchBatchAsync(_T **__pointers, size_t *__sizes, size_t __count,
                                             cudaMemLocation __location, unsigned long long __flags,
                                             cudaStream_t __stream) {
    size_t __first = 0;
    return ::cudaMemPrefetchBatchAsync((void **)__pointers, __sizes, __count, &__location, &__first, 1,
                                       __flags, __stream);
}

/* Device variables by name */

template <class _T> inline cudaError_t cudaGetSymbolAddress(void **__result, const _T &__symbol) {
    return ::cudaGetSymbolAddress(__result, (const void *)__builtin_addressof(__symbol));
}
template <class _T> inline cudaError_t cudaGetSymbolSize(size_t *__result, const _T &__symbol) {
    return ::cudaGetSymbolSize(__result, (const void *)__builtin_addressof(__symbol));
}
template <class _T>
inline cudaError_t cudaMemcpyToSymbol(const _T &__symbol, const void *__from, size_t __size,
                                      size_t __offset = 0, cudaMemcpyKind __kind = cudaMemcpyHostToDevice) {
    return ::cudaMemcpyToSymbol((const void *)__builtin_addressof(__symbol), __from, __size, __offset,
                                __kind);
}
template <class _T>
inline cudaError_t cudaMemcpyFromSymbol(void *__to, const _T &__symbol, size_t __size, size_t __offset = 0,
                                        cudaMemcpyKind __kind = cudaMemcpyDeviceToHost) {
    return ::cudaMemcpyFromSymbol(__to, (const void *)__builtin_addressof(__symbol), __size, __offset,
                                  __kind);
}
template <class _T>
inline cudaError_t
cudaMemcpyToSymbolAsync(const _T &__symbol, const void *__from, size_t __size, size_t __offset = 0,
                        cudaMemcpyKind __kind = cudaMemcpyHostToDevice, cudaStream_t __stream = 0) {
    return ::cudaMemcpyToSymbolAsync((const void *)__builtin_addressof(__symbol), __from, __size, __offset,
                                     __kind, __stream);
}
template <class _T>
inline cudaError_t
cudaMemcpyFromSymbolAsync(void *__to, const _T &__symbol, size_t __size, size_t __offset = 0,
                          cudaMemcpyKind __kind = cudaMemcpyDeviceToHost, cudaStream_t __stream = 0) {
    return ::cudaMemcpyFromSymbolAsync(__to, (const void *)__builtin_addressof(__symbol), __size, __offset,
                                       __kind, __stream);
}
template <class _T>
inline cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *__node, cudaGraph_t __graph,
                                                  const cudaGraphNode_t *__after, size_t __count,
                                                  const _T &__symbol, const void *__from, size_t __size,
                                                  size_t __offset, cudaMemcpyKind __kind) {
    return ::cudaGraphAddMemcpyNodeToSymbol(__node, __graph, __after, __count,
                                            (const void *)__builtin_addressof(__symbol), __from, __size,
                                            __offset, __kind);
}
template <class _T>
inline cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *__node, cudaGraph_t __graph,
                                                    const cudaGraphNode_t *__after, size_t __count,
                                                    void *__to, const _T &__symbol, size_t __size,
                                                    size_t __offset, cudaMemcpyKind __kind) {
    return ::cudaGraphAddMemcpyNodeFromSymbol(__node, __graph, __after, __count, __to,
                                              (const void *)__builtin_addressof(__symbol), __size, __offset,
                                              __kind);
}
template <class _T>
inline cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t __node, const _T &__symbol,
                                                        const void *__from, size_t __size, size_t __offset,
                                                        cudaMemcpyKind __kind) {
    return ::cudaGraphMemcpyNodeSetParamsToSymbol(__node, (const void *)__builtin_addressof(__symbol), __from,
                                                  __size, __offset, __kind);
}
template <class _T>
inline cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t __node, void *__to,
                                                          const _T &__symbol, size_t __size, size_t __offset,
                                                          cudaMemcpyKind __kind) {
    return ::cudaGraphMemcpyNodeSetParamsFromSymbol(__node, __to, (const void *)__builtin_addressof(__symbol),
                                                    __size, __offset, __kind);
}
template <class _T>
inline cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t __executable,
                                                            cudaGraphNode_t __node, const _T &__symbol,
                                                            const void *__from, size_t __size,
                                                            size_t __offset, cudaMemcpyKind __kind) {
    return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(
        __executable, __node, (const void *)__builtin_addressof(__symbol), __from, __size, __offset, __kind);
}
template <class _T>
inline cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t __executable,
                                                              cudaGraphNode_t __node, void *__to,
                                                              const _T &__symbol, size_t __size,
                                                              size_t __offset, cudaMemcpyKind __kind) {
    return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(
        __executable, __node, __to, (const void *)__builtin_addressof(__symbol), __size, __offset, __kind);
}

/* Kernels by name */

template <class _T>
inline cudaError_t cudaLaunchKernel(_T *__kernel, dim3 __grid, dim3 __block, void **__arguments,
                                    size_t __shared = 0, cudaStream_t __stream = 0) {
    return ::cudaLaunchKernel((const void *)__kernel, __grid, __block, __arguments, __shared, __stream);
}
template <class _T>
inline cudaError_t cudaLaunchCooperativeKernel(_T *__kernel, dim3 __grid, dim3 __block, void **__arguments,
                                               size_t __shared = 0, cudaStream_t __stream = 0) {
    return ::cudaLaunchCooperativeKernel((const void *)__kernel, __grid, __block, __arguments, __shared,
                                         __stream);
}
template <class _T> inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *__result, _T *__kernel) {
    return ::cudaFuncGetAttributes(__result, (const void *)__kernel);
}
template <class _T>
inline cudaError_t cudaFuncSetAttribute(_T *__kernel, cudaFuncAttribute __attribute_name, int __value) {
    return ::cudaFuncSetAttribute((const void *)__kernel, __attribute_name, __value);
}
template <class _T> inline cudaError_t cudaFuncSetCacheConfig(_T *__kernel, cudaFuncCache __choice) {
    return ::cudaFuncSetCacheConfig((const void *)__kernel, __choice);
}
template <class _T>
inline cudaError_t cudaFuncSetSharedMemConfig(_T *__kernel, cudaSharedMemConfig __choice) {
    return ::cudaFuncSetSharedMemConfig((const void *)__kernel, __choice);
}
template <class _T> inline cudaError_t cudaFuncGetName(const char **__name, _T *__kernel) {
    return ::cudaFuncGetName(__name, (const void *)__kernel);
}
template <class _T> inline cudaError_t cudaGetKernel(cudaKernel_t *__result, _T *__kernel) {
    return ::cudaGetKernel(__result, (const void *)__kernel);
}

#if __cplusplus >= 201103L
template <class... _Parameters>
inline cudaError_t __minicc_launch_converted(const cudaLaunchConfig_t *__config, const void *__kernel,
                                             _Parameters... __values) {
    void *__arguments[] = {(void *)__builtin_addressof(__values)..., 0};
    return ::cudaLaunchKernelExC(__config, __kernel, __arguments);
}
template <class... _Parameters, class... _Arguments>
inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *__config, void (*__kernel)(_Parameters...),
                                      _Arguments &&...__arguments) {
    return __minicc_launch_converted<_Parameters...>(__config, (const void *)__kernel,
                                                     static_cast<_Arguments &&>(__arguments)...);
}
template <class... _Arguments>
inline cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *__config, const cudaKernel_t __kernel,
                                      _Arguments... __arguments) {
    return __minicc_launch_converted<_Arguments...>(__config, (const void *)__kernel, __arguments...);
}
template <class _T>
inline cudaError_t cudaUserObjectCreate(cudaUserObject_t *__result, _T *__object, unsigned __count,
                                        unsigned __flags) {
    return ::cudaUserObjectCreate(
        __result, __object, [](void *__data) { delete (_T *)__data; }, __count, __flags);
}
#endif

/* Occupancy */

template <class _T>
inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *__blocks, _T __kernel, int __threads,
                                                                 size_t __shared) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(__blocks, (const void *)__kernel, __threads,
                                                           __shared);
}
template <class _T>
inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *__blocks, _T __kernel,
                                                                          int __threads, size_t __shared,
                                                                          unsigned __flags) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(__blocks, (const void *)__kernel,
                                                                    __threads, __shared, __flags);
}
inline size_t __minicc_fixed_shared(int, void *__size) { return *(size_t *)__size; }
template <class _F> inline size_t __minicc_varying_shared(int __threads, void *__function) {
    return (*(_F *)__function)(__threads);
}
template <class _T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSize(int *__grid, int *__block, _T __kernel,
                                                      size_t __shared = 0, int __limit = 0) {
    return __minicc_best_block_size(__grid, __block, (const void *)__kernel, __minicc_fixed_shared, &__shared,
                                    __limit);
}
template <class _F, class _T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *__grid, int *__block, _T __kernel,
                                                                  _F __shared, int __limit = 0) {
    return __minicc_best_block_size(__grid, __block, (const void *)__kernel, __minicc_varying_shared<_F>,
                                    &__shared, __limit);
}
/* The one flag concerns a cache of GPUs older than any that the PTX runs on. */
template <class _T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *__grid, int *__block, _T __kernel,
                                                               size_t __shared = 0, int __limit = 0,
                                                               unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSize(__grid, __block, __kernel, __shared, __limit);
}
template <class _F, class _T>
inline cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *__grid, int *__block,
                                                                           _T __kernel, _F __shared,
                                                                           int __limit = 0, unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(__grid, __block, __kernel, __shared, __limit);
}
template <class _T>
inline cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *__size, _T *__kernel, int __blocks,
                                                             int __threads) {
    return ::cudaOccupancyAvailableDynamicSMemPerBlock(__size, (const void *)__kernel, __blocks, __threads);
}
template <class _T>
inline cudaError_t cudaOccupancyMaxPotentialClusterSize(int *__size, _T *__kernel,
                                                        const cudaLaunchConfig_t *__config) {
    return ::cudaOccupancyMaxPotentialClusterSize(__size, (const void *)__kernel, __config);
}
template <class _T>
inline cudaError_t cudaOccupancyMaxActiveClusters(int *__count, _T *__kernel,
                                                  const cudaLaunchConfig_t *__config) {
    return ::cudaOccupancyMaxActiveClusters(__count, (const void *)__kernel, __config);
}

/* Other signatures */

static inline cudaError_t cudaEventCreate(cudaEvent_t *__event, unsigned __flags) {
    return ::cudaEventCreateWithFlags(__event, __flags);
}
static inline cudaMemLocation __minicc_location(int __device) {
    cudaMemLocation __location = {
        __device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, __device};
    return __location;
}
static inline cudaError_t cudaMemAdvise(const void *__pointer, size_t __size, cudaMemoryAdvise __advice,
                                        int __device) {
    return ::cudaMemAdvise(__pointer, __size, __advice, __minicc_location(__device));
}
static inline cudaError_t cudaMemPrefetchAsync(const void *__pointer, size_t __size, int __device,
                                               cudaStream_t __stream = 0) {
    return ::cudaMemPrefetchAsync(__pointer, __size, __minicc_location(__device), 0, __stream);
}
static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *__result, cudaGraph_t __graph,
                                               cudaGraphNode_t *__culprit, char *__log, size_t __log_size) {
    if (__culprit) *__culprit = 0;
    if (__log && __log_size) *__log = 0;
    return ::cudaGraphInstantiateWithFlags(__result, __graph, 0);
}
static inline cudaError_t cudaGraphAddDependencies(cudaGraph_t __graph, const cudaGraphNode_t *__from,
                                                   const cudaGraphNode_t *__to, size_t __count) {
    return ::cudaGraphAddDependencies(__graph, __from, __to, 0, __count);
}
static inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t __graph, const cudaGraphNode_t *__from,
                                                      const cudaGraphNode_t *__to, size_t __count) {
    return ::cudaGraphRemoveDependencies(__graph, __from, __to, 0, __count);
}
static inline cudaError_t cudaGraphGetEdges(cudaGraph_t __graph, cudaGraphNode_t *__from,
                                            cudaGraphNode_t *__to, size_t *__count) {
    return ::cudaGraphGetEdges(__graph, __from, __to, 0, __count);
}
static inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t __node, cudaGraphNode_t *__nodes,
                                                       size_t *__count) {
    return ::cudaGraphNodeGetDependencies(__node, __nodes, 0, __count);
}
static inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t __node, cudaGraphNode_t *__nodes,
                                                         size_t *__count) {
    return ::cudaGraphNodeGetDependentNodes(__node, __nodes, 0, __count);
}
static inline cudaError_t cudaGraphAddNode(cudaGraphNode_t *__node, cudaGraph_t __graph,
                                           const cudaGraphNode_t *__after, size_t __count,
                                           cudaGraphNodeParams *__parameters) {
    return ::cudaGraphAddNode(__node, __graph, __after, 0, __count, __parameters);
}
static inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t __executable, cudaGraph_t __graph,
                                              cudaGraphNode_t *__culprit,
                                              cudaGraphExecUpdateResult *__result) {
    cudaGraphExecUpdateResultInfo __info = {cudaGraphExecUpdateError, 0, 0};
    cudaError_t __status = ::cudaGraphExecUpdate(__executable, __graph, &__info);
    if (__culprit) *__culprit = __info.errorNode;
    if (__result) *__result = __info.result;
    return __status;
}

#endif
