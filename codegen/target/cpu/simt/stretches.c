// Cuts a run_thread at its barriers, and decides how each value gets across them: by being computed again, or
// by being kept.
#include "codegen/target/cpu/simt/simt.h"

enum { RECOMPUTATION_LIMIT = 24 }; // instructions for one value

typedef struct Cutter {
    Codegen *g;
    Stretches result;
    Divergence divergence;
} Cutter;

// Builds a stand-in for a value, at the start of a block that uses it.
typedef LLVMValueRef StandIn(Cutter *cutter, LLVMValueRef value);

static ValueList instructions_where(Codegen *g, LLVMValueRef function, bool (*holds)(LLVMValueRef)) {
    ValueList found = {0};
    each_instruction(instruction, function) {
        if (holds(instruction)) list_push(g->arena, &found, instruction);
    }
    return found;
}

static bool is_variable(LLVMValueRef instruction) { return LLVMIsAAllocaInst(instruction); }

static bool is_computed(LLVMValueRef instruction) {
    return !is_variable(instruction) && LLVMGetFirstUse(instruction);
}

// Moves what precedes the barrier to a new block, so that the phis of later blocks stay right. Gives the jump
// that takes its place.
static LLVMValueRef cut_at(Codegen *g, LLVMValueRef barrier) {
    LLVMBasicBlockRef rest = LLVMGetInstructionParent(barrier);
    LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(g->context, rest, "");
    for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(rest)));) {
        LLVMValueRef branch = LLVMGetUser(use);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++)
            if (LLVMGetSuccessor(branch, i) == rest) LLVMSetSuccessor(branch, i, head);
    }
    LLVMPositionBuilderAtEnd(g->builder, head);
    for (LLVMValueRef first; (first = LLVMGetFirstInstruction(rest)) != barrier;) {
        LLVMInstructionRemoveFromParent(first);
        LLVMInsertIntoBuilder(g->builder, first);
    }
    LLVMInstructionEraseFromParent(barrier);
    return LLVMBuildBr(g->builder, rest);
}

static void cut_at_barriers(Cutter *cutter, LLVMValueRef thread) {
    Codegen *g = cutter->g;
    ValueList barriers = instructions_where(g, thread, cpu_is_barrier);
    LLVMBasicBlockRef *starts = arena_array(g->arena, LLVMBasicBlockRef, barriers.count + 1);
    LLVMValueRef *jumps = arena_array(g->arena, LLVMValueRef, barriers.count);
    // A later cut may take the start of a block away, but the jump to it follows.
    list_each(barrier, barriers) jumps[barrier_index] = cut_at(g, barrier);
    for (uint32_t i = 0; i < barriers.count; i++) starts[i + 1] = LLVMGetSuccessor(jumps[i], 0);
    starts[0] = LLVMGetEntryBasicBlock(thread);
    cutter->result.flow = flow_build(g, thread);
    for (uint32_t i = 0; i <= barriers.count; i++) {
        FlowNode *start = flow_node(&cutter->result.flow, starts[i]);
        start->stretch = i;
        list_push(g->arena, &cutter->result.starts, start);
    }
}

// A use in another block than the value's own. A phi uses its operand at the end of the block it comes from.
typedef struct DistantUse {
    LLVMValueRef user;
    unsigned position;
    LLVMBasicBlockRef block;
} DistantUse;

typedef LIST(DistantUse) DistantUses;

static DistantUses distant_uses(Codegen *g, LLVMValueRef value) {
    DistantUses uses = {0};
    each_use(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        unsigned position = 0;
        while (LLVMGetOperandUse(user, position) != use) position++;
        LLVMBasicBlockRef block =
            LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, position) : LLVMGetInstructionParent(user);
        if (block != LLVMGetInstructionParent(value))
            list_push(g->arena, &uses, (DistantUse){user, position, block});
    }
    return uses;
}

// For each stretch, whether the value is live at its start. Null if it is at none.
static bool *find_liveness(Cutter *cutter, LLVMValueRef value, DistantUses uses) {
    Flow *flow = &cutter->result.flow;
    Arena *arena = cutter->g->arena;
    NodeList live = {0};
    bool *is_live = NULL;
    flow_begin_walk(flow);
    flow_visit(flow, flow_node_of(flow, value));
    list_each(use, uses) {
        if (flow_visit(flow, flow_node(flow, use.block))) list_push(arena, &live, flow_node(flow, use.block));
    }
    list_each(node, live) {
        if (node->stretch && !is_live) is_live = arena_array(arena, bool, cutter->result.starts.count);
        if (node->stretch) is_live[node->stretch] = true;
        list_each(predecessor, node->predecessors) {
            if (flow_visit(flow, predecessor)) list_push(arena, &live, predecessor);
        }
    }
    return is_live;
}

static void redirect(Cutter *cutter, DistantUses uses, StandIn *build, LLVMValueRef source) {
    Map built = {0};
    list_each(use, uses) {
        LLVMValueRef stand_in = map_get(&built, use.block);
        if (!stand_in) {
            LLVMPositionBuilderBefore(cutter->g->builder, ir_first_after_phis(use.block));
            stand_in = build(cutter, source);
            map_put(cutter->g->arena, &built, use.block, stand_in);
        }
        LLVMSetOperand(use.user, use.position, stand_in);
    }
}

// ---- Computing again. An index that is kept hides from LLVM that neighbours use neighbouring addresses.
// ----

static bool is_cheap(const Cutter *cutter, LLVMValueRef value) {
    if (!LLVMIsAInstruction(value)) return false;
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMGetElementPtr:
    case LLVMICmp:
    case LLVMSelect: return true;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem: return LLVMIsConstant(LLVMGetOperand(value, 1));
    default: return is_fixed_load(&cutter->result.flow, value);
    }
}

static bool is_recomputable(const Cutter *cutter, LLVMValueRef value, const FlowNode *place, int *budget) {
    if (!is_cheap(cutter, value))
        return is_variable(value) || is_uniform_at(&cutter->result.flow, &cutter->divergence, value, place);
    if (--*budget < 0) return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!is_recomputable(cutter, LLVMGetOperand(value, i), place, budget)) return false;
    return true;
}

static LLVMValueRef recompute(Cutter *cutter, LLVMValueRef value) {
    if (!is_cheap(cutter, value)) return value;
    LLVMValueRef copy = LLVMInstructionClone(value);
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        LLVMSetOperand(copy, i, recompute(cutter, LLVMGetOperand(value, i)));
    LLVMInsertIntoBuilder(cutter->g->builder, copy);
    if (map_get(&cutter->divergence.values, value)) set_add(cutter->g, &cutter->divergence.values, copy);
    return copy;
}

static DistantUses uses_to_recompute(const Cutter *cutter, LLVMValueRef value, DistantUses uses) {
    DistantUses chosen = {0};
    list_each(use, uses) {
        int budget = RECOMPUTATION_LIMIT;
        if (is_recomputable(cutter, value, flow_node(&cutter->result.flow, use.block), &budget))
            list_push(cutter->g->arena, &chosen, use);
    }
    return chosen;
}

// From the last to the first, so that what only such values use is no longer needed when its turn comes.
static void recompute_crossings(Cutter *cutter) {
    ValueList values = instructions_where(cutter->g, cutter->result.flow.function, is_computed);
    for (uint32_t i = values.count; i-- > 0;) {
        LLVMValueRef value = values.items[i];
        if (!is_cheap(cutter, value)) continue;
        DistantUses uses = distant_uses(cutter->g, value);
        if (find_liveness(cutter, value, uses))
            redirect(cutter, uses_to_recompute(cutter, value, uses), recompute, value);
        if (LLVMGetFirstUse(value)) continue;
        map_put(cutter->g->arena, &cutter->divergence.values, value, NULL);
        LLVMInstructionEraseFromParent(value);
    }
}

// ---- Keeping ----

static LLVMValueRef reload(Cutter *cutter, LLVMValueRef slot) {
    return LLVMBuildLoad2(cutter->g->builder, LLVMGetAllocatedType(slot), slot, "");
}

static void keep_crossings(Cutter *cutter) {
    Codegen *g = cutter->g;
    ValueList values = instructions_where(g, cutter->result.flow.function, is_computed);
    list_each(value, values) {
        DistantUses uses = distant_uses(g, value);
        Crossing crossing = {.type = LLVMTypeOf(value),
                             .origin = flow_node_of(&cutter->result.flow, value),
                             .is_live = find_liveness(cutter, value, uses),
                             .is_uniform = !map_get(&cutter->divergence.values, value)};
        if (!crossing.is_live) continue;
        LLVMPositionBuilderBefore(g->builder, LLVMGetBasicBlockTerminator(crossing.origin->block));
        crossing.slot = ir_alloca(g, crossing.type, 128);
        LLVMBuildStore(g->builder, value, crossing.slot);
        redirect(cutter, uses, reload, crossing.slot);
        list_push(g->arena, &cutter->result.crossings, crossing);
    }
}

Stretches stretches_cut(Codegen *g, LLVMValueRef thread) {
    Flow flow = flow_build(g, thread);
    Divergence control = divergence_find(&flow, true, &(Map){0});
    ValueList barriers = instructions_where(g, thread, cpu_is_barrier);
    list_each(barrier, barriers) {
        if (map_get(&control.nodes, flow_node_of(&flow, barrier))) return (Stretches){0};
    }
    Cutter cutter = {.g = g, .result.private_variables = instructions_where(g, thread, is_variable)};
    if (!cutter.result.private_variables.count) cutter.result.votes = lockstep_add_barriers(&flow);
    Divergence before = divergence_find(&flow, false, &cutter.result.votes);
    lockstep_share_counters(&flow, &before);
    cut_at_barriers(&cutter, thread);
    // A thread may load what only it has any use for, such as an old value just before it stores a new one.
    cutter.divergence = divergence_find(&cutter.result.flow, false, &cutter.result.votes);
    recompute_crossings(&cutter);
    keep_crossings(&cutter);
    return cutter.result;
}
