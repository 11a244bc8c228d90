// -verify: comments in the source say which diagnostics are due, in clang's notation.
#pragma once

#include "tools/minicc/jobs/jobs.h"

// Prints how the reports differ from what the comments expect, and returns whether they agree.
bool verify_reports(const Compilation *compilation, Reports reports);
