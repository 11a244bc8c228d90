// Graphs on a GPU. They are the driver's, so a capture also takes in the work of NVIDIA's libraries.
#include "runtime/cuda_driver/cuda_driver.h"

static cudaError_t add(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                       const Command *command) {
    DriverContext context = gpu_context(minicc_context())->handle;
    switch (command->kind) {
    case COMMAND_LAUNCH: {
        void *pointers[command->launch.kernel->parameter_count + 1];
        DriverKernelNode launch = minicc_gpu_describe_launch(&command->launch, pointers);
        return minicc_driver.cuGraphAddKernelNode(node, graph, after, count, &launch);
    }
    case COMMAND_COPY: {
        DriverCopy copy = minicc_gpu_describe_copy(&command->copy);
        return minicc_driver.cuGraphAddMemcpyNode(node, graph, after, count, &copy, context);
    }
    case COMMAND_FILL:
        return minicc_driver.cuGraphAddMemsetNode(node, graph, after, count, &command->fill, context);
    case COMMAND_HOST: return minicc_driver.cuGraphAddHostNode(node, graph, after, count, &command->host);
    case COMMAND_GRAPH:
        return minicc_driver.cuGraphAddChildGraphNode(node, graph, after, count, command->child);
    case COMMAND_EMPTY: break;
    }
    return minicc_driver.cuGraphAddEmptyNode(node, graph, after, count);
}

static cudaError_t set_launch(cudaGraphExec_t executable, cudaGraphNode_t node, const Launch *launch) {
    void *pointers[launch->kernel->parameter_count + 1];
    DriverKernelNode described = minicc_gpu_describe_launch(launch, pointers);
    if (executable) return minicc_driver.cuGraphExecKernelNodeSetParams(executable, node, &described);
    return minicc_driver.cuGraphKernelNodeSetParams(node, &described);
}

void minicc_gpu_provide_graphs(Backend *backend) {
    backend->graphs = (GraphBackend){
        .begin_capture = minicc_driver.cuStreamBeginCapture,
        .end_capture = minicc_driver.cuStreamEndCapture,
        .capture_status = minicc_driver.cuStreamIsCapturing,
        .exchange_capture_mode = minicc_driver.cuThreadExchangeStreamCaptureMode,
        .create = minicc_driver.cuGraphCreate,
        .clone = minicc_driver.cuGraphClone,
        .destroy = minicc_driver.cuGraphDestroy,
        .nodes = minicc_driver.cuGraphGetNodes,
        .node_type = minicc_driver.cuGraphNodeGetType,
        .add = add,
        .add_edges = minicc_driver.cuGraphAddDependencies,
        .set_launch = set_launch,
        .instantiate = minicc_driver.cuGraphInstantiateWithFlags,
        .update = minicc_driver.cuGraphExecUpdate,
        .upload = minicc_driver.cuGraphUpload,
        .launch = minicc_driver.cuGraphLaunch,
        .destroy_executable = minicc_driver.cuGraphExecDestroy,
    };
}
