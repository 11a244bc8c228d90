// Signatures, and calls under them.
#pragma once

#include "codegen/lower/frame.h"

// ---- signature.c ----

typedef struct Prototype {
    Type *result;
    TypeList parameters; // with the hidden ones, and in a variadic call the further arguments
    unsigned fixed_count;
    bool is_variadic;
    bool is_kernel;
} Prototype;

// `decl` is the function if it is known, and `has_this` is for when it is not.
Prototype prototype_of(Codegen *g, const Type *function_type, const Decl *decl, Variant variant,
                       bool has_this);
const Signature *signature_create(Codegen *g, const Prototype *prototype);
// What the convention demands of a function, or of a call.
void signature_add_attributes(Codegen *g, const Signature *signature, LLVMValueRef holder);
LLVMTypeRef passing_result_type(Codegen *g, const Passing *result);
unsigned passing_piece_count(const Passing *passing);
void passing_load_pieces(Codegen *g, const Passing *passing, Place place, LLVMValueRef *pieces);
void passing_store_pieces(Codegen *g, const Passing *passing, Place place, const LLVMValueRef *pieces);

// ---- call.c ----

typedef struct Call {
    const Signature *signature;
    LLVMValueRef callee;
    LLVMValueRef *arguments; // a value for each parameter, or for a record its address
    bool may_throw;
    const Place *destination; // for a result that is a record
} Call;

LLVMValueRef emit_prepared_call(Codegen *g, const Call *call);
// Calls a function directly, given its arguments as in a Call.
LLVMValueRef emit_direct_call(Codegen *g, const Decl *function, Variant variant, LLVMValueRef *arguments);
// A record is built in a temporary, which lives to the end of the full-expression.
LLVMValueRef emit_argument(Codegen *g, const Expr *argument);
// Evaluates `arguments` and appends them to `values`, then calls a function directly with all of those.
LLVMValueRef emit_call_with(Codegen *g, const Decl *function, Variant variant, ValueList *values,
                            ExprList arguments);
LLVMValueRef emit_call(Codegen *g, const Expr *site, const Place *destination);
bool function_may_throw(Codegen *g, const Decl *function);

// ---- wrapper.c ----

// Whether its body is emitted afresh for each call.
bool function_is_wrapper(Codegen *g, const Decl *function);
// Sets the callee and the signature. False within the wrapper itself, whose calls go to the real function.
bool prepare_wrapper_call(Codegen *g, const Expr *site, Call *call);
DeclList forwarded_arguments(Codegen *g); // the current wrapper's variadic ones
const Expr *with_pack_expanded(Codegen *g, const Expr *site);

// ---- search.c ----

LLVMValueRef emit_device_search(Codegen *g, const Expr *site); // null for a call of any other function
