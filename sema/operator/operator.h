// The operators, built in and overloaded.
#pragma once

#include "sema/core/core.h"

// ---- Any operator, overloaded or not ----

// An operator as written. Lookup sees the operator functions that precede `position`, or all if it is null.
typedef struct Operator {
    TokenKind op;
    Location location;
    const Token *position;
    bool was_dependent; // so the arguments also find those that come later
    bool is_rewritten;  // it compares the result of a `<=>` with 0, and is not rewritten in turn
} Operator;

static inline Operator operator_of(const SyntaxExpr *syntax, unsigned dependence) {
    return (Operator){syntax->op, syntax->token->location, syntax->token, dependence & DEPENDS_ON_TYPE,
                      false};
}

Expr *apply_prefix(Sema *sema, Operator use, Expr *operand);
Expr *apply_postfix(Sema *sema, Operator use, Expr *operand);
Expr *apply_binary(Sema *sema, Operator use, Expr *left, Expr *right);
Expr *build_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location);
// For operators that are not written, which see every operator function.
Expr *build_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);

// ---- The built-in ones alone ----

Expr *builtin_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *builtin_assignment(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *builtin_increment(Sema *sema, TokenKind op, Expr *operand, bool is_postfix, Location location);
Expr *invalid_operands(Sema *sema, const Expr *left, const Expr *right, Location location);
// Reports what stops an assignment to it.
bool require_modifiable(Sema *sema, Expr *expr, Location location);

// ---- The results of `<=>` ----

// From the strongest; the last is any other type.
typedef enum Ordering { ORDERING_STRONG, ORDERING_WEAK, ORDERING_PARTIAL, ORDERING_OTHER } Ordering;

Type *ordering_type(Sema *sema, Ordering ordering, Location location);
Ordering ordering_of(Sema *sema, const Type *type);
// `less`, `equivalent` or `greater`, as the conditions that are evaluated in turn say. For a partial ordering
// `is_greater` is evaluated too, and `unordered` is what remains.
Expr *ordering_from(Sema *sema, Type *type, Expr *is_equal, Expr *is_less, Expr *is_greater);
Expr *ordering_equal(Sema *sema, Type *type, Location location);

// ---- Vectors. Operands are prvalues unless they are said to be glvalues ----

// `vector.name`, of a glvalue or a prvalue.
Expr *vector_swizzle(Sema *sema, Expr *vector, Identifier *name, Location location);
// One of the two types is a vector, and they differ. Whether the value converts implicitly.
bool vector_converts(Sema *sema, const Expr *value, Type *type);
// Converts, or reports why not.
Expr *vector_convert(Sema *sema, Expr *value, Type *type, bool is_cast);
Expr *vector_convert_elements(Sema *sema, Expr *value, Type *type); // __builtin_convertvector
// `{elements}`, or a dialect's `(type)(elements)`.
Expr *vector_literal(Sema *sema, Type *type, ExprList elements, bool in_braces, Location location);
bool outranks(Type *scalar, const Type *element); // in the order of the arithmetic conversions
