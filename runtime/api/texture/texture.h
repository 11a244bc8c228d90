// What the calls on arrays share with those on textures.
#ifndef MINICC_RUNTIME_API_TEXTURE_TEXTURE_H
#define MINICC_RUNTIME_API_TEXTURE_TEXTURE_H

#include "runtime/core/core.h"

cudaError_t minicc_check_format(struct cudaChannelFormatDesc format);
cudaError_t minicc_array_shape(ArrayShape *shape, cudaArray_const_t array);

#endif
