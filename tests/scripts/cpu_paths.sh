#!/bin/bash
# Kernels run as vectors on the CPU device unless they have a reason not to, since fibers are up to a hundred times
# slower. A processor without the vectors' instructions gets the same results from fibers.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

programs=$ROOT/tests/programs

# on_fibers OPTION... SOURCE: the kernels that don't run as vectors, and why.
on_fibers() {
    "$MINICC" -w -arch=sm_80 --devices=cpu --cuda-device-only -Rcpu-path -S -emit-llvm -o kernels.ll "$@" 2>remarks
    grep -q "remark: on the CPU, kernel" remarks || fail "no kernel of ${*: -1} has a remark"
    sed -n "s/.*kernel '\(.*\)' runs a fiber for each thread, because /\1: /p" remarks
}

for level in -O0 -O2; do
    for source in "$programs"/cuda_basic/*.cu "$programs"/cuda_library/{cg_softmax,warp_match_groups,wmma_gemm}.cu \
        "$programs"/warps/{aggregated_counters,shapes,volatile_warp_broadcast}.cu; do
        prints "" on_fibers $level "$source"
    done
    prints "lock: a loop may wait for another lane of its warp
lock_in_shared_memory: a function that may wait for other threads can't be inlined
relay: a loop may wait for another lane of its warp
meetings_across_branches: its lanes may meet from different branches
padding_after_a_loop: a barrier may wait for lanes that have left it behind
in_a_call: a function in which lanes may exchange values can't be inlined" on_fibers $level "$programs/warps/in_step.cu"
done
prints "k: -g shows a debugger one thread at a time" on_fibers -g "$programs/warps/lanes_rejoin.cu"


# Where the CPU is only the fallback, the largest kernels go without vectors.
cat >large.cu <<'END'
template <int N> __device__ void mix(unsigned *x) {
    if constexpr (N == 1) x[*x % 7] += threadIdx.x; else mix<N / 2>(x), mix<N / 2>(x + 1);
}
__global__ void small(unsigned *x) { mix<2>(x); }
__global__ void large(unsigned *x) { mix<64>(x), __syncthreads(); }
END
for i in $(seq 24); do echo "__global__ void large$i(unsigned *x) { mix<64>(x), __syncthreads(); }"; done >>large.cu
"$MINICC" -c -Rcpu-path large.cu 2>remarks
grep -q "'small' runs each warp as vectors" remarks || fail "a small kernel lost its vectors"
grep -q "'large' runs a fiber .*only with --devices=cpu" remarks || fail "a large kernel kept its vectors"
prints "" on_fibers large.cu
for name in in_step aggregated_counters; do
    "$MINICC" -O2 --devices=cpu "$programs/warps/$name.cu" -o $name
    prints "$(cat "$programs/warps/$name.expected")" env GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2 MINICC_DEVICE=cpu ./$name
done
