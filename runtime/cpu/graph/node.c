// What a node holds.
#include "runtime/cpu/graph/graph.h"

#include <stdlib.h>
#include <string.h>

// The arguments point into the parameters, which they follow.
static cudaError_t store_parameters(void **storage, Launch *launch) {
    const MiniccKernel *kernel = launch->kernel;
    size_t size = round_up(launch->parameters_size + 1, sizeof(void *));
    *storage = aligned_alloc(PARAMETER_ALIGNMENT,
                             round_up(size + kernel->parameter_count * sizeof(void *), PARAMETER_ALIGNMENT));
    if (!*storage) return cudaErrorMemoryAllocation;
    launch->parameters = memcpy(*storage, launch->parameters, launch->parameters_size);
    launch->arguments = (void **)(launch->parameters + size);
    for (unsigned i = 0; i < kernel->parameter_count; i++)
        launch->arguments[i] = launch->parameters + kernel->parameters[i].offset;
    launch->attribute_count = 0;
    return cudaSuccess;
}

static cudaError_t store_accesses(void **storage, struct cudaMemAllocNodeParams *allocation) {
    size_t size = allocation->accessDescCount * sizeof *allocation->accessDescs;
    if (!size) return cudaSuccess;
    if (!(*storage = malloc(size))) return cudaErrorMemoryAllocation;
    allocation->accessDescs = memcpy(*storage, allocation->accessDescs, size);
    return cudaSuccess;
}

static cudaError_t store(Node *node, Command command) {
    void *storage = NULL;
    if (command.kind == COMMAND_LAUNCH) TRY(store_parameters(&storage, &command.launch));
    if (command.kind == COMMAND_ALLOCATE) TRY(store_accesses(&storage, &command.allocation));
    if (command.kind == COMMAND_CONDITION) ((Condition *)(size_t)command.condition.handle)->object.holders++;
    free(node->storage);
    node->storage = storage;
    node->command = command;
    return cudaSuccess;
}

// They are copies of `originals`, or else empty.
static cudaError_t make_inner(Node *node, Graph *const *originals, unsigned count) {
    if (count && !(node->inner = (Graph **)calloc(count, sizeof(Graph *)))) return cudaErrorMemoryAllocation;
    for (unsigned i = 0; i < count; i++) {
        TRY(originals ? minicc_graph_copy(&node->inner[i], originals[i])
                      : minicc_graph_make(&node->inner[i]));
        node->inner[node->inner_count++]->is_inner = true;
    }
    return cudaSuccess;
}

// A graph that is moved keeps its handle, but the program no longer owns it.
static cudaError_t adopt_child(Node *node, struct cudaChildGraphNodeParams child) {
    if (child.ownership == cudaGraphChildGraphOwnershipClone) return make_inner(node, &child.graph, 1);
    if (!(node->inner = (Graph **)malloc(sizeof(Graph *)))) return cudaErrorMemoryAllocation;
    child.graph->holders++;
    minicc_cpu_destroy(child.graph, OBJECT_GRAPH);
    node->inner[node->inner_count++] = child.graph;
    child.graph->is_inner = true;
    return minicc_graph_show(child.graph);
}

static cudaError_t make_bodies(Node *node, struct cudaConditionalNodeParams *condition) {
    TRY(make_inner(node, NULL, condition->size));
    for (unsigned i = 0; i < condition->size; i++) TRY(minicc_graph_show(node->inner[i]));
    condition->phGraph_out = node->inner;
    ((Condition *)(size_t)condition->handle)->is_used = true;
    return cudaSuccess;
}

static cudaError_t take_attributes(Node *node, const Launch *launch) {
    for (unsigned i = 0; i < launch->attribute_count; i++)
        TRY(minicc_cpu_set_attribute(&node->attributes, launch->attributes[i].id,
                                     &launch->attributes[i].val));
    return cudaSuccess;
}

cudaError_t minicc_node_start(Node *node, Command *command) {
    switch (command->kind) {
    case COMMAND_LAUNCH: TRY(take_attributes(node, &command->launch)); break;
    case COMMAND_GRAPH: TRY(adopt_child(node, command->child)); break;
    case COMMAND_CONDITION: TRY(make_bodies(node, &command->condition)); break;
    case COMMAND_ALLOCATE:
        TRY(minicc_lease_create(&node->lease, &command->allocation.dptr, command->allocation.bytesize));
        break;
    case COMMAND_FREE:
        if (!(node->lease = minicc_lease_at(command->freed))) return cudaErrorInvalidValue;
        minicc_lease_hold(node->lease);
        break;
    default: break;
    }
    return store(node, *command);
}

cudaError_t minicc_node_copy(Node *node, const Node *original) {
    node->origin = original->id;
    if ((node->lease = original->lease)) minicc_lease_hold(node->lease);
    TRY(make_inner(node, original->inner, original->inner_count));
    TRY(minicc_cpu_copy_attributes(&node->attributes, &original->attributes));
    return store(node, original->command);
}

void minicc_node_free(Node *node) {
    if (node->command.kind == COMMAND_CONDITION) minicc_object_release(&condition_of(node)->object, 1);
    if (node->lease) minicc_lease_let_go(node->lease);
    for (unsigned i = 0; i < node->inner_count; i++) minicc_graph_let_go(node->inner[i]);
    minicc_edges_clear(&node->after);
    free((void *)node->inner);
    free(node->attributes.values);
    free(node->storage);
    free(node);
}

cudaError_t minicc_node_check(const Command *command) {
    const Condition *condition = (Condition *)(size_t)command->condition.handle;
    switch (command->kind) {
    case COMMAND_LAUNCH:
        return cudaSuccess; // its attributes may still be to come, so instantiation checks it
    case COMMAND_CONDITION:
        return minicc_cpu_is(condition, OBJECT_CONDITION) && !condition->is_used ? cudaSuccess
                                                                                 : cudaErrorInvalidValue;
    case COMMAND_GRAPH:
        TRY(minicc_graph_check(command->child.graph, OBJECT_GRAPH));
        if (command->child.ownership == cudaGraphChildGraphOwnershipMove)
            return command->child.graph->is_inner ? cudaErrorInvalidValue : cudaSuccess;
        return minicc_graph_kinds(command->child.graph) < 1U << COMMAND_ALLOCATE ? cudaSuccess
                                                                                 : cudaErrorNotSupported;
    default: return minicc_cpu_check(command);
    }
}

static cudaError_t replace_child(Node *node, const Graph *child) {
    Graph *previous = node->inner[0];
    TRY(minicc_graph_copy(&node->inner[0], child));
    node->inner[0]->is_inner = true;
    minicc_graph_let_go(previous);
    return cudaSuccess;
}

// A launch keeps its attributes.
cudaError_t minicc_node_change(Node *node, const Command *command) {
    Command changed = *command;
    if (node->command.kind != command->kind) return cudaErrorInvalidValue;
    TRY(minicc_node_check(command));
    if (command->kind == COMMAND_GRAPH) TRY(replace_child(node, command->child.graph));
    if (command->kind == COMMAND_LAUNCH) {
        changed.launch.cooperative = node->command.launch.cooperative;
        changed.launch.cluster = node->command.launch.cluster;
    }
    return store(node, changed);
}

static cudaError_t node_type(Node *node, enum cudaGraphNodeType *type) {
    *type = (enum cudaGraphNodeType)node->command.kind;
    return cudaSuccess;
}

static cudaError_t get(Node *node, Command *command) {
    *command = node->command;
    if (command->kind != COMMAND_GRAPH) return cudaSuccess;
    command->child.graph = node->inner[0];
    return minicc_graph_show(node->inner[0]);
}

static cudaError_t check_attribute(const Node *node, cudaLaunchAttributeID id) {
    return node->command.kind == COMMAND_LAUNCH && id && id <= cudaLaunchAttributeNvlinkUtilCentricScheduling
               ? cudaSuccess
               : cudaErrorInvalidValue;
}

static cudaError_t get_attribute(Node *node, cudaLaunchAttributeID id, cudaLaunchAttributeValue *value) {
    TRY(check_attribute(node, id));
    *value = minicc_cpu_attribute(&node->attributes, id);
    if (id == cudaLaunchAttributeCooperative) value->cooperative = node->command.launch.cooperative;
    return cudaSuccess;
}

static cudaError_t set_attribute(Node *node, cudaLaunchAttributeID id,
                                 const cudaLaunchAttributeValue *value) {
    TRY(check_attribute(node, id));
    if (id == cudaLaunchAttributeDeviceUpdatableKernelNode &&
        value->deviceUpdatableKernelNode.deviceUpdatable)
        return cudaErrorNotSupported;
    TRY(minicc_cpu_set_attribute(&node->attributes, id, value));
    return minicc_apply_attribute(&node->command.launch, id, value);
}

static cudaError_t copy_attributes(Node *to, Node *from) {
    if (to->command.kind != COMMAND_LAUNCH || from->command.kind != COMMAND_LAUNCH)
        return cudaErrorInvalidValue;
    to->command.launch.cooperative = from->command.launch.cooperative;
    to->command.launch.cluster = from->command.launch.cluster;
    return minicc_cpu_copy_attributes(&to->attributes, &from->attributes);
}

void minicc_provide_nodes(GraphBackend *graphs) {
    graphs->node_type = node_type;
    graphs->get = get;
    graphs->get_attribute = get_attribute;
    graphs->set_attribute = set_attribute;
    graphs->copy_attributes = copy_attributes;
}
