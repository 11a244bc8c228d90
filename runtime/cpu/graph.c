// Graphs on the CPU device. An executable graph is a copy under another kind of handle.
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

static cudaError_t copy_graph(Graph **copy, const Graph *graph);
static void free_graph(void *handle);

static cudaError_t set_command(Node *node, Command command) {
    if (command.kind == COMMAND_GRAPH) TRY(copy_graph(&command.child, command.child));
    if (command.kind == COMMAND_LAUNCH) {
        Launch *launch = &command.launch;
        char *parameters =
            aligned_alloc(PARAMETER_ALIGNMENT, round_up(launch->parameters_size + 1, PARAMETER_ALIGNMENT));
        if (!parameters) return cudaErrorMemoryAllocation;
        launch->parameters = memcpy(parameters, launch->parameters, launch->parameters_size);
    }
    if (node->command.kind == COMMAND_LAUNCH) free(node->command.launch.parameters);
    if (node->command.kind == COMMAND_GRAPH) free_graph(node->command.child);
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

static void free_graph(void *handle) {
    Graph *graph = handle;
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

static cudaError_t track(Graph *graph, ObjectKind kind) {
    return minicc_cpu_track((Object){(char *)graph, sizeof *graph, kind, free_graph});
}

cudaError_t minicc_cpu_graph_create(cudaGraph_t *graph, unsigned flags) {
    (void)flags;
    *graph = calloc(1, sizeof **graph);
    return *graph ? track(*graph, OBJECT_GRAPH) : cudaErrorMemoryAllocation;
}

static cudaError_t check(const void *graph, ObjectKind kind) {
    return minicc_cpu_is(graph, kind) ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t copy_graph(Graph **copy, const Graph *graph) {
    *copy = calloc(1, sizeof **copy);
    if (!*copy) return cudaErrorMemoryAllocation;
    for (size_t i = 0; i < graph->count; i++) {
        Node *node;
        const Node *original = graph->nodes[i];
        if (minicc_cpu_graph_append(&node, *copy, original->after, &original->command) != cudaSuccess) {
            free_graph(*copy);
            return cudaErrorMemoryAllocation;
        }
        node->original = original;
        set_lease(node, original->lease);
    }
    return cudaSuccess;
}

static cudaError_t copy_as(Graph **copy, const Graph *graph, ObjectKind kind) {
    TRY(check(graph, OBJECT_GRAPH));
    TRY(copy_graph(copy, graph));
    return track(*copy, kind);
}

static cudaError_t clone_graph(cudaGraph_t *copy, cudaGraph_t graph) {
    return copy_as(copy, graph, OBJECT_GRAPH);
}

static cudaError_t destroy(cudaGraph_t graph) {
    return minicc_cpu_destroy(graph, OBJECT_GRAPH) ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t list_nodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    TRY(check(graph, OBJECT_GRAPH));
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
    TRY(check(graph, OBJECT_GRAPH));
    TRY(command->kind == COMMAND_GRAPH ? check(command->child, OBJECT_GRAPH) : minicc_cpu_check(command));
    cudaError_t error = find_positions(&positions, graph, after, count);
    if (error == cudaSuccess) error = minicc_cpu_graph_append(node, graph, positions, command);
    free(positions.items);
    return error;
}

static cudaError_t add_edges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                             size_t count) {
    TRY(check(graph, OBJECT_GRAPH));
    for (size_t i = 0; i < count; i++) {
        if (!holds(graph, to[i]) || from[i] == to[i]) return cudaErrorInvalidValue;
        TRY(find_positions(&to[i]->after, graph, &from[i], 1));
    }
    return cudaSuccess;
}

static bool may_run(const Node *node, const bool *done) {
    for (size_t i = 0; i < node->after.count; i++)
        if (!done[node->after.items[i]]) return false;
    return !done[node->position];
}

// Visits each node after those that it depends on, and fails on a cycle. One pass is usual, as a node
// depends on a later one only if the edge was added by itself.
static cudaError_t traverse(const Graph *graph, bool executes) {
    bool *done = calloc(graph->count + 1, sizeof *done);
    cudaError_t error = done ? cudaSuccess : cudaErrorMemoryAllocation;
    for (size_t left = graph->count; left && error == cudaSuccess;) {
        size_t before = left;
        for (size_t i = 0; i < graph->count && error == cudaSuccess; i++) {
            const Command *command = &graph->nodes[i]->command;
            if (!may_run(graph->nodes[i], done)) continue;
            if (command->kind == COMMAND_GRAPH)
                error = traverse(command->child, executes);
            else if (executes)
                minicc_cpu_execute(command);
            done[i] = true;
            left--;
        }
        if (left == before) error = cudaErrorInvalidValue;
    }
    free(done);
    return error;
}

static cudaError_t set_launch(cudaGraphExec_t executable, cudaGraphNode_t node, const Launch *launch) {
    if (executable) {
        const Graph *graph = (Graph *)executable;
        TRY(check(graph, OBJECT_EXECUTABLE));
        if (node->position >= graph->count || graph->nodes[node->position]->original != node)
            return cudaErrorInvalidValue;
        node = graph->nodes[node->position];
    }
    if (node->command.kind != COMMAND_LAUNCH) return cudaErrorInvalidValue;
    Command command = {.kind = COMMAND_LAUNCH, .launch = *launch};
    command.launch.cooperative = node->command.launch.cooperative;
    TRY(minicc_cpu_check(&command));
    return set_command(node, command);
}

// The flags concern scheduling, and memory that the graph leaves allocated; here that is allocated once.
static cudaError_t instantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags) {
    (void)flags;
    Graph *copy;
    TRY(check(graph, OBJECT_GRAPH));
    TRY(traverse(graph, false));
    TRY(copy_as(&copy, graph, OBJECT_EXECUTABLE));
    *executable = (cudaGraphExec_t)copy;
    return cudaSuccess;
}

static enum cudaGraphExecUpdateResult compare(const Graph *old, const Graph *new, cudaGraphNode_t *culprit) {
    if (old->count != new->count) return cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old->count; i++) {
        NodeSet was = old->nodes[i]->after, is = new->nodes[i]->after;
        *culprit = new->nodes[i];
        if (was.count != is.count ||
            (is.count && memcmp(was.items, is.items, is.count * sizeof *is.items) != 0))
            return cudaGraphExecUpdateErrorTopologyChanged;
        if (old->nodes[i]->command.kind != new->nodes[i]->command.kind)
            return cudaGraphExecUpdateErrorNodeTypeChanged;
    }
    *culprit = NULL;
    return cudaGraphExecUpdateSuccess;
}

static cudaError_t update(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t *culprit,
                          enum cudaGraphExecUpdateResult *result) {
    Graph *old = (Graph *)executable;
    TRY(check(old, OBJECT_EXECUTABLE));
    TRY(check(graph, OBJECT_GRAPH));
    *result = compare(old, graph, culprit);
    if (*result != cudaGraphExecUpdateSuccess) return cudaErrorGraphExecUpdateFailure;
    for (size_t i = 0; i < old->count; i++) {
        TRY(set_command(old->nodes[i], graph->nodes[i]->command));
        set_lease(old->nodes[i], graph->nodes[i]->lease);
    }
    return cudaSuccess;
}

static cudaError_t upload(cudaGraphExec_t executable, cudaStream_t handle) {
    Stream *stream = minicc_cpu_stream(handle);
    TRY(check(executable, OBJECT_EXECUTABLE));
    return stream ? minicc_cpu_forbid_capture(&stream->point, cudaErrorStreamCaptureUnsupported)
                  : cudaErrorInvalidResourceHandle;
}

static cudaError_t launch_graph(cudaGraphExec_t executable, cudaStream_t stream) {
    const Graph *graph = (Graph *)executable;
    TRY(upload(executable, stream));
    return traverse(graph, true);
}

static cudaError_t destroy_executable(cudaGraphExec_t executable) {
    return minicc_cpu_destroy(executable, OBJECT_EXECUTABLE) ? cudaSuccess : cudaErrorInvalidValue;
}

void minicc_cpu_provide_graphs(Backend *backend) {
    backend->graphs = (GraphBackend){
        .begin_capture = minicc_cpu_begin_capture,
        .end_capture = minicc_cpu_end_capture,
        .capture_status = minicc_cpu_capture_status,
        .create = minicc_cpu_graph_create,
        .clone = clone_graph,
        .destroy = destroy,
        .nodes = list_nodes,
        .node_type = node_type,
        .add = add,
        .add_edges = add_edges,
        .set_launch = set_launch,
        .instantiate = instantiate,
        .update = update,
        .upload = upload,
        .launch = launch_graph,
        .destroy_executable = destroy_executable,
    };
}
