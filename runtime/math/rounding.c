// The floating-point instructions that kernels on the CPU device leave to the library.
#include "runtime/include/minicc/cpu_math.h"

#include <fenv.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

static int begin_rounding(int rounding) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD}; // by MiniccRounding
    int previous = fegetround();
    fesetround(modes[rounding]);
    return previous;
}

// The volatile copies keep the arithmetic between the two changes of mode.
#define DEFINE_ROUNDED(name, real, fused, square_root)               \
    real name(int operation, int rounding, real a, real b, real c) { \
        volatile real x = a, y = b, result;                          \
        int previous = begin_rounding(rounding);                     \
        switch (operation) {                                         \
        case MINICC_OPERATION_ADD: result = x + y; break;            \
        case MINICC_OPERATION_SUBTRACT: result = x - y; break;       \
        case MINICC_OPERATION_MULTIPLY: result = x * y; break;       \
        case MINICC_OPERATION_DIVIDE: result = x / y; break;         \
        case MINICC_OPERATION_FUSED: result = fused(x, y, c); break; \
        default: result = square_root(x);                            \
        }                                                            \
        fesetround(previous);                                        \
        return result;                                               \
    }

DEFINE_ROUNDED(__minicc_cpu_roundedf, float, fmaf, sqrtf)
DEFINE_ROUNDED(__minicc_cpu_rounded, double, fma, sqrt)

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
