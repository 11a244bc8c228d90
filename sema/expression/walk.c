// The walk from an expression's syntax to the typed tree.
#include "sema/binding/binding.h"
#include "sema/builtin/builtin.h"
#include "sema/constraint/constraint.h"
#include "sema/coroutine/coroutine.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/lambda/lambda.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

enum { DEEPEST_WALK = 100000 };

static Expr *walk_parentheses(Sema *sema, const SyntaxExpr *syntax) {
    Expr *inner = walk_expression(sema, syntax->left);
    if (!is_invalid(inner)) inner->is_parenthesized = true;
    return inner;
}

// [expr.unary.op]/4: only `&` directly before a qualified name forms a pointer to a member.
static Expr *walk_address(Sema *sema, const SyntaxExpr *syntax) {
    const SyntaxExpr *operand = syntax->left;
    if (operand->kind != SYNTAX_NAME || !operand->name->qualifier)
        return apply_prefix(sema, operator_of(syntax, DEPENDS_ON_TYPE), walk_expression(sema, operand));
    Expr *named = walk_name(sema, operand->name, USED_AS_ADDRESS);
    return named->kind == EXPR_MEMBER_POINTER
               ? named
               : apply_prefix(sema, operator_of(syntax, DEPENDS_ON_TYPE), named);
}

// [temp.dep.expr]/4: its type is the same whatever its operands are.
static Expr *as_value(Sema *sema, Expr *(*walk)(Sema *, const SyntaxExpr *), const SyntaxExpr *syntax) {
    unsigned outer = dependence_begin(sema);
    Expr *value = walk(sema, syntax);
    dependence_end_as(sema, outer, DEPENDS_ON_VALUE);
    return value;
}

static Expr *walk_unary(Sema *sema, const SyntaxExpr *syntax) {
    unsigned outer = dependence_begin(sema);
    Expr *operand = walk_expression(sema, syntax->left);
    Operator use = operator_of(syntax, dependence_end(sema, outer));
    return (syntax->kind == SYNTAX_POSTFIX ? apply_postfix : apply_prefix)(sema, use, operand);
}

static Expr *walk_prefix(Sema *sema, const SyntaxExpr *syntax) {
    switch (syntax->op) {
    case TOKEN_SIZEOF:
    case TOKEN_ALIGNOF:
    case TOKEN_VEC_STEP:
    case TOKEN_NOEXCEPT: return as_value(sema, walk_type_query, syntax);
    case TOKEN_TYPEID: return walk_typeid(sema, syntax);
    case TOKEN_THROW: return walk_throw(sema, syntax);
    case TOKEN_AMPERSAND: return walk_address(sema, syntax);
    case TOKEN_CO_AWAIT: return await_expression(sema, walk_expression(sema, syntax->left), syntax->token);
    case TOKEN_CO_YIELD: return yield_expression(sema, walk_expression(sema, syntax->left), syntax->token);
    default: return walk_unary(sema, syntax);
    }
}

Expr *walk_operation(Sema *sema, const SyntaxExpr *syntax) {
    unsigned outer = dependence_begin(sema);
    Expr *left = walk_expression(sema, syntax->left), *right = walk_expression(sema, syntax->right);
    return apply_binary(sema, operator_of(syntax, dependence_end(sema, outer)), left, right);
}

static Expr *walk_binary(Sema *sema, const SyntaxExpr *syntax) {
    Expr *result = walk_operation(sema, syntax);
    if (result->kind != EXPR_MEMBER_AT || result->type->kind != TYPE_FUNCTION) return result;
    return expr_error(sema, result->location, "reference to non-static member function must be called");
}

// Returns what evaluates the operand, and leaves in `*again` what then reads it.
static Expr *evaluated_once(Sema *sema, Expr *operand, Expr **again) {
    bool keeps_place = sema->dialect->cplusplus && operand->category == LVALUE && !bit_field_of(operand);
    if (!sema->dialect->cplusplus && bit_field_of(operand)) operand = to_promoted(sema, operand);
    Expr *held = expr_temporary(sema, keeps_place ? expr_address(sema, operand) : to_prvalue(sema, operand));
    if (is_invalid(held)) return held;
    *again = to_prvalue(sema, to_xvalue(sema, expr_variable(sema, held->decl, held->location)));
    if (!keeps_place) return held;
    *again = expr_dereference(sema, *again);
    return expr_dereference(sema, to_prvalue(sema, held));
}

// In GNU's `a ?: b` the first operand serves as the second too.
static Expr *walk_conditional(Sema *sema, const SyntaxExpr *syntax) {
    Expr *condition = walk_expression(sema, syntax->condition);
    Expr *left = condition;
    if (syntax->left)
        left = walk_expression(sema, syntax->left);
    else if (condition->kind != EXPR_INTEGER)
        condition = evaluated_once(sema, condition, &left);
    return build_conditional(sema, condition, left, walk_expression(sema, syntax->right),
                             syntax->token->location);
}

static Expr *walk_braces(Sema *sema, const SyntaxExpr *syntax) {
    ExprList elements = {0};
    if (!walk_arguments(sema, syntax->arguments, &elements)) return expr_invalid(sema);
    return expr_braces(sema, elements, syntax->token->location);
}

static Expr *walk_designated(Sema *sema, const SyntaxExpr *syntax) {
    Type *type = type_intern(sema->types, (Type){.kind = TYPE_BRACES});
    Expr *designated = expr_wrap(sema, EXPR_DESIGNATED, type, PRVALUE, walk_expression(sema, syntax->left));
    if (!is_invalid(designated)) designated->designator = syntax->designator;
    return designated;
}

// C17 6.5.1.1
static Expr *walk_generic_selection(Sema *sema, const SyntaxExpr *syntax) {
    Expr *controlling = resolved(sema, walk_unevaluated(sema, syntax->left));
    if (is_invalid(controlling)) return controlling;
    Type *type = type_decayed(sema->types, controlling->type);
    const SyntaxExpr *chosen = NULL, *fallback = NULL;
    for (uint32_t index = 0; index < syntax->arguments.count; index += 2) {
        const SyntaxExpr *label = syntax->arguments.items[index], *value = syntax->arguments.items[index + 1];
        Type *associated = label ? resolve_type(sema, label->type) : type;
        if (associated->kind == TYPE_ERROR) return expr_invalid(sema);
        if (!types_compatible(sema, associated, type)) continue;
        const SyntaxExpr **slot = label ? &chosen : &fallback;
        if (*slot)
            return expr_error(sema, value->token->location, "more than one generic association fits '%T'",
                              type);
        *slot = value;
    }
    if (chosen || fallback) return walk_expression(sema, chosen ? chosen : fallback);
    return expr_error(sema, controlling->location,
                      "controlling expression type '%T' not compatible with any generic association type",
                      type);
}

static Expr *walk_by_kind(Sema *sema, const SyntaxExpr *syntax) {
    Location location = syntax->token->location;
    switch (syntax->kind) {
    case SYNTAX_ERROR: break;
    case SYNTAX_LITERAL: return walk_literal(sema, syntax);
    case SYNTAX_NAME: return walk_name(sema, syntax->name, USED_AS_VALUE);
    case SYNTAX_THIS: return this_pointer(sema, location);
    case SYNTAX_TYPE: return expr_error(sema, location, "expected an expression, not a type");
    case SYNTAX_PARENTHESES: return walk_parentheses(sema, syntax);
    case SYNTAX_PREFIX: return walk_prefix(sema, syntax);
    case SYNTAX_POSTFIX: return walk_unary(sema, syntax);
    case SYNTAX_BINARY: return walk_binary(sema, syntax);
    case SYNTAX_CONDITIONAL: return walk_conditional(sema, syntax);
    case SYNTAX_CALL: return walk_call(sema, syntax);
    case SYNTAX_LAUNCH: return ask_rule(sema, expr_invalid(sema), walk_launch, syntax);
    case SYNTAX_MEMBER: return walk_member(sema, syntax);
    case SYNTAX_CAST: return walk_cast(sema, syntax);
    case SYNTAX_CONSTRUCTION: return walk_construction(sema, syntax);
    case SYNTAX_BRACES: return walk_braces(sema, syntax);
    case SYNTAX_DESIGNATED: return walk_designated(sema, syntax);
    case SYNTAX_EXPANSION: return expr_error(sema, location, "a pack expansion is not allowed here");
    case SYNTAX_FOLD: return walk_fold(sema, syntax);
    case SYNTAX_PACK_SIZE: sema->dependence |= DEPENDS_ON_VALUE; return walk_pack_size(sema, syntax);
    case SYNTAX_NEW: return walk_new(sema, syntax);
    case SYNTAX_DELETE: return walk_delete(sema, syntax);
    case SYNTAX_LAMBDA: return walk_lambda(sema, syntax);
    case SYNTAX_STATEMENTS: return walk_statement_expression(sema, syntax);
    case SYNTAX_LABEL_ADDRESS: return walk_label_address(sema, syntax);
    case SYNTAX_GENERIC: return walk_generic_selection(sema, syntax);
    case SYNTAX_OFFSETOF: return walk_offsetof(sema, syntax);
    case SYNTAX_TRAIT: return as_value(sema, walk_trait, syntax);
    case SYNTAX_REQUIRES: return as_value(sema, walk_requires, syntax);
    }
    return expr_invalid(sema);
}

Expr *walk_expression(Sema *sema, const SyntaxExpr *syntax) {
    if (trial_has_failed(sema)) return expr_invalid(sema);
    if (sema->context.is_binding) return bind_expression(sema, syntax);
    if (sema->depth >= DEEPEST_WALK) {
        report_fatal(sema->unit, syntax->token->location, "expression is nested more than %d deep",
                     DEEPEST_WALK);
        return expr_invalid(sema);
    }
    sema->unit->progress = syntax->token->location;
    sema->depth++;
    Expr *expr = walk_by_kind(sema, syntax);
    sema->depth--;
    if (is_invalid(expr)) return expr_invalid(sema);
    // What is inside parentheses has been checked already.
    return syntax->kind == SYNTAX_PARENTHESES ? expr : ask_rule(sema, expr, expression_walked, expr);
}
