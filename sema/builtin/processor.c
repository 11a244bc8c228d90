// The builtins that only the host's machine has.
#include "sema/builtin/table.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"

#include <ctype.h>
#include <string.h>

static Expr *machine_builtin_expr(BuiltinCall *call, Type *type) {
    Expr *expr = check_host_only(call);
    if (is_invalid(expr)) return expr;
    expr->decl = call->function;
    expr->type = type;
    return expr;
}

static Expr *check_processor_test(BuiltinCall *call) {
    Sema *sema = call->sema;
    const char *name = text_of_constant(sema, call->arguments.items[0]);
    if (!name) return builtin_refuse(call, 0, "a string literal");
    ProcessorTest test;
    if (!sema->dialect->machine->find_builtin(call->row->name)->find_test(name, &test))
        return expr_error(sema, call->location, "'%D' does not know '%s'", call->function, name);
    Type *type = call->function->type->base;
    call->arguments.items[0] = expr_integer(sema, type, test.word, call->location);
    Expr *answer =
        build_binary(sema, test.is_mask ? TOKEN_AMPERSAND : TOKEN_EQUAL, machine_builtin_expr(call, type),
                     expr_integer(sema, type, test.value, call->location), call->location);
    return to_type(sema, to_bool(sema, answer), type);
}

// Null if the arguments don't tell.
static Type *dependent_result(const BuiltinCall *call, char letter) {
    Sema *sema = call->sema;
    uint32_t index = isdigit(letter) ? letter - '0' : 0;
    if (index >= call->arguments.count) return NULL;
    Type *type = call->arguments.items[index]->type->unqualified;
    if (isdigit(letter)) return type;
    if (letter == 'E' && type->kind == TYPE_POINTER) return type->base->unqualified;
    if (type->kind != TYPE_VECTOR) return NULL;
    if (letter == 'E') return type->base;
    if (letter == 'M')
        return basic_type(sema, type->count <= 8    ? TYPE_UNSIGNED_CHAR
                                : type->count == 16 ? TYPE_UNSIGNED_SHORT
                                : type->count == 32 ? TYPE_UNSIGNED
                                                    : TYPE_UNSIGNED_LONG_LONG);
    Type *lane = letter == 'L' ? basic_type(sema, TYPE_LONG_LONG) : type->base;
    return type_vector(sema->types, lane, (int64_t)((letter == 'L' ? type_size(type) : 16) / type_size(lane)),
                       VECTOR_GNU);
}

// Codegen, which knows what LLVM wants, checks the arguments. Some must be constants even at -O0.
static Expr *check_intrinsic(BuiltinCall *call) {
    Sema *sema = call->sema;
    for (uint32_t i = 0; i < call->arguments.count; i++) {
        Expr *argument = builtin_operand(call, i);
        Bits value;
        if (!type_is_scalar(argument->type) && argument->type->kind != TYPE_VECTOR)
            return builtin_refuse(call, i, "a scalar or a vector");
        if (type_is_integral(argument->type) && evaluate_integer(sema, argument, EVALUATE_FOLD, &value, NULL))
            call->arguments.items[i] = expr_integer(sema, argument->type, value, argument->location);
    }
    Type *type =
        call->row->detail ? dependent_result(call, (char)call->row->detail) : call->function->type->base;
    return type ? machine_builtin_expr(call, type)
                : expr_error(sema, call->location, "invalid arguments to '%D'", call->function);
}

const BuiltinRow *find_machine_builtin(Unit *unit, const char *name) {
    const MachineBuiltin *builtin = unit->dialect.machine->find_builtin(name);
    if (!builtin) return NULL;
    bool depends = strchr("012EQLM", *builtin->signature);
    BuiltinRow row = {name, depends ? "v." : builtin->signature, BUILTIN_OF_MACHINE,
                      builtin->find_test ? check_processor_test : check_intrinsic,
                      depends ? *builtin->signature : 0};
    return arena_copy(unit->arena, &row, sizeof row);
}
