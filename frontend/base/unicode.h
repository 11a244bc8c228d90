// UTF-8, and the characters that may stand in a name.
#pragma once

#include "frontend/base/text.h"

enum { UNICODE_LAST = 0x10FFFF };

// Returns the length of the character in bytes, or 0 if it is malformed. The string is terminated.
int utf8_decode(const char *bytes, uint32_t *code_point);
void utf8_append(Text *text, uint32_t code_point);
// Reads `\uXXXX` or `\UXXXXXXXX`. Returns its length, or 0 if the string doesn't start with a valid one.
int universal_name_decode(const char *bytes, uint32_t *code_point);
bool unicode_fits_identifier(uint32_t code_point);
// What a character that is easily mistaken for ASCII is, and what to write instead; otherwise null.
const char *unicode_lookalike(uint32_t code_point);
// The value of a hexadecimal digit, or 16 for any other character.
unsigned digit_value(char character);
