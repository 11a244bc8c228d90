// Arithmetic on two halves or four bytes of a word at once.
#pragma once

// clang-format off
#define __MINICC_PACKED(name, symbol, ...) \
    __device__ unsigned name##2(__VA_ARGS__) __asm__(symbol "16x2"), name##4(__VA_ARGS__) __asm__(symbol "8x4");
#define __MINICC_PACKED_PAIR(name, symbol)                                                                                      \
    __device__ unsigned name##s2(unsigned, unsigned) __asm__(symbol ".s16x2"), name##s4(unsigned, unsigned) __asm__(symbol ".s8x4"), \
                        name##u2(unsigned, unsigned) __asm__(symbol ".u16x2"), name##u4(unsigned, unsigned) __asm__(symbol ".u8x4");

__MINICC_PACKED(__vabs, "device.packed_unary.abs.s", unsigned)
__MINICC_PACKED(__vabsss, "device.packed_unary.abs.sat.s", unsigned)
__MINICC_PACKED(__vneg, "device.packed_unary.neg.s", unsigned)
__MINICC_PACKED(__vnegss, "device.packed_unary.neg.sat.s", unsigned)
__MINICC_PACKED(__vadd, "device.packed.add.u", unsigned, unsigned)
__MINICC_PACKED(__vaddss, "device.packed.add.sat.s", unsigned, unsigned)
__MINICC_PACKED(__vaddus, "device.packed.add.sat.u", unsigned, unsigned)
__MINICC_PACKED(__vsub, "device.packed.sub.u", unsigned, unsigned)
__MINICC_PACKED(__vsubss, "device.packed.sub.sat.s", unsigned, unsigned)
__MINICC_PACKED(__vsubus, "device.packed.sub.sat.u", unsigned, unsigned)
__MINICC_PACKED(__vhaddu, "device.packed.half_sum.u", unsigned, unsigned)
__MINICC_PACKED(__vcmpeq, "device.packed_mask.eq.u", unsigned, unsigned)
__MINICC_PACKED(__vcmpne, "device.packed_mask.ne.u", unsigned, unsigned)
__MINICC_PACKED(__vseteq, "device.packed_test.eq.u", unsigned, unsigned)
__MINICC_PACKED(__vsetne, "device.packed_test.ne.u", unsigned, unsigned)
__MINICC_PACKED_PAIR(__vavg, "device.packed.average")
__MINICC_PACKED_PAIR(__vmin, "device.packed.min")
__MINICC_PACKED_PAIR(__vmax, "device.packed.max")
__MINICC_PACKED_PAIR(__vabsdiff, "device.packed.distance")
__MINICC_PACKED_PAIR(__vsad, "device.packed.total_distance")
__MINICC_PACKED_PAIR(__vcmplt, "device.packed_mask.lt")
__MINICC_PACKED_PAIR(__vcmple, "device.packed_mask.le")
__MINICC_PACKED_PAIR(__vcmpgt, "device.packed_mask.gt")
__MINICC_PACKED_PAIR(__vcmpge, "device.packed_mask.ge")
__MINICC_PACKED_PAIR(__vsetlt, "device.packed_test.lt")
__MINICC_PACKED_PAIR(__vsetle, "device.packed_test.le")
__MINICC_PACKED_PAIR(__vsetgt, "device.packed_test.gt")
__MINICC_PACKED_PAIR(__vsetge, "device.packed_test.ge")
// clang-format on
