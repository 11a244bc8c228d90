// Reading and writing surfaces in kernels. Part of cuda_runtime.h.
#pragma once

#include "textures.h"

// The GPU has an instruction for each direction, geometry, size and boundary mode.
// clang-format off
#define __MINICC_SURFACE_MODES(name, rest, ...)                                                \
    if (__mode == cudaBoundaryModeZero) __asm__ volatile(name ".zero " rest __VA_ARGS__);      \
    else if (__mode == cudaBoundaryModeClamp) __asm__ volatile(name ".clamp " rest __VA_ARGS__); \
    else __asm__ volatile(name ".trap " rest __VA_ARGS__);
#define __MINICC_SURFACE_SIZE(size, name, place, data)                                                           \
    if (sizeof(_T) == size && _Writes) {                                                                         \
        __MINICC_SURFACE_MODES("sust.b." name, place ", " data ";", : __MINICC_SURFACE_DATA : __MINICC_SURFACE_PLACE) \
    } else if (sizeof(_T) == size) {                                                                             \
        __MINICC_SURFACE_MODES("suld.b." name, data ", " place ";", : __MINICC_SURFACE_DATA : __MINICC_SURFACE_PLACE) \
    }
#define __MINICC_SURFACE_DATA "+h"(__narrow), "+r"(__words[0]), "+r"(__words[1]), "+r"(__words[2]), "+r"(__words[3])
#define __MINICC_SURFACE_PLACE "l"(__surface), "r"(__x), "r"(__y), "r"(__z) : "memory"
#define __MINICC_SURFACE(geometry, name, coordinates)                                      \
    if (_Geometry == (geometry)) {                                                         \
        __MINICC_SURFACE_SIZE(1, name ".b8", "[%5, {" coordinates "}]", "{%0}")            \
        __MINICC_SURFACE_SIZE(2, name ".b16", "[%5, {" coordinates "}]", "{%0}")           \
        __MINICC_SURFACE_SIZE(4, name ".b32", "[%5, {" coordinates "}]", "{%1}")           \
        __MINICC_SURFACE_SIZE(8, name ".v2.b32", "[%5, {" coordinates "}]", "{%1, %2}")    \
        __MINICC_SURFACE_SIZE(16, name ".v4.b32", "[%5, {" coordinates "}]", "{%1, %2, %3, %4}") \
    }

// `__x` counts bytes, and `__z` is also the layer.
template <class _T, int _Geometry, bool _Writes>
__MINICC_INLINE _T __minicc_surface(_T __texel, cudaSurfaceObject_t __surface, int __x, int __y, int __z,
                                    cudaSurfaceBoundaryMode __mode) {
    static_assert(sizeof(_T) <= 16 && !(sizeof(_T) & (sizeof(_T) - 1)), "no surface has texels of this size");
    if (__builtin_target_is_gpu()) {
        unsigned short __narrow = 0;
        unsigned __words[4] = {};
        void *__data = sizeof(_T) < 4 ? (void *)&__narrow : (void *)__words;
        __builtin_memcpy(__data, &__texel, sizeof(_T));
        __MINICC_SURFACE(__minicc_1d, "1d", "%6")
        __MINICC_SURFACE(__minicc_2d, "2d", "%6, %7")
        __MINICC_SURFACE(__minicc_3d, "3d", "%6, %7, %8, %8")
        __MINICC_SURFACE(__minicc_layered + __minicc_1d, "a1d", "%8, %6")
        __MINICC_SURFACE(__minicc_layered + __minicc_2d, "a2d", "%8, %6, %7, %7")
        __builtin_memcpy((void *)&__texel, __data, sizeof(_T));
    } else if (void *__place = __minicc_cpu_surface_address(__surface, __x, __y, __z, sizeof(_T), __mode)) {
        __builtin_memcpy(_Writes ? __place : (void *)&__texel, _Writes ? (void *)&__texel : __place, sizeof(_T));
    }
    return __texel;
}

#define __MINICC_SURFACE_CALLS(name, geometry, parameters, ...)                                           \
    template <class _T>                                                                                   \
    __MINICC_INLINE _T name##read(cudaSurfaceObject_t __surface, __MINICC_LIST parameters,                \
                                  cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {                \
        return __minicc_surface<_T, geometry, false>(_T(), __surface, __VA_ARGS__, __mode);               \
    }                                                                                                     \
    template <class _T>                                                                                   \
    __MINICC_INLINE void name##read(_T *__texel, cudaSurfaceObject_t __surface, __MINICC_LIST parameters, \
                                    cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {              \
        *__texel = __minicc_surface<_T, geometry, false>(_T(), __surface, __VA_ARGS__, __mode);           \
    }                                                                                                     \
    template <class _T>                                                                                   \
    __MINICC_INLINE void name##write(_T __texel, cudaSurfaceObject_t __surface, __MINICC_LIST parameters, \
                                     cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {             \
        __minicc_surface<_T, geometry, true>(__texel, __surface, __VA_ARGS__, __mode);                    \
    }
__MINICC_SURFACE_CALLS(surf1D, __minicc_1d, (int __x), __x, 0, 0)
__MINICC_SURFACE_CALLS(surf2D, __minicc_2d, (int __x, int __y), __x, __y, 0)
__MINICC_SURFACE_CALLS(surf3D, __minicc_3d, (int __x, int __y, int __z), __x, __y, __z)
__MINICC_SURFACE_CALLS(surf1DLayered, __minicc_layered + __minicc_1d, (int __x, int __layer), __x, 0, __layer)
__MINICC_SURFACE_CALLS(surf2DLayered, __minicc_layered + __minicc_2d, (int __x, int __y, int __layer), __x, __y, __layer)
__MINICC_SURFACE_CALLS(surfCubemap, __minicc_layered + __minicc_2d, (int __x, int __y, int __face), __x, __y, __face)
__MINICC_SURFACE_CALLS(surfCubemapLayered, __minicc_layered + __minicc_2d, (int __x, int __y, int __face), __x, __y, __face)
// clang-format on
