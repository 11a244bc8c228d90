// What the host's object has in place of kernels and device variables.
#include "codegen/device/device.h"

void cuda_host_emit_kernel_body(Codegen *g, const Decl *kernel) {
    DeclList parameters = kernel->function->parameters;
    LLVMValueRef arguments = emit_alloca(g, LLVMArrayType2(g->ptr, parameters.count + 1), 8);
    list_each(parameter, parameters) {
        ir_store(g, variable_place(g, parameter).pointer,
                 ir_offset(g, arguments, 8 * (uint64_t)parameter_index), 8);
    }
    emit_runtime_call(g, "__minicc_launch_v1", g->void_type, VALUES(current_function(g), arguments));
}

// Both sides may read a table of constant numbers. Any other initialiser could name device code.
static bool is_constant_table(const Decl *variable) {
    Type *element = type_element(variable->type);
    return (element->qualifiers & QUALIFIER_CONST) && type_is_arithmetic(element);
}

void cuda_host_plan_variable(Codegen *g, const Decl *variable, VariablePlan *plan) {
    if (variable->variable.space == SPACE_HOST) return;
    plan->is_zero = !is_constant_table(variable);
    plan->is_read_only = false; // equal constants could be merged, and a shadow is known by its address
    (void)g;
}

LLVMValueRef cuda_host_emit_variable_address(Codegen *g, const Decl *variable) {
    if (is_dynamic_shared(variable)) return LLVMConstNull(g->ptr);
    if (variable->variable.space != SPACE_MANAGED) return NULL;
    return emit_runtime_call(g, "__minicc_managed_address_v1", g->ptr, VALUES(global_variable(g, variable)));
}

// The device object can't name a symbol that is local to this one, so that gets a second name.
static void export_to_device_object(Codegen *g, const Decl *decl, LLVMValueRef global) {
    if (decl_linkage(g->dialect, decl) != LINKAGE_INTERNAL) return;
    LLVMValueRef alias =
        LLVMAddAlias2(g->module, LLVMGlobalGetValueType(global), 0, global, symbol_on_host(g, decl));
    LLVMSetVisibility(alias, LLVMHiddenVisibility);
}

void cuda_host_finish(Codegen *g) {
    list_each(kernel, g->program->kernels) global_function(g, kernel);
    list_each(variable, g->program->device_variables) global_variable(g, variable);
    lowering_emit_pending(g);
    list_each(kernel, g->program->kernels) export_to_device_object(g, kernel, global_function(g, kernel));
    list_each(variable, g->program->device_variables)
        export_to_device_object(g, variable, global_variable(g, variable));
}
