// co_await, co_yield and co_return ([expr.await], [expr.yield], [stmt.return.coroutine]).
#include "sema/coroutine/state.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

typedef struct Operators {
    Identifier *name;
    Lookup members;
    Lookup others;
} Operators;

static void gather_operators(Resolution *resolution, const void *source) {
    const Operators *operators = source;
    if (operators->members.decl) add_lookup_candidates(resolution, &operators->members);
    add_free_functions(resolution, operators->name, &operators->others);
}

// What `operator co_await` makes of it, if there is one.
static Expr *awaiter_of(Sema *sema, Expr *awaitable, const Token *keyword) {
    Location location = keyword->location;
    Operators operators = {.name = intern(sema->unit, "operator co_await")};
    if (is_class(awaitable) && complete_type(sema, awaitable->type, location))
        operators.members =
            lookup_in(sema, awaitable->type->decl->scope, operators.name, LOOKUP_ORDINARY, NULL);
    operators.others = lookup_unqualified(sema, operators.name, LOOKUP_ORDINARY, keyword);
    if (operators.others.naming_class) {
        Scope *scope = sema->context.scope;
        sema->context.scope = enclosing_namespace(scope);
        operators.others = lookup_unqualified(sema, operators.name, LOOKUP_ORDINARY, keyword);
        sema->context.scope = scope;
    }
    Resolution resolution = {
        .sema = sema, .location = location, .arguments = one_expr(sema, awaitable), .is_operator = true};
    gather_operators(&resolution, &operators);
    if (!resolution.viable.count) return awaitable;
    const Candidate *best = best_candidate(&resolution);
    if (best) return call_candidate(sema, best, NULL, NULL, resolution.arguments, location);
    report_resolution(&resolution, "use of overloaded operator 'co_await' is ambiguous", gather_operators,
                      &operators);
    return expr_invalid(sema);
}

static Expr *own_handle(Sema *sema, Location location) {
    const CoroutineState *state = sema->context.body->coroutine;
    Lookup lookup = lookup_in(sema, state->handle->decl->scope, intern(sema->unit, "from_address"),
                              LOOKUP_ORDINARY, NULL);
    if (!lookup.decl) return expr_error(sema, location, "'%T' has no member 'from_address'", state->handle);
    return call_found(sema, &lookup, one_expr(sema, expr_variable(sema, state->tree->frame, location)),
                      location);
}

static Expr *call_await_suspend(Sema *sema, Decl *awaiter) {
    Location location = awaiter->location;
    const CoroutineState *state = sema->context.body->coroutine;
    Expr *call =
        call_named(sema, awaiter, "await_suspend", one_expr(sema, own_handle(sema, location)), location);
    if (is_invalid(call) ||
        (call->category == PRVALUE && (call->type->kind == TYPE_VOID || call->type->kind == TYPE_BOOL)))
        return call;
    if (!is_class(call) || call->type->decl->template != state->handle->decl->template)
        return expr_error(sema, location,
                          "'await_suspend' must return 'void', 'bool' or a coroutine handle, not '%T'",
                          call->type);
    return copy_initialize(sema, state->tree->frame->type,
                           call_member(sema, call, intern(sema->unit, "address"), (ExprList){0}, location));
}

Await build_await(Sema *sema, Expr *awaitable, bool is_final, const Token *keyword) {
    Location location = keyword->location;
    awaitable = resolved(sema, awaitable);
    Expr *object = is_invalid(awaitable) ? awaitable : awaiter_of(sema, awaitable, keyword);
    if (!is_invalid(object) && !is_class(object))
        object = expr_error(sema, location, "a value of type '%T' cannot be awaited", object->type);
    object = to_glvalue(sema, object);
    if (is_invalid(object)) return (Await){object, object};
    Expr *binding = expr_new(sema, EXPR_TEMPORARY, object->type, LVALUE, location);
    Decl *awaiter = binding->decl =
        hidden_variable(sema, type_reference(sema->types, object->type, false), location);
    awaiter->variable.initializer = object;

    Type *nothing = basic_type(sema, TYPE_VOID);
    Expr *is_ready = to_bool(sema, call_named(sema, awaiter, "await_ready", (ExprList){0}, location));
    Expr *await = is_invalid(is_ready)
                      ? is_ready
                      : expr_wrap(sema, EXPR_AWAIT, nothing, PRVALUE, call_await_suspend(sema, awaiter));
    if (is_invalid(await)) return (Await){await, await};
    await->decl = awaiter;
    await->is_final = is_final;
    Expr *choice = expr_binary(sema, EXPR_CONDITIONAL, TOKEN_QUESTION, nothing,
                               to_void(sema, expr_integer(sema, is_ready->type, 0, location)), await);
    choice->condition = is_ready;
    return (Await){expr_comma(sema, binding, choice),
                   call_named(sema, awaiter, "await_resume", (ExprList){0}, location)};
}

static Expr *awaited(Sema *sema, Expr *awaitable, const Token *keyword) {
    Await await = build_await(sema, awaitable, false, keyword);
    return expr_comma(sema, await.suspension, await.resumption);
}

Expr *await_expression(Sema *sema, Expr *operand, const Token *keyword) {
    if (!coroutine_of(sema, keyword)) return expr_invalid(sema);
    if (promise_member(sema, "await_transform").decl)
        operand = call_promise(sema, "await_transform", operand, keyword->location);
    return awaited(sema, operand, keyword);
}

Expr *yield_expression(Sema *sema, Expr *operand, const Token *keyword) {
    if (!coroutine_of(sema, keyword)) return expr_invalid(sema);
    return awaited(sema, call_promise(sema, "yield_value", operand, keyword->location), keyword);
}

static Expr *return_value(Sema *sema, Expr *value, void *location) {
    return call_promise(sema, "return_value", value, *(Location *)location);
}

void emit_coroutine_return(Sema *sema, Expr *value, const Token *keyword) {
    Location location = keyword->location;
    if (!coroutine_of(sema, keyword)) return;
    if (value && value->type->kind != TYPE_VOID) {
        emit_expression(
            sema, return_value(sema, moved_if_possible(sema, value, return_value, &location), &location));
    } else {
        if (value) emit_expression(sema, value);
        emit_expression(sema, call_promise(sema, "return_void", NULL, location));
    }
    emit(sema, STMT_RETURN, location);
}
