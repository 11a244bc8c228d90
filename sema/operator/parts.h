// What the files of this folder share.
#pragma once

#include "sema/operator/operator.h"

Expr *builtin_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
Expr *builtin_three_way(Sema *sema, Expr *left, Expr *right, Location location); // of prvalues
TokenKind plain_operator(TokenKind op); // `+` for `+=`; 0 if it is no compound assignment
Type *composite_pointer_type(Sema *sema, Expr *left, Expr *right); // null if there is none
Expr *to_composite_pointer(Sema *sema, Expr *value, Type *type);
// [over.built], for those types that the operands in `resolution` can convert to.
void add_builtin_operators(Resolution *resolution, TokenKind op);

// ---- Vectors ----

// At least one operand is a vector. `op` is a plain operator, `&&` and `||` included.
Expr *vector_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *vector_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
// `left op= right` for the glvalue vector `left`, which is known to be modifiable.
Expr *vector_modify(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
// The condition or an arm is a vector.
Expr *vector_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location);
