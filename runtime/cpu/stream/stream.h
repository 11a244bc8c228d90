// The CPU device's streams and events, and what they need of the capture that turns their work into a graph.
#ifndef MINICC_RUNTIME_CPU_STREAM_STREAM_H
#define MINICC_RUNTIME_CPU_STREAM_STREAM_H

#include "runtime/cpu/stream/queue.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct CUstream_st Stream;
typedef struct CUevent_st Event;

// The nodes of a graph that something follows, without repeats.
typedef struct Edges {
    cudaGraphNode_t *nodes;
    cudaGraphEdgeData *data;
    size_t count;
} Edges;

typedef struct Capture Capture;

// A place in a capture: what the next work there will depend on.
typedef struct CapturePoint {
    Capture *_Atomic capture; // null outside one
    Edges frontier;
    struct CapturePoint *next; // in the same capture
    bool blocks_legacy;        // it is a blocking stream's
} CapturePoint;

struct CUstream_st {
    Queue *queue;
    unsigned flags;
    atomic_bool has_handle;
    unsigned long long id;
    Attributes attributes;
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

// graph/capture.c. The first gives an allocation its address.
cudaError_t minicc_cpu_capture(Stream *stream, Command *command);
cudaError_t minicc_cpu_capture_record(Event *event, Stream *stream);
cudaError_t minicc_cpu_capture_wait(Stream *stream, Event *event);
// For calls that can't be captured: if the point is in a capture, spoils that and returns `error`.
cudaError_t minicc_cpu_forbid_capture(CapturePoint *point, cudaError_t error);
void minicc_cpu_leave_capture(CapturePoint *point);

#endif
