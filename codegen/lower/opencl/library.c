// The math functions of one float or double. Most are the C library's, which each device provides. Those
// that it lacks, or that OpenCL C 7.5 defines otherwise, are built from them here.
#include "codegen/lower/opencl/build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Operands {
    LLVMValueRef x, y;
    LLVMValueRef second_result;
} Operands;

// The C library's own names are the program's to define.
static LLVMValueRef call_c(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                           unsigned count) {
    const char *symbol = arena_format(g->arena, "__minicc_math_%s%s", name,
                                      ir_is_type(arguments[0], LLVMFloatTypeKind) ? "f" : "");
    return ir_call(g, symbol, result, arguments, count);
}

static LLVMValueRef libm(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count) {
    return call_c(g, name, LLVMTypeOf(arguments[0]), arguments, count);
}

static LLVMValueRef nan_if(Codegen *g, LLVMValueRef test, LLVMValueRef otherwise) {
    return build_select(g, test, real_like(otherwise, NAN), otherwise);
}

static LLVMValueRef to_real(Codegen *g, LLVMValueRef integer, LLVMValueRef like) {
    return LLVMBuildSIToFP(g->builder, integer, LLVMTypeOf(like), "");
}

static LLVMValueRef is_odd(Codegen *g, LLVMValueRef integer) {
    return LLVMBuildTrunc(g->builder, integer, g->i1, "");
}

static LLVMValueRef half_turns(Codegen *g, LLVMValueRef radians) {
    return build_divide(g, radians, real_like(radians, M_PI));
}

static LLVMValueRef arc_cosine_pi(Codegen *g, Operands *o) {
    return half_turns(g, libm(g, "acos", VALUES(o->x)));
}
static LLVMValueRef arc_sine_pi(Codegen *g, Operands *o) {
    return half_turns(g, libm(g, "asin", VALUES(o->x)));
}
static LLVMValueRef arc_tangent_pi(Codegen *g, Operands *o) {
    return half_turns(g, libm(g, "atan", VALUES(o->x)));
}

static LLVMValueRef arc_tangent_2_pi(Codegen *g, Operands *o) {
    return half_turns(g, libm(g, "atan2", VALUES(o->x, o->y)));
}

static LLVMValueRef tangent_pi(Codegen *g, Operands *o) {
    LLVMValueRef sine = libm(g, "sinpi", VALUES(o->x));
    return build_divide(g, sine, libm(g, "cospi", VALUES(o->x)));
}

// glibc's double is up to 4 ulps off, where 2 are allowed, so it gets one step of Newton's method.
static LLVMValueRef cube_root(Codegen *g, Operands *o) {
    LLVMValueRef guess = libm(g, "cbrt", VALUES(o->x));
    if (g->target->has_device_library || ir_is_type(guess, LLVMFloatTypeKind)) return guess;
    LLVMValueRef excess = build_subtract(g, guess, build_divide(g, o->x, build_multiply(g, guess, guess)));
    LLVMValueRef better = build_subtract(g, guess, build_divide(g, excess, real_like(guess, 3)));
    return build_select(g, is_nan(g, better), guess, better);
}

static LLVMValueRef sine_and_cosine(Codegen *g, Operands *o) {
    o->second_result = libm(g, "cos", VALUES(o->x));
    return libm(g, "sin", VALUES(o->x));
}

static LLVMValueRef exponent(Codegen *g, Operands *o) {
    return build_select(g, is_nan(g, o->x), ir_i32(g, INT32_MAX), call_c(g, "ilogb", g->i32, VALUES(o->x)));
}

static LLVMValueRef with_stored_result(Codegen *g, Operands *o, const char *name, LLVMTypeRef stored) {
    unsigned size = lane_bits(stored) / 8;
    LLVMValueRef slot = ir_alloca(g, stored, size);
    LLVMValueRef result = libm(g, name, VALUES(o->x, slot));
    o->second_result = ir_load(g, stored, slot, size);
    return result;
}

static LLVMValueRef split_exponent(Codegen *g, Operands *o) {
    return with_stored_result(g, o, "frexp", g->i32);
}
static LLVMValueRef split_whole(Codegen *g, Operands *o) {
    return with_stored_result(g, o, "modf", LLVMTypeOf(o->x));
}

// Gamma is negative between an odd negative integer and the next above. At its poles the sign is 0.
static LLVMValueRef log_gamma_and_sign(Codegen *g, Operands *o) {
    LLVMValueRef whole = build_floor(g, o->x);
    LLVMValueRef half = build_multiply(g, whole, real_like(whole, 0.5));
    LLVMValueRef is_even = LLVMBuildFCmp(g->builder, LLVMRealOEQ, half, build_floor(g, half), "");
    LLVMValueRef is_pole = LLVMBuildFCmp(g->builder, LLVMRealUEQ, whole, o->x, "");
    LLVMValueRef below_zero =
        build_select(g, is_pole, ir_i32(g, 0), build_select(g, is_even, ir_i32(g, 1), ir_i32(g, -1)));
    o->second_result = build_select(g, real_is(g, o->x, LLVMRealOGT, 0), ir_i32(g, 1), below_zero);
    return libm(g, "lgamma", VALUES(o->x));
}

static LLVMValueRef by_magnitude(Codegen *g, const Operands *o, LLVMRealPredicate wins, LLVMValueRef tied) {
    LLVMValueRef x = build_magnitude(g, o->x), y = build_magnitude(g, o->y);
    LLVMValueRef otherwise = build_select(g, LLVMBuildFCmp(g->builder, wins, y, x, ""), o->y, tied);
    return build_select(g, LLVMBuildFCmp(g->builder, wins, x, y, ""), o->x, otherwise);
}

static LLVMValueRef larger_magnitude(Codegen *g, Operands *o) {
    return by_magnitude(g, o, LLVMRealOGT, build_max(g, o->x, o->y, true));
}

static LLVMValueRef smaller_magnitude(Codegen *g, Operands *o) {
    return by_magnitude(g, o, LLVMRealOLT, build_min(g, o->x, o->y, true));
}

static LLVMValueRef signed_if_odd(Codegen *g, const Operands *o, LLVMValueRef magnitude) {
    return build_select(g, is_odd(g, o->y), build_copy_sign(g, magnitude, o->x), magnitude);
}

// A float holds only 24 bits of the exponent, so a larger one is applied in two parts.
static LLVMValueRef integer_power(Codegen *g, Operands *o) {
    enum { EXACT_IN_FLOAT = 1 << 24, LOW_PART = 256 };
    LLVMValueRef base = build_magnitude(g, o->x);
    bool is_small = LLVMIsAConstantInt(o->y) && llabs(LLVMConstIntGetSExtValue(o->y)) <= EXACT_IN_FLOAT;
    if (is_small || !ir_is_type(base, LLVMFloatTypeKind))
        return signed_if_odd(g, o, libm(g, "pow", VALUES(base, to_real(g, o->y, base))));
    LLVMValueRef low = LLVMBuildSRem(g->builder, o->y, ir_i32(g, LOW_PART), "");
    LLVMValueRef first = libm(g, "pow", VALUES(base, to_real(g, build_subtract(g, o->y, low), base)));
    return signed_if_odd(g, o, build_multiply(g, first, libm(g, "pow", VALUES(base, to_real(g, low, base)))));
}

// It is NaN wherever exp(y * log(x)) would be.
static LLVMValueRef real_power(Codegen *g, Operands *o) {
    LLVMValueRef x = o->x, y = o->y;
    LLVMValueRef has_infinite_log = build_or(g, real_is(g, x, LLVMRealOEQ, 0), is_infinite(g, x));
    LLVMValueRef is_undefined = build_or(g, real_is(g, x, LLVMRealULT, 0), is_nan(g, y));
    is_undefined = build_or(g, is_undefined, build_and(g, has_infinite_log, real_is(g, y, LLVMRealOEQ, 0)));
    is_undefined = build_or(g, is_undefined, build_and(g, real_is(g, x, LLVMRealOEQ, 1), is_infinite(g, y)));
    return nan_if(g, is_undefined, libm(g, "pow", VALUES(build_magnitude(g, x), y)));
}

// 1/n is rounded by some e, which the factor x^e, close to 1 + e log(x), makes up for.
static LLVMValueRef root(Codegen *g, Operands *o) {
    LLVMValueRef base = build_magnitude(g, o->x), one = real_like(base, 1), n = to_real(g, o->y, base);
    LLVMValueRef inverse = build_divide(g, one, n);
    LLVMValueRef residue =
        build_intrinsic(g, "llvm.fma", VALUES(LLVMBuildFNeg(g->builder, inverse, ""), n, one));
    LLVMValueRef logarithm = libm(g, "log", VALUES(base));
    LLVMValueRef factor =
        build_add(g, one, build_multiply(g, build_multiply(g, residue, inverse), logarithm));
    factor = build_select(g, is_infinite(g, logarithm), one, factor);
    LLVMValueRef result =
        signed_if_odd(g, o, build_multiply(g, libm(g, "pow", VALUES(base, inverse)), factor));
    LLVMValueRef is_imaginary =
        build_and(g, real_is(g, o->x, LLVMRealOLT, 0), LLVMBuildNot(g->builder, is_odd(g, o->y), ""));
    return nan_if(g, build_or(g, is_imaginary, integer_is(g, o->y, LLVMIntEQ, 0)), result);
}

// With a subnormal divisor, glibc loses the sign of a zero.
static LLVMValueRef nearest_remainder(Codegen *g, Operands *o) {
    LLVMValueRef rest = libm(g, "remainder", VALUES(o->x, o->y));
    return build_select(g, real_is(g, rest, LLVMRealOEQ, 0), build_copy_sign(g, rest, o->x), rest);
}

// OpenCL wants seven bits of the quotient, where C promises three.
static LLVMValueRef remainder_and_quotient(Codegen *g, Operands *o) {
    enum { QUOTIENT_RANGE = 128 };
    LLVMValueRef divisor = build_magnitude(g, o->y);
    LLVMValueRef period = build_multiply(g, divisor, real_like(divisor, QUOTIENT_RANGE));
    LLVMValueRef reduced = libm(g, "fmod", VALUES(o->x, period));
    LLVMValueRef rest = nearest_remainder(g, &(Operands){.x = reduced, .y = divisor});
    LLVMValueRef steps = build_subtract(g, build_divide(g, reduced, o->y), build_divide(g, rest, o->y));
    LLVMValueRef quotient = build_saturated(g, build_intrinsic(g, "llvm.rint", VALUES(steps)), g->i32, true);
    o->second_result = LLVMBuildSRem(g->builder, quotient, ir_i32(g, QUOTIENT_RANGE), "");
    return rest;
}

static const struct {
    const char *name;
    LLVMValueRef (*build)(Codegen *, Operands *);
} own_functions[] = {
    {"acospi", arc_cosine_pi},
    {"asinpi", arc_sine_pi},
    {"atanpi", arc_tangent_pi},
    {"atan2pi", arc_tangent_2_pi},
    {"tanpi", tangent_pi},
    {"sincos", sine_and_cosine},
    {"ilogb", exponent},
    {"frexp", split_exponent},
    {"modf", split_whole},
    {"lgamma_r", log_gamma_and_sign},
    {"maxmag", larger_magnitude},
    {"minmag", smaller_magnitude},
    {"pown", integer_power},
    {"powr", real_power},
    {"rootn", root},
    {"cbrt", cube_root},
    {"remainder", nearest_remainder},
    {"remquo", remainder_and_quotient},
};

LLVMValueRef opencl_call_library(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count,
                                 LLVMValueRef *second_result) {
    for (size_t i = 0; i < ARRAY_LENGTH(own_functions); i++) {
        if (strcmp(name, own_functions[i].name) != 0) continue;
        Operands operands = {.x = arguments[0], .y = count > 1 ? arguments[1] : NULL};
        LLVMValueRef result = own_functions[i].build(g, &operands);
        if (second_result) *second_result = operands.second_result;
        return result;
    }
    return libm(g, name, arguments, count);
}
