// Deduces template arguments by comparing types ([temp.deduct.type]) and from the arguments of a call.
#include <string.h>

#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/parts.h"

typedef LIST(uint32_t) IndexList;

Deduction deduction_new(Sema *sema, const Header *header) {
    uint32_t count = header ? header->parameters.count : 1;
    return (Deduction){
        .sema = sema, .header = header, .count = count, .values = arena_array(sema->arena, Type *, count)};
}

// An integer may have been met as an array's length, or before its parameter's type was known.
static bool same_argument(const Type *first, const Type *second) {
    if (first == second) return true;
    if (first->kind != second->kind) return false;
    if (first->kind == TYPE_VALUE)
        return type_is_integral(first->base) == type_is_integral(second->base) &&
               first->count == second->count && first->decl == second->decl &&
               first->other == second->other && !first->list.count && !second->list.count;
    if (first->kind != TYPE_PACK || first->list.count != second->list.count) return false;
    list_each(element,
              first->list) if (!same_argument(element, second->list.items[element_index])) return false;
    return true;
}

static bool record_value(Deduction *deduction, int64_t index, Type *value) {
    if (index < 0 || index >= deduction->count) return true;
    Type **known = &deduction->values[index];
    if (!*known) *known = value;
    if (same_argument(*known, value)) {
        if ((*known)->kind == TYPE_VALUE && (*known)->variant == VALUE_OF_ANY_TYPE) *known = value;
        return true;
    }
    const Trial *trial = deduction->sema->context.trial;
    if (deduction->header && (!trial || trial->wants_reason))
        deduction->conflict =
            sema_format(deduction->sema, "deduced conflicting arguments for parameter '%I' ('%T' vs. '%T')",
                        deduction->header->parameters.items[index].name, *known, value);
    return false;
}

static Type *untyped_value(Sema *sema, TypeKind kind, int64_t value) {
    return type_intern(sema->types, (Type){.kind = TYPE_VALUE,
                                           .variant = VALUE_OF_ANY_TYPE,
                                           .base = basic_type(sema, kind),
                                           .count = value});
}

static bool is_undeduced_context(const Type *parameter) {
    if (parameter->kind == TYPE_SPECIALIZATION) {
        const Type *template = parameter->base;
        return template->kind == TYPE_TEMPLATE ? template->decl->pattern->kind != TEMPLATE_CLASS
                                               : template->kind != TYPE_PARAMETER;
    }
    return parameter->kind == TYPE_MEMBER || parameter->kind == TYPE_DECLTYPE || parameter->kind == TYPE_TERM;
}

static void find_packs(const Deduction *deduction, const Type *type, IndexList *packs) {
    if (!type || !type->is_dependent || type->kind == TYPE_EXPANSION || is_undeduced_context(type)) return;
    if (type->kind == TYPE_PARAMETER) {
        if (!deduction->header || type->count < 0 || type->count >= deduction->count) return;
        list_each(known, *packs) if (known == type->count) return;
        if (deduction->header->parameters.items[type->count].is_pack)
            list_push(deduction->sema->arena, packs, (uint32_t)type->count);
        return;
    }
    find_packs(deduction, type->base, packs);
    find_packs(deduction, type->other, packs);
    list_each(part, type->list) find_packs(deduction, part, packs);
}

// What an expansion is compared with: types, or the arguments of a call.
typedef struct Elements {
    Type **types;
    Expr **values;
    uint32_t count;
} Elements;

static bool deduce_element(Deduction *deduction, Type *pattern, Elements elements, uint32_t index) {
    if (elements.values) return deduce_from_argument(deduction, pattern, elements.values[index]);
    Type *type = elements.types[index];
    return deduce_type(deduction, pattern, type->kind == TYPE_EXPANSION ? type->base : type, MATCH_EXACTLY);
}

static bool deduce_expansion(Deduction *deduction, Type *pattern, Elements elements) {
    Sema *sema = deduction->sema;
    IndexList packs = {0};
    find_packs(deduction, pattern, &packs);
    TypeList *found = arena_array(sema->arena, TypeList, packs.count);
    Type **earlier = arena_array(sema->arena, Type *, packs.count);
    list_each(pack, packs) earlier[pack_index] = deduction->values[pack];
    for (uint32_t index = 0; index < elements.count; index++) {
        list_each(pack, packs) deduction->values[pack] = NULL;
        if (!deduce_element(deduction, pattern, elements, index)) return false;
        bool is_open = elements.types && elements.types[index]->kind == TYPE_EXPANSION;
        list_each(pack, packs) {
            Type *value = deduction->values[pack];
            if (value)
                list_push(sema->arena, &found[pack_index], is_open ? type_expansion(sema, value) : value);
        }
    }
    list_each(pack, packs) {
        deduction->values[pack] = earlier[pack_index];
        if (found[pack_index].count == elements.count &&
            !record_value(deduction, pack, type_pack(sema->types, found[pack_index])))
            return false;
    }
    return true;
}

bool deduce_list(Deduction *deduction, TypeList parameters, TypeList arguments) {
    list_each(parameter, parameters) {
        uint32_t index = parameter_index;
        if (parameter->kind == TYPE_EXPANSION) {
            // [temp.deduct.type]/9: nothing is deduced from an expansion that isn't last.
            if (index + 1 < parameters.count) return true;
            return deduce_expansion(
                deduction, parameter->base,
                (Elements){.types = arguments.items + index, .count = arguments.count - index});
        }
        if (index == arguments.count || arguments.items[index]->kind == TYPE_EXPANSION) return false;
        if (!deduce_type(deduction, parameter, arguments.items[index], MATCH_EXACTLY)) return false;
    }
    uint32_t rest = arguments.count - parameters.count;
    return rest == 0 || (rest == 1 && arguments.items[parameters.count]->kind == TYPE_EXPANSION);
}

static bool ends_in_expansion(TypeList types) {
    return types.count && types.items[types.count - 1]->kind == TYPE_EXPANSION;
}

static bool deduce_specialization(Deduction *deduction, Type *parameter, Type *argument, bool is_call) {
    Sema *sema = deduction->sema;
    bool is_class = argument->kind == TYPE_RECORD && argument->decl->template;
    if (!is_class && argument->kind != TYPE_SPECIALIZATION) return false;
    Type *template = parameter->base;
    if (template->kind == TYPE_TEMPLATE) {
        if (is_class ? template->decl != argument->decl->template : template != argument->base) return false;
    } else if (!record_value(deduction, template->count,
                             is_class ? type_of_template(sema, argument->decl->template) : argument->base)) {
        return false;
    }
    TypeList wanted = flatten_arguments(sema, parameter->list);
    TypeList given = flatten_arguments(sema, is_class ? argument->decl->arguments : argument->list);
    // [temp.arg.template]/3: the template's default arguments may supply the rest, which the call then
    // checks.
    if ((is_call || deduction->is_for_function) && is_class && template->kind == TYPE_PARAMETER &&
        !ends_in_expansion(wanted) && given.count > wanted.count &&
        wanted.count < argument->decl->arguments.count &&
        argument->decl->template->pattern->defaults[wanted.count].syntax)
        given.count = wanted.count;
    return deduce_list(deduction, wanted, given);
}

static Deduction deduction_copy(const Deduction *deduction) {
    Deduction copy = *deduction;
    copy.values = arena_copy(deduction->sema->arena, deduction->values, deduction->count * sizeof(Type *));
    return copy;
}

typedef struct BaseSearch {
    const Deduction *start;
    Type *parameter;
    Deduction best;
    Decl *found;
    bool is_ambiguous;
} BaseSearch;

static void search_class(BaseSearch *search, Decl *record) {
    const Type *template = search->parameter->base;
    if (record->template && (template->kind != TYPE_TEMPLATE || template->decl == record->template)) {
        Deduction attempt = deduction_copy(search->start);
        if (deduce_specialization(&attempt, search->parameter, record->type, true)) {
            // CWG 2303: a base of another match gives way to it.
            if (search->found && class_derives_from(search->found, record)) return;
            search->is_ambiguous |= search->found && !class_derives_from(record, search->found);
            search->found = record;
            search->best = attempt;
            return;
        }
        if (attempt.conflict) search->best.conflict = attempt.conflict;
    }
    complete_type(search->start->sema, record->type, record->location);
    list_each(base, record->record->bases) search_class(search, base.record);
}

// [temp.deduct.call]/4: the argument's class may be derived from the one wanted, in just one way.
static bool deduce_from_class(Deduction *deduction, Type *parameter, Decl *record) {
    BaseSearch search = {.start = deduction, .parameter = parameter};
    search_class(&search, record);
    if (search.best.conflict) deduction->conflict = search.best.conflict;
    if (!search.found || search.is_ambiguous) return false;
    memcpy(deduction->values, search.best.values, deduction->count * sizeof(Type *));
    return true;
}

static bool deduce_array(Deduction *deduction, Type *parameter, Type *argument, unsigned leniency) {
    Sema *sema = deduction->sema;
    if (!deduce_type(deduction, parameter->base, argument->base, leniency & ~MATCH_DERIVED) || argument->decl)
        return false;
    if (!parameter->other) return !argument->other && parameter->count == argument->count;
    if (!argument->other && argument->count == ARRAY_UNBOUNDED) return false;
    Type *length =
        argument->other ? argument->other : untyped_value(sema, TYPE_UNSIGNED_LONG, argument->count);
    return deduce_type(deduction, parameter->other, length, MATCH_EXACTLY);
}

static bool deduce_signature(Deduction *deduction, Type *parameter, Type *argument, unsigned leniency) {
    Sema *sema = deduction->sema;
    int64_t difference = parameter->count ^ argument->count;
    bool is_noexcept = argument->count & FUNCTION_NOEXCEPT;
    if (difference & ~FUNCTION_NOEXCEPT) return false;
    if (parameter->other) {
        Type *value = argument->other ? argument->other : untyped_value(sema, TYPE_BOOL, is_noexcept);
        if (!deduce_type(deduction, parameter->other, value, MATCH_EXACTLY)) return false;
    } else if (difference && !(is_noexcept && (leniency & MATCH_MORE_QUALIFIED))) {
        return false;
    }
    return deduce_type(deduction, parameter->base, argument->base, MATCH_EXACTLY) &&
           deduce_list(deduction, parameter->list, argument->list);
}

static bool qualifiers_fit(const Type *parameter, const Type *argument, unsigned leniency) {
    if ((parameter->qualifiers & ~argument->qualifiers) && !(leniency & MATCH_MORE_QUALIFIED)) return false;
    return parameter->kind == TYPE_PARAMETER || !(argument->qualifiers & ~parameter->qualifiers) ||
           (leniency & MATCH_LESS_QUALIFIED);
}

bool deduce_type(Deduction *deduction, Type *parameter, Type *argument, unsigned leniency) {
    if (is_undeduced_context(parameter)) return true;
    if (parameter->kind == TYPE_ARRAY && argument->kind == TYPE_ARRAY)
        return deduce_array(deduction, parameter, argument, leniency);
    if (!qualifiers_fit(parameter, argument, leniency)) return false;
    if (parameter->kind == TYPE_PARAMETER)
        return record_value(deduction, parameter->count,
                            type_with_qualifiers(deduction->sema->types, argument,
                                                 argument->qualifiers & ~parameter->qualifiers));
    if (!parameter->is_dependent && argument->kind == TYPE_SPECIALIZATION && argument->other)
        argument = argument->other;
    if (!parameter->is_dependent) return same_argument(parameter->unqualified, argument->unqualified);
    if (parameter->kind == TYPE_SPECIALIZATION) {
        if (argument->kind == TYPE_RECORD && (leniency & MATCH_DERIVED))
            return deduce_from_class(deduction, parameter, argument->decl);
        return deduce_specialization(deduction, parameter, argument, false);
    }
    if (parameter->kind != argument->kind) return false;
    if (parameter->base && (parameter->base->kind == TYPE_POINTER || parameter->kind != TYPE_POINTER))
        leniency &= ~MATCH_DERIVED;
    switch (parameter->kind) {
    case TYPE_FUNCTION: return deduce_signature(deduction, parameter, argument, leniency);
    case TYPE_PACK: return deduce_list(deduction, parameter->list, argument->list);
    case TYPE_MEMBER_POINTER:
        return deduce_type(deduction, parameter->other, argument->other, MATCH_EXACTLY) &&
               deduce_type(deduction, parameter->base, argument->base, leniency);
    default:
        return parameter->count == argument->count &&
               deduce_type(deduction, parameter->base, argument->base, leniency);
    }
}

// [temp.deduct.call]/2-4.
static bool deduce_from_value(Deduction *deduction, Type *parameter, Type *argument, bool is_lvalue) {
    TypeTable *types = deduction->sema->types;
    if (!type_is_reference(parameter))
        return deduce_type(deduction, parameter->unqualified, type_decayed(types, argument),
                           MATCH_MORE_QUALIFIED | MATCH_DERIVED);
    Type *referent = parameter->base;
    bool forwards = parameter->kind == TYPE_RVALUE_REFERENCE && referent->kind == TYPE_PARAMETER &&
                    !referent->qualifiers && referent->count >= deduction->class_parameter_count;
    if (forwards && is_lvalue) argument = type_reference(types, argument, false);
    return deduce_type(deduction, referent, argument, MATCH_MORE_QUALIFIED | MATCH_DERIVED);
}

static bool deduce_from_function(Deduction *deduction, Type *parameter, const Overloads *overloads,
                                 Decl *function) {
    Sema *sema = deduction->sema;
    if (!resolve_result(sema, function, function->location)) return false;
    function_is_noexcept(sema, function);
    Type *type = function->type;
    if (function_has_this(function))
        type = type_member_pointer(sema, type, function->parent->type);
    else if (overloads->is_address)
        type = type_pointer(sema->types, type);
    return deduce_from_value(deduction, parameter, type, type->kind == TYPE_FUNCTION);
}

// [temp.deduct.call]/6: an overload set counts only if exactly one of its functions fits.
static bool deduce_from_overloads(Deduction *deduction, Type *parameter, const Expr *argument) {
    Sema *sema = deduction->sema;
    const Overloads *overloads = argument->overloads;
    Deduction best = {0};
    each_overload(binding, &overloads->lookup) {
        Decl *function = binding->decl;
        if (function->kind == DECL_TEMPLATE && !overloads->written) return true;
        if (function->kind != DECL_TEMPLATE && overloads->written) continue;
        Trial trial;
        trial_begin(sema, &trial);
        if (overloads->written)
            function = deduce_function(sema, function, overloads->written, NULL, argument->location);
        Deduction attempt = deduction_copy(deduction);
        bool fits = function && deduce_from_function(&attempt, parameter, overloads, function);
        if (!trial_end(sema, &trial) || !fits) continue;
        if (best.values && memcmp(best.values, attempt.values, deduction->count * sizeof(Type *)) != 0)
            return true;
        best = attempt;
    }
    if (best.values) memcpy(deduction->values, best.values, deduction->count * sizeof(Type *));
    return true;
}

static bool deduce_from_braces(Deduction *deduction, Type *parameter, const Expr *braces) {
    Sema *sema = deduction->sema;
    Type *whole = type_without_reference(parameter);
    Type *element = whole->kind == TYPE_ARRAY ? whole->base : initializer_list_element(sema, whole);
    if (!element || !braces->arguments.count) return true;
    list_each(value, braces->arguments) if (!deduce_from_argument(deduction, element, value)) return false;
    if (whole->kind != TYPE_ARRAY || !whole->other) return true;
    return deduce_type(deduction, whole->other,
                       untyped_value(sema, TYPE_UNSIGNED_LONG, braces->arguments.count), MATCH_EXACTLY);
}

bool is_deducible(const Type *type) {
    if (!type || !type->is_dependent || is_undeduced_context(type) || type->kind == TYPE_AUTO) return false;
    if (type->kind == TYPE_PARAMETER) return type->count >= 0;
    list_each(part, type->list) if (is_deducible(part)) return true;
    return is_deducible(type->base) || is_deducible(type->other);
}

bool leaves_undeduced(const Deduction *deduction, const Type *type) {
    if (!type || !type->is_dependent) return false;
    if (type->kind == TYPE_PARAMETER)
        return type->count >= 0 && type->count < deduction->count && !deduction->values[type->count] &&
               !deduction->header->parameters.items[type->count].is_pack;
    list_each(part, type->list) if (leaves_undeduced(deduction, part)) return true;
    return leaves_undeduced(deduction, type->base) || leaves_undeduced(deduction, type->other);
}

bool deduce_from_argument(Deduction *deduction, Type *parameter, Expr *argument) {
    if (!is_deducible(parameter) || argument->kind == EXPR_DESIGNATED) return true;
    if (argument->kind == EXPR_BRACES) return deduce_from_braces(deduction, parameter, argument);
    if (argument->kind == EXPR_OVERLOADS) return deduce_from_overloads(deduction, parameter, argument);
    return deduce_from_value(deduction, parameter, argument->type, argument->category == LVALUE);
}

bool deduce_from_arguments(Deduction *deduction, TypeList parameters, ExprList arguments) {
    uint32_t next = 0;
    list_each(parameter, parameters) {
        if (parameter->kind == TYPE_EXPANSION) {
            if (parameter_index + 1 < parameters.count) continue;
            return deduce_expansion(
                deduction, parameter->base,
                (Elements){.values = arguments.items + next, .count = arguments.count - next});
        }
        if (next == arguments.count) continue;
        if (!deduce_from_argument(deduction, parameter, arguments.items[next++])) return false;
    }
    return true;
}
