// Lambda expressions: the closure type and its call operator ([expr.prim.lambda.closure]).
#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/lambda/state.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

Decl *closure_member(Sema *sema, Decl *record, Identifier *name, Type *type, FunctionKind kind) {
    Decl *function = function_new(sema, name, type, kind, record->location);
    function->parent = record;
    function->access = ACCESS_PUBLIC;
    function->is_inline = true;
    function->is_constexpr = true;
    function->in_system_header = record->in_system_header;
    return function;
}

static Closure *closure_new(Sema *sema, const SyntaxExpr *syntax) {
    Decl *parent = scope_entity(sema);
    Decl *record = record_new(sema, NULL, TOKEN_STRUCT, parent, syntax->token->location);
    record->in_system_header = syntax->token->flags & TOKEN_IN_SYSTEM_HEADER;
    Closure *closure = record->record->closure = arena_new(sema->arena, Closure);
    closure->context = parent->kind == DECL_FUNCTION ? NULL : sema->context.initialized;
    closure->state = arena_new(sema->arena, LambdaState);
    *closure->state = (LambdaState){.syntax = syntax->lambda,
                                    .record = record,
                                    .outer = sema->context,
                                    .this_type = sema->context.this_type};
    begin_class(sema, record, sema->context.scope);
    return closure;
}

// The Itanium ABI counts the lambdas of one signature.
static void number_closure(Sema *sema, const Closure *closure) {
    Decl *record = closure->state->record;
    if (sema->rules.number_closure)
        sema->rules.number_closure(sema, record, closure->state->syntax->body);
    else
        assign_discriminator(sema, record, type_pack(sema->types, closure->signature->list));
}

static SyntaxDerivation *call_derivation(Sema *sema, const SyntaxLambda *lambda) {
    SyntaxDerivation *derivation = arena_copy(sema->arena, lambda->function, sizeof *lambda->function);
    if (!(lambda->specifiers & SPECIFIER_MUTABLE)) derivation->qualifiers |= QUALIFIER_CONST;
    return derivation;
}

static Decl *call_operator(Sema *sema, const Closure *closure, Type *type, const Token *introducer) {
    Decl *call = closure_member(sema, closure->state->record, sema->names.call, type, FUNCTION_METHOD);
    call->is_consteval = closure->state->syntax->specifiers & SPECIFIER_CONSTEVAL;
    apply_attributes(sema, call, closure->state->syntax->attributes);
    apply_rule(sema, function_made, call, introducer);
    return call;
}

static void add_call_operator(Sema *sema, Closure *closure, Decl *call) {
    Decl *record = closure->state->record;
    closure->call = call;
    scope_bind(sema, record->scope, sema->names.call, call, NULL);
    add_member_function(sema, record, call);
    number_closure(sema, closure);
}

static bool define_plain_call(Sema *sema, Closure *closure, const Token *introducer) {
    const SyntaxLambda *lambda = closure->state->syntax;
    Signature signature = {0};
    Type *deduced = type_intern(sema->types, (Type){.kind = TYPE_AUTO});
    closure->signature = derive_function(sema, deduced, call_derivation(sema, lambda), &signature);
    if (closure->signature->kind == TYPE_ERROR) return false;
    Decl *call = call_operator(sema, closure, closure->signature, introducer);
    adopt_signature(sema, call, &signature);
    adopt_definition(call, &signature, lambda->body);
    add_call_operator(sema, closure, call);
    define_function(sema, call, introducer->location);
    capture_bound_constants(sema, closure);
    return !call->is_invalid && call->type->kind == TYPE_FUNCTION && !find_placeholder(call->type->base);
}

// The parameters that are written, then one for each `auto`.
Header *lambda_header(Sema *sema, const SyntaxLambda *lambda) {
    Header *header = lambda->parameters.count ? header_new(sema, sema->context.scope) : NULL;
    list_each(parameter, lambda->parameters) header_add(sema, header, parameter);
    if (header && lambda->constraint) {
        list_push(sema->arena, &header->constraints, lambda->constraint);
        header->is_constrained = true;
    }
    return with_invented_parameters(sema, header, lambda->function);
}

static bool declare_generic_call(Sema *sema, Closure *closure, Header *header, const Token *introducer) {
    const SyntaxLambda *lambda = closure->state->syntax;
    SyntaxName *name = arena_new(sema->arena, SyntaxName);
    *name = (SyntaxName){
        .token = introducer, .range = {introducer, introducer + 1}, .identifier = sema->names.call};
    Pattern *pattern = arena_new(sema->arena, Pattern);
    *pattern = (Pattern){
        .header = header,
        .specifiers = {.token = introducer, .kind = SPECIFIED_AUTO},
        .declarator = {.token = introducer, .name = name, .derivations = call_derivation(sema, lambda)},
        .definition = lambda->body};
    Decl *template = template_new(sema, TEMPLATE_FUNCTION, sema->names.call, pattern, introducer->location);
    template->parent = closure->state->record;
    template->access = ACCESS_PUBLIC;
    template->pattern->definition = pattern;
    Scope *outer = sema->context.scope;
    sema->context.scope = header->identity;
    template->pattern->prototype = call_operator(sema, closure, NULL, introducer);
    sema->context.scope = outer;
    closure->signature = template_signature(sema, template);
    if (closure->signature->kind == TYPE_ERROR) {
        sema_error(sema, introducer->location, "the signature of this lambda is not valid");
        return false;
    }
    add_call_operator(sema, closure, template);
    capture_mentioned(sema, closure);
    return true;
}

static bool declare_call(Sema *sema, Closure *closure, const Token *introducer) {
    const SyntaxLambda *lambda = closure->state->syntax;
    if (!capture_explicitly(sema, closure)) return false;
    Header *header = lambda_header(sema, lambda);
    if (header) return declare_generic_call(sema, closure, header, introducer);
    if (!define_plain_call(sema, closure, introducer)) return false;
    if (is_captureless(closure)) declare_pointer_conversion(sema, closure);
    return true;
}

static bool is_generic(const SyntaxLambda *lambda) {
    list_each(parameter, lambda->function->parameters) if (invents_parameter(&parameter->type)) return true;
    return lambda->parameters.count;
}

// [expr.prim.lambda]/2, [expr.prim.lambda.capture]/3.
static bool check_lambda(Sema *sema, const SyntaxExpr *syntax) {
    const Context *context = &sema->context;
    Location location = syntax->token->location;
    list_each(capture, syntax->lambda->captures) {
        list_each(parameter, syntax->lambda->function->parameters) {
            const SyntaxName *name = parameter->type.declarator.name;
            if (name && name->identifier == capture.token->identifier && is_held_to_rules(sema, name->token))
                sema_error(sema, name->token->location, "parameter '%I' has the name of a capture",
                           name->identifier);
        }
    }
    if (syntax->lambda->default_capture && !context->body && !context->this_type && !context->function &&
        !context->call_site)
        sema_error(sema, location, "a lambda outside a function cannot have a capture-default");
    else if (syntax->lambda->function->constraint && !is_generic(syntax->lambda) &&
             !context->scope->in_template)
        sema_error(sema, location, "only a generic lambda can have a requires-clause");
    else
        return true;
    return false;
}

Expr *walk_lambda(Sema *sema, const SyntaxExpr *syntax) {
    const SyntaxLambda *lambda = syntax->lambda;
    if (sema->context.scope->in_template)
        sema->dependence |= DEPENDS_ON_TYPE;
    else if (is_generic(lambda))
        bind_generic_lambda(sema, syntax);
    if (!check_lambda(sema, syntax)) return expr_invalid(sema);
    Closure *closure = closure_new(sema, syntax);
    LambdaState *state = closure->state;
    bool is_valid = declare_call(sema, closure, syntax->token);
    sema->context = state->outer;
    state->is_closed = true;
    finish_class(sema, state->record);
    if (!is_valid) return expr_invalid(sema);
    Expr *object = expr_aggregate(sema, state->record->type, syntax->token->location);
    list_each(capture, closure->captures)
        list_push(sema->arena, &object->aggregate->elements, (Element){capture_index, capture.initializer});
    return object;
}
