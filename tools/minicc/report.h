// The diagnostics of both sides as one list: the host's in order, then those that only the device raised.
#pragma once

#include "tools/minicc/compile.h"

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
