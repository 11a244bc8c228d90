// The compiler's own functions and type traits.
#pragma once

#include "sema/core/core.h"

// Declares the builtin function of this name, on first use; null if there is none.
Decl *builtin_lookup(Sema *sema, Identifier *name, Location location);
// Checks a call of a function whose `builtin` is set. The arguments are not yet converted.
Expr *builtin_call(Sema *sema, Decl *function, ExprList arguments, Location location);
// The characters that a constant pointer into a string literal or a constant array points to; or null.
const char *text_of_constant(Sema *sema, Expr *pointer);
// -Wformat, for a call whose arguments have been converted.
void check_format(Sema *sema, const Decl *function, ExprList arguments);

bool is_trait_name(const char *name);
bool is_trait(Sema *sema, const Identifier *name);
Expr *walk_trait(Sema *sema, const SyntaxExpr *syntax);

bool library_runs_on_device(const char *name);
bool builtin_exists(const char *name);
