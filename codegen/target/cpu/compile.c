// From a program to the CPU device's code. Without -O the aim is a quick build: kernels with barriers run on
// fibers, and the others in a plain loop. With -O kernels are split at their barriers and vectorised.
#include "codegen/target/cpu/cpu.h"

#include <llvm-c/Analysis.h>

static const char quick_pipeline[] = "always-inline,function(sroa,early-cse,simplifycfg),globaldce";
// Splitting wants a thread's arrays in registers, and so its short loops unrolled.
static const char simplifying_pipeline[] =
    "always-inline,function(sroa,early-cse,simplifycfg),cgscc(inline,function(sroa,early-cse,simplifycfg)),"
    "globaldce,function(" IR_COMBINE
    ",loop-mssa(loop-rotate,licm),loop(loop-unroll-full),sroa,early-cse<memssa>," IR_COMBINE ",simplifycfg)";

// Half the time of LLVM's own, whose work on calls and on scalars is mostly done by now.
static const char loop_pipeline[] =
    "function(sroa,early-cse,simplifycfg," IR_COMBINE
    ",loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,"
    "loop(loop-idiom,indvars,loop-deletion),gvn,dse,loop-mssa(licm),adce,simplifycfg," IR_COMBINE ")";
static const char vectorizing_pipeline[] =
    "function(" IR_COMBINE ",simplifycfg,slp-vectorizer,loop-mssa(licm)),globaldce";

typedef struct CpuModule {
    Codegen *g;
    CpuKernel *kernels;
    ValueList variables;
    bool splits;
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

static void lower(CpuModule *module) {
    Codegen *g = module->g;
    ValueList bodies = {0};
    lower_device_program(g);
    if (g->has_failed) return;
    list_each(kernel, g->program->kernels) list_push(g->arena, &bodies, global_function(g, kernel));
    list_each(variable, g->program->device_variables)
        list_push(g->arena, &module->variables, global_variable(g, variable));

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
        ir_make_internal(body);
        module->kernels[body_index].thread =
            cpu_build_thread_entry(g, g->program->kernels.items[body_index], body);
        module->kernels[body_index].enters_flushing_mode = flushes && !map_get(&self_flushing, body);
    }
    if (flushes && !self_flushing.count) cpu_fold_constants_as_flushed(g);
}

static bool has_thread_operation(Codegen *g, LLVMValueRef function) {
    each_instruction(instruction, function) {
        if (cpu_is_barrier(instruction) || cpu_reads_thread_index(g, instruction)) return true;
    }
    return false;
}

// Splitting sees only what is in the entry itself.
static void inline_thread_operations(Codegen *g) {
    ValueList functions = {0};
    each_function(function, g->module) {
        if (has_thread_operation(g, function)) list_push(g->arena, &functions, function);
    }
    ir_add_callers(g, &functions);
    list_each(function, functions) {
        if (!ir_has_mark(function, "noinline") && LLVMGetFirstUse(function))
            ir_mark(g, function, "alwaysinline");
    }
}

static bool has_barrier_in_callee(const Reach *reach) {
    list_each(function, reach->functions) {
        each_instruction(instruction, function) {
            if (function_index && cpu_is_barrier(instruction)) return true;
        }
    }
    return false;
}

static void choose_entry(const CpuModule *module, CpuKernel *kernel, const Reach *unknown) {
    Codegen *g = module->g;
    Reach reach = cpu_reach(g, &kernel->thread, 1);
    kernel->shared_size = cpu_shared_size(g, reach.shared_variables);
    kernel->stack_size = reach.stack_size + (reach.has_unknown_calls ? unknown->stack_size : 0);
    if (reach.refusal) {
        kernel->refusal = LLVMGetInitializer(reach.refusal);
        LLVMDeleteFunction(kernel->thread);
        kernel->thread = NULL;
        return;
    }
    if (g->options->sanitize_kernels) {
        cpu_announce_thread(g, kernel->thread, reach.shared_variables);
        return;
    }
    if (reach.needs_fiber || (reach.has_unknown_calls && unknown->needs_fiber)) return;
    if (module->splits && !has_barrier_in_callee(&reach)) cpu_split_kernel(g, kernel);
    if (kernel->block || reach.has_barrier) return;
    kernel->block = cpu_build_plain_block(g, kernel->thread);
    kernel->thread = NULL;
}

static void verify(Codegen *g) {
    char *problems = NULL;
    if (LLVMVerifyModule(g->module, LLVMReturnStatusAction, &problems))
        internal_error(g->unit, 0, "the CPU device's module is invalid:\n%s", problems);
    LLVMDisposeMessage(problems);
}

static void build_entries(CpuModule *module) {
    Codegen *g = module->g;
    LLVMValueRef barrier = LLVMGetNamedFunction(g->module, CPU_FIBER_PREFIX "barrier");
    // Unrolling a loop with a barrier would gain nothing, and cost a loop over the threads for each copy.
    if (barrier) ir_mark(g, barrier, "noduplicate");
    if (module->splits) inline_thread_operations(g);
    if (g->options->debug_info && !is_tuned(g->options))
        machine_run_passes(g, "always-inline,function(simplifycfg),globaldce");
    else
        machine_run_passes(g, is_tuned(g->options) ? simplifying_pipeline : quick_pipeline);
    cpu_insert_yields(g);
    if (g->options->sanitize_kernels) cpu_insert_checks(g);
    Reach unknown = cpu_reach_of_unknown_calls(g);
    for (uint32_t i = 0; i < kernel_count(module); i++) choose_entry(module, &module->kernels[i], &unknown);
    // What is left is reached only through pointers, or not at all.
    LLVMValueRef refusal = LLVMGetNamedFunction(g->module, CPU_REFUSAL_SYMBOL);
    if (refusal) ir_expand_calls(g, refusal, cpu_expand_trap, NULL);
    if (g->options->verify) verify(g);
}

static void optimize(const CpuModule *module) {
    Codegen *g = module->g;
    if (is_tuned(g->options)) {
        machine_run_passes(g, loop_pipeline);
        cpu_prepare_divisions(g);
        LLVMValueRef anchor = cpu_offer_vector_math(g);
        cpu_vectorize_loops(g);
        machine_run_passes(g, vectorizing_pipeline);
        LLVMDeleteGlobal(anchor);
    }
    cpu_relax_shared_atomics(g);
}

static void finish_symbols(CpuModule *module) {
    Codegen *g = module->g;
    ValueList entries = {0};
    for (uint32_t i = 0; i < kernel_count(module); i++) {
        const CpuKernel *kernel = &module->kernels[i];
        if (kernel->refusal) continue;
        LLVMValueRef entry = kernel->block ? kernel->block : kernel->thread;
        if (kernel->enters_flushing_mode) cpu_enter_flushing_mode(g, entry);
        list_push(g->arena, &entries, entry);
    }
    // A debugger finds a variable by its own symbol.
    if (!g->options->debug_info) cpu_pool_shared_variables(g, entries);
    list_each(entry, entries) ir_make_internal(entry);
    list_each(variable, g->program->device_variables) {
        if (!g->dialect->relocatable_device_code || decl_linkage(g->dialect, variable) == LINKAGE_INTERNAL)
            ir_make_internal(module->variables.items[variable_index]);
    }
    each_global(global, g->module) {
        if (LLVMIsThreadLocal(global) && !g->options->position_independent)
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

static LLVMValueRef build_table(const CpuModule *module) {
    Codegen *g = module->g;
    ValueList unnamed = unnamed_storage(module);
    LLVMValueRef null = LLVMConstNull(g->ptr);
    ValueList rows = {0};
    for (uint32_t i = 0; i < kernel_count(module); i++) {
        const CpuKernel *kernel = &module->kernels[i];
        LLVMValueRef fields[] = {
            kernel->block ? kernel->block : null,
            kernel->thread ? kernel->thread : null,
            kernel->refusal ? ir_constant(g, kernel->refusal) : null,
            ir_i32(g, (int64_t)kernel->shared_size),
            ir_i32(g, (int64_t)kernel->scratch_per_thread),
            ir_i32(g, (int64_t)kernel->scratch_per_block),
            ir_i32(g, (int64_t)kernel->stack_size),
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
                            .vectorizes = true,
                            .optimizes = is_tuned(options),
                            .float_flags = options->fuse_multiply_add ? LLVMFastMathAllowContract : 0,
                            .debug = debug_level(options),
                        });
    g->settings.target_state = arena_new(g->arena, DeviceState);
    *cpu_image = LLVMConstNull(g->ptr);
    if (!options->for_cpu) return g;

    CpuModule module = {.g = g,
                        .kernels = arena_array(g->arena, CpuKernel, program->kernels.count),
                        .splits = is_tuned(options) && !options->debug_info};
    lower(&module);
    if (g->has_failed) return g;
    build_entries(&module);
    optimize(&module);
    finish_symbols(&module);
    *cpu_image = build_table(&module);
    return g;
}
