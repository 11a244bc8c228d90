// The C library's math functions on NaN, infinities, zeros, subnormals and the largest numbers, against the
// host's. Each prints only the first pair of operands at which it differs.
// flags: --cuda-path=none
// flags: -O2
#include <limits>
#include <stdio.h>

enum { EDGES = 20, CASES = EDGES * EDGES };

#define BOTH template <class Real> __host__ __device__ Real
BOTH whole_part(Real x) { return modf(x, &x), x; }
BOTH fraction(Real x) { return modf(x, &x); }
BOTH mantissa(Real x) { int exponent; return frexp(x, &exponent); }
BOTH rest(Real x, Real y) { int quotient; return remquo(x, y, &quotient); }
BOTH sine(Real x) { Real s, c; return sincos(x, &s, &c), s; }
// Whole and half turns give exact zeros, whose signs CUDA defines.
BOTH sine_of_turns(Real x) {
#ifdef __CUDA_ARCH__
    return sinpi(x);
#else
    return x == rint(x) ? x * 0 : sinl(M_PIl * fmod(x, 2));
#endif
}
BOTH cosine_of_turns(Real x) {
#ifdef __CUDA_ARCH__
    return cospi(x);
#else
    return fabs(fmod(x, 1)) == 0.5 ? 0 : cosl(M_PIl * fmod(x, 2));
#endif
}

#define FUNCTIONS(F)                                                                                          \
    F(acos(x)) F(acosh(x)) F(asin(x)) F(asinh(x)) F(atan(x)) F(atanh(x)) F(cbrt(x)) F(ceil(x)) F(cos(x))       \
    F(cosh(x)) F(erf(x)) F(erfc(x)) F(exp(x)) F(exp10(x)) F(exp2(x)) F(expm1(x)) F(floor(x)) F(lgamma(x))      \
    F(log(x)) F(log10(x)) F(log1p(x)) F(log2(x)) F(logb(x)) F(rint(x)) F(round(x)) F(sin(x)) F(sinh(x))        \
    F(sqrt(x)) F(tan(x)) F(tanh(x)) F(tgamma(x)) F(trunc(x)) F(atan2(x, y)) F(copysign(x, y)) F(fdim(x, y))    \
    F(fmod(x, y)) F(hypot(x, y)) F(nextafter(x, y)) F(pow(x, y)) F(fabs(remainder(x, y))) F(ldexp(x, n))       \
    F(scalbn(x, n)) F(scalbln(x, n)) F(whole_part(x)) F(fraction(x)) F(mantissa(x)) F(fabs(rest(x, y)))        \
    F(sine(x)) F(sine_of_turns(x)) F(cosine_of_turns(x))

template <class Real> struct Operands {
    Real numbers[EDGES];
    int exponents[EDGES];
};

#define NAME(call) #call,
const char *const names[] = {FUNCTIONS(NAME)};
enum { COUNT = sizeof names / sizeof *names };

template <class Real> __host__ __device__ void compute(const Operands<Real> &operands, int i, Real *out) {
    Real x = operands.numbers[i % EDGES], y = operands.numbers[i / EDGES];
    int n = operands.exponents[i / EDGES];
#define STORE(call) *out++ = call;
    FUNCTIONS(STORE)
}

template <class Real> __global__ void compute_all(const Operands<Real> *operands, Real *out) {
    compute(*operands, threadIdx.x + EDGES * blockIdx.x, out + (threadIdx.x + EDGES * blockIdx.x) * COUNT);
}

template <class Real> bool agree(Real found, Real wanted) {
    typedef std::numeric_limits<Real> Limits;
    if (isnan(found) || isnan(wanted)) return isnan(found) && isnan(wanted);
    if (signbit(found) != signbit(wanted)) return false;
    if (isinf(found) && isfinite(wanted)) found = nextafter(found, Real(0)); // one unit off, at the very end
    return found == wanted ||
           (isfinite(wanted) && fabs(found - wanted) <= 16 * Limits::epsilon() * fabs(wanted) + 2 * Limits::denorm_min());
}

template <class Real> int count_agreeing() {
    typedef std::numeric_limits<Real> Limits;
    const Real infinity = INFINITY, tiny = Limits::denorm_min();
    Operands<Real> *operands;
    Real *found, wanted[CASES][COUNT];
    cudaMallocManaged(&operands, sizeof *operands);
    cudaMallocManaged(&found, sizeof wanted);
    *operands = {{0, -0.0, infinity, -infinity, NAN, -NAN, tiny, -4096 * tiny, Limits::min(), Limits::max(), -Limits::max(), 1, -1,
                  0.5, -0.5, 2, -3, 2.5, 1000, -1000},
                 {0, 1, -1, 127, 128, -126, -149, -150, 277, -278, 1023, 1024, -1022, -1074, -1075, 2097, -2098, 5000, INT_MAX, INT_MIN}};
    compute_all<<<EDGES, EDGES>>>(operands, found);
    if (cudaGetLastError() || cudaDeviceSynchronize()) return 0;
    for (int i = 0; i < CASES; i++) compute(*operands, i, wanted[i]);
    int agreeing = 0;
    for (int function = 0; function < COUNT; function++) {
        int i = 0;
        while (i < CASES && agree(found[i * COUNT + function], wanted[i][function])) i++;
        agreeing += i == CASES;
        if (i < CASES)
            printf("%s is %g, not %g, for x = %g, y = %g, n = %d\n", names[function], found[i * COUNT + function],
                   wanted[i][function], operands->numbers[i % EDGES], operands->numbers[i / EDGES], operands->exponents[i / EDGES]);
    }
    return agreeing;
}

// Where CUDA defines what C leaves open, and CUDA's own functions.
__global__ void own_cases(double zero, double infinity, double nan) {
    printf("%g %g %llx %llx %d %g\n", fmin(zero, -zero), fmaxf(-zero, zero), llround(infinity), llrintf(nan),
           (int)isnan(jn(-1, zero + 1)), __fdividef(1e30f, 3e38f + zero));
    printf("%g %g %g %g %g %g %g %g\n", rsqrt(-zero), rcbrt(-infinity), erfinv(zero - 1), erfcinv(zero), erfcx(infinity),
           normcdf(-infinity), normcdfinv(zero + 1), cyl_bessel_i1(-zero));
    printf("%g %g %g %g %g\n", rhypot(infinity, nan), norm3d(nan, infinity, zero), j0(infinity), y0(zero), sinh((double)INFINITY));
    printf("%d\n", isnan(erfinv(nan)) + isnan(erfcx(nan)) + isnan(rcbrt(nan)) + isnan(normcdf(nan)) + isnan(cyl_bessel_i0(nan)) +
                       isnan(j1(nan)) + isnan(y1(nan)));
}

int main() {
    printf("%d and %d of %d agree\n", count_agreeing<float>(), count_agreeing<double>(), COUNT);
    fflush(stdout);
    own_cases<<<1, 1>>>(0, INFINITY, NAN);
    return cudaDeviceSynchronize();
}
