// The compiler's own functions and type traits.
#pragma once

#include "sema/core/core.h"

// Declares the builtin function of this name, on first use; null if there is none.
Decl *builtin_lookup(Sema *sema, Identifier *name, Location location);
// Checks a call of a function whose `builtin` is set. The arguments are not yet converted.
Expr *builtin_call(Sema *sema, Decl *function, ExprList arguments, Location location);
// Folds an EXPR_BUILTIN, or a call of a C library function such as strlen or fabs, whose arguments have
// these values; one that is not constant is null. Returns null if the result is not constant.
Constant *builtin_fold(Sema *sema, const Expr *call, Constant *const *arguments, Evaluation mode);
// The characters that a constant pointer into a string literal or a constant array points to; or null.
const char *text_of_constant(Sema *sema, Expr *pointer);
// -Wformat, for a call whose arguments have been converted.
void check_format(Sema *sema, const Decl *function, ExprList arguments);

bool is_trait_name(const char *name);
bool is_trait(Sema *sema, const Identifier *name);
Expr *walk_trait(Sema *sema, const SyntaxExpr *syntax);
