#!/bin/bash
# Each example of docs/cuda-rules.md gets the errors that its comments say, and no others.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

awk -v folder="$WORK" '/^```$/ { file = "" } file { print > file } /^```cuda$/ { file = folder "/example" NR ".cu" }' \
    "$ROOT/docs/cuda-rules.md"
for example in "$WORK"/example*.cu; do
    "$MINICC" -fsyntax-only -verify -verify-ignore-unexpected=note "$example" || fail "the example at line ${example##*/example}"
done
