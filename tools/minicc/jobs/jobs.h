// One source file, taken through the stages on each of its sides at once.
#pragma once

#include "codegen/codegen.h"
#include "tools/minicc/toolchain/toolchain.h"

#include <semaphore.h>

typedef enum Phase { PHASE_PREPROCESS, PHASE_ANALYZE, PHASE_GENERATE, PHASE_COUNT } Phase;

typedef struct SideJob {
    struct Compilation *compilation;
    Unit *unit;
    bool has_output; // otherwise the side is only checked
    ObjectParts parts;
    Output output;
    double milliseconds[PHASE_COUNT];
} SideJob;

typedef struct Compilation {
    const Options *options;
    Input input;
    PreprocessOptions preprocess;
    CodegenOptions codegen;
    GpuAssembler assembler;
    SideJob *sides; // the host's first, unless text of the device's is asked for; then by architecture
    int side_count;
    sem_t turns; // limits how many device sides run at once
} Compilation;

// The diagnostics stay in the units.
Compilation *compile(const Options *options, const Toolchain *toolchain, FileStore *files, Input input,
                     GpuAssembler assembler);
void compilation_release(Compilation *compilation);
// "host", or the architecture.
const char *side_name(const SideJob *job);

// ---- report.c ----
// The diagnostics of all sides as one list: the first side's in order, then what each later one adds.

typedef struct Report {
    Unit *unit;
    Diagnostic diagnostic;
    Position position;
} Report;

typedef LIST(Report) Reports;

Reports merge_reports(const Compilation *compilation);
// Returns whether none is an error.
bool print_reports(const Options *options, Reports reports);

// ---- coverage.c ----

// Of an input's notes, ".gcno", or of its counts, ".gcda".
const char *coverage_path(const Options *options, Input input, const char *extension);
// The notes will be in `arena`.
Coverage *coverage_create(const Compilation *compilation, const Toolchain *toolchain, Arena *arena);

// ---- dependencies.c ----
// The rules for make that -M and -MD write.

// Names the files that either side read. `target` is used unless -MT gave others.
void append_dependency_rule(const Compilation *compilation, const char *target, Text *out);

// ---- times.c ----
// Where a build's time goes: -ftime-report and --time.

void report_compile_times(const Compilation *compilation);
void report_link_time(const Options *options, double milliseconds);
