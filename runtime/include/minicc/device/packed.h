// Arithmetic on two halves or four bytes of a word at once.
#pragma once

// clang-format off
#define __MINICC_PACKED(name, operation, ...)                                \
    __device__ unsigned name##2(__VA_ARGS__) __asm__("device.packed" operation "16x2"); \
    __device__ unsigned name##4(__VA_ARGS__) __asm__("device.packed" operation "8x4");
#define __MINICC_PACKED_PAIR(name, operation)                     \
    __MINICC_PACKED(name##s, operation ".s", unsigned, unsigned)  \
    __MINICC_PACKED(name##u, operation ".u", unsigned, unsigned)

__MINICC_PACKED(__vabs, "_unary.abs.s", unsigned)
__MINICC_PACKED(__vabsss, "_unary.abs.sat.s", unsigned)
__MINICC_PACKED(__vneg, "_unary.neg.s", unsigned)
__MINICC_PACKED(__vnegss, "_unary.neg.sat.s", unsigned)
__MINICC_PACKED(__vadd, ".add.u", unsigned, unsigned)
__MINICC_PACKED(__vaddss, ".add.sat.s", unsigned, unsigned)
__MINICC_PACKED(__vaddus, ".add.sat.u", unsigned, unsigned)
__MINICC_PACKED(__vsub, ".sub.u", unsigned, unsigned)
__MINICC_PACKED(__vsubss, ".sub.sat.s", unsigned, unsigned)
__MINICC_PACKED(__vsubus, ".sub.sat.u", unsigned, unsigned)
__MINICC_PACKED(__vhaddu, ".half_sum.u", unsigned, unsigned)
__MINICC_PACKED(__vcmpeq, "_mask.eq.u", unsigned, unsigned)
__MINICC_PACKED(__vcmpne, "_mask.ne.u", unsigned, unsigned)
__MINICC_PACKED(__vseteq, "_test.eq.u", unsigned, unsigned)
__MINICC_PACKED(__vsetne, "_test.ne.u", unsigned, unsigned)
__MINICC_PACKED_PAIR(__vavg, ".average")
__MINICC_PACKED_PAIR(__vmin, ".min")
__MINICC_PACKED_PAIR(__vmax, ".max")
__MINICC_PACKED_PAIR(__vabsdiff, ".distance")
__MINICC_PACKED_PAIR(__vsad, ".total_distance")
__MINICC_PACKED_PAIR(__vcmplt, "_mask.lt")
__MINICC_PACKED_PAIR(__vcmple, "_mask.le")
__MINICC_PACKED_PAIR(__vcmpgt, "_mask.gt")
__MINICC_PACKED_PAIR(__vcmpge, "_mask.ge")
__MINICC_PACKED_PAIR(__vsetlt, "_test.lt")
__MINICC_PACKED_PAIR(__vsetle, "_test.le")
__MINICC_PACKED_PAIR(__vsetgt, "_test.gt")
__MINICC_PACKED_PAIR(__vsetge, "_test.ge")
// clang-format on
