#!/bin/bash
# Random arguments and results pass intact between minicc's objects and gcc's, both ways, in C and in C++.
# SEEDS chooses other programs, and CASES how many functions each has.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
command -v "$GXX" >/dev/null || skip "$GXX is not installed"

"$MINICC" "$ROOT/tests/scripts/support/calls.c" -o generate
for seed in ${SEEDS:-1 2}; do
    source=calls.$( ((seed % 2)) && echo c || echo cpp)
    ./generate "$seed" "${CASES:-30}" >"$source"
    for side in CALLER CALLEE; do "$GCC" -w -Wno-psabi -Wno-packed-bitfield-compat -D$side -c "$source" -o $side.o; done
    for side in CALLER:CALLEE CALLEE:CALLER; do
        compile -w -fverify-ir -O$((seed / 2 % 2 * 2)) -D"${side%:*}" "$source" "${side#*:}.o" -o program
        output=$(emulate ./program 2>&1) || true
        [ "$output" = agreed ] || fail "seed $seed, with minicc's as the ${side%:*}: $output"
    done
done
