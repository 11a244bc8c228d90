#!/bin/bash
# Code from nvcc and from NVRTC, and calls of the driver, share the runtime's context, streams and graphs.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

nvcc=$(cuda_toolkit)/bin/nvcc || skip "no CUDA toolkit is installed"
[ "${DEVICES[-1]}" != cpu ] || skip "MINICC_DEVICE leaves the GPU's side out"
support=$ROOT/tests/scripts/support/neighbours
"$nvcc" -arch=compute_75 -Xfatbin -compress=false -c "$support/theirs.cu"
"$MINICC" "$support/main.cu" theirs.o -lnvrtc -lcuda -o program
prints "1234512345 append 8" on "${DEVICES[-1]}" ./program
