/* char1 to double4, and dim3. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

/* clang-format off */
#define __MINICC_VECTOR4(name, T, alignment) typedef struct __align__(alignment) name { T x, y, z, w; } name;

/* Two and four elements are aligned to their size, up to 16 bytes. Three are packed. */
#define __MINICC_VECTORS(name, T, alignment2, alignment4)             \
    typedef struct name##1 { T x; } name##1;                          \
    typedef struct __align__(alignment2) name##2 { T x, y; } name##2; \
    typedef struct name##3 { T x, y, z; } name##3;                    \
    __MINICC_VECTOR4(name##4, T, alignment4)

__MINICC_VECTORS(char, signed char, 2, 4)
__MINICC_VECTORS(uchar, unsigned char, 2, 4)
__MINICC_VECTORS(short, short, 4, 8)
__MINICC_VECTORS(ushort, unsigned short, 4, 8)
__MINICC_VECTORS(int, int, 8, 16)
__MINICC_VECTORS(uint, unsigned, 8, 16)
__MINICC_VECTORS(long, long, 16, 16)
__MINICC_VECTORS(ulong, unsigned long, 16, 16)
__MINICC_VECTORS(longlong, long long, 16, 16)
__MINICC_VECTORS(ulonglong, unsigned long long, 16, 16)
__MINICC_VECTORS(float, float, 8, 16)
__MINICC_VECTORS(double, double, 16, 16)
__MINICC_VECTOR4(long4_16a, long, 16)
__MINICC_VECTOR4(long4_32a, long, 32)
__MINICC_VECTOR4(ulong4_16a, unsigned long, 16)
__MINICC_VECTOR4(ulong4_32a, unsigned long, 32)
__MINICC_VECTOR4(longlong4_16a, long long, 16)
__MINICC_VECTOR4(longlong4_32a, long long, 32)
__MINICC_VECTOR4(ulonglong4_16a, unsigned long long, 16)
__MINICC_VECTOR4(ulonglong4_32a, unsigned long long, 32)
__MINICC_VECTOR4(double4_16a, double, 16)
__MINICC_VECTOR4(double4_32a, double, 32)

#undef __MINICC_VECTORS
#undef __MINICC_VECTOR4

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __MINICC_CONSTEXPR constexpr
#else
#define __MINICC_CONSTEXPR
#endif

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __host__ __device__ __MINICC_CONSTEXPR dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1)
        : x(__x), y(__y), z(__z) {}
    __host__ __device__ __MINICC_CONSTEXPR dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
#if __cplusplus >= 201103L
    __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#else
    __host__ __device__ operator uint3() const { uint3 __v = {x, y, z}; return __v; }
#endif
#endif
} dim3;
/* clang-format on */

#undef __MINICC_CONSTEXPR

#endif
