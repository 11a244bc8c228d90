// OpenCL C's rules and builtins. The rest of sema calls these at fixed points, and only for OpenCL.
#pragma once

#include "sema/core/core.h"

#include <stdio.h>

// Lists the kernels and the variables in the program.
void opencl_finish(Sema *sema);

// The builtin type of this name (uint, float4, image2d_t...), once ordinary lookup has failed; or null.
Type *opencl_lookup_type(Sema *sema, Identifier *name);
// Whether the name is a builtin function, once ordinary lookup has failed.
bool opencl_is_builtin(Sema *sema, Identifier *name);
Expr *opencl_call_builtin(Sema *sema, Identifier *name, ExprList arguments, Location location);
// Chooses among the declarations of a user's `overloadable` function; null after an error.
Decl *opencl_choose_overload(Sema *sema, DeclList functions, ExprList arguments, Location location);

// The type that the specifiers name, with their access qualifier applied and their use checked.
Type *opencl_specified_type(Sema *sema, Type *type, const SyntaxSpecifiers *specifiers);
// A pointer's target with its default address space made plain. Private is no qualifier at all.
Type *opencl_pointee(Sema *sema, Type *pointee);
// Whether a pointer may change between these targets' address spaces. Reports why not.
bool opencl_check_pointer_conversion(Sema *sema, Type *from, Type *to, bool is_cast, Location location);
// For each function (which gets its target here), variable (its storage and space), parameter and field, once
// its type and attributes are known.
void opencl_check_declaration(Sema *sema, Decl *decl, const SyntaxSpecifiers *specifiers);
// For every definition, once `initializer` and `value` are set.
void opencl_check_variable(Sema *sema, Decl *variable, bool is_written);
// For each expression that the walk finishes; returns it, or another in its place.
Expr *opencl_check_expression(Sema *sema, Expr *expr);

void opencl_print_builtins(Unit *unit, const char *name, FILE *output);
