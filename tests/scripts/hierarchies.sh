#!/bin/bash
# Random class hierarchies behave as g++'s do, whichever of the two compilers builds which classes.
# SEEDS chooses other hierarchies.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
command -v "$GXX" >/dev/null || skip "$GXX is not installed"

"$MINICC" "$ROOT/tests/scripts/support/hierarchies.c" -o generate
for seed in ${SEEDS:-1 2 3}; do
    ./generate "$seed" >classes.cpp
    for part in 0 1; do
        "$GXX" -w -DPART=$part -c classes.cpp -o gxx$part.o
        compile -w -fverify-ir -DPART=$part -c classes.cpp -o minicc$part.o
    done
    compile gxx0.o gxx1.o -o program
    emulate ./program >expected
    for objects in "minicc0.o gxx1.o" "gxx0.o minicc1.o" "minicc0.o minicc1.o"; do
        # shellcheck disable=SC2086
        compile $objects -o program
        emulate ./program | cmp - expected || fail "seed $seed differs with $objects"
    done
done
