#!/bin/bash
# Usage: program.sh SOURCE. Builds and runs a program of tests/programs, and compares what it prints.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/common.sh"

folder=$(dirname "$TEST")
sources=("$TEST")
expected=${TEST%.*}.expected
if [[ $(basename "$TEST") == main.* ]]; then
    shopt -s nullglob
    sources=("$folder"/*.{c,cpp,cu,cl})
    expected=$folder.expected
fi
[ -f "$expected" ] || fail "$expected is missing"
read -ra companions <<<"$(directive with "$TEST")"
read -ra arguments <<<"$(directive arguments "$TEST")"
expected_status=$(directive exit "$TEST")
needs_gpu=$(directive device "$TEST")

while read -ra flags <&3; do
    (cd "$folder" && "$MINICC" -fverify-ir "${companions[@]}" "${sources[@]}" "${flags[@]}" -o "$WORK/program") ||
        fail "it doesn't build with '${flags[*]}'"
    [[ $needs_gpu != gpu* || $MINICC_DEVICE == gpu ]] || skip "it builds, but runs only with MINICC_DEVICE=gpu"
    status=0
    ./program "${arguments[@]}" >output </dev/null || status=$?
    diff -u "$expected" output || fail "wrong output with '${flags[*]}' (exit status $status)"
    [ "$status" = "${expected_status:-0}" ] || fail "exit status $status with '${flags[*]}'"
done 3< <(flag_sets "$TEST")
