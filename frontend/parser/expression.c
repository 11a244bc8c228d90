// Operators, from the comma down to the postfix ones. Chains are built by loops, so their length is free.
#include "frontend/parser/grammar.h"

typedef enum Precedence {
    NOT_BINARY,
    PRECEDENCE_COMMA,
    PRECEDENCE_ASSIGNMENT,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_RELATION,
    PRECEDENCE_THREE_WAY,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_MEMBER,
} Precedence;

static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COMMA] = PRECEDENCE_COMMA,
    [TOKEN_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_STAR_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_SLASH_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_PERCENT_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_PLUS_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_MINUS_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_SHIFT_LEFT_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_SHIFT_RIGHT_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_AMPERSAND_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_CARET_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_BAR_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_OR] = PRECEDENCE_OR,
    [TOKEN_AND] = PRECEDENCE_AND,
    [TOKEN_BAR] = PRECEDENCE_BIT_OR,
    [TOKEN_CARET] = PRECEDENCE_BIT_XOR,
    [TOKEN_AMPERSAND] = PRECEDENCE_BIT_AND,
    [TOKEN_EQUAL] = PRECEDENCE_EQUALITY,
    [TOKEN_NOT_EQUAL] = PRECEDENCE_EQUALITY,
    [TOKEN_LESS] = PRECEDENCE_RELATION,
    [TOKEN_GREATER] = PRECEDENCE_RELATION,
    [TOKEN_LESS_EQUAL] = PRECEDENCE_RELATION,
    [TOKEN_GREATER_EQUAL] = PRECEDENCE_RELATION,
    [TOKEN_SPACESHIP] = PRECEDENCE_THREE_WAY,
    [TOKEN_SHIFT_LEFT] = PRECEDENCE_SHIFT,
    [TOKEN_SHIFT_RIGHT] = PRECEDENCE_SHIFT,
    [TOKEN_PLUS] = PRECEDENCE_SUM,
    [TOKEN_MINUS] = PRECEDENCE_SUM,
    [TOKEN_STAR] = PRECEDENCE_PRODUCT,
    [TOKEN_SLASH] = PRECEDENCE_PRODUCT,
    [TOKEN_PERCENT] = PRECEDENCE_PRODUCT,
    [TOKEN_DOT_STAR] = PRECEDENCE_MEMBER,
    [TOKEN_ARROW_STAR] = PRECEDENCE_MEMBER,
};

bool is_fold_operator(TokenKind kind) { return precedences[kind] != NOT_BINARY && kind != TOKEN_SPACESHIP; }

SyntaxExpr *syntax_begin(Parser *parser, SyntaxExprKind kind, const Token *token) {
    SyntaxExpr *expr = syntax_new_expression(parser);
    expr->kind = kind;
    expr->token = token;
    return expr;
}

SyntaxExpr *syntax_finish(const Parser *parser, SyntaxExpr *expr, const Token *begin) {
    expr->range = range_from(parser, begin);
    return expr;
}

SyntaxExpr *syntax_of_type(Parser *parser, SyntaxType *type) {
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_TYPE, type->range.begin);
    expr->type = type;
    expr->range = type->range;
    return expr;
}

// Takes the operator that comes next.
static SyntaxExpr *begin_operator(Parser *parser, SyntaxExprKind kind, SyntaxExpr *left) {
    SyntaxExpr *expr = syntax_begin(parser, kind, parser->token);
    expr->op = peek(parser);
    expr->left = left;
    advance(parser);
    return expr;
}

SyntaxExpr *syntax_expansion(Parser *parser, SyntaxExpr *pattern, const Token *ellipsis) {
    SyntaxExpr *expansion = syntax_begin(parser, SYNTAX_EXPANSION, ellipsis);
    expansion->left = pattern;
    mentions_in_expression(parser->unit->syntax, &expansion->mentions, pattern);
    return syntax_finish(parser, expansion, pattern->range.begin);
}

SyntaxExpr *parse_expansion_of(Parser *parser, SyntaxExpr *pattern) {
    if (!at(parser, TOKEN_ELLIPSIS) || !in_cplusplus(parser)) return pattern;
    return syntax_expansion(parser, pattern, advance(parser));
}

// argument-list: assignment '...'? (',' assignment '...'?)*
static SyntaxList parse_argument_list(Parser *parser) {
    SyntaxList arguments = {0};
    do syntax_push(parser, &arguments, parse_expansion_of(parser, parse_assignment(parser)));
    while (take(parser, TOKEN_COMMA));
    return arguments;
}

// arguments: '(' argument-list? ')'
SyntaxList parse_arguments(Parser *parser) {
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    SyntaxList arguments = at(parser, TOKEN_RIGHT_PAREN) ? (SyntaxList){0} : parse_argument_list(parser);
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return arguments;
}

// launch: '<<<' grid ',' block (',' shared-bytes (',' stream)?)? '>>>' arguments
static SyntaxExpr *parse_launch(Parser *parser, SyntaxExpr *kernel) {
    SyntaxExpr *launch = begin_operator(parser, SYNTAX_LAUNCH, kernel);
    bool outer = parser_open(parser, TOKEN_LESS);
    launch->placement = parse_argument_list(parser);
    for (int i = 0; i < 2; i++)
        if (!parser_accept(parser, TOKEN_GREATER)) parser_error(parser, parser->token, "expected '>>>'");
    if (!at(parser, TOKEN_GREATER)) parser_error(parser, parser->token, "expected '>>>'");
    parser_close(parser, TOKEN_GREATER, outer);
    launch->arguments = parse_arguments(parser);
    return launch;
}

// subscript: '[' (expression | braces) ']'
static SyntaxExpr *parse_subscript(Parser *parser, SyntaxExpr *array) {
    SyntaxExpr *subscript = syntax_begin(parser, SYNTAX_BINARY, parser->token);
    subscript->op = TOKEN_LEFT_BRACKET;
    subscript->left = array;
    bool outer = parser_open(parser, TOKEN_LEFT_BRACKET);
    subscript->right = at(parser, TOKEN_LEFT_BRACE) ? parse_braces(parser) : parse_expression(parser);
    parser_close(parser, TOKEN_RIGHT_BRACKET, outer);
    return subscript;
}

// postfix: operand (subscript | arguments | launch | ('.' | '->') member-name | '++' | '--')*
static SyntaxExpr *parse_postfix(Parser *parser, SyntaxExpr *operand) {
    for (;;) {
        SyntaxExpr *expr;
        switch (peek(parser)) {
        case TOKEN_LEFT_BRACKET: expr = parse_subscript(parser, operand); break;
        case TOKEN_LEFT_PAREN:
            expr = syntax_begin(parser, SYNTAX_CALL, parser->token);
            expr->left = operand;
            expr->arguments = parse_arguments(parser);
            break;
        case TOKEN_DOT:
        case TOKEN_ARROW:
            expr = begin_operator(parser, SYNTAX_MEMBER, operand);
            expr->name = parse_member_name(parser, operand, expr->op == TOKEN_ARROW);
            break;
        case TOKEN_PLUS_PLUS:
        case TOKEN_MINUS_MINUS: expr = begin_operator(parser, SYNTAX_POSTFIX, operand); break;
        case TOKEN_SHIFT_LEFT:
            if (peek_second(parser) != TOKEN_LESS) return operand;
            if (!parser->unit->grammar.has_launches)
                parser_error(parser, parser->token,
                             "a kernel launch needs CUDA: name the file .cu, or use -x cuda");
            expr = parse_launch(parser, operand);
            break;
        default: return operand;
        }
        operand = syntax_finish(parser, expr, operand->range.begin);
    }
}

static SyntaxExpr *parse_nested_cast(Parser *parser) {
    parser_descend(parser);
    SyntaxExpr *operand = parse_cast(parser);
    parser_ascend(parser);
    return operand;
}

static bool is_opencl_vector_name(const SyntaxType *type) {
    static const char *const elements[] = {"char", "short", "int", "long", "half", "float", "double"};
    if (type->specifiers.kind != SPECIFIED_NAME || type->declarator.derivations) return false;
    const char *name = type->specifiers.name->identifier->text;
    if (*name == 'u') name++;
    size_t length = strcspn(name, "123468");
    if (!name[length] || strspn(name + length, "123468") != strlen(name + length)) return false;
    for (size_t i = 0; i < ARRAY_LENGTH(elements); i++)
        if (strlen(elements[i]) == length && !strncmp(name, elements[i], length)) return true;
    return false;
}

// Like a compound literal, `(float2)(a, b)` is a whole to which postfix operators apply.
static bool at_vector_literal(const Parser *parser, const SyntaxType *type) {
    return parser->unit->grammar.has_vector_literals && at(parser, TOKEN_LEFT_PAREN) &&
           !is_specifier_keyword(peek_second(parser)) &&
           (skip_token(parser->token)->kind == TOKEN_DOT ||
            skip_token(parser->token)->kind == TOKEN_LEFT_BRACKET) &&
           (is_opencl_vector_name(type) || find_in_brackets(parser->token, TOKEN_COMMA));
}

// cast-operand: braces postfix-operators | cast
static SyntaxExpr *parse_cast_operand(Parser *parser, SyntaxType *type, const Token *opening) {
    SyntaxExpr *cast = syntax_begin(parser, SYNTAX_CAST, opening);
    cast->op = TOKEN_LEFT_PAREN;
    cast->type = type;
    if (at(parser, TOKEN_LEFT_BRACE)) {
        cast->left = parse_braces(parser);
    } else if (at_vector_literal(parser, type)) {
        cast->left = parse_primary(parser);
    } else {
        cast->left = parse_nested_cast(parser);
        return syntax_finish(parser, cast, opening);
    }
    return parse_postfix(parser, syntax_finish(parser, cast, opening));
}

// pack-size: 'sizeof' '...' '(' identifier ')'
static SyntaxExpr *parse_pack_size(Parser *parser) {
    SyntaxExpr *size = syntax_begin(parser, SYNTAX_PACK_SIZE, advance(parser));
    advance(parser);
    parser_expect(parser, TOKEN_LEFT_PAREN);
    size->name = parse_plain_name(parser);
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    return size;
}

// size-query: ('sizeof' | 'alignof' | 'vec_step') ('(' type-id ')' | unary) | pack-size
static SyntaxExpr *parse_size_query(Parser *parser) {
    if (at(parser, TOKEN_SIZEOF) && peek_second(parser) == TOKEN_ELLIPSIS) return parse_pack_size(parser);
    SyntaxExpr *query = begin_operator(parser, SYNTAX_PREFIX, NULL);
    const Token *opening = parser->token;
    SyntaxType *type = parse_parenthesized_type_if_any(parser, false);
    if (!type)
        query->left = parse_nested_cast(parser);
    else if (at(parser, TOKEN_LEFT_BRACE) && !in_cplusplus(parser))
        query->left = parse_cast_operand(parser, type, opening);
    else
        query->left = syntax_of_type(parser, type);
    return query;
}

// new: '::'? 'new' arguments? (new-type | '(' type-id ')') (arguments | braces)?
static SyntaxExpr *parse_new(Parser *parser) {
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_NEW, advance(parser));
    expr->type = parse_parenthesized_type_if_any(parser, true);
    if (!expr->type && at(parser, TOKEN_LEFT_PAREN)) {
        expr->placement = parse_arguments(parser);
        expr->type = parse_parenthesized_type_if_any(parser, false);
    }
    if (!expr->type) expr->type = parse_new_type(parser);
    if (at(parser, TOKEN_LEFT_PAREN)) {
        expr->op = TOKEN_LEFT_PAREN;
        expr->arguments = parse_arguments(parser);
    } else if (at(parser, TOKEN_LEFT_BRACE)) {
        expr->op = TOKEN_LEFT_BRACE;
        expr->left = parse_braces(parser);
    }
    return expr;
}

// delete: '::'? 'delete' ('[' ']')? cast
static SyntaxExpr *parse_delete(Parser *parser) {
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_DELETE, advance(parser));
    expr->is_array = take(parser, TOKEN_LEFT_BRACKET);
    if (expr->is_array) parser_expect(parser, TOKEN_RIGHT_BRACKET);
    expr->left = parse_nested_cast(parser);
    return expr;
}

static SyntaxExpr *parse_allocation(Parser *parser) {
    bool is_global = take(parser, TOKEN_SCOPE);
    SyntaxExpr *expr = at(parser, TOKEN_NEW) ? parse_new(parser) : parse_delete(parser);
    expr->is_global = is_global;
    return expr;
}

// throw: 'throw' assignment? | 'co_yield' assignment
static SyntaxExpr *parse_throw_or_yield(Parser *parser) {
    SyntaxExpr *expr = begin_operator(parser, SYNTAX_PREFIX, NULL);
    TokenKind next = peek(parser);
    bool is_last = is_closing(next) || next == TOKEN_SEMICOLON || next == TOKEN_COMMA || next == TOKEN_COLON;
    if (is_last && expr->op == TOKEN_THROW) return expr;
    parser_descend(parser);
    expr->left = parse_assignment(parser);
    parser_ascend(parser);
    return expr;
}

// noexcept: 'noexcept' '(' expression ')'
static SyntaxExpr *parse_noexcept(Parser *parser) {
    SyntaxExpr *expr = begin_operator(parser, SYNTAX_PREFIX, NULL);
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    expr->left = parse_expression(parser);
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return expr;
}

// label-address: '&&' identifier
static SyntaxExpr *parse_label_address(Parser *parser) {
    const Token *ampersands = advance(parser), *label = parser_expect_identifier(parser);
    return label ? syntax_begin(parser, SYNTAX_LABEL_ADDRESS, label)
                 : syntax_begin(parser, SYNTAX_ERROR, ampersands);
}

// cast: '(' type-id ')' cast-operand | unary
// unary: prefix-operator cast | size-query | new | delete | throw | noexcept | label-address | postfix
SyntaxExpr *parse_cast(Parser *parser) {
    while (take(parser, TOKEN_EXTENSION)) continue;
    const Token *begin = parser->token;
    SyntaxExpr *expr;
    switch (peek(parser)) {
    case TOKEN_LEFT_PAREN: {
        SyntaxType *type = parse_parenthesized_type_if_any(parser, true);
        return type ? parse_cast_operand(parser, type, begin) : parse_postfix(parser, parse_primary(parser));
    }
    case TOKEN_AMPERSAND:
    case TOKEN_STAR:
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_NOT:
    case TOKEN_PLUS_PLUS:
    case TOKEN_MINUS_MINUS:
    case TOKEN_CO_AWAIT:
    case TOKEN_REAL:
    case TOKEN_IMAG:
        expr = begin_operator(parser, SYNTAX_PREFIX, NULL);
        expr->left = parse_nested_cast(parser);
        break;
    case TOKEN_SIZEOF:
    case TOKEN_ALIGNOF:
    case TOKEN_VEC_STEP: expr = parse_size_query(parser); break;
    case TOKEN_SCOPE:
        if (parser_at_name(parser) || !in_cplusplus(parser))
            return parse_postfix(parser, parse_primary(parser));
        expr = parse_allocation(parser);
        break;
    case TOKEN_NEW:
    case TOKEN_DELETE: expr = parse_allocation(parser); break;
    case TOKEN_CO_YIELD:
    case TOKEN_THROW: expr = parse_throw_or_yield(parser); break;
    case TOKEN_NOEXCEPT: expr = parse_noexcept(parser); break;
    case TOKEN_AND: expr = parse_label_address(parser); break;
    default: return parse_postfix(parser, parse_primary(parser));
    }
    return syntax_finish(parser, expr, begin);
}

// Of the operator that comes next. One before `...` is a fold's, and `>` `>` can only close something.
static Precedence peek_precedence(const Parser *parser) {
    TokenKind kind = peek(parser);
    Precedence precedence = precedences[kind];
    if (precedence == NOT_BINARY || parser->token[1].kind == TOKEN_ELLIPSIS) return NOT_BINARY;
    if (kind != TOKEN_GREATER && kind != TOKEN_SHIFT_RIGHT && kind != TOKEN_SHIFT_RIGHT_ASSIGN)
        return precedence;
    return parser->in_template_arguments || begins_with_greater(parser->token[1].kind) ? NOT_BINARY
                                                                                       : precedence;
}

// binary: cast (operator cast)*, for the operators that bind at least as tightly as `lowest`
static SyntaxExpr *parse_binary(Parser *parser, Precedence lowest) {
    SyntaxExpr *left = parse_cast(parser);
    for (Precedence precedence; (precedence = peek_precedence(parser)) >= lowest;) {
        SyntaxExpr *expr = begin_operator(parser, SYNTAX_BINARY, left);
        expr->right = parse_binary(parser, precedence + 1);
        left = syntax_finish(parser, expr, left->range.begin);
    }
    return left;
}

// conditional-head: condition '?' expression? ':'
static SyntaxExpr *parse_conditional_head(Parser *parser, SyntaxExpr *condition) {
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_CONDITIONAL, parser->token);
    expr->condition = condition;
    bool outer = parser_open(parser, TOKEN_QUESTION);
    if (!at(parser, TOKEN_COLON)) expr->left = parse_expression(parser);
    parser_close(parser, TOKEN_COLON, outer);
    return expr;
}

// conditional: binary | conditional-head conditional
// assignment: binary | conditional-head assignment | binary assignment-operator (assignment | braces)
static SyntaxExpr *parse_right_chain(Parser *parser, bool allows_assignment) {
    SyntaxExpr *first = NULL, **link = &first;
    for (bool allows_braces = allows_assignment;;) {
        bool is_braced = allows_braces && at(parser, TOKEN_LEFT_BRACE);
        SyntaxExpr *operand = *link = is_braced ? parse_braces(parser) : parse_binary(parser, PRECEDENCE_OR);
        if (is_braced) break;
        if (at(parser, TOKEN_QUESTION)) {
            *link = parse_conditional_head(parser, operand);
            allows_braces = false;
        } else if (allows_assignment && peek_precedence(parser) == PRECEDENCE_ASSIGNMENT) {
            *link = begin_operator(parser, SYNTAX_BINARY, operand);
            allows_braces = in_cplusplus(parser);
        } else {
            break;
        }
        (*link)->range.begin = operand->range.begin;
        link = &(*link)->right;
    }
    for (SyntaxExpr *expr = first; expr != *link; expr = expr->right) expr->range.end = parser->token;
    return first;
}

SyntaxExpr *parse_conditional(Parser *parser) { return parse_right_chain(parser, false); }

SyntaxExpr *parse_assignment(Parser *parser) { return parse_right_chain(parser, true); }

static SyntaxExpr *parse_unbraced_assignment(Parser *parser) {
    if (at(parser, TOKEN_LEFT_BRACE)) parser_error(parser, parser->token, "expected expression");
    return parse_assignment(parser);
}

// expression: assignment (',' assignment)*
SyntaxExpr *parse_expression(Parser *parser) {
    SyntaxExpr *left = parse_unbraced_assignment(parser);
    while (peek_precedence(parser) == PRECEDENCE_COMMA) {
        SyntaxExpr *expr = begin_operator(parser, SYNTAX_BINARY, left);
        expr->right = parse_unbraced_assignment(parser);
        left = syntax_finish(parser, expr, left->range.begin);
    }
    return left;
}

SyntaxExpr *parse_type_or_expression(Parser *parser) {
    SyntaxType *type = parse_type_if_any(parser);
    return parse_expansion_of(parser, type ? syntax_of_type(parser, type) : parse_assignment(parser));
}

SyntaxExpr *parse_parenthesized_operand(Parser *parser) {
    SyntaxType *type = parse_parenthesized_type_if_any(parser, false);
    if (type) return syntax_of_type(parser, type);
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    SyntaxExpr *operand = parse_expression(parser);
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return operand;
}
