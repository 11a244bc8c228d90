#!/bin/bash
# Random classes are built and destroyed in the same order as under g++, wherever an exception is thrown.
# SEEDS chooses other programs, and CASES how many functions each has.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
# shellcheck source=tests/scripts/support/generated.sh
source "$ROOT/tests/scripts/support/generated.sh"
cases=${CASES:-50}
for seed in ${SEEDS:-1 2}; do
    run_generated lifetimes.c "$seed" "$cases"
    ! grep 'status [^0]' actual || fail "seed $seed: not all that was built is destroyed"
    # Where g++ leaks an object or destroys one twice, its trace is no model.
    sed -n 's/^\(case [0-9]*,\) status 0.*/\1/p' expected >sound
    echo "seed $seed: $(grep -c '' sound) of $cases cases compared"
    [ "$(grep -c '' sound)" -gt $((cases / 2)) ] || fail "seed $seed: g++ gets most cases wrong"
    diff <(grep -Ff sound expected) <(grep -Ff sound actual) >differences ||
        fail "seed $seed differs: $(head differences)"
done
