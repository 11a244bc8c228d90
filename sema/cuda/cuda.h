// CUDA's rules. The rest of sema calls these at fixed points, and only when the dialect is CUDA.
#pragma once

#include "sema/core/core.h"

void cuda_start(Sema *sema);
// Prints the deferred errors of what this side emits; drops from the program's roots and `initialized` what
// belongs to the other side; lists the kernels and the device variables, from the unit's definitions.
void cuda_finish(Sema *sema);

// For each declaration of a function, once its attributes are applied and before it is compared with earlier
// ones. For a template this is the function that stands for it, whose type may be null or dependent.
void cuda_assign_target(Sema *sema, Decl *function, const Token *name);
// The two have one name and parameter list. Says whether they are one function, and reports a clash.
bool cuda_is_redeclaration(Sema *sema, Decl *later, Decl *earlier);
// For an explicit specialisation or instantiation, and the instance that it names.
void cuda_check_specialization(Sema *sema, const Decl *written, const Decl *instance);
// After the error for a definition that matches nothing in its class or namespace.
void cuda_note_unmatched(Sema *sema, const Decl *function, Scope *home);
// Once it is merged and its type is known: the rules for kernels.
void cuda_check_function(Sema *sema, Decl *function);
// For an implicit or in-class defaulted special member, from those it would call.
void cuda_infer_target(Sema *sema, Decl *function, DeclList callees);

// Once its attributes are applied and its storage is set, and before it is merged or initialised.
void cuda_place_variable(Sema *sema, Decl *variable, bool is_extern);
// Before a variable is initialised from these arguments.
void cuda_check_arguments(Sema *sema, Decl *variable, ExprList arguments);
// For every definition, once `initializer` and `value` are set. `is_written` if the source has an
// initialiser.
void cuda_check_variable(Sema *sema, Decl *variable, bool is_written);

typedef enum Preference {
    PREFER_NEVER,
    PREFER_WRONG_SIDE,
    PREFER_HOST_DEVICE,
    PREFER_SAME_SIDE,
    PREFER_NATIVE,
} Preference;

// Of a call from the current context.
Preference cuda_preference(Sema *sema, const Decl *callee);
// Whether a PREFER_NEVER callee is still taken if the other candidates leave no best one.
bool cuda_is_last_resort(Sema *sema, const Decl *callee);
// Whether one viable candidate puts the other out of the running before C++ ranks them.
bool cuda_excludes(Sema *sema, const Decl *candidate, const Decl *other);
// "call to X function from Y function", for a candidate that is PREFER_NEVER.
const char *cuda_refusal(Sema *sema, const Decl *callee);
// Asked outside a trial, before "no matching" or "ambiguous" is reported among these candidates. If true, the
// error and its notes go to cuda_defer_error and cuda_defer_note instead.
bool cuda_defers_overload_error(Sema *sema, DeclList candidates);
void cuda_defer_error(Sema *sema, Location location, const char *message);
void cuda_defer_note(Sema *sema, Location location, const char *message);

bool cuda_leaves_body_to_other_side(const Sema *sema); // the current one, which this side never emits
// For each function that is called or named, evaluated or not, after its entry in `uses` is made.
void cuda_use_function(Sema *sema, Decl *function, Location location);
// For a call that is no launch, when the callee is known.
void cuda_check_call(Sema *sema, Decl *function, Location location);
// For each variable with static storage that evaluated code names.
void cuda_use_variable(Sema *sema, Decl *variable, Location location);
// For each glvalue that evaluated code reads or writes.
void cuda_check_access(Sema *sema, const Expr *glvalue, bool is_write);
// The variable on the device to which a local reference is bound, and which a lambda names instead of
// capturing; or null.
Decl *cuda_fixed_referent(const Decl *variable);
// For each capture that a lambda's closure gains.
void cuda_check_capture(Sema *sema, Decl *closure, const Capture *capture);
// For "throw", "try", "typeid", "dynamic_cast" and "variable-length array".
void cuda_check_host_feature(Sema *sema, const char *feature, Location location);

Expr *cuda_walk_launch(Sema *sema, const SyntaxExpr *syntax);
