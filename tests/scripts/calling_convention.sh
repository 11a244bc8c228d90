#!/bin/bash
# Arguments and results of every class pass intact between minicc's objects and gcc's, both ways.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"
command -v "$GCC" >/dev/null || skip "$GCC is not installed"

source=$ROOT/tests/scripts/support/convention.c
"$GCC" -Wno-psabi -c "$source" -o caller.o
"$GCC" -Wno-psabi -DCALLEE -c "$source" -o callee.o
for level in -O0 -O2; do
    compile -fverify-ir "$level" "$source" callee.o -o calling
    prints agreed emulate ./calling
    compile -fverify-ir "$level" -DCALLEE "$source" caller.o -o called
    prints agreed emulate ./called
done
