// Functions in the binding pass.
#include "sema/binding/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

static void bind_deferred(Sema *sema, Deferred *deferred) {
    if (!deferred || !deferred->token) return;
    Scope *saved = sema->context.scope;
    sema->context.scope = deferred->scope;
    walk_expression(sema, deferred_syntax(sema, deferred));
    sema->context.scope = saved;
}

// It stands for every specialisation, so it may return anything that depends on them. Unless it is for one
// side alone, it may run on either.
static Decl *stand_in(Sema *sema, const Decl *function) {
    Decl *copy = arena_copy(sema->arena, function, sizeof *function);
    copy->function = arena_copy(sema->arena, function->function, sizeof(Function));
    Type *result = function->type->base;
    if (result->is_dependent || find_placeholder(result))
        copy->type = with_result(sema, function->type, sema->invalid->type);
    if (sema->dialect->cuda &&
        (function->attributes & (ATTRIBUTE_HOST | ATTRIBUTE_DEVICE)) != ATTRIBUTE_DEVICE)
        copy->function->target = TARGET_HOST_DEVICE;
    return copy;
}

void bind_function(Sema *sema, Decl *function) {
    FunctionState *state = function->function->state;
    Type *object = function->is_implicit ? sema->context.this_type : NULL; // a lambda's is the one around it
    if (function_has_this(function))
        object = type_qualified(sema->types, function->parent->type, function->type->count & QUALIFIER_CV);
    Suspension saved;
    if (state->definition || !state->scope || !enter_binding(sema, &saved, state->scope, function)) return;
    state->definition = FINISHED;
    Body body = {.function = sema->context.function = stand_in(sema, function)};
    list_each(value, state->defaults) bind_deferred(sema, value);
    sema->context.this_type = object;
    bind_deferred(sema, &state->noexcept_operand);
    if (state->constraint) term_of(sema, state->constraint->function->constraint);
    if (state->body) {
        sema->context.body = &body;
        OpenBlock block = block_open(sema, function->location);
        walk_written_body(sema, body.function);
        body.function->function->body = block_close(sema, &block);
        finish_body(sema);
    }
    leave_instantiation(sema, &saved);
}

void bind_function_template(Sema *sema, Decl *template, const Pattern *pattern) {
    const Decl *prototype = template->pattern->prototype;
    Decl *function =
        function_new(sema, prototype->name, NULL, prototype->function->kind, prototype->location);
    function->parent = prototype->parent;
    function->is_pattern = true;
    function->attributes = prototype->attributes;
    function->function->target = prototype->function->target;
    Signature signature = {.member_of = function_has_this(function) ? function->parent : NULL};
    set_function_type(function,
                      derive_type(sema, pattern_specifiers(sema, pattern), &pattern->declarator, &signature));
    if (function->type->kind != TYPE_FUNCTION) return;
    adopt_signature(sema, function, &signature);
    adopt_definition(function, &signature, pattern->definition);
    schedule_definition(sema, function);
}
