// A walk over the expressions of finished statements.
#include "sema/statement/statement.h"

typedef bool Visit(void *state, const Expr *expr);

static bool visit_one(const Expr *expr, Visit *visit, void *state) { return expr && visit(state, expr); }

static bool visit_own(const Stmt *statement, Visit *visit, void *state) {
    switch (statement->kind) {
    case STMT_VARIABLE: return visit_one(statement->decl->variable.initializer, visit, state);
    case STMT_IF: return stmt_any_expression(statement->otherwise, visit, state);
    case STMT_LOOP:
        return (statement->decl && visit_one(statement->decl->variable.initializer, visit, state)) ||
               visit_one(statement->step, visit, state);
    case STMT_BLOCK:
    case STMT_TRY:
        list_each(inner, statement->statements) if (stmt_any_expression(inner, visit, state)) return true;
        return false;
    case STMT_ASM:
        list_each(output, statement->assembly->outputs) if (visit(state, output.value)) return true;
        list_each(input, statement->assembly->inputs) if (visit(state, input.value)) return true;
        return false;
    case STMT_OUTLINED:
        list_each(copy,
                  statement->outlined->copies) if (visit(state, copy->variable.initializer)) return true;
        return false;
    default: return false;
    }
}

bool stmt_any_expression(const Stmt *statement, Visit *visit, void *state) {
    return statement &&
           (visit_one(statement->value, visit, state) || stmt_any_expression(statement->body, visit, state) ||
            visit_own(statement, visit, state));
}
