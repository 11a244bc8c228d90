#include "reference.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#define PI 3.14159265358979323846264338327950288L

static Real unspecified_if(Query *q, bool condition, Real value) {
    q->is_unspecified |= condition;
    return value;
}

static Real any_zero(Query *q, Real value) {
    q->has_any_zero = true;
    return value;
}

static Real storing(Query *q, Real stored, Real value) {
    q->stored = stored;
    return value;
}

// For sums that may cancel: the error is relative to the largest term, which must not overflow.
static Real within(Query *q, Real term, Real value) {
    q->slack = 4 * unit_in_last_place(q->result, term);
    return any_zero(q, unspecified_if(q, !(4 * term < scalar_highest(q->result)), value));
}

// The fast forms are held to their bound only where the hardware's instructions are meant to work.
static Real roughly(Query *q, Real x, Real y, Real value) {
    q->slack = 0x1p-11L;
    return any_zero(
        q, unspecified_if(q, !(x > 0x1p-20L && x < 8 && fabsl(y) > 0x1p-20L && fabsl(y) < 8), value));
}

static Real sine_pi(Real x) {
    Real turn = remainderl(x, 2);
    if (fabsl(turn) > 0.5L) turn = copysignl(1, turn) - turn;
    return turn == 0 ? copysignl(0, x) : sinl(PI * turn);
}

static Real cosine_pi(Real x) { return sinl(PI * (0.5L - fabsl(remainderl(x, 2)))); }
static Real split_exponent(Query *q, Real x) {
    int exponent = 0;
    Real fraction = frexpl(x, &exponent);
    return storing(q, exponent, fraction);
}

static Real fraction(Query *q, Real x) {
    q->stored = floorl(x);
    if (x == 0 || !isfinite(x)) return isnan(x) ? x : copysignl(0, x);
    return fminl(x - floorl(x), 1 - unit_in_last_place(q->type, 0.5L));
}

static Real log_gamma(Query *q, Real x) {
    int sign = 0;
    Real value = lgammal_r(x, &sign);
    q->stored = isnan(x) || (x <= 0 && x == floorl(x)) ? 0 : sign;
    q->slack = 64 * unit_in_last_place(q->result, 1);
    return any_zero(q, value);
}

static Real next_after(const Query *q, Real x, Real y) {
    if (isunordered(x, y) || x == y) return isnan(x) ? x : y;
    if (isinf(x)) return copysignl(scalar_highest(q->type), x);
    Real next = round_floating(q->type, nextafterl(x, y), x < y ? 'p' : 'n');
    return x == 0 ? copysignl(unit_in_last_place(q->type, 0), y) : next;
}

static Real real_power(Real x, Real y) {
    return isnan(y * logl(fabsl(x))) || x < 0 ? NAN : powl(fabsl(x), y);
}

static Real root(Real x, Real n) {
    bool is_odd = fmodl(n, 2) != 0;
    if (n == 0 || (x < 0 && !is_odd)) return NAN;
    return copysignl(powl(fabsl(x), 1 / n), is_odd ? x : 1);
}

static Real remainder_and_quotient(Query *q, Real x, Real y) {
    Real rest = remainderl(x, y), steps = rintl((fmodl(x, 128 * y) - rest) / y);
    return storing(q, isnan(rest) ? 0 : fmodl(steps, 128), rest);
}

// Rounded to odd, so that rounding again to the result's type is as good as rounding once.
static Real fused(Real x, Real y, Real z) {
    Real high = x * y, low = fmal(x, y, -high), sum = fmal(x, y, z);
    Real error = fabsl(high) >= fabsl(z) ? (high - sum + z) + low : (z - sum + high) + low;
    int exponent;
    bool is_even = isfinite(sum) && fmodl(ldexpl(frexpl(sum, &exponent), LDBL_MANT_DIG), 2) == 0;
    return is_even && error != 0 ? nextafterl(sum, copysignl(INFINITY, error)) : sum;
}

static Real smooth_step(Query *q, Real low, Real high, Real x) {
    Real t = fminl(fmaxl((x - low) / (high - low), 0), 1),
         largest = fmaxl(fmaxl(fabsl(low), fabsl(high)), fabsl(x));
    q->is_unspecified = !(low < high) || isnan(x) || 2 * largest > scalar_highest(q->type);
    return within(q, 4, t * t * (3 - 2 * t));
}

static Real wrapped(const Query *q, Whole value) { return from_bits(q->result, (uint64_t)value); }
static Real saturated(const Query *q, Real value) {
    return fminl(fmaxl(value, scalar_lowest(q->result)), scalar_highest(q->result));
}

static int bit_count(const Query *q) { return 8 * q->type->size; }
static Whole product(Real x, Real y) {
    return (Whole)((unsigned __int128)(Whole)x * (unsigned __int128)(Whole)y);
}

static Real mad_saturated(const Query *q, Real x, Real y, Real z) {
    return saturated(q, fabsl(x * y) > 0x1p100L ? x * y : (Real)(product(x, y) + (Whole)z));
}

static Real mad_24(Query *q, Real x, Real y, Real z) {
    return unspecified_if(q, fabsl(x) >= 0x1p23L || fabsl(y) >= 0x1p23L,
                          wrapped(q, product(x, y) + (Whole)z));
}

static Real rotated(const Query *q, Real x, Real y) {
    unsigned __int128 bits = (unsigned __int128)to_bits(q->type, x) << to_bits(q->type, y) % bit_count(q);
    return wrapped(q, (Whole)(bits | bits >> bit_count(q)));
}

static Real count_zeros(const Query *q, Real x, bool from_top) {
    int count = 0;
    while (count < bit_count(q) &&
           !(to_bits(q->type, x) >> (from_top ? bit_count(q) - 1 - count : count) & 1))
        count++;
    return count;
}

static int width(const Query *q) { return q->test->parameters[0].width; }
static Real truth(const Query *q, bool holds) { return holds ? (width(q) > 1 ? -1 : 1) : 0; }

static int count_negative(const Query *q) {
    int count = 0;
    for (int i = 0; i < width(q); i++) count += q->arguments[0][i] < 0;
    return count;
}

static Real select_bits(const Query *q, Real x, Real y, Real z) {
    uint64_t mask = to_bits(q->type, z);
    return from_bits(q->type, (to_bits(q->type, x) & ~mask) | (to_bits(q->type, y) & mask));
}

static bool is_selected(const Query *q, Real z) {
    return width(q) > 1 ? to_bits(q->test->parameters[2].scalar, z) >> (bit_count(q) - 1) : z != 0;
}

static Real shuffled(const Query *q, int sources, Real mask) {
    int index = (int)fmodl(mask, sources * width(q));
    return q->arguments[index / width(q)][index % width(q)];
}

static Real dot(Query *q) {
    Real sum = 0, size = 0;
    for (int i = 0; i < width(q); i++) {
        sum += q->arguments[0][i] * q->arguments[1][i];
        size += fabsl(q->arguments[0][i] * q->arguments[1][i]);
    }
    return within(q, size, sum);
}

static Real cross(Query *q) {
    if (q->lane == 3) return 0;
    int next = (q->lane + 1) % 3, last = (q->lane + 2) % 3;
    Real first = q->arguments[0][next] * q->arguments[1][last],
         second = q->arguments[0][last] * q->arguments[1][next];
    return within(q, fabsl(first) + fabsl(second), first - second);
}

// An argument that isn't there is zero.
static Real distance(const Query *q) {
    Real sum = 0;
    for (int i = 0; i < width(q); i++) sum += powl(q->arguments[0][i] - q->arguments[1][i], 2);
    return sqrtl(sum);
}

static Real normalized(const Query *q, Real x) {
    int infinities = 0;
    for (int i = 0; i < width(q); i++) infinities += isinf(q->arguments[0][i]) != 0;
    if (isinf(distance(q))) return copysignl(isinf(x) ? 1 / sqrtl(infinities) : 0, x);
    return distance(q) == 0 ? x : x / distance(q);
}

static Real fast(Query *q, Real value) {
    return unspecified_if(q, !(distance(q) < 0x1p60L && distance(q) > 0x1p-50L), value);
}

static Real converted(Query *q, Real x) {
    const char *suffix = strstr(q->test->name, "_rt");
    char mode = suffix ? suffix[3] : q->result->precision ? 'e' : 'z';
    if (q->result->precision) return round_floating(q->result, x, mode);
    Real whole = round_whole(x, mode);
    if (strstr(q->test->name, "_sat")) return isnan(x) ? 0 : saturated(q, whole);
    if (!q->type->precision) return wrapped(q, (Whole)x);
    return unspecified_if(q, saturated(q, whole) != whole, whole);
}

// clang-format off
#define FAST_MATH(X, prefix)                                                                               \
    X(prefix##cos, 8192, roughly(q, x, 1, cosl(x)))       X(prefix##sin, 8192, roughly(q, x, 1, sinl(x)))   \
    X(prefix##tan, 8192, roughly(q, 6 * x, 1, tanl(x)))   X(prefix##exp, 8192, roughly(q, x, 1, expl(x)))   \
    X(prefix##exp2, 8192, roughly(q, x, 1, exp2l(x)))     X(prefix##exp10, 8192, roughly(q, x, 1, exp10l(x))) \
    X(prefix##log, 8192, roughly(q, x, 1, logl(x)))       X(prefix##log2, 8192, roughly(q, x, 1, log2l(x))) \
    X(prefix##log10, 8192, roughly(q, x, 1, log10l(x)))   X(prefix##powr, 8192, roughly(q, x, y, powl(x, y))) \
    X(prefix##divide, 8192, roughly(q, x, y, x / y))      X(prefix##recip, 8192, roughly(q, x, 1, 1 / x))   \
    X(prefix##sqrt, 8192, roughly(q, x, 1, sqrtl(x)))     X(prefix##rsqrt, 8192, roughly(q, x, 1, 1 / sqrtl(x)))

// The name, the bound in ulps of section 7.4, and the value for the arguments x, y and z.
#define REFERENCES(X)                                                                                      \
    X(acos, 4, acosl(x))          X(acosh, 4, acoshl(x))          X(acospi, 5, acosl(x) / PI)              \
    X(asin, 4, asinl(x))          X(asinh, 4, asinhl(x))          X(asinpi, 5, asinl(x) / PI)              \
    X(atan, 5, atanl(x))          X(atanh, 5, atanhl(x))          X(atanpi, 5, atanl(x) / PI)              \
    X(atan2, 6, atan2l(x, y))     X(atan2pi, 6, atan2l(x, y) / PI) X(cbrt, 2, cbrtl(x))                    \
    X(ceil, 0, ceill(x))          X(copysign, 0, copysignl(x, y)) X(cos, 4, cosl(x))                       \
    X(cosh, 4, coshl(x))          X(cospi, 4, cosine_pi(x))       X(erf, 16, erfl(x))                      \
    X(erfc, 16, erfcl(x))         X(exp, 3, expl(x))              X(exp2, 3, exp2l(x))                     \
    X(exp10, 3, exp10l(x))        X(expm1, 3, expm1l(x))          X(fabs, 0, fabsl(x))                     \
    X(floor, 0, floorl(x))        X(fma, 0, fused(x, y, z))       X(fmod, 0, fmodl(x, y))                  \
    X(fdim, 0, isunordered(x, y) ? NAN : x > y ? fused(1, x, -y) : 0)                                      \
    X(fmax, 0, any_zero(q, fmaxl(x, y)))                          X(fmin, 0, any_zero(q, fminl(x, y)))     \
    X(fract, 0, fraction(q, x))   X(frexp, 0, split_exponent(q, x)) X(hypot, 4, hypotl(x, y))              \
    X(ilogb, 0, isnan(x) ? INT_MAX : ilogbl(x))                                                            \
    X(ldexp, 0, ldexpl(x, (int)fminl(fmaxl(y, -4000), 4000)))                                              \
    X(lgamma, 16, log_gamma(q, x)) X(lgamma_r, 16, log_gamma(q, x)) X(log, 3, logl(x))                     \
    X(log2, 3, log2l(x))          X(log10, 3, log10l(x))          X(log1p, 2, log1pl(x))                   \
    X(logb, 0, logbl(x))          X(mad, 1, within(q, fabsl(x * y) + fabsl(z), x * y + z))                 \
    X(maxmag, 0, any_zero(q, fabsl(x) > fabsl(y) ? x : fabsl(y) > fabsl(x) ? y : fmaxl(x, y)))             \
    X(minmag, 0, any_zero(q, fabsl(x) < fabsl(y) ? x : fabsl(y) < fabsl(x) ? y : fminl(x, y)))             \
    X(modf, 0, modfl(x, &q->stored)) X(nan, 0, NAN)               X(nextafter, 0, next_after(q, x, y))     \
    X(pow, 16, powl(x, y))        X(pown, 16, powl(x, y))         X(powr, 16, real_power(x, y))            \
    X(remainder, 0, remainderl(x, y))                             X(remquo, 0, remainder_and_quotient(q, x, y)) \
    X(rint, 0, rintl(x))          X(rootn, 16, root(x, y))        X(round, 0, roundl(x))                   \
    X(rsqrt, 2, 1 / sqrtl(x))     X(sin, 4, sinl(x))              X(sincos, 4, storing(q, cosl(x), sinl(x))) \
    X(sinh, 4, sinhl(x))          X(sinpi, 4, sine_pi(x))         X(sqrt, 0.5, sqrtl(x))                   \
    X(tan, 5, tanl(x))            X(tanh, 5, tanhl(x))            X(tanpi, 6, sine_pi(x) / cosine_pi(x))   \
    X(tgamma, 16, tgammal(x))     X(trunc, 0, truncl(x))                                                   \
    FAST_MATH(X, half_)           FAST_MATH(X, native_)                                                    \
                                                                                                           \
    X(abs, 0, fabsl(x))           X(abs_diff, 0, fabsl(x - y))    X(add_sat, 0, saturated(q, x + y))       \
    X(sub_sat, 0, saturated(q, x - y))                            X(mad_sat, 0, mad_saturated(q, x, y, z)) \
    X(hadd, 0, wrapped(q, ((Whole)x + (Whole)y) >> 1))                                                     \
    X(rhadd, 0, wrapped(q, ((Whole)x + (Whole)y + 1) >> 1))                                                \
    X(clz, 0, count_zeros(q, x, true))                            X(ctz, 0, count_zeros(q, x, false))      \
    X(popcount, 0, __builtin_popcountll(to_bits(q->type, x)))     X(rotate, 0, rotated(q, x, y))           \
    X(mul_hi, 0, wrapped(q, product(x, y) >> bit_count(q)))                                                \
    X(mad_hi, 0, wrapped(q, (product(x, y) >> bit_count(q)) + (Whole)z))                                   \
    X(mul24, 0, mad_24(q, x, y, 0)) X(mad24, 0, mad_24(q, x, y, z)) X(upsample, 0, ldexpl(x, bit_count(q)) + y) \
                                                                                                           \
    X(min, 0, any_zero(q, fminl(x, y)))                           X(max, 0, any_zero(q, fmaxl(x, y)))      \
    X(clamp, 0, any_zero(q, unspecified_if(q, y > z, fminl(fmaxl(x, y), z))))                              \
    X(degrees, 2, x * 180 / PI)   X(radians, 2, x * PI / 180)     X(step, 0, y < x ? 0 : 1)                \
    X(mix, 1, within(q, (fabsl(x) + fabsl(y)) * (1 + fabsl(z)), x + (y - x) * z))                          \
    X(smoothstep, 1, smooth_step(q, x, y, z))                                                              \
    X(sign, 0, isnan(x) ? 0 : x == 0 ? x : copysignl(1, x))                                                \
                                                                                                           \
    X(dot, 1, dot(q))             X(cross, 1, cross(q))           X(length, 3, distance(q))                \
    X(distance, 5, distance(q))   X(normalize, 5, normalized(q, x))                                        \
    X(fast_length, 8192, fast(q, distance(q)))                    X(fast_distance, 8192, fast(q, distance(q))) \
    X(fast_normalize, 8192, fast(q, normalized(q, x)))                                                     \
                                                                                                           \
    X(isequal, 0, truth(q, x == y))     X(isnotequal, 0, truth(q, x != y))  X(isgreater, 0, truth(q, x > y)) \
    X(isgreaterequal, 0, truth(q, x >= y)) X(isless, 0, truth(q, x < y))    X(islessequal, 0, truth(q, x <= y)) \
    X(islessgreater, 0, truth(q, islessgreater(x, y)))            X(isordered, 0, truth(q, !isunordered(x, y))) \
    X(isunordered, 0, truth(q, isunordered(x, y)))                X(isnan, 0, truth(q, isnan(x)))          \
    X(isfinite, 0, truth(q, isfinite(x))) X(isinf, 0, truth(q, isinf(x)))   X(signbit, 0, truth(q, signbit(x))) \
    X(isnormal, 0, truth(q, isfinite(x) && fabsl(x) >= ldexpl(1, 1 - q->type->highest_exponent)))          \
    X(any, 0, count_negative(q) > 0)                              X(all, 0, count_negative(q) == width(q)) \
    X(bitselect, 0, select_bits(q, x, y, z))                      X(select, 0, is_selected(q, z) ? y : x)  \
    X(shuffle, 0, shuffled(q, 1, y))                              X(shuffle2, 0, shuffled(q, 2, z))        \
    X(conversion, 0, converted(q, x))

#define FUNCTION(name, ulps, value)                                  \
    static Real reference_##name(Query *q, Real x, Real y, Real z) { \
        (void)q, (void)x, (void)y, (void)z;                          \
        return value;                                                \
    }
#define ROW(name, ulps, value) {#name, ulps, reference_##name},
// clang-format on

REFERENCES(FUNCTION)
static const Reference references[] = {REFERENCES(ROW)};

const Reference *reference_for(const char *name) {
    static const char *const converting[] = {"convert_", "vload", "vstore"};
    for (size_t i = 0; i < sizeof converting / sizeof *converting; i++)
        if (strncmp(name, converting[i], strlen(converting[i])) == 0) name = "conversion";
    for (size_t i = 0; i < sizeof references / sizeof *references; i++)
        if (strcmp(name, references[i].name) == 0) return &references[i];
    return NULL;
}
