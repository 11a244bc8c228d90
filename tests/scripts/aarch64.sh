#!/bin/bash
# A short sample of the other tests for AArch64, under qemu; and what is particular to that host.
[ "$(uname -m)" = aarch64 ] || export MINICC_TARGET=aarch64-linux-gnu
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

for program in c/operators.c cxx/exceptions.cpp opencl/launch/main.cu cuda_basic/prefix_sum.cu; do
    bash "$ROOT/tests/harness/program.sh" "$ROOT/tests/programs/$program" || fail "$program"
done
SEEDS="2 5" CASES=20 bash "$ROOT/tests/scripts/random_calls.sh"
SEEDS=5 bash "$ROOT/tests/scripts/random_c.sh" || [ $? = 77 ]

"$GXX" "$ROOT/tests/scripts/support/aarch64.cpp" -o program
expected=$(emulate ./program)
compile -fverify-ir -g -mbranch-protection=standard "$ROOT/tests/scripts/support/aarch64.cpp" -o program
prints "$expected" emulate ./program

# Fibers, their guards and a trap, where pages are large.
cat >fibers.cu <<'END'
__global__ void wait(double *sums) {
    double kept = threadIdx.x * sums[64];
    __syncthreads();
    sums[threadIdx.x] = kept + (char)200;
}
__global__ void trap() { __trap(); }
int main() {
    double *sums;
    cudaMallocManaged(&sums, 65 * sizeof *sums);
    sums[64] = 0.5;
    wait<<<1, 64>>>(sums);
    cudaDeviceSynchronize();
    printf("%g ", sums[63]);
    trap<<<1, 1>>>();
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
END
"$MINICC" --as-nvcc -ccbin "$(command -v "$GXX")" -g -fsanitize=kernel fibers.cu -o fibers
QEMU_PAGESIZE=65536 mentions "231.5 cudaErrorLaunchFailure" emulate ./fibers
prints 0x10000 bash -c "readelf -lW fibers | awk '/LOAD/ {print \$NF}' | sort -u"
mentions ", 200;" compile -ptx -x cu - -o - <<<"__global__ void byte(int *p) { *p = (char)200; }"

echo "int add(int *p) { return __atomic_fetch_add(p, 1, __ATOMIC_RELAXED); }" >add.c
assembly() { compile -O2 -S add.c -o - "$@"; }
mentions __aarch64_ldadd4_relax assembly
mentions ldxr assembly -mno-outline-atomics -march=armv8.2-a+nolse
mentions $'\tldadd' "$MINICC" -mcpu=grace -O2 -S add.c -o - --target aarch64-unknown-linux-gnu
mentions "hint	#25" assembly -mbranch-protection=pac-ret
for option in -mavx2 -march=haswell -march=armv8-a+warp -mcpu=armv8-a --target=riscv64-linux-gnu; do
    refuses "${option#*=}" assembly "$option"
done
refuses -mcmodel=small assembly -mcmodel=large
refuses arm-linux-gnueabihf "$MINICC" -ccbin arm-linux-gnueabihf-g++ -c add.c
[ -z "${MINICC_TARGET:-}" ] || refuses "install g++-aarch64-linux-gnu" compile add.c -shared -fuse-ld=absent
