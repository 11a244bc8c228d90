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
static Type *forwarded_value(const Sema *sema, const SyntaxExpr *syntax) {
    if (syntax->kind != SYNTAX_NAME || syntax->name->qualifier || syntax->name->has_arguments) return NULL;
    const Slot *slot = find_slot(sema->context.scope, syntax->name->identifier);
    return slot && !slot->is_pack && slot->kind == PARAMETER_VALUE ? slot->argument : NULL;
}

static Argument walk_argument(Sema *sema, const SyntaxExpr *syntax) {
    Argument argument = {.location = syntax->token->location};
    if (syntax->kind == SYNTAX_TYPE)
        argument.type = resolve_type(sema, syntax->type);
    else if (is_dependent_syntax(sema, syntax->range))
        argument.type = term_of(sema, syntax);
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
    list_push(sema->arena, arguments, argument);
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
    bool is_valid = true;
    list_each(argument, syntax) {
        is_valid = argument->kind == SYNTAX_EXPANSION
                       ? add_expansion(sema, arguments, argument)
                       : add_argument(sema, arguments, walk_argument(sema, argument));
        if (!is_valid) break;
    }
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

Expr *argument_value(Sema *sema, Type *argument, Location location) {
    if (argument->kind != TYPE_VALUE) return expr_error(sema, location, "'%T' is not a value", argument);
    Type *type = argument->base;
    Decl *decl = argument->decl;
    if (argument->other)
        return expr_integer(sema, type, (Bits)argument->other->count << 64 | (uint64_t)argument->count,
                            location);
    if (type_is_integral(type))
        return expr_integer(sema, type, bits_normalized(type, (Bits)(__int128)argument->count), location);
    if (!decl) return expr_new(sema, EXPR_ZERO, type, PRVALUE, location);
    if (decl->kind == DECL_FUNCTION && !use_function(sema, decl, location)) return expr_invalid(sema);
    if (type->kind == TYPE_MEMBER_POINTER) {
        Expr *pointer = expr_new(sema, EXPR_MEMBER_POINTER, type, PRVALUE, location);
        pointer->decl = decl;
        return pointer;
    }
    Expr *entity = decl->kind == DECL_FUNCTION ? expr_new(sema, EXPR_FUNCTION, decl->type, LVALUE, location)
                                               : name_variable(sema, decl, location);
    if (decl->kind == DECL_FUNCTION) entity->decl = decl;
    if (type_is_reference(type)) return relabeled(sema, entity, type->base, LVALUE);
    bool decays = entity->type->kind == TYPE_ARRAY && entity->type->unqualified != type->base->unqualified;
    return to_type(sema, decays ? to_prvalue(sema, entity) : expr_address(sema, entity), type);
}

static Type *value_of_constant(Sema *sema, Type *type, const Constant *constant, Location location) {
    Type shape = {.kind = TYPE_VALUE, .base = type};
    if (constant->kind == CONSTANT_INTEGER) {
        shape.count = (int64_t)constant->integer;
        if (type_is_integral(type) && bits_normalized(type, (Bits)(__int128)shape.count) != constant->integer)
            shape.other =
                type_value(sema->types, basic_type(sema, TYPE_LONG), (int64_t)(constant->integer >> 64));
    } else if (constant->kind == CONSTANT_MEMBER_POINTER && !constant->adjustment) {
        shape.decl = constant->member;
    } else if (constant->kind == CONSTANT_ADDRESS && constant->address->decl && !constant->address->offset) {
        shape.decl = constant->address->decl;
    } else if (constant->kind != CONSTANT_ZERO) {
        return expr_error(sema, location,
                          "a template argument must be an integer, or name a whole object or a function")
            ->type;
    }
    return type_intern(sema->types, shape);
}

static Type *converted_value(Sema *sema, Type *type, Expr *value) {
    Location location = value->location;
    if (value->kind == EXPR_INTEGER && value->type == type && type_size(type) <= sizeof(int64_t))
        return type_value(sema->types, type, (int64_t)value->integer);
    if (type->kind == TYPE_RECORD || type->kind == TYPE_VOID || type_is_floating(type))
        return expr_error(sema, location, "a template parameter cannot have type '%T'", type)->type;
    Usage usage = sema->context.usage;
    sema->context.usage = USAGE_CONSTANT;
    if (type_is_integer(type) && type_is_arithmetic(value->type) && value->type->unqualified != type)
        check_narrowing(sema, type, value = to_prvalue(sema, value));
    value = copy_initialize(sema, type, value);
    sema->context.usage = usage;
    if (is_invalid(value) || trial_has_failed(sema)) return argument_error(sema);
    EvaluationFailure failure = {0};
    Constant *constant = evaluate(sema, value, EVALUATE_STRICT, &failure);
    if (constant) return value_of_constant(sema, type, constant, location);
    report_not_constant(sema, location, "non-type template argument is not a constant expression", &failure);
    return argument_error(sema);
}

static Type *natural_argument(Sema *sema, Argument argument) {
    if (argument.type) return argument.type;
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

// [basic.scope.pdecl]/10: a parameter is in scope only after its own declaration, default included.
static Scope *bind_earlier(Sema *sema, const Header *header, TypeList earlier) {
    Scope *scope = bind_arguments(sema, header, earlier);
    for (uint32_t index = earlier.count; index < header->parameters.count; index++)
        scope->slots.items[index].name = NULL;
    return scope;
}

Type *value_parameter_type(Sema *sema, Decl *template, const Header *header, TypeList earlier,
                           Location location) {
    const SyntaxType *syntax = header->parameters.items[earlier.count].type;
    if (syntax->specifiers.kind == SPECIFIED_BASIC && !syntax->declarator.derivations)
        return resolve_type(sema, syntax)->unqualified;
    Suspension saved;
    if (!enter_substitution(sema, &saved, template, bind_earlier(sema, header, earlier), location))
        return argument_error(sema);
    Type *type = adjusted_parameter(sema, resolve_type(sema, syntax));
    leave_instantiation(sema, &saved);
    return type->unqualified;
}

static Type *convert_value(Sema *sema, Decl *template, const Header *header, TypeList earlier,
                           Argument argument) {
    Type *given = argument.type;
    if (given && given->is_dependent) return given;
    if (given && given->kind != TYPE_VALUE)
        return expr_error(sema, argument.location,
                          "template argument for a non-type parameter must be an expression")
            ->type;
    Type *type = value_parameter_type(sema, template, header, earlier, argument.location);
    if (type->kind == TYPE_ERROR) return type;
    if (type->is_dependent || (given && given->base == type)) return natural_argument(sema, argument);
    Expr *value = given ? argument_value(sema, given, argument.location) : argument.value;
    if (find_placeholder(type)) type = deduce_placeholder(sema, type, value, false)->unqualified;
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

// [temp.arg.template]/3, as far as the parameters are types, values or templates. A pack meets all that
// remain.
static bool takes_same_kinds(const Header *wanted, const Header *given) {
    uint32_t count = wanted->parameters.count, other = given->parameters.count;
    for (uint32_t index = 0; count && other && (index < count || index < other); index++) {
        const SyntaxTemplateParameter *first = &wanted->parameters.items[index < count ? index : count - 1];
        const SyntaxTemplateParameter *second = &given->parameters.items[index < other ? index : other - 1];
        if (index >= other && !second->is_pack) return first->is_pack;
        if (index >= count && !first->is_pack) return true;
        if (first->kind != second->kind && !second->default_value) return false;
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
    if (wanted && type->kind == TYPE_TEMPLATE && !takes_same_kinds(wanted, type->decl->pattern->header))
        type = expr_error(sema, argument.location,
                          "'%T' has different template parameters than its template template parameter", type)
                   ->type;
    return type->kind == TYPE_ERROR ? NULL : type;
}

Type *default_argument(Sema *sema, Decl *template, TypeList earlier, Location location) {
    const DefaultArgument *given = &template->pattern->defaults[earlier.count];
    Suspension saved;
    if (!enter_substitution(sema, &saved, template, bind_earlier(sema, given->header, earlier), location))
        return NULL;
    Type *type = convert_argument(sema, template, given->header, earlier, walk_argument(sema, given->syntax));
    leave_instantiation(sema, &saved);
    return type;
}

Type *convert_pack(Sema *sema, Decl *template, const Header *header, TypeList earlier, ArgumentList written) {
    TypeList elements = {0};
    list_each(argument, written) {
        Type *element = convert_argument(sema, template, header, earlier, argument);
        if (!element) return NULL;
        list_push(sema->arena, &elements, element);
    }
    return type_pack(sema->types, elements);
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
            argument = convert_pack(sema, template, header, *matched, written);
            written.count = 0;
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
