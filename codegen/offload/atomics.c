// Atomic operations as LLVM's instructions, with the scope that the program asked for.
#include "codegen/offload/offload.h"

#include <string.h>

static const struct {
    const char *name;
    LLVMAtomicRMWBinOp for_unsigned;
    LLVMAtomicRMWBinOp for_signed;
} operations[] = {
    {"add", LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpAdd},
    {"exch", LLVMAtomicRMWBinOpXchg, LLVMAtomicRMWBinOpXchg},
    {"min", LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpMin},
    {"max", LLVMAtomicRMWBinOpUMax, LLVMAtomicRMWBinOpMax},
    {"inc", LLVMAtomicRMWBinOpUIncWrap, LLVMAtomicRMWBinOpUIncWrap},
    {"dec", LLVMAtomicRMWBinOpUDecWrap, LLVMAtomicRMWBinOpUDecWrap},
    {"and", LLVMAtomicRMWBinOpAnd, LLVMAtomicRMWBinOpAnd},
    {"or", LLVMAtomicRMWBinOpOr, LLVMAtomicRMWBinOpOr},
    {"xor", LLVMAtomicRMWBinOpXor, LLVMAtomicRMWBinOpXor},
};

LLVMValueRef build_atomic(Codegen *g, const char *operation, bool is_signed, LLVMValueRef address,
                          LLVMValueRef first, LLVMValueRef second) {
    unsigned scope = atomic_scope_id(g, ATOMIC_DEVICE);
    LLVMAtomicOrdering relaxed = LLVMAtomicOrderingMonotonic;
    bool is_integer = ir_is_type(first, LLVMIntegerTypeKind);
    if (!is_integer && strcmp(operation, "add") != 0) return NULL;
    if (second && strcmp(operation, "cas") == 0) {
        LLVMValueRef pair =
            LLVMBuildAtomicCmpXchgSyncScope(g->builder, address, first, second, relaxed, relaxed, scope);
        return LLVMBuildExtractValue(g->builder, pair, 0, "");
    }
    for (size_t i = 0; i < ARRAY_LENGTH(operations); i++) {
        if (strcmp(operation, operations[i].name) != 0) continue;
        LLVMAtomicRMWBinOp code = is_signed ? operations[i].for_signed : operations[i].for_unsigned;
        return LLVMBuildAtomicRMWSyncScope(g->builder, is_integer ? code : LLVMAtomicRMWBinOpFAdd, address,
                                           first, relaxed, scope);
    }
    return NULL;
}

static void atomic_set_scope(Codegen *g, LLVMValueRef atomic, AtomicScope scope) {
    if (LLVMIsAExtractValueInst(atomic)) atomic = LLVMGetOperand(atomic, 0);
    LLVMSetAtomicSyncScopeID(atomic, atomic_scope_id(g, scope));
}

// An atomic that LLVM can express is left to it, since it then works out the address space.
LLVMValueRef expand_atomic(Codegen *g, LLVMValueRef call, const void *detail) {
    const char *rest = detail;
    int length = (int)strcspn(rest, ".");
    ValueList arguments = ir_arguments(g, call);
    if (strchr(rest, '.') != strrchr(rest, '.'))
        return build_ptx_instruction(g, arena_format(g->arena, "atom.%s", rest), LLVMTypeOf(call),
                                     arguments.items, arguments.count);
    return build_atomic(g, arena_format(g->arena, "%.*s", length, rest), strstr(rest, ".s"),
                        arguments.items[0], arguments.items[1],
                        arguments.count > 2 ? arguments.items[2] : NULL);
}

// ---- The primitives of ordered_atomics.h ----

enum { ADDRESS, VALUE, SIZE, KIND, ORDER, SCOPE };

static unsigned constant_argument(LLVMValueRef call, unsigned position) {
    return (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, position));
}

// An order that makes no sense for the operation becomes the strongest.
static LLVMAtomicOrdering ordering(unsigned order, bool reads, bool writes) {
    if (order == ORDER_RELAXED) return LLVMAtomicOrderingMonotonic;
    if (reads && (order == ORDER_CONSUME || order == ORDER_ACQUIRE)) return LLVMAtomicOrderingAcquire;
    if (writes && order == ORDER_RELEASE) return LLVMAtomicOrderingRelease;
    if (reads && writes && order == ORDER_ACQUIRE_RELEASE) return LLVMAtomicOrderingAcquireRelease;
    return LLVMAtomicOrderingSequentiallyConsistent;
}

static LLVMTypeRef operand_type(Codegen *g, LLVMValueRef call) {
    unsigned size = constant_argument(call, SIZE);
    if (constant_argument(call, KIND) != 'f') return LLVMIntTypeInContext(g->context, 8 * size);
    return size == sizeof(float) ? LLVMFloatTypeInContext(g->context) : LLVMDoubleTypeInContext(g->context);
}

// VALUE points to the operand, which the old value replaces. For "cas" the new value follows it.
static LLVMValueRef build_access(Codegen *g, LLVMValueRef call, const char *operation) {
    LLVMValueRef address = LLVMGetOperand(call, ADDRESS), slot = LLVMGetOperand(call, VALUE);
    LLVMTypeRef type = operand_type(g, call);
    unsigned size = constant_argument(call, SIZE);
    if (strcmp(operation, "load") == 0) return ir_load(g, type, address, size);
    LLVMValueRef first = ir_load(g, type, slot, 1);
    if (strcmp(operation, "store") == 0) return ir_store(g, first, address, size);
    LLVMValueRef second =
        strcmp(operation, "cas") == 0 ? ir_load(g, type, ir_offset(g, slot, size), 1) : NULL;
    return build_atomic(g, operation, constant_argument(call, KIND) == 's', address, first, second);
}

LLVMValueRef expand_ordered(Codegen *g, LLVMValueRef call, const void *operation) {
    unsigned order = constant_argument(call, ORDER);
    AtomicScope scope = constant_argument(call, SCOPE);
    if (scope == ATOMIC_THREAD) scope = ATOMIC_BLOCK;
    if (strcmp(operation, "fence") == 0) {
        if (order != ORDER_RELAXED)
            LLVMBuildFenceSyncScope(g->builder, ordering(order, true, true), atomic_scope_id(g, scope), "");
        return NULL;
    }
    LLVMValueRef access = build_access(g, call, operation);
    if (LLVMIsAExtractValueInst(access)) {
        LLVMSetCmpXchgSuccessOrdering(LLVMGetOperand(access, 0), ordering(order, true, true));
        LLVMSetCmpXchgFailureOrdering(LLVMGetOperand(access, 0),
                                      order == ORDER_RELEASE           ? LLVMAtomicOrderingMonotonic
                                      : order == ORDER_ACQUIRE_RELEASE ? LLVMAtomicOrderingAcquire
                                                                       : ordering(order, true, false));
    } else {
        LLVMSetOrdering(access, ordering(order, !LLVMIsAStoreInst(access), !LLVMIsALoadInst(access)));
    }
    atomic_set_scope(g, access, scope);
    if (!LLVMIsAStoreInst(access)) ir_store(g, access, LLVMGetOperand(call, VALUE), 1);
    return NULL;
}
