// Prints a digest of some intrinsics of each kind of lowering. `passed` comes from vectors.c.
#include <cpuid.h>
#include <stdio.h>
#include <string.h>
#include <x86intrin.h>

static union Data {
    unsigned char bytes[64];
    __m64 q;
    __m128i i;
    __m256i i2;
    __m512i i4;
    __m128 f;
    __m256 f2;
    __m512 f4;
    __m128d d;
    __m256d d2;
    __m512d d4;
    float floats[16];
    double doubles[8];
    int ints[16];
} a, b, x, y, u, v, places, out;

static void show(const char *text, const void *value, size_t size) {
    unsigned digest = 0;
    for (size_t i = 0; i < size; i++) digest = digest * 31 + ((const unsigned char *)value)[i];
    printf("%08x %s\n", digest, text);
}

#define SHOW(...)                                    \
    {                                                \
        __typeof__(__VA_ARGS__) value = __VA_ARGS__; \
        show(#__VA_ARGS__, &value, sizeof value);    \
    }
#define NUMBER(...)                                         \
    {                                                       \
        unsigned long long value = (unsigned)(__VA_ARGS__); \
        show(#__VA_ARGS__, &value, sizeof value);           \
    }
#define STORES(...)                           \
    {                                         \
        out = a;                              \
        __VA_ARGS__;                          \
        show(#__VA_ARGS__, &out, sizeof out); \
    }

static void baseline(void) {
    SHOW(_mm_add_pi16(a.q, b.q)) SHOW(_mm_adds_epu8(a.i, b.i)) SHOW(_mm_subs_epi16(a.i, b.i))
    SHOW(_mm_min_epu8(a.i, b.i)) SHOW(_mm_shuffle_ps(x.f, y.f, 0x9c)) SHOW(_mm_shuffle_pd(u.d, v.d, 1))
    SHOW(_mm_shuffle_epi32(a.i, 0x1b)) SHOW(_mm_shufflelo_epi16(a.i, 0x4e)) SHOW(_mm_shufflehi_epi16(a.i, 0x93))
    SHOW(_mm_slli_si128(a.i, 3)) SHOW(_mm_srli_si128(a.i, 13)) SHOW(_mm_cmpnle_ps(x.f, y.f))
    SHOW(_mm_cmplt_sd(u.d, v.d)) SHOW(_mm_mul_epu32(a.i, b.i)) SHOW(_mm_insert_epi16(a.i, 77, 5))
    NUMBER(_mm_extract_epi16(a.i, 6)) NUMBER(_mm_movemask_epi8(a.i)) SHOW(_mm_cvtpd_epi32(u.d))
    SHOW(_mm_loadu_si128((const __m128i_u *)(a.bytes + 1))) NUMBER(_mm_getcsr() & _MM_ROUND_MASK)
    STORES(_mm_stream_ps(out.floats + 4, x.f)) STORES(_mm_stream_si32(out.ints + 1, 9), _mm_sfence())
    STORES(out.bytes[9] = _addcarry_u32(1, ~0U, 5, (unsigned *)out.ints))
    STORES(*(__m128i_u *)(out.bytes + 1) = *(const __m128i_u *)(b.bytes + 3))
    STORES(__m128i kept = b.i; __asm__("" : "+g,x"(kept)); out.i = kept)
    unsigned words[4];
    NUMBER(__get_cpuid(0, words, words + 1, words + 2, words + 3) && words[1] && __rdtsc())
}

#pragma GCC push_options
#pragma GCC target("avx2,fma,f16c,bmi,bmi2,lzcnt,aes")
typedef struct {
    __m256 lanes;
} Wrapped;
Wrapped passed(int, __m256, double, Wrapped, __m256 (*)(__m256)) __asm__("passed");
static __m256 squared(__m256 lanes) { return _mm256_mul_ps(lanes, lanes); }

static void with_avx2(void) {
    SHOW(_mm_alignr_epi8(a.i, b.i, 5)) SHOW(_mm256_alignr_epi8(a.i2, b.i2, 19))
    SHOW(_mm256_blend_epi16(a.i2, b.i2, 0x35)) SHOW(_mm256_permute2f128_ps(x.f2, y.f2, 0x83))
    SHOW(_mm256_permute4x64_epi64(a.i2, 0x72)) SHOW(_mm256_permute_pd(u.d2, 6)) SHOW(_mm256_extracti128_si256(a.i2, 1))
    SHOW(_mm256_insertf128_pd(u.d2, v.d, 1)) SHOW(_mm256_abs_epi8(a.i2)) SHOW(_mm256_fmaddsub_ps(x.f2, y.f2, x.f2))
    SHOW(_mm256_fnmadd_pd(u.d2, v.d2, u.d2)) SHOW(_mm256_mul_epi32(a.i2, b.i2))
    SHOW(_mm256_cmp_pd(u.d2, v.d2, _CMP_GE_OQ)) SHOW(_mm256_floor_ps(x.f2))
    SHOW(_mm256_i32gather_ps(y.floats, places.i2, 4)) SHOW(_mm256_cvtph_ps(_mm256_cvtps_ph(x.f2, 0)))
    SHOW(_mm_aesenc_si128(a.i, b.i)) SHOW(_mm256_maskload_epi32(a.ints, b.i2))
    NUMBER(_lzcnt_u32(a.bytes[0]) + 64 * _tzcnt_u32(0)) NUMBER(_pext_u32(a.ints[0], b.ints[0]))
    NUMBER(_mm_crc32_u8(3, 4)) SHOW(passed(3, x.f2, 0.5, (Wrapped){y.f2}, squared))
}
#pragma GCC pop_options

__attribute__((target("avx512f"))) static void with_avx512(void) {
    SHOW(_mm512_mask_add_epi32(a.i4, 0x5a3c, a.i4, b.i4)) SHOW(_mm512_alignr_epi64(a.i4, b.i4, 3))
    SHOW(_mm512_shuffle_f32x4(x.f4, y.f4, 0x8d)) SHOW(_mm512_mask_extractf32x4_ps(y.f, 5, x.f4, 2))
    SHOW(_mm512_ror_epi64(a.i4, 9)) NUMBER(_mm512_mask_cmplt_epu32_mask(0xfff0, a.i4, b.i4))
    NUMBER(_mm512_cmp_pd_mask(u.d4, v.d4, _CMP_LT_OS))
    SHOW(_mm512_maskz_ternarylogic_epi32(0x0ff0, a.i4, b.i4, places.i4, 0xca))
    SHOW(_mm512_mask_cvtepi32_epi8(b.i, 0x33, a.i4))
    SHOW(_mm512_mask3_fmsub_round_ps(x.f4, y.f4, x.f4, 0x7e, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC))
    SHOW(_mm_mask_fmadd_sd(u.d, 1, v.d, v.d))
    SHOW(_mm512_cvt_roundepu32_ps(a.i4, _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC))
    SHOW(_mm512_maskz_compress_ps(0x9249, x.f4)) SHOW(_mm512_mask_expandloadu_pd(u.d4, 0xa5, v.doubles))
    SHOW(_mm512_i32gather_epi32(places.i4, b.ints, 4)) SHOW(_mm512_reduce_add_pd(u.d4))
    SHOW(_mm512_reduce_max_epu32(a.i4))
    NUMBER(_mm512_kunpackb(_mm512_kandn(0x1234, 0x7777), _kshiftri_mask16(0xabcd, 4)))
    NUMBER(_mm512_kortestc(0xff00, 0xff)) STORES(_mm512_mask_storeu_ps(out.floats, 0x1881, x.f4))
    STORES(_mm512_i32scatter_ps(out.floats, places.i4, y.f4, 4))
}

int main(void) {
    for (int i = 0; i < 64; i++) {
        a.bytes[i] = i * 73 + 11, b.bytes[i] = i * i * 5 + 200, places.ints[i % 16] = i * 7 % 16;
        x.floats[i % 16] = i * 5 % 13 - 6.25f, y.floats[i % 16] = i * 3 % 7 - 2.5f;
        u.doubles[i % 8] = i * 5 % 11 - 4.75, v.doubles[i % 8] = i % 5 - 1.5;
    }
    baseline();
    if (__builtin_cpu_supports("avx2")) with_avx2();
    if (__builtin_cpu_supports("avx512f")) with_avx512();
}
