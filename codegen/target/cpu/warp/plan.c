// Which values differ between lanes, and where lanes may wait. Each depends on the other: a branch on a
// varying value leaves lanes waiting, and a phi is varying where they merge again. This is Moll and Hack's
// partial linearisation, which keeps the branches that all lanes take alike.
#include "codegen/target/cpu/warp/warp.h"

typedef struct Planner {
    WarpPlan plan;
    ValueList unfollowed;
    Map parked; // the nodes at which lanes may wait
    bool has_changed;
} Planner;

static void mark(Planner *planner, LLVMValueRef value) {
    Codegen *g = planner->plan.g;
    if (!set_add(g, &planner->plan.varying, value)) return;
    list_push(g->arena, &planner->unfollowed, value);
    planner->has_changed = true;
}

static bool differs_by_itself(const WarpPlan *plan, LLVMValueRef instruction) {
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMAlloca:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return true;
    case LLVMCall:
        if (cpu_fiber_call(instruction)) return !is_uniform_exchange(plan, instruction);
        return !LLVMIsAIntrinsicInst(instruction) && !cpu_is_yield(instruction);
    default: return cpu_reads_thread_index(plan->g, instruction);
    }
}

static void follow_values(Planner *planner) {
    while (planner->unfollowed.count) {
        LLVMValueRef value = planner->unfollowed.items[--planner->unfollowed.count];
        each_use(use, value) {
            LLVMValueRef user = LLVMGetUser(use);
            if (!cpu_fiber_call(user) || !is_uniform_exchange(&planner->plan, user)) mark(planner, user);
        }
    }
}

NodeList nodes_united(Codegen *g, NodeList first, NodeList second) {
    NodeList all = first;
    list_each(node, second) {
        if (nodes_contain(all, node)) continue;
        NodeList grown = {0};
        list_each(old, all) if (old->position < node->position) list_push(g->arena, &grown, old);
        list_push(g->arena, &grown, node);
        list_each(old, all) if (old->position > node->position) list_push(g->arena, &grown, old);
        all = grown;
    }
    return all;
}

static void arrive(Planner *planner, const FlowNode *node, NodeList waiting) {
    NodeList before = waiting_at(&planner->plan, node),
             after = nodes_united(planner->plan.g, before, waiting);
    planner->plan.waiting[node->position] = after;
    planner->has_changed |= after.count != before.count;
}

static void resume(Planner *planner, NodeList waiting) {
    if (waiting.count) arrive(planner, waiting.items[0], nodes_after_first(waiting));
}

static NodeList park(Planner *planner, NodeList waiting, FlowNode *node) {
    set_add(planner->plan.g, &planner->parked, node);
    if (!nodes_contain(waiting, node))
        return nodes_united(planner->plan.g, waiting, (NodeList){.items = &node, .count = 1});
    for (LLVMValueRef phi = LLVMGetFirstInstruction(node->block); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
        mark(planner, phi);
    return waiting;
}

static void follow_branch(Planner *planner, const FlowNode *node) {
    NodeList waiting = waiting_at(&planner->plan, node);
    // A block may be passed over, or end its lanes.
    if (map_get(&planner->parked, node) || !node->successors.count) resume(planner, waiting);
    if (!is_varying(&planner->plan, LLVMGetBasicBlockTerminator(node->block))) {
        list_each(next, node->successors) {
            if (is_clear_way(&planner->plan, node, next))
                arrive(planner, next, waiting);
            else
                resume(planner, park(planner, waiting, next));
        }
        return;
    }
    list_each(next, node->successors) if (!is_back_edge(node, next)) waiting = park(planner, waiting, next);
    list_each(next, node->successors) if (is_back_edge(node, next)) arrive(planner, next, waiting);
    resume(planner, waiting);
}

// A barrier waits for the lanes that return instead, so their arm of a branch comes first.
static void put_barriers_last(Flow *flow) {
    NodeList leading = {0};
    Map leads = {0};
    list_each(node, flow->nodes) {
        if (has_barrier(node) && set_add(flow->g, &leads, node)) list_push(flow->g->arena, &leading, node);
    }
    list_each(node, leading) {
        list_each(before, node->predecessors) if (set_add(flow->g, &leads, before))
            list_push(flow->g->arena, &leading, before);
    }
    list_each(node, leading) node->is_reversed =
        node->successors.count == 2 && !map_get(&leads, node->successors.items[1]);
}

FlowNode *rejoined_block(const WarpPlan *plan, const FlowNode *node) {
    if (!node->position || node->loop == node) return NULL;
    FlowNode *fork = node->dominator;
    while (fork->position && fork->loop != node->loop) fork = fork->dominator;
    for (uint32_t position = fork->position; position < node->position; position++) {
        NodeList successors = plan->flow.ordered.items[position]->successors;
        if (!successors.count) return NULL;
        list_each(next, successors) if (next->position <= fork->position ||
                                        next->position > node->position) return NULL;
    }
    return fork;
}

WarpPlan plan_warp(Codegen *g, LLVMValueRef thread) {
    Planner planner = {.plan = {.g = g, .flow = flow_build(g, thread)}};
    WarpPlan *plan = &planner.plan;
    put_barriers_last(&plan->flow);
    flow_order(&plan->flow);
    plan->waiting = arena_array(g->arena, NodeList, plan->flow.ordered.count);
    each_instruction(instruction, thread) {
        if (differs_by_itself(plan, instruction)) mark(&planner, instruction);
    }
    while (planner.has_changed) {
        planner.has_changed = false;
        list_each(node, plan->flow.ordered) {
            follow_values(&planner);
            follow_branch(&planner, node);
        }
    }
    return *plan;
}
