// The table of hosts, and the way of each side from a program to its output.
#include "codegen/codegen.h"
#include "codegen/instrument/instrument.h"
#include "codegen/target/aarch64/aarch64.h"
#include "codegen/target/cpu/cpu.h"
#include "codegen/target/nvptx/nvptx.h"
#include "codegen/target/x86_64/x86_64.h"
#include "runtime/include/minicc/image.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/ErrorHandling.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// One for each Machine.
static const HostTarget *const hosts[] = {&x86_64_target, &aarch64_target};

static const HostTarget *host_of(const Machine *machine) {
    for (size_t i = 0; i < ARRAY_LENGTH(hosts); i++)
        if (hosts[i]->machine == machine) return hosts[i];
    abort();
}

void codegen_start(const Machine *machine, const CodegenOptions *options) {
    if (options->owns_heap) heap_take_over();
    host_of(machine)->start();
    gpu_start(options);
}

void codegen_handle_failures(void (*handler)(const char *reason)) { LLVMInstallFatalErrorHandler(handler); }

// ---- The host side ----

const char *codegen_host_features(Arena *arena, const CodegenOptions *options) {
    return machine_host_features(arena, options);
}

static LLVMFastMathFlags float_flags(unsigned liberties) {
    static const struct {
        FloatLiberty liberty;
        LLVMFastMathFlags flags;
    } rows[] = {{FLOAT_FINITE, LLVMFastMathNoNaNs | LLVMFastMathNoInfs},
                {FLOAT_UNSIGNED_ZERO, LLVMFastMathNoSignedZeros},
                {FLOAT_ASSOCIATIVE, LLVMFastMathAllowReassoc},
                {FLOAT_RECIPROCAL, LLVMFastMathAllowReciprocal},
                {FLOAT_APPROXIMATE, LLVMFastMathApproxFunc},
                {FLOAT_CONTRACTED, LLVMFastMathAllowContract}};
    LLVMFastMathFlags flags = LLVMFastMathNone;
    for (size_t i = 0; i < ARRAY_LENGTH(rows); i++) flags |= liberties & rows[i].liberty ? rows[i].flags : 0;
    return flags;
}

static void lighten_unoptimized(Codegen *g) {
    machine_forward_variables(g);
    machine_inline_small_library_functions(g);
}

static void optimize_host(Codegen *g) {
    const CodegenOptions *options = g->options;
    bool is_watched = g->settings.debug != DEBUG_NONE || options->host.counts_calls;
    if (options->optimization) machine_exempt_extreme_functions(g);
    if (options->host.checks_addresses)
        address_mark_functions(g);
    else if (options->optimization && !options->optimize_size)
        machine_inline_small_functions(g);
    else if (!options->optimization && !is_watched)
        lighten_unoptimized(g);
    machine_optimize(g, options->optimization);
    if (options->host.checks_addresses) address_add_checks(g);
}

Output codegen_host(const Program *program, const CodegenOptions *options, OutputForm form,
                    ObjectParts *parts) {
    enum { LARGE_TABLES = 2 };
    bool has_device_side = program->unit->semantics.has_two_sides;
    const HostTarget *host = host_of(program->unit->dialect.machine);
    CodegenTarget target = has_device_side ? cuda_host_target(host->lowering) : host->lowering;
    LoweringSettings settings = {.target = &target,
                                 .host = host,
                                 .machine =
                                     machine_create_for_host(host->machine, options, options->optimization),
                                 .vectorizes = true,
                                 .optimizes = options->optimization > 0,
                                 .float_flags = float_flags(options->host.float_liberties),
                                 .debug = options->debug_info      ? DEBUG_FULL
                                          : options->host.coverage ? DEBUG_LINES
                                                                   : DEBUG_NONE};
    Codegen *g = lowering_create(program, options, settings);
    lowering_add_module_flag(g, "PIC Level", LARGE_TABLES);
    if (!options->position_independent) lowering_add_module_flag(g, "PIE Level", LARGE_TABLES);
    lowering_emit_program(g);
    if (has_device_side) cuda_host_finish(g);
    lowering_emit_pending(g);
    if (options->host.coverage && !g->has_failed) coverage_add_counters(g, options->host.coverage);
    host->finish_module(g);
    lowering_finish(g);
    if (settings.debug == DEBUG_LINES) LLVMStripModuleDebugInfo(g->module); // only the counters needed it
    optimize_host(g);
    // Without -O, the device side keeps the other core busy for as long.
    Output output = machine_output_in_parts(g, form, options->optimization ? parts : NULL);
    lowering_destroy(g);
    return output;
}

// ---- The device side: one tree, lowered for the GPU and for the CPU at once, and joined in one object ----

typedef struct GpuJob {
    const Program *program;
    const CodegenOptions *options;
    GpuAssembler assembler;
    GpuCode code;
} GpuJob;

Output codegen_gpu(const Program *program, const CodegenOptions *options, OutputForm form) {
    return gpu_compile(program, options, form);
}

static void *run_gpu_job(void *argument) {
    GpuJob *job = argument;
    job->code = gpu_compile_for_image(job->program, job->options);
    Output *binary = &job->code.binary;
    if (!binary->bytes) return NULL;
    Output ptx = {binary->bytes + sizeof(MiniccBinary), ((const MiniccBinary *)binary->bytes)->size};
    Cubins cubins = job->assembler.assemble(job->assembler.context,
                                            dialect_architecture(&job->program->unit->dialect), ptx);
    list_each(cubin, cubins) *binary = image_append_cubin(*binary, cubin.code, cubin.gpu);
    return NULL;
}

static Codegen *compile_with_image(const Program *program, const CodegenOptions *options) {
    LLVMValueRef cpu_image;
    Codegen *g = cpu_compile(program, host_of(program->unit->dialect.machine), options, &cpu_image);
    image_emit(g, cpu_image);
    return g;
}

static Output output_with_code(Codegen *g, GpuCode code, OutputForm form) {
    if (!code.binary.bytes) return (Output){0};
    image_set_binary(g, code.binary);
    if (code.linker_symbols)
        LLVMAppendModuleInlineAsm(g->module, code.linker_symbols, strlen(code.linker_symbols));
    return machine_output(g, form);
}

static Output object_with_code(Output object, GpuCode code) {
    if (object.bytes && code.binary.bytes) return image_object_with_binary(object, code.binary);
    free(object.bytes);
    return (Output){0};
}

static Output compile_with_gpu(const Program *program, const CodegenOptions *options, OutputForm form,
                               GpuAssembler assembler, ObjectParts *parts) {
    GpuJob job = {.program = program, .options = options, .assembler = assembler};
    pthread_t thread = machine_start_thread(program->unit, run_gpu_job, &job);
    Codegen *g = compile_with_image(program, options);
    bool goes_ahead = form == OUTPUT_OBJECT && !g->dialect->relocatable_device_code;
    Output object = goes_ahead ? machine_output_in_parts(g, form, parts) : (Output){0};
    pthread_join(thread, NULL);
    Output output = goes_ahead ? object_with_code(object, job.code) : output_with_code(g, job.code, form);
    free(job.code.binary.bytes);
    free(job.code.linker_symbols);
    lowering_destroy(g);
    return output;
}

Output codegen_device(const Program *program, const CodegenOptions *options, OutputForm form,
                      GpuAssembler assembler, ObjectParts *parts) {
    CodegenOptions of_side = *options;
    of_side.for_cpu &= is_first_side(&program->unit->dialect);
    if (options->for_gpu) return compile_with_gpu(program, &of_side, form, assembler, parts);
    Codegen *g = compile_with_image(program, options);
    Output output = machine_output_in_parts(g, form, parts);
    lowering_destroy(g);
    return output;
}
