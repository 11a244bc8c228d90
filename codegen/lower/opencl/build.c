#include "codegen/lower/opencl/build.h"
#include "codegen/lower/expr/expr.h"

bool is_vector_type(LLVMTypeRef type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }
LLVMTypeRef lane_type(LLVMTypeRef type) { return is_vector_type(type) ? LLVMGetElementType(type) : type; }
unsigned lane_count(LLVMTypeRef type) { return is_vector_type(type) ? LLVMGetVectorSize(type) : 1; }
bool has_floating_lanes(LLVMTypeRef type) { return LLVMGetTypeKind(lane_type(type)) != LLVMIntegerTypeKind; }

unsigned lane_bits(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(lane_type(type))) {
    case LLVMHalfTypeKind: return 16;
    case LLVMFloatTypeKind: return 32;
    case LLVMDoubleTypeKind: return 64;
    default: return LLVMGetIntTypeWidth(lane_type(type));
    }
}

int fraction_bits(LLVMTypeRef type) { return lane_bits(type) == 16 ? 10 : lane_bits(type) == 32 ? 23 : 52; }

LLVMTypeRef shaped_like(LLVMTypeRef shape, LLVMTypeRef lane) {
    return is_vector_type(shape) ? LLVMVectorType(lane, lane_count(shape)) : lane;
}

LLVMValueRef lane_get(Codegen *g, LLVMValueRef value, unsigned index) {
    if (!is_vector_type(LLVMTypeOf(value))) return value;
    return LLVMBuildExtractElement(g->builder, value, ir_i32(g, index), "");
}

LLVMValueRef lane_set(Codegen *g, LLVMValueRef value, unsigned index, LLVMValueRef lane) {
    if (!is_vector_type(LLVMTypeOf(value))) return lane;
    return LLVMBuildInsertElement(g->builder, value, lane, ir_i32(g, index), "");
}

LLVMValueRef spread(Codegen *g, LLVMValueRef value, LLVMTypeRef shape) {
    if (!is_vector_type(shape) || is_vector_type(LLVMTypeOf(value))) return value;
    return emit_splat(g, value, lane_count(shape));
}

void spread_arguments(BuiltinCall *call) {
    for (unsigned i = 0; i < call->count; i++)
        if (call->types[i]->kind != TYPE_POINTER)
            call->arguments[i] = spread(call->g, call->arguments[i], call->result);
}

LLVMValueRef bits_of(Codegen *g, LLVMValueRef value) {
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMBuildBitCast(g->builder, value,
                            shaped_like(type, LLVMIntTypeInContext(g->context, lane_bits(type))), "");
}

LLVMValueRef with_lanes(Codegen *g, LLVMValueRef value, LLVMTypeRef lane) {
    return LLVMBuildFPCast(g->builder, value, shaped_like(LLVMTypeOf(value), lane), "");
}

LLVMValueRef without_half(Codegen *g, LLVMValueRef value) {
    bool is_half = LLVMGetTypeKind(lane_type(LLVMTypeOf(value))) == LLVMHalfTypeKind;
    return is_half ? with_lanes(g, value, LLVMFloatTypeInContext(g->context)) : value;
}

static LLVMValueRef in_each_lane(LLVMValueRef constant, LLVMTypeRef shape) {
    if (!is_vector_type(shape)) return constant;
    LLVMValueRef lanes[MOST_LANES];
    for (unsigned i = 0; i < lane_count(shape); i++) lanes[i] = constant;
    return LLVMConstVector(lanes, lane_count(shape));
}

LLVMValueRef real_like(LLVMValueRef value, double number) {
    return in_each_lane(LLVMConstReal(lane_type(LLVMTypeOf(value)), number), LLVMTypeOf(value));
}

LLVMValueRef integer_like(LLVMValueRef value, int64_t number) {
    return in_each_lane(llvm_integer(lane_type(LLVMTypeOf(value)), (Bits)number), LLVMTypeOf(value));
}

static LLVMValueRef build_either(Codegen *g, LLVMOpcode integer, LLVMOpcode real, LLVMValueRef left,
                                 LLVMValueRef right) {
    if (!has_floating_lanes(LLVMTypeOf(left))) return LLVMBuildBinOp(g->builder, integer, left, right, "");
    return ir_with_float_flags(g, LLVMBuildBinOp(g->builder, real, left, right, ""));
}

LLVMValueRef build_add(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    return build_either(g, LLVMAdd, LLVMFAdd, left, right);
}

LLVMValueRef build_subtract(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    return build_either(g, LLVMSub, LLVMFSub, left, right);
}

LLVMValueRef build_multiply(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    return build_either(g, LLVMMul, LLVMFMul, left, right);
}

LLVMValueRef build_intrinsic(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    return ir_intrinsic(g, name, type, arguments, count);
}

LLVMValueRef build_min(Codegen *g, LLVMValueRef left, LLVMValueRef right, bool is_signed) {
    const char *name = has_floating_lanes(LLVMTypeOf(left)) ? "llvm.minnum"
                       : is_signed                          ? "llvm.smin"
                                                            : "llvm.umin";
    return build_intrinsic(g, name, VALUES(left, right));
}

LLVMValueRef build_max(Codegen *g, LLVMValueRef left, LLVMValueRef right, bool is_signed) {
    const char *name = has_floating_lanes(LLVMTypeOf(left)) ? "llvm.maxnum"
                       : is_signed                          ? "llvm.smax"
                                                            : "llvm.umax";
    return build_intrinsic(g, name, VALUES(left, right));
}

LLVMValueRef build_saturated(Codegen *g, LLVMValueRef real, LLVMTypeRef type, bool is_signed) {
    real = without_half(g, real);
    LLVMTypeRef overloads[] = {type, LLVMTypeOf(real)};
    return ir_intrinsic_over(g, is_signed ? "llvm.fptosi.sat" : "llvm.fptoui.sat", overloads, 2,
                             VALUES(real));
}

SteppedLoop stepped_loop_begin(Codegen *g, LLVMValueRef first, LLVMValueRef limit) {
    LLVMBasicBlockRef head = block_create(g), body = block_create(g), done = block_create(g);
    LLVMBasicBlockRef before = emit_jump(g, head);
    block_enter(g, head);
    LLVMValueRef counter = LLVMBuildPhi(g->builder, LLVMTypeOf(first), "");
    if (before) LLVMAddIncoming(counter, &first, &before, 1);
    emit_branch_on(g, LLVMBuildICmp(g->builder, LLVMIntULT, counter, limit, ""), body, done);
    block_enter(g, body);
    return (SteppedLoop){counter, done};
}

void stepped_loop_end(Codegen *g, SteppedLoop loop, LLVMValueRef next) {
    LLVMBasicBlockRef latch = emit_jump(g, LLVMGetInstructionParent(loop.counter));
    if (latch) LLVMAddIncoming(loop.counter, &next, &latch, 1);
    block_enter(g, loop.done);
}
