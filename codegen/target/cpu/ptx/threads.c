// PTX's barriers and warp operations, as calls of the runtime's fibers.
#include "codegen/target/cpu/ptx/ptx.h"

#include <string.h>

static LLVMValueRef call_fiber(PtxInstruction *in, const char *name, LLVMTypeRef result,
                               LLVMValueRef *arguments, unsigned count) {
    LLVMValueRef call =
        ir_call(in->g, arena_format(in->g->arena, CPU_FIBER_PREFIX "%s", name), result, arguments, count);
    ir_mark(in->g, LLVMGetCalledValue(call), "convergent");
    return call;
}

static LLVMValueRef widened(PtxInstruction *in, LLVMValueRef value, LLVMTypeRef type) {
    return LLVMBuildZExt(in->builder, value, type, "");
}

static void translate_reducing_barrier(PtxInstruction *in) {
    static const char *const names[] = {"barrier_count", "barrier_and", "barrier_or"};
    int kind = ptx_take_any(in, (const char *const[]){"popc", "and", "or", NULL});
    in->has_failed |= kind < 0 || in->operands.count != 3;
    if (in->has_failed) return;
    LLVMValueRef result =
        call_fiber(in, names[kind], in->g->i32, VALUES(widened(in, ptx_predicate(in, 2), in->g->i32)));
    ptx_result(in, kind ? LLVMBuildIsNotNull(in->builder, result, "") : result);
}

static void translate_barrier(PtxInstruction *in) {
    Codegen *g = in->g;
    ptx_ignore(in, (const char *const[]){"cta", "aligned", NULL});
    bool waits = ptx_take(in, "sync");
    if (ptx_take(in, "red"))
        translate_reducing_barrier(in);
    else if (ptx_take(in, "warp"))
        call_fiber(in, "sync_warp", g->void_type, VALUES(ptx_word(in, 0)));
    else if (waits && in->operands.count == 1) // every thread takes part, so which barrier it is can't matter
        call_fiber(in, "barrier", g->void_type, NULL, 0);
    else if (waits || ptx_take(in, "arrive"))
        call_fiber(in, "named_barrier", g->void_type,
                   VALUES(ptx_word(in, 0), ptx_word(in, 1), ir_i32(g, waits)));
    else
        in->has_failed = true;
}

static LLVMValueRef active_mask(PtxInstruction *in) {
    LLVMValueRef call = call_fiber(in, "active_mask", in->g->i32, NULL, 0);
    ir_mark(in->g, call, "nomerge");
    LLVMSetTailCallKind(call, LLVMTailCallKindNoTail);
    return call;
}

static void translate_active_mask(PtxInstruction *in) { ptx_result(in, active_mask(in)); }

// The forms from before sm_70 have no mask.
static LLVMValueRef take_mask(PtxInstruction *in, unsigned position) {
    return ptx_take(in, "sync") ? ptx_word(in, position) : active_mask(in);
}

static void translate_shuffle(PtxInstruction *in) {
    enum { UP, DOWN, BUTTERFLY, INDEX };
    Codegen *g = in->g;
    LLVMBuilderRef builder = in->builder;
    int mode = ptx_take_any(in, (const char *const[]){"up", "down", "bfly", "idx", NULL});
    in->has_failed |= mode < 0;
    LLVMValueRef lane_bits = ir_i32(g, 31);
    LLVMValueRef lane = cpu_special_register(g, "laneid");
    LLVMValueRef operand = LLVMBuildAnd(builder, ptx_word(in, 2), lane_bits, "");
    LLVMValueRef segment =
        LLVMBuildAnd(builder, LLVMBuildLShr(builder, ptx_word(in, 3), ir_i32(g, 8), ""), lane_bits, "");
    LLVMValueRef within = LLVMBuildXor(builder, segment, lane_bits, "");
    LLVMValueRef first = LLVMBuildAnd(builder, lane, segment, "");
    LLVMValueRef limit = LLVMBuildOr(builder, first, LLVMBuildAnd(builder, ptx_word(in, 3), within, ""), "");

    LLVMValueRef source = mode == INDEX
                              ? LLVMBuildOr(builder, first, LLVMBuildAnd(builder, operand, within, ""), "")
                              : LLVMBuildBinOp(builder,
                                               mode == UP     ? LLVMSub
                                               : mode == DOWN ? LLVMAdd
                                                              : LLVMXor,
                                               lane, operand, "");
    LLVMValueRef is_valid = LLVMBuildICmp(builder, mode == UP ? LLVMIntSGE : LLVMIntSLE, source, limit, "");
    source = LLVMBuildSelect(builder, is_valid, source, lane, "");
    LLVMValueRef mask = take_mask(in, 4);
    LLVMValueRef value =
        call_fiber(in, "shuffle", g->i64, VALUES(mask, widened(in, ptx_word(in, 1), g->i64), source));
    ptx_result_pair(in, value, is_valid);
}

static LLVMValueRef ballot(PtxInstruction *in, LLVMValueRef mask, LLVMValueRef vote) {
    return call_fiber(in, "ballot", in->g->i32, VALUES(mask, widened(in, vote, in->g->i32)));
}

static LLVMValueRef all_agree(PtxInstruction *in, LLVMValueRef mask, LLVMValueRef value) {
    LLVMValueRef alike =
        call_fiber(in, "match_any", in->g->i32, VALUES(mask, widened(in, value, in->g->i64)));
    return LLVMBuildICmp(in->builder, LLVMIntEQ, alike, ballot(in, mask, LLVMConstAllOnes(in->g->i1)), "");
}

static void translate_vote(PtxInstruction *in) {
    LLVMValueRef mask = take_mask(in, 2);
    LLVMValueRef vote = ptx_predicate(in, 1);
    if (ptx_take(in, "all"))
        ptx_result(in,
                   LLVMBuildIsNull(in->builder, ballot(in, mask, LLVMBuildNot(in->builder, vote, "")), ""));
    else if (ptx_take(in, "any"))
        ptx_result(in, LLVMBuildIsNotNull(in->builder, ballot(in, mask, vote), ""));
    else if (ptx_take(in, "uni"))
        ptx_result(in, all_agree(in, mask, vote));
    else if (ptx_take(in, "ballot"))
        ptx_result(in, ballot(in, mask, vote));
    else
        in->has_failed = true;
}

static void translate_match(PtxInstruction *in) {
    LLVMValueRef mask = take_mask(in, 2);
    LLVMValueRef value = widened(in, ptx_source(in, 1), in->g->i64);
    if (ptx_take(in, "any")) {
        ptx_result(in, call_fiber(in, "match_any", in->g->i32, VALUES(mask, value)));
        return;
    }
    in->has_failed |= !ptx_take(in, "all");
    LLVMValueRef agree = all_agree(in, mask, value);
    ptx_result_pair(in, LLVMBuildSelect(in->builder, agree, mask, ir_i32(in->g, 0), ""), agree);
}

static void translate_reduction(PtxInstruction *in) {
    Codegen *g = in->g;
    // In the order of MiniccReduction.
    int reduction = ptx_take_any(in, (const char *const[]){"add", "and", "or", "xor", "min", "max", NULL});
    in->has_failed |= reduction < 0;
    LLVMValueRef values = ir_alloca(g, LLVMArrayType2(g->i64, 32), 8);
    LLVMValueRef value = LLVMBuildIntCast2(in->builder, ptx_source(in, 1), g->i64, in->type->kind == 's', "");
    LLVMValueRef lanes = call_fiber(in, "gather", g->i32, VALUES(take_mask(in, 2), value, values));
    ptx_result(in, ir_call(g, "__minicc_cpu_reduce", g->i64, VALUES(ir_i32(g, reduction), lanes, values)));
}

static void translate_sleep(PtxInstruction *in) {
    ir_call(in->g, CPU_YIELD_SYMBOL, in->g->void_type, NULL, 0);
}

static void translate_trap(PtxInstruction *in) {
    ir_call(in->g, "__minicc_cpu_trap", in->g->void_type, NULL, 0);
}

const PtxOpcode ptx_thread_opcodes[] = {
    {"bar", translate_barrier, NULL},
    {"barrier", translate_barrier, NULL},
    {"shfl", translate_shuffle, "b"},
    {"vote", translate_vote, "bp"},
    {"match", translate_match, "b"},
    {"redux", translate_reduction, "bus"},
    {"activemask", translate_active_mask, "b"},
    {"nanosleep", translate_sleep, "u"},
    {"trap", translate_trap, NULL},
    {"brkpt", translate_trap, NULL},
    {0},
};
