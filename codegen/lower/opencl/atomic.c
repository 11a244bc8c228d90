// Fences, atomics and the tests of address spaces. An ordered operation is a relaxed one between fences.
#include "codegen/lower/opencl/build.h"
#include "codegen/offload/offload.h"

#include <string.h>

// An order or a scope that is known only at run time is taken to be the strongest.
static uint64_t constant_or(LLVMValueRef value, uint64_t strongest) {
    return LLVMIsAConstantInt(value) ? LLVMConstIntGetZExtValue(value) : strongest;
}

typedef struct Ordering {
    bool acquires, releases;
    uint64_t scope;
} Ordering;

static Ordering ordering_of(const BuiltinCall *call, uint64_t default_order, uint64_t default_scope) {
    Ordering ordering = {.scope = default_scope};
    bool has_order = false;
    for (unsigned i = 0; i < call->count; i++) {
        if (opencl_is_opaque(call->types[i], OPAQUE_MEMORY_SCOPE))
            ordering.scope = constant_or(call->arguments[i], SCOPE_OF_ALL_DEVICES);
        if (!opencl_is_opaque(call->types[i], OPAQUE_MEMORY_ORDER)) continue;
        uint64_t order = constant_or(call->arguments[i], ORDER_SEQUENTIAL);
        ordering.acquires |= order != ORDER_RELAXED && order != ORDER_RELEASE;
        ordering.releases |= order != ORDER_RELAXED && order != ORDER_ACQUIRE;
        has_order = true;
    }
    if (!has_order) ordering.acquires = ordering.releases = default_order != ORDER_RELAXED;
    return ordering;
}

// A work-group of the CPU device runs on one thread, where only the compiler could reorder.
static void fence(Codegen *g, uint64_t scope) {
    static const char *const instructions[] = {"llvm.nvvm.membar.cta", "llvm.nvvm.membar.gl",
                                               "llvm.nvvm.membar.sys"};
    size_t reach = scope <= SCOPE_OF_WORK_GROUP ? 0 : scope == SCOPE_OF_DEVICE ? 1 : 2;
    if (g->target->is_gpu)
        ir_intrinsic(g, instructions[reach], NULL, NULL, 0);
    else
        LLVMBuildFence(g->builder, LLVMAtomicOrderingSequentiallyConsistent, reach == 0, "");
}

static void explicit_fence(const BuiltinCall *call) {
    bool is_global = constant_or(call->arguments[0], FENCE_GLOBAL) & ~(uint64_t)FENCE_LOCAL;
    Ordering ordering = ordering_of(call, ORDER_SEQUENTIAL, SCOPE_OF_DEVICE);
    if (ordering.acquires || ordering.releases)
        fence(call->g, is_global ? ordering.scope : SCOPE_OF_WORK_GROUP);
}

static LLVMValueRef is_in_space(Codegen *g, LLVMValueRef pointer, unsigned space) {
    const char *name = space == QUALIFIER_GLOBAL  ? "llvm.nvvm.isspacep.global"
                       : space == QUALIFIER_LOCAL ? "llvm.nvvm.isspacep.shared"
                                                  : "llvm.nvvm.isspacep.local";
    return ir_intrinsic(g, name, NULL, VALUES(pointer));
}

static LLVMValueRef to_space(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef pointer = call->arguments[0];
    LLVMValueRef is_there = is_in_space(g, pointer, opencl_space(call->overload->type->base->base));
    return build_select(g, is_there, pointer, LLVMConstNull(g->ptr));
}

// Every object is handled as the integer of its size.
static LLVMTypeRef word_type(const BuiltinCall *call) {
    return LLVMIntTypeInContext(call->g->context, 8 * (unsigned)type_size(call->types[0]->base));
}

static LLVMValueRef operand(const BuiltinCall *call, int64_t unsaid) {
    if (call->count < 2 || call->types[1]->kind == TYPE_ENUM)
        return llvm_integer(word_type(call), (Bits)unsaid);
    return bits_of(call->g, call->arguments[1]);
}

static LLVMValueRef update(const BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef value = operand(call, 1);
    const char *name = strcmp(call->detail, "exchange") == 0 ? "exch" : call->detail;
    if (strcmp(name, "sub") == 0) {
        name = "add";
        value = LLVMBuildNeg(g->builder, value, "");
    }
    return build_atomic(g, name, call->is_signed, call->arguments[0], value, NULL);
}

static LLVMValueRef relaxed(LLVMValueRef access) {
    LLVMSetOrdering(access, LLVMAtomicOrderingMonotonic);
    return access;
}

// After a success the expected value must not be written, so what was found goes to a spare slot.
static LLVMValueRef compare_exchange(const BuiltinCall *call, unsigned size, AtomicScope scope) {
    Codegen *g = call->g;
    LLVMValueRef expected = ir_load(g, word_type(call), call->arguments[1], size);
    LLVMValueRef found =
        build_atomic(g, "cas", false, call->arguments[0], expected, bits_of(g, call->arguments[2]));
    atomic_set_scope(g, found, scope);
    LLVMValueRef succeeded = LLVMBuildICmp(g->builder, LLVMIntEQ, found, expected, "");
    LLVMValueRef destination =
        build_select(g, succeeded, ir_alloca(g, word_type(call), size), call->arguments[1]);
    ir_store(g, found, destination, size);
    return succeeded;
}

static LLVMValueRef access(const BuiltinCall *call, AtomicScope scope) {
    Codegen *g = call->g;
    LLVMValueRef object = call->arguments[0], result;
    unsigned size = lane_bits(word_type(call)) / 8;
    switch (call->operation) {
    case OP_ATOMIC_INIT: return ir_store(g, operand(call, 0), object, size);
    case OP_ORDERED_COMPARE_EXCHANGE: return compare_exchange(call, size, scope);
    case OP_ATOMIC_COMPARE_SWAP:
        result = build_atomic(g, "cas", false, object, call->arguments[1], call->arguments[2]);
        break;
    case OP_ORDERED_LOAD: result = relaxed(ir_load(g, word_type(call), object, size)); break;
    case OP_ORDERED_STORE: result = relaxed(ir_store(g, operand(call, 0), object, size)); break;
    default: result = update(call);
    }
    atomic_set_scope(g, result, scope);
    return result;
}

static LLVMValueRef ordered_access(const BuiltinCall *call) {
    Codegen *g = call->g;
    Ordering ordering = ordering_of(
        call, call->operation >= OP_ORDERED_UPDATE ? ORDER_SEQUENTIAL : ORDER_RELAXED, SCOPE_OF_DEVICE);
    if (opencl_space(call->types[0]->base) == QUALIFIER_LOCAL) ordering.scope = SCOPE_OF_WORK_GROUP;
    if (ordering.releases) fence(g, ordering.scope);
    LLVMValueRef value = access(call, ordering.scope == SCOPE_OF_ALL_DEVICES ? ATOMIC_SYSTEM : ATOMIC_DEVICE);
    if (ordering.acquires) fence(g, ordering.scope);
    if (call->result == g->void_type) return NULL;
    if (call->result == g->i1) return integer_is(g, value, LLVMIntNE, 0);
    return LLVMBuildBitCast(g->builder, value, call->result, "");
}

LLVMValueRef opencl_emit_atomic(BuiltinCall *call) {
    Codegen *g = call->g;
    switch (call->operation) {
    case OP_FENCE: explicit_fence(call); return NULL;
    case OP_GET_FENCE:
        return build_select(g, is_in_space(g, call->arguments[0], QUALIFIER_LOCAL), ir_i32(g, FENCE_LOCAL),
                            ir_i32(g, FENCE_GLOBAL));
    case OP_TO_SPACE: return to_space(call);
    default: return ordered_access(call);
    }
}
