// Fences, atomics and the tests of address spaces. An ordered operation is a relaxed one between fences.
#include "codegen/lower/opencl/build.h"

// An order or a scope that is known only at run time is taken to be the strongest.
static uint64_t constant_or(LLVMValueRef value, uint64_t strongest) {
    return LLVMIsAConstantInt(value) ? LLVMConstIntGetZExtValue(value) : strongest;
}

typedef struct Fences {
    bool acquires, releases;
    uint64_t scope;
} Fences;

static Fences fences_of(const BuiltinCall *call, uint64_t default_order, uint64_t default_scope) {
    Fences fences = {.scope = default_scope};
    bool has_order = false;
    for (unsigned i = 0; i < call->count; i++) {
        if (opencl_is_opaque(call->types[i], OPAQUE_MEMORY_SCOPE))
            fences.scope = constant_or(call->arguments[i], SCOPE_OF_ALL_DEVICES);
        if (!opencl_is_opaque(call->types[i], OPAQUE_MEMORY_ORDER)) continue;
        uint64_t order = constant_or(call->arguments[i], ORDER_SEQUENTIAL);
        fences.acquires |= order != ORDER_RELAXED && order != ORDER_RELEASE;
        fences.releases |= order != ORDER_RELAXED && order != ORDER_ACQUIRE;
        has_order = true;
    }
    if (!has_order) fences.acquires = fences.releases = default_order != ORDER_RELAXED;
    return fences;
}

static bool is_within_group(uint64_t scope) {
    return scope <= SCOPE_OF_WORK_GROUP || scope == SCOPE_OF_SUB_GROUP;
}

static void fence(Codegen *g, uint64_t scope) {
    AtomicScope reach = is_within_group(scope)     ? ATOMIC_BLOCK
                        : scope == SCOPE_OF_DEVICE ? ATOMIC_DEVICE
                                                   : ATOMIC_SYSTEM;
    build_fence(g, (Ordering){ORDER_SEQUENTIAL, reach});
}

void opencl_fence_beyond_group(Codegen *g, LLVMValueRef scope) {
    uint64_t known = constant_or(scope, SCOPE_OF_ALL_DEVICES);
    if (!is_within_group(known)) fence(g, known);
}

static void explicit_fence(const BuiltinCall *call) {
    bool is_global = constant_or(call->arguments[0], FENCE_GLOBAL) & ~(uint64_t)FENCE_LOCAL;
    Fences fences = fences_of(call, ORDER_SEQUENTIAL, SCOPE_OF_DEVICE);
    if (fences.acquires || fences.releases) fence(call->g, is_global ? fences.scope : SCOPE_OF_WORK_GROUP);
}

static LLVMValueRef is_in_space(Codegen *g, LLVMValueRef pointer, unsigned space) {
    DeviceOperation test = {.code = DEVICE_IS_IN_SPACE,
                            .variant = space == QUALIFIER_GLOBAL  ? IN_GLOBAL
                                       : space == QUALIFIER_LOCAL ? IN_SHARED
                                                                  : IN_LOCAL};
    return LLVMBuildIsNotNull(g->builder, operation_call(g, test, VALUES(pointer)), "");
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

static LLVMValueRef update(const BuiltinCall *call, Ordering relaxed) {
    AtomicUpdate kind = operation_find_variant(DEVICE_ATOMIC, call->detail);
    return build_atomic_update(call->g, kind, call->is_signed, call->arguments[0], operand(call, 1), relaxed);
}

// After a success the expected value must not be written, so what was found goes to a spare slot.
static LLVMValueRef compare_exchange(const BuiltinCall *call, unsigned size, Ordering relaxed) {
    Codegen *g = call->g;
    LLVMValueRef expected = ir_load(g, word_type(call), call->arguments[1], size);
    Exchange exchange = build_compare_exchange(g, call->arguments[0], expected,
                                               bits_of(g, call->arguments[2]), relaxed, ORDER_RELAXED);
    LLVMValueRef destination =
        build_select(g, exchange.succeeded, ir_alloca(g, word_type(call), size), call->arguments[1]);
    ir_store(g, exchange.found, destination, size);
    return exchange.succeeded;
}

static LLVMValueRef access(const BuiltinCall *call, AtomicScope scope) {
    Codegen *g = call->g;
    LLVMValueRef object = call->arguments[0];
    Ordering relaxed = {ORDER_RELAXED, scope};
    unsigned size = lane_bits(word_type(call)) / 8;
    switch (call->operation) {
    case OP_ATOMIC_INIT: return ir_store(g, operand(call, 0), object, size);
    case OP_ORDERED_COMPARE_EXCHANGE: return compare_exchange(call, size, relaxed);
    case OP_ATOMIC_COMPARE_SWAP:
        return build_compare_exchange(g, object, call->arguments[1], call->arguments[2], relaxed,
                                      ORDER_RELAXED)
            .found;
    case OP_ORDERED_LOAD: return build_atomic_load(g, word_type(call), object, relaxed);
    case OP_ORDERED_STORE: return build_atomic_store(g, operand(call, 0), object, relaxed);
    default: return update(call, relaxed);
    }
}

static LLVMValueRef ordered_access(const BuiltinCall *call) {
    Codegen *g = call->g;
    Fences fences = fences_of(call, call->operation >= OP_ORDERED_UPDATE ? ORDER_SEQUENTIAL : ORDER_RELAXED,
                              SCOPE_OF_DEVICE);
    if (opencl_space(call->types[0]->base) == QUALIFIER_LOCAL) fences.scope = SCOPE_OF_WORK_GROUP;
    if (fences.releases) fence(g, fences.scope);
    LLVMValueRef value = access(call, fences.scope == SCOPE_OF_ALL_DEVICES ? ATOMIC_SYSTEM : ATOMIC_DEVICE);
    if (fences.acquires) fence(g, fences.scope);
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
