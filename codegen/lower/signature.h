// Signatures: how a target passes what a function takes and returns.
#pragma once

#include "codegen/lower/frame.h"

typedef struct Prototype {
    Type *result;
    TypeList parameters; // with the hidden ones, and in a variadic call the further arguments
    unsigned fixed_count;
    bool is_variadic;
    bool is_kernel;
    FeatureSet features;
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
