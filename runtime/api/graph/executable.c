// Executable graphs.
#include "runtime/core/core.h"

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *parameters) {
    REQUIRE(executable && graph && parameters &&
            parameters->flags < 2ULL * cudaGraphInstantiateFlagUseNodePriority);
    parameters->errNode_out = NULL;
    parameters->result_out = cudaGraphInstantiateError;
    return ON_DEVICE(minicc_backend.graphs.instantiate(executable, graph, parameters));
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiateWithParams(executable, graph, &(cudaGraphInstantiateParams){.flags = flags});
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags) {
    return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long *flags) {
    unsigned long found = 0;
    REQUIRE(executable && flags);
    TRY(OFFER(graphs.flags, executable, &found));
    *flags = found;
    return cudaSuccess;
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *info) {
    REQUIRE(executable && graph && info);
    *info = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    return ON_DEVICE(minicc_backend.graphs.update(executable, graph, &info->errorNode, &info->result));
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned *is_enabled) {
    REQUIRE(executable && node && is_enabled);
    return OFFER(graphs.is_enabled, executable, node, is_enabled);
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node, unsigned is_enabled) {
    REQUIRE(executable && node);
    return OFFER(graphs.enable, executable, node, is_enabled);
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
    REQUIRE(executable);
    return OFFER(graphs.upload, executable, stream);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    REQUIRE(executable);
    return OFFER(graphs.launch, executable, stream);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    REQUIRE(executable);
    return OFFER(graphs.destroy_executable, executable);
}
