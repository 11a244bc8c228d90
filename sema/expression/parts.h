// What the files of this folder share.
#pragma once

#include "sema/expression/expression.h"

// A binary operator, whose result may be a bound member function.
Expr *walk_operation(Sema *sema, const SyntaxExpr *syntax);

// The bit-field whose width decides how the value is promoted, or null. A choice between two has none.
const Decl *bit_field_read_by(const Expr *prvalue);
Expr *string_character(Sema *sema, const Expr *string, uint64_t index);
Expr *expr_void(Sema *sema, Location location);
// Evaluates an object that only served to name `result`.
Expr *after_object(Sema *sema, Expr *object, Expr *result);
// The type in a cast or a sizeof, with the assignments of its variable lengths.
Type *resolve_written_type(Sema *sema, const SyntaxType *syntax, ExprList *lengths);
Expr *after_lengths(Sema *sema, ExprList lengths, Expr *result);
Expr *cplusplus_cast(Sema *sema, TokenKind spelling, Type *type, Expr *operand, Location location);
// [class.protected], for a non-static member of an object of the class `record`.
bool check_protected_object(Sema *sema, const Lookup *lookup, const Decl *member, Access access, Decl *record,
                            Location location);
Expr *destructor_call(Sema *sema, Expr *object, bool may_dispatch, Location location);
bool has_implicit_object(Sema *sema, const Decl *record);
// The conversion functions that `operator T` names in a class.
Lookup lookup_conversion(Sema *sema, Decl *record, const SyntaxName *name);
