// The builtins that only the host's machine has.
#include "sema/builtin/table.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"

#include <string.h>

static Expr *machine_builtin_expr(BuiltinCall *call) {
    Expr *expr = check_host_only(call);
    if (!is_invalid(expr)) expr->op = call->row->detail;
    return expr;
}

static Expr *check_machine_builtin(BuiltinCall *call) {
    Sema *sema = call->sema;
    const MachineBuiltin *builtin = &sema->dialect->machine->builtins[call->row->detail];
    if (!builtin->find_test) return machine_builtin_expr(call);
    const char *name = text_of_constant(sema, call->arguments.items[0]);
    if (!name) return builtin_refuse(call, 0, "a string literal");
    ProcessorTest test;
    if (!builtin->find_test(name, &test))
        return expr_error(sema, call->location, "'%D' does not know '%s'", call->function, name);
    Type *type = call->function->type->base;
    call->arguments.items[0] = expr_integer(sema, type, test.word, call->location);
    Expr *answer =
        build_binary(sema, test.is_mask ? TOKEN_AMPERSAND : TOKEN_EQUAL, machine_builtin_expr(call),
                     expr_integer(sema, type, test.value, call->location), call->location);
    return to_type(sema, to_bool(sema, answer), type);
}

const BuiltinRow *find_machine_builtin(Unit *unit, const char *name) {
    const MachineBuiltin *builtins = unit->dialect.machine->builtins;
    for (int i = 0; builtins[i].name; i++) {
        if (strcmp(builtins[i].name, name) != 0) continue;
        BuiltinRow row = {builtins[i].name, builtins[i].signature, BUILTIN_OF_MACHINE, check_machine_builtin,
                          i};
        return arena_copy(unit->arena, &row, sizeof row);
    }
    return NULL;
}
