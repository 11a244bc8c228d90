// Capturing the work of streams as a graph.
#include "driver.h"

namespace {

// Whether every captured node comes before one of those that the stream stands after.
bool all_joined(const Stream &stream) {
    std::set<Node *> reached;
    for (std::vector<Node *> left = stream.nodes; !left.empty();) {
        Node *node = left.back();
        left.pop_back();
        if (reached.insert(node).second) left.insert(left.end(), node->after.begin(), node->after.end());
    }
    const std::vector<Node *> &nodes = stream.capture->nodes;
    return std::all_of(nodes.begin() + stream.capture->uncaptured, nodes.end(),
                       [&](Node *node) { return reached.count(node); });
}

enum CaptureMode { GLOBAL, THREAD_LOCAL, RELAXED };
thread_local unsigned thread_mode = GLOBAL;

void begin_capture(Stream *handle, Graph *graph, unsigned mode) {
    static u64 captures;
    require(mode <= RELAXED);
    require(u64(handle) > 1, CAPTURE_UNSUPPORTED);
    Stream &stream = stream_of(handle);
    require(!stream.capture && graph->capturing.empty(), ILLEGAL_STATE);
    stream.capture = graph, stream.began_capture = true;
    graph->capturing = {&stream};
    graph->mode = mode, graph->thread = std::this_thread::get_id();
    graph->capture_id = ++captures, graph->uncaptured = graph->nodes.size();
}

void redirect_capture(Stream *handle, Node **nodes, const u64 *edges, size_t count, bool replaces) {
    Stream &stream = stream_of(handle);
    require(stream.capture, ILLEGAL_STATE);
    std::vector<Node *> after = replaces ? std::vector<Node *>{} : stream.nodes;
    for (size_t i = 0; i < count; i++) {
        if (edges && edges[i]) unsupported("edges with data in a capture");
        require(lookup(nodes[i]).graph == stream.capture);
        if (!std::count(after.begin(), after.end(), nodes[i])) after.push_back(nodes[i]);
    }
    stream.nodes = after;
}

void describe_capture(Stream *handle, unsigned *status, u64 *id, Graph **graph, Node ***nodes,
                      size_t *count) {
    Stream &stream = stream_of(handle);
    *status = stream.capture ? 1 + stream.capture->invalidated : 0;
    if (*status != 1) return;
    if (id) *id = stream.capture->capture_id;
    if (graph) *graph = stream.capture;
    if (nodes) *nodes = stream.nodes.data();
    if (count) *count = stream.nodes.size();
}

} // namespace

void check_unsafe_call() {
    if (thread_mode == RELAXED) return;
    for (Stream *stream : streams_of(current_context())) {
        Graph *graph = stream->capture;
        if (!graph || graph->mode == RELAXED) continue;
        if (graph->thread != std::this_thread::get_id() && (graph->mode != GLOBAL || thread_mode != GLOBAL))
            continue;
        graph->invalidated = true;
        throw Failure{CAPTURE_UNSUPPORTED};
    }
}

ENTRY(NOTHING, cuThreadExchangeStreamCaptureMode, (unsigned *mode), {
    require(*mode <= RELAXED);
    std::swap(*mode, thread_mode);
})
ENTRY(CONTEXT, cuStreamBeginCapture_v2, (Stream * handle, unsigned mode),
      { begin_capture(handle, create<Graph>(), mode); })
ENTRY(CONTEXT, cuStreamBeginCaptureToGraph,
      (Stream * handle, Graph *graph, Node **after, const u64 *edges, size_t count, unsigned mode), {
          begin_capture(handle, &lookup(graph), mode);
          redirect_capture(handle, after, edges, count, true);
      })
ENTRY(CONTEXT, cuStreamEndCapture, (Stream * handle, Graph **result), {
    Stream &stream = stream_of(handle);
    Graph *graph = stream.capture;
    require(graph, ILLEGAL_STATE);
    require(stream.began_capture, CAPTURE_UNMATCHED);
    bool is_stranger = graph->mode != RELAXED && graph->thread != std::this_thread::get_id();
    Status status = is_stranger          ? CAPTURE_WRONG_THREAD
                    : graph->invalidated ? CAPTURE_INVALIDATED
                    : all_joined(stream) ? SUCCESS
                                         : CAPTURE_UNJOINED;
    for (Stream *other : graph->capturing)
        other->capture = nullptr, other->nodes.clear(), other->began_capture = false;
    graph->capturing.clear();
    if (result) *result = status ? nullptr : graph;
    require(!status, status);
})
ENTRY(CONTEXT, cuStreamIsCapturing, (Stream * handle, unsigned *status),
      { describe_capture(handle, status, nullptr, nullptr, nullptr, nullptr); })
ENTRY(CONTEXT, cuStreamGetCaptureInfo_v2,
      (Stream * handle, unsigned *status, u64 *id, Graph **graph, Node ***nodes, size_t *count),
      { describe_capture(handle, status, id, graph, nodes, count); })
ENTRY(CONTEXT, cuStreamGetCaptureInfo_v3,
      (Stream * handle, unsigned *status, u64 *id, Graph **graph, Node ***nodes, const u64 **edges,
       size_t *count),
      {
          static auto &plain = *new std::deque<std::vector<u64>>;
          describe_capture(handle, status, id, graph, nodes, count);
          if (edges) *edges = plain.emplace_back(stream_of(handle).nodes.size()).data();
      })
ENTRY(CONTEXT, cuStreamUpdateCaptureDependencies,
      (Stream * handle, Node **nodes, size_t count, unsigned flags),
      { redirect_capture(handle, nodes, nullptr, count, flags); })
ENTRY(CONTEXT, cuStreamUpdateCaptureDependencies_v2,
      (Stream * handle, Node **nodes, const u64 *edges, size_t count, unsigned flags),
      { redirect_capture(handle, nodes, edges, count, flags); })
