// Expressions that the language demands to be constant.
#include "sema/evaluate/evaluate.h"
#include "sema/expression/parts.h"
#include "sema/overload/overload.h"

void report_not_constant(Sema *sema, Location location, const char *message,
                         const EvaluationFailure *failure) {
    sema_error(sema, location, "%s", message);
    if (failure && failure->reason)
        sema_note(sema, failure->location ? failure->location : location, "%s", failure->reason);
}

static bool evaluate_required(Sema *sema, Expr *expr, Bits *value, const char *message) {
    if (is_invalid(expr)) return false;
    EvaluationFailure failure = {0};
    Evaluation mode = sema->dialect->cplusplus ? EVALUATE_STRICT : EVALUATE_FOLD;
    if (evaluate_integer(sema, expr, mode, value, &failure)) return true;
    if (sema->dialect->permissive && evaluate_integer(sema, expr, EVALUATE_FOLD, value, NULL)) return true;
    report_not_constant(sema, expr->location, message, &failure);
    return false;
}

static Usage begin_usage(Sema *sema, Usage usage) {
    Usage outer = sema->context.usage;
    sema->context.usage = usage;
    return outer;
}

bool constant_integer(Sema *sema, Expr *expr, Bits *value) {
    Usage outer = begin_usage(sema, USAGE_CONSTANT);
    expr = to_contextual(sema, expr, type_is_integral);
    sema->context.usage = outer;
    if (!is_invalid(expr) && !type_is_integral(expr->type))
        expr = expr_error(sema, expr->location, "an integer constant expression cannot have type '%T'",
                          expr->type);
    return evaluate_required(sema, expr, value, "expression is not an integral constant expression");
}

bool constant_condition(Sema *sema, Expr *expr, bool *value) {
    Usage outer = begin_usage(sema, USAGE_CONSTANT);
    expr = to_bool(sema, expr);
    sema->context.usage = outer;
    Bits bits = 0;
    bool is_constant = evaluate_required(sema, expr, &bits, "condition is not a constant expression");
    *value = bits != 0;
    return is_constant;
}

static Expr *walk_with_usage(Sema *sema, const SyntaxExpr *syntax, Usage usage) {
    Usage outer = begin_usage(sema, usage);
    Expr *expr = walk_expression(sema, syntax);
    sema->context.usage = outer;
    return expr;
}

Expr *walk_constant(Sema *sema, const SyntaxExpr *syntax) {
    return walk_with_usage(sema, syntax, USAGE_CONSTANT);
}

Expr *walk_unevaluated(Sema *sema, const SyntaxExpr *syntax) {
    return walk_with_usage(sema, syntax, USAGE_UNEVALUATED);
}

bool walk_integer_constant(Sema *sema, const SyntaxExpr *syntax, Bits *value) {
    return constant_integer(sema, walk_constant(sema, syntax), value);
}

bool walk_constant_condition(Sema *sema, const SyntaxExpr *syntax, bool *value) {
    return constant_condition(sema, walk_constant(sema, syntax), value);
}

// [expr.const]/10: it may neither narrow, nor go between integers and floating numbers or pointers.
Expr *converted_constant(Sema *sema, Type *type, Expr *value) {
    Type *from = value->type->unqualified;
    if (from != type && type_is_arithmetic(type) && type_is_scalar(from)) {
        if (type_is_floating(type) && !type_is_floating(from))
            return expr_error(sema, value->location,
                              "conversion from '%T' to '%T' is not allowed in a constant", from, type);
        check_narrowing(sema, type, value = to_prvalue(sema, value));
    }
    return copy_initialize(sema, type, value);
}
