// `#if` to `#endif`: choosing a group, skipping the others, and spotting include guards.
#include "frontend/preprocessor/state.h"

#include <string.h>

static Conditional *innermost(Preprocessor *pp) {
    return &pp->conditionals.items[pp->conditionals.count - 1];
}

static bool is_first_in_file(Preprocessor *pp, const Token *directive) {
    Lexer lexer = pp->file.lexer;
    lexer.cursor = lexer.text + (pp->file.first_token - lexer.start);
    lexer.records_comments = false;
    return *lexer.cursor == '#' && lexer_next(&lexer).kind == TOKEN_HASH &&
           lexer_next(&lexer).location == directive->location;
}

// The X of an `#ifndef X` or `#if !defined(X)` that opens the file.
static Identifier *guard_candidate(Preprocessor *pp, const Token *directive) {
    if (pp->conditionals.count != pp->file.outer_conditionals || !is_first_in_file(pp, directive))
        return NULL;
    Lexer lexer = pp->file.lexer;
    lexer.records_comments = false;
    if (!token_is_word(directive, "ifndef")) {
        if (lexer_next(&lexer).kind != TOKEN_NOT || lexer_next(&lexer).identifier != pp->names.defined)
            return NULL;
    }
    Token name = lexer_next(&lexer);
    if (name.kind == TOKEN_LEFT_PAREN) {
        name = lexer_next(&lexer);
        lexer_next(&lexer);
    }
    return name.kind == TOKEN_IDENTIFIER && lexer_next(&lexer).kind == TOKEN_END ? name.identifier : NULL;
}

// For any of `#if`, `#ifdef`, `#ifndef`, their `#el` forms and `#else`.
static bool test_holds(Preprocessor *pp, const Token *directive) {
    const char *word = directive->identifier->text;
    if (!strcmp(word, "else")) {
        finish_directive(pp, directive);
        return true;
    }
    const char *suffix = strchr(word, 'f') + 1;
    if (!*suffix) return evaluate_condition(pp);
    Token name;
    if (!read_macro_name(pp, &name)) return false;
    finish_directive(pp, directive);
    return (name.identifier->macro != NULL) == (*suffix == 'd');
}

// Whether the group that an `#elif` or `#else` opens is the one to take.
static bool begin_alternative(Preprocessor *pp, const Token *directive) {
    Conditional *conditional = innermost(pp);
    if (conditional->has_else)
        report_error(pp->unit, directive->location, "#%s after #else", spelling_of(directive));
    conditional->has_else |= token_is_word(directive, "else");
    conditional->guard = NULL;
    if (conditional->was_taken || !test_holds(pp, directive)) return false;
    return innermost(pp)->was_taken = true;
}

static bool is_one_of(const Token *token, const char *a, const char *b, const char *c) {
    return token_is_word(token, a) || token_is_word(token, b) || token_is_word(token, c);
}

// Goes to the next group that is taken, or past the `#endif`.
static void skip_groups(Preprocessor *pp) {
    Lexer *lexer = &pp->file.lexer;
    bool records_comments = lexer->records_comments;
    for (unsigned depth = 0; !should_stop(pp->unit);) {
        lexer->records_comments = false;
        lexer_skip_to_directive(lexer);
        if (lexer_next(lexer).kind == TOKEN_END) break;
        lexer->in_directive = true;
        Token name = lexer_next(lexer);
        lexer->records_comments = records_comments;
        if (is_one_of(&name, "if", "ifdef", "ifndef")) {
            depth++;
        } else if (token_is_word(&name, "endif")) {
            if (depth-- > 0) continue;
            endif_directive(pp, &name);
            return;
        } else if (depth == 0 &&
                   (token_is_word(&name, "else") || is_one_of(&name, "elif", "elifdef", "elifndef"))) {
            if (begin_alternative(pp, &name)) return;
        }
    }
}

void if_directive(Preprocessor *pp, const Token *directive) {
    Conditional conditional = {.location = directive->location, .guard = guard_candidate(pp, directive)};
    conditional.was_taken = test_holds(pp, directive);
    list_push(pp->unit->arena, &pp->conditionals, conditional);
    if (!conditional.was_taken) skip_groups(pp);
}

static bool has_open_conditional(Preprocessor *pp, const Token *directive) {
    if (pp->conditionals.count > pp->file.outer_conditionals) return true;
    report_error(pp->unit, directive->location, "#%s without #if", spelling_of(directive));
    return false;
}

void else_directive(Preprocessor *pp, const Token *directive) {
    if (has_open_conditional(pp, directive) && !begin_alternative(pp, directive)) skip_groups(pp);
}

void endif_directive(Preprocessor *pp, const Token *directive) {
    if (!has_open_conditional(pp, directive)) return;
    Identifier *guard = innermost(pp)->guard;
    pp->conditionals.count--;
    finish_directive(pp, directive);
    pp->file.lexer.in_directive = false;
    if (guard && lexer_peek(&pp->file.lexer) == '\0') pp->file.inclusion->file->guard = guard;
}

// At the end of a file.
void close_conditionals(Preprocessor *pp) {
    for (; pp->conditionals.count > pp->file.outer_conditionals; pp->conditionals.count--)
        report_error(pp->unit, innermost(pp)->location, "unterminated conditional directive");
}
