// The CPU device's streams and graphs, and the capture that turns work on the one into the other.
#ifndef MINICC_RUNTIME_CPU_GRAPH_H
#define MINICC_RUNTIME_CPU_GRAPH_H

#include "runtime/cpu/cpu.h"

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
};

typedef struct Capture Capture;

// A place in a capture: what the next work there will depend on.
typedef struct CapturePoint {
    Capture *_Atomic capture; // null outside one
    NodeSet frontier;
    struct CapturePoint *next; // in the same capture
} CapturePoint;

struct CUstream_st {
    unsigned flags;
    CapturePoint point;
};

struct CUevent_st {
    unsigned flags;
    atomic_ullong time; // of the last record, or 0
    CapturePoint point;
};

// stream.c: also resolves the default streams. Null if the handle is bad.
Stream *minicc_cpu_stream(cudaStream_t handle);

// graph.c
cudaError_t minicc_cpu_unite(NodeSet *set, NodeSet more);
cudaError_t minicc_cpu_graph_create(cudaGraph_t *graph, unsigned flags);
cudaError_t minicc_cpu_graph_append(Node **result, Graph *graph, NodeSet after, const Command *command);

// capture.c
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
