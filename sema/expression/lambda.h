// What the files about lambdas share.
#pragma once

#include "sema/expression/parts.h"

typedef struct LambdaState {
    const SyntaxLambda *syntax;
    Decl *record;
    Context outer;   // where the lambda is written, and so where its captures are initialised
    Type *this_type; // what `this` points to in its body
    bool is_closed;  // the closure is laid out, and can gain no capture
    Map invokers;    // by the call operator that each forwards to
} LambdaState;

// Leaves the scope of the init-captures open.
bool capture_explicitly(Sema *sema, Closure *closure);
// For a generic lambda, whose body is analysed only after its closure is laid out.
void capture_mentioned(Sema *sema, Closure *closure);
Decl *closure_member(Sema *sema, Decl *record, Identifier *name, Type *type, FunctionKind kind);
void declare_pointer_conversion(Sema *sema, Closure *closure);
