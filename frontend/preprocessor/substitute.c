// Builds what one macro call yields: arguments, `#`, `##` and __VA_OPT__ (C11 6.10.3.1-3, C23 6.10.5.2).
#include "frontend/lex/lex.h"
#include "frontend/preprocessor/state.h"

#include <string.h>

typedef struct Substitution {
    Preprocessor *pp;
    MacroCall *call;
    TokenBuffer *out;
    bool has_placemarkers;
} Substitution;

static void substitute_range(Substitution *s, const Token *begin, const Token *end);

// Of a token of the macro's body, in this expansion.
static Location place_of(const Substitution *s, const Token *token) {
    return source_add_expansion(s->pp->unit, token->location, s->call->name.location);
}

static void add_from_body(Substitution *s, const Token *token) {
    buffer_add(s->pp, s->out, token)->location = place_of(s, token);
}

static TokenRange written_argument(const Substitution *s, uint32_t index) {
    const MacroArgument *argument = &s->call->arguments[index];
    return (TokenRange){s->call->tokens->items + argument->begin, s->call->tokens->items + argument->end};
}

static bool names_macro(TokenRange tokens) {
    for (const Token *token = tokens.begin; token < tokens.end; token++)
        if (token->kind == TOKEN_IDENTIFIER && token->identifier->macro) return true;
    return false;
}

static TokenRange expanded_argument(const Substitution *s, uint32_t index) {
    MacroArgument *argument = &s->call->arguments[index];
    TokenRange written = written_argument(s, index);
    if (!argument->expanded && !names_macro(written)) return written;
    if (!argument->expanded) argument->expanded = expand_in_isolation(s->pp, written.begin, written.end);
    return (TokenRange){argument->expanded->items, argument->expanded->items + argument->expanded->count};
}

static void add_argument(Substitution *s, const Token *parameter, bool is_pasted) {
    TokenRange tokens = (is_pasted ? written_argument : expanded_argument)(s, parameter->partner);
    if (!charge_expansion(s->pp, s->call->name.location, tokens.end - tokens.begin)) return;
    for (const Token *token = tokens.begin; token < tokens.end; token++)
        buffer_add(s->pp, s->out, token)->location =
            source_add_expansion(s->pp->unit, parameter->location, token->location);
}

static Token stringify(const Substitution *s, const Token *hash, TokenRange tokens) {
    Text text = {.arena = s->pp->unit->arena};
    text_append_char(&text, '"');
    bool needs_space = false;
    for (const Token *token = tokens.begin; token < tokens.end; token++) {
        needs_space |= text.length > 1 && (token->flags & TOKEN_AFTER_SPACE);
        if (token->kind == TOKEN_PLACEMARKER) continue;
        if (needs_space) text_append_char(&text, ' ');
        needs_space = false;
        bool is_quoted =
            token->kind != TOKEN_STRAY || token->identifier->length > 1 || *spelling_of(token) == '"';
        for (const char *byte = spelling_of(token); *byte; byte++) {
            if (is_quoted && strchr("\"\\\n", *byte)) text_append_char(&text, '\\');
            text_append_char(&text, *byte == '\n' ? 'n' : *byte);
        }
    }
    text_append_char(&text, '"');
    charge_expansion(s->pp, s->call->name.location, text.length / 8);
    Scan scan = scan_token(s->pp->unit, text.bytes);
    bool is_valid = scan.kind == TOKEN_STRING && scan.end == text.bytes + text.length;
    if (!is_valid) report_error(s->pp->unit, s->call->name.location, "'#' makes an invalid string literal");
    Token string = token_like(s->pp, *hash, TOKEN_STRING, is_valid ? text.bytes : "\"\"");
    string.location = place_of(s, hash);
    return string;
}

// Joins the token at `index` to the one before it.
static void paste(Substitution *s, uint32_t index) {
    Unit *unit = s->pp->unit;
    Token *right = &s->out->items[index], *left = right - 1;
    if (left->kind == TOKEN_PLACEMARKER) {
        right->flags = (right->flags & ~SPACING_FLAGS) | (left->flags & SPACING_FLAGS);
        *left = *right;
    } else if (right->kind != TOKEN_PLACEMARKER) {
        Text text = {.arena = unit->arena};
        text_append(&text, spelling_of(left));
        text_append(&text, spelling_of(right));
        const char *joined = text_string(&text);
        Scan scan = scan_token(unit, joined);
        if (*scan.end || scan.kind == TOKEN_STRAY) {
            report_error(unit, left->location, "pasting formed '%s', an invalid preprocessing token", joined);
            return;
        }
        charge_expansion(s->pp, left->location, (scan.end - joined) / 8);
        *left = token_like(s->pp, *left, scan.kind, scan.has_spelling ? joined : NULL);
    }
    memmove(right, right + 1, (--s->out->count - index) * sizeof(Token));
}

static bool is_va_opt(const Substitution *s, const Token *token) {
    return token->kind == TOKEN_IDENTIFIER && token->identifier == s->pp->names.va_opt &&
           s->call->macro->is_variadic;
}

// The definition was checked, so the operand is well formed.
static const Token *operand_end(const Substitution *s, const Token *token) {
    if (token->kind == TOKEN_HASH && s->call->macro->is_function) token++;
    if (!is_va_opt(s, token)) return token + 1;
    int depth = 0;
    do {
        token++;
        depth += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
    } while (depth);
    return token + 1;
}

static void add_optional(Substitution *s, const Token *va_opt, const Token *end) {
    TokenRange variadic = expanded_argument(s, s->call->macro->parameter_count - 1);
    if (variadic.begin < variadic.end) substitute_range(s, va_opt + 2, end - 1);
}

static void add_stringified(Substitution *s, const Token *hash, const Token *end) {
    uint32_t start = s->out->count;
    bool is_parameter = hash[1].kind == TOKEN_MACRO_PARAMETER;
    if (!is_parameter) add_optional(s, hash + 1, end);
    Token string =
        stringify(s, hash,
                  is_parameter ? written_argument(s, hash[1].partner)
                               : (TokenRange){s->out->items + start, s->out->items + s->out->count});
    s->out->count = start;
    buffer_push(s->pp, s->out, string);
}

// Adds at least one token: a placemarker stands for none.
static void add_operand(Substitution *s, const Token *begin, const Token *end, bool is_pasted) {
    uint32_t start = s->out->count;
    if (begin->kind == TOKEN_MACRO_PARAMETER)
        add_argument(s, begin, is_pasted);
    else if (end == begin + 1)
        add_from_body(s, begin);
    else if (begin->kind == TOKEN_HASH)
        add_stringified(s, begin, end);
    else
        add_optional(s, begin, end);
    if (s->out->count == start) {
        buffer_push(s->pp, s->out, (Token){.kind = TOKEN_PLACEMARKER});
        s->has_placemarkers = true;
    }
    Token *first = &s->out->items[start];
    first->flags = (first->flags & ~SPACING_FLAGS) | (begin->flags & TOKEN_AFTER_SPACE);
}

// GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if the argument is left out.
static bool is_optional_comma(const Substitution *s, const Token *operand) {
    const Macro *macro = s->call->macro;
    return operand[-2].kind == TOKEN_COMMA && operand->kind == TOKEN_MACRO_PARAMETER && macro->is_variadic &&
           (uint32_t)operand->partner == macro->parameter_count - 1;
}

// Most of a body is copied as it stands, and so is the left operand of a `##`, unless it is a parameter.
static bool stands_for_itself(const Substitution *s, const Token *token) {
    return token->kind != TOKEN_MACRO_PARAMETER && token->kind != TOKEN_HASH &&
           token->kind != TOKEN_HASH_HASH && !is_va_opt(s, token);
}

static void substitute_range(Substitution *s, const Token *begin, const Token *end) {
    for (const Token *operand = begin, *next; operand < end; operand = next) {
        for (; operand < end && stands_for_itself(s, operand); operand++) add_from_body(s, operand);
        if (operand == end) break;
        bool follows_paste = operand->kind == TOKEN_HASH_HASH;
        operand += follows_paste;
        next = operand_end(s, operand);
        uint32_t start = s->out->count;
        add_operand(s, operand, next, follows_paste || (next < end && next->kind == TOKEN_HASH_HASH));
        if (!follows_paste) continue;
        if (!is_optional_comma(s, operand)) {
            paste(s, start);
        } else if (s->call->omits_variadic) {
            s->out->items[start - 1].kind = TOKEN_PLACEMARKER;
            s->has_placemarkers = true;
        }
    }
}

static void remove_placemarkers(TokenBuffer *buffer) {
    uint32_t kept = 0;
    uint16_t spacing = 0;
    for (uint32_t i = 0; i < buffer->count; i++) {
        Token token = buffer->items[i];
        token.flags |= spacing;
        spacing = token.kind == TOKEN_PLACEMARKER ? token.flags & TOKEN_AFTER_SPACE : 0;
        if (token.kind != TOKEN_PLACEMARKER) buffer->items[kept++] = token;
    }
    buffer->count = kept;
}

TokenBuffer *substitute(Preprocessor *pp, MacroCall *call) {
    Substitution s = {.pp = pp, .call = call, .out = buffer_take(pp)};
    const Macro *macro = call->macro;
    if (charge_expansion(pp, call->name.location, macro->body_length))
        substitute_range(&s, macro->body, macro->body + macro->body_length);
    if (s.has_placemarkers) remove_placemarkers(s.out);
    return s.out;
}
