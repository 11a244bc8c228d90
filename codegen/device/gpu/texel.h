// The primitives "texel.texture" and "texel.surface" of minicc/textures.h and minicc/surfaces.h.
#pragma once

#include "codegen/device/gpu/gpu.h"

LLVMValueRef gpu_expand_texel(Codegen *g, LLVMValueRef call, const void *name);
