// Typing of GNU's and OpenCL's vectors. Operands are prvalues unless they are said to be glvalues.
#pragma once

#include "sema/core/core.h"

// At least one operand is a vector. `op` is a plain operator, `&&` and `||` included.
Expr *vector_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *vector_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
// `left op= right` for the glvalue vector `left`, which is known to be modifiable.
Expr *vector_modify(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
// The condition or an arm is a vector.
Expr *vector_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location);
// `vector.name`, of a glvalue or a prvalue.
Expr *vector_swizzle(Sema *sema, Expr *vector, Identifier *name, Location location);

// One of the two types is a vector, and they differ. Whether the value converts implicitly.
bool vector_converts(Sema *sema, const Expr *value, Type *type);
// Converts, or reports why not.
Expr *vector_convert(Sema *sema, Expr *value, Type *type, bool is_cast);
// `(type)(elements)` in OpenCL, and `{elements}` for any vector.
Expr *vector_literal(Sema *sema, Type *type, ExprList elements, bool in_braces, Location location);
Expr *vector_convert_elements(Sema *sema, Expr *value, Type *type); // __builtin_convertvector
