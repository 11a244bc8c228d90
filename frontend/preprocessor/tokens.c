// Buffers of tokens, their spellings and their brackets.
#include "frontend/preprocessor/state.h"

#include <string.h>

void buffer_grow(Preprocessor *pp, TokenBuffer *buffer) {
    buffer->items = arena_enlarge(pp->unit->syntax, buffer->items, &buffer->capacity, sizeof(Token));
}

TokenBuffer *buffer_take(Preprocessor *pp) {
    TokenBuffer *buffer = pp->free_buffers;
    if (buffer) {
        pp->free_buffers = buffer->next_free;
    } else {
        buffer = arena_new(pp->unit->arena, TokenBuffer);
        buffer_grow(pp, buffer);
    }
    buffer->count = 0;
    return buffer;
}

void buffer_recycle(Preprocessor *pp, TokenBuffer *buffer) {
    if (!buffer) return;
    buffer->next_free = pp->free_buffers;
    pp->free_buffers = buffer;
}

// A new token with the place and the spacing of the model.
Token token_like(Preprocessor *pp, Token model, TokenKind kind, const char *spelling) {
    return (Token){.kind = kind,
                   .flags = model.flags & SPACING_FLAGS,
                   .location = model.location,
                   .identifier = spelling ? intern(pp->unit, spelling) : NULL};
}

// Unlike token_spelling, this keeps digraphs, and so works only until brackets are matched.
const char *spelling_of(const Token *token) {
    return token->identifier ? token->identifier->text : token_kind_spelling(token->kind);
}

bool token_is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_IDENTIFIER && !strcmp(token->identifier->text, word);
}

void append_spellings(Text *text, const Token *begin, const Token *end) {
    for (const Token *token = begin; token < end; token++) {
        if (token > begin && (token->flags & TOKEN_AFTER_SPACE)) text_append_char(text, ' ');
        text_append(text, spelling_of(token));
    }
}

// C11 6.10.9: what is between the quotes, with `\"` and `\\` undone.
const char *string_token_contents(Preprocessor *pp, const Token *token) {
    Text contents = {.arena = pp->unit->arena};
    const char *end = strrchr(token->identifier->text, '"');
    for (const char *cursor = strchr(token->identifier->text, '"') + 1; cursor < end; cursor++) {
        if (cursor[0] == '\\' && (cursor[1] == '"' || cursor[1] == '\\')) cursor++;
        text_append_char(&contents, *cursor);
    }
    return text_string(&contents);
}

static void report_unbalanced(Unit *unit, const Token *open, const Token *found) {
    if (open) {
        report_error(unit, found->location, "expected '%s'", token_kind_spelling(open->kind + 1));
        report_note(unit, open->location, "to match this '%s'", token_kind_spelling(open->kind));
    } else {
        report_error(unit, found->location, "extraneous closing '%s'", token_kind_spelling(found->kind));
    }
    unit->diagnostics->stopped = true;
}

// While a bracket is open, its `partner` is the index of the one around it.
void match_brackets(Unit *unit, Token *tokens, uint32_t count) {
    int32_t open = -1;
    for (int32_t i = 0; i < (int32_t)count; i++) {
        Token *token = &tokens[i];
        if (token->kind < TOKEN_LEFT_PAREN || token->kind > TOKEN_RIGHT_BRACE) continue;
        if ((token->kind - TOKEN_LEFT_PAREN) % 2 == 0) {
            token->partner = open;
            open = i;
        } else if (open >= 0 && tokens[open].kind + 1 == token->kind) {
            int32_t outer = tokens[open].partner;
            tokens[open].partner = i - open;
            token->partner = open - i;
            open = outer;
        } else {
            report_unbalanced(unit, open >= 0 ? &tokens[open] : NULL, token);
            return;
        }
    }
    if (open >= 0) report_unbalanced(unit, &tokens[open], &tokens[count - 1]);
}
