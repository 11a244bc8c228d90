// The walk over declarations, and what all that have a declarator share.
#include <string.h>

#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/parts.h"
#include "sema/expression/expression.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/openmp/openmp.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

Decl *decl_new(Sema *sema, DeclKind kind, Identifier *name, Type *type, Location location) {
    Decl *decl = arena_new(sema->arena, Decl);
    decl->kind = kind;
    decl->name = name;
    decl->type = type;
    decl->location = location;
    if (sema->context.scope) decl->parent = scope_entity(sema);
    if (kind != DECL_FUNCTION) return decl;
    decl->function = arena_new(sema->arena, Function);
    decl->function->state = arena_new(sema->scratch, FunctionState);
    return decl;
}

AttributeValues *decl_values(Sema *sema, Decl *decl) {
    if (!decl->values) decl->values = arena_new(sema->arena, AttributeValues);
    return decl->values;
}

Decl *scope_entity(const Sema *sema) {
    Scope *scope = declaring_scope(sema->context.scope);
    if (scope->kind != SCOPE_BLOCK) return scope->owner;
    return sema->context.function ? sema->context.function : enclosing_namespace(scope)->owner;
}

Deferred *deferred_new(Sema *sema, const Token *token) {
    Deferred *deferred = arena_new(sema->arena, Deferred);
    *deferred = (Deferred){.scope = sema->context.scope, .token = token};
    return deferred;
}

SyntaxExpr *deferred_syntax(Sema *sema, Deferred *deferred) {
    if (deferred->syntax) return deferred->syntax;
    Scope *saved = sema->context.scope;
    sema->context.scope = deferred->scope;
    Parser parser = sema_parser(sema, deferred->token);
    deferred->syntax = parse_assignment(&parser);
    sema->context.scope = saved;
    return deferred->syntax;
}

Decl *declared_entity(Sema *sema, const Declaring *declaring, DeclKind kind) {
    const SyntaxDeclarator *declarator = &declaring->declarator;
    Identifier *name = declarator->name ? name_identifier(sema, declarator->name) : NULL;
    Decl *decl = decl_new(sema, kind, name, declaring->type, declarator->token->location);
    if (declaring->home) decl->parent = declaring->home->owner;
    if (decl->parent->kind == DECL_RECORD) {
        decl->access = class_state(decl->parent)->access;
        decl->instantiation = decl->parent->instantiation;
    }
    decl->in_system_header = declarator->token->flags & TOKEN_IN_SYSTEM_HEADER;
    decl->is_inline = has_specifier(declaring, SPECIFIER_INLINE);
    decl->is_constexpr = has_specifier(declaring, SPECIFIER_CONSTEXPR | SPECIFIER_CONSTEVAL);
    decl->is_consteval = has_specifier(declaring, SPECIFIER_CONSTEVAL);
    decl->is_constinit = has_specifier(declaring, SPECIFIER_CONSTINIT);
    decl->is_invalid = decl->type && decl->type->kind == TYPE_ERROR;
    if (declarator->token->flags & TOKEN_HIDDEN_VISIBILITY) decl->attributes |= ATTRIBUTE_HIDDEN;
    decl->is_pattern = sema->context.is_binding;
    if (kind != DECL_FUNCTION && decl->type && !find_placeholder(decl->type))
        decl->dependence = declaring->dependence;
    decl->alias = declaring->alias;
    if (decl->is_pattern && !declaring->home) review_shadowing(sema, decl);
    if (kind != DECL_FUNCTION) decl->alignment = typedef_alignment(declaring->alias, declarator);
    // Unlike an attribute of the field itself, it can lower the alignment.
    if (kind == DECL_FIELD && decl->alignment) decl->attributes |= ATTRIBUTE_PACKED;
    if (declaring->specifiers.attributes) apply_attributes(sema, decl, declaring->specifiers.attributes);
    if (declarator->attributes) apply_attributes(sema, decl, declarator->attributes);
    return decl;
}

bool find_home(Sema *sema, Declaring *declaring, const SyntaxName *name) {
    declaring->home = NULL;
    if (!name || !name->qualifier) return true;
    bool ignored = sema->context.ignores_access;
    sema->context.ignores_access = true;
    Qualification qualification = open_qualifier(sema, name->qualifier);
    sema->context.ignores_access = ignored;
    if (!qualification.scope) return false;
    bool is_friend = has_specifier(declaring, SPECIFIER_FRIEND);
    if (is_friend || declaring->place == IN_NAMESPACE) {
        if (!is_friend) review_home(sema, qualification.scope->owner, name->token);
        declaring->home = qualification.scope;
        return true;
    }
    const char *message = "extra qualification on '%I'";
    Identifier *identifier = name_identifier(sema, name);
    if (!sema->dialect->permissive) sema_error(sema, name->token->location, message, identifier);
    return declaring->place == IN_CLASS && qualification.scope->owner == scope_entity(sema);
}

static Type *declarator_type(Sema *sema, Declaring *declaring) {
    Context saved = sema->context;
    const Scope *home = declaring->home;
    if (home) sema->context.scope = scope_within(sema, saved.scope, declaring->home);
    if (home && !has_specifier(declaring, SPECIFIER_FRIEND)) sema->context.owner = home->owner;
    Decl *owner = home ? home->owner
                  : declaring->place == IN_CLASS && !has_specifier(declaring, SPECIFIER_FRIEND)
                      ? scope_entity(sema)
                      : NULL;
    declaring->signature = (Signature){.member_of = owner && owner->kind == DECL_RECORD ? owner : NULL};
    ExprList lengths = {0};
    sema->context.array_lengths = declaring->place == IN_BLOCK ? &lengths : NULL;
    bool is_declared = !has_specifier(declaring, SPECIFIER_TYPEDEF);
    Type *type = derive_type(sema, declaring->specified, &declaring->declarator,
                             is_declared ? &declaring->signature : NULL);
    sema->context = saved;
    if (lengths.count) emit_array_lengths(sema, &lengths);
    return type;
}

// Before using-declarations, C++ had `Base::member;`.
static bool is_access_declaration(const Declaring *declaring) {
    const SyntaxDeclarator *declarator = &declaring->declarator;
    return declaring->place == IN_CLASS && declaring->specifiers.kind == SPECIFIED_NOTHING &&
           !declaring->specifiers.flags && declarator->name && declarator->name->qualifier &&
           !declarator->derivations;
}

static bool finish_declarator(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    if (parser->failed) return false;
    sema->unit->progress = declaring->declarator.token->location;
    if (is_access_declaration(declaring)) {
        walk_used_name(sema, declaring->declarator.name, false);
        parser_expect(parser, TOKEN_SEMICOLON);
        return false;
    }
    if (!find_home(sema, declaring, declaring->declarator.name) || declaring->declarator.is_cut_short) {
        parser->failed = true;
        return false;
    }

    unsigned outer = dependence_begin(sema);
    declaring->type = declarator_type(sema, declaring);
    declaring->dependence |= dependence_end_as(sema, outer, DEPENDS_ON_TYPE);
    review_declarator(sema, declaring);
    return true;
}

bool walk_declarator(Sema *sema, Declaring *declaring) {
    declaring->declarator = read_declarator(declaring->parser, declaring->place);
    return finish_declarator(sema, declaring);
}

// [dcl.fct]/18: `auto` among a function's parameters makes it a template.
static bool declare_abbreviated(Sema *sema, Declaring *declaring) {
    const SyntaxDerivation *function = function_derivation(&declaring->declarator);
    if (!function || !is_cplusplus20(sema->dialect) || declaring->parser->failed ||
        declaring->place == IN_BLOCK || has_specifier(declaring, SPECIFIER_TYPEDEF))
        return false;
    Header *header = declaring->templating.header = with_invented_parameters(sema, NULL, function);
    if (!header) return false;
    sema->context.scope = header->identity;
    declare_function_template(sema, declaring);
    sema->context.scope = header->enclosing;
    return true;
}

// Returns true if a function's body ended the declaration.
static bool declare_one(Sema *sema, Declaring *declaring) {
    bool is_function = declaring->type->kind == TYPE_FUNCTION ||
                       (declaring->type->kind == TYPE_ERROR && function_derivation(&declaring->declarator));
    if (has_specifier(declaring, SPECIFIER_TYPEDEF))
        declare_typedef(sema, declaring);
    else if (declaring->declarator.bindings.count)
        declare_bindings(sema, declaring, NULL);
    else if (is_function && declaring->declarator.name)
        return declare_function(sema, declaring);
    else if (declaring->place == IN_CLASS &&
             !(has_specifier(declaring, SPECIFIER_STATIC) && sema->dialect->cplusplus))
        declare_field(sema, declaring);
    else
        declare_variable(sema, declaring);
    return false;
}

static void walk_without_declarator(Sema *sema, Declaring *declaring) {
    const SyntaxSpecifiers *specifiers = &declaring->specifiers;
    bool is_friend = has_specifier(declaring, SPECIFIER_FRIEND);
    const SyntaxTag *tag = specifiers->kind == SPECIFIED_TAG ? specifiers->tag : NULL;
    if (is_friend && tag && tag->body)
        sema_error(sema, tag->keyword->location, "a friend class cannot be defined here");
    if (is_friend && sema->context.is_binding) return;
    if (tag && declaring->templating.is_specialization) {
        specialize_class(sema, tag);
        return;
    }
    Type *type = tag ? resolve_tag(sema, tag, true, is_friend) : resolve_specifiers(sema, specifiers);
    if (type->kind != TYPE_RECORD) return;
    declaring->specified = type_qualified(sema->types, type, specifiers->flags & SPECIFIER_QUALIFIERS);
    if (is_friend)
        add_friend(sema, type->decl);
    else if (!tag || tag->name || has_specifier(declaring, SPECIFIER_TYPEDEF))
        return;
    else if (declaring->place == IN_CLASS)
        declare_anonymous_member(sema, declaring);
    else if (sema->dialect->cplusplus)
        declare_anonymous_variable(sema, declaring);
}

static void walk_specifiers(Sema *sema, Declaring *declaring) {
    ExprList lengths = {0}, *saved = sema->context.array_lengths;
    sema->context.array_lengths = declaring->place == IN_BLOCK ? &lengths : NULL;
    unsigned outer = dependence_begin(sema);
    bool checked_access = sema->context.checks_access;
    // Elsewhere what is being declared may have rights that are not known yet.
    sema->context.checks_access =
        is_held_to_rules(sema, declaring->start) && !declaring->templating.is_specialization &&
        (declaring->place == IN_CLASS ? !has_specifier(declaring, SPECIFIER_FRIEND)
                                      : has_specifier(declaring, SPECIFIER_TYPEDEF));
    declaring->specified = resolve_aliased(sema, &declaring->specifiers, &declaring->alias);
    sema->context.checks_access = checked_access;
    declaring->dependence = dependence_end_as(sema, outer, DEPENDS_ON_TYPE) | DEPENDENCE_IS_KNOWN;
    if (declaring->specifiers.kind == SPECIFIED_TAG) declaring->dependence = 0;
    sema->context.array_lengths = saved;
    if (lengths.count) emit_array_lengths(sema, &lengths);
}

static void check_type_is_given(Sema *sema, const Declaring *declaring) {
    const SyntaxName *name = declaring->declarator.name;
    if (declaring->specifiers.kind != SPECIFIED_NOTHING || !name) return;
    Location location = name->token->location;
    if (!sema->dialect->cplusplus) {
        if (sema->dialect->standard != 1989)
            sema_warning(sema, WARNING_IMPLICIT_INT, location, "type specifier missing, defaults to 'int'");
    } else if (!function_derivation(&declaring->declarator)) {
        sema_error(sema, location, "a type specifier is required for all declarations");
    }
}

static void walk_simple(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    if (parser_accept(parser, TOKEN_SEMICOLON)) {
        walk_without_declarator(sema, declaring);
        return;
    }
    walk_specifiers(sema, declaring);
    unsigned count = 0, deduced_functions = 0;
    do {
        declaring->declarator = read_declarator(parser, declaring->place);
        if (declare_abbreviated(sema, declaring) || !finish_declarator(sema, declaring)) return;
        check_type_is_given(sema, declaring);
        deduced_functions += declaring->type->kind == TYPE_FUNCTION && find_placeholder(declaring->type);
        if (++count == 2 && deduced_functions)
            sema_error(sema, declaring->declarator.token->location,
                       "a function with a deduced result must be declared alone");
        if (declare_one(sema, declaring)) return;
    } while (parser_accept(parser, TOKEN_COMMA));
    // GNU C forgives a structure's last member its semicolon.
    if (declaring->place == IN_CLASS && !sema->dialect->cplusplus && parser_peek(parser) == TOKEN_RIGHT_BRACE)
        return;
    parser_expect(parser, TOKEN_SEMICOLON);
}

static void walk_static_assert(Sema *sema, const SyntaxDeclaration *syntax) {
    bool holds;
    // CWG 2518: in a template it fails only when it is instantiated.
    if (!walk_constant_condition(sema, syntax->condition, &holds) || holds || sema->context.is_binding)
        return;
    const char *text = syntax->text.begin != syntax->text.end ? string_of_tokens(sema, syntax->text) : NULL;
    sema_error(sema, syntax->token->location, "static assertion failed%s%s", text ? ": " : "",
               text ? text : "");
    explain_condition(sema, syntax->condition);
}

static void walk_linkage(Sema *sema, Parser *parser, const SyntaxDeclaration *syntax,
                         DeclarationPlace place) {
    const char *language = string_of_tokens(sema, syntax->text);
    bool saved = sema->context.is_extern_c;
    if (!language) return;
    sema->context.is_extern_c = !strcmp(language, "C");
    if (!sema->context.is_extern_c && strcmp(language, "C++") != 0)
        sema_error(sema, syntax->token->location, "unknown linkage language \"%s\"", language);
    if (syntax->body)
        walk_declarations(sema, syntax->body + 1, syntax->body + syntax->body->partner, place);
    else
        walk_declaration(sema, parser, place, (Templating){.implies_extern = true});
    sema->context.is_extern_c = saved;
}

static void walk_specified(Sema *sema, Declaring *declaring) {
    if (declaring->templating.implies_extern && !has_specifier(declaring, SPECIFIER_TYPEDEF))
        declaring->specifiers.flags |= SPECIFIER_EXTERN;
    if (declaring->templating.instantiation)
        instantiate_explicitly(sema, declaring);
    else if (declaring->templating.header)
        declare_template(sema, declaring);
    else
        walk_simple(sema, declaring);
}

static bool can_be_template(SyntaxDeclarationKind kind) {
    return kind == DECLARATION_SIMPLE || kind == DECLARATION_ALIAS || kind == DECLARATION_CONCEPT ||
           kind == DECLARATION_TEMPLATE;
}

void walk_declaration(Sema *sema, Parser *parser, DeclarationPlace place, Templating templating) {
    if (parser_peek(parser) == TOKEN_PRAGMA_OPENMP) {
        walk_openmp_declaration(sema, parser);
        return;
    }
    const Token *start = parser->token;
    SyntaxDeclaration syntax = read_declaration_head(parser, place);
    if (templating.header && syntax.kind != DECLARATION_EMPTY && !can_be_template(syntax.kind))
        sema_error(sema, start->location, "this declaration cannot be a template");
    switch (syntax.kind) {
    case DECLARATION_EMPTY: break;
    case DECLARATION_SIMPLE:
        walk_specified(sema, &(Declaring){.parser = parser,
                                          .place = place,
                                          .start = start,
                                          .templating = templating,
                                          .specifiers = syntax.specifiers});
        break;
    case DECLARATION_NAMESPACE: walk_namespace(sema, &syntax); break;
    case DECLARATION_NAMESPACE_ALIAS: walk_namespace_alias(sema, &syntax); break;
    case DECLARATION_USING_NAMESPACE: walk_using_namespace(sema, &syntax); break;
    case DECLARATION_USING: walk_using(sema, &syntax); break;
    case DECLARATION_USING_ENUM: walk_using_enum(sema, &syntax); break;
    case DECLARATION_CONCEPT: declare_concept(sema, &syntax, templating.header); break;
    case DECLARATION_ALIAS: walk_alias(sema, parser, &syntax, templating.header); break;
    case DECLARATION_STATIC_ASSERT:
        walk_static_assert(sema, &syntax);
        finish_reading(parser, syntax.condition);
        break;
    case DECLARATION_LINKAGE: walk_linkage(sema, parser, &syntax, place); break;
    case DECLARATION_TEMPLATE: walk_template_header(sema, parser, place, templating); break;
    case DECLARATION_INSTANTIATION:
        walk_declaration(
            sema, parser, place,
            (Templating){.instantiation = syntax.is_extern ? INSTANTIATION_EXTERN : INSTANTIATION_EXPLICIT});
        break;
    case DECLARATION_ACCESS:
        class_state(scope_entity(sema))->access = access_of_keyword(syntax.token->kind);
        break;
    case DECLARATION_ASM:
        list_push(sema->arena, &sema->program->assembly, string_of_tokens(sema, syntax.text));
        break;
    }
    if (parser->failed) parser_recover(parser, start);
}

void walk_declarations(Sema *sema, const Token *begin, const Token *end, DeclarationPlace place) {
    Parser parser = sema_parser(sema, begin);
    while (parser.token < end && parser.token->kind != TOKEN_END && !should_stop(sema->unit)) {
        const Token *start = parser.token;
        const Token *next = place == IN_NAMESPACE ? postpone_declaration(sema, start) : NULL;
        if (next)
            parser = sema_parser(sema, next);
        else
            walk_declaration(sema, &parser, place, (Templating){0});
        if (parser.token == start) parser = sema_parser(sema, start + 1);
    }
}
