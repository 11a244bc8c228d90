// What the driver asks of codegen, and what it gets back.
#pragma once

#include "frontend/base/base.h"

#include <stdbool.h>
#include <stddef.h>

// What host code may assume of floating arithmetic: the parts of gcc's -ffast-math.
typedef enum FloatLiberty {
    FLOAT_FINITE = 1,
    FLOAT_UNSIGNED_ZERO = 2,
    FLOAT_ASSOCIATIVE = 4,
    FLOAT_RECIPROCAL = 8,
    FLOAT_APPROXIMATE = 16,
    FLOAT_LIMITED_COMPLEX = 32,
    FLOAT_CONTRACTED = 64,
    FLOAT_UNSAFE =
        FLOAT_UNSIGNED_ZERO | FLOAT_ASSOCIATIVE | FLOAT_RECIPROCAL | FLOAT_APPROXIMATE | FLOAT_CONTRACTED,
    FLOAT_FAST = FLOAT_UNSAFE | FLOAT_FINITE | FLOAT_LIMITED_COMPLEX,
} FloatLiberty;

typedef enum StackProtector { PROTECT_NONE, PROTECT_BUFFERS, PROTECT_STRONG, PROTECT_ALL } StackProtector;
typedef enum FlowProtection { PROTECT_BRANCHES = 1, PROTECT_RETURNS = 2 } FlowProtection;
typedef enum CodeModel { MODEL_SMALL, MODEL_MEDIUM, MODEL_LARGE } CodeModel;
typedef enum LoadCaching { CACHING_DEFAULT, CACHING_IN_L2, CACHING_EVERYWHERE } LoadCaching;

// One unit's part in --coverage.
typedef struct Coverage {
    const char *directory, *data_path; // the current one; where the program writes its counts
    int gcc_major, gcc_minor;          // of the libgcov that does so
    Text notes;                        // for gcov, once the host side is compiled
} Coverage;

// gcc's options for host code alone.
typedef struct HostCodeOptions {
    unsigned float_liberties; // FloatLiberty
    int stack_protector;      // StackProtector
    int flow_protection;      // FlowProtection
    bool probes_stack;
    bool keeps_frame_pointer;
    bool counts_calls;     // -pg
    bool counts_arcs;      // --coverage
    Coverage *coverage;    // then set for each unit
    bool checks_addresses; // -fsanitize=address
} HostCodeOptions;

typedef struct CodegenOptions {
    const char *source_name;
    const char *unit_tag; // the same on both sides, and different for each object of a program
    int optimization;     // of host code and CPU kernels, 0 to 3; GPU code is always optimised
    bool optimize_size;
    bool debug_info;
    bool line_info; // for the GPU
    bool position_independent;
    bool hidden_visibility;
    bool strict_aliasing;
    bool wrapping_overflow;
    bool fast_math; // --use_fast_math, -cl-fast-relaxed-math; for device code
    bool flush_denormals;
    bool precise_division;
    bool precise_square_root;
    bool fuse_multiply_add;
    bool verify;    // run LLVM's verifier on every module
    bool owns_heap; // the process is the compiler's own, so malloc may be tuned
    bool for_gpu;   // the devices built
    bool for_cpu;
    bool remarks_on_cpu_path;
    bool sanitize_kernels; // the CPU device checks their accesses and barriers
    bool keeps_device_functions;
    bool merges_template_stubs; // -static-global-template-stub=false
    int maximum_registers;
    int load_caching; // LoadCaching
    int code_model;   // CodeModel
    HostCodeOptions host;
    const char *cpu;            // -march, or null for the machine's baseline
    const char *cpu_features;   // as LLVM lists them, on top of the processor's; or null
    const char *libdevice;      // the toolkit's bitcode, or null
    const char *device_runtime; // the toolkit's libcudadevrt.a, or null
    const char *resources;      // the folder libexec/minicc
} CodegenOptions;

typedef enum OutputForm { OUTPUT_IR, OUTPUT_ASSEMBLY, OUTPUT_OBJECT } OutputForm;

// From malloc; the caller frees it. `bytes` is null if errors were reported to the program's unit.
typedef struct Output {
    char *bytes;
    size_t size;
} Output;

// Further objects, which must be linked with a side's first.
typedef struct ObjectParts {
    Output items[3];
    unsigned count;
} ObjectParts;
