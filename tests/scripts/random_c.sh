#!/bin/bash
# csmith's programs print what they print under gcc. SEEDS chooses others; one that runs for long is passed over.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
command -v "$GCC" >/dev/null || skip "$GCC is not installed"
command -v csmith >/dev/null || skip "csmith is not installed"

compared=0
for seed in ${SEEDS:-2 5}; do
    csmith --seed "$seed" --output random.c
    "$GCC" -w -I/usr/include/csmith random.c -o program
    expected=$(ulimit -t 2 && emulate ./program) || continue
    compile -w -fverify-ir -O$((seed % 2 * 2)) -I/usr/include/csmith random.c -o program
    prints "$expected" emulate ./program
    compared=$((compared + 1))
done
[ $compared -gt 0 ] || fail "none of the programs ended in time"
