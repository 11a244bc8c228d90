// The built-in assignments, increments and decrements ([expr.ass], C17 6.5.16).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"

TokenKind plain_operator(TokenKind op) {
    static const TokenKind plain[TOKEN_KIND_COUNT] = {
        [TOKEN_STAR_ASSIGN] = TOKEN_STAR,
        [TOKEN_SLASH_ASSIGN] = TOKEN_SLASH,
        [TOKEN_PERCENT_ASSIGN] = TOKEN_PERCENT,
        [TOKEN_PLUS_ASSIGN] = TOKEN_PLUS,
        [TOKEN_MINUS_ASSIGN] = TOKEN_MINUS,
        [TOKEN_SHIFT_LEFT_ASSIGN] = TOKEN_SHIFT_LEFT,
        [TOKEN_SHIFT_RIGHT_ASSIGN] = TOKEN_SHIFT_RIGHT,
        [TOKEN_AMPERSAND_ASSIGN] = TOKEN_AMPERSAND,
        [TOKEN_CARET_ASSIGN] = TOKEN_CARET,
        [TOKEN_BAR_ASSIGN] = TOKEN_BAR,
    };
    return plain[op];
}

static bool has_const_member(Type *type) {
    const Decl *record = record_of(type_element(type));
    if (!record) return false;
    list_each(field, record->record->fields) {
        if (field->type->qualifiers & QUALIFIER_CONST || has_const_member(field->type)) return true;
    }
    return false;
}

static void report_constant_target(Sema *sema, const Expr *target, Location location) {
    const Decl *decl = target->kind == EXPR_VARIABLE || target->kind == EXPR_MEMBER ? target->decl : NULL;
    if (decl && decl->kind == DECL_FIELD && decl->parent->record->closure &&
        !(decl->type->qualifiers & QUALIFIER_CONST))
        sema_error(sema, location, "cannot assign to a variable captured by copy in a non-mutable lambda");
    else if (decl && decl->name)
        sema_error(sema, location, "cannot assign to %s '%D' with const-qualified type '%T'",
                   decl->kind == DECL_FIELD ? "member" : "variable", decl, target->type);
    else
        sema_error(sema, location, "cannot assign to a read-only location of type '%T'", target->type);
}

bool require_modifiable(Sema *sema, Expr *expr, Location location) {
    Type *type = expr->type;
    if (is_invalid(expr))
        expr_invalid(sema);
    else if (expr->category != LVALUE || is_unresolved(expr))
        sema_error(sema, location, "expression is not assignable");
    else if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        sema_error(sema, location, "%s type '%T' is not assignable",
                   type->kind == TYPE_ARRAY ? "array" : "function", type);
    else if (type->qualifiers & (QUALIFIER_CONST | QUALIFIER_CONSTANT))
        report_constant_target(sema, expr, location);
    else if (!sema->dialect->cplusplus && has_const_member(type))
        sema_error(sema, location, "cannot assign to '%T', which has a const-qualified member", type);
    else
        return require_complete(sema, type, location, "the target of the assignment");
    return false;
}

static Expr *store_node(Sema *sema, ExprKind kind, Expr *target, Expr *value, Location location) {
    if (is_invalid(value)) return value;
    if (kind == EXPR_ASSIGN) apply_rule(sema, object_accessed, target, true);
    bool is_lvalue = sema->dialect->cplusplus;
    Expr *store = expr_new(sema, kind, is_lvalue ? target->type : target->type->unqualified,
                           is_lvalue ? LVALUE : PRVALUE, location);
    store->left = target;
    store->right = value;
    return store;
}

// The operation is typed as `left op right` is, and lends its converted right operand.
static Expr *modification(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    if (left->type->kind == TYPE_VECTOR || right->type->kind == TYPE_VECTOR)
        return vector_modify(sema, op, left, to_prvalue(sema, right), location);
    Expr *operation = builtin_binary(sema, op, left, right, location);
    if (is_invalid(operation)) return operation;
    bool is_enum = left->type->kind == TYPE_ENUM && sema->dialect->cplusplus;
    if ((is_enum && !sema->dialect->permissive) || is_pointer(operation) != is_pointer(left))
        return invalid_operands(sema, left, right, location);
    Expr *store = store_node(sema, EXPR_MODIFY, left, operation->right, location);
    store->op = op;
    store->computation = operation->type;
    return store;
}

Expr *builtin_assignment(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    if (is_invalid(right) || !require_modifiable(sema, left, location)) return expr_invalid(sema);
    if (op != TOKEN_ASSIGN) return modification(sema, plain_operator(op), left, right, location);
    return store_node(sema, EXPR_ASSIGN, left, copy_initialize(sema, left->type->unqualified, right),
                      location);
}

static bool can_step(const Sema *sema, const Type *type) {
    if (sema->dialect->cplusplus && (type->kind == TYPE_ENUM || type->kind == TYPE_BOOL))
        return type->kind == TYPE_BOOL && sema->dialect->standard < 2017;
    return is_arithmetic_operand(type) || type->kind == TYPE_POINTER || type->kind == TYPE_VECTOR;
}

Expr *builtin_increment(Sema *sema, TokenKind op, Expr *operand, bool is_postfix, Location location) {
    if (is_invalid(operand)) return expr_invalid(sema);
    bool is_increment = op == TOKEN_PLUS_PLUS;
    if (!can_step(sema, operand->type))
        return expr_error(sema, location, "cannot %s value of type '%T'",
                          is_increment ? "increment" : "decrement", operand->type);
    if (!require_modifiable(sema, operand, location)) return expr_invalid(sema);
    Expr *one = expr_integer(sema, basic_type(sema, TYPE_INT), 1, location);
    Expr *store = modification(sema, is_increment ? TOKEN_PLUS : TOKEN_MINUS, operand, one, location);
    if (is_invalid(store) || !is_postfix) return store;
    store->is_postfix = true;
    store->category = PRVALUE;
    store->type = store->type->unqualified;
    return store;
}
