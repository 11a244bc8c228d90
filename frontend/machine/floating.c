#include "frontend/machine/floating.h"

#include <fenv.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

// glibc has them, but declares them only to gcc.
Quad read_quad(const char *string, char **end) __asm__("strtof128");
Quad scale_quad(Quad value, int exponent) __asm__("scalbnf128");

const FloatFacts float_facts[] = {
    [FORMAT_HALF] = {16, 11, 16, false, 'h'},      [FORMAT_SINGLE] = {32, 24, 128, false, 's'},
    [FORMAT_DOUBLE] = {64, 53, 1024, false, 'd'},  [FORMAT_EXTENDED] = {80, 64, 16384, true, 'x'},
    [FORMAT_QUAD] = {128, 113, 16384, false, 't'},
};

enum { QUAD_PLACES = 112, QUAD_BIAS = 16383, QUAD_TOP_EXPONENT = 0x7fff, QUAD_SIGN = 127 };

static Bits bit(int position) { return (Bits)1 << position; }
static Bits low_bits(Bits value, int count) { return value & (bit(count) - 1); }

static Bits bits_of(Quad value) {
    Bits bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static Quad quad_of(Bits bits) {
    Quad value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static Bits shifted_to_nearest(Bits significand, int count) {
    if (!count || count > QUAD_PLACES + 1) return count ? 0 : significand;
    return (significand + bit(count - 1) - 1 + (significand >> count & 1)) >> count;
}

// The exponent and the fraction side by side, so that rounding up carries from one into the other.
static Bits encode_magnitude(const FloatFacts *facts, int exponent, Bits fraction) {
    int places = facts->digits - 1, excess = QUAD_PLACES - places;
    Bits infinity = (Bits)(2 * facts->max_exponent - 1) << places;
    if (exponent == QUAD_TOP_EXPONENT)
        return infinity | (fraction && !(fraction >> excess) ? bit(places - 1) : fraction >> excess);
    Bits significand = exponent ? fraction | bit(QUAD_PLACES) : fraction;
    int above_least = (exponent ? exponent : 1) - QUAD_BIAS + facts->max_exponent - 2;
    if (above_least < 0) return shifted_to_nearest(significand, excess - above_least);
    Bits magnitude = ((Bits)above_least << places) + shifted_to_nearest(significand, excess);
    return magnitude < infinity ? magnitude : infinity;
}

Bits float_encode(FloatFormat format, Quad value) {
    const FloatFacts *facts = &float_facts[format];
    int places = facts->digits - 1;
    Bits bits = bits_of(value);
    Bits magnitude =
        encode_magnitude(facts, (int)(bits >> QUAD_PLACES & QUAD_TOP_EXPONENT), low_bits(bits, QUAD_PLACES));
    Bits exponent = magnitude >> places;
    if (facts->stores_leading_digit && exponent)
        magnitude = (exponent << 1 | 1) << places | low_bits(magnitude, places);
    return bits >> QUAD_SIGN << (facts->width - 1) | magnitude;
}

Quad float_decode(FloatFormat format, Bits bits) {
    const FloatFacts *facts = &float_facts[format];
    int places = facts->digits - 1, bias = facts->max_exponent - 1;
    int exponent = (int)(low_bits(bits, facts->width - 1) >> (places + facts->stores_leading_digit));
    Bits sign = bits >> (facts->width - 1) << QUAD_SIGN, fraction = low_bits(bits, places);
    if (!exponent) return quad_of(sign | bits_of(scale_quad((Quad)fraction, 1 - bias - places)));
    exponent = exponent > 2 * bias ? QUAD_TOP_EXPONENT : exponent - bias + QUAD_BIAS;
    return quad_of(sign | (Bits)exponent << QUAD_PLACES | fraction << (QUAD_PLACES - places));
}

Quad float_rounded(FloatFormat format, Quad value) {
    if (format == FORMAT_QUAD) return value;
    bool is_nan = low_bits(bits_of(value), QUAD_SIGN) > (Bits)QUAD_TOP_EXPONENT << QUAD_PLACES;
    if (is_nan) value = quad_of(bits_of(value) | bit(QUAD_PLACES - 1));
    return float_decode(format, float_encode(format, value));
}

// A result that is rounded to a quad on its way could land on a tie of the format, and then go the wrong way.
// So of its two neighbours the odd one is taken, which is no tie.
static Quad rounded_from_between(FloatFormat format, Quad below, Quad above) {
    fesetround(FE_TONEAREST);
    return float_rounded(format, bits_of(below) & 1 ? below : above);
}

Quad float_from_integer(FloatFormat format, Bits value, bool is_signed) {
    enum { EXCESS = 128 - 113 };
    bool is_negative = is_signed && (__int128)value < 0;
    Bits magnitude = is_negative ? -value : value;
    // The odd neighbour again, where a quad has too few digits.
    if (format != FORMAT_QUAD && magnitude >> (QUAD_PLACES + 1) && low_bits(magnitude, EXCESS))
        magnitude = (magnitude >> EXCESS | 1) << EXCESS;
    return float_rounded(format, is_negative ? -(Quad)magnitude : (Quad)magnitude);
}

Quad float_from_text(FloatFormat format, const char *digits) {
    if (format == FORMAT_QUAD) return read_quad(digits, NULL);
    if (format == FORMAT_SINGLE || format == FORMAT_DOUBLE) {
        double value = format == FORMAT_SINGLE ? strtof(digits, NULL) : strtod(digits, NULL);
        // These two are quicker, but in older versions of glibc they round some subnormal numbers twice.
        if (value > (format == FORMAT_SINGLE ? FLT_MIN : DBL_MIN)) return value;
    }
    fesetround(FE_DOWNWARD);
    Quad below = read_quad(digits, NULL);
    fesetround(FE_UPWARD);
    return rounded_from_between(format, below, read_quad(digits, NULL));
}

Quad float_apply(FloatFormat format, FloatOperation *operation, Quad left, Quad right) {
    // With under half a quad's digits, no sum, product, quotient or root is that near to a tie.
    if (format == FORMAT_QUAD || 2 * float_facts[format].digits < QUAD_PLACES)
        return float_rounded(format, operation(left, right));
    // C compilers move arithmetic across a change of the mode, but not a call that they can't see into.
    FloatOperation *volatile opaque = operation;
    fesetround(FE_DOWNWARD);
    Quad below = opaque(left, right);
    fesetround(FE_UPWARD);
    return rounded_from_between(format, below, opaque(left, right));
}
