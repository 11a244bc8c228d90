// Making the typed tree's nodes, and visiting their operands.
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/parts.h"

Expr *expr_new(Sema *sema, ExprKind kind, Type *type, Category category, Location location) {
    Expr *expr = arena_new(sema->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->category = category;
    expr->location = location;
    return expr;
}

Expr *expr_wrap(Sema *sema, ExprKind kind, Type *type, Category category, Expr *left) {
    if (is_invalid(left)) return expr_invalid(sema);
    Expr *expr = expr_new(sema, kind, type, category, left->location);
    expr->left = left;
    return expr;
}

Expr *expr_binary(Sema *sema, ExprKind kind, TokenKind op, Type *type, Expr *left, Expr *right) {
    if (is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    Expr *expr = expr_wrap(sema, kind, type, PRVALUE, left);
    expr->op = op;
    expr->right = right;
    return expr;
}

Expr *expr_integer(Sema *sema, Type *type, Bits value, Location location) {
    Expr *expr = expr_new(sema, EXPR_INTEGER, type->unqualified, PRVALUE, location);
    expr->integer = type_is_integral(type) ? bits_normalized(type, value) : value;
    return expr;
}

Expr *expr_void(Sema *sema, Location location) {
    return to_void(sema, expr_integer(sema, basic_type(sema, TYPE_INT), 0, location));
}

Expr *expr_variable(Sema *sema, Decl *variable, Location location) {
    Expr *expr = expr_new(sema, EXPR_VARIABLE, type_without_reference(variable->type), LVALUE, location);
    expr->decl = variable;
    return expr;
}

Expr *expr_address(Sema *sema, Expr *glvalue) {
    Type *pointee = glvalue->type;
    return expr_wrap(sema, EXPR_ADDRESS, type_pointer(sema->types, pointee), PRVALUE, glvalue);
}

Expr *expr_dereference(Sema *sema, Expr *pointer) {
    return expr_wrap(sema, EXPR_DEREFERENCE, pointer->type->base, LVALUE, pointer);
}

Expr *expr_member(Sema *sema, Expr *object, Decl *field, Location location) {
    object = to_glvalue(sema, object);
    if (is_invalid(object) || field->type->kind == TYPE_ERROR) return expr_invalid(sema);
    unsigned qualifiers = object->type->qualifiers & (QUALIFIER_CV | QUALIFIER_SPACES);
    if (field->field.is_mutable) qualifiers &= ~QUALIFIER_CONST;
    bool is_reference = type_is_reference(field->type);
    Type *type = is_reference ? field->type->base : type_qualified(sema->types, field->type, qualifiers);
    Expr *member = expr_new(sema, EXPR_MEMBER, type, is_reference ? LVALUE : object->category, location);
    member->left = object;
    member->decl = field;
    return member;
}

Expr *expr_comma(Sema *sema, Expr *discarded, Expr *result) {
    Expr *comma = expr_binary(sema, EXPR_COMMA, TOKEN_COMMA, result->type, to_void(sema, discarded), result);
    if (!is_invalid(comma)) comma->category = result->category;
    return comma;
}

Expr *expr_placeholder(Sema *sema, Type *type, Location location) {
    if (type->kind == TYPE_ERROR) return expr_invalid(sema);
    if (type->kind == TYPE_VOID) return expr_void(sema, location);
    Type *referent = type_without_reference(type);
    Expr *object = expr_dereference(
        sema, expr_new(sema, EXPR_ZERO, type_pointer(sema->types, referent), PRVALUE, location));
    if (type->kind != TYPE_LVALUE_REFERENCE && referent->kind != TYPE_FUNCTION) object->category = XVALUE;
    return object;
}

Decl *hidden_variable(Sema *sema, Type *type, Location location) {
    Decl *variable = decl_new(sema, DECL_VARIABLE, NULL, type, location);
    variable->parent = sema->context.function ? sema->context.function : sema->global;
    variable->is_implicit = true;
    variable->is_used = true;
    variable->variable.is_defined = true;
    return variable;
}

Expr *expr_temporary(Sema *sema, Expr *prvalue) {
    Location location = prvalue->location;
    if (!require_complete(sema, prvalue->type, location, "temporary") ||
        !use_destructor(sema, prvalue->type, location))
        return expr_invalid(sema);
    Expr *temporary = expr_new(sema, EXPR_TEMPORARY, prvalue->type, XVALUE, location);
    temporary->decl = hidden_variable(sema, prvalue->type, location);
    temporary->decl->variable.initializer = prvalue;
    return temporary;
}

Expr *relabeled(Sema *sema, Expr *expr, Type *type, Category category) {
    if (expr->type == type && expr->category == category) return expr;
    return expr_wrap(sema, EXPR_RELABEL, type, category, expr);
}

Expr *anonymized(Sema *sema, Expr *expr) {
    if (expr->category == PRVALUE && bit_field_read_by(sema, expr))
        return expr_wrap(sema, EXPR_CONVERT, expr->type, PRVALUE, expr);
    if (!expr->is_named && !expr->is_null_constant && !expr->is_parenthesized) return expr;
    Expr *copy = arena_copy(sema->arena, expr, sizeof *expr);
    copy->is_named = copy->is_null_constant = copy->is_parenthesized = false;
    return copy;
}

static bool has_no_effect(const Expr *expr) {
    while (expr->kind == EXPR_MEMBER || expr->kind == EXPR_DEREFERENCE || expr->kind == EXPR_TO_BASE ||
           expr->kind == EXPR_RELABEL || expr->kind == EXPR_LOAD)
        expr = expr->left;
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_ZERO;
}

Expr *after_object(Sema *sema, Expr *object, Expr *result) {
    if (!object || has_no_effect(object)) return result;
    Expr *comma = expr_comma(sema, object, result);
    if (is_invalid(comma) || !result->is_named) return comma;
    comma->is_named = true;
    comma->decl = result->decl;
    return comma;
}

const Decl *bit_field_of(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_MEMBER: return expr->decl->field.width >= 0 ? expr->decl : NULL;
    case EXPR_COMMA: return bit_field_of(expr->right);
    case EXPR_MODIFY: return expr->is_postfix ? NULL : bit_field_of(expr->left);
    case EXPR_ASSIGN:
    case EXPR_RELABEL: return bit_field_of(expr->left);
    case EXPR_CONDITIONAL: {
        if (expr->category == PRVALUE) return NULL;
        const Decl *field = bit_field_of(expr->left);
        return field ? field : bit_field_of(expr->right);
    }
    default: return NULL;
    }
}

const Decl *bit_field_read_by(const Sema *sema, const Expr *prvalue) {
    while (prvalue->kind == EXPR_COMMA) prvalue = prvalue->right;
    // gcc sees through a statement expression, and g++ doesn't.
    if (prvalue->kind == EXPR_STATEMENTS && prvalue->left && !sema->dialect->cplusplus)
        return bit_field_read_by(sema, prvalue->left);
    bool is_read = prvalue->kind == EXPR_LOAD || prvalue->kind == EXPR_MODIFY || prvalue->kind == EXPR_ASSIGN;
    const Expr *source = is_read ? prvalue->left : prvalue;
    while (source->kind == EXPR_COMMA) source = source->right;
    return is_read && source->kind != EXPR_CONDITIONAL ? bit_field_of(source) : NULL;
}

typedef bool Visit(void *state, const Expr *operand);

static bool visit_one(const Expr *operand, Visit *visit, void *state) {
    return operand && visit(state, operand);
}

static bool visit_list(ExprList operands, Visit *visit, void *state) {
    list_each(operand, operands) if (visit(state, operand)) return true;
    return false;
}

bool expr_any_operand(const Expr *expr, Visit *visit, void *state) {
    if (visit_one(expr->left, visit, state) || visit_one(expr->right, visit, state)) return true;
    switch (expr->kind) {
    case EXPR_CONDITIONAL: return visit(state, expr->condition);
    case EXPR_CALL:
    case EXPR_CONSTRUCT:
    case EXPR_BUILTIN:
    case EXPR_BRACES: return visit_list(expr->arguments, visit, state);
    case EXPR_TEMPORARY: return visit_one(expr->decl->variable.initializer, visit, state);
    case EXPR_AGGREGATE:
        list_each(element, expr->aggregate->elements) if (visit(state, element.value)) return true;
        return visit_one(expr->aggregate->filler, visit, state);
    case EXPR_NEW:
        return visit_one(expr->allocation->count, visit, state) ||
               visit_list(expr->allocation->placement, visit, state) ||
               visit_one(expr->allocation->initializer, visit, state);
    default: return false;
    }
}
