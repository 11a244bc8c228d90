// The function to which a lambda without captures converts ([expr.prim.lambda.closure]/6).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lambda/state.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

static Decl *forwarder(Sema *sema, Identifier *name, Type *type, FunctionKind kind, Decl *target) {
    Decl *function = closure_member(sema, target->parent, name, type, kind);
    function->is_implicit = true;
    function->function->target = target->function->target;
    function->function->has_implicit_target = target->function->has_implicit_target;
    function->function->is_noexcept = type->count & FUNCTION_NOEXCEPT;
    function->function->state->forwards_to = target;
    return function;
}

static Decl *invoker_of(Sema *sema, Closure *closure, Decl *call) {
    Decl *invoker = map_get(&closure->state->invokers, call);
    if (invoker) return invoker;
    Type *type =
        with_function_flags(sema, call->type, function_is_noexcept(sema, call) ? FUNCTION_NOEXCEPT : 0);
    invoker = forwarder(sema, intern(sema->unit, "_FUN"), type, FUNCTION_PLAIN, call);
    map_put(sema->arena, &closure->state->invokers, call, invoker);
    return invoker;
}

void declare_pointer_conversion(Sema *sema, Closure *closure) {
    if (closure->call->type->count & FUNCTION_VARIADIC) return;
    Decl *invoker = invoker_of(sema, closure, closure->call);
    Type *type = type_function(sema->types, type_pointer(sema->types, invoker->type), (TypeList){0},
                               FUNCTION_CONST | FUNCTION_NOEXCEPT);
    Decl *conversion = forwarder(sema, sema->names.conversion, type, FUNCTION_CONVERSION, invoker);
    scope_bind(sema, conversion->parent->scope, conversion->name, conversion, NULL);
    add_member_function(sema, conversion->parent, conversion);
}

Decl *generic_lambda_invoker(Sema *sema, Type *closure, Type *pointer, Location location) {
    Closure *facts = closure->decl->record->closure;
    const SyntaxLambda *lambda = facts->state->syntax;
    Type *wanted = pointer->base;
    if (!is_captureless(facts)) return NULL;
    Type *method =
        with_function_flags(sema, wanted, lambda->specifiers & SPECIFIER_MUTABLE ? 0 : FUNCTION_CONST);
    Decl *call = deduce_function(sema, facts->call, NULL, method, location);
    if (!call || (find_placeholder(call->type->base) && !resolve_result(sema, call, location))) return NULL;
    Decl *invoker = invoker_of(sema, facts, call);
    bool matches = invoker->type == wanted || with_function_flags(sema, invoker->type, 0) == wanted;
    return matches ? invoker : NULL;
}

void define_lambda_forwarder(Sema *sema, Decl *function) {
    Decl *target = function->function->state->forwards_to;
    Location location = function->location;
    if (function->function->kind == FUNCTION_CONVERSION) {
        emit_return(sema, expr_function(sema, target, location), location);
        return;
    }
    ExprList arguments = {0};
    list_each(parameter, function->function->parameters) {
        Expr *argument = expr_variable(sema, parameter, location);
        list_push(sema->arena, &arguments,
                  parameter->type->kind == TYPE_LVALUE_REFERENCE ? argument : to_xvalue(sema, argument));
    }
    Expr *object = expr_aggregate(sema, function->parent->type, location);
    emit_return(sema, build_function_call(sema, target, object, arguments, location), location);
}
