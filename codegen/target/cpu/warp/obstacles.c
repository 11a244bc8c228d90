// What keeps a kernel from running as vectors.
#include "codegen/target/cpu/warp/warp.h"

#include <string.h>

enum { MOST_INSTRUCTIONS = 20000, MOST_PARTS = 64, MOST_PRIVATE_BYTES = 1 << 20 };

static bool has_wide_form(Codegen *g, LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind:
    case LLVMArrayTypeKind:
    case LLVMVectorTypeKind:
        for (unsigned i = 0; i < part_count(type) && i < MOST_PARTS; i++)
            if (!has_wide_form(g, type_of_part(type, i))) return false;
        return part_count(type) && part_count(type) <= MOST_PARTS;
    case LLVMIntegerTypeKind: return ir_size_of(g, type) <= WIDEST_LANE;
    default: return !LLVMTypeIsSized(type) || ir_size_of(g, type) <= 8;
    }
}

static bool is_plain_array(Codegen *g, LLVMValueRef array) {
    return LLVMIsAConstantInt(LLVMGetOperand(array, 0)) && private_size(g, array) <= MOST_PRIVATE_BYTES &&
           LLVMGetInstructionParent(array) == LLVMGetEntryBasicBlock(ir_function_of(array));
}

const char *find_unsuitable_instruction(Codegen *g, LLVMValueRef thread) {
    unsigned count = 0;
    each_instruction(instruction, thread) {
        if (++count > MOST_INSTRUCTIONS) return "it is very long";
        if (LLVMIsAAllocaInst(instruction) && !is_plain_array(g, instruction))
            return "it has a local array of unbounded size";
        if (LLVMIsAIndirectBrInst(instruction)) return "it has a computed goto";
        bool is_store = LLVMIsAStoreInst(instruction);
        if (!has_wide_form(g, LLVMTypeOf(is_store ? LLVMGetOperand(instruction, 0) : instruction)))
            return "it has a value of a type that no vector holds";
    }
    return NULL;
}

// ---- Lanes that wait for others of their warp, which in step would never get their turn ----

static bool is_barrier(LLVMValueRef instruction) {
    const char *name = cpu_fiber_call(instruction);
    return name && (strstr(name, "barrier") || strstr(name, "cluster") || strcmp(name, "grid_sync") == 0);
}

bool has_barrier(const FlowNode *node) {
    each_in_block(instruction, node->block) if (is_barrier(instruction)) return true;
    return false;
}

static bool may_signal(Codegen *g, LLVMValueRef instruction) {
    bool is_own_call = LLVMIsAIntrinsicInst(instruction) || cpu_fiber_call(instruction) ||
                       cpu_is_lane_number(instruction) || cpu_is_yield(instruction);
    return cpu_writes_public_memory(g, instruction) || (LLVMIsACallInst(instruction) && !is_own_call);
}

// Whether lanes that start at these blocks may write anything before they come to a barrier.
static bool may_signal_from(Flow *flow, NodeList starts) {
    NodeList found = {0};
    flow_begin_walk(flow);
    list_each(start, starts) if (flow_visit(flow, start)) list_push(flow->g->arena, &found, start);
    list_each(node, found) {
        LLVMValueRef instruction = LLVMGetFirstInstruction(node->block);
        for (; instruction && !is_barrier(instruction); instruction = LLVMGetNextInstruction(instruction))
            if (may_signal(flow->g, instruction)) return true;
        list_each(next, node->successors) if (!instruction && flow_visit(flow, next))
            list_push(flow->g->arena, &found, next);
    }
    return false;
}

// A turn of a loop is followed by the loop's exits, but not by its next turn.
static void visit_what_follows(Flow *flow, FlowNode *node, NodeList *found) {
    if (!flow_visit(flow, node)) return;
    list_push(flow->g->arena, found, node);
    list_each(next, node->successors) {
        if (!is_back_edge(node, next)) visit_what_follows(flow, next, found);
        for (unsigned inside = next->position; inside <= node->position; inside++) {
            list_each(exit, flow->ordered.items[inside]->successors) {
                if (exit->position > node->position) visit_what_follows(flow, exit, found);
            }
        }
    }
}

// Masks that aren't the same value are taken to have been made for their branches.
static bool may_meet(LLVMValueRef call, LLVMValueRef other) {
    if (is_barrier(call) || is_barrier(other)) return is_barrier(call) && is_barrier(other);
    if (ir_callee(call) != ir_callee(other) || !LLVMGetNumArgOperands(call)) return false;
    return LLVMGetOperand(call, 0) == LLVMGetOperand(other, 0);
}

// Whether waiting lanes may make a call like this one, on a way that this one's lanes don't take.
static bool meets_other_branch(WarpPlan *plan, FlowNode *node) {
    NodeList ours = {0}, theirs = {0}, waiting = waiting_at(plan, node);
    flow_begin_walk(&plan->flow);
    visit_what_follows(&plan->flow, node, &ours);
    list_each(start, waiting) visit_what_follows(&plan->flow, start, &theirs);
    list_each(elsewhere, theirs) {
        each_in_block(other, elsewhere->block) {
            if (!cpu_fiber_call(other)) continue;
            each_in_block(call, node->block) if (cpu_fiber_call(call) && may_meet(call, other)) return true;
        }
    }
    return false;
}

// Whether lanes that start at these blocks store to shared memory and return, which a barrier has to wait
// for.
static bool shares_and_returns(Flow *flow, NodeList starts) {
    NodeList found = {0};
    bool shares = false;
    flow_begin_walk(flow);
    list_each(start, starts) visit_what_follows(flow, start, &found);
    list_each(node, found) {
        if (has_barrier(node)) return false;
        each_in_block(store, node->block) shares |=
            LLVMIsAStoreInst(store) && cpu_is_in_shared_memory(flow->g, LLVMGetOperand(store, 1));
    }
    return shares;
}

static bool has_meeting(const FlowNode *node) {
    each_in_block(instruction, node->block) if (cpu_fiber_call(instruction)) return true;
    return false;
}

const char *find_wait_for_other_lanes(WarpPlan *plan) {
    list_each(node, plan->flow.ordered) {
        NodeList waiting = waiting_at(plan, node);
        if (!waiting.count) continue;
        if (node->latch && cpu_loop_may_spin(&plan->flow, node) && may_signal_from(&plan->flow, waiting))
            return "a loop may wait for another lane of its warp";
        if (has_barrier(node) && shares_and_returns(&plan->flow, waiting))
            return "a barrier may wait for lanes that have left it behind";
        if (has_meeting(node) && meets_other_branch(plan, node))
            return "its lanes may meet from different branches";
    }
    return NULL;
}
