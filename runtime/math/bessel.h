// The Bessel functions of the first and second kind, for stand_in.cu. The C library has its own.
#pragma once

struct BesselPair {
    double first;
    double second;
};

// Hankel's expansion, for order 0 or 1.
PRIVATE BesselPair bessel_far(int order, double x) {
    if (__builtin_isinf(x)) return {0, 0};
    double term = 1, p = 1, q = 0;
    for (int k = 1; k < 20; k += 2) {
        q += term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
        p += term *= ((2 * k + 1) * (2 * k + 1) - 4 * order) / (8 * (k + 1) * x);
    }
    double s = sin(x), c = cos(x), scale = 1 / (ROOT_PI * sqrt(x));
    double cosine = order ? s - c : s + c, sine = order ? -s - c : s - c;
    return {scale * (p * cosine - q * sine), scale * (p * sine + q * cosine)};
}

// Miller's downward recurrence. On the way it sums Neumann's series for the second kind, of order 0 or 1.
PRIVATE BesselPair bessel_near(int order, double x) {
    const double gamma_less_log_two = -0.11593151565841245;
    double above = 0, value = 0x1p-900, wanted = 0, total = 0, series = 0;
    for (int k = order + (int)(x + 8 * sqrt(x + order)) + 20; k > 0; k--) {
        double sign = k & 2 ? -1 : 1;
        if (k == order) wanted = value;
        if (k % 2 == 0) total += 2 * value;
        if (k % 2 == 0 && order == 0) series -= sign * 4 / k * value;
        if (k % 2 == 1 && order == 1) series -= value * (k == 1 ? 1 : sign * 4 * k / (k * k - 1.0));
        double below = 2 * k / x * value - above, scale = fabs(below) > 0x1p500 ? 0x1p-500 : 1;
        above = value * scale, value = below * scale;
        wanted *= scale, total *= scale, series *= scale;
    }
    total += value;
    double first = (order ? wanted : value) / total, pole = order ? value / total / x : 0;
    return {first, 2 / (ROOT_PI * ROOT_PI) * ((log(x) + gamma_less_log_two) * first - pole + series / total)};
}

PRIVATE BesselPair bessel(int order, double x) {
    if (x != x) return {x, x};
    if (x > 25 && order < 2) return bessel_far(order, x);
    if (x > 1e-9) return bessel_near(order, x);
    double first = 1;
    for (int k = 1; k <= order && first != 0; k++) first *= x / (2 * k);
    return {first, 2 / (ROOT_PI * ROOT_PI) * (order ? -1 / x : log(x) - 0.11593151565841245)};
}

PRIVATE double bessel_upward(int order, double x, double below, double value) {
    for (int k = 1; k < order && !__builtin_isinf(value); k++) {
        double above = 2 * k / x * value - below;
        below = value, value = above;
    }
    return order ? value : below;
}

PUBLIC double NAME(j0)(double x) { return bessel(0, fabs(x)).first; }
PUBLIC double NAME(j1)(double x) { return copysign(1.0, x) * bessel(1, fabs(x)).first; }
PUBLIC double NAME(y0)(double x) { return x < 0 ? __builtin_nan("") : bessel(0, fabs(x)).second; }
PUBLIC double NAME(y1)(double x) { return x < 0 ? __builtin_nan("") : bessel(1, fabs(x)).second; }

PUBLIC double NAME(jn)(int order, double x) {
    if (order < 0) return __builtin_nan("");
    double size = fabs(x), sign = order % 2 ? copysign(1.0, x) : 1;
    return sign * (size > order ? bessel_upward(order, size, NAME(j0)(size), NAME(j1)(size))
                                : bessel(order, size).first);
}

PUBLIC double NAME(yn)(int order, double x) {
    return order < 0 ? __builtin_nan("") : bessel_upward(order, x, NAME(y0)(x), NAME(y1)(x));
}

PUBLIC float NAME(jnf)(int order, float x) { return (float)NAME(jn)(order, x); }
PUBLIC float NAME(ynf)(int order, float x) { return (float)NAME(yn)(order, x); }

// clang-format off
FLOAT_FORM(j0)
FLOAT_FORM(j1)
FLOAT_FORM(y0)
FLOAT_FORM(y1)
// clang-format on
