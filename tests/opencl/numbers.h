// OpenCL's scalar types, each value of which a long double holds exactly.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef long double Real;
typedef __int128 Whole;

typedef struct Scalar {
    const char *name;
    int size;
    bool is_signed;
    int precision; // 0 for an integer
    int highest_exponent;
} Scalar;

// The scalar type with which the name begins, or null.
const Scalar *scalar_named(const char *name);
Real scalar_lowest(const Scalar *type);
Real scalar_highest(const Scalar *type);

uint64_t to_bits(const Scalar *type, Real value);
Real from_bits(const Scalar *type, uint64_t bits);
Real load_lane(const Scalar *type, const unsigned char *bytes, size_t lane);
void store_lane(const Scalar *type, unsigned char *bytes, size_t lane, Real value);

// `mode` is the last letter of _rte, _rtz, _rtp or _rtn.
Real round_whole(Real value, char mode);
Real round_floating(const Scalar *type, Real value, char mode);
Real unit_in_last_place(const Scalar *type, Real value);

// A third of the draws are edge values, a third are of modest size, and the rest are any bits at all.
Real draw(const Scalar *type, uint64_t *seed);
