// Checks and counters in host code, which gcc's libraries serve.
#pragma once

#include "codegen/ir/ir.h"

// ---- address.c: -fsanitize=address ----

// Before the optimiser, so that it keeps the accesses that are to be checked.
void address_mark_functions(Codegen *g);
// After it.
void address_add_checks(Codegen *g);

// ---- coverage.c: --coverage ----

// Counts each arc of each function that has lines, and sets `coverage->notes`. For a module fresh from the
// lowering.
void coverage_add_counters(Codegen *g, Coverage *coverage);
