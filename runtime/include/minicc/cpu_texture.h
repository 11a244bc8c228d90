/* The CPU device's texture unit, as device code calls it. Like cpu_kernel.h, it belongs to version 1 of the
 * image. A texel is four 32-bit channels: floats, or integers if the texture reads those as they are.
 *
 * Every CUDA file reads this one, so parameters have no names that a program's macros could reach. */
#ifndef MINICC_CPU_TEXTURE_H
#define MINICC_CPU_TEXTURE_H

#include "../host_defines.h"

#ifdef __cplusplus
extern "C" {
#endif

enum MiniccTextureShape { MINICC_TEXTURE_1D = 1, MINICC_TEXTURE_2D, MINICC_TEXTURE_3D, MINICC_TEXTURE_CUBE };

/* (result, texture, shape, x, y, z, layer) */
__device__ void __minicc_cpu_texture_sample(unsigned[4], unsigned long long, int, float, float, float, int);

/* The same, and then (detail, is gradient). The detail is a level, or else three steps in x and three in y.
 */
__device__ void __minicc_cpu_texture_sample_level(unsigned[4], unsigned long long, int, float, float, float,
                                                  int, const float *, int);

/* (result, texture, index) */
__device__ void __minicc_cpu_texture_fetch(unsigned[4], unsigned long long, int);

/* (result, texture, x, y, channel): that channel of the four texels that linear filtering would blend. */
__device__ void __minicc_cpu_texture_gather(unsigned[4], unsigned long long, float, float, int);

/* (surface, x, y, z, size, boundary mode): where `size` bytes at byte `x` of a row lie, or null if
 * cudaBoundaryModeZero drops the access. A layer is z. */
__device__ void *__minicc_cpu_surface_address(unsigned long long, int, int, int, int, int);

#ifdef __cplusplus
}
#endif

#endif
