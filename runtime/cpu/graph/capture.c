// Stream capture on the CPU device. Events carry a capture from its first stream to others, and back.
#include "runtime/cpu/graph/graph.h"

#include <pthread.h>
#include <stdlib.h>

struct Capture {
    Capture *next;
    Graph *graph;
    Stream *origin;
    pthread_t thread; // that began it
    enum cudaStreamCaptureMode mode;
    CapturePoint *points;
    unsigned long long id;
    bool invalidated, owns_graph;
};

// Guards every capture and every point.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Capture *captures;
static atomic_uint capture_count;

static _Thread_local enum cudaStreamCaptureMode thread_mode = cudaStreamCaptureModeGlobal;

static void join(CapturePoint *point, Capture *capture) {
    point->capture = capture;
    point->next = capture->points;
    capture->points = point;
}

static void leave(CapturePoint *point) {
    Capture *capture = point->capture;
    if (!capture) return;
    CapturePoint **link = &capture->points;
    while (*link != point) link = &(*link)->next;
    *link = point->next;
    minicc_edges_clear(&point->frontier);
    point->capture = NULL;
}

static void dissolve(Capture *capture) {
    while (capture->points) leave(capture->points);
    Capture **link = &captures;
    while (*link != capture) link = &(*link)->next;
    *link = capture->next;
    capture_count--;
    capture->graph->captures--;
    if (capture->owns_graph) minicc_cpu_destroy(capture->graph, OBJECT_GRAPH);
    minicc_graph_let_go(capture->graph);
    free(capture);
}

static cudaError_t spoil(Capture *capture, cudaError_t error) {
    if (error != cudaSuccess) capture->invalidated = true;
    return error;
}

static cudaError_t begin(Stream *stream, GraphPlace place, enum cudaStreamCaptureMode mode) {
    static unsigned long long last_id;
    if (stream->point.capture) return cudaErrorIllegalState;
    Graph *graph = place.graph;
    Capture *capture = malloc(sizeof *capture);
    cudaError_t error = !capture ? cudaErrorMemoryAllocation
                        : graph  ? minicc_check_place(place)
                                 : minicc_graph_create(&graph, 0);
    if (error != cudaSuccess) {
        free(capture);
        return error;
    }
    *capture =
        (Capture){captures, graph, stream, pthread_self(), mode, .id = ++last_id, .owns_graph = !place.graph};
    graph->holders++;
    graph->captures++;
    captures = capture;
    capture_count++;
    join(&stream->point, capture);
    return spoil(capture, minicc_edges_unite(&stream->point.frontier, place));
}

// All work has been joined if each captured node is in the origin's frontier, or another depends on it.
static cudaError_t check_joined(const Capture *capture, Edges frontier) {
    const Graph *graph = capture->graph;
    bool *followed = calloc(graph->count + 1, sizeof *followed);
    if (!followed) return cudaErrorMemoryAllocation;
    for (size_t i = 0; i <= graph->count; i++) {
        Edges after = i < graph->count ? graph->nodes[i]->after : frontier;
        for (size_t j = 0; j < after.count; j++) followed[after.nodes[j]->position] = true;
    }
    bool joined = true;
    for (size_t i = 0; i < graph->count; i++)
        joined &= followed[i] || graph->nodes[i]->capture != capture->id;
    free(followed);
    return joined ? cudaSuccess : cudaErrorStreamCaptureUnjoined;
}

static cudaError_t end(Stream *stream, cudaGraph_t *graph) {
    Capture *capture = stream->point.capture;
    if (!capture) return cudaErrorIllegalState;
    if (capture->origin != stream) return spoil(capture, cudaErrorStreamCaptureUnmatched);
    if (capture->mode != cudaStreamCaptureModeRelaxed && !pthread_equal(capture->thread, pthread_self())) {
        dissolve(capture);
        return cudaErrorStreamCaptureWrongThread;
    }
    cudaError_t error = capture->invalidated ? cudaErrorStreamCaptureInvalidated
                                             : check_joined(capture, stream->point.frontier);
    if (error == cudaSuccess) {
        *graph = capture->graph;
        capture->owns_graph = false;
    }
    dissolve(capture);
    return error;
}

static cudaError_t append(CapturePoint *point, Command *command) {
    Node *node;
    Capture *capture = point->capture;
    TRY(minicc_graph_add(&node, place_after(capture->graph, point->frontier), command));
    node->capture = capture->id;
    point->frontier.count = 0;
    return minicc_edges_unite(&point->frontier, (GraphPlace){.after = &node, .count = 1});
}

// Nodes that the program takes out of the frontier needn't be joined.
static cudaError_t redirect(CapturePoint *point, GraphPlace place, unsigned flags) {
    Edges frontier = {0};
    Capture *capture = point->capture;
    if (!capture) return cudaErrorIllegalState;
    place.graph = capture->graph;
    TRY(minicc_check_place(place));
    if (flags == cudaStreamAddCaptureDependencies)
        TRY(spoil(capture, minicc_edges_unite(&frontier, place_after(NULL, point->frontier))));
    else
        for (size_t i = 0; i < point->frontier.count; i++) point->frontier.nodes[i]->capture = 0;
    // The nodes may be those of the frontier itself.
    cudaError_t error = minicc_edges_unite(&frontier, place);
    minicc_edges_clear(&point->frontier);
    point->frontier = frontier;
    return spoil(capture, error);
}

// Makes `point` depend on `source` too, drawing it into the capture if need be.
static cudaError_t follow(CapturePoint *point, const CapturePoint *source) {
    Capture *capture = source->capture;
    if (!capture) return cudaSuccess;
    if (point->capture && point->capture != capture)
        return spoil(point->capture, spoil(capture, cudaErrorStreamCaptureMerge));
    if (!point->capture) join(point, capture);
    return spoil(capture, minicc_edges_unite(&point->frontier, place_after(NULL, source->frontier)));
}

static bool has_blocking_stream(const Capture *capture) {
    for (const CapturePoint *point = capture->points; point; point = point->next)
        if (point->blocks_legacy) return true;
    return false;
}

// The modes are those of cudaThreadExchangeStreamCaptureMode.
static bool forbids(const Capture *capture, CallKind kind) {
    if (kind == CALL_ON_ALL_STREAMS) return true;
    if (kind == CALL_IN_LEGACY_STREAM) return has_blocking_stream(capture);
    if (thread_mode == cudaStreamCaptureModeRelaxed || capture->mode == cudaStreamCaptureModeRelaxed)
        return false;
    return pthread_equal(capture->thread, pthread_self()) ||
           (thread_mode == cudaStreamCaptureModeGlobal && capture->mode == cudaStreamCaptureModeGlobal);
}

cudaError_t minicc_cpu_check_call(CallKind kind) {
    if (!capture_count) return cudaSuccess;
    cudaError_t error = cudaSuccess;
    pthread_mutex_lock(&lock);
    for (Capture *capture = captures; capture; capture = capture->next)
        if (forbids(capture, kind))
            error = spoil(capture, kind == CALL_IN_LEGACY_STREAM ? cudaErrorStreamCaptureImplicit
                                                                 : cudaErrorStreamCaptureUnsupported);
    pthread_mutex_unlock(&lock);
    return error;
}

static cudaError_t exchange_mode(enum cudaStreamCaptureMode *mode) {
    enum cudaStreamCaptureMode previous = thread_mode;
    thread_mode = *mode;
    *mode = previous;
    return cudaSuccess;
}

static cudaError_t begin_capture(cudaStream_t handle, GraphPlace place, enum cudaStreamCaptureMode mode) {
    Stream *stream;
    TRY(minicc_cpu_find_stream(&stream, handle));
    if (minicc_cpu_is_legacy(stream)) return cudaErrorStreamCaptureUnsupported;
    pthread_mutex_lock(&lock);
    cudaError_t error = begin(stream, place, mode);
    pthread_mutex_unlock(&lock);
    return error;
}

static cudaError_t end_capture(cudaStream_t handle, cudaGraph_t *graph) {
    Stream *stream;
    TRY(minicc_cpu_find_stream(&stream, handle));
    pthread_mutex_lock(&lock);
    cudaError_t error = end(stream, graph);
    pthread_mutex_unlock(&lock);
    return error;
}

static cudaError_t capture_status(cudaStream_t handle, enum cudaStreamCaptureStatus *status) {
    Stream *stream;
    TRY(minicc_cpu_find_stream(&stream, handle));
    *status = cudaStreamCaptureStatusNone;
    if (!capture_count) return cudaSuccess;
    cudaError_t error = cudaSuccess;
    pthread_mutex_lock(&lock);
    const Capture *capture = stream->point.capture;
    if (capture)
        *status = capture->invalidated ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
    for (capture = captures; capture && minicc_cpu_is_legacy(stream); capture = capture->next)
        if (has_blocking_stream(capture)) error = cudaErrorStreamCaptureImplicit;
    pthread_mutex_unlock(&lock);
    return error;
}

static cudaError_t describe_capture(cudaStream_t handle, unsigned long long *id, GraphPlace *place,
                                    bool wants_edges) {
    Stream *stream;
    (void)wants_edges;
    TRY(minicc_cpu_find_stream(&stream, handle));
    pthread_mutex_lock(&lock);
    const Capture *capture = stream->point.capture;
    if (capture) {
        *id = capture->id;
        *place = place_after(capture->graph, stream->point.frontier);
    }
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

static cudaError_t redirect_capture(cudaStream_t handle, GraphPlace place, unsigned flags) {
    Stream *stream;
    TRY(minicc_cpu_find_stream(&stream, handle));
    pthread_mutex_lock(&lock);
    cudaError_t error = redirect(&stream->point, place, flags);
    pthread_mutex_unlock(&lock);
    return error;
}

cudaError_t minicc_cpu_capture(Stream *stream, Command *command) {
    cudaError_t error = cudaErrorStreamCaptureInvalidated;
    pthread_mutex_lock(&lock);
    Capture *capture = stream->point.capture;
    if (capture && !capture->invalidated) error = spoil(capture, append(&stream->point, command));
    pthread_mutex_unlock(&lock);
    return error;
}

cudaError_t minicc_cpu_capture_record(Event *event, Stream *stream) {
    pthread_mutex_lock(&lock);
    leave(&event->point);
    cudaError_t error = follow(&event->point, &stream->point);
    pthread_mutex_unlock(&lock);
    return error;
}

cudaError_t minicc_cpu_capture_wait(Stream *stream, Event *event) {
    pthread_mutex_lock(&lock);
    cudaError_t error = follow(&stream->point, &event->point);
    pthread_mutex_unlock(&lock);
    return error;
}

cudaError_t minicc_cpu_forbid_capture(CapturePoint *point, cudaError_t error) {
    if (!point->capture) return cudaSuccess;
    pthread_mutex_lock(&lock);
    error = point->capture ? spoil(point->capture, error) : cudaSuccess;
    pthread_mutex_unlock(&lock);
    return error;
}

void minicc_cpu_leave_capture(CapturePoint *point) {
    if (!point->capture) return;
    pthread_mutex_lock(&lock);
    Capture *capture = point->capture;
    if (capture && point == &capture->origin->point)
        dissolve(capture);
    else
        leave(point);
    pthread_mutex_unlock(&lock);
}

void minicc_provide_captures(Backend *backend) {
    backend->captures = (CaptureBackend){begin_capture,    end_capture,      capture_status,
                                         describe_capture, redirect_capture, exchange_mode};
}
