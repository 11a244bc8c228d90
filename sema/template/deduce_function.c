// From a function template and its use to a specialisation ([temp.deduct]).
#include "sema/constraint/constraint.h"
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

// [temp.deduct.type]/20: a value that was deduced from another template's argument must have its parameter's
// type.
static Type *checked_element(Deduction *deduction, Decl *template, TypeList earlier, Argument argument) {
    Sema *sema = deduction->sema;
    Type *value = argument.type;
    bool is_typed = value->kind == TYPE_VALUE && value->variant != VALUE_OF_ANY_TYPE;
    if (value->kind == TYPE_VALUE && !is_typed)
        argument.type = type_value(sema->types, value->base, value->count);
    Type *converted = convert_argument(sema, template, deduction->header, earlier, argument);
    if (!converted || !is_typed || converted->base == value->base || deduction->rival ||
        !type_is_integral(value->base))
        return converted;
    sema_error(sema, argument.location, "the deduced value has type '%T', not '%T'", value->base,
               converted->base);
    return NULL;
}

static Type *checked_value(Deduction *deduction, Decl *template, TypeList earlier, Type *value,
                           Location location) {
    Sema *sema = deduction->sema;
    Argument argument = {.type = value, .location = location};
    if (value->kind != TYPE_PACK) return checked_element(deduction, template, earlier, argument);
    const SyntaxTemplateParameter *parameter = &deduction->header->parameters.items[earlier.count];
    if (parameter->kind == PARAMETER_TYPE) return value;
    TypeList elements = {0};
    list_each(element, value->list) {
        Type *checked =
            checked_element(deduction, template, earlier,
                            (Argument){.type = element, .location = location, .element = element_index});
        if (!checked) return NULL;
        list_push(sema->arena, &elements, checked);
    }
    // The type of an empty pack is substituted all the same, as in `enable_if_t<condition, int>...`.
    bool is_substituted = !elements.count && parameter->kind == PARAMETER_VALUE;
    if (is_substituted &&
        value_parameter_type(sema, template, deduction->header, earlier, argument)->kind == TYPE_ERROR)
        return NULL;
    return type_pack(sema->types, elements);
}

// Null if it can't be told. An `auto` of the rival's stands for a type that is like no other.
static Type *type_of_value(const Deduction *deduction, const Type *value) {
    if (value->kind == TYPE_PACK && value->list.count) value = value->list.items[0];
    if (value->kind == TYPE_EXPANSION) value = value->base;
    if (value->kind == TYPE_VALUE) return value->base;
    const Header *rival = deduction->rival;
    if (value->kind != TYPE_PARAMETER || !rival || value->count < 0 ||
        value->count >= rival->parameters.count ||
        rival->parameters.items[value->count].kind != PARAMETER_VALUE)
        return NULL;
    Type *type = own_parameter_type(deduction->sema, rival, (uint32_t)value->count);
    return type->kind == TYPE_AUTO
               ? type_intern(deduction->sema->types, (Type){.kind = TYPE_DECLTYPE, .base = (Type *)value})
               : type;
}

// [temp.deduct.type]/13: in `template <class T, T value>`, the value tells its type.
bool deduce_value_types(Deduction *deduction) {
    list_each(parameter, deduction->header->parameters) {
        const Type *value = parameter.kind == PARAMETER_VALUE ? deduction->values[parameter_index] : NULL;
        Type *given = value ? type_of_value(deduction, value) : NULL;
        if (!given || (parameter.type->specifiers.kind == SPECIFIED_BASIC && !deduction->rival)) continue;
        Type *declared = own_parameter_type(deduction->sema, deduction->header, parameter_index);
        if (find_placeholder(declared)) continue;
        if (leaves_undeduced(deduction, declared) ||
            (deduction->rival && value->kind != TYPE_VALUE && !declared->is_dependent &&
             given->kind == TYPE_DECLTYPE))
            if (!deduce_type(deduction, declared, given, MATCH_EXACTLY)) return false;
    }
    return true;
}

bool finish_deduction(Deduction *deduction, Decl *template, TypeList *arguments, Location location) {
    Sema *sema = deduction->sema;
    bool has_defaults = deduction->header == template->pattern->header;
    if (!deduce_value_types(deduction))
        return refuse(sema, deduction, "a value has another type than its parameter", location);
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

static bool deduce_all(Deduction *deduction, Decl *template, TypeList *arguments, Location location) {
    return finish_deduction(deduction, template, arguments, location) &&
           check_constraints(deduction->sema, template, template->pattern->declaration, *arguments, location);
}

static Decl *specialize(Deduction *deduction, Decl *template, Location location) {
    TypeList arguments;
    if (!deduce_all(deduction, template, &arguments, location)) return NULL;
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

// CWG 2369: constraints come before the conversions, which may need this very function. Without any, the
// conversions are tried first, which spares the default arguments.
static Decl *specialize_for_call(Deduction *deduction, Decl *template, ExprList arguments,
                                 Location location) {
    Sema *sema = deduction->sema;
    // A converting constructor may not convert its argument in turn, and to try would never end.
    bool may_convert =
        template->pattern->prototype->function->kind == FUNCTION_CONSTRUCTOR && arguments.count == 1;
    TypeList parameters = may_convert ? (TypeList){0} : template_signature(sema, template)->list, values;
    bool waits = is_constrained(constrained_pattern(template->pattern->declaration));
    if (!(waits || plain_parameters_fit(sema, parameters, arguments, location)) ||
        !deduce_all(deduction, template, &values, location) ||
        (waits && !plain_parameters_fit(sema, parameters, arguments, location)))
        return NULL;
    return function_instance(sema, template, values, location);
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
        return check_constraints(sema, template, pattern->declaration, given, location)
                   ? function_instance(sema, template, given, location)
                   : NULL;
    Type *signature = signature_for_call(sema, template, given, location);
    if (!signature || signature->kind == TYPE_ERROR)
        return refuse(sema, NULL, "its signature is not valid", location);
    Deduction deduction = deduction_new(sema, pattern->header);
    deduction.is_for_function = true;
    if (pattern->deduced_class)
        deduction.class_parameter_count = pattern->deduced_class->pattern->header->parameters.count;
    if (!deduce_from_arguments(&deduction, signature->list, arguments))
        return refuse(sema, &deduction, "could not match its parameters against the arguments", location);
    list_each(argument, given) {
        Type **value = &deduction.values[argument_index];
        *value = argument->kind == TYPE_PACK ? joined_packs(sema, argument, *value) : argument;
    }
    if (pattern->deduced_class) apply_presets(&deduction, pattern->deduced_class->pattern);
    return specialize_for_call(&deduction, template, arguments, location);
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
    deduction.is_for_function = true;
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
