// CUDA's own math functions, for host code and the CPU device.
#include <math.h>

#define PUBLIC
#define PRIVATE static
#define NAME(name) __minicc_math_##name

#include "runtime/math/extras.h"

// Whole quarter turns are taken off exactly.
void NAME(sincospi)(double x, double *sine, double *cosine) {
    double turn = fmod(x, 2), quarters = rint(2 * turn);
    long double angle = (turn - quarters / 2) * M_PIl;
    double s = (double)sinl(angle), c = (double)cosl(angle);
    int quadrant = isfinite(x) ? (int)quarters & 3 : 0;
    const double values[] = {s, c, -s, -c};
    *sine = values[quadrant] == 0 ? copysign(0, x) : values[quadrant];
    *cosine = values[(quadrant + 1) & 3] + 0.0;
}

void NAME(sincospif)(float x, float *sine, float *cosine) {
    double s, c;
    NAME(sincospi)(x, &s, &c);
    *sine = (float)s;
    *cosine = (float)c;
}

double NAME(sinpi)(double x) {
    double sine, cosine;
    NAME(sincospi)(x, &sine, &cosine);
    return sine;
}

double NAME(cospi)(double x) {
    double sine, cosine;
    NAME(sincospi)(x, &sine, &cosine);
    return cosine;
}

// clang-format off
FLOAT_FORM(sinpi)
FLOAT_FORM(cospi)
FLOAT_FORM(rsqrt)
// clang-format on
