// Standard conversion sequences ([conv], [over.ics.scs]), and the relations between types that they rest on.
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/operator/operator.h"
#include "sema/overload/internal.h"

bool is_unscoped_integral(const Type *type) {
    return type->kind == TYPE_ENUM ? !type->decl->enumeration.is_scoped : type_is_integer(type);
}

static Type *promoted_enum(Sema *sema, const Decl *decl) {
    if (sema->dialect->cplusplus && decl->enumeration.promoted) return decl->enumeration.promoted;
    Type *underlying = decl->enumeration.underlying;
    return underlying ? promoted_type(sema, underlying) : basic_type(sema, TYPE_INT);
}

// [conv.prom]
Type *promoted_type(Sema *sema, Type *type) {
    if (!is_unscoped_integral(type)) return type->unqualified;
    if (type->kind == TYPE_ENUM) return promoted_enum(sema, type->decl);
    if (type->kind == TYPE_CHAR32 || type->kind == TYPE_WCHAR)
        return basic_type(sema, type_is_signed(type) ? TYPE_INT : TYPE_UNSIGNED);
    Type *plain = basic_type(sema, TYPE_INT);
    return type_rank(type) < type_rank(plain) ? plain : type->unqualified;
}

// [conv.qual]: a qualifier may be added at a level only if every level above it is const.
bool is_qualification_conversion(Type *from, Type *to) {
    for (bool is_const_above = true;; from = from->base, to = to->base) {
        if (!has_qualifiers_of(to, from) || (cv_of(from) != cv_of(to) && !is_const_above)) return false;
        if (from->unqualified == to->unqualified) return true;
        if (from->kind != to->kind) return false;
        if (from->kind == TYPE_ARRAY) {
            if (from->count != to->count && !from->decl && !to->decl &&
                !(to->count == ARRAY_UNBOUNDED && is_const_above))
                return false;
            continue;
        }
        if (from->kind != TYPE_POINTER && (from->kind != TYPE_MEMBER_POINTER || from->other != to->other))
            return false;
        is_const_above = is_const_above && (to->qualifiers & QUALIFIER_CONST);
    }
}

bool is_proper_base(Sema *sema, Type *base, Type *derived) {
    return base->kind == TYPE_RECORD && derived->kind == TYPE_RECORD && base->decl != derived->decl &&
           is_derived_from(sema, derived->unqualified, base->unqualified);
}

bool is_same_or_base(Sema *sema, Type *base, Type *derived) {
    return base->kind == TYPE_RECORD &&
           (base->unqualified == derived->unqualified || is_proper_base(sema, base, derived));
}

bool is_same_function(const Type *from, const Type *to) {
    if (from->kind != TYPE_FUNCTION || to->kind != TYPE_FUNCTION) return false;
    if (from->base != to->base || from->list.count != to->list.count) return false;
    list_each(parameter, from->list) if (parameter != to->list.items[parameter_index]) return false;
    return from->count == to->count || from->count == (to->count | FUNCTION_NOEXCEPT);
}

bool is_reference_related(Sema *sema, Type *referent, Type *from) {
    bool drops_bound = referent->kind == TYPE_ARRAY && from->kind == TYPE_ARRAY &&
                       referent->count == ARRAY_UNBOUNDED &&
                       referent->base->unqualified == from->base->unqualified;
    return referent->unqualified == from->unqualified || drops_bound || is_proper_base(sema, referent, from);
}

bool is_reference_compatible(Sema *sema, Type *referent, Type *from) {
    return has_qualifiers_of(referent, from) &&
           (is_same_function(from, referent) || is_reference_related(sema, referent, from));
}

static Rank arithmetic_rank(Sema *sema, Type *from, const Type *to) {
    if (from->kind == TYPE_COMPLEX)
        return to->kind == TYPE_COMPLEX || to->kind == TYPE_BOOL ? RANK_CONVERSION : RANK_NONE;
    if (type_is_floating(from))
        return (from->kind == TYPE_FLOAT && to->kind == TYPE_DOUBLE) ||
                       (type_is_storage_half(from) && to->kind == TYPE_FLOAT)
                   ? RANK_PROMOTION
                   : RANK_CONVERSION;
    if (!is_unscoped_integral(from)) return RANK_NONE;
    if (from->kind == TYPE_ENUM && from->decl->enumeration.is_fixed && type_underlying(from) == to)
        return RANK_PROMOTION;
    return promoted_type(sema, from) == to ? RANK_PROMOTION : RANK_CONVERSION;
}

static bool only_adjusts(Type *from, Type *to) {
    return is_qualification_conversion(from, to) || is_same_function(from, to);
}

static Rank pointer_rank(Sema *sema, Type *from, Type *to) {
    if (only_adjusts(from, to)) return RANK_EXACT;
    if (!has_qualifiers_of(to, from)) return RANK_NONE;
    if (to->kind == TYPE_VOID) return from->kind == TYPE_FUNCTION ? RANK_NONE : RANK_CONVERSION;
    return is_proper_base(sema, to, from) ? RANK_CONVERSION : RANK_NONE;
}

static Rank member_pointer_rank(Sema *sema, const Type *from, const Type *to) {
    if (!only_adjusts(from->base, to->base)) return RANK_NONE;
    if (from->other == to->other) return RANK_EXACT;
    return is_proper_base(sema, from->other, to->other) ? RANK_CONVERSION : RANK_NONE;
}

static Rank rank_between(Sema *sema, const Expr *value, Type *from, Type *to) {
    if (from == to) return from->kind == TYPE_VOID ? RANK_NONE : RANK_EXACT;
    bool is_null = value->is_null_constant || from->kind == TYPE_NULLPTR;
    bool is_pointer = from->kind == TYPE_POINTER || from->kind == TYPE_MEMBER_POINTER;
    switch (to->kind) {
    case TYPE_RECORD: return is_proper_base(sema, to, from) ? RANK_CONVERSION : RANK_NONE;
    case TYPE_NULLPTR: return is_null ? RANK_CONVERSION : RANK_NONE;
    case TYPE_POINTER:
    case TYPE_MEMBER_POINTER:
        if (is_null) return RANK_CONVERSION;
        if (from->kind != to->kind) return RANK_NONE;
        return to->kind == TYPE_POINTER ? pointer_rank(sema, from->base, to->base)
                                        : member_pointer_rank(sema, from, to);
    case TYPE_VECTOR: return vector_converts(sema, value, to) ? RANK_CONVERSION : RANK_NONE;
    default:
        if (is_pointer && to->kind == TYPE_BOOL) return RANK_CONVERSION;
        return type_is_arithmetic(to) ? arithmetic_rank(sema, from, to) : RANK_NONE;
    }
}

static Conversion overload_conversion(Sema *sema, const Expr *overloads, Type *to) {
    if (to->kind != TYPE_POINTER && to->kind != TYPE_MEMBER_POINTER && to->kind != TYPE_BOOL)
        return no_conversion;
    Decl *function = select_overload(sema, overloads, to->kind == TYPE_BOOL ? NULL : to);
    if (!function) return no_conversion;
    Expr value = expr_of_type(function_has_this(function)
                                  ? type_member_pointer(sema, function->type, function->parent->type)
                                  : type_pointer(sema->types, function->type));
    return standard_conversion(sema, &value, to);
}

Conversion standard_conversion(Sema *sema, const Expr *from, Type *to) {
    to = to->unqualified;
    if (from->kind == EXPR_OVERLOADS) return overload_conversion(sema, from, to);
    if (is_braces(from)) return no_conversion;
    Conversion conversion = {.from = type_decayed(sema->types, from->type), .to = to};
    conversion.is_deprecated = from->kind == EXPR_STRING && to->kind == TYPE_POINTER &&
                               conversion.from != to && to->base == from->type->base->unqualified;
    conversion.rank = conversion.is_deprecated ? RANK_EXACT : rank_between(sema, from, conversion.from, to);
    conversion.second_rank = conversion.rank;
    conversion.adjusts_qualifiers = conversion.rank == RANK_EXACT && conversion.from != to;
    return conversion;
}

// What C allows and g++ lets pass with -fpermissive. It never decides a trial.
bool is_permitted_conversion(const Sema *sema, const Expr *from, const Type *to) {
    if (!sema->dialect->permissive || sema->context.trial) return false;
    TypeKind kind = from->type->kind;
    bool is_pointer = kind == TYPE_POINTER || kind == TYPE_ARRAY || kind == TYPE_FUNCTION;
    if (to->kind == TYPE_POINTER) return is_pointer || type_is_integer(from->type);
    if (to->kind == TYPE_ENUM) return is_unscoped_integral(to) && is_unscoped_integral(from->type);
    return is_pointer && type_is_integer(to);
}
