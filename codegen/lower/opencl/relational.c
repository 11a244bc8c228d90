// The relational functions and the shuffles (OpenCL C 6.12.6 and 6.12.12).
#include "codegen/lower/opencl/build.h"

#include <math.h>
#include <string.h>

static LLVMRealPredicate predicate_named(const char *name) {
    static const char *const names[] = {
        [LLVMRealOEQ] = "oeq", [LLVMRealOGT] = "ogt", [LLVMRealOGE] = "oge", [LLVMRealOLT] = "olt",
        [LLVMRealOLE] = "ole", [LLVMRealONE] = "one", [LLVMRealORD] = "ord", [LLVMRealUNO] = "uno",
    };
    for (LLVMRealPredicate predicate = LLVMRealOEQ; predicate <= LLVMRealUNO; predicate++)
        if (strcmp(names[predicate], name) == 0) return predicate;
    return LLVMRealUNE;
}

static LLVMValueRef is_finite(Codegen *g, LLVMValueRef x) {
    return real_is(g, build_magnitude(g, x), LLVMRealOLT, INFINITY);
}

static LLVMValueRef is_normal(Codegen *g, LLVMValueRef x) {
    LLVMValueRef bits = bits_of(g, build_magnitude(g, x));
    LLVMValueRef has_exponent = integer_is(g, bits, LLVMIntUGE, INT64_C(1) << fraction_bits(LLVMTypeOf(x)));
    return build_and(g, has_exponent, is_finite(g, x));
}

static LLVMValueRef combine_signs(Codegen *g, LLVMValueRef x, LLVMOpcode combination) {
    LLVMValueRef all = lane_get(g, x, 0);
    for (unsigned i = 1; i < lane_count(LLVMTypeOf(x)); i++)
        all = LLVMBuildBinOp(g->builder, combination, all, lane_get(g, x, i), "");
    return has_sign_bit(g, all);
}

static LLVMValueRef test(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef x = call->arguments[0];
    switch (call->operation) {
    case OP_COMPARE:
        return LLVMBuildFCmp(g->builder, predicate_named(call->detail), x, call->arguments[call->count - 1],
                             "");
    case OP_IS_FINITE: return is_finite(g, x);
    case OP_IS_INFINITE: return is_infinite(g, x);
    case OP_IS_NORMAL: return is_normal(g, x);
    case OP_SIGN_BIT: return has_sign_bit(g, x);
    default: return combine_signs(g, x, call->operation == OP_ANY ? LLVMOr : LLVMAnd);
    }
}

static LLVMValueRef select_bits(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef first = bits_of(g, call->arguments[0]);
    LLVMValueRef changes = LLVMBuildXor(g->builder, first, bits_of(g, call->arguments[1]), "");
    changes = build_and(g, changes, bits_of(g, call->arguments[2]));
    return LLVMBuildBitCast(g->builder, LLVMBuildXor(g->builder, first, changes, ""), call->result, "");
}

static LLVMValueRef select_lanes(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef choice = call->arguments[2];
    choice = is_vector_type(call->result) ? has_sign_bit(g, choice) : integer_is(g, choice, LLVMIntNE, 0);
    return build_select(g, choice, call->arguments[1], call->arguments[0]);
}

static LLVMValueRef joined(Codegen *g, LLVMValueRef first, LLVMValueRef second) {
    LLVMValueRef order[2 * MOST_LANES];
    unsigned count = 2 * lane_count(LLVMTypeOf(first));
    for (unsigned i = 0; i < count; i++) order[i] = ir_i32(g, i);
    return LLVMBuildShuffleVector(g->builder, first, second, LLVMConstVector(order, count), "");
}

static LLVMValueRef shuffle(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef source =
        call->count == 3 ? joined(g, call->arguments[0], call->arguments[1]) : call->arguments[0];
    LLVMValueRef mask = call->arguments[call->count - 1];
    mask = build_and(g, mask, integer_like(mask, lane_count(LLVMTypeOf(source)) - 1));
    LLVMValueRef result = LLVMGetPoison(call->result);
    for (unsigned i = 0; i < lane_count(call->result); i++)
        result =
            lane_set(g, result, i, LLVMBuildExtractElement(g->builder, source, lane_get(g, mask, i), ""));
    return result;
}

LLVMValueRef opencl_emit_relational(BuiltinCall *call) {
    switch (call->operation) {
    case OP_BIT_SELECT: return select_bits(call);
    case OP_SELECT: return select_lanes(call);
    case OP_SHUFFLE: return shuffle(call);
    // Truth is 1 in a scalar, and -1 in a vector.
    default:
        return LLVMBuildIntCast2(call->g->builder, test(call), call->result, is_vector_type(call->result),
                                 "");
    }
}
