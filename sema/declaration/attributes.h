// GNU, C++11, CUDA and OpenCL attributes.
#pragma once

#include "sema/core/core.h"

// Sets the flags, the alignment and the values. An argument that is dependent leaves its attribute out.
void apply_attributes(Sema *sema, Decl *decl, const SyntaxAttribute *attributes);
// Applies those that make another type: mode, vector_size, ext_vector_type.
Type *apply_type_attributes(Sema *sema, Type *type, const SyntaxAttribute *attributes);
// Gives an earlier declaration what a later one adds.
void merge_attributes(Sema *sema, Decl *earlier, const Decl *later);
