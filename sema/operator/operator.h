// The parts of the expression walk that live in files of their own.
#pragma once

#include "sema/overload/overload.h"

Expr *walk_literal(Sema *sema, const SyntaxExpr *syntax);
Expr *expr_string_literal(Sema *sema, const StringLiteral *literal, Location location);
const char *string_of_tokens(Sema *sema, TokenRange tokens);

typedef enum NameUse { USED_AS_VALUE, USED_AS_CALLEE, USED_AS_ADDRESS } NameUse;
Expr *walk_name(Sema *sema, const SyntaxName *name, NameUse use);
Expr *name_variable(Sema *sema, Decl *variable, Location location);
Expr *name_bound_bit_field(Sema *sema, Decl *part, Location location); // a structured binding's
Expr *expr_function(Sema *sema, Decl *function, Location location);
// What a lookup found, as a member of `object` if that is set.
Expr *expr_from_lookup(Sema *sema, const Lookup *lookup, const SyntaxName *name, Expr *object);
Expr *this_pointer(Sema *sema, Location location);
Expr *own_object(Sema *sema, Decl *function); // `*this`, with no regard for lambdas

Expr *walk_member(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_destructor_call(Sema *sema, const SyntaxExpr *member);
Expr *member_object(Sema *sema, Expr *left, bool is_arrow, Location location);
Expr *field_of(Sema *sema, Expr *object, Decl *field,
               Location location); // through bases and anonymous members
Expr *build_member_at(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *walk_offsetof(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_call(Sema *sema, const SyntaxExpr *syntax);

Expr *builtin_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
Expr *builtin_increment(Sema *sema, TokenKind op, Expr *operand, bool is_postfix, Location location);
Expr *builtin_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *builtin_assignment(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *build_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location);
TokenKind plain_operator(TokenKind op); // `+` for `+=`; 0 if it is no compound assignment
bool is_comparison(TokenKind op);
Type *composite_pointer_type(Sema *sema, Expr *left, Expr *right); // null if there is none
// [conv]/5: a class becomes the one integer, enum or pointer that it converts to.
Expr *to_contextual(Sema *sema, Expr *expr, bool (*accepts)(const Type *));
Expr *to_xvalue(Sema *sema, Expr *glvalue);
Expr *relabeled(Sema *sema, Expr *expr, Type *type, Category category);
Expr *expr_temporary(Sema *sema, Expr *prvalue);
Expr *expr_binary(Sema *sema, ExprKind kind, TokenKind op, Type *type, Expr *left, Expr *right);
Expr *size_of_type(Sema *sema, Type *type, Location location);
const Decl *bit_field_of(const Expr *expr);
bool constant_integer(Sema *sema, Expr *expr, Bits *value); // reports if it is not
bool constant_condition(Sema *sema, Expr *expr, bool *value);
bool walk_constant_condition(Sema *sema, const SyntaxExpr *syntax, bool *value);
Expr *walk_constant(Sema *sema, const SyntaxExpr *syntax);
void report_not_constant(Sema *sema, Location location, const char *message,
                         const EvaluationFailure *failure);

Expr *walk_cast(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_construction(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_type_query(Sema *sema, const SyntaxExpr *syntax); // sizeof, alignof, vec_step, noexcept
Expr *walk_typeid(Sema *sema, const SyntaxExpr *syntax);
Expr *build_dynamic_cast(Sema *sema, Type *type, Expr *operand, Location location);
Expr *walk_throw(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_new(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_delete(Sema *sema, const SyntaxExpr *syntax);
Decl *find_deallocator(Sema *sema, Type *type, bool is_array, bool is_global, Location location);
void declare_allocation_functions(Sema *sema);
Expr *walk_fold(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_pack_size(Sema *sema, const SyntaxExpr *syntax);

Expr *walk_lambda(Sema *sema, const SyntaxExpr *syntax);
// An automatic variable as the current function sees it, which may be through a capture.
Expr *reach_variable(Sema *sema, Decl *variable, Location location);
Expr *reach_this(Sema *sema, Location location);
Closure *closure_of(const Decl *function); // if it is a lambda's call operator
Type *closure_this_type(const Closure *closure);
void define_lambda_forwarder(Sema *sema, Decl *function);
// The function that a generic lambda without captures converts to, given the pointer's type; or null.
Decl *generic_lambda_invoker(Sema *sema, Type *closure, Type *pointer, Location location);
