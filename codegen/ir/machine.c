// From a module to optimised IR, assembly or object code.
#include "codegen/ir/ir.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>
#include <string.h>

LLVMTargetMachineRef machine_create(const char *triple, const char *cpu, const char *features,
                                    int optimization, LLVMRelocMode relocation, LLVMCodeModel model) {
    static const LLVMCodeGenOptLevel levels[] = {LLVMCodeGenLevelNone, LLVMCodeGenLevelLess,
                                                 LLVMCodeGenLevelDefault, LLVMCodeGenLevelAggressive};
    LLVMTargetRef target = NULL;
    LLVMGetTargetFromTriple(triple, &target, NULL);
    return LLVMCreateTargetMachine(target, triple, cpu, features, levels[optimization], relocation, model);
}

static bool is_native(const CodegenOptions *options) {
    return options->cpu && strcmp(options->cpu, "native") == 0;
}

const char *machine_host_features(Arena *arena, const CodegenOptions *options) {
    char *own = is_native(options) ? LLVMGetHostCPUFeatures() : LLVMCreateMessage("");
    const char *features =
        arena_format(arena, "%s%s", own, options->cpu_features ? options->cpu_features : "");
    LLVMDisposeMessage(own);
    return features;
}

// The C API can't mark a symbol as local to the executable, so LLVM treats all code as if it might be shared.
// Position-independent code is then no slower, and links anywhere.
LLVMTargetMachineRef machine_create_for_host(const Machine *host, const CodegenOptions *options,
                                             int optimization) {
    static const LLVMCodeModel models[] = {[MODEL_SMALL] = LLVMCodeModelDefault,
                                           [MODEL_MEDIUM] = LLVMCodeModelMedium,
                                           [MODEL_LARGE] = LLVMCodeModelLarge};
    char *cpu = is_native(options)
                    ? LLVMGetHostCPUName()
                    : LLVMCreateMessage(options->cpu ? options->cpu : host->processors.baseline);
    Arena arena = {0};
    const char *features = features_completed(&arena, host, machine_host_features(&arena, options));
    LLVMTargetMachineRef machine = machine_create(host->triple, cpu, features + (*features == ','),
                                                  optimization, LLVMRelocPIC, models[options->code_model]);
    arena_release(&arena);
    LLVMDisposeMessage(cpu);

    return machine;
}

void machine_run_function_passes(Codegen *g, LLVMValueRef function, const char *pipeline) {
    if (g->has_failed) return;
    bool vectorizes = g->settings.vectorizes && g->options->optimization >= 2;
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(options, vectorizes);
    LLVMPassBuilderOptionsSetLoopInterleaving(options, vectorizes);
    LLVMPassBuilderOptionsSetSLPVectorization(options, vectorizes);
    LLVMErrorRef error = function ? LLVMRunPassesOnFunction(function, pipeline, g->settings.machine, options)
                                  : LLVMRunPasses(g->module, pipeline, g->settings.machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (error)
        internal_error(g->unit, 0, "LLVM refused the pipeline '%s': %s", pipeline,
                       LLVMGetErrorMessage(error));
}

void machine_run_passes(Codegen *g, const char *pipeline) { machine_run_function_passes(g, NULL, pipeline); }

// How many operations lead up to this one, each through its first operand. The count stops at `limit`.
static unsigned chain_length(LLVMValueRef value, unsigned limit) {
    unsigned length = 0;
    for (; length < limit && LLVMIsABinaryOperator(value); value = LLVMGetOperand(value, 0)) length++;
    return length;
}

static bool ends_chain(LLVMValueRef instruction) {
    LLVMUseRef use = LLVMGetFirstUse(instruction);
    return !use || !LLVMIsABinaryOperator(LLVMGetUser(use)) ||
           LLVMGetOperand(LLVMGetUser(use), 0) != instruction;
}

// Size alone is no reason: it is on these two shapes that LLVM takes quadratic time.
static bool is_beyond_optimizer(LLVMValueRef function) {
    enum { LONGEST_EXPRESSION = 4096, LARGEST_SWITCH = 8192 };
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef next = LLVMGetFirstInstruction(block); next; next = LLVMGetNextInstruction(next)) {
            if (LLVMIsASwitchInst(next) && LLVMGetNumSuccessors(next) > LARGEST_SWITCH) return true;
            if (ends_chain(next) && chain_length(next, LONGEST_EXPRESSION) == LONGEST_EXPRESSION) return true;
        }
    }
    return false;
}

void machine_exempt_function(Codegen *g, LLVMValueRef function) {
    static const char *const contrary[] = {"alwaysinline", "inlinehint", "optsize"};
    for (size_t i = 0; i < ARRAY_LENGTH(contrary); i++)
        ir_unmark(function, LLVMAttributeFunctionIndex, contrary[i]);
    ir_mark(g, function, "optnone");
    ir_mark(g, function, "noinline");
}

void machine_exempt_extreme_functions(Codegen *g) {
    each_function(function, g->module) if (is_beyond_optimizer(function))
        machine_exempt_function(g, function);
}

void machine_optimize(Codegen *g, int optimization) {
    static const char *const pipelines[] = {"always-inline", "default<O1>", "default<O2>", "default<O3>"};
    if (optimization && g->options->optimize_size)
        machine_run_passes(g, "default<Os>");
    else if (optimization || g->has_always_inline)
        machine_run_passes(g, pipelines[optimization]);
    if (!optimization && g->has_coroutines)
        machine_run_passes(g, "coro-early,cgscc(coro-split),coro-cleanup");
}

// Lowering recurses as deeply as the user's expressions nest, and so does LLVM.
pthread_t machine_start_thread(Unit *unit, void *(*run)(void *), void *argument) {
    enum { STACK_SIZE = 256 << 20 };
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&thread, &attributes, run, argument) != 0)
        internal_error(unit, 0, "cannot start a thread");
    pthread_attr_destroy(&attributes);
    return thread;
}

static Output copy_output(Codegen *g, const char *bytes, size_t size) {
    Output output = {malloc(size + 1), size};
    if (!output.bytes) internal_error(g->unit, 0, "out of memory");
    memcpy(output.bytes, bytes, size);
    output.bytes[size] = 0;
    return output;
}

Output machine_output(Codegen *g, OutputForm form) {
    if (g->has_failed) return (Output){0};
    if (form == OUTPUT_IR) {
        char *text = LLVMPrintModuleToString(g->module);
        Output output = copy_output(g, text, strlen(text));
        LLVMDisposeMessage(text);
        return output;
    }
    char *problem = NULL;
    LLVMMemoryBufferRef buffer = NULL;
    LLVMCodeGenFileType type = form == OUTPUT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile;
    if (LLVMTargetMachineEmitToMemoryBuffer(g->settings.machine, g->module, type, &problem, &buffer))
        internal_error(g->unit, 0, "LLVM could not generate code: %s", problem);
    Output output =
        g->has_failed ? (Output){0} : copy_output(g, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return output;
}
