// The calls as a file that was compiled with --default-stream per-thread knows them (minicc/per_thread.h).
#include "runtime/core/core.h"

#include "runtime/include/minicc/opencl.h"

static cudaStream_t own(cudaStream_t stream) { return stream ? stream : cudaStreamPerThread; }

#define IN_STREAM(name, parameters, ...) \
    cudaError_t name##_ptsz parameters { \
        stream = own(stream);            \
        return name(__VA_ARGS__);        \
    }

#define BLOCKING(name, parameters, ...)                     \
    cudaError_t name##_ptds parameters {                    \
        TRY(name##Async(__VA_ARGS__, cudaStreamPerThread)); \
        return cudaStreamSynchronize(cudaStreamPerThread);  \
    }

IN_STREAM(cudaMemcpy3DAsync, (const struct cudaMemcpy3DParms *parameters, cudaStream_t stream), parameters,
          stream)
IN_STREAM(cudaMemcpy2DToArrayAsync,
          (cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width, size_t height,
           enum cudaMemcpyKind kind, cudaStream_t stream),
          to, x, y, from, pitch, width, height, kind, stream)
IN_STREAM(cudaMemcpy2DFromArrayAsync,
          (void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width, size_t height,
           enum cudaMemcpyKind kind, cudaStream_t stream),
          to, pitch, from, x, y, width, height, kind, stream)
IN_STREAM(cudaMemcpyToArrayAsync,
          (cudaArray_t to, size_t x, size_t y, const void *from, size_t size, enum cudaMemcpyKind kind,
           cudaStream_t stream),
          to, x, y, from, size, kind, stream)
IN_STREAM(cudaMemcpyAsync,
          (void *to, const void *from, size_t size, enum cudaMemcpyKind kind, cudaStream_t stream), to, from,
          size, kind, stream)
IN_STREAM(cudaMemcpy2DAsync,
          (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
           enum cudaMemcpyKind kind, cudaStream_t stream),
          to, to_pitch, from, from_pitch, width, height, kind, stream)
IN_STREAM(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), event, stream)
IN_STREAM(cudaEventRecordWithFlags, (cudaEvent_t event, cudaStream_t stream, unsigned flags), event, stream,
          flags)
IN_STREAM(cudaMemsetAsync, (void *target, int value, size_t size, cudaStream_t stream), target, value, size,
          stream)
IN_STREAM(cudaMemset2DAsync,
          (void *target, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream), target,
          pitch, value, width, height, stream)
IN_STREAM(cudaMemset3DAsync,
          (struct cudaPitchedPtr target, int value, struct cudaExtent extent, cudaStream_t stream), target,
          value, extent, stream)
IN_STREAM(cudaStreamBeginCapture, (cudaStream_t stream, enum cudaStreamCaptureMode mode), stream, mode)
IN_STREAM(cudaStreamEndCapture, (cudaStream_t stream, cudaGraph_t *graph), stream, graph)
IN_STREAM(cudaStreamIsCapturing, (cudaStream_t stream, enum cudaStreamCaptureStatus *status), stream, status)
IN_STREAM(cudaGraphUpload, (cudaGraphExec_t executable, cudaStream_t stream), executable, stream)
IN_STREAM(cudaGraphLaunch, (cudaGraphExec_t executable, cudaStream_t stream), executable, stream)
IN_STREAM(cudaMemPrefetchAsync,
          (const void *pointer, size_t size, struct cudaMemLocation location, unsigned flags,
           cudaStream_t stream),
          pointer, size, location, flags, stream)
IN_STREAM(cudaStreamAttachMemAsync, (cudaStream_t stream, void *pointer, size_t size, unsigned flags), stream,
          pointer, size, flags)
IN_STREAM(cudaStreamSetAttribute,
          (cudaStream_t stream, cudaLaunchAttributeID attribute, const cudaLaunchAttributeValue *value),
          stream, attribute, value)
IN_STREAM(cudaLaunchKernel,
          (const void *handle, dim3 grid, dim3 block, void **arguments, size_t shared_size,
           cudaStream_t stream),
          handle, grid, block, arguments, shared_size, stream)
IN_STREAM(cudaLaunchCooperativeKernel,
          (const void *handle, dim3 grid, dim3 block, void **arguments, size_t shared_size,
           cudaStream_t stream),
          handle, grid, block, arguments, shared_size, stream)
IN_STREAM(cudaMallocAsync, (void **pointer, size_t size, cudaStream_t stream), pointer, size, stream)
IN_STREAM(cudaFreeAsync, (void *pointer, cudaStream_t stream), pointer, stream)
IN_STREAM(cudaMemcpyPeerAsync,
          (void *to, int to_device, const void *from, int from_device, size_t size, cudaStream_t stream), to,
          to_device, from, from_device, size, stream)
IN_STREAM(cudaStreamSynchronize, (cudaStream_t stream), stream)
IN_STREAM(cudaStreamQuery, (cudaStream_t stream), stream)
IN_STREAM(cudaStreamWaitEvent, (cudaStream_t stream, cudaEvent_t event, unsigned flags), stream, event, flags)
IN_STREAM(cudaStreamGetFlags, (cudaStream_t stream, unsigned *flags), stream, flags)
IN_STREAM(cudaStreamGetPriority, (cudaStream_t stream, int *priority), stream, priority)
IN_STREAM(cudaLaunchHostFunc, (cudaStream_t stream, cudaHostFn_t function, void *data), stream, function,
          data)
IN_STREAM(cudaStreamAddCallback,
          (cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags), stream, callback,
          data, flags)
IN_STREAM(cudaMemcpyToSymbolAsync,
          (const void *symbol, const void *from, size_t size, size_t offset, enum cudaMemcpyKind kind,
           cudaStream_t stream),
          symbol, from, size, offset, kind, stream)
IN_STREAM(cudaMemcpyFromSymbolAsync,
          (void *to, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind,
           cudaStream_t stream),
          to, symbol, size, offset, kind, stream)
IN_STREAM(cudaMallocFromPoolAsync, (void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream),
          pointer, size, pool, stream)
IN_STREAM(cudaMemDiscardBatchAsync,
          (void **pointers, size_t *sizes, size_t count, unsigned long long flags, cudaStream_t stream),
          pointers, sizes, count, flags, stream)
IN_STREAM(cudaMemPrefetchBatchAsync,
          (void **pointers, size_t *sizes, size_t count, struct cudaMemLocation *locations, size_t *firsts,
           size_t location_count, unsigned long long flags, cudaStream_t stream),
          pointers, sizes, count, locations, firsts, location_count, flags, stream)
IN_STREAM(cudaMemDiscardAndPrefetchBatchAsync,
          (void **pointers, size_t *sizes, size_t count, struct cudaMemLocation *locations, size_t *firsts,
           size_t location_count, unsigned long long flags, cudaStream_t stream),
          pointers, sizes, count, locations, firsts, location_count, flags, stream)
IN_STREAM(cudaMemcpyBatchAsync,
          (void *const *to, const void *const *from, const size_t *sizes, size_t count,
           struct cudaMemcpyAttributes *attributes, size_t *firsts, size_t attribute_count,
           cudaStream_t stream),
          to, from, sizes, count, attributes, firsts, attribute_count, stream)
IN_STREAM(cudaMemcpy3DBatchAsync,
          (size_t count, struct cudaMemcpy3DBatchOp *copies, unsigned long long flags, cudaStream_t stream),
          count, copies, flags, stream)
IN_STREAM(cudaMemcpy3DPeerAsync, (const struct cudaMemcpy3DPeerParms *parameters, cudaStream_t stream),
          parameters, stream)
IN_STREAM(cudaMemcpyFromArrayAsync,
          (void *to, cudaArray_const_t from, size_t x, size_t y, size_t size, enum cudaMemcpyKind kind,
           cudaStream_t stream),
          to, from, x, y, size, kind, stream)
IN_STREAM(cudaStreamBeginCaptureToGraph,
          (cudaStream_t stream, cudaGraph_t graph, const cudaGraphNode_t *after,
           const cudaGraphEdgeData *edges, size_t count, enum cudaStreamCaptureMode mode),
          stream, graph, after, edges, count, mode)
IN_STREAM(cudaStreamGetCaptureInfo,
          (cudaStream_t stream, enum cudaStreamCaptureStatus *status, unsigned long long *id,
           cudaGraph_t *graph, const cudaGraphNode_t **after, const cudaGraphEdgeData **edges, size_t *count),
          stream, status, id, graph, after, edges, count)
IN_STREAM(cudaStreamUpdateCaptureDependencies,
          (cudaStream_t stream, cudaGraphNode_t *after, const cudaGraphEdgeData *edges, size_t count,
           unsigned flags),
          stream, after, edges, count, flags)
IN_STREAM(cudaStreamGetAttribute,
          (cudaStream_t stream, cudaLaunchAttributeID id, cudaLaunchAttributeValue *value), stream, id, value)
IN_STREAM(cudaStreamGetDevice, (cudaStream_t stream, int *device), stream, device)
IN_STREAM(cudaStreamGetId, (cudaStream_t stream, unsigned long long *id), stream, id)
IN_STREAM(miniccLaunchRange,
          (const void *kernel, const miniccRange *range, void **arguments, cudaStream_t stream), kernel,
          range, arguments, stream)

BLOCKING(cudaMemcpy3D, (const struct cudaMemcpy3DParms *parameters), parameters)
BLOCKING(cudaMemcpy3DPeer, (const struct cudaMemcpy3DPeerParms *parameters), parameters)
BLOCKING(cudaMemcpyFromArray,
         (void *to, cudaArray_const_t from, size_t x, size_t y, size_t size, enum cudaMemcpyKind kind), to,
         from, x, y, size, kind)
BLOCKING(cudaMemcpy2DToArray,
         (cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width, size_t height,
          enum cudaMemcpyKind kind),
         to, x, y, from, pitch, width, height, kind)
BLOCKING(cudaMemcpy2DFromArray,
         (void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width, size_t height,
          enum cudaMemcpyKind kind),
         to, pitch, from, x, y, width, height, kind)
BLOCKING(cudaMemcpyToArray,
         (cudaArray_t to, size_t x, size_t y, const void *from, size_t size, enum cudaMemcpyKind kind), to, x,
         y, from, size, kind)
BLOCKING(cudaMemcpy, (void *to, const void *from, size_t size, enum cudaMemcpyKind kind), to, from, size,
         kind)
BLOCKING(cudaMemcpy2D,
         (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
          enum cudaMemcpyKind kind),
         to, to_pitch, from, from_pitch, width, height, kind)
BLOCKING(cudaMemset, (void *target, int value, size_t size), target, value, size)
BLOCKING(cudaMemset2D, (void *target, size_t pitch, int value, size_t width, size_t height), target, pitch,
         value, width, height)
BLOCKING(cudaMemset3D, (struct cudaPitchedPtr target, int value, struct cudaExtent extent), target, value,
         extent)
BLOCKING(cudaMemcpyPeer, (void *to, int to_device, const void *from, int from_device, size_t size), to,
         to_device, from, from_device, size)
BLOCKING(cudaMemcpyToSymbol,
         (const void *symbol, const void *from, size_t size, size_t offset, enum cudaMemcpyKind kind), symbol,
         from, size, offset, kind)
BLOCKING(cudaMemcpyFromSymbol,
         (void *to, const void *symbol, size_t size, size_t offset, enum cudaMemcpyKind kind), to, symbol,
         size, offset, kind)

cudaError_t cudaLaunchKernelExC_ptsz(const cudaLaunchConfig_t *config, const void *handle, void **arguments) {
    REQUIRE(config);
    cudaLaunchConfig_t copy = *config;
    copy.stream = own(copy.stream);
    return cudaLaunchKernelExC(&copy, handle, arguments);
}

cudaError_t cudaStreamCopyAttributes_ptsz(cudaStream_t to, cudaStream_t from) {
    return cudaStreamCopyAttributes(own(to), own(from));
}

cudaError_t cudaGraphInstantiateWithParams_ptsz(cudaGraphExec_t *executable, cudaGraph_t graph,
                                                cudaGraphInstantiateParams *parameters) {
    REQUIRE(parameters);
    cudaStream_t given = parameters->uploadStream;
    if (parameters->flags & cudaGraphInstantiateFlagUpload) parameters->uploadStream = own(given);
    cudaError_t error = cudaGraphInstantiateWithParams(executable, graph, parameters);
    parameters->uploadStream = given;
    return error;
}

cudaError_t cudaGetDriverEntryPoint_ptsz(const char *name, void **call, unsigned long long flags,
                                         enum cudaDriverEntryPointQueryResult *result) {
    return cudaGetDriverEntryPoint(name, call, flags ? flags : cudaEnablePerThreadDefaultStream, result);
}

cudaError_t cudaGetDriverEntryPointByVersion_ptsz(const char *name, void **call, unsigned version,
                                                  unsigned long long flags,
                                                  enum cudaDriverEntryPointQueryResult *result) {
    return cudaGetDriverEntryPointByVersion(name, call, version,
                                            flags ? flags : cudaEnablePerThreadDefaultStream, result);
}

unsigned __cudaPushCallConfiguration_ptsz(dim3 grid, dim3 block, size_t shared_size, cudaStream_t stream) {
    return __cudaPushCallConfiguration(grid, block, shared_size, own(stream));
}
