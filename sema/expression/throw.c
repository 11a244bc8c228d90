// Throwing, and whether an expression may throw ([expr.throw], [except.spec]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/statement/statement.h"

static Expr *exception_object(Sema *sema, Expr *operand, Location location) {
    Type *type = type_decayed(sema->types, operand->type);
    if (!require_complete(sema, type, location, "the thrown object")) return expr_invalid(sema);
    if (type->kind == TYPE_POINTER && type->base->kind == TYPE_RECORD &&
        !require_complete(sema, type->base, location, "the target of the thrown pointer"))
        return expr_invalid(sema);
    Expr *value = initialize_by_move(sema, type, operand);
    return !is_invalid(value) && use_destructor(sema, type, location) ? value : expr_invalid(sema);
}

Expr *walk_throw(Sema *sema, const SyntaxExpr *syntax) {
    Location location = syntax->token->location;
    if (!sema->dialect->exceptions && !(syntax->token->flags & TOKEN_IN_SYSTEM_HEADER))
        return expr_error(sema, location, "cannot use 'throw' with exceptions disabled");
    apply_rule(sema, feature_used, "throw", location);
    Expr *result = expr_new(sema, EXPR_THROW, basic_type(sema, TYPE_VOID), PRVALUE, location);
    if (!syntax->left) return result;
    result->left = exception_object(sema, resolved(sema, walk_expression(sema, syntax->left)), location);
    return is_invalid(result->left) ? expr_invalid(sema) : result;
}

static bool function_can_throw(Sema *sema, Decl *function) {
    return function && !function_is_noexcept(sema, function);
}

// A trivial destructor, too, may say `noexcept(false)`.
static bool destructor_can_throw(Sema *sema, Type *type) {
    const Decl *record = record_of(type_element(type));
    return record && function_can_throw(sema, record->record->destructor);
}

static bool throws_itself(Sema *sema, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_CALL:
        return expr->decl ? function_can_throw(sema, expr->decl)
                          : !(expr->left->type->base->count & FUNCTION_NOEXCEPT);
    case EXPR_CONSTRUCT: return function_can_throw(sema, expr->decl);
    case EXPR_TEMPORARY: return destructor_can_throw(sema, expr->type);
    case EXPR_NEW: return function_can_throw(sema, expr->allocation->allocator);
    case EXPR_DELETE:
        return function_can_throw(sema, expr->decl) || destructor_can_throw(sema, expr->left->type->base);
    case EXPR_DYNAMIC_CAST: return expr->category != PRVALUE;
    case EXPR_TYPEID: return expr->left && expr->left->kind == EXPR_DEREFERENCE;
    case EXPR_THROW:
    case EXPR_STATEMENTS: return true;
    default: return false;
    }
}

static bool operand_can_throw(void *sema, const Expr *operand) { return expr_can_throw(sema, operand); }

bool expr_can_throw(Sema *sema, const Expr *expr) {
    return throws_itself(sema, expr) || expr_any_operand(expr, operand_can_throw, sema);
}
