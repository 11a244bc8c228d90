// What a node holds, and a kernel node's attributes.
#include "runtime/core/core.h"

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type) {
    REQUIRE(node && type);
    return OFFER(graphs.node_type, node, type);
}

static cudaError_t read_node(Command *command, cudaGraphNode_t node, CommandKind kind, const void *result) {
    enum cudaGraphNodeType type = cudaGraphNodeTypeCount;
    *command = (Command){.kind = kind};
    TRY(cudaGraphNodeGetType(node, &type));
    REQUIRE(result && (CommandKind)type == kind);
    return minicc_record(minicc_backend.graphs.get(node, command));
}

#define GET(name, Result, kind, member)                                  \
    cudaError_t name(cudaGraphNode_t node, __typeof__(Result) *result) { \
        Command command;                                                 \
        TRY(read_node(&command, node, kind, result));                    \
        *result = command.member;                                        \
        return cudaSuccess;                                              \
    }

GET(cudaGraphMemsetNodeGetParams, struct cudaMemsetParams, COMMAND_FILL, fill)
GET(cudaGraphHostNodeGetParams, struct cudaHostNodeParams, COMMAND_HOST, host)
GET(cudaGraphChildGraphNodeGetGraph, cudaGraph_t, COMMAND_GRAPH, child.graph)
GET(cudaGraphEventRecordNodeGetEvent, cudaEvent_t, COMMAND_RECORD, event)
GET(cudaGraphEventWaitNodeGetEvent, cudaEvent_t, COMMAND_WAIT, event)
GET(cudaGraphMemAllocNodeGetParams, struct cudaMemAllocNodeParams, COMMAND_ALLOCATE, allocation)

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *result) {
    Command command;
    TRY(read_node(&command, node, COMMAND_FREE, result));
    *(void **)result = command.freed;
    return cudaSuccess;
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, struct cudaMemcpy3DParms *result) {
    Command command;
    TRY(read_node(&command, node, COMMAND_COPY, result));
    return minicc_record(minicc_copy_parameters(result, &command.copy));
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *result) {
    Command command;
    TRY(read_node(&command, node, COMMAND_LAUNCH, result));
    const Launch *launch = &command.launch;
    *result = (struct cudaKernelNodeParams){(void *)launch->handle,        launch->grid,      launch->block,
                                            (unsigned)launch->shared_size, launch->arguments, NULL};
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID id,
                                            cudaLaunchAttributeValue *value) {
    REQUIRE(node && value);
    return OFFER(graphs.get_attribute, node, id, value);
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID id,
                                            const cudaLaunchAttributeValue *value) {
    REQUIRE(node && value);
    return OFFER(graphs.set_attribute, node, id, value);
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
    REQUIRE(to && from);
    return OFFER(graphs.copy_attributes, to, from);
}
