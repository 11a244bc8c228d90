// The one builder of atomic accesses and fences. An access is aligned to its size.
#pragma once

#include "codegen/ir/ir.h"
#include "sema/tree/tree.h"

// In the order of CUDA's __NV_THREAD_SCOPE_ enumerators.
typedef enum AtomicScope {
    ATOMIC_THREAD,
    ATOMIC_BLOCK,
    ATOMIC_CLUSTER,
    ATOMIC_DEVICE,
    ATOMIC_SYSTEM
} AtomicScope;

// An order that makes no sense for an access becomes the strongest.
typedef struct Ordering {
    MemoryOrder order;
    AtomicScope scope;
} Ordering;

typedef enum AtomicUpdate {
    UPDATE_ADD, // of floating numbers too
    UPDATE_AND,
    UPDATE_OR,
    UPDATE_XOR,
    UPDATE_MINIMUM,
    UPDATE_MAXIMUM,
    UPDATE_INCREMENT, // up to the operand, and then from zero
    UPDATE_DECREMENT,
    UPDATE_EXCHANGE,
    UPDATE_SUBTRACT,
    UPDATE_NAND,
} AtomicUpdate;

MemoryOrder atomic_order_of(LLVMValueRef order); // the strongest, if it is known only at run time
unsigned atomic_scope_id(Codegen *g, AtomicScope scope);

LLVMValueRef build_atomic_load(Codegen *g, LLVMTypeRef type, LLVMValueRef address, Ordering ordering);
LLVMValueRef build_atomic_store(Codegen *g, LLVMValueRef value, LLVMValueRef address, Ordering ordering);
// Gives the old value.
LLVMValueRef build_atomic_update(Codegen *g, AtomicUpdate update, bool is_signed, LLVMValueRef address,
                                 LLVMValueRef value, Ordering ordering);
void build_fence(Codegen *g, Ordering ordering);

typedef struct Exchange {
    LLVMValueRef instruction, found, succeeded;
} Exchange;

Exchange build_compare_exchange(Codegen *g, LLVMValueRef address, LLVMValueRef expected, LLVMValueRef desired,
                                Ordering ordering, MemoryOrder on_failure);
// What is left of an order when a compare-and-exchange fails, and so writes nothing.
static inline MemoryOrder atomic_order_on_failure(MemoryOrder order) {
    return order == ORDER_RELEASE ? ORDER_RELAXED : order == ORDER_ACQUIRE_RELEASE ? ORDER_ACQUIRE : order;
}
