// From a function template and its use to a specialisation ([temp.deduct]).
#include "sema/declaration/declaration.h"
#include "sema/overload/overload.h"
#include "sema/template/parts.h"

static Decl *refuse(Sema *sema, const Deduction *deduction, const char *reason, Location location) {
    sema_error(sema, location, "%s", deduction && deduction->conflict ? deduction->conflict : reason);
    return NULL;
}

// The first pack takes all that remains.
static bool convert_explicit(Sema *sema, Decl *template, const ArgumentList *written, TypeList *given,
                             Location location) {
    const Header *header = template->pattern->header;
    ArgumentList rest = written ? *written : (ArgumentList){0};
    while (rest.count) {
        if (given->count == header->parameters.count)
            return refuse(sema, NULL, "too many template arguments", location);
        bool is_pack = header->parameters.items[given->count].is_pack;
        Type *argument = is_pack ? convert_pack(sema, template, header, *given, rest)
                                 : convert_argument(sema, template, header, *given, *rest.items++);
        if (!argument) return false;
        list_push(sema->arena, given, argument);
        rest.count = is_pack ? 0 : rest.count - 1;
    }
    return true;
}

static Type *checked_value(Deduction *deduction, Decl *template, TypeList earlier, Type *value,
                           Location location) {
    Sema *sema = deduction->sema;

    if (value->kind != TYPE_PACK)
        return convert_argument(sema, template, deduction->header, earlier,
                                (Argument){.type = value, .location = location});
    ArgumentList elements = {0};
    list_each(element, value->list)
        list_push(sema->arena, &elements, (Argument){.type = element, .location = location});
    bool is_value = deduction->header->parameters.items[earlier.count].kind == PARAMETER_VALUE;
    if (elements.count || !is_value)
        return convert_pack(sema, template, deduction->header, earlier, elements);
    // The type of an empty pack is substituted all the same, as in `enable_if_t<condition, int>...`.
    return value_parameter_type(sema, template, deduction->header, earlier, location)->kind == TYPE_ERROR
               ? NULL
               : value;
}

// [temp.deduct.type]/13: in `template <class T, T value>`, the value tells its type.
static void deduce_value_types(Deduction *deduction) {
    list_each(parameter, deduction->header->parameters) {
        const Type *value = deduction->values[parameter_index];
        if (parameter.kind != PARAMETER_VALUE || !value || value->kind != TYPE_VALUE) continue;
        const SyntaxSpecifiers *specifiers = &parameter.type->specifiers;
        if (specifiers->kind != SPECIFIED_NAME || specifiers->name->qualifier ||
            parameter.type->declarator.derivations)
            continue;
        list_each(other, deduction->header->parameters) {
            Type **type = &deduction->values[other_index];
            if (other.kind == PARAMETER_TYPE && other.name == specifiers->name->identifier &&
                !other.is_pack && !*type)
                *type = value->base;
        }
    }
}

bool finish_deduction(Deduction *deduction, Decl *template, TypeList *arguments, Location location) {
    Sema *sema = deduction->sema;
    bool has_defaults = deduction->header == template->pattern->header;
    deduce_value_types(deduction);
    *arguments = (TypeList){deduction->values, 0, deduction->count};
    list_each(parameter, deduction->header->parameters) {
        Type *value = deduction->values[parameter_index];
        if (!value && parameter.is_pack) value = type_pack(sema->types, (TypeList){0});
        if (value)
            value = checked_value(deduction, template, *arguments, value, location);
        else if (has_defaults && template->pattern->defaults[parameter_index].syntax)
            value = default_argument(sema, template, *arguments, location);
        else
            sema_error(sema, location, "couldn't infer template argument '%I'", parameter.name);
        if (!value) return false;
        arguments->items[arguments->count++] = value;
    }
    return true;
}

static Decl *specialize(Deduction *deduction, Decl *template, Location location) {
    TypeList arguments;
    if (!finish_deduction(deduction, template, &arguments, location)) return NULL;
    return function_instance(deduction->sema, template, arguments, location);
}

// From the syntax, so that a hopeless candidate's signature need not be worked out.
static const char *count_mismatch(const Decl *template, uint32_t count) {
    const SyntaxDerivation *syntax = function_derivation(&template->pattern->declaration->declarator);
    if (!syntax) return NULL;
    uint32_t least = 0;
    bool is_unbounded = syntax->is_variadic;
    list_each(parameter, syntax->parameters) {
        const SyntaxType *type = &parameter->type;
        bool may_be_void =
            syntax->parameters.count == 1 && !type->declarator.name && !type->declarator.derivations;
        is_unbounded |= type->declarator.is_pack;
        least += !type->declarator.is_pack && !parameter->default_value && !may_be_void;
    }
    if (count < least) return "too few arguments";
    return !is_unbounded && count > syntax->parameters.count ? "too many arguments" : NULL;
}

// [temp.deduct.call]/10: parameters that depend on nothing are checked before anything is substituted.
static bool plain_parameters_fit(Sema *sema, TypeList parameters, ExprList arguments, Location location) {
    list_each(parameter, parameters) {
        if (parameter->kind == TYPE_EXPANSION || parameter_index == arguments.count) break;
        Expr *argument = arguments.items[parameter_index];
        if (parameter->is_dependent || implicit_conversion(sema, argument, parameter, true).rank != RANK_NONE)
            continue;
        sema_error(sema, location, "no known conversion from '%T' to '%T' for argument %d", argument->type,
                   parameter, (int)parameter_index + 1);
        return false;
    }
    return true;
}

static Type *joined_packs(Sema *sema, const Type *first, const Type *second) {
    TypeList elements = {0};
    list_each(element, first->list) list_push(sema->arena, &elements, element);
    if (second) list_each(element, second->list) list_push(sema->arena, &elements, element);
    return type_pack(sema->types, elements);
}

// [temp.arg.explicit]/9: deduction may extend a pack that was given.
static Type *signature_for_call(Sema *sema, Decl *template, TypeList given, Location location) {
    if (!given.count) return template_signature(sema, template);
    TypeList open = {arena_copy(sema->arena, given.items, given.count * sizeof(Type *)), given.count,
                     given.count};
    Type **last = &open.items[open.count - 1];
    if ((*last)->kind == TYPE_PACK)
        *last = joined_packs(sema, *last,
                             template->pattern->header->identity->slots.items[open.count - 1].argument);
    return signature_with(sema, template, open, location);
}

Decl *deduce_call(Sema *sema, Decl *template, const ArgumentList *written, ExprList arguments,
                  Location location) {
    const Template *pattern = template->pattern;
    const char *mismatch = count_mismatch(template, arguments.count);
    if (mismatch) return refuse(sema, NULL, mismatch, location);
    TypeList given = {0};
    if (!convert_explicit(sema, template, written, &given, location)) return NULL;
    if (given.count == pattern->header->parameters.count && given.items[given.count - 1]->kind != TYPE_PACK)
        return function_instance(sema, template, given, location);
    Type *signature = signature_for_call(sema, template, given, location);
    if (!signature || signature->kind == TYPE_ERROR)
        return refuse(sema, NULL, "its signature is not valid", location);
    Deduction deduction = deduction_new(sema, pattern->header);
    if (pattern->deduced_class)
        deduction.class_parameter_count = pattern->deduced_class->pattern->header->parameters.count;
    if (!deduce_from_arguments(&deduction, signature->list, arguments))
        return refuse(sema, &deduction, "could not match its parameters against the arguments", location);
    // A converting constructor may not convert its argument in turn, and to try would never end.
    bool may_convert = pattern->prototype->function->kind == FUNCTION_CONSTRUCTOR && arguments.count == 1;
    if (!may_convert &&
        !plain_parameters_fit(sema, template_signature(sema, template)->list, arguments, location))
        return NULL;
    list_each(argument, given) {
        Type **value = &deduction.values[argument_index];
        *value = argument->kind == TYPE_PACK ? joined_packs(sema, argument, *value) : argument;
    }
    return specialize(&deduction, template, location);
}

// [temp.deduct.type]/10: a forwarding reference that meets an lvalue reference stands for the whole of it.
static TypeList forwarded_parameters(Sema *sema, TypeList parameters, TypeList wanted) {
    TypeList adjusted = {0};
    list_each(parameter, parameters) {
        bool forwards = parameter->kind == TYPE_RVALUE_REFERENCE && parameter->base->kind == TYPE_PARAMETER &&
                        !parameter->base->qualifiers;
        bool meets_lvalue =
            parameter_index < wanted.count && wanted.items[parameter_index]->kind == TYPE_LVALUE_REFERENCE;
        list_push(sema->arena, &adjusted, forwards && meets_lvalue ? parameter->base : parameter);
    }
    return adjusted;
}

static bool deduce_from_type(Deduction *deduction, Type *signature, Type *type) {
    if (signature->kind == TYPE_ERROR || ((signature->count ^ type->count) & ~FUNCTION_NOEXCEPT))
        return false;
    if (is_deducible(signature->base) && !find_placeholder(signature->base) &&
        !deduce_type(deduction, signature->base, type->base, MATCH_EXACTLY))
        return false;
    return deduce_list(deduction, forwarded_parameters(deduction->sema, signature->list, type->list),
                       type->list);
}

Decl *deduce_function(Sema *sema, Decl *template, const ArgumentList *written, Type *type,
                      Location location) {
    TypeList given = {0};
    if (!convert_explicit(sema, template, written, &given, location)) return NULL;
    Deduction deduction = deduction_new(sema, template->pattern->header);
    list_each(argument, given) deduction.values[argument_index] = argument;
    if (type && given.count < deduction.count &&
        !deduce_from_type(&deduction, template_signature(sema, template), type))
        return refuse(sema, &deduction, "could not match its type against the one wanted", location);
    return specialize(&deduction, template, location);
}

// [temp.deduct.conv].
Decl *deduce_conversion(Sema *sema, Decl *template, Type *target, Location location) {
    Type *signature = template_signature(sema, template);
    if (signature->kind == TYPE_ERROR) return refuse(sema, NULL, "its signature is not valid", location);
    Type *result = type_without_reference(signature->base);
    bool keeps_qualifiers = type_is_reference(target) && type_is_reference(signature->base);
    if (!type_is_reference(target)) result = type_decayed(sema->types, result);
    Type *wanted = type_without_reference(target);
    Deduction deduction = deduction_new(sema, template->pattern->header);
    if (!deduce_type(&deduction, keeps_qualifiers ? result : result->unqualified,
                     keeps_qualifiers ? wanted : wanted->unqualified, MATCH_LESS_QUALIFIED))
        return refuse(sema, &deduction, "could not match its result against the type wanted", location);
    return specialize(&deduction, template, location);
}
