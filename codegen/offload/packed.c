// Arithmetic on the bytes or halves of a word. Each lane is worked out in 32 bits, where nothing overflows.
#include "codegen/offload/offload.h"

static LLVMValueRef absolute(Codegen *g, LLVMValueRef value) {
    return ir_intrinsic(g, "llvm.abs", g->i32, VALUES(value, LLVMConstNull(g->i1)));
}

// A half rounds away from zero.
static LLVMValueRef average(Codegen *g, LLVMValueRef a, LLVMValueRef b) {
    LLVMValueRef sum = LLVMBuildAdd(g->builder, a, b, "");
    LLVMValueRef is_upward = LLVMBuildICmp(g->builder, LLVMIntSGE, sum, ir_i32(g, 0), "");
    sum = LLVMBuildAdd(g->builder, sum, LLVMBuildZExt(g->builder, is_upward, g->i32, ""), "");
    return LLVMBuildAShr(g->builder, sum, ir_i32(g, 1), "");
}

static LLVMValueRef combine(Codegen *g, const DeviceOperation *operation, LLVMValueRef a, LLVMValueRef b) {
    static const LLVMIntPredicate relations[] = {LLVMIntEQ,  LLVMIntNE,  LLVMIntSLT,
                                                 LLVMIntSLE, LLVMIntSGT, LLVMIntSGE};
    LLVMBuilderRef builder = g->builder;
    if (operation->code == DEVICE_PACKED_MASK || operation->code == DEVICE_PACKED_TEST) {
        LLVMValueRef holds = LLVMBuildICmp(builder, relations[operation->variant], a, b, "");
        return LLVMBuildIntCast2(builder, holds, g->i32, operation->code == DEVICE_PACKED_MASK, "");
    }
    switch (operation->variant) {
    case PACKED_MAGNITUDE: return absolute(g, a);
    case PACKED_NEGATE: return LLVMBuildNeg(builder, a, "");
    case PACKED_ADD: return LLVMBuildAdd(builder, a, b, "");
    case PACKED_SUBTRACT: return LLVMBuildSub(builder, a, b, "");
    case PACKED_MINIMUM: return ir_intrinsic(g, "llvm.smin", g->i32, VALUES(a, b));
    case PACKED_MAXIMUM: return ir_intrinsic(g, "llvm.smax", g->i32, VALUES(a, b));
    case PACKED_HALF_SUM: return LLVMBuildAShr(builder, LLVMBuildAdd(builder, a, b, ""), ir_i32(g, 1), "");
    case PACKED_AVERAGE: return average(g, a, b);
    default: return absolute(g, LLVMBuildSub(builder, a, b, ""));
    }
}

static LLVMValueRef saturate(Codegen *g, LLVMValueRef value, unsigned width, bool is_signed) {
    int64_t lowest = is_signed ? -(INT64_C(1) << (width - 1)) : 0;
    value = ir_intrinsic(g, "llvm.smax", g->i32, VALUES(value, ir_i32(g, lowest)));
    return ir_intrinsic(g, "llvm.smin", g->i32, VALUES(value, ir_i32(g, lowest + (INT64_C(1) << width) - 1)));
}

LLVMValueRef lower_packed(const OperationCall *call) {
    Codegen *g = call->g;
    const DeviceOperation *operation = call->operation;
    bool is_signed = operation->format->kind == 's';
    unsigned width = operation->format->width;
    LLVMTypeRef lane_type = LLVMIntTypeInContext(g->context, width);
    LLVMValueRef result = ir_i32(g, 0);
    for (unsigned shift = 0; shift < 32; shift += width) {
        LLVMValueRef operands[2];
        for (unsigned i = 0; i < 2; i++) {
            LLVMValueRef word = call->operands[i % call->count];
            LLVMValueRef moved = LLVMBuildLShr(g->builder, word, ir_i32(g, shift), "");
            LLVMValueRef lane = LLVMBuildTrunc(g->builder, moved, lane_type, "");
            operands[i] = LLVMBuildIntCast2(g->builder, lane, g->i32, is_signed, "");
        }
        LLVMValueRef value = combine(g, operation, operands[0], operands[1]);
        if (operation->modes & MODE_SATURATES) value = saturate(g, value, width, is_signed);
        value = LLVMBuildAnd(g->builder, value, ir_i32(g, (INT64_C(1) << width) - 1), "");
        if (operation->variant != PACKED_TOTAL_DISTANCE)
            value = LLVMBuildShl(g->builder, value, ir_i32(g, shift), "");
        result = LLVMBuildAdd(g->builder, result, value, "");
    }
    return result;
}
