// Warnings about statements: unused variables and results, and a missing return.
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/statement/parts.h"

// Follows control through a body. Where it is unsure, it takes the view that gives no warning.
typedef struct Flow {
    Sema *sema;
    bool is_reachable;
    bool has_break;
    bool has_continue;
} Flow;

static void follow(Flow *flow, const Stmt *statement);

static bool is_always(const Flow *flow, Expr *condition, bool truth) {
    Bits value;
    return evaluate_integer(flow->sema, condition, EVALUATE_FOLD, &value, NULL) && (value != 0) == truth;
}

static bool never_returns(const Flow *flow, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_ERROR:
    case EXPR_THROW: return true;
    case EXPR_CALL: return expr->decl && (expr->decl->attributes & ATTRIBUTE_NORETURN);
    case EXPR_BUILTIN: return expr->type->kind == TYPE_VOID;
    case EXPR_DISCARD: return never_returns(flow, expr->left);
    case EXPR_COMMA: return never_returns(flow, expr->left) || never_returns(flow, expr->right);
    case EXPR_CONDITIONAL:
        return (never_returns(flow, expr->left) || is_always(flow, expr->condition, false)) &&
               (never_returns(flow, expr->right) || is_always(flow, expr->condition, true));
    case EXPR_STATEMENTS: {
        Flow inner = {.sema = flow->sema, .is_reachable = true};
        follow(&inner, expr->statements);
        return !inner.is_reachable;
    }
    default: return false;
    }
}

static void follow_if(Flow *flow, const Stmt *statement) {
    bool is_entered = flow->is_reachable;
    flow->is_reachable = is_entered && !is_always(flow, statement->value, false);
    follow(flow, statement->body);
    bool after_body = flow->is_reachable;
    flow->is_reachable = is_entered && !is_always(flow, statement->value, true);
    follow(flow, statement->otherwise);
    flow->is_reachable |= after_body;
}

static void follow_loop(Flow *flow, const Stmt *loop) {
    Flow inner = {.sema = flow->sema, .is_reachable = flow->is_reachable};
    follow(&inner, loop->body);
    bool is_tested =
        inner.is_reachable || inner.has_continue || (loop->kind == STMT_LOOP && flow->is_reachable);
    flow->is_reachable = inner.has_break || (is_tested && loop->value && !is_always(flow, loop->value, true));
}

// A switch on an enum is taken to name all its values.
static bool may_match_nothing(const Stmt *statement) {
    list_each(label, statement->statements) if (!label->low) return false;
    const Expr *value = statement->value;
    while (value->kind == EXPR_CONVERT) value = value->left;
    return value->type->kind != TYPE_ENUM && value->type->kind != TYPE_BOOL;
}

static void follow_switch(Flow *flow, const Stmt *statement) {
    Flow inner = {.sema = flow->sema};
    follow(&inner, statement->body);
    flow->has_continue |= inner.has_continue;
    flow->is_reachable &= inner.is_reachable || inner.has_break || may_match_nothing(statement);
}

static void follow_try(Flow *flow, const Stmt *statement) {
    bool is_entered = flow->is_reachable;
    follow(flow, statement->body);
    bool is_left = flow->is_reachable;
    list_each(handler, statement->statements) {
        flow->is_reachable = is_entered;
        follow(flow, handler->body);
        is_left |= flow->is_reachable;
    }
    flow->is_reachable = is_left;
}

static void follow(Flow *flow, const Stmt *statement) {
    if (!statement) return;
    switch (statement->kind) {
    case STMT_EXPRESSION: flow->is_reachable &= !never_returns(flow, statement->value); break;
    case STMT_BLOCK: list_each(inner, statement->statements) follow(flow, inner); break;
    case STMT_IF: follow_if(flow, statement); break;
    case STMT_LOOP:
    case STMT_DO: follow_loop(flow, statement); break;
    case STMT_SWITCH: follow_switch(flow, statement); break;
    case STMT_TRY: follow_try(flow, statement); break;
    case STMT_CASE:
    case STMT_LABEL: flow->is_reachable = true; break;
    case STMT_BREAK:
    case STMT_CONTINUE:
    case STMT_GOTO:
    case STMT_RETURN:
        flow->has_break |= flow->is_reachable && statement->kind == STMT_BREAK;
        flow->has_continue |= flow->is_reachable && statement->kind == STMT_CONTINUE;
        flow->is_reachable = false;
        break;
    default: break;
    }
}

static const Stmt *last_block(const Stmt *block) {
    const Stmt *last = block->statements.count ? block->statements.items[block->statements.count - 1] : NULL;
    return last && last->kind == STMT_BLOCK ? last : block;
}

static bool ends_in_return(const Stmt *block) {
    return block->statements.count &&
           block->statements.items[block->statements.count - 1]->kind == STMT_RETURN;
}

static void warn_about_missing_return(Sema *sema, const Decl *function) {
    const Stmt *body = function->function->body;
    TypeKind result = function->type->base->kind;
    if (!body || result == TYPE_VOID || result == TYPE_ERROR || function->name == sema->names.main) return;
    if (ends_in_return(last_block(body))) return;
    Flow flow = {.sema = sema, .is_reachable = true};
    follow(&flow, body);
    if (flow.is_reachable)
        sema_warning(sema, WARNING_RETURN_TYPE, last_block(body)->end,
                     "non-void function '%D' does not return a value in all control paths", function);
}

// A constructor or a destructor may be a variable's whole purpose.
static bool is_unused(const Sema *sema, const Decl *variable) {
    if (!variable->name || variable->is_used || variable->is_implicit || variable->is_invalid) return false;
    if (variable->attributes & (ATTRIBUTE_UNUSED | ATTRIBUTE_USED)) return false;
    if (variable->variable.binding_type || (variable->values && variable->values->cleanup)) return false;
    return !sema->dialect->cplusplus ||
           type_element(type_without_reference(variable->type))->kind != TYPE_RECORD;
}

void warn_about_body(Sema *sema, const Body *body) {
    if (body->function->in_system_header || body->function->is_invalid || error_count(sema->unit)) return;
    if (ask_rule(sema, false, ignores_body, sema->context.function)) return;
    if (!body->coroutine) warn_about_missing_return(sema, body->function);
    if (body->has_skipped_code) return;
    list_each(variable, body->locals) {
        if (is_unused(sema, variable))
            sema_warning(sema, WARNING_UNUSED_VARIABLE, variable->location, "unused variable '%I'",
                         variable->name);
    }
}

// [dcl.attr.nodiscard]: the function, constructor or type that wants this value used; or null.
static const Decl *wants_use(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_RELABEL: return expr->category == PRVALUE ? wants_use(expr->left) : NULL;
    case EXPR_COMMA: return wants_use(expr->right);
    case EXPR_CONDITIONAL: {
        const Decl *first = wants_use(expr->left);
        return first ? first : wants_use(expr->right);
    }
    case EXPR_CALL:
    case EXPR_CONSTRUCT:
    case EXPR_AGGREGATE:
    case EXPR_ZERO: {
        if (expr->decl && expr->decl->is_nodiscard && expr->type->kind != TYPE_VOID) return expr->decl;
        bool is_tagged =
            expr->category == PRVALUE && (expr->type->kind == TYPE_RECORD || expr->type->kind == TYPE_ENUM);
        return is_tagged && expr->type->decl->is_nodiscard ? expr->type->decl : NULL;
    }
    default: return NULL;
    }
}

Expr *walk_discarded(Sema *sema, const SyntaxExpr *syntax) {
    Expr *expr = walk_expression(sema, syntax);
    const Decl *decl = is_evaluated(sema) ? wants_use(expr) : NULL;
    if (!decl || ask_rule(sema, false, ignores_body, sema->context.function)) return expr;
    const char *reason = decl->values ? decl->values->nodiscard_reason : NULL;
    sema_warning(sema, WARNING_UNUSED_RESULT, expr->location,
                 decl->kind == DECL_FUNCTION
                     ? "ignoring the result of '%Q', which is declared 'nodiscard'%s%s"
                     : "ignoring a value of type '%Q', which is declared 'nodiscard'%s%s",
                 decl, reason ? ": " : "", reason ? reason : "");
    return expr;
}
