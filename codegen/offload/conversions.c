// C leaves the conversion of a NaN, or of a number out of range, undefined. PTX doesn't, and kernels rely on
// it.
#include "codegen/offload/offload.h"

static void define_conversion(Codegen *g, LLVMValueRef instruction, IntegerConverter *convert) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    const char *name = ir_callee_name(instruction);
    bool is_signed = opcode == LLVMFPToSI || after_prefix(name, "llvm.fptosi.sat");
    bool is_unsigned = opcode == LLVMFPToUI || after_prefix(name, "llvm.fptoui.sat");
    if ((!is_signed && !is_unsigned) || !ir_is_type(instruction, LLVMIntegerTypeKind)) return;

    LLVMPositionBuilderBefore(g->builder, instruction);
    LLVMValueRef value = LLVMGetOperand(instruction, 0);
    if (ir_is_type(value, LLVMHalfTypeKind))
        value = LLVMBuildFPExt(g->builder, value, LLVMFloatTypeInContext(g->context), "");
    // As with nvcc, a narrow type is reached by way of a word.
    LLVMTypeRef type = LLVMTypeOf(instruction);
    value = convert(g, value, LLVMGetIntTypeWidth(type) < 32 ? g->i32 : type, is_signed);
    ir_replace(instruction, LLVMBuildTrunc(g->builder, value, type, ""));
}

void conversions_define(Codegen *g, IntegerConverter *convert) {
    each_function(function, g->module) {
        each_instruction(instruction, function) define_conversion(g, instruction, convert);
    }
}
