// Graphs on the CPU device.
#include "runtime/cpu/graph.h"

#include <stdlib.h>
#include <string.h>

static bool contains(NodeSet set, size_t item) {
    for (size_t i = 0; i < set.count; i++)
        if (set.items[i] == item) return true;
    return false;
}

cudaError_t minicc_cpu_unite(NodeSet *set, NodeSet more) {
    if (!more.count) return cudaSuccess;
    size_t *items = reallocarray(set->items, set->count + more.count, sizeof *items);
    if (!items) return cudaErrorMemoryAllocation;
    set->items = items;
    for (size_t i = 0; i < more.count; i++)
        if (!contains(*set, more.items[i])) items[set->count++] = more.items[i];
    return cudaSuccess;
}

static cudaError_t set_command(Node *node, Command command) {
    if (command.kind == COMMAND_GRAPH) TRY(minicc_cpu_graph_copy(&command.child, command.child));
    if (command.kind == COMMAND_LAUNCH) {
        Launch *launch = &command.launch;
        char *parameters =
            aligned_alloc(PARAMETER_ALIGNMENT, round_up(launch->parameters_size + 1, PARAMETER_ALIGNMENT));
        if (!parameters) return cudaErrorMemoryAllocation;
        launch->parameters = memcpy(parameters, launch->parameters, launch->parameters_size);
    }
    if (node->command.kind == COMMAND_LAUNCH) free(node->command.launch.parameters);
    if (node->command.kind == COMMAND_GRAPH) minicc_cpu_graph_let_go(node->command.child);
    node->command = command;
    return cudaSuccess;
}

static void set_lease(Node *node, Lease *lease) {
    if (lease) lease->holders++;
    if (node->lease && --node->lease->holders == 0) {
        minicc_cpu_destroy(node->lease->memory, OBJECT_DEVICE_MEMORY);
        free(node->lease);
    }
    node->lease = lease;
}

static void free_node(Node *node) {
    set_command(node, (Command){.kind = COMMAND_EMPTY});
    set_lease(node, NULL);
    free(node->after.items);
    free(node);
}

void minicc_cpu_graph_let_go(void *handle) {
    Graph *graph = handle;
    if (--graph->holders) return;
    for (size_t i = 0; i < graph->count; i++) free_node(graph->nodes[i]);
    free((void *)graph->nodes);
    free(graph);
}

static cudaError_t make_room(Graph *graph) {
    if (graph->count < graph->capacity) return cudaSuccess;
    size_t capacity = 2 * graph->capacity + 8;
    Node **nodes = (Node **)reallocarray((void *)graph->nodes, capacity, sizeof(Node *));
    if (!nodes) return cudaErrorMemoryAllocation;
    graph->nodes = nodes;
    graph->capacity = capacity;
    return cudaSuccess;
}

cudaError_t minicc_cpu_graph_append(Node **result, Graph *graph, NodeSet after, const Command *command) {
    TRY(make_room(graph));
    Node *node = calloc(1, sizeof *node);
    if (!node) return cudaErrorMemoryAllocation;
    if (minicc_cpu_unite(&node->after, after) != cudaSuccess || set_command(node, *command) != cudaSuccess) {
        free_node(node);
        return cudaErrorMemoryAllocation;
    }
    node->position = graph->count;
    *result = graph->nodes[graph->count++] = node;
    return cudaSuccess;
}

static cudaError_t make_empty(Graph **graph) {
    if (!(*graph = malloc(sizeof **graph))) return cudaErrorMemoryAllocation;
    **graph = (Graph){.holders = 1};
    return cudaSuccess;
}

static cudaError_t track(Graph *graph) {
    return minicc_cpu_track((Object){(char *)graph, sizeof *graph, OBJECT_GRAPH, minicc_cpu_graph_let_go});
}

cudaError_t minicc_cpu_graph_create(cudaGraph_t *graph, unsigned flags) {
    (void)flags;
    TRY(make_empty(graph));
    return track(*graph);
}

cudaError_t minicc_cpu_check_graph(const void *handle, ObjectKind kind) {
    return minicc_cpu_is(handle, kind) ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t minicc_cpu_graph_copy(Graph **copy, const Graph *graph) {
    TRY(make_empty(copy));
    for (size_t i = 0; i < graph->count; i++) {
        Node *node;
        const Node *original = graph->nodes[i];
        if (minicc_cpu_graph_append(&node, *copy, original->after, &original->command) != cudaSuccess) {
            minicc_cpu_graph_let_go(*copy);
            return cudaErrorMemoryAllocation;
        }
        node->original = original;
        set_lease(node, original->lease);
    }
    return cudaSuccess;
}

static cudaError_t clone_graph(cudaGraph_t *copy, cudaGraph_t graph) {
    TRY(minicc_cpu_check_graph(graph, OBJECT_GRAPH));
    TRY(minicc_cpu_graph_copy(copy, graph));
    return track(*copy);
}

static cudaError_t destroy(cudaGraph_t graph) {
    return minicc_cpu_destroy(graph, OBJECT_GRAPH) ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t list_nodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    TRY(minicc_cpu_check_graph(graph, OBJECT_GRAPH));
    for (size_t i = 0; nodes && i < *count; i++) nodes[i] = i < graph->count ? graph->nodes[i] : NULL;
    if (!nodes || *count > graph->count) *count = graph->count;
    return cudaSuccess;
}

static cudaError_t node_type(cudaGraphNode_t node, enum cudaGraphNodeType *type) {
    static const enum cudaGraphNodeType types[] = {
        [COMMAND_EMPTY] = cudaGraphNodeTypeEmpty, [COMMAND_LAUNCH] = cudaGraphNodeTypeKernel,
        [COMMAND_COPY] = cudaGraphNodeTypeMemcpy, [COMMAND_FILL] = cudaGraphNodeTypeMemset,
        [COMMAND_HOST] = cudaGraphNodeTypeHost,   [COMMAND_GRAPH] = cudaGraphNodeTypeGraph,
    };
    *type = node->lease ? cudaGraphNodeTypeMemFree : types[node->command.kind];
    return cudaSuccess;
}

static bool holds(const Graph *graph, const Node *node) {
    return node && node->position < graph->count && graph->nodes[node->position] == node;
}

static cudaError_t find_positions(NodeSet *set, const Graph *graph, const cudaGraphNode_t *nodes,
                                  size_t count) {
    for (size_t i = 0; i < count; i++) {
        Node *node = nodes[i];
        if (!holds(graph, node)) return cudaErrorInvalidValue;
        TRY(minicc_cpu_unite(set, (NodeSet){&node->position, 1}));
    }
    return cudaSuccess;
}

static cudaError_t add(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                       const Command *command) {
    NodeSet positions = {0};
    TRY(minicc_cpu_check_graph(graph, OBJECT_GRAPH));
    TRY(command->kind == COMMAND_GRAPH ? minicc_cpu_check_graph(command->child, OBJECT_GRAPH)
                                       : minicc_cpu_check(command));
    cudaError_t error = find_positions(&positions, graph, after, count);
    if (error == cudaSuccess) error = minicc_cpu_graph_append(node, graph, positions, command);
    free(positions.items);
    return error;
}

static cudaError_t add_edges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                             size_t count) {
    TRY(minicc_cpu_check_graph(graph, OBJECT_GRAPH));
    for (size_t i = 0; i < count; i++) {
        if (!holds(graph, to[i]) || from[i] == to[i]) return cudaErrorInvalidValue;
        TRY(find_positions(&to[i]->after, graph, &from[i], 1));
    }
    return cudaSuccess;
}

cudaError_t minicc_cpu_node_set_launch(Node *node, const Launch *launch) {
    if (node->command.kind != COMMAND_LAUNCH) return cudaErrorInvalidValue;
    Command command = {.kind = COMMAND_LAUNCH, .launch = *launch};
    command.launch.cooperative = node->command.launch.cooperative;
    TRY(minicc_cpu_check(&command));
    return set_command(node, command);
}

cudaError_t minicc_cpu_node_assign(Node *node, const Node *other) {
    TRY(set_command(node, other->command));
    set_lease(node, other->lease);
    return cudaSuccess;
}

void minicc_cpu_provide_graphs(Backend *backend) {
    backend->graphs = (GraphBackend){
        .begin_capture = minicc_cpu_begin_capture,
        .end_capture = minicc_cpu_end_capture,
        .capture_status = minicc_cpu_capture_status,
        .exchange_capture_mode = minicc_cpu_exchange_capture_mode,
        .create = minicc_cpu_graph_create,
        .clone = clone_graph,
        .destroy = destroy,
        .nodes = list_nodes,
        .node_type = node_type,
        .add = add,
        .add_edges = add_edges,
    };
    minicc_cpu_provide_executables(&backend->graphs);
}
