#!/bin/bash
# The OpenCL examples, the listing of builtins, and PTX that stands alone.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

examples=$ROOT/examples/opencl
"$MINICC" -c "$examples/kernels.cl"
"$MINICC" "$examples/from_cuda.cu" kernels.o -o sums
"$MINICC" "$examples/from_c.c" kernels.o -o resize
for device in "${DEVICES[@]}"; do
    prints "sums: 2016 6112 10208 14304" on "$device" ./sums
    prints "  0   0   0   0   0   0   0   0
 16  16  36  76 116 156 176 176
 48  48  68 108 148 188 208 208
 64  64  84 124 164 204 224 224" on "$device" ./resize
done

count_builtins() { "$MINICC" --print-builtins "$@" | wc -l; }
prints 12025 count_builtins
prints 12348 count_builtins -cl-std=CL3.0
mentions "float4 cross(float4, float4)" "$MINICC" --print-builtins=cross
refuses "no overloaded builtin named 'ctz'" "$MINICC" --print-builtins=ctz

# The entry has the parameters that were written and no other, and nothing is left to link.
echo 'kernel void wave(global float *out) { out[get_global_id(0)] = AMPLITUDE * sin(out[0]); }' >wave.cl
"$MINICC" -S -DAMPLITUDE=2 --cuda-path=none wave.cl
prints 1 grep -c '^\s*\.param .* wave_param' wave.ptx
if grep -q '\.extern' wave.ptx; then fail "wave.ptx needs something from outside"; fi
