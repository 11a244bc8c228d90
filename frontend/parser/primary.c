// Expressions that bring their own delimiters: literals, names, parentheses, braces, lambdas and named casts.
#include "frontend/parser/grammar.h"

// strings: string+
TokenRange parse_strings(Parser *parser) {
    const Token *begin = parser->token;
    parser_expect(parser, TOKEN_STRING);
    while (take(parser, TOKEN_STRING)) continue;
    return range_from(parser, begin);
}

// designator: '.' identifier | '[' conditional ('...' conditional)? ']'
static SyntaxDesignator *parse_designator(Parser *parser) {
    SyntaxDesignator *designator = syntax_new(parser, SyntaxDesignator);
    designator->token = parser->token;
    if (!at(parser, TOKEN_LEFT_BRACKET)) {
        take(parser, TOKEN_DOT);
        designator->token = parser->token;
        parser_expect_identifier(parser);
        return designator;
    }
    bool outer = parser_open(parser, TOKEN_LEFT_BRACKET);
    designator->index = parse_conditional(parser);
    if (take(parser, TOKEN_ELLIPSIS)) designator->last = parse_conditional(parser);
    parser_close(parser, TOKEN_RIGHT_BRACKET, outer);
    return designator;
}

static SyntaxDesignator *parse_designators(Parser *parser) {
    SyntaxDesignator *first = parse_designator(parser);
    unsigned count = 1;
    for (SyntaxDesignator *last = first; at(parser, TOKEN_DOT) || at(parser, TOKEN_LEFT_BRACKET);
         last = last->next) {
        last->next = parse_designator(parser);
        parser_limit_nesting(parser, ++count);
    }
    return first;
}

static bool at_designator(const Parser *parser) {
    if (at(parser, TOKEN_DOT)) return true;
    if (at(parser, TOKEN_IDENTIFIER)) return peek_second(parser) == TOKEN_COLON;
    if (!at(parser, TOKEN_LEFT_BRACKET)) return false;
    const Token *next = skip_token(parser->token);
    return !in_cplusplus(parser) || next->kind == TOKEN_ASSIGN || next->kind == TOKEN_DOT ||
           (next->kind == TOKEN_LEFT_BRACKET && !begins_standard_attribute(next));
}

// element: (designator+ '='? | identifier ':')? assignment '...'?
static SyntaxExpr *parse_element(Parser *parser) {
    if (!at_designator(parser)) return parse_expansion_of(parser, parse_assignment(parser));
    SyntaxExpr *element = syntax_begin(parser, SYNTAX_DESIGNATED, parser->token);
    element->designator = parse_designators(parser);
    if (element->token->kind == TOKEN_IDENTIFIER)
        advance(parser);
    else if (!at(parser, TOKEN_LEFT_BRACE))
        parser_expect(parser, TOKEN_ASSIGN);
    element->left = parse_assignment(parser);
    return syntax_finish(parser, element, element->token);
}

// braces: '{' (element (',' element)* ','?)? '}'
SyntaxExpr *parse_braces(Parser *parser) {
    SyntaxExpr *braces = syntax_begin(parser, SYNTAX_BRACES, parser->token);
    bool outer = parser_open(parser, TOKEN_LEFT_BRACE);
    while (!at(parser, TOKEN_RIGHT_BRACE)) {
        syntax_push(parser, &braces->arguments, parse_element(parser));
        if (!take(parser, TOKEN_COMMA)) break;
    }
    parser_close(parser, TOKEN_RIGHT_BRACE, outer);
    return syntax_finish(parser, braces, braces->token);
}

// fold: cast operator '...' (operator cast)? | '...' operator cast
static void parse_fold(Parser *parser, SyntaxExpr *fold) {
    fold->kind = SYNTAX_FOLD;
    if (fold->left) {
        fold->op = peek(parser);
        advance(parser);
    }
    advance(parser);
    if (!fold->left || !at(parser, TOKEN_RIGHT_PAREN)) {
        if (!is_fold_operator(peek(parser)))
            parser_error(parser, parser->token, "expected a foldable binary operator in fold expression");
        else if (fold->left && !at(parser, fold->op))
            parser_error(parser, parser->token, "operators in fold expression must be the same");
        fold->op = advance(parser)->kind;
        fold->right = parse_cast(parser);
    }
    mentions_in_expression(parser->unit->syntax, &fold->mentions, fold->left);
    mentions_in_expression(parser->unit->syntax, &fold->mentions, fold->right);
}

// parentheses: '(' (expression | fold | block) ')'
static SyntaxExpr *parse_parentheses(Parser *parser) {
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_PARENTHESES, parser->token);
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    if (at(parser, TOKEN_LEFT_BRACE)) {
        expr->kind = SYNTAX_STATEMENTS;
        expr->token = parser->token;
        move_to(parser, skip_token(parser->token));
    } else if (at(parser, TOKEN_ELLIPSIS) && in_cplusplus(parser)) {
        parse_fold(parser, expr);
    } else {
        expr->left = parse_expression(parser);
        if (is_fold_operator(peek(parser)) && peek_second(parser) == TOKEN_ELLIPSIS && in_cplusplus(parser))
            parse_fold(parser, expr);
    }
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return expr;
}

static SyntaxExpr *parse_capture_initializer(Parser *parser) {
    const Token *token = parser->token;
    SyntaxInitializer initializer = parse_initializer(parser);
    if (initializer.kind == INITIALIZER_NONE) return NULL;
    SyntaxList values = initializer.arguments;
    if (initializer.kind == INITIALIZER_BRACES) values = values.items[0]->arguments;
    if (values.count == 1) return values.items[0];
    parser_error(parser, token, "the initializer of a lambda capture must be one expression");
    return NULL;
}

// capture: '*'? 'this' | '&'? (identifier ('...' | initializer)? | '...' identifier initializer)
static SyntaxCapture parse_capture(Parser *parser) {
    SyntaxCapture capture = {0};
    if (at(parser, TOKEN_THIS) || (at(parser, TOKEN_STAR) && peek_second(parser) == TOKEN_THIS)) {
        capture.by_reference = !take(parser, TOKEN_STAR);
        capture.token = advance(parser);
        return capture;
    }
    capture.by_reference = take(parser, TOKEN_AMPERSAND);
    const Token *ellipsis = at(parser, TOKEN_ELLIPSIS) ? advance(parser) : NULL;
    capture.token = parser->token;
    if (!take(parser, TOKEN_IDENTIFIER))
        parser_error(parser, parser->token, "expected variable name or 'this' in lambda capture list");
    capture.is_pack = ellipsis || take(parser, TOKEN_ELLIPSIS);
    if (ellipsis || !capture.is_pack) capture.initializer = parse_capture_initializer(parser);
    if (ellipsis && !capture.initializer)
        parser_error(parser, parser->token, "expected the initializer of a pack");
    if (ellipsis && capture.initializer)
        capture.initializer = syntax_expansion(parser, capture.initializer, ellipsis);
    return capture;
}

// captures: '[' (('=' | '&' | capture) (',' capture)*)? ']'
static void parse_captures(Parser *parser, SyntaxLambda *lambda) {
    bool outer = parser_open(parser, TOKEN_LEFT_BRACKET);
    bool has_more = !at(parser, TOKEN_RIGHT_BRACKET);
    if (at(parser, TOKEN_ASSIGN) || (at(parser, TOKEN_AMPERSAND) && peek_second(parser) != TOKEN_IDENTIFIER &&
                                     peek_second(parser) != TOKEN_ELLIPSIS)) {
        lambda->default_capture = advance(parser)->kind;
        has_more = take(parser, TOKEN_COMMA);
    }
    for (; has_more; has_more = take(parser, TOKEN_COMMA))
        syntax_push(parser, &lambda->captures, parse_capture(parser));
    parser_close(parser, TOKEN_RIGHT_BRACKET, outer);
}

// lambda: captures lambda-declarator block
static SyntaxExpr *parse_lambda(Parser *parser) {
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_LAMBDA, parser->token);
    SyntaxLambda *lambda = syntax_new(parser, SyntaxLambda);
    parse_captures(parser, lambda);
    parse_lambda_declarator(parser, lambda);
    if (!at(parser, TOKEN_LEFT_BRACE)) {
        parser_error(parser, parser->token, "expected body of lambda expression");
        expr->kind = SYNTAX_ERROR;
        return expr;
    }
    lambda->body = parser->token;
    move_to(parser, skip_token(lambda->body));
    expr->lambda = lambda;
    return expr;
}

static SyntaxExpr *begin_keyword(Parser *parser, SyntaxExprKind kind) {
    SyntaxExpr *expr = syntax_begin(parser, kind, parser->token);
    expr->op = advance(parser)->kind;
    return expr;
}

// named-cast: keyword '<' type-id '>' '(' expression ')'
static SyntaxExpr *parse_named_cast(Parser *parser) {
    SyntaxExpr *cast = begin_keyword(parser, SYNTAX_CAST);
    bool outer = parser_open(parser, TOKEN_LESS);
    cast->type = parse_type(parser);
    parser_close(parser, TOKEN_GREATER, outer);
    outer = parser_open(parser, TOKEN_LEFT_PAREN);
    cast->left = parse_expression(parser);
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return cast;
}

// builtin-cast: '__builtin_bit_cast' '(' type-id ',' assignment ')' | keyword '(' assignment ',' type-id ')'
static SyntaxExpr *parse_builtin_cast(Parser *parser) {
    SyntaxExpr *cast = begin_keyword(parser, SYNTAX_CAST);
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    if (cast->op == TOKEN_BIT_CAST) {
        cast->type = parse_type(parser);
        parser_expect(parser, TOKEN_COMMA);
        cast->left = parse_assignment(parser);
    } else {
        cast->left = parse_assignment(parser);
        parser_expect(parser, TOKEN_COMMA);
        cast->type = parse_type(parser);
    }
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return cast;
}

// offsetof: '__builtin_offsetof' '(' type-id ',' identifier designator* ')'
static SyntaxExpr *parse_offsetof(Parser *parser) {
    SyntaxExpr *expr = begin_keyword(parser, SYNTAX_OFFSETOF);
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    expr->type = parse_type(parser);
    parser_expect(parser, TOKEN_COMMA);
    if (!at(parser, TOKEN_IDENTIFIER)) parser_expect_identifier(parser);
    expr->designator = parse_designators(parser);
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return expr;
}

// generic-selection: '_Generic' '(' assignment (',' (type-id | 'default') ':' assignment)+ ')'
static SyntaxExpr *parse_generic_selection(Parser *parser) {
    SyntaxExpr *expr = begin_keyword(parser, SYNTAX_GENERIC);
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    expr->left = parse_assignment(parser);
    parser_expect(parser, TOKEN_COMMA);
    do {
        bool is_default = take(parser, TOKEN_DEFAULT);
        syntax_push(parser, &expr->arguments,
                    is_default ? NULL : syntax_of_type(parser, parse_bare_type(parser)));
        parser_expect(parser, TOKEN_COLON);
        syntax_push(parser, &expr->arguments, parse_assignment(parser));
    } while (take(parser, TOKEN_COMMA));
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return expr;
}

// trait: identifier '(' type-id '...'? (',' type-id '...'?)* ')'
static SyntaxExpr *parse_trait(Parser *parser, const Token *name) {
    SyntaxExpr *trait = syntax_begin(parser, SYNTAX_TRAIT, name);
    bool outer = parser_open(parser, TOKEN_LEFT_PAREN);
    do syntax_push(parser, &trait->arguments, parse_type_or_expression(parser));
    while (take(parser, TOKEN_COMMA));
    parser_close(parser, TOKEN_RIGHT_PAREN, outer);
    return trait;
}

// construction: simple-type (arguments | braces)
static SyntaxExpr *parse_construction(Parser *parser, SyntaxType *type) {
    type->range = range_from(parser, type->specifiers.token);
    type->declarator.token = parser->token;
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_CONSTRUCTION, type->specifiers.token);
    expr->type = type;
    if (at(parser, TOKEN_LEFT_BRACE))
        expr->left = parse_braces(parser);
    else if (at(parser, TOKEN_LEFT_PAREN))
        expr->arguments = parse_arguments(parser);
    else
        parser_error(parser, parser->token, "expected '(' for function-style cast or type construction");
    return expr;
}

// Lookup is needed only where the name could be a trait, or the type of a construction.
static NameClass classify_operand(Parser *parser, SyntaxName *name, NameClass known) {
    if (name->kind == NAME_DECLTYPE) return CLASS_TYPE;
    if (!at(parser, TOKEN_LEFT_PAREN) && !at(parser, TOKEN_LEFT_BRACE)) return CLASS_VALUE;
    if (!in_cplusplus(parser) && name->identifier->text[0] != '_') return CLASS_VALUE;
    return known != CLASS_UNDECLARED ? known : parser_classify(parser, name);
}

static SyntaxExpr *parse_named_operand(Parser *parser) {
    PeekedName peeked = parser->peeked;
    SyntaxName *name = parse_name(parser, NAME_ANYWHERE);
    NameClass class = classify_operand(parser, name, peeked.name == name ? peeked.class : CLASS_UNDECLARED);
    if (class == CLASS_TRAIT && at(parser, TOKEN_LEFT_PAREN)) return parse_trait(parser, name->token);
    bool is_unknown = class == CLASS_UNDECLARED || class == CLASS_DEPENDENT;
    if (in_cplusplus(parser) && (is_type_class(class) || (is_unknown && at(parser, TOKEN_LEFT_BRACE)))) {
        SyntaxType *type = syntax_new(parser, SyntaxType);
        type->specifiers.token = name->range.begin;
        specify_name(&type->specifiers, name);
        return parse_construction(parser, type);
    }
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_NAME, name->token);
    expr->name = name;
    return expr;
}

static bool at_simple_type_keyword(const Parser *parser) {
    TokenKind kind = peek(parser);
    return in_cplusplus(parser) && (is_basic_type_keyword(kind) || kind == TOKEN_TYPENAME ||
                                    kind == TOKEN_TYPEOF || kind == TOKEN_UNDERLYING_TYPE);
}

static SyntaxExpr *parse_other_primary(Parser *parser) {
    if (parser_at_name(parser)) return parse_named_operand(parser);
    if (at(parser, TOKEN_LEFT_BRACKET) && in_cplusplus(parser)) return parse_lambda(parser);
    if (at_simple_type_keyword(parser)) {
        SyntaxType *type = syntax_new(parser, SyntaxType);
        parse_specifiers(parser, &type->specifiers, SPECIFY_BARE_TYPE);
        return parse_construction(parser, type);
    }
    parser_error(parser, parser->token, "expected expression");
    return syntax_begin(parser, SYNTAX_ERROR, parser->token);
}

// primary: literal | 'this' | name | parentheses | lambda | construction | named-cast | builtin-cast |
// offsetof
//        | generic-selection | trait | 'typeid' '(' (type-id | expression) ')'
SyntaxExpr *parse_primary(Parser *parser) {
    const Token *begin = parser->token;
    SyntaxExpr *expr;
    switch (peek(parser)) {
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_NULLPTR:
    case TOKEN_NULL: expr = syntax_begin(parser, SYNTAX_LITERAL, advance(parser)); break;
    case TOKEN_STRING: expr = syntax_begin(parser, SYNTAX_LITERAL, parse_strings(parser).begin); break;
    case TOKEN_THIS: expr = syntax_begin(parser, SYNTAX_THIS, advance(parser)); break;
    case TOKEN_LEFT_PAREN: expr = parse_parentheses(parser); break;
    case TOKEN_STATIC_CAST:
    case TOKEN_CONST_CAST:
    case TOKEN_DYNAMIC_CAST:
    case TOKEN_REINTERPRET_CAST: expr = parse_named_cast(parser); break;
    case TOKEN_VA_ARG:
    case TOKEN_BIT_CAST:
    case TOKEN_CONVERT_VECTOR: expr = parse_builtin_cast(parser); break;
    case TOKEN_OFFSETOF: expr = parse_offsetof(parser); break;
    case TOKEN_REQUIRES: expr = parse_requires_expression(parser); break;
    case TOKEN_GENERIC: expr = parse_generic_selection(parser); break;
    case TOKEN_TYPEID:
        expr = begin_keyword(parser, SYNTAX_PREFIX);
        expr->left = parse_parenthesized_operand(parser);
        break;
    default: expr = parse_other_primary(parser);
    }
    return syntax_finish(parser, expr, begin);
}
