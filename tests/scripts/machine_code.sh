#!/bin/bash
# The options that need ptxas: what they say without a toolkit, and what they make with one.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >add.cu <<'END'
#include <stdio.h>
__global__ void add(int *p) { *p += 2; }
int main() {
    int *p;
    cudaMallocManaged(&p, sizeof *p);
    *p = 5;
    add<<<1, 1>>>(p);
    cudaDeviceSynchronize();
    printf("%d\n", *p);
}
END
real=(-gencode 'arch=compute_75,code=[sm_75,sm_80]')
# The ELF headers in a file that are for NVIDIA's machine, number 190.
cubins() { grep -aoP '\x7fELF[\x00-\xff]{14}\xbe\x00' "$1" | grep -ac ELF || true; }
bare() { "$MINICC" --cuda-path=none "$@"; }

prints "" bare -c "${real[@]}" add.cu 2>&1
prints 0 cubins add.o
refuses "-cubin needs the program ptxas" bare -cubin add.cu
for option in "-Xptxas -v" --resource-usage -fatbin -keep; do
    # shellcheck disable=SC2086
    mentions "$option needs the program ptxas" bare -c $option add.cu
done
mentions ".entry _Z3addPi" cat add.ptx
refuses "code for sm_75 cannot be made from the architecture 'compute_80'" bare -c -arch=compute_80 -code=sm_75 add.cu
refuses "invalid value" bare -c -gencode arch=compute_80,code=ampere add.cu

PATH=$(cuda_toolkit)/bin:$PATH || skip "the rest needs a CUDA toolkit"
"$MINICC" "${real[@]}" add.cu -o add
prints 2 cubins add
for device in "${DEVICES[@]}"; do prints 7 on "$device" ./add; done
for option in -arch=sm_80 --generate-code=arch=compute_80,code=compute_80 --resource-usage; do
    "$MINICC" -c "$option" add.cu
    prints 0 cubins add.o
done
"$MINICC" -c -arch=compute_80 -code=sm_86,compute_80 add.cu
prints 1 cubins add.o
# A GPU that this ptxas may have dropped.
"$MINICC" -c -gencode arch=compute_50,code=sm_50 add.cu

mentions "entry function '_Z3addPi' for 'sm_86'" "$MINICC" -c -arch=sm_86 -Xptxas -v add.cu
mentions "registers" "$MINICC" -c --resource-usage add.cu
"$MINICC" -cubin -arch=sm_80 add.cu
prints 1 cubins add.cubin
refuses "one GPU, not of 2" "$MINICC" -cubin "${real[@]}" add.cu
"$MINICC" -fatbin -arch=sm_80 add.cu
prints 1 cubins add.fatbin
mkdir kept
"$MINICC" -c -keep -keep-dir kept --offload-arch=sm_80,sm_90 add.cu
prints "$(printf 'add.compute_%s\n' 80.ptx 80.sm_80.cubin 90.ptx 90.sm_90.cubin)" ls kept

echo '__global__ void k(int *p) { asm("add.s32 %0, missing, 1;" : "=r"(*p)); }' >bad.cu
refuses "ptxas refused the device code of 'bad.cu'" "$MINICC" -c --devices=gpu "${real[@]}" bad.cu
[ ! -e bad.o ] || fail "an object was left"

# None of these arrays needs a stack: ptxas takes the first into registers, and unrolling the others.
cat >arrays.cu <<'END'
__global__ void kernel(float *cells, int index) {
    float few[4], sorted[25], some[20];
    for (int i = 0; i < 4; i++) few[i] = cells[i];
    for (int i = 0; i < 25; i++) sorted[i] = cells[2 * i];
    for (int i = 0; i < 13; i++)
        for (int j = i + 1; j < 25; j++)
            if (sorted[j] < sorted[i]) {
                float less = sorted[j];
                sorted[j] = sorted[i];
                sorted[i] = less;
            }
#pragma unroll
    for (int i = 0; i < 20 && i < index; i++) some[i] = cells[3 * i];
    for (int i = 0; i < 20 && i < index; i++) cells[i] = some[i] * few[index] + sorted[12];
}
END
mentions " 0 bytes stack frame" "$MINICC" -c -Xptxas -v arrays.cu
