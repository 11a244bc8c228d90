// Between the narrow floating formats and the processor's, by integer arithmetic that can be vectorised.
#include "codegen/target/cpu/operations/operations.h"

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023 };

static LLVMValueRef is_below(Codegen *g, LLVMValueRef value, int64_t number) {
    return LLVMBuildICmp(g->builder, LLVMIntSLT, value, ir_constant_like(value, number), "");
}

static LLVMValueRef half_as_float_bits(Codegen *g, LLVMValueRef word) {
    enum { LEAST_NORMAL = 0x400, INFINITE = 0x7c00 };
    LLVMBuilderRef builder = g->builder;
    LLVMTypeRef single = LLVMFloatTypeInContext(g->context);
    LLVMValueRef magnitude = with(g, word, LLVMAnd, 0x7fff);
    LLVMValueRef rebias = LLVMBuildSelect(builder, is_below(g, magnitude, INFINITE),
                                          ir_i32(g, (127 - 15) << 23), ir_i32(g, (255 - 31) << 23), "");
    LLVMValueRef normal = LLVMBuildAdd(builder, with(g, magnitude, LLVMShl, 13), rebias, "");
    LLVMValueRef tiny = LLVMBuildFMul(builder, LLVMBuildSIToFP(builder, magnitude, single, ""),
                                      LLVMConstReal(single, 0x1p-24), "");
    magnitude = LLVMBuildSelect(builder, is_below(g, magnitude, LEAST_NORMAL),
                                LLVMBuildBitCast(builder, tiny, g->i32, ""), normal, "");
    return LLVMBuildOr(builder, with(g, with(g, word, LLVMAnd, 0x8000), LLVMShl, 16), magnitude, "");
}

LLVMValueRef cpu_decode(Codegen *g, LLVMValueRef value, const Format *format) {
    if (format->width > 16) return value;
    LLVMValueRef word = LLVMBuildZExt(g->builder, value, g->i32, "");
    word = format->exponent_bits == 8 ? with(g, word, LLVMShl, 16) : half_as_float_bits(g, word);
    return LLVMBuildBitCast(g->builder, word, LLVMFloatTypeInContext(g->context), "");
}

// Drops the lowest `count` bits. `is_away` is null for the nearest, and otherwise says whether to round up.
static LLVMValueRef shift_rounding(Codegen *g, LLVMValueRef value, LLVMValueRef count, LLVMValueRef is_away) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef dropped = with(g, LLVMBuildShl(builder, ir_constant_like(value, 1), count, ""), LLVMSub, 1);
    LLVMValueRef is_odd = with(g, LLVMBuildLShr(builder, value, count, ""), LLVMAnd, 1);
    LLVMValueRef step = is_away ? LLVMBuildSelect(builder, is_away, dropped, ir_constant_like(value, 0), "")
                                : LLVMBuildAdd(builder, with(g, dropped, LLVMLShr, 1), is_odd, "");
    return LLVMBuildLShr(builder, LLVMBuildAdd(builder, value, step, ""), count, "");
}

// A double's magnitude in the format, as if the exponent's field had no upper end. The leading one lands in
// that field, as does a carry from rounding.
static LLVMValueRef encode_magnitude(Codegen *g, LLVMValueRef magnitude, const Format *format,
                                     LLVMValueRef is_away) {
    LLVMBuilderRef builder = g->builder;
    int64_t fraction_bits = format->width - 1 - format->exponent_bits, one = INT64_C(1)
                                                                             << DOUBLE_FRACTION_BITS;
    LLVMValueRef significand = with(g, with(g, magnitude, LLVMAnd, one - 1), LLVMOr, one);
    significand = LLVMBuildSelect(builder, is_below(g, magnitude, one), magnitude, significand, "");
    LLVMValueRef exponent = with(g, with(g, magnitude, LLVMLShr, DOUBLE_FRACTION_BITS), LLVMAdd,
                                 (1 << (format->exponent_bits - 1)) - 1 - DOUBLE_BIAS);
    LLVMValueRef normal = ir_intrinsic_on(g, "llvm.smax", VALUES(exponent, ir_i64(g, 1)));
    LLVMValueRef count =
        with(g, LLVMBuildSub(builder, normal, exponent, ""), LLVMAdd, DOUBLE_FRACTION_BITS - fraction_bits);
    count = ir_intrinsic_on(g, "llvm.smin", VALUES(count, ir_i64(g, 60)));
    return LLVMBuildAdd(builder, shift_rounding(g, significand, count, is_away),
                        with(g, with(g, normal, LLVMSub, 1), LLVMShl, fraction_bits), "");
}

// The GPU's NaN has every bit but the sign.
static LLVMValueRef unless_nan(Codegen *g, LLVMValueRef value, LLVMValueRef bits, const Format *format) {
    LLVMValueRef is_nan = LLVMBuildFCmp(g->builder, LLVMRealUNO, value, value, "");
    bits = LLVMBuildSelect(g->builder, is_nan,
                           ir_constant_like(bits, (INT64_C(1) << (format->width - 1)) - 1), bits, "");
    bits = LLVMBuildTrunc(g->builder, bits, LLVMIntTypeInContext(g->context, format->width), "");
    return LLVMBuildBitCast(g->builder, bits, format_type(g, format), "");
}

static LLVMValueRef encode_double(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMBuilderRef builder = g->builder;
    const Format *format = call->operation->format;
    RoundingMode rounding = call->operation->rounding;
    LLVMValueRef bits = LLVMBuildBitCast(builder, call->operands[0], g->i64, "");
    LLVMValueRef magnitude = with(g, bits, LLVMAnd, INT64_MAX), is_away = NULL;
    LLVMValueRef largest =
        ir_i64(g, ((INT64_C(1) << format->exponent_bits) - 1) << (format->width - 1 - format->exponent_bits));
    if (rounding != TO_NEAREST) {
        is_away = rounding == TOWARDS_ZERO
                      ? LLVMConstNull(g->i1)
                      : LLVMBuildICmp(builder, rounding == UPWARDS ? LLVMIntSGE : LLVMIntSLT, bits,
                                      ir_i64(g, 0), "");
        // Rounded inwards, a finite number stays one.
        LLVMValueRef stays = LLVMBuildAnd(builder, LLVMBuildNot(builder, is_away, ""),
                                          is_below(g, magnitude, INT64_C(0x7ff) << DOUBLE_FRACTION_BITS), "");
        largest = LLVMBuildSub(builder, largest, LLVMBuildZExt(builder, stays, g->i64, ""), "");
    }
    magnitude =
        ir_intrinsic_on(g, "llvm.umin", VALUES(encode_magnitude(g, magnitude, format, is_away), largest));
    LLVMValueRef sign = with(g, with(g, bits, LLVMLShr, 63), LLVMShl, format->width - 1);
    return unless_nan(g, call->operands[0], LLVMBuildOr(builder, sign, magnitude, ""), format);
}

LLVMValueRef cpu_encode(Codegen *g, LLVMValueRef value, const Format *format, RoundingMode rounding) {
    LLVMTypeRef type = format_type(g, format);
    if (format->width == 64 || LLVMTypeOf(value) == type || (format->width == 32 && rounding == TO_NEAREST))
        return LLVMBuildFPCast(g->builder, value, type, "");
    if (format->exponent_bits == 8 && rounding == TO_NEAREST && ir_is_type(value, LLVMFloatTypeKind)) {
        LLVMValueRef word = LLVMBuildBitCast(g->builder, value, g->i32, "");
        return unless_nan(g, value, shift_rounding(g, word, ir_i32(g, 16), NULL), format);
    }
    value = LLVMBuildFPCast(g->builder, value, LLVMDoubleTypeInContext(g->context), "");
    DeviceOperation operation = {.code = DEVICE_CONVERT, .format = format, .rounding = rounding};
    const char *name =
        arena_format(g->arena, "__minicc_encode.%s.%s", format->name, operation_rounding_name(&operation));
    return operation_outline(&(OperationCall){g, &operation, NULL, &value, 1, type}, name, encode_double);
}
