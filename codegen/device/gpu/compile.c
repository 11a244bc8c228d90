// From a program to PTX.
#include "codegen/device/gpu/gpu.h"
#include "codegen/opencl/opencl.h"

#include <string.h>

// The least that LLVM or the architecture needs, so that older drivers can load the result.
static const struct {
    int architecture;
    int ptx_version;
} architectures[] = {
    {50, 78}, {52, 78},  {53, 78},  {60, 78},  {61, 78},  {62, 78},  {70, 78},
    {72, 78}, {75, 78},  {80, 78},  {86, 78},  {87, 78},  {88, 90},  {89, 78},
    {90, 78}, {100, 86}, {101, 86}, {103, 88}, {110, 90}, {120, 87}, {121, 88},
};

enum { SMALL_PARAMETER_LIMIT = 4096, LARGE_PARAMETER_PTX_VERSION = 81 };
enum { SPECIFIC_PTX_VERSION = 80, FAMILY_PTX_VERSION = 88 }; // for sm_90a and sm_100f

static int at_least(int version, int least) { return version < least ? least : version; }

static bool has_large_parameters(const Program *program) {
    list_each(kernel, program->kernels) {
        uint64_t size = 0;
        list_each(type, kernel->type->list) size += type_size(type) + type_alignment(type) - 1;
        if (size > SMALL_PARAMETER_LIMIT) return true;
    }
    return false;
}

// An architecture that isn't listed runs the PTX of the one before it.
static LLVMTargetMachineRef create_machine(const Program *program) {
    size_t row = 0;
    while (row + 1 < ARRAY_LENGTH(architectures) &&
           architectures[row + 1].architecture <= program->unit->dialect.gpu_arch)
        row++;
    int version = architectures[row].ptx_version;
    char suffix = program->unit->dialect.gpu_arch_suffix;
    if (suffix) version = at_least(version, suffix == 'a' ? SPECIFIC_PTX_VERSION : FAMILY_PTX_VERSION);
    if (has_large_parameters(program)) version = at_least(version, LARGE_PARAMETER_PTX_VERSION);
    Arena arena = {0};
    const char *processor = arena_format(&arena, "sm_%d%.1s", architectures[row].architecture, &suffix);
    LLVMTargetMachineRef machine =
        machine_create(gpu_target.triple, processor, arena_format(&arena, "+ptx%d", version), 3, false);
    arena_release(&arena);
    return machine;
}

// The driver finds it by name, and with relocatable code it may merge it with another unit's.
static void export_to_driver(Codegen *g, LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    bool is_merged =
        g->dialect->relocatable_device_code &&
        (linkage == LLVMLinkOnceODRLinkage || linkage == LLVMWeakODRLinkage || linkage == LLVMWeakAnyLinkage);
    LLVMSetLinkage(global, is_merged ? LLVMWeakODRLinkage : LLVMExternalLinkage);
    LLVMSetVisibility(global, LLVMDefaultVisibility);
}

static void mark_managed(Codegen *g, LLVMValueRef variable) {
    LLVMMetadataRef fields[] = {LLVMValueAsMetadata(variable),
                                LLVMMDStringInContext2(g->context, "managed", 7),
                                LLVMValueAsMetadata(llvm_i32(g, 1))};
    LLVMMetadataRef annotation = LLVMMDNodeInContext2(g->context, fields, ARRAY_LENGTH(fields));
    LLVMAddNamedMetadataOperand(g->module, "nvvm.annotations", LLVMMetadataAsValue(g->context, annotation));
}

static void settle_symbol(Codegen *g, LLVMValueRef global, bool is_exported) {
    if (after_prefix(ir_name(global), "llvm.")) return;
    if (is_exported)
        export_to_driver(g, global);
    else if (!LLVMIsDeclaration(global) && !g->dialect->relocatable_device_code)
        ir_make_internal(global);
}

static void settle_linkage(Codegen *g) {
    Map listed = {0};
    list_each(variable, g->program->device_variables) {
        LLVMValueRef global = LLVMGetNamedGlobal(g->module, symbol_in_ptx(g, variable));
        map_put(g->arena, &listed, global, global);
        if (variable->variable.space == SPACE_MANAGED) mark_managed(g, global);
    }
    each_global(global, g->module) {
        const Decl *variable = LLVMIsDeclaration(global) ? imported_decl(g, global) : NULL;
        if (variable && variable->variable.space == SPACE_MANAGED) mark_managed(g, global);
    }
    each_function(function, g->module)
        settle_symbol(g, function, gpu_is_kernel(function) && !LLVMIsDeclaration(function));
    each_global(global, g->module) settle_symbol(g, global, map_get(&listed, global));
}

static bool is_dynamic_shared_memory(LLVMValueRef global) {
    return LLVMIsAGlobalVariable(global) && LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == ADDRESS_SHARED;
}

// Comes after optimisation, because nvcc too lets dead code call what isn't defined.
static void check_symbol(Codegen *g, LLVMValueRef global) {
    const char *name = ir_name(global);
    if (after_prefix(name, "llvm.")) return;
    if (LLVMIsDeclaration(global) && LLVMGetFirstUse(global) && !g->dialect->relocatable_device_code &&
        !gpu_is_system_call(name) && !is_dynamic_shared_memory(global))
        imports_report_undefined(g, global);
    const char *fit = symbol_fit_for_ptx(g, name);
    if (strcmp(fit, name) != 0) ir_rename(global, fit);
}

// PTX defines a variable before any other holds its address, so none can lead back to itself.
static bool leads_to(Codegen *g, LLVMValueRef constant, LLVMValueRef target, Map *seen) {
    if (LLVMIsAFunction(constant) || !LLVMGetNumOperands(constant) || !set_add(g, seen, constant))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++) {
        LLVMValueRef part = LLVMGetOperand(constant, i);
        if (part == target || (LLVMIsAUser(part) && leads_to(g, part, target, seen))) return true;
    }
    return false;
}

static void check_initializer(Codegen *g, LLVMValueRef global) {
    if (g->has_failed || !LLVMGetFirstUse(global) || !leads_to(g, global, global, &(Map){0})) return;
    const Decl *culprit = NULL;
    list_each(variable, g->program->device_variables) {
        if (strcmp(symbol_in_ptx(g, variable), ir_name(global)) == 0) culprit = variable;
    }
    lowering_error(g, culprit ? culprit->location : 0,
                   "the initialiser of '%s' leads back to its own address, which PTX cannot express; store "
                   "the address from a kernel",
                   culprit && culprit->name ? culprit->name->text : ir_name(global));
}

Output gpu_compile(const Program *program, const CodegenOptions *options, OutputForm form,
                   bool is_for_image) {
    DeviceState state = {0};
    Codegen *g =
        lowering_create(program, options,
                        (LoweringSettings){
                            .target = &gpu_target,
                            .machine = create_machine(program),
                            .optimizes = true,
                            .float_flags = options->fuse_multiply_add ? LLVMFastMathAllowContract : 0,
                            .debug = options->line_info ? DEBUG_LINES : DEBUG_NONE,
                            .target_state = &state,
                        });
    lower_device_program(g);
    if (!g->has_failed) {
        if (g->dialect->opencl) opencl_bind_range(g, is_for_image);
        gpu_expand_calls(g);
        settle_linkage(g);
        gpu_link_math(g);
    }
    if (!g->has_failed) {
        gpu_apply_precision(g);
        gpu_optimize(g);
        each_function(function, g->module) check_symbol(g, function);
        each_global(global, g->module) check_symbol(g, global);
        each_global(global, g->module) check_initializer(g, global);
    }
    Output output = machine_output(g, form);
    lowering_destroy(g);
    return output;
}
