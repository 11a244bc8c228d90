// How the typed tree is lowered for NVPTX.
#include "codegen/target/nvptx/nvptx.h"

#include <string.h>

static void classify_object(Passing *passing, bool is_result) {
    const Type *type = passing->type;
    if (type->kind == TYPE_VOID)
        passing->kind = PASS_NOTHING;
    else if (!is_built_in_place(type))
        passing->kind = PASS_VALUE;
    else if (is_result || (type->kind == TYPE_RECORD && type->decl->record->is_passed_in_memory))
        passing->kind = PASS_ADDRESS;
    else
        passing->kind = PASS_COPY;
}

static void classify(Codegen *g, Signature *signature) {
    (void)g;
    signature->extends_integers = true;
    if (signature->is_kernel) {
        kernel_classify(signature);
        return;
    }
    classify_object(&signature->result, true);
    for (unsigned i = 0; i < signature->count; i++) classify_object(&signature->parameters[i], false);
}

static bool is_kernel(const Decl *decl) { return decl && decl->function->target == TARGET_GLOBAL; }

static const char *function_symbol(Codegen *g, const Decl *decl, const char *name) {
    return is_kernel(decl) ? symbol_in_ptx(g, decl) : name;
}

static void add_limit(Codegen *g, LLVMValueRef kernel, const char *name, uint32_t limit) {
    if (limit) ir_add_string_attribute(g, kernel, name, arena_format(g->arena, "%u", limit));
}

// To LLVM a size of zeros is a cluster that the launch gives its size.
static void add_cluster_bounds(Codegen *g, const AttributeValues *values, LLVMValueRef function) {
    const uint32_t *size = values->cluster_size;
    if (g->dialect->gpu_arch < operation_rows[DEVICE_CLUSTER_BARRIER].first_architecture) return;
    if (values->needs_cluster)
        ir_add_string_attribute(g, function, "nvvm.cluster_dim",
                                arena_format(g->arena, "%u,%u,%u", size[0], size[1], size[2]));
    if (!size[0]) add_limit(g, function, "nvvm.maxclusterrank", values->launch_bounds[2]);
}

static void add_launch_bounds(Codegen *g, const Decl *kernel, LLVMValueRef function) {
    const AttributeValues *values = kernel->values ? kernel->values : &(const AttributeValues){0};
    const uint32_t *block = values->work_group_size;
    if (block[0])
        ir_add_string_attribute(g, function, "nvvm.reqntid",
                                arena_format(g->arena, "%u,%u,%u", block[0], block[1], block[2]));
    else
        add_limit(g, function, "nvvm.maxntid", values->launch_bounds[0]);
    add_limit(g, function, "nvvm.minctasm", values->launch_bounds[1]);
    add_cluster_bounds(g, values, function);
    // As with nvcc, a kernel's own bounds override -maxrregcount.
    uint32_t otherwise = values->launch_bounds[0] ? 0 : (uint32_t)g->options->maximum_registers;
    add_limit(g, function, "nvvm.maxnreg", values->maximum_registers ? values->maximum_registers : otherwise);
}

static void mark_grid_constants(Codegen *g, const Decl *kernel, LLVMValueRef function) {
    static const char name[] = "nvvm.grid_constant";
    list_each(parameter, kernel->function->parameters) {
        if ((parameter->attributes & ATTRIBUTE_GRID_CONSTANT) && is_built_in_place(parameter->type))
            LLVMAddAttributeAtIndex(function, parameter_index + 1,
                                    LLVMCreateStringAttribute(g->context, name, strlen(name), "", 0));
    }
}

static void prepare_function(Codegen *g, const Decl *decl, LLVMValueRef function) {
    ir_mark(g, function, "convergent");
    ir_mark(g, function, "nounwind");
    if (decl && !decl->function->body) imports_note(g, decl, ir_name(function));
    if (!is_kernel(decl)) return;
    LLVMSetFunctionCallConv(function, LLVMPTXKernelCallConv);
    add_launch_bounds(g, decl, function);
    mark_grid_constants(g, decl, function);
}

static bool is_listed_in_image(const Decl *variable) {
    MemorySpace space = variable->variable.space;
    return space != SPACE_HOST && space != SPACE_SHARED && variable->parent->kind != DECL_FUNCTION;
}

static void plan_variable(Codegen *g, const Decl *variable, VariablePlan *plan) {
    MemorySpace space = variable->variable.space;
    plan->is_thread_local = false;
    plan->address_space = space == SPACE_SHARED     ? ADDRESS_SHARED
                          : space == SPACE_CONSTANT ? ADDRESS_CONSTANT
                                                    : ADDRESS_GLOBAL;
    plan->is_undefined = space == SPACE_SHARED;
    // The back end reads a whole aligned vector for three of its parts, which might pass the end of an array
    // that has the host's greater alignment.
    if (type_size(variable->type) % plan->align && decl_alignment(variable))
        plan->align = decl_alignment(variable);
    // Programs cast dynamic shared memory to whatever they need.
    if (is_dynamic_shared(variable) && plan->align < 16) plan->align = 16;
    if (is_listed_in_image(variable)) {
        plan->name = symbol_in_ptx(g, variable);
        plan->is_written_from_outside = is_written_by_host(variable);
    }
    if (plan->linkage == LINKAGE_IMPORTED) imports_note(g, variable, plan->name);
}

const CodegenTarget gpu_target = {
    .code_name = "GPU code",
    .lacks = CAPABILITY_LONG_DOUBLE | CAPABILITY_COMPUTED_GOTO | CAPABILITY_TAIL_CALLS | CAPABILITY_PREFETCH |
             CAPABILITY_ALIGNED_FUNCTIONS | CAPABILITY_STACK_FRAMES | CAPABILITY_DWARF_5,
    .is_device = true,
    .has_approximate_math = true,
    .has_device_library = true,
    .assembles_ptx = true,
    .classify = classify,
    .function_symbol = function_symbol,
    .prepare_function = prepare_function,
    .plan_variable = plan_variable,
    .emit_variable_address = emit_index_variable,
    .emit_kernel_body = restrict_emit_kernel_body,
    .scope_name = gpu_scope_name,
    .emit_asm = emit_ptx_statement,
};
