// LLVM vectorises only innermost loops. A barrier in a kernel's own loop turns the nest inside out, so that
// the loop over the threads is the inner one.
#include "codegen/device/cpu/flow.h"

static bool suits_vectors(LLVMValueRef instruction) {
    if (ir_is_type(instruction, LLVMVectorTypeKind)) return false;
    if (LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction)) return false;
    return !LLVMIsACallInst(instruction) ||
           (LLVMIsAIntrinsicInst(instruction) && !LLVMIsAMemIntrinsic(instruction));
}

// The nodes from which `latch` is reached without passing `header`, and the header. None if that is no loop.
static NodeList loop_between(Flow *flow, FlowNode *header, FlowNode *latch) {
    NodeList nodes = {0};
    flow_begin_walk(flow);
    flow_visit(flow, header);
    if (flow_visit(flow, latch)) list_push(flow->g->arena, &nodes, latch);
    list_each(node, nodes) {
        if (!node->predecessors.count) return (NodeList){0};
        list_each(predecessor, node->predecessors) {
            if (flow_visit(flow, predecessor)) list_push(flow->g->arena, &nodes, predecessor);
        }
    }
    list_push(flow->g->arena, &nodes, header);
    return nodes;
}

static bool is_worth_turning(Flow *flow, NodeList loop, FlowNode *header) {
    list_each(node, loop) {
        each_in_block(instruction, node->block) {
            if (!suits_vectors(instruction)) return false;
        }
        if (node == header) continue;
        NodeList later = flow_between(flow, node, header);
        list_each(other, later) {
            if (other == node) return false;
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
    NodeList chosen = {0};
    list_each(latch, flow->nodes) {
        if (latch->successors.count != 2 || map_get(&divergence->nodes, latch)) continue;
        list_each(header, latch->successors) {
            FlowNode *exit = latch->successors.items[!header_index];
            if (header->predecessors.count < 2 || map_get(&divergence->nodes, header)) continue;
            NodeList loop = loop_between(flow, header, latch);
            if (!loop.count || !is_worth_turning(flow, loop, header)) continue;
            list_push(flow->g->arena, &chosen, header);
            if (!map_get(&divergence->nodes, exit)) list_push(flow->g->arena, &chosen, exit);
        }
    }
    list_each(node, chosen) add_barrier(flow->g, node);
}
