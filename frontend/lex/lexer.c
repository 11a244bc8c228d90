#include "frontend/lex/lexer.h"

#include "frontend/base/base.h"
#include "frontend/lex/scanner.h"
#include "frontend/source/source.h"

#include <string.h>

Lexer lexer_create(Unit *unit, const char *text, Location start) {
    return (Lexer){.unit = unit,
                   .text = text,
                   .cursor = text,
                   .end = strchr(text, '\0'),
                   .start = start,
                   .flags = TOKEN_STARTS_LINE};
}

static const char *skip_splices(const char *cursor) {
    for (size_t length; (length = splice_length(cursor));) cursor += length;
    return cursor;
}

// The backslash of the splice that this line end closes, or null.
static const char *splice_before(const char *line_end, const char *limit) {
    while (line_end > limit && (line_end[-1] == ' ' || line_end[-1] == '\t')) line_end--;
    return line_end > limit && line_end[-1] == '\\' ? line_end - 1 : NULL;
}

static const char *line_comment_end(const char *body) {
    const char *end = strchrnul(body, '\n');
    while (*end && splice_before(end, body)) end = strchrnul(end + 1, '\n');
    return end;
}

// Null if it has none.
static const char *block_comment_end(const char *body) {
    for (const char *slash = strchr(body, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *after_star = slash;
        while (after_star && after_star[-1] == '\n') after_star = splice_before(after_star - 1, body);
        if (after_star && after_star > body && after_star[-1] == '*') return slash + 1;
    }
    return NULL;
}

// Returns `slash` if it starts no comment.
static const char *skip_comment(Lexer *lexer, const char *slash) {
    const char *second = skip_splices(slash + 1);
    if (*second != '/' && *second != '*') return slash;
    const char *end = *second == '/' ? line_comment_end(second + 1) : block_comment_end(second + 1);
    Location location = lexer->start + (Location)(slash - lexer->text);
    if (!end) {
        report_error(lexer->unit, location, "unterminated /* comment");
        return strchr(slash, '\0');
    }
    if (lexer->records_comments)
        list_push(lexer->unit->arena, &lexer->unit->sources->comments, {location, (uint32_t)(end - slash)});
    return end;
}

static inline const char *skip_blanks(Lexer *lexer) {
    const char *cursor = lexer->cursor;
    unsigned flags = lexer->flags;
    for (;;) {
        const char *next = cursor;
        if (*cursor == ' ' || *cursor == '\t' || *cursor == '\f' || *cursor == '\v') {
            do next++;
            while (*next == ' ');
        } else if (*cursor == '\n' && !lexer->in_directive) {
            flags |= TOKEN_STARTS_LINE;
            next++;
        } else if (*cursor == '/') {
            next = skip_comment(lexer, cursor);
        } else if (splice_length(cursor)) {
            cursor = skip_splices(cursor);
            continue;
        }
        if (next == cursor) break;
        flags |= TOKEN_AFTER_SPACE;
        cursor = next;
    }
    lexer->flags = (uint16_t)flags;
    return lexer->cursor = cursor;
}

char lexer_peek(Lexer *lexer) { return *skip_blanks(lexer); }

static Identifier *intern_spelling(Unit *unit, const char *text, Scan scan) {
    if (!scan.has_universal_name) return intern_bytes(unit, text, scan.end - text);
    Text name = {.arena = unit->arena};
    while (text < scan.end) {
        uint32_t code_point;
        int length = universal_name_decode(text, &code_point);
        if (length)
            utf8_append(&name, code_point);
        else
            text_append_char(&name, *text);
        text += length ? length : 1;
    }
    return intern_bytes(unit, name.bytes, name.length);
}

// A token that may run on past a splice is scanned in a copy without splices, made longer until it holds it.
static void read_spliced_token(Lexer *lexer, Token *token) {
    enum { FIRST_WINDOW = 32, LOOKAHEAD = 12 };
    Text copy = {.arena = lexer->unit->arena};
    const char *source = lexer->cursor;
    Scan scan;
    do {
        for (size_t window = copy.length * 2 + FIRST_WINDOW; copy.length < window && *source;) {
            text_append_char(&copy, *source);
            source = skip_splices(source + 1);
        }
        scan = scan_token(lexer->unit, copy.bytes);
    } while (*source && copy.bytes + copy.length - scan.end < LOOKAHEAD);

    token->kind = scan.kind;
    if (scan.has_spelling) token->identifier = intern_spelling(lexer->unit, copy.bytes, scan);
    for (const char *byte = copy.bytes; byte < scan.end; byte++)
        lexer->cursor = skip_splices(lexer->cursor) + 1;
}

static __attribute__((noinline)) Token read_any_token(Lexer *lexer) {
    const char *text = skip_blanks(lexer);
    Token token = {.kind = TOKEN_END, .flags = lexer->flags, .location = lexer_location(lexer)};
    if (*text == '\0' || *text == '\n') return token;
    lexer->flags = 0;
    Scan scan = scan_token(lexer->unit, text);
    if (splice_length(scan.end) ||
        (scan.kind == TOKEN_DOT && *scan.end == '.' && splice_length(scan.end + 1))) {
        read_spliced_token(lexer, &token);
        return token;
    }
    token.kind = scan.kind;
    if (scan.has_spelling) token.identifier = intern_spelling(lexer->unit, text, scan);
    lexer->cursor = scan.end;
    return token;
}

typedef uint8_t Window __attribute__((vector_size(SHORT_SPELLING)));

// A name's length is hard to predict, so its end is found among all the bytes of a window at once. Gives null
// if the name is long, or if what follows might continue it.
static inline Identifier *read_short_name(Lexer *lexer, const char *text) {
    Window window;
    memcpy(&window, text, sizeof window);
    Window is_other = (Window) ~(((window | ' ') - 'a' < 26) | (window - '0' < 10) | (window == '_'));
    unsigned __int128 others, bytes;
    memcpy(&others, &is_other, sizeof others);
    memcpy(&bytes, &window, sizeof bytes);
    if (!others) return NULL;
    unsigned __int128 kept = (others - 1) & ~others;
    // Each byte of the name leaves a 1, and the product's top byte is their sum.
    const uint64_t ones = 0x0101010101010101;
    size_t length = (((uint64_t)kept & ones) + ((uint64_t)(kept >> 64) & ones)) * ones >> 56;
    static const bool may_continue[256] = {['\\'] = 1, ['"'] = 1, ['\''] = 1, ['$'] = 1, [128 ... 255] = 1};
    if (may_continue[(uint8_t)text[length]]) return NULL;
    lexer->cursor = text + length;
    bytes &= kept;
    return intern_short(lexer->unit, (ShortSpelling){{(uint64_t)bytes, (uint64_t)(bytes >> 64)}}, length);
}

// Four tokens in five are short names, or punctuators that never have a second character.
Token lexer_next(Lexer *lexer) {
    static const uint8_t kinds[256] = {['A' ... 'Z'] = TOKEN_IDENTIFIER, ['a' ... 'z'] = TOKEN_IDENTIFIER,
                                       ['_'] = TOKEN_IDENTIFIER,         ['('] = TOKEN_LEFT_PAREN,
                                       [')'] = TOKEN_RIGHT_PAREN,        ['['] = TOKEN_LEFT_BRACKET,
                                       [']'] = TOKEN_RIGHT_BRACKET,      ['{'] = TOKEN_LEFT_BRACE,
                                       ['}'] = TOKEN_RIGHT_BRACE,        [','] = TOKEN_COMMA,
                                       [';'] = TOKEN_SEMICOLON};
    bool is_spaced = *lexer->cursor == ' ';
    const char *text = lexer->cursor + is_spaced;
    lexer->flags |= is_spaced ? TOKEN_AFTER_SPACE : 0;
    lexer->cursor = text;
    uint8_t kind = kinds[(uint8_t)*text];
    if (!kind) kind = kinds[(uint8_t)*(text = skip_blanks(lexer))];
    Location location = lexer_location(lexer);
    Identifier *name = NULL;
    if (kind == TOKEN_IDENTIFIER) {
        if (lexer->end - text < SHORT_SPELLING || !(name = read_short_name(lexer, text)))
            return read_any_token(lexer);
    } else if (kind) {
        lexer->cursor++;
    } else {
        return read_any_token(lexer);
    }
    Token token = {.kind = kind, .flags = lexer->flags, .location = location, .identifier = name};
    lexer->flags = 0;
    return token;
}

void lexer_skip_line(Lexer *lexer) {
    for (;;) {
        // Only these can hide a line's end.
        const char *cursor = lexer->cursor + strcspn(lexer->cursor, "\n/\\\"'");
        if (*cursor == '\n' || *cursor == '\0') {
            lexer->cursor = cursor;
            return;
        }
        // A quote's meaning depends on the prefix or the digits before it.
        while (cursor > lexer->cursor && is_name_byte[(uint8_t)cursor[-1]]) cursor--;
        lexer->cursor = cursor;
        bool was_in_directive = lexer->in_directive;
        lexer->in_directive = true;
        lexer_next(lexer);
        lexer->in_directive = was_in_directive;
    }
}

void lexer_skip_to_directive(Lexer *lexer) {
    lexer->in_directive = false;
    for (;;) {
        lexer_skip_line(lexer);
        const char *text = skip_blanks(lexer);
        if (*text == '\0' || *text == '#' || (text[0] == '%' && text[1] == ':')) return;
    }
}

void report_stray_token(Unit *unit, const Token *token) {
    const char *text = token->identifier->text, *quote = strpbrk(text, "\"'");
    uint32_t code_point;
    if (quote && quote > text && quote[-1] == 'R')
        report_error(unit, token->location,
                     quote[1] ? "unterminated raw string" : "invalid raw string delimiter");
    else if (quote)
        report_error(unit, token->location, "missing terminating %c character", *quote);
    else if (!utf8_decode(text, &code_point))
        report_error(unit, token->location, "byte 0x%02X is not valid UTF-8; save the file as UTF-8",
                     code_point);
    else if (unicode_lookalike(code_point))
        report_error(unit, token->location, "character U+%04X is %s", code_point,
                     unicode_lookalike(code_point));
    else if (code_point > ' ' && code_point < 0x7F)
        report_error(unit, token->location, "stray '%s' in program", text);
    else
        report_error(unit, token->location, "unexpected character U+%04X", code_point);
}
