// A graph's edges, and the lists of nodes and edges that the program asks for.
#include "runtime/cpu/graph/graph.h"

#include <stdlib.h>
#include <string.h>

size_t minicc_edges_find(const Edges *edges, const Node *node) {
    size_t i = 0;
    while (i < edges->count && edges->nodes[i] != node) i++;
    return i;
}

cudaError_t minicc_edges_unite(Edges *edges, GraphPlace more) {
    if (!more.count) return cudaSuccess;
    Node **nodes = (Node **)reallocarray((void *)edges->nodes, edges->count + more.count, sizeof(Node *));
    if (nodes) edges->nodes = nodes;
    cudaGraphEdgeData *data = reallocarray(edges->data, edges->count + more.count, sizeof *data);
    if (data) edges->data = data;
    if (!nodes || !data) return cudaErrorMemoryAllocation;
    for (size_t i = 0; i < more.count; i++) {
        if (minicc_edges_find(edges, more.after[i]) < edges->count) continue;
        data[edges->count] = more.edges ? more.edges[i] : (cudaGraphEdgeData){0};
        nodes[edges->count++] = more.after[i];
    }
    return cudaSuccess;
}

void minicc_edges_remove(Edges *edges, const Node *node) {
    size_t i = minicc_edges_find(edges, node);
    if (i == edges->count) return;
    for (edges->count--; i < edges->count; i++) {
        edges->nodes[i] = edges->nodes[i + 1];
        edges->data[i] = edges->data[i + 1];
    }
}

void minicc_edges_clear(Edges *edges) {
    free((void *)edges->nodes);
    free(edges->data);
    *edges = (Edges){0};
}

// Only a kernel has other ports than its end.
cudaError_t minicc_check_place(GraphPlace place) {
    TRY(minicc_graph_check(place.graph, OBJECT_GRAPH));
    for (size_t i = 0; i < place.count; i++) {
        const Node *node = place.after[i];
        if (!node || node->graph != place.graph) return cudaErrorInvalidValue;
        if (place.edges && !is_plain_edge(place.edges[i]) && node->command.kind != COMMAND_LAUNCH)
            return cudaErrorInvalidValue;
    }
    return cudaSuccess;
}

static cudaError_t check_ends(Graph *graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                              const cudaGraphEdgeData *data, size_t count, bool must_exist) {
    TRY(minicc_check_place((GraphPlace){graph, from, data, count}));
    TRY(minicc_check_place((GraphPlace){graph, to, NULL, count}));
    for (size_t i = 0; i < count; i++)
        if (from[i] == to[i] ||
            (minicc_edges_find(&to[i]->after, from[i]) < to[i]->after.count) != must_exist)
            return cudaErrorInvalidValue;
    return cudaSuccess;
}

static cudaError_t add_edges(Graph *graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                             const cudaGraphEdgeData *data, size_t count) {
    TRY(check_ends(graph, from, to, data, count, false));
    for (size_t i = 0; i < count; i++)
        TRY(minicc_edges_unite(&to[i]->after, (GraphPlace){graph, &from[i], data ? &data[i] : NULL, 1}));
    return cudaSuccess;
}

static cudaError_t remove_edges(Graph *graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                                const cudaGraphEdgeData *data, size_t count) {
    TRY(check_ends(graph, from, to, data, count, true));
    for (size_t i = 0; i < count; i++) minicc_edges_remove(&to[i]->after, from[i]);
    return cudaSuccess;
}

// ---- Lists. With no array the program gets the count. An array is filled as far as it goes, and then with
// nulls. ----

typedef struct Listing {
    Node **from, **to; // either may be null
    cudaGraphEdgeData *data;
    size_t room, count;
    bool loses_data;
} Listing;

static Listing begin_listing(Node **from, Node **to, cudaGraphEdgeData *data, const size_t *count) {
    size_t room = from || to ? *count : 0;
    if (from) memset((void *)from, 0, room * sizeof(Node *));
    if (to) memset((void *)to, 0, room * sizeof(Node *));
    return (Listing){from, to, data, .room = room};
}

static void list(Listing *listing, Node *from, Node *to, cudaGraphEdgeData data) {
    size_t i = listing->count++;
    if (i >= listing->room) return;
    if (listing->from) listing->from[i] = from;
    if (listing->to) listing->to[i] = to;
    if (listing->data) listing->data[i] = data;
    listing->loses_data |= !listing->data && !is_plain_edge(data);
}

static cudaError_t end_listing(const Listing *listing, size_t *count) {
    *count =
        (listing->from || listing->to) && listing->room < listing->count ? listing->room : listing->count;
    return listing->loses_data ? cudaErrorLossyQuery : cudaSuccess;
}

static cudaError_t list_nodes(Graph *graph, Node **nodes, size_t *count, bool wants_roots) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    Listing listing = begin_listing(nodes, NULL, NULL, count);
    for (size_t i = 0; i < graph->count; i++)
        if (!wants_roots || !graph->nodes[i]->after.count)
            list(&listing, graph->nodes[i], NULL, (cudaGraphEdgeData){0});
    return end_listing(&listing, count);
}

static cudaError_t all_nodes(Graph *graph, Node **nodes, size_t *count) {
    return list_nodes(graph, nodes, count, false);
}

static cudaError_t roots(Graph *graph, Node **nodes, size_t *count) {
    return list_nodes(graph, nodes, count, true);
}

// Those from `source`, or from any node if that is null.
static void list_edges_to(Listing *listing, Node *node, const Node *source) {
    for (size_t i = 0; i < node->after.count; i++)
        if (!source || node->after.nodes[i] == source)
            list(listing, node->after.nodes[i], node, node->after.data[i]);
}

static cudaError_t edges(Graph *graph, Node **from, Node **to, cudaGraphEdgeData *data, size_t *count) {
    TRY(minicc_graph_check(graph, OBJECT_GRAPH));
    Listing listing = begin_listing(from, to, data, count);
    for (size_t i = 0; i < graph->count; i++) list_edges_to(&listing, graph->nodes[i], NULL);
    return end_listing(&listing, count);
}

static cudaError_t dependencies(Node *node, Node **nodes, cudaGraphEdgeData *data, size_t *count) {
    Listing listing = begin_listing(nodes, NULL, data, count);
    list_edges_to(&listing, node, NULL);
    return end_listing(&listing, count);
}

static cudaError_t dependents(Node *node, Node **nodes, cudaGraphEdgeData *data, size_t *count) {
    Listing listing = begin_listing(NULL, nodes, data, count);
    for (size_t i = 0; i < node->graph->count; i++) list_edges_to(&listing, node->graph->nodes[i], node);
    return end_listing(&listing, count);
}

void minicc_provide_edges(GraphBackend *graphs) {
    graphs->add_edges = add_edges;
    graphs->remove_edges = remove_edges;
    graphs->nodes = all_nodes;
    graphs->roots = roots;
    graphs->edges = edges;
    graphs->dependencies = dependencies;
    graphs->dependents = dependents;
}
