// The back end drops the order and the scope of a read-modify-write, and before sm_70 it refuses the order of
// a load or a store. This comes after optimisation, which should still see such operations for what they are.
#include "codegen/target/nvptx/nvptx.h"

#include <string.h>

enum { FIRST_WITH_SCOPES = 60, FIRST_WITH_ORDERS = 70, FIRST_WITH_CLUSTERS = 90, WIDE_SIZE = 16 };

// PTX's operation and the kind of its type. The back end makes a loop of any other, which keeps the scope.
static const char *const operations[] = {
    [LLVMAtomicRMWBinOpXchg] = "exch.b",    [LLVMAtomicRMWBinOpAdd] = "add.u",
    [LLVMAtomicRMWBinOpSub] = "add.u",      [LLVMAtomicRMWBinOpAnd] = "and.b",
    [LLVMAtomicRMWBinOpOr] = "or.b",        [LLVMAtomicRMWBinOpXor] = "xor.b",
    [LLVMAtomicRMWBinOpMax] = "max.s",      [LLVMAtomicRMWBinOpMin] = "min.s",
    [LLVMAtomicRMWBinOpUMax] = "max.u",     [LLVMAtomicRMWBinOpUMin] = "min.u",
    [LLVMAtomicRMWBinOpFAdd] = "add.f",     [LLVMAtomicRMWBinOpUIncWrap] = "inc.u",
    [LLVMAtomicRMWBinOpUDecWrap] = "dec.u",
};

static const char *const orders[] = {
    [LLVMAtomicOrderingMonotonic] = ".relaxed",
    [LLVMAtomicOrderingAcquire] = ".acquire",
    [LLVMAtomicOrderingRelease] = ".release",
    [LLVMAtomicOrderingAcquireRelease] = ".acq_rel",
};

static const char *const scopes[] = {
    [ATOMIC_BLOCK] = "cta", [ATOMIC_CLUSTER] = "cluster", [ATOMIC_DEVICE] = "gpu", [ATOMIC_SYSTEM] = "sys"};

const char *gpu_scope_name(Codegen *g, AtomicScope scope) {
    static const char *const names[] = {[ATOMIC_BLOCK] = "block",
                                        [ATOMIC_CLUSTER] = "cluster",
                                        [ATOMIC_DEVICE] = "device",
                                        [ATOMIC_SYSTEM] = ""};
    return names[scope == ATOMIC_CLUSTER && g->dialect->gpu_arch < FIRST_WITH_CLUSTERS ? ATOMIC_DEVICE
                                                                                       : scope];
}

static AtomicScope scope_of(Codegen *g, LLVMValueRef atomic) {
    AtomicScope scope = ATOMIC_SYSTEM;
    while (scope > ATOMIC_BLOCK && atomic_scope_id(g, scope) != LLVMGetAtomicSyncScopeID(atomic)) scope--;
    return scope;
}

// One order for both outcomes of a compare-and-swap.
static LLVMAtomicOrdering order_of(LLVMValueRef atomic) {
    if (!LLVMIsAAtomicCmpXchgInst(atomic)) return LLVMGetOrdering(atomic);
    LLVMAtomicOrdering success = LLVMGetCmpXchgSuccessOrdering(atomic),
                       failure = LLVMGetCmpXchgFailureOrdering(atomic);
    if (success == LLVMAtomicOrderingRelease && failure == LLVMAtomicOrderingAcquire)
        return LLVMAtomicOrderingAcquireRelease;
    return success > failure ? success : failure;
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

// An instruction with the order and the scope of the atomic. Its first operand is the address.
static LLVMValueRef build_ordered(Codegen *g, LLVMValueRef atomic, const char *opcode, const char *operation,
                                  LLVMTypeRef result, LLVMValueRef *operands, unsigned count) {
    LLVMAtomicOrdering order = order_of(atomic);
    if (order == LLVMAtomicOrderingSequentiallyConsistent) {
        LLVMBuildFenceSyncScope(g->builder, order, LLVMGetAtomicSyncScopeID(atomic), "");
        order = LLVMIsAStoreInst(atomic) ? LLVMAtomicOrderingMonotonic : LLVMAtomicOrderingAcquire;
    }
    // `atom` is relaxed unless it says otherwise, and can't say so before sm_70.
    bool is_unsaid = order == LLVMAtomicOrderingMonotonic && strcmp(opcode, "atom") == 0;
    operands[0] = LLVMBuildPointerCast(g->builder, operands[0], g->ptr, "");
    const char *text = arena_format(g->arena, "%s%s.%s.%s", opcode, is_unsaid ? "" : orders[order],
                                    scopes[scope_of(g, atomic)], operation);
    return gpu_instruction(g, text, result, operands, count);
}

static void write_as_ptx(Codegen *g, LLVMValueRef atomic, const char *operation) {
    LLVMPositionBuilderBefore(g->builder, atomic);
    LLVMValueRef value = LLVMGetOperand(atomic, 1);
    if (LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpSub) value = LLVMBuildNeg(g->builder, value, "");
    const char *typed = arena_format(g->arena, "%s%d", operation, 8 * (int)ir_size_of(g, LLVMTypeOf(atomic)));
    ir_replace(atomic, build_ordered(g, atomic, "atom", typed, LLVMTypeOf(atomic),
                                     VALUES(LLVMGetOperand(atomic, 0), value)));
}

// As inline PTX these raise the module's version to what they need, and are refused where no GPU has them.
static LLVMValueRef build_wide(Codegen *g, LLVMValueRef atomic, LLVMTypeRef type) {
    LLVMValueRef first = LLVMGetOperand(atomic, 0);
    if (LLVMIsALoadInst(atomic)) return build_ordered(g, atomic, "ld", "b128", type, VALUES(first));
    LLVMValueRef second = LLVMGetOperand(atomic, 1);
    if (LLVMIsAStoreInst(atomic))
        return build_ordered(g, atomic, "st", "b128", g->void_type, VALUES(second, first));
    if (LLVMIsAAtomicRMWInst(atomic))
        return build_ordered(g, atomic, "atom", "exch.b128", type, VALUES(first, second));
    LLVMValueRef old =
        build_ordered(g, atomic, "atom", "cas.b128", type, VALUES(first, second, LLVMGetOperand(atomic, 2)));
    LLVMValueRef pair = LLVMBuildInsertValue(g->builder, LLVMGetPoison(LLVMTypeOf(atomic)), old, 0, "");
    return LLVMBuildInsertValue(g->builder, pair, LLVMBuildICmp(g->builder, LLVMIntEQ, old, second, ""), 1,
                                "");
}

static LLVMTypeRef object_type(LLVMValueRef atomic) {
    if (LLVMIsALoadInst(atomic)) return LLVMTypeOf(atomic);
    return LLVMTypeOf(LLVMGetOperand(atomic, LLVMIsAStoreInst(atomic) ? 0 : 1));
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

static void complete(Codegen *g, LLVMValueRef instruction) {
    bool is_access = LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction);
    bool is_update = LLVMIsAAtomicRMWInst(instruction);
    if (!is_access && !is_update && !LLVMIsAAtomicCmpXchgInst(instruction)) return;
    if (order_of(instruction) < LLVMAtomicOrderingMonotonic) return;
    LLVMTypeRef type = object_type(instruction);
    if (ir_size_of(g, type) == WIDE_SIZE &&
        (!is_update || LLVMGetAtomicRMWBinOp(instruction) == LLVMAtomicRMWBinOpXchg)) {
        LLVMPositionBuilderBefore(g->builder, instruction);
        ir_replace(instruction, build_wide(g, instruction, type));
    } else if (is_update) {
        complete_update(g, instruction);
    } else if (is_access && g->dialect->gpu_arch < FIRST_WITH_ORDERS) {
        move_order_to_fences(g, instruction);
    }
}

void gpu_complete_atomics(Codegen *g) {
    each_function(function, g->module) { each_instruction(instruction, function) complete(g, instruction); }
}
