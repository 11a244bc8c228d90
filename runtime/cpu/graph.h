// The CPU device's streams and graphs, and the capture that turns work on the one into the other.
#ifndef MINICC_RUNTIME_CPU_GRAPH_H
#define MINICC_RUNTIME_CPU_GRAPH_H

#include "runtime/cpu/queue.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct CUgraph_st Graph;
typedef struct CUgraphNode_st Node;
typedef struct CUstream_st Stream;
typedef struct CUevent_st Event;

// Memory that was allocated and freed inside a capture. It lasts as long as the graph or a copy of it.
typedef struct Lease {
    void *memory;
    atomic_uint holders;
} Lease;

// Positions of nodes in a graph, without repeats.
typedef struct NodeSet {
    size_t *items;
    size_t count;
} NodeSet;

struct CUgraphNode_st {
    Command command; // a launch owns its parameters, and a child graph is the node's own copy
    NodeSet after;
    size_t position;
    const Node *original; // in a copy of a graph; only compared
    Lease *lease;
};

struct CUgraph_st {
    Node **nodes;
    size_t count, capacity;
    atomic_uint holders; // its owner, and the launches that haven't ended
};

typedef struct Capture Capture;

// A place in a capture: what the next work there will depend on.
typedef struct CapturePoint {
    Capture *_Atomic capture; // null outside one
    NodeSet frontier;
    struct CapturePoint *next; // in the same capture
    bool blocks_legacy;        // it is a blocking stream's
} CapturePoint;

struct CUstream_st {
    Queue *queue;
    unsigned flags;
    atomic_bool has_handle;
    CapturePoint point;
};

typedef struct Record {
    unsigned long long number;
    Mark mark;
    unsigned long long time; // 0 until the stream has come to it
} Record;

struct CUevent_st {
    unsigned flags;
    atomic_uint holders; // its handle, and the records that are still queued
    atomic_ullong records;
    pthread_mutex_t lock;
    Record latest;
    CapturePoint point;
};

// stream.c. Each also resolves the default streams.
cudaError_t minicc_cpu_find_stream(Stream **stream, cudaStream_t handle);
// For a call that gives the stream work; and for one that can't be captured.
cudaError_t minicc_cpu_use_stream(Stream **stream, cudaStream_t handle);
cudaError_t minicc_cpu_use_uncaptured(Stream **stream, cudaStream_t handle);
bool minicc_cpu_is_legacy(const Stream *stream);

// graph.c
cudaError_t minicc_cpu_unite(NodeSet *set, NodeSet more);
cudaError_t minicc_cpu_graph_create(cudaGraph_t *graph, unsigned flags);
cudaError_t minicc_cpu_graph_append(Node **result, Graph *graph, NodeSet after, const Command *command);
cudaError_t minicc_cpu_graph_copy(Graph **copy, const Graph *graph);
void minicc_cpu_graph_let_go(void *handle);
cudaError_t minicc_cpu_check_graph(const void *handle, ObjectKind kind);
cudaError_t minicc_cpu_node_set_launch(Node *node, const Launch *launch);
// Gives the node the other's work.
cudaError_t minicc_cpu_node_assign(Node *node, const Node *other);

// executable.c
void minicc_cpu_provide_executables(GraphBackend *graphs);

// capture.c
cudaError_t minicc_cpu_exchange_capture_mode(enum cudaStreamCaptureMode *mode);
cudaError_t minicc_cpu_begin_capture(cudaStream_t handle, enum cudaStreamCaptureMode mode);
cudaError_t minicc_cpu_end_capture(cudaStream_t handle, cudaGraph_t *graph);
cudaError_t minicc_cpu_capture_status(cudaStream_t handle, enum cudaStreamCaptureStatus *status);
// `leased`, if not null, is device memory that the graph is to free in the end.
cudaError_t minicc_cpu_capture(Stream *stream, const Command *command, void *leased);
cudaError_t minicc_cpu_capture_record(Event *event, Stream *stream);
cudaError_t minicc_cpu_capture_wait(Stream *stream, Event *event);
// For calls that can't be captured: if the point is in a capture, spoils that and returns `error`.
cudaError_t minicc_cpu_forbid_capture(CapturePoint *point, cudaError_t error);
void minicc_cpu_leave_capture(CapturePoint *point);

#endif
