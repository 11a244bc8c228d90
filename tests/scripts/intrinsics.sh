#!/bin/bash
# x86's intrinsics give what gcc's give, wide vectors are passed as gcc passes them, and misuse is an error.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
[ "$HOST" = x86_64 ] || skip "they are not this host's"
support=$ROOT/tests/programs/targets/support
prints "1 1 1 1" "$MINICC" -O2 "$support/processor.c" -run

macros() { "$MINICC" -dM -E -x c /dev/null "$@" | sed -nE 's/.*(__(SSE4_2|AVX2|FMA|AVX512F)__).*/\1/p' | sort | xargs; }
prints "" macros
prints "__AVX2__ __AVX512F__ __FMA__ __SSE4_2__" macros -mavx512f
prints "__FMA__ __SSE4_2__" macros -march=haswell -mno-avx2

build() { printf '#include <immintrin.h>\n%s\n' "$1" | "$MINICC" -x c -c - -o /dev/null; }
refuses "needs the processor feature 'avx2'" build 'void f(__m256i *p) { *p = _mm256_add_epi32(*p, *p); }'
refuses "needs the processor feature 'sse4.1'" build '__m128 f(__m128 v) { return _mm_floor_ps(v); }'
refuses "needs the processor feature 'avx512dq'" build \
    '__attribute__((target("avx512f"))) void f(__m512 *p) { *p = _mm512_range_ps(*p, *p, 0); }'
refuses "a constant integer must be passed" build '__m128i f(__m128i v, int n) { return _mm_shuffle_epi32(v, n); }'
refuses "the target 'warp' is not supported" build '__attribute__((target("warp"))) void f(void) {}'

gcc -w -mavx -c "$support/vectors.c" -o theirs.o
"$MINICC" -mavx -c "$support/vectors.c" -o ours.o
gcc -w "$support/intrinsics.c" ours.o -o by_gcc
./by_gcc >expected
for flags in "-O0" "-O2 -x c++"; do
    # shellcheck disable=SC2086
    "$MINICC" -fverify-ir theirs.o $flags "$support/intrinsics.c" -o program
    ./program | diff expected - || fail "the intrinsics differ from gcc's with '$flags'"
done
grep -qw avx512f /proc/cpuinfo || skip "this processor lacks AVX-512, so not all of the intrinsics were run"
