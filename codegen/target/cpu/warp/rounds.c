// Turns plain barriers into rounds of the loop over warps, which spares a fiber for each. A warp that comes
// to a barrier notes which, and the loop goes on to the next warp. In the next round it resumes there. What
// it needs again lies in a frame of its own.
#include "codegen/target/cpu/warp/warp.h"

enum { MOST_WARPS = MINICC_MOST_THREADS / LANES, FRAME_ALIGNMENT = 64, LARGEST_FRAME = 128 << 10 };

// What each warp has of something: the places of its parts, until the whole size is known.
typedef struct Frames {
    LLVMValueRef own; // a stand-in for the running warp's
    uint64_t size;
} Frames;

typedef struct Rounds {
    Codegen *g;
    const WarpLoop *loop;
    Flow flow;
    Map resumptions; // the nodes that begin with a barrier
    Frames values;   // apart from the variables, so that LLVM sees that no call changes them
    Frames variables;
} Rounds;

// A use in another block than the value's own. A phi uses its operand at the end of the block it comes from.
typedef struct DistantUse {
    LLVMValueRef user;
    unsigned position;
    FlowNode *node;
} DistantUse;

typedef LIST(DistantUse) DistantUses;

static DistantUses distant_uses(Rounds *rounds, LLVMValueRef value) {
    DistantUses uses = {0};
    each_use(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        unsigned position = 0;
        while (LLVMGetOperandUse(user, position) != use) position++;
        LLVMBasicBlockRef block =
            LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, position) : LLVMGetInstructionParent(user);
        if (block != LLVMGetInstructionParent(value))
            list_push(rounds->g->arena, &uses, (DistantUse){user, position, flow_node(&rounds->flow, block)});
    }
    return uses;
}

static bool crosses_barrier(Rounds *rounds, LLVMValueRef value, DistantUses uses) {
    Flow *flow = &rounds->flow;
    NodeList live = {0};
    flow_begin_walk(flow);
    flow_visit(flow, flow_node_of(flow, value));
    list_each(use, uses) if (flow_visit(flow, use.node)) list_push(flow->g->arena, &live, use.node);
    list_each(node, live) {
        if (map_get(&rounds->resumptions, node)) return true;
        list_each(predecessor, node->predecessors) {
            if (flow_visit(flow, predecessor)) list_push(flow->g->arena, &live, predecessor);
        }
    }
    return false;
}

static LLVMValueRef place_in(Rounds *rounds, Frames *frames, LLVMTypeRef type, uint64_t align) {
    Codegen *g = rounds->g;
    uint64_t offset = aligned_up(frames->size, align);
    frames->size = offset + ir_size_of(g, type);
    LLVMPositionBuilderBefore(g->builder, LLVMGetBasicBlockTerminator(rounds->loop->top));
    return LLVMBuildInBoundsGEP2(g->builder, g->i8, frames->own, VALUES(ir_i64(g, (int64_t)offset)), "");
}

static void keep(Rounds *rounds, LLVMValueRef value, DistantUses uses) {
    Codegen *g = rounds->g;
    LLVMTypeRef type = LLVMTypeOf(value);
    unsigned align = ir_size_of(g, type) > 8 ? LANES : 8;
    LLVMValueRef place = place_in(rounds, &rounds->values, type, align);
    LLVMPositionBuilderBefore(g->builder, LLVMIsAPHINode(value)
                                              ? ir_first_after_phis(LLVMGetInstructionParent(value))
                                              : LLVMGetNextInstruction(value));
    ir_store(g, value, place, align);
    Map reloaded = {0};
    list_each(use, uses) {
        if (!map_get(&reloaded, use.node)) {
            LLVMPositionBuilderBefore(g->builder, ir_first_after_phis(use.node->block));
            map_put(g->arena, &reloaded, use.node, ir_load(g, type, place, align));
        }
        LLVMSetOperand(use.user, use.position, map_get(&reloaded, use.node));
    }
}

// The top of the loop runs before each resumption, so what it and the entry compute is always at hand.
static void keep_crossing_values(Rounds *rounds) {
    ValueList values = {0};
    list_each(node, rounds->flow.nodes) {
        if (!node_index || node->block == rounds->loop->top) continue;
        each_in_block(value, node->block) if (LLVMGetFirstUse(value))
            list_push(rounds->g->arena, &values, value);
    }
    list_each(value, values) {
        DistantUses uses = distant_uses(rounds, value);
        if (uses.count && crosses_barrier(rounds, value, uses)) keep(rounds, value, uses);
    }
}

static void begin_frames(Rounds *rounds, Frames *frames) {
    Codegen *g = rounds->g;
    LLVMPositionBuilderBefore(g->builder, ir_first_after_phis(rounds->loop->top));
    frames->own = LLVMBuildFreeze(g->builder, LLVMGetPoison(g->ptr), "");
}

static void finish_frames(Rounds *rounds, const Frames *frames) {
    Codegen *g = rounds->g;
    // An odd number of cache lines spreads the warps over the cache's sets.
    uint64_t size = aligned_up(frames->size, FRAME_ALIGNMENT) | FRAME_ALIGNMENT;
    LLVMPositionBuilderBefore(g->builder, frames->own);
    LLVMValueRef all = ir_alloca(g, LLVMArrayType2(g->i8, size * MOST_WARPS), FRAME_ALIGNMENT);
    ir_replace(frames->own, LLVMBuildInBoundsGEP2(g->builder, LLVMArrayType2(g->i8, size / LANES), all,
                                                  VALUES(rounds->loop->rank), ""));
}

// Takes the edge into a barrier to the next warp instead. Gives the block that follows the barrier.
static LLVMBasicBlockRef suspend_at(Rounds *rounds, LLVMValueRef barrier, LLVMValueRef state,
                                    int64_t number) {
    Codegen *g = rounds->g;
    const FlowNode *node = flow_node_of(&rounds->flow, barrier);
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(node->predecessors.items[0]->block);
    LLVMPositionBuilderBefore(g->builder, jump);
    ir_store(g, ir_i32(g, number), state, 4);
    LLVMSetSuccessor(jump, 0, rounds->loop->next);
    LLVMInstructionEraseFromParent(barrier);
    return node->block;
}

// A warp's state is 0 at the start, a barrier's number from 1, or -1 once it has returned. Gives its place.
static LLVMValueRef resume_by_state(Rounds *rounds, ValueList barriers) {
    Codegen *g = rounds->g;
    LLVMPositionBuilderBefore(g->builder, LLVMGetBasicBlockTerminator(rounds->flow.nodes.items[0]->block));
    LLVMValueRef states = ir_alloca(g, LLVMArrayType2(g->i32, MOST_WARPS), FRAME_ALIGNMENT);
    LLVMBuildMemSet(g->builder, states, LLVMConstNull(g->i8), ir_i64(g, sizeof(int[MOST_WARPS])),
                    FRAME_ALIGNMENT);
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(rounds->loop->top);
    LLVMPositionBuilderBefore(g->builder, jump);
    LLVMValueRef warp = LLVMBuildExactUDiv(g->builder, rounds->loop->rank, ir_i64(g, LANES), "");
    LLVMValueRef state = LLVMBuildInBoundsGEP2(g->builder, g->i32, states, &warp, 1, "");
    LLVMValueRef choice =
        LLVMBuildSwitch(g->builder, ir_load(g, g->i32, state, 4), rounds->loop->next, barriers.count + 1);
    LLVMAddCase(choice, ir_i32(g, 0), LLVMGetSuccessor(jump, 0));
    LLVMInstructionEraseFromParent(jump);
    list_each(barrier, barriers) LLVMAddCase(choice, ir_i32(g, barrier_index + 1),
                                             suspend_at(rounds, barrier, state, barrier_index + 1));
    return state;
}

// The rounds go on until as many threads have returned as the block has.
static void repeat_rounds(Rounds *rounds, LLVMValueRef state) {
    Codegen *g = rounds->g;
    const WarpLoop *loop = rounds->loop;
    LLVMValueRef end = LLVMGetBasicBlockTerminator(loop->next), returned = ir_alloca(g, g->i64, 8);
    LLVMPositionBuilderBefore(g->builder, LLVMGetBasicBlockTerminator(rounds->flow.nodes.items[0]->block));
    ir_store(g, ir_i64(g, 0), returned, 8);
    LLVMPositionBuilderBefore(g->builder, LLVMGetBasicBlockTerminator(loop->finish));
    ir_store(g, ir_i32(g, -1), state, 4);
    ir_store(g, LLVMBuildAdd(g->builder, ir_load(g, g->i64, returned, 8), ir_i64(g, LANES), ""), returned, 8);

    LLVMBasicBlockRef again = ir_append_block(g), done = LLVMGetSuccessor(end, 1);
    LLVMSetSuccessor(end, 1, again);
    mark_as_usual(g, end);
    LLVMPositionBuilderAtEnd(g->builder, again);
    LLVMValueRef goes_on =
        LLVMBuildICmp(g->builder, LLVMIntULT, ir_load(g, g->i64, returned, 8), loop->end, "");
    LLVMBuildCondBr(g->builder, goes_on, loop->top, done);
    LLVMAddIncoming(loop->rank, (LLVMValueRef[]){ir_i64(g, 0)}, &again, 1);
}

static bool fit_in_frames(Codegen *g, ValueList variables) {
    uint64_t size = 0;
    list_each(variable, variables) {
        if (LLVMGetAlignment(variable) > FRAME_ALIGNMENT) return false;
        size += ir_size_of(g, LLVMGetAllocatedType(variable));
    }
    return size <= LARGEST_FRAME;
}

bool run_in_rounds(const Widener *w, const WarpLoop *loop) {
    Codegen *g = w->g;
    if (!fit_in_frames(g, w->lasting)) return false;
    Rounds rounds = {.g = g, .loop = loop};
    LLVMValueRef entry = LLVMGetBasicBlockParent(loop->top);
    begin_frames(&rounds, &rounds.variables);
    list_each(variable, w->lasting)
        ir_replace(variable, place_in(&rounds, &rounds.variables, LLVMGetAllocatedType(variable),
                                      LLVMGetAlignment(variable)));
    finish_frames(&rounds, &rounds.variables);
    machine_run_function_passes(
        g, entry, g->settings.optimizes ? "mem2reg,early-cse,loop-mssa(licm),dce" : "mem2reg,dce");

    rounds.flow = flow_build(g, entry);
    list_each(barrier, w->barriers) set_add(g, &rounds.resumptions, flow_node_of(&rounds.flow, barrier));
    begin_frames(&rounds, &rounds.values);
    keep_crossing_values(&rounds);
    repeat_rounds(&rounds, resume_by_state(&rounds, w->barriers));
    finish_frames(&rounds, &rounds.values);
    return true;
}
