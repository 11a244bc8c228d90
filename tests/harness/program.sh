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
read -ra settings <<<"$(directive simulator "$TEST")"
read -r only_device _ <<<"$(directive device "$TEST")"

# can_run DEVICE: whether the program, built with these flags, is meant for the device.
can_run() {
    local kind=${1/simulator/gpu}
    [[ " ${sources[*]} ${companions[*]} ${flags[*]} " =~ \.c[ul]\ |-x\ ?c[ul] || $1 == "${DEVICES[0]}" ]] || return 1
    [[ ${only_device:-$kind} == "$kind"* ]] || return 1
    [[ ! " ${flags[*]}" =~ \ --devices=([^ ]*) || ${BASH_REMATCH[1]} == *$kind* ]]
}

has_run=false
while read -ra flags <&3; do
    [ -z "${MINICC_TARGET:-}" ] || flags=("${flags[@]/-march=native/-mcpu=neoverse-n1}")
    (cd "$folder" && compile -fverify-ir "${companions[@]}" "${sources[@]}" "${flags[@]}" -o "$WORK/program") ||
        fail "it doesn't build with '${flags[*]}'"
    for device in "${DEVICES[@]}"; do
        can_run "$device" || continue
        has_run=true status=0
        on "$device" "${settings[@]}" "${EMULATOR[@]}" ./program "${arguments[@]}" >output </dev/null || status=$?
        diff -u "$expected" output || fail "wrong output on the $device with '${flags[*]}' (exit status $status)"
        [ "$status" = "${expected_status:-0}" ] || fail "exit status $status on the $device with '${flags[*]}'"
    done
done 3< <(flag_sets "$TEST")
$has_run || skip "it builds, but isn't meant for: ${DEVICES[*]}"
