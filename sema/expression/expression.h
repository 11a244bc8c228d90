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

Expr *build_cast(Sema *sema, TokenKind spelling, Type *type, Expr *operand, Location location); // `(` for C's
// `is_launch` lets the callee be a kernel.
Expr *build_call(Sema *sema, Expr *callee, ExprList arguments, bool is_launch, Location location);
// The name as found from the global namespace; null if there is none.
Expr *global_name(Sema *sema, Identifier *name, Location location);

// Checks that the function may be used here, and has it defined if the use is evaluated.
bool use_function(Sema *sema, Decl *function, Location location);
// The same for the destructor of a class, or of an array's elements; true for other types.
bool use_destructor(Sema *sema, Type *type, Location location);
bool expr_can_throw(Sema *sema, const Expr *expr);
// Calls `visit` on each direct operand until it returns true, and says whether it did. Statements are not
// entered.
bool expr_any_operand(const Expr *expr, bool (*visit)(void *state, const Expr *operand), void *state);

static inline Type *size_type(const Sema *sema) { return basic_type(sema, TYPE_UNSIGNED_LONG); }
static inline bool is_class(const Expr *expr) { return expr->type->kind == TYPE_RECORD; }
static inline bool is_pointer(const Expr *expr) { return expr->type->kind == TYPE_POINTER; }
static inline bool is_unresolved(const Expr *expr) { return expr->type->kind >= TYPE_OVERLOADS; }
static inline bool is_evaluated(const Sema *sema) { return sema->context.usage != USAGE_UNEVALUATED; }
typedef enum NameUse { USED_AS_VALUE, USED_AS_CALLEE, USED_AS_ADDRESS } NameUse;

Decl *find_deallocator(Sema *sema, Type *type, bool is_array, bool is_global, Location location);
void declare_allocation_functions(Sema *sema);

// Adds what the lookup and the arguments find.
void add_free_functions(Resolution *resolution, Identifier *name, const Lookup *lookup);
Expr *walk_call(Sema *sema, const SyntaxExpr *syntax);

Expr *walk_cast(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_construction(Sema *sema, const SyntaxExpr *syntax);

bool constant_integer(Sema *sema, Expr *expr, Bits *value); // reports if it is not
bool constant_condition(Sema *sema, Expr *expr, bool *value);
bool walk_constant_condition(Sema *sema, const SyntaxExpr *syntax, bool *value);
Expr *walk_constant(Sema *sema, const SyntaxExpr *syntax);
void report_not_constant(Sema *sema, Location location, const char *message,
                         const EvaluationFailure *failure);

Expr *walk_literal(Sema *sema, const SyntaxExpr *syntax);
Expr *expr_string_literal(Sema *sema, const StringLiteral *literal, Location location);
const char *string_of_tokens(Sema *sema, TokenRange tokens);

Expr *walk_member(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_destructor_call(Sema *sema, const SyntaxExpr *member);
Expr *member_object(Sema *sema, Expr *left, bool is_arrow, Location location);
Expr *field_of(Sema *sema, Expr *object, Decl *field,
               Location location); // through bases and anonymous members
Expr *build_member_at(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location);
Expr *walk_offsetof(Sema *sema, const SyntaxExpr *syntax);

Expr *walk_name(Sema *sema, const SyntaxName *name, NameUse use);
// What a lookup found, as a member of `object` if that is set.
Expr *expr_from_lookup(Sema *sema, const Lookup *lookup, const SyntaxName *name, Expr *object);
Expr *this_pointer(Sema *sema, Location location);
Expr *own_object(Sema *sema, Decl *function); // `*this`, with no regard for lambdas

Expr *walk_new(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_delete(Sema *sema, const SyntaxExpr *syntax);

// The same value, no longer a name, a literal, a parenthesis or a bit-field's.
Expr *anonymized(Sema *sema, Expr *expr);
Expr *relabeled(Sema *sema, Expr *expr, Type *type, Category category);
Expr *expr_temporary(Sema *sema, Expr *prvalue);
Expr *expr_binary(Sema *sema, ExprKind kind, TokenKind op, Type *type, Expr *left, Expr *right);
const Decl *bit_field_of(const Expr *expr);

Expr *walk_fold(Sema *sema, const SyntaxExpr *syntax);
Expr *walk_pack_size(Sema *sema, const SyntaxExpr *syntax);

Expr *size_of_type(Sema *sema, Type *type, Location location);
Expr *walk_type_query(Sema *sema, const SyntaxExpr *syntax); // sizeof, alignof, vec_step, noexcept

Expr *walk_typeid(Sema *sema, const SyntaxExpr *syntax);
Expr *build_dynamic_cast(Sema *sema, Type *type, Expr *operand, Location location);

// The bool `truth` as a comparison's result, which is an int in C.
Expr *as_truth_value(Sema *sema, Expr *truth);
Expr *to_pointer_offset(Sema *sema, Expr *integer);
bool is_arithmetic_operand(const Type *type);
// [conv]/5: a class becomes the one integer, enum or pointer that it converts to.
Expr *to_contextual(Sema *sema, Expr *expr, bool (*accepts)(const Type *));
Expr *to_xvalue(Sema *sema, Expr *glvalue);

Expr *walk_throw(Sema *sema, const SyntaxExpr *syntax);

Expr *name_variable(Sema *sema, Decl *variable, Location location);
Expr *expr_function(Sema *sema, Decl *function, Location location);
