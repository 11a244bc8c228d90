// Constants that would be wrong if they were rounded twice, and the bits of the odd ones.
// expected-no-diagnostics
static_assert(0x1.112455p-128f == 0x1.112458p-128f && 0x1.1e80202f008028p-1024 == 0x1.1e80202f00804p-1024);
static_assert(0x1.00000000000000010000000000000001p0L == 0x1.0000000000000002p0L);
static_assert(1 + 0x1.0000000000000002p-64L == 0x1.0000000000000002p0L);
static_assert(0x1.0000000000000002p0L + 0x1.fffffffffffffffep-65L == 0x1.0000000000000002p0L);
static_assert(__builtin_sqrtl(0x1.fffffffffffffffep1L) == 0x1.fffffffffffffffep0L);
static_assert((float)((__int128)0x1000001 << 100 | 1) == 0x1.000002p124f);
static_assert(__builtin_signbit(-0.0L - 0.0L) && !__builtin_signbit(1.0L - 1.0L));
static_assert(__builtin_bit_cast(unsigned, __builtin_nansf("5")) == 0x7f800005);
static_assert(__builtin_bit_cast(unsigned, __builtin_bit_cast(float, 0xff800001)) == 0xff800001);
