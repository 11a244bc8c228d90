// The `__atomic_` builtins, and the older `__sync_` ones, which become the same operations with a fixed
// order.
#include "sema/builtin/table.h"
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"

#include <string.h>

// A row's detail is an operator's TokenKind and these.
enum { GIVES_OLD = 1 << 8, IS_SYNC = 1 << 9, LARGEST_LOCK_FREE = 8 };

// What follows the object, and the result: a Value, a Pointer to one, a Bool, a memory Order, or nothing (-).
typedef struct Shape {
    const char *operands;
    char result;
} Shape;

static Shape shape_of(const BuiltinRow *row) {
    switch (row->builtin) {
    case BUILTIN_ATOMIC_LOAD: return (Shape){"O", 'V'};
    case BUILTIN_ATOMIC_STORE: return (Shape){"VO", '-'};
    case BUILTIN_ATOMIC_COMPARE_EXCHANGE: return (Shape){"PVBOO", 'B'};
    case BUILTIN_ATOMIC_COMPARE_AND_SWAP: return (Shape){"VV", row->detail & GIVES_OLD ? 'V' : 'B'};
    case BUILTIN_ATOMIC_LOAD_BYTES:
    case BUILTIN_ATOMIC_STORE_BYTES: return (Shape){"PO", '-'};
    case BUILTIN_ATOMIC_EXCHANGE_BYTES: return (Shape){"PPO", '-'};
    case BUILTIN_ATOMIC_COMPARE_EXCHANGE_BYTES: return (Shape){"PPBOO", 'B'};
    default: return (Shape){"VO", 'V'};
    }
}

static Expr *integer(const BuiltinCall *call, TypeKind kind, Bits value) {
    return expr_integer(call->sema, basic_type(call->sema, kind), value, call->location);
}

static void fold_if_constant(BuiltinCall *call, uint32_t index, TypeKind kind) {
    Bits value;
    if (builtin_convert(call, index, basic_type(call->sema, kind)) &&
        evaluate_integer(call->sema, call->arguments.items[index], EVALUATE_FOLD, &value, NULL))
        call->arguments.items[index] = integer(call, kind, value);
}

// The type of the object, or null after an error.
static Type *object_type(BuiltinCall *call) {
    const Type *pointer = builtin_operand(call, 0)->type;
    Builtin builtin = call->row->builtin;
    Type *type = pointer->kind == TYPE_POINTER ? pointer->base : NULL;
    const char *wanted = NULL;
    if (!type || type->kind == TYPE_FUNCTION || !complete_type(call->sema, type, call->location))
        wanted = "a pointer to an object";
    else if (type->qualifiers & QUALIFIER_CONST && builtin != BUILTIN_ATOMIC_LOAD &&
             builtin != BUILTIN_ATOMIC_LOAD_BYTES)
        wanted = "a pointer to a modifiable object";
    else if (builtin < BUILTIN_ATOMIC_LOAD_BYTES && !type_is_integral(type) && type->kind != TYPE_POINTER)
        wanted = "a pointer to an integer or to a pointer";
    if (wanted) builtin_refuse(call, 0, wanted);
    return wanted ? NULL : type->unqualified;
}

static void convert_value(BuiltinCall *call, uint32_t index, Type *type) {
    // What is added to a pointer counts bytes.
    bool is_step = type->kind == TYPE_POINTER && call->row->builtin == BUILTIN_ATOMIC_MODIFY;
    if (!is_step && !(call->row->detail & IS_SYNC)) {
        builtin_convert(call, index, type);
        return;
    }
    Expr **value = &call->arguments.items[index];
    *value = build_cast(call->sema, TOKEN_LEFT_PAREN, is_step ? basic_type(call->sema, TYPE_LONG) : type,
                        *value, call->location);
}

static void convert_pointer(BuiltinCall *call, uint32_t index, const Type *type) {
    const Type *pointer = builtin_operand(call, index)->type;
    bool fits = pointer->kind == TYPE_POINTER && (pointer->base->kind == TYPE_VOID ||
                                                  (complete_type(call->sema, pointer->base, call->location) &&
                                                   type_size(pointer->base) == type_size(type)));
    if (!fits)
        call->arguments.items[index] =
            builtin_refuse(call, index, "a pointer to an object of the atomic one's size");
}

static Expr *check_atomic(BuiltinCall *call) {
    Sema *sema = call->sema;
    Shape shape = shape_of(call->row);
    uint32_t count = 1 + (uint32_t)strlen(shape.operands);
    if (!builtin_takes(call, count, count)) return expr_invalid(sema);
    Type *type = object_type(call);
    if (!type) return expr_invalid(sema);
    for (uint32_t i = 1; i < count; i++) {
        switch (shape.operands[i - 1]) {
        case 'V': convert_value(call, i, type); break;
        case 'P': convert_pointer(call, i, type); break;
        case 'B': fold_if_constant(call, i, TYPE_BOOL); break;
        default: fold_if_constant(call, i, TYPE_INT);
        }
    }
    Expr *expr = builtin_expr(
        call, shape.result == 'V' ? type : basic_type(sema, shape.result == 'B' ? TYPE_BOOL : TYPE_VOID));
    if (is_invalid(expr)) return expr;
    expr->op = (uint8_t)call->row->detail;
    expr->is_postfix = call->row->detail & GIVES_OLD;
    return expr;
}

static Expr *check_sync(BuiltinCall *call) {
    Builtin builtin = call->row->builtin;
    uint32_t count = builtin == BUILTIN_ATOMIC_STORE ? 1 : 2;
    if (!builtin_takes(call, count, count)) return expr_invalid(call->sema);
    if (count == 1) list_push(call->sema->arena, &call->arguments, integer(call, TYPE_INT, 0));
    MemoryOrder order = count == 1                           ? ORDER_RELEASE
                        : builtin == BUILTIN_ATOMIC_EXCHANGE ? ORDER_ACQUIRE
                                                             : ORDER_SEQUENTIAL;
    list_push(call->sema->arena, &call->arguments, integer(call, TYPE_INT, order));
    return check_atomic(call);
}

// test_and_set and clear work on one byte.
static Expr *check_flag(BuiltinCall *call) {
    Sema *sema = call->sema;
    if (!builtin_takes(call, 2, 2)) return expr_invalid(sema);
    if (builtin_operand(call, 0)->type->kind != TYPE_POINTER) return builtin_refuse(call, 0, "a pointer");
    bool sets = call->row->builtin == BUILTIN_ATOMIC_EXCHANGE;
    Expr **arguments = call->arguments.items;
    Expr *order = arguments[1];
    arguments[0] =
        to_type(sema, arguments[0], type_pointer(sema->types, basic_type(sema, TYPE_UNSIGNED_CHAR)));
    arguments[1] = integer(call, TYPE_UNSIGNED_CHAR, sets);
    list_push(sema->arena, &call->arguments, order);
    Expr *expr = check_atomic(call);
    return sets ? to_type(sema, expr, basic_type(sema, TYPE_BOOL)) : expr;
}

static Expr *check_fence(BuiltinCall *call) {
    if (!call->arguments.count)
        list_push(call->sema->arena, &call->arguments, integer(call, TYPE_INT, ORDER_SEQUENTIAL));
    fold_if_constant(call, 0, TYPE_INT);
    return builtin_expr(call, basic_type(call->sema, TYPE_VOID));
}

// Operations take every object to be aligned to its size, so the address plays no part.
static Expr *check_lock_free(BuiltinCall *call) {
    Bits size;
    if (!builtin_takes(call, 2, 2) || !constant_integer(call->sema, call->arguments.items[0], &size))
        return expr_invalid(call->sema);
    return integer(call, TYPE_BOOL, size && size <= LARGEST_LOCK_FREE && !(size & (size - 1)));
}

#define ATOMIC(name, kind, detail) {"__atomic_" name, "v.", BUILTIN_ATOMIC_##kind, check_atomic, detail}
#define SYNC(name, kind, check, detail) \
    {"__sync_" name, "v.", BUILTIN_ATOMIC_##kind, check, IS_SYNC | (detail)}
#define MODIFIERS(name, op)                                                             \
    ATOMIC("fetch_" name, MODIFY, (op) | GIVES_OLD), ATOMIC(name "_fetch", MODIFY, op), \
        SYNC("fetch_and_" name, MODIFY, check_sync, (op) | GIVES_OLD),                  \
        SYNC(name "_and_fetch", MODIFY, check_sync, op)

static const BuiltinRow builtins[] = {
    ATOMIC("load_n", LOAD, 0),
    ATOMIC("store_n", STORE, 0),
    ATOMIC("exchange_n", EXCHANGE, 0),
    ATOMIC("compare_exchange_n", COMPARE_EXCHANGE, 0),
    ATOMIC("load", LOAD_BYTES, 0),
    ATOMIC("store", STORE_BYTES, 0),
    ATOMIC("exchange", EXCHANGE_BYTES, 0),
    ATOMIC("compare_exchange", COMPARE_EXCHANGE_BYTES, 0),
    MODIFIERS("add", TOKEN_PLUS),
    MODIFIERS("sub", TOKEN_MINUS),
    MODIFIERS("and", TOKEN_AMPERSAND),
    MODIFIERS("or", TOKEN_BAR),
    MODIFIERS("xor", TOKEN_CARET),
    MODIFIERS("nand", TOKEN_TILDE),
    SYNC("val_compare_and_swap", COMPARE_AND_SWAP, check_atomic, GIVES_OLD),
    SYNC("bool_compare_and_swap", COMPARE_AND_SWAP, check_atomic, 0),
    SYNC("lock_test_and_set", EXCHANGE, check_sync, 0),
    SYNC("lock_release", STORE, check_sync, 0),
    {"__atomic_test_and_set", "b.", BUILTIN_ATOMIC_EXCHANGE, check_flag, 0},
    {"__atomic_clear", "v.", BUILTIN_ATOMIC_STORE, check_flag, 0},
    {"__atomic_thread_fence", "vi", BUILTIN_THREAD_FENCE, check_fence, 0},
    {"__atomic_signal_fence", "vi", BUILTIN_SIGNAL_FENCE, check_fence, 0},
    {"__sync_synchronize", "v", BUILTIN_THREAD_FENCE, check_fence, 0},
    {"__atomic_always_lock_free", "bm.", BUILTIN_RESOLVED_BY_SEMA, check_lock_free, 0},
    {"__atomic_is_lock_free", "bm.", BUILTIN_RESOLVED_BY_SEMA, check_lock_free, 0},
};

const BuiltinRow *find_atomic_builtin(const char *name) {
    for (size_t i = 0; i < ARRAY_LENGTH(builtins); i++)
        if (!strcmp(builtins[i].name, name)) return &builtins[i];
    return NULL;
}
