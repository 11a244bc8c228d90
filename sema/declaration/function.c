// What one declaration says about a function.
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

void set_function_type(Decl *function, Type *type) {
    function->type = function->function->declared_type = type;
    function->function->is_noexcept =
        type && type->kind == TYPE_FUNCTION && (type->count & FUNCTION_NOEXCEPT);
}

Decl *function_new(Sema *sema, Identifier *name, Type *type, FunctionKind kind, Location location) {
    Decl *function = decl_new(sema, DECL_FUNCTION, name, type, location);
    function->function->kind = kind;
    set_function_type(function, type);
    return function;
}

Decl *function_pattern(Decl *function_or_template) {
    return function_or_template->kind == DECL_TEMPLATE ? function_or_template->pattern->prototype
                                                       : function_or_template;
}

static bool is_allocation_name(const Sema *sema, const Identifier *name) {
    const Names *names = &sema->names;
    return name == names->new_object || name == names->new_array || name == names->delete_object ||
           name == names->delete_array;
}

static FunctionKind kind_of(Sema *sema, const Declaring *declaring, const Decl *function) {
    const SyntaxName *name = declaring->declarator.name;
    bool is_member = function->parent->kind == DECL_RECORD,
         is_typeless = declaring->specifiers.kind == SPECIFIED_NOTHING;
    if (is_deduction_guide(sema, declaring) || !sema->dialect->cplusplus) return FUNCTION_PLAIN;
    if (is_member && name->kind == NAME_DESTRUCTOR) return FUNCTION_DESTRUCTOR;
    if (is_member && name->kind == NAME_CONVERSION) return FUNCTION_CONVERSION;
    bool names_class = is_member && (name->identifier == function->parent->name ||
                                     (name->qualifier && name->identifier == name->qualifier->identifier));
    if (is_typeless && names_class) return FUNCTION_CONSTRUCTOR;
    if (name->kind != NAME_PLAIN)
        sema_error(sema, function->location, "a destructor or a conversion function must be a member");
    else if (is_typeless)
        sema_error(sema, function->location, "a type specifier is required for all declarations");
    return !is_member || has_specifier(declaring, SPECIFIER_STATIC) ||
                   is_allocation_name(sema, function->name)
               ? FUNCTION_PLAIN
               : FUNCTION_METHOD;
}

// A friend, or a function declared in a block, belongs to the nearest namespace.
static void place_function(Sema *sema, const Declaring *declaring, Decl *function) {
    bool is_friend = has_specifier(declaring, SPECIFIER_FRIEND);
    function->function->state->is_friend = is_friend;
    if (!declaring->home && (is_friend || declaring->place == IN_BLOCK)) {
        function->parent = enclosing_namespace(sema->context.scope)->owner;
        function->access = ACCESS_PUBLIC;
        function->instantiation = INSTANTIATION_NONE;
    }
    if (function->parent->kind != DECL_NAMESPACE) return;
    function->is_static = has_specifier(declaring, SPECIFIER_STATIC);
    bool is_main = function->name == sema->names.main && function->parent == sema->global;
    bool asks_c = sema->context.is_extern_c && !function->is_static && declaring->place != IN_CLASS &&
                  !declaring->templating.header;
    function->is_extern_c =
        sema->dialect->cplusplus ? asks_c || is_main : !(function->attributes & ATTRIBUTE_OVERLOADABLE);
}

Decl *function_of(Sema *sema, const Declaring *declaring) {
    Decl *function = declared_entity(sema, declaring, DECL_FUNCTION);
    Function *facts = function->function;
    set_function_type(function, declaring->type);
    place_function(sema, declaring, function);
    facts->kind = kind_of(sema, declaring, function);
    if (facts->kind == FUNCTION_CONSTRUCTOR) function->name = sema->names.constructor;
    facts->is_virtual = has_specifier(declaring, SPECIFIER_VIRTUAL);
    facts->is_explicit |= has_specifier(declaring, SPECIFIER_EXPLICIT);
    facts->is_final = declaring->declarator.is_final;
    facts->state->says_override = declaring->declarator.is_override;
    facts->state->is_user_provided = true;
    function->is_inline |= function->is_constexpr ||
                           (declaring->place == IN_CLASS && at_function_body(declaring->parser, function));

    if (declaring->signature.syntax && !function->is_invalid)
        adopt_signature(sema, function, &declaring->signature);
    apply_rule(sema, function_made, function, declaring->declarator.token);
    return function;
}

static void make_noexcept(Sema *sema, Decl *function) {
    function->function->is_noexcept = true;
    function->type =
        with_function_flags(sema, function->type, (unsigned)function->type->count | FUNCTION_NOEXCEPT);
}

void adopt_signature(Sema *sema, Decl *function, const Signature *signature) {
    FunctionState *state = function->function->state;
    state->defaults = signature->defaults;
    const SyntaxDerivation *syntax = signature->syntax;
    if (syntax->noexcept_operand)
        state->noexcept_operand = (Deferred){.scope = complete_class_context(sema, signature->scope),
                                             .token = syntax->noexcept_operand};
    if (syntax->constraint) {
        state->constraint = arena_new(sema->arena, TrailingConstraint);
        *state->constraint = (TrailingConstraint){.function = syntax, .scope = signature->scope};
    }
    state->says_exceptions = syntax->exceptions != EXCEPTIONS_UNSAID;
    if (state->says_exceptions) return;
    state->infers_noexcept = function->function->kind == FUNCTION_DESTRUCTOR;
    if (function->name == sema->names.delete_object || function->name == sema->names.delete_array)
        make_noexcept(sema, function);
}

void adopt_definition(Decl *function, const Signature *signature, const Token *body) {
    FunctionState *state = function->function->state;
    function->function->parameters = signature->parameters;
    state->declarator = signature->syntax;
    state->scope = signature->scope;
    state->array_lengths = signature->array_lengths;
    state->has_identifier_list = signature->syntax->is_identifier_list;
    state->body = body;
}

bool at_function_body(const Parser *parser, const Decl *function) {
    TokenKind next = parser_peek(parser);
    return next == TOKEN_LEFT_BRACE || next == TOKEN_TRY ||
           (next == TOKEN_COLON && function->function->kind == FUNCTION_CONSTRUCTOR);
}

void walk_function_ending(Sema *sema, Parser *parser, Decl *function) {
    Function *facts = function->function;
    if (!sema->dialect->cplusplus || !parser_accept(parser, TOKEN_ASSIGN)) return;
    if (parser_accept(parser, TOKEN_DELETE)) {
        facts->is_deleted = function->is_inline = true;
        facts->state->is_user_provided = false;
    } else if (parser_accept(parser, TOKEN_DEFAULT)) {
        facts->is_defaulted = special_member_kind(function) != SPECIAL_NONE ||
                              is_comparison_function(sema, function) ||
                              (function->is_pattern && function->type);
        if (!facts->is_defaulted && !function->is_invalid)
            sema_error(sema, function->location,
                       "only special member functions and comparisons may be defaulted");
    } else {
        facts->is_pure = parser_accept(parser, TOKEN_NULL) || parser_expect(parser, TOKEN_NUMBER);
    }
}

static bool evaluate_noexcept(Sema *sema, Decl *function) {
    Deferred *operand = &function->function->state->noexcept_operand;
    Suspension saved;
    bool is_noexcept = false;
    if (!enter_instantiation(sema, &saved, function, operand->scope, function->location)) return false;
    sema->context.function = function;
    if (function_has_this(function))
        sema->context.this_type =
            type_qualified(sema->types, function->parent->type, function->type->count & QUALIFIER_CV);
    walk_constant_condition(sema, deferred_syntax(sema, operand), &is_noexcept);
    leave_instantiation(sema, &saved);
    return is_noexcept;
}

bool function_is_noexcept(Sema *sema, Decl *function) {
    Function *facts = function->function;
    FunctionState *state = facts->state;
    if (!state || state->noexcept_operand.is_active ||
        (!state->noexcept_operand.token && !state->infers_noexcept))
        return facts->is_noexcept;
    if (state->infers_noexcept &&
        !(state->compared ? state->compared : function->parent)->record->is_complete)
        return true;
    state->noexcept_operand.is_active = true;
    if (state->infers_noexcept)
        infer_noexcept(sema, function);
    else
        facts->is_noexcept = evaluate_noexcept(sema, function);
    state->noexcept_operand = (Deferred){0};
    state->infers_noexcept = false;
    if (facts->is_noexcept) make_noexcept(sema, function);
    return facts->is_noexcept;
}

Decl *declare_c_function(Sema *sema, Identifier *name, Type *type, Location location) {
    seek_name(sema, name);
    Decl *function = map_get(&sema->c_symbols, name);
    if (function && function->kind == DECL_FUNCTION) return function;
    function = function_new(sema, name, type, FUNCTION_PLAIN, location);
    function->parent = sema->global;
    function->is_extern_c = function->is_implicit = true;
    map_put(sema->arena, &sema->c_symbols, name, function);
    return function;
}
