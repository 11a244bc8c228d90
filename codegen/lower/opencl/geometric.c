// The geometric functions (OpenCL C 6.12.5). Halves are computed as floats.
#include "codegen/lower/opencl/build.h"

#include <math.h>

static LLVMValueRef dot(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    LLVMValueRef sum = NULL;
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(left)); i++) {
        LLVMValueRef factor = lane_get(g, left, i);
        LLVMValueRef product = build_multiply(g, factor, lane_get(g, right, i));
        sum = sum ? build_add(g, sum, product) : product;
    }
    return sum;
}

static LLVMValueRef lane_product(Codegen *g, LLVMValueRef left, unsigned i, LLVMValueRef right, unsigned j) {
    LLVMValueRef factor = lane_get(g, left, i % 3);
    return build_multiply(g, factor, lane_get(g, right, j % 3));
}

static LLVMValueRef cross(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    LLVMValueRef result = real_like(left, 0);
    for (unsigned i = 0; i < 3; i++) {
        LLVMValueRef first = lane_product(g, left, i + 1, right, i + 2);
        result = lane_set(g, result, i, build_subtract(g, first, lane_product(g, left, i + 2, right, i + 1)));
    }
    return result;
}

static LLVMValueRef times(Codegen *g, LLVMValueRef vector, LLVMValueRef scalar) {
    return build_multiply(g, vector, spread(g, scalar, LLVMTypeOf(vector)));
}

static LLVMValueRef plain_length(Codegen *g, LLVMValueRef vector) {
    return build_intrinsic(g, "llvm.sqrt", VALUES(dot(g, vector, vector)));
}

static LLVMValueRef largest_magnitude(Codegen *g, LLVMValueRef vector) {
    LLVMValueRef magnitudes = build_magnitude(g, vector), largest = lane_get(g, magnitudes, 0);
    for (unsigned i = 1; i < lane_count(LLVMTypeOf(vector)); i++)
        largest = build_max(g, largest, lane_get(g, magnitudes, i), true);
    return largest;
}

// A power of two that keeps the squares from overflowing or vanishing; with `direction` -1, its inverse.
static LLVMValueRef safe_scale(Codegen *g, LLVMValueRef largest, int direction) {
    bool is_float = ir_is_type(largest, LLVMFloatTypeKind);
    int limit = is_float ? 50 : 480, shift = direction * (is_float ? 100 : 700);
    LLVMValueRef scale = build_select(g, real_is(g, largest, LLVMRealOLT, ldexp(1, -limit)),
                                      real_like(largest, ldexp(1, shift)), real_like(largest, 1));
    return build_select(g, real_is(g, largest, LLVMRealOGT, ldexp(1, limit)),
                        real_like(largest, ldexp(1, -shift)), scale);
}

static LLVMValueRef length(Codegen *g, LLVMValueRef vector) {
    if (!is_vector_type(LLVMTypeOf(vector))) return build_magnitude(g, vector);
    LLVMValueRef largest = largest_magnitude(g, vector);
    LLVMValueRef scaled = plain_length(g, times(g, vector, safe_scale(g, largest, 1)));
    return build_multiply(g, scaled, safe_scale(g, largest, -1));
}

// 7.5.1: zero stays as it is, and beside an infinity every finite element counts as zero.
static LLVMValueRef normalize(Codegen *g, LLVMValueRef vector) {
    LLVMValueRef largest = largest_magnitude(g, vector);
    LLVMValueRef unit = build_copy_sign(g, real_like(vector, 1), vector);
    LLVMValueRef direction =
        build_select(g, is_infinite(g, vector), unit, build_multiply(g, vector, real_like(vector, 0)));
    LLVMValueRef one = real_like(largest, 1);
    LLVMValueRef scale = build_select(g, is_infinite(g, largest), one, safe_scale(g, largest, 1));
    LLVMValueRef finite = build_select(g, is_infinite(g, largest), direction, vector);
    LLVMValueRef size = plain_length(g, times(g, finite, scale));
    // Scaling down comes last, or it would lose the small elements.
    LLVMValueRef result = times(g, finite, build_max(g, scale, one, true));
    result = times(g, result, build_divide(g, one, size));
    result = times(g, result, build_min(g, scale, one, true));
    return build_select(g, real_is(g, size, LLVMRealOEQ, 0), vector, result);
}

static LLVMValueRef fast_normalize(Codegen *g, LLVMValueRef vector) {
    LLVMValueRef square = dot(g, vector, vector);
    LLVMValueRef result = times(g, vector, opencl_call_library(g, "rsqrt", VALUES(square), NULL));
    return build_select(g, real_is(g, square, LLVMRealOEQ, 0), vector, result);
}

static LLVMValueRef compute(Codegen *g, OpenclOperation operation, LLVMValueRef x, LLVMValueRef y) {
    switch (operation) {
    case OP_CROSS: return cross(g, x, y);
    case OP_DOT: return dot(g, x, y);
    case OP_LENGTH: return length(g, y ? build_subtract(g, x, y) : x);
    case OP_FAST_LENGTH: return plain_length(g, y ? build_subtract(g, x, y) : x);
    case OP_NORMALIZE: return normalize(g, x);
    default: return fast_normalize(g, x);
    }
}

LLVMValueRef opencl_emit_geometric(BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef x = without_half(g, call->arguments[0]);
    LLVMValueRef y = call->count > 1 ? without_half(g, call->arguments[1]) : NULL;
    return with_lanes(g, compute(g, call->operation, x, y), lane_type(call->result));
}
