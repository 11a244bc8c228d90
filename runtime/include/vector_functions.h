/* make_char1 to make_double4. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

/* clang-format off */
#define __MINICC_MAKE(V, parameters, ...) \
    static __inline__ __host__ __device__ V make_##V parameters { V __v = {__VA_ARGS__}; return __v; }
#define __MINICC_MAKE4(V, T) __MINICC_MAKE(V, (T __x, T __y, T __z, T __w), __x, __y, __z, __w)
#define __MINICC_MAKE_ALL(name, T)                               \
    __MINICC_MAKE(name##1, (T __x), __x)                         \
    __MINICC_MAKE(name##2, (T __x, T __y), __x, __y)             \
    __MINICC_MAKE(name##3, (T __x, T __y, T __z), __x, __y, __z) \
    __MINICC_MAKE4(name##4, T)

__MINICC_MAKE_ALL(char, signed char)
__MINICC_MAKE_ALL(uchar, unsigned char)
__MINICC_MAKE_ALL(short, short)
__MINICC_MAKE_ALL(ushort, unsigned short)
__MINICC_MAKE_ALL(int, int)
__MINICC_MAKE_ALL(uint, unsigned)
__MINICC_MAKE_ALL(long, long)
__MINICC_MAKE_ALL(ulong, unsigned long)
__MINICC_MAKE_ALL(longlong, long long)
__MINICC_MAKE_ALL(ulonglong, unsigned long long)
__MINICC_MAKE_ALL(float, float)
__MINICC_MAKE_ALL(double, double)
__MINICC_MAKE4(long4_16a, long)
__MINICC_MAKE4(long4_32a, long)
__MINICC_MAKE4(ulong4_16a, unsigned long)
__MINICC_MAKE4(ulong4_32a, unsigned long)
__MINICC_MAKE4(longlong4_16a, long long)
__MINICC_MAKE4(longlong4_32a, long long)
__MINICC_MAKE4(ulonglong4_16a, unsigned long long)
__MINICC_MAKE4(ulonglong4_32a, unsigned long long)
__MINICC_MAKE4(double4_16a, double)
__MINICC_MAKE4(double4_32a, double)
/* clang-format on */

#undef __MINICC_MAKE_ALL
#undef __MINICC_MAKE4
#undef __MINICC_MAKE

#endif
