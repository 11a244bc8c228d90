// Commands as the nodes of a GPU's graphs.
#include "runtime/cuda_driver/cuda_driver.h"

static DriverContext own_context(void) { return gpu_context(minicc_context())->handle; }

// The driver wants the bytes that a kind doesn't use to be zero.
static void describe_node(DriverNode *node, const Command *command) {
    *node = (DriverNode){.type = command->kind, .room = {0}};
    if (command->kind == COMMAND_GRAPH) {
        node->child.graph = command->child.graph;
        node->child.ownership = command->child.ownership;
    } else {
        node->condition.parameters = command->condition;
        node->condition.context = own_context();
    }
}

#define ADD(name, ...) CALL_IF_THERE(name, node, place.graph, place.after, place.count, ##__VA_ARGS__)

static cudaError_t add_nested(cudaGraphNode_t *node, GraphPlace place, Command *command) {
    DriverNode described;
    if (command->kind == COMMAND_GRAPH && command->child.ownership == cudaGraphChildGraphOwnershipClone)
        return ADD(cuGraphAddChildGraphNode, command->child.graph);
    describe_node(&described, command);
    TRY(ADD(cuGraphAddNode, &described));
    if (command->kind == COMMAND_CONDITION) command->condition = described.condition.parameters;
    return cudaSuccess;
}

static cudaError_t add_after_plain_edges(cudaGraphNode_t *node, GraphPlace place, Command *command) {
    switch (command->kind) {
    case COMMAND_LAUNCH: {
        void *pointers[command->launch.kernel->parameter_count + 1];
        DriverKernelNode launch = minicc_gpu_describe_launch(&command->launch, pointers);
        return ADD(cuGraphAddKernelNode, &launch);
    }
    case COMMAND_COPY: {
        DriverCopy copy = minicc_gpu_describe_copy(&command->copy);
        return ADD(cuGraphAddMemcpyNode, &copy, own_context());
    }
    case COMMAND_FILL: return ADD(cuGraphAddMemsetNode, &command->fill, own_context());
    case COMMAND_HOST: return ADD(cuGraphAddHostNode, &command->host);
    case COMMAND_WAIT: return ADD(cuGraphAddEventWaitNode, command->event);
    case COMMAND_RECORD: return ADD(cuGraphAddEventRecordNode, command->event);
    case COMMAND_ALLOCATE: return ADD(cuGraphAddMemAllocNode, &command->allocation);
    case COMMAND_FREE: return ADD(cuGraphAddMemFreeNode, address_of(command->freed));
    case COMMAND_GRAPH:
    case COMMAND_CONDITION: return add_nested(node, place, command);
    case COMMAND_EMPTY: break;
    }
    return ADD(cuGraphAddEmptyNode);
}

static cudaError_t add(cudaGraphNode_t *node, GraphPlace place, Command *command) {
    if (are_plain(place.edges, place.count)) return add_after_plain_edges(node, place, command);
    cudaError_t error = cudaSuccess;
    TRY(add_after_plain_edges(node, (GraphPlace){.graph = place.graph}, command));
    for (size_t i = 0; i < place.count && error == cudaSuccess; i++)
        error = minicc_backend.graphs.add_edges(place.graph, &place.after[i], node, &place.edges[i], 1);
    if (error != cudaSuccess) (void)CALL_IF_THERE(cuGraphDestroyNode, *node);
    return error;
}

static cudaError_t get_launch(cudaGraphNode_t node, Launch *launch) {
    DriverKernelNode found;
    TRY(CALL_IF_THERE(cuGraphKernelNodeGetParams, node, &found));
    const void *handle = minicc_handle_of(found.function);
    *launch = (Launch){.handle = handle ? handle : found.function,
                       .grid = found.grid,
                       .block = found.block,
                       .shared_size = found.shared_size,
                       .arguments = found.parameters};
    return cudaSuccess;
}

static cudaError_t get(cudaGraphNode_t node, Command *command) {
    DriverCopy copy;
    DriverAddress address;
    switch (command->kind) {
    case COMMAND_LAUNCH: return get_launch(node, &command->launch);
    case COMMAND_COPY:
        TRY(CALL_IF_THERE(cuGraphMemcpyNodeGetParams, node, &copy));
        command->copy = minicc_gpu_read_copy(&copy);
        return cudaSuccess;
    case COMMAND_FILL: return CALL_IF_THERE(cuGraphMemsetNodeGetParams, node, &command->fill);
    case COMMAND_HOST: return CALL_IF_THERE(cuGraphHostNodeGetParams, node, &command->host);
    case COMMAND_GRAPH: return CALL_IF_THERE(cuGraphChildGraphNodeGetGraph, node, &command->child.graph);
    case COMMAND_WAIT: return CALL_IF_THERE(cuGraphEventWaitNodeGetEvent, node, &command->event);
    case COMMAND_RECORD: return CALL_IF_THERE(cuGraphEventRecordNodeGetEvent, node, &command->event);
    case COMMAND_ALLOCATE: return CALL_IF_THERE(cuGraphMemAllocNodeGetParams, node, &command->allocation);
    case COMMAND_FREE:
        TRY(CALL_IF_THERE(cuGraphMemFreeNodeGetParams, node, &address));
        command->freed = pointer_at(address);
        return cudaSuccess;
    default: return cudaErrorInvalidValue;
    }
}

// The executable's form of some takes a context too.
#define SET(name, value, ...)                                                              \
    (executable ? CALL_IF_THERE(cuGraphExec##name, executable, node, value, ##__VA_ARGS__) \
                : CALL_IF_THERE(cuGraph##name, node, value))

static cudaError_t set_child(cudaGraphExec_t executable, cudaGraphNode_t node, const Command *command) {
    DriverNode described;
    if (executable)
        return CALL_IF_THERE(cuGraphExecChildGraphNodeSetParams, executable, node, command->child.graph);
    describe_node(&described, command);
    return CALL_IF_THERE(cuGraphNodeSetParams, node, &described);
}

static cudaError_t set(cudaGraphExec_t executable, cudaGraphNode_t node, const Command *command) {
    switch (command->kind) {
    case COMMAND_LAUNCH: {
        void *pointers[command->launch.kernel->parameter_count + 1];
        DriverKernelNode launch = minicc_gpu_describe_launch(&command->launch, pointers);
        return SET(KernelNodeSetParams, &launch);
    }
    case COMMAND_COPY: {
        DriverCopy copy = minicc_gpu_describe_copy(&command->copy);
        return SET(MemcpyNodeSetParams, &copy, own_context());
    }
    case COMMAND_FILL: return SET(MemsetNodeSetParams, &command->fill, own_context());
    case COMMAND_HOST: return SET(HostNodeSetParams, &command->host);
    case COMMAND_WAIT: return SET(EventWaitNodeSetEvent, command->event);
    case COMMAND_RECORD: return SET(EventRecordNodeSetEvent, command->event);
    case COMMAND_GRAPH: return set_child(executable, node, command);
    default: return cudaErrorInvalidValue;
    }
}

void minicc_gpu_provide_nodes(Backend *backend) {
    backend->graphs.add = add;
    backend->graphs.get = get;
    backend->graphs.set = set;
}
