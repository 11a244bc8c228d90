// Template parameters, and the scopes that bind them.
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

Type *type_of_template(Sema *sema, Decl *template) {
    return type_intern(sema->types, (Type){.kind = TYPE_TEMPLATE, .decl = template});
}

Type *type_expansion(Sema *sema, Type *pattern) {
    return type_intern(sema->types, (Type){.kind = TYPE_EXPANSION, .base = pattern});
}

Type *type_parameter(Sema *sema, unsigned depth, int64_t index) {
    return type_intern(sema->types, (Type){.kind = TYPE_PARAMETER, .variant = depth, .count = index});
}

// A member that is defined outside its class sees the class's parameters under two sets of names.
static unsigned depth_within(const Scope *scope) {
    for (; scope->is_dependent; scope = scope->parent) {
        if (scope->kind != SCOPE_TEMPLATE || !scope->slots.count) continue;
        const Type *last = scope->slots.items[scope->slots.count - 1].argument;
        if (last && last->kind == TYPE_PACK && last->list.count) last = last->list.items[0]->base;
        if (last && last->kind == TYPE_PARAMETER) return last->variant + 1U;
    }
    return 0;
}

Header *header_new(Sema *sema, Scope *enclosing) {
    Header *header = arena_new(sema->arena, Header);
    header->enclosing = enclosing;
    header->depth = depth_within(enclosing);
    header->identity = scope_new(sema, SCOPE_TEMPLATE, enclosing, NULL);
    return header;
}

// The parameters of a template template parameter.
static const Header *walk_head(Sema *sema, Scope *enclosing, const Token *first) {
    Scope *saved = sema->context.scope;
    Header *head = header_new(sema, enclosing);
    head->depth++;
    sema->context.scope = head->identity;
    Parser parser = sema_parser(sema, first);
    do {
        SyntaxTemplateParameter parameter = read_template_parameter(&parser);
        if (!parser.failed) review_template_parameter(sema, head, &parameter);
        header_add(sema, head, parameter);
    } while (parser_accept(&parser, TOKEN_COMMA));
    sema->context.scope = saved;
    return parser.failed ? NULL : head;
}

// The type if it is cheap to tell and depends on nothing, else null.
static Type *plain_type(Sema *sema, const Header *header, const SyntaxType *syntax) {
    const SyntaxName *name = syntax->specifiers.kind == SPECIFIED_NAME ? syntax->specifiers.name : NULL;
    if (syntax->declarator.derivations || (!name && syntax->specifiers.kind != SPECIFIED_BASIC)) return NULL;
    for (const SyntaxName *part = name; part; part = part->qualifier)
        if (part->has_arguments || part->kind == NAME_DECLTYPE) return NULL;
    Context saved = sema->context;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.scope = header->identity;
    Type *type = resolve_type(sema, syntax)->unqualified;
    sema->context = saved;
    return type_is_integer(type) ? type : NULL;
}

void header_add(Sema *sema, Header *header, SyntaxTemplateParameter parameter) {
    Type *argument = type_parameter(sema, header->depth, header->parameters.count);
    if (parameter.is_pack) {
        Type *expansion = type_expansion(sema, argument);
        argument = type_pack(sema->types, (TypeList){&expansion, 1, 1});
    }
    list_push(sema->arena, &header->parameters, parameter);
    header->is_constrained |= parameter.kind == PARAMETER_TYPE && parameter.constraint;
    Slot slot = {
        .name = parameter.name, .argument = argument, .kind = parameter.kind, .is_pack = parameter.is_pack};
    if (parameter.kind == PARAMETER_VALUE && !parameter.is_pack)
        slot.value_type = plain_type(sema, header, parameter.type);
    if (parameter.kind == PARAMETER_TEMPLATE) slot.head = walk_head(sema, header->identity, parameter.head);
    scope_add_slot(sema, header->identity, slot);
}

bool invents_parameter(const SyntaxType *type) {
    const SyntaxDerivation *first = type->declarator.derivations;
    return type->specifiers.kind == SPECIFIED_AUTO && !(first && first->trailing_result);
}

Header *with_invented_parameters(Sema *sema, Header *header, const SyntaxDerivation *function) {
    list_each(parameter, function->parameters) {
        const SyntaxType *type = &parameter->type;
        if (!invents_parameter(type)) continue;
        if (!header) header = header_new(sema, sema->context.scope);
        header_add(sema, header,
                   (SyntaxTemplateParameter){.kind = PARAMETER_TYPE,
                                             .is_pack = type->declarator.is_pack,
                                             .token = type->specifiers.token,
                                             .name = invented_parameter_name(sema, &type->specifiers),
                                             .constraint = type->specifiers.name});
    }
    return header;
}

Scope *bind_arguments(Sema *sema, const Header *header, TypeList arguments) {
    Scope *scope = scope_new(sema, SCOPE_TEMPLATE, header->enclosing, NULL);
    scope->slots.capacity = header->parameters.count + header->aliases.count;
    scope->slots.items = arena_array(sema->scratch, Slot, scope->slots.capacity);
    for (uint32_t index = 0; index < header->parameters.count; index++) {
        Slot slot = header->identity->slots.items[index];
        if (index < arguments.count && arguments.items[index]) slot.argument = arguments.items[index];
        scope_add_slot(sema, scope, slot);
    }
    list_each(alias, header->aliases) scope_add_slot(sema, scope, alias);
    return scope;
}

// [basic.scope.pdecl]/10: a parameter is in scope only after its own declaration, default included.
Scope *scope_of_parameter(Sema *sema, const Header *header, TypeList arguments, uint32_t position) {
    Scope *scope = bind_arguments(sema, header, arguments);
    for (uint32_t index = position; index < header->parameters.count; index++)
        scope->slots.items[index].name = NULL;
    return scope;
}

Scope *pattern_scope(Sema *sema, const Pattern *pattern, TypeList arguments) {
    Scope *scope = bind_arguments(sema, pattern->header, arguments);
    return pattern->home ? scope_within(sema, scope, pattern->home) : scope;
}

// What stands before a qualified name doesn't see the members of its class or namespace.
Type *pattern_specifiers(Sema *sema, const Pattern *pattern) {
    Scope *saved = sema->context.scope;
    if (pattern->home) sema->context.scope = reparented(sema, saved, pattern->header->enclosing);
    Type *type = resolve_specifiers(sema, &pattern->specifiers);
    sema->context.scope = saved;
    return type;
}

TypeList identity_arguments(Sema *sema, const Header *header) {
    TypeList arguments = {0};
    for (uint32_t index = 0; index < header->parameters.count; index++)
        list_push(sema->arena, &arguments, header->identity->slots.items[index].argument);
    return arguments;
}

Type *own_parameter_type(Sema *sema, const Header *header, uint32_t index) {
    Slot *slot = &header->identity->slots.items[index];
    if (slot->value_type) return slot->value_type;
    Context saved = sema->context;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.scope = scope_of_parameter(sema, header, (TypeList){0}, index);
    sema->context.ignores_access = true;
    Type *type = parameter_element_type(sema, &header->parameters.items[index], 0);
    sema->context = saved;
    return slot->value_type = type;
}

bool headers_have_one_shape(const Header *first, const Header *second) {
    if (first->parameters.count != second->parameters.count) return false;
    list_each(parameter, first->parameters) {
        const SyntaxTemplateParameter *other = &second->parameters.items[parameter_index];
        if (parameter.kind != other->kind || parameter.is_pack != other->is_pack) return false;
    }
    return true;
}

bool parameters_are_equivalent(Sema *sema, const Header *first, const Header *second) {
    if (!headers_have_one_shape(first, second)) return false;
    list_each(parameter, first->parameters) {
        const Header *head = first->identity->slots.items[parameter_index].head;
        const Header *other = second->identity->slots.items[parameter_index].head;
        if (head && other && !parameters_are_equivalent(sema, head, other)) return false;
        if (parameter.kind == PARAMETER_VALUE && own_parameter_type(sema, first, parameter_index) !=
                                                     own_parameter_type(sema, second, parameter_index))
            return false;
    }
    return true;
}

bool headers_are_equivalent(Sema *sema, const Header *first, const Header *second) {
    return parameters_are_equivalent(sema, first, second) &&
           constraints_are_equivalent(sema, (Constrained){.header = first}, (Constrained){.header = second});
}

static Header *walk_parameters(Sema *sema, Parser *parser) {
    Header *header = header_new(sema, sema->context.scope);
    sema->context.scope = header->identity;
    do {
        SyntaxTemplateParameter parameter = read_template_parameter(parser);
        if (parser->failed) return NULL;
        review_template_parameter(sema, header, &parameter);
        header_add(sema, header, parameter);
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_GREATER);
    SyntaxExpr *constraint = parse_requires_clause(parser);
    if (constraint) list_push(sema->arena, &header->constraints, constraint);
    header->is_constrained |= constraint != NULL;
    return parser->failed ? NULL : header;
}

void walk_template_header(Sema *sema, Parser *parser, DeclarationPlace place, Templating templating) {
    if (place == IN_BLOCK) {
        sema_error(sema, parser->token->location, "a template cannot be declared in a block");
        parser->failed = true;
        return;
    }
    if (parser_accept(parser, TOKEN_GREATER)) {
        templating.is_specialization = true;
        parser->failed = sema->context.is_binding; // which skips it
        if (parser->failed) return;
        walk_declaration(sema, parser, place, templating);
        return;
    }
    Scope *saved = sema->context.scope;
    Header *header = walk_parameters(sema, parser);
    if (header && templating.class_headers) {
        templating.class_headers--;
        walk_declaration(sema, parser, place, templating);
    } else if (header) {
        templating.header = header;
        if (!templating.outermost) {
            templating.outermost = header;
            templating.after_outermost = parser->token;
        }
        walk_declaration(sema, parser, place, templating);
    }
    sema->context.scope = saved;
}
