// Integer division in loops. Hosts have no vector form of it, and where a loop divides conditionally by
// operands that don't change, LLVM 22 computes the quotient only if the first lane asks for it.
#include "codegen/target/cpu/cpu.h"

static bool divides_by_variable(LLVMValueRef instruction) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    bool divides = opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
    return divides && !LLVMIsAConstantInt(LLVMGetOperand(instruction, 1));
}

// A double's quotient of 32-bit integers never rounds across a whole number.
static void divide_as_doubles(Codegen *g, LLVMValueRef division) {
    LLVMBuilderRef builder = g->builder;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(division);
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    LLVMValueRef left = LLVMGetOperand(division, 0), right = LLVMGetOperand(division, 1), reals[2];
    LLVMPositionBuilderBefore(builder, division);
    for (unsigned i = 0; i < 2; i++)
        reals[i] = LLVMBuildCast(builder, is_signed ? LLVMSIToFP : LLVMUIToFP, i ? right : left,
                                 LLVMDoubleTypeInContext(g->context), "");
    LLVMValueRef result = LLVMBuildFDiv(builder, reals[0], reals[1], "");
    result = LLVMBuildCast(builder, is_signed ? LLVMFPToSI : LLVMFPToUI, result, LLVMTypeOf(division), "");
    if (opcode == LLVMURem || opcode == LLVMSRem)
        result = LLVMBuildSub(builder, left, LLVMBuildMul(builder, result, right, ""), "");
    ir_replace(division, result);
}

static void prepare_loop(Codegen *g, const FlowLoop *loop) {
    ValueList divisions = {0};
    bool has_wide_one = false;
    list_each(node, loop->nodes) {
        each_in_block(instruction, node->block) {
            if (!divides_by_variable(instruction)) continue;
            list_push(g->arena, &divisions, instruction);
            has_wide_one |= !ir_is_type(instruction, LLVMIntegerTypeKind) ||
                            LLVMGetIntTypeWidth(LLVMTypeOf(instruction)) > 32;
        }
    }
    if (has_wide_one) {
        LLVMMetadataRef scalar =
            ir_property(g, "llvm.loop.vectorize.enable", LLVMValueAsMetadata(LLVMConstNull(g->i1)));
        ir_set_metadata(g, LLVMGetBasicBlockTerminator(loop->latch->block), "llvm.loop",
                        ir_loop_metadata(g, &scalar, 1));
        return;
    }
    list_each(division, divisions) divide_as_doubles(g, division);
}

void cpu_prepare_divisions(Codegen *g) {
    each_function(function, g->module) {
        if (LLVMIsDeclaration(function)) continue;
        Flow flow = flow_build(g, function);
        LoopList loops = flow_loops(&flow);
        list_each(loop, loops) {
            if (loop.is_innermost) prepare_loop(g, &loop);
        }
    }
}
