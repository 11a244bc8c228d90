// The back end drops the order and the scope of a read-modify-write, and before sm_70 it refuses the order of
// a load or a store. This comes after optimisation, which should still see such operations for what they are.
#include "codegen/device/gpu/gpu.h"

#include <string.h>

enum { FIRST_WITH_SCOPES = 60, FIRST_WITH_ORDERS = 70 };

// PTX's operation and the kind of its type. The back end makes a loop of any other, which keeps the scope.
static const char *const operations[] = {
    [LLVMAtomicRMWBinOpXchg] = "exch.b", [LLVMAtomicRMWBinOpAdd] = "add.u",
    [LLVMAtomicRMWBinOpSub] = "add.u",   [LLVMAtomicRMWBinOpAnd] = "and.b",
    [LLVMAtomicRMWBinOpOr] = "or.b",     [LLVMAtomicRMWBinOpXor] = "xor.b",
    [LLVMAtomicRMWBinOpMax] = "max.s",   [LLVMAtomicRMWBinOpMin] = "min.s",
    [LLVMAtomicRMWBinOpUMax] = "max.u",  [LLVMAtomicRMWBinOpUMin] = "min.u",
    [LLVMAtomicRMWBinOpFAdd] = "add.f",
};

static const char *const orders[] = {
    [LLVMAtomicOrderingMonotonic] = "",
    [LLVMAtomicOrderingAcquire] = ".acquire",
    [LLVMAtomicOrderingRelease] = ".release",
    [LLVMAtomicOrderingAcquireRelease] = ".acq_rel",
    [LLVMAtomicOrderingSequentiallyConsistent] = ".acquire", // after a fence
};

static const char *const scopes[] = {
    [ATOMIC_BLOCK] = "cta", [ATOMIC_CLUSTER] = "cluster", [ATOMIC_DEVICE] = "gpu", [ATOMIC_SYSTEM] = "sys"};

static AtomicScope scope_of(Codegen *g, LLVMValueRef atomic) {
    AtomicScope scope = ATOMIC_SYSTEM;
    while (scope > ATOMIC_BLOCK && atomic_scope_id(g, scope) != LLVMGetAtomicSyncScopeID(atomic)) scope--;
    return scope;
}

static void move_order_to_fences(Codegen *g, LLVMValueRef atomic) {
    LLVMAtomicOrdering order = LLVMGetOrdering(atomic);
    if (order <= LLVMAtomicOrderingMonotonic) return;
    unsigned scope = LLVMGetAtomicSyncScopeID(atomic);
    LLVMPositionBuilderBefore(g->builder, atomic);
    if (order != LLVMAtomicOrderingAcquire) LLVMBuildFenceSyncScope(g->builder, order, scope, "");
    LLVMPositionBuilderBefore(g->builder, LLVMGetNextInstruction(atomic));
    if (order != LLVMAtomicOrderingRelease)
        LLVMBuildFenceSyncScope(g->builder, LLVMAtomicOrderingAcquire, scope, "");
    LLVMSetOrdering(atomic, LLVMAtomicOrderingMonotonic);
}

static void write_as_ptx(Codegen *g, LLVMValueRef atomic, const char *operation) {
    LLVMAtomicOrdering order = LLVMGetOrdering(atomic);
    LLVMPositionBuilderBefore(g->builder, atomic);
    if (order == LLVMAtomicOrderingSequentiallyConsistent)
        LLVMBuildFenceSyncScope(g->builder, order, LLVMGetAtomicSyncScopeID(atomic), "");
    LLVMValueRef address = LLVMBuildPointerCast(g->builder, LLVMGetOperand(atomic, 0), g->ptr, "");
    LLVMValueRef value = LLVMGetOperand(atomic, 1);
    if (LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpSub) value = LLVMBuildNeg(g->builder, value, "");
    const char *text = arena_format(g->arena, "atom%s.%s.%s%d", orders[order], scopes[scope_of(g, atomic)],
                                    operation, 8 * (int)ir_size_of(g, LLVMTypeOf(atomic)));
    ir_replace(atomic, build_ptx_instruction(g, text, LLVMTypeOf(atomic), VALUES(address, value)));
}

static void complete_update(Codegen *g, LLVMValueRef atomic) {
    size_t row = LLVMGetAtomicRMWBinOp(atomic);
    uint64_t size = ir_size_of(g, LLVMTypeOf(atomic));
    const char *operation =
        row < ARRAY_LENGTH(operations) && (size == 4 || size == 8) ? operations[row] : NULL;
    if (!operation || g->dialect->gpu_arch < FIRST_WITH_ORDERS) move_order_to_fences(g, atomic);
    bool is_plain = LLVMGetOrdering(atomic) == LLVMAtomicOrderingMonotonic &&
                    (scope_of(g, atomic) == ATOMIC_DEVICE || g->dialect->gpu_arch < FIRST_WITH_SCOPES);
    if (operation && !is_plain) write_as_ptx(g, atomic, operation);
}

void gpu_complete_atomics(Codegen *g) {
    each_function(function, g->module) {
        each_instruction(instruction, function) {
            bool is_access = LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction);
            if (LLVMIsAAtomicRMWInst(instruction))
                complete_update(g, instruction);
            else if (is_access && g->dialect->gpu_arch < FIRST_WITH_ORDERS)
                move_order_to_fences(g, instruction);
        }
    }
}
