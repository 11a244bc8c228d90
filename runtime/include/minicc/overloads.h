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
