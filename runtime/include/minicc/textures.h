// Reading textures in kernels. Part of cuda_runtime.h.
#pragma once

#include "texel_geometry.h"

// (words, texture, x, y, z, index, geometry, PTX's letter for the type); the last two are constants.
__device__ void __minicc_read_texture(unsigned *, cudaTextureObject_t, float, float, float, int, int,
                                      int) __asm__("device.texture");
// The same, and then a level or two gradients of three floats each, and a constant that says which.
__device__ void __minicc_read_level(unsigned *, cudaTextureObject_t, float, float, float, int, int, int,
                                    const float *, int) __asm__("device.texture_level");

struct __minicc_gradient {
    float __x, __y, __z;
    __device__ __minicc_gradient(float __step) : __x(__step), __y(), __z() {}
    __device__ __minicc_gradient(float2 __step) : __x(__step.x), __y(__step.y), __z() {}
    __device__ __minicc_gradient(float4 __step) : __x(__step.x), __y(__step.y), __z(__step.z) {}
};

// clang-format off
// `__index` is the layer, or the position in linear memory.
template <class _T, int _Geometry, class... _Detail>
__MINICC_INLINE _T __minicc_texel(cudaTextureObject_t __texture, float __x, float __y, float __z, int __index, _Detail... __detail) {
    typedef decltype(__minicc_element((_T *)0, 0)) _Element;
    constexpr bool __is_real = _Element(0.5) > 0;
    static_assert(sizeof(_Element) <= 4 && sizeof(_T) <= 4 * sizeof(_Element), "no texture has texels of this type");
    unsigned __words[4];
    constexpr int __type = __is_real ? 'f' : _Element(-1) > 0 ? 'u' : 's';
    const __minicc_gradient __details[] = {__detail..., 0.0F};
    if (sizeof...(_Detail))
        __minicc_read_level(__words, __texture, __x, __y, __z, __index, _Geometry, __type, &__details->__x, sizeof...(_Detail) == 2);
    else
        __minicc_read_texture(__words, __texture, __x, __y, __z, __index, _Geometry, __type);
    _T __texel;
    for (unsigned __i = 0; __i < sizeof(_T) / sizeof(_Element); __i++)
        ((_Element *)&__texel)[__i] = __is_real ? (_Element)__uint_as_float(__words[__i]) : (_Element)__words[__i];
    return __texel;
}

#define __MINICC_LIST(...) __VA_ARGS__
#define __MINICC_FETCH(name, geometry, place, ...)                                                            \
    template <class _T> __MINICC_INLINE _T name(cudaTextureObject_t __texture, __VA_ARGS__) {                 \
        return __minicc_texel<_T, geometry>(__texture, __MINICC_LIST place);                                  \
    }                                                                                                         \
    template <class _T> __MINICC_INLINE void name(_T *__texel, cudaTextureObject_t __texture, __VA_ARGS__) {  \
        *__texel = __minicc_texel<_T, geometry>(__texture, __MINICC_LIST place);                              \
    }
#define __MINICC_SAMPLE(name, Gradient, geometry, x, y, z, index, ...)                              \
    __MINICC_FETCH(name, geometry, (x, y, z, index), __VA_ARGS__)                                   \
    __MINICC_FETCH(name##Lod, geometry, (x, y, z, index, __level), __VA_ARGS__, float __level)      \
    __MINICC_FETCH(name##Grad, geometry, (x, y, z, index, __dx, __dy), __VA_ARGS__, Gradient __dx, Gradient __dy)
__MINICC_FETCH(tex1Dfetch, __minicc_linear, (0, 0, 0, __x), int __x)
__MINICC_SAMPLE(tex1D, float, __minicc_1d, __x, 0, 0, 0, float __x)
__MINICC_SAMPLE(tex2D, float2, __minicc_2d, __x, __y, 0, 0, float __x, float __y)
__MINICC_SAMPLE(tex3D, float4, __minicc_3d, __x, __y, __z, 0, float __x, float __y, float __z)
__MINICC_SAMPLE(texCubemap, float4, __minicc_cube, __x, __y, __z, 0, float __x, float __y, float __z)
__MINICC_SAMPLE(tex1DLayered, float, __minicc_layered + __minicc_1d, __x, 0, 0, __layer, float __x, int __layer)
__MINICC_SAMPLE(tex2DLayered, float2, __minicc_layered + __minicc_2d, __x, __y, 0, __layer, float __x, float __y, int __layer)
__MINICC_SAMPLE(texCubemapLayered, float4, __minicc_layered + __minicc_cube, __x, __y, __z, __layer, float __x, float __y, float __z, int __layer)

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
#undef __MINICC_LIST
// clang-format on
