#!/bin/bash
# Random kernels give the same results on the CPU device at each level, as our PTX and as nvcc's PTX.
# FIRST and COUNT choose the kernels by their numbers. `generate NUMBER 1` prints a program of just one.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

support=$ROOT/tests/scripts/support/random_kernels
options=(-w -fmad=false -I"$support" kernels.cu)
toolkit=$(cuda_toolkit) || echo "not compared with nvcc: no CUDA toolkit is installed"
"$MINICC" "$support/generate.c" -o generate

# compare NAME COMMAND...: reports the kernels for which the command prints something else than the first did.
compare() {
    "${@:2}" >results || echo "$1 ends with status $?" >>results
    diff expected results >differences || { sed -n "s/^> /$1 differs: /p" differences && status=1; }
}

status=0 first=${FIRST:-1}
for ((end = first + ${COUNT:-24}; first < end; first += count)); do
    count=$((end - first < 100 ? end - first : 100))
    ./generate "$first" "$count" >kernels.cu
    "$MINICC" -fverify-ir -O0 "${options[@]}" -o plain
    on cpu ./plain >expected || fail "kernels $first and on end with status $? on the CPU"
    prints "$count" grep -c kernel_ expected
    for level in -O2 "-O2 -march=native" -g; do
        # shellcheck disable=SC2086
        "$MINICC" -fverify-ir --devices=cpu $level "${options[@]}" -o optimized
        compare "the CPU at $level" on cpu ./optimized
    done
    [ "${DEVICES[-1]}" = cpu ] || compare "our PTX" on "${DEVICES[-1]}" ./plain
    [[ $toolkit && ${DEVICES[-1]} == simulator ]] || continue
    # With __restrict__, nvcc 13.0 reads `c ? written[i] : only_read[i]` through the read-only cache.
    "$toolkit/bin/nvcc" -ptx -DRESTRICT= "${options[@]}" -o theirs.ptx
    compare "nvcc's PTX" simulate PTXSIM_SUBSTITUTE=theirs.ptx ./plain
done
[ "$status" = 0 ] || fail "some kernels differ from the CPU device at -O0"
