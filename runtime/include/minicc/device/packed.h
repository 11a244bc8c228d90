// Arithmetic on two halves or four bytes of a word at once. A symbol names the operation, and then the lanes:
// signed or unsigned, and how many.
#pragma once

// clang-format off
#define __MINICC_PACKED(name, operation, ...)                                \
    __device__ unsigned name##2(__VA_ARGS__) __asm__("lanes." operation "2"); \
    __device__ unsigned name##4(__VA_ARGS__) __asm__("lanes." operation "4");
#define __MINICC_PACKED_PAIR(name, operation)                     \
    __MINICC_PACKED(name##s, operation ".s", unsigned, unsigned)  \
    __MINICC_PACKED(name##u, operation ".u", unsigned, unsigned)

__MINICC_PACKED(__vabs, "abs.s", unsigned)
__MINICC_PACKED(__vabsss, "abs.sat.s", unsigned)
__MINICC_PACKED(__vneg, "neg.s", unsigned)
__MINICC_PACKED(__vnegss, "neg.sat.s", unsigned)
__MINICC_PACKED(__vadd, "add.u", unsigned, unsigned)
__MINICC_PACKED(__vaddss, "add.sat.s", unsigned, unsigned)
__MINICC_PACKED(__vaddus, "add.sat.u", unsigned, unsigned)
__MINICC_PACKED(__vsub, "sub.u", unsigned, unsigned)
__MINICC_PACKED(__vsubss, "sub.sat.s", unsigned, unsigned)
__MINICC_PACKED(__vsubus, "sub.sat.u", unsigned, unsigned)
__MINICC_PACKED(__vhaddu, "half.u", unsigned, unsigned)
__MINICC_PACKED(__vcmpeq, "mask.eq.u", unsigned, unsigned)
__MINICC_PACKED(__vcmpne, "mask.ne.u", unsigned, unsigned)
__MINICC_PACKED(__vseteq, "set.eq.u", unsigned, unsigned)
__MINICC_PACKED(__vsetne, "set.ne.u", unsigned, unsigned)
__MINICC_PACKED_PAIR(__vavg, "average")
__MINICC_PACKED_PAIR(__vmin, "min")
__MINICC_PACKED_PAIR(__vmax, "max")
__MINICC_PACKED_PAIR(__vabsdiff, "distance")
__MINICC_PACKED_PAIR(__vsad, "distance.sum")
__MINICC_PACKED_PAIR(__vcmplt, "mask.lt")
__MINICC_PACKED_PAIR(__vcmple, "mask.le")
__MINICC_PACKED_PAIR(__vcmpgt, "mask.gt")
__MINICC_PACKED_PAIR(__vcmpge, "mask.ge")
__MINICC_PACKED_PAIR(__vsetlt, "set.lt")
__MINICC_PACKED_PAIR(__vsetle, "set.le")
__MINICC_PACKED_PAIR(__vsetgt, "set.gt")
__MINICC_PACKED_PAIR(__vsetge, "set.ge")
// clang-format on
