#!/bin/bash
# Runs overloads of every builtin that minicc lists against the references in tests/opencl/. Builtins with effects
# have none, and must be called by a program in tests/programs/opencl/. OVERLOADS_PER_NAME=1000 runs them all.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

limit=${OVERLOADS_PER_NAME:-4}
"$MINICC" -cl-std=CL3.0 --print-builtins >overloads
cc -O1 -D_GNU_SOURCE -idirafter "$ROOT/runtime/include" -c "$ROOT"/tests/opencl/*.c
cc generate.o cases.o numbers.o reference.o -lm -o generate
./generate overloads "$limit" cases.cl | sort -u >with-effects

for kernels in "$ROOT"/tests/programs/opencl/*/*.cl; do "$MINICC" -cl-std=CL3.0 -E "$kernels"; done |
    grep -oE '\w+ *\(' | tr -d ' (' | sort -u >called
untested=$(comm -23 with-effects called)
[ -z "$untested" ] || fail "no test calls these builtins:"$'\n'"$untested"

for device in "${DEVICES[@]}"; do
    "$MINICC" -fverify-ir -cl-std=CL3.0 --devices="${device/simulator/gpu}" cases.cl check.o cases.o numbers.o reference.o \
        -lm -o check
    on "$device" ./check overloads "$limit"
done
