// The state of one lowering: one Program becomes one LLVM module, for one target.
#pragma once

#include "codegen/lower/target.h"
#include "frontend/base/map.h"
#include "frontend/source/diagnostics.h"

#include <llvm-c/TargetMachine.h>

typedef LIST(LLVMValueRef) ValueList;

typedef enum DebugLevel { DEBUG_NONE, DEBUG_LINES, DEBUG_FULL } DebugLevel; // LINES: for the GPU

// What may differ between the lowerings of one compilation.
typedef struct LoweringSettings {
    const CodegenTarget *target;
    LLVMTargetMachineRef machine; // the lowering disposes of it
    bool optimizes;               // gives LLVM the facts that only its optimiser wants
    LLVMFastMathFlags float_flags;
    DebugLevel debug;
    void *target_state; // for the target's hooks
} LoweringSettings;

struct Codegen {
    Arena *arena; // its own
    const Program *program;
    Unit *unit;
    const Dialect *dialect;
    const CodegenOptions *options;
    const CodegenTarget *target;
    LoweringSettings settings;

    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder; // within a function, always at the end of an open block
    LLVMTypeRef void_type, i1, i8, i16, i32, i64, ptr;
    struct Frame *frame; // the function being emitted, or null
    bool has_failed;     // an error was reported
    bool has_always_inline;
    Location assembly_location; // of the first asm statement, which LLVM's own errors are taken to be about

    struct Globals *globals;
    struct AliasTypes *alias_types; // null without type-based alias analysis
    struct DebugInfo *debug;        // or null
    struct CxxState *cxx;
};

Codegen *lowering_create(const Program *program, const CodegenOptions *options, LoweringSettings settings);
// Emits the roots, the static constructors, and all that they reach.
void lowering_emit_program(Codegen *g);
// Emits the bodies of the functions that were reached since.
void lowering_emit_pending(Codegen *g);
// Completes llvm.used and the debug information, and verifies the module if the options
// ask. No emit_ or global_ function may be called afterwards.
void lowering_finish(Codegen *g);
void lowering_destroy(Codegen *g);

void lowering_add_module_flag(Codegen *g, const char *name, unsigned value);
// Reports an error in the user's program. Two lowerings may do so at once.
void lowering_error(Codegen *g, Location location, const char *format, ...) PRINTF_LIKE(3);
// location_position and recorded_path, which are not themselves safe in two lowerings at once.
Position lowering_position(Codegen *g, Location location);
const char *lowering_recorded_path(Codegen *g, const char *path);

// ---- machine.c: from a module to its output ----

LLVMTargetMachineRef machine_create(const char *triple, const char *cpu, const char *features,
                                    int optimization, LLVMRelocMode relocation, LLVMCodeModel model);
// For x86-64, with the options' processor and relocation model.
LLVMTargetMachineRef machine_create_x86_64(const CodegenOptions *options, int optimization);
void machine_run_passes(Codegen *g, const char *pipeline);
// Leaves unoptimised each function with an expression or a switch of thousands of parts. For a fresh module.
void machine_exempt_extreme_functions(Codegen *g);
// The standard pipeline for -O`optimization`; at 0 only what always_inline demands.
void machine_optimize(Codegen *g, int optimization);
// `bytes` ends with a NUL beyond `size`, and is null if the lowering has failed.
Output machine_output(Codegen *g, OutputForm form);

// Passes the options that LLVM's NVPTX back end needs to LLVMParseCommandLineOptions, and registers that
// back end. codegen_start calls it; codegen/device/ defines it.
void device_start(const CodegenOptions *options);
