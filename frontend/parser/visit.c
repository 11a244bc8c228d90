// The walk over the names in a piece of syntax.
#include "frontend/parser/grammar.h"

static bool visit_list(NameVisitor *visitor, SyntaxList expressions) {
    list_each(expr, expressions) if (visit_expression(visitor, expr)) return true;
    return false;
}

static bool visit_parts(NameVisitor *visitor, const SyntaxName *name, bool is_member, bool is_qualifier) {
    bool is_first = !name->qualifier && name->kind == NAME_PLAIN && (!is_member || is_qualifier);
    if (is_first ? visitor->name(visitor, name, is_qualifier)
                 : name->qualifier && visit_parts(visitor, name->qualifier, false, true))
        return true;
    switch (name->kind) {
    case NAME_DECLTYPE: return visit_expression(visitor, name->operand);
    case NAME_DESTRUCTOR: return visit_name(visitor, name->destroyed);
    case NAME_CONVERSION: return visit_type(visitor, name->type) || visit_list(visitor, name->arguments);
    default: return visit_list(visitor, name->arguments);
    }
}

bool visit_name(NameVisitor *visitor, const SyntaxName *name) {
    return name && visit_parts(visitor, name, false, name->range.end->kind == TOKEN_SCOPE);
}

static bool visit_derivation(NameVisitor *visitor, const SyntaxDerivation *derivation) {
    if (visit_name(visitor, derivation->owner) || visit_expression(visitor, derivation->length)) return true;
    list_each(parameter, derivation->parameters) {
        bool is_skipped = parameter->type.declarator.is_pack && visitor->skips_expansions;
        if (!is_skipped && visit_type(visitor, &parameter->type)) return true;
    }
    return visit_expression(visitor, derivation->noexcept_syntax) ||
           visit_type(visitor, derivation->trailing_result) ||
           visit_expression(visitor, derivation->constraint);
}

static bool visit_specifiers(NameVisitor *visitor, const SyntaxSpecifiers *specifiers) {
    switch (specifiers->kind) {
    case SPECIFIED_NAME:
    case SPECIFIED_AUTO:
    case SPECIFIED_DECLTYPE_AUTO: return visit_name(visitor, specifiers->name);
    case SPECIFIED_TAG: return visit_name(visitor, specifiers->tag->name);
    case SPECIFIED_DECLTYPE:
    case SPECIFIED_TYPEOF:
    case SPECIFIED_UNDERLYING: return visit_expression(visitor, specifiers->operand);
    default: return false;
    }
}

bool visit_type(NameVisitor *visitor, const SyntaxType *type) {
    if (!type) return false;
    if (visit_specifiers(visitor, &type->specifiers)) return true;
    for (const SyntaxDerivation *step = type->declarator.derivations; step; step = step->next)
        if (visit_derivation(visitor, step)) return true;
    return false;
}

static bool visit_other(NameVisitor *visitor, const SyntaxExpr *expr) {
    return visitor->other && visitor->other(visitor, expr);
}

static bool visit_lambda(NameVisitor *visitor, const SyntaxExpr *expr) {
    list_each(capture, expr->lambda->captures) {
        const Token *token = capture.token;
        bool is_name = !capture.initializer && token->kind == TOKEN_IDENTIFIER &&
                       !(capture.is_pack && visitor->skips_expansions);
        if (is_name ? visitor->name(visitor, &(SyntaxName){.token = token, .identifier = token->identifier},
                                    false)
                    : visit_expression(visitor, capture.initializer))
            return true;
    }
    return visit_derivation(visitor, expr->lambda->function) || visit_other(visitor, expr);
}

static bool visit_requirements(NameVisitor *visitor, const SyntaxRequirements *requirements) {
    if (visit_derivation(visitor, requirements->function)) return true;
    list_each(item, requirements->items) {
        if (visit_expression(visitor, item.value) || visit_name(visitor, item.constraint)) return true;
    }
    return false;
}

// All but `left` and `right`.
static bool visit_node(NameVisitor *visitor, const SyntaxExpr *expr) {
    if (visit_type(visitor, expr->type) || visit_list(visitor, expr->arguments)) return true;
    switch (expr->kind) {
    case SYNTAX_NAME: return visit_name(visitor, expr->name);
    case SYNTAX_PACK_SIZE: return !visitor->skips_expansions && visit_name(visitor, expr->name);
    case SYNTAX_MEMBER: return visit_parts(visitor, expr->name, true, false);
    case SYNTAX_CONDITIONAL: return visit_expression(visitor, expr->condition);
    case SYNTAX_LAUNCH:
    case SYNTAX_NEW: return visit_list(visitor, expr->placement);
    case SYNTAX_LAMBDA: return visit_lambda(visitor, expr);
    case SYNTAX_REQUIRES: return visit_requirements(visitor, expr->requirements);
    case SYNTAX_PREFIX:
        return (expr->op == TOKEN_CO_AWAIT || expr->op == TOKEN_CO_YIELD) && visit_other(visitor, expr);
    case SYNTAX_THIS:
    case SYNTAX_STATEMENTS: return visit_other(visitor, expr);
    case SYNTAX_DESIGNATED:
    case SYNTAX_OFFSETOF:
        for (const SyntaxDesignator *step = expr->designator; step; step = step->next)
            if (visit_expression(visitor, step->index)) return true;
        return false;
    default: return false;
    }
}

static ptrdiff_t token_count(const SyntaxExpr *expr) {
    return expr ? expr->range.end - expr->range.begin : -1;
}

bool visit_expression(NameVisitor *visitor, const SyntaxExpr *expr) {
    while (expr) {
        if (visitor->skips_expansions && (expr->kind == SYNTAX_EXPANSION || expr->kind == SYNTAX_FOLD)) break;
        // Recursion takes the shorter operand, so that a long chain costs no stack.
        bool left_is_shorter = token_count(expr->left) < token_count(expr->right);
        if (visit_node(visitor, expr) ||
            visit_expression(visitor, left_is_shorter ? expr->left : expr->right))
            return true;
        expr = left_is_shorter ? expr->right : expr->left;
    }
    return false;
}
