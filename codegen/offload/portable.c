// The operations that are plain LLVM instructions on every device, which are mostly atomics.
#include "codegen/offload/offload.h"

#include <limits.h>

static LLVMValueRef reinterpret(const OperationCall *call) {
    return LLVMBuildBitCast(call->g->builder, call->operands[0], call->result, "");
}

static LLVMValueRef update(const OperationCall *call) {
    const DeviceOperation *operation = call->operation;
    return build_atomic_update(call->g, operation->variant, operation->format->kind == 's', call->operands[0],
                               call->operands[1], operation->ordering);
}

static LLVMValueRef swap(Codegen *g, LLVMValueRef address, LLVMValueRef expected, LLVMValueRef desired,
                         Ordering ordering) {
    return build_compare_exchange(g, address, expected, desired, ordering,
                                  atomic_order_on_failure(ordering.order))
        .found;
}

static LLVMValueRef compare_and_swap(const OperationCall *call) {
    return swap(call->g, call->operands[0], call->operands[1], call->operands[2], call->operation->ordering);
}

static LLVMValueRef fence(const OperationCall *call) {
    build_fence(call->g, call->operation->ordering);
    return NULL;
}

// From the last two operands. PTX has no scope narrower than a block.
static Ordering ordering_of(const OperationCall *call) {
    AtomicScope scope = operation_constant(call, call->count - 1);
    return (Ordering){atomic_order_of(call->operands[call->count - 2]),
                      scope == ATOMIC_THREAD ? ATOMIC_BLOCK : scope};
}

static LLVMValueRef ordered_fence(const OperationCall *call) {
    build_fence(call->g, ordering_of(call));
    return NULL;
}

static LLVMValueRef ordered_access(const OperationCall *call) {
    enum { ADDRESS, OPERAND, SIZE, KIND };
    Codegen *g = call->g;
    LLVMValueRef address = call->operands[ADDRESS], slot = call->operands[OPERAND], old;
    unsigned size = operation_constant(call, SIZE);
    char kind = (char)operation_constant(call, KIND);
    LLVMTypeRef type = format_type(g, &(Format){.kind = kind, .width = 8 * size, .lanes = 1});
    LLVMValueRef operand = ir_load(g, type, slot, 1);
    switch (call->operation->code) {
    case DEVICE_ORDERED_STORE: build_atomic_store(g, operand, address, ordering_of(call)); return NULL;
    case DEVICE_ORDERED_LOAD: old = build_atomic_load(g, type, address, ordering_of(call)); break;
    case DEVICE_ORDERED_SWAP:
        old = swap(g, address, operand, ir_load(g, type, ir_offset(g, slot, size), 1), ordering_of(call));
        break;
    default:
        old = build_atomic_update(g, call->operation->variant, kind == 's', address, operand,
                                  ordering_of(call));
    }
    ir_store(g, old, slot, 1);
    return NULL;
}

static const Lowering lowerings[] = {
    {DEVICE_REINTERPRET, reinterpret, NULL},           {DEVICE_ATOMIC, update, NULL},
    {DEVICE_COMPARE_AND_SWAP, compare_and_swap, NULL}, {DEVICE_FENCE, fence, NULL},
    {DEVICE_ORDERED_LOAD, ordered_access, NULL},       {DEVICE_ORDERED_STORE, ordered_access, NULL},
    {DEVICE_ORDERED_UPDATE, ordered_access, NULL},     {DEVICE_ORDERED_SWAP, ordered_access, NULL},
    {DEVICE_ORDERED_FENCE, ordered_fence, NULL},       {DEVICE_PACKED_UNARY, lower_packed, NULL},
    {DEVICE_PACKED_BINARY, lower_packed, NULL},        {DEVICE_PACKED_MASK, lower_packed, NULL},
    {DEVICE_PACKED_TEST, lower_packed, NULL},          {0},
};

void lower_portable_operations(Codegen *g) { operations_lower(g, lowerings, INT_MAX); }
