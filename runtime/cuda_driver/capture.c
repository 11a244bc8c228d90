// Capture on a GPU. It is the driver's, so it also takes in the work of NVIDIA's libraries.
#include "runtime/cuda_driver/cuda_driver.h"

static cudaError_t begin(cudaStream_t stream, GraphPlace place, enum cudaStreamCaptureMode mode) {
    if (!place.graph) return minicc_driver.cuStreamBeginCapture(stream, mode);
    return CALL_IF_THERE(cuStreamBeginCaptureToGraph, stream, place.graph, place.after, place.edges,
                         place.count, mode);
}

static cudaError_t describe(cudaStream_t stream, unsigned long long *id, GraphPlace *place,
                            bool wants_edges) {
    unsigned status;
    unsigned long number;
    TRY(wants_edges ? CALL_IF_THERE(cuStreamGetCaptureInfo_v3, stream, &status, &number, &place->graph,
                                    &place->after, &place->edges, &place->count)
                    : CALL_IF_THERE(cuStreamGetCaptureInfo_v2, stream, &status, &number, &place->graph,
                                    &place->after, &place->count));
    *id = number;
    return cudaSuccess;
}

static cudaError_t redirect(cudaStream_t stream, GraphPlace place, unsigned flags) {
    cudaGraphNode_t *after = (cudaGraphNode_t *)place.after;
    if (are_plain(place.edges, place.count))
        return CALL_IF_THERE(cuStreamUpdateCaptureDependencies, stream, after, place.count, flags);
    return CALL_IF_THERE(cuStreamUpdateCaptureDependencies_v2, stream, after, place.edges, place.count,
                         flags);
}

void minicc_gpu_provide_captures(Backend *backend) {
    backend->captures = (CaptureBackend){
        .begin = begin,
        .end = minicc_driver.cuStreamEndCapture,
        .status = minicc_driver.cuStreamIsCapturing,
        .describe = describe,
        .redirect = redirect,
        .exchange_mode = minicc_driver.cuThreadExchangeStreamCaptureMode,
    };
}
