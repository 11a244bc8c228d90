// The GPU's optimisation pipeline: LLVM's, and then what that leaves undone.
#include "codegen/target/nvptx/nvptx.h"

enum { LARGEST_EXPANDED_COPY = 128, WIDEST_ACCESS = 16 };

// The back end would move eight bytes at a time, where a float4 is one access.
static void expand_aligned_copy(Codegen *g, LLVMValueRef copy) {
    LLVMValueRef length = LLVMIsAConstantInt(LLVMGetOperand(copy, 2));
    uint64_t size = length ? LLVMConstIntGetZExtValue(length) : 0;
    if (!size || size > LARGEST_EXPANDED_COPY || size % WIDEST_ACCESS || !LLVMIsNull(LLVMGetOperand(copy, 3)))
        return;
    for (unsigned index = 1; index <= 2; index++) {
        LLVMAttributeRef align = LLVMGetCallSiteEnumAttribute(copy, index, ir_attribute_kind("align"));
        if (!align || LLVMGetEnumAttributeValue(align) < WIDEST_ACCESS) return;
    }
    LLVMValueRef parts[LARGEST_EXPANDED_COPY / WIDEST_ACCESS];
    LLVMPositionBuilderBefore(g->builder, copy);
    for (uint64_t done = 0; done < size; done += WIDEST_ACCESS)
        parts[done / WIDEST_ACCESS] =
            ir_load(g, LLVMVectorType(g->i32, 4), ir_offset(g, LLVMGetOperand(copy, 1), done), WIDEST_ACCESS);
    for (uint64_t done = 0; done < size; done += WIDEST_ACCESS)
        ir_store(g, parts[done / WIDEST_ACCESS], ir_offset(g, LLVMGetOperand(copy, 0), done), WIDEST_ACCESS);
    LLVMInstructionEraseFromParent(copy);
}

static bool for_each_definition(Codegen *g, bool (*step)(Codegen *, LLVMValueRef)) {
    bool has_changed = false;
    each_function(function, g->module) has_changed |= !LLVMIsDeclaration(function) && step(g, function);
    return has_changed;
}

void gpu_optimize(Codegen *g) {
    // Nearly everything is inlined in the end. Doing so first spares optimising each small function by
    // itself.
    machine_run_passes(g, "always-inline,function(sroa),cgscc(inline,function(sroa)),globaldce,default<O3>");
    if (for_each_definition(g, gpu_unroll_for_registers)) machine_run_passes(g, "default<O3>");
    each_function(function, g->module) {
        each_instruction(instruction, function) {
            if (LLVMIsAMemCpyInst(instruction) || LLVMIsAMemMoveInst(instruction))
                expand_aligned_copy(g, instruction);
        }
    }
    if (for_each_definition(g, gpu_unroll_for_latency))
        machine_run_passes(g, "function(loop-unroll<O3;no-runtime;no-partial>,early-cse," IR_COMBINE
                              ",simplifycfg)");
    gpu_complete_atomics(g);
    gpu_check_arithmetic(g);
    c_library_report_runtime_calls(g);
    operations_report_unavailable(g);
}
