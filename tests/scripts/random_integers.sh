#!/bin/bash
# Random expressions over bit-fields, enums and casts have g++'s types and values, as constants and at run time.
# SEEDS chooses other programs, and CASES how many expressions each has.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
# shellcheck source=tests/scripts/support/generated.sh
source "$ROOT/tests/scripts/support/generated.sh"
for seed in ${SEEDS:-1 2}; do
    run_generated integers.c "$seed" "${CASES:-250}"
    diff expected actual >differences || fail "seed $seed differs: $(head differences)"
done
