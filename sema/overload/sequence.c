// Implicit conversion sequences to classes and references, and from braced lists ([over.best.ics]).
#include "sema/declaration/declaration.h"
#include "sema/overload/internal.h"
#include "sema/template/template.h"

static Conversion identity(Type *type) {
    return (Conversion){.from = type->unqualified, .to = type->unqualified};
}

static Conversion by_function(Decl *function, Conversion second) {
    second.rank = RANK_USER;
    second.function = function;
    return second;
}

// [over.best.ics]/10: an ambiguous conversion counts as a user-defined one that is like no other.
static Conversion from_resolution(const Resolution *resolution, const Candidate *best, Type *to) {
    if (best) return by_function(best->function, best->result);
    return resolution->is_ambiguous ? by_function(NULL, identity(to)) : no_conversion;
}

static Conversion as_binding(Conversion conversion, const Type *reference) {
    conversion.binds_reference = true;
    conversion.binds_rvalue_reference = reference->kind == TYPE_RVALUE_REFERENCE;
    conversion.to = reference->base;
    return conversion;
}

static Conversion direct_binding(const Type *from, const Type *reference) {
    bool is_same = from->unqualified == reference->base->unqualified;
    Rank rank =
        is_same || from->kind == TYPE_FUNCTION || from->kind == TYPE_ARRAY ? RANK_EXACT : RANK_CONVERSION;
    Conversion conversion = {.rank = rank, .second_rank = rank, .from = from->unqualified};
    conversion.adjusts_qualifiers = !is_same && rank == RANK_EXACT;
    return as_binding(conversion, reference);
}

static bool binds_rvalues(const Type *reference) {
    return reference->kind == TYPE_RVALUE_REFERENCE || cv_of(reference->base) == QUALIFIER_CONST;
}

// ---- Braced lists ([over.ics.list]) ----

Expr *only_element(const Expr *braces) {
    if (braces->arguments.count != 1) return NULL;
    return braces->arguments.items[0]->kind == EXPR_DESIGNATED ? NULL : braces->arguments.items[0];
}

bool has_designator(const Expr *braces) {
    list_each(element, braces->arguments) if (element->kind == EXPR_DESIGNATED) return true;
    return false;
}

static Conversion worst_element(Sema *sema, const Expr *braces, Type *element_type) {
    Conversion worst = identity(element_type);
    list_each(element, braces->arguments) {
        Conversion conversion = implicit_conversion(sema, element, element_type, true);
        if (conversion.rank == RANK_NONE) return conversion;
        conversion.makes_initializer_list = false;
        if (!element_index || compare_conversions(sema, &conversion, &worst) < 0) worst = conversion;
    }
    return worst;
}

static bool can_initialize(Sema *sema, Type *type, Expr *braces) {
    Usage usage = sema->context.usage;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.usage = USAGE_UNEVALUATED;
    bool is_valid = !is_invalid(initialize_from_list(sema, type, braces, false));
    sema->context.usage = usage;
    return trial_end(sema, &trial) && is_valid;
}

static Conversion list_to_array(Sema *sema, Expr *braces, Type *array) {
    const Expr *only = only_element(braces);
    if (only && is_string_for(only, array)) return identity(array);
    bool is_unbounded = array->count == ARRAY_UNBOUNDED && braces->arguments.count;
    if (braces->arguments.count > array->count && !is_unbounded) return no_conversion;
    Expr *empty = expr_braces(sema, (ExprList){0}, braces->location);
    if (braces->arguments.count < array->count &&
        implicit_conversion(sema, empty, array->base, true).rank == RANK_NONE)
        return no_conversion;
    Conversion worst = worst_element(sema, braces, array->base);
    worst.array_length = is_unbounded ? 2 * braces->arguments.count + 1 : 2 * (uint32_t)array->count;
    return worst;
}

static Conversion list_to_class(Sema *sema, Expr *braces, Type *to, bool allows_user) {
    if (!complete_type(sema, to, braces->location)) return no_conversion;
    Expr *only = only_element(braces);
    bool is_copy = only && is_same_or_base(sema, to, only->type);
    if (is_aggregate(to)) {
        if (is_copy) return standard_conversion(sema, only, to);
        return allows_user && can_initialize(sema, to, braces) ? by_function(to->decl, identity(to))
                                                               : no_conversion;
    }
    if (!allows_user || has_designator(braces)) return no_conversion;
    Resolution resolution = {.sema = sema, .location = braces->location, .is_strict = true};
    const Candidate *best = choose_constructor(&resolution, to->decl, braces);
    if (!best) return from_resolution(&resolution, NULL, to);
    if (is_copy && !is_list_constructor(sema, best->function)) return standard_conversion(sema, only, to);
    return by_function(best->function, identity(to));
}

static Conversion list_conversion(Sema *sema, Expr *braces, Type *to, bool allows_user) {
    Type *element = initializer_list_element(sema, to);
    if (to->kind == TYPE_RECORD && !element) return list_to_class(sema, braces, to, allows_user);
    if (has_designator(braces)) return no_conversion;
    Expr *only = only_element(braces);
    if (element) {
        Conversion worst = worst_element(sema, braces, element);
        worst.makes_initializer_list = true;
        return worst;
    }
    if (to->kind == TYPE_ARRAY) return list_to_array(sema, braces, to);
    if (to->kind == TYPE_VECTOR || (to->kind == TYPE_COMPLEX && braces->arguments.count == 2))
        return can_initialize(sema, to, braces) ? by_function(NULL, identity(to)) : no_conversion;
    if (only && !is_braces(only)) return implicit_conversion(sema, only, to, allows_user);
    return !braces->arguments.count && type_is_scalar(to) ? identity(to) : no_conversion;
}

static Conversion list_to_reference(Sema *sema, Expr *braces, Type *reference, bool allows_user) {
    Expr *only = only_element(braces);
    if (only &&
        (is_reference_related(sema, reference->base, only->type) || reference->base->kind == TYPE_FUNCTION))
        return reference_conversion(sema, only, reference, allows_user, false);
    if (!binds_rvalues(reference)) return no_conversion;
    return as_binding(list_conversion(sema, braces, reference->base->unqualified, allows_user), reference);
}

// ---- References ([over.ics.ref]) ----

static Conversion value_conversion(Sema *sema, Expr *from, Type *to, bool allows_user, bool is_direct) {
    if (is_braces(from)) return list_conversion(sema, from, to->unqualified, allows_user);
    Conversion standard = standard_conversion(sema, from, to);
    if (standard.rank != RANK_NONE || !allows_user) return standard;
    if (from->type->kind != TYPE_RECORD && to->kind != TYPE_RECORD) return standard;
    Resolution resolution = {.sema = sema, .location = from->location};
    return from_resolution(&resolution, find_user_conversion(&resolution, from, to->unqualified, is_direct),
                           to);
}

// CWG 1604: a conversion function's result must suit the reference like any other expression.
static bool yields_unfit_result(Sema *sema, const Conversion *conversion, Type *reference) {
    const Decl *function = conversion->function;
    if (!function || function->kind != DECL_FUNCTION || function->function->kind != FUNCTION_CONVERSION)
        return false;
    Expr result = expr_of_type(function->type->base);
    if (result.category == PRVALUE && result.type->kind != TYPE_RECORD) return false;
    return is_reference_related(sema, reference->base, result.type) &&
           reference_conversion(sema, &result, reference, false, false).rank == RANK_NONE;
}

Conversion reference_conversion(Sema *sema, Expr *from, Type *reference, bool allows_user, bool is_direct) {
    if (is_braces(from)) return list_to_reference(sema, from, reference, allows_user);
    Type *referent = reference->base;
    if (referent->kind == TYPE_FUNCTION && from->kind == EXPR_OVERLOADS) {
        const Decl *function = from->overloads->is_address ? NULL : select_overload(sema, from, reference);
        return function ? direct_binding(function->type, reference) : no_conversion;
    }
    if (is_reference_related(sema, referent, from->type) || is_same_function(from->type, referent)) {
        bool fits = from->category == LVALUE
                        ? reference->kind == TYPE_LVALUE_REFERENCE || referent->kind == TYPE_FUNCTION
                        : binds_rvalues(reference);
        return fits && has_qualifiers_of(referent, from->type) ? direct_binding(from->type, reference)
                                                               : no_conversion;
    }
    if (allows_user && from->type->kind == TYPE_RECORD) {
        Resolution resolution = {.sema = sema, .location = from->location};
        const Candidate *best = find_reference_conversion(&resolution, from, reference, is_direct);
        if (best) return by_function(best->function, best->result);
    }
    if (!binds_rvalues(reference)) return no_conversion;
    Conversion conversion =
        value_conversion(sema, from, referent, allows_user, is_direct && referent->kind == TYPE_RECORD);
    return yields_unfit_result(sema, &conversion, reference) ? no_conversion
                                                             : as_binding(conversion, reference);
}

Conversion implicit_conversion(Sema *sema, Expr *from, Type *to, bool allows_user) {
    if (type_is_reference(to)) return reference_conversion(sema, from, to, allows_user, false);
    return value_conversion(sema, from, to, allows_user, false);
}

// [over.match.funcs]/4. A conversion function counts as a member of the object's own class.
Conversion object_conversion(Sema *sema, const Expr *object, const Decl *function, Decl *holder) {
    FunctionKind kind = function->function->kind;
    if (kind != FUNCTION_METHOD && kind != FUNCTION_CONVERSION) return (Conversion){.is_ignored = true};
    Type *owner = kind == FUNCTION_CONVERSION ? object->type : (holder ? holder : function->parent)->type;
    unsigned flags = (unsigned)function->type->count;
    Type reference = {.kind = flags & FUNCTION_RVALUE ? TYPE_RVALUE_REFERENCE : TYPE_LVALUE_REFERENCE,
                      .base = type_with_qualifiers(sema->types, owner, flags & QUALIFIER_CV)};
    if (!has_qualifiers_of(reference.base, object->type)) return no_conversion;
    bool is_plain = !(flags & (FUNCTION_LVALUE | FUNCTION_RVALUE));
    if (!is_plain && (object->category == LVALUE ? flags & FUNCTION_RVALUE : !binds_rvalues(&reference)))
        return no_conversion;
    Conversion conversion = direct_binding(object->type, &reference);
    conversion.is_plain_object = is_plain;
    return conversion;
}
