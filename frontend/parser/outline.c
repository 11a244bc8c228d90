// Finds what a declaration in a namespace declares, and where it ends, from its tokens alone. Only the forms
// that leave no doubt get an outline, and only if they have no effect until their name is used.
#include "frontend/parser/grammar.h"

// The specifiers and the declarator of a declaration, up to the declared name's end.
typedef struct Head {
    const Token *first_part; // of the last name; null if that starts with `decltype`
    const Token *last_part;
    const Token *last_qualifier;
    const Token *next;
    bool has_type; // before that name
    bool is_inline_or_static;
} Head;

static const Token *skip_operand(const Token *keyword) {
    return keyword[1].kind == TOKEN_LEFT_PAREN ? skip_token(keyword + 1) : keyword + 1;
}

// name: ('::'? (identifier | decltype) arguments? '::' 'template'?)* (identifier arguments? | '~' |
// 'operator')
static const Token *read_name(const Token *token, Head *head) {
    head->has_type |= head->last_part != NULL;
    head->last_part = NULL;
    token += token->kind == TOKEN_SCOPE;
    head->first_part = token->kind == TOKEN_DECLTYPE ? NULL : token;
    for (;; token += 1 + (token[1].kind == TOKEN_TEMPLATE)) {
        head->last_qualifier = head->last_part;
        head->last_part = token;
        if (token->kind == TOKEN_OPERATOR || (token->kind == TOKEN_TILDE && head->last_qualifier))
            return token;
        if (token->kind != TOKEN_IDENTIFIER && token->kind != TOKEN_DECLTYPE) return NULL;
        token = token->kind == TOKEN_DECLTYPE ? skip_operand(token) : token + 1;
        if (token->kind == TOKEN_LESS) token = skip_angles(token);
        if (!token || token->kind != TOKEN_SCOPE) return token;
    }
}

static bool read_head(const Token *token, Head *head) {
    while (token) {
        token = skip_attributes(token);
        switch (token->kind) {
        case TOKEN_OPERATOR:
        case TOKEN_IDENTIFIER:
        case TOKEN_DECLTYPE:
        case TOKEN_SCOPE:
            if (token == head->last_part) return (head->next = token) && head->first_part;
            token = read_name(token, head);
            continue;
        case TOKEN_INLINE:
        case TOKEN_STATIC:
        case TOKEN_CONSTEXPR:
        case TOKEN_CONSTEVAL: head->is_inline_or_static = true; break;
        case TOKEN_EXTERN: token += token[1].kind == TOKEN_STRING; break;
        case TOKEN_AUTO: head->has_type = true; break;
        case TOKEN_CONST:
        case TOKEN_VOLATILE:
        case TOKEN_RESTRICT:
        case TOKEN_TYPENAME:
        case TOKEN_NOINLINE: break;
        default:
            if (!is_pointer_operator(token->kind) && !is_basic_type_keyword(token->kind))
                return (head->next = token) && head->first_part;
            head->has_type = true;
            head->first_part = NULL;
        }
        token++;
    }
    return false;
}

static Outline outline_to_semicolon(const Token *name, const Token *token) {
    while (token->kind != TOKEN_SEMICOLON && !is_closing(token->kind)) token = skip_token(token);
    return token->kind == TOKEN_SEMICOLON ? (Outline){name, token + 1} : (Outline){0};
}

// ---- Templates ----

// An explicit specialisation is no template: it may need complete types, or define a symbol.
static const Token *skip_template_headers(const Token *token) {
    while (token && token->kind == TOKEN_TEMPLATE) {
        if (token[1].kind != TOKEN_LESS || token[2].kind == TOKEN_GREATER) return NULL;
        token = skip_angles(token + 1);
        if (token && token->kind == TOKEN_REQUIRES) token = skip_requires_clause(token);
    }
    return token;
}

static Outline outline_class_template(const Token *token) {
    Head head = {0};
    token = read_name(skip_attributes(token), &head);
    if (!token || !head.first_part || head.last_part->kind != TOKEN_IDENTIFIER) return (Outline){0};
    bool has_body = token[is_spelt(token, "final")].kind == TOKEN_LEFT_BRACE ||
                    token[is_spelt(token, "final")].kind == TOKEN_COLON;
    return has_body || token->kind == TOKEN_SEMICOLON ? outline_to_semicolon(head.first_part, token)
                                                      : (Outline){0};
}

// The `(` after a function's name, or null. Of the operators that aren't members, only punctuators count.
static const Token *find_parameters(const Head *head) {
    const Token *token = head->next;
    if (token->kind == TOKEN_TILDE && token[1].kind == TOKEN_IDENTIFIER) token += 2;
    if (token->kind == TOKEN_OPERATOR) {
        if (is_word(token[1].kind) || token[1].kind < TOKEN_LEFT_PAREN || is_closing(token[1].kind))
            return NULL;
        if (is_opening(token[1].kind) && !head->last_qualifier) return NULL;
        token = skip_token(token + 1);
    }
    if (token->kind != TOKEN_LEFT_PAREN) return NULL;
    // After a type, these are the parentheses of `T (*name)(...)`.
    TokenKind after = skip_token(token)->kind;
    bool is_nested = after == TOKEN_LEFT_PAREN || after == TOKEN_LEFT_BRACKET;
    return is_nested ? NULL : token;
}

static bool needs_no_type(const Head *head, const Token *after_parameters) {
    if (!head->last_qualifier) return after_parameters->kind == TOKEN_ARROW; // a deduction guide
    return head->last_part->kind == TOKEN_TILDE ||
           (head->last_part->kind == TOKEN_IDENTIFIER && head->last_qualifier->kind == TOKEN_IDENTIFIER &&
            head->last_part->identifier == head->last_qualifier->identifier);
}

static Outline outline_function_template(const Head *head) {
    const Token *token = find_parameters(head);
    if (!token || !(head->has_type || needs_no_type(head, skip_token(token)))) return (Outline){0};
    while (token && !is_closing(token->kind)) {
        switch (token->kind) {
        case TOKEN_SEMICOLON:
        case TOKEN_ASSIGN: return outline_to_semicolon(head->first_part, token);
        case TOKEN_LEFT_BRACE:
        case TOKEN_COLON:
        case TOKEN_TRY: return (Outline){head->first_part, skip_function_body(token)};
        case TOKEN_LESS: token = skip_angles(token); break;
        case TOKEN_REQUIRES: token = skip_requires_clause(token); break;
        default: token = skip_token(token);
        }
    }
    return (Outline){0};
}

static Outline outline_template(const Token *token) {
    token = skip_template_headers(token);
    if (!token) return (Outline){0};
    TokenKind kind = token->kind;
    if (kind == TOKEN_STRUCT || kind == TOKEN_CLASS || kind == TOKEN_UNION)
        return outline_class_template(token + 1);
    if (kind == TOKEN_USING || kind == TOKEN_CONCEPT)
        return token[1].kind == TOKEN_IDENTIFIER ? outline_to_semicolon(token + 1, token) : (Outline){0};
    Head head = {0};
    if (!read_head(token, &head)) return (Outline){0};
    bool is_variable =
        head.has_type && (head.next->kind == TOKEN_ASSIGN || head.next->kind == TOKEN_SEMICOLON);
    return is_variable ? outline_to_semicolon(head.first_part, head.next) : outline_function_template(&head);
}

// ---- Other declarations ----

// using-declaration: 'using' '::'? (identifier '::')* identifier ';'
static Outline outline_using(const Token *token) {
    if (token[1].kind != TOKEN_SCOPE && (token[1].kind != TOKEN_IDENTIFIER || token[2].kind != TOKEN_SCOPE))
        return (Outline){0};
    token += token[1].kind == TOKEN_SCOPE ? 1 : 2;
    while (token[1].kind == TOKEN_IDENTIFIER && token[2].kind == TOKEN_SCOPE) token += 2;
    bool is_whole = token[1].kind == TOKEN_IDENTIFIER && token[2].kind == TOKEN_SEMICOLON;
    return is_whole ? (Outline){token + 1, token + 3} : (Outline){0};
}

// Whether it could be one of the attributes that make a symbol though nothing uses it.
static bool may_make_symbol(const Identifier *word) {
    static const char *const attributes[] = {"used",  "retain",  "constructor", "destructor",
                                             "alias", "weakref", "ifunc",       "symver"};
    const char *text = word->text + strspn(word->text, "_");
    for (size_t i = 0; i < ARRAY_LENGTH(attributes); i++)
        if (*text == *attributes[i] && !strncmp(text, attributes[i], strlen(attributes[i]))) return true;
    return false;
}

static bool names_type(Sema *sema, const Token *token) {
    return token->kind == TOKEN_IDENTIFIER && oracle_knows_type(sema, token);
}

// Such a signature declares no class and needs none to be complete, so it means the same at any later time.
static bool is_inert(Sema *sema, const Token *token, const Token *end) {
    for (const Token *attributes_end = token; token < end; token++) {
        if (token >= attributes_end) attributes_end = skip_attributes(token);
        switch (token->kind) {
        case TOKEN_IDENTIFIER:
            if (token < attributes_end && may_make_symbol(token->identifier)) return false;
            break;
        case TOKEN_LEFT_BRACKET:
            if (token < attributes_end) break;
            return false;
        case TOKEN_STRUCT:
        case TOKEN_CLASS:
        case TOKEN_UNION:
        case TOKEN_ENUM:
            if (names_type(sema, token + 1) && token[2].kind != TOKEN_LEFT_BRACE) break;
            return false;
        case TOKEN_LESS:
        case TOKEN_SCOPE:
        case TOKEN_DECLTYPE:
        case TOKEN_TYPEOF:
        case TOKEN_SIZEOF:
        case TOKEN_ALIGNOF: return false;
        default: break;
        }
    }
    return true;
}

// `T name(x);` may be a variable and its initialiser.
static bool begins_parameters(Sema *sema, const Token *token) {
    if (token->kind == TOKEN_RIGHT_PAREN || token->kind == TOKEN_CONST || token->kind == TOKEN_STRUCT ||
        token->kind == TOKEN_ENUM)
        return true;
    if (is_basic_type_keyword(token->kind) || names_type(sema, token)) return !is_opening(token[1].kind);
    return false;
}

static Outline outline_function(Sema *sema, const Token *start) {
    Head head = {0};
    const Token *parameters = read_head(start, &head) && head.has_type ? find_parameters(&head) : NULL;
    if (!parameters) return (Outline){0};
    const Token *token = skip_attributes(skip_token(parameters));
    while (token->kind == TOKEN_NOEXCEPT || token->kind == TOKEN_THROW || token->kind == TOKEN_ASM)
        token = skip_attributes(skip_operand(token));
    bool ends = token->kind == TOKEN_LEFT_BRACE
                    ? head.is_inline_or_static
                    : token->kind == TOKEN_SEMICOLON && begins_parameters(sema, parameters + 1);
    return ends && is_inert(sema, start, token) ? (Outline){head.first_part, skip_token(token)}
                                                : (Outline){0};
}

Outline outline_declaration(Sema *sema, const Token *start) {
    if (start->kind == TOKEN_TEMPLATE) return outline_template(start);
    return start->kind == TOKEN_USING ? outline_using(start) : outline_function(sema, start);
}
