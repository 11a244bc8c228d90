// One source file, taken through the stages on each of its sides at once.
#pragma once

#include "tools/minicc/toolchain.h"

typedef enum Phase { PHASE_PREPROCESS, PHASE_ANALYZE, PHASE_GENERATE, PHASE_COUNT } Phase;

typedef struct SideJob {
    const struct Compilation *compilation;
    Unit *unit;
    bool has_output; // otherwise the side is only checked
    Output output;
    double milliseconds[PHASE_COUNT];
} SideJob;

typedef struct Compilation {
    const Options *options;
    Input input;
    PreprocessOptions preprocess;
    CodegenOptions codegen;
    SideJob sides[2]; // the host's first, if there are two
    int side_count;
} Compilation;

Dialect dialect_of(const Options *options, Language language, Side side);
// The diagnostics stay in the units.
Compilation *compile(const Options *options, const Toolchain *toolchain, FileStore *files, Input input);
void compilation_release(Compilation *compilation);
void print_times(const Compilation *compilation);
