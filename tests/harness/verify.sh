#!/bin/bash
# Usage: verify.sh SOURCE. Checks that a file of tests/verify gets the diagnostics that its comments expect.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

cd "$(dirname "$TEST")"
while read -ra flags <&3; do
    [[ " ${flags[*]} " =~ \ -verify[=\ ] ]] || flags+=(-verify)
    "$MINICC" "${flags[@]}" "$TEST" -o "$WORK/output" || fail "with '${flags[*]}'"
done 3< <(flag_sets "$TEST")
