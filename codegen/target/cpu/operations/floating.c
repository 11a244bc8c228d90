// Floating-point arithmetic and conversions. An approximate operation gives the exact result.
#include "codegen/target/cpu/operations/operations.h"
#include "runtime/include/minicc/cpu_math.h"

#include <math.h>

static LLVMTypeRef double_type(Codegen *g) { return LLVMDoubleTypeInContext(g->context); }

static LLVMValueRef real_like(LLVMValueRef value, double number) {
    return LLVMConstReal(LLVMTypeOf(value), number);
}

static LLVMValueRef magnitude_is(Codegen *g, LLVMValueRef value, LLVMRealPredicate relation, double number) {
    return LLVMBuildFCmp(g->builder, relation, ir_intrinsic_on(g, "llvm.fabs", VALUES(value)),
                         real_like(value, number), "");
}

static LLVMValueRef with_sign_of(Codegen *g, double number, LLVMValueRef value) {
    return ir_intrinsic_on(g, "llvm.copysign", VALUES(real_like(value, number), value));
}

static LLVMValueRef flushed(Codegen *g, LLVMValueRef value, const Format *format) {
    LLVMValueRef is_tiny =
        magnitude_is(g, value, LLVMRealOLT, ldexp(1, 2 - (1 << (format->exponent_bits - 1))));
    return LLVMBuildSelect(g->builder, is_tiny, with_sign_of(g, 0, value), value, "");
}

static LLVMValueRef read_lane(const OperationCall *call, LLVMValueRef value, const Format *format,
                              unsigned lane) {
    Codegen *g = call->g;
    if (lane) value = LLVMBuildLShr(g->builder, value, ir_i32(g, 16), "");
    if (format->lanes > 1) value = LLVMBuildTrunc(g->builder, value, g->i16, "");
    value = cpu_decode(g, value, format);
    return call->operation->modes & MODE_FLUSHES ? flushed(g, value, format) : value;
}

static LLVMValueRef finish_lane(const OperationCall *call, LLVMValueRef value, unsigned modes) {
    Codegen *g = call->g;
    const Format *format = format_of_lane(call->operation->format);
    LLVMValueRef zero = real_like(value, 0);
    if (modes & MODE_FLUSHES) value = flushed(g, value, format);
    if (modes & (MODE_SATURATES | MODE_RECTIFIES)) {
        LLVMValueRef is_low =
            LLVMBuildFCmp(g->builder, modes & MODE_SATURATES ? LLVMRealULE : LLVMRealOLT, value, zero, "");
        value = LLVMBuildSelect(g->builder, is_low, zero, value, "");
    }
    if (modes & MODE_SATURATES) value = ir_intrinsic_on(g, "llvm.minnum", VALUES(value, real_like(value, 1)));
    return cpu_encode(g, value, format, modes & MODE_WHOLE ? TO_NEAREST : call->operation->rounding);
}

static LLVMValueRef call_rounded(Codegen *g, int operation, RoundingMode rounding,
                                 const LLVMValueRef operands[3]) {
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    LLVMValueRef call =
        ir_call(g, type == double_type(g) ? "__minicc_cpu_rounded" : "__minicc_cpu_roundedf", type,
                VALUES(ir_i32(g, operation), ir_i32(g, rounding), operands[0], operands[1], operands[2]));
    ir_mark_pure(g, call);
    return call;
}

// The product of narrow numbers is exact in a double. An addend that is too small to change it may still
// decide a tie, so then the sum is nudged its way.
static LLVMValueRef narrow_multiply_add(Codegen *g, const LLVMValueRef operands[3]) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef addend = operands[2], product = LLVMBuildFMul(builder, operands[0], operands[1], "");
    LLVMValueRef sum = LLVMBuildFAdd(builder, product, addend, "");
    LLVMValueRef is_lost = LLVMBuildAnd(builder, LLVMBuildFCmp(builder, LLVMRealOEQ, sum, product, ""),
                                        magnitude_is(g, sum, LLVMRealOLT, INFINITY), "");
    is_lost = LLVMBuildAnd(builder, is_lost, magnitude_is(g, addend, LLVMRealOGT, 0), "");
    LLVMValueRef nudge = LLVMBuildFMul(builder, ir_intrinsic_on(g, "llvm.copysign", VALUES(sum, addend)),
                                       real_like(sum, 1e-12), "");
    return LLVMBuildSelect(builder, is_lost, LLVMBuildFAdd(builder, sum, nudge, ""), sum, "");
}

static LLVMValueRef compute_rounded(const OperationCall *call, LLVMValueRef x[3]) {
    static const LLVMOpcode opcodes[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv};
    _Static_assert(DEVICE_SQUARE_ROOT - DEVICE_ADD == MINICC_OPERATION_SQUARE_ROOT,
                   "the rows are in that order");
    Codegen *g = call->g;
    const DeviceOperation *operation = call->operation;
    int kind =
        operation->code == DEVICE_RECIPROCAL ? MINICC_OPERATION_DIVIDE : (int)operation->code - DEVICE_ADD;
    if (operation->code == DEVICE_RECIPROCAL) x[0] = real_like(x[0], 1);
    if (operation->rounding != TO_NEAREST) return call_rounded(g, kind, operation->rounding, x);
    if (kind == MINICC_OPERATION_SQUARE_ROOT) return ir_intrinsic_on(g, "llvm.sqrt", x, 1);
    if (kind == MINICC_OPERATION_FUSED)
        return operation->format->width == 16 ? narrow_multiply_add(g, x)
                                              : ir_intrinsic_on(g, "llvm.fma", x, 3);
    // The GPU multiplies by the reciprocal, and takes that as zero if it is subnormal.
    if (operation->code == DEVICE_DIVIDE && (operation->modes & MODE_APPROXIMATES))
        x[1] = LLVMBuildSelect(g->builder, magnitude_is(g, x[1], LLVMRealOGT, 0x1p126),
                               with_sign_of(g, INFINITY, x[1]), x[1], "");
    return LLVMBuildBinOp(g->builder, opcodes[kind], x[0], x[1], "");
}

static LLVMValueRef compute(const OperationCall *call, LLVMValueRef operands[3]) {
    Codegen *g = call->g;
    OperationCode code = call->operation->code;
    if (code == DEVICE_NEGATE) return LLVMBuildFNeg(g->builder, operands[0], "");
    if (code == DEVICE_RECIPROCAL_ROOT)
        return cpu_call_math(g, "rsqrt", LLVMTypeOf(operands[0]), operands, 1);
    if (!call->detail) return compute_rounded(call, operands);
    bool drops_nan = call->count == 2 && !(call->operation->modes & MODE_KEEPS_NAN);
    return ir_intrinsic_on(g, arena_format(g->arena, "llvm.%s%s", call->detail, drops_nan ? "num" : ""),
                           operands, call->count);
}

static LLVMValueRef arithmetic(const OperationCall *call) {
    Codegen *g = call->g;
    const Format *format = call->operation->format;
    LLVMValueRef results[2] = {0};
    for (unsigned lane = 0; lane < format->lanes; lane++) {
        LLVMValueRef operands[3];
        for (unsigned i = 0; i < 3; i++) {
            operands[i] =
                i && i >= call->count ? operands[0] : read_lane(call, call->operands[i], format, lane);
            // In a double, the sum or product of narrow numbers is as good as exact until it is encoded.
            if (format->width == 16)
                operands[i] = LLVMBuildFPCast(g->builder, operands[i], double_type(g), "");
        }
        results[lane] = finish_lane(call, compute(call, operands), call->operation->modes);
    }
    return format->lanes > 1 ? cpu_join_halves(g, results[0], results[1]) : results[0];
}

// A number that rounds to the operation's format as the integer itself would.
static LLVMValueRef integer_as_real(const OperationCall *call) {
    enum { BEYOND_DOUBLE = 0x7ff }; // the bits of a large integer that a double can't hold
    Codegen *g = call->g;
    LLVMBuilderRef builder = g->builder;
    const DeviceOperation *operation = call->operation;
    LLVMOpcode cast = operation->source->kind == 's' ? LLVMSIToFP : LLVMUIToFP;
    LLVMValueRef value = call->operands[0];
    if (operation->rounding == TO_NEAREST && operation->format->width > 16)
        return LLVMBuildCast(builder, cast, value, call->result, "");
    LLVMValueRef nearest = LLVMBuildCast(builder, cast, value, double_type(g), "");
    if (operation->source->width < 64) return nearest;

    LLVMValueRef low = LLVMBuildAnd(builder, value, ir_i64(g, BEYOND_DOUBLE), "");
    LLVMValueRef high = LLVMBuildXor(builder, value, low, "");
    if (operation->format->width == 64) {
        low = LLVMBuildSIToFP(builder, low, double_type(g), "");
        return call_rounded(
            g, MINICC_OPERATION_ADD, operation->rounding,
            (LLVMValueRef[]){LLVMBuildCast(builder, cast, high, double_type(g), ""), low, low});
    }
    // They leave a trace in the next bit.
    LLVMValueRef trace =
        LLVMBuildSelect(builder, LLVMBuildIsNull(builder, low, ""), low, ir_i64(g, BEYOND_DOUBLE + 1), "");
    LLVMValueRef traced =
        LLVMBuildCast(builder, cast, LLVMBuildOr(builder, high, trace, ""), double_type(g), "");
    return LLVMBuildSelect(builder, magnitude_is(g, nearest, LLVMRealOLT, 0x1p53), nearest, traced, "");
}

static LLVMValueRef convert(const OperationCall *call) {
    static const char *const whole_roundings[] = {"llvm.rint", "llvm.trunc", "llvm.ceil", "llvm.floor"};
    const DeviceOperation *operation = call->operation;
    const Format *to = operation->format, *from = operation->source;
    LLVMValueRef value =
        from->kind == 'f' ? read_lane(call, call->operands[0], from, 0) : integer_as_real(call);
    if (operation->modes & MODE_WHOLE)
        value = ir_intrinsic_on(call->g, whole_roundings[operation->rounding], VALUES(value));
    if (to->kind != 'f') return cpu_saturating_conversion(call->g, value, call->result, to->kind == 's');
    return finish_lane(call, value, operation->modes & ~(to->width == 32 ? 0U : MODE_FLUSHES));
}

// A detail names LLVM's intrinsic.
const Lowering cpu_floating_lowerings[] = {
    {DEVICE_ADD, arithmetic, NULL},
    {DEVICE_SUBTRACT, arithmetic, NULL},
    {DEVICE_MULTIPLY, arithmetic, NULL},
    {DEVICE_DIVIDE, arithmetic, NULL},
    {DEVICE_MULTIPLY_ADD, arithmetic, NULL},
    {DEVICE_SQUARE_ROOT, arithmetic, NULL},
    {DEVICE_RECIPROCAL, arithmetic, NULL},
    {DEVICE_RECIPROCAL_ROOT, arithmetic, NULL},
    {DEVICE_SINE, arithmetic, "sin"},
    {DEVICE_COSINE, arithmetic, "cos"},
    {DEVICE_POWER_OF_TWO, arithmetic, "exp2"},
    {DEVICE_LOGARITHM, arithmetic, "log2"},
    {DEVICE_TANH, arithmetic, "tanh"},
    {DEVICE_MAGNITUDE, arithmetic, "fabs"},
    {DEVICE_NEGATE, arithmetic, NULL},
    {DEVICE_MINIMUM, arithmetic, "minimum"},
    {DEVICE_MAXIMUM, arithmetic, "maximum"},
    {DEVICE_CONVERT, convert, NULL},
    {0},
};
