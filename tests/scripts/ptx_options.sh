#!/bin/bash
# What the options make of the PTX, and what PTX can't express. With a toolkit, relocatable units must also link.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >kernels.cu <<'END'
#include <cuda_fp16.h>
__global__ void __launch_bounds__(128, 2) bounded(const float *__restrict__ in, float *__restrict__ out) {
    out[0] = in[0] / in[1] + sqrtf(in[2]) * in[3] + sinf(in[4]);
}
__global__ void copy(float4 *out, const float4 *in) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void keep_in_registers(float *out, int turns) {
    float sums[96] = {};
    for (int turn = 0; turn < turns; turn++)
        for (int i = 0; i < 96; i++) sums[i] = sums[i] * out[i + turn] + out[2 * i] * out[3 * i] + out[5 * i] * out[7 * i];
    for (int i = 0; i < 96; i++) out[i] = sums[i];
}
__global__ void use_parts(float *out, const float4 *in, int n) {
    const float4 whole = in[threadIdx.x];
    float sum = 0;
    for (int i = 0; i < 4; i++)
        if (i < n) sum = sum / (&whole.x)[i] + 1;
    *out = sum;
}
struct Long { int cells[100]; };
__global__ void copy_long(Long *out, const Long *in) { out[0] = *in; out[2] = {}; }
__global__ void hoist(float *out, const float *in, int n) {
    float sum = 0, angle;
#pragma unroll 1
    for (int i = 0; i < n; i++) {
        asm("sin.approx.f32 %0, %1;" : "=f"(angle) : "f"(sum));
        sum += angle * *in;
    }
    *out = sum;
}
__global__ void share_math(float *out, float angle, int n) {
    float unused = cosf(angle);
#pragma unroll 1
    for (int i = 0; i < n; i++) out[i] = out[i] * sinf(2 * angle) + sinf(2 * angle);
}
__global__ void stride(float *out, const float *in, int n, bool squares) {
    float sum = 0;
    for (int i = threadIdx.x, step = gridDim.x * blockDim.x; i < n; i += step) sum += squares ? in[i] * out[i] : in[i];
    *out = sum;
}
__global__ void pairs(half2 *out, float2 in) { *out = __floats2half2_rn(in.x, in.y) * out[1] + __hmul2_rn(out[2], out[3]); }
__global__ void raw_bits(unsigned short *out, float value) { *out = __half_raw(__float2half(value)).x; }
__global__ void fuse(float *out, float a, float b, float c, float d) { *out = c * d + a * b; }
__global__ void two_tests(float *out, float x, float y, int n) {
#pragma unroll 1
    for (int i = 0; i < n && x * x + y * y < 4; i++) x = x * x - y * y, y += x;
    *out = x;
}
__global__ void one_counter(float *out, const float *in, int n) {
    for (int i = 0; i < n; i++) out[i] = in[i] * 2;
}
__global__ void assume(float *__restrict__ out, const float *__restrict__ in, int start) {
    extern __shared__ float tile[];
    const float *row = (const float *)__builtin_assume_aligned(tile + start, 16);
    in = (const float *)__builtin_assume_aligned(in, 16);
    for (int i = 0; i < 4; i++) out[i] = row[i] * in[4 * start + i];
}
__global__ void restricted_variables(float *first, const float *second, int n) {
    float *__restrict__ out = first;
    const float *__restrict__ in = second + n;
    in += threadIdx.x;
    out[0] = in[0];
    out[5] = in[0] + 1;
}
__global__ void parameter_used_again(float *first, const float *second, int n) {
    const float *__restrict__ in = second;
    first[0] = in[0];
    first[5] = second[n];
}
__global__ void variable_set_again(float *first, const float *second, int n) {
    const float *__restrict__ in = second;
    for (int i = 0; i < n; i++, in = first) first[1] = in[0];
}
__global__ void wide_bound(float *out, const float *in, size_t n) {
    float sum = 0;
    for (int i = 0; i < n; i++) sum += in[i * n];
    *out = sum;
}
__global__ void two_bounds(float *out, const float *in, int n) {
    float sum = 0;
    for (int i = 1; i <= n && threadIdx.x + i < 90; i++) sum += in[32 * i];
    *out = sum;
}
__global__ void by_pointer(float *out, const float *in, const float *end) {
    float sum = 0;
    for (; in != end; in++) sum += *in;
    *out = sum;
}
__global__ void guarded(float *out, const float *in, int n) {
    int first = threadIdx.x - 2;
    float sum = 0;
    for (int i = first; i < first + 4; i++)
        if (i >= 0 && i < n) sum += in[i];
    *out = sum;
}
__global__ void short_inner_loop(float *out, const float *in, int taps) {
    float sum = 0;
    for (int y = 0; y < taps; y++)
        for (int x = 0; x < taps; x++) sum += in[y * 100 + x];
    *out = sum;
}
__global__ void share_in_assembly(const float *in, int row) {
    for (int i = 0; i < 4; i++) asm volatile("prefetch.global.L2 [%0];" : : "l"(in + ((int)threadIdx.x + 8 * i) * row));
}
__global__ void share_addresses(float *out, int row) {
    __shared__ float tile[4][33];
    for (int i = 0; i < 4; i++) tile[i][threadIdx.x] = out[(row + i) * row + (int)threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x % 4][row];
}
END
ptx() { "$MINICC" --cuda-path=none -ptx kernels.cu -o - "$@"; }

ptx >plain.ptx
for text in ".target sm_75" ".maxntid 128" ".minnctapersm 2" div.rn.f32 sqrt.rn.f32 fma.rn.f32 ld.global.nc ld.global.v4; do
    mentions "$text" cat plain.ptx
done
sed -n '/keep_in_registers/,$p' plain.ptx | { ! grep -q '\.local'; } || fail "the array is in local memory"
mentions ld.global.v4 sed -n '/entry.*use_parts/,/^}/p' plain.ptx
sed -n '/entry.*copy_long/,/^}/p' plain.ptx | { ! grep -q '\.[bu]8'; } || fail "a structure is moved by bytes"
sed -n '/entry.*hoist/,/nounroll/p' plain.ptx | grep -q ld.global || fail "the load stays in the loop"
sed -n '/entry.*share_math/,/^}/p' plain.ptx >math.ptx
prints 1 grep -c fma < <(tac math.ptx | sed '/nounroll/q')
# Each answer has its own loop, in which four turns load at once.
sed -n '/entry.*stride/,/^}/p' plain.ptx | awk '/bra/ { print loads; loads = 0 } /ld.global/ { loads++ }' >loads
prints "4 8" xargs < <(grep -x '[48]' loads | sort)
sed -n '/share_addresses/,$p' plain.ptx >shared.ptx
prints 1 wc -l < <(grep -o 'st.shared.b32.*\[%r[0-9]*' shared.ptx | sort -u)
kernel() { sed -n "/entry.*$1/,/^}/p" plain.ptx; }
# As with nvcc, the product of the earlier operands is the fused one.
mentions "$(kernel fuse | awk '/ld.param.*_param_1\]/ { print $2 }')" grep fma <(kernel fuse)
prints 1 grep -c bra < <(kernel two_tests | sed -n '/nounroll/,/st.global/p')
prints 1 grep -c 'add.s32.*, -\?4;' < <(kernel one_counter)
prints 1 grep -c 'mul.lo.s32\|mad.lo.s32' < <(kernel share_in_assembly)
prints 2 grep -c 'ld.global.nc.v4\|ld.shared.v4' < <(kernel assume)
prints 4 grep -c 'st.global.b32' < <(kernel assume)
prints 1 wc -l < <(kernel guarded | grep -o 'ld.global.*\[%rd[0-9]*' | grep -o '\[.*' | sort -u)
prints ld.global.nc.b32 grep -o 'ld.global[.a-z0-9]*' < <(kernel restricted_variables)
prints 0 awk '/\.nc\./ { found++ } END { print found + 0 }' < <(kernel parameter_used_again && kernel variable_set_again)
prints 0 awk '/bra.uni/ { jumps++ } END { print jumps + 0 }' < <(kernel short_inner_loop)
for name in wide_bound two_bounds by_pointer; do prints 5 grep -c ld.global < <(kernel $name); done
mentions +384] kernel two_bounds
prints 7 grep -c ld.global < <(kernel short_inner_loop)
mentions mul.f16x2 cat plain.ptx
prints 1 grep -c 'mul.rn.f16x2' plain.ptx
prints 2 grep -c 'mul.rn.f16x2' <(ptx -fmad=false)
prints 0 awk '/entry.*pairs/, /^}/ { shifts += /shl/ } END { print shifts }' plain.ptx
mentions div.full.f32 ptx -prec-div=false
mentions sqrt.approx.f32 ptx -prec-sqrt=false
mentions div.rn.ftz.f32 ptx -ftz=true
mentions sin.approx ptx --use_fast_math
mentions ".maxnreg 40" ptx -maxrregcount=40
mentions ".target sm_90a" ptx -arch=sm_90a
prints ".target sm_75" grep '^\.target' <(ptx -lineinfo)

echo '__global__ void k(int *p) { __atomic_fetch_add(p, 1, __ATOMIC_RELEASE); }' >ordered.cu
mentions atom.release.sys "$MINICC" -ptx ordered.cu -o -

echo 'struct Node { Node *next; }; __device__ Node ring = {&ring};' >ring.cu
refuses "the initialiser of 'ring' leads back to its own address" "$MINICC" -c ring.cu
echo '__device__ int elsewhere(); __global__ void k(int *p) { *p = elsewhere(); }' >undefined.cu
refuses "uses the function 'elsewhere', which this file does not define" "$MINICC" -c undefined.cu

PATH=$PATH:/usr/local/cuda/bin
command -v nvlink >/dev/null || skip "the rest needs a CUDA toolkit"
for unit in main library; do
    "$MINICC" -rdc=true -ptx "$ROOT/tests/programs/devices/separate/$unit.cu"
    ptxas -c -arch=sm_75 $unit.ptx -o $unit.cubin
done
nvlink -arch=sm_75 main.cubin library.cubin -o linked.cubin
