// The math and the common functions (OpenCL C 6.12.2 and 6.12.4). Halves are mostly computed as floats.
#include "codegen/lower/opencl/build.h"

#include <math.h>
#include <string.h>

static LLVMValueRef narrowed(Codegen *g, LLVMValueRef value, LLVMTypeRef type) {
    return has_floating_lanes(type) ? with_lanes(g, value, lane_type(type)) : value;
}

static void store_second_result(const BuiltinCall *call, LLVMValueRef value) {
    unsigned last = call->count - 1;
    emit_store(call->g, place_at(call->arguments[last], call->types[last]->base), value);
}

static LLVMValueRef call_for_each_lane(const BuiltinCall *call, const char *name) {
    Codegen *g = call->g;
    const Type *last = call->types[call->count - 1];
    bool has_second = last->kind == TYPE_POINTER;
    unsigned count = call->count - has_second;
    LLVMValueRef result = LLVMGetPoison(call->result);
    LLVMValueRef second = has_second ? LLVMGetPoison(llvm_value_type(g, last->base)) : NULL;
    for (unsigned lane = 0; lane < lane_count(call->result); lane++) {
        LLVMValueRef arguments[MOST_ARGUMENTS], stored;
        for (unsigned i = 0; i < count; i++)
            arguments[i] = without_half(g, lane_get(g, call->arguments[i], lane));
        LLVMValueRef value = opencl_call_library(g, name, arguments, count, &stored);
        result = lane_set(g, result, lane, narrowed(g, value, call->result));
        if (second) second = lane_set(g, second, lane, narrowed(g, stored, LLVMTypeOf(second)));
    }
    if (second) store_second_result(call, second);
    return result;
}

static LLVMValueRef approximate(Codegen *g, LLVMValueRef operation) {
    if (g->target->has_approximate_math && LLVMIsAInstruction(operation))
        LLVMSetFastMathFlags(operation, LLVMGetFastMathFlags(operation) | LLVMFastMathApproxFunc);
    return operation;
}

// The device's exp2 and rsqrt are single instructions as they are.
static LLVMValueRef native(BuiltinCall *call) {
    Codegen *g = call->g;
    const char *name = call->detail;
    if (strcmp(name, "sqrt") == 0) return approximate(g, build_intrinsic(g, "llvm.sqrt", call->arguments, 1));
    bool has_fast_form = strcmp(name, "exp2") != 0 && strcmp(name, "rsqrt") != 0;
    return call_for_each_lane(call, has_fast_form ? arena_format(g->arena, "fast_%s", name) : name);
}

static LLVMValueRef intrinsic(BuiltinCall *call) {
    char *name = arena_format(call->g->arena, "%s", call->detail);
    char *sign = strchr(name, '?');
    if (sign) *sign = call->is_signed ? 's' : 'u';
    return build_intrinsic(call->g, name, call->arguments, call->count);
}

static LLVMValueRef fraction(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef x = call->arguments[0], whole = build_floor(g, x);
    store_second_result(call, whole);
    LLVMValueRef almost_one = real_like(x, 1 - ldexp(1, -fraction_bits(call->result) - 1));
    LLVMValueRef result = build_min(g, build_subtract(g, x, whole), almost_one, true);
    result = build_select(g, is_infinite(g, x), build_copy_sign(g, real_like(x, 0), x), result);
    return build_select(g, real_is(g, x, LLVMRealUEQ, 0), x, result);
}

static LLVMValueRef quiet_nan(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef pattern = bits_of(g, real_like(LLVMGetPoison(call->result), NAN));
    return LLVMBuildBitCast(g->builder, build_or(g, call->arguments[0], pattern), call->result, "");
}

// Numbers of one sign are ordered as their bits are.
static LLVMValueRef next_after(Codegen *g, LLVMValueRef x, LLVMValueRef y) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef from = build_select(g, real_is(g, x, LLVMRealOEQ, 0), build_copy_sign(g, x, y), x);
    LLVMValueRef bits = bits_of(g, from);
    LLVMValueRef grows =
        LLVMBuildXor(builder, LLVMBuildFCmp(builder, LLVMRealOLT, x, y, ""), has_sign_bit(g, from), "");
    bits = build_add(g, bits, build_select(g, grows, integer_like(bits, 1), integer_like(bits, -1)));
    LLVMValueRef result = LLVMBuildBitCast(builder, bits, LLVMTypeOf(x), "");
    result = build_select(g, LLVMBuildFCmp(builder, LLVMRealUEQ, x, y, ""), y, result);
    return build_select(g, is_nan(g, x), x, result);
}

static LLVMValueRef clamp(Codegen *g, LLVMValueRef x, LLVMValueRef low, LLVMValueRef high, bool is_signed) {
    return build_min(g, build_max(g, x, low, is_signed), high, is_signed);
}

static LLVMValueRef scaled(Codegen *g, LLVMValueRef x, double factor) {
    LLVMValueRef wide = without_half(g, x);
    return narrowed(g, build_multiply(g, wide, real_like(wide, factor)), LLVMTypeOf(x));
}

static LLVMValueRef smooth_step(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef low = without_half(g, call->arguments[0]), high = without_half(g, call->arguments[1]);
    LLVMValueRef distance = build_subtract(g, without_half(g, call->arguments[2]), low);
    LLVMValueRef t = build_divide(g, distance, build_subtract(g, high, low));
    t = clamp(g, t, real_like(t, 0), real_like(t, 1), true);
    LLVMValueRef slope = build_subtract(g, real_like(t, 3), build_multiply(g, real_like(t, 2), t));
    return narrowed(g, build_multiply(g, build_multiply(g, t, t), slope), call->result);
}

static LLVMValueRef sign(Codegen *g, LLVMValueRef x) {
    LLVMValueRef otherwise = build_select(g, is_nan(g, x), real_like(x, 0), x);
    return build_select(g, real_is(g, x, LLVMRealONE, 0), build_copy_sign(g, real_like(x, 1), x), otherwise);
}

LLVMValueRef opencl_emit_math(BuiltinCall *call) {
    Codegen *g = call->g;
    spread_arguments(call);
    LLVMValueRef x = call->arguments[0], y = call->arguments[1], z = call->arguments[2];
    switch (call->operation) {
    case OP_LIBRARY: return call_for_each_lane(call, call->detail);
    case OP_NATIVE: return native(call);
    case OP_INTRINSIC: return intrinsic(call);
    case OP_DIVIDE: return approximate(g, build_divide(g, x, y));
    case OP_RECIPROCAL: return approximate(g, build_divide(g, real_like(x, 1), x));
    case OP_FRACT: return fraction(call);
    case OP_NAN: return quiet_nan(call);
    case OP_NEXT_AFTER: return next_after(g, x, y);
    case OP_MIN: return build_min(g, x, y, call->is_signed);
    case OP_MAX: return build_max(g, x, y, call->is_signed);
    case OP_CLAMP: return clamp(g, x, y, z, call->is_signed);
    case OP_DEGREES: return scaled(g, x, 180 / M_PI);
    case OP_RADIANS: return scaled(g, x, M_PI / 180);
    case OP_MIX: return build_add(g, x, build_multiply(g, build_subtract(g, y, x), z));
    case OP_STEP:
        return build_select(g, LLVMBuildFCmp(g->builder, LLVMRealOLT, y, x, ""), real_like(x, 0),
                            real_like(x, 1));
    case OP_SMOOTH_STEP: return smooth_step(call);
    default: return sign(g, x);
    }
}
