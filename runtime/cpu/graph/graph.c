// Making, copying and destroying graphs.
#include "runtime/cpu/graph/graph.h"

#include <stdlib.h>

cudaError_t minicc_graph_make(Graph **graph) {
    if (!(*graph = malloc(sizeof **graph))) return cudaErrorMemoryAllocation;
    **graph = (Graph){.holders = 1};
    return cudaSuccess;
}

void minicc_graph_let_go(void *handle) {
    Graph *graph = handle;
    if (--graph->holders) return;
    if (graph->is_shown) minicc_cpu_destroy(graph, OBJECT_GRAPH);
    for (size_t i = 0; i < graph->count; i++) minicc_node_free(graph->nodes[i]);
    for (Holding *holding = graph->holdings, *next; holding; holding = next) {
        next = holding->next;
        if (holding->count) minicc_object_release(holding->object, holding->count);
        free(holding);
    }
    free((void *)graph->order);
    free((void *)graph->nodes);
    free(graph);
}

static cudaError_t track(Graph *graph) {
    return minicc_cpu_track((Object){(char *)graph, sizeof *graph, OBJECT_GRAPH, minicc_graph_let_go});
}

cudaError_t minicc_graph_show(Graph *inner) {
    if (!inner->is_shown) TRY(minicc_cpu_track((Object){(char *)inner, sizeof *inner, OBJECT_GRAPH, NULL}));
    inner->is_shown = true;
    return cudaSuccess;
}

cudaError_t minicc_graph_create(cudaGraph_t *graph, unsigned flags) {
    (void)flags;
    TRY(minicc_graph_make(graph));
    return track(*graph);
}

cudaError_t minicc_graph_check(const void *handle, ObjectKind kind) {
    return minicc_cpu_is(handle, kind) ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t append(Node **node, Graph *graph) {
    static atomic_ullong last_id;
    if (graph->count == graph->capacity) {
        size_t capacity = 2 * graph->capacity + 8;
        Node **nodes = (Node **)reallocarray((void *)graph->nodes, capacity, sizeof(Node *));
        if (!nodes) return cudaErrorMemoryAllocation;
        graph->nodes = nodes;
        graph->capacity = capacity;
    }
    if (!(*node = malloc(sizeof **node))) return cudaErrorMemoryAllocation;
    **node = (Node){.command.kind = COMMAND_EMPTY, .graph = graph, .position = graph->count, .id = ++last_id};
    graph->nodes[graph->count++] = *node;
    return cudaSuccess;
}

static cudaError_t remove_node(Node *node) {
    Graph *graph = node->graph;
    graph->count--;
    for (size_t i = node->position; i < graph->count; i++)
        (graph->nodes[i] = graph->nodes[i + 1])->position = i;
    for (size_t i = 0; i < graph->count; i++) minicc_edges_remove(&graph->nodes[i]->after, node);
    minicc_node_free(node);
    return cudaSuccess;
}

cudaError_t minicc_graph_add(Node **result, GraphPlace place, Command *command) {
    Node *node;
    TRY(append(&node, place.graph));
    cudaError_t error = minicc_edges_unite(&node->after, place);
    if (error == cudaSuccess) error = minicc_node_start(node, command);
    if (error == cudaSuccess)
        *result = node;
    else
        remove_node(node);
    return error;
}

static cudaError_t add(cudaGraphNode_t *node, GraphPlace place, Command *command) {
    TRY(minicc_check_place(place));
    TRY(minicc_node_check(command));
    return minicc_graph_add(node, place, command);
}

static cudaError_t fill_copy(Graph *copy, const Graph *graph) {
    for (size_t i = 0; i < graph->count; i++) {
        Node *node;
        TRY(append(&node, copy));
        TRY(minicc_node_copy(node, graph->nodes[i]));
    }
    for (size_t i = 0; i < graph->count; i++) {
        Edges *after = &copy->nodes[i]->after;
        TRY(minicc_edges_unite(after, place_after(NULL, graph->nodes[i]->after)));
        for (size_t j = 0; j < after->count; j++) after->nodes[j] = copy->nodes[after->nodes[j]->position];
    }
    for (const Holding *holding = graph->holdings; holding; holding = holding->next)
        if (holding->count) TRY(minicc_graph_hold(copy, holding->object, holding->count, 0));
    return cudaSuccess;
}

cudaError_t minicc_graph_copy(Graph **result, const Graph *graph) {
    Graph *copy;
    TRY(minicc_graph_make(&copy));
    cudaError_t error = fill_copy(copy, graph);
    if (error == cudaSuccess)
        *result = copy;
    else
        minicc_graph_let_go(copy);
    return error;
}

unsigned minicc_graph_kinds(const Graph *graph) {
    unsigned kinds = 0;
    for (size_t i = 0; i < graph->count; i++) {
        const Node *node = graph->nodes[i];
        kinds |= 1U << node->command.kind;
        for (unsigned j = 0; j < node->inner_count; j++) kinds |= minicc_graph_kinds(node->inner[j]);
    }
    return kinds;
}

static cudaError_t clone_graph(cudaGraph_t *copy, cudaGraph_t graph) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    if (minicc_graph_kinds(graph) >= 1U << COMMAND_ALLOCATE)
        return cudaErrorNotSupported; // nor does CUDA copy those
    TRY(minicc_graph_copy(copy, graph));
    return track(*copy);
}

static cudaError_t find_in_clone(cudaGraphNode_t *copy, cudaGraphNode_t node, cudaGraph_t clone) {
    TRY(minicc_graph_check(clone, OBJECT_GRAPH));
    for (size_t i = 0; i < clone->count; i++) {
        if (clone->nodes[i]->origin != node->id) continue;
        *copy = clone->nodes[i];
        return cudaSuccess;
    }
    return cudaErrorInvalidValue;
}

static cudaError_t destroy(cudaGraph_t graph) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    return !graph->is_inner && !graph->captures && minicc_cpu_destroy(graph, OBJECT_GRAPH)
               ? cudaSuccess
               : cudaErrorInvalidValue;
}

// A capture may be standing after the node.
static cudaError_t destroy_node(Node *node) {
    return node->graph->captures ? cudaErrorIllegalState : remove_node(node);
}

void minicc_cpu_provide_graphs(Backend *backend) {
    backend->graphs = (GraphBackend){
        .create = minicc_graph_create,
        .clone = clone_graph,
        .find_in_clone = find_in_clone,
        .destroy = destroy,
        .print = minicc_graph_print,
        .add = add,
        .remove = destroy_node,
    };
    minicc_provide_nodes(&backend->graphs);
    minicc_provide_edges(&backend->graphs);
    minicc_provide_objects(&backend->graphs);
    minicc_provide_executables(&backend->graphs);
    minicc_provide_captures(backend);
}
