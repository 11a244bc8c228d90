#!/bin/bash
# Wherever g++ and clang agree on the mangled name of a random template, or on the choice among random overloads, so
# do we. SEEDS chooses other programs, and CASES how many of each kind a program has.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
for peer in g++ clang++-22; do command -v "$peer" >/dev/null || skip "$peer is not installed"; done
"$MINICC" "$ROOT/tests/scripts/support/templates.c" -o generate

# Prints a line for each case: its name, and the compiler's answer.
answers() {
    "$@" -std=c++20 -w cases.cpp -o program
    { ./program && nm program | sed -n 's/.* \(_Z[0-9]*\(signature[0-9]*\)I.*\)/\2 \1/p'; } | LC_ALL=C sort
}

for seed in ${SEEDS:-1}; do
    ./generate "$seed" "${CASES:-150}" >cases.cpp
    answers g++ >gcc
    # Newer versions mangle what g++ 12 leaves out: the kinds of template parameters.
    answers clang++-22 -fclang-abi-compat=17 >clang
    answers "$MINICC" >ours
    LC_ALL=C comm -12 gcc clang >agreed
    echo "seed $seed: the peers agree on $(grep -c ^signature agreed) names and $(grep -c ^overload agreed) choices"
    LC_ALL=C comm -23 agreed ours >missed
    [ ! -s missed ] || fail "seed $seed differs from both: $(head missed)"
done
