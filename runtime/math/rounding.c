// The floating-point instructions that kernels on the CPU device leave to the library.
#include "runtime/include/minicc/cpu_math.h"
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { ROUNDING_SHIFT = 13, ROUNDING_FIELD = 3 << ROUNDING_SHIFT };

static unsigned begin_rounding(int rounding) {
    static const unsigned fields[] = {
        [MINICC_ROUND_DOWN] = 1, [MINICC_ROUND_UP] = 2, [MINICC_ROUND_ZERO] = 3};
    unsigned previous;
    __asm__ volatile("stmxcsr %0" : "=m"(previous));
    unsigned wanted = (previous & ~ROUNDING_FIELD) | fields[rounding] << ROUNDING_SHIFT;
    __asm__ volatile("ldmxcsr %0" : : "m"(wanted) : "memory");
    return previous;
}

static void end_rounding(unsigned previous) { __asm__ volatile("ldmxcsr %0" : : "m"(previous) : "memory"); }

// The volatile copies keep the arithmetic between the two changes of mode.
#define DEFINE_ROUNDED(name, real, fused, square_root)               \
    real name(int operation, int rounding, real a, real b, real c) { \
        volatile real x = a, y = b, result;                          \
        unsigned previous = begin_rounding(rounding);                \
        switch (operation) {                                         \
        case MINICC_OPERATION_ADD: result = x + y; break;            \
        case MINICC_OPERATION_SUBTRACT: result = x - y; break;       \
        case MINICC_OPERATION_MULTIPLY: result = x * y; break;       \
        case MINICC_OPERATION_DIVIDE: result = x / y; break;         \
        case MINICC_OPERATION_FUSED: result = fused(x, y, c); break; \
        default: result = square_root(x);                            \
        }                                                            \
        end_rounding(previous);                                      \
        return result;                                               \
    }

DEFINE_ROUNDED(__minicc_cpu_roundedf, float, fmaf, sqrtf)
DEFINE_ROUNDED(__minicc_cpu_rounded, double, fma, sqrt)

unsigned long long __minicc_cpu_encode(long double value, int exponent_bits, int fraction_bits,
                                       int rounding) {
    enum { EXTENDED_BIAS = 16383, EXTENDED_TOP = 0x7fff };
    struct {
        unsigned long long significand;
        unsigned short sign_and_exponent;
    } parts;
    memcpy(&parts, &value, sizeof parts);
    bool is_negative = parts.sign_and_exponent >> 15;
    unsigned long long sign = (unsigned long long)is_negative << (exponent_bits + fraction_bits);
    unsigned long long infinity = ((1ULL << exponent_bits) - 1) << fraction_bits;
    if (isnan(value)) return infinity | ((1ULL << fraction_bits) - 1);
    if (isinf(value)) return sign | infinity;
    if (value == 0) return sign;

    bool is_outward = rounding == (is_negative ? MINICC_ROUND_DOWN : MINICC_ROUND_UP);
    int exponent = (parts.sign_and_exponent & EXTENDED_TOP) - EXTENDED_BIAS + (1 << (exponent_bits - 1)) - 1;
    if (exponent >= (1 << exponent_bits) - 1)
        return sign | (infinity - !(is_outward || rounding == MINICC_ROUND_NEAREST));

    // The leading one lands in the exponent's field, as does a carry from rounding.
    int dropped = 63 - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
    unsigned __int128 significand = parts.significand,
                      unit = (unsigned __int128)1 << (dropped > 66 ? 66 : dropped);
    unsigned __int128 rest = significand & (unit - 1);
    unsigned long long bits = dropped > 63 ? 0 : parts.significand >> dropped;
    if (exponent > 1) bits += (unsigned long long)(exponent - 1) << fraction_bits;
    if (rounding == MINICC_ROUND_NEAREST) return sign | (bits + (rest + (bits & 1) > unit / 2));
    return sign | (bits + (is_outward && rest));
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
