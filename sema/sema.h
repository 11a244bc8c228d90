// From a unit's tokens to its typed tree.
#pragma once

#include "sema/tree/tree.h"

#include <stdio.h>

// Reports errors to the unit; the result is fit for codegen only if there were none.
Program *sema_analyze(Unit *unit, TokenRange tokens);
bool sema_has_builtin(Unit *unit, const char *name);
bool sema_has_attribute(const char *name);
void sema_print_opencl_builtins(Unit *unit, const char *name, FILE *output);
