// Texture references, which CUDA 12 removed. One is a device variable that holds a texture object: the host's
// copy keeps the settings, and binding sends the device a new object. Part of cuda_runtime.h.
#pragma once

#include "textures.h"

#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03
#define cudaTextureTypeCubemap 0x0c
#define cudaTextureType1DLayered 0xf1
#define cudaTextureType2DLayered 0xf2

template <class _T, int _Geometry = cudaTextureType1D, cudaTextureReadMode _Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
    // The read mode is only in the type, so it is noted on the way to the runtime.
    const textureReference *operator&() const {
        const_cast<texture *>(this)->__read_mode = _Mode;
        return this;
    }
};

// What a fetch gives: the texel, or as many floats.
template <class _T, cudaTextureReadMode _Mode, int = sizeof(_T) / sizeof(__minicc_element((_T *)0, 0))>
struct __minicc_fetched {
    typedef _T __type;
};
template <class _T> struct __minicc_fetched<_T, cudaReadModeNormalizedFloat, 1> {
    typedef float __type;
};
template <class _T> struct __minicc_fetched<_T, cudaReadModeNormalizedFloat, 2> {
    typedef float2 __type;
};
template <class _T> struct __minicc_fetched<_T, cudaReadModeNormalizedFloat, 4> {
    typedef float4 __type;
};

// clang-format off
#define __MINICC_LIST(...) __VA_ARGS__
#define __MINICC_TEXTURE template <class _T, int _Geometry, cudaTextureReadMode _Mode>
#define __MINICC_BY_REFERENCE(name, parameters, ...)                                                            \
    __MINICC_TEXTURE __MINICC_INLINE typename __minicc_fetched<_T, _Mode>::__type name(                         \
        const texture<_T, _Geometry, _Mode> &__texture, __MINICC_LIST parameters) {                             \
        return name<typename __minicc_fetched<_T, _Mode>::__type>(__texture.__object, __VA_ARGS__);             \
    }
__MINICC_BY_REFERENCE(tex1Dfetch, (int __x), __x)
__MINICC_BY_REFERENCE(tex1D, (float __x), __x)
__MINICC_BY_REFERENCE(tex2D, (float __x, float __y), __x, __y)
__MINICC_BY_REFERENCE(tex3D, (float __x, float __y, float __z), __x, __y, __z)
__MINICC_BY_REFERENCE(texCubemap, (float __x, float __y, float __z), __x, __y, __z)
__MINICC_BY_REFERENCE(tex1DLayered, (float __x, int __layer), __x, __layer)
__MINICC_BY_REFERENCE(tex2DLayered, (float __x, float __y, int __layer), __x, __y, __layer)

__MINICC_TEXTURE inline cudaError_t cudaBindTexture(size_t *__offset, const texture<_T, _Geometry, _Mode> &__texture,
        const void *__memory, const cudaChannelFormatDesc &__format, size_t __size = ~0U) {
    return cudaBindTexture(__offset, &__texture, __memory, &__format, __size);
}
__MINICC_TEXTURE inline cudaError_t cudaBindTexture(size_t *__offset, const texture<_T, _Geometry, _Mode> &__texture,
        const void *__memory, size_t __size = ~0U) {
    return cudaBindTexture(__offset, __texture, __memory, cudaCreateChannelDesc<_T>(), __size);
}
__MINICC_TEXTURE inline cudaError_t cudaBindTexture2D(size_t *__offset, const texture<_T, _Geometry, _Mode> &__texture,
        const void *__memory, const cudaChannelFormatDesc &__format, size_t __width, size_t __height, size_t __pitch) {
    return cudaBindTexture2D(__offset, &__texture, __memory, &__format, __width, __height, __pitch);
}
__MINICC_TEXTURE inline cudaError_t cudaBindTexture2D(size_t *__offset, const texture<_T, _Geometry, _Mode> &__texture,
        const void *__memory, size_t __width, size_t __height, size_t __pitch) {
    return cudaBindTexture2D(__offset, __texture, __memory, cudaCreateChannelDesc<_T>(), __width, __height, __pitch);
}
__MINICC_TEXTURE inline cudaError_t cudaBindTextureToArray(const texture<_T, _Geometry, _Mode> &__texture,
        cudaArray_const_t __array, const cudaChannelFormatDesc &__format = cudaChannelFormatDesc()) {
    return cudaBindTextureToArray(&__texture, __array, &__format);
}
__MINICC_TEXTURE inline cudaError_t cudaUnbindTexture(const texture<_T, _Geometry, _Mode> &__texture) {
    return cudaUnbindTexture(&__texture);
}
#undef __MINICC_BY_REFERENCE
#undef __MINICC_TEXTURE
// clang-format on
