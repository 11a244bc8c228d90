// The compiler's own functions and type traits.
#pragma once

#include "sema/core/core.h"

bool builtin_exists(Unit *unit, const char *name); // a function or a trait, for __has_builtin

// ---- Functions ----

// Declares the builtin function of this name, on first use; null if there is none.
Decl *builtin_lookup(Sema *sema, Identifier *name, Location location);
// Checks a call of a function whose `builtin` is set. The arguments are not yet converted.
Expr *builtin_call(Sema *sema, Decl *function, ExprList arguments, Location location);
// The set of the Identifiers of what the devices provide of the C library, which has nothing in long double.
Map library_device_names(Sema *sema);
// -Wformat, for a call whose arguments have been converted.
void check_format(Sema *sema, const Decl *function, ExprList arguments);
// The characters that a constant pointer into a string literal or a constant array points to; or null.
const char *text_of_constant(Sema *sema, Expr *pointer);

// ---- Traits ----

bool is_trait(Sema *sema, const Identifier *name);
Expr *walk_trait(Sema *sema, const SyntaxExpr *syntax);
// The address of a va_list's record. `user` is named if it is no va_list.
Expr *va_list_address(Sema *sema, Expr *list, const char *user);
// In the letters of table.h.
Type *builtin_type(Sema *sema, const char *letters);
