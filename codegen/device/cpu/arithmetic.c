// Where C leaves a result undefined but every GPU gives the same one, programs have come to rely on it.
#include "codegen/device/cpu/cpu.h"

#include <math.h>

// llvm.fptosi.sat means the same, but x86 has no vector form of it.
LLVMValueRef cpu_saturating_conversion(Codegen *g, LLVMValueRef value, LLVMTypeRef type, bool is_signed) {
    LLVMBuilderRef builder = g->builder;
    double limit = ldexp(1, (int)LLVMGetIntTypeWidth(type) - is_signed);
    LLVMValueRef lowest = LLVMConstReal(LLVMTypeOf(value), is_signed ? -limit : 0);
    LLVMValueRef highest = LLVMConstAllOnes(type);
    if (is_signed) highest = LLVMBuildLShr(builder, highest, LLVMConstInt(type, 1, false), "");

    LLVMValueRef is_low = LLVMBuildFCmp(builder, LLVMRealOLT, value, lowest, "");
    LLVMValueRef is_high =
        LLVMBuildFCmp(builder, LLVMRealOGE, value, LLVMConstReal(LLVMTypeOf(value), limit), "");
    LLVMValueRef is_nan = LLVMBuildFCmp(builder, LLVMRealUNO, value, value, "");
    LLVMValueRef result = LLVMBuildSelect(builder, is_low, lowest, value, "");
    result = LLVMBuildCast(builder, is_signed ? LLVMFPToSI : LLVMFPToUI, result, type, "");
    result = LLVMBuildSelect(builder, is_high, highest, result, "");
    return LLVMBuildSelect(builder, is_nan, LLVMConstNull(type), result, "");
}

LLVMValueRef cpu_clamped_shift(Codegen *g, LLVMOpcode opcode, LLVMValueRef value, LLVMValueRef count) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef last = ir_constant_like(count, LLVMGetIntTypeWidth(LLVMTypeOf(value)) - 1);
    LLVMValueRef fits = LLVMBuildICmp(builder, LLVMIntULE, count, last, "");
    if (opcode == LLVMAShr) count = LLVMBuildSelect(builder, fits, count, last, "");
    count = LLVMBuildIntCast2(builder, count, LLVMTypeOf(value), false, "");
    LLVMValueRef shifted = LLVMBuildBinOp(builder, opcode, value, count, "");
    return opcode == LLVMAShr ? shifted
                              : LLVMBuildSelect(builder, fits, shifted, ir_constant_like(value, 0), "");
}

static LLVMValueRef defined_form(Codegen *g, LLVMValueRef instruction) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    bool is_conversion = opcode == LLVMFPToSI || opcode == LLVMFPToUI;
    bool is_shift = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    if ((!is_conversion && !is_shift) || !ir_is_type(instruction, LLVMIntegerTypeKind)) return NULL;

    LLVMPositionBuilderBefore(g->builder, instruction);
    LLVMValueRef value = LLVMGetOperand(instruction, 0);
    if (is_shift) {
        LLVMValueRef count = LLVMGetOperand(instruction, 1);
        return LLVMIsConstant(count) ? NULL : cpu_clamped_shift(g, opcode, value, count);
    }
    // The GPU converts to a narrow type by way of a word.
    LLVMTypeRef type = LLVMTypeOf(instruction);
    LLVMTypeRef wide = LLVMGetIntTypeWidth(type) < 32 ? g->i32 : type;
    if (ir_is_type(value, LLVMHalfTypeKind))
        value = LLVMBuildFPExt(g->builder, value, LLVMFloatTypeInContext(g->context), "");
    return LLVMBuildTrunc(g->builder, cpu_saturating_conversion(g, value, wide, opcode == LLVMFPToSI), type,
                          "");
}

void cpu_define_arithmetic(Codegen *g) {
    each_function(function, g->module) {
        each_instruction(instruction, function) {
            LLVMValueRef defined = defined_form(g, instruction);
            if (defined) ir_replace(instruction, defined);
        }
    }
}
