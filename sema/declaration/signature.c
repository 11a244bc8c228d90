// Function declarators: parameters, their packs, the result and the exception specification ([dcl.fct]).
#include "sema/declaration/parts.h"
#include "sema/expression/expression.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

const SyntaxDerivation *function_derivation(const SyntaxDeclarator *declarator) {
    const SyntaxDerivation *last = declarator->derivations;
    while (last && last->next) last = last->next;
    return last && last->kind == DERIVE_FUNCTION ? last : NULL;
}

Type *with_function_flags(Sema *sema, Type *function, unsigned flags) {
    if (function->count == flags && !function->other) return function;
    return type_function(sema->types, function->base, function->list, flags);
}

Type *with_result(Sema *sema, Type *function, Type *result) {
    return type_function(sema->types, result, function->list, (unsigned)function->count);
}

Type *adjusted_parameter(Sema *sema, Type *type) {
    if (type->kind == TYPE_FUNCTION) return type_pointer(sema->types, type);
    if (type->kind != TYPE_ARRAY) return type;
    return type_pointer(sema->types, ask_rule(sema, type->base, pointee_type, type->base));
}

static Type *parameter_type(Sema *sema, const SyntaxParameter *syntax, const Decl **alias) {
    Type *type = resolve_aliased(sema, &syntax->type.specifiers, alias);

    type = derive_type(sema, type, &syntax->type.declarator, NULL);
    Location location = syntax->type.declarator.token->location;
    if (type->kind == TYPE_VOID)
        return expr_error(sema, location, "a parameter may not have type 'void'")->type;
    if (find_placeholder(type))
        return expr_error(sema, location, "'%T' is not allowed in a parameter", type)->type;
    if (type->kind != TYPE_ARRAY) return adjusted_parameter(sema, type);
    const SyntaxDerivation *last = syntax->type.declarator.derivations;
    while (last && last->next) last = last->next;
    return type_qualified(sema->types, adjusted_parameter(sema, type), last ? last->qualifiers : 0);
}

static Decl *add_parameter(Sema *sema, Signature *signature, const SyntaxParameter *syntax, Type *type) {
    const SyntaxDeclarator *declarator = &syntax->type.declarator;
    Identifier *name = declarator->name ? declarator->name->identifier : NULL;
    Decl *parameter = decl_new(sema, DECL_VARIABLE, name, type, declarator->token->location);
    parameter->variable.is_parameter = true;
    parameter->variable.is_defined = true;
    parameter->discriminator = signature->parameters.count;
    parameter->is_pattern = sema->context.is_binding;
    if (syntax->type.specifiers.attributes)
        apply_attributes(sema, parameter, syntax->type.specifiers.attributes);
    if (declarator->attributes) apply_attributes(sema, parameter, declarator->attributes);
    if (parameter->is_pattern) review_shadowing(sema, parameter);
    apply_rule(sema, declared, parameter, &syntax->type.specifiers);
    if (syntax->default_value) {
        while (signature->defaults.count < signature->parameters.count)
            list_push(sema->arena, &signature->defaults, NULL);
        Deferred *value = arena_new(sema->arena, Deferred);
        *value = (Deferred){.scope = complete_class_context(sema, signature->scope),
                            .token = syntax->default_value};
        list_push(sema->arena, &signature->defaults, value);
    }
    list_push(sema->arena, &signature->parameters, parameter);
    return parameter;
}

static void bind_parameter(Sema *sema, Signature *signature, Decl *parameter) {
    if (!parameter->name) return;
    list_each(slot, signature->scope->slots) {
        if (slot.name == parameter->name && !is_tag(slot.decl))
            report_conflict(sema, parameter, slot.decl, "redefinition of parameter '%D'");
    }
    Slot slot = {.name = parameter->name, .decl = parameter, .is_pack = parameter->kind == DECL_PACK};
    scope_add_slot(sema, signature->scope, slot);
}

static void walk_parameter_pack(Sema *sema, Signature *signature, const SyntaxParameter *syntax,
                                const Expansion *expansion) {
    const SyntaxDeclarator *declarator = &syntax->type.declarator;
    Identifier *name = declarator->name ? declarator->name->identifier : NULL;
    Decl *pack = decl_new(sema, DECL_PACK, name, NULL, declarator->token->location);
    pack->discriminator = signature->parameters.count;
    for (uint32_t index = 0; index < expansion->count; index++) {
        bool is_open = expansion_enter(sema, expansion, index);
        Type *type = parameter_type(sema, syntax, &(const Decl *){NULL});
        scope_pop(sema);
        if (is_open && type->kind != TYPE_ERROR) pack->type = type = type_expansion(sema, type->unqualified);
        list_push(sema->arena, &pack->pack, add_parameter(sema, signature, syntax, type));
    }
    bind_parameter(sema, signature, pack);
}

// Returns FUNCTION_VARIADIC if what looked like a pack is C's ellipsis.
static unsigned walk_parameter(Sema *sema, Signature *signature, const SyntaxParameter *syntax) {
    const SyntaxDeclarator *declarator = &syntax->type.declarator;
    if (declarator->is_pack) {
        const SyntaxSpecifiers *specifiers = &syntax->type.specifiers;
        Identifier *invented =
            specifiers->kind == SPECIFIED_AUTO ? invented_parameter_name(sema, specifiers) : NULL;
        Expansion expansion;
        if (!expansion_find(sema, syntax->mentions, invented, &expansion, declarator->token->location)) {
            add_parameter(sema, signature, syntax, expr_invalid(sema)->type);
            return 0;
        }
        if (expansion.packs.count) {
            walk_parameter_pack(sema, signature, syntax, &expansion);
            return 0;
        }
        if (declarator->name)
            sema_error(sema, declarator->token->location, "the parameter's type has no pack to expand");
    }
    const Decl *alias;
    unsigned outer = dependence_begin(sema);
    Decl *parameter = add_parameter(sema, signature, syntax, parameter_type(sema, syntax, &alias));
    parameter->dependence = dependence_end_as(sema, outer, DEPENDS_ON_TYPE) | DEPENDENCE_IS_KNOWN;
    parameter->alias = alias;
    bind_parameter(sema, signature, parameter);
    return declarator->is_pack ? FUNCTION_VARIADIC : 0;
}

// `(void)`, also through a typedef, but not through a template parameter.
static bool is_void_list(Sema *sema, const SyntaxDerivation *syntax) {
    if (syntax->parameters.count != 1 || syntax->is_variadic) return false;
    const SyntaxType *only = &syntax->parameters.items[0]->type;
    if (only->declarator.name || only->declarator.derivations || only->declarator.is_pack) return false;
    if (only->specifiers.kind == SPECIFIED_BASIC) return only->specifiers.basic == TOKEN_VOID;
    if (only->specifiers.kind != SPECIFIED_NAME || only->specifiers.name->qualifier) return false;
    const SyntaxName *name = only->specifiers.name;
    const Decl *decl = lookup_unqualified(sema, name->identifier, LOOKUP_ORDINARY, name->token).decl;
    return decl && decl->kind == DECL_TYPEDEF && decl->type->kind == TYPE_VOID;
}

static unsigned walk_parameters(Sema *sema, const SyntaxDerivation *syntax, Signature *signature) {
    if (syntax->is_identifier_list) {
        list_each(parameter, syntax->parameters) bind_parameter(
            sema, signature, add_parameter(sema, signature, parameter, basic_type(sema, TYPE_INT)));
        return sema->rules.needs_prototypes ? 0 : FUNCTION_NO_PROTOTYPE;
    }
    unsigned flags = syntax->is_variadic ? FUNCTION_VARIADIC : 0;
    list_each(parameter, syntax->parameters) review_parameter(sema, parameter);
    if (is_void_list(sema, syntax)) return flags;
    signature->scope->slots.capacity = syntax->parameters.count;
    signature->scope->slots.items = arena_array(sema->scratch, Slot, syntax->parameters.count);
    list_each(parameter, syntax->parameters) flags |= walk_parameter(sema, signature, parameter);
    return flags;
}

// A declared function's operand waits until it is needed; that of any other function type can't.
static bool apply_noexcept(Sema *sema, const SyntaxDerivation *syntax, bool may_wait, Type *shape) {
    if (syntax->exceptions == EXCEPTIONS_NONE) shape->count |= FUNCTION_NOEXCEPT;
    if (syntax->exceptions != EXCEPTIONS_CONDITIONAL || may_wait) return true;
    Parser parser = sema_parser(sema, syntax->noexcept_operand);
    const SyntaxExpr *operand =
        syntax->noexcept_syntax ? syntax->noexcept_syntax : parse_conditional(&parser);
    if (is_dependent_expression(sema, operand)) {
        shape->other = term_of(sema, operand);
        return true;
    }
    bool is_noexcept;
    if (!walk_constant_condition(sema, operand, &is_noexcept)) return false;
    if (is_noexcept) shape->count |= FUNCTION_NOEXCEPT;
    return true;
}

static Type *checked_result(Sema *sema, Type *result, const SyntaxDerivation *syntax) {
    if (syntax->trailing_result) result = resolve_type(sema, syntax->trailing_result);
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        return expr_error(sema, syntax->token->location, "function cannot return '%T'", result)->type;
    return sema->dialect->cplusplus ? result : result->unqualified;
}

static Type *function_shape(Sema *sema, Type *result, const SyntaxDerivation *syntax, Signature *signature,
                            bool is_declared) {
    Type shape = {.kind = TYPE_FUNCTION, .count = walk_parameters(sema, syntax, signature)};
    shape.count |= syntax->qualifiers & QUALIFIER_CV;
    if (syntax->reference) shape.count |= syntax->reference == TOKEN_AND ? FUNCTION_RVALUE : FUNCTION_LVALUE;
    list_each(parameter, signature->parameters) {
        if (parameter->type->kind == TYPE_ERROR) return expr_invalid(sema)->type;
        if (!syntax->is_identifier_list) list_push(sema->arena, &shape.list, parameter->type->unqualified);
    }
    if (signature->member_of)
        sema->context.this_type =
            type_qualified(sema->types, signature->member_of->type, syntax->qualifiers & QUALIFIER_CV);
    shape.base = checked_result(sema, result, syntax);
    if (shape.base->kind == TYPE_ERROR || !apply_noexcept(sema, syntax, is_declared, &shape))
        return expr_invalid(sema)->type;
    return type_intern(sema->types, shape);
}

Type *derive_function(Sema *sema, Type *result, const SyntaxDerivation *syntax, Signature *signature) {
    Signature unnamed = {0};
    bool is_declared = signature != NULL;
    if (!signature) signature = &unnamed;
    Context saved = sema->context;
    signature->syntax = syntax;
    signature->scope = scope_push(sema, SCOPE_PARAMETERS);
    sema->context.array_lengths = &signature->array_lengths;
    Type *type = function_shape(sema, result, syntax, signature, is_declared);
    sema->context = saved;
    return type;
}

// C17 6.9.1: the declarations between a K&R definition's identifier list and its body.
const Token *walk_identifier_list_types(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    Scope *saved = sema->context.scope;
    sema->context.scope = declaring->signature.scope;
    while (parser->token->kind != TOKEN_LEFT_BRACE && !parser->failed) {
        SyntaxDeclaration head = parse_declaration_head(parser, IN_BLOCK);
        if (head.kind != DECLARATION_SIMPLE) break;
        Type *specified = resolve_specifiers(sema, &head.specifiers);
        do {
            SyntaxDeclarator declarator = parse_declarator(parser, IN_BLOCK);
            if (parser->failed || !declarator.name) break;
            Lookup lookup = lookup_unqualified(sema, declarator.name->identifier, LOOKUP_ORDINARY, NULL);
            if (lookup.scope == declaring->signature.scope)
                lookup.decl->type = adjusted_parameter(sema, derive_type(sema, specified, &declarator, NULL));
            else
                sema_error(sema, declarator.token->location, "'%I' is not a parameter",
                           declarator.name->identifier);
        } while (parser_accept(parser, TOKEN_COMMA));
        parser_expect(parser, TOKEN_SEMICOLON);
    }
    sema->context.scope = saved;
    if (parser->token->kind == TOKEN_LEFT_BRACE) return parser->token;
    parser_expect(parser, TOKEN_LEFT_BRACE);
    return NULL;
}
