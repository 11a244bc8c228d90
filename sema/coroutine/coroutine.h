// Coroutines.
#pragma once

#include "sema/core/core.h"

Expr *await_expression(Sema *sema, Expr *operand, const Token *keyword);
Expr *yield_expression(Sema *sema, Expr *operand, const Token *keyword); // which may be a braced list
