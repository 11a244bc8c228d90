// Finds the end of a construct from its tokens alone. Nothing here passes an unmatched closing bracket.
#include "frontend/parser/grammar.h"

static const Token *skip_if(const Token *token, TokenKind kind) {
    return token->kind == kind ? skip_token(token) : token;
}

static bool ends_scan(const Token *token) {
    return token->kind == TOKEN_SEMICOLON || is_closing(token->kind);
}

static const Token *skip_through_semicolon(const Token *token) {
    while (!ends_scan(token)) token = skip_token(token);
    return skip_if(token, TOKEN_SEMICOLON);
}

const Token *find_in_brackets(const Token *opening, TokenKind kind) {
    for (const Token *token = opening + 1; !is_closing(token->kind); token = skip_token(token))
        if (token->kind == kind) return token;
    return NULL;
}

bool begins_standard_attribute(const Token *token) {
    return token->kind == TOKEN_LEFT_BRACKET && token[1].kind == TOKEN_LEFT_BRACKET &&
           token[1].partner == token->partner - 2;
}

const Token *skip_attributes(const Token *token) {
    for (;;) {
        if (token->kind == TOKEN_ATTRIBUTE || token->kind == TOKEN_ALIGNAS)
            token = skip_if(token + 1, TOKEN_LEFT_PAREN);
        else if (token->kind == TOKEN_EXTENSION || begins_standard_attribute(token))
            token = skip_token(token);
        else
            return token;
    }
}

// How the token changes the depth of angle brackets, if every `<` after a word opens one.
static int angle_change(const Token *token) {
    switch (token->kind) {
    case TOKEN_LESS: return is_word(token[-1].kind) && token[-1].kind != TOKEN_OPERATOR;
    case TOKEN_GREATER: return token[-1].kind == TOKEN_OPERATOR ? 0 : -1;
    case TOKEN_SHIFT_RIGHT: return token[-1].kind == TOKEN_OPERATOR ? 0 : -2;
    default: return 0;
    }
}

// No braces in template arguments are followed by a word.
static bool ends_angle_scan(const Token *token) {
    return ends_scan(token) || (token->kind == TOKEN_LEFT_BRACE && is_word(skip_token(token)->kind));
}

const Token *skip_angles(const Token *token) {
    int depth = 1;
    for (token++; !ends_angle_scan(token) && depth <= NESTING_LIMIT; token = skip_token(token)) {
        depth += angle_change(token);
        if (depth <= 0) return token + 1;
    }
    return NULL;
}

bool may_be_member_arguments(const Token *token) {
    int depth = 1;
    for (token++; !ends_angle_scan(token) && depth > 0 && depth <= NESTING_LIMIT; token = skip_token(token)) {
        int change = angle_change(token);
        depth += change;
        if (change >= 0) continue;
        TokenKind next = token[1].kind;
        if (next == TOKEN_LEFT_PAREN || next == TOKEN_SCOPE || next == TOKEN_COMMA ||
            next == TOKEN_SHIFT_LEFT || next == TOKEN_DOT || ends_scan(token + 1))
            return true;
    }
    return false;
}

bool begins_member_pointer(const Token *token) {
    token = skip_if(token, TOKEN_SCOPE);
    for (;;) {
        token = skip_if(token, TOKEN_TEMPLATE);
        if (token->kind == TOKEN_DECLTYPE)
            token = skip_if(token + 1, TOKEN_LEFT_PAREN);
        else if (token->kind == TOKEN_IDENTIFIER)
            token = token[1].kind == TOKEN_LESS ? skip_angles(token + 1) : token + 1;
        else
            return false;
        if (!token || token->kind != TOKEN_SCOPE) return false;
        if ((++token)->kind == TOKEN_STAR) return true;
    }
}

// Whether a comma lies in template arguments: a `>` that nothing after the comma opened comes before the next
// declarator's `=`. Returns that `>`, or null.
static const Token *find_unopened_greater(const Token *comma) {
    int depth = 0;
    for (const Token *token = comma; !ends_scan(token) && token->kind != TOKEN_ASSIGN;
         token = skip_token(token)) {
        depth += angle_change(token);
        if (depth < 0) return token;
    }
    return NULL;
}

const Token *skip_initializer(const Token *token) {
    int depth = 0;
    const Token *inside_until = token;
    for (; !ends_scan(token); token = skip_token(token)) {
        if (token->kind == TOKEN_COMMA && token >= inside_until) {
            inside_until = depth > 0 ? find_unopened_greater(token) : NULL;
            if (!inside_until) break;
        }
        depth += angle_change(token);
        if (depth < 0) depth = 0;
    }
    return token;
}

static const Token *skip_handlers(const Token *token) {
    while (token->kind == TOKEN_CATCH)
        token = skip_if(skip_if(token + 1, TOKEN_LEFT_PAREN), TOKEN_LEFT_BRACE);
    return token;
}

// Among member initialisers, the braces of one follow its name.
static bool is_constructor_body(const Token *token) {
    if (token->kind != TOKEN_LEFT_BRACE) return false;
    TokenKind before = token[-1].kind, after = skip_token(token)->kind;
    if (after == TOKEN_COMMA || after == TOKEN_LEFT_BRACE) return false;
    return before == TOKEN_RIGHT_PAREN || before == TOKEN_RIGHT_BRACE || before == TOKEN_ELLIPSIS;
}

const Token *skip_function_body(const Token *token) {
    bool has_handlers = token->kind == TOKEN_TRY;
    if (has_handlers) token++;
    if (token->kind == TOKEN_COLON)
        while (!ends_scan(token) && !is_constructor_body(token)) token = skip_token(token);
    token = skip_if(token, TOKEN_LEFT_BRACE);
    return has_handlers ? skip_handlers(token) : token;
}

// Parentheses after these hold no parameters.
static bool takes_operand(TokenKind kind) {
    return kind == TOKEN_ATTRIBUTE || kind == TOKEN_ALIGNAS || kind == TOKEN_DECLTYPE ||
           kind == TOKEN_TYPEOF || kind == TOKEN_UNDERLYING_TYPE || kind == TOKEN_EXPLICIT;
}

static const Token *skip_constraint_name(const Token *token) {
    do {
        token = skip_if(skip_if(token, TOKEN_SCOPE), TOKEN_TEMPLATE);
        if (!is_word(token->kind) && token->kind != TOKEN_NUMBER) return token;
        token = token->kind == TOKEN_DECLTYPE ? skip_if(token + 1, TOKEN_LEFT_PAREN) : token + 1;
        const Token *end = token->kind == TOKEN_LESS ? skip_angles(token) : NULL;
        if (end) token = end;
    } while (token->kind == TOKEN_SCOPE);
    return token;
}

const Token *skip_requires_clause(const Token *token) {
    do {
        token++;
        if (token->kind == TOKEN_REQUIRES)
            token = skip_if(skip_if(token + 1, TOKEN_LEFT_PAREN), TOKEN_LEFT_BRACE);
        else
            token = token->kind == TOKEN_LEFT_PAREN ? skip_token(token) : skip_constraint_name(token);
    } while (token->kind == TOKEN_AND || token->kind == TOKEN_OR);
    return token;
}

const Token *skip_declaration(const Token *token) {
    bool braces_end_it = false, has_parameters = false, angles_are_known = true;
    while (!ends_scan(token)) {
        const Token *next = skip_token(token);
        switch (token->kind) {
        case TOKEN_OPERATOR:
            if (!ends_scan(next) && !is_word(next->kind)) next = skip_token(next);
            break;
        case TOKEN_LESS: {
            const Token *end = skip_angles(token);
            angles_are_known &= end != NULL;
            if (end) next = end;
            break;
        }
        case TOKEN_ASSIGN:
        case TOKEN_QUESTION:
            if (angles_are_known) return skip_through_semicolon(token);
            break;
        case TOKEN_REQUIRES: next = skip_requires_clause(token); break;
        case TOKEN_NAMESPACE: braces_end_it = true; break;
        case TOKEN_STRING: braces_end_it = next->kind == TOKEN_LEFT_BRACE; break;
        case TOKEN_LEFT_PAREN: has_parameters = true; break;
        case TOKEN_LEFT_BRACE:
        case TOKEN_COLON:
        case TOKEN_TRY:
            if (has_parameters || braces_end_it) return skip_if(skip_function_body(token), TOKEN_SEMICOLON);
            break;
        default:
            if (takes_operand(token->kind)) next = skip_if(next, TOKEN_LEFT_PAREN);
        }
        token = next;
    }
    return skip_if(token, TOKEN_SEMICOLON);
}

static const Token *skip_case_label(const Token *token) {
    int open_conditionals = 0;
    for (; !ends_scan(token); token = skip_token(token)) {
        if (token->kind == TOKEN_QUESTION) open_conditionals++;
        if (token->kind == TOKEN_COLON && open_conditionals-- == 0) return token + 1;
    }
    return token;
}

// One that lacks its parentheses is taken to reach to the next block.
static const Token *skip_condition(const Token *token) {
    if (token->kind == TOKEN_LEFT_PAREN) return skip_token(token);
    while (!ends_scan(token) && token->kind != TOKEN_LEFT_BRACE) token = skip_token(token);
    return token;
}

// Passes everything that leads up to a substatement, counting each `if`.
static const Token *skip_statement_heads(const Token *token, unsigned *open_ifs) {
    for (;;) {
        token = skip_attributes(token);
        switch (token->kind) {
        case TOKEN_IF:
            ++*open_ifs;
            token = skip_condition(skip_if(token + 1, TOKEN_CONSTEXPR));
            break;
        case TOKEN_SWITCH:
        case TOKEN_WHILE:
        case TOKEN_FOR:
        case TOKEN_PRAGMA_OPENMP:
        case TOKEN_PRAGMA_UNROLL: token = skip_condition(token + 1); break;
        case TOKEN_CASE:
        case TOKEN_DEFAULT: token = skip_case_label(token); break;
        default:
            if (token->kind != TOKEN_IDENTIFIER || token[1].kind != TOKEN_COLON) return token;
            token += 2;
        }
    }
}

static const Token *skip_nested_statement(const Token *token, unsigned depth) {
    unsigned open_ifs = 0;
    for (;;) {
        token = skip_statement_heads(token, &open_ifs);
        if (token->kind == TOKEN_LEFT_BRACE || token->kind == TOKEN_TRY)
            token = skip_function_body(token);
        else if (token->kind == TOKEN_DO && depth < NESTING_LIMIT)
            token = skip_through_semicolon(skip_nested_statement(token + 1, depth + 1));
        else
            token = skip_through_semicolon(token);
        if (!open_ifs || token->kind != TOKEN_ELSE) return token;
        open_ifs--;
        token++;
    }
}

const Token *skip_statement(const Token *token) { return skip_nested_statement(token, 0); }
