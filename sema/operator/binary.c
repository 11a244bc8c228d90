// The built-in binary operators, assignments apart ([expr.mul] to [expr.comma], C17 6.5).
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"

Expr *invalid_operands(Sema *sema, const Expr *left, const Expr *right, Location location) {
    return expr_error(sema, location, "invalid operands to binary expression (%E and %E)", left, right);
}

static bool is_equality(TokenKind op) { return op == TOKEN_EQUAL || op == TOKEN_NOT_EQUAL; }

static Expr *operation(Sema *sema, TokenKind op, Expr *left, Expr *right) {
    if (!is_comparison(op)) return expr_binary(sema, EXPR_BINARY, op, left->type, left, right);
    return as_truth_value(sema, expr_binary(sema, EXPR_BINARY, op, basic_type(sema, TYPE_BOOL), left, right));
}

static Expr *arithmetic(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    bool is_shift = op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT;
    bool needs_integers =
        is_shift || op == TOKEN_PERCENT || op == TOKEN_AMPERSAND || op == TOKEN_BAR || op == TOKEN_CARET;
    if (needs_integers && !(is_unscoped_integral(left->type) && is_unscoped_integral(right->type)))
        return invalid_operands(sema, left, right, location);
    left = to_promoted(sema, left);
    right = to_promoted(sema, right);
    if (is_shift) return operation(sema, op, left, right);
    Type *type = common_arithmetic_type(sema, left->type, right->type);
    if (type->kind == TYPE_COMPLEX && is_comparison(op) && !is_equality(op))
        return invalid_operands(sema, left, right, location);
    return operation(sema, op, to_type(sema, left, type), to_type(sema, right, type));
}

// GNU C steps through void and functions by bytes, but SFINAE must not succeed on that.
static bool check_pointer_arithmetic(Sema *sema, Type *pointer, Location location) {
    Type *pointee = pointer->base;
    if (pointee->kind != TYPE_VOID && pointee->kind != TYPE_FUNCTION)
        return require_complete(sema, pointee, location, "the target of pointer arithmetic");
    if (!sema->context.trial) return true;
    sema_error(sema, location, "arithmetic on a pointer to '%T'", pointee);
    return false;
}

static Expr *pointer_step(Sema *sema, TokenKind op, Expr *pointer, Expr *count, Location location) {
    if (!check_pointer_arithmetic(sema, pointer->type, location)) return expr_invalid(sema);
    return operation(sema, op, pointer, to_pointer_offset(sema, count));
}

static Expr *pointer_difference(Sema *sema, Expr *left, Expr *right, Location location) {
    if (!types_compatible(sema, left->type->base->unqualified, right->type->base->unqualified))
        return expr_error(sema, location, "'%T' and '%T' are not pointers to compatible types", left->type,
                          right->type);
    if (!check_pointer_arithmetic(sema, left->type, location)) return expr_invalid(sema);
    return expr_binary(sema, EXPR_BINARY, TOKEN_MINUS, basic_type(sema, TYPE_LONG), left,
                       to_type(sema, right, left->type));
}

// C lets any two pointers be compared, and a pointer with an integer, at the price of a warning.
static Expr *loose_comparison(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    Expr *pointer = is_pointer(left) ? left : right, *other = is_pointer(left) ? right : left;
    if (!is_pointer(pointer) || !(is_pointer(other) || is_unscoped_integral(other->type)))
        return invalid_operands(sema, left, right, location);
    const char *message = is_pointer(other) ? "comparison of distinct pointer types ('%T' and '%T')"
                                            : "comparison between pointer and integer ('%T' and '%T')";
    if (sema->dialect->cplusplus && (!sema->dialect->permissive || sema->context.trial))
        return expr_error(sema, location, message, left->type, right->type);
    sema_warning(sema, is_pointer(other) ? WARNING_INCOMPATIBLE_POINTERS : WARNING_INT_CONVERSION, location,
                 message, left->type, right->type);
    return operation(sema, op, to_type(sema, left, pointer->type), to_type(sema, right, pointer->type));
}

static Expr *other_comparison(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    if (left->type->kind == TYPE_ENUM && left->type == right->type) return operation(sema, op, left, right);
    Type *type = composite_pointer_type(sema, left, right);
    if (!type) return loose_comparison(sema, op, left, right, location);
    bool has_nullptr = left->type->kind == TYPE_NULLPTR || right->type->kind == TYPE_NULLPTR;
    if (!is_equality(op) && (has_nullptr || type->kind != TYPE_POINTER))
        return invalid_operands(sema, left, right, location);
    left = to_composite_pointer(sema, left, type);
    return operation(sema, op, left, to_composite_pointer(sema, right, type));
}

static Expr *vector_element(Sema *sema, Expr *vector, Expr *index, Location location) {
    index = to_prvalue(sema, index);
    if (is_invalid(index)) return index;
    if (!is_unscoped_integral(index->type))
        return expr_error(sema, location, "array subscript is not an integer");
    Type *type = type_qualified(sema->types, vector->type->base, vector->type->qualifiers);
    Expr *element = expr_wrap(sema, EXPR_ELEMENT, type, vector->category, vector);
    element->right = to_pointer_offset(sema, index);
    return element;
}

static Expr *subscript(Sema *sema, Expr *left, Expr *right, Location location) {
    if (left->type->kind == TYPE_VECTOR) return vector_element(sema, left, right, location);
    bool is_swapped = is_pointer(right) || right->type->kind == TYPE_ARRAY;
    Expr *array = is_swapped ? right : left;
    Expr *pointer = to_prvalue(sema, array), *index = to_prvalue(sema, is_swapped ? left : right);
    if (is_invalid(pointer) || is_invalid(index)) return expr_invalid(sema);
    if (!is_pointer(pointer))
        return expr_error(sema, location,
                          "subscripted value of type '%T' is not an array, pointer, or vector", array->type);
    if (!is_unscoped_integral(index->type))
        return expr_error(sema, location, "array subscript is not an integer");
    if (sema->dialect->cplusplus &&
        !require_complete(sema, pointer->type->base, location, "the subscripted element"))
        return expr_invalid(sema);
    Expr *address = pointer_step(sema, TOKEN_PLUS, pointer, index, location);
    if (!is_invalid(address)) address->in_reverse = is_swapped;
    Expr *element = expr_dereference(sema, address);
    // [expr.sub]/1: an element of an rvalue array is an xvalue.
    if (!is_invalid(element) && sema->dialect->cplusplus && array->type->kind == TYPE_ARRAY &&
        array->category != LVALUE)
        element->category = XVALUE;
    return element;
}

static Expr *logical(Sema *sema, TokenKind op, Expr *left, Expr *right) {
    left = to_bool(sema, left);
    return as_truth_value(sema, expr_binary(sema, EXPR_LOGICAL, op, left->type, left, to_bool(sema, right)));
}

static Expr *on_values(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    if (is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    if (op == TOKEN_SPACESHIP) return builtin_three_way(sema, left, right, location);
    if (left->type->kind == TYPE_VECTOR || right->type->kind == TYPE_VECTOR)
        return vector_binary(sema, op, left, right, location);
    if (op == TOKEN_AND || op == TOKEN_OR) return logical(sema, op, left, right);
    if (is_arithmetic_operand(left->type) && is_arithmetic_operand(right->type))
        return arithmetic(sema, op, left, right, location);
    if (is_comparison(op)) return other_comparison(sema, op, left, right, location);
    if ((op == TOKEN_PLUS || op == TOKEN_MINUS) && is_pointer(left) && is_unscoped_integral(right->type))
        return pointer_step(sema, op, left, right, location);
    if (op == TOKEN_PLUS && is_pointer(right) && is_unscoped_integral(left->type))
        return pointer_step(sema, op, right, left, location);
    if (op == TOKEN_MINUS && is_pointer(left) && is_pointer(right))
        return pointer_difference(sema, left, right, location);
    return invalid_operands(sema, left, right, location);
}

static Expr *binary_by_operator(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    if (op == TOKEN_ASSIGN || plain_operator(op)) return builtin_assignment(sema, op, left, right, location);
    if (op == TOKEN_DOT_STAR || op == TOKEN_ARROW_STAR)
        return build_member_at(sema, op, left, right, location);
    if (op == TOKEN_COMMA)
        return expr_comma(sema, left, (sema->dialect->cplusplus ? resolved : to_prvalue)(sema, right));
    if (op == TOKEN_LEFT_BRACKET) return subscript(sema, left, right, location);
    if (!is_class(left)) left = to_prvalue(sema, left);
    return on_values(sema, op, left, is_class(right) ? right : to_prvalue(sema, right), location);
}

Expr *builtin_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    if (is_invalid(left) || is_invalid(right)) return expr_invalid(sema);
    Expr *result = binary_by_operator(sema, op, left, right, location);
    if (!is_invalid(result)) result->location = location;
    return result;
}
