#!/bin/bash
# The objects and libraries of each earlier image version link with today's code, and run.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
[ "$HOST" = x86_64 ] || skip "the stored objects are for x86-64"

expected=$'sm_75 6368 cudaSuccess\nsm_75 12416 cudaSuccess\nsm_80 12416 cudaSuccess'
"$MINICC" -c "$ROOT/tests/stored/main.cu"
for stored in "$ROOT"/tests/stored/version*; do
    inputs=(main.o "$stored"/{object.o,twice.o,archive.a,library.so})
    "$MINICC" "${inputs[@]}" -o by_minicc
    g++ "${inputs[@]}" -L"$("$MINICC" --print-toolkit-dir)/lib64" -lcudart -o by_gxx
    for device in "${DEVICES[@]}"; do
        prints "$expected" on "$device" ./by_minicc
        prints "$expected" on "$device" ./by_gxx
    done
done
