// co_await and co_yield.
#include "sema/coroutine/coroutine.h"

Expr *await_expression(Sema *sema, Expr *operand, const Token *keyword) {
    return is_invalid(operand) ? operand
                               : expr_error(sema, keyword->location, "coroutines are not supported");
}

Expr *yield_expression(Sema *sema, Expr *operand, const Token *keyword) {
    return await_expression(sema, operand, keyword);
}
