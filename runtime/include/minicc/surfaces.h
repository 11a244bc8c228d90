// Reading and writing surfaces in kernels. Part of cuda_runtime.h.
#pragma once

#include "textures.h"

// (words, surface, x, y, z, layer, geometry, size, writes, mode); the last four are constants.
__device__ void __minicc_access_surface(unsigned *, cudaSurfaceObject_t, int, int, int, int, int, int, int,
                                        int) __asm__("device.surface");

// clang-format off
#define __MINICC_SURFACE(mode) __minicc_access_surface(__words, __surface, __x, __y, __z, __z, _Geometry, sizeof(_T), _Writes, mode)

// `__x` counts bytes, and `__z` is also the layer.
template <class _T, int _Geometry, bool _Writes>
__MINICC_INLINE _T __minicc_surface(_T __texel, cudaSurfaceObject_t __surface, int __x, int __y, int __z,
                                    cudaSurfaceBoundaryMode __mode) {
    static_assert(sizeof(_T) <= 16 && !(sizeof(_T) & (sizeof(_T) - 1)), "no surface has texels of this size");
    unsigned __words[4] = {};
    __builtin_memcpy(__words, &__texel, sizeof(_T));
    if (__mode == cudaBoundaryModeZero) __MINICC_SURFACE(cudaBoundaryModeZero);
    else if (__mode == cudaBoundaryModeClamp) __MINICC_SURFACE(cudaBoundaryModeClamp);
    else __MINICC_SURFACE(cudaBoundaryModeTrap);
    __builtin_memcpy((void *)&__texel, __words, sizeof(_T));
    return __texel;
}

#define __MINICC_SURFACE_CALLS(name, geometry, y, z, ...)                                                            \
    template <class _T> __MINICC_INLINE _T name##read(cudaSurfaceObject_t __surface, __VA_ARGS__,                    \
                                                      cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {       \
        return __minicc_surface<_T, geometry, false>(_T(), __surface, __x, y, z, __mode);                            \
    }                                                                                                                \
    template <class _T> __MINICC_INLINE void name##read(_T *__texel, cudaSurfaceObject_t __surface, __VA_ARGS__,     \
                                                        cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {     \
        *__texel = __minicc_surface<_T, geometry, false>(_T(), __surface, __x, y, z, __mode);                        \
    }                                                                                                                \
    template <class _T> __MINICC_INLINE void name##write(_T __texel, cudaSurfaceObject_t __surface, __VA_ARGS__,     \
                                                         cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {    \
        __minicc_surface<_T, geometry, true>(__texel, __surface, __x, y, z, __mode);                                 \
    }
__MINICC_SURFACE_CALLS(surf1D, __minicc_1d, 0, 0, int __x)
__MINICC_SURFACE_CALLS(surf2D, __minicc_2d, __y, 0, int __x, int __y)
__MINICC_SURFACE_CALLS(surf3D, __minicc_3d, __y, __z, int __x, int __y, int __z)
__MINICC_SURFACE_CALLS(surf1DLayered, __minicc_layered + __minicc_1d, 0, __layer, int __x, int __layer)
__MINICC_SURFACE_CALLS(surf2DLayered, __minicc_layered + __minicc_2d, __y, __layer, int __x, int __y, int __layer)
__MINICC_SURFACE_CALLS(surfCubemap, __minicc_layered + __minicc_2d, __y, __face, int __x, int __y, int __face)
__MINICC_SURFACE_CALLS(surfCubemapLayered, __minicc_layered + __minicc_2d, __y, __face, int __x, int __y, int __face)
// clang-format on
