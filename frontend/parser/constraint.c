// Requires-clauses and requires-expressions.
#include "frontend/parser/grammar.h"

bool parser_at_constraint(Parser *parser, bool of_placeholder) {
    if (!is_cplusplus20(&parser->unit->dialect) || !parser_at_name(parser)) return false;
    PeekedName peeked = parser_peek_name(parser);
    bool has_placeholder = peeked.next_kind == TOKEN_AUTO || peeked.next_kind == TOKEN_DECLTYPE;
    return peeked.class == CLASS_CONCEPT && has_placeholder == of_placeholder;
}

// A name takes no `(` or `{` here, since those belong to the declaration.
static SyntaxExpr *parse_constraint_operand(Parser *parser) {
    if (!parser_at_name(parser) || parser_peek_name(parser).class == CLASS_TRAIT)
        return parse_primary(parser);
    SyntaxName *name = parse_name(parser, NAME_ANYWHERE);
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_NAME, name->token);
    expr->name = name;
    return syntax_finish(parser, expr, name->range.begin);
}

// disjunction: conjunction ('||' conjunction)*
// conjunction: primary ('&&' primary)*
static SyntaxExpr *parse_junction(Parser *parser, TokenKind op) {
    SyntaxExpr *left = NULL;
    for (const Token *token = NULL;; token = advance(parser)) {
        SyntaxExpr *operand =
            op == TOKEN_OR ? parse_junction(parser, TOKEN_AND) : parse_constraint_operand(parser);
        SyntaxExpr *expr = left ? syntax_begin(parser, SYNTAX_BINARY, token) : operand;
        if (left) {
            expr->op = op;
            expr->left = left;
            expr->right = operand;
            syntax_finish(parser, expr, left->range.begin);
        }
        if (!at(parser, op)) return expr;
        left = expr;
    }
}

// requires-clause: 'requires' disjunction
SyntaxExpr *parse_requires_clause(Parser *parser) {
    if (!take(parser, TOKEN_REQUIRES)) return NULL;
    bool outer = parser->in_constraint;
    parser->in_constraint = true;
    SyntaxExpr *clause = parse_junction(parser, TOKEN_OR);
    parser->in_constraint = outer;
    return clause;
}

// type-requirement: 'typename' name ';'. An expression may begin with `typename` too.
static SyntaxExpr *parse_type_requirement(Parser *parser) {
    if (!at(parser, TOKEN_TYPENAME) || parser_peek_name(parser).next_kind != TOKEN_SEMICOLON) return NULL;
    SyntaxType *type = syntax_new(parser, SyntaxType);
    const Token *keyword = type->specifiers.token = type->declarator.token = advance(parser);
    specify_name(&type->specifiers, parse_name(parser, NAME_TAKES_ARGUMENTS));
    type->specifiers.has_typename = true;
    type->range = range_from(parser, keyword);
    return syntax_of_type(parser, type);
}

// requirement: ('requires'? expression | '{' expression '}' 'noexcept'? ('->' name)? | type-requirement) ';'
static SyntaxRequirement parse_requirement(Parser *parser) {
    SyntaxRequirement requirement = {.is_nested = take(parser, TOKEN_REQUIRES)};
    if (!requirement.is_nested && take(parser, TOKEN_LEFT_BRACE)) {
        requirement.value = parse_expression(parser);
        parser_expect(parser, TOKEN_RIGHT_BRACE);
        requirement.is_noexcept = take(parser, TOKEN_NOEXCEPT);
        if (take(parser, TOKEN_ARROW)) {
            if (!parser_at_constraint(parser, false))
                parser_error(parser, parser->token, "expected a concept");
            requirement.constraint = parse_name(parser, NAME_ANYWHERE);
        }
    } else {
        requirement.value = parse_type_requirement(parser);
        if (!requirement.value) requirement.value = parse_expression(parser);
    }
    parser_expect_semicolon(parser, "after requirement");
    return requirement;
}

// requires-expression: 'requires' parameters? '{' requirement+ '}'
SyntaxExpr *parse_requires_expression(Parser *parser) {
    SyntaxExpr *expr = syntax_begin(parser, SYNTAX_REQUIRES, advance(parser));
    SyntaxRequirements *requirements = expr->requirements = syntax_new(parser, SyntaxRequirements);
    ParameterName *known = parser->parameter_names;
    bool was_in_constraint = parser->in_constraint;
    parser->in_constraint = true;
    requirements->function = parse_optional_parameters(parser);
    list_each(parameter, requirements->function->parameters) {
        if (parameter->default_value)
            parser_error(parser, parameter->default_value, "a requirement's parameter cannot have a default");
    }
    if (requirements->function->is_variadic)
        parser_error(parser, requirements->function->token, "a requirement's parameters cannot end in '...'");
    bool outer = parser_open(parser, TOKEN_LEFT_BRACE);
    do syntax_push(parser, &requirements->items, parse_requirement(parser));
    while (!is_closing(peek(parser)));
    parser_close(parser, TOKEN_RIGHT_BRACE, outer);
    parser->in_constraint = was_in_constraint;
    parser->parameter_names = known;
    return expr;
}
