// The CPU device's graphs.
#ifndef MINICC_RUNTIME_CPU_GRAPH_GRAPH_H
#define MINICC_RUNTIME_CPU_GRAPH_GRAPH_H

#include "runtime/cpu/stream/stream.h"

typedef struct CUgraph_st Graph;
typedef struct CUgraphNode_st Node;

typedef struct CUuserObject_st {
    atomic_uint holders;
    cudaHostFn_t destroy;
    void *data;
} UserObject;

// What a cudaGraphConditionalHandle points to.
typedef struct Condition {
    UserObject object;
    atomic_uint value;
    unsigned initial;
    bool is_reset; // to that, by each launch
    atomic_bool is_used;
} Condition;

struct CUgraphNode_st {
    Command command; // what that points to is the node's own
    void *storage;   // a launch's parameters and arguments, or an allocation's accesses
    Graph **inner;   // the child, or the bodies of a conditional node
    unsigned inner_count;
    Lease *lease;
    Attributes attributes;
    Graph *graph;
    Edges after;
    size_t position;
    unsigned long long id, origin; // the second is the id of the node that it was copied from
    unsigned long long capture;    // the id of the one that must lead on from it, or 0
    bool is_disabled;
};

// A graph's references to one object.
typedef struct Holding {
    struct Holding *next;
    UserObject *object;
    unsigned count;
} Holding;

struct CUgraph_st {
    Node **nodes;
    size_t count, capacity;
    Holding *holdings;
    atomic_uint holders;     // its owner, and the launches that haven't ended
    atomic_uint captures;    // that are adding to it
    bool is_inner, is_shown; // a node owns it; and the program has its handle all the same

    // Only in an executable.
    Node **order;   // in which the nodes run
    unsigned kinds; // a bit for each CommandKind that is in it, however deep
};

static inline Condition *condition_of(const Node *node) {
    return (Condition *)(size_t)node->command.condition.handle;
}

// graph.c
cudaError_t minicc_graph_make(Graph **graph);
cudaError_t minicc_graph_create(cudaGraph_t *graph, unsigned flags);
cudaError_t minicc_graph_check(const void *handle, ObjectKind kind);
cudaError_t minicc_graph_show(Graph *inner);
cudaError_t minicc_graph_copy(Graph **result, const Graph *graph);
// Without checks of the command. It gives an allocation its address, and a conditional node its bodies.
cudaError_t minicc_graph_add(Node **result, GraphPlace place, Command *command);
void minicc_graph_let_go(void *handle);
unsigned minicc_graph_kinds(const Graph *graph);

// node.c
void minicc_provide_nodes(GraphBackend *graphs);
cudaError_t minicc_node_start(Node *node, Command *command);
cudaError_t minicc_node_copy(Node *node, const Node *original);
cudaError_t minicc_node_check(const Command *command);
cudaError_t minicc_node_change(Node *node, const Command *command);
void minicc_node_free(Node *node);

// edges.c
void minicc_provide_edges(GraphBackend *graphs);
size_t minicc_edges_find(const Edges *edges, const Node *node); // their count if it isn't there
cudaError_t minicc_edges_unite(Edges *edges, GraphPlace more);
void minicc_edges_remove(Edges *edges, const Node *node);
void minicc_edges_clear(Edges *edges);
cudaError_t minicc_check_place(GraphPlace place);

static inline GraphPlace place_after(Graph *graph, Edges edges) {
    return (GraphPlace){graph, edges.nodes, edges.data, edges.count};
}

// objects.c
void minicc_provide_objects(GraphBackend *graphs);
cudaError_t minicc_graph_hold(Graph *graph, UserObject *object, unsigned count, unsigned flags);
cudaError_t minicc_object_release(UserObject *object, unsigned count);
bool minicc_has_unused_condition(const Graph *graph);

// executable.c
typedef struct CUgraphExec_st {
    pthread_mutex_t lock;
    Graph *graph;
    unsigned long flags;
    Mark last_launch; // which the next follows, in whatever stream
} Executable;

void minicc_provide_executables(GraphBackend *graphs);

// run.c, capture.c and print.c
cudaError_t minicc_graph_launch(Executable *executable, cudaStream_t handle);
void minicc_provide_captures(Backend *backend);
cudaError_t minicc_graph_print(Graph *graph, const char *path, unsigned flags);

#endif
