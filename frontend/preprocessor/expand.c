// Reading tokens, finding the macro calls among them, and rescanning what they yield (C11 6.10.3).
#include "frontend/preprocessor/state.h"

#include <string.h>

void pop_context(Preprocessor *pp) {
    Context *context = &pp->contexts.items[--pp->contexts.count];
    if (context->macro) context->macro->is_expanding = false;
    buffer_recycle(pp, context->buffer);
}

static inline void read_from_file(Preprocessor *pp, Token *token) {
    while (!pp->unit->diagnostics->stopped) {
        *token = pp->has_ahead ? pp->ahead : lexer_next(&pp->file.lexer);
        pp->has_ahead = false;
        if (token->kind == TOKEN_HASH && (token->flags & TOKEN_STARTS_LINE)) {
            if (run_directive(pp, token)) return;
        } else if (token->kind == TOKEN_END && !pp->file.lexer.in_directive &&
                   pp->includers.count > pp->includer_floor) {
            leave_file(pp);
        } else {
            return;
        }
    }
    *token = (Token){.kind = TOKEN_END};
}

// Leaves the expansions that have ended. The token stays where it is, or else is read into `room`.
static inline const Token *find_next(Preprocessor *pp, Token *room) {
    for (; pp->contexts.count && !pp->unit->diagnostics->stopped; pop_context(pp)) {
        Context *context = &pp->contexts.items[pp->contexts.count - 1];
        if (context->next < context->end) return context->next++;
        if (context->macro) continue;
        *room = (Token){.kind = TOKEN_END, .location = lexer_location(&pp->file.lexer)};
        return room;
    }
    read_from_file(pp, room);
    return room;
}

Token next_unexpanded(Preprocessor *pp) { return *find_next(pp, &(Token){0}); }

static bool next_is_left_paren(Preprocessor *pp) {
    for (uint32_t i = pp->contexts.count; i-- > 0;) {
        const Context *context = &pp->contexts.items[i];
        if (context->next < context->end) return context->next->kind == TOKEN_LEFT_PAREN;
        if (!context->macro) return false;
    }
    return lexer_peek(&pp->file.lexer) == '(';
}

// Counts work against the limit that ends runaway expansions.
bool charge_expansion(Preprocessor *pp, Location location, size_t tokens) {
    pp->expanded_tokens += tokens;
    if (pp->expanded_tokens <= MAX_EXPANDED_TOKENS) return true;
    report_fatal(pp->unit, location, "macros expand to more than %d tokens", MAX_EXPANDED_TOKENS);
    return false;
}

// The macro that the token calls, if any. A name met during its own expansion is never expanded again.
static Macro *macro_named_by(Token *token) {
    if (token->kind != TOKEN_IDENTIFIER || !token->identifier->macro) return NULL;
    if (token->identifier->macro->is_expanding) token->flags |= TOKEN_NO_EXPANSION;
    return token->flags & TOKEN_NO_EXPANSION ? NULL : token->identifier->macro;
}

// Returns the number of arguments, or 0 if they never end.
static uint32_t read_arguments(Preprocessor *pp, MacroCall *call) {
    const Macro *macro = call->macro;
    uint32_t count = 0, begin = 0, depth = 0;
    next_unexpanded(pp);
    Token room;
    for (const Token *token; (token = find_next(pp, &room))->kind != TOKEN_END;) {
        bool takes_rest = macro->is_variadic && count + 1 == macro->parameter_count;
        if (depth == 0 && (token->kind == TOKEN_RIGHT_PAREN || (token->kind == TOKEN_COMMA && !takes_rest))) {
            if (count < macro->parameter_count)
                call->arguments[count] = (MacroArgument){begin, call->tokens->count, NULL};
            begin = call->tokens->count;
            count++;
            if (token->kind == TOKEN_RIGHT_PAREN) return count;
            continue;
        }
        depth += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
        Token *kept = buffer_add(pp, call->tokens, token);
        macro_named_by(kept);
        kept->flags &= ~TOKEN_STARTS_LINE;
    }
    return 0;
}

static bool collect_arguments(Preprocessor *pp, MacroCall *call) {
    const Macro *macro = call->macro;
    uint32_t outer_floor = pp->includer_floor;
    pp->includer_floor = pp->includers.count;
    uint32_t count = read_arguments(pp, call), wanted = macro->parameter_count;
    pp->includer_floor = outer_floor;

    bool is_empty = count == 1 && call->tokens->count == 0;
    call->omits_variadic = macro->is_variadic && (count + 1 == wanted || is_empty);
    if (count && (count == wanted || call->omits_variadic || (is_empty && wanted == 0)))
        return charge_expansion(pp, call->name.location, call->tokens->count / 2);
    if (count)
        report_error(pp->unit, call->name.location, "too %s arguments for macro '%s': it takes %u, not %u",
                     count < wanted ? "few" : "many", macro->name->text, wanted - macro->is_variadic, count);
    else
        report_error(pp->unit, call->name.location, "unterminated call of macro '%s'", macro->name->text);
    report_note(pp->unit, macro->location, "macro '%s' defined here", macro->name->text);
    return false;
}

static void push_expansion(Preprocessor *pp, MacroCall *call) {
    TokenBuffer *result = substitute(pp, call);
    call->macro->is_expanding = true;
    list_push(pp->unit->arena, &pp->contexts,
              {result->items, result->items + result->count, call->macro, result});
    if (result->count) result->items[0].flags &= ~SPACING_FLAGS;
    pp->pending_flags = call->name.flags & SPACING_FLAGS;
}

static void expand_function_macro(Preprocessor *pp, Macro *macro, Token name) {
    MacroArgument arguments[macro->parameter_count + 1];
    memset(arguments, 0, sizeof arguments);
    MacroCall call = {.macro = macro, .name = name, .tokens = buffer_take(pp), .arguments = arguments};
    if (collect_arguments(pp, &call)) push_expansion(pp, &call);
    for (uint32_t i = 0; i < macro->parameter_count; i++) buffer_recycle(pp, arguments[i].expanded);
    buffer_recycle(pp, call.tokens);
}

static bool enter_nesting(Preprocessor *pp, Location location) {
    if (++pp->nesting <= MAX_NESTING) return true;
    report_fatal(pp->unit, location, "macro calls are nested more than %d deep", MAX_NESTING);
    return false;
}

Token next_expanded(Preprocessor *pp) {
    for (;;) {
        Token token;
        const Token *next = find_next(pp, &token);
        // Most tokens go on as they are.
        if (!pp->pending_flags && !(next->kind == TOKEN_IDENTIFIER && next->identifier->macro)) return *next;
        token = *next;
        token.flags |= pp->pending_flags;
        pp->pending_flags = 0;
        Macro *macro = macro_named_by(&token);
        if (!macro) return token;
        if (macro->builtin) {
            if (enter_nesting(pp, token.location)) token = macro->builtin(pp, token);
            pp->nesting--;
            return token;
        }
        if (!macro->is_function)
            push_expansion(pp, &(MacroCall){.macro = macro, .name = token});
        else if (next_is_left_paren(pp))
            expand_function_macro(pp, macro, token);
        else
            return token;
    }
}

// Expands the tokens as if they were the rest of the file. The caller recycles the result.
TokenBuffer *expand_in_isolation(Preprocessor *pp, const Token *begin, const Token *end) {
    TokenBuffer *result = buffer_take(pp);
    if (begin == end) return result;
    uint32_t outer_contexts = pp->contexts.count;
    list_push(pp->unit->arena, &pp->contexts, {begin, end, NULL, NULL});
    if (enter_nesting(pp, begin->location))
        for (Token token; (token = next_expanded(pp)).kind != TOKEN_END;) buffer_push(pp, result, token);
    pp->nesting--;
    while (pp->contexts.count > outer_contexts) pop_context(pp);
    return result;
}
