// The built-in `<=>` ([expr.spaceship]), spelt out with `==` and `<`.
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"

static const char *const ordering_names[] = {[ORDERING_STRONG] = "strong_ordering",
                                             [ORDERING_WEAK] = "weak_ordering",
                                             [ORDERING_PARTIAL] = "partial_ordering"};

Type *ordering_type(Sema *sema, Ordering ordering, Location location) {
    const Decl *decl = lookup_std(sema, ordering_names[ordering]);
    if (decl && decl->type && decl->type->kind == TYPE_RECORD && decl->type->decl->record->is_complete)
        return decl->type;
    return expr_error(sema, location, "std::%s was not found; include <compare>", ordering_names[ordering])
        ->type;
}

Ordering ordering_of(Sema *sema, const Type *type) {
    Ordering ordering = ORDERING_STRONG;
    for (; ordering < ORDERING_OTHER; ordering++) {
        const Decl *decl = lookup_std(sema, ordering_names[ordering]);
        if (decl && decl->type == type->unqualified) break;
    }
    return ordering;
}

// The integer that one of the class's constants holds. To copy the constant would need it on the device too.
static Expr *value_named(Sema *sema, Type *type, const char *name, Location location) {
    DeclList fields = type->decl->record->fields;
    const Decl *constant =
        lookup_in(sema, type->decl->scope, intern(sema->unit, name), LOOKUP_ORDINARY, NULL).decl;
    const Constant *value = constant && constant->kind == DECL_VARIABLE ? constant->variable.value : NULL;
    if (!value || fields.count != 1 || !type_is_integral(fields.items[0]->type))
        return expr_error(sema, location, "'%T' must consist of an integer, and have a constant '%s'", type,
                          name);
    bool is_given = value->kind == CONSTANT_AGGREGATE && value->elements[0].kind == CONSTANT_INTEGER;
    return expr_integer(sema, fields.items[0]->type, is_given ? value->elements[0].integer : 0, location);
}

static Expr *holding(Sema *sema, Type *type, Expr *value) {
    if (is_invalid(value)) return value;
    Expr *result = expr_aggregate(sema, type, value->location);
    list_push(sema->arena, &result->aggregate->elements, (Element){0, value});
    return result;
}

static const char *name_of_equal(Sema *sema, const Type *type) {
    return ordering_of(sema, type) == ORDERING_STRONG ? "equal" : "equivalent";
}

Expr *ordering_equal(Sema *sema, Type *type, Location location) {
    if (type->kind == TYPE_ERROR) return expr_invalid(sema);
    return holding(sema, type, value_named(sema, type, name_of_equal(sema, type), location));
}

Expr *ordering_from(Sema *sema, Type *type, Expr *is_equal, Expr *is_less, Expr *is_greater) {
    Location location = is_equal->location;
    if (type->kind == TYPE_ERROR) return expr_invalid(sema);
    Expr *value = value_named(sema, type, "greater", location);
    if (ordering_of(sema, type) == ORDERING_PARTIAL)
        value = build_conditional(sema, is_greater, value, value_named(sema, type, "unordered", location),
                                  location);
    value = build_conditional(sema, is_less, value_named(sema, type, "less", location), value, location);
    return holding(sema, type,
                   build_conditional(sema, is_equal,
                                     value_named(sema, type, name_of_equal(sema, type), location), value,
                                     location));
}

// Null if the two can't be compared.
static Type *compared_type(Sema *sema, Expr *left, Expr *right) {
    Type *first = left->type, *second = right->type;
    if (first->kind == TYPE_ENUM && first == second) return type_underlying(first);
    if (first->kind == TYPE_POINTER && second->kind == TYPE_POINTER && first->base->kind != TYPE_FUNCTION)
        return composite_pointer_type(sema, left, right);
    if (!is_arithmetic_operand(first) || !is_arithmetic_operand(second) ||
        (first->kind == TYPE_BOOL) != (second->kind == TYPE_BOOL) ||
        (first->kind == TYPE_ENUM && !type_is_integer(second)) ||
        (second->kind == TYPE_ENUM && !type_is_integer(first)))
        return NULL;
    Type *type = common_arithmetic_type(sema, first, second);
    return type->kind == TYPE_COMPLEX ? NULL : type;
}

static Expr *held_as(Sema *sema, Expr *operand, Type *type) {
    if (type->kind == TYPE_POINTER) return expr_temporary(sema, to_composite_pointer(sema, operand, type));
    if (type_is_integer(type) && type_is_integer(operand->type) && narrows(sema, type, operand))
        return expr_error(sema, operand->location, "an operand of '<=>' cannot be narrowed from '%T' to '%T'",
                          operand->type, type);
    return expr_temporary(sema, to_type(sema, operand, type));
}

static Expr *compare_again(Sema *sema, TokenKind op, const Expr *left, const Expr *right) {
    Location location = left->location;
    return builtin_binary(sema, op, expr_variable(sema, left->decl, location),
                          expr_variable(sema, right->decl, location), location);
}

Expr *builtin_three_way(Sema *sema, Expr *left, Expr *right, Location location) {
    Type *type = compared_type(sema, left, right);
    if (!type) return invalid_operands(sema, left, right, location);
    left = held_as(sema, left, type);
    right = held_as(sema, right, type);
    if (is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    return ordering_from(
        sema, ordering_type(sema, type_is_floating(type) ? ORDERING_PARTIAL : ORDERING_STRONG, location),
        builtin_binary(sema, TOKEN_EQUAL, left, right, location),
        compare_again(sema, TOKEN_LESS, left, right), compare_again(sema, TOKEN_GREATER, left, right));
}
