// Graphs on a GPU, which are the driver's.
#include "runtime/cuda_driver/cuda_driver.h"

static cudaError_t edges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                         cudaGraphEdgeData *data, size_t *count) {
    return data ? CALL_IF_THERE(cuGraphGetEdges_v2, graph, from, to, data, count)
                : CALL_IF_THERE(cuGraphGetEdges, graph, from, to, count);
}

static cudaError_t dependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes, cudaGraphEdgeData *data,
                                size_t *count) {
    return data ? CALL_IF_THERE(cuGraphNodeGetDependencies_v2, node, nodes, data, count)
                : CALL_IF_THERE(cuGraphNodeGetDependencies, node, nodes, count);
}

static cudaError_t dependents(cudaGraphNode_t node, cudaGraphNode_t *nodes, cudaGraphEdgeData *data,
                              size_t *count) {
    return data ? CALL_IF_THERE(cuGraphNodeGetDependentNodes_v2, node, nodes, data, count)
                : CALL_IF_THERE(cuGraphNodeGetDependentNodes, node, nodes, count);
}

static cudaError_t add_edges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                             const cudaGraphEdgeData *data, size_t count) {
    if (are_plain(data, count)) return minicc_driver.cuGraphAddDependencies(graph, from, to, count);
    return CALL_IF_THERE(cuGraphAddDependencies_v2, graph, from, to, data, count);
}

static cudaError_t remove_edges(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                                const cudaGraphEdgeData *data, size_t count) {
    if (are_plain(data, count)) return CALL_IF_THERE(cuGraphRemoveDependencies, graph, from, to, count);
    return CALL_IF_THERE(cuGraphRemoveDependencies_v2, graph, from, to, data, count);
}

static cudaError_t instantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                               cudaGraphInstantiateParams *parameters) {
    if (minicc_driver.cuGraphInstantiateWithParams)
        return minicc_driver.cuGraphInstantiateWithParams(executable, graph, parameters);
    // Uploading ahead only saves time.
    TRY(minicc_driver.cuGraphInstantiateWithFlags(executable, graph,
                                                  parameters->flags & ~cudaGraphInstantiateFlagUpload));
    parameters->result_out = cudaGraphInstantiateSuccess;
    return cudaSuccess;
}

static cudaError_t create_condition(cudaGraphConditionalHandle *handle, cudaGraph_t graph, unsigned value,
                                    unsigned flags) {
    unsigned long created;
    TRY(CALL_IF_THERE(cuGraphConditionalHandleCreate, &created, graph, gpu_context(minicc_context())->handle,
                      value, flags));
    *handle = created;
    return cudaSuccess;
}

static cudaError_t get_memory_use(int device, enum cudaGraphMemAttributeType attribute, void *value) {
    return CALL_IF_THERE(cuDeviceGetGraphMemAttribute, minicc_gpu_handle(device), attribute, value);
}

static cudaError_t set_memory_use(int device, enum cudaGraphMemAttributeType attribute, void *value) {
    return CALL_IF_THERE(cuDeviceSetGraphMemAttribute, minicc_gpu_handle(device), attribute, value);
}

static cudaError_t trim_memory(int device) {
    return CALL_IF_THERE(cuDeviceGraphMemTrim, minicc_gpu_handle(device));
}

void minicc_gpu_provide_graphs(Backend *backend) {
    backend->graphs = (GraphBackend){
        .create = minicc_driver.cuGraphCreate,
        .clone = minicc_driver.cuGraphClone,
        .find_in_clone = minicc_driver.cuGraphNodeFindInClone,
        .destroy = minicc_driver.cuGraphDestroy,
        .print = minicc_driver.cuGraphDebugDotPrint,
        .nodes = minicc_driver.cuGraphGetNodes,
        .roots = minicc_driver.cuGraphGetRootNodes,
        .edges = edges,
        .dependencies = dependencies,
        .dependents = dependents,
        .add_edges = add_edges,
        .remove_edges = remove_edges,
        .remove = minicc_driver.cuGraphDestroyNode,
        .node_type = minicc_driver.cuGraphNodeGetType,
        .get_attribute = minicc_driver.cuGraphKernelNodeGetAttribute,
        .set_attribute = minicc_driver.cuGraphKernelNodeSetAttribute,
        .copy_attributes = minicc_driver.cuGraphKernelNodeCopyAttributes,
        .instantiate = instantiate,
        .flags = minicc_driver.cuGraphExecGetFlags,
        .update = minicc_driver.cuGraphExecUpdate,
        .is_enabled = minicc_driver.cuGraphNodeGetEnabled,
        .enable = minicc_driver.cuGraphNodeSetEnabled,
        .upload = minicc_driver.cuGraphUpload,
        .launch = minicc_driver.cuGraphLaunch,
        .destroy_executable = minicc_driver.cuGraphExecDestroy,
        .create_condition = create_condition,
        .create_object = minicc_driver.cuUserObjectCreate,
        .retain_object = minicc_driver.cuUserObjectRetain,
        .release_object = minicc_driver.cuUserObjectRelease,
        .give_object = minicc_driver.cuGraphRetainUserObject,
        .take_object = minicc_driver.cuGraphReleaseUserObject,
        .get_memory_use = get_memory_use,
        .set_memory_use = set_memory_use,
        .trim_memory = trim_memory,
    };
}
