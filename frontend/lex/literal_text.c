// Character and string literals.
#include "frontend/base/base.h"
#include "frontend/lex/literal.h"
#include "frontend/source/source.h"

#include <string.h>

// A literal's spelling, taken apart.
typedef struct Quoted {
    Encoding encoding;
    bool is_raw;
    const char *begin, *end;
    const char *suffix;
} Quoted;

typedef struct Encoder {
    Unit *unit;
    Location location;
    size_t unit_size;
    Text bytes;
} Encoder;

static size_t code_unit_size(Encoding encoding) {
    static const uint8_t sizes[] = {[ENCODING_PLAIN] = 1,
                                    [ENCODING_UTF8] = 1,
                                    [ENCODING_UTF16] = 2,
                                    [ENCODING_UTF32] = 4,
                                    [ENCODING_WIDE] = 4};
    return sizes[encoding];
}

static Quoted take_apart(const Token *token) {
    const char *text = token->identifier->text, *quote = strpbrk(text, "\"'"), *last = strrchr(quote, *quote);
    Quoted quoted = {ENCODING_PLAIN, quote > text && quote[-1] == 'R', quote + 1, last, last + 1};
    if (text[0] == 'L') quoted.encoding = ENCODING_WIDE;
    if (text[0] == 'U') quoted.encoding = ENCODING_UTF32;
    if (text[0] == 'u') quoted.encoding = text[1] == '8' ? ENCODING_UTF8 : ENCODING_UTF16;
    if (quoted.is_raw) {
        size_t delimiter_length = strcspn(quoted.begin, "(") + 1;
        quoted.begin += delimiter_length;
        quoted.end -= delimiter_length;
    }
    return quoted;
}

static void add_code_unit(Encoder *encoder, uint32_t value) {
    for (size_t i = 0; i < encoder->unit_size; i++) text_append_char(&encoder->bytes, (char)(value >> 8 * i));
}

static void add_code_point(Encoder *encoder, uint32_t code_point) {
    if (encoder->unit_size == 1) {
        utf8_append(&encoder->bytes, code_point);
    } else if (encoder->unit_size == 2 && code_point > 0xFFFF) {
        add_code_unit(encoder, 0xD800 + ((code_point - 0x10000) >> 10));
        add_code_unit(encoder, 0xDC00 + (code_point & 0x3FF));
    } else {
        add_code_unit(encoder, code_point);
    }
}

// Each of these returns what follows the piece that it encodes, or null after an error.

static const char *fail(const Encoder *encoder, const char *message) {
    report_error(encoder->unit, encoder->location, "%s", message);
    return NULL;
}

static const char *encode_numeric_escape(Encoder *encoder, const char *digits, unsigned base) {
    uint64_t value = 0;
    const char *cursor = digits;
    for (; digit_value(*cursor) < base && (base == 16 || cursor < digits + 3); cursor++) {
        value = value * base + digit_value(*cursor);
        if (value >> 8 * encoder->unit_size)
            return fail(encoder, base == 16 ? "hex escape sequence out of range"
                                            : "octal escape sequence out of range");
    }
    if (cursor == digits) return fail(encoder, "\\x used with no following hex digits");
    add_code_unit(encoder, (uint32_t)value);
    return cursor;
}

static const char *encode_escape(Encoder *encoder, const char *backslash) {
    static const char letters[] = "abefnrtvE\\'\"?", values[] = "\a\b\033\f\n\r\t\v\033\\'\"?";
    char letter = backslash[1];
    if (letter == 'x') return encode_numeric_escape(encoder, backslash + 2, 16);
    if (digit_value(letter) < 8) return encode_numeric_escape(encoder, backslash + 1, 8);
    if (letter == 'u' || letter == 'U') {
        uint32_t code_point;
        int length = universal_name_decode(backslash, &code_point);
        if (!length) return fail(encoder, "invalid universal character name");
        add_code_point(encoder, code_point);
        return backslash + length;
    }
    const char *known = strchr(letters, letter);
    if (!known) {
        report_warning(encoder->unit, WARNING_LITERAL, encoder->location, "unknown escape sequence '\\%c'",
                       letter & 0x80 ? '?' : letter);
        return backslash + 1;
    }
    add_code_unit(encoder, (uint8_t)values[known - letters]);
    return backslash + 2;
}

// A narrow literal keeps the file's bytes, whatever their encoding.
static const char *encode_plain(Encoder *encoder, const char *cursor, const char *end) {
    if (encoder->unit_size == 1) {
        const char *backslash = memchr(cursor + 1, '\\', end - cursor - 1);
        if (backslash) end = backslash;
        text_append_bytes(&encoder->bytes, cursor, end - cursor);
        return end;
    }
    uint32_t code_point;
    int length = utf8_decode(cursor, &code_point);
    if (!length) return fail(encoder, "a wide literal must be valid UTF-8");
    add_code_point(encoder, code_point);
    return cursor + length;
}

static bool encode(Encoder *encoder, const Quoted *quoted) {
    const char *cursor = quoted->begin;
    while (cursor && cursor < quoted->end)
        cursor = *cursor == '\\' && !quoted->is_raw ? encode_escape(encoder, cursor)
                                                    : encode_plain(encoder, cursor, quoted->end);
    return cursor != NULL;
}

bool literal_character(Unit *unit, const Token *token, CharacterLiteral *result) {
    Quoted quoted = take_apart(token);
    *result = (CharacterLiteral){.encoding = quoted.encoding};
    if (*quoted.suffix) result->user_suffix = intern(unit, quoted.suffix);
    Encoder encoder = {unit, token->location, code_unit_size(quoted.encoding), {.arena = unit->arena}};
    if (!encode(&encoder, &quoted)) return false;

    size_t count = encoder.bytes.length / encoder.unit_size;
    if (count == 0) return fail(&encoder, "empty character constant");
    if (count == 1) {
        memcpy(&result->value, encoder.bytes.bytes, encoder.unit_size);
        return true;
    }
    if (quoted.encoding != ENCODING_PLAIN)
        return fail(&encoder, "character literal does not fit in one code unit");
    result->is_multiple = true;
    for (size_t i = 0; i < count; i++) result->value = result->value << 8 | (uint8_t)encoder.bytes.bytes[i];
    if (count > sizeof result->value)
        report_warning(unit, WARNING_LITERAL, token->location, "character constant too long for its type");
    return true;
}

// [lex.string]/13 and [lex.ext]/8: a prefix or a suffix on one piece holds for all.
static bool agree_on_affixes(Unit *unit, TokenRange tokens, StringLiteral *result) {
    for (const Token *token = tokens.begin; token < tokens.end; token++) {
        Quoted quoted = take_apart(token);
        Identifier *suffix = *quoted.suffix ? intern(unit, quoted.suffix) : NULL;
        bool prefix_differs = quoted.encoding && result->encoding && quoted.encoding != result->encoding;
        if (prefix_differs || (suffix && result->user_suffix && suffix != result->user_suffix)) {
            report_error(unit, token->location, "cannot join string literals with different %s",
                         prefix_differs ? "encodings" : "suffixes");
            return false;
        }
        if (quoted.encoding) result->encoding = quoted.encoding;
        if (suffix) result->user_suffix = suffix;
    }
    return true;
}

bool literal_string(Unit *unit, TokenRange tokens, StringLiteral *result) {
    *result = (StringLiteral){.bytes = "\0\0\0"};
    if (!agree_on_affixes(unit, tokens, result)) return false;
    Encoder encoder = {unit, 0, code_unit_size(result->encoding), {.arena = unit->arena}};
    for (const Token *token = tokens.begin; token < tokens.end; token++) {
        Quoted quoted = take_apart(token);
        encoder.location = token->location;
        if (!encode(&encoder, &quoted)) return false;
    }
    result->length = encoder.bytes.length / encoder.unit_size;
    add_code_unit(&encoder, 0);
    result->bytes = encoder.bytes.bytes;
    return true;
}
