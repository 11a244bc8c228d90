// Calls of consteval functions ([expr.const]/13).
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

// A default argument or a member's initialiser takes the context of its user.
static bool is_immediate_context(const Sema *sema) {
    const Decl *function = sema->context.function,
               *callee = sema->context.call_site ? sema->context.owner : NULL;
    if (sema->context.body && sema->context.body->is_immediate) return true;
    return !is_evaluated(sema) || (function && function->is_consteval) || (callee && callee->is_consteval);
}

bool check_not_immediate(Sema *sema, const Decl *function, Location location) {
    if (!function->is_consteval || is_immediate_context(sema) || sema->context.usage == USAGE_CONSTANT)
        return true;
    sema_error(sema, location, "cannot take the address of the consteval function '%D'", function);
    return false;
}

// A hidden constant holds the value, so that nothing of the call is left for either side to run.
static Expr *from_constant(Sema *sema, const Expr *call, Constant *value) {
    Location location = call->location;
    if (call->type->kind == TYPE_VOID)
        return to_void(sema, expr_integer(sema, basic_type(sema, TYPE_INT), 0, location));
    bool is_value = call->category == PRVALUE;
    Decl *holder = hidden_variable(sema,
                                   is_value ? type_qualified(sema->types, call->type, QUALIFIER_CONST)
                                            : type_reference(sema->types, call->type, false),
                                   location);
    holder->parent = sema->global;
    holder->is_constexpr = holder->is_static = true;
    holder->variable.storage = STORAGE_STATIC;
    holder->variable.value = value;
    Expr *object = expr_variable(sema, holder, location);
    if (!is_value) return relabeled(sema, object, call->type, call->category);
    return call->type->kind == TYPE_RECORD ? expr_wrap(sema, EXPR_LOAD, call->type, PRVALUE, object)
                                           : to_prvalue(sema, object);
}

// Within a constant expression the call is evaluated with the rest, and so may pass on what it allocates.
Expr *immediately(Sema *sema, Expr *call) {
    if (!call->decl || !call->decl->is_consteval || is_immediate_context(sema)) return call;
    EvaluationFailure failure = {0};
    Constant *value = evaluate(sema, call, EVALUATE_STRICT, &failure);
    if (value) return from_constant(sema, call, value);
    if (sema->context.usage == USAGE_CONSTANT) return call;
    report_not_constant(
        sema, call->location,
        sema_format(sema, "call to consteval function '%D' is not a constant expression", call->decl),
        &failure);
    return expr_invalid(sema);
}
