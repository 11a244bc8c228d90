// The parser's cursor, its errors and its attempts.
#include "frontend/base/base.h"
#include "frontend/parser/grammar.h"
#include "frontend/source/source.h"

Parser parser_at(Unit *unit, Sema *sema, const Token *token) {
    return (Parser){.unit = unit, .sema = sema, .token = token};
}

TokenKind parser_peek(const Parser *parser) { return peek(parser); }

static bool take_greater(Parser *parser) {
    TokenKind rest;
    switch (peek(parser)) {
    case TOKEN_SHIFT_RIGHT: rest = TOKEN_GREATER; break;
    case TOKEN_GREATER_EQUAL: rest = TOKEN_ASSIGN; break;
    case TOKEN_SHIFT_RIGHT_ASSIGN: rest = TOKEN_GREATER_EQUAL; break;
    default: return take(parser, TOKEN_GREATER);
    }
    parser->split = parser->token;
    parser->split_kind = rest;
    return true;
}

bool parser_accept(Parser *parser, TokenKind kind) {
    return kind == TOKEN_GREATER ? take_greater(parser) : take(parser, kind);
}

// Returns whether the error is to be reported.
static bool fail(Parser *parser) {
    bool is_first = !parser->failed;
    parser->failed = true;
    return is_first && !parser->open_attempts;
}

void parser_error(Parser *parser, const Token *token, const char *format, ...) {
    if (!fail(parser)) return;
    Text message = {.arena = parser->unit->syntax};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    report_error(parser->unit, token->location, "%s", text_string(&message));
}

static Location end_of_token(const Token *token) {
    if (token->location >= FIRST_MACRO_LOCATION) return token->location;
    return token->location + (Location)strlen(token_spelling(token));
}

void parser_expect_semicolon(Parser *parser, const char *where) {
    if (take(parser, TOKEN_SEMICOLON) || !fail(parser)) return;
    report_error(parser->unit, end_of_token(parser->token - 1), "expected ';'%s%s", *where ? " " : "", where);
}

bool parser_expect(Parser *parser, TokenKind kind) {
    if (parser_accept(parser, kind)) return true;
    if (kind == TOKEN_SEMICOLON)
        parser_expect_semicolon(parser, "");
    else if (kind < TOKEN_LEFT_PAREN)
        parser_error(parser, parser->token, "expected %s", token_kind_spelling(kind));
    else
        parser_error(parser, parser->token, "expected '%s'", token_kind_spelling(kind));
    return false;
}

const Token *parser_expect_identifier(Parser *parser) {
    const Token *token = parser->token;
    return parser_expect(parser, TOKEN_IDENTIFIER) ? token : NULL;
}

static bool begins_compound_statement(TokenKind kind) {
    return kind == TOKEN_IF || kind == TOKEN_SWITCH || kind == TOKEN_WHILE || kind == TOKEN_DO ||
           kind == TOKEN_FOR || kind == TOKEN_TRY || kind == TOKEN_LEFT_BRACE || kind == TOKEN_PRAGMA_UNROLL;
}

void parser_recover(Parser *parser, const Token *start) {
    const Token *end =
        begins_compound_statement(start->kind) ? skip_statement(start) : skip_declaration(start);
    *parser = parser_at(parser->unit, parser->sema, end);
}

void parser_limit_nesting(Parser *parser, unsigned count) {
    if (parser->depth + count <= NESTING_LIMIT || parser->failed) return;
    parser->failed = true;
    report_fatal(parser->unit, parser->token->location, "nesting is deeper than the limit of %d levels",
                 NESTING_LIMIT);
}

void parser_descend(Parser *parser) {
    if (++parser->depth > NESTING_LIMIT) parser_limit_nesting(parser, 0);
}

bool parser_open(Parser *parser, TokenKind opening) {
    bool outer = parser->in_template_arguments;
    parser_expect(parser, opening);
    parser->in_template_arguments = false;
    parser_descend(parser);
    return outer;
}

void parser_close(Parser *parser, TokenKind closing, bool outer) {
    parser_ascend(parser);
    parser->in_template_arguments = outer;
    parser_expect(parser, closing);
}

static const void *attempt_key(const Attempt *attempt) {
    return (const char *)attempt->start + attempt->kind;
}

bool parser_begin_attempt(Parser *parser, Attempt *attempt, AttemptKind kind) {
    *attempt = (Attempt){kind, parser->token, parser->peeked};
    if (parser->failed) return false;
    if (parser->failed_attempts && map_get(parser->failed_attempts, attempt_key(attempt))) return false;
    parser->open_attempts++;
    return true;
}

void parser_rewind(Parser *parser, const Attempt *attempt) {
    move_to(parser, attempt->start);
    parser->peeked = attempt->peeked;
}

bool parser_end_attempt(Parser *parser, const Attempt *attempt, bool fits) {
    parser->open_attempts--;
    if (fits && !parser->failed) return true;
    parser->failed = should_stop(parser->unit);
    parser_rewind(parser, attempt);
    // Only an attempt inside another can be made again.
    if (parser->open_attempts) {
        if (!parser->failed_attempts) parser->failed_attempts = syntax_new(parser, Map);
        map_put(parser->unit->syntax, parser->failed_attempts, attempt_key(attempt), parser->failed_attempts);
    }
    return false;
}
