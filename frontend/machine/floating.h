// The targets' floating formats, and arithmetic in them that doesn't depend on the machine that minicc runs
// on. Each result is rounded once, to the nearest value, and ties go to the even one.
#pragma once

#include <stdbool.h>

typedef unsigned __int128 Bits;
// IEEE's binary128, which holds every value of every format. Its usual name differs between machines.
typedef float Quad __attribute__((mode(TF)));

typedef enum FloatFormat {
    FORMAT_HALF,
    FORMAT_SINGLE,
    FORMAT_DOUBLE,
    FORMAT_EXTENDED,
    FORMAT_QUAD
} FloatFormat;

typedef struct FloatFacts {
    int width;        // in bits, without padding
    int digits;       // binary, with the leading one
    int max_exponent; // as FLT_MAX_EXP
    bool stores_leading_digit;
    char mode; // its letter in the names of libgcc's routines
} FloatFacts;

extern const FloatFacts float_facts[];

// These two keep a signalling NaN as it is. A NaN's payload stays at the top of the fraction.
Bits float_encode(FloatFormat format, Quad value);
Quad float_decode(FloatFormat format, Bits bits);

Quad float_rounded(FloatFormat format, Quad value);
Quad float_from_integer(FloatFormat format, Bits value, bool is_signed);
Quad float_from_text(FloatFormat format, const char *digits);

// The operands must be values of the format, and `operation` must obey the rounding mode.
typedef Quad FloatOperation(Quad left, Quad right);
Quad float_apply(FloatFormat format, FloatOperation *operation, Quad left, Quad right);
