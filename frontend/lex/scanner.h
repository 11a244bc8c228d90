// The grammar of one preprocessing token.
#pragma once

#include "frontend/source/source.h"

typedef struct Scan {
    const char *end;
    TokenKind kind;
    bool has_spelling;       // its kind alone doesn't say how it is written
    bool has_universal_name; // an identifier with a `\u` in it
} Scan;

// Stops at a line splice, except in a raw string. The text is terminated, and doesn't start with a space.
Scan scan_token(Unit *unit, const char *text);

extern const bool is_name_byte[256];

// The length of a backslash with the line end after it, or 0. As in gcc, spaces may stand between them.
static inline size_t splice_length(const char *text) {
    if (*text != '\\') return 0;
    size_t length = 1;
    while (text[length] == ' ' || text[length] == '\t') length++;
    return text[length] == '\n' ? length + 1 : 0;
}
