// PTX's floating-point instructions, and its conversions.
#include "codegen/target/cpu/ptx/ptx.h"

#include <string.h>

static void translate_division(PtxInstruction *in) {
    ptx_take(in, "full");
    ptx_translate_plainly(in);
}

static void translate_copy_sign(PtxInstruction *in) {
    LLVMValueRef sign = ptx_source(in, 1), magnitude = ptx_source(in, 2);
    LLVMValueRef rest = LLVMBuildLShr(in->builder, ir_constant_like(sign, -1), ir_constant_like(sign, 1), "");
    LLVMValueRef changes =
        LLVMBuildAnd(in->builder, LLVMBuildXor(in->builder, sign, magnitude, ""), rest, "");
    ptx_result(in, LLVMBuildXor(in->builder, sign, changes, ""));
}

LLVMValueRef ptx_read_exactly(PtxInstruction *in, unsigned position, const Format *format, bool flushes) {
    DeviceOperation widening = {.code = DEVICE_CONVERT,
                                .format = format_named("f64"),
                                .source = format_of_lane(format),
                                .modes = flushes ? MODE_FLUSHES : 0};
    in->has_failed |= format->lanes > 1;
    return operation_call(in->g, widening, VALUES(ptx_read(in, ptx_operand(in, position), widening.source)));
}

static void translate_comparison(PtxInstruction *in) {
    static const char *const names[] = {"eq",  "ne",  "lt",  "le",  "gt",  "ge",  "equ", "neu",
                                        "ltu", "leu", "gtu", "geu", "num", "nan", NULL};
    static const LLVMRealPredicate predicates[] = {
        LLVMRealOEQ, LLVMRealONE, LLVMRealOLT, LLVMRealOLE, LLVMRealOGT, LLVMRealOGE, LLVMRealUEQ,
        LLVMRealUNE, LLVMRealULT, LLVMRealULE, LLVMRealUGT, LLVMRealUGE, LLVMRealORD, LLVMRealUNO};
    const Format *type = strcmp(in->opcode, "set") == 0 ? in->types[1] : in->type;
    bool flushes = ptx_take(in, "ftz");
    int relation = ptx_take_any(in, names);
    in->has_failed |= relation < 0;
    if (in->has_failed) return;
    ptx_finish_comparison(in, LLVMBuildFCmp(in->builder, predicates[relation],
                                            ptx_read_exactly(in, 1, type, flushes),
                                            ptx_read_exactly(in, 2, type, flushes), ""));
}

static void translate_test(PtxInstruction *in) {
    static const char *const names[] = {"finite", "infinite",  "number", "notanumber",
                                        "normal", "subnormal", NULL};
    static const int classes[] = {0x1f8, 0x204, 0x3fc, 0x003, 0x168, 0x090}; // as llvm.is.fpclass takes them
    int test = ptx_take_any(in, names);
    in->has_failed |= test < 0 || in->type->width < 32;
    if (in->has_failed) return;
    LLVMValueRef value = LLVMBuildBitCast(in->builder, ptx_source(in, 1), format_type(in->g, in->type), "");
    ptx_result(in, ir_intrinsic_on(in->g, "llvm.is.fpclass", VALUES(value, ir_i32(in->g, classes[test]))));
}

// ---- cvt ----

static LLVMValueRef convert_integer(PtxInstruction *in, const Format *from, bool saturates) {
    LLVMTypeRef wide = ptx_integer_type(in, 128);
    LLVMValueRef value =
        LLVMBuildIntCast2(in->builder, ptx_read(in, ptx_operand(in, 1), from), wide, from->kind == 's', "");
    if (saturates) {
        bool is_signed = in->type->kind == 's';
        Bits limit = (Bits)1 << (in->type->width - is_signed);
        value = ir_intrinsic_on(in->g, "llvm.smin", VALUES(value, llvm_integer(wide, limit - 1)));
        value =
            ir_intrinsic_on(in->g, "llvm.smax", VALUES(value, llvm_integer(wide, is_signed ? -limit : 0)));
    }
    return LLVMBuildTrunc(in->builder, value, ptx_integer_type(in, in->type->width), "");
}

static void translate_conversion(PtxInstruction *in) {
    DeviceOperation conversion = ptx_operation(in, DEVICE_CONVERT);
    const Format *from = conversion.source;
    in->has_failed |= !from || from->lanes > 1;
    if (in->has_failed) return;
    if (from->kind != 'f' && in->type->kind != 'f') {
        ptx_result(in, convert_integer(in, from, conversion.modes & MODE_SATURATES));
        return;
    }
    // Of two sources, the first goes to the upper lane.
    conversion.format = format_of_lane(in->type);
    LLVMValueRef result = ptx_operate(in, conversion, VALUES(ptx_read(in, ptx_operand(in, 1), from)));
    if (in->type->lanes > 1) {
        LLVMValueRef low = ptx_operate(in, conversion, VALUES(ptx_read(in, ptx_operand(in, 2), from)));
        if (!in->has_failed) result = cpu_join_halves(in->g, low, result);
    }
    ptx_result(in, result);
}

const PtxOpcode ptx_floating_opcodes[] = {
    {"add", ptx_translate_plainly, "f", DEVICE_ADD},
    {"sub", ptx_translate_plainly, "f", DEVICE_SUBTRACT},
    {"mul", ptx_translate_plainly, "f", DEVICE_MULTIPLY},
    {"div", translate_division, "f", DEVICE_DIVIDE},
    {"fma", ptx_translate_plainly, "f", DEVICE_MULTIPLY_ADD},
    {"mad", ptx_translate_plainly, "f", DEVICE_MULTIPLY_ADD},
    {"rcp", ptx_translate_plainly, "f", DEVICE_RECIPROCAL},
    {"sqrt", ptx_translate_plainly, "f", DEVICE_SQUARE_ROOT},
    {"rsqrt", ptx_translate_plainly, "f", DEVICE_RECIPROCAL_ROOT},
    {"sin", ptx_translate_plainly, "f", DEVICE_SINE},
    {"cos", ptx_translate_plainly, "f", DEVICE_COSINE},
    {"ex2", ptx_translate_plainly, "f", DEVICE_POWER_OF_TWO},
    {"lg2", ptx_translate_plainly, "f", DEVICE_LOGARITHM},
    {"tanh", ptx_translate_plainly, "f", DEVICE_TANH},
    {"abs", ptx_translate_plainly, "f", DEVICE_MAGNITUDE},
    {"neg", ptx_translate_plainly, "f", DEVICE_NEGATE},
    {"min", ptx_translate_plainly, "f", DEVICE_MINIMUM},
    {"max", ptx_translate_plainly, "f", DEVICE_MAXIMUM},
    {"copysign", translate_copy_sign, "f", 0},
    {"setp", translate_comparison, "f", 0},
    {"set", translate_comparison, "f", 0},
    {"testp", translate_test, "f", 0},
    {"cvt", translate_conversion, "usf", 0},
    {0},
};
