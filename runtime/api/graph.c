// Graphs, captured from a stream or built a node at a time.
#include "runtime/core/core.h"

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    REQUIRE(mode <= cudaStreamCaptureModeRelaxed);
    return ON_DEVICE(minicc_backend.graphs.begin_capture(stream, mode));
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    REQUIRE(graph);
    *graph = NULL;
    return ON_DEVICE(minicc_backend.graphs.end_capture(stream, graph));
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status) {
    REQUIRE(status);
    return ON_DEVICE(minicc_backend.graphs.capture_status(stream, status));
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode) {
    REQUIRE(mode && *mode <= cudaStreamCaptureModeRelaxed);
    return WITH_BACKEND(minicc_backend.graphs.exchange_capture_mode
                            ? minicc_backend.graphs.exchange_capture_mode(mode)
                            : cudaErrorNotSupported);
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    REQUIRE(graph && flags == 0);
    return ON_DEVICE(minicc_backend.graphs.create(graph, flags));
}

cudaError_t cudaGraphClone(cudaGraph_t *copy, cudaGraph_t graph) {
    REQUIRE(copy && graph);
    return ON_DEVICE(minicc_backend.graphs.clone(copy, graph));
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    REQUIRE(graph);
    return ON_DEVICE(minicc_backend.graphs.destroy(graph));
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    REQUIRE(graph && count);
    return ON_DEVICE(minicc_backend.graphs.nodes(graph, nodes, count));
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type) {
    REQUIRE(node && type);
    return ON_DEVICE(minicc_backend.graphs.node_type(node, type));
}

static cudaError_t add(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                       const Command *command) {
    REQUIRE(node && graph && (after || !count));
    return ON_DEVICE(minicc_backend.graphs.add(node, graph, after, count, command));
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                  size_t count) {
    return add(node, graph, after, count, &(Command){.kind = COMMAND_EMPTY});
}

static cudaError_t prepare_launch(Launch *launch, const struct cudaKernelNodeParams *given,
                                  ParameterBuffer *buffer) {
    if (!given) return cudaErrorInvalidValue;
    if (given->extra) return cudaErrorNotSupported;
    *launch =
        (Launch){.grid = given->gridDim, .block = given->blockDim, .shared_size = given->sharedMemBytes};
    return minicc_prepare_launch(launch, given->func, given->kernelParams, buffer);
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                   size_t count, const struct cudaKernelNodeParams *parameters) {
    ParameterBuffer buffer;
    Command command = {.kind = COMMAND_LAUNCH};
    TRY(ON_DEVICE(prepare_launch(&command.launch, parameters, &buffer)));
    return add(node, graph, after, count, &command);
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                   size_t count, const struct cudaMemcpy3DParms *parameters) {
    Command command = {.kind = COMMAND_COPY};
    TRY(ON_DEVICE(minicc_describe_copy(&command.copy, parameters)));
    TRY(minicc_record(minicc_check_copy(&command.copy)));
    return add(node, graph, after, count, &command);
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                     size_t count, void *to, const void *from, size_t size,
                                     enum cudaMemcpyKind kind) {
    Command command = {.kind = COMMAND_COPY, .copy = copy_linear(to, from, size, kind)};
    TRY(minicc_record(minicc_check_copy(&command.copy)));
    return add(node, graph, after, count, &command);
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                   size_t count, const struct cudaMemsetParams *fill) {
    REQUIRE(fill && fill->width && fill->height &&
            (fill->elementSize == 1 || fill->elementSize == 2 || fill->elementSize == 4));
    return add(node, graph, after, count, &(Command){.kind = COMMAND_FILL, .fill = *fill});
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                 size_t count, const struct cudaHostNodeParams *host) {
    REQUIRE(host && host->fn);
    return add(node, graph, after, count, &(Command){.kind = COMMAND_HOST, .host = *host});
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                       size_t count, cudaGraph_t child) {
    REQUIRE(child && child != graph);
    return add(node, graph, after, count, &(Command){.kind = COMMAND_GRAPH, .child = child});
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *data, size_t count) {
    REQUIRE(graph && (!count || (from && to)));
    return ON_DEVICE(data ? cudaErrorNotSupported : minicc_backend.graphs.add_edges(graph, from, to, count));
}

static cudaError_t set_launch(cudaGraphExec_t executable, cudaGraphNode_t node,
                              const struct cudaKernelNodeParams *parameters) {
    ParameterBuffer buffer;
    Launch launch;
    TRY(prepare_launch(&launch, parameters, &buffer));
    return minicc_backend.graphs.set_launch(executable, node, &launch);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *parameters) {
    REQUIRE(node);
    return ON_DEVICE(set_launch(NULL, node, parameters));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *parameters) {
    REQUIRE(executable && node);
    return ON_DEVICE(set_launch(executable, node, parameters));
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
    REQUIRE(executable && graph);
    return ON_DEVICE(minicc_backend.graphs.instantiate(executable, graph, flags));
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags) {
    return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info) {
    REQUIRE(executable && graph && info);
    *info = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    return ON_DEVICE(minicc_backend.graphs.update(executable, graph, &info->errorNode, &info->result));
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
    REQUIRE(executable);
    return ON_DEVICE(minicc_backend.graphs.upload(executable, stream));
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    REQUIRE(executable);
    return ON_DEVICE(minicc_backend.graphs.launch(executable, stream));
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    REQUIRE(executable);
    return ON_DEVICE(minicc_backend.graphs.destroy_executable(executable));
}
