// The small parts from which constructs are spelt out.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/openmp/state.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

Expr *call_runtime(Sema *sema, const char *name, TypeKind result, ExprList arguments, Location location) {
    TypeList parameters = {0};
    list_each(argument, arguments) {
        if (is_invalid(argument)) return expr_invalid(sema);
        list_push(sema->arena, &parameters, argument->type->unqualified);
    }
    Type *returned = result == TYPE_POINTER ? type_pointer(sema->types, basic_type(sema, TYPE_VOID))
                                            : basic_type(sema, result);
    // It is declared afresh, so that it neither meets the program's declarations nor is seen by it.
    Decl *function =
        function_new(sema, intern(sema->unit, name), type_function(sema->types, returned, parameters, 0),
                     FUNCTION_PLAIN, location);
    function->parent = sema->global;
    function->is_extern_c = function->is_implicit = function->function->is_noexcept = true;
    Expr *call = expr_new(sema, EXPR_CALL, returned, PRVALUE, location);
    call->decl = function;
    list_each(argument, arguments) list_push(sema->arena, &call->arguments, to_prvalue(sema, argument));
    return call;
}

void emit_runtime_call(Sema *sema, const char *name, Location location) {
    emit_expression(sema, call_runtime(sema, name, TYPE_VOID, (ExprList){0}, location));
}

Expr *name_of(Sema *sema, Decl *variable) { return expr_variable(sema, variable, variable->location); }

Expr *long_constant(Sema *sema, int64_t value, Location location) {
    return expr_integer(sema, basic_type(sema, TYPE_LONG), (Bits)value, location);
}

Expr *walk_integer(Sema *sema, const SyntaxExpr *syntax, TypeKind kind) {
    Expr *value = to_contextual(sema, walk_expression(sema, syntax), type_is_integral);
    if (!is_invalid(value) && !type_is_integral(value->type))
        return expr_error(sema, value->location, "OpenMP needs an integer here, not '%T'", value->type);
    return to_type(sema, to_prvalue(sema, value), basic_type(sema, kind));
}

Expr *operate(Sema *sema, Expr *left, TokenKind op, Expr *right) {
    return build_binary(sema, op, left, right, left->location);
}

OpenBlock *lasting_block_open(Sema *sema, Location location) {
    OpenBlock block = block_open(sema, location);
    return arena_copy(sema->arena, &block, sizeof block);
}

static Branch open_statement(Sema *sema, StmtKind kind, Expr *condition) {
    Stmt *statement = emit(sema, kind, condition->location);
    statement->value = to_bool(sema, condition);
    return (Branch){statement, lasting_block_open(sema, condition->location)};
}

Branch branch_open(Sema *sema, Expr *condition) { return open_statement(sema, STMT_IF, condition); }

Branch loop_open(Sema *sema, Expr *condition, Expr *step) {
    Branch loop = open_statement(sema, STMT_LOOP, condition);
    loop.statement->step = to_void(sema, step);
    return loop;
}

void branch_close(Sema *sema, const Branch *branch) {
    branch->statement->body = block_close(sema, branch->block);
}
