// Declares builtins on first use, and checks their calls against the tables.
#include "sema/builtin/table.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/overload/overload.h"

#include <stdlib.h>
#include <string.h>

typedef struct Builtins {
    Map functions; // by name
    Map rows;      // by Decl
} Builtins;

static TypeKind letter_kind(char letter, TypeKind real) {
    static const TypeKind kinds[] = {
        ['v'] = TYPE_VOID,
        ['b'] = TYPE_BOOL,
        ['c'] = TYPE_CHAR,
        ['w'] = TYPE_WCHAR,
        ['z'] = TYPE_SIGNED_CHAR,
        ['s'] = TYPE_SHORT,
        ['i'] = TYPE_INT,
        ['l'] = TYPE_LONG,
        ['x'] = TYPE_LONG_LONG,
        ['n'] = TYPE_INT128,
        ['h'] = TYPE_UNSIGNED_CHAR,
        ['t'] = TYPE_UNSIGNED_SHORT,
        ['j'] = TYPE_UNSIGNED,
        ['m'] = TYPE_UNSIGNED_LONG,
        ['y'] = TYPE_UNSIGNED_LONG_LONG,
        ['o'] = TYPE_UNSIGNED_INT128,
        ['H'] = TYPE_HALF,
        ['f'] = TYPE_FLOAT,
        ['d'] = TYPE_DOUBLE,
        ['e'] = TYPE_LONG_DOUBLE,
        ['g'] = TYPE_FLOAT128,
    };
    return letter == 'r' ? real : kinds[(int)letter];
}

static Type *read_type(Sema *sema, const char **letters, TypeKind real) {
    char letter = *(*letters)++;
    switch (letter) {
    case 'P': return type_pointer(sema->types, read_type(sema, letters, real));
    case 'K': return type_qualified(sema->types, read_type(sema, letters, real), QUALIFIER_CONST);
    case 'C':
        return type_intern(sema->types, (Type){.kind = TYPE_COMPLEX, .base = read_type(sema, letters, real)});
    case 'V': {
        long size = strtol(*letters, (char **)letters, 10);
        Type *lane = read_type(sema, letters, real);
        return type_vector(sema->types, lane, size / (long)type_size(lane), VECTOR_GNU);
    }
    case 'a':
        return sema->dialect->machine->va_list.is_array ? type_pointer(sema->types, sema->va_list_record)
                                                        : sema->va_list_record;
    case 'F': return type_named(sema->types, basic_type(sema, TYPE_HALF), intern(sema->unit, "__fp16"));
    case 'w': return sema->types->wide_character;
    default: return basic_type(sema, letter_kind(letter, real));
    }
}

Type *builtin_type(Sema *sema, const char *letters) { return read_type(sema, &letters, TYPE_DOUBLE); }

static Decl *declare(Sema *sema, Identifier *name, const char *letters, TypeKind real, Location location) {
    Type *result = read_type(sema, &letters, real);
    TypeList parameters = {0};
    while (*letters && *letters != '.') list_push(sema->arena, &parameters, read_type(sema, &letters, real));
    unsigned flags = (*letters ? FUNCTION_VARIADIC : 0) | (sema->dialect->cplusplus ? FUNCTION_NOEXCEPT : 0);
    Decl *function = function_new(sema, name, type_function(sema->types, result, parameters, flags),
                                  FUNCTION_PLAIN, location);
    function->parent = sema->global;
    function->is_extern_c = true;
    function->in_system_header = true;
    function->attributes = ATTRIBUTE_NOTHROW;
    function->function->is_noexcept = true;
    return function;
}

static Decl *declare_builtin(Sema *sema, Identifier *name, const BuiltinRow *row, Location location) {
    Decl *function = declare(sema, name, row->signature, TYPE_DOUBLE, location);
    function->function->builtin = row->builtin;
    map_put(sema->arena, &sema->builtins->rows, function, (void *)row);
    apply_rule(sema, builtin_made, function);
    return function;
}

static const LibraryFunction *library_function_behind(const char *name, TypeKind *real) {
    if (strncmp(name, LIBRARY_PREFIX, strlen(LIBRARY_PREFIX)) != 0) return NULL;
    return find_library_function(name + strlen(LIBRARY_PREFIX), real);
}

// `__builtin_sinf` is one more declaration of the symbol `sinf`.
static Decl *declare_library_function(Sema *sema, Identifier *name, Location location) {
    TypeKind real;
    const LibraryFunction *library = library_function_behind(name->text, &real);
    if (!library) return NULL;
    Decl *function = declare(sema, name, library->signature, real, location);
    AttributeValues *values = decl_values(sema, function);
    values->symbol = name->text + strlen(LIBRARY_PREFIX);
    values->format_index = library->format_index;
    if (!strcmp(values->symbol, "abort") || strstr(values->symbol, "exit"))
        function->attributes |= ATTRIBUTE_NORETURN;
    apply_rule(sema, builtin_made, function);
    return function;
}

static const BuiltinRow *find_row(Unit *unit, const char *name) {
    const BuiltinRow *row = find_builtin(name);
    if (!row) row = find_atomic_builtin(name);
    return row ? row : find_machine_builtin(unit, name);
}

Decl *builtin_lookup(Sema *sema, Identifier *name, Location location) {
    if (name->text[0] != '_' || name->text[1] != '_') return NULL;
    if (!sema->builtins) sema->builtins = arena_new(sema->arena, Builtins);
    Decl *function = map_get(&sema->builtins->functions, name);
    if (function) return function;
    const BuiltinRow *row = find_row(sema->unit, name->text);
    function =
        row ? declare_builtin(sema, name, row, location) : declare_library_function(sema, name, location);
    if (function) map_put(sema->arena, &sema->builtins->functions, name, function);
    return function;
}

bool builtin_exists(Unit *unit, const char *name) {
    TypeKind real;
    return find_row(unit, name) || library_function_behind(name, &real) || is_trait_name(name) ||
           !strcmp(name, "__make_integer_seq") || !strcmp(name, "__underlying_type");
}

Expr *builtin_expr(const BuiltinCall *call, Type *type) {
    list_each(argument, call->arguments) if (is_invalid(argument)) return expr_invalid(call->sema);
    Expr *expr = expr_new(call->sema, EXPR_BUILTIN, type, PRVALUE, call->location);
    expr->builtin = call->row->builtin;
    expr->arguments = call->arguments;
    return expr;
}

bool builtin_takes(const BuiltinCall *call, uint32_t least, uint32_t most) {
    uint32_t count = call->arguments.count;
    if (count >= least && count <= most) return true;
    sema_error(call->sema, call->location, "too %s arguments to '%D': expected %d, have %d",
               count < least ? "few" : "many", call->function, (int)(count < least ? least : most),
               (int)count);
    return false;
}

bool builtin_convert(BuiltinCall *call, uint32_t index, Type *type) {
    Expr **argument = &call->arguments.items[index];
    *argument = copy_initialize(call->sema, type, *argument);
    return !is_invalid(*argument);
}

Expr *builtin_operand(BuiltinCall *call, uint32_t index) {
    Expr **argument = &call->arguments.items[index];
    return *argument = to_prvalue(call->sema, resolved(call->sema, *argument));
}

bool builtin_fold_argument(BuiltinCall *call, uint32_t index, int least, int most) {
    Sema *sema = call->sema;
    Expr *argument = builtin_operand(call, index);
    Bits value;
    if (is_invalid(argument) || !constant_integer(sema, argument, &value)) return false;
    if ((__int128)value < least || (__int128)value > most) {
        sema_error(sema, argument->location, "argument %d of '%D' must be from %d to %d", (int)index + 1,
                   call->function, least, most);
        return false;
    }
    call->arguments.items[index] = expr_integer(sema, basic_type(sema, TYPE_INT), value, argument->location);
    return true;
}

Expr *builtin_refuse(const BuiltinCall *call, uint32_t index, const char *wanted) {
    const Expr *argument = call->arguments.items[index];
    if (is_invalid(argument)) return expr_invalid(call->sema);
    return expr_error(call->sema, argument->location, "argument %d of '%D' must be %s, not '%T'",
                      (int)index + 1, call->function, wanted, argument->type);
}

Expr *builtin_call(Sema *sema, Decl *function, ExprList arguments, Location location) {
    BuiltinCall call = {sema, map_get(&sema->builtins->rows, function), function, {0}, location};
    list_each(argument, arguments) {
        if (is_invalid(argument)) return expr_invalid(sema);
        list_push(sema->arena, &call.arguments, argument);
    }
    TypeList parameters = function->type->list;
    bool is_variadic = function->type->count & FUNCTION_VARIADIC;
    if (!builtin_takes(&call, parameters.count, is_variadic ? UINT32_MAX : parameters.count))
        return expr_invalid(sema);
    list_each(parameter,
              parameters) if (!builtin_convert(&call, parameter_index, parameter)) return expr_invalid(sema);
    if (call.row->check) return call.row->check(&call);
    Expr *expr = builtin_expr(&call, function->type->base);
    expr->op = (uint8_t)call.row->detail;
    return expr;
}
