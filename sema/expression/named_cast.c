// static_cast, const_cast and reinterpret_cast, and the C-style cast that stands for one of them
// ([expr.cast]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"

typedef struct Cast {
    Sema *sema;
    TokenKind spelling;
    Type *type;
    Location location;
} Cast;

static bool is_c_style(const Cast *cast) { return cast->spelling == TOKEN_LEFT_PAREN; }

static Expr *refuse(const Cast *cast, const Expr *operand, const char *why) {
    return expr_error(cast->sema, cast->location, "%s from '%T' to '%T' %s",
                      is_c_style(cast) ? "cast" : token_kind_spelling(cast->spelling), operand->type,
                      cast->type, why);
}

static Expr *not_allowed(const Cast *cast, const Expr *operand) {
    return refuse(cast, operand, "is not allowed");
}

static bool is_indirection(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER;
}

// [expr.const.cast]/8, for the targets of two pointers or references.
static bool loses_qualifiers(const Type *from, const Type *to) {
    if (from->qualifiers & ~to->qualifiers & QUALIFIER_CV) return to->kind != TYPE_FUNCTION;
    return is_indirection(from) && is_indirection(to) && loses_qualifiers(from->base, to->base);
}

static bool is_similar(const Type *from, const Type *to) {
    if (from->unqualified == to->unqualified) return true;
    if (from->kind != to->kind || from->other != to->other) return false;
    return (is_indirection(from) || (from->kind == TYPE_ARRAY && from->count == to->count)) &&
           is_similar(from->base, to->base);
}

// Gives a glvalue or a pointer, already at the right address, the cast's type.
static Expr *as_result(const Cast *cast, Expr *value) {
    Type *type = cast->type;
    if (!type_is_reference(type)) return to_type(cast->sema, value, type);
    bool is_lvalue = type->kind == TYPE_LVALUE_REFERENCE || type->base->kind == TYPE_FUNCTION;
    return relabeled(cast->sema, value, type->base, is_lvalue ? LVALUE : XVALUE);
}

static Expr *keeping_qualifiers(const Cast *cast, const Expr *operand, const Type *from, Expr *value) {
    if (!is_invalid(value) && !is_c_style(cast) && loses_qualifiers(from, cast->type->base))
        return refuse(cast, operand, "casts away qualifiers");
    return as_result(cast, value);
}

// Moves a glvalue, a pointer or a member pointer up or down a hierarchy; null if the classes are unrelated.
static Expr *along_hierarchy(const Cast *cast, Expr *value, Type *from, Type *to) {
    Sema *sema = cast->sema;
    if (is_derived_from(sema, from, to)) return to_base(sema, value, to->decl, !is_c_style(cast));
    if (!is_derived_from(sema, to, from)) return NULL;
    if (is_virtual_base(to->decl, from->decl)) return refuse(cast, value, "goes through a virtual base");
    return to_derived(sema, value, to->decl, !is_c_style(cast));
}

// ---- reinterpret_cast ----

static Expr *reinterpret_reference(const Cast *cast, Expr *operand) {
    Sema *sema = cast->sema;
    if (operand->category == PRVALUE || bit_field_of(operand))
        return refuse(cast, operand, "needs an addressable operand");
    Expr *pointer = to_type(sema, expr_address(sema, operand), type_pointer(sema->types, cast->type->base));
    return keeping_qualifiers(cast, operand, operand->type, expr_dereference(sema, pointer));
}

static Expr *reinterpret_value(const Cast *cast, Expr *value) {
    Type *from = value->type, *to = cast->type;
    if (from == to && !type_is_floating(from) && type_is_scalar(from)) return value;
    if (from->kind == TYPE_VECTOR || to->kind == TYPE_VECTOR)
        return from == to ? value : vector_convert(cast->sema, value, to, true);
    if ((from->kind == TYPE_POINTER || from->kind == TYPE_NULLPTR) && type_is_integer(to)) {
        bool is_allowed = type_size(to) >= type_size(from) || cast->sema->dialect->permissive;
        return is_allowed ? as_result(cast, value) : refuse(cast, value, "loses information");
    }
    if (type_is_integral(from) && to->kind == TYPE_POINTER) return as_result(cast, value);
    if (!is_indirection(from) || from->kind != to->kind ||
        type_is_method_pointer(from) != type_is_method_pointer(to))
        return not_allowed(cast, value);
    return keeping_qualifiers(cast, value, from->base, value);
}

static Expr *apply_reinterpret_cast(const Cast *cast, Expr *operand) {
    operand =
        (type_is_reference(cast->type) || is_class(operand) ? resolved : to_prvalue)(cast->sema, operand);
    if (is_invalid(operand)) return operand;
    return (type_is_reference(cast->type) ? reinterpret_reference : reinterpret_value)(cast, operand);
}

// ---- const_cast ----

static Expr *apply_const_cast(const Cast *cast, Expr *operand) {
    Sema *sema = cast->sema;
    Type *type = cast->type;
    if (type->kind == TYPE_RVALUE_REFERENCE && is_class(operand)) operand = to_glvalue(sema, operand);
    operand = (type_is_reference(type) || is_class(operand) ? resolved : to_prvalue)(sema, operand);
    if (is_invalid(operand)) return operand;
    bool is_allowed = type_is_reference(type)
                          ? is_similar(operand->type, type->base) && operand->category != PRVALUE &&
                                (operand->category == LVALUE || type->kind == TYPE_RVALUE_REFERENCE)
                          : is_indirection(type) && is_similar(operand->type, type);
    return is_allowed ? as_result(cast, operand) : not_allowed(cast, operand);
}

// ---- static_cast ----

static Expr *initialized(const Cast *cast, Expr *operand) {
    Expr *value = initialize_from(cast->sema, cast->type, operand, true);
    if (type_is_reference(cast->type)) return as_result(cast, value);
    return is_class(value) ? relabeled(cast->sema, value, cast->type, PRVALUE) : value;
}

static bool binds_implicitly(const Cast *cast, Expr *operand) {
    if (implicit_conversion(cast->sema, operand, cast->type, true).rank != RANK_NONE) return true;
    Resolution resolution = {.sema = cast->sema, .location = cast->location};
    return is_class(operand) && complete_type(cast->sema, operand->type, cast->location) &&
           find_reference_conversion(&resolution, operand, cast->type, true);
}

static Expr *static_reference(const Cast *cast, Expr *operand) {
    Sema *sema = cast->sema;
    Type *from = operand->type, *to = cast->type->base;
    if (cast->type->kind == TYPE_RVALUE_REFERENCE && is_class(operand)) operand = to_glvalue(sema, operand);
    if (cast->type->kind == TYPE_RVALUE_REFERENCE && bit_field_of(operand))
        operand = to_prvalue(sema, operand);
    if (is_invalid(operand)) return operand;
    bool binds = cast->type->kind == TYPE_RVALUE_REFERENCE ? operand->category != PRVALUE
                                                           : operand->category == LVALUE;
    if (binds && !bit_field_of(operand)) {
        bool is_same = is_c_style(cast) ? is_similar(from, to) : from->unqualified == to->unqualified;
        Expr *value = is_same ? operand : along_hierarchy(cast, operand, from, to);
        if (value) return keeping_qualifiers(cast, operand, from, value);
    }
    if (is_c_style(cast) && operand->category != PRVALUE && !binds_implicitly(cast, operand))
        return apply_reinterpret_cast(cast, operand);
    return initialized(cast, operand);
}

// The conversions of pointers that are not implicit; null if none applies.
static Expr *static_indirection(const Cast *cast, Expr *value) {
    Type *from = value->type, *to = cast->type;
    Expr *moved = NULL;
    if (from->kind == TYPE_MEMBER_POINTER && from->base->unqualified == to->base->unqualified)
        moved = along_hierarchy(cast, value, from->other, to->other);
    if (from->kind == TYPE_POINTER)
        moved = from->base->kind == TYPE_VOID && to->base->kind != TYPE_FUNCTION
                    ? value
                    : along_hierarchy(cast, value, from->base, to->base);
    return moved ? keeping_qualifiers(cast, value, from->base, moved) : NULL;
}

static bool is_number(const Type *type) { return type_is_arithmetic(type) || type->kind == TYPE_ENUM; }

static Expr *static_value(const Cast *cast, Expr *value) {
    Sema *sema = cast->sema;
    Type *from = value->type, *to = cast->type;
    if (is_number(from) && is_number(to)) return as_result(cast, value);
    if (to->kind == TYPE_BOOL && type_is_scalar(from)) return as_result(cast, value);
    Expr *moved = is_indirection(from) && from->kind == to->kind ? static_indirection(cast, value) : NULL;
    if (moved) return moved;
    if (standard_conversion(sema, value, to).rank != RANK_NONE) return initialized(cast, value);
    return is_c_style(cast) ? reinterpret_value(cast, value) : not_allowed(cast, value);
}

static Expr *apply_static_cast(const Cast *cast, Expr *operand) {
    Sema *sema = cast->sema;
    Type *type = cast->type;
    if (type->kind == TYPE_VOID) return to_void(sema, operand);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION) return not_allowed(cast, operand);
    if (type->kind == TYPE_RECORD) return initialized(cast, operand);
    if (operand->kind == EXPR_OVERLOADS) {
        Decl *function = select_overload(sema, operand, type);
        if (!function && !is_c_style(cast)) return initialized(cast, operand);
        operand = function ? overload_as_value(sema, operand, function) : resolved(sema, operand);
    }
    if (type_is_reference(type)) return static_reference(cast, operand);
    if (is_class(operand)) return initialized(cast, operand);
    Expr *value = to_prvalue(sema, operand);
    return is_invalid(value) ? value : static_value(cast, value);
}

Expr *cplusplus_cast(Sema *sema, TokenKind spelling, Type *type, Expr *operand, Location location) {
    Cast cast = {sema, spelling, type, location};
    if (spelling == TOKEN_CONST_CAST) return apply_const_cast(&cast, operand);
    return (spelling == TOKEN_REINTERPRET_CAST ? apply_reinterpret_cast : apply_static_cast)(&cast, operand);
}
