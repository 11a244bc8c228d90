#!/bin/bash
# Every architecture that is asked for is built, and each device runs the best that it can.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >which.cu <<'END'
#if __CUDA_ARCH_SPECIFIC__
#define VARIANT "a"
#elif __CUDA_ARCH_FAMILY_SPECIFIC__
#define VARIANT "f"
#else
#define VARIANT ""
#endif
__global__ void tell() {
#ifdef __CUDA_ARCH__
    printf("%d" VARIANT, __CUDA_ARCH__ / 10);
#endif
}
__global__ void newer();
#if !defined __CUDA_ARCH__ || __CUDA_ARCH__ >= 800
__device__ char sign = '+';
__global__ void newer() { printf("%c", sign); }
#endif
int main() {
    cudaDeviceProp device;
    for (int i = 0; !cudaGetDeviceProperties(&device, i); i++) {
        cudaSetDevice(i);
        tell<<<1, 1>>>();
        if (device.major >= 8) newer<<<1, 1>>>();
        cudaDeviceSynchronize();
        printf("@%d%d%s ", device.major, device.minor, cudaGetLastError() == cudaErrorNoKernelImageForDevice ? "!" : "");
    }
}
END
for_each() { for name; do echo "-gencode=arch=compute_$name,code=sm_$name"; done >options; }

for_each 90 75 80
"$MINICC" @options -c which.cu
"$MINICC" which.o -o which
prints "75@75 80+@86 90+@90 90+@120 " simulate PTXSIM_ARCH=75,86,90,120 ./which
prints "75@75 " on cpu ./which

for_each 90a 100a 100f 90
"$MINICC" @options -rdc=true -t 1 which.cu -o which
prints "@80! 90a+@90 100a+@100 100f+@103 90+@120 " simulate PTXSIM_ARCH=80,90,100,103,120 ./which
mentions "add sm_80 with -arch" simulate PTXSIM_ARCH=80 ./which

"$MINICC" -arch=sm_90a which.cu -o which
prints "90a+@90 90+@100 " simulate PTXSIM_ARCH=90,100 ./which
simulate PTXSIM_ARCH=86,89 "$MINICC" -arch=native which.cu -o which
prints "86+@86 89+@90 " simulate PTXSIM_ARCH=86,90 ./which
"$MINICC" --devices=cpu -arch=sm_90 which.cu -o which
prints "90+@90 " on cpu ./which

# The CPU device doesn't claim a capability for which some file has a side that it doesn't run.
echo '__global__ void other() {}' >other.cu
"$MINICC" -arch=sm_80 other.cu which.o -o which
prints "75@75 " on cpu ./which

list() { "$MINICC" -x cuda -nocudainc -E -P "$@" - <<<__CUDA_ARCH_LIST__; }
prints 750,800,860,870,880,890,900,1000,1030,1100,1200,1210 list -arch=all
prints 750,800,900,1000,1100,1200 list -arch=all-major
prints 800,900 list -gencode arch=compute_90a,code=sm_90a -arch=sm_80 --offload-arch=sm_90
prints 800 list -w -arch=sm_90 -arch=sm_80
mentions "-arch=sm_80 replaces -arch=sm_90" list -arch=sm_90 -arch=sm_80
prints 500 list --gpu-architecture sm_20
refuses "invalid value 'sm_90f'" list -arch=sm_90f

mentions ".target sm_75" "$MINICC" -ptx other.cu -o -
refuses "one architecture at a time" "$MINICC" -ptx @options other.cu
printf '#if __CUDA_ARCH__ >= 1000\n#error too new\n#endif\n' >picky.cu
refuses $'In device code for sm_100f:\npicky.cu:2' "$MINICC" -c @options picky.cu
refuses "needs the program fatbinary" "$MINICC" --cuda-path=none -fatbin @options other.cu
command -v fatbinary >/dev/null || skip "the rest needs a CUDA toolkit"
"$MINICC" -fatbin @options other.cu
[ "$(head -c 4 other.fatbin | od -An -tx4)" = " ba55ed50" ] || fail "other.fatbin is no fat binary"
