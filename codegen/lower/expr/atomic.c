// Reading and writing _Atomic objects. Each is handled as an integer of its size.
#include "codegen/lower/expr/expr.h"

enum { LARGEST_NATIVE_SIZE = 16 };

static const Ordering sequential = {ORDER_SEQUENTIAL, ATOMIC_SYSTEM};

// Null for a size that only libatomic can handle.
static LLVMTypeRef integer_type(Codegen *g, const Type *type) {
    uint64_t size = type_size(type);
    if (!size || size > LARGEST_NATIVE_SIZE || size & (size - 1)) return NULL;
    return LLVMIntTypeInContext(g->context, (unsigned)size * 8);
}

static Place plain_temporary(Codegen *g, Type *type) {
    Place place = place_temporary(g, type->unqualified);
    place.may_alias = true;
    return place;
}

static void call_library(Codegen *g, const char *name, Place object, Place buffer) {
    LLVMValueRef arguments[] = {emit_size_of(g, object.type), object.pointer, buffer.pointer,
                                ir_i32(g, ORDER_SEQUENTIAL)};
    ir_call(g, name, g->void_type, arguments, ARRAY_LENGTH(arguments));
}

static Place read_to_temporary(Codegen *g, Place object) {
    Place buffer = plain_temporary(g, object.type);
    LLVMTypeRef integer = integer_type(g, object.type);
    if (integer) {
        LLVMValueRef load = build_atomic_load(g, integer, object.pointer, sequential);
        LLVMSetAlignment(load, object.align);
        ir_store(g, load, buffer.pointer, buffer.align);
    } else {
        call_library(g, "__atomic_load", object, buffer);
    }
    return buffer;
}

static void write_from(Codegen *g, Place object, Place buffer) {
    LLVMTypeRef integer = integer_type(g, object.type);
    if (integer) {
        LLVMValueRef bits = ir_load(g, integer, buffer.pointer, buffer.align);
        LLVMSetAlignment(build_atomic_store(g, bits, object.pointer, sequential), object.align);
    } else {
        call_library(g, "__atomic_store", object, buffer);
    }
}

// Padding is cleared, since an exchange compares it.
static Place spill(Codegen *g, Type *type, LLVMValueRef value) {
    Place buffer = plain_temporary(g, type);
    LLVMBuildMemSet(g->builder, buffer.pointer, LLVMConstNull(g->i8), emit_size_of(g, type), buffer.align);
    emit_store(g, buffer, value);
    return buffer;
}

LLVMValueRef emit_atomic_load(Codegen *g, Place place) { return emit_load(g, read_to_temporary(g, place)); }

void emit_atomic_store(Codegen *g, Place place, LLVMValueRef value) {
    write_from(g, place, spill(g, place.type, value));
}

void emit_atomic_copy(Codegen *g, Place to, Place from) {
    if (from.type->qualifiers & QUALIFIER_ATOMIC) from = read_to_temporary(g, from);
    if (to.type->qualifiers & QUALIFIER_ATOMIC)
        write_from(g, to, from);
    else
        emit_copy(g, to, from);
}

// Gives whether the object held what `expected` does; if not, `expected` is brought up to date.
static LLVMValueRef compare_exchange(Codegen *g, Place object, Place expected, Place desired) {
    LLVMTypeRef integer = integer_type(g, object.type);
    if (!integer) {
        LLVMValueRef order = ir_i32(g, ORDER_SEQUENTIAL);
        LLVMValueRef arguments[] = {
            emit_size_of(g, object.type), object.pointer, expected.pointer, desired.pointer, order, order};
        return ir_call(g, "__atomic_compare_exchange", g->i1, arguments, ARRAY_LENGTH(arguments));
    }
    LLVMValueRef old = ir_load(g, integer, expected.pointer, expected.align);
    LLVMValueRef new = ir_load(g, integer, desired.pointer, desired.align);
    Exchange exchange = build_compare_exchange(g, object.pointer, old, new, sequential, ORDER_SEQUENTIAL);
    LLVMSetAlignment(exchange.instruction, object.align);
    ir_store(g, exchange.found, expected.pointer, expected.align);
    return exchange.succeeded;
}

static bool find_single_instruction(const Expr *expr, AtomicUpdate *update) {
    const Type *type = expr->left->type;
    if (!type_is_integer(type) || type->kind == TYPE_BOOL || !type_is_integer(expr->computation))
        return false;
    switch (expr->op) {
    case TOKEN_PLUS: *update = UPDATE_ADD; return true;
    case TOKEN_MINUS: *update = UPDATE_SUBTRACT; return !expr->in_reverse;
    case TOKEN_AMPERSAND: *update = UPDATE_AND; return true;
    case TOKEN_BAR: *update = UPDATE_OR; return true;
    case TOKEN_CARET: *update = UPDATE_XOR; return true;
    default: return false;
    }
}

LLVMValueRef emit_atomic_modify(Codegen *g, const Expr *expr, Place place, LLVMValueRef right) {
    AtomicUpdate update;
    if (find_single_instruction(expr, &update)) {
        LLVMValueRef operand = emit_convert(g, right, expr->right->type, place.type);
        LLVMValueRef old = build_atomic_update(g, update, false, place.pointer, operand, sequential);
        return expr->is_postfix ? old : emit_modified(g, expr, old, right);
    }
    Place expected = read_to_temporary(g, place);
    LLVMBasicBlockRef retry = block_create(g);
    LLVMBasicBlockRef done = block_create(g);
    block_enter_reachable(g, retry);
    LLVMValueRef old = emit_load(g, expected);
    LLVMValueRef new = emit_modified(g, expr, old, right);
    emit_branch_on(g, compare_exchange(g, place, expected, spill(g, place.type, new)), done, retry);
    block_enter(g, done);
    return expr->is_postfix ? old : new;
}
