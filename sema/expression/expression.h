// Building typed expressions. Every function accepts an invalid operand, and then quietly returns one.
#pragma once

#include "sema/core/core.h"

// The one walk. The result may still be an overload set or a braced list.
Expr *walk_expression(Sema *sema, const SyntaxExpr *syntax);
// The same with the packs expanded. False if any is invalid.
bool walk_arguments(Sema *sema, SyntaxList syntax, ExprList *arguments);
Expr *walk_unevaluated(Sema *sema, const SyntaxExpr *syntax);
bool walk_integer_constant(Sema *sema, const SyntaxExpr *syntax, Bits *value);
// Types with the packs expanded, as the arguments of a trait.
bool walk_types(Sema *sema, SyntaxList syntax, TypeList *types);

Expr *expr_new(Sema *sema, ExprKind kind, Type *type, Category category, Location location);
Expr *expr_wrap(Sema *sema, ExprKind kind, Type *type, Category category, Expr *left);
Expr *expr_integer(Sema *sema, Type *type, Bits value, Location location);
Expr *expr_string(Sema *sema, const char *text, Location location);
Expr *expr_variable(Sema *sema, Decl *variable, Location location);
Expr *expr_address(Sema *sema, Expr *glvalue);
Expr *expr_dereference(Sema *sema, Expr *pointer);
Expr *expr_member(Sema *sema, Expr *object, Decl *field, Location location);
Expr *expr_comma(Sema *sema, Expr *discarded, Expr *result);
Expr *expr_placeholder(Sema *sema, Type *type, Location location); // std::declval<T>(), never evaluated
Decl *hidden_variable(Sema *sema, Type *type, Location location);

// Resolves an overload set of one, and refuses any other and a braced list.
Expr *resolved(Sema *sema, Expr *expr);
Expr *to_prvalue(Sema *sema, Expr *expr); // arrays and functions decay; a class is copied
Expr *to_glvalue(Sema *sema, Expr *expr); // materialises a prvalue
Expr *to_bool(Sema *sema, Expr *expr);    // as a condition
Expr *to_void(Sema *sema, Expr *expr);
Expr *to_promoted(Sema *sema, Expr *expr);
Expr *to_variadic_argument(Sema *sema, Expr *expr);
Expr *to_type(Sema *sema, Expr *prvalue, Type *type); // between scalars, unchecked
Type *common_arithmetic_type(Sema *sema, Type *left, Type *right);
bool is_null_pointer_constant(Sema *sema, Expr *expr);
// Reports what stops an assignment to it.
bool require_modifiable(Sema *sema, Expr *expr, Location location);
bool types_compatible(Sema *sema, Type *left, Type *right);  // C17 6.2.7; in C++, the same
bool is_derived_from(Sema *sema, Type *derived, Type *base); // properly; ignores access and ambiguity

// As an argument or `T x = value` would be.
Expr *copy_initialize(Sema *sema, Type *type, Expr *value);
// As `T x(arguments)` would be; with none, value-initialises.
Expr *direct_initialize(Sema *sema, Type *type, ExprList arguments, Location location);
Expr *build_cast(Sema *sema, TokenKind spelling, Type *type, Expr *operand, Location location); // `(` for C's
Expr *build_unary(Sema *sema, TokenKind op, Expr *operand, Location location);
Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
// `is_launch` lets the callee be a kernel.
Expr *build_call(Sema *sema, Expr *callee, ExprList arguments, bool is_launch, Location location);
// Converts the arguments and adds the default ones. `object` is null unless it has `this`.
Expr *build_function_call(Sema *sema, Decl *function, Expr *object, ExprList arguments, Location location);
// The name as found from the global namespace; null if there is none.
Expr *global_name(Sema *sema, Identifier *name, Location location);
// Declares, without making it visible, the extern "C" function of this name, unless there is one already.
Decl *declare_c_function(Sema *sema, Identifier *name, Type *type, Location location);

// Checks that the function may be used here, and has it defined if the use is evaluated.
bool use_function(Sema *sema, Decl *function, Location location);
// The same for the destructor of a class, or of an array's elements; true for other types.
bool use_destructor(Sema *sema, Type *type, Location location);
bool function_is_noexcept(Sema *sema, Decl *function);
bool expr_can_throw(Sema *sema, const Expr *expr);
// Calls `visit` on each direct operand until it returns true, and says whether it did. Statements are not
// entered.
bool expr_any_operand(const Expr *expr, bool (*visit)(void *state, const Expr *operand), void *state);

// A class's constructors, assignment operators or destructor, with the implicit ones, each settled as to
// is_deleted, is_trivial and its target. Templates and inherited members are left out.
DeclList class_members_named(Sema *sema, Decl *record, Identifier *name);

typedef enum SpecialMember {
    SPECIAL_NONE,
    SPECIAL_DEFAULT_CONSTRUCTOR,
    SPECIAL_COPY_CONSTRUCTOR,
    SPECIAL_MOVE_CONSTRUCTOR,
    SPECIAL_COPY_ASSIGNMENT,
    SPECIAL_MOVE_ASSIGNMENT,
    SPECIAL_DESTRUCTOR,
} SpecialMember;

SpecialMember special_member_kind(const Decl *function);
