// One texel of an image, whose format is known only at run time. Components travel as four 32-bit words: the
// bits of floats, unless the format holds plain integers.
#pragma once

#include "codegen/lower/opencl/build.h"
#include "runtime/include/minicc/opencl_image.h"

#define IMAGE_FIELD(name) offsetof(MiniccImageDescriptor, name)

LLVMValueRef image_field(Codegen *g, LLVMValueRef image, size_t offset, LLVMTypeRef type);
// `position` is three i32. Outside the image a read gives the border colour, and a write does nothing.
LLVMValueRef texel_read(Codegen *g, LLVMValueRef image, const LLVMValueRef position[3]);
void texel_write(Codegen *g, LLVMValueRef image, const LLVMValueRef position[3], LLVMValueRef components);
