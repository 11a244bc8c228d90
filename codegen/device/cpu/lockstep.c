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

static bool decides_about_barrier(Flow *flow, FlowNode *branching) {
    NodeList controlled = flow_between(flow, branching, branching->join);
    list_each(node, controlled) {
        each_in_block(instruction, node->block) {
            if (cpu_is_barrier(instruction)) return true;
        }
    }
    return false;
}

// The branch then ends a stretch. Otherwise one loop over the threads would hold both its arms.
static void separate_arms(Flow *flow, const Divergence *divergence) {
    NodeList arms = {0};
    list_each(node, flow->nodes) {
        if (node->successors.count < 2 || !decides_about_barrier(flow, node)) continue;
        list_each(arm, node->successors) {
            if (!map_get(&divergence->nodes, arm)) list_push(flow->g->arena, &arms, arm);
        }
    }
    list_each(arm, arms) add_barrier(flow->g, arm);
}

void lockstep_add_barriers(Flow *flow, const Divergence *divergence) {
    LoopList loops = flow_loops(flow);
    list_each(loop, loops) {
        if (is_worth_turning(&loop, divergence)) add_barrier(flow->g, loop.header);
    }
    separate_arms(flow, divergence);
}
