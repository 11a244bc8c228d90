// Hands the calls of builtins and of the C library to builtin_fold().
#include "sema/evaluate/state.h"

#include <stdlib.h>
#include <string.h>

typedef struct Operand {
    Constant constant;
    StoredAddress stored;
    Address origin; // what `string` is a copy of
    Expr string;
    StringLiteral literal;
    char *bytes; // from malloc
    bool is_tree;
} Operand;

// The type of the characters that an argument points to, before it became a `const void *`; or null.
static Type *character_type(const Expr *pointer) {
    while (pointer->kind == EXPR_CONVERT && pointer->left->type->kind == TYPE_POINTER)
        pointer = pointer->left;
    if (pointer->type->kind != TYPE_POINTER || pointer->category != PRVALUE) return NULL;
    Type *pointee = pointer->type->base;
    return pointee->kind >= TYPE_CHAR && pointee->kind <= TYPE_WCHAR ? pointee : NULL;
}

// builtin_fold() reads only string literals, so the characters from the address on are copied into one.
static void copy_characters(Evaluator *e, Operand *argument, Address address, Type *character) {
    size_t size = type_size(character), count = 0, capacity = 0;
    argument->origin = address;
    for (Value unit; address.offset < address.within.high && memory_load(e, &address, character, &unit);
         count++) {
        if (count + 1 >= capacity)
            argument->bytes = eval_reallocate(argument->bytes, (capacity = capacity * 2 + 32) * size);
        memcpy(argument->bytes + count * size, &unit.integer, size);
        address.offset += (int64_t)size;
    }
    if (!count) return;
    memset(argument->bytes + count * size, 0, size);
    bool is_terminated = !memcmp(argument->bytes + (count - 1) * size, argument->bytes + count * size, size);
    Encoding encoding = size == 1 ? ENCODING_PLAIN : size == 2 ? ENCODING_UTF16 : ENCODING_WIDE;
    argument->literal = (StringLiteral){encoding, argument->bytes, count - is_terminated, NULL};
    argument->string = (Expr){.kind = EXPR_STRING, .category = LVALUE, .string = &argument->literal};
    argument->string.type = type_array(e->sema->types, character, (int64_t)count);
    argument->stored.address = (ConstantAddress){.string = &argument->string};
}

static bool prepare(Evaluator *e, const Expr *expr, Operand *argument) {
    Value value;
    if (is_composite(expr->type) && expr->category == PRVALUE) {
        if (!eval_into_temporary(e, expr, &value.address)) return false;
        tree_copy(&argument->constant, &object_at(e, &value.address)->value);
        return argument->is_tree = true;
    }
    if (!eval(e, expr, &value) || expr->type->kind == TYPE_VOID) return false;
    argument->constant = value_as_constant(&value, &argument->stored);
    Type *character = character_type(expr);
    if (character && argument->constant.kind == CONSTANT_ADDRESS && !value.address.string)
        copy_characters(e, argument, value.address, character);
    return true;
}

static bool take_result(Evaluator *e, const Expr *call, const Constant *folded, const Operand *arguments,
                        Value *result) {
    if (call->type->kind == TYPE_VOID) return true;
    if (is_composite(call->type) && call->category == PRVALUE)
        return memory_store_tree(e, &result->address, call->type, folded, INTENT_INITIALIZE);
    if (!tree_to_value(folded, call->type, result))
        return eval_fail(e, "the builtin's result is not constant");
    for (uint32_t i = 0; i < call->arguments.count && result->kind == CONSTANT_ADDRESS; i++) {
        if (result->address.string != &arguments[i].string) continue;
        int64_t offset = result->address.offset;
        result->address = arguments[i].origin;
        result->address.offset += offset;
    }
    return true;
}

static bool fold(Evaluator *e, const Expr *call, Operand *arguments, Constant **values, Value *result) {
    Location location = e->location;
    const char *reason =
        call->decl ? "the call of '%Q' is not constant" : "the call of the builtin is not constant";
    Evaluator failed = {.location = location, .reason = reason, .culprit = call->decl};
    list_each(expr, call->arguments) {
        bool is_constant = prepare(e, expr, &arguments[expr_index]);
        values[expr_index] = is_constant ? &arguments[expr_index].constant : NULL;
        // A library function evaluates every argument; some builtins don't.
        if (!is_constant && call->kind == EXPR_CALL) return false;
        if (!is_constant && failed.reason == reason) failed = *e;
        e->location = location;
    }
    const Constant *folded = builtin_fold(e->sema, call, values, e->mode);
    if (folded) return take_result(e, call, folded, arguments, result);
    e->location = failed.location;
    return eval_fail_on(e, failed.reason, failed.culprit);
}

// Computes in 128 bits, with each of the three types' signs, and says whether the result fits `type`.
static bool exact_result(TokenKind op, const Value *operands, const bool *is_signed, Bits *bits,
                         const Type *type) {
#define OVERFLOWS(a, b, out)                                 \
    (op == TOKEN_PLUS    ? __builtin_add_overflow(a, b, out) \
     : op == TOKEN_MINUS ? __builtin_sub_overflow(a, b, out) \
                         : __builtin_mul_overflow(a, b, out))
#define OVERFLOWS_WITH(a, out) \
    (is_signed[1] ? OVERFLOWS(a, (__int128)operands[1].integer, out) : OVERFLOWS(a, operands[1].integer, out))
#define OVERFLOWS_INTO(out)                                            \
    (is_signed[0] ? OVERFLOWS_WITH((__int128)operands[0].integer, out) \
                  : OVERFLOWS_WITH(operands[0].integer, out))
    return !(type_is_signed(type) ? OVERFLOWS_INTO((__int128 *)bits) : OVERFLOWS_INTO(bits)) &&
           bits_normalized(type, *bits) == *bits;
}

// It stores through a pointer, which builtin_fold() can't.
static bool eval_overflow(Evaluator *e, const Expr *call, Value *result) {
    Expr *const *arguments = call->arguments.items;
    Value operands[3], stored = {.kind = CONSTANT_INTEGER};
    for (int i = 0; i < 3; i++)
        if (!eval(e, arguments[i], &operands[i])) return false;
    if (operands[0].kind != CONSTANT_INTEGER || operands[1].kind != CONSTANT_INTEGER)
        return eval_fail(e, "an address is not known until the program is linked");
    Type *type = arguments[2]->type->base;
    bool is_signed[] = {type_is_signed(arguments[0]->type), type_is_signed(arguments[1]->type)};
    bool is_exact = exact_result(call->op, operands, is_signed, &stored.integer, type);
    stored.integer = bits_normalized(type, stored.integer);
    return memory_store(e, &operands[2].address, type, &stored, INTENT_MODIFY) &&
           set_integer(result, !is_exact);
}

static bool eval_is_constant(Evaluator *e, const Expr *operand, Value *result) {
    uint32_t mark = e->stack.count;
    bool is_constant =
        eval(e, operand, result) &&
        (result->kind != CONSTANT_ADDRESS || result->address.string || !address_has_base(&result->address));
    objects_drop(e, mark);
    return set_integer(result, is_constant);
}

bool eval_builtin(Evaluator *e, const Expr *call, Value *result) {
    if (call->kind == EXPR_BUILTIN && call->builtin == BUILTIN_IS_CONSTANT)
        return eval_is_constant(e, call->arguments.items[0], result);
    if (call->kind == EXPR_BUILTIN && call->builtin == BUILTIN_OVERFLOW)
        return eval_overflow(e, call, result);
    uint32_t count = call->arguments.count;
    Operand *arguments = memset(eval_reallocate(NULL, count * sizeof(Operand)), 0, count * sizeof(Operand));
    Constant **values = eval_reallocate(NULL, count * sizeof(Constant *));
    bool is_constant = fold(e, call, arguments, values, result);
    for (uint32_t i = 0; i < count; i++) {
        if (arguments[i].is_tree) tree_release(&arguments[i].constant);
        free(arguments[i].bytes);
    }
    free(arguments);
    free(values);
    return is_constant;
}
