// Constant evaluation of the typed tree.
#pragma once

#include "sema/core/core.h"

typedef enum Evaluation {
    EVALUATE_STRICT, // a constant expression of C++; __builtin_is_constant_evaluated() is true
    EVALUATE_FOLD,   // also what C and GNU C fold: address arithmetic and casts, const variables, offsetof
                     // idioms
} Evaluation;

// None of these reports anything; `failure` may be null. Each gives up cheaply on what is plainly not
// constant.

// A prvalue's value, or a glvalue's address.
Constant *evaluate(Sema *sema, Expr *expr, Evaluation mode, EvaluationFailure *failure);
bool evaluate_integer(Sema *sema, Expr *expr, Evaluation mode, Bits *value, EvaluationFailure *failure);
// The value that the variable's initialiser gives it, which may point into the variable itself. Temporaries
// with static storage that the initialiser creates get their `value` too.
Constant *evaluate_initializer(Sema *sema, Decl *variable, Evaluation mode, EvaluationFailure *failure);

// Wraps to the width of an integral type, and extends again as its sign demands.
Bits bits_normalized(const Type *type, Bits value);

// Sema's part: analyses the body or the initialiser now, instantiating it if need be. False if there is none.
bool require_definition(Sema *sema, Decl *decl, Location location);

// Folds an EXPR_BUILTIN, or a call of a C library function such as strlen or fabs, whose arguments have
// these values; one that is not constant is null. Returns null if the result is not constant.
Constant *builtin_fold(Sema *sema, const Expr *call, Constant *const *arguments, Evaluation mode);
