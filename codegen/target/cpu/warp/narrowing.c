// LLVM likes to compute an index in 64 bits even where the program gave it 32. As vectors that takes twice
// the registers, and hides the index from the analysis of addresses. So this takes such values back to 32
// bits.
#include "codegen/target/cpu/warp/warp.h"

enum { WORD_BITS = 32, DEEPEST = 6 };

static bool is_constant_within(LLVMValueRef value, int64_t low, int64_t high) {
    return LLVMIsAConstantInt(value) && LLVMConstIntGetSExtValue(value) >= low &&
           LLVMConstIntGetSExtValue(value) <= high;
}

static bool is_from_word(LLVMValueRef extension) {
    return LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(extension, 0))) <= WORD_BITS;
}

// The low 32 bits of a 64-bit value.
static LLVMValueRef low_word(Codegen *g, LLVMValueRef value, int depth) {
    LLVMOpcode opcode = depth < DEEPEST ? LLVMGetInstructionOpcode(value) : LLVMTrunc;
    if ((opcode == LLVMSExt || opcode == LLVMZExt) && is_from_word(value))
        return LLVMBuildIntCast2(g->builder, LLVMGetOperand(value, 0), g->i32, opcode == LLVMSExt, "");
    bool is_modular = opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul || opcode == LLVMOr ||
                      opcode == LLVMAnd ||
                      (opcode == LLVMShl && is_constant_within(LLVMGetOperand(value, 1), 0, WORD_BITS - 1));
    if (!is_modular && opcode != LLVMSelect) return LLVMBuildTrunc(g->builder, value, g->i32, "");
    LLVMValueRef left = low_word(g, LLVMGetOperand(value, !is_modular), depth + 1);
    LLVMValueRef right = low_word(g, LLVMGetOperand(value, 1 + !is_modular), depth + 1);
    return is_modular ? LLVMBuildBinOp(g->builder, opcode, left, right, "")
                      : LLVMBuildSelect(g->builder, LLVMGetOperand(value, 0), left, right, "");
}

// The high 32 bits of a value whose low ones are zero, or null.
static LLVMValueRef high_word(Codegen *g, LLVMValueRef value, int depth) {
    if (LLVMIsAConstantInt(value))
        return (uint32_t)LLVMConstIntGetZExtValue(value)
                   ? NULL
                   : ir_i32(g, (int64_t)(LLVMConstIntGetZExtValue(value) >> WORD_BITS));
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMShl && is_constant_within(LLVMGetOperand(value, 1), WORD_BITS, 2 * WORD_BITS - 1))
        return LLVMBuildShl(g->builder, low_word(g, LLVMGetOperand(value, 0), 0),
                            ir_i32(g, LLVMConstIntGetSExtValue(LLVMGetOperand(value, 1)) - WORD_BITS), "");
    if (depth == DEEPEST || (opcode != LLVMAdd && opcode != LLVMSub && opcode != LLVMMul)) return NULL;
    LLVMValueRef right = high_word(g, LLVMGetOperand(value, 1), depth + 1);
    if (!right) return NULL;
    LLVMValueRef left = opcode == LLVMMul ? low_word(g, LLVMGetOperand(value, 0), 0)
                                          : high_word(g, LLVMGetOperand(value, 0), depth + 1);
    return left ? LLVMBuildBinOp(g->builder, opcode, left, right, "") : NULL;
}

static bool is_signed_word(LLVMValueRef value, int depth) {
    if (LLVMIsASelectInst(value))
        return depth < DEEPEST && is_signed_word(LLVMGetOperand(value, 1), depth + 1) &&
               is_signed_word(LLVMGetOperand(value, 2), depth + 1);
    return is_constant_within(value, INT32_MIN, INT32_MAX) || (LLVMIsASExtInst(value) && is_from_word(value));
}

// What stands for a 64-bit value, or null.
static LLVMValueRef from_word(Codegen *g, LLVMValueRef value) {
    LLVMBuilderRef builder = g->builder;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMSelect && is_signed_word(value, 0))
        return LLVMBuildSExt(builder, low_word(g, value, 0), g->i64, "");
    if (opcode == LLVMAnd && is_constant_within(LLVMGetOperand(value, 1), 0, UINT32_MAX))
        return LLVMBuildZExt(builder, low_word(g, value, 0), g->i64, "");
    if (opcode != LLVMAShr || !is_constant_within(LLVMGetOperand(value, 1), 0, WORD_BITS)) return NULL;
    LLVMValueRef word = high_word(g, LLVMGetOperand(value, 0), 0);
    LLVMValueRef shift = ir_i64(g, WORD_BITS - LLVMConstIntGetSExtValue(LLVMGetOperand(value, 1)));
    return word ? LLVMBuildShl(builder, LLVMBuildSExt(builder, word, g->i64, ""), shift, "") : NULL;
}

void narrow_indexes(Codegen *g, LLVMValueRef thread) {
    each_instruction(instruction, thread) {
        LLVMValueRef narrow = NULL;
        LLVMPositionBuilderBefore(g->builder, instruction);
        if (LLVMTypeOf(instruction) == g->i64)
            narrow = from_word(g, instruction);
        else if (LLVMIsATruncInst(instruction) && LLVMTypeOf(instruction) == g->i32 &&
                 LLVMTypeOf(LLVMGetOperand(instruction, 0)) == g->i64)
            narrow = low_word(g, LLVMGetOperand(instruction, 0), 0);
        if (narrow) ir_replace(instruction, narrow);
    }
}
