/* Complex numbers, as NVIDIA's libraries take them. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __MINICC_CALL __host__ __device__ static __inline__

/* Division and the absolute value scale their operands first, so that no square overflows. */
/* clang-format off */
#define __MINICC_COMPLEX(Complex, Real, f)                                                    \
    __MINICC_CALL Complex make_##Complex(Real __re, Real __im) {                              \
        Complex __z;                                                                          \
        __z.x = __re;                                                                         \
        __z.y = __im;                                                                         \
        return __z;                                                                           \
    }                                                                                         \
    __MINICC_CALL Real cuCreal##f(Complex __z) { return __z.x; }                              \
    __MINICC_CALL Real cuCimag##f(Complex __z) { return __z.y; }                              \
    __MINICC_CALL Complex cuConj##f(Complex __z) { return make_##Complex(__z.x, -__z.y); }    \
    __MINICC_CALL Complex cuCadd##f(Complex __a, Complex __b) {                               \
        return make_##Complex(__a.x + __b.x, __a.y + __b.y);                                  \
    }                                                                                         \
    __MINICC_CALL Complex cuCsub##f(Complex __a, Complex __b) {                               \
        return make_##Complex(__a.x - __b.x, __a.y - __b.y);                                  \
    }                                                                                         \
    __MINICC_CALL Complex cuCmul##f(Complex __a, Complex __b) {                               \
        return make_##Complex(__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x);  \
    }                                                                                         \
    __MINICC_CALL Complex cuCfma##f(Complex __a, Complex __b, Complex __c) {                  \
        return make_##Complex(__a.x * __b.x + __c.x - __a.y * __b.y,                          \
                              __a.x * __b.y + __c.y + __a.y * __b.x);                         \
    }                                                                                         \
    __MINICC_CALL Complex cuCdiv##f(Complex __a, Complex __b) {                               \
        Real __scale = 1 / (fabs##f(__b.x) + fabs##f(__b.y));                                 \
        Complex __top = make_##Complex(__a.x * __scale, __a.y * __scale);                     \
        Complex __bottom = make_##Complex(__b.x * __scale, __b.y * __scale);                  \
        Complex __product = cuCmul##f(__top, cuConj##f(__bottom));                            \
        __scale = 1 / (__bottom.x * __bottom.x + __bottom.y * __bottom.y);                    \
        return make_##Complex(__product.x * __scale, __product.y * __scale);                  \
    }                                                                                         \
    __MINICC_CALL Real cuCabs##f(Complex __z) { return hypot##f(__z.x, __z.y); }
__MINICC_COMPLEX(cuFloatComplex, float, f)
__MINICC_COMPLEX(cuDoubleComplex, double, )
/* clang-format on */

__MINICC_CALL cuComplex make_cuComplex(float __re, float __im) { return make_cuFloatComplex(__re, __im); }
__MINICC_CALL cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex __z) {
    return make_cuDoubleComplex(__z.x, __z.y);
}
__MINICC_CALL cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex __z) {
    return make_cuFloatComplex((float)__z.x, (float)__z.y);
}

#undef __MINICC_COMPLEX
#undef __MINICC_CALL

#endif
