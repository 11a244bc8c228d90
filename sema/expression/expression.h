// Building typed expressions. Every function accepts an invalid operand, and then quietly returns one.
#pragma once

#include "sema/core/core.h"

static inline Type *size_type(const Sema *sema) { return basic_type(sema, TYPE_UNSIGNED_LONG); }
static inline bool is_class(const Expr *expr) { return expr->type->kind == TYPE_RECORD; }
static inline bool is_pointer(const Expr *expr) { return expr->type->kind == TYPE_POINTER; }
static inline bool is_unresolved(const Expr *expr) { return expr->type->kind >= TYPE_OVERLOADS; }
static inline bool is_evaluated(const Sema *sema) { return sema->context.usage != USAGE_UNEVALUATED; }

// ---- From syntax ----

// The one walk. The result may still be an overload set or a braced list.
Expr *walk_expression(Sema *sema, const SyntaxExpr *syntax);
// The same with the packs expanded. False if any is invalid.
bool walk_arguments(Sema *sema, SyntaxList syntax, ExprList *arguments);
// Types with the packs expanded, as the arguments of a trait.
bool walk_types(Sema *sema, SyntaxList syntax, TypeList *types);
Expr *walk_unevaluated(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_literal(Sema *sema, const SyntaxExpr *syntax);
const char *string_of_tokens(Sema *sema, TokenRange tokens);
Expr *walk_cast(Sema *sema, const SyntaxExpr *syntax);

// The type in a cast or a sizeof, with the assignments of its variable lengths.
Type *resolve_written_type(Sema *sema, const SyntaxType *syntax, ExprList *lengths);
// The type in a `new` without its outermost bound, which is given apart; or as it is, and null.
SyntaxType without_outer_bound(Sema *sema, const SyntaxType *syntax, const SyntaxExpr **length);

typedef enum NameUse { USED_AS_VALUE, USED_AS_CALLEE, USED_AS_ADDRESS } NameUse;

Expr *walk_name(Sema *sema, const SyntaxName *name, NameUse use);

// ---- Constants. Those that give a bool report a value that is not constant ----

Expr *walk_constant(Sema *sema, const SyntaxExpr *syntax);
bool walk_integer_constant(Sema *sema, const SyntaxExpr *syntax, Bits *value);
bool walk_constant_condition(Sema *sema, const SyntaxExpr *syntax, bool *value);
Expr *converted_constant(Sema *sema, Type *type, Expr *value); // not yet evaluated
bool constant_integer(Sema *sema, Expr *expr, Bits *value);
bool constant_condition(Sema *sema, Expr *expr, bool *value);
void report_not_constant(Sema *sema, Location location, const char *message,
                         const EvaluationFailure *failure);

// ---- Nodes, made without any check ----

Expr *expr_new(Sema *sema, ExprKind kind, Type *type, Category category, Location location);
Expr *expr_wrap(Sema *sema, ExprKind kind, Type *type, Category category, Expr *left);
Expr *expr_binary(Sema *sema, ExprKind kind, TokenKind op, Type *type, Expr *left, Expr *right);
Expr *expr_integer(Sema *sema, Type *type, Bits value, Location location);
Expr *expr_string(Sema *sema, const char *text, Location location);
Expr *expr_variable(Sema *sema, Decl *variable, Location location);
Expr *expr_address(Sema *sema, Expr *glvalue);
Expr *expr_dereference(Sema *sema, Expr *pointer);
Expr *expr_member(Sema *sema, Expr *object, Decl *field, Location location);
Expr *expr_comma(Sema *sema, Expr *discarded, Expr *result);
Expr *expr_temporary(Sema *sema, Expr *prvalue);
Expr *expr_placeholder(Sema *sema, Type *type, Location location); // std::declval<T>(), never evaluated
Decl *hidden_variable(Sema *sema, Type *type, Location location);
Expr *relabeled(Sema *sema, Expr *expr, Type *type, Category category);
// The same value, no longer a name, a literal, a parenthesis or a bit-field's.
Expr *anonymized(Sema *sema, Expr *expr);

// ---- Questions ----

const Decl *bit_field_of(const Expr *expr); // or null
bool is_null_pointer_constant(Sema *sema, Expr *expr);
bool is_arithmetic_operand(const Type *type);
bool expr_can_throw(Sema *sema, const Expr *expr);
// Calls `visit` on each direct operand until it returns true, and says whether it did. Statements are not
// entered.
bool expr_any_operand(const Expr *expr, bool (*visit)(void *state, const Expr *operand), void *state);

// ---- Standard conversions ----

// Resolves an overload set of one, and refuses any other and a braced list.
Expr *resolved(Sema *sema, Expr *expr);
Expr *to_prvalue(Sema *sema, Expr *expr); // arrays and functions decay; a class is copied
Expr *to_glvalue(Sema *sema, Expr *expr); // materialises a prvalue
Expr *to_xvalue(Sema *sema, Expr *glvalue);
Expr *to_bool(Sema *sema, Expr *expr); // as a condition
Expr *to_void(Sema *sema, Expr *expr);
Expr *to_promoted(Sema *sema, Expr *expr);
Expr *to_variadic_argument(Sema *sema, Expr *expr);
Expr *to_pointer_offset(Sema *sema, Expr *integer);
Expr *to_type(Sema *sema, Expr *prvalue, Type *type); // between scalars, unchecked
// [conv]/5: a class becomes the one integer, enum or pointer that it converts to.
Expr *to_contextual(Sema *sema, Expr *expr, bool (*accepts)(const Type *));
// The bool `truth` as a comparison's result, which is an int in C.
Expr *as_truth_value(Sema *sema, Expr *truth);
Type *common_arithmetic_type(Sema *sema, Type *left, Type *right);

// ---- Names and their use ----

// The name as found from the global namespace; null if there is none.
Expr *global_name(Sema *sema, Identifier *name, Location location);
Expr *name_variable(Sema *sema, Decl *variable, Location location);
Expr *expr_function(Sema *sema, Decl *function, Location location);
Expr *this_pointer(Sema *sema, Location location);
Expr *own_object(Sema *sema, Decl *function); // `*this`, with no regard for lambdas
// Checks that the function may be used here, and has it defined if the use is evaluated.
bool use_function(Sema *sema, Decl *function, Location location);
// The same for the destructor of a class, or of an array's elements; true for other types.
bool use_destructor(Sema *sema, Type *type, Location location);

// ---- Members, casts, calls and allocation ----

Expr *member_object(Sema *sema, Expr *left, bool is_arrow, Location location);
// Through bases and anonymous members.
Expr *field_of(Sema *sema, Expr *object, Decl *field, Location location);
Expr *build_member_at(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location); // `.*` and `->*`
Expr *build_cast(Sema *sema, TokenKind spelling, Type *type, Expr *operand, Location location); // `(` for C's
// `is_launch` lets the callee be a kernel.
Expr *build_call(Sema *sema, Expr *callee, ExprList arguments, bool is_launch, Location location);
// Adds what the lookup and the arguments find.
void add_free_functions(Resolution *resolution, Identifier *name, const Lookup *lookup);
void declare_allocation_functions(Sema *sema);
Decl *find_deallocator(Sema *sema, Type *type, bool is_array, bool is_global, Location location);
