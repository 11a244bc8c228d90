// One LLVM module as it is being built, and its way to the output.
#pragma once

#include "codegen/options/options.h"
#include "frontend/source/source.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

typedef struct Codegen Codegen;

typedef LIST(LLVMValueRef) ValueList;
typedef enum DebugLevel { DEBUG_NONE, DEBUG_LINES, DEBUG_FULL } DebugLevel; // LINES: for the GPU

// What may differ between the lowerings of one compilation.
typedef struct LoweringSettings {
    const struct CodegenTarget *target;
    const struct HostTarget *host; // null unless the code is for the host's processor
    LLVMTargetMachineRef machine;  // the lowering disposes of it
    bool vectorizes;
    bool optimizes; // gives LLVM the facts that only its optimiser wants
    LLVMFastMathFlags float_flags;
    DebugLevel debug;
    void *target_state; // for the target's hooks
} LoweringSettings;

struct Codegen {
    Arena *arena; // its own
    const struct Program *program;
    Unit *unit;
    const Dialect *dialect;
    const CodegenOptions *options;
    const struct CodegenTarget *target;
    LoweringSettings settings;

    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;      // within a function, always at the end of an open block
    LLVMBuilderRef slot_builder; // stands after the newest slot
    LLVMTypeRef void_type, i1, i8, i16, i32, i64, ptr;
    struct Frame *frame;   // the function being emitted, or null
    bool has_failed;       // an error was reported
    Map library_functions; // those defined in system headers
    bool has_always_inline;
    bool has_coroutines;        // or their builtins
    Location assembly_location; // of the first asm statement, which LLVM's own errors are taken to be about

    struct Features *features; // or null
    struct Globals *globals;
    struct Vtables *vtables;
    struct AliasTypes *alias_types; // null without type-based alias analysis
    struct DebugInfo *debug;        // or null
    struct CxxState *cxx;
    struct Operations *operations; // or null
};

// ---- heap.c: if the options own the heap ----

void heap_take_over(void);
// Spares this thread's next allocations their page faults.
void heap_prepare(const CodegenOptions *options);

// ---- machine.c: from a module to its output ----

LLVMTargetMachineRef machine_create(const char *triple, const char *cpu, const char *features,
                                    int optimization, LLVMRelocMode relocation, LLVMCodeModel model);
const char *machine_host_features(Arena *arena, const CodegenOptions *options); // as LLVM lists them
// For the host, with the options' processor and relocation model.
LLVMTargetMachineRef machine_create_for_host(const Machine *host, const CodegenOptions *options,
                                             int optimization);
void machine_run_passes(Codegen *g, const char *pipeline);
void machine_run_function_passes(Codegen *g, LLVMValueRef function, const char *pipeline);
void machine_exempt_function(Codegen *g, LLVMValueRef function); // from optimisation
// Leaves unoptimised each function with an expression or a switch of thousands of parts. For a fresh module.
void machine_exempt_extreme_functions(Codegen *g);
// The standard pipeline for -O`optimization`; at 0 only what always_inline and coroutines demand.
void machine_optimize(Codegen *g, int optimization);
void machine_inline_small_functions(Codegen *g); // small.c; spares that pipeline much of its work
void machine_inline_small_library_functions(Codegen *g);
void machine_forward_variables(Codegen *g); // its part at -O0
// `bytes` ends with a NUL beyond `size`, and is null if the lowering has failed.
Output machine_output(Codegen *g, OutputForm form);
// parts.c. For the host's processor. Without `parts` there is one output.
Output machine_output_in_parts(Codegen *g, OutputForm form, ObjectParts *parts);
pthread_t machine_start_thread(Unit *unit, void *(*run)(void *), void *argument); // with a deep stack
