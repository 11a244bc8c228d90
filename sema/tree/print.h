// Types and names as a user would write them, for diagnostics and __PRETTY_FUNCTION__.
#pragma once

#include "frontend/base/base.h"
#include "sema/tree/decl.h"

void print_type(Text *text, const Dialect *dialect, const Type *type); // or any template argument
void print_name(Text *text, const Dialect *dialect, const Decl *decl); // unqualified, with its arguments
void print_qualified_name(Text *text, const Dialect *dialect, const Decl *decl);
// ` [with T = int; int N = 3]`, for a function's own template and those of its classes; or nothing.
void print_template_bindings(Text *text, const Dialect *dialect, const Decl *function);
// As g++'s __PRETTY_FUNCTION__.
void print_signature(Text *text, const Dialect *dialect, const Decl *function);
