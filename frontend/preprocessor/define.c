// `#define` and `#undef`.
#include "frontend/preprocessor/state.h"

static int parameter_index(const Macro *macro, const Identifier *name) {
    for (uint32_t i = 0; i < macro->parameter_count; i++)
        if (macro->parameters[i] == name) return (int)i;
    return -1;
}

static bool fail(Preprocessor *pp, const Token *token, const char *message) {
    report_error(pp->unit, token->location, "%s", message);
    return false;
}

// parameters: '(' (identifier (',' identifier)* (','? '...')? | '...')? ')'
static bool read_parameters(Preprocessor *pp, Macro *macro) {
    Lexer *lexer = &pp->file.lexer;
    LIST(Identifier *) names = {0};
    Token token = lexer_next(lexer);
    if (token.kind == TOKEN_RIGHT_PAREN) return true;
    for (;; token = lexer_next(lexer)) {
        if (token.kind != TOKEN_IDENTIFIER && token.kind != TOKEN_ELLIPSIS)
            return fail(pp, &token, "expected the name of a macro parameter");
        Identifier *name = token.kind == TOKEN_ELLIPSIS ? pp->names.va_args : token.identifier;
        if (parameter_index(macro, name) >= 0) return fail(pp, &token, "duplicate macro parameter name");
        if (names.count == MAX_MACRO_PARAMETERS) return fail(pp, &token, "too many macro parameters");
        list_push(pp->unit->arena, &names, name);
        macro->parameters = names.items;
        macro->parameter_count = names.count;

        if (token.kind == TOKEN_IDENTIFIER) token = lexer_next(lexer);
        macro->is_variadic = token.kind == TOKEN_ELLIPSIS;
        if (macro->is_variadic) token = lexer_next(lexer);
        if (token.kind == TOKEN_RIGHT_PAREN) return true;
        if (token.kind != TOKEN_COMMA || macro->is_variadic)
            return fail(pp, &token, "missing ')' in macro parameter list");
    }
}

static void read_body(Preprocessor *pp, Macro *macro, Token token) {
    TokenBuffer *body = buffer_take(pp);
    for (token.flags = 0; token.kind != TOKEN_END; token = lexer_next(&pp->file.lexer)) {
        int index = token.kind == TOKEN_IDENTIFIER ? parameter_index(macro, token.identifier) : -1;
        if (index >= 0) {
            token.kind = TOKEN_MACRO_PARAMETER;
            token.partner = index;
        }
        buffer_push(pp, body, token);
    }
    macro->body = arena_copy(pp->unit->arena, body->items, body->count * sizeof(Token));
    macro->body_length = body->count;
    buffer_recycle(pp, body);
}

static bool is_va_opt(const Preprocessor *pp, const Macro *macro, const Token *token) {
    return macro->is_variadic && token->kind == TOKEN_IDENTIFIER && token->identifier == pp->names.va_opt;
}

// The `)` of a `__VA_OPT__(...)` that holds no other, or null.
static const Token *va_opt_end(const Preprocessor *pp, const Macro *macro, const Token *token,
                               const Token *end) {
    token++;
    if (token == end || token->kind != TOKEN_LEFT_PAREN) return NULL;
    for (int depth = 0; token < end && !is_va_opt(pp, macro, token); token++) {
        depth += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
        if (depth == 0) return token;
    }
    return NULL;
}

static bool check_operators(Preprocessor *pp, const Macro *macro, const Token *begin, const Token *end) {
    for (const Token *token = begin; token < end; token++) {
        bool is_last = token + 1 == end;
        if (token->kind == TOKEN_HASH_HASH && (token == begin || is_last || token[1].kind == TOKEN_HASH_HASH))
            return fail(pp, token, "'##' needs a token on each side");
        if (token->kind == TOKEN_HASH && macro->is_function &&
            (is_last || (token[1].kind != TOKEN_MACRO_PARAMETER && !is_va_opt(pp, macro, token + 1))))
            return fail(pp, token, "'#' is not followed by a macro parameter");
        if (!is_va_opt(pp, macro, token)) continue;
        const Token *close = va_opt_end(pp, macro, token, end);
        if (!close) return fail(pp, token, "__VA_OPT__ needs parentheses, with no other __VA_OPT__ in them");
        if (!check_operators(pp, macro, token + 2, close)) return false;
    }
    return true;
}

// C11 6.10.3/1
static bool same_definition(const Macro *a, const Macro *b) {
    if (a->builtin || a->is_function != b->is_function || a->is_variadic != b->is_variadic ||
        a->parameter_count != b->parameter_count || a->body_length != b->body_length)
        return false;
    for (uint32_t i = 0; i < a->body_length; i++) {
        const Token *left = &a->body[i], *right = &b->body[i];
        if (left->kind != right->kind || left->flags != right->flags) return false;
        if (left->kind == TOKEN_MACRO_PARAMETER ? left->partner != right->partner
                                                : left->identifier != right->identifier)
            return false;
    }
    return true;
}

void define_directive(Preprocessor *pp, const Token *directive) {
    (void)directive;
    Unit *unit = pp->unit;
    Token name;
    if (!read_macro_name(pp, &name)) return;
    if (name.identifier == pp->names.defined) {
        fail(pp, &name, "'defined' cannot be used as a macro name");
        return;
    }
    Macro *macro = arena_new(unit->arena, Macro);
    *macro = (Macro){.name = name.identifier, .location = name.location};
    Token token = lexer_next(&pp->file.lexer);
    macro->is_function = token.kind == TOKEN_LEFT_PAREN && !(token.flags & TOKEN_AFTER_SPACE);
    if (macro->is_function && !read_parameters(pp, macro)) return;
    read_body(pp, macro, macro->is_function ? lexer_next(&pp->file.lexer) : token);
    if (!check_operators(pp, macro, macro->body, macro->body + macro->body_length)) return;

    const Macro *earlier = macro->name->macro;
    if (earlier && !same_definition(earlier, macro)) {
        report_warning(unit, WARNING_MACRO_REDEFINED, name.location, "'%s' macro redefined",
                       macro->name->text);
        if (earlier->location) report_note(unit, earlier->location, "previous definition is here");
    }
    macro->name->macro = macro;
    list_push(unit->arena, &unit->sources->macro_sites, {name.location, macro->name});
}

void undef_directive(Preprocessor *pp, const Token *directive) {
    Token name;
    if (!read_macro_name(pp, &name)) return;
    name.identifier->macro = NULL;
    finish_directive(pp, directive);
}
