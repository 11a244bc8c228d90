// An overload set as a value ([over.over]).
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/internal.h"
#include "sema/template/template.h"

Expr *expr_overloads(Sema *sema, Identifier *name, const Lookup *lookup, Expr *object, Location location) {
    Expr *expr = expr_new(sema, EXPR_OVERLOADS, type_intern(sema->types, (Type){.kind = TYPE_OVERLOADS}),
                          LVALUE, location);
    expr->left = object;
    expr->overloads = arena_new(sema->arena, Overloads);
    expr->overloads->name = name;
    if (lookup) expr->overloads->lookup = *lookup;
    return expr;
}

static Decl *specialization_for(Sema *sema, const Expr *set, Decl *declared, Type *type) {
    if (declared->kind != DECL_TEMPLATE)
        return set->overloads->written || !is_eligible(sema, declared) ? NULL : declared;
    Trial trial;
    trial_begin(sema, &trial);
    Decl *function = deduce_function(sema, declared, set->overloads->written, type, set->location);
    return trial_end(sema, &trial) ? function : NULL;
}

static bool has_wanted_type(Sema *sema, Decl *function, const Type *wanted, Location location) {
    if (function->type->kind != TYPE_FUNCTION) return false;
    if (find_placeholder(function->type->base) && !resolve_result(sema, function, location)) return false;
    if (wanted->count & FUNCTION_NOEXCEPT) function_is_noexcept(sema, function);
    return is_same_function(function->type, wanted);
}

static bool is_preferred(Sema *sema, Decl *first, Decl *second) {
    if (!first->template != !second->template) return !first->template;
    if (first->template) return compare_templates(sema, first->template, second->template, -1, false) > 0;
    int order = compare_constraints(sema, constrained_function(first), constrained_function(second));
    if (order) return order > 0;
    return preference_for(sema, first) > preference_for(sema, second);
}

static Decl *best_match(Sema *sema, DeclList matches) {
    Decl *best = NULL;
    list_each(match, matches) if (!best || is_preferred(sema, match, best)) best = match;
    list_each(match, matches) if (match != best && !is_preferred(sema, best, match)) return NULL;
    return best;
}

// With no type to go by, all that is left must be one function, or its twins for the two sides.
static Decl *only_function(Sema *sema, const Expr *set) {
    DeclList matches = {0};
    each_overload(binding, &set->overloads->lookup) {
        Decl *function = specialization_for(sema, set, binding->decl, NULL);
        if (!function) continue;
        if (matches.count && matches.items[0]->type != function->type) return NULL;
        list_push(sema->arena, &matches, function);
    }
    return best_match(sema, matches);
}

Decl *select_overload(Sema *sema, const Expr *overloads, Type *wanted) {
    if (!wanted) return only_function(sema, overloads);
    wanted = type_without_reference(wanted);
    bool wants_method = wanted->kind == TYPE_MEMBER_POINTER;
    if (wants_method || wanted->kind == TYPE_POINTER) wanted = wanted->base;
    if (wanted->kind != TYPE_FUNCTION) return only_function(sema, overloads);
    if (wants_method && !overloads->overloads->is_address) return NULL;
    DeclList matches = {0};
    uint32_t count = 0;
    each_overload(binding, &overloads->overloads->lookup) count++;
    each_overload(binding, &overloads->overloads->lookup) {
        if (function_has_this(function_pattern(binding->decl)) != wants_method) continue;
        Decl *function = specialization_for(sema, overloads, binding->decl, wanted);
        if (!function || !has_wanted_type(sema, function, wanted, overloads->location)) continue;
        if (count > 1 && !function->template && ask_rule(sema, false, is_out_of_reach, function)) continue;
        list_push(sema->arena, &matches, function);
    }
    return best_match(sema, matches);
}

static bool check_member_access(Sema *sema, const Expr *set, const Decl *function) {
    const Lookup *lookup = &set->overloads->lookup;
    if (!lookup->naming_class || lookup->scope->kind != SCOPE_CLASS) return true;
    each_overload(binding, lookup) {
        if (binding->decl == function || binding->decl == function->template)
            return check_access(sema, lookup->naming_class, lookup->scope->owner, function, binding->access,
                                set->location);
    }
    return true;
}

Expr *overload_as_value(Sema *sema, Expr *overloads, Decl *function) {
    const Overloads *set = overloads->overloads;
    Location location = overloads->location;
    bool is_method = function_has_this(function);
    if (is_method && !(set->is_address && set->is_qualified))
        return expr_error(sema, location, "reference to non-static member function '%D' must be called",
                          function);
    if (!check_member_access(sema, overloads, function) || !check_not_immediate(sema, function, location) ||
        !use_function(sema, function, location))
        return expr_invalid(sema);
    Expr *value = is_method ? expr_new(sema, EXPR_MEMBER_POINTER,
                                       type_member_pointer(sema, function->type, function->parent->type),
                                       PRVALUE, location)
                            : expr_new(sema, EXPR_FUNCTION, function->type, LVALUE, location);
    value->decl = function;
    value->is_named = !is_method;
    value->is_parenthesized = overloads->is_parenthesized;
    if (is_method) return value;
    if (set->is_address) value = expr_address(sema, value);
    return overloads->left && !set->implies_object ? expr_comma(sema, to_void(sema, overloads->left), value)
                                                   : value;
}

Expr *resolved_for(Sema *sema, Expr *value, Type *wanted) {
    if (value->kind != EXPR_OVERLOADS) return value;
    Decl *function = select_overload(sema, value, wanted);
    if (function) return overload_as_value(sema, value, function);
    Type *shown = type_without_reference(wanted);
    if (shown->kind == TYPE_POINTER || shown->kind == TYPE_MEMBER_POINTER) shown = shown->base;
    if (shown->kind != TYPE_FUNCTION) return resolved(sema, value);
    return expr_error(sema, value->location,
                      "address of overloaded function '%I' does not match required type '%T'",
                      value->overloads->name, shown);
}
