// Template arguments: from syntax to canonical form, checked against their parameters ([temp.arg]).
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/parts.h"

static Type *argument_error(Sema *sema) { return expr_invalid(sema)->type; }

bool any_dependent(TypeList types) {
    list_each(type, types) if (type->is_dependent) return true;
    return false;
}

TypeList flatten_arguments(Sema *sema, TypeList arguments) {
    bool has_pack = false;
    list_each(argument, arguments) has_pack |= argument->kind == TYPE_PACK;
    if (!has_pack) return arguments;
    if (arguments.count == 1) return arguments.items[0]->list;
    TypeList flat = {0};
    list_each(argument, arguments) {
        if (argument->kind == TYPE_PACK)
            list_each(element, argument->list) list_push(sema->arena, &flat, element);
        else
            list_push(sema->arena, &flat, argument);
    }
    return flat;
}

// A value parameter that is passed on as it is needs no expression.
static Type *forwarded_value(Sema *sema, const SyntaxExpr *syntax) {
    if (syntax->kind != SYNTAX_NAME || syntax->name->qualifier || syntax->name->has_arguments) return NULL;
    const Slot *slot = find_slot(sema->context.scope, syntax->name->identifier);
    if (!slot || slot->is_pack || slot->kind != PARAMETER_VALUE) return NULL;
    sema->dependence |= DEPENDS_ON_VALUE;
    return slot->argument;
}

static Argument walk_argument(Sema *sema, const SyntaxExpr *syntax) {
    Argument argument = {.location = syntax->token->location};
    if (syntax->kind == SYNTAX_TYPE)
        argument.type = resolve_type(sema, syntax->type);
    else if (is_dependent_expression(sema, syntax))
        argument.type = folded_term(sema, term_of(sema, syntax), argument.location);
    else
        argument.type = forwarded_value(sema, syntax);
    if (syntax->kind == SYNTAX_TYPE && syntax->type->specifiers.kind == SPECIFIED_NAME &&
        argument.type->kind == TYPE_RECORD) {
        const SyntaxName *name = syntax->type->specifiers.name;
        argument.may_be_injected = !name->has_arguments && name->identifier == argument.type->decl->name;
    }
    if (argument.type) return argument;
    argument.value = walk_constant(sema, syntax);
    if (is_invalid(argument.value)) argument.type = argument_error(sema);
    return argument;
}

static bool add_argument(Sema *sema, ArgumentList *arguments, Argument argument) {
    list_push(sema->scratch, arguments, argument);
    return !argument.type || argument.type->kind != TYPE_ERROR;
}

static bool add_expansion(Sema *sema, ArgumentList *arguments, const SyntaxExpr *syntax) {
    Expansion expansion;
    if (!expansion_begin(sema, syntax->mentions, &expansion, syntax->token->location)) return false;
    for (uint32_t index = 0; index < expansion.count; index++) {
        bool is_open = expansion_enter(sema, &expansion, index);
        Argument argument = walk_argument(sema, syntax->left);
        scope_pop(sema);
        if (is_open && argument.type && argument.type->kind != TYPE_ERROR)
            argument.type = type_expansion(sema, argument.type);
        if (!add_argument(sema, arguments, argument)) return false;
    }
    return true;
}

bool walk_template_arguments(Sema *sema, SyntaxList syntax, ArgumentList *arguments) {
    ExprList *lengths = sema->context.array_lengths;
    sema->context.array_lengths = NULL;
    unsigned outer = dependence_begin(sema);
    bool is_valid = true;
    list_each(argument, syntax) {
        is_valid = argument->kind == SYNTAX_EXPANSION
                       ? add_expansion(sema, arguments, argument)
                       : add_argument(sema, arguments, walk_argument(sema, argument));
        if (!is_valid) break;
    }
    dependence_end_as(sema, outer, DEPENDS_ON_TYPE);
    sema->context.array_lengths = lengths;
    return is_valid;
}

bool add_head_defaults(Sema *sema, const Lookup *parameter, ArgumentList *arguments) {
    Header head = *parameter->slot->head;
    head.enclosing = parameter->scope;
    list_each(argument, *arguments) if (argument.type && argument.type->kind == TYPE_EXPANSION) return true;
    Scope *saved = sema->context.scope;
    bool is_valid = true;
    while (is_valid && arguments->count < head.parameters.count &&
           head.parameters.items[arguments->count].default_value) {
        sema->context.scope = bind_arguments(sema, &head, arguments_as_written(sema, *arguments));
        is_valid = add_argument(sema, arguments,
                                walk_argument(sema, head.parameters.items[arguments->count].default_value));
    }
    sema->context.scope = saved;
    return is_valid;
}

static Type *natural_argument(Sema *sema, Argument argument) {
    if (argument.type) return argument.type;
    // Only a parameter's type could tell what these mean.
    if (is_unresolved(argument.value) && sema->context.scope->is_dependent)
        return opaque_term(sema, argument.location);
    Expr *value = resolved(sema, argument.value);
    return is_invalid(value) ? value->type
                             : converted_value(sema, type_decayed(sema->types, value->type), value);
}

TypeList arguments_as_written(Sema *sema, ArgumentList arguments) {
    TypeList types = {0};
    list_each(argument, arguments) {
        Type *type = natural_argument(sema, argument);
        list_push(sema->arena, &types,
                  type->kind == TYPE_AUTO && type->decl ? type_of_template(sema, type->decl) : type);
    }
    return types;
}

Type *parameter_element_type(Sema *sema, const SyntaxTemplateParameter *parameter, uint32_t element) {
    Location location = parameter->token->location;
    Expansion expansion = {0};
    if (parameter->is_pack && parameter->type->specifiers.kind != SPECIFIED_BASIC &&
        !expansion_find(sema, mentions_of_type(sema->arena, parameter->type), NULL, &expansion, location))
        return argument_error(sema);
    if (expansion.packs.count && !expansion.count && !element) return basic_type(sema, TYPE_INT);
    if (expansion.packs.count && element >= expansion.count)
        return expr_error(sema, location, "too many template arguments for '%I'", parameter->name)->type;
    if (expansion.packs.count) expansion_enter(sema, &expansion, element);
    Type *type = adjusted_parameter(sema, resolve_type(sema, parameter->type));
    if (expansion.packs.count) scope_pop(sema);
    return type->unqualified;
}

Type *value_parameter_type(Sema *sema, Decl *template, const Header *header, TypeList earlier,
                           Argument argument) {
    const SyntaxTemplateParameter *parameter = &header->parameters.items[earlier.count];
    if (parameter->type->specifiers.kind == SPECIFIED_BASIC && !parameter->type->declarator.derivations)
        return resolve_type(sema, parameter->type)->unqualified;
    Suspension saved;
    if (!enter_substitution(sema, &saved, template, scope_of_parameter(sema, header, earlier, earlier.count),
                            argument.location))
        return argument_error(sema);
    Type *type = parameter_element_type(sema, parameter, argument.element);
    leave_instantiation(sema, &saved);
    return type;
}

// [temp.arg.nontype]/1: as in `auto x = value`, or with a class template in the place of `auto`.
static Type *deduced_parameter_type(Sema *sema, Type *type, Expr *value) {
    if (type->kind == TYPE_AUTO && type->decl)
        return deduce_class(sema, type, INITIALIZER_EQUALS, one_expr(sema, value), value->location)
            ->unqualified;
    return adjusted_parameter(sema, deduce_placeholder(sema, type, value, false))->unqualified;
}

static bool may_be_value(const Sema *sema, const Type *given) {
    if (given->kind == TYPE_EXPANSION) return may_be_value(sema, given->base);
    return !given->qualifiers &&
           (given->kind == TYPE_TERM || given->kind == TYPE_PARAMETER || given->kind == TYPE_VALUE);
}

static Type *convert_value(Sema *sema, Decl *template, const Header *header, TypeList earlier,
                           Argument argument) {
    Type *given = argument.type;
    if (given && given->is_dependent && may_be_value(sema, given)) return given;
    if (given && given->kind != TYPE_VALUE)
        return expr_error(sema, argument.location,
                          "template argument for a non-type parameter must be an expression")
            ->type;
    Type *type = value_parameter_type(sema, template, header, earlier, argument);
    if (type->kind == TYPE_ERROR) return type;
    if (type->is_dependent || (given && given->base == type)) return natural_argument(sema, argument);
    Expr *value = given ? argument_value(sema, given, argument.location) : argument.value;
    if (find_placeholder(type)) type = deduced_parameter_type(sema, type, value);
    return type->kind == TYPE_ERROR ? type : converted_value(sema, type, value);
}

static Type *convert_template(Sema *sema, Argument argument) {
    Type *type = argument.type;
    if (type && (type->kind == TYPE_TEMPLATE || type->is_dependent)) return type;
    if (type && type->kind == TYPE_AUTO && type->decl) return type_of_template(sema, type->decl);
    // [temp.local]/1: the injected name of a specialisation also names its template.
    if (type && argument.may_be_injected && type->decl->template)
        return type_of_template(sema, type->decl->template);
    return expr_error(sema, argument.location,
                      "template argument must be a class template or an alias template")
        ->type;
}

static Type *convert_type(Sema *sema, Argument argument) {
    Type *type = argument.type;
    if (!type || type->kind == TYPE_VALUE || type->kind == TYPE_TERM)
        return expr_error(sema, argument.location, "template argument for a type parameter must be a type")
            ->type;
    const Type *placeholder = type->kind == TYPE_TEMPLATE ? type : find_placeholder(type);
    if (!placeholder) return type;
    if (!placeholder->decl)
        return expr_error(sema, argument.location, "'auto' is not allowed in a template argument")->type;
    return expr_error(sema, argument.location, "use of template '%Q' requires template arguments",
                      placeholder->decl)
        ->type;
}

static bool takes_same_values(Sema *sema, const Header *wanted, uint32_t index, const Header *given,
                              uint32_t other) {
    Type *first = own_parameter_type(sema, wanted, index), *second = own_parameter_type(sema, given, other);
    return first == second || first->is_dependent || second->is_dependent || find_placeholder(first) ||
           find_placeholder(second);
}

// [temp.arg.template]/3. A pack meets all the parameters that remain.
static bool takes_same_kinds(Sema *sema, const Header *wanted, const Template *template) {
    const Header *given = template->header;
    uint32_t count = wanted->parameters.count, other = given->parameters.count;
    for (uint32_t index = 0; count && other && (index < count || index < other); index++) {
        const SyntaxTemplateParameter *first = &wanted->parameters.items[index < count ? index : count - 1];
        const SyntaxTemplateParameter *second = &given->parameters.items[index < other ? index : other - 1];
        if (index >= other && !second->is_pack) return first->is_pack;
        if (index >= count && !first->is_pack) return second->is_pack || template->defaults[index].syntax;
        if (first->kind == PARAMETER_VALUE && second->kind == PARAMETER_VALUE &&
            !takes_same_values(sema, wanted, first - wanted->parameters.items, given,
                               second - given->parameters.items))
            return false;
        if (first->kind != second->kind &&
            !(first->is_pack && index >= count && index < other && template->defaults[index].syntax) &&
            !(first->is_pack && second->default_value))
            return false;
    }
    return true;
}

Type *convert_argument(Sema *sema, Decl *template, const Header *header, TypeList earlier,
                       Argument argument) {
    if (argument.type && argument.type->kind == TYPE_ERROR) return NULL;
    ParameterKind kind = header->parameters.items[earlier.count].kind;
    Type *type = kind == PARAMETER_TYPE    ? convert_type(sema, argument)
                 : kind == PARAMETER_VALUE ? convert_value(sema, template, header, earlier, argument)
                                           : convert_template(sema, argument);
    const Header *wanted = header->identity->slots.items[earlier.count].head;
    if (wanted && type->kind == TYPE_TEMPLATE && !takes_same_kinds(sema, wanted, type->decl->pattern))
        type = expr_error(sema, argument.location,
                          "'%T' has different template parameters than its template template parameter", type)
                   ->type;
    return type->kind == TYPE_ERROR ? NULL : type;
}

Type *default_argument(Sema *sema, Decl *template, TypeList earlier, Location location) {
    const DefaultArgument *given = &template->pattern->defaults[earlier.count];
    Suspension saved;
    if (!enter_substitution(sema, &saved, template,
                            scope_of_parameter(sema, given->header, earlier, earlier.count), location))
        return NULL;
    Type *type = convert_argument(sema, template, given->header, earlier, walk_argument(sema, given->syntax));
    leave_instantiation(sema, &saved);
    return type;
}

Type *convert_pack(Sema *sema, Decl *template, const Header *header, TypeList earlier, ArgumentList written) {
    TypeList elements = {0};
    list_each(argument, written) {
        argument.element = argument_index;
        Type *element = convert_argument(sema, template, header, earlier, argument);
        if (!element) return NULL;
        list_push(sema->arena, &elements, element);
    }
    return type_pack(sema->types, elements);
}

// [temp.param]/15: a pack of values whose type expands an enclosing pack is as long as that, so more may
// follow.
static uint32_t inner_pack_length(Sema *sema, const Header *header, TypeList earlier, uint32_t most) {
    const SyntaxTemplateParameter *parameter = &header->parameters.items[earlier.count];
    if (parameter->kind != PARAMETER_VALUE) return most;
    Scope *saved = sema->context.scope;
    sema->context.scope = scope_of_parameter(sema, header, earlier, earlier.count);
    Expansion expansion = {0};
    expansion_find(sema, mentions_of_type(sema->arena, parameter->type), NULL, &expansion,
                   parameter->token->location);
    sema->context.scope = saved;
    return expansion.packs.count && !expansion.is_unresolved && expansion.count < most ? expansion.count
                                                                                       : most;
}

static bool refuse_count(Sema *sema, const Decl *template, const char *how_many, Location location) {
    sema_error(sema, location, "too %s template arguments for '%Q'", how_many, template);
    sema_note(sema, template->location, "template is declared here");
    return false;
}

bool match_arguments(Sema *sema, Decl *template, ArgumentList written, TypeList *matched, Location location) {
    const Header *header = template->pattern->header;
    *matched =
        (TypeList){arena_array(sema->arena, Type *, header->parameters.count), 0, header->parameters.count};
    list_each(parameter, header->parameters) {
        Type *argument;
        if (parameter.is_pack) {
            ArgumentList own = written;
            if (parameter_index + 1 < header->parameters.count)
                own.count = inner_pack_length(sema, header, *matched, written.count);
            argument = convert_pack(sema, template, header, *matched, own);
            written.items += own.count;
            written.count -= own.count;
        } else if (!written.count) {
            if (!template->pattern->defaults[parameter_index].syntax)
                return refuse_count(sema, template, "few", location);
            argument = default_argument(sema, template, *matched, location);
        } else if (written.items->type && written.items->type->kind == TYPE_EXPANSION) {
            TypeList rest = arguments_as_written(sema, written);
            list_each(type, rest) list_push(sema->arena, matched, type);
            return true;
        } else {
            argument = convert_argument(sema, template, header, *matched, *written.items++);
            written.count--;
        }
        if (!argument) return false;
        list_push(sema->arena, matched, argument);
    }
    // An expansion that is left over may yet prove empty.
    list_each(extra, written) if (!extra.type || extra.type->kind != TYPE_EXPANSION) return refuse_count(
        sema, template, "many", location);
    return true;
}
