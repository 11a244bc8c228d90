// Explicit conversions, and the loads and stores of vectors and halves (OpenCL C 6.2.3 and 6.12.7).
#include "codegen/lower/opencl/build.h"

#include <math.h>

static LLVMValueRef clamp_integer(Codegen *g, LLVMValueRef value, bool is_signed, unsigned bits,
                                  bool to_signed) {
    unsigned own_bits = lane_bits(LLVMTypeOf(value)), value_bits = bits - to_signed;
    if (is_signed && (!to_signed || bits < own_bits))
        value = build_max(g, value, integer_like(value, to_signed ? -(INT64_C(1) << value_bits) : 0), true);
    if (value_bits < own_bits - is_signed)
        value =
            build_min(g, value, integer_like(value, (int64_t)((UINT64_C(1) << value_bits) - 1)), is_signed);
    return value;
}

static LLVMValueRef real_to_integer(const BuiltinCall *call, bool to_signed) {
    static const char *const roundings[ROUNDING_COUNT] = {
        [ROUND_TO_EVEN] = "llvm.rint", [ROUND_UP] = "llvm.ceil", [ROUND_DOWN] = "llvm.floor"};
    Codegen *g = call->g;
    LLVMValueRef value = without_half(g, call->arguments[0]);
    const char *rounding = roundings[call->overload->rounding];
    if (rounding) value = build_intrinsic(g, rounding, VALUES(value));
    if (call->overload->saturates) return build_saturated(g, value, call->result, to_signed);
    // Out of range the result is unspecified, but it is still some number.
    value = LLVMBuildCast(g->builder, to_signed ? LLVMFPToSI : LLVMFPToUI, value, call->result, "");
    return LLVMBuildFreeze(g->builder, value, "");
}

// A number rounded to the nearest, and on which side of the exact one it fell.
typedef struct Nearest {
    LLVMValueRef value;
    LLVMValueRef is_above, is_below;
} Nearest;

// Steps to the neighbour, if the nearest lies on the wrong side.
static LLVMValueRef redirect(Codegen *g, Nearest nearest, Rounding rounding) {
    LLVMValueRef is_negative = has_sign_bit(g, nearest.value), bits = bits_of(g, nearest.value);
    LLVMValueRef inward = integer_like(bits, -1), outward = integer_like(bits, 1);
    LLVMValueRef is_wrong, step;
    if (rounding == ROUND_UP) {
        is_wrong = nearest.is_below;
        step = build_select(g, is_negative, inward, outward);
    } else if (rounding == ROUND_DOWN) {
        is_wrong = nearest.is_above;
        step = build_select(g, is_negative, outward, inward);
    } else {
        is_wrong = build_select(g, is_negative, nearest.is_below, nearest.is_above);
        step = inward;
    }
    bits = build_select(g, is_wrong, build_add(g, bits, step), bits);
    return LLVMBuildBitCast(g->builder, bits, LLVMTypeOf(nearest.value), "");
}

static bool is_directed(Rounding rounding) { return rounding != ROUND_DEFAULT && rounding != ROUND_TO_EVEN; }

static LLVMValueRef real_to_real(Codegen *g, LLVMValueRef exact, LLVMTypeRef lane, Rounding rounding) {
    Nearest nearest = {.value = with_lanes(g, exact, lane)};
    if (!is_directed(rounding) || lane_bits(lane) >= lane_bits(LLVMTypeOf(exact))) return nearest.value;
    LLVMValueRef back = with_lanes(g, nearest.value, lane_type(LLVMTypeOf(exact)));
    nearest.is_above = LLVMBuildFCmp(g->builder, LLVMRealOGT, back, exact, "");
    nearest.is_below = LLVMBuildFCmp(g->builder, LLVMRealOLT, back, exact, "");
    return redirect(g, nearest, rounding);
}

static LLVMValueRef integer_to_real(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef exact = call->arguments[0];
    bool is_signed = call->is_signed;
    int value_bits = (int)lane_bits(LLVMTypeOf(exact)) - is_signed;
    Nearest nearest = {
        .value = LLVMBuildCast(g->builder, is_signed ? LLVMSIToFP : LLVMUIToFP, exact, call->result, "")};
    if (!is_directed(call->overload->rounding) || value_bits <= fraction_bits(call->result) + 1)
        return nearest.value;
    // The way back saturates, which hides that a value lies beyond the integers' range.
    LLVMValueRef back = build_saturated(g, nearest.value, LLVMTypeOf(exact), is_signed);
    nearest.is_above = LLVMBuildICmp(g->builder, is_signed ? LLVMIntSGT : LLVMIntUGT, back, exact, "");
    nearest.is_above =
        build_or(g, nearest.is_above, real_is(g, nearest.value, LLVMRealOGE, ldexp(1, value_bits)));
    nearest.is_below = LLVMBuildICmp(g->builder, is_signed ? LLVMIntSLT : LLVMIntULT, back, exact, "");
    nearest.is_below = build_or(g, nearest.is_below, real_is(g, nearest.value, LLVMRealOEQ, -INFINITY));
    return redirect(g, nearest, call->overload->rounding);
}

static LLVMValueRef convert(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef value = call->arguments[0];
    bool is_real = has_floating_lanes(LLVMTypeOf(value));
    if (has_floating_lanes(call->result))
        return is_real ? real_to_real(g, value, lane_type(call->result), call->overload->rounding)
                       : integer_to_real(call);
    bool to_signed = type_is_signed(element_of(call->overload->type->base));
    if (is_real) return real_to_integer(call, to_signed);
    if (call->overload->saturates)
        value = clamp_integer(g, value, call->is_signed, lane_bits(call->result), to_signed);
    return LLVMBuildIntCast2(g->builder, value, call->result, call->is_signed, "");
}

typedef struct Stored {
    LLVMValueRef address;
    LLVMTypeRef type;
    unsigned align;
} Stored;

// The last two arguments are the offset and the pointer. In the aligned forms three take the room of four.
static Stored find_stored(const BuiltinCall *call, LLVMTypeRef shape) {
    Codegen *g = call->g;
    LLVMTypeRef lane = llvm_memory_type(g, call->types[call->count - 1]->base);
    bool is_aligned = call->operation == OP_LOAD_ALIGNED || call->operation == OP_STORE_ALIGNED;
    unsigned stride = is_aligned && lane_count(shape) == 3 ? 4 : lane_count(shape);
    LLVMValueRef index = build_multiply(g, call->arguments[call->count - 2], ir_i64(g, stride));
    return (Stored){LLVMBuildGEP2(g->builder, lane, call->arguments[call->count - 1], VALUES(index), ""),
                    shaped_like(shape, lane), lane_bits(lane) / 8 * (is_aligned ? stride : 1)};
}

static LLVMValueRef load(const BuiltinCall *call) {
    Stored stored = find_stored(call, call->result);
    LLVMValueRef value = ir_load(call->g, stored.type, stored.address, stored.align);
    return stored.type == call->result ? value : without_half(call->g, value);
}

static LLVMValueRef store(const BuiltinCall *call) {
    LLVMValueRef value = call->arguments[0];
    Stored stored = find_stored(call, LLVMTypeOf(value));
    if (stored.type != LLVMTypeOf(value))
        value = real_to_real(call->g, value, lane_type(stored.type), call->overload->rounding);
    return ir_store(call->g, value, stored.address, stored.align);
}

LLVMValueRef opencl_emit_conversion(BuiltinCall *call) {
    if (call->operation == OP_CONVERT) return convert(call);
    return call->operation == OP_LOAD || call->operation == OP_LOAD_ALIGNED ? load(call) : store(call);
}
