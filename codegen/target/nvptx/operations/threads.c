// Special registers, barriers and warp operations.
#include "codegen/target/nvptx/operations/operations.h"

static LLVMValueRef nvvm(Codegen *g, const char *name, LLVMValueRef *operands, unsigned count) {
    return ir_call_function(g, gpu_declare_intrinsic(g, name, NULL), operands, count);
}

// The intrinsics have a dot where PTX's names of registers have `cluster_`.
static LLVMValueRef read_register(const OperationCall *call) {
    const char *name = gpu_intrinsic_name(call);
    const char *of_cluster = after_prefix(operation_variant_name(call->operation), "cluster_");
    if (of_cluster) name = arena_format(call->g->arena, "read.ptx.sreg.cluster.%s", of_cluster);
    if (call->operation->variant == REGISTER_IS_EXPLICIT_CLUSTER) name = "is_explicit_cluster";
    return gpu_call_intrinsic(call, name, NULL, 0);
}

static LLVMValueRef barrier(const OperationCall *call) {
    return gpu_call_intrinsic(call, call->detail, VALUES(ir_i32(call->g, 0)));
}

// The last operand is a truth, and the first a mask or else the barrier's number.
static LLVMValueRef vote(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMValueRef truth = LLVMBuildIsNotNull(g->builder, call->operands[call->count - 1], "");
    return gpu_call_intrinsic(call, gpu_intrinsic_name(call),
                              VALUES(call->count > 1 ? call->operands[0] : ir_i32(g, 0), truth));
}

static LLVMValueRef match(const OperationCall *call) {
    const char *name = call->operation->format->width == 64 ? "match.any.sync.i64" : "match.any.sync.i32";
    return gpu_call_intrinsic(call, name, call->operands, call->count);
}

static LLVMValueRef reduce(const OperationCall *call) {
    const DeviceOperation *operation = call->operation;
    bool is_unsigned = operation->variant >= UPDATE_MINIMUM && operation->format->kind != 's';
    const char *name = arena_format(call->g->arena, "redux.sync.%s%s", is_unsigned ? "u" : "",
                                    operation_variant_name(operation));
    return gpu_call_intrinsic(call, name, VALUES(call->operands[1], call->operands[0]));
}

// For a cooperative launch the driver sets two words aside. The second is the grid's barrier.
static LLVMValueRef grid_workspace(Codegen *g) {
    LLVMValueRef high = LLVMBuildZExt(g->builder, nvvm(g, "read.ptx.sreg.envreg1", NULL, 0), g->i64, "");
    LLVMValueRef low = LLVMBuildZExt(g->builder, nvvm(g, "read.ptx.sreg.envreg2", NULL, 0), g->i64, "");
    high = LLVMBuildShl(g->builder, high, ir_i64(g, 32), "");
    return LLVMBuildIntToPtr(g->builder, LLVMBuildOr(g->builder, high, low, ""), g->ptr, "");
}

static LLVMValueRef is_cooperative(const OperationCall *call) {
    Codegen *g = call->g;
    return LLVMBuildZExt(g->builder, LLVMBuildIsNotNull(g->builder, grid_workspace(g), ""), g->i32, "");
}

static LLVMValueRef over_axes(Codegen *g, LLVMOpcode opcode, SpecialRegister first) {
    LLVMValueRef result = operation_read_register(g, first);
    for (unsigned axis = 1; axis < 3; axis++)
        result = LLVMBuildBinOp(g->builder, opcode, result, operation_read_register(g, first + axis), "");
    return result;
}

// What the blocks add sums to 2^31, so the top bit flips when the last arrives, and the rest is as it was.
static void meet_other_blocks(Codegen *g, LLVMValueRef counter) {
    LLVMBuilderRef builder = g->builder;
    Ordering fence = {ORDER_SEQUENTIAL, ATOMIC_DEVICE};
    LLVMValueRef rest =
        LLVMBuildSub(builder, ir_i32(g, INT32_MIN + 1), over_axes(g, LLVMMul, REGISTER_GRID_SIZE), "");
    LLVMValueRef is_first = LLVMBuildIsNull(builder, over_axes(g, LLVMOr, REGISTER_BLOCK_INDEX), "");
    LLVMValueRef share = LLVMBuildSelect(builder, is_first, rest, ir_i32(g, 1), "");
    build_fence(g, fence);
    LLVMValueRef before =
        build_atomic_update(g, UPDATE_ADD, false, counter, share, (Ordering){ORDER_RELAXED, ATOMIC_DEVICE});

    LLVMBasicBlockRef poll = ir_append_block(g), met = ir_append_block(g);
    LLVMBuildBr(builder, poll);
    LLVMPositionBuilderAtEnd(builder, poll);
    LLVMValueRef now = ir_load(g, g->i32, counter, 4);
    LLVMSetVolatile(now, true);
    LLVMValueRef changes = LLVMBuildXor(builder, now, before, "");
    LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntSLT, changes, ir_i32(g, 0), ""), met, poll);
    LLVMPositionBuilderAtEnd(builder, met);
    build_fence(g, fence);
}

static LLVMValueRef build_grid_barrier(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMBasicBlockRef failed = ir_append_block(g), allowed = ir_append_block(g),
                      first_thread = ir_append_block(g), done = ir_append_block(g);
    LLVMValueRef workspace = grid_workspace(g);
    LLVMBuildCondBr(g->builder, LLVMBuildIsNull(g->builder, workspace, ""), failed, allowed);
    LLVMPositionBuilderAtEnd(g->builder, failed);
    ir_intrinsic(g, "llvm.trap", NULL, NULL, 0);
    LLVMBuildUnreachable(g->builder);

    LLVMPositionBuilderAtEnd(g->builder, allowed);
    barrier(call);
    LLVMValueRef is_first = LLVMBuildIsNull(g->builder, over_axes(g, LLVMOr, REGISTER_THREAD_INDEX), "");
    LLVMBuildCondBr(g->builder, is_first, first_thread, done);
    LLVMPositionBuilderAtEnd(g->builder, first_thread);
    meet_other_blocks(g, ir_offset(g, workspace, 4));
    LLVMBuildBr(g->builder, done);
    LLVMPositionBuilderAtEnd(g->builder, done);
    return barrier(call);
}

static LLVMValueRef grid_barrier(const OperationCall *call) {
    return operation_outline(call, NULL, build_grid_barrier);
}

const Lowering gpu_thread_lowerings[] = {
    {DEVICE_READ_REGISTER, read_register, "read.ptx.sreg.*"},
    {DEVICE_READ_CLOCK, gpu_as_intrinsic, "read.ptx.sreg.clock64"},
    {DEVICE_IS_COOPERATIVE, is_cooperative, NULL},
    {DEVICE_SLEEP, gpu_as_intrinsic, "nanosleep"},
    {DEVICE_BARRIER, barrier, "barrier.cta.sync.aligned.all"},
    {DEVICE_NAMED_BARRIER, gpu_as_intrinsic, "barrier.cta.sync.all"},
    {DEVICE_COUNTED_BARRIER, gpu_as_intrinsic, "barrier.cta.*.count"},
    {DEVICE_VOTING_BARRIER, vote, "barrier.cta.red.*.aligned.all"},
    {DEVICE_GRID_BARRIER, grid_barrier, "barrier.cta.sync.all"},
    {DEVICE_ACTIVE_MASK, gpu_as_intrinsic, "activemask"},
    {DEVICE_WARP_BARRIER, gpu_as_intrinsic, "bar.warp.sync"},
    {DEVICE_SHUFFLE, gpu_as_intrinsic, "shfl.sync.*.i32"},
    {DEVICE_VOTE, vote, "vote.*.sync"},
    {DEVICE_MATCH, match, NULL},
    {DEVICE_REDUCE, reduce, NULL},
    {0},
};
