// What a whole work-group does together: barriers, copies, reductions and scans.
#include "codegen/lower/opencl/build.h"

// It orders local and global memory alike.
static LLVMValueRef barrier(Codegen *g) {
    return operation_call(g, (DeviceOperation){.code = DEVICE_BARRIER}, NULL, 0);
}

static LLVMValueRef element_at(Codegen *g, LLVMValueRef array, LLVMValueRef index, uint64_t size) {
    index = LLVMBuildZExtOrBitCast(g->builder, index, g->i64, "");
    return emit_byte_offset(g, array, build_multiply(g, index, ir_i64(g, (int64_t)size)));
}

// The work-items share the elements out and copy them at once, so that waiting is just a barrier. The stride
// is that of the global side.
static LLVMValueRef copy_together(const BuiltinCall *call) {
    Codegen *g = call->g;
    const Type *element = call->types[0]->base;
    uint64_t size = type_size(element);
    bool is_to_local = opencl_space(element) == QUALIFIER_LOCAL;
    LLVMValueRef stride = call->count == 5 ? call->arguments[3] : ir_i64(g, 1);
    LLVMValueRef step = LLVMBuildZExt(g->builder, opencl_group_size(g), g->i64, "");
    LLVMValueRef first = LLVMBuildZExt(g->builder, opencl_local_linear_id(g, NULL), g->i64, "");

    SteppedLoop loop = stepped_loop_begin(g, first, call->arguments[2]);
    LLVMValueRef strided = build_multiply(g, loop.counter, stride);
    LLVMValueRef to = element_at(g, call->arguments[0], is_to_local ? loop.counter : strided, size);
    LLVMValueRef from = element_at(g, call->arguments[1], is_to_local ? strided : loop.counter, size);
    LLVMBuildMemCpy(g->builder, to, (unsigned)size, from, (unsigned)size, ir_i64(g, (int64_t)size));
    stepped_loop_end(g, loop, build_add(g, loop.counter, step));
    return call->arguments[call->count - 1];
}

// The scratch space has a slot for each work-item.
static LLVMValueRef slot(const BuiltinCall *call, LLVMValueRef index) {
    return element_at(call->g, call->arguments[call->count - 1], index, lane_bits(call->result) / 8);
}

static LLVMValueRef read_slot(const BuiltinCall *call, LLVMValueRef index) {
    return ir_load(call->g, call->result, slot(call, index), lane_bits(call->result) / 8);
}

// Returns once every work-item has written.
static void write_slot(const BuiltinCall *call, LLVMValueRef index, LLVMValueRef value) {
    ir_store(call->g, value, slot(call, index), lane_bits(call->result) / 8);
    barrier(call->g);
}

static LLVMValueRef preceding(Codegen *g, LLVMValueRef id, LLVMValueRef distance) {
    return build_intrinsic(g, "llvm.usub.sat", VALUES(id, distance));
}

// Leaves the inclusive scan in the slots. After each round a slot covers twice as many values.
static void scan(const BuiltinCall *call, LLVMValueRef id, LLVMValueRef value) {
    Codegen *g = call->g;
    write_slot(call, id, value);
    SteppedLoop rounds = stepped_loop_begin(g, ir_i32(g, 1), opencl_group_size(g));
    LLVMValueRef own = read_slot(call, id);
    LLVMValueRef both = combination_of(call, read_slot(call, preceding(g, id, rounds.counter)), own);
    LLVMValueRef next =
        build_select(g, LLVMBuildICmp(g->builder, LLVMIntUGE, id, rounds.counter, ""), both, own);
    barrier(g);
    write_slot(call, id, next);
    stepped_loop_end(g, rounds, build_add(g, rounds.counter, rounds.counter));
}

static LLVMValueRef broadcast(const BuiltinCall *call, LLVMValueRef id) {
    Codegen *g = call->g;
    LLVMValueRef ids[3];
    for (unsigned axis = 0; axis < 3; axis++)
        ids[axis] = axis + 2 < call->count ? LLVMBuildTrunc(g->builder, call->arguments[axis + 1], g->i32, "")
                                           : ir_i32(g, 0);
    write_slot(call, id, call->arguments[0]);
    return read_slot(call, opencl_local_linear_id(g, ids));
}

static LLVMValueRef collect(const BuiltinCall *call, LLVMValueRef id) {
    Codegen *g = call->g;
    if (call->operation == OP_GROUP_BROADCAST) return broadcast(call, id);
    LLVMValueRef one = ir_i32(g, 1);
    scan(call, id, combination_operand(call));
    if (call->operation == OP_GROUP_REDUCE) return read_slot(call, preceding(g, opencl_group_size(g), one));
    if (call->operation == OP_GROUP_SCAN_INCLUSIVE) return read_slot(call, id);
    LLVMValueRef before = read_slot(call, preceding(g, id, one));
    return build_select(g, integer_is(g, id, LLVMIntEQ, 0), combination_identity(call), before);
}

LLVMValueRef opencl_emit_work_group(BuiltinCall *call) {
    Codegen *g = call->g;
    switch (call->operation) {
    case OP_BARRIER:
        if (call->count > 1 && opencl_is_opaque(call->types[1], OPAQUE_MEMORY_SCOPE))
            opencl_fence_beyond_group(g, call->arguments[1]);
        return barrier(g);
    case OP_ASYNC_COPY: return copy_together(call);
    case OP_PREFETCH: return NULL; // a hint
    default: {
        LLVMValueRef result = collect(call, opencl_local_linear_id(g, NULL));
        barrier(g); // the next collective may now use the slots
        return result;
    }
    }
}
