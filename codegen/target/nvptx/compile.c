// From a program to PTX.
#include "codegen/target/nvptx/nvptx.h"
#include "runtime/include/minicc/image.h"

#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <stdio.h>
#include <string.h>

enum { SMALL_PARAMETER_LIMIT = 4096, LARGE_PARAMETER_PTX_VERSION = 81 };

void gpu_start(const CodegenOptions *options) {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    const char *arguments[] = {
        "minicc",
        options->precise_square_root ? "--nvvm-reflect-add=__CUDA_PREC_SQRT=1"
                                     : "--nvvm-reflect-add=__CUDA_PREC_SQRT=0",
        "--nvptx-short-ptr",
    };
    LLVMParseCommandLineOptions(ARRAY_LENGTH(arguments), arguments, NULL);
}

static bool has_large_parameters(const Program *program) {
    list_each(kernel, program->kernels) {
        uint64_t size = 0;
        list_each(type, kernel->type->list) size += type_size(type) + type_alignment(type) - 1;
        if (size > SMALL_PARAMETER_LIMIT) return true;
    }
    return false;
}

// The least that will do, so that older drivers can load the result.
static int first_ptx_version(const Program *program) {
    int version = architecture_ptx_version(dialect_architecture(&program->unit->dialect));
    return version < LARGE_PARAMETER_PTX_VERSION && has_large_parameters(program)
               ? LARGE_PARAMETER_PTX_VERSION
               : version;
}

static LLVMTargetMachineRef create_machine(const Dialect *dialect, int ptx_version) {
    char processor[32], features[32];
    snprintf(processor, sizeof processor, "sm_%d%.1s", dialect->gpu_arch, &dialect->gpu_arch_suffix);
    snprintf(features, sizeof features, "+ptx%d", ptx_version);
    // Level 3 would only number the values twice more.
    return machine_create("nvptx64-nvidia-cuda", processor, features, 2, LLVMRelocStatic,
                          LLVMCodeModelDefault);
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
                                LLVMValueAsMetadata(ir_i32(g, 1))};
    LLVMMetadataRef annotation = LLVMMDNodeInContext2(g->context, fields, ARRAY_LENGTH(fields));
    LLVMAddNamedMetadataOperand(g->module, "nvvm.annotations", LLVMMetadataAsValue(g->context, annotation));
}

static void settle_symbol(Codegen *g, LLVMValueRef global, bool is_exported) {
    if (after_prefix(ir_name(global), "llvm.")) return;
    bool is_kept = g->options->keeps_device_functions && LLVMIsAFunction(global) &&
                   LLVMGetLinkage(global) == LLVMExternalLinkage;
    if (is_exported)
        export_to_driver(g, global);
    else if (!LLVMIsDeclaration(global) && !g->dialect->relocatable_device_code && !is_kept)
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

static void check_module(Codegen *g) {
    each_function(function, g->module) check_symbol(g, function);
    each_global(global, g->module) check_symbol(g, global);
    each_global(global, g->module) check_initializer(g, global);
    gpu_check_limits(g);
    int version = gpu_check_inline_ptx(g);
    if (version <= first_ptx_version(g->program)) return;
    LLVMDisposeTargetMachine(g->settings.machine);
    g->settings.machine = create_machine(g->dialect, version);
}

static Codegen *build_module(const Program *program, const CodegenOptions *options, bool is_for_image) {
    Codegen *g =
        lowering_create(program, options,
                        (LoweringSettings){
                            .target = &gpu_target,
                            .machine = create_machine(&program->unit->dialect, first_ptx_version(program)),
                            .optimizes = true,
                            .float_flags = options->fuse_multiply_add ? LLVMFastMathAllowContract : 0,
                            .debug = options->line_info ? DEBUG_LINES : DEBUG_NONE,
                        });
    g->settings.target_state = arena_new(g->arena, DeviceState);
    lower_device_program(g);
    if (!g->has_failed) {
        if (g->dialect->opencl) gpu_bind_range(g, is_for_image);
        gpu_expand_calls(g);
        settle_linkage(g);
        gpu_link_math(g);
    }
    if (!g->has_failed) {
        gpu_apply_precision(g);
        gpu_optimize(g);
        check_module(g);
    }
    return g;
}

static Output print_ptx(Codegen *g) { return gpu_name_frames(machine_output(g, OUTPUT_ASSEMBLY)); }

Output gpu_compile(const Program *program, const CodegenOptions *options, OutputForm form) {
    Codegen *g = build_module(program, options, false);
    Output output = form == OUTPUT_IR ? machine_output(g, OUTPUT_IR) : print_ptx(g);
    lowering_destroy(g);
    return output;
}

static bool calls_device_runtime(Codegen *g) {
    each_function(function, g->module) {
        if (after_prefix(ir_name(function), DEVICE_RUNTIME_PREFIX) && LLVMGetFirstUse(function)) return true;
    }
    return false;
}

static unsigned binary_flags(Codegen *g) {
    static const unsigned of_caching[] = {[CACHING_IN_L2] = MINICC_BINARY_CACHES_IN_L2,
                                          [CACHING_EVERYWHERE] = MINICC_BINARY_CACHES_EVERYWHERE};
    return of_caching[g->options->load_caching] |
           (calls_device_runtime(g) ? MINICC_BINARY_NEEDS_DEVICE_RUNTIME : 0) |
           (LLVMGetNamedFunction(g->module, "vprintf") ? MINICC_BINARY_PRINTS : 0);
}

// An undefined symbol that no code uses draws a member from an archive, and is no error if none has it.
static void add_linker_symbol(Text *text, LLVMValueRef global) {
    const char *name = ir_name(global);
    if (after_prefix(name, "llvm.") || gpu_is_system_call(name)) return;
    if (LLVMIsDeclaration(global) && !is_dynamic_shared_memory(global))
        text_format(text, ".globl \"%s.gpu\"\n", name);
    else if (!LLVMIsDeclaration(global) &&
             (LLVMGetLinkage(global) == LLVMExternalLinkage || LLVMGetLinkage(global) == LLVMWeakODRLinkage))
        text_format(text, ".weak \"%1$s.gpu\"\n.hidden \"%1$s.gpu\"\n.set \"%1$s.gpu\", 0\n", name);
}

static char *linker_symbols(Codegen *g) {
    Text text = {.arena = g->arena};
    each_function(function, g->module) add_linker_symbol(&text, function);
    each_global(global, g->module) add_linker_symbol(&text, global);
    return strdup(text_string(&text));
}

GpuCode gpu_compile_for_image(const Program *program, const CodegenOptions *options) {
    Codegen *g = build_module(program, options, true);
    GpuCode code = {.linker_symbols = g->dialect->relocatable_device_code ? linker_symbols(g) : NULL};
    unsigned flags = binary_flags(g);
    Output ptx = print_ptx(g);
    if (ptx.bytes) code.binary = image_wrap_ptx(ptx, flags);
    lowering_destroy(g);
    return code;
}
