/* The CPU device's texture unit, as device code calls it. Like cpu_kernel.h, it belongs to version 1 of the
 * image. A texel is four 32-bit channels: floats, or integers if the texture reads those as they are. */
#ifndef MINICC_CPU_TEXTURE_H
#define MINICC_CPU_TEXTURE_H

#include "cpu_kernel.h"

#ifdef __cplusplus
extern "C" {
#endif

enum MiniccTextureShape { MINICC_TEXTURE_1D = 1, MINICC_TEXTURE_2D, MINICC_TEXTURE_3D, MINICC_TEXTURE_CUBE };

MINICC_CPU_CALL void __minicc_cpu_texture_sample(unsigned texel[4], unsigned long long texture, int shape,
                                                 float x, float y, float z, int layer);
MINICC_CPU_CALL void __minicc_cpu_texture_fetch(unsigned texel[4], unsigned long long texture, int index);

/* One channel of the four texels that linear filtering would blend. */
MINICC_CPU_CALL void __minicc_cpu_texture_gather(unsigned texel[4], unsigned long long texture, float x,
                                                 float y, int channel);

/* Where `size` bytes at byte `x` of a row lie, or null if cudaBoundaryModeZero drops the access. A layer is
 * z. */
MINICC_CPU_CALL void *__minicc_cpu_surface_address(unsigned long long surface, int x, int y, int z, int size,
                                                   int boundary_mode);

#ifdef __cplusplus
}
#endif

#endif
