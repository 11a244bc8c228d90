// What the calls on arrays share with those on textures.
#ifndef MINICC_RUNTIME_API_ARRAY_H
#define MINICC_RUNTIME_API_ARRAY_H

#include "runtime/core/core.h"

static inline TextureBackend textures(void) {
    return minicc_backend.is_gpu ? minicc_gpu_textures() : minicc_cpu_textures();
}

cudaError_t minicc_check_format(struct cudaChannelFormatDesc format);
cudaError_t minicc_array_shape(ArrayShape *shape, cudaArray_const_t array);

#endif
