// LLVM vectorises only innermost loops. A barrier in a kernel's own loop turns the nest inside out, so that
// the loop over the threads is the inner one.
//
// A branch that leads to such a loop, or ends it, may depend on the thread. Mostly a block's threads agree
// all the same, as on `if (i < n)`. So that branch becomes a vote: they go on together for as long as they
// do.
#include "codegen/target/cpu/simt/simt.h"

#include <string.h>

enum { MOST_VOTES = 6 }; // each costs a copy of the code that it controls

static bool suits_vectors(LLVMValueRef instruction) {
    if (ir_is_type(instruction, LLVMVectorTypeKind)) return false;
    if (LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction)) return false;
    return !LLVMIsACallInst(instruction) ||
           (LLVMIsAIntrinsicInst(instruction) && !LLVMIsAMemIntrinsic(instruction));
}

static bool is_worth_turning(const FlowLoop *loop) {
    if (!loop->is_innermost) return false;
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

// ---- Votes ----

// Without masked loads and stores, a loop that ends in a vote would stay scalar.
static bool has_masks(Codegen *g) {
    for (const VectorUnit *unit = g->settings.host->vector_units; unit->bytes; unit++)
        if (unit->has_masks && cpu_has_vector_unit(g, unit)) return true;
    return false;
}

static bool leads_to_any(Flow *flow, FlowNode *branching, const Map *headers) {
    NodeList controlled = flow_between(flow, branching, branching->join);
    list_each(node, controlled) {
        if (map_get(headers, node)) return true;
    }
    return false;
}

static bool may_be_vote(Flow *flow, FlowNode *node, const Map *headers) {
    return node->successors.count == 2 && node->join && leads_to_any(flow, node, headers) &&
           !flow_is_in_cycle(flow, node->join) && !decides_about_barrier(flow, node);
}

// Whether all threads arrive at it, and at its arms and their meeting, together.
static bool is_held_by_all(const FlowNode *vote, const Divergence *divergence) {
    const FlowNode *nodes[] = {vote, vote->successors.items[0], vote->successors.items[1], vote->join};
    for (size_t i = 0; i < ARRAY_LENGTH(nodes); i++)
        if (map_get(&divergence->nodes, nodes[i])) return false;
    return true;
}

static Map choose_votes(Flow *flow, const Map *headers) {
    Map candidates = {0}, votes = {0};
    list_each(node, flow->nodes) {
        if (may_be_vote(flow, node, headers))
            set_add(flow->g, &candidates, LLVMGetBasicBlockTerminator(node->block));
    }
    Divergence divergence = divergence_find(flow, false, &candidates);
    list_each(node, flow->nodes) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(node->block);
        if (!map_get(&candidates, branch) || !map_get(&divergence.values, branch)) continue;
        if (is_held_by_all(node, &divergence))
            set_add(flow->g, &votes, branch);
        else if (!map_get(&divergence.nodes, node))
            return (Map){0};
    }
    return votes.count <= MOST_VOTES ? votes : (Map){0};
}

Map lockstep_add_barriers(Flow *flow) {
    Codegen *g = flow->g;
    Map headers = {0};
    LoopList loops = flow_loops(flow);
    list_each(loop, loops) {
        if (is_worth_turning(&loop)) set_add(g, &headers, loop.header);
    }
    Map votes = headers.count && has_masks(g) ? choose_votes(flow, &headers) : (Map){0};
    // A kernel promises nothing about races unless it has barriers, so these rely on no load.
    Divergence divergence = divergence_find(flow, false, &votes);
    list_each(node, flow->nodes) {
        if (map_get(&headers, node) && !map_get(&divergence.nodes, node)) add_barrier(g, node);
        if (!map_get(&votes, LLVMGetBasicBlockTerminator(node->block))) continue;
        list_each(arm, node->successors) add_barrier(g, arm);
        if (node->join->block) add_barrier(g, node->join);
    }
    separate_arms(flow, &divergence);
    return votes;
}

// ---- Counters ----

static void share_counter(Codegen *g, LLVMValueRef counter, unsigned back, const Divergence *divergence) {
    LLVMValueRef next = LLVMGetIncomingValue(counter, back), start = LLVMGetIncomingValue(counter, !back);
    if (LLVMGetInstructionOpcode(next) != LLVMAdd || !map_get(&divergence->values, start)) return;
    unsigned own = LLVMGetOperand(next, 1) == counter;
    LLVMValueRef step = LLVMGetOperand(next, !own);
    if (LLVMGetOperand(next, own) != counter || map_get(&divergence->values, step)) return;

    LLVMPositionBuilderBefore(g->builder, counter);
    LLVMValueRef progress = LLVMBuildPhi(g->builder, LLVMTypeOf(counter), "");
    LLVMPositionBuilderBefore(g->builder, next);
    LLVMValueRef values[] = {ir_constant_like(counter, 0), LLVMBuildAdd(g->builder, progress, step, "")};
    LLVMBasicBlockRef sources[] = {LLVMGetIncomingBlock(counter, !back), LLVMGetIncomingBlock(counter, back)};
    LLVMAddIncoming(progress, values, sources, 2);
    LLVMPositionBuilderBefore(g->builder,
                              LLVMGetNextInstruction(ir_first_after_phis(LLVMGetInstructionParent(counter))));
    ir_replace(counter, LLVMBuildAdd(g->builder, start, progress, ""));
}

void lockstep_share_counters(Flow *flow, const Divergence *divergence) {
    LoopList loops = flow_loops(flow);
    list_each(loop, loops) {
        if (loop.header->predecessors.count != 2 || !cpu_is_barrier(ir_first_after_phis(loop.header->block)))
            continue;
        for (LLVMValueRef phi = LLVMGetFirstInstruction(loop.header->block), later; LLVMIsAPHINode(phi);
             phi = later) {
            later = LLVMGetNextInstruction(phi);
            share_counter(flow->g, phi, LLVMGetIncomingBlock(phi, 1) == loop.latch->block, divergence);
        }
    }
}
