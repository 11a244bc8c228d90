// Arithmetic that LLVM would leave undefined, or to a support library that the GPU doesn't have.
#include "codegen/target/nvptx/nvptx.h"

static bool is_float(LLVMValueRef value) { return ir_is_type(value, LLVMFloatTypeKind); }

static bool is_quadruple(LLVMValueRef value) { return ir_is_type(value, LLVMFP128TypeKind); }

static bool is_wide(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) > 64;
}

static LLVMValueRef convert_to_integer(Codegen *g, LLVMValueRef value, LLVMTypeRef type, bool is_signed) {
    if (is_quadruple(value)) return LLVMBuildFPToSI(g->builder, value, type, ""); // refused if it stays
    if (is_wide(type)) {
        value = LLVMBuildFPCast(g->builder, value, LLVMDoubleTypeInContext(g->context), "");
        return ir_call(g, is_signed ? "__nv_double_to_int128" : "__nv_double_to_uint128", type,
                       VALUES(value));
    }
    const char *name = arena_format(g->arena, "llvm.nvvm.%c2%s%s.rz", is_float(value) ? 'f' : 'd',
                                    is_signed ? "" : "u", type == g->i32 ? "i" : "ll");
    return ir_intrinsic(g, name, NULL, VALUES(value));
}

// A float holds every integer that a half can tell from infinity.
static LLVMValueRef convert_wide_integer(Codegen *g, LLVMValueRef conversion, bool is_signed) {
    bool is_double = ir_is_type(conversion, LLVMDoubleTypeKind);
    const char *name =
        arena_format(g->arena, "__nv_%sint128_to_%s", is_signed ? "" : "u", is_double ? "double" : "float");
    LLVMTypeRef type = is_double ? LLVMTypeOf(conversion) : LLVMFloatTypeInContext(g->context);
    return LLVMBuildFPCast(g->builder, ir_call(g, name, type, VALUES(LLVMGetOperand(conversion, 0))),
                           LLVMTypeOf(conversion), "");
}

static LLVMValueRef integer_power(Codegen *g, LLVMValueRef call) {
    LLVMTypeRef type = LLVMDoubleTypeInContext(g->context);
    LLVMValueRef base = LLVMBuildFPCast(g->builder, LLVMGetOperand(call, 0), type, "");
    LLVMValueRef exponent = LLVMBuildSIToFP(g->builder, LLVMGetOperand(call, 1), type, "");
    return LLVMBuildFPCast(g->builder, ir_call(g, "__nv_pow", type, VALUES(base, exponent)), LLVMTypeOf(call),
                           "");
}

static void replace_if_unsupported(Codegen *g, LLVMValueRef instruction) {
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    bool is_from_wide =
        (opcode == LLVMSIToFP || opcode == LLVMUIToFP) && is_wide(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    if ((!is_from_wide && !after_prefix(ir_callee_name(instruction), "llvm.powi")) ||
        is_quadruple(instruction))
        return;
    LLVMPositionBuilderBefore(g->builder, instruction);
    ir_replace(instruction, is_from_wide ? convert_wide_integer(g, instruction, opcode == LLVMSIToFP)
                                         : integer_power(g, instruction));
}

void gpu_define_arithmetic(Codegen *g) {
    if (g->unit->semantics.defines_conversions) conversions_define(g, convert_to_integer);
    each_function(function, g->module) {
        each_instruction(instruction, function) replace_if_unsupported(g, instruction);
    }
}

static bool computes_with_quadruples(LLVMValueRef instruction) {
    bool computes = LLVMIsABinaryOperator(instruction) || LLVMIsAFCmpInst(instruction) ||
                    (LLVMIsACastInst(instruction) && !LLVMIsABitCastInst(instruction));
    return computes && (is_quadruple(instruction) || is_quadruple(LLVMGetOperand(instruction, 0)));
}

void gpu_check_arithmetic(Codegen *g) {
    each_function(function, g->module) {
        each_instruction(instruction, function) {
            if (g->has_failed || !computes_with_quadruples(instruction)) continue;
            lowering_error(g, 0, "'%s' computes with '__float128', which GPU code can only copy",
                           ir_name(function));
        }
    }
}
