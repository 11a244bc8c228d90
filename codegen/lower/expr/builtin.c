// EXPR_BUILTIN: the hints to the optimiser and the builtins of the stack, and the way to the rest.
#include "codegen/lower/expr/builtin.h"
#include "codegen/lower/symbol/symbol.h"

#include <string.h>

enum { ALLOCA_ALIGNMENT = 16, PREFETCH_DATA = 1 };

static LLVMValueRef emit_shuffle(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    LLVMValueRef *lanes = values + 2;
    unsigned count = expr->arguments.count - 2;
    for (unsigned i = 0; i < count; i++)
        if (LLVMConstIntGetSExtValue(lanes[i]) < 0) lanes[i] = LLVMGetPoison(g->i32);
    return LLVMBuildShuffleVector(g->builder, values[0], values[1], LLVMConstVector(lanes, count), "");
}

static LLVMValueRef emit_permutation(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    LLVMBuilderRef builder = g->builder;
    unsigned sources = expr->arguments.count - 1;
    int64_t count = expr->type->count;
    LLVMValueRef result = values[0], width = ir_i32(g, count);
    for (int64_t i = 0; i < count; i++) {
        LLVMValueRef lane = LLVMBuildExtractElement(builder, values[sources], ir_i32(g, i), "");
        lane = LLVMBuildURem(builder, LLVMBuildIntCast2(builder, lane, g->i32, false, ""),
                             ir_i32(g, count * sources), "");
        LLVMValueRef source = LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntULT, lane, width, ""),
                                              values[0], values[sources - 1], "");
        LLVMValueRef element =
            LLVMBuildExtractElement(builder, source, LLVMBuildURem(builder, lane, width, ""), "");
        result = LLVMBuildInsertElement(builder, result, element, ir_i32(g, i), "");
    }
    return result;
}

// A test of the address's bits would make LLVM think that the pointer escapes.
static LLVMValueRef emit_assume_aligned(Codegen *g, LLVMValueRef *values) {
    LLVMValueRef back = LLVMBuildNeg(g->builder, values[2], "");
    LLVMValueRef facts[] = {LLVMIsNull(back) ? values[0]
                                             : LLVMBuildGEP2(g->builder, g->i8, values[0], &back, 1, ""),
                            ir_i64(g, LLVMConstIntGetSExtValue(values[1]))};
    LLVMOperandBundleRef bundle =
        LLVMCreateOperandBundle("align", strlen("align"), facts, ARRAY_LENGTH(facts));
    LLVMValueRef assume = LLVMGetIntrinsicDeclaration(
        g->module, LLVMLookupIntrinsicID("llvm.assume", strlen("llvm.assume")), NULL, 0);
    LLVMBuildCallWithOperandBundles(g->builder, LLVMGlobalGetValueType(assume), assume,
                                    VALUES(LLVMConstAllOnes(g->i1)), &bundle, 1, "");
    LLVMDisposeOperandBundle(bundle);
    return values[0];
}

static void emit_prefetch(Codegen *g, LLVMValueRef *values) {
    LLVMValueRef arguments[] = {values[0], values[1], values[2], ir_i32(g, PREFETCH_DATA)};
    if (target_has(g, CAPABILITY_PREFETCH))
        ir_intrinsic_on(g, "llvm.prefetch", arguments, ARRAY_LENGTH(arguments));
}

static LLVMValueRef emit_stack_allocation(Codegen *g, const Expr *expr, LLVMValueRef size) {
    if (g->frame->coroutine) lowering_error(g, expr->location, "'alloca' is not supported in a coroutine");
    LLVMValueRef memory = LLVMBuildArrayAlloca(g->builder, g->i8, size, "");
    LLVMSetAlignment(memory, expr->arguments.count > 1 ? (unsigned)expr->arguments.items[1]->integer / 8
                                                       : ALLOCA_ALIGNMENT);
    return memory;
}

static LLVMValueRef emit_object_size(Codegen *g, LLVMValueRef *values) {
    LLVMValueRef null_is_unknown = LLVMConstAllOnes(g->i1);
    LLVMValueRef arguments[] = {values[0], values[1], null_is_unknown, values[2]};
    return ir_intrinsic_over(g, "llvm.objectsize", (LLVMTypeRef[]){g->i64, g->ptr}, 2, arguments,
                             ARRAY_LENGTH(arguments));
}

static LLVMValueRef emit_machine_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    if (g->settings.host && !g->target->is_device) return g->settings.host->emit_builtin(g, expr, values);
    lowering_error(g, expr->location, "'%s' is not supported in %s", expr->decl->name->text,
                   g->target->code_name);
    return expr->type->kind == TYPE_VOID ? NULL : LLVMConstNull(llvm_value_type(g, expr->type));
}

static LLVMValueRef emit_with_values(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    Builtin builtin = expr->builtin;
    if (builtin <= BUILTIN_ROTATE) return emit_bit_builtin(g, expr, values);
    if (builtin >= BUILTIN_IS_CLASS && builtin <= BUILTIN_INTEGER_POWER)
        return emit_floating_builtin(g, expr, values);
    switch (builtin) {
    case BUILTIN_OVERFLOW: return emit_overflow_builtin(g, expr, values);
    case BUILTIN_SHUFFLE: return emit_shuffle(g, expr, values);
    case BUILTIN_PERMUTE: return emit_permutation(g, expr, values);
    case BUILTIN_EXPECT:
        return g->settings.optimizes && LLVMIsAConstantInt(values[1])
                   ? ir_intrinsic_on(g, "llvm.expect", values, 2)
                   : values[0];
    case BUILTIN_ASSUME: return ir_intrinsic(g, "llvm.assume", NULL, values, 1);
    case BUILTIN_ASSUME_ALIGNED: return emit_assume_aligned(g, values);
    case BUILTIN_PREFETCH: emit_prefetch(g, values); return NULL;
    case BUILTIN_UNREACHABLE: emit_unreachable(g); return NULL;
    case BUILTIN_TRAP:
        ir_intrinsic(g, "llvm.trap", NULL, NULL, 0);
        emit_unreachable(g);
        return NULL;
    case BUILTIN_IS_CONSTANT_EVALUATED: return LLVMConstNull(g->i1);
    case BUILTIN_TARGET_IS_GPU: return LLVMConstInt(g->i1, !g->settings.host, false);
    case BUILTIN_COROUTINE_RESUME:
    case BUILTIN_COROUTINE_DESTROY:
    case BUILTIN_COROUTINE_DONE:
    case BUILTIN_COROUTINE_PROMISE: return emit_coroutine_builtin(g, expr, values);
    case BUILTIN_ALLOCA: return emit_stack_allocation(g, expr, values[0]);
    case BUILTIN_OBJECT_SIZE: return emit_object_size(g, values);
    case BUILTIN_OF_MACHINE: return emit_machine_builtin(g, expr, values);
    case BUILTIN_ARGUMENT_PACK:
        lowering_error(g, expr->location, "'__builtin_va_arg_pack' must be the last argument of a call");
        return ir_i32(g, 0);
    case BUILTIN_ARGUMENT_COUNT: return ir_i32(g, forwarded_arguments(g).count);
    case BUILTIN_FRAME_ADDRESS: return ir_intrinsic(g, "llvm.frameaddress", g->ptr, values, 1);
    case BUILTIN_RETURN_ADDRESS: return ir_intrinsic(g, "llvm.returnaddress", NULL, values, 1);
    case BUILTIN_VA_START: return ir_intrinsic_on(g, "llvm.va_start", values, 1);
    case BUILTIN_VA_END: return ir_intrinsic_on(g, "llvm.va_end", values, 1);
    case BUILTIN_VA_COPY: return ir_intrinsic_on(g, "llvm.va_copy", values, 2);
    default: return emit_atomic_builtin(g, expr, values);
    }
}

LLVMValueRef emit_builtin(Codegen *g, const Expr *expr, const Place *destination) {
    (void)destination; // none gives a record
    if (expr->builtin == BUILTIN_OPENCL) return emit_opencl_builtin(g, expr);
    if (expr->builtin == BUILTIN_IS_CONSTANT) return ir_i32(g, 0);
    LLVMValueRef *values = arena_array(g->arena, LLVMValueRef, expr->arguments.count);
    list_each(argument, expr->arguments) values[argument_index] = emit_value(g, argument);
    LLVMValueRef result = emit_with_values(g, expr, values);
    return expr->type->kind == TYPE_VOID ? NULL : result;
}
