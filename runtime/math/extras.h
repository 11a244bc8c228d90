// The math functions that CUDA has and the C library lacks, written once for the CPU and the GPU. The
// includer declares the C library, and defines PUBLIC and PRIVATE, which start a definition, and NAME(name).
#pragma once

#define ROOT_PI 1.7724538509055160
#define ROOT_TWO 1.4142135623730951

PUBLIC double NAME(rsqrt)(double x) { return 1 / sqrt(x); }

PUBLIC double NAME(rcbrt)(double x) {
    double y = 1 / cbrt(x);
    return __builtin_isnormal(x) && __builtin_isnormal(y) ? fma(y / 3, fma(-y * y, x * y, 1), y) : y;
}

// ---- The error function's kin ----

PUBLIC double NAME(erfcx)(double x) {
    if (x < 10) {
        double square = x * x, scale = exp(square);
        return __builtin_isinf(scale) ? scale : fma(scale, fma(x, x, -square), scale) * erfc(x);
    }
    double fraction = x; // Laplace's continued fraction
    for (int k = 16; k > 0; k--) fraction = x + 0.5 * k / fraction;
    return 1 / ROOT_PI / fraction;
}

// Newton's method, for |y| up to a half.
PRIVATE double invert_centre(double y) {
    double x = y * (ROOT_PI / 2);
    if (fabs(y) < 1e-9) return x;
    for (int i = 0; i < 4; i++) x -= (erf(x) - y) * (ROOT_PI / 2) * exp(x * x);
    return x;
}

// The same on the logarithm of erfc, which doesn't underflow.
PRIVATE double invert_tail(double y) {
    if (y <= 0) return y == 0 ? __builtin_inf() : __builtin_nan("");
    double logarithm = log(y), x = sqrt(-logarithm) - 0.35;
    for (int i = 0; i < 5; i++) {
        double scaled = NAME(erfcx)(x);
        x += (log(scaled) - fma(x, x, logarithm)) * scaled * (ROOT_PI / 2);
    }
    return x;
}

PUBLIC double NAME(erfinv)(double y) {
    return fabs(y) <= 0.5 ? invert_centre(y) : copysign(invert_tail(1 - fabs(y)), y);
}

PUBLIC double NAME(erfcinv)(double y) { return y < 0.5 ? invert_tail(y) : NAME(erfinv)(1 - y); }

// In the tail, the rounding of the argument would cost many digits.
PUBLIC double NAME(normcdf)(double x) {
    const double high = ROOT_TWO / 2, low = -4.8336466567264565e-17;
    double z = -x * high, result = erfc(z) / 2;
    return z > 1 && result > 0 ? fma(2 * z * result, fma(x, high, z) + x * low, result) : result;
}

PUBLIC double NAME(normcdfinv)(double y) { return 0 - ROOT_TWO * NAME(erfcinv)(2 * y); }

// ---- Modified Bessel functions: the power series, and far out the asymptotic one ----

PRIVATE double modified_bessel(int order, double x) {
    double term = 1, sum = 1;
    if (x < 20) {
        for (int k = 1; term > 1e-17 * sum; k++) sum += term *= x * x / (4.0 * k * (k + order));
        return order ? sum * x / 2 : sum;
    }
    if (__builtin_isinf(x)) return x;
    for (int k = 1; k < 30; k++) sum += term *= ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * x);
    double half_growth = exp(x / 2);
    return half_growth * (sum / (ROOT_PI * ROOT_TWO * sqrt(x))) * half_growth;
}

PUBLIC double NAME(cyl_bessel_i0)(double x) { return modified_bessel(0, fabs(x)); }

PUBLIC double NAME(cyl_bessel_i1)(double x) { return copysign(modified_bessel(1, fabs(x)), x); }

// ---- Lengths, scaled so that no square overflows or vanishes ----

PRIVATE double scaled_length(int count, const double *parts, double *scale) {
    double largest = 0, sum = 0;
    for (int i = 0; i < count; i++) largest = fmax(largest, fabs(parts[i]));
    *scale = 1;
    if (__builtin_isinf(largest)) return largest;
    if (largest > 0x1p400) *scale = 0x1p-600;
    if (largest < 0x1p-400) *scale = 0x1p600;
    for (int i = 0; i < count; i++) sum = fma(parts[i] * *scale, parts[i] * *scale, sum);
    return sqrt(sum);
}

PUBLIC double NAME(norm)(int count, const double *parts) {
    double scale, length = scaled_length(count, parts, &scale);
    return length / scale;
}

PUBLIC double NAME(rnorm)(int count, const double *parts) {
    double scale, length = scaled_length(count, parts, &scale);
    return scale / length;
}

PUBLIC float NAME(normf)(int count, const float *parts) {
    double length = 0;
    for (int i = 0; i < count; i++) length = hypot(length, (double)parts[i]);
    return (float)length;
}

PUBLIC float NAME(rnormf)(int count, const float *parts) {
    double length = 0;
    for (int i = 0; i < count; i++) length = hypot(length, (double)parts[i]);
    return (float)(1 / length);
}

// ---- The forms that follow from those. A float's result is that of a double, rounded. ----

// clang-format off
#define FLOAT_FORM(name) PUBLIC float NAME(name##f)(float x) { return (float)NAME(name)(x); }
FLOAT_FORM(rcbrt)
FLOAT_FORM(erfcx)
FLOAT_FORM(erfinv)
FLOAT_FORM(erfcinv)
FLOAT_FORM(normcdf)
FLOAT_FORM(normcdfinv)
FLOAT_FORM(cyl_bessel_i0)
FLOAT_FORM(cyl_bessel_i1)

#define TWO(real) real a, real b
#define THREE(real) real a, real b, real c
#define FOUR(real) real a, real b, real c, real d
#define LENGTH_IN(real, name, general, parameters, ...)                  \
    PUBLIC real NAME(name)(parameters(real)) {                           \
        const double parts[] = {__VA_ARGS__};                            \
        return (real)NAME(general)(sizeof parts / sizeof *parts, parts); \
    }
#define LENGTH(name, ...) LENGTH_IN(double, name, __VA_ARGS__) LENGTH_IN(float, name##f, __VA_ARGS__)
LENGTH(rhypot, rnorm, TWO, a, b)
LENGTH(norm3d, norm, THREE, a, b, c)
LENGTH(rnorm3d, rnorm, THREE, a, b, c)
LENGTH(norm4d, norm, FOUR, a, b, c, d)
LENGTH(rnorm4d, rnorm, FOUR, a, b, c, d)
// clang-format on
