// Graphs as a whole, their edges, and what they own.
#include "runtime/core/core.h"

#include <limits.h>

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    REQUIRE(graph && flags == 0);
    return OFFER(graphs.create, graph, flags);
}

cudaError_t cudaGraphClone(cudaGraph_t *copy, cudaGraph_t graph) {
    REQUIRE(copy && graph);
    return OFFER(graphs.clone, copy, graph);
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *copy, cudaGraphNode_t node, cudaGraph_t clone) {
    REQUIRE(copy && node && clone);
    return OFFER(graphs.find_in_clone, copy, node, clone);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    REQUIRE(graph);
    return OFFER(graphs.destroy, graph);
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
    REQUIRE(node);
    return OFFER(graphs.remove, node);
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags) {
    REQUIRE(graph && path);
    return OFFER(graphs.print, graph, path, flags);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    REQUIRE(graph && count);
    return OFFER(graphs.nodes, graph, nodes, count);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    REQUIRE(graph && count);
    return OFFER(graphs.roots, graph, nodes, count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count) {
    REQUIRE(graph && count && !from == !to && (from || !edges));
    return OFFER(graphs.edges, graph, from, to, edges, count);
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count) {
    REQUIRE(node && count && (nodes || !edges));
    return OFFER(graphs.dependencies, node, nodes, edges, count);
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           cudaGraphEdgeData *edges, size_t *count) {
    REQUIRE(node && count && (nodes || !edges));
    return OFFER(graphs.dependents, node, nodes, edges, count);
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count) {
    REQUIRE(graph && (!count || (from && to)));
    return OFFER(graphs.add_edges, graph, from, to, edges, count);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count) {
    REQUIRE(graph && (!count || (from && to)));
    return OFFER(graphs.remove_edges, graph, from, to, edges, count);
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned value, unsigned flags) {
    REQUIRE(handle && graph && flags <= cudaGraphCondAssignDefault);
    return OFFER(graphs.create_condition, handle, graph, value, flags);
}

static bool is_count(unsigned count) { return count && count <= INT_MAX; }

cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, void *data, cudaHostFn_t destroy, unsigned count,
                                 unsigned flags) {
    REQUIRE(object && destroy && is_count(count) && flags == cudaUserObjectNoDestructorSync);
    return OFFER(graphs.create_object, object, data, destroy, count, flags);
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
    REQUIRE(object && is_count(count));
    return OFFER(graphs.retain_object, object, count);
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
    REQUIRE(object && is_count(count));
    return OFFER(graphs.release_object, object, count);
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count,
                                      unsigned flags) {
    REQUIRE(graph && object && is_count(count) && flags <= cudaGraphUserObjectMove);
    return OFFER(graphs.give_object, graph, object, count, flags);
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
    REQUIRE(graph && object && is_count(count));
    return OFFER(graphs.take_object, graph, object, count);
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value) {
    REQUIRE(value && attribute <= cudaGraphMemAttrReservedMemHigh);
    TRY(WITH_BACKEND(check_device_number(device)));
    return OFFER(graphs.get_memory_use, device, attribute, value);
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value) {
    REQUIRE(value &&
            (attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh));
    TRY(WITH_BACKEND(check_device_number(device)));
    return OFFER(graphs.set_memory_use, device, attribute, value);
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
    TRY(WITH_BACKEND(check_device_number(device)));
    return OFFER(graphs.trim_memory, device);
}
