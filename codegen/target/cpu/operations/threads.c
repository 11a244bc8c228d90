// A thread's place, from the worker's state; barriers and warp operations, as calls of the runtime's fibers.
#include "codegen/target/cpu/operations/operations.h"

#include <limits.h>

LLVMValueRef cpu_call_fiber(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *operands,
                            unsigned count) {
    LLVMValueRef call =
        ir_call(g, arena_format(g->arena, CPU_FIBER_PREFIX "%s", name), result, operands, count);
    ir_mark(g, LLVMGetCalledValue(call), "convergent");
    return call;
}

LLVMValueRef cpu_do_nothing(const OperationCall *call) {
    (void)call;
    return NULL;
}

static LLVMValueRef widened(Codegen *g, LLVMValueRef value, LLVMTypeRef type) {
    return LLVMBuildZExt(g->builder, value, type, "");
}

static LLVMValueRef read_register(const OperationCall *call) {
    return cpu_special_register(call->g, call->operation->variant);
}

// A launch is never in slices.
static LLVMValueRef read_range(const OperationCall *call) {
    Codegen *g = call->g;
    unsigned field = operation_constant(call, 0);
    if (field < RANGE_DIMENSIONS)
        return cpu_read_state(g, STATE_OFFSET(global_offset) + field * sizeof(uint64_t), g->i64);
    if (field == RANGE_DIMENSIONS)
        return widened(g, cpu_read_state(g, STATE_OFFSET(dimensions), g->i32), g->i64);
    if (field < RANGE_GROUP_COUNT) return ir_i64(g, 0);
    if (field >= WHOLE_SIZE)
        return cpu_read_state(g, STATE_OFFSET(whole_range) + (field - WHOLE_SIZE) * sizeof(uint64_t), g->i64);
    return widened(g, cpu_special_register(g, REGISTER_GRID_SIZE + 1 + field - RANGE_GROUP_COUNT), g->i64);
}

static LLVMValueRef is_cooperative(const OperationCall *call) {
    return cpu_read_state(call->g, STATE_OFFSET(cooperative), call->result);
}

static LLVMValueRef call_runtime(const OperationCall *call) {
    return ir_call(call->g, call->detail, call->result, NULL, 0);
}

// Every thread takes part, so which barrier it is can't matter.
static LLVMValueRef barrier(const OperationCall *call) {
    return cpu_call_fiber(call->g, call->detail, call->result, NULL, 0);
}

static LLVMValueRef counted_barrier(const OperationCall *call) {
    LLVMValueRef waits = ir_i32(call->g, call->operation->variant == BARRIER_WAITS);
    return cpu_call_fiber(call->g, "named_barrier", call->result,
                          VALUES(call->operands[0], call->operands[1], waits));
}

static LLVMValueRef truth(Codegen *g, LLVMValueRef word) {
    return widened(g, LLVMBuildIsNotNull(g->builder, word, ""), g->i32);
}

static LLVMValueRef voting_barrier(const OperationCall *call) {
    static const char *const names[] = {
        [TALLY_COUNT] = "barrier_count", [TALLY_ALL] = "barrier_and", [TALLY_ANY] = "barrier_or"};
    unsigned tally = call->operation->variant;
    LLVMValueRef result =
        cpu_call_fiber(call->g, names[tally], call->result, VALUES(truth(call->g, call->operands[0])));
    return tally == TALLY_COUNT ? result : truth(call->g, result);
}

static LLVMValueRef warp_barrier(const OperationCall *call) {
    return cpu_call_fiber(call->g, "sync_warp", call->result, call->operands, 1);
}

static LLVMValueRef active_mask(const OperationCall *call) {
    LLVMValueRef mask = cpu_call_fiber(call->g, "active_mask", call->result, NULL, 0);
    ir_mark(call->g, mask, "nomerge");
    LLVMSetTailCallKind(mask, LLVMTailCallKindNoTail);
    return mask;
}

LLVMValueRef cpu_shuffle_source(Codegen *g, unsigned variant, LLVMValueRef operand, LLVMValueRef bounds,
                                LLVMValueRef *is_valid) {
    static const LLVMOpcode steps[] = {
        [SHUFFLE_UP] = LLVMSub, [SHUFFLE_DOWN] = LLVMAdd, [SHUFFLE_BUTTERFLY] = LLVMXor};
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef lane = cpu_special_register(g, REGISTER_LANE), lane_bits = ir_i32(g, 31);
    LLVMValueRef segment =
        LLVMBuildAnd(builder, LLVMBuildLShr(builder, bounds, ir_i32(g, 8), ""), lane_bits, "");
    LLVMValueRef within = LLVMBuildXor(builder, segment, lane_bits, "");
    LLVMValueRef first = LLVMBuildAnd(builder, lane, segment, "");
    LLVMValueRef limit = LLVMBuildOr(builder, first, LLVMBuildAnd(builder, bounds, within, ""), "");
    LLVMValueRef source = variant == SHUFFLE_INDEX
                              ? LLVMBuildOr(builder, first, LLVMBuildAnd(builder, operand, within, ""), "")
                              : LLVMBuildBinOp(builder, steps[variant], lane,
                                               LLVMBuildAnd(builder, operand, lane_bits, ""), "");
    *is_valid = LLVMBuildICmp(builder, variant == SHUFFLE_UP ? LLVMIntSGE : LLVMIntSLE, source, limit, "");
    return LLVMBuildSelect(builder, *is_valid, source, lane, "");
}

static LLVMValueRef shuffle(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef *operands = call->operands, is_valid;
    LLVMValueRef source =
        cpu_shuffle_source(g, call->operation->variant, operands[2], operands[3], &is_valid);
    LLVMValueRef value =
        cpu_call_fiber(g, "shuffle", g->i64, VALUES(operands[0], widened(g, operands[1], g->i64), source));
    return LLVMBuildTrunc(g->builder, value, call->result, "");
}

static LLVMValueRef match_any(Codegen *g, LLVMValueRef mask, LLVMValueRef value) {
    return cpu_call_fiber(g, "match_any", g->i32, VALUES(mask, widened(g, value, g->i64)));
}

static LLVMValueRef match(const OperationCall *call) {
    return match_any(call->g, call->operands[0], call->operands[1]);
}

static LLVMValueRef ballot(Codegen *g, LLVMValueRef mask, LLVMValueRef choice) {
    return cpu_call_fiber(g, "ballot", g->i32, VALUES(mask, choice));
}

static LLVMValueRef vote(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef mask = call->operands[0], choice = truth(g, call->operands[1]), one = ir_i32(g, 1);
    switch (call->operation->variant) {
    case VOTE_BALLOT: return ballot(g, mask, choice);
    case VOTE_ANY: return truth(g, ballot(g, mask, choice));
    case VOTE_ALL:
        return LLVMBuildXor(g->builder, truth(g, ballot(g, mask, LLVMBuildXor(g->builder, choice, one, ""))),
                            one, "");
    default: {
        LLVMValueRef alike = match_any(g, mask, choice);
        return widened(g, LLVMBuildICmp(g->builder, LLVMIntEQ, alike, ballot(g, mask, one), ""), g->i32);
    }
    }
}

// The first AtomicUpdates are the MiniccReductions.
static LLVMValueRef reduce(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef values = ir_alloca(g, LLVMArrayType2(g->i64, GPU_WARP_SIZE), 8);
    LLVMValueRef value =
        LLVMBuildIntCast2(g->builder, call->operands[1], g->i64, call->operation->format->kind == 's', "");
    LLVMValueRef lanes = cpu_call_fiber(g, "gather", g->i32, VALUES(call->operands[0], value, values));
    value =
        ir_call(g, "__minicc_cpu_reduce", g->i64, VALUES(ir_i32(g, call->operation->variant), lanes, values));
    return LLVMBuildTrunc(g->builder, value, call->result, "");
}

static const Lowering lowerings[] = {
    {DEVICE_READ_REGISTER, read_register, NULL},
    {DEVICE_READ_CLOCK, call_runtime, "__minicc_cpu_clock"},
    {DEVICE_READ_RANGE, read_range, NULL},
    {DEVICE_IS_COOPERATIVE, is_cooperative, NULL},
    {DEVICE_SLEEP, call_runtime, CPU_YIELD_SYMBOL},
    {DEVICE_BARRIER, barrier, "barrier"},
    {DEVICE_NAMED_BARRIER, barrier, "barrier"},
    {DEVICE_COUNTED_BARRIER, counted_barrier, NULL},
    {DEVICE_VOTING_BARRIER, voting_barrier, NULL},
    {DEVICE_GRID_BARRIER, barrier, "grid_sync"},
    {DEVICE_ACTIVE_MASK, active_mask, NULL},
    {DEVICE_WARP_BARRIER, warp_barrier, NULL},
    {DEVICE_SHUFFLE, shuffle, NULL},
    {DEVICE_VOTE, vote, NULL},
    {DEVICE_MATCH, match, NULL},
    {DEVICE_REDUCE, reduce, NULL},
    {0},
};

void cpu_lower_operations(Codegen *g) {
    // Clusters come first, since how shared memory is addressed depends on whether they are used.
    const Lowering *const tables[] = {cpu_cluster_lowerings, lowerings,
                                      cpu_integer_lowerings, cpu_floating_lowerings,
                                      cpu_memory_lowerings,  cpu_matrix_lowerings};
    for (size_t i = 0; i < ARRAY_LENGTH(tables); i++) operations_lower(g, tables[i], INT_MAX);
}
