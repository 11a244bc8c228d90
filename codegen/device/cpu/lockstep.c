// LLVM vectorises only innermost loops. A barrier in a kernel's own loop turns the nest inside out, so that
// the loop over the threads is the inner one.
#include "codegen/device/cpu/split.h"

static bool suits_vectors(LLVMValueRef instruction) {
    if (ir_is_type(instruction, LLVMVectorTypeKind)) return false;
    if (LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction)) return false;
    return !LLVMIsACallInst(instruction) ||
           (LLVMIsAIntrinsicInst(instruction) && !LLVMIsAMemIntrinsic(instruction));
}

static bool is_worth_turning(const FlowLoop *loop, const Divergence *divergence) {
    if (!loop->is_innermost || map_get(&divergence->nodes, loop->header)) return false;
    list_each(node, loop->nodes) {
        each_in_block(instruction, node->block) {
            if (!suits_vectors(instruction)) return false;
        }
    }
    return true;
}

static void add_barrier(Codegen *g, const FlowNode *node) {
    LLVMValueRef first = ir_first_after_phis(node->block);
    if (cpu_is_barrier(first)) return;
    LLVMPositionBuilderBefore(g->builder, first);
    ir_call(g, CPU_FIBER_PREFIX "barrier", g->void_type, NULL, 0);
}

void lockstep_add_barriers(Flow *flow, const Divergence *divergence) {
    LoopList loops = flow_loops(flow);
    list_each(loop, loops) {
        if (!is_worth_turning(&loop, divergence)) continue;
        add_barrier(flow->g, loop.header);
        if (!map_get(&divergence->nodes, loop.exit)) add_barrier(flow->g, loop.exit);
    }
}
