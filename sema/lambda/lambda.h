// Lambdas: their closures, captures and conversions.
#pragma once

#include "sema/core/core.h"

Expr *walk_lambda(Sema *sema, const SyntaxExpr *syntax);
Closure *closure_of(const Decl *function); // if it is a lambda's call operator
Type *closure_this_type(const Closure *closure);

bool is_captureless(const Closure *closure);
Header *lambda_header(Sema *sema, const SyntaxLambda *lambda); // null unless it is generic

// ---- Captures ----

// Names an init-capture's variable, or those of its pack, in a scope of slots.
void declare_init_capture(Sema *sema, Scope *scope, const SyntaxCapture *capture, DeclList variables);

// An automatic variable as the current function sees it, which may be through a capture.
Expr *reach_variable(Sema *sema, Decl *variable, Location location);
Expr *reach_this(Sema *sema, Location location);
// Its value is read or discarded, so a lambda need not capture the constant that it is part of.
void note_only_read(const Expr *glvalue);

// ---- The conversion to a function pointer ----

// The function that a generic lambda without captures converts to, given the pointer's type; or null.
Decl *generic_lambda_invoker(Sema *sema, Type *closure, Type *pointer, Location location);
void define_lambda_forwarder(Sema *sema, Decl *function); // the conversion, or the function that it gives
