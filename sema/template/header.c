// Template parameters, and the scopes that bind them.
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

Type *type_of_template(Sema *sema, Decl *template) {
    return type_intern(sema->types, (Type){.kind = TYPE_TEMPLATE, .decl = template});
}

Type *type_expansion(Sema *sema, Type *pattern) {
    return type_intern(sema->types, (Type){.kind = TYPE_EXPANSION, .base = pattern});
}

Type *type_parameter(Sema *sema, int64_t index) {
    return type_intern(sema->types, (Type){.kind = TYPE_PARAMETER, .count = index});
}

Header *header_new(Sema *sema, Scope *enclosing) {
    Header *header = arena_new(sema->arena, Header);
    header->enclosing = enclosing;
    header->identity = scope_new(sema, SCOPE_TEMPLATE, enclosing, NULL);
    return header;
}

void header_add(Sema *sema, Header *header, SyntaxTemplateParameter parameter, uint32_t first_index) {
    Type *argument = type_parameter(sema, first_index + header->parameters.count);
    if (parameter.is_pack) {
        Type *expansion = type_expansion(sema, argument);
        argument = type_pack(sema->types, (TypeList){&expansion, 1, 1});
    }
    list_push(sema->arena, &header->parameters, parameter);
    Slot slot = {
        .name = parameter.name, .argument = argument, .kind = parameter.kind, .is_pack = parameter.is_pack};
    scope_add_slot(sema, header->identity, slot);
}

Scope *bind_arguments(Sema *sema, const Header *header, TypeList arguments) {
    Scope *scope = scope_new(sema, SCOPE_TEMPLATE, header->enclosing, NULL);
    scope->slots.capacity = header->parameters.count + header->aliases.count;
    scope->slots.items = arena_array(sema->arena, Slot, scope->slots.capacity);
    for (uint32_t index = 0; index < header->parameters.count; index++) {
        Slot slot = header->identity->slots.items[index];
        if (index < arguments.count && arguments.items[index]) slot.argument = arguments.items[index];
        scope_add_slot(sema, scope, slot);
    }
    list_each(alias, header->aliases) scope_add_slot(sema, scope, alias);
    return scope;
}

Scope *pattern_scope(Sema *sema, const Pattern *pattern, TypeList arguments) {
    Scope *scope = bind_arguments(sema, pattern->header, arguments);
    return pattern->home ? scope_within(sema, scope, pattern->home) : scope;
}

TypeList identity_arguments(Sema *sema, const Header *header) {
    TypeList arguments = {0};
    for (uint32_t index = 0; index < header->parameters.count; index++)
        list_push(sema->arena, &arguments, header->identity->slots.items[index].argument);
    return arguments;
}

static Type *own_parameter_type(Sema *sema, const Header *header, uint32_t index) {
    Context saved = sema->context;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.scope = header->identity;
    sema->context.ignores_access = true;
    Type *type = resolve_type(sema, header->parameters.items[index].type);
    sema->context = saved;
    return type->unqualified;
}

bool headers_have_one_shape(const Header *first, const Header *second) {
    if (first->parameters.count != second->parameters.count) return false;
    list_each(parameter, first->parameters) {
        const SyntaxTemplateParameter *other = &second->parameters.items[parameter_index];
        if (parameter.kind != other->kind || parameter.is_pack != other->is_pack) return false;
    }
    return true;
}

bool headers_are_equivalent(Sema *sema, const Header *first, const Header *second) {
    if (!headers_have_one_shape(first, second)) return false;
    list_each(parameter, first->parameters) {
        if (parameter.kind == PARAMETER_VALUE && own_parameter_type(sema, first, parameter_index) !=
                                                     own_parameter_type(sema, second, parameter_index))
            return false;
    }
    return true;
}

static void check_parameter_name(Sema *sema, const Header *header, const SyntaxTemplateParameter *parameter) {
    list_each(earlier, header->parameters) {
        if (parameter->name && earlier.name == parameter->name)
            sema_error(sema, parameter->token->location, "redefinition of template parameter '%I'",
                       parameter->name);
    }
}

static uint32_t parameters_so_far(const Templating *templating) {
    if (!templating->header) return 0;
    const Header *header = templating->header;
    const Type *last = header->identity->slots.items[header->parameters.count - 1].argument;
    if (last->kind == TYPE_PACK) last = last->list.items[0]->base;
    return (uint32_t)last->count + 1;
}

// The parameters of a template template parameter.
static const Header *walk_head(Sema *sema, const Token *keyword) {
    Header *head = header_new(sema, sema->context.scope);
    sema->context.scope = head->identity;
    Parser parser = sema_parser(sema, keyword + 2);
    do header_add(sema, head, parse_template_parameter(&parser), 0);
    while (parser_accept(&parser, TOKEN_COMMA));
    sema->context.scope = head->enclosing;
    return parser.failed ? NULL : head;
}

void walk_template_header(Sema *sema, Parser *parser, DeclarationPlace place, Templating templating) {
    if (place == IN_BLOCK) {
        sema_error(sema, parser->token->location, "a template cannot be declared in a block");
        parser->failed = true;
        return;
    }
    if (parser_accept(parser, TOKEN_GREATER)) {
        templating.is_specialization = true;
        walk_declaration(sema, parser, place, templating);
        return;
    }
    Scope *saved = sema->context.scope;
    Header *header = header_new(sema, saved);
    sema->context.scope = header->identity;
    uint32_t first_index = parameters_so_far(&templating);
    do {
        const Token *start = parser->token;
        SyntaxTemplateParameter parameter = parse_template_parameter(parser);
        if (parser->failed) break;
        check_parameter_name(sema, header, &parameter);
        const Header *head = parameter.kind == PARAMETER_TEMPLATE ? walk_head(sema, start) : NULL;
        header_add(sema, header, parameter, first_index);
        header->identity->slots.items[header->parameters.count - 1].head = head;
    } while (parser_accept(parser, TOKEN_COMMA));
    if (parser_expect(parser, TOKEN_GREATER)) {
        templating.header = header;
        if (!templating.outermost) {
            templating.outermost = header;
            templating.after_outermost = parser->token;
        }
        walk_declaration(sema, parser, place, templating);
    }
    sema->context.scope = saved;
}
