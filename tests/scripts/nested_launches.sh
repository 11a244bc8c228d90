#!/bin/bash
# Kernels launch kernels: on the CPU always, and on a GPU with the toolkit's device runtime.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

sources=("$ROOT"/tests/scripts/support/nested/{main,append}.cu)
expected="528 123456789 1010101 1000 132, 0 90 0, 2"

refuses "compile with -rdc=true" "$MINICC" -c "${sources[0]}"
echo '__global__ void k(int *p) { cudaGetDevice(p); }' >call.cu
refuses "'cudaGetDevice', which requires relocatable device code" "$MINICC" -c call.cu

for option in -O2 -fsanitize=kernel; do
    "$MINICC" -fverify-ir --cuda-path=none -rdc=true $option "${sources[@]}" -o bare
    prints "$expected" on cpu ./bare
done
[ "${DEVICES[-1]}" != cpu ] || skip "MINICC_DEVICE leaves the GPU's side out"
refuses "needs libcudadevrt.a" on "${DEVICES[-1]}" ./bare

toolkit=$(cuda_toolkit) || skip "the rest needs a CUDA toolkit"
"$MINICC" --cuda-path="$toolkit" -rdc=true "${sources[@]}" -o whole
for device in "${DEVICES[@]}"; do prints "$expected" on "$device" ./whole; done

# NVIDIA's linker checks each call against the archive's own prototype.
for source in "${sources[@]}"; do
    "$MINICC" -rdc=true -ptx "$source" -o unit.ptx
    "$toolkit/bin/ptxas" -O0 -c -arch=sm_90 unit.ptx -o "$(basename "$source" .cu).cubin"
done
"$toolkit/bin/nvlink" -arch=sm_90 ./*.cubin -L"$toolkit/lib64" -L"$toolkit/lib" -lcudadevrt -o linked
