// Where the back end would take a longer way than the GPU has.
#include "codegen/target/nvptx/nvptx.h"

#include <string.h>

// ---- Functions ----

// A sum that is rounded towards zero never passes an integer, so no argument needs a case of its own.
static LLVMValueRef round_half_away(Codegen *g, LLVMValueRef value) {
    LLVMValueRef half =
        ir_intrinsic_on(g, "llvm.copysign", VALUES(LLVMConstReal(LLVMTypeOf(value), 0.5), value));
    const char *add = ir_is_type(value, LLVMFloatTypeKind) ? "llvm.nvvm.add.rz.f" : "llvm.nvvm.add.rz.d";
    return ir_intrinsic_on(g, "llvm.trunc", VALUES(ir_intrinsic(g, add, NULL, VALUES(value, half))));
}

static bool calls_with_constant(LLVMValueRef value, const char *name, double constant) {
    return LLVMIsACallInst(value) && strcmp(ir_callee_name(value), name) == 0 &&
           LLVMGetOperand(value, 1) == LLVMConstReal(LLVMTypeOf(value), constant);
}

static void shorten(Codegen *g, LLVMValueRef call) {
    const char *name = ir_callee_name(call);
    LLVMValueRef value = LLVMGetOperand(call, 0);
    LLVMPositionBuilderBefore(g->builder, call);
    if (strcmp(name, "llvm.round.f32") == 0 || strcmp(name, "llvm.round.f64") == 0) {
        ir_replace(call, round_half_away(g, value));
    } else if (strcmp(name, "llvm.cttz.i32") == 0 || strcmp(name, "llvm.cttz.i64") == 0) {
        value = ir_intrinsic_on(g, "llvm.bitreverse", VALUES(value));
        ir_replace(call, ir_intrinsic_on(g, "llvm.ctlz", VALUES(value, LLVMConstNull(g->i1))));
    } else if (calls_with_constant(call, "llvm.minnum.f32", 1) &&
               calls_with_constant(value, "llvm.maxnum.f32", 0)) {
        // In this order, both make 0 of a NaN.
        name = g->options->flush_denormals ? "llvm.nvvm.saturate.ftz.f" : "llvm.nvvm.saturate.f";
        ir_replace(call, ir_intrinsic(g, name, NULL, VALUES(LLVMGetOperand(value, 0))));
    }
}

// ---- Pairs of halves. ptxas packs or selects them for free, if a `mov` does it and not shifts. ----

// Sixteen bits of an integer.
typedef struct Half {
    LLVMValueRef whole; // null for none
    unsigned shift;
} Half;

static bool is_operation(LLVMValueRef value, LLVMOpcode opcode, int64_t constant) {
    return LLVMGetInstructionOpcode(value) == opcode && ir_is_type(value, LLVMIntegerTypeKind) &&
           LLVMGetOperand(value, 1) == ir_constant_like(value, constant);
}

static unsigned width_of(LLVMValueRef value) { return LLVMGetIntTypeWidth(LLVMTypeOf(value)); }

// What a word has in its low half, if its high half is zero.
static Half low_alone(LLVMValueRef word) {
    if (is_operation(word, LLVMAnd, 0xffff)) return (Half){LLVMGetOperand(word, 0), 0};
    if (is_operation(word, LLVMLShr, width_of(word) - 16))
        return (Half){LLVMGetOperand(word, 0), width_of(word) - 16};
    if (LLVMIsATruncInst(word)) return low_alone(LLVMGetOperand(word, 0));
    bool is_widened = LLVMIsAZExtInst(word) && width_of(LLVMGetOperand(word, 0)) == 16;
    return (Half){is_widened ? LLVMGetOperand(word, 0) : NULL, 0};
}

static Half high_alone(LLVMValueRef word) {
    if (is_operation(word, LLVMAnd, -0x10000)) return (Half){LLVMGetOperand(word, 0), 16};
    return is_operation(word, LLVMShl, 16) ? low_alone(LLVMGetOperand(word, 0)) : (Half){0};
}

static LLVMValueRef extract(Codegen *g, Half half) {
    LLVMTypeRef type = LLVMInt16TypeInContext(g->context);
    if (LLVMTypeOf(half.whole) == type) return half.whole;
    LLVMValueRef moved =
        LLVMBuildLShr(g->builder, half.whole, ir_constant_like(half.whole, half.shift & ~31U), "");
    LLVMValueRef pair = LLVMBuildBitCast(g->builder, LLVMBuildTrunc(g->builder, moved, g->i32, ""),
                                         LLVMVectorType(type, 2), "");
    return LLVMBuildExtractElement(g->builder, pair, ir_i32(g, half.shift / 16 % 2), "");
}

static bool pack(Codegen *g, LLVMValueRef word, Half low, Half high) {
    if (!low.whole || !high.whole || low.shift % 16 || high.shift % 16) return false;
    LLVMPositionBuilderBefore(g->builder, word);
    LLVMValueRef pair = LLVMGetPoison(LLVMVectorType(LLVMInt16TypeInContext(g->context), 2));
    pair = LLVMBuildInsertElement(g->builder, pair, extract(g, low), ir_i32(g, 0), "");
    pair = LLVMBuildInsertElement(g->builder, pair, extract(g, high), ir_i32(g, 1), "");
    ir_replace(word, LLVMBuildBitCast(g->builder, pair, g->i32, ""));
    return true;
}

static void pack_if_pair(Codegen *g, LLVMValueRef word) {
    LLVMValueRef left = LLVMGetOperand(word, 0), right = LLVMGetOperand(word, 1);
    if (is_operation(word, LLVMMul, 0x10001))
        pack(g, word, low_alone(left), low_alone(left));
    else if (LLVMGetInstructionOpcode(word) == LLVMOr && !pack(g, word, low_alone(left), high_alone(right)))
        pack(g, word, low_alone(right), high_alone(left));
}

void gpu_shorten_arithmetic(Codegen *g, LLVMValueRef function) {
    each_instruction(instruction, function) {
        if (LLVMIsAIntrinsicInst(instruction))
            shorten(g, instruction);
        else if (LLVMIsABinaryOperator(instruction) && LLVMTypeOf(instruction) == g->i32)
            pack_if_pair(g, instruction);
    }
}
