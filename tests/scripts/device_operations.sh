#!/bin/bash
# What running a kernel can't show: the scopes and orders in its PTX, what each architecture declares, and the
# errors for what no device can do.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

# kernel STATEMENTS [OPTION...]: prints the PTX of a kernel with that body.
kernel() {
    echo "__global__ void k(int *__restrict__ p, const int *__restrict__ in, float *f, double *d, int *out) { $1; }" >k.cu
    "$MINICC" -ptx k.cu -o - "${@:2}"
}

add() { kernel "*out = __nv_atomic_fetch_add(p, 1, __NV_ATOMIC_$1${2:+, __NV_THREAD_SCOPE_$2})" "-arch=$3"; }
mentions "atom.sys.add.u32" add RELAXED SYSTEM sm_75
mentions "atom.acq_rel.sys.add.u32" add ACQ_REL "" sm_75
mentions "atom.release.cta.add.u32" add RELEASE THREAD sm_75
mentions "atom.acquire.cluster.add.u32" add ACQUIRE CLUSTER sm_90
mentions "atom.acquire.gpu.add.u32" add ACQUIRE CLUSTER sm_80
mentions "fence.sc.gpu" add SEQ_CST DEVICE sm_75
mentions "membar.sys" add RELEASE SYSTEM sm_61
mentions "atom.sys.max.s32" kernel "__nv_atomic_max(p, 1, __NV_ATOMIC_RELAXED)"
mentions "atom.sys.or.b32" kernel "__atomic_fetch_or(p, 1, __ATOMIC_RELAXED)"
mentions "st.release.cta" kernel "__nv_atomic_store_n(p, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK)"
mentions "atom.acquire.sys.global.cas.b32" kernel \
    "__nv_atomic_compare_exchange_n(p, out, 1, false, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELAXED)"
mentions "atom.cta.cas.b128" kernel "*(int4 *)out = atomicCAS_block((int4 *)p, int4{}, *(int4 *)in)" -arch=sm_90
mentions "ld.acquire.sys.b128" kernel "*out = __nv_atomic_load_n((__int128 *)p, __NV_ATOMIC_ACQUIRE)"
echo 'kernel void k(global atomic_int *p) {
    atomic_fetch_add_explicit(p, 1, memory_order_relaxed, memory_scope_all_svm_devices); }' >k.cl
mentions "atom.sys.add.u32" "$MINICC" -S -cl-std=CL2.0 k.cl -o -

# Only what no other thread may change comes through the read-only cache.
cached_loads() { kernel "$1" | grep -c 'ld.global.nc' || true; }
prints 2 cached_loads "*out = *p + *in"
prints 1 cached_loads "__nv_atomic_thread_fence(__NV_ATOMIC_ACQUIRE); *out = *p + *in"
prints 1 cached_loads 'asm volatile("fence.acq_rel.gpu;" ::: "memory"); *out = *p + *in'
prints 0 cached_loads "while (!__nv_atomic_load_n(in, __NV_ATOMIC_RELAXED)) {} *out = 1"
prints 0 cached_loads "while (!__atomic_load_n(p, __ATOMIC_ACQUIRE)) {} *out = p[1]"

cat >own.cu <<'END'
#include <cuda_bf16.h>
#if __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *address, double value) { return *address += value; }
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 610
static __device__ int __dp4a(int a, int b, int c) { return a * b + c; }
static __device__ void __nanosleep(unsigned) {}
static __device__ void atomicAdd(half *address, half value) { *address += value; }
__device__ nv_bfloat16 __hfma(nv_bfloat16 a, nv_bfloat16 b, nv_bfloat16 c) { return a * b + c; }
#endif
__global__ void k(double *d, half *h, nv_bfloat16 *b) {
    atomicAdd(d, __dp4a(1, 2, 3)), atomicAdd(h, *h), __nanosleep(1), *b = __hfma(*b, *b, *b);
}
END
"$MINICC" -c -arch=sm_52 own.cu
refuses "atomicAdd_block" kernel "atomicAdd_block(p, 1)" -arch=sm_52

refuses "device code calls 'cudaFree'" kernel "cudaFree(p)"
refuses "device code calls 'cudaFree'" "$MINICC" -c --devices=cpu k.cu
[ "$HOST" != x86_64 ] || refuses "computes with '__float128'" kernel "*d = (__float128)*d / 3 + d[1]"
refuses "'=f' is for a float" kernel 'asm("mov.b32 %0, 0;" : "=f"(*(float4 *)f))'
refuses "'r' is for a 32-bit integer" kernel 'asm("mov.b32 %0, %1;" : "=r"(*p) : "r"(in))'
refuses "'m' is for memory" kernel 'asm("ld.b32 %0, %1;" : "=r"(*p) : "m"(*in))'
echo 'kernel void k(global float4 *p) { __asm__("mov.b32 %0, 0;" : "=f"(*p)); }' >k.cl
refuses "'=f' is for a float" "$MINICC" -c k.cl
mentions "fma.rn.f64" kernel "*f = __builtin_powif(*f, *in)"

mentions "atom.cta.inc.u32" kernel "*out = atomicInc_block((unsigned *)p, 7)"
refuses "'tanh' needs sm_75" kernel "*f = __tanhf(*f)" -arch=sm_70
kernel "if (sizeof *f > 4) *f = __tanhf(*f)" -arch=sm_70 >/dev/null
# LLVM sees what an operation does.
mentions "], 3;" kernel "*out = __float2int_ru(2.5F)"
echo '__device__ int odd(float) __asm__("device.vote.any"); __global__ void k(int *p) { *p = odd(1); }' >odd.cu
refuses "'device.vote.any' is no device operation of that type" "$MINICC" -c odd.cu
printf '#include <mma.h>\nnvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 8, 16, float> sum;\n' >shape.cu
refuses "no matrix has this shape" "$MINICC" -c shape.cu
