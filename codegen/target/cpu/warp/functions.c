// Math functions on a warp's floats.
#include "codegen/target/cpu/warp/warp.h"

// runtime/warp/math.c has these.
static const char *const warp_functions[] = {"exp",   "exp2", "exp10", "log",  "log2",
                                             "log10", "sin",  "cos",   "tanh", "pow"};

bool has_warp_function(LLVMValueRef call) {
    return ir_is_type(call, LLVMFloatTypeKind) &&
           find_intrinsic(call, warp_functions, ARRAY_LENGTH(warp_functions));
}

LLVMValueRef call_warp_function(Widener *w, LLVMValueRef call) {
    Codegen *g = w->g;
    const char *name = find_intrinsic(call, warp_functions, ARRAY_LENGTH(warp_functions));
    LLVMValueRef first = staged(w, 1, wide_of(w, LLVMGetOperand(call, 0)));
    LLVMValueRef second =
        LLVMGetNumArgOperands(call) > 1 ? staged(w, 2, wide_of(w, LLVMGetOperand(call, 1))) : first;
    ir_call(g, arena_format(g->arena, CPU_WARP_PREFIX "%sf", name), g->void_type,
            VALUES(stage(w, 0), first, second, w->mask));
    return ir_load(g, wide_type(g, LLVMTypeOf(call)), stage(w, 0), 1);
}

static LLVMValueRef wide_real(Codegen *g, double number) {
    return splat(g, LLVMConstReal(LLVMFloatTypeInContext(g->context), number));
}

static LLVMValueRef exact_reciprocal_root(Codegen *g, LLVMValueRef x) {
    return LLVMBuildFDiv(g->builder, wide_real(g, 1), ir_intrinsic_on(g, "llvm.sqrt", &x, 1), "");
}

static LLVMValueRef estimate_reciprocal_root(Codegen *g, LLVMValueRef x) {
    LLVMValueRef estimate = exact_reciprocal_root(g, x);
    LLVMSetFastMathFlags(estimate, LLVMFastMathApproxFunc | LLVMFastMathAllowReciprocal);
    LLVMSetFastMathFlags(LLVMGetOperand(estimate, 1), LLVMFastMathApproxFunc | LLVMFastMathAllowContract);
    ir_add_string_attribute(g, ir_function_of(estimate), "reciprocal-estimates", "vec-sqrtf:0,!vec-divf");
    return estimate;
}

static LLVMValueRef is_below(Codegen *g, LLVMValueRef value, LLVMValueRef limit) {
    return LLVMBuildFCmp(g->builder, LLVMRealOLT, ir_intrinsic_on(g, "llvm.fabs", &value, 1), limit, "");
}

// Those that aren't are infinite or NaN, and so is the sum then.
static LLVMValueRef are_all_small(Codegen *g, LLVMValueRef errors) {
    LLVMValueRef zero = LLVMConstReal(LLVMFloatTypeInContext(g->context), -0.0);
    LLVMValueRef sum = ir_intrinsic(g, "llvm.vector.reduce.fadd", LLVMTypeOf(errors), VALUES(zero, errors));
    LLVMSetFastMathFlags(sum, LLVMFastMathAllowReassoc);
    return is_below(g, sum, LLVMConstReal(LLVMTypeOf(sum), 1));
}

// The processor's estimate and a step of Halley's method, which fails for any but a normal positive number.
LLVMValueRef widen_reciprocal_root(Codegen *g, LLVMValueRef given) {
    LLVMBuilderRef builder = g->builder;
    // This also keeps LLVM from taking the estimate and the exact result for one value.
    LLVMValueRef x = LLVMBuildFreeze(builder, given, ""), estimate = estimate_reciprocal_root(g, x);
    LLVMValueRef root = LLVMBuildFNeg(builder, LLVMBuildFMul(builder, x, estimate, ""), "");
    LLVMValueRef error = ir_intrinsic_on(g, "llvm.fma", VALUES(root, estimate, wide_real(g, 1)));
    LLVMValueRef factor =
        ir_intrinsic_on(g, "llvm.fma", VALUES(error, wide_real(g, 0.375), wide_real(g, 0.5)));
    LLVMValueRef better =
        ir_intrinsic_on(g, "llvm.fma", VALUES(LLVMBuildFMul(builder, error, estimate, ""), factor, estimate));
    Ways ways = {0};
    LLVMBasicBlockRef otherwise = fork_on(g, are_all_small(g, error), true);
    end_way(g, &ways, better, otherwise);
    LLVMValueRef is_small = is_below(g, error, wide_real(g, 1));
    return end_way(g, &ways, blend(g, is_small, better, exact_reciprocal_root(g, given)), NULL);
}
