// Coroutines.
#pragma once

#include "sema/core/core.h"

Expr *await_expression(Sema *sema, Expr *operand, const Token *keyword);
Expr *yield_expression(Sema *sema, Expr *operand, const Token *keyword);   // which may be a braced list
void emit_coroutine_return(Sema *sema, Expr *value, const Token *keyword); // `value` may be null
// Replaces the function's body with a STMT_COROUTINE.
void finish_coroutine(Sema *sema);
