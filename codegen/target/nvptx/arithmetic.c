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

// A sum that is rounded towards zero never passes an integer, so no argument needs a case of its own.
static LLVMValueRef round_half_away(Codegen *g, LLVMValueRef value) {
    LLVMValueRef half =
        ir_intrinsic_on(g, "llvm.copysign", VALUES(LLVMConstReal(LLVMTypeOf(value), 0.5), value));
    const char *add = is_float(value) ? "llvm.nvvm.add.rz.f" : "llvm.nvvm.add.rz.d";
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

static LLVMValueRef widened_half(LLVMValueRef value) {
    LLVMValueRef half = LLVMIsAZExtInst(value) ? LLVMGetOperand(value, 0) : NULL;
    return half && ir_is_type(half, LLVMIntegerTypeKind) && LLVMGetIntTypeWidth(LLVMTypeOf(half)) == 16
               ? half
               : NULL;
}

static LLVMValueRef raised_half(Codegen *g, LLVMValueRef value) {
    bool is_raised = LLVMGetInstructionOpcode(value) == LLVMShl && LLVMGetOperand(value, 1) == ir_i32(g, 16);
    return is_raised ? widened_half(LLVMGetOperand(value, 0)) : NULL;
}

// ptxas converts two numbers to a pair in one instruction, if the pair is put together by a `mov`.
static void pack_halves(Codegen *g, LLVMValueRef word) {
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef low = widened_half(LLVMGetOperand(word, i)),
                     high = raised_half(g, LLVMGetOperand(word, !i));
        if (!low || !high) continue;
        LLVMPositionBuilderBefore(g->builder, word);
        LLVMValueRef pair = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(low), 2));
        pair = LLVMBuildInsertElement(g->builder, pair, low, ir_i32(g, 0), "");
        pair = LLVMBuildInsertElement(g->builder, pair, high, ir_i32(g, 1), "");
        ir_replace(word, LLVMBuildBitCast(g->builder, pair, g->i32, ""));
        return;
    }
}

void gpu_shorten_arithmetic(Codegen *g, LLVMValueRef function) {
    each_instruction(instruction, function) {
        if (LLVMIsAIntrinsicInst(instruction))
            shorten(g, instruction);
        else if (LLVMGetInstructionOpcode(instruction) == LLVMOr)
            pack_halves(g, instruction);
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
