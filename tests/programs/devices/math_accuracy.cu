// CUDA's own math functions, against long double. Each prints only if it errs by more than CUDA allows.
// flags: --cuda-path=none
// flags: -O2
#include <float.h>

enum { COUNT = 512 };
const long double pi = 3.14159265358979323846264338327950288L;

// Finds x in [low, high] with rising(x) == y.
template <class Function> static long double solve(Function rising, long double y, long double low, long double high) {
    for (int i = 0; i < 90; i++) (rising((low + high) / 2) < y ? low : high) = (low + high) / 2;
    return low;
}

static long double modified_bessel(int order, long double x) {
    long double sum = 0;
    for (int k = 0; k < 120; k++) sum += powl(x / 2, 2 * k + order) / tgammal(k + 1) / tgammal(k + order + 1);
    return sum;
}

// name, call, reference, range, units in the last place for a float and for a double
#define FUNCTIONS(F)                                                                             \
    F(rsqrt, rsqrt(x), 1 / sqrtl(x), 1e-3, 1e3, 2, 2)                                            \
    F(rcbrt, rcbrt(x), 1 / cbrtl(x), -50, 70, 1, 1)                                              \
    F(sinpi, sinpi(x), sinl(pi * x), -0.9, 0.8, 2, 2)                                            \
    F(cospi, cospi(x), sinl(pi * (x - 1.5L)), 1.55, 2.45, 2, 2)                                  \
    F(erfinv, erfinv(x), solve(erfl, x, -7, 7), -0.99, 0.98, 2, 5)                               \
    F(erfcinv, erfcinv(x), -solve([](long double z) { return erfcl(-z); }, x, -9, 9), 1e-20, 0.9, 4, 6) \
    F(erfcx, erfcx(x), expl(x * x) * erfcl(x), -5, 25, 4, 4)                                     \
    F(normcdf, normcdf(x), erfcl(-x / sqrtl(2)) / 2, -12, 5, 5, 5)                               \
    F(bessel_i0, cyl_bessel_i0(x), modified_bessel(0, x), -10, 12, 6, 6)                         \
    F(bessel_i1, cyl_bessel_i1(x), modified_bessel(1, x), 21, 60, 6, 6)                          \
    F(rhypot, rhypot(x, x + x), 1 / sqrtl(5 * x * x), 1e20, 1e30, 2, 2)                          \
    F(norm3d, norm3d(x, x, x), sqrtl(3 * x * x), 1e-30, 1e-25, 3, 2)                             \
    F(exp, exp(x), expl(x), -100, 80, 2, 1)                                                      \
    F(log, log(x), logl(x), 1e-41, 3, 1, 2)                                                      \
    F(tanh, tanh(x), tanhl(x), -3, 10, 2, 2)                                                     \
    F(erf, erf(x), erfl(x), -2, 4.5, 2, 2)                                                       \
    F(atan, atan(x), atanl(x), -2.5, 6, 2, 2)                                                    \
    F(sin, sin(x), sinl(x), -9, 40000, 2, 2)                                                     \
    F(cos, cos(x), cosl(x), -7, 2e9, 2, 2)                                                       \
    F(fmod, fmod(x, (Real)0.375), fmodl(x, 0.375), -50, 2e6, 0, 0)                               \
    F(tgamma, tgamma(x), tgammal(x), 0.1, 30, 5, 10)

#define KERNEL(name, call, ...)                                       \
    template <class Real> __global__ void apply_##name(Real *values) { \
        Real x = values[threadIdx.x];                                 \
        values[threadIdx.x] = call;                                   \
    }
FUNCTIONS(KERNEL)

template <class Real>
static int check(const char *name, void (*kernel)(Real *), long double (*reference)(long double), double low, double high, int bound) {
    Real *values, inputs[COUNT];
    cudaMallocManaged(&values, sizeof inputs);
    for (int i = 0; i < COUNT; i++) values[i] = inputs[i] = low + (high - low) * i / (COUNT - 1);
    kernel<<<1, COUNT>>>(values);
    int is_right = !cudaDeviceSynchronize();
    for (int i = 0; i < COUNT && is_right; i++) {
        long double wanted = reference(inputs[i]);
        Real size = fabsl(wanted), unit = nextafter(size, (Real)INFINITY) - size;
        is_right = fabsl(values[i] - wanted) <= (bound + 0.5) * unit;
        if (!is_right) printf("%s(%.17g) is %.17g, not %.17Lg\n", name, inputs[i], values[i], wanted);
    }
    cudaFree(values);
    return is_right;
}

int main() {
    int right = 0;
#define CHECK(name, call, reference, low, high, float_bound, double_bound)                                    \
    right += check<float>(#name, apply_##name<float>, [](long double x) { return reference; }, low, high, float_bound); \
    right += check<double>(#name, apply_##name<double>, [](long double x) { return reference; }, low, high, double_bound);
    FUNCTIONS(CHECK)
    printf("%d are accurate\n", right);
}
