// What takes the place of libdevice on a machine without NVIDIA's toolkit. The build compiles it with minicc,
// and links in the functions of libclc that it names.
#define __device__ __attribute__((device))
#define PUBLIC extern "C" __device__
#define PRIVATE static __device__
#define NAME(name) __nv_##name

// ---- libclc's functions have the symbols of C++ overloads ----

// clang-format off
#define DECLARE(name, parameters)              \
    __device__ double name(parameters(double)); \
    __device__ float name(parameters(float));
#define ONE(real) real a
#define TWO(real) real a, real b
#define THREE(real) real a, real b, real c
#define DEFINE(name, parameters, as_double, as_float)                         \
    DECLARE(name, parameters)                                                 \
    PUBLIC double NAME(name)(parameters(double)) { return as_double; }        \
    PUBLIC float NAME(name##f)(parameters(float)) { return (float)(as_float); }
// Some make an index of their argument, and expect a NaN to give 0.
#define UNARY(name) DEFINE(name, ONE, a != a ? a : name(a), name(a))
#define BINARY(name) DEFINE(name, TWO, name(a, b), name(a, b))
#define DOUBLE_ONLY(name) DECLARE(name, ONE) PUBLIC double NAME(name)(double a) { return a != a ? a : name(a); }

DECLARE(sin, ONE) DECLARE(cos, ONE) DECLARE(exp, ONE)
DECLARE(fabs, ONE) DECLARE(sqrt, ONE) DECLARE(rint, ONE) DECLARE(round, ONE) DECLARE(trunc, ONE)
DECLARE(copysign, TWO) DECLARE(fmax, TWO) DECLARE(fma, THREE)
UNARY(acos) UNARY(acosh) UNARY(asinh) UNARY(atanh) UNARY(cbrt) UNARY(cosh)
UNARY(log1p) UNARY(logb) UNARY(sinh)
BINARY(atan2) BINARY(fdim) BINARY(hypot) BINARY(nextafter)
DOUBLE_ONLY(exp10) DOUBLE_ONLY(exp2) DOUBLE_ONLY(log) DOUBLE_ONLY(log10) DOUBLE_ONLY(log2) DOUBLE_ONLY(tanh)

// libclc loses the sign of a zero here,
#define ODD(name) DEFINE(name, ONE, a == 0 || a != a ? a : name(a), name(a))
#define ODD_DOUBLE(name) DECLARE(name, ONE) PUBLIC double NAME(name)(double a) { return a == 0 || a != a ? a : name(a); }
ODD(asin) ODD(expm1) ODD(tan) ODD_DOUBLE(atan) ODD_DOUBLE(erf)
DEFINE(sinpi, ONE, a == rint(a) ? a * 0 : sinpi(a), a == rint(a) ? a * 0 : sinpi(a))
DEFINE(cospi, ONE, cospi(a) + 0.0, cospi(a) + 0.0F)

// and here it goes wrong on the smallest floats, or on huge doubles.
DEFINE(erfc, ONE, erfc(a), erfc((double)a))
DEFINE(lgamma, ONE, lgamma(a), lgamma((double)a))
DECLARE(fmod, TWO)
DEFINE(remainder, TWO, remainder(a, b), remainder((double)a, (double)b))
DEFINE(pow, TWO, pow(a, fabs(b) > 0x1p64 ? copysign(0x1p64, b) : b), pow(a, b))

PRIVATE double two_to_the(int exponent) { return __builtin_bit_cast(double, (exponent + 1023ULL) << 52); }

// libclc's ldexp takes a NaN for an infinity. Only the last step here can round.
PRIVATE double scaled(double x, int exponent) {
    for (int i = 0; i < 2 && exponent > 1023; i++) x *= 0x1p1023, exponent -= 1023;
    for (int i = 0; i < 2 && exponent < -1022; i++) x *= 0x1p-969, exponent += 969;
    return x * two_to_the(exponent > 1023 ? 1023 : exponent < -1022 ? -1022 : exponent);
}

#define OTHERS(real, f)                                                                                     \
    __device__ int ilogb(real);                                                                             \
    __device__ real frexp(real, int *);                                                                     \
    __device__ real modf(real, real *);                                                                     \
    __device__ real remquo(real, real, int *);                                                              \
    PUBLIC int NAME(ilogb##f)(real x) { return x != x ? -0x7fffffff - 1 : ilogb(x); }                       \
    PUBLIC real NAME(frexp##f)(real x, int *exponent) { return frexp(x, exponent); }                        \
    PUBLIC real NAME(modf##f)(real x, real *whole) { return modf(x, whole); }                               \
    PUBLIC real NAME(remquo##f)(real x, real y, int *quotient) {                                            \
        real rest = (real)remquo((double)x, (double)y, quotient);                                           \
        *quotient %= 8;                                                                                     \
        return rest;                                                                                        \
    }                                                                                                       \
    PUBLIC void NAME(sincospi##f)(real x, real *sine, real *cosine) {                                       \
        *sine = NAME(sinpi##f)(x), *cosine = NAME(cospi##f)(x);                                             \
    }                                                                                                       \
    PUBLIC real NAME(ldexp##f)(real x, int exponent) { return (real)scaled(x, exponent); }                  \
    PUBLIC real NAME(scalbn##f)(real x, int exponent) { return NAME(ldexp##f)(x, exponent); }               \
    PUBLIC real NAME(scalbln##f)(real x, long exponent) {                                                   \
        return NAME(ldexp##f)(x, exponent < -4096 ? -4096 : exponent > 4096 ? 4096 : (int)exponent);        \
    }                                                                                                       \
    PUBLIC long long NAME(llrint##f)(real x) { return (long long)rint(x); }                                 \
    PUBLIC long long NAME(llround##f)(real x) { return (long long)round(x); }                               \
    PUBLIC real NAME(nan##f)(const char *) { return (real)__builtin_nan(""); }
OTHERS(double, )
OTHERS(float, f)
// clang-format on

// libclc's is the exponential of lgamma, which is accurate only between 1 and 2.
PUBLIC double NAME(tgamma)(double x) {
    if (x < 0 && x == rint(x)) return __builtin_nan("");
    if (x < -190) return 0 * sinpi(x);
    double factor = x > 172 ? __builtin_inf() : 1;
    for (x = x > 172 ? 1 : x; x > 2; factor *= x) x -= 1;
    for (; x < 1; x += 1) factor /= x;
    return factor * exp(lgamma(x));
}

PUBLIC float NAME(tgammaf)(float x) { return (float)NAME(tgamma)(x); }

#include "extras.h"

#include "bessel.h"

// ---- libdevice has no such functions, so these are linked even beside it ----

#include "runtime/sampler/images.h"
#include "wide_integers.h"

PUBLIC int NAME(memcmp)(const unsigned char *first, const unsigned char *second, unsigned long size) {
    for (unsigned long i = 0; i < size; i++)
        if (first[i] != second[i]) return first[i] - second[i];
    return 0;
}

// ---- The GPU's approximate instructions ----

// Whether the program that this is linked into has -ftz=true.
extern "C" __device__ __attribute__((const)) bool __minicc_flushes_subnormals();

// clang-format off
#define APPROXIMATE(name, instruction, parameters, ...)                                          \
    __device__ float keeping_##name(parameters(float)) __asm__("device." instruction ".approx.f32");      \
    __device__ float flushing_##name(parameters(float)) __asm__("device." instruction ".approx.ftz.f32"); \
    PRIVATE float approximate_##name(parameters(float)) {                                        \
        return __minicc_flushes_subnormals() ? flushing_##name(__VA_ARGS__) : keeping_##name(__VA_ARGS__); \
    }
APPROXIMATE(exp2, "ex2", ONE, a)
APPROXIMATE(log2, "lg2", ONE, a)
APPROXIMATE(sin, "sin", ONE, a)
APPROXIMATE(cos, "cos", ONE, a)
APPROXIMATE(rsqrt, "rsqrt", ONE, a)
APPROXIMATE(quotient, "div", TWO, a, b)
// clang-format on

// A constant as the sum of two floats.
struct Precise {
    float high;
    float low;
};

constexpr Precise log2_of_e = {1.44269502F, 1.92596299e-08F}, log2_of_10 = {3.32192802F, 7.059537e-08F};
constexpr float log_of_2 = 0.693147182F, log10_of_2 = 0.30103001F;

PUBLIC float NAME(rsqrtf)(float x) { return approximate_rsqrt(x); }
PUBLIC float NAME(exp2f)(float x) { return approximate_exp2(x); }
PUBLIC float NAME(fast_expf)(float x) { return approximate_exp2(x * log2_of_e.high); }
PUBLIC float NAME(fast_exp10f)(float x) { return approximate_exp2(x * log2_of_10.high); }
PUBLIC float NAME(fast_log2f)(float x) { return approximate_log2(x); }
PUBLIC float NAME(fast_logf)(float x) { return approximate_log2(x) * log_of_2; }
PUBLIC float NAME(fast_log10f)(float x) { return approximate_log2(x) * log10_of_2; }
PUBLIC float NAME(fast_powf)(float x, float y) { return approximate_exp2(y * approximate_log2(x)); }
PUBLIC float NAME(fast_sinf)(float x) { return approximate_sin(x); }
PUBLIC float NAME(fast_cosf)(float x) { return approximate_cos(x); }
PUBLIC float NAME(fast_tanf)(float x) { return approximate_quotient(approximate_sin(x), approximate_cos(x)); }

PUBLIC void NAME(fast_sincosf)(float x, float *sine, float *cosine) {
    *sine = approximate_sin(x);
    *cosine = approximate_cos(x);
}

#include "elementary.cuh"
