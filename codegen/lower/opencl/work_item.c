// A work-item's place in the NDRange (OpenCL C 6.12.1). A work-group is a block, and the range a grid.
#include "codegen/lower/opencl/build.h"

static LLVMValueRef read_size(Codegen *g, SpecialRegister first, unsigned axis) {
    return LLVMBuildZExt(g->builder, operation_read_register(g, first + axis), g->i64, "");
}

static LLVMValueRef read_range(Codegen *g, unsigned field) {
    return operation_call(g, (DeviceOperation){.code = DEVICE_READ_RANGE}, VALUES(ir_i32(g, field)));
}

// A range that is too tall or too deep for one grid is launched in slices.
static LLVMValueRef group_count(Codegen *g, unsigned axis) {
    return axis ? read_range(g, RANGE_GROUP_COUNT + axis - 1) : read_size(g, REGISTER_GRID_SIZE, axis);
}

static LLVMValueRef group_id(Codegen *g, unsigned axis) {
    LLVMValueRef id = read_size(g, REGISTER_BLOCK_INDEX, axis);
    return axis ? build_add(g, id, read_range(g, RANGE_FIRST_GROUP + axis - 1)) : id;
}

static LLVMValueRef times_group_size(Codegen *g, LLVMValueRef groups, unsigned axis) {
    return LLVMBuildNUWMul(g->builder, groups, read_size(g, REGISTER_BLOCK_SIZE, axis), "");
}

static LLVMValueRef id_from_offset(Codegen *g, unsigned axis) {
    LLVMValueRef first = times_group_size(g, group_id(g, axis), axis);
    return LLVMBuildNUWAdd(g->builder, first, read_size(g, REGISTER_THREAD_INDEX, axis), "");
}

// A range with uneven groups is launched in parts, whose offsets make the global ids right. Null for what the
// part can tell by itself.
static LLVMValueRef query_whole(Codegen *g, OpenclOperation operation, unsigned axis) {
    switch (operation) {
    case OP_GLOBAL_SIZE: return read_range(g, WHOLE_SIZE + axis);
    case OP_GLOBAL_OFFSET: return read_range(g, WHOLE_OFFSET + axis);
    case OP_ENQUEUED_LOCAL_SIZE: return read_range(g, WHOLE_GROUP_SIZE + axis);
    case OP_GROUP_COUNT: return read_range(g, WHOLE_GROUP_COUNT + axis);
    case OP_GROUP_ID: {
        LLVMValueRef id = group_id(g, axis);
        return build_add(g, id, read_range(g, WHOLE_FIRST_GROUP + axis));
    }
    default: return NULL;
    }
}

static LLVMValueRef query_axis(Codegen *g, OpenclOperation operation, unsigned axis) {
    LLVMValueRef of_whole = g->dialect->has_uneven_groups ? query_whole(g, operation, axis) : NULL;
    if (of_whole) return of_whole;
    switch (operation) {
    case OP_GLOBAL_SIZE: return times_group_size(g, group_count(g, axis), axis);
    case OP_ENQUEUED_LOCAL_SIZE:
    case OP_LOCAL_SIZE: return read_size(g, REGISTER_BLOCK_SIZE, axis);
    case OP_LOCAL_ID: return read_size(g, REGISTER_THREAD_INDEX, axis);
    case OP_GROUP_COUNT: return group_count(g, axis);
    case OP_GROUP_ID: return group_id(g, axis);
    case OP_GLOBAL_OFFSET: return read_range(g, axis);
    default: {
        LLVMValueRef id = id_from_offset(g, axis);
        return build_add(g, id, read_range(g, axis));
    }
    }
}

// Beyond the third dimension a size is 1, and anything else 0.
static LLVMValueRef query(Codegen *g, OpenclOperation operation, LLVMValueRef dimension) {
    LLVMValueRef result = ir_i64(g, operation == OP_GLOBAL_SIZE || operation == OP_LOCAL_SIZE ||
                                        operation == OP_ENQUEUED_LOCAL_SIZE || operation == OP_GROUP_COUNT);
    if (LLVMIsAConstantInt(dimension)) {
        uint64_t axis = LLVMConstIntGetZExtValue(dimension);
        return axis < 3 ? query_axis(g, operation, (unsigned)axis) : result;
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        LLVMValueRef value = query_axis(g, operation, axis);
        result = build_select(g, integer_is(g, dimension, LLVMIntEQ, axis), value, result);
    }
    return result;
}

LLVMValueRef opencl_local_linear_id(Codegen *g, const LLVMValueRef ids[3]) {
    LLVMValueRef linear = ir_i32(g, 0);
    for (unsigned axis = 3; axis--;) {
        linear = build_multiply(g, linear, operation_read_register(g, REGISTER_BLOCK_SIZE + axis));
        linear =
            build_add(g, linear, ids ? ids[axis] : operation_read_register(g, REGISTER_THREAD_INDEX + axis));
    }
    return linear;
}

LLVMValueRef opencl_group_size(Codegen *g) {
    LLVMValueRef size = operation_read_register(g, REGISTER_BLOCK_SIZE);
    for (unsigned axis = 1; axis < 3; axis++)
        size = build_multiply(g, size, operation_read_register(g, REGISTER_BLOCK_SIZE + axis));
    return size;
}

LLVMValueRef opencl_enqueued_group_size(Codegen *g) {
    LLVMValueRef size = ir_i64(g, 1);
    for (unsigned axis = 0; axis < 3; axis++)
        size = build_multiply(g, size, query_axis(g, OP_ENQUEUED_LOCAL_SIZE, axis));
    return LLVMBuildTrunc(g->builder, size, g->i32, "");
}

static LLVMValueRef global_linear_id(Codegen *g) {
    LLVMValueRef linear = ir_i64(g, 0);
    for (unsigned axis = 3; axis--;) {
        linear = build_multiply(g, linear, query_axis(g, OP_GLOBAL_SIZE, axis));
        linear = build_add(g, linear, query_axis(g, OP_GLOBAL_ID, axis));
        linear = build_subtract(g, linear, query_axis(g, OP_GLOBAL_OFFSET, axis));
    }
    return linear;
}

LLVMValueRef opencl_emit_work_item(BuiltinCall *call) {
    Codegen *g = call->g;
    switch (call->operation) {
    case OP_WORK_DIMENSIONS: return LLVMBuildTrunc(g->builder, read_range(g, RANGE_DIMENSIONS), g->i32, "");
    case OP_GLOBAL_LINEAR_ID: return global_linear_id(g);
    case OP_LOCAL_LINEAR_ID: return LLVMBuildZExt(g->builder, opencl_local_linear_id(g, NULL), g->i64, "");
    default: return query(g, call->operation, call->arguments[0]);
    }
}
