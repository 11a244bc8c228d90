// What the files of opencl/compiler/ share.
#pragma once

#include "codegen/codegen.h"
#include "frontend/preprocessor/preprocessor.h"
#include "opencl/compiler/compiler.h"

typedef struct BuildOptions {
    int version; // of OpenCL C, as 120
    bool is_unoptimized, has_uniform_groups, has_single_constants, flushes_denormals, rounds_correctly;
    bool is_unsafe, is_finite, is_relaxed;
    bool has_no_warnings, warnings_are_errors;
    bool makes_library, enables_link_options;
    Text definitions;
    IncludeFolders folders;
} BuildOptions;

typedef enum OptionStage { FOR_COMPILING = 1, FOR_LINKING = 2 } OptionStage;

// Gives what is wrong with them, or null.
const char *build_options_read(BuildOptions *options, Arena *arena, const char *text, OptionStage stage);

// Null if memory is short.
Binary *binary_create(const Program *program, Output object, uint64_t target, cl_program_binary_type type);
