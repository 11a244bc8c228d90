// How the typed tree is lowered for the CPU device.
#include "codegen/target/cpu/cpu.h"

#include <string.h>

static void classify(Codegen *g, Signature *signature) {
    signature->extends_integers = signature->is_kernel;
    if (signature->is_kernel)
        kernel_classify(signature);
    else
        g->settings.host->lowering.classify(g, signature);
}

static Place next_argument(Codegen *g, LLVMValueRef list, Type *type) {
    return g->settings.host->lowering.next_argument(g, list, type);
}

static void prepare_function(Codegen *g, const Decl *decl, LLVMValueRef function) {
    // Code that reaches a barrier or __activemask must not be copied into branches, on this device either.
    ir_mark(g, function, "convergent");
    ir_mark(g, function, "nounwind");
    if (decl && !decl->function->body) imports_note(g, decl, ir_name(function));
}

static void plan_variable(Codegen *g, const Decl *variable, VariablePlan *plan) {
    MemorySpace space = variable->variable.space;
    // To the optimiser, the block's other fibers are outside.
    plan->is_thread_local = plan->is_zero = plan->is_written_from_outside = space == SPACE_SHARED;
    if (space != SPACE_HOST && space != SPACE_SHARED && variable->parent->kind != DECL_FUNCTION) {
        plan->is_written_from_outside = is_written_by_host(variable);
        plan->is_read_only = false;
    }
    if (plan->linkage == LINKAGE_IMPORTED) imports_note(g, variable, plan->name);
}

static LLVMValueRef emit_variable_address(Codegen *g, const Decl *variable) {
    if (is_dynamic_shared(variable)) return cpu_read_state(g, STATE_OFFSET(dynamic_shared), g->ptr);
    // A fiber never moves to another worker, so the address is as good as a constant.
    if (variable->variable.space == SPACE_SHARED) return global_variable(g, variable);
    return emit_index_variable(g, variable);
}

bool cpu_always_has_vectors(Codegen *g) {
    char *features = LLVMGetTargetMachineFeatureString(g->settings.machine);
    bool has_them = strstr(features, g->settings.host->warp_hallmark);
    LLVMDisposeMessage(features);
    return has_them;
}

const CodegenTarget cpu_target = {
    .is_device = true,
    .has_quiet_division = true,
    .classify = classify,
    .prepare_function = prepare_function,
    .plan_variable = plan_variable,
    .emit_variable_address = emit_variable_address,
    .next_argument = next_argument,
    .emit_asm = emit_ptx_statement,
};
