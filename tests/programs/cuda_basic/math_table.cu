// Single and double precision math functions in device code, including special values and pointer results.
// flags:
// flags: -O2
#include <float.h>
#include <math.h>
#include <stdio.h>

#define POINTS 4
#define UNARY(X) X(sqrt) X(rsqrt) X(cbrt) X(exp) X(exp2) X(expm1) X(log) X(log2) X(log10) X(log1p) X(sin) \
    X(cos) X(tan) X(atan) X(sinh) X(cosh) X(tanh) X(erf) X(erfc) X(tgamma) X(floor) X(ceil) X(round) X(rint)
#define BINARY(X) X(pow) X(atan2) X(hypot) X(fmod) X(fmin) X(fmax) X(copysign)

#define NAME(f) #f,
static const char *const names[] = {UNARY(NAME) BINARY(NAME) "fma", "sincos", "frexp", "modf"};
#define ROWS ((int)(sizeof(names) / sizeof(names[0])))

__global__ void table_float(const double *xs, float *out)
{
    float x = (float)xs[threadIdx.x], y = -1.375f, s, c, whole;
    int e;
    out += threadIdx.x;
#define F1(fn) *out = fn##f(x); out += POINTS;
#define F2(fn) *out = fn##f(x, y); out += POINTS;
    UNARY(F1) BINARY(F2)
    out[0] = fmaf(x, x, 3.0f);
    sincosf(x, &s, &c);
    out[POINTS] = 4.0f + s + 2.0f * c;
    float mantissa = frexpf(x, &e);
    out[2 * POINTS] = ldexpf(mantissa, 2 * e);
    float part = modff(x, &whole);
    out[3 * POINTS] = 10.0f * whole + part;
}

__global__ void table_double(const double *xs, double *out)
{
    double x = xs[threadIdx.x], y = 0.625, s, c, whole;
    int e;
    out += threadIdx.x;
#define D1(fn) *out = fn(x); out += POINTS;
#define D2(fn) *out = fn(x, y); out += POINTS;
    UNARY(D1) BINARY(D2)
    out[0] = fma(x, M_PI, 3.0);
    sincos(x, &s, &c);
    out[POINTS] = 4.0 - s + 2.0 * c;
    double mantissa = frexp(x, &e);
    out[2 * POINTS] = ldexp(mantissa, -e);
    double part = modf(x, &whole);
    out[3 * POINTS] = whole + 100.0 * part;
}

__global__ void specials(float zero, int *out)
{
    float inf = 1.0f / zero, nan = sqrtf(zero - 1.0f);
    out[0] = isinf(inf) != 0;
    out[1] = isnan(nan) != 0;
    out[2] = isfinite(FLT_MAX * (zero + 2.0f)) != 0;
    out[3] = (int)fmaxf(nan, 7.0f);
    out[4] = signbit(-zero) != 0;
    out[5] = (int)lrintf(zero + 2.5f) * 10 + (int)lroundf(zero + 2.5f);
    out[6] = (1.0 + zero) + DBL_EPSILON > 1.0;
    out[7] = abs((int)truncf(zero - 9.9f));
}

int main(void)
{
    const double xs[POINTS] = {0.3, 0.85, 2.5, 4.2};
    double *d_xs, *d_d, d[ROWS][POINTS];
    float *d_f, f[ROWS][POINTS];
    int *d_s, s[8];
    cudaMalloc(&d_xs, sizeof xs);
    cudaMalloc(&d_d, sizeof d);
    cudaMalloc(&d_f, sizeof f);
    cudaMalloc(&d_s, sizeof s);
    cudaMemcpy(d_xs, xs, sizeof xs, cudaMemcpyHostToDevice);
    table_float<<<1, POINTS>>>(d_xs, d_f);
    table_double<<<1, POINTS>>>(d_xs, d_d);
    specials<<<1, 1>>>(0.0f, d_s);
    cudaMemcpy(f, d_f, sizeof f, cudaMemcpyDeviceToHost);
    cudaMemcpy(d, d_d, sizeof d, cudaMemcpyDeviceToHost);
    if (cudaMemcpy(s, d_s, sizeof s, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    for (int r = 0; r < ROWS; r++) {
        printf("%s float", names[r]);
        for (int p = 0; p < POINTS; p++) printf(" %.5g", f[r][p]);
        printf(" double");
        for (int p = 0; p < POINTS; p++) printf(" %.5g", d[r][p]);
        printf("\n");
    }
    printf("specials %d %d %d %d %d %d %d %d\n", s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]);
    cudaDeviceReset();
    return 0;
}
