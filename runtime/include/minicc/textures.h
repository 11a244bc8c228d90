// Reading textures in kernels. Part of cuda_runtime.h.
#pragma once

#include "cpu_texture.h"

enum __minicc_geometry {
    __minicc_1d = MINICC_TEXTURE_1D,
    __minicc_2d,
    __minicc_3d,
    __minicc_cube,
    __minicc_layered = 8, // added to one of those
    __minicc_linear = 16,
    __minicc_gather = 32, // the channel is added
};

// clang-format off
#define __MINICC_TEX(geometry, instruction, coordinates)                                                   \
    if (_Geometry == (geometry))                                                                           \
        __asm__ volatile(instruction " {%0, %1, %2, %3}, [%4, {" coordinates "}];"                         \
                         : "=r"(__words[0]), "=r"(__words[1]), "=r"(__words[2]), "=r"(__words[3])          \
                         : "l"(__texture), "f"(__x), "f"(__y), "f"(__z), "r"(__index));
#define __MINICC_TEX_ALL(type) {                                                                           \
    __MINICC_TEX(__minicc_linear, "tex.1d.v4." type ".s32", "%8")                                          \
    __MINICC_TEX(__minicc_1d, "tex.1d.v4." type ".f32", "%5")                                              \
    __MINICC_TEX(__minicc_2d, "tex.2d.v4." type ".f32", "%5, %6")                                          \
    __MINICC_TEX(__minicc_3d, "tex.3d.v4." type ".f32", "%5, %6, %7, %7")                                  \
    __MINICC_TEX(__minicc_cube, "tex.cube.v4." type ".f32", "%5, %6, %7, %7")                              \
    __MINICC_TEX(__minicc_layered + __minicc_1d, "tex.a1d.v4." type ".f32", "%8, %5")                      \
    __MINICC_TEX(__minicc_layered + __minicc_2d, "tex.a2d.v4." type ".f32", "%8, %5, %6, %6")              \
    __MINICC_TEX(__minicc_layered + __minicc_cube, "tex.acube.v4." type ".f32", "%8, %5, %6, %7")          \
    __MINICC_TEX(__minicc_gather, "tld4.r.2d.v4." type ".f32", "%5, %6")                                   \
    __MINICC_TEX(__minicc_gather + 1, "tld4.g.2d.v4." type ".f32", "%5, %6")                               \
    __MINICC_TEX(__minicc_gather + 2, "tld4.b.2d.v4." type ".f32", "%5, %6")                               \
    __MINICC_TEX(__minicc_gather + 3, "tld4.a.2d.v4." type ".f32", "%5, %6") }

// `__index` is the layer, or the position in linear memory.
template <class _T, int _Geometry>
__MINICC_INLINE _T __minicc_texel(cudaTextureObject_t __texture, float __x, float __y, float __z, int __index) {
    typedef decltype(__minicc_element((_T *)0, 0)) _Element;
    constexpr bool __is_real = _Element(0.5) > 0;
    static_assert(sizeof(_Element) <= 4 && sizeof(_T) <= 4 * sizeof(_Element), "no texture has texels of this type");
    unsigned __words[4];
    if (__builtin_target_is_gpu()) {
        if (__is_real) __MINICC_TEX_ALL("f32")
        else if (_Element(-1) > 0) __MINICC_TEX_ALL("u32")
        else __MINICC_TEX_ALL("s32")
    } else if (_Geometry >= __minicc_gather) {
        __minicc_cpu_texture_gather(__words, __texture, __x, __y, _Geometry - __minicc_gather);
    } else if (_Geometry == __minicc_linear) {
        __minicc_cpu_texture_fetch(__words, __texture, __index);
    } else {
        __minicc_cpu_texture_sample(__words, __texture, _Geometry % __minicc_layered, __x, __y, __z, __index);
    }
    _T __texel;
    for (unsigned __i = 0; __i < sizeof(_T) / sizeof(_Element); __i++)
        ((_Element *)&__texel)[__i] = __is_real ? (_Element)__uint_as_float(__words[__i]) : (_Element)__words[__i];
    return __texel;
}
#undef __MINICC_TEX_ALL
#undef __MINICC_TEX

// Every texture has one level of detail, so a level or a gradient changes nothing.
#define __MINICC_LIST(...) __VA_ARGS__
#define __MINICC_FETCH(name, geometry, parameters, ...)                                                   \
    template <class _T> __MINICC_INLINE _T name(cudaTextureObject_t __texture, __MINICC_LIST parameters) { \
        return __minicc_texel<_T, geometry>(__texture, __VA_ARGS__);                                      \
    }                                                                                                     \
    template <class _T> __MINICC_INLINE void name(_T *__texel, cudaTextureObject_t __texture, __MINICC_LIST parameters) { \
        *__texel = __minicc_texel<_T, geometry>(__texture, __VA_ARGS__);                                  \
    }
#define __MINICC_SAMPLE(name, geometry, Gradient, parameters, ...)                                 \
    __MINICC_FETCH(name, geometry, parameters, __VA_ARGS__)                                        \
    __MINICC_FETCH(name##Lod, geometry, (__MINICC_LIST parameters, float), __VA_ARGS__)            \
    __MINICC_FETCH(name##Grad, geometry, (__MINICC_LIST parameters, Gradient, Gradient), __VA_ARGS__)
__MINICC_FETCH(tex1Dfetch, __minicc_linear, (int __x), 0, 0, 0, __x)
__MINICC_SAMPLE(tex1D, __minicc_1d, float, (float __x), __x, 0, 0, 0)
__MINICC_SAMPLE(tex2D, __minicc_2d, float2, (float __x, float __y), __x, __y, 0, 0)
__MINICC_SAMPLE(tex3D, __minicc_3d, float4, (float __x, float __y, float __z), __x, __y, __z, 0)
__MINICC_SAMPLE(texCubemap, __minicc_cube, float4, (float __x, float __y, float __z), __x, __y, __z, 0)
__MINICC_SAMPLE(tex1DLayered, __minicc_layered + __minicc_1d, float, (float __x, int __layer), __x, 0, 0, __layer)
__MINICC_SAMPLE(tex2DLayered, __minicc_layered + __minicc_2d, float2, (float __x, float __y, int __layer), __x, __y, 0, __layer)
__MINICC_SAMPLE(texCubemapLayered, __minicc_layered + __minicc_cube, float4, (float __x, float __y, float __z, int __layer), __x, __y, __z, __layer)

template <class _T> __MINICC_INLINE _T tex2Dgather(cudaTextureObject_t __texture, float __x, float __y, int __channel = 0) {
    switch (__channel) {
    case 1: return __minicc_texel<_T, __minicc_gather + 1>(__texture, __x, __y, 0, 0);
    case 2: return __minicc_texel<_T, __minicc_gather + 2>(__texture, __x, __y, 0, 0);
    case 3: return __minicc_texel<_T, __minicc_gather + 3>(__texture, __x, __y, 0, 0);
    default: return __minicc_texel<_T, __minicc_gather>(__texture, __x, __y, 0, 0);
    }
}
template <class _T> __MINICC_INLINE void tex2Dgather(_T *__texel, cudaTextureObject_t __texture, float __x, float __y, int __channel = 0) {
    *__texel = tex2Dgather<_T>(__texture, __x, __y, __channel);
}
#undef __MINICC_SAMPLE
#undef __MINICC_FETCH
// clang-format on
