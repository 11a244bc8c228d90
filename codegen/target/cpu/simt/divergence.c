// Follows the thread's index through a run_thread: into the values computed from it, and the branches on
// those.
#include "codegen/target/cpu/simt/simt.h"

typedef struct Search {
    Flow *flow;
    const Map *votes;
    Divergence result;
    ValueList found;
} Search;

bool is_fixed_load(const Flow *flow, LLVMValueRef instruction) {
    if (!LLVMIsALoadInst(instruction)) return false;
    return cpu_state_offset(flow->g, instruction) >= 0 ||
           ir_base_object(LLVMGetOperand(instruction, 0)) == LLVMGetParam(flow->function, 0);
}

static bool differs_by_itself(const Flow *flow, LLVMValueRef instruction, bool trusts_loads) {
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMAlloca:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return true;
    case LLVMCall: return !LLVMIsAIntrinsicInst(instruction);
    case LLVMLoad:
        if (is_fixed_load(flow, instruction)) return cpu_reads_thread_index(flow->g, instruction);
        return !trusts_loads || LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    default: return false;
    }
}

static void mark(Search *search, LLVMValueRef value) {
    Codegen *g = search->flow->g;
    if (set_add(g, &search->result.values, value)) list_push(g->arena, &search->found, value);
}

// While all threads take the branch together its arms are uniform. What comes out of them is not.
static void follow_vote(Search *search, FlowNode *voting) {
    Flow *flow = search->flow;
    Map controlled = {0};
    NodeList nodes = flow_between(flow, voting, voting->join);
    list_each(node, nodes) set_add(flow->g, &controlled, node);
    list_push(flow->g->arena, &search->result.voted, controlled);
    list_each(node, nodes) {
        each_in_block(instruction, node->block) {
            each_use(use, instruction) {
                const FlowNode *user = flow_node_of(flow, LLVMGetUser(use));
                bool is_merged = user == voting->join && LLVMIsAPHINode(LLVMGetUser(use));
                if (!is_merged && !map_get(&controlled, user)) mark(search, instruction);
            }
        }
    }
}

static void follow_divergent_branch(Search *search, FlowNode *branching) {
    NodeList controlled = flow_between(search->flow, branching, branching->join);
    list_each(node, controlled) {
        if (!set_add(search->flow->g, &search->result.nodes, node)) continue;
        each_in_block(instruction, node->block) mark(search, instruction);
    }
}

// A branch within a divergent part ends within it too, and so adds nothing.
static void follow_branch(Search *search, LLVMValueRef branch) {
    FlowNode *branching = flow_node_of(search->flow, branch);
    if (map_get(&search->result.nodes, branching)) return;
    (map_get(search->votes, branch) ? follow_vote : follow_divergent_branch)(search, branching);
    if (!branching->join || !branching->join->block) return;
    each_in_block(instruction, branching->join->block) {
        if (LLVMIsAPHINode(instruction)) mark(search, instruction);
    }
}

Divergence divergence_find(Flow *flow, bool trusts_loads, const Map *votes) {
    Search search = {.flow = flow, .votes = votes};
    each_instruction(instruction, flow->function) {
        if (differs_by_itself(flow, instruction, trusts_loads)) mark(&search, instruction);
    }
    list_each(value, search.found) {
        if (LLVMIsATerminatorInst(value)) follow_branch(&search, value);
        each_use(use, value) mark(&search, LLVMGetUser(use));
    }
    return search.result;
}

bool is_uniform_at(const Flow *flow, const Divergence *divergence, LLVMValueRef value,
                   const FlowNode *place) {
    if (!LLVMIsAInstruction(value)) return true;
    list_each(controlled, divergence->voted) {
        if (map_get(&controlled, flow_node_of(flow, value)) && !map_get(&controlled, place)) return false;
    }
    return !map_get(&divergence->values, value);
}
