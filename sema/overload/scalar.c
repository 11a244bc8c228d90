// Carrying out implicit conversions to types that are no classes: C++'s, and C's simple assignment.
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"
#include "sema/overload/internal.h"

Expr *expr_zero(Sema *sema, Type *type, Location location) {
    if (type_is_integral(type)) return expr_integer(sema, type->unqualified, 0, location);
    return expr_new(sema, EXPR_ZERO, type->kind == TYPE_RECORD ? type : type->unqualified, PRVALUE, location);
}

static Expr *to_null(Sema *sema, Expr *value, Type *type) {
    Expr *null = expr_zero(sema, type, value->location);
    bool is_literal =
        value->kind == EXPR_ZERO || value->kind == EXPR_INTEGER || value->type->kind != TYPE_NULLPTR;
    return is_literal ? null : expr_comma(sema, to_void(sema, value), null);
}

static Expr *apply_standard(Sema *sema, Expr *value, Type *type) {
    bool wants_pointer =
        type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER || type->kind == TYPE_NULLPTR;
    bool is_null = value->type->kind == TYPE_NULLPTR || (wants_pointer && value->is_null_constant);
    if (is_null && value->type->unqualified != type) return to_null(sema, value, type);
    value = to_prvalue(sema, value);
    Type *from = value->type;
    if (is_invalid(value) || from == type) return value;
    if (type->kind == TYPE_VECTOR) return vector_convert(sema, value, type, false);
    if (type->kind == TYPE_POINTER && from->kind == TYPE_POINTER &&
        is_proper_base(sema, type->base, from->base))
        value = to_base(sema, value, type->base->decl, true);
    else if (type->kind == TYPE_MEMBER_POINTER && from->other != type->other)
        value = to_derived(sema, value, type->other->decl, true);
    return to_type(sema, value, type);
}

Expr *convert_scalar(Sema *sema, Type *type, Expr *value, bool is_direct) {
    type = type->unqualified;
    value = resolved_for(sema, value, type);
    if (!is_invalid(value) && value->type->kind == TYPE_RECORD)
        value = convert_by_user(sema, value, type, is_direct);
    if (is_invalid(value)) return expr_invalid(sema);
    Conversion conversion = standard_conversion(sema, value, type);
    if (conversion.is_deprecated)
        sema_warning(sema, WARNING_WRITE_STRINGS, value->location,
                     "ISO C++ does not allow conversion from a string literal to '%T'", type);
    if (conversion.rank != RANK_NONE ||
        (is_direct && type->kind == TYPE_BOOL && value->type->kind == TYPE_NULLPTR))
        return apply_standard(sema, value, type);
    if (!is_permitted_conversion(sema, value, type))
        return expr_error(sema, value->location, "cannot convert %E to '%T'", value, type);
    sema_warning(sema, WARNING_PERMISSIVE, value->location, "invalid conversion from '%T' to '%T'",
                 value->type, type);
    return apply_standard(sema, value, type);
}

// ---- C17 6.5.16.1. What breaks only a constraint on pointers is a warning, as in gcc 12 ----

static bool differ_only_in_sign(Type *left, Type *right) {
    return type_is_integral(left) && type_is_integral(right) && type_rank(left) == type_rank(right);
}

static Expr *convert_c_pointer(Sema *sema, Type *type, Expr *value) {
    Type *from = value->type->base, *to = type->base;
    if (!ask_rule(sema, true, pointer_converts, from, to, false, value->location)) return expr_invalid(sema);
    bool is_compatible = from->kind == TYPE_VOID || to->kind == TYPE_VOID || differ_only_in_sign(from, to) ||
                         types_compatible(sema, from->unqualified, to->unqualified);
    if (!is_compatible)
        sema_warning(sema, WARNING_INCOMPATIBLE_POINTERS, value->location,
                     "incompatible pointer types converting '%T' to '%T'", value->type, type);
    else if (!has_qualifiers_of(to, from) && to->kind != TYPE_FUNCTION)
        sema_warning(sema, WARNING_INCOMPATIBLE_POINTERS, value->location,
                     "converting '%T' to '%T' discards qualifiers", value->type, type);
    return to_type(sema, value, type);
}

static bool is_number(const Type *type) { return type_is_arithmetic(type) || type->kind == TYPE_ENUM; }

Expr *convert_in_c(Sema *sema, Type *type, Expr *value) {
    type = type->unqualified;
    if (type->kind == TYPE_POINTER && !is_invalid(value) && is_null_pointer_constant(sema, value))
        return expr_zero(sema, type, value->location);
    value = to_prvalue(sema, value);
    if (is_invalid(value)) return expr_invalid(sema);
    Type *from = value->type->unqualified;
    if (from == type && type->kind != TYPE_VOID) return value;
    if (from->kind == TYPE_VECTOR || type->kind == TYPE_VECTOR)
        return vector_convert(sema, value, type, false);
    if ((is_number(from) && is_number(type)) || (from->kind == TYPE_POINTER && type->kind == TYPE_BOOL))
        return to_type(sema, value, type);
    if (from->kind == TYPE_POINTER && type->kind == TYPE_POINTER) return convert_c_pointer(sema, type, value);
    if (!(from->kind == TYPE_POINTER && type_is_integral(type)) &&
        !(type->kind == TYPE_POINTER && type_is_integral(from)))
        return expr_error(sema, value->location, "cannot convert '%T' to incompatible type '%T'", from, type);
    sema_warning(sema, WARNING_INT_CONVERSION, value->location,
                 "incompatible %s conversion from '%T' to '%T'",
                 type->kind == TYPE_POINTER ? "integer to pointer" : "pointer to integer", from, type);
    return to_type(sema, value, type);
}
