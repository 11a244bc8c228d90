#include "codegen/lower/lower.h"

#include <string.h>

typedef enum Direction { READS = 1, WRITES = 2, READS_AND_WRITES = READS | WRITES } Direction;

static LLVMAtomicOrdering llvm_order(MemoryOrder order, Direction direction) {
    if (order == ORDER_RELAXED) return LLVMAtomicOrderingMonotonic;
    if ((direction & READS) && (order == ORDER_CONSUME || order == ORDER_ACQUIRE))
        return LLVMAtomicOrderingAcquire;
    if ((direction & WRITES) && order == ORDER_RELEASE) return LLVMAtomicOrderingRelease;
    if (direction == READS_AND_WRITES && order == ORDER_ACQUIRE_RELEASE)
        return LLVMAtomicOrderingAcquireRelease;
    return LLVMAtomicOrderingSequentiallyConsistent;
}

MemoryOrder atomic_order_of(LLVMValueRef order) {
    bool is_known = LLVMIsAConstantInt(order) && LLVMConstIntGetZExtValue(order) < ORDER_SEQUENTIAL;
    return is_known ? (MemoryOrder)LLVMConstIntGetZExtValue(order) : ORDER_SEQUENTIAL;
}

unsigned atomic_scope_id(Codegen *g, AtomicScope scope) {
    const char *name = scope <= ATOMIC_BLOCK ? "singlethread" : "";
    if (g->target->scope_name && scope != ATOMIC_THREAD) name = g->target->scope_name(g, scope);
    return LLVMGetSyncScopeID(g->context, name, strlen(name));
}

static LLVMValueRef ordered(Codegen *g, LLVMValueRef access, Ordering ordering, Direction direction) {
    LLVMSetOrdering(access, llvm_order(ordering.order, direction));
    LLVMSetAtomicSyncScopeID(access, atomic_scope_id(g, ordering.scope));
    return access;
}

LLVMValueRef build_atomic_load(Codegen *g, LLVMTypeRef type, LLVMValueRef address, Ordering ordering) {
    return ordered(g, ir_load(g, type, address, (unsigned)ir_size_of(g, type)), ordering, READS);
}

LLVMValueRef build_atomic_store(Codegen *g, LLVMValueRef value, LLVMValueRef address, Ordering ordering) {
    unsigned size = (unsigned)ir_size_of(g, LLVMTypeOf(value));
    return ordered(g, ir_store(g, value, address, size), ordering, WRITES);
}

LLVMValueRef build_atomic_update(Codegen *g, AtomicUpdate update, bool is_signed, LLVMValueRef address,
                                 LLVMValueRef value, Ordering ordering) {
    static const LLVMAtomicRMWBinOp codes[] = {
        [UPDATE_ADD] = LLVMAtomicRMWBinOpAdd,
        [UPDATE_AND] = LLVMAtomicRMWBinOpAnd,
        [UPDATE_OR] = LLVMAtomicRMWBinOpOr,
        [UPDATE_XOR] = LLVMAtomicRMWBinOpXor,
        [UPDATE_MINIMUM] = LLVMAtomicRMWBinOpUMin,
        [UPDATE_MAXIMUM] = LLVMAtomicRMWBinOpUMax,
        [UPDATE_INCREMENT] = LLVMAtomicRMWBinOpUIncWrap,
        [UPDATE_DECREMENT] = LLVMAtomicRMWBinOpUDecWrap,
        [UPDATE_EXCHANGE] = LLVMAtomicRMWBinOpXchg,
        [UPDATE_SUBTRACT] = LLVMAtomicRMWBinOpSub,
        [UPDATE_NAND] = LLVMAtomicRMWBinOpNand,
    };
    LLVMAtomicRMWBinOp code = codes[update];
    if (update == UPDATE_ADD && !ir_is_type(value, LLVMIntegerTypeKind)) code = LLVMAtomicRMWBinOpFAdd;
    if (update == UPDATE_MINIMUM && is_signed) code = LLVMAtomicRMWBinOpMin;
    if (update == UPDATE_MAXIMUM && is_signed) code = LLVMAtomicRMWBinOpMax;
    return LLVMBuildAtomicRMWSyncScope(g->builder, code, address, value,
                                       llvm_order(ordering.order, READS_AND_WRITES),
                                       atomic_scope_id(g, ordering.scope));
}

void build_fence(Codegen *g, Ordering ordering) {
    if (ordering.order == ORDER_RELAXED) return;
    LLVMBuildFenceSyncScope(g->builder, llvm_order(ordering.order, READS_AND_WRITES),
                            atomic_scope_id(g, ordering.scope), "");
}

Exchange build_compare_exchange(Codegen *g, LLVMValueRef address, LLVMValueRef expected, LLVMValueRef desired,
                                Ordering ordering, MemoryOrder on_failure) {
    LLVMValueRef pair = LLVMBuildAtomicCmpXchgSyncScope(
        g->builder, address, expected, desired, llvm_order(ordering.order, READS_AND_WRITES),
        llvm_order(on_failure, READS), atomic_scope_id(g, ordering.scope));
    LLVMValueRef found = LLVMBuildExtractValue(g->builder, pair, 0, "");
    return (Exchange){pair, found, LLVMBuildExtractValue(g->builder, pair, 1, "")};
}
