// From a program to the CPU device's code. Without -O the aim is a quick build.
#include "codegen/target/cpu/cpu.h"

#include "runtime/include/minicc/image.h"
#include <llvm-c/Analysis.h>

typedef struct Pipelines {
    const char *scalar; // for the module, once it is inlined
    const char *vector; // for each run_warps
} Pipelines;

static const Pipelines for_debugging = {"function(simplifycfg)", NULL};
static const Pipelines for_checking = {"function(sroa,early-cse,simplifycfg)", NULL};
static const Pipelines quick = {"function(sroa,early-cse," IR_COMBINE ",simplifycfg)",
                                "mem2reg,instsimplify,simplifycfg"};
// Short loops are unrolled so that a thread's arrays become registers, and its shuffles get constant lanes.
// This comes after the quick one.
static const Pipelines tuned = {
    "function(loop-mssa(loop-rotate,licm),loop(loop-unroll-full),sroa,early-cse<memssa>," IR_COMBINE
    ",simplifycfg)",
    "mem2reg,early-cse,simplifycfg,loop-mssa(licm),adce"};

typedef struct CpuModule {
    Codegen *g;
    CpuKernel *kernels;
    ValueList variables;
} CpuModule;

static bool is_tuned(const CodegenOptions *options) {
    return options->for_cpu && options->optimization > 0 && !options->sanitize_kernels;
}

static DebugLevel debug_level(const CodegenOptions *options) {
    if (!options->for_cpu) return DEBUG_NONE;
    if (options->debug_info) return DEBUG_FULL;
    return options->sanitize_kernels ? DEBUG_LINES : DEBUG_NONE;
}

static uint32_t kernel_count(const CpuModule *module) { return module->g->program->kernels.count; }

// The image's table comes after optimisation, so until then this stands for its reference.
static void keep_variable(LLVMValueRef global) {
    if (LLVMGetLinkage(global) == LLVMLinkOnceODRLinkage) LLVMSetLinkage(global, LLVMWeakODRLinkage);
    if (LLVMGetLinkage(global) == LLVMInternalLinkage) LLVMSetLinkage(global, LLVMExternalLinkage);
}

// Kernels that launch a kernel know it by the address of a byte, so that its body can go once it is inlined.
static LLVMValueRef replace_address(Codegen *g, LLVMValueRef body) {
    LLVMValueRef address = LLVMAddGlobal(g->module, g->i8, "");
    LLVMSetInitializer(address, LLVMConstNull(g->i8));
    LLVMReplaceAllUsesWith(body, address);
    return address;
}

static void take_over_symbol(Codegen *g, LLVMValueRef address, LLVMValueRef body) {
    const char *name = arena_format(g->arena, "%s", ir_name(body));
    ir_rename(body, arena_format(g->arena, "%s.body", name));
    ir_rename(address, name);
    LLVMSetLinkage(address, LLVMGetLinkage(body));
    LLVMSetVisibility(address, LLVMGetVisibility(body));
    keep_variable(address);
}

static void lower(CpuModule *module) {
    Codegen *g = module->g;
    ValueList bodies = {0};
    lower_device_program(g);
    if (g->has_failed) return;
    list_each(kernel, g->program->kernels) list_push(g->arena, &bodies, global_function(g, kernel));
    list_each(variable, g->program->device_variables)
        list_push(g->arena, &module->variables, global_variable(g, variable));

    c_library_bind_runtime(g, "__minicc_cpu_cuda", "__minicc_cpu_cuda");
    ValueList imports = cpu_claim_definitions(g);
    list_each(variable, module->variables) keep_variable(variable);
    if (g->unit->semantics.defines_conversions) cpu_define_arithmetic(g);
    cpu_expand_calls(g);
    bool flushes = g->options->flush_denormals && g->unit->semantics.guarantees_flushing;
    Map self_flushing = flushes ? cpu_flush_subnormals(g) : (Map){0};
    cpu_lower_operations(g);
    if (!g->options->for_gpu) c_library_report_runtime_calls(g);
    cpu_settle_imports(g, imports);
    list_each(body, bodies) {
        CpuKernel *kernel = &module->kernels[body_index];
        if (g->dialect->relocatable_device_code) kernel->address = replace_address(g, body);
        kernel->thread = cpu_build_thread_entry(g, g->program->kernels.items[body_index], body);
        kernel->enters_flushing_mode = flushes && !map_get(&self_flushing, body);
        if (kernel->address) take_over_symbol(g, kernel->address, body);
        ir_make_internal(body);
    }
    if (flushes && !self_flushing.count) cpu_fold_constants_as_flushed(g);
}

static void verify(Codegen *g) {
    char *problems = NULL;
    if (LLVMVerifyModule(g->module, LLVMReturnStatusAction, &problems))
        internal_error(g->unit, 0, "the CPU device's module is invalid:\n%s", problems);
    LLVMDisposeMessage(problems);
}

static const Pipelines *first_pipelines(const Codegen *g) {
    if (g->options->debug_info && !g->settings.optimizes) return &for_debugging;
    return g->options->sanitize_kernels ? &for_checking : &quick;
}

// Tuned vectors cost half a millisecond for each of a thread's instructions, many times what the GPU's code
// does. So where the CPU is only the fallback, a file with large kernels gets the code of -O0.
static void keep_to_budget(Codegen *g) {
    enum { MOST_TUNED_INSTRUCTIONS = 4000 };
    if (!g->settings.optimizes || !g->options->for_gpu) return;
    size_t count = 0;
    each_function(function, g->module) count += ir_instruction_count(function);
    if (count <= MOST_TUNED_INSTRUCTIONS) return;
    g->settings.optimizes = false;
    LLVMDisposeTargetMachine(g->settings.machine);
    g->settings.machine = machine_create_for_host(g->settings.host->machine, g->options, 0);
    if (g->options->remarks_on_cpu_path && g->program->kernels.count)
        lowering_remark(
            g, g->program->kernels.items[0]->location,
            "this file's kernels are too large to be optimised for the CPU, unless with --devices=cpu");
}

static void simplify(Codegen *g) {
    LLVMValueRef barrier = LLVMGetNamedFunction(g->module, CPU_FIBER_PREFIX "barrier");
    // Unrolling a loop with a barrier would gain nothing.
    if (barrier) ir_mark(g, barrier, "noduplicate");
    bool is_for_vectors = !cpu_option_against_vectors(g->options);
    if (is_for_vectors) machine_run_passes(g, "function(sroa)");
    cpu_choose_inlining(g, is_for_vectors);
    machine_run_passes(g, "always-inline,globaldce");
    cpu_localize_carry(g);
    cpu_expand_exits(g);
    machine_run_passes(g, first_pipelines(g)->scalar);
    fusion_choose_products(g);
    keep_to_budget(g);
    if (g->settings.optimizes) machine_run_passes(g, tuned.scalar);
    keep_to_budget(g);
}

static void build_entries(CpuModule *module) {
    Codegen *g = module->g;
    simplify(g);
    if (g->options->sanitize_kernels) cpu_insert_checks(g);
    cpu_choose_paths(g, module->kernels);
    cpu_expand_lane_numbers(g);
    cpu_expand_products(g);
    // What is left is reached only through pointers, or not at all.
    LLVMValueRef refusal = LLVMGetNamedFunction(g->module, CPU_REFUSAL_SYMBOL);
    if (refusal) ir_expand_calls(g, refusal, cpu_expand_trap, NULL);
    if (g->options->verify) verify(g);
    for (CpuKernel *kernel = module->kernels; kernel < module->kernels + kernel_count(module); kernel++) {
        if (!kernel->warps) continue;
        machine_run_function_passes(g, kernel->warps, g->settings.optimizes ? tuned.vector : quick.vector);
        // Few processors will ever run it.
        if (kernel->thread) machine_exempt_function(g, kernel->thread);
    }
    cpu_relax_shared_atomics(g);
}

static void finish_symbols(CpuModule *module) {
    Codegen *g = module->g;
    ValueList entries = {0};
    for (uint32_t i = 0; i < kernel_count(module); i++) {
        const CpuKernel *kernel = &module->kernels[i];
        if (kernel->address && decl_linkage(g->dialect, g->program->kernels.items[i]) == LINKAGE_INTERNAL)
            ir_make_internal(kernel->address);
        LLVMValueRef own[] = {kernel->warps, kernel->thread};
        for (size_t j = 0; j < ARRAY_LENGTH(own); j++) {
            if (!own[j]) continue;
            if (kernel->enters_flushing_mode) cpu_enter_flushing_mode(g, own[j]);
            list_push(g->arena, &entries, own[j]);
        }
    }
    // A debugger finds a variable by its own symbol.
    if (!g->options->debug_info) cpu_pool_shared_variables(g, entries);
    list_each(entry, entries) ir_make_internal(entry);
    list_each(variable, g->program->device_variables) {
        if (!g->dialect->relocatable_device_code || decl_linkage(g->dialect, variable) == LINKAGE_INTERNAL)
            ir_make_internal(module->variables.items[variable_index]);
    }
    each_global(global, g->module) {
        if (!LLVMIsThreadLocal(global)) continue;
        if (g->dialect->is_for_opencl_driver)
            LLVMSetThreadLocalMode(global, LLVMLocalDynamicTLSModel);
        else if (!g->options->position_independent)
            LLVMSetThreadLocalMode(global, LLVMInitialExecTLSModel);
    }
}

// The MiniccStorage of each global that the image doesn't list by name.
static ValueList unnamed_storage(const CpuModule *module) {
    Codegen *g = module->g;
    Map named = {0};
    ValueList rows = {0};
    list_each(variable, module->variables) set_add(g, &named, variable);
    each_global(global, g->module) {
        if (LLVMIsDeclaration(global) || LLVMIsThreadLocal(global) || map_get(&named, global) ||
            !LLVMGetFirstUse(global))
            continue;
        LLVMValueRef size = ir_i64(g, (int64_t)ir_size_of(g, LLVMGlobalGetValueType(global)));
        LLVMValueRef fields[] = {global, size, ir_i32(g, !LLVMIsGlobalConstant(global)), ir_i32(g, 0)};
        list_push(g->arena, &rows, LLVMConstStructInContext(g->context, fields, ARRAY_LENGTH(fields), false));
    }
    return rows;
}

// Its variables, and room for each value to be spilled.
static uint64_t warp_stack_size(Codegen *g, LLVMValueRef entry) {
    uint64_t size = 0;
    each_instruction(instruction, entry) {
        LLVMTypeRef type =
            LLVMIsAAllocaInst(instruction) ? LLVMGetAllocatedType(instruction) : LLVMTypeOf(instruction);
        if (LLVMTypeIsSized(type)) size += ir_size_of(g, type);
    }
    return size;
}

static LLVMValueRef build_table(const CpuModule *module) {
    Codegen *g = module->g;
    ValueList unnamed = unnamed_storage(module);
    LLVMValueRef null = LLVMConstNull(g->ptr);
    ValueList rows = {0};
    for (uint32_t i = 0; i < kernel_count(module); i++) {
        const CpuKernel *kernel = &module->kernels[i];
        LLVMValueRef fields[] = {
            null,
            kernel->thread ? kernel->thread : null,
            kernel->refusal ? ir_constant(g, kernel->refusal) : null,
            ir_i32(g, (int64_t)kernel->shared_size),
            ir_i32(g, 0),
            ir_i32(g, 0),
            ir_i32(g, (int64_t)kernel->stack_size),
            kernel->warps ? kernel->warps : null,
            ir_i32(g, kernel->warps ? (int64_t)warp_stack_size(g, kernel->warps) : 0),
            ir_i32(g, kernel->warps_wait ? MINICC_CPU_WARPS_WAIT : 0),
            kernel->address ? kernel->address : null,
        };
        list_push(g->arena, &rows, LLVMConstStructInContext(g->context, fields, ARRAY_LENGTH(fields), false));
    }
    LLVMValueRef tables[] = {image_array(g, rows), image_array(g, module->variables), image_array(g, unnamed),
                             ir_i32(g, unnamed.count), ir_i32(g, 0)};
    return ir_constant(g, LLVMConstStructInContext(g->context, tables, ARRAY_LENGTH(tables), false));
}

Codegen *cpu_compile(const Program *program, const HostTarget *host, const CodegenOptions *options,
                     LLVMValueRef *cpu_image) {
    Codegen *g =
        lowering_create(program, options,
                        (LoweringSettings){
                            .target = &cpu_target,
                            .host = host,
                            .machine = machine_create_for_host(host->machine, options,
                                                               is_tuned(options) ? options->optimization : 0),
                            .optimizes = is_tuned(options),
                            .float_flags = options->fuse_multiply_add ? LLVMFastMathAllowContract : 0,
                            .debug = debug_level(options),
                        });
    g->settings.target_state = arena_new(g->arena, DeviceState);
    *cpu_image = LLVMConstNull(g->ptr);
    if (!options->for_cpu) return g;

    CpuModule module = {.g = g, .kernels = arena_array(g->arena, CpuKernel, program->kernels.count)};
    lower(&module);
    if (g->has_failed) return g;
    build_entries(&module);
    finish_symbols(&module);
    *cpu_image = build_table(&module);
    return g;
}
