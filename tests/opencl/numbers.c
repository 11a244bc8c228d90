#include "numbers.h"

#include <math.h>
#include <string.h>

static const Scalar scalars[] = {
    {"char", 1, true, 0, 0},     {"uchar", 1, false, 0, 0},     {"short", 2, true, 0, 0},
    {"ushort", 2, false, 0, 0},  {"int", 4, true, 0, 0},        {"uint", 4, false, 0, 0},
    {"long", 8, true, 0, 0},     {"ulong", 8, false, 0, 0},     {"half", 2, true, 11, 15},
    {"float", 4, true, 24, 127}, {"double", 8, true, 53, 1023},
};

const Scalar *scalar_named(const char *name) {
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++)
        if (strncmp(name, scalars[i].name, strlen(scalars[i].name)) == 0) return &scalars[i];
    return NULL;
}

Real scalar_highest(const Scalar *type) {
    if (type->precision) return ldexpl(2 - ldexpl(1, 1 - type->precision), type->highest_exponent);
    return ldexpl(1, 8 * type->size - type->is_signed) - 1;
}

Real scalar_lowest(const Scalar *type) {
    return type->is_signed ? -scalar_highest(type) - !type->precision : 0;
}

static int exponent_of(const Scalar *type, Real value) {
    int lowest = 1 - type->highest_exponent, exponent = value == 0 ? lowest : ilogbl(value);
    return exponent < lowest ? lowest : exponent > type->highest_exponent ? type->highest_exponent : exponent;
}

Real unit_in_last_place(const Scalar *type, Real value) {
    return ldexpl(1, exponent_of(type, value) + 1 - type->precision);
}

uint64_t to_bits(const Scalar *type, Real value) {
    int width = 8 * type->size, shift = type->precision - 1;
    if (!type->precision) return (uint64_t)(Whole)value & (UINT64_MAX >> (64 - width));
    uint64_t sign = (uint64_t)(signbit(value) != 0) << (width - 1);
    uint64_t infinity = (uint64_t)(2 * type->highest_exponent + 1) << shift;
    if (!isfinite(value)) return sign | infinity | (uint64_t)(isnan(value) != 0) << (shift - 1);
    uint64_t steps = (uint64_t)(fabsl(value) / unit_in_last_place(type, value));
    return sign | (((uint64_t)(exponent_of(type, value) + type->highest_exponent - 1) << shift) + steps);
}

Real from_bits(const Scalar *type, uint64_t bits) {
    int width = 8 * type->size, shift = type->precision - 1;
    bits &= UINT64_MAX >> (64 - width);
    bool is_negative = type->is_signed && bits >> (width - 1);
    if (!type->precision) return (Real)bits - (is_negative ? ldexpl(1, width) : 0);
    uint64_t fraction = bits & ((UINT64_C(1) << shift) - 1);
    int field = (int)(bits >> shift) & (2 * type->highest_exponent + 1);
    Real magnitude = fraction ? NAN : INFINITY;
    if (field <= 2 * type->highest_exponent)
        magnitude = ldexpl(fraction + (field ? ldexpl(1, shift) : 0),
                           (field ? field : 1) - type->highest_exponent - shift);
    return copysignl(magnitude, is_negative ? -1 : 1);
}

Real load_lane(const Scalar *type, const unsigned char *bytes, size_t lane) {
    uint64_t bits = 0;
    memcpy(&bits, bytes + lane * type->size, type->size);
    return from_bits(type, bits);
}

void store_lane(const Scalar *type, unsigned char *bytes, size_t lane, Real value) {
    uint64_t bits = to_bits(type, value);
    memcpy(bytes + lane * type->size, &bits, type->size);
}

Real round_whole(Real value, char mode) {
    return mode == 'e'   ? rintl(value)
           : mode == 'p' ? ceill(value)
           : mode == 'n' ? floorl(value)
                         : truncl(value);
}

Real round_floating(const Scalar *type, Real value, char mode) {
    if (!isfinite(value)) return value;
    Real unit = unit_in_last_place(type, value), rounded = round_whole(value / unit, mode) * unit;
    if (fabsl(rounded) <= scalar_highest(type)) return rounded;
    bool overflows = mode == 'e' || mode == (value > 0 ? 'p' : 'n');
    return copysignl(overflows ? INFINITY : scalar_highest(type), value);
}

// SplitMix64.
static uint64_t next_random(uint64_t *seed) {
    uint64_t bits = *seed += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

// Also the neighbours of the powers of two, where other types end.
static Real draw_edge(const Scalar *type, uint64_t bits) {
    Real power = ldexpl(1, (int)(bits >> 16 & 0xff) % 65), tiny = unit_in_last_place(type, 0);
    Real whole[] = {0, 1, 2, 3, scalar_highest(type), scalar_lowest(type), power, power - 1, power + 1};
    Real fractional[] = {
        0, 0.5L, 1.5L, 2.5L, INFINITY, NAN, tiny, ldexpl(tiny, type->precision - 1), power - 0.5L};
    size_t choice = (bits >> 32) % (sizeof whole / sizeof *whole);
    Real value = type->precision && bits & 2 ? fractional[choice] : whole[choice];
    return bits & 1 ? -value : value;
}

Real draw(const Scalar *type, uint64_t *seed) {
    uint64_t kind = next_random(seed) % 3, bits = next_random(seed);
    if (kind == 0) return from_bits(type, bits);
    Real value = kind == 1 ? draw_edge(type, bits) : ldexpl((int64_t)bits, (int)(bits % 8) - 64);
    return type->precision ? round_floating(type, value, 'e') : from_bits(type, to_bits(type, value));
}
