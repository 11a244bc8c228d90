#!/bin/bash
# Random class hierarchies behave as g++'s do, whichever of the two compilers builds which classes.
# SEEDS chooses other hierarchies.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
command -v g++ >/dev/null || skip "g++ is not installed"

"$MINICC" "$ROOT/tests/scripts/support/hierarchies.c" -o generate
for seed in ${SEEDS:-1 2 3}; do
    ./generate "$seed" >classes.cpp
    for part in 0 1; do
        g++ -w -DPART=$part -c classes.cpp -o gxx$part.o
        "$MINICC" -w -fverify-ir -DPART=$part -c classes.cpp -o minicc$part.o
    done
    "$MINICC" gxx0.o gxx1.o -o program
    ./program >expected
    for objects in "minicc0.o gxx1.o" "gxx0.o minicc1.o" "minicc0.o minicc1.o"; do
        # shellcheck disable=SC2086
        "$MINICC" $objects -o program
        ./program | cmp - expected || fail "seed $seed differs with $objects"
    done
done
