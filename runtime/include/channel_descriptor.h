/* cudaCreateChannelDesc<T>(): the texel format of a scalar or vector type. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus

/* A vector's element is its member x; a scalar is its own. */
template <class _T> __host__ __device__ auto __minicc_element(_T *__vector, int) -> decltype(__vector->x);
template <class _T> __host__ __device__ _T __minicc_element(_T *, long);

template <class _T> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    typedef decltype(__minicc_element((_T *)0, 0)) _Element;
    const int __bits = 8 * sizeof(_Element), __count = sizeof(_T) / sizeof(_Element);
    if (__bits > 32 || __count == 3) return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
    const cudaChannelFormatKind __kind = _Element(0.5) > 0  ? cudaChannelFormatKindFloat
                                         : _Element(-1) > 0 ? cudaChannelFormatKindUnsigned
                                                            : cudaChannelFormatKindSigned;
    const int __second = __count > 1 ? __bits : 0, __rest = __count > 2 ? __bits : 0;
    return cudaCreateChannelDesc(__bits, __second, __rest, __rest, __kind);
}

static inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
    return cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat);
}
static inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
static inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
    return cudaCreateChannelDesc(16, 16, 0, 0, cudaChannelFormatKindFloat);
}
static inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
    return cudaCreateChannelDesc(16, 16, 16, 16, cudaChannelFormatKindFloat);
}

#endif
#endif
