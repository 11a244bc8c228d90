// OpenCL C's rules and builtins.
#pragma once

#include "sema/core/core.h"

#include <stdio.h>

extern const Rules opencl_rules;

// Chooses among the declarations of a user's `overloadable` function; null after an error.
Decl *opencl_choose_overload(Sema *sema, DeclList functions, ExprList arguments, Location location);
// The overloads of one builtin, or with a null name of all.
void opencl_print_builtins(Unit *unit, const char *name, FILE *output);
