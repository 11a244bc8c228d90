// A string that grows in an arena.
#pragma once

#include "frontend/base/arena.h"

#include <stdarg.h>

// Start one as `Text text = {.arena = arena}`.
typedef struct Text {
    Arena *arena;
    char *bytes;
    size_t length;
    size_t capacity;
} Text;

void text_append_bytes(Text *text, const char *bytes, size_t length);
void text_append(Text *text, const char *string);
void text_append_char(Text *text, char character);
// In quotes, with the escapes that C needs.
void text_append_quoted(Text *text, const char *string);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_format_list(Text *text, const char *format, va_list arguments);
// Never null, and always terminated.
const char *text_string(const Text *text);
