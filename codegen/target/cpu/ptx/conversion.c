// PTX's cvt. The types that only it has are no Formats, and so arrive as modifiers.
#include "codegen/target/cpu/ptx/ptx.h"
#include "runtime/include/minicc/cpu_math.h"

LLVMValueRef ptx_saturate(PtxInstruction *in, LLVMValueRef value, unsigned width, bool is_signed) {
    Bits limit = (Bits)1 << (width - is_signed);
    value = ir_intrinsic_on(in->g, "llvm.smin", VALUES(value, llvm_integer(LLVMTypeOf(value), limit - 1)));
    return ir_intrinsic_on(in->g, "llvm.smax",
                           VALUES(value, llvm_integer(LLVMTypeOf(value), is_signed ? -limit : 0)));
}

static LLVMValueRef convert_integer(PtxInstruction *in, const Format *from, bool saturates) {
    LLVMValueRef value = LLVMBuildIntCast2(in->builder, ptx_read(in, ptx_operand(in, 1), from),
                                           ptx_integer_type(in, 128), from->kind == 's', "");
    if (saturates) value = ptx_saturate(in, value, in->type->width, in->type->kind == 's');
    return LLVMBuildTrunc(in->builder, value, ptx_integer_type(in, in->type->width), "");
}

// The two sources are shifted into the third.
static LLVMValueRef pack_integers(PtxInstruction *in) {
    int narrow = ptx_take_any(in, (const char *const[]){"u2", "s2", "u4", "s4", NULL});
    unsigned width = narrow < 0 ? in->type->width : 2U << narrow / 2;
    bool is_signed = narrow < 0 ? in->type->kind == 's' : narrow % 2;
    in->has_failed |= !ptx_take(in, "sat") || width > 16;
    LLVMValueRef result = width < 16 ? ptx_word(in, 3) : ir_i32(in->g, 0);
    for (unsigned i = 1; i <= 2 && !in->has_failed; i++) {
        LLVMValueRef field =
            ptx_with(in, ptx_saturate(in, ptx_word(in, i), width, is_signed), LLVMAnd, (1 << width) - 1);
        result = LLVMBuildOr(in->builder, ptx_with(in, result, LLVMShl, width), field, "");
    }
    return result;
}

static LLVMValueRef magnitude_is(PtxInstruction *in, LLVMValueRef bits, LLVMIntPredicate predicate,
                                 int64_t number) {
    int64_t rest = (INT64_C(1) << (LLVMGetIntTypeWidth(LLVMTypeOf(bits)) - 1)) - 1;
    return LLVMBuildICmp(in->builder, predicate, ptx_with(in, bits, LLVMAnd, rest),
                         ir_constant_like(bits, number), "");
}

// An infinity becomes the number before it, whose last place is `unit`.
static LLVMValueRef kept_finite(PtxInstruction *in, LLVMValueRef bits, const Format *format, int64_t unit) {
    int64_t infinity = ((INT64_C(1) << format->exponent_bits) - 1)
                       << (format->width - 1 - format->exponent_bits);
    return LLVMBuildSelect(in->builder, magnitude_is(in, bits, LLVMIntEQ, infinity),
                           ptx_with(in, bits, LLVMSub, unit), bits, "");
}

static LLVMValueRef round_to_tensor_float(PtxInstruction *in) {
    enum { AWAY, NEAREST, UNIT = 1 << 13, INFINITE = 0x7f800000 };
    int rounding = ptx_take_any(in, (const char *const[]){"rna", "rn", "rz", NULL});
    in->has_failed |= rounding < 0 || in->type != ptx_type("f32");
    LLVMValueRef source = ptx_read(in, ptx_operand(in, 1), ptx_type("f32")), bits = source;
    if (ptx_take(in, "relu")) bits = ir_intrinsic_on(in->g, "llvm.smax", VALUES(bits, ir_i32(in->g, 0)));
    if (rounding == NEAREST)
        bits =
            LLVMBuildAdd(in->builder, bits, ptx_with(in, ptx_with(in, bits, LLVMLShr, 13), LLVMAnd, 1), "");
    bits = ptx_with(in, bits, LLVMAdd, rounding == AWAY ? UNIT / 2 : rounding == NEAREST ? UNIT / 2 - 1 : 0);
    bits = LLVMBuildSelect(in->builder, magnitude_is(in, source, LLVMIntUGT, INFINITE),
                           ir_i32(in->g, INT32_MAX), bits, "");
    bits = ptx_with(in, bits, LLVMAnd, -UNIT);
    return ptx_take(in, "satfinite") ? kept_finite(in, bits, ptx_type("f32"), UNIT) : bits;
}

// Between a pair of 8-bit floats and two floats or a pair of halves. Only the way down has `satfinite`.
static LLVMValueRef convert_bytes(PtxInstruction *in, unsigned element) {
    Codegen *g = in->g;
    bool narrows = ptx_take(in, "satfinite");
    DeviceOperation conversion = {.code = DEVICE_CONVERT,
                                  .format = ptx_type(narrows ? "f32" : "f16"),
                                  .source = narrows ? format_of_lane(in->type) : ptx_type("f32"),
                                  .modes = ptx_take(in, "relu") ? MODE_RECTIFIES : 0};
    in->has_failed |=
        !ptx_take(in, "rn") || (in->type != ptx_type("f16x2") && (!narrows || in->type != ptx_type("f32")));
    if (in->has_failed) return ir_i32(g, 0);
    LLVMValueRef halves[2];
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef value = in->type->lanes == 1
                                 ? ptx_source(in, 2 - i)
                                 : ptx_with(in, ptx_word(in, 1), LLVMLShr, (narrows ? 16L : 8L) * i);
        if (narrows)
            value = operation_call(
                g, conversion,
                VALUES(LLVMBuildTrunc(in->builder, value, ptx_integer_type(in, in->type->width), "")));
        value =
            ir_call(g, narrows ? "__minicc_cpu_float_to_byte" : "__minicc_cpu_byte_to_float",
                    narrows ? g->i32 : LLVMFloatTypeInContext(g->context), VALUES(value, ir_i32(g, element)));
        ir_mark_pure(g, value);
        halves[i] = narrows ? LLVMBuildTrunc(in->builder, value, g->i8, "")
                            : operation_call(g, conversion, &value, 1);
    }
    return cpu_join_halves(g, halves[0], halves[1]);
}

static LLVMValueRef convert_plainly(PtxInstruction *in) {
    DeviceOperation conversion = ptx_operation(in, DEVICE_CONVERT);
    const Format *from = conversion.source;
    in->has_failed |= !from || from->lanes > 1;
    if (in->has_failed) return ir_i32(in->g, 0);
    if (from->kind != 'f' && in->type->kind != 'f')
        return convert_integer(in, from, conversion.modes & MODE_SATURATES);
    bool stays_finite = in->type->kind == 'f' && in->type->width == 16 && ptx_take(in, "satfinite");
    conversion.format = format_of_lane(in->type);
    LLVMValueRef results[2] = {0};
    for (unsigned i = 0; i < in->type->lanes; i++) {
        results[i] = ptx_operate(in, conversion, VALUES(ptx_read(in, ptx_operand(in, i + 1), from)));
        if (stays_finite) results[i] = kept_finite(in, results[i], conversion.format, 1);
    }
    // Of two sources, the first goes to the upper lane.
    return results[1] && !in->has_failed ? cpu_join_halves(in->g, results[1], results[0]) : results[0];
}

void ptx_translate_conversion(PtxInstruction *in) {
    int byte = ptx_take_any(in, (const char *const[]){"e4m3x2", "e5m2x2", NULL});
    if (byte >= 0)
        ptx_result(in, convert_bytes(in, byte ? MINICC_E5M2 : MINICC_E4M3));
    else if (ptx_take(in, "tf32"))
        ptx_result(in, round_to_tensor_float(in));
    else
        ptx_result(in, ptx_take(in, "pack") ? pack_integers(in) : convert_plainly(in));
}
