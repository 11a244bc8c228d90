// The integer functions (OpenCL C 6.12.3).
#include "codegen/lower/opencl/build.h"

static LLVMValueRef widened(const BuiltinCall *call, LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeRef wide = shaped_like(type, LLVMIntTypeInContext(call->g->context, 2 * lane_bits(type)));
    return LLVMBuildIntCast2(call->g->builder, value, wide, call->is_signed, "");
}

static LLVMValueRef wide_product(const BuiltinCall *call) {
    LLVMValueRef left = widened(call, call->arguments[0]);
    return build_multiply(call->g, left, widened(call, call->arguments[1]));
}

static LLVMValueRef shifted_down(const BuiltinCall *call, LLVMValueRef value, unsigned count) {
    return LLVMBuildBinOp(call->g->builder, call->is_signed ? LLVMAShr : LLVMLShr, value,
                          integer_like(value, count), "");
}

static LLVMValueRef plus_third(const BuiltinCall *call, LLVMValueRef product) {
    return call->count > 2 ? build_add(call->g, product, call->arguments[2]) : product;
}

static LLVMValueRef multiply_high(const BuiltinCall *call) {
    LLVMValueRef high = shifted_down(call, wide_product(call), lane_bits(call->result));
    return plus_third(call, LLVMBuildTrunc(call->g->builder, high, call->result, ""));
}

static LLVMValueRef mad_saturated(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef sum = wide_product(call);
    sum = build_add(g, sum, widened(call, call->arguments[2]));
    LLVMValueRef highest = LLVMConstAllOnes(call->result);
    if (call->is_signed) {
        highest = LLVMBuildLShr(g->builder, highest, integer_like(highest, 1), "");
        sum = build_max(g, sum, widened(call, LLVMBuildNot(g->builder, highest, "")), true);
    }
    return LLVMBuildTrunc(g->builder, build_min(g, sum, widened(call, highest), call->is_signed),
                          call->result, "");
}

// x + y is 2 (x & y) + (x ^ y), and also 2 (x | y) - (x ^ y); neither half overflows.
static LLVMValueRef halving_add(const BuiltinCall *call, LLVMValueRef x, LLVMValueRef y) {
    Codegen *g = call->g;
    LLVMValueRef half_difference = shifted_down(call, LLVMBuildXor(g->builder, x, y, ""), 1);
    if (call->operation == OP_HALVING_ADD) return build_add(g, build_and(g, x, y), half_difference);
    return build_subtract(g, build_or(g, x, y), half_difference);
}

static LLVMValueRef absolute_difference(const BuiltinCall *call, LLVMValueRef x, LLVMValueRef y) {
    LLVMValueRef larger = build_max(call->g, x, y, call->is_signed);
    return build_subtract(call->g, larger, build_min(call->g, x, y, call->is_signed));
}

static LLVMValueRef upsample(const BuiltinCall *call, LLVMValueRef high, LLVMValueRef low) {
    LLVMBuilderRef builder = call->g->builder;
    high = widened(call, high);
    high = LLVMBuildShl(builder, high, integer_like(high, lane_bits(call->result) / 2), "");
    return build_or(call->g, high, LLVMBuildZExt(builder, low, call->result, ""));
}

static LLVMValueRef factor_at(const BuiltinCall *call, unsigned argument, unsigned index) {
    Codegen *g = call->g;
    LLVMValueRef bytes =
        LLVMBuildBitCast(g->builder, call->arguments[argument], LLVMVectorType(g->i8, 4), "");
    return LLVMBuildIntCast2(g->builder, lane_get(g, bytes, index), g->i32, call->detail[argument] == 's',
                             "");
}

// Four products of bytes can't overflow.
static LLVMValueRef sum_of_products(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef sum = ir_i32(g, 0);
    if (g->dialect->gpu_arch < operation_rows[DEVICE_DOT_PRODUCT_4].first_architecture) {
        for (unsigned i = 0; i < 4; i++) {
            LLVMValueRef left = factor_at(call, 0, i);
            sum = build_add(g, sum, build_multiply(g, left, factor_at(call, 1, i)));
        }
        return sum;
    }
    DeviceOperation product = {.code = DEVICE_DOT_PRODUCT_4,
                               .format = format_named(call->detail[0] == 's' ? "s32" : "u32"),
                               .source = format_named(call->detail[1] == 's' ? "s32" : "u32")};
    return operation_call(g, product, VALUES(call->arguments[0], call->arguments[1], sum));
}

static LLVMValueRef integer_dot(const BuiltinCall *call) {
    LLVMValueRef sum = sum_of_products(call);
    if (call->count == 2) return sum;
    return build_intrinsic(call->g, type_is_signed(call->types[2]) ? "llvm.sadd.sat" : "llvm.uadd.sat",
                           VALUES(sum, call->arguments[2]));
}

LLVMValueRef opencl_emit_integer(BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef x = call->arguments[0], y = call->arguments[1];
    LLVMValueRef is_ever_poison = LLVMConstNull(g->i1);
    switch (call->operation) {
    case OP_ABS: return call->is_signed ? build_intrinsic(g, "llvm.abs", VALUES(x, is_ever_poison)) : x;
    case OP_ABS_DIFFERENCE: return absolute_difference(call, x, y);
    case OP_HALVING_ADD:
    case OP_ROUNDED_HALVING_ADD: return halving_add(call, x, y);
    case OP_COUNT_ZEROS: return build_intrinsic(g, call->detail, VALUES(x, is_ever_poison));
    case OP_MULTIPLY_HIGH: return multiply_high(call);
    // Beyond 24 bits the result is the implementation's to choose, and a full product is the faster.
    case OP_MULTIPLY_24: return plus_third(call, build_multiply(g, x, y));
    case OP_MAD_SATURATED: return mad_saturated(call);
    case OP_ROTATE: return build_intrinsic(g, "llvm.fshl", VALUES(x, x, y));
    case OP_INTEGER_DOT: return integer_dot(call);
    default: return upsample(call, x, y);
    }
}
