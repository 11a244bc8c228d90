// Types and names as a user would write them, for diagnostics and __PRETTY_FUNCTION__.
#pragma once

#include "frontend/text.h"
#include "sema/decl.h"

void print_type(Text *text, const Dialect *dialect, const Type *type); // or any template argument
void print_name(Text *text, const Dialect *dialect, const Decl *decl); // unqualified, with its arguments
void print_qualified_name(Text *text, const Dialect *dialect, const Decl *decl);
void print_signature(Text *text, const Dialect *dialect,
                     const Decl *function); // as g++'s __PRETTY_FUNCTION__
