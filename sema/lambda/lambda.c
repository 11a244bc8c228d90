// Lambda expressions: the closure type and its call operator ([expr.prim.lambda.closure]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/lambda/state.h"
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
    if (!lambda->is_mutable) derivation->qualifiers |= QUALIFIER_CONST;
    return derivation;
}

static Decl *call_operator(Sema *sema, const Closure *closure, Type *type, const Token *introducer) {
    Decl *call = closure_member(sema, closure->state->record, sema->names.call, type, FUNCTION_METHOD);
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

// One template parameter for each `auto`; null if there is none.
static Header *invented_header(Sema *sema, const SyntaxLambda *lambda) {
    Header *header = NULL;
    list_each(parameter, lambda->function->parameters) {
        const SyntaxType *type = &parameter->type;
        if (type->specifiers.kind != SPECIFIED_AUTO) continue;
        if (!header) header = header_new(sema, sema->context.scope);
        SyntaxTemplateParameter invented = {.kind = PARAMETER_TYPE,
                                            .token = type->specifiers.token,
                                            .name = invented_parameter_name(sema, &type->specifiers),
                                            .is_pack = type->declarator.is_pack};
        header_add(sema, header, invented, 0);
    }
    return header;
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
    template->pattern->prototype = call_operator(sema, closure, NULL, introducer);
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
    Header *header = invented_header(sema, lambda);
    if (header) return declare_generic_call(sema, closure, header, introducer);
    if (!define_plain_call(sema, closure, introducer)) return false;
    if (!lambda->default_capture && !lambda->captures.count) declare_pointer_conversion(sema, closure);
    return true;
}

Expr *walk_lambda(Sema *sema, const SyntaxExpr *syntax) {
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
