// What the files of this folder share.
#pragma once

#include "sema/operator/operator.h"

// An operator as written. Lookup sees the operator functions that precede `position`, or all if it is null.
typedef struct Operator {
    TokenKind op;
    Location location;
    const Token *position;
} Operator;

static inline Operator operator_of(const SyntaxExpr *syntax) {
    return (Operator){syntax->op, syntax->token->location, syntax->token};
}

static inline Type *size_type(const Sema *sema) { return basic_type(sema, TYPE_UNSIGNED_LONG); }
static inline bool is_class(const Expr *expr) { return expr->type->kind == TYPE_RECORD; }
static inline bool is_pointer(const Expr *expr) { return expr->type->kind == TYPE_POINTER; }
static inline bool is_unresolved(const Expr *expr) { return expr->type->kind >= TYPE_OVERLOADS; }
static inline bool is_evaluated(const Sema *sema) { return sema->context.usage != USAGE_UNEVALUATED; }

// A binary operator, whose result may be a bound member function.
Expr *walk_operation(Sema *sema, const SyntaxExpr *syntax);
Expr *apply_prefix(Sema *sema, Operator use, Expr *operand);
Expr *apply_postfix(Sema *sema, Operator use, Expr *operand);
Expr *apply_binary(Sema *sema, Operator use, Expr *left, Expr *right);
// [over.built], for those types that the operands in `resolution` can convert to.
void add_builtin_operators(Resolution *resolution, TokenKind op);
// Adds what the lookup and the arguments find.
void add_free_functions(Resolution *resolution, Identifier *name, const Lookup *lookup);

// The bit-field whose width decides how the value is promoted, or null. A choice between two has none.
const Decl *bit_field_read_by(const Expr *prvalue);
// The same value, no longer a name, a literal, a parenthesis or a bit-field's.
Expr *anonymized(Sema *sema, Expr *expr);
Expr *string_character(Sema *sema, const Expr *string, uint64_t index);
Expr *expr_void(Sema *sema, Location location);
// Evaluates an object that only served to name `result`.
Expr *after_object(Sema *sema, Expr *object, Expr *result);
// The bool `truth` as a comparison's result, which is an int in C.
Expr *as_truth_value(Sema *sema, Expr *truth);
Expr *to_pointer_offset(Sema *sema, Expr *integer);
bool is_arithmetic_operand(const Type *type);
Expr *to_composite_pointer(Sema *sema, Expr *value, Type *type);
Expr *invalid_operands(Sema *sema, const Expr *left, const Expr *right, Location location);
// The type in a cast or a sizeof, with the assignments of its variable lengths.
Type *resolve_written_type(Sema *sema, const SyntaxType *syntax, ExprList *lengths);
Expr *after_lengths(Sema *sema, ExprList lengths, Expr *result);
Expr *cplusplus_cast(Sema *sema, TokenKind spelling, Type *type, Expr *operand, Location location);
// Its value is read or discarded, so a lambda need not capture the constant that it is part of.
void note_only_read(const Expr *glvalue);
// [class.protected], for a non-static member of an object of the class `record`.
bool check_protected_object(Sema *sema, const Lookup *lookup, const Decl *member, Access access, Decl *record,
                            Location location);
Expr *destructor_call(Sema *sema, Expr *object, bool may_dispatch, Location location);
bool has_implicit_object(Sema *sema, const Decl *record);
// The conversion functions that `operator T` names in a class.
Lookup lookup_conversion(Sema *sema, Decl *record, const SyntaxName *name);
