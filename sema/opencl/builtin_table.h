// The table of OpenCL's builtin functions, and the overloads that its rows expand to.
#pragma once

#include "sema/tree/tree.h"

extern const OpenclRow opencl_rows[];
extern const size_t opencl_row_count;

typedef LIST(OpenclOverload) OpenclOverloads;

// The overloads of one name, or with null of every name, in the unit's version of the language.
OpenclOverloads opencl_expand(OpenclTypes *types, const char *name);
const char *opencl_overload_text(Arena *arena, const OpenclOverload *overload);
