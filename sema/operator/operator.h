// The operators, built in and overloaded.
#pragma once

#include "sema/core/core.h"

Expr *builtin_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
Expr *builtin_increment(Sema *sema, TokenKind op, Expr *operand, bool is_postfix, Location location);
Expr *builtin_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *builtin_assignment(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *build_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location);
TokenKind plain_operator(TokenKind op); // `+` for `+=`; 0 if it is no compound assignment
Type *composite_pointer_type(Sema *sema, Expr *left, Expr *right); // null if there is none

// An operator as written. Lookup sees the operator functions that precede `position`, or all if it is null.
typedef struct Operator {
    TokenKind op;
    Location location;
    const Token *position;
} Operator;

static inline Operator operator_of(const SyntaxExpr *syntax) {
    return (Operator){syntax->op, syntax->token->location, syntax->token};
}

// Reports what stops an assignment to it.
bool require_modifiable(Sema *sema, Expr *expr, Location location);

Expr *invalid_operands(Sema *sema, const Expr *left, const Expr *right, Location location);

// [over.built], for those types that the operands in `resolution` can convert to.
void add_builtin_operators(Resolution *resolution, TokenKind op);

Expr *to_composite_pointer(Sema *sema, Expr *value, Type *type);

Expr *apply_prefix(Sema *sema, Operator use, Expr *operand);
Expr *apply_postfix(Sema *sema, Operator use, Expr *operand);
Expr *apply_binary(Sema *sema, Operator use, Expr *left, Expr *right);
Expr *build_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);

// ---- vector.c ----
// Typing of GNU's and OpenCL's vectors. Operands are prvalues unless they are said to be glvalues.

// At least one operand is a vector. `op` is a plain operator, `&&` and `||` included.
Expr *vector_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *vector_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
// `left op= right` for the glvalue vector `left`, which is known to be modifiable.
Expr *vector_modify(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
// The condition or an arm is a vector.
Expr *vector_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location);
// `vector.name`, of a glvalue or a prvalue.
Expr *vector_swizzle(Sema *sema, Expr *vector, Identifier *name, Location location);

bool outranks(Type *scalar, const Type *element);

// One of the two types is a vector, and they differ. Whether the value converts implicitly.
bool vector_converts(Sema *sema, const Expr *value, Type *type);
// Converts, or reports why not.
Expr *vector_convert(Sema *sema, Expr *value, Type *type, bool is_cast);
// `(type)(elements)` in OpenCL, and `{elements}` for any vector.
Expr *vector_literal(Sema *sema, Type *type, ExprList elements, bool in_braces, Location location);
Expr *vector_convert_elements(Sema *sema, Expr *value, Type *type); // __builtin_convertvector
