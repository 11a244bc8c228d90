// What the files of sema/opencl/ share.
#pragma once

#include "sema/opencl/builtin_table.h"
#include "sema/opencl/opencl.h"

typedef struct SizedParameter {
    Location location;
    Identifier *type; // size_t or one of its kin
} SizedParameter;

typedef struct OpenclState {
    OpenclTypes types;
    Map overloads;       // from each name that was looked up to its OpenclOverloads
    Map kernel_bodies;   // from a kernel to the plain function that does its work, if it has one
    Map sub_group_users; // the functions that call a builtin of sub-groups
    LIST(SizedParameter) sized_parameters;
    Decl *dynamic_local;
    Decl *group_scratch;
} OpenclState;

OpenclState *opencl_state(Sema *sema);
// Private becomes no qualifier, and constant implies const.
Type *opencl_normalized(Sema *sema, Type *type);

// Checks the conversions and the load that give a value; false after an error.
bool opencl_check_value(Sema *sema, const Expr *value);

// The function that a call of the kernel goes to.
Decl *opencl_kernel_body(Sema *sema, Decl *kernel);
// The address of local memory that is made on first use and kept in `*variable`. `size` may be
// ARRAY_UNBOUNDED.
Expr *opencl_local_memory(Sema *sema, Decl **variable, const char *name, int64_t size, Location location);

// The index of the one best of these function types for the arguments, or one of the two values below.
int opencl_best_overload(Sema *sema, TypeList functions, ExprList arguments);
enum { NO_VIABLE_OVERLOAD = -1, AMBIGUOUS_OVERLOADS = -2 };

// Gives a kernel's size of sub-groups to the functions that depend on it. There must be no recursion.
void opencl_spread_sub_group_sizes(Sema *sema);
// Whether other files may use it.
bool opencl_is_exported(const Sema *sema, const Decl *decl);

Expr *opencl_call_printf(Sema *sema, ExprList arguments, Location location);

// ---- The hooks, which sema/core/rules.h describes ----

void opencl_finish(Sema *sema);
Type *opencl_lookup_type(Sema *sema, Identifier *name);
Type *opencl_specified_type(Sema *sema, Type *type, const SyntaxSpecifiers *specifiers);
Type *opencl_pointee(Sema *sema, Type *pointee);
void opencl_adapt_builtin(Sema *sema, Decl *function);
void opencl_check_declaration(Sema *sema, Decl *decl, const SyntaxSpecifiers *specifiers);
void opencl_check_variable(Sema *sema, Decl *variable, bool is_written);
Expr *opencl_walk_vector_literal(Sema *sema, Type *type, const SyntaxExpr *cast);
Expr *opencl_call_builtin(Sema *sema, Identifier *name, ExprList arguments, Location location);
Expr *opencl_check_expression(Sema *sema, Expr *expr);
bool opencl_check_pointer_conversion(Sema *sema, Type *from, Type *to, bool is_cast, Location location);
bool opencl_scalar_widens(Sema *sema, Type *scalar, const Type *vector, Location location);
