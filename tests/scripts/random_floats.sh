#!/bin/bash
# Random constant expressions in each floating format have g++'s bits, also where a second rounding would show.
# SEEDS chooses other programs, and CASES how many expressions each has.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
# shellcheck source=tests/scripts/support/generated.sh
source "$ROOT/tests/scripts/support/generated.sh"
for seed in ${SEEDS:-1}; do
    run_generated floats.c "$seed" "${CASES:-3000}"
    diff expected actual >differences || fail "seed $seed differs: $(head differences)"
done
