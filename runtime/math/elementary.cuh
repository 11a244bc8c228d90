// The commonest functions of stand_in.cu, for which libclc's are too slow on a GPU.

// Adding this rounds to a whole number, which is then in the low bits.
template <class Real> constexpr Real shifter_of = sizeof(Real) == 4 ? 0x1.8p23 : 0x1.8p52;
PRIVATE int low_bits(float x) { return __builtin_bit_cast(int, x); }
PRIVATE int low_bits(double x) { return (int)__builtin_bit_cast(long, x); }

template <int count> PRIVATE float polynomial(float x, const float (&coefficients)[count]) {
    float sum = coefficients[0];
    for (int i = 1; i < count; i++) sum = fma(sum, x, coefficients[i]);
    return sum;
}

// ---- Exponentials and logarithms of floats. libclc's are several times as long, and lose subnormal results. ----

PRIVATE float power_of_two(int exponent) { return __builtin_bit_cast(float, (unsigned)(exponent + 127) << 23); }

PRIVATE float exponential(float x, float high, float low) {
    float limit = 160 / high;
    x = x > limit ? limit : x < -limit ? -limit : x;
    float shifted = fma(x, high, shifter_of<float>), whole = shifted - shifter_of<float>;
    int exponent = (short)low_bits(shifted), half = exponent >> 1;
    return approximate_exp2(fma(x, low, fma(x, high, -whole))) * power_of_two(half) * power_of_two(exponent - half);
}

PUBLIC float NAME(expf)(float x) { return exponential(x, log2_of_e.high, log2_of_e.low); }
PUBLIC float NAME(exp10f)(float x) { return exponential(x, log2_of_10.high, log2_of_10.low); }

// `of_two` and `of_e` are the logarithms of those in the wanted base.
PRIVATE float logarithm(float x, float of_two, float of_e) {
    // Interpolates (log(1 + f) - f) / f^2 at the Chebyshev points of [-1/3, 1/3].
    const float coefficients[] = {-0.124222003F, 0.13748309F,   -0.122887217F, 0.140558124F, -0.166733161F,
                                  0.200072333F,  -0.249999449F, 0.333332717F,  -0.5F};
    const int two_thirds = 0x3f2aaaab;
    bool is_subnormal = x < 0x1p-126F;
    unsigned bits = __builtin_bit_cast(unsigned, is_subnormal ? x * 0x1p23F : x);
    unsigned scale = (bits - two_thirds) & 0xff800000;
    float exponent = fma((float)(int)scale, 0x1p-23F, is_subnormal ? -23.0F : 0.0F);
    float f = __builtin_bit_cast(float, bits - scale) - 1, sum = polynomial(f, coefficients);
    float result = fma(exponent, of_two, fma(sum * f, f, f) * of_e);
    return x > 0 && x < __builtin_inff() ? result : approximate_log2(x);
}

PUBLIC float NAME(logf)(float x) { return logarithm(x, log_of_2, 1); }
PUBLIC float NAME(log2f)(float x) { return logarithm(x, 1, log2_of_e.high); }
PUBLIC float NAME(log10f)(float x) { return logarithm(x, log10_of_2, 0.434294492F); }

// ---- Odd functions of floats. libclc's branch by the argument's size, so a warp would take every branch. ----

// Each polynomial is a minimax fit. The functions keep within two units in the last place even where the
// approximate instructions err by all that PTX allows.

__device__ float flushing_reciprocal(float) __asm__("device.rcp.approx.ftz.f32");

PUBLIC float NAME(tanhf)(float x) {
    float size = fabs(x), square = x * x;
    float rest = polynomial(square, {5.81290769e-05F, -0.000547914591F, 0.00252180477F, -0.00804056041F, 0.021477852F,
                                     -0.0538614094F, 0.133318916F, -0.333332658F});
    float near = fma(rest * square, size, size);
    float far = fma(flushing_reciprocal(flushing_exp2(size * (2 * log2_of_e.high)) + 1), -2.0F, 1.0F);
    return copysign(size >= 1.25F ? far : near, x);
}

PUBLIC float NAME(erff)(float x) {
    float size = fabs(x);
    float rest = polynomial(x * x, {7.80690316e-05F, -0.00079978531F, 0.0051871622F, -0.0268533472F, 0.112835787F,
                                    -0.37612626F, 0.128379166F});
    float log2_of_erfc = polynomial((size < 4 ? size : 4) - 1, {0.000195790053F, -0.00237741135F, 0.0139465015F,
                                                                -0.0596988648F, -1.2164017F, -3.80722141F, -2.66841674F});
    float near = fma(rest, size, size), far = 1 - flushing_exp2(log2_of_erfc);
    return copysign(size >= 1 ? far : near, x);
}

PUBLIC float NAME(atanf)(float x) {
    constexpr Precise right_angle = {1.57079637F, -4.37113883e-08F};
    float size = fabs(x), inverse = flushing_reciprocal(size), slope = size > 1 ? inverse : size, square = slope * slope;
    float rest = polynomial(square, {-0.00178902934F, 0.0108937267F, -0.0311382636F, 0.0579171032F, -0.0840103626F,
                                     0.109513417F, -0.142640769F, 0.199985325F, -0.333332986F});
    float angle = fma(rest * square, slope, slope);
    return copysign(size > 1 ? right_angle.high - (angle - right_angle.low) : angle, x);
}

// ---- Functions that leave only rare arguments to libclc ----

#define RARE static __device__ __attribute__((noinline))

// The sum of x^i / (first + step * i)!, for each i below `count`.
template <int first, int step, int count, class Real> PRIVATE Real series(Real x) {
    constexpr Real coefficient = [] {
        double factorial = 1;
        for (int i = 2; i <= first; i++) factorial *= i;
        return (Real)(1 / factorial);
    }();
    if constexpr (count == 1)
        return coefficient;
    else
        return fma(series<first + step, step, count - 1>(x), x, coefficient);
}

RARE double exponential_of_large(double x) { return x != x ? x : exp(x); }

PUBLIC double NAME(exp)(double x) {
    if (!(fabs(x) < 700)) return exponential_of_large(x);
    double shifted = fma(x, 0x1.71547652b82fep0, shifter_of<double>), whole = shifted - shifter_of<double>;
    double rest = fma(whole, -0x1.abc9e3b39803fp-56, fma(whole, -0x1.62e42fefa39efp-1, x));
    return (fma(series<2, 1, 12>(rest) * rest, rest, rest) + 1) * two_to_the(low_bits(shifted));
}

template <class Real> struct Circle;
template <> struct Circle<float> {
    static constexpr float quarter[] = {0x1.921fb6p0F, -0x1.777a5cp-25F, -0x1.ee59dap-50F}, limit = 0x1p15F;
    enum { TERMS = 4 };
};
template <> struct Circle<double> {
    static constexpr double quarter[] = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110},
                            limit = 0x1p30;
    enum { TERMS = 8 };
};

template <class Real> RARE Real sine_of_large(Real x, bool is_cosine) {
    return x - x != 0 ? x - x : is_cosine ? cos(x) : sin(x);
}

// The cosine is the sine a quarter of a turn later. For one angle, LLVM computes what they share once.
template <class Real> PRIVATE Real sine(Real x, bool is_cosine) {
    using Facts = Circle<Real>;
    Real shifted = fma(x, (Real)0x1.45f306dc9c883p-1, shifter_of<Real>), back = shifter_of<Real> - shifted;
    Real rest = fma(back, Facts::quarter[2], fma(back, Facts::quarter[1], fma(back, Facts::quarter[0], x)));
    Real minus_square = -rest * rest;
    Real odd = fma(series<3, 2, Facts::TERMS>(minus_square) * minus_square, rest, rest);
    Real even = series<0, 2, Facts::TERMS + 2>(minus_square);
    int quarters = low_bits(shifted) + is_cosine;
    Real size = quarters & 1 ? even : odd, result = !is_cosine && x == 0 ? x : quarters & 2 ? -size : size;
    return fabs(x) < Facts::limit ? result : sine_of_large(x, is_cosine);
}

RARE double rest_of_large(double a, double b) { return fmod(a, b); }

// The rounded quotient is at most one too large, and what either leaves is exact.
template <class Real> PRIVATE Real rest_of(Real a, Real b) {
    Real divisor = fabs(b), quotient = trunc(fabs(a) / divisor), rest = fma(-quotient, divisor, fabs(a));
    if (!(quotient < (Real)0x1p22 && divisor > (Real)0x1p-90 && rest == rest)) return (Real)rest_of_large(a, b);
    return copysign(rest < 0 ? rest + divisor : rest, a);
}

#define IN_BOTH(real, f)                                                                                      \
    PUBLIC real NAME(sin##f)(real x) { return sine(x, false); }                                               \
    PUBLIC real NAME(cos##f)(real x) { return sine(x, true); }                                                \
    PUBLIC void NAME(sincos##f)(real x, real *odd, real *even) { *odd = sine(x, false), *even = sine(x, true); } \
    PUBLIC real NAME(fmod##f)(real a, real b) { return rest_of(a, b); }
IN_BOTH(double, )
IN_BOTH(float, f)
