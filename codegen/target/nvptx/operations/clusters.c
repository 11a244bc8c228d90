// Clusters, and the dependence of one grid on the last.
#include "codegen/target/nvptx/operations/operations.h"

static LLVMValueRef barrier(const OperationCall *call) {
    static const char *const names[] = {[CLUSTER_ARRIVES] = "barrier.cluster.arrive",
                                        [CLUSTER_ARRIVES_RELAXED] = "barrier.cluster.arrive.relaxed",
                                        [CLUSTER_WAITS] = "barrier.cluster.wait"};
    return gpu_call_intrinsic(call, names[call->operation->variant], NULL, 0);
}

static LLVMValueRef depend(const OperationCall *call) {
    Codegen *g = call->g;
    const char *text = arena_format(g->arena, "griddepcontrol.%s;", operation_variant_name(call->operation));
    return gpu_call_assembly(g, text, "~{memory}", true, g->void_type, NULL, 0);
}

const Lowering gpu_cluster_lowerings[] = {
    {DEVICE_CLUSTER_BARRIER, barrier, NULL},
    {DEVICE_MAP_TO_BLOCK, gpu_as_intrinsic, "mapa"},
    {DEVICE_BLOCK_OF, gpu_as_intrinsic, "getctarank"},
    {DEVICE_IS_IN_CLUSTER, gpu_as_intrinsic, "isspacep.shared.cluster"},
    {DEVICE_GRID_DEPENDENCE, depend, NULL},
    {0},
};
