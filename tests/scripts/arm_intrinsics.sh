#!/bin/bash
# Arm's intrinsics give what gcc's give, and misuse is an error. EVERY=1 compares all of them.
[ "$(uname -m)" = aarch64 ] || export MINICC_TARGET=aarch64-linux-gnu
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

support=$ROOT/tests/scripts/support
flags=(-march=armv8.6-a+fp16+crypto -I"$support")
# gcc's vfma_n_f64 is not fused unless it is optimised.
"$GCC" "${flags[@]}" -E "$support/neon.h" | grep -oE '\b(v|__crc)[a-z0-9_]+' | grep -v 'vfm._n_f64' >known
awk -v every="${EVERY:-23}" -f "$support/neon.awk" known "$("$MINICC" --print-toolkit-dir)"/intrinsics/aarch64/arm_*.h >all.c
"$GCC" "${flags[@]}" all.c -o program
emulate ./program >expected
[ "$(wc -l <expected)" -gt $((3900 / ${EVERY:-23})) ] || fail "too few intrinsics were found"
for options in "-O0 -x c++" -O2; do
    # shellcheck disable=SC2086
    compile -fverify-ir "${flags[@]}" $options all.c -o program
    emulate ./program | diff expected - || fail "the intrinsics differ from gcc's with '$options'"
done

cat >use.c <<'END'
#include <arm_neon.h>
int32x4_t dot(int32x4_t sums, int8x16_t bytes) { return vdotq_s32(sums, bytes, bytes); }
END
refuses "'vdotq_s32' needs the processor feature 'dotprod'" compile -c use.c
mentions sdot compile -O2 -S use.c -mcpu=neoverse-v2 -o -
refuses "minicc lacks these Arm intrinsics" compile -E - <<<"#include <arm_sve.h>"
refuses "another kind of processor" compile -E - <<<"#include <immintrin.h>"
