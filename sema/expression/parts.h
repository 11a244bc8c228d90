// What the files of this folder share.
#pragma once

#include "sema/expression/expression.h"

// ---- The walk of each kind of syntax ----

// A binary operator, whose result may be a bound member function.
Expr *walk_operation(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_call(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_member(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_destructor_call(Sema *sema, const SyntaxExpr *member);
Expr *walk_offsetof(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_construction(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_new(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_delete(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_throw(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_typeid(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_type_query(Sema *sema, const SyntaxExpr *syntax); // sizeof, alignof, vec_step, noexcept
Expr *walk_fold(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_pack_size(Sema *sema, const SyntaxExpr *syntax);

// ---- Values ----

Expr *expr_void(Sema *sema, Location location);
Expr *string_character(Sema *sema, const Expr *string, uint64_t index);
Expr *size_of_type(Sema *sema, Type *type, Location location);
// The bit-field whose width decides how the value is promoted, or null. A choice between two has none.
const Decl *bit_field_read_by(const Sema *sema, const Expr *prvalue);

// ---- Names and members ----

// What a lookup found, as a member of `object` if that is set.
Expr *expr_from_lookup(Sema *sema, const Lookup *lookup, const SyntaxName *name, Expr *object);
// Evaluates an object that only served to name `result`.
Expr *after_object(Sema *sema, Expr *object, Expr *result);
bool has_implicit_object(Sema *sema, const Decl *record);
// [class.protected], for a non-static member of an object of the class `record`.
bool check_protected_object(Sema *sema, const Lookup *lookup, const Decl *member, Access access, Decl *record,
                            Location location);
// The conversion functions that `operator T` names in a class.
Lookup lookup_conversion(Sema *sema, Decl *record, const SyntaxName *name);
Expr *destructor_call(Sema *sema, Expr *object, bool may_dispatch, Location location);

// ---- Casts ----

Expr *after_lengths(Sema *sema, ExprList lengths, Expr *result);
Expr *cplusplus_cast(Sema *sema, TokenKind spelling, Type *type, Expr *operand, Location location);
Expr *build_dynamic_cast(Sema *sema, Type *type, Expr *operand, Location location);

// ---- Allocation ----

// Sets the allocation's `allocator` and `deallocator`, and converts its `placement`.
bool choose_allocator(Sema *sema, Allocation *allocation, bool is_global, Location location);
bool is_destroying_delete(const Decl *function);
// The global one, for an object whose size is not known.
Decl *find_unsized_deallocator(Sema *sema, Type *type, Location location);
