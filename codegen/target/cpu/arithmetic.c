// Where C leaves a result undefined but every GPU gives the same one, programs have come to rely on it.
#include "codegen/target/cpu/cpu.h"

#include <math.h>

// llvm.fptosi.sat means nearly the same, but LLVM vectorises it badly. PTX's cvt turns a NaN into the top
// bit alone if either type has 64 bits, and otherwise into zero.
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
    unsigned width = LLVMGetIntTypeWidth(type);
    bool is_wide = width >= 64 || !ir_is_type(value, LLVMFloatTypeKind);
    return LLVMBuildSelect(builder, is_nan, llvm_integer(type, (Bits)is_wide << (width - 1)), result, "");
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

LLVMValueRef cpu_join_halves(Codegen *g, LLVMValueRef low, LLVMValueRef high) {
    unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(low));
    LLVMTypeRef type = LLVMIntTypeInContext(g->context, 2 * width);
    high = LLVMBuildShl(g->builder, LLVMBuildZExt(g->builder, high, type, ""),
                        LLVMConstInt(type, width, false), "");
    return LLVMBuildOr(g->builder, high, LLVMBuildZExt(g->builder, low, type, ""), "");
}

static void define_shift(Codegen *g, LLVMValueRef instruction) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    bool is_shift = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    if (!is_shift || !ir_is_type(instruction, LLVMIntegerTypeKind)) return;
    LLVMValueRef count = LLVMGetOperand(instruction, 1);
    if (LLVMIsConstant(count)) return;
    LLVMPositionBuilderBefore(g->builder, instruction);
    ir_replace(instruction, cpu_clamped_shift(g, opcode, LLVMGetOperand(instruction, 0), count));
}

void cpu_define_arithmetic(Codegen *g) {
    conversions_define(g, cpu_saturating_conversion);
    each_function(function, g->module) {
        each_instruction(instruction, function) define_shift(g, instruction);
    }
}
