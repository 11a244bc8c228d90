// Runs LLVM's loop vectoriser on the loops over threads.
//
// Those are marked parallel, so LLVM looks for no dependences in them, not even within one thread. It would
// then join accesses to neighbouring fields into one vector across a store to one of those fields. So for
// that pass, each series of accesses that may be joined gets an offset of its own, which LLVM doesn't know to
// be zero.
#include "codegen/target/cpu/cpu.h"

#include <string.h>

#define HIDDEN_ZERO "minicc.hidden_zero"

// Loads with no store between them, or stores to the fields of one object with no other access between them.
typedef struct Series {
    LLVMValueRef offset;
    LLVMValueRef object; // null for loads
    LLVMTypeRef type;
} Series;

static LLVMValueRef without_constant_offsets(LLVMValueRef pointer) {
    while (LLVMIsAGetElementPtrInst(pointer) && LLVMGetNumOperands(pointer) == 2 &&
           LLVMIsConstant(LLVMGetOperand(pointer, 1)))
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

static void join_series(Codegen *g, Series *series, LLVMValueRef access) {
    unsigned position = LLVMIsAStoreInst(access) != NULL;
    LLVMValueRef pointer = LLVMGetOperand(access, position);
    LLVMValueRef object = position ? without_constant_offsets(pointer) : NULL;
    LLVMTypeRef type = position ? LLVMTypeOf(LLVMGetOperand(access, 0)) : NULL;
    if (!series->offset || series->object != object || series->type != type) {
        LLVMPositionBuilderBefore(g->builder, ir_first_instruction(ir_function_of(access)));
        *series = (Series){ir_call(g, HIDDEN_ZERO, g->i64, NULL, 0), object, type};
    }
    LLVMPositionBuilderBefore(g->builder, access);
    LLVMSetOperand(access, position,
                   LLVMBuildInBoundsGEP2(g->builder, g->i8, pointer, &series->offset, 1, ""));
}

static void separate_series(Codegen *g, LLVMBasicBlockRef block, unsigned group_kind) {
    Series series = {0};
    each_in_block(instruction, block) {
        bool is_access = LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction);
        if (is_access && LLVMGetMetadata(instruction, group_kind)) join_series(g, &series, instruction);
    }
}

static LLVMValueRef reveal_zero(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)call, (void)detail;
    return ir_i64(g, 0);
}

void cpu_vectorize_loops(Codegen *g) {
    static const char group[] = "llvm.access.group";
    unsigned group_kind = LLVMGetMDKindIDInContext(g->context, group, strlen(group));
    LLVMValueRef zero = ir_declare(g, HIDDEN_ZERO, ir_function_type(g, g->i64, NULL, 0));
    each_function(function, g->module) { each_block(block, function) separate_series(g, block, group_kind); }
    machine_run_passes(g, "function(loop-vectorize)");
    ir_expand_calls(g, zero, reveal_zero, NULL);
}
