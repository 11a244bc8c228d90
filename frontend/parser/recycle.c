// Most syntax is needed only until its statement has been analysed, so the commonest nodes are used again.
#include "frontend/parser/grammar.h"

SyntaxExpr *syntax_new_expression(Parser *parser) {
    Unit *unit = parser->unit;
    SyntaxExpr *expr = unit->spare_expressions;
    if (!expr) return syntax_new(parser, SyntaxExpr);
    unit->spare_expressions = expr->left;
    expr->left = NULL;
    return expr;
}

SyntaxName *syntax_new_name(Parser *parser) {
    Unit *unit = parser->unit;
    SyntaxName *name = unit->spare_names;
    if (!name) return syntax_new(parser, SyntaxName);
    unit->spare_names = name->qualifier;
    name->qualifier = NULL;
    return name;
}

static void recycle_name(Unit *unit, SyntaxName *name) {
    *name = (SyntaxName){.qualifier = unit->spare_names};
    unit->spare_names = name;
}

// The others are left whole, with all that is in them. A generic lambda, for one, needs its syntax later.
static bool is_recyclable(SyntaxExprKind kind) {
    switch (kind) {
    case SYNTAX_LITERAL:
    case SYNTAX_NAME:
    case SYNTAX_THIS:
    case SYNTAX_PARENTHESES:
    case SYNTAX_PREFIX:
    case SYNTAX_POSTFIX:
    case SYNTAX_BINARY:
    case SYNTAX_CONDITIONAL:
    case SYNTAX_CALL:
    case SYNTAX_LAUNCH:
    case SYNTAX_MEMBER:
    case SYNTAX_BRACES: return true;
    default: return false;
    }
}

// Chains of operators lean to the left, and may be of any length.
void parser_recycle(Parser *parser, SyntaxExpr *expr) {
    while (expr && is_recyclable(expr->kind)) {
        if (expr->kind == SYNTAX_NAME || expr->kind == SYNTAX_MEMBER) recycle_name(parser->unit, expr->name);
        parser_recycle(parser, expr->right);
        list_each(argument, expr->arguments) parser_recycle(parser, argument);
        SyntaxExpr *left = expr->left;
        *expr = (SyntaxExpr){.left = parser->unit->spare_expressions};
        parser->unit->spare_expressions = expr;
        expr = left;
    }
}
