// -ftz=true: single precision takes subnormal operands and results as zeros. The host has a mode for that
// which costs nothing, but it covers doubles too, and operations that don't ask for it. So a kernel
// that has neither runs in that mode, and in the others each operation is flushed by itself.
#include "codegen/target/cpu/cpu.h"

#include <string.h>

enum { FLOAT_EXPONENT = 0x7f800000 };

static bool is_math_call(LLVMValueRef instruction) {
    const char *name = ir_callee_name(instruction);
    bool only_moves_bits = after_prefix(name, "llvm.copysign") || after_prefix(name, "llvm.is.fpclass");
    return (after_prefix(name, "llvm.") && !only_moves_bits) || after_prefix(name, "__minicc_math_") ||
           c_library_has_math(name);
}

// The C library tells a subnormal by its bits, and may return it, or scale it in a way that the mode spoils.
static bool is_library_call(Codegen *g, LLVMValueRef instruction) {
    const char *intrinsic = after_prefix(ir_callee_name(instruction), "llvm.");
    if (!intrinsic) return is_math_call(instruction);
    return c_library_has_math(arena_format(g->arena, "%.*s", (int)strcspn(intrinsic, "."), intrinsic));
}

static bool computes(LLVMValueRef instruction) {
    return LLVMIsABinaryOperator(instruction) || LLVMIsAUnaryOperator(instruction) ||
           LLVMIsAFCmpInst(instruction) || is_math_call(instruction);
}

static bool keeps_subnormals(const DeviceOperation *operation, const Format *format) {
    return format && format->kind == 'f' && (format->width != 32 || !(operation->modes & MODE_FLUSHES));
}

static bool needs_subnormals(Codegen *g, LLVMValueRef instruction) {
    if (LLVMIsACallInst(instruction) && !ir_callee(instruction)) return true;
    const DeviceOperation *operation = operation_of(g, instruction);
    if (operation)
        return keeps_subnormals(operation, operation->format) ||
               keeps_subnormals(operation, operation->source);
    if (LLVMIsAAtomicRMWInst(instruction)) return ir_is_type(instruction, LLVMDoubleTypeKind);
    return computes(instruction) && (ir_is_type(instruction, LLVMDoubleTypeKind) ||
                                     ir_is_type(LLVMGetOperand(instruction, 0), LLVMDoubleTypeKind));
}

// The functions that can't run in the flushing mode, or may be called from one that can't.
static ValueList functions_with_subnormals(Codegen *g) {
    ValueList functions = {0};
    each_function(function, g->module) {
        if (LLVMIsDeclaration(function)) continue;
        bool needs = g->dialect->relocatable_device_code || ir_is_address_taken(g, function);
        each_instruction(instruction, function) needs = needs || needs_subnormals(g, instruction);
        if (needs) list_push(g->arena, &functions, function);
    }
    ir_add_callers(g, &functions);
    return functions;
}

static LLVMValueRef build_flush(Codegen *g, LLVMValueRef value) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef bits = LLVMBuildBitCast(builder, value, g->i32, "");
    LLVMValueRef is_tiny =
        LLVMBuildIsNull(builder, LLVMBuildAnd(builder, bits, ir_i32(g, FLOAT_EXPONENT), ""), "");
    LLVMValueRef kept = LLVMBuildSelect(builder, is_tiny, ir_i32(g, INT32_MIN), ir_i32(g, -1), "");
    return LLVMBuildBitCast(builder, LLVMBuildAnd(builder, bits, kept, ""), LLVMTypeOf(value), "");
}

static void flush_operands(Codegen *g, LLVMValueRef instruction, Map *flushed) {
    LLVMPositionBuilderBefore(g->builder, instruction);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (ir_is_type(operand, LLVMFloatTypeKind) && !map_get(flushed, operand))
            LLVMSetOperand(instruction, i, build_flush(g, operand));
    }
}

// The GPU would fuse it with the sum, and never round it.
static bool is_fused_product(LLVMValueRef instruction) {
    LLVMUseRef use = LLVMGetFirstUse(instruction);
    if (LLVMGetInstructionOpcode(instruction) != LLVMFMul || !use || LLVMGetNextUse(use)) return false;
    LLVMOpcode next = LLVMGetInstructionOpcode(LLVMGetUser(use));
    return (next == LLVMFAdd || next == LLVMFSub) &&
           (LLVMGetFastMathFlags(instruction) & LLVMFastMathAllowContract);
}

static LLVMValueRef flush_result(Codegen *g, LLVMValueRef instruction) {
    if (is_fused_product(instruction)) return instruction;
    LLVMPositionBuilderBefore(g->builder, instruction);
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    LLVMInsertIntoBuilder(g->builder, copy);
    LLVMValueRef result = build_flush(g, copy);
    ir_replace(instruction, result);
    return result;
}

static void flush_each_operation(Codegen *g, LLVMValueRef function) {
    Map flushed = {0};
    each_instruction(instruction, function) {
        if (!computes(instruction) && !LLVMIsAFPExtInst(instruction) && !LLVMIsAFPTruncInst(instruction))
            continue;
        flush_operands(g, instruction, &flushed);
        if (ir_is_type(instruction, LLVMFloatTypeKind)) set_add(g, &flushed, flush_result(g, instruction));
    }
}

Map cpu_flush_subnormals(Codegen *g) {
    if (g->settings.optimizes) machine_run_passes(g, "function(sroa)");
    ValueList exact = functions_with_subnormals(g);
    Map reached = {0}, result = {0};
    list_each(function, exact) set_add(g, &result, function);
    Reach reach = cpu_reach(g, exact.items, exact.count);
    list_each(function, reach.functions) {
        set_add(g, &reached, function);
        flush_each_operation(g, function);
    }
    each_function(function, g->module) {
        if (map_get(&reached, function)) continue;
        each_instruction(instruction, function) {
            if (is_library_call(g, instruction)) flush_operands(g, instruction, &(Map){0});
        }
    }
    return result;
}

// The runtime gives the host its own mode back after a launch.
void cpu_enter_flushing_mode(Codegen *g, LLVMValueRef entry) {
    LLVMPositionBuilderBefore(g->builder, ir_first_instruction(entry));
    g->settings.host->emit_flushing_mode(g);
}

// This keeps functions from being inlined into those without it, so it is for all or none.
void cpu_fold_constants_as_flushed(Codegen *g) {
    each_function(function, g->module) {
        if (!LLVMIsDeclaration(function))
            ir_add_string_attribute(g, function, "denormal-fp-math-f32", "preserve-sign,preserve-sign");
    }
}
