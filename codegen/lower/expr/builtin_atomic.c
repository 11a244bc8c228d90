// The atomic builtins. Every object is handled as an integer of its size, or else by libatomic.
#include "codegen/lower/expr/builtin.h"

enum { LARGEST_NATIVE_SIZE = 16 };

typedef struct Atomic {
    Codegen *g;
    const Expr *expr;
    LLVMValueRef *values;
    Type *type; // of the object
    unsigned size;
    LLVMTypeRef integer;
} Atomic;

static Ordering ordering_of(LLVMValueRef order) { return (Ordering){atomic_order_of(order), ATOMIC_SYSTEM}; }

static bool passes_by_pointer(const Atomic *atomic) {
    return atomic->expr->builtin >= BUILTIN_ATOMIC_LOAD_BYTES;
}

static LLVMValueRef operand(const Atomic *atomic, unsigned index) {
    Codegen *g = atomic->g;
    LLVMValueRef value = atomic->values[index];
    if (passes_by_pointer(atomic)) return ir_load(g, atomic->integer, value, type_alignment(atomic->type));
    if (LLVMTypeOf(value) == g->ptr) return LLVMBuildPtrToInt(g->builder, value, atomic->integer, "");
    return LLVMBuildZExtOrBitCast(g->builder, value, atomic->integer, "");
}

// Gives the value, or stores it through the pointer at `index`.
static LLVMValueRef deliver(const Atomic *atomic, LLVMValueRef bits, unsigned index) {
    Codegen *g = atomic->g;
    if (passes_by_pointer(atomic))
        return ir_store(g, bits, atomic->values[index], type_alignment(atomic->type));
    if (atomic->type->kind == TYPE_POINTER) return LLVMBuildIntToPtr(g->builder, bits, g->ptr, "");
    return LLVMBuildTruncOrBitCast(g->builder, bits, llvm_value_type(g, atomic->type), "");
}

static Ordering last_ordering(const Atomic *atomic) {
    return ordering_of(atomic->values[atomic->expr->arguments.count - 1]);
}

static LLVMValueRef qualified(const Atomic *atomic, LLVMValueRef access) {
    LLVMSetVolatile(access, (atomic->type->qualifiers & QUALIFIER_VOLATILE) != 0);
    return access;
}

static LLVMValueRef read_and_write(const Atomic *atomic, AtomicUpdate update, LLVMValueRef value) {
    return build_atomic_update(atomic->g, update, false, atomic->values[0], value, last_ordering(atomic));
}

static LLVMValueRef emit_modify(const Atomic *atomic) {
    static const struct {
        TokenKind op;
        AtomicUpdate atomic;
        LLVMOpcode plain;
    } operations[] = {
        {TOKEN_PLUS, UPDATE_ADD, LLVMAdd},      {TOKEN_MINUS, UPDATE_SUBTRACT, LLVMSub},
        {TOKEN_AMPERSAND, UPDATE_AND, LLVMAnd}, {TOKEN_BAR, UPDATE_OR, LLVMOr},
        {TOKEN_CARET, UPDATE_XOR, LLVMXor},     {TOKEN_TILDE, UPDATE_NAND, LLVMAnd},
    };
    TokenKind op = atomic->expr->op;
    size_t row = 0;
    while (operations[row].op != op) row++;
    LLVMValueRef value = operand(atomic, 1);
    LLVMValueRef old = read_and_write(atomic, operations[row].atomic, value);
    if (atomic->expr->is_postfix) return deliver(atomic, old, 0);
    LLVMValueRef new = LLVMBuildBinOp(atomic->g->builder, operations[row].plain, old, value, "");
    return deliver(atomic, op == TOKEN_TILDE ? LLVMBuildNot(atomic->g->builder, new, "") : new, 0);
}

static LLVMValueRef emit_compare_exchange(const Atomic *atomic) {
    Codegen *g = atomic->g;
    LLVMValueRef *values = atomic->values;
    unsigned align = type_alignment(atomic->type);
    LLVMValueRef expected = ir_load(g, atomic->integer, values[1], align);
    Exchange exchange = build_compare_exchange(g, values[0], expected, operand(atomic, 2),
                                               ordering_of(values[4]), atomic_order_of(values[5]));
    // After a success, the expected value may already belong to another thread.
    LLVMBasicBlockRef failed = block_create(g), done = block_create(g);
    emit_branch_on(g, exchange.succeeded, done, failed);
    block_enter(g, failed);
    ir_store(g, exchange.found, values[1], align);
    block_enter(g, done);
    return exchange.succeeded;
}

static LLVMValueRef emit_compare_and_swap(const Atomic *atomic) {
    LLVMValueRef expected = operand(atomic, 1);
    Exchange exchange = build_compare_exchange(atomic->g, atomic->values[0], expected, operand(atomic, 2),
                                               (Ordering){ORDER_SEQUENTIAL, ATOMIC_SYSTEM}, ORDER_SEQUENTIAL);
    return atomic->expr->is_postfix ? deliver(atomic, exchange.found, 0) : exchange.succeeded;
}

// libatomic's functions take the size first, and no `weak`.
static LLVMValueRef call_library(const Atomic *atomic) {
    static const char *const names[] = {"__atomic_load", "__atomic_store", "__atomic_exchange",
                                        "__atomic_compare_exchange"};
    Codegen *g = atomic->g;
    bool compares = atomic->expr->builtin == BUILTIN_ATOMIC_COMPARE_EXCHANGE_BYTES;
    LLVMValueRef arguments[6] = {ir_i64(g, atomic->size)};
    unsigned count = 1;
    for (unsigned i = 0; i < atomic->expr->arguments.count; i++)
        if (!compares || i != 3) arguments[count++] = atomic->values[i];
    return ir_call(g, names[atomic->expr->builtin - BUILTIN_ATOMIC_LOAD_BYTES],
                   compares ? g->i1 : g->void_type, arguments, count);
}

static LLVMValueRef emit_fence(Codegen *g, const Expr *expr, LLVMValueRef order) {
    AtomicScope scope = expr->builtin == BUILTIN_SIGNAL_FENCE ? ATOMIC_THREAD : ATOMIC_SYSTEM;
    build_fence(g, (Ordering){atomic_order_of(order), scope});
    return NULL;
}

LLVMValueRef emit_atomic_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    if (expr->builtin >= BUILTIN_THREAD_FENCE) return emit_fence(g, expr, values[0]);
    Type *type = expr->arguments.items[0]->type->base;
    Atomic atomic = {g, expr, values, type, (unsigned)type_size(type), NULL};
    if (!atomic.size || atomic.size > LARGEST_NATIVE_SIZE || atomic.size & (atomic.size - 1))
        return call_library(&atomic);
    atomic.integer = LLVMIntTypeInContext(g->context, 8 * atomic.size);
    switch (expr->builtin) {
    case BUILTIN_ATOMIC_LOAD:
    case BUILTIN_ATOMIC_LOAD_BYTES:
        return deliver(
            &atomic,
            qualified(&atomic, build_atomic_load(g, atomic.integer, values[0], last_ordering(&atomic))), 1);
    case BUILTIN_ATOMIC_STORE:
    case BUILTIN_ATOMIC_STORE_BYTES:
        return qualified(&atomic,
                         build_atomic_store(g, operand(&atomic, 1), values[0], last_ordering(&atomic)));
    case BUILTIN_ATOMIC_EXCHANGE:
    case BUILTIN_ATOMIC_EXCHANGE_BYTES:
        return deliver(&atomic, read_and_write(&atomic, UPDATE_EXCHANGE, operand(&atomic, 1)), 2);
    case BUILTIN_ATOMIC_MODIFY: return emit_modify(&atomic);
    case BUILTIN_ATOMIC_COMPARE_AND_SWAP: return emit_compare_and_swap(&atomic);
    default: return emit_compare_exchange(&atomic);
    }
}
