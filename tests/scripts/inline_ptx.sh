#!/bin/bash
# What builds can run: the PTX version follows inline PTX, and what ptxas would refuse is an error.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

# compile INSTRUCTIONS OPTION...
compile() {
    cat >kernel.cu <<END
#define __global__ __attribute__((global))
__global__ void kernel(unsigned r, unsigned long l, float f, unsigned short h) {
    asm volatile("{ .reg .pred p; .reg .b32 a, b; .reg .b64 w; $1 }" : "+r"(r), "+l"(l), "+f"(f), "+h"(h));
}
END
    "$MINICC" -nocudainc --cuda-path=none -ptx kernel.cu "${@:2}"
}

ptxas=$(cuda_toolkit)/bin/ptxas || ptxas=
while read -r architecture before version instructions; do
    compile "$instructions" -arch="sm_$architecture"
    prints ".version $version" grep '^\.version' kernel.ptx
    [ -z "$ptxas" ] || "$ptxas" -O0 -arch="sm_$architecture" kernel.ptx -o kernel.cubin || fail "ptxas refuses $instructions"
    [ "$before" = - ] || refuses "needs sm_$architecture" compile "$instructions" -arch="sm_$before"
done <<'END'
75  -   7.8 again%=: @!p bra again%=; /* fast */ ld.global.nc.L1::no_allocate .u32 %0, [%1]; mov.u32 a, %%lanemask_lt;
80  75  7.8 cp.async.ca.shared.global [%0], [%1], 4;
80  75  7.8 mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {a,b}, {a,a,a,a}, {b,b}, {a,b};
90  80  7.8 mov.u32 %0, %%cluster_ctarank;
90  80  8.0 elect.sync _|p, 0xffffffff;
90  80  8.0 fence.proxy.async;
90a 90  8.0 wgmma.fence.sync.aligned;
80  75  8.1 cvt.rn.satfinite.f16x2.f32 %0, %2, %2;
89  86  8.1 cvt.rn.satfinite.e4m3x2.f32 %3, %2, %2;
75  -   8.2 ld.mmio.relaxed.sys.u32 %0, [%1];
75  -   8.3 .reg .b128 q; ld.global.b128 q, [%1];
89  86  8.4 mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32 {%2,%2,%2,%2}, {a,a,a,a}, {b,b}, {%2,%2,%2,%2};
90  -   8.6 fence.acquire.gpu;
100 90  8.8 ld.global.v4.b64 {w,w,w,w}, [%1];
100 -   8.8 max.f32 %2, %2, %2, %2;
END

refuses "kernel.cu:3:5: error: 'mvo' is no PTX instruction" compile "mvo.u32 %0, 1;"
refuses "'.u33' in 'mov.u33' is no modifier" compile "mov.u33 %0, 1;"
refuses "'%lanid' is no register" compile "mov.u32 %0, %%lanid;"
refuses "operand 1 has 64 bits, but 'add.s32' takes 32" compile "add.s32 %0, %0, %1;"
refuses "'mov.u32' lacks its ';'" compile "mov.u32 %0, 1"
refuses "sm_75 has no PTX instruction 'shfl.down.b32'" compile "shfl.down.b32 %0, %0, 1, 31;"

cat >limits.cu <<'END'
__constant__ char table[CONSTANT];
__device__ __noinline__ void part(char *out) { __shared__ volatile char own[40000]; own[*out] = 1; *out = own[0]; }
template <bool is_live> __global__ void both(char *out) {
    __shared__ volatile char own[10000];
    own[*out] = table[*out];
    if (is_live) part(out);
}
template __global__ void both<LIVE>(char *);
END
"$MINICC" -c limits.cu -DCONSTANT=65536 -DLIVE=false
refuses "limits.cu:1:19: error: this file has 65537 bytes of constant memory" "$MINICC" -c limits.cu -DCONSTANT=65537 -DLIVE=false
refuses "kernel 'both' uses 50000 bytes of static shared memory" "$MINICC" -c limits.cu -DCONSTANT=1 -DLIVE=true
"$MINICC" -c limits.cu -DCONSTANT=1 -DLIVE=true -gencode arch=compute_90a,code=sm_90a

cat >refused.cu <<'END'
namespace space {
template <class T> __global__ void kernel(T *) {
    asm volatile(".reg .u32 shared_one;");
    asm volatile("mov.u32 shared_one, 1;");
    asm volatile("pmevent 1;");
}
}
__global__ void skips(int **p) {
    asm volatile("bra over;");
    asm volatile("over: mov.u32 %0, 1;" : "=r"(**p));
}
int main() {
    skips<<<1, 1>>>(0);
    space::kernel<<<1, 1>>>((int *)0);
    return cudaGetLastError() == cudaErrorNotSupported;
}
END
"$MINICC" refused.cu -o refused
refuses "kernel 'space::kernel<int>' of refused.cu: it uses inline PTX instruction 'pmevent'" env MINICC_DEVICE=cpu ./refused
refuses "'skips' of refused.cu: it uses an inline PTX branch over code" env MINICC_DEVICE=cpu ./refused

[ -n "$ptxas" ] || skip "without a CUDA toolkit, ptxas hasn't confirmed the versions"
