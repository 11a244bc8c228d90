// Declarations of class, alias and variable templates, and of their partial specialisations.
#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

Pattern *pattern_new(Sema *sema, const Declaring *declaring) {
    Pattern *pattern = arena_new(sema->scratch, Pattern);
    *pattern = (Pattern){.header = declaring->templating.header,
                         .home = declaring->home,
                         .specifiers = declaring->specifiers,
                         .declarator = declaring->declarator};
    return pattern;
}

void merge_template_defaults(Decl *template, Header *header) {
    list_each(parameter, header->parameters) {
        if (parameter.default_value)
            template->pattern->defaults[parameter_index] = (DefaultArgument){parameter.default_value, header};
    }
}

Decl *template_new(Sema *sema, TemplateKind kind, Identifier *name, Pattern *pattern, Location location) {
    Decl *template = decl_new(sema, DECL_TEMPLATE, name, NULL, location);
    template->pattern = arena_new(sema->arena, Template);
    *template->pattern = (Template){.kind = kind, .header = pattern->header, .declaration = pattern};
    template->pattern->defaults =
        arena_array(sema->arena, DefaultArgument, pattern->header->parameters.count);
    list_each(parameter, pattern->header->parameters)
        list_push(sema->arena, &template->takes_values, parameter.kind == PARAMETER_VALUE);
    template->in_system_header =
        pattern->specifiers.token && (pattern->specifiers.token->flags & TOKEN_IN_SYSTEM_HEADER);
    template->is_pattern = pattern->header->enclosing->is_dependent && template->parent->is_pattern;
    if (template->parent->kind == DECL_RECORD) template->access = class_state(template->parent)->access;
    if (kind != TEMPLATE_FUNCTION && pattern->specifiers.token) review_shadowing(sema, template);
    merge_template_defaults(template, pattern->header);
    return template;
}

static Type *aliased_type(Sema *sema, const Decl *template) {
    Scope *saved = sema->context.scope;
    sema->context.scope = template->pattern->header->identity;
    Type *type = resolve_type(sema, template->pattern->declaration->aliased);
    sema->context.scope = saved;
    return type;
}

static bool is_same_alias(Sema *sema, const Decl *earlier, const Decl *later) {
    return earlier->kind == DECL_TEMPLATE && earlier->pattern->kind == TEMPLATE_ALIAS &&
           headers_are_equivalent(sema, earlier->pattern->header, later->pattern->header) &&
           aliased_type(sema, earlier) == aliased_type(sema, later);
}

void declare_alias_template(Sema *sema, const SyntaxDeclaration *syntax, Header *header,
                            const SyntaxType *type) {
    Pattern *pattern = arena_new(sema->arena, Pattern);
    *pattern = (Pattern){.header = header, .specifiers = type->specifiers, .aliased = type};
    Decl *template =
        template_new(sema, TEMPLATE_ALIAS, syntax->token->identifier, pattern, syntax->token->location);
    Scope *scope = declaring_scope(sema->context.scope);
    const Binding *earlier = scope_bindings(sema, scope, template->name);
    if (!earlier || !is_same_alias(sema, earlier->decl, template))
        bind_unique(sema, scope, template, type->range.end);
    apply_deprecation(sema, template, syntax->attributes);
    if (type->specifiers.kind == SPECIFIED_AUTO && !function_derivation(&type->declarator) &&
        !type->declarator.derivations)
        sema_error(sema, template->location, "'auto' is not allowed in an alias");
    note_pattern(sema, template, pattern);
}

void declare_concept(Sema *sema, const SyntaxDeclaration *syntax, Header *header) {
    Location location = syntax->token->location;
    if (!header || header->enclosing->kind != SCOPE_NAMESPACE) {
        sema_error(sema, location, "a concept must be a template in a namespace");
        return;
    }
    if (header->is_constrained) sema_error(sema, location, "a concept cannot be constrained");
    Pattern *pattern = arena_new(sema->arena, Pattern);
    *pattern =
        (Pattern){.header = header, .specifiers = {.token = syntax->token}, .condition = syntax->condition};
    Decl *concept = template_new(sema, TEMPLATE_CONCEPT, syntax->token->identifier, pattern, location);
    bind_unique(sema, header->enclosing, concept, syntax->condition->range.end);
    note_pattern(sema, concept, pattern);
}

static void report_redefinition(Sema *sema, const SyntaxName *name, const Pattern *earlier) {
    sema_error(sema, name->token->location, "redefinition of '%I'", name->identifier);
    sema_note(sema, earlier->specifiers.token->location, "previous definition is here");
}

static bool is_definition(const Pattern *pattern) { return pattern->definition != NULL; }

static void add_partial(Sema *sema, Decl *template, Pattern *pattern) {
    if (!sema->activity && !(pattern->name->token->flags & TOKEN_IN_SYSTEM_HEADER) &&
        !check_partial(sema, template, pattern))
        return;
    list_each(earlier, template->pattern->partials) {
        if (type_pack(sema->types, earlier->arguments) != type_pack(sema->types, pattern->arguments) ||
            !headers_are_equivalent(sema, earlier->header, pattern->header))
            continue;
        if (is_definition(earlier) && is_definition(pattern))
            report_redefinition(sema, pattern->name, earlier);
        else if (is_definition(pattern))
            *earlier = *pattern;
        note_pattern(sema, template, earlier);
        return;
    }
    list_push(sema->arena, &template->pattern->partials, pattern);
    note_pattern(sema, template, pattern);
}

static void declare_partial(Sema *sema, TemplateKind kind, const SyntaxName *name, Pattern *pattern) {
    Location location = name->token->location;
    Lookup lookup = lookup_name(sema, name, LOOKUP_ORDINARY);
    Decl *template = lookup.decl;
    if (!template || template->kind != DECL_TEMPLATE || template->pattern->kind != kind) {
        if (!lookup.failed)
            sema_error(sema, location, "'%I' is not a template that can be specialized here",
                       name->identifier);
        return;
    }
    Context saved = sema->context;
    sema->context.scope = pattern_scope(sema, pattern, (TypeList){0});
    ArgumentList written = {0};
    pattern->name = name;
    bool is_valid = walk_template_arguments(sema, name->arguments, &written) &&
                    match_arguments(sema, template, written, &pattern->arguments, location);
    sema->context = saved;
    if (is_valid && !template->pattern->is_specialized) add_partial(sema, template, pattern);
}

static Binding *find_earlier(Sema *sema, const Declaring *declaring, Scope *scope, const SyntaxName *name) {
    if (has_specifier(declaring, SPECIFIER_FRIEND) && !declaring->home) {
        Lookup lookup = lookup_unqualified(sema, name->identifier, LOOKUP_TAGS, name->token);
        // The class's own name stands for its template.
        if (lookup.decl && lookup.decl->kind == DECL_RECORD && lookup.decl->template)
            return lookup_declared(sema, lookup.decl->parent->scope, name->identifier);
        if (lookup.binding && enclosing_namespace(lookup.scope) == scope) return lookup.binding;
    }
    return declaring->home || has_specifier(declaring, SPECIFIER_FRIEND)
               ? lookup_declared(sema, scope, name->identifier)
               : scope_bindings(sema, scope, name->identifier);
}

// [temp.expl.spec]/16: a member template that is specialised for one class forgets its original definition.
void note_member_specialization(const Declaring *declaring, Template *template) {
    if (!declaring->templating.is_specialization || template->is_specialized) return;
    template->is_specialized = true;
    template->definition = NULL;
    template->partials.count = 0;
}

static void redeclare(Sema *sema, const Declaring *declaring, Decl *template, const SyntaxName *name,
                      Pattern *pattern) {
    Template *facts = template->pattern;
    bool is_compared = !sema->activity && !has_specifier(declaring, SPECIFIER_FRIEND) && !declaring->home;
    if (!headers_have_one_shape(facts->header, pattern->header) ||
        (is_compared && !headers_are_equivalent(sema, facts->header, pattern->header))) {
        sema_error(sema, name->token->location, "'%I' is redeclared with different template parameters",
                   name->identifier);
        sema_note(sema, template->location, "previous declaration is here");
        return;
    }
    if (!declaring->templating.is_specialization) review_template(sema, declaring, template, pattern);
    note_member_specialization(declaring, facts);
    merge_template_defaults(template, pattern->header);
    if (!is_definition(pattern) || (facts->is_specialized && declaring->templating.is_replay)) return;
    bool repeats_member =
        facts->kind == TEMPLATE_VARIABLE && declaring->home && pattern->definition->kind == TOKEN_SEMICOLON;
    if (facts->definition && !repeats_member) report_redefinition(sema, name, facts->definition);
    if (facts->definition) return;
    facts->definition = pattern;
    template->location = name->token->location;
}

static Decl *declare_primary(Sema *sema, const Declaring *declaring, TemplateKind kind,
                             const SyntaxName *name, Pattern *pattern) {
    bool is_friend = has_specifier(declaring, SPECIFIER_FRIEND);
    Scope *scope = declaring->home ? declaring->home
                   : is_friend     ? enclosing_namespace(sema->context.scope)
                                   : declaring_scope(sema->context.scope);
    Binding *earlier = find_earlier(sema, declaring, scope, name);
    if (earlier && earlier->decl->kind == DECL_TEMPLATE && earlier->decl->pattern->kind == kind) {
        if (!is_friend) reveal_binding(earlier, name->token);
        redeclare(sema, declaring, earlier->decl, name, pattern);
        return earlier->decl;
    }
    if (declaring->home) {
        sema_error(sema, name->token->location, "no template named '%I' in '%Q'", name->identifier,
                   scope->owner);
        return NULL;
    }
    Decl *template = template_new(sema, kind, name->identifier, pattern, name->token->location);
    template->parent = scope->owner;
    if (is_friend) template->access = ACCESS_PUBLIC;
    review_template(sema, declaring, template, pattern);
    if (is_definition(pattern)) template->pattern->definition = pattern;
    if (earlier)
        report_conflict(sema, template, earlier->decl, "redefinition of '%D' as a different kind of symbol");
    scope_bind(sema, scope, name->identifier, template, name->token)->is_hidden = is_friend;
    return template;
}

static void declare_named(Sema *sema, Declaring *declaring, TemplateKind kind, const SyntaxName *name,
                          const Token *definition) {
    if (!find_home(sema, declaring, name)) return;
    Pattern *pattern = pattern_new(sema, declaring);
    pattern->definition = definition;
    if (name->has_arguments) {
        declare_partial(sema, kind, name, pattern);
        return;
    }
    Decl *template = declare_primary(sema, declaring, kind, name, pattern);
    if (!template) return;
    apply_deprecation(sema, template,
                      kind == TEMPLATE_CLASS ? pattern->specifiers.tag->attributes
                                             : pattern->specifiers.attributes);
    if (has_specifier(declaring, SPECIFIER_FRIEND))
        add_friend(sema, template);
    else
        note_pattern(sema, template, pattern);
}

static void declare_class_template(Sema *sema, Declaring *declaring) {
    const SyntaxTag *tag = declaring->specifiers.tag;
    if (sema->context.is_binding && has_specifier(declaring, SPECIFIER_FRIEND)) {
        parser_expect(declaring->parser, TOKEN_SEMICOLON);
        return;
    }
    if (tag->name && is_dependent_name(sema, tag->name->qualifier) && !is_binding_outside(sema)) {
        declare_outside(sema, declaring, tag->name);
        return;
    }
    if (!tag->name || tag->keyword->kind == TOKEN_ENUM)
        sema_error(sema, tag->keyword->location, "only a named class or union can be a template");
    else
        declare_named(sema, declaring, TEMPLATE_CLASS, tag->name, tag->body);
    parser_expect(declaring->parser, TOKEN_SEMICOLON);
}

static void declare_variable_template(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    const Token *initializer = parser->token, *end = initializer;
    while (end->kind != TOKEN_SEMICOLON && end->kind != TOKEN_END && end->kind != TOKEN_RIGHT_BRACE) {
        bool opens =
            end->kind == TOKEN_LEFT_PAREN || end->kind == TOKEN_LEFT_BRACKET || end->kind == TOKEN_LEFT_BRACE;
        end += opens ? end->partner + 1 : 1;
    }
    bool only_declares =
        end == initializer && (has_specifier(declaring, SPECIFIER_EXTERN) || declaring->place == IN_CLASS);
    declare_named(sema, declaring, TEMPLATE_VARIABLE, declaring->declarator.name,
                  only_declares ? NULL : initializer);
    *parser = sema_parser(sema, end);
    parser_expect(parser, TOKEN_SEMICOLON);
}

// Only a qualified name can use more than one header.
static void check_headers(Sema *sema, const Declaring *declaring, const SyntaxName *name) {
    const Templating *templating = &declaring->templating;
    if (name && templating->header != templating->outermost &&
        (!name->qualifier || (declaring->place == IN_CLASS && !has_specifier(declaring, SPECIFIER_FRIEND))))
        sema_error(sema, name->token->location, "too many template parameter lists");
}

void declare_template(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    if (declaring->specifiers.kind == SPECIFIED_TAG &&
        (declaring->specifiers.tag->body || parser_peek(parser) == TOKEN_SEMICOLON)) {
        check_headers(sema, declaring, declaring->specifiers.tag->name);
        declare_class_template(sema, declaring);
        return;
    }
    declaring->declarator = read_declarator(parser, declaring->place);
    const SyntaxDeclarator *declarator = &declaring->declarator;
    if (parser->failed) return;
    check_headers(sema, declaring, declarator->name);
    if (!declarator->name) {
        sema_error(sema, declarator->token->location, "this declaration cannot be a template");
        parser->failed = true;
    } else if (declarator->is_cut_short) {
        declare_outside(sema, declaring, declarator->name);
    } else if (function_derivation(declarator)) {
        with_invented_parameters(sema, declaring->templating.header, function_derivation(declarator));
        declare_function_template(sema, declaring);
    } else if (declarator->name->token->kind == TOKEN_OPERATOR) {
        sema_error(sema, declarator->token->location, "an operator must be a function");
        parser->failed = true;
    } else {
        declare_variable_template(sema, declaring);
    }
}
