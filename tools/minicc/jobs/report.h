// The diagnostics of all sides as one list: the first side's in order, then what each later one adds.
#pragma once

#include "tools/minicc/jobs/compile.h"

typedef struct Report {
    Unit *unit;
    Diagnostic diagnostic;
    Position position;
} Report;

typedef LIST(Report) Reports;

Reports merge_reports(const Compilation *compilation);
// Returns whether none is an error.
bool print_reports(const Options *options, Reports reports);
// For -verify: prints how the reports differ from what the source's comments expect, and returns whether they
// agree.
bool verify_reports(const Compilation *compilation, Reports reports);
