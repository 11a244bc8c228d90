// What the files about coroutines share.
#pragma once

#include "sema/coroutine/coroutine.h"

typedef struct CoroutineState {
    Coroutine *tree; // so far only with its `promise` and `frame`; null after an error
    Type *handle;    // std::coroutine_handle<Promise>

} CoroutineState;

// ---- promise.c ----

// Makes the current function a coroutine, if it isn't yet. Null if the keyword can't be used here.
CoroutineState *coroutine_of(Sema *sema, const Token *keyword);
Lookup promise_member(Sema *sema, const char *name);
Expr *call_named(Sema *sema, Decl *object, const char *name, ExprList arguments, Location location);
Expr *call_promise(Sema *sema, const char *name, Expr *argument, Location location); // `argument` may be null
Expr *call_found(Sema *sema, const Lookup *lookup, ExprList arguments, Location location); // with no object

// ---- await.c ----

typedef struct Await {
    Expr *suspension; // all that comes before await_resume()
    Expr *resumption;
} Await;

Await build_await(Sema *sema, Expr *awaitable, bool is_final, const Token *keyword);
