// The floating-point instructions that kernels on the CPU device leave to the library.
#include "runtime/include/minicc/cpu_math.h"

#include <fenv.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static int begin_rounding(int rounding) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD}; // by MiniccRounding
    int previous = fegetround();
    fesetround(modes[rounding]);
    return previous;
}

// The volatile copies keep the arithmetic between the two changes of mode.
#define DEFINE_ROUNDED(name, real, fused, square_root)                                                \
    __attribute__((noinline)) static real name(int operation, int rounding, real a, real b, real c) { \
        volatile real x = a, y = b, result;                                                           \
        int previous = begin_rounding(rounding);                                                      \
        switch (operation) {                                                                          \
        case MINICC_OPERATION_ADD: result = x + y; break;                                             \
        case MINICC_OPERATION_SUBTRACT: result = x - y; break;                                        \
        case MINICC_OPERATION_MULTIPLY: result = x * y; break;                                        \
        case MINICC_OPERATION_DIVIDE: result = x / y; break;                                          \
        case MINICC_OPERATION_FUSED: result = fused(x, y, c); break;                                  \
        default: result = square_root(x);                                                             \
        }                                                                                             \
        fesetround(previous);                                                                         \
        return result;                                                                                \
    }

DEFINE_ROUNDED(float_in_mode, float, fmaf, sqrtf)
DEFINE_ROUNDED(double_in_mode, double, fma, sqrt)

// ---- To change the mode is slow, and but for extreme numbers the sign of the nearest result's error is
// enough ----

// Knuth's two-sum: exactly what a + b has lost.
static double lost_in_sum(double a, double b) {
    double sum = a + b, part = sum - a;
    return (a - (sum - part)) + (b - part);
}

// What to add to the bits of a result that falls short of the exact one by `error`.
static int correction(int rounding, double result, double error) {
    bool is_outward = rounding == (result < 0 ? MINICC_ROUND_DOWN : MINICC_ROUND_UP);
    double outward_error = copysign(1, result) * error;
    return (is_outward & (outward_error > 0)) - (!is_outward & (outward_error < 0));
}

// A double holds the product of two floats. Their quotient or root in a double is a float only if it is
// exact.
float __minicc_cpu_roundedf(int operation, int rounding, float a, float b, float c) {
    double first = a, second = 0;
    switch (operation) {
    case MINICC_OPERATION_ADD: second = b; break;
    case MINICC_OPERATION_SUBTRACT: second = -b; break;
    case MINICC_OPERATION_MULTIPLY: first *= b; break;
    case MINICC_OPERATION_DIVIDE: first /= b; break;
    case MINICC_OPERATION_FUSED: first *= b, second = c; break;
    default: first = a < 0 ? NAN : sqrt(first);
    }
    double sum = first + second;
    if (!(fabs(sum) > 0x1p-125 && fabs(sum) < 0x1p127) || rounding == MINICC_ROUND_NEAREST)
        return float_in_mode(operation, rounding, a, b, c);
    float result = (float)sum;
    uint32_t bits;
    memcpy(&bits, &result, sizeof bits);
    bits += (uint32_t)correction(rounding, sum, (sum - result) + lost_in_sum(first, second));
    memcpy(&result, &bits, sizeof bits);
    return result;
}

// Boldo and Muller's error of a fused multiply-add.
static double lost_in_fused(double a, double b, double c, double result) {
    double high = a * b, low = fma(a, b, -high), small = c + low;
    return (((high + small) - result) + lost_in_sum(high, small)) + lost_in_sum(c, low);
}

// No error of an operation on such numbers overflows or underflows.
static bool is_moderate(double value) { return fabs(value) > 0x1p-300 && fabs(value) < 0x1p300; }

double __minicc_cpu_rounded(int operation, int rounding, double a, double b, double c) {
    double result, error;
    switch (operation) {
    case MINICC_OPERATION_ADD: result = a + b, error = lost_in_sum(a, b); break;
    case MINICC_OPERATION_SUBTRACT: result = a - b, error = lost_in_sum(a, -b); break;
    case MINICC_OPERATION_MULTIPLY: result = a * b, error = fma(a, b, -result); break;
    case MINICC_OPERATION_DIVIDE:
        result = a / b, error = is_moderate(a) ? fma(-result, b, a) * copysign(1, b) : NAN;
        break;
    case MINICC_OPERATION_FUSED:
        result = fma(a, b, c), error = is_moderate(a * b) ? lost_in_fused(a, b, c, result) : NAN;
        break;
    default: result = a < 0 ? NAN : sqrt(a), error = fma(-result, result, a);
    }
    if (!is_moderate(result) || !isfinite(error) || rounding == MINICC_ROUND_NEAREST)
        return double_in_mode(operation, rounding, a, b, c);
    uint64_t bits;
    memcpy(&bits, &result, sizeof bits);
    bits += (uint64_t)correction(rounding, result, error);
    memcpy(&result, &bits, sizeof bits);
    return result;
}

// ---- Narrow formats ----

unsigned long long __minicc_cpu_encode(long double value, int exponent_bits, int fraction_bits,
                                       int rounding) {
    bool is_negative = signbit(value);
    unsigned long long sign = (unsigned long long)is_negative << (exponent_bits + fraction_bits);
    unsigned long long infinity = ((1ULL << exponent_bits) - 1) << fraction_bits;
    if (isnan(value)) return infinity | ((1ULL << fraction_bits) - 1);
    if (isinf(value)) return sign | infinity;
    if (value == 0) return sign;

    bool is_outward = rounding == (is_negative ? MINICC_ROUND_DOWN : MINICC_ROUND_UP);
    int bias = (1 << (exponent_bits - 1)) - 1, exponent = ilogbl(value) + bias;
    if (exponent > 2 * bias) return sign | (infinity - !(is_outward || rounding == MINICC_ROUND_NEAREST));

    // The leading one lands in the exponent's field, as does a carry from rounding.
    if (exponent < 1) exponent = 1;
    long double scaled = ldexpl(fabsl(value), fraction_bits + bias - exponent);
    scaled = rounding == MINICC_ROUND_NEAREST ? rintl(scaled) : is_outward ? ceill(scaled) : floorl(scaled);
    return sign | ((unsigned long long)scaled + ((unsigned long long)(exponent - 1) << fraction_bits));
}

float __minicc_cpu_half_to_float(unsigned bits) {
    enum { HALF_INFINITY = 0x7c00, FLOAT_INFINITY = 0x7f800000 };
    unsigned moved = (bits & 0x7fff) << 13;
    if ((bits & HALF_INFINITY) == HALF_INFINITY) moved |= FLOAT_INFINITY;
    float magnitude;
    memcpy(&magnitude, &moved, sizeof magnitude);
    magnitude = bits & HALF_INFINITY ? magnitude * 0x1p112F : (float)(bits & 0x3ff) * 0x1p-24F;
    return bits & 0x8000 ? -magnitude : magnitude;
}

unsigned __minicc_cpu_float_to_byte(float value, unsigned element) {
    if (isnan(value)) return 0x7f;
    if (element == MINICC_E5M2)
        return (unsigned)__minicc_cpu_encode(fmaxf(fminf(value, 57344), -57344), 5, 2, MINICC_ROUND_NEAREST);
    // E4M3 has no infinity, and goes on through the highest exponent. The field of a wider format has room
    // for that.
    unsigned bits =
        (unsigned)__minicc_cpu_encode(fminf(fabsf(value), 448) * 0x1p-8L, 5, 3, MINICC_ROUND_NEAREST);
    return bits | (signbit(value) ? 0x80 : 0);
}

float __minicc_cpu_byte_to_float(unsigned bits, unsigned element) {
    if (element == MINICC_E5M2) return __minicc_cpu_half_to_float((bits & 0xff) << 8);
    return (bits & 0x7f) == 0x7f
               ? NAN
               : __minicc_cpu_half_to_float((bits & 0x80) << 8 | (bits & 0x7f) << 7) * 0x1p8F;
}
