// A copy of a small struct is as good a candidate for vectors as its fields are.
#include "codegen/target/cpu/warp/warp.h"

enum { MOST_PIECES = 16, LARGEST_PIECE = 4 };

static unsigned known_alignment(LLVMValueRef call, unsigned operand) {
    LLVMAttributeRef attribute = LLVMGetCallSiteEnumAttribute(call, operand + 1, ir_attribute_kind("align"));
    return attribute ? (unsigned)LLVMGetEnumAttributeValue(attribute) : 1;
}

static LLVMValueRef repeated_byte(Codegen *g, LLVMValueRef byte, LLVMTypeRef type) {
    return LLVMBuildMul(g->builder, LLVMBuildZExtOrBitCast(g->builder, byte, type, ""),
                        LLVMConstInt(type, 0x01010101U >> (32 - LLVMGetIntTypeWidth(type)), false), "");
}

static void expand(Codegen *g, LLVMValueRef call, uint64_t size) {
    bool fills = LLVMIsAMemSetInst(call);
    LLVMValueRef source = LLVMGetOperand(call, 1), pieces[MOST_PIECES];
    unsigned unit = LARGEST_PIECE;
    while (size % unit || known_alignment(call, 0) % unit || (!fills && known_alignment(call, 1) % unit))
        unit /= 2;
    if (size / unit > MOST_PIECES) return;
    LLVMTypeRef type = LLVMIntTypeInContext(g->context, 8 * unit);
    LLVMPositionBuilderBefore(g->builder, call);
    for (uint64_t i = 0; i < size / unit; i++)
        pieces[i] =
            fills ? repeated_byte(g, source, type) : ir_load(g, type, ir_offset(g, source, i * unit), unit);
    for (uint64_t i = 0; i < size / unit; i++)
        ir_store(g, pieces[i], ir_offset(g, LLVMGetOperand(call, 0), i * unit), unit);
    LLVMInstructionEraseFromParent(call);
}

void expand_short_copies(Codegen *g, LLVMValueRef thread) {
    enum { SIZE = 2, IS_VOLATILE = 3 };
    each_instruction(call, thread) {
        if (LLVMIsAMemIntrinsic(call) && LLVMIsAConstantInt(LLVMGetOperand(call, SIZE)) &&
            LLVMIsNull(LLVMGetOperand(call, IS_VOLATILE)))
            expand(g, call, LLVMConstIntGetZExtValue(LLVMGetOperand(call, SIZE)));
    }
}
