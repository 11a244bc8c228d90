// PTX's floating-point instructions.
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

static LLVMValueRef read_lane_exactly(PtxInstruction *in, unsigned position, const Format *format,
                                      bool flushes, unsigned lane) {
    DeviceOperation widening = {.code = DEVICE_CONVERT,
                                .format = format_named("f64"),
                                .source = format_of_lane(format),
                                .modes = flushes ? MODE_FLUSHES : 0};
    LLVMValueRef bits = ptx_with(in, ptx_read(in, ptx_operand(in, position), format), LLVMLShr,
                                 (int64_t)lane * format->width);
    return operation_call(in->g, widening,
                          VALUES(LLVMBuildTrunc(in->builder, bits, ptx_integer_type(in, format->width), "")));
}

LLVMValueRef ptx_read_exactly(PtxInstruction *in, unsigned position, const Format *format, bool flushes) {
    in->has_failed |= format->lanes > 1;
    return read_lane_exactly(in, position, format, flushes, 0);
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
    LLVMValueRef holds[2] = {0};
    for (unsigned lane = 0; lane < type->lanes; lane++)
        holds[lane] =
            LLVMBuildFCmp(in->builder, predicates[relation], read_lane_exactly(in, 1, type, flushes, lane),
                          read_lane_exactly(in, 2, type, flushes, lane), "");
    ptx_finish_comparison(in, holds[0], holds[1]);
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
    {"cvt", ptx_translate_conversion, "usf", 0},
    {0},
};
