// The primitives "texel.texture" and "texel.surface" of minicc/textures.h and minicc/surfaces.h.
#pragma once

#include "codegen/target/nvptx/nvptx.h"

LLVMValueRef gpu_expand_texel(Codegen *g, LLVMValueRef call, const void *name);
