#!/bin/bash
# Thrust, CUB and libcu++: which copy is found, and that ours works with no toolkit.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

stand_in=$("$MINICC" --print-toolkit-dir)
# toolkit NAME FOLDER: a toolkit whose Thrust is in that folder, and gives the name as its version.
toolkit() {
    mkdir -p "$1/nvvm/libdevice" "$1/$2/thrust"
    touch "$1"/{nvvm/libdevice/libdevice.10.bc,include/cuda_runtime.h,include/driver_types.h}
    echo "#define THRUST_VERSION $1" >"$1/$2/thrust/version.h"
}
version() { printf '#include <thrust/version.h>\nTHRUST_VERSION\n' | "$MINICC" -x c++ -E -P - "$@" | tail -1; }
toolkit twelve include
toolkit thirteen include/cccl
prints twelve version --cuda-path=twelve
prints thirteen version --cuda-path=thirteen
prints twelve version --cuda-path=thirteen -Itwelve/include
prints thirteen version --cuda-path=twelve -Ithirteen/include/cccl

# Eigen, among others, takes nvcc's version for granted wherever it sees nvcc.
echo '__NVCC__ __CUDACC_VER_MAJOR__ __CUDA_ARCH_LIST__' >which.cpp
prints "1 13 800" "$stand_in/bin/nvcc" -E -P -arch=sm_80 which.cpp
prints "$(cat which.cpp)" "$MINICC" -E -P which.cpp

[ -d "$stand_in/cccl" ] || skip "the build could not fetch CCCL"
cat >use.cu <<'END'
#include <cub/block/block_scan.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

__global__ void offsets(int *out, int *total) {
    using Scan = cub::BlockScan<int, 64>;
    __shared__ Scan::TempStorage storage;
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    Scan(storage).ExclusiveSum(threadIdx.x, out[threadIdx.x]);
    __syncthreads();
    cuda::atomic_ref<int, cuda::thread_scope_device>(*total) += 1;
    barrier.arrive_and_wait();
    out[threadIdx.x] += *total;
}

int main() {
    thrust::device_vector<int> out(64), total(1);
    offsets<<<1, 64>>>(out.data().get(), total.data().get());
    printf("%d %d\n", (int)out[63], thrust::reduce(out.begin(), out.end()));
}
END
"$MINICC" --cuda-path=none -arch=sm_80 use.cu -o use
for device in "${DEVICES[@]}"; do prints "$((63 * 62 / 2 + 64)) $((64 * 63 * 62 / 6 + 64 * 64))" on "$device" ./use; done
