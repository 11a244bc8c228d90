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

DECLARE(fabs, ONE) DECLARE(sqrt, ONE) DECLARE(rint, ONE) DECLARE(round, ONE)
DECLARE(copysign, TWO) DECLARE(fmax, TWO) DECLARE(fma, THREE)
UNARY(acos) UNARY(acosh) UNARY(asinh) UNARY(atanh) UNARY(cbrt) UNARY(cos) UNARY(cosh)
UNARY(log1p) UNARY(logb) UNARY(sinh)
BINARY(atan2) BINARY(fdim) BINARY(hypot) BINARY(nextafter)
DOUBLE_ONLY(exp) DOUBLE_ONLY(exp10) DOUBLE_ONLY(exp2) DOUBLE_ONLY(log) DOUBLE_ONLY(log10) DOUBLE_ONLY(log2)
DOUBLE_ONLY(tanh)

// libclc loses the sign of a zero here,
#define ODD(name) DEFINE(name, ONE, a == 0 || a != a ? a : name(a), name(a))
#define ODD_DOUBLE(name) DECLARE(name, ONE) PUBLIC double NAME(name)(double a) { return a == 0 || a != a ? a : name(a); }
ODD(asin) ODD(expm1) ODD(sin) ODD(tan) ODD_DOUBLE(atan) ODD_DOUBLE(erf)
DEFINE(sinpi, ONE, a == rint(a) ? a * 0 : sinpi(a), a == rint(a) ? a * 0 : sinpi(a))
DEFINE(cospi, ONE, cospi(a) + 0.0, cospi(a) + 0.0F)

// and here it goes wrong on the smallest floats, or on huge doubles.
DEFINE(erfc, ONE, erfc(a), erfc((double)a))
DEFINE(lgamma, ONE, lgamma(a), lgamma((double)a))
DEFINE(fmod, TWO, fmod(a, b), fmod((double)a, (double)b))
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
    __device__ real sincos(real, real *);                                                                   \
    PUBLIC int NAME(ilogb##f)(real x) { return x != x ? -0x7fffffff - 1 : ilogb(x); }                       \
    PUBLIC real NAME(frexp##f)(real x, int *exponent) { return frexp(x, exponent); }                        \
    PUBLIC real NAME(modf##f)(real x, real *whole) { return modf(x, whole); }                               \
    PUBLIC real NAME(remquo##f)(real x, real y, int *quotient) {                                            \
        real rest = (real)remquo((double)x, (double)y, quotient);                                           \
        *quotient %= 8;                                                                                     \
        return rest;                                                                                        \
    }                                                                                                       \
    PUBLIC void NAME(sincos##f)(real x, real *sine, real *cosine) {                                         \
        real value = sincos(x, cosine);                                                                     \
        *sine = x == 0 ? x : value;                                                                         \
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

// ---- Exponentials and logarithms of floats. libclc's are several times as long, and lose subnormal results. ----

template <int count> PRIVATE float polynomial(float x, const float (&coefficients)[count]) {
    float sum = coefficients[0];
    for (int i = 1; i < count; i++) sum = fma(sum, x, coefficients[i]);
    return sum;
}

PRIVATE float power_of_two(int exponent) { return __builtin_bit_cast(float, (unsigned)(exponent + 127) << 23); }

PRIVATE float exponential(float x, float high, float low) {
    float limit = 160 / high;
    x = x > limit ? limit : x < -limit ? -limit : x;
    // Adding this rounds to a whole number, which is then in the low bits.
    const float shifter = 0x1.8p23F;
    float shifted = fma(x, high, shifter), whole = shifted - shifter;
    int exponent = (short)__builtin_bit_cast(int, shifted), half = exponent >> 1;
    return approximate_exp2(fma(x, low, fma(x, high, -whole))) * power_of_two(half) * power_of_two(exponent - half);
}

PUBLIC float NAME(expf)(float x) { return exponential(x, log2_of_e.high, log2_of_e.low); }
PUBLIC float NAME(exp10f)(float x) { return exponential(x, log2_of_10.high, log2_of_10.low); }

// `of_two` and `of_e` are the logarithms of those in the wanted base.
PRIVATE float logarithm(float x, float of_two, float of_e) {
    // Interpolates (log(1 + f) - f) / f^2 at the Chebyshev points of [-1/3, 1/3].
    const float coefficients[] = {-0.124222003F, 0.13748309F,   -0.122887217F, 0.140558124F, -0.166733161F,
                                  0.200072333F,  -0.249999449F, 0.333332717F,  -0.5F};
    const int two_thirds = 0x3f2aaaab;
    bool is_subnormal = x < 0x1p-126F;
    unsigned bits = __builtin_bit_cast(unsigned, is_subnormal ? x * 0x1p23F : x);
    unsigned scale = (bits - two_thirds) & 0xff800000;
    float exponent = fma((float)(int)scale, 0x1p-23F, is_subnormal ? -23.0F : 0.0F);
    float f = __builtin_bit_cast(float, bits - scale) - 1, sum = polynomial(f, coefficients);
    float result = fma(exponent, of_two, fma(sum * f, f, f) * of_e);
    return x > 0 && x < __builtin_inff() ? result : approximate_log2(x);
}

PUBLIC float NAME(logf)(float x) { return logarithm(x, log_of_2, 1); }
PUBLIC float NAME(log2f)(float x) { return logarithm(x, 1, log2_of_e.high); }
PUBLIC float NAME(log10f)(float x) { return logarithm(x, log10_of_2, 0.434294492F); }

// ---- Odd functions of floats. libclc's branch by the argument's size, so a warp would take every branch. ----

// Each polynomial is a minimax fit. The functions keep within two units in the last place even where the
// approximate instructions err by all that PTX allows.

__device__ float flushing_reciprocal(float) __asm__("device.rcp.approx.ftz.f32");

PUBLIC float NAME(tanhf)(float x) {
    float size = fabs(x), square = x * x;
    float rest = polynomial(square, {5.81290769e-05F, -0.000547914591F, 0.00252180477F, -0.00804056041F, 0.021477852F,
                                     -0.0538614094F, 0.133318916F, -0.333332658F});
    float near = fma(rest * square, size, size);
    float far = fma(flushing_reciprocal(flushing_exp2(size * (2 * log2_of_e.high)) + 1), -2.0F, 1.0F);
    return copysign(size >= 1.25F ? far : near, x);
}

PUBLIC float NAME(erff)(float x) {
    float size = fabs(x);
    float rest = polynomial(x * x, {7.80690316e-05F, -0.00079978531F, 0.0051871622F, -0.0268533472F, 0.112835787F,
                                    -0.37612626F, 0.128379166F});
    float log2_of_erfc = polynomial((size < 4 ? size : 4) - 1, {0.000195790053F, -0.00237741135F, 0.0139465015F,
                                                                -0.0596988648F, -1.2164017F, -3.80722141F, -2.66841674F});
    float near = fma(rest, size, size), far = 1 - flushing_exp2(log2_of_erfc);
    return copysign(size >= 1 ? far : near, x);
}

PUBLIC float NAME(atanf)(float x) {
    constexpr Precise right_angle = {1.57079637F, -4.37113883e-08F};
    float size = fabs(x), inverse = flushing_reciprocal(size), slope = size > 1 ? inverse : size, square = slope * slope;
    float rest = polynomial(square, {-0.00178902934F, 0.0108937267F, -0.0311382636F, 0.0579171032F, -0.0840103626F,
                                     0.109513417F, -0.142640769F, 0.199985325F, -0.333332986F});
    float angle = fma(rest * square, slope, slope);
    return copysign(size > 1 ? right_angle.high - (angle - right_angle.low) : angle, x);
}
