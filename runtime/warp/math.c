// Math on all of a warp's lanes at once. Each function has a form without branches for its usual arguments,
// whose loop the C compiler vectorises, and leaves any other to the C library. The polynomials are Taylor's.
#include "runtime/include/minicc/cpu_warp.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define POLYNOMIAL(x, ...) \
    polynomial(x, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

// Adding it rounds to a whole number, which is then in the low bits.
#define SHIFTER 0x1.8p23F

INLINE unsigned bits_of(float value) {
    unsigned bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINE float from_bits(unsigned bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// The highest power comes first.
INLINE float polynomial(float x, const float *coefficients, size_t count) {
    float sum = coefficients[0];
#pragma GCC unroll 16
    for (size_t i = 1; i < count; i++) sum = fmaf(sum, x, coefficients[i]);
    return sum;
}

// What `value` is beyond a float's precision.
#define LOW_PART(value) ((float)((value) - (double)(float)(value)))

// ---- Exponentials ----

// The power of a base whose natural logarithm is `log_base`. Softmax makes results that underflow usual.
INLINE float exponential(float x, double log_base) {
    const float limit = (float)(152 * M_LN2 / log_base);
    const double step = M_LN2 / log_base;
    x = x < -limit ? -limit : x;
    x = x > limit ? limit : x;
    float shifted = fmaf(x, (float)(1 / step), SHIFTER), whole = shifted - SHIFTER;
    float rest = fmaf(whole, -LOW_PART(step), fmaf(whole, -(float)step, x)) * (float)log_base;
    float power = POLYNOMIAL(rest, 1 / 5040.F, 1 / 720.F, 1 / 120.F, 1 / 24.F, 1 / 6.F, 0.5F, 1, 1);
    int exponent = (int)(bits_of(shifted) - bits_of(SHIFTER)), half = exponent >> 1;
    return power * from_bits((unsigned)(half + 127) << 23) *
           from_bits((unsigned)(exponent - half + 127) << 23);
}

INLINE float hyperbolic_tangent(float x) {
    float size = fabsf(x), square = x * x;
    float series = POLYNOMIAL(square, 6404582 / 10854718875.F, -929569 / 638512875.F, 21844 / 6081075.F,
                              -1382 / 155925.F, 62 / 2835.F, -17 / 315.F, 2 / 15.F, -1 / 3.F);
    float large = 1 - 2 / (exponential(2 * size, 1) + 1);
    return copysignf(size < 0.55F ? fmaf(series * square, size, size) : large, x);
}

// ---- Logarithms ----

INLINE bool is_positive_normal(float x) {
    return bits_of(x) - bits_of(FLT_MIN) <= bits_of(FLT_MAX) - bits_of(FLT_MIN);
}

// The exponent, in its place in a float, that leaves a fraction within a factor of the root of two from 1.
INLINE unsigned scale_of(float x) { return (bits_of(x) - bits_of((float)M_SQRT1_2)) & 0xff800000; }

// With s = f / (2 + f), log(1 + f) is 2 atanh s, and 2 s is f - s f.
INLINE float logarithm(float x, double log_base) {
    const double of_two = M_LN2 / log_base, of_e = 1 / log_base;
    float exponent = (float)((int)scale_of(x) >> 23), f = from_bits(bits_of(x) - scale_of(x)) - 1;
    float s = f / (2 + f), square = s * s, half_square = 0.5F * f * f;
    float tail = fmaf(s, fmaf(POLYNOMIAL(square, 2 / 9.F, 2 / 7.F, 2 / 5.F, 2 / 3.F), square, half_square),
                      -half_square);
    float small = fmaf(tail, (float)of_e, exponent * LOW_PART(of_two));
    if (log_base != 1) small = fmaf(f, LOW_PART(of_e), small);
    return fmaf(exponent, (float)of_two, fmaf(f, (float)of_e, small));
}

// The logarithm's error grows with the result's exponent, so this works in doubles.
INLINE float power(float x, float y) {
    double fraction = from_bits(bits_of(x) - scale_of(x)), s = (fraction - 1) / (fraction + 1), series = 0,
           result = 1;
#pragma GCC unroll 16
    for (int k = 13; k > 0; k -= 2) series = fma(series, s * s, 2 * M_LOG2E / k);
    double exponent = y * fma(series, s, (int)scale_of(x) >> 23);
    exponent = exponent < -200 ? -200 : exponent;
    exponent = exponent > 200 ? 200 : exponent;
    double shifted = exponent + (0x1.8p52 + 1023), rest = (exponent - (shifted - (0x1.8p52 + 1023))) * M_LN2,
           scale;
#pragma GCC unroll 16
    for (int k = 9; k > 0; k--) result = fma(result, rest * (1.0 / k), 1);
    unsigned long long bits;
    memcpy(&bits, &shifted, sizeof bits);
    bits <<= 52;
    memcpy(&scale, &bits, sizeof scale);
    return (float)(result * scale);
}

// ---- Sines ----

INLINE bool is_moderate(float x) { return fabsf(x) < 0x1p16F; }

// The sine of x and `turned` more quarter turns.
INLINE float sine(float x, unsigned turned) {
    const float third_part = (float)(M_PI_2l - (float)M_PI_2 - LOW_PART(M_PI_2));
    float shifted = fmaf(x, (float)M_2_PI, SHIFTER), quarters = shifted - SHIFTER;
    float rest =
        fmaf(quarters, -third_part, fmaf(quarters, -LOW_PART(M_PI_2), fmaf(quarters, -(float)M_PI_2, x)));
    float square = rest * rest;
    float odd = fmaf(POLYNOMIAL(square, 1 / 362880.F, -1 / 5040.F, 1 / 120.F, -1 / 6.F) * square, rest, rest);
    float even = POLYNOMIAL(square, -1 / 3628800.F, 1 / 40320.F, -1 / 720.F, 1 / 24.F, -0.5F, 1);
    unsigned quadrant = bits_of(shifted) + turned;
    float result = from_bits(bits_of(quadrant & 1 ? even : odd) ^ (quadrant & 2) << 30);
    return !turned && x == 0 ? x : result;
}

// `usual` and `otherwise` are expressions in x and y.
#define DEFINE(name, is_usual, usual, otherwise)                                                \
    void __minicc_warp_##name(float *restrict results, const float *first, const float *second, \
                              unsigned lanes) {                                                 \
        unsigned are_usual = 1;                                                                 \
        for (int lane = 0; lane < MINICC_LANES; lane++) {                                       \
            __attribute__((unused)) float x = first[lane], y = second[lane];                    \
            results[lane] = usual;                                                              \
            are_usual &= (is_usual);                                                            \
        }                                                                                       \
        for (; !are_usual && lanes; lanes &= lanes - 1) {                                       \
            int lane = __builtin_ctz(lanes);                                                    \
            __attribute__((unused)) float x = first[lane], y = second[lane];                    \
            if (!(is_usual)) results[lane] = otherwise;                                         \
        }                                                                                       \
    }

DEFINE(expf, true, exponential(x, 1), 0)
DEFINE(exp2f, true, exponential(x, M_LN2), 0)
DEFINE(exp10f, true, exponential(x, M_LN10), 0)
DEFINE(tanhf, true, hyperbolic_tangent(x), 0)
DEFINE(logf, is_positive_normal(x), logarithm(x, 1), logf(x))
DEFINE(log2f, is_positive_normal(x), logarithm(x, M_LN2), log2f(x))
DEFINE(log10f, is_positive_normal(x), logarithm(x, M_LN10), log10f(x))
DEFINE(powf, is_positive_normal(x) & (fabsf(y) <= FLT_MAX), power(x, y), powf(x, y))
DEFINE(sinf, is_moderate(x), sine(x, 0), sinf(x))
DEFINE(cosf, is_moderate(x), sine(x, 1), cosf(x))
