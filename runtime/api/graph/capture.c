// Capturing a stream's work as a graph.
#include "runtime/core/core.h"

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    REQUIRE(mode <= cudaStreamCaptureModeRelaxed);
    return ON_DEVICE(minicc_backend.captures.begin(stream, (GraphPlace){0}, mode));
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *after, const cudaGraphEdgeData *edges,
                                          size_t count, enum cudaStreamCaptureMode mode) {
    REQUIRE(graph && (after || !count) && mode <= cudaStreamCaptureModeRelaxed);
    return ON_DEVICE(minicc_backend.captures.begin(stream, (GraphPlace){graph, after, edges, count}, mode));
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    cudaGraph_t unwanted; // the program already has one that it captured into
    if (graph) *graph = NULL;
    return ON_DEVICE(minicc_backend.captures.end(stream, graph ? graph : &unwanted));
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
    REQUIRE(status);
    return ON_DEVICE(minicc_backend.captures.status(stream, status));
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **after, const cudaGraphEdgeData **edges,
                                     size_t *count) {
    GraphPlace place = {0};
    unsigned long long number = 0;
    REQUIRE(after || !edges);
    TRY(cudaStreamIsCapturing(stream, status));
    if (*status == cudaStreamCaptureStatusActive)
        TRY(minicc_record(minicc_backend.captures.describe(stream, &number, &place, edges)));
    if (id) *id = number;
    if (graph) *graph = place.graph;
    if (after) *after = place.after;
    if (edges) *edges = place.edges;
    if (count) *count = place.count;
    return cudaSuccess;
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *after,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned flags) {
    REQUIRE((after || !count) && flags <= cudaStreamSetCaptureDependencies);
    return ON_DEVICE(
        minicc_backend.captures.redirect(stream, (GraphPlace){NULL, after, edges, count}, flags));
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    REQUIRE(mode && *mode <= cudaStreamCaptureModeRelaxed);
    return WITH_BACKEND(IF_OFFERED(captures.exchange_mode, mode));
}
