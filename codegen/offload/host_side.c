// What the host's object has in place of kernels and device variables.
#include "codegen/offload/offload.h"

#include <llvm-c/Comdat.h>

static const char *function_symbol(Codegen *g, const Decl *decl, const char *name) {
    return decl && decl->function->target == TARGET_GLOBAL ? stub_symbol(g, name) : name;
}

static void emit_kernel_body(Codegen *g, const Decl *kernel) {
    DeclList parameters = kernel->function->parameters;
    LLVMValueRef arguments = ir_alloca(g, LLVMArrayType2(g->ptr, parameters.count + 1), 8);
    list_each(parameter, parameters) {
        ir_store(g, variable_place(g, parameter).pointer,
                 ir_offset(g, arguments, 8 * (uint64_t)parameter_index), 8);
    }
    ir_call(g, "__minicc_launch_v1", g->void_type, VALUES(current_function(g), arguments));
    // There is nothing to gain in it, and a file may have hundreds.
    machine_exempt_function(g, current_function(g));
}

// A pointer to a variable, a function or a vtable would be the device's, and could name code that only it
// has.
static bool holds_device_address(const Constant *value) {
    if (value->kind == CONSTANT_ADDRESS) return !value->address->string;
    if (value->kind == CONSTANT_MEMBER_POINTER) return value->member && value->member->kind == DECL_FUNCTION;
    if (value->kind != CONSTANT_AGGREGATE) return false;
    for (uint64_t i = 0; i < value->count; i++)
        if (holds_device_address(&value->elements[i])) return true;
    return value->filler && holds_device_address(value->filler);
}

// Both sides may read a constant.
static bool keeps_value_on_host(const Decl *variable) {
    const Constant *value = variable->variable.value;
    return (type_element(variable->type)->qualifiers & QUALIFIER_CONST) && value &&
           !holds_device_address(value);
}

static void plan_variable(Codegen *g, const Decl *variable, VariablePlan *plan) {
    if (variable->variable.space == SPACE_HOST) return;
    plan->is_zero = !keeps_value_on_host(variable);
    plan->is_read_only = false; // equal constants could be merged, and a shadow is known by its address
    (void)g;
}

static LLVMValueRef emit_variable_address(Codegen *g, const Decl *variable) {
    if (is_dynamic_shared(variable)) return LLVMConstNull(g->ptr);
    if (variable->variable.space != SPACE_MANAGED) return NULL;
    return ir_call(g, "__minicc_managed_address_v1", g->ptr, VALUES(global_variable(g, variable)));
}

static LLVMValueRef add_alias(Codegen *g, LLVMValueRef global, const char *name, LLVMVisibility visibility) {
    LLVMValueRef alias = LLVMAddAlias2(g->module, LLVMGlobalGetValueType(global), 0, global, name);
    LLVMSetVisibility(alias, visibility);
    return alias;
}

// Each file has its own copy of a template's device code, so it needs its own stub or shadow to know that by.
// The usual name stays, for files that have only a declaration.
static void keep_for_this_file(Codegen *g, LLVMValueRef global) {
    const char *name = arena_format(g->arena, "%s", ir_name(global));
    LLVMVisibility visibility = LLVMGetVisibility(global);
    ir_rename(global, arena_format(g->arena, "%s.local", name));
    LLVMSetComdat(global, NULL);
    ir_make_internal(global);
    LLVMSetLinkage(add_alias(g, global, name, visibility), LLVMWeakODRLinkage);
}

static void export_to_device_object(Codegen *g, const Decl *decl, LLVMValueRef global) {
    if (LLVMIsDeclaration(global)) return;
    // Two libraries may each have a kernel of one name.
    if (decl_linkage(g->dialect, decl) != LINKAGE_INTERNAL &&
        LLVMGetVisibility(global) == LLVMDefaultVisibility && !g->dialect->relocatable_device_code)
        LLVMSetVisibility(global, LLVMProtectedVisibility);
    if (!is_private_to_unit(g, decl)) return;
    if (decl_linkage(g->dialect, decl) != LINKAGE_INTERNAL) keep_for_this_file(g, global);
    add_alias(g, global, symbol_on_host(g, decl), LLVMHiddenVisibility);
}

void cuda_host_finish(Codegen *g) {
    list_each(kernel, g->program->kernels) global_function(g, kernel);
    list_each(variable, g->program->device_variables) global_variable(g, variable);
    lowering_emit_pending(g);
    list_each(kernel, g->program->kernels) export_to_device_object(g, kernel, global_function(g, kernel));
    list_each(variable, g->program->device_variables)
        export_to_device_object(g, variable, global_variable(g, variable));
}

CodegenTarget cuda_host_target(CodegenTarget plain) {
    plain.function_symbol = function_symbol;
    plain.emit_kernel_body = emit_kernel_body;
    plain.plan_variable = plan_variable;
    plain.emit_variable_address = emit_variable_address;
    return plain;
}
