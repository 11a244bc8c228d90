// The values of literal tokens. Each function reports a malformed literal and returns false.
#pragma once

#include "frontend/source/source.h"

typedef enum FloatSuffix { FLOAT_PLAIN, FLOAT_F, FLOAT_L, FLOAT_HALF, FLOAT_QUAD } FloatSuffix;

typedef struct NumberLiteral {
    bool is_floating;
    bool is_decimal;
    bool is_unsigned;
    bool is_imaginary;
    int long_count;
    FloatSuffix float_suffix;
    uint64_t integer;
    Quad floating;           // rounded once, to the precision that the suffix names
    Identifier *user_suffix; // C++ only, or null; a plain floating value is then a long double
    bool overflows;          // only with a user suffix, which may take the digits as text
    size_t digits_length;    // the spelling without its suffix
} NumberLiteral;

typedef enum Encoding {
    ENCODING_PLAIN,
    ENCODING_UTF8,
    ENCODING_UTF16,
    ENCODING_UTF32,
    ENCODING_WIDE
} Encoding;

typedef struct StringLiteral {
    Encoding encoding;
    const char *bytes; // little-endian code units of 1, 2 or 4 bytes, and a zero one after them
    size_t length;     // in code units, without the terminator
    Identifier *user_suffix;
} StringLiteral;

typedef struct CharacterLiteral {
    Encoding encoding;
    bool is_multiple; // 'ab', which is an int
    uint32_t value;   // not sign-extended
    Identifier *user_suffix;
} CharacterLiteral;

bool literal_number(Unit *unit, const Token *token, NumberLiteral *result);
// The value of a floating literal whose `digits_length` is known, as its suffixes now are.
Quad literal_floating(Unit *unit, const Token *token, const NumberLiteral *number);
bool literal_character(Unit *unit, const Token *token, CharacterLiteral *result);
// Joins the adjacent string tokens.
bool literal_string(Unit *unit, TokenRange tokens, StringLiteral *result);
