// PTX's floating-point arithmetic, and its conversions. An approximate instruction gives the exact result.
#include "codegen/target/cpu/ptx/ptx.h"
#include "runtime/include/minicc/cpu_math.h"

#include <math.h>
#include <string.h>

// The modifiers that any floating-point instruction may have.
typedef struct Modes {
    int rounding; // a MiniccRounding
    bool flushes;
    bool saturates;
    bool rectifies;
} Modes;

typedef LLVMValueRef LaneOperation(PtxInstruction *in, Modes modes, LLVMValueRef *operands);

static bool is(const PtxInstruction *in, const char *opcode) { return strcmp(in->opcode, opcode) == 0; }

static LLVMTypeRef single_type(PtxInstruction *in) { return LLVMFloatTypeInContext(in->g->context); }

static LLVMTypeRef double_type(PtxInstruction *in) { return LLVMDoubleTypeInContext(in->g->context); }

static LLVMValueRef real_like(LLVMValueRef value, double number) {
    return LLVMConstReal(LLVMTypeOf(value), number);
}

static LLVMValueRef intrinsic(PtxInstruction *in, const char *name, LLVMValueRef *arguments, unsigned count) {
    return ir_intrinsic(in->g, name, LLVMTypeOf(arguments[0]), arguments, count);
}

static LLVMValueRef call_pure(PtxInstruction *in, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count) {
    LLVMValueRef call = ir_call(in->g, name, result, arguments, count);
    ir_mark_pure(in->g, call);
    return call;
}

LLVMValueRef ptx_decode(PtxInstruction *in, LLVMValueRef bits, const PtxType *type) {
    if (type->width == 64) return LLVMBuildBitCast(in->builder, bits, double_type(in), "");
    LLVMValueRef word = LLVMBuildZExt(in->builder, bits, in->g->i32, "");
    if (type->exponent_bits == 5)
        return call_pure(in, "__minicc_cpu_half_to_float", single_type(in), VALUES(word));
    if (type->width == 16) word = LLVMBuildShl(in->builder, word, ir_i32(in->g, 16), "");
    return LLVMBuildBitCast(in->builder, word, single_type(in), "");
}

LLVMValueRef ptx_encode(PtxInstruction *in, LLVMValueRef value, const PtxType *type, int rounding) {
    Codegen *g = in->g;
    LLVMTypeRef bits = ptx_integer_type(in, type->width);
    LLVMTypeRef native = type->width == 64 ? double_type(in) : single_type(in);
    if (type->width >= 32 && (rounding == MINICC_ROUND_NEAREST || LLVMTypeOf(value) == native))
        return LLVMBuildBitCast(in->builder, LLVMBuildFPCast(in->builder, value, native, ""), bits, "");
    LLVMValueRef exact = LLVMBuildFPCast(in->builder, value, LLVMX86FP80TypeInContext(g->context), "");
    LLVMValueRef encoded =
        call_pure(in, "__minicc_cpu_encode", g->i64,
                  VALUES(exact, ir_i32(g, type->exponent_bits),
                         ir_i32(g, type->width - 1 - type->exponent_bits), ir_i32(g, rounding)));
    return LLVMBuildTrunc(in->builder, encoded, bits, "");
}

static Modes take_modes(PtxInstruction *in) {
    ptx_ignore(in, (const char *const[]){"approx", "full", NULL});
    int rounding = ptx_take_any(in, (const char *const[]){"rn", "rz", "rp", "rm", NULL});
    return (Modes){rounding < 0 ? MINICC_ROUND_NEAREST : rounding, ptx_take(in, "ftz"), ptx_take(in, "sat"),
                   ptx_take(in, "relu")};
}

static LLVMValueRef flushed(PtxInstruction *in, LLVMValueRef value, const PtxType *type) {
    double least_normal = ldexp(1, 2 - (1 << (type->exponent_bits - 1)));
    LLVMValueRef is_tiny = LLVMBuildFCmp(in->builder, LLVMRealOLT, intrinsic(in, "llvm.fabs", VALUES(value)),
                                         real_like(value, least_normal), "");
    return LLVMBuildSelect(in->builder, is_tiny,
                           intrinsic(in, "llvm.copysign", VALUES(real_like(value, 0), value)), value, "");
}

static LLVMValueRef read_lane(PtxInstruction *in, unsigned position, const PtxType *type, unsigned lane,
                              Modes modes) {
    LLVMValueRef bits = ptx_read(in, ptx_operand(in, position), type);
    if (lane) bits = LLVMBuildLShr(in->builder, bits, ir_constant_like(bits, type->width), "");
    LLVMValueRef value =
        ptx_decode(in, LLVMBuildTrunc(in->builder, bits, ptx_integer_type(in, type->width), ""), type);
    return modes.flushes ? flushed(in, value, type) : value;
}

// Adds a lane to the bits of the result so far, which may be null.
static LLVMValueRef add_lane(PtxInstruction *in, LLVMValueRef result, LLVMValueRef value, Modes modes) {
    LLVMBuilderRef builder = in->builder;
    LLVMValueRef zero = real_like(value, 0);
    if (modes.flushes) value = flushed(in, value, in->type);
    if (modes.saturates || modes.rectifies) {
        LLVMValueRef is_low =
            LLVMBuildFCmp(builder, modes.saturates ? LLVMRealULE : LLVMRealOLT, value, zero, "");
        value = LLVMBuildSelect(builder, is_low, zero, value, "");
    }
    if (modes.saturates) value = intrinsic(in, "llvm.minnum", VALUES(value, real_like(value, 1)));
    LLVMValueRef bits = ptx_encode(in, value, in->type, modes.rounding);
    if (!result) return bits;
    bits = LLVMBuildShl(builder, LLVMBuildZExt(builder, bits, in->g->i32, ""), ir_i32(in->g, 16), "");
    return LLVMBuildOr(builder, bits, LLVMBuildZExt(builder, result, in->g->i32, ""), "");
}

static void translate_lanes(PtxInstruction *in, unsigned count, LaneOperation *operation) {
    Modes modes = take_modes(in);
    LLVMValueRef result = NULL;
    in->has_failed |= in->operands.count != count + 1;
    for (unsigned lane = 0; lane < in->type->lanes; lane++) {
        LLVMValueRef operands[3];
        for (unsigned i = 0; i < 3; i++) {
            operands[i] = i < count ? read_lane(in, i + 1, in->type, lane, modes) : operands[0];
            // In a double, the sum or product of narrow numbers is as good as exact until it is encoded.
            if (in->type->width == 16)
                operands[i] = LLVMBuildFPCast(in->builder, operands[i], double_type(in), "");
        }
        result = add_lane(in, result, operation(in, modes, operands), modes);
    }
    ptx_result(in, result);
}

static int operation_of(const PtxInstruction *in) {
    if (is(in, "add")) return MINICC_OPERATION_ADD;
    if (is(in, "sub")) return MINICC_OPERATION_SUBTRACT;
    if (is(in, "mul")) return MINICC_OPERATION_MULTIPLY;
    if (is(in, "sqrt")) return MINICC_OPERATION_SQUARE_ROOT;
    return is(in, "div") || is(in, "rcp") ? MINICC_OPERATION_DIVIDE : MINICC_OPERATION_FUSED;
}

// The GPU multiplies by the reciprocal, and takes that as zero if it is subnormal.
static LLVMValueRef approximate_quotient(PtxInstruction *in, LLVMValueRef x, LLVMValueRef y) {
    LLVMValueRef is_huge = LLVMBuildFCmp(in->builder, LLVMRealOGT, intrinsic(in, "llvm.fabs", VALUES(y)),
                                         real_like(y, 0x1p126), "");
    LLVMValueRef infinite = intrinsic(in, "llvm.copysign", VALUES(real_like(y, INFINITY), y));
    return LLVMBuildFDiv(in->builder, x, LLVMBuildSelect(in->builder, is_huge, infinite, y, ""), "");
}

static LLVMValueRef rounded_operation(PtxInstruction *in, Modes modes, LLVMValueRef *operands) {
    static const LLVMOpcode opcodes[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv};
    int operation = operation_of(in);
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    if (is(in, "rcp")) operands[0] = real_like(operands[0], 1);
    if (modes.rounding != MINICC_ROUND_NEAREST)
        return call_pure(in, type == double_type(in) ? "__minicc_cpu_rounded" : "__minicc_cpu_roundedf", type,
                         VALUES(ir_i32(in->g, operation), ir_i32(in->g, modes.rounding), operands[0],
                                operands[1], operands[2]));
    if (operation == MINICC_OPERATION_FUSED) return intrinsic(in, "llvm.fma", operands, 3);
    if (operation == MINICC_OPERATION_SQUARE_ROOT) return intrinsic(in, "llvm.sqrt", operands, 1);
    if (is(in, "div") && strstr(in->text, ".approx"))
        return approximate_quotient(in, operands[0], operands[1]);
    return LLVMBuildBinOp(in->builder, opcodes[operation], operands[0], operands[1], "");
}

static void translate_arithmetic(PtxInstruction *in) {
    unsigned count = is(in, "rcp") || is(in, "sqrt") ? 1 : operation_of(in) == MINICC_OPERATION_FUSED ? 3 : 2;
    translate_lanes(in, count, rounded_operation);
}

static LLVMValueRef unary_operation(PtxInstruction *in, Modes modes, LLVMValueRef *operands) {
    static const char *const intrinsics[][2] = {{"abs", "llvm.fabs"}, {"sin", "llvm.sin"},
                                                {"cos", "llvm.cos"},  {"ex2", "llvm.exp2"},
                                                {"lg2", "llvm.log2"}, {"tanh", "llvm.tanh"}};
    (void)modes;
    for (size_t i = 0; i < ARRAY_LENGTH(intrinsics); i++)
        if (is(in, intrinsics[i][0])) return intrinsic(in, intrinsics[i][1], operands, 1);
    if (is(in, "neg")) return LLVMBuildFNeg(in->builder, operands[0], "");
    return cpu_call_math(in->g, "rsqrt", LLVMTypeOf(operands[0]), operands, 1);
}

static void translate_unary(PtxInstruction *in) { translate_lanes(in, 1, unary_operation); }

static LLVMValueRef binary_operation(PtxInstruction *in, Modes modes, LLVMValueRef *operands) {
    static const char *const names[2][2] = {{"llvm.maximumnum", "llvm.minimumnum"},
                                            {"llvm.maximum", "llvm.minimum"}};
    (void)modes;
    if (is(in, "copysign")) return intrinsic(in, "llvm.copysign", VALUES(operands[1], operands[0]));
    return intrinsic(in, names[strstr(in->text, ".NaN") != NULL][is(in, "min")], operands, 2);
}

static void translate_binary(PtxInstruction *in) {
    ptx_take(in, "NaN");
    translate_lanes(in, 2, binary_operation);
}

static void translate_comparison(PtxInstruction *in) {
    static const char *const names[] = {"eq",  "ne",  "lt",  "le",  "gt",  "ge",  "equ", "neu",
                                        "ltu", "leu", "gtu", "geu", "num", "nan", NULL};
    static const LLVMRealPredicate predicates[] = {
        LLVMRealOEQ, LLVMRealONE, LLVMRealOLT, LLVMRealOLE, LLVMRealOGT, LLVMRealOGE, LLVMRealUEQ,
        LLVMRealUNE, LLVMRealULT, LLVMRealULE, LLVMRealUGT, LLVMRealUGE, LLVMRealORD, LLVMRealUNO};
    const PtxType *type = is(in, "set") ? in->types[1] : in->type;
    Modes modes = take_modes(in);
    int relation = ptx_take_any(in, names);
    in->has_failed |= relation < 0 || type->lanes > 1;
    if (in->has_failed) return;
    ptx_finish_comparison(in,
                          LLVMBuildFCmp(in->builder, predicates[relation], read_lane(in, 1, type, 0, modes),
                                        read_lane(in, 2, type, 0, modes), ""));
}

static void translate_test(PtxInstruction *in) {
    static const char *const names[] = {"finite", "infinite",  "number", "notanumber",
                                        "normal", "subnormal", NULL};
    static const int classes[] = {0x1f8, 0x204, 0x3fc, 0x003, 0x168, 0x090}; // as llvm.is.fpclass takes them
    int test = ptx_take_any(in, names);
    in->has_failed |= test < 0;
    if (in->has_failed) return;
    LLVMValueRef value = read_lane(in, 1, in->type, 0, (Modes){0});
    ptx_result(in, intrinsic(in, "llvm.is.fpclass", VALUES(value, ir_i32(in->g, classes[test]))));
}

// ---- cvt ----

static LLVMValueRef convert_integer(PtxInstruction *in, const PtxType *from, Modes modes) {
    LLVMTypeRef wide = ptx_integer_type(in, 128);
    LLVMValueRef value =
        LLVMBuildIntCast2(in->builder, ptx_read(in, ptx_operand(in, 1), from), wide, from->kind == 's', "");
    if (modes.saturates) {
        bool is_signed = in->type->kind == 's';
        Bits limit = (Bits)1 << (in->type->width - is_signed);
        value = intrinsic(in, "llvm.smin", VALUES(value, llvm_integer(wide, limit - 1)));
        value = intrinsic(in, "llvm.smax", VALUES(value, llvm_integer(wide, is_signed ? -limit : 0)));
    }
    return LLVMBuildTrunc(in->builder, value, ptx_integer_type(in, in->type->width), "");
}

// The source, in a floating type that holds it exactly.
static LLVMValueRef read_exactly(PtxInstruction *in, unsigned position, const PtxType *from, Modes modes) {
    if (from->kind == 'f') return read_lane(in, position, from, 0, modes);
    LLVMTypeRef type = from->width < 64 ? double_type(in) : LLVMX86FP80TypeInContext(in->g->context);
    return LLVMBuildCast(in->builder, from->kind == 's' ? LLVMSIToFP : LLVMUIToFP,
                         ptx_read(in, ptx_operand(in, position), from), type, "");
}

static void translate_conversion(PtxInstruction *in) {
    static const char *const whole_roundings[] = {"llvm.rint", "llvm.trunc", "llvm.ceil", "llvm.floor"};
    const PtxType *from = in->types[1];
    in->has_failed |= !from || from->lanes > 1;
    if (in->has_failed) return;
    Modes modes = take_modes(in);
    if (from->kind != 'f' && in->type->kind != 'f') {
        ptx_result(in, convert_integer(in, from, modes));
        return;
    }
    // Of two sources, the first goes to the upper lane.
    LLVMValueRef value = read_exactly(in, in->type->lanes, from, modes);
    int whole = ptx_take_any(in, (const char *const[]){"rni", "rzi", "rpi", "rmi", NULL});
    if (whole >= 0) value = intrinsic(in, whole_roundings[whole], VALUES(value));
    if (in->type->kind != 'f') {
        LLVMTypeRef type = ptx_integer_type(in, in->type->width);
        ptx_result(in, cpu_saturating_conversion(in->g, value, type, in->type->kind == 's'));
        return;
    }
    modes.flushes &= in->type->width == 32;
    LLVMValueRef result = add_lane(in, NULL, value, modes);
    ptx_result(in,
               in->type->lanes > 1 ? add_lane(in, result, read_exactly(in, 1, from, modes), modes) : result);
}

const PtxOpcode ptx_floating_opcodes[] = {
    {"add", translate_arithmetic, "f"},   {"sub", translate_arithmetic, "f"},
    {"mul", translate_arithmetic, "f"},   {"div", translate_arithmetic, "f"},
    {"fma", translate_arithmetic, "f"},   {"mad", translate_arithmetic, "f"},
    {"rcp", translate_arithmetic, "f"},   {"sqrt", translate_arithmetic, "f"},
    {"abs", translate_unary, "f"},        {"neg", translate_unary, "f"},
    {"rsqrt", translate_unary, "f"},      {"sin", translate_unary, "f"},
    {"cos", translate_unary, "f"},        {"ex2", translate_unary, "f"},
    {"lg2", translate_unary, "f"},        {"tanh", translate_unary, "f"},
    {"min", translate_binary, "f"},       {"max", translate_binary, "f"},
    {"copysign", translate_binary, "f"},  {"setp", translate_comparison, "f"},
    {"set", translate_comparison, "f"},   {"testp", translate_test, "f"},
    {"cvt", translate_conversion, "usf"}, {0},
};
