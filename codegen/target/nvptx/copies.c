// Copies of aligned structures. LLVM would move eight bytes or a member at a time, where a float4 is one
// access.
#include "codegen/target/nvptx/nvptx.h"

enum { LARGEST_EXPANDED_COPY = 128, WIDEST_ACCESS = 16, WORD_SIZE = 4, WORDS = WIDEST_ACCESS / WORD_SIZE };

// Its size, or 0 if it is no copy that the widest accesses can make.
static uint64_t wide_copy_size(LLVMValueRef copy) {
    if (!LLVMIsAMemCpyInst(copy) && !LLVMIsAMemMoveInst(copy)) return 0;
    LLVMValueRef length = LLVMIsAConstantInt(LLVMGetOperand(copy, 2));
    uint64_t size = length ? LLVMConstIntGetZExtValue(length) : 0;
    if (size > LARGEST_EXPANDED_COPY || size % WIDEST_ACCESS || !LLVMIsNull(LLVMGetOperand(copy, 3)))
        return 0;
    for (unsigned index = 1; index <= 2; index++) {
        LLVMAttributeRef align = LLVMGetCallSiteEnumAttribute(copy, index, ir_attribute_kind("align"));
        if (!align || LLVMGetEnumAttributeValue(align) < WIDEST_ACCESS) return 0;
    }
    return size;
}

static void store_whole(Codegen *g, LLVMValueRef part, LLVMValueRef to) {
    ir_store(g, part, to, WIDEST_ACCESS);
}

// Unlike a vector, words can be split further when the variable is.
static void store_words(Codegen *g, LLVMValueRef part, LLVMValueRef to) {
    for (unsigned i = 0; i < WORDS; i++)
        ir_store(g, LLVMBuildExtractElement(g->builder, part, ir_i32(g, i), ""),
                 ir_offset(g, to, (uint64_t)i * WORD_SIZE), WORD_SIZE);
}

static void expand(Codegen *g, LLVMValueRef copy, void (*store)(Codegen *, LLVMValueRef, LLVMValueRef)) {
    uint64_t size = wide_copy_size(copy);
    LLVMValueRef parts[LARGEST_EXPANDED_COPY / WIDEST_ACCESS];
    LLVMPositionBuilderBefore(g->builder, copy);
    for (uint64_t done = 0; done < size; done += WIDEST_ACCESS)
        parts[done / WIDEST_ACCESS] = ir_load(g, LLVMVectorType(g->i32, WORDS),
                                              ir_offset(g, LLVMGetOperand(copy, 1), done), WIDEST_ACCESS);
    for (uint64_t done = 0; done < size; done += WIDEST_ACCESS)
        store(g, parts[done / WIDEST_ACCESS], ir_offset(g, LLVMGetOperand(copy, 0), done));
    LLVMInstructionEraseFromParent(copy);
}

static unsigned space_of(LLVMValueRef copy, unsigned operand) {
    return LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(copy, operand)));
}

void gpu_expand_fetches(Codegen *g, LLVMValueRef function) {
    each_instruction(copy, function) {
        if (wide_copy_size(copy) && space_of(copy, 0) == ADDRESS_LOCAL && space_of(copy, 1) == ADDRESS_GLOBAL)
            expand(g, copy, store_words);
    }
}

void gpu_expand_copies(Codegen *g, LLVMValueRef function) {
    each_instruction(copy, function) if (wide_copy_size(copy)) expand(g, copy, store_whole);
}
