// Cuts text into preprocessing tokens. Keywords are still identifiers here.
#pragma once

#include "frontend/source/source.h"

typedef struct Lexer {
    Unit *unit;
    const char *text; // terminated
    const char *cursor;
    const char *end;
    Location start;    // of the text
    uint16_t flags;    // what the next token has earned so far
    bool in_directive; // the line's end is TOKEN_END, and is not passed
    bool records_comments;
} Lexer;

Lexer lexer_create(Unit *unit, const char *text, Location start);
Token lexer_next(Lexer *lexer);
// Passes spaces and comments, and returns the byte that starts the next token.
char lexer_peek(Lexer *lexer);
// Goes to the line's end, without making tokens.
void lexer_skip_line(Lexer *lexer);
// Goes to the next line that starts with `#`, or to the end.
void lexer_skip_to_directive(Lexer *lexer);
// Says what is wrong with a TOKEN_STRAY.
void report_stray_token(Unit *unit, const Token *token);

static inline Location lexer_location(const Lexer *lexer) {
    return lexer->start + (Location)(lexer->cursor - lexer->text);
}
