// Of `a * b + c * d` only one product can be fused with the sum, and the choice shows in the last bit. The
// back ends take the left one. nvcc takes the one whose operands are ready first, and so does this.
#include "codegen/offload/offload.h"

static bool is_sum_of_products(LLVMValueRef value) {
    return LLVMGetInstructionOpcode(value) == LLVMFAdd &&
           (LLVMGetFastMathFlags(value) & LLVMFastMathAllowContract) &&
           LLVMGetInstructionOpcode(LLVMGetOperand(value, 0)) == LLVMFMul &&
           LLVMGetInstructionOpcode(LLVMGetOperand(value, 1)) == LLVMFMul;
}

static bool has_sum_of_products(LLVMValueRef function) {
    each_instruction(instruction, function) if (is_sum_of_products(instruction)) return true;
    return false;
}

static uintptr_t rank_of(const Map *ranks, LLVMValueRef value) { return (uintptr_t)map_get(ranks, value); }

static bool keeps_its_place(LLVMValueRef instruction) {
    return LLVMIsAPHINode(instruction) || LLVMIsALoadInst(instruction) || LLVMIsACallInst(instruction);
}

static uintptr_t rank_after_operands(const Map *ranks, LLVMValueRef instruction) {
    uintptr_t highest = 0;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        uintptr_t rank = rank_of(ranks, LLVMGetOperand(instruction, i));
        if (rank > highest) highest = rank;
    }
    return highest + 1;
}

static void order_products(Codegen *g, LLVMValueRef function) {
    enum { BLOCK_DISTANCE = 1 << 16 };
    Map ranks = {0};
    uintptr_t place = 0;
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        map_put(g->arena, &ranks, LLVMGetParam(function, i), (void *)++place);
    Flow flow = flow_build(g, function);
    flow_order(&flow);
    list_each(node, flow.ordered) {
        place += BLOCK_DISTANCE;
        each_in_block(instruction, node->block) {
            uintptr_t rank =
                keeps_its_place(instruction) ? ++place : rank_after_operands(&ranks, instruction);
            map_put(g->arena, &ranks, instruction, (void *)rank);
            if (!is_sum_of_products(instruction)) continue;
            LLVMValueRef left = LLVMGetOperand(instruction, 0), right = LLVMGetOperand(instruction, 1);
            if (rank_of(&ranks, right) >= rank_of(&ranks, left)) continue;
            LLVMSetOperand(instruction, 0, right);
            LLVMSetOperand(instruction, 1, left);
        }
    }
}

void fusion_choose_products(Codegen *g) {
    each_function(function, g->module) if (has_sum_of_products(function)) order_products(g, function);
}
