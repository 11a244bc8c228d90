// The primitives of minicc/device/packed.h. Each lane is worked out in 32 bits, where nothing overflows.
#include "codegen/offload/offload.h"

#include <string.h>

static const struct {
    const char *name;
    LLVMIntPredicate predicate;
} comparisons[] = {{".eq.", LLVMIntEQ},  {".ne.", LLVMIntNE},  {".lt.", LLVMIntSLT},
                   {".le.", LLVMIntSLE}, {".gt.", LLVMIntSGT}, {".ge.", LLVMIntSGE}};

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

static LLVMValueRef combine(Codegen *g, const char *name, LLVMValueRef a, LLVMValueRef b) {
    LLVMBuilderRef builder = g->builder;
    for (size_t i = 0; i < ARRAY_LENGTH(comparisons); i++) {
        if (!strstr(name, comparisons[i].name)) continue;
        LLVMValueRef holds = LLVMBuildICmp(builder, comparisons[i].predicate, a, b, "");
        return LLVMBuildIntCast2(builder, holds, g->i32, after_prefix(name, "mask") != NULL, "");
    }
    if (after_prefix(name, "abs")) return absolute(g, a);
    if (after_prefix(name, "neg")) return LLVMBuildNeg(builder, a, "");
    if (after_prefix(name, "sub")) return LLVMBuildSub(builder, a, b, "");
    if (after_prefix(name, "min")) return ir_intrinsic(g, "llvm.smin", g->i32, VALUES(a, b));
    if (after_prefix(name, "max")) return ir_intrinsic(g, "llvm.smax", g->i32, VALUES(a, b));
    if (after_prefix(name, "distance")) return absolute(g, LLVMBuildSub(builder, a, b, ""));
    if (after_prefix(name, "average")) return average(g, a, b);
    LLVMValueRef sum = LLVMBuildAdd(builder, a, b, "");
    return after_prefix(name, "half") ? LLVMBuildAShr(builder, sum, ir_i32(g, 1), "") : sum;
}

static LLVMValueRef saturate(Codegen *g, LLVMValueRef value, unsigned width, bool is_signed) {
    int64_t lowest = is_signed ? -(INT64_C(1) << (width - 1)) : 0;
    value = ir_intrinsic(g, "llvm.smax", g->i32, VALUES(value, ir_i32(g, lowest)));
    return ir_intrinsic(g, "llvm.smin", g->i32, VALUES(value, ir_i32(g, lowest + (INT64_C(1) << width) - 1)));
}

LLVMValueRef expand_lanes(Codegen *g, LLVMValueRef call, const void *detail) {
    const char *name = detail;
    bool is_signed = strstr(name, ".s2") || strstr(name, ".s4");
    unsigned width = strchr(name, '2') ? 16 : 8;
    LLVMTypeRef lane_type = LLVMIntTypeInContext(g->context, width);
    LLVMValueRef result = ir_i32(g, 0);
    for (unsigned shift = 0; shift < 32; shift += width) {
        LLVMValueRef operands[2];
        for (unsigned i = 0; i < 2; i++) {
            LLVMValueRef word = LLVMGetOperand(call, i % LLVMGetNumArgOperands(call));
            LLVMValueRef moved = LLVMBuildLShr(g->builder, word, ir_i32(g, shift), "");
            LLVMValueRef lane = LLVMBuildTrunc(g->builder, moved, lane_type, "");
            operands[i] = LLVMBuildIntCast2(g->builder, lane, g->i32, is_signed, "");
        }
        LLVMValueRef value = combine(g, name, operands[0], operands[1]);
        if (strstr(name, ".sat")) value = saturate(g, value, width, is_signed);
        value = LLVMBuildAnd(g->builder, value, ir_i32(g, (INT64_C(1) << width) - 1), "");
        if (!strstr(name, ".sum")) value = LLVMBuildShl(g->builder, value, ir_i32(g, shift), "");
        result = LLVMBuildAdd(g->builder, result, value, "");
    }
    return result;
}
