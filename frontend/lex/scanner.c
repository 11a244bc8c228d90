#include "frontend/lex/scanner.h"

#include "frontend/base/base.h"

#include <string.h>

enum { MAX_RAW_DELIMITER = 16 };

const bool is_name_byte[256] = {
    ['0' ... '9'] = 1, ['A' ... 'Z'] = 1, ['a' ... 'z'] = 1, ['_'] = 1, ['$'] = 1};

static bool is_digit(char character) { return character >= '0' && character <= '9'; }

// The length of a non-ASCII character that may stand in a name, in UTF-8 or as `\u`, or 0.
static int extended_letter_length(const char *text) {
    uint32_t code_point;
    int length = *text == '\\' ? universal_name_decode(text, &code_point) : utf8_decode(text, &code_point);
    return length && unicode_fits_identifier(code_point) ? length : 0;
}

static Scan scan_name(const char *cursor) {
    Scan scan = {.kind = TOKEN_IDENTIFIER, .has_spelling = true};
    for (;;) {
        while (is_name_byte[(uint8_t)*cursor]) cursor++;
        int length = *cursor == '\\' || (*cursor & 0x80) ? extended_letter_length(cursor) : 0;
        if (!length) break;
        scan.has_universal_name |= *cursor == '\\';
        cursor += length;
    }
    scan.end = cursor;
    return scan;
}

static Scan spelled(TokenKind kind, const char *end) { return (Scan){end, kind, true, false}; }

static Scan scan_number(const Dialect *dialect, const char *cursor) {
    bool has_separators = dialect->cplusplus && dialect->standard >= 2014;
    for (cursor++;; cursor++) {
        if (is_name_byte[(uint8_t)*cursor] || *cursor == '.') continue;
        if ((*cursor == '+' || *cursor == '-') && strchr("eEpP", cursor[-1])) continue;
        if (*cursor != '\'' || !has_separators || !is_name_byte[(uint8_t)cursor[1]]) break;
    }
    return spelled(TOKEN_NUMBER, cursor);
}

// As in gcc, a macro's name is no suffix, which keeps `"%"PRIu64` working.
static const char *skip_user_suffix(Unit *unit, const char *cursor) {
    if (!unit->dialect.cplusplus || is_digit(*cursor)) return cursor;
    const char *end = scan_name(cursor).end;
    return end > cursor && intern_bytes(unit, cursor, end - cursor)->macro ? cursor : end;
}

// A quote that isn't closed makes the rest of the line a stray token.
static Scan scan_quoted(Unit *unit, const char *quote) {
    const char *cursor = quote + 1;
    for (; *cursor != *quote; cursor++) {
        if (*cursor == '\\' && !splice_length(cursor))
            cursor++;
        else if (*cursor == '\n')
            return spelled(TOKEN_STRAY, cursor);
        if (!*cursor || splice_length(cursor)) return spelled(TOKEN_STRAY, cursor);
    }
    return spelled(*quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER, skip_user_suffix(unit, cursor + 1));
}

static Scan scan_raw_string(Unit *unit, const char *quote) {
    const char *delimiter = quote + 1;
    size_t length = strcspn(delimiter, "() \\\t\v\f\n");
    if (delimiter[length] != '(' || length > MAX_RAW_DELIMITER) return spelled(TOKEN_STRAY, delimiter);
    for (const char *close = strchr(delimiter, ')'); close; close = strchr(close + 1, ')'))
        if (!strncmp(close + 1, delimiter, length) && close[length + 1] == '"')
            return spelled(TOKEN_STRING, skip_user_suffix(unit, close + length + 2));
    return spelled(TOKEN_STRAY, strchr(delimiter, '\0'));
}

static Scan scan_name_or_literal(Unit *unit, const char *text) {
    Scan name = scan_name(text);
    const char *quote = name.end;
    if (*quote != '"' && *quote != '\'') return name;
    const Dialect *dialect = &unit->dialect;
    bool is_raw = quote[-1] == 'R' && *quote == '"' && dialect->cplusplus;
    size_t length = quote - text - is_raw;
    bool allows_utf8 = *quote == '"' || (dialect->cplusplus && dialect->standard >= 2017);
    bool is_prefix = length == 0 || (length == 1 && strchr("LuU", *text)) ||
                     (length == 2 && text[0] == 'u' && text[1] == '8' && allows_utf8);
    if (!is_prefix) return name;
    return is_raw ? scan_raw_string(unit, quote) : scan_quoted(unit, quote);
}

static Scan punctuator(TokenKind kind, const char *end) { return (Scan){end, kind, false, false}; }

// The punctuators that don't fit the table in scan_punctuator. The kind is TOKEN_END if there is none.
static Scan scan_irregular_punctuator(const char *text, bool cplusplus) {
    switch (text[0]) {
    case '-':
        if (text[1] != '>') break;
        return cplusplus && text[2] == '*' ? punctuator(TOKEN_ARROW_STAR, text + 3)
                                           : punctuator(TOKEN_ARROW, text + 2);
    case '.':
        if (text[1] == '.' && text[2] == '.') return punctuator(TOKEN_ELLIPSIS, text + 3);
        if (text[1] == '*' && cplusplus) return punctuator(TOKEN_DOT_STAR, text + 2);
        break;
    case '>':
        if (text[1] == '>' && text[2] == '=') return punctuator(TOKEN_SHIFT_RIGHT_ASSIGN, text + 3);
        break;
    case '<':
        if (text[1] == '<' && text[2] == '=') return punctuator(TOKEN_SHIFT_LEFT_ASSIGN, text + 3);
        if (text[1] == '%') return spelled(TOKEN_LEFT_BRACE, text + 2);
        // [lex.pptoken]/3: `vector<::size_t>` has no digraph.
        if (text[1] == ':' && !(cplusplus && text[2] == ':' && text[3] != ':' && text[3] != '>'))
            return spelled(TOKEN_LEFT_BRACKET, text + 2);
        break;
    case ':':
        if (text[1] == ':' && cplusplus) return punctuator(TOKEN_SCOPE, text + 2);
        if (text[1] == '>') return spelled(TOKEN_RIGHT_BRACKET, text + 2);
        break;
    case '%':
        if (text[1] == '>') return spelled(TOKEN_RIGHT_BRACE, text + 2);
        if (text[1] != ':') break;
        return text[2] == '%' && text[3] == ':' ? spelled(TOKEN_HASH_HASH, text + 4)
                                                : spelled(TOKEN_HASH, text + 2);
    default: break;
    }
    return punctuator(TOKEN_END, text);
}

static Scan scan_other(const char *text) {
    if (extended_letter_length(text)) return scan_name(text);
    uint32_t code_point;
    int length = utf8_decode(text, &code_point);
    return spelled(TOKEN_STRAY, text + (length ? length : 1));
}

static Scan scan_punctuator(const char *text, bool cplusplus) {
    static const struct {
        uint8_t alone, before_equals, doubled;
        bool is_irregular;
    } table[256] = {
        ['('] = {.alone = TOKEN_LEFT_PAREN},
        [')'] = {.alone = TOKEN_RIGHT_PAREN},
        ['['] = {.alone = TOKEN_LEFT_BRACKET},
        [']'] = {.alone = TOKEN_RIGHT_BRACKET},
        ['{'] = {.alone = TOKEN_LEFT_BRACE},
        ['}'] = {.alone = TOKEN_RIGHT_BRACE},
        [','] = {.alone = TOKEN_COMMA},
        [';'] = {.alone = TOKEN_SEMICOLON},
        ['?'] = {.alone = TOKEN_QUESTION},
        ['~'] = {.alone = TOKEN_TILDE},
        ['.'] = {TOKEN_DOT, 0, 0, true},
        [':'] = {TOKEN_COLON, 0, 0, true},
        ['#'] = {TOKEN_HASH, 0, TOKEN_HASH_HASH, false},
        ['='] = {TOKEN_ASSIGN, TOKEN_EQUAL, 0, false},
        ['!'] = {TOKEN_NOT, TOKEN_NOT_EQUAL, 0, false},
        ['*'] = {TOKEN_STAR, TOKEN_STAR_ASSIGN, 0, false},
        ['/'] = {TOKEN_SLASH, TOKEN_SLASH_ASSIGN, 0, false},
        ['^'] = {TOKEN_CARET, TOKEN_CARET_ASSIGN, 0, false},
        ['%'] = {TOKEN_PERCENT, TOKEN_PERCENT_ASSIGN, 0, true},
        ['&'] = {TOKEN_AMPERSAND, TOKEN_AMPERSAND_ASSIGN, TOKEN_AND, false},
        ['|'] = {TOKEN_BAR, TOKEN_BAR_ASSIGN, TOKEN_OR, false},
        ['+'] = {TOKEN_PLUS, TOKEN_PLUS_ASSIGN, TOKEN_PLUS_PLUS, false},
        ['-'] = {TOKEN_MINUS, TOKEN_MINUS_ASSIGN, TOKEN_MINUS_MINUS, true},
        ['<'] = {TOKEN_LESS, TOKEN_LESS_EQUAL, TOKEN_SHIFT_LEFT, true},
        ['>'] = {TOKEN_GREATER, TOKEN_GREATER_EQUAL, TOKEN_SHIFT_RIGHT, true},
    };
    uint8_t first = (uint8_t)text[0];
    if (!table[first].alone) return scan_other(text);
    if (table[first].is_irregular) {
        Scan scan = scan_irregular_punctuator(text, cplusplus);
        if (scan.kind != TOKEN_END) return scan;
    }
    if (text[1] == '=' && table[first].before_equals) return punctuator(table[first].before_equals, text + 2);
    if (text[1] == text[0] && table[first].doubled) return punctuator(table[first].doubled, text + 2);
    return punctuator(table[first].alone, text + 1);
}

Scan scan_token(Unit *unit, const char *text) {
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) return scan_number(&unit->dialect, text);
    if (is_name_byte[(uint8_t)text[0]]) return scan_name_or_literal(unit, text);
    if (text[0] == '"' || text[0] == '\'') return scan_quoted(unit, text);
    if (text[0] == '<' && text[1] == '=' && text[2] == '>' && is_cplusplus20(&unit->dialect))
        return punctuator(TOKEN_SPACESHIP, text + 3);
    return scan_punctuator(text, unit->dialect.cplusplus);
}
