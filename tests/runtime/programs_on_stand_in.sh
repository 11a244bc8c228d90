#!/bin/bash
# Compiled programs meet the stand-in driver, which holds each launch against the PTX.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat > launch.cu <<'END'
struct Pair { short first, second; };
struct alignas(16) Wide { char bytes[3]; };
extern "C" __global__ void mixed(char, double, Pair, bool, int *, Wide, float) {}
__constant__ int table[2];
int main() {
    int values[2] = {};
    cudaMemcpyToSymbol(table, values, sizeof values);
    mixed<<<dim3(2, 3), 32, 16>>>(1, 2.0, Pair{3, 4}, true, (int *)5, Wide{{6, 7, 8}}, 1.0f);
    puts(cudaGetErrorName(cudaGetLastError()));
}
END
"$MINICC" launch.cu -o launch
"$MINICC" -Dmixed=rejected launch.cu -o rejected

with_stand_in() { env -u MINICC_DEVICE LD_LIBRARY_PATH="$MINICC_BUILD/tests/runtime" "$@"; }
mentions "cuInit
cuDevicePrimaryCtxRetain(0)
cuCtxSetCurrent(0)
cuModuleLoadDataEx
cuModuleGetGlobal(table)
cuMemcpyHtoD(8)
cuModuleGetFunction(mixed)
cuLaunchKernel(mixed <<<2x3x1, 32x1x1, 16, 0>>> 01 0000000000000040 03000400 01 0500000000000000 060708" \
    with_stand_in STAND_IN_TRACE=1 ./launch
mentions " 0000803f)" with_stand_in STAND_IN_TRACE=1 ./launch
prints cudaSuccess with_stand_in ./launch

prints cudaErrorInvalidPtx with_stand_in ./rejected
mentions "ptxas: the stand-in rejects this PTX" with_stand_in ./rejected

mentions "running kernels on the CPU" with_stand_in STAND_IN_DEVICES=0 ./launch
prints cudaSuccess with_stand_in STAND_IN_DEVICES=0 ./launch
prints cudaErrorNoDevice with_stand_in STAND_IN_DEVICES=0 MINICC_DEVICE=gpu ./launch
prints cudaErrorInitializationError with_stand_in MINICC_DEVICE=tpu ./launch

# A library of that name with nothing in it is as good as no driver.
mkdir empty
cc -shared -x c /dev/null -o empty/libcuda.so.1
prints cudaErrorInsufficientDriver env LD_LIBRARY_PATH=empty MINICC_DEVICE=gpu ./launch
