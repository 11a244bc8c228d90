#!/bin/bash
# Which device a program takes, and what it says when the driver is missing, has no GPU or refuses its PTX.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >launch.cu <<'END'
__global__ void nothing() {}
int main() {
    nothing<<<1, 1>>>();
    cudaError_t error = cudaGetLastError();
    cudaDeviceProp properties;
    if (!error) error = cudaGetDeviceProperties(&properties, 0);
    puts(error ? cudaGetErrorName(error) : strstr(properties.name, "ptxsim") ? "simulator" : "cpu");
}
END
"$MINICC" launch.cu -o launch

prints simulator simulate env -u MINICC_DEVICE ./launch
prints cpu simulate MINICC_DEVICE=cpu ./launch
mentions "running kernels on the CPU" simulate PTXSIM_DEVICES=0 env -u MINICC_DEVICE ./launch
prints cpu simulate PTXSIM_DEVICES=0 env -u MINICC_DEVICE ./launch
prints cudaErrorNoDevice simulate PTXSIM_DEVICES=0 ./launch
prints cudaErrorInitializationError simulate MINICC_DEVICE=tpu ./launch

echo "no PTX" >rejected.ptx
prints cudaErrorInvalidPtx simulate PTXSIM_SUBSTITUTE=rejected.ptx ./launch
mentions "could not load the kernels of launch.cu" simulate PTXSIM_SUBSTITUTE=rejected.ptx ./launch
mentions "doesn't begin with .version" simulate PTXSIM_SUBSTITUTE=rejected.ptx ./launch

# A library of that name with nothing in it is as good as no driver.
mkdir empty
cc -shared -x c /dev/null -o empty/libcuda.so.1
prints cudaErrorInsufficientDriver env LD_LIBRARY_PATH=empty MINICC_DEVICE=gpu ./launch
