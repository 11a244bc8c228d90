#include "frontend/base/text.h"

#include <stdio.h>
#include <string.h>

// Makes room for `extra` bytes and a terminator.
static void reserve(Text *text, size_t extra) {
    size_t needed = text->length + extra + 1;
    if (needed <= text->capacity) return;
    text->capacity = (needed > text->capacity * 2 ? needed : text->capacity * 2) + 32;
    char *bytes = arena_allocate(text->arena, text->capacity);
    if (text->length) memcpy(bytes, text->bytes, text->length);
    text->bytes = bytes;
}

void text_append_bytes(Text *text, const char *bytes, size_t length) {
    reserve(text, length);
    if (length) memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_append(Text *text, const char *string) { text_append_bytes(text, string, strlen(string)); }

void text_append_char(Text *text, char character) { text_append_bytes(text, &character, 1); }

void text_append_quoted(Text *text, const char *string) {
    text_append_char(text, '"');
    for (; *string; string++) {
        if (*string == '"' || *string == '\\' || *string == '\n') text_append_char(text, '\\');
        text_append_char(text, *string == '\n' ? 'n' : *string);
    }
    text_append_char(text, '"');
}

void text_format_list(Text *text, const char *format, va_list arguments) {
    reserve(text, 0);
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    int length = vsnprintf(text->bytes + text->length, room, format, arguments);
    if (length > 0 && (size_t)length >= room) {
        reserve(text, length);
        vsnprintf(text->bytes + text->length, (size_t)length + 1, format, again);
    }
    va_end(again);
    if (length > 0) text->length += length;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text) {
    if (!text->bytes) return "";
    text->bytes[text->length] = '\0'; // the caller may have shortened the text
    return text->bytes;
}
