// User-defined conversions ([over.match.copy], [over.match.conv], [over.match.ref]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lambda/lambda.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/internal.h"
#include "sema/template/template.h"

static Type *converted_type(Sema *sema, Decl *conversion) {
    const Type *type =
        conversion->kind == DECL_TEMPLATE ? template_signature(sema, conversion) : conversion->type;
    return type->base;
}

static bool is_hidden_by(Sema *sema, Decl *conversion, DeclList own) {
    list_each(other, own) {
        if (converted_type(sema, other) == converted_type(sema, conversion)) return true;
    }
    return false;
}

static bool holds(DeclList list, const Decl *decl) {
    list_each(item, list) if (item == decl) return true;
    return false;
}

DeclList visible_conversions(Sema *sema, Decl *record) {
    DeclList own = class_state(record)->conversions, visible = own;
    visible.capacity = visible.count;
    list_each(base, record->record->bases) {
        DeclList inherited = visible_conversions(sema, base.record);
        list_each(conversion, inherited) {
            if (!is_hidden_by(sema, conversion, own) && !holds(visible, conversion))
                list_push(sema->arena, &visible, conversion);
        }
    }
    return visible;
}

// What a conversion function's result must be good for.
typedef enum Goal { GOAL_VALUE, GOAL_LVALUE, GOAL_RVALUE } Goal;

static Conversion result_conversion(Sema *sema, const Decl *function, Type *to, Goal goal) {
    Expr result = expr_of_type(function->type->base);
    if (goal != GOAL_VALUE) {
        bool fits =
            result.type->kind == TYPE_FUNCTION || (result.category == LVALUE) == (goal == GOAL_LVALUE);
        // [over.match.ref]: an explicit function must return the reference itself, unless a class is being
        // copied.
        if (function->function->is_explicit && to->base->kind != TYPE_RECORD)
            fits = fits && function->type->base->kind == to->kind;
        if (!fits || !is_reference_compatible(sema, to->base, result.type)) return no_conversion;
        return reference_conversion(sema, &result, to, false, false);
    }
    return standard_conversion(sema, &result, to);
}

static Decl *conversion_for(Resolution *resolution, Decl *declared, Type *to) {
    Sema *sema = resolution->sema;
    if (declared->kind != DECL_TEMPLATE)
        return !find_placeholder(declared->type->base) || resolve_result(sema, declared, resolution->location)
                   ? declared
                   : NULL;
    Trial trial;
    trial_begin(sema, &trial);
    Decl *function = deduce_conversion(sema, declared, to, resolution->location);
    return trial_end(sema, &trial) ? function : NULL;
}

static void add_conversions(Resolution *resolution, Type *to, Goal goal, bool is_direct) {
    Sema *sema = resolution->sema;
    Type *from = resolution->arguments.items[0]->type;
    if (from->kind != TYPE_RECORD || !complete_type(sema, from, resolution->location)) return;
    DeclList conversions = visible_conversions(sema, from->decl);
    list_each(declared, conversions) {
        bool is_explicit = function_pattern(declared)->function->is_explicit;
        Decl *function = is_explicit && !is_direct ? NULL : conversion_for(resolution, declared, to);
        is_explicit = function && function->function->is_explicit;
        if (!function || (is_explicit && !is_direct)) continue;
        resolution->refuses_explicit = false;
        Conversion result = result_conversion(sema, function, to, goal);
        if (result.rank == RANK_NONE || (is_explicit && result.rank != RANK_EXACT)) continue;
        uint32_t count = resolution->viable.count;
        add_candidate(resolution, function, declared->access, declared->parent);
        if (resolution->viable.count > count) resolution->viable.items[count].result = result;
    }
}

static void add_invoker(Resolution *resolution, Type *to) {
    Sema *sema = resolution->sema;
    Type *from = resolution->arguments.items[0]->type->unqualified;
    const Closure *closure = from->kind == TYPE_RECORD ? from->decl->record->closure : NULL;
    if (!closure || !closure->call || closure->call->kind != DECL_TEMPLATE) return;
    if (to->kind != TYPE_POINTER || to->base->kind != TYPE_FUNCTION) return;
    Trial trial;
    trial_begin(sema, &trial);
    Decl *invoker = generic_lambda_invoker(sema, from, to, resolution->location);
    if (!trial_end(sema, &trial) || !invoker) return;
    Conversion *object = arena_new(sema->arena, Conversion);
    object->is_ignored = true;
    list_push(sema->arena, &resolution->viable,
              (Candidate){.function = invoker,
                          .conversions = object,
                          .result = {.from = to, .to = to},
                          .is_invoker = true});
}

static void begin_conversion(Resolution *resolution, Expr *from, Type *to) {
    resolution_restart(resolution);
    resolution->arguments = one_expr(resolution->sema, from);
    resolution->is_operator = true;
    resolution->forbids_user_conversion = true;
    resolution->target = to;
}

static void gather_conversions(Resolution *resolution, const void *is_direct) {
    Type *to = resolution->target;
    if (to->kind == TYPE_RECORD && complete_type(resolution->sema, to, resolution->location)) {
        add_constructors(resolution, to->decl, CONVERTING_CONSTRUCTORS);
        for (uint32_t i = 0; i < resolution->viable.count; i++)
            resolution->viable.items[i].result = (Conversion){.from = to, .to = to};
    }
    add_conversions(resolution, to, GOAL_VALUE, *(const bool *)is_direct);
    add_invoker(resolution, to);
}

Candidate *find_reference_conversion(Resolution *resolution, Expr *from, Type *reference, bool is_direct) {
    begin_conversion(resolution, from, reference);
    bool is_lvalue = reference->kind == TYPE_LVALUE_REFERENCE;
    if (is_lvalue) add_conversions(resolution, reference, GOAL_LVALUE, is_direct);
    if (!resolution->viable.count && (!is_lvalue || cv_of(reference->base) == QUALIFIER_CONST))
        add_conversions(resolution, reference, GOAL_RVALUE, is_direct);
    return best_candidate(resolution);
}

Candidate *find_user_conversion(Resolution *resolution, Expr *from, Type *to, bool is_direct) {
    if (type_is_reference(to)) {
        Candidate *best = find_reference_conversion(resolution, from, to, is_direct);
        if (best || (to->kind == TYPE_LVALUE_REFERENCE && cv_of(to->base) != QUALIFIER_CONST)) return best;
    }
    begin_conversion(resolution, from, type_without_reference(to)->unqualified);
    gather_conversions(resolution, &is_direct);
    return best_candidate(resolution);
}

// A using-declaration may have given a base's conversion function other access.
static Candidate as_named_in(Sema *sema, Decl *record, Candidate candidate) {
    if (candidate.holder == record) return candidate;
    Lookup lookup = lookup_in(sema, record->scope, sema->names.conversion, LOOKUP_ORDINARY, NULL);
    each_overload(binding, &lookup) {
        if (binding->decl != candidate.function && binding->decl != candidate.function->template) continue;
        candidate.access = binding->access;
        candidate.holder = lookup.scope->owner;
    }
    return candidate;
}

Expr *apply_user_conversion(Sema *sema, const Candidate *candidate, Expr *from, Type *to) {
    Decl *function = candidate->function;
    if (candidate->is_invoker) {
        if (!use_function(sema, function, from->location)) return expr_invalid(sema);
        return expr_comma(sema, to_void(sema, from),
                          expr_address(sema, expr_function(sema, function, from->location)));
    }
    if (function->function->kind == FUNCTION_CONSTRUCTOR)
        return construct_candidate(sema, type_without_reference(to), candidate, one_expr(sema, from),
                                   from->location);
    Candidate named = as_named_in(sema, from->type->decl, *candidate);
    return call_candidate(sema, &named, from->type->decl, from, (ExprList){0}, from->location);
}

Expr *convert_by_user(Sema *sema, Expr *from, Type *to, bool is_direct) {
    Resolution resolution = {.sema = sema, .location = from->location};
    const Candidate *best = find_user_conversion(&resolution, from, to->unqualified, is_direct);
    if (best) return apply_user_conversion(sema, best, from, to);
    const char *format = resolution.is_ambiguous ? "conversion from %s to '%T' is ambiguous"
                                                 : "no viable conversion from %s to '%T'";
    const char *message =
        wants_message(sema) ? sema_format(sema, format, describe_argument(sema, from), to) : "";
    report_resolution(&resolution, message, gather_conversions, &is_direct);
    return expr_invalid(sema);
}
