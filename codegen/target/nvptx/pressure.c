// What a loop keeps in registers. LLVM trades them freely for instructions, but on a GPU they limit how many
// threads run at once.
#include "codegen/target/nvptx/nvptx.h"

enum { MOST_WAITING_REGISTERS = 8 };

static bool is_cheap(LLVMValueRef instruction) {
    static const LLVMOpcode opcodes[] = {
        LLVMAdd,    LLVMSub,      LLVMMul,           LLVMShl,           LLVMLShr, LLVMAShr,
        LLVMAnd,    LLVMOr,       LLVMXor,           LLVMTrunc,         LLVMZExt, LLVMSExt,
        LLVMSelect, LLVMPtrToInt, LLVMGetElementPtr, LLVMAddrSpaceCast, LLVMICmp,
    };
    for (size_t i = 0; i < ARRAY_LENGTH(opcodes); i++)
        if (LLVMGetInstructionOpcode(instruction) == opcodes[i]) return true;
    const char *name = after_prefix(ir_callee_name(instruction), "llvm.");
    return name && (*name == 's' || *name == 'u') &&
           (after_prefix(name + 1, "min.") || after_prefix(name + 1, "max."));
}

// The last node that comes before each of the uses in a loop, or else each of the others, and lies directly
// in `level`. Null if there are none, or if a phi is among them.
static FlowNode *home_of_uses(const Flow *flow, LLVMValueRef value, const FlowNode *header, bool is_inside,
                              const FlowNode *level) {
    FlowNode *home = NULL;
    each_use(use, value) {
        FlowNode *node = flow_node_of(flow, LLVMGetUser(use));
        if (flow_is_in_loop(node, header) != is_inside) continue;
        if (LLVMIsAPHINode(LLVMGetUser(use)) || !node->dominator) return NULL;
        if (!home) home = node;
        while (home->loop != level || !flow_dominates(home, node)) home = home->dominator;
    }
    return home;
}

static FlowNode *home_in_loop(const Flow *flow, LLVMValueRef value, const FlowNode *header) {
    return home_of_uses(flow, value, header, true, header);
}

static bool is_used_outside(const Flow *flow, LLVMValueRef value, const FlowNode *header) {
    each_use(use, value) if (!flow_is_in_loop(flow_node_of(flow, LLVMGetUser(use)), header)) return true;
    return false;
}

// Where the value could be worked out again for its uses after the loop, or null.
static FlowNode *home_after_loop(const Flow *flow, LLVMValueRef value, const FlowNode *header) {
    FlowNode *home = home_of_uses(flow, value, header, false, flow_node_of(flow, value)->loop);
    return home && home->position > header->position ? home : NULL;
}

static bool can_sink(const Flow *flow, LLVMValueRef value, const FlowNode *header) {
    return is_cheap(value) && home_in_loop(flow, value, header) &&
           (!is_used_outside(flow, value, header) || home_after_loop(flow, value, header));
}

// In registers: the cheap values that wait for a loop, and what would wait instead if it worked them out.
typedef struct Trade {
    unsigned freed, taken;
    Map seen;
} Trade;

static unsigned registers_of(Codegen *g, LLVMValueRef value) {
    return ir_size_of(g, LLVMTypeOf(value)) > 4 ? 2 : 1;
}

static void count_sources(const Flow *flow, LLVMValueRef value, const FlowNode *header, Trade *trade) {
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        LLVMValueRef operand = LLVMIsAInstruction(LLVMGetOperand(value, i));
        if (!operand || !set_add(flow->g, &trade->seen, operand) || home_in_loop(flow, operand, header))
            continue;
        if (is_cheap(operand))
            count_sources(flow, operand, header, trade);
        else
            trade->taken += registers_of(flow->g, operand);
    }
}

static void weigh_block(const Flow *flow, const FlowNode *before, const FlowNode *header, Trade *trade) {
    each_in_block(instruction, before->block) {
        if (!can_sink(flow, instruction, header)) continue;
        trade->freed += registers_of(flow->g, instruction);
        count_sources(flow, instruction, header, trade);
    }
}

// The successor of `fork` that has no other way in, and comes before the node in the loop. Or null.
static FlowNode *arm_towards(const FlowNode *fork, FlowNode *node) {
    if (node == fork) return NULL;
    while (node->dominator != fork) node = node->dominator;
    return node->predecessors.count == 1 ? node : NULL;
}

static bool is_split_among_arms(const Flow *flow, LLVMValueRef value, const FlowNode *fork) {
    const FlowNode *first = NULL;
    bool has_others = false;
    each_use(use, value) {
        const FlowNode *arm = arm_towards(fork, flow_node_of(flow, LLVMGetUser(use)));
        if (!arm) return false;
        if (!first) first = arm;
        has_others |= arm != first;
    }
    return has_others;
}

// A copy that takes over the uses which the node dominates.
static LLVMValueRef copy_from(const Flow *flow, LLVMValueRef value, const FlowNode *first) {
    ValueList users = {0};
    each_use(use, value) {
        if (flow_dominates(first, flow_node_of(flow, LLVMGetUser(use))))
            list_push(flow->g->arena, &users, LLVMGetUser(use));
    }
    LLVMValueRef copy = LLVMInstructionClone(value);
    list_each(user, users) {
        for (int i = 0; i < LLVMGetNumOperands(user); i++)
            if (LLVMGetOperand(user, i) == value) LLVMSetOperand(user, i, copy);
    }
    return copy;
}

static void insert_at(const Flow *flow, LLVMValueRef value, const FlowNode *home) {
    LLVMValueRef user = LLVMGetUser(LLVMGetFirstUse(value));
    bool has_one_place =
        !LLVMGetNextUse(LLVMGetFirstUse(value)) && LLVMGetInstructionParent(user) == home->block;
    LLVMPositionBuilderBefore(flow->g->builder, has_one_place ? user : ir_first_after_phis(home->block));
    LLVMInsertIntoBuilder(flow->g->builder, value);
}

// What two arms of a branch have in common would otherwise wait in a register from the branch on.
static void place_in_loop(const Flow *flow, LLVMValueRef value, const FlowNode *header) {
    FlowNode *home = home_in_loop(flow, value, header);
    for (; is_split_among_arms(flow, value, home); home = home_in_loop(flow, value, header)) {
        const FlowNode *arm = arm_towards(home, flow_node_of(flow, LLVMGetUser(LLVMGetFirstUse(value))));
        place_in_loop(flow, copy_from(flow, value, arm), header);
    }
    insert_at(flow, value, home);
}

static void sink_into_loop(const Flow *flow, const FlowNode *before, const FlowNode *header) {
    for (LLVMValueRef instruction = LLVMGetLastInstruction(before->block), earlier; instruction;
         instruction = earlier) {
        earlier = LLVMGetPreviousInstruction(instruction);
        if (!can_sink(flow, instruction, header)) continue;
        const FlowNode *after = home_after_loop(flow, instruction, header);
        if (after) insert_at(flow, copy_from(flow, instruction, after), after);
        LLVMInstructionRemoveFromParent(instruction);
        place_in_loop(flow, instruction, header);
    }
}

// LLVM takes all that it can out of a loop. Where that is much, the cheap arithmetic goes back in. What the
// loop shares with later code stands before the test that may skip the loop.
static void relieve_loop(const Flow *flow, const FlowNode *header) {
    const FlowNode *entrance = header->dominator, *test = entrance->dominator;
    bool has_test = entrance->predecessors.count == 1 && test->loop == entrance->loop;
    Trade trade = {0};
    weigh_block(flow, entrance, header, &trade);
    if (has_test) weigh_block(flow, test, header, &trade);
    if (trade.freed <= MOST_WAITING_REGISTERS || 2 * trade.taken > trade.freed) return;
    sink_into_loop(flow, entrance, header);
    if (has_test) sink_into_loop(flow, test, header);
}

// The back end's strength reduction gives each array of a loop a pointer of its own, two registers where an
// index serves them all, and takes as long as the rest of the back end. Its switch would hold for host code
// too, but it can't follow a `freeze`.
static void hide_counters(const Flow *flow, const FlowNode *header) {
    Codegen *g = flow->g;
    each_in_block(phi, header->block) {
        if (!LLVMIsAPHINode(phi)) break;
        if (!ir_is_type(phi, LLVMIntegerTypeKind) && !ir_is_type(phi, LLVMPointerTypeKind)) continue;
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
            LLVMValueRef next = LLVMGetIncomingValue(phi, i);
            if (!LLVMIsABinaryOperator(next) && !LLVMIsAGetElementPtrInst(next)) continue;
            if (!flow_is_in_loop(flow_node_of(flow, next), header)) continue;
            LLVMPositionBuilderBefore(g->builder, LLVMGetNextInstruction(next));
            LLVMValueRef frozen = LLVMBuildFreeze(g->builder, next, "");
            LLVMReplaceAllUsesWith(next, frozen);
            LLVMSetOperand(frozen, 0, next);
        }
    }
}

void gpu_spare_registers(Codegen *g, LLVMValueRef function) {
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    list_each(node, flow.ordered) {
        if (node->loop != node) continue;
        relieve_loop(&flow, node);
        hide_counters(&flow, node);
    }
}
