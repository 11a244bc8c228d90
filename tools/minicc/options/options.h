// What the command line asks for.
#pragma once

#include "codegen/options/options.h"
#include "frontend/preprocessor/preprocessor.h"

#include <stdio.h>

typedef LIST(const char *) Strings;

typedef enum Language {
    LANGUAGE_UNKNOWN,
    LANGUAGE_C,
    LANGUAGE_CPLUSPLUS,
    LANGUAGE_CUDA,
    LANGUAGE_OPENCL,
    LANGUAGE_LINKER_FILE,
    LANGUAGE_LINKER_FLAG,
} Language;

// If several are asked for, the later one in this list wins.
typedef enum Stage {
    STAGE_LINK,
    STAGE_RELOCATABLE,
    STAGE_ARCHIVE,
    STAGE_DEVICE_LINK,
    STAGE_OBJECT,
    STAGE_ASSEMBLY,
    STAGE_PTX,
    STAGE_SYNTAX,
    STAGE_PREPROCESS,
    STAGE_DEPENDENCIES,
} Stage;

typedef enum Query {
    QUERY_NONE,
    QUERY_HELP,
    QUERY_VERSION,
    QUERY_BUILTINS,
    QUERY_TOOLKIT,
    QUERY_ARCHITECTURES,
    QUERY_GCC_VERSION,
    QUERY_MACHINE,
    QUERY_COMMANDS
} Query;
typedef enum ColorChoice { COLOR_ON_TERMINAL, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

// For an option whose default depends on others.
typedef enum Answer { ANSWER_NONE, ANSWER_YES, ANSWER_NO } Answer;

static inline bool answer_or(Answer answer, bool otherwise) {
    return answer == ANSWER_NONE ? otherwise : answer == ANSWER_YES;
}

// Sources, and what the linker takes in order with them.
typedef struct Input {
    const char *text;
    Language language;
} Input;

typedef struct DependencyOptions {
    bool beside_output; // -MD
    bool omits_system_headers;
    bool adds_phony_targets;
    const char *file;
    Strings targets; // ready for make
} DependencyOptions;

typedef struct VerifyOptions {
    Strings prefixes; // none unless -verify is given
    bool ignores_unexpected[SEVERITY_ERROR + 1];
} VerifyOptions;

typedef struct LinkOptions {
    Strings folders;
    const char *linker, *archiver;
    bool is_shared, is_static, no_pie, static_libstdcxx, static_libgcc;
    bool no_start_files, no_default_libraries, no_cuda_library;
} LinkOptions;

typedef struct Standard {
    int year;
    bool strict;
} Standard;

typedef LIST(Architecture) Architectures;

// Code for one GPU, which ptxas makes from a side's PTX.
typedef struct MachineCode {
    Architecture side, gpu;
} MachineCode;

typedef LIST(MachineCode) MachineCodes;

// What one -gencode or --offload-arch names.
typedef struct CodeRequest {
    const char *architecture;
    Strings codes;
} CodeRequest;

typedef struct ArchitectureOptions {
    Strings of_arch; // the values of -arch, of which the last counts
    Strings of_code; // the names in -code
    LIST(CodeRequest) gathered;
    // Once the command line is read:
    Architectures chosen; // from the oldest
    MachineCodes machine_codes;
} ArchitectureOptions;

typedef enum DeviceForm { DEVICE_PTX, DEVICE_CUBIN, DEVICE_FATBIN } DeviceForm;

typedef struct MachineCodeOptions {
    DeviceForm form;              // of what STAGE_PTX writes
    const char *reporting_option; // one that asks for ptxas's messages, or null
    Strings ptxas_options;
    bool keeps_files;
    const char *keep_folder;
} MachineCodeOptions;

// --use_fast_math decides only what no option of its own has.
typedef struct DeviceMathOptions {
    Answer flushes_denormals, precise_division, precise_square_root, fuses;
    bool is_finite, is_relaxed, rounds_correctly; // OpenCL's
} DeviceMathOptions;

// -Ofast decides only what no option of its own has.
typedef struct HostMathOptions {
    bool is_fastest;
    unsigned granted, withdrawn; // FloatLiberty
    bool never_contracts;
} HostMathOptions;

// As written; each is null if it wasn't.
typedef struct ProcessorChoice {
    const Machine *machine;                     // --target
    struct OptionUse *architecture, *processor; // -march and -mcpu
    LIST(struct OptionUse *) features;
} ProcessorChoice;

typedef struct Options {
    Arena *arena;
    bool as_nvcc;                        // run under that name
    bool is_for_host_compiler;           // the option being read is, through -Xcompiler
    const struct Option *last_forwarded; // another tool's option that may get more values, or null
    unsigned response_file_count;
    Strings
        words; // the command line, with each value joined to its option where gcc would not expect it apart
    Query query;
    const char *builtin_name;
    bool verbose, shows_nvcc_steps, time_report, openmp;
    const char *time_file;
    int thread_limit; // or 0
    ColorChoice color;

    LIST(Input) inputs;
    Language language; // of the inputs that follow
    const char *output, *output_folder;
    Stage stage;
    bool emit_llvm, no_line_markers, print_macros, host_only, device_only, runs;
    Strings run_arguments;

    Dialect dialect; // what doesn't depend on the input
    Standard c_standard, cplusplus_standard;
    int opencl_standard;
    ArchitectureOptions architectures;
    MachineCodeOptions machine_code;
    DeviceMathOptions device_math;
    HostMathOptions host_math;
    Answer host_unsigned_char, device_unsigned_char, aligned_new;
    Strings no_builtin_names;
    ProcessorChoice processor;

    Text definitions;
    Strings prefix_maps;
    Strings quoted_folders, user_folders, system_folders, late_folders, forced_includes;
    bool no_standard_includes, no_cplusplus_includes, no_cuda_includes;
    const char *cuda_path, *gcc_folder, *libstdcxx_headers, *host_compiler;

    DiagnosticOptions diagnostics;
    bool warning_was_named[WARNING_COUNT];
    CodegenOptions codegen;
    DependencyOptions dependencies;
    VerifyOptions verify;
    LinkOptions link;
} Options;

// Ends the process if the command line is wrong.
void parse_command_line(Options *options, Arena *arena, int count, char **arguments);
// Returns them in the form of `words`.
Strings apply_arguments(Options *options, Strings arguments);
void print_help(FILE *stream);
Language language_of_path(const char *path);

static inline bool is_cross(const Options *options) { return options->dialect.machine != NATIVE_MACHINE; }

static inline bool is_source(Language language) { return language < LANGUAGE_LINKER_FILE; }

// ---- words.c ----

bool take_prefix(const char **text, const char *prefix);
// Whether the word is among the names, which are separated by spaces.
bool is_listed(const char *word, const char *names);
// Cuts at the separators that aren't in quotes, in brackets or after a backslash.
Strings split_list(Arena *arena, const char *text, const char *separators);
// The options that nvcc would hand to another tool: it cuts them at commas, and its shell at spaces, and both
// take their quotes off.
Strings split_forwarded(Arena *arena, const char *text);
// Reads words as a shell would quote them, but expands nothing.
Strings read_response_file(Arena *arena, const char *path);
const char *quote_for_make(Arena *arena, const char *path);

// ---- architecture.c ----
// Which GPU architectures the options ask for. Each gets a device side of its own.

bool is_architecture_name(const char *name);
// "90a" for sm_90a.
const char *architecture_digits(Arena *arena, Architecture architecture);
// Fills in `chosen` and `machine_codes`, once all options are read.
void choose_architectures(Options *options);
void print_architectures(void);
