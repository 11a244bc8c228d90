// What the files about lambdas share.
#pragma once

#include "sema/lambda/lambda.h"

// A mention of a constant that the lambda would capture by reference, if it were more than read.
typedef struct NamedConstant {
    Decl *variable;
    Expr *twin;
} NamedConstant;

typedef struct LambdaState {
    const SyntaxLambda *syntax;
    Decl *record;
    Context outer;   // where the lambda is written, and so where its captures are initialised
    Type *this_type; // what `this` points to in its body
    bool is_closed;  // the closure is laid out, and can gain no capture
    Map invokers;    // by the call operator that each forwards to
    LIST(NamedConstant) constants;
} LambdaState;

// A null variable stands for `this`. Those that add a capture return null after an error.
Capture *find_capture(const Closure *closure, const Decl *variable);
Capture *add_capture(Sema *sema, Closure *closure, Capture capture, Type *type);
// With no `location` the capture is a guess: it is dropped if it fails, and is checked when it is first used.
Capture *capture_entity(Sema *sema, Closure *closure, Decl *variable, bool by_reference, Location location);
bool is_local_constant(const Decl *variable);

// Leaves the scope of the init-captures open.
bool capture_explicitly(Sema *sema, Closure *closure);
// For a generic lambda, whose body is analysed only after its closure is laid out.
void capture_mentioned(Sema *sema, Closure *closure);
// Once the body is analysed: captures the constants whose addresses it has used.
void capture_bound_constants(Sema *sema, Closure *closure);
Decl *closure_member(Sema *sema, Decl *record, Identifier *name, Type *type, FunctionKind kind);
void declare_pointer_conversion(Sema *sema, Closure *closure);
