/* make_char1 to make_double4. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#ifdef __CUDACC__
#define __MINICC_MAKER static __inline__ __attribute__((host, device))
#else
#define __MINICC_MAKER static __inline__
#endif

/* clang-format off */
#define __MINICC_MAKE4(V, T) __MINICC_MAKER V make_##V(T __x, T __y, T __z, T __w) { V __v = {__x, __y, __z, __w}; return __v; }
#define __MINICC_MAKE_ALL(V, T)                                                                    \
    __MINICC_MAKER V##1 make_##V##1(T __x) { V##1 __v = {__x}; return __v; }                       \
    __MINICC_MAKER V##2 make_##V##2(T __x, T __y) { V##2 __v = {__x, __y}; return __v; }           \
    __MINICC_MAKER V##3 make_##V##3(T __x, T __y, T __z) { V##3 __v = {__x, __y, __z}; return __v; } \
    __MINICC_MAKE4(V##4, T)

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
#undef __MINICC_MAKER

#endif
