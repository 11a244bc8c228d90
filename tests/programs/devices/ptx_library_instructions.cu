// Inline PTX as libraries have it: masks, video instructions, narrow conversions, cache advice, mbarrier, exit, and
// labels and braces that statements share. The values are worked out from the ISA's text.
// flags: -arch=sm_90
// flags: -arch=sm_90 -O2
// flags: -arch=sm_90 -O2 -g
#include <cstdio>

__managed__ unsigned zero, checks, wrong, sums[64];
__device__ __align__(128) unsigned table[128];

__device__ __noinline__ void expect(unsigned value, unsigned expected, int line) {
    atomicAdd(&checks, 1);
    if (value == expected) return;
    atomicAdd(&wrong, 1);
    printf("line %d: %#x, not %#x\n", line, value, expected);
}
#define EXPECT(value, expected) expect(value, expected, __LINE__)
#define CHECK(text, a, b, c, expected)                                                                          \
    {                                                                                                           \
        unsigned d;                                                                                             \
        asm("{ .reg .b16 h; " text "; }" : "=r"(d) : "r"((a) + zero), "r"((b) + zero), "r"((c) + zero)); \
        EXPECT(d, expected);                                                                                    \
    }
#define WIDEN "; cvt.u32.u16 %0, h"

__global__ void values() {
    CHECK("bmsk.wrap.b32 %0, %1, %2", 33, 34, 0, 6);
    CHECK("bmsk.clamp.b32 %0, %1, %2", 28, 40, 0, 0xf0000000);
    CHECK("bmsk.clamp.b32 %0, %1, %2", 32, 4, 0, 0);
    CHECK("szext.wrap.s32 %0, %1, %2", 0x1a, 36, 0, 0xfffffffa);
    CHECK("szext.clamp.u32 %0, %1, %2", 0x8000001a, 36, 0, 0x8000001a);
    CHECK("szext.clamp.s32 %0, %1, %2", 0xff, 0, 0, 0);
    CHECK("prmt.b32.f4e %0, %1, %2, %3", 0x33221100, 0x77665544, 5, 0x44332211);
    CHECK("prmt.b32.b4e %0, %1, %2, %3", 0x33221100, 0x77665544, 1, 0x66770011);
    CHECK("prmt.b32.ecl %0, %1, %2, %3", 0x33221100, 0x77665544, 2, 0x33222222);
    CHECK("vshl.u32.u32.u32.clamp.add %0, %1, %2, %3", 3, 4, 5, 53);
    CHECK("vshr.s32.s32.u32.wrap %0, %1, %2", -64, 35, 0, -8);
    CHECK("vadd.s32.u32.s32.sat %0, %1, %2", 0xf0000000, -1, 0, 0x7fffffff);
    CHECK("vsub.s32.s32.u32.min %0, %1.b1, %2.h1, %3", 0xfe00, 0x30000, 7, -5);
    CHECK("vabsdiff.u32.u32.u32 %0.h1, %1, %2, %3", 3, 10, 0x11112222, 0x00072222);
    CHECK("vset.s32.u32.lt.add %0, %1, %2, %3", -1, 0, 4, 5);
    CHECK("vadd4.u32.u32.u32.sat %0, %1, %2, %3", 0x01f00203, 0x01200101, 0, 0x02ff0304);
    CHECK("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3", 0x01020304, 0x04030201, 100, 108);
    CHECK("vavrg2.s32.s32.s32 %0, %1, %2, %3", 0xfffd0003, 0, 0, 0xfffe0002);
    CHECK("vmax4.s32.s32.s32 %0.b20, %1.b0123, %2.b4444, %3", 0x0580ff01, 2, 0xaabbccdd, 0xaa02cc05);
    CHECK("vset2.u32.u32.ge %0, %1, %2, %3", 0x00050001, 0x00050002, 0, 0x00010000);
    CHECK("cvt.pack.sat.s16.s32 %0, %1, %2", 70000, -2, 0, 0x7ffffffe);
    CHECK("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3", 300, -2, 0x12345678, 0x5678ff00);
    CHECK("cvt.pack.sat.s4.s32.b32 %0, %1, %2, %3", -9, 3, 0x12345678, 0x34567883);
    CHECK("cvt.rna.tf32.f32 %0, %1; and.b32 %0, %0, 0xffffe000", 0x3f801000, 0, 0, 0x3f802000);
    CHECK("cvt.rn.tf32.f32 %0, %1; and.b32 %0, %0, 0xffffe000", 0x3f801000, 0, 0, 0x3f800000);
    CHECK("cvt.rn.satfinite.f16x2.f32 %0, %1, %2", 0xff800000, 0x3f800000, 0, 0xfbff3c00);
    CHECK("cvt.rn.satfinite.e4m3x2.f32 h, %1, %2" WIDEN, 0x447a0000, 0xbb400000, 0, 0x7e82); // 1000, -1.5 * 2^-9
    CHECK("cvt.rn.satfinite.relu.e5m2x2.f16x2 h, %1" WIDEN, 0xbc003d80, 0, 0, 0x003e);
    CHECK("cvt.u16.u32 h, %1; cvt.rn.f16x2.e4m3x2 %0, h", 0x7e81, 0, 0, 0x5f009800);
    CHECK("cvt.u16.u32 h, %1; cvt.rn.f16x2.e5m2x2 %0, h", 0xfc3d, 0, 0, 0xfc003d00);
    CHECK("set.lt.f16x2.f16x2 %0, %1, %2", 0x3c004000, 0x40003c00, 0, 0x3c000000);
    CHECK("set.nan.u32.bf16x2 %0, %1, %2", 0x3f807fc0, 0, 0, 0xffff);
    CHECK(".reg .pred p, q; setp.gt.f16x2 p|q, %1, %2; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2", 0x40004000, 0x3c003c00, 0, 3);
    for (int i = 0; i < 128; i++) table[i] = i;
    unsigned loaded;
    asm volatile("{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.L2::evict_unchanged.b64 policy, 0.5;"
                 "applypriority.global.L2::evict_normal [%1], 128;"
                 "ld.global.L2::cache_hint.u32 %0, [%1+8], policy; }"
                 : "=r"(loaded) : "l"(__cvta_generic_to_global(table)) : "memory");
    EXPECT(loaded, 2);
}

__device__ __noinline__ void leave_if(bool condition) {
    if (condition) asm volatile("exit;");
}

__global__ void control() {
    unsigned total, leaders;
    asm volatile("{ .reg .pred more; .reg .u32 left, sum; mov.u32 left, %0; mov.u32 sum, 0;" ::"r"(threadIdx.x % 5 + 1));
    asm volatile("again:");
    asm volatile("{ .reg .u32 left; mov.u32 left, 100; bra over; mov.u32 left, 0; over: add.u32 sum, sum, left; }");
    asm volatile("{ bra over; trap; over: add.u32 sum, sum, left; }");
    for (int i = 0; i < 2; i++)
        if (threadIdx.x & 1) asm volatile("add.u32 sum, sum, 500;");
    asm volatile("sub.u32 left, left, 1; setp.ne.u32 more, left, 0; { @more bra again; }");
    asm volatile("mov.u32 %0, sum; }" : "=r"(total));
    unsigned n = threadIdx.x % 5 + 1;
    EXPECT(total, n * (threadIdx.x & 1 ? 1100 : 100) + n * (n + 1) / 2);
    asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.u32 %0, 1, 0, p; }" : "=r"(leaders));
    EXPECT(__popc(__ballot_sync(~0U, leaders)), 1);
    leave_if(threadIdx.x >= 40);
    EXPECT(__syncthreads_count(1), 40);
}

__device__ void await_parity(unsigned barrier, unsigned parity) {
    asm volatile("{ .reg .pred p; retry: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1; @!p bra retry; }" ::"r"(barrier), "r"(parity) : "memory");
}

// The second warp copies rows, one at a time, for the first.
__global__ void pipeline() {
    __shared__ unsigned long long barriers[2];
    __shared__ unsigned row[32];
    unsigned full = __cvta_generic_to_shared(barriers), empty = full + 8, lane = threadIdx.x % 32;
    if (threadIdx.x < 2) asm volatile("mbarrier.init.b64 [%0], %1;" ::"l"(barriers + lane), "r"(32) : "memory");
    __syncthreads();
    for (unsigned turn = 0; turn < 4; turn++)
        if (threadIdx.x < 32) {
            await_parity(full, turn & 1);
            sums[lane] += row[31 - lane];
            asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(empty) : "memory");
        } else {
            asm volatile("cp.async.ca.shared.global [%0], [%1], 4; cp.async.mbarrier.arrive.noinc.shared.b64 [%2];" ::"r"(
                             (unsigned)__cvta_generic_to_shared(row + lane)), "l"(__cvta_generic_to_global(table + 32 * turn + lane)), "r"(full) : "memory");
            await_parity(empty, turn & 1);
        }
}

template <bool by_parity> __global__ void phases() {
    __shared__ unsigned long long object;
    __shared__ unsigned cells[2][64];
    unsigned barrier = __cvta_generic_to_shared(&object), done;
    unsigned long long state;
    if (threadIdx.x == 0) {
        asm volatile("mbarrier.init.shared.b64 [%2], 65; mbarrier.arrive_drop.noComplete.shared.b64 %0, [%2], 1;"
                     "mbarrier.pending_count.b64 %1, %0;" : "=l"(state), "=r"(done) : "r"(barrier) : "memory");
        EXPECT(done, 65);
    }
    __syncthreads();
    for (int turn = 0; turn < 2; turn++) {
        cells[turn][threadIdx.x] = sums[threadIdx.x % 32] + turn;
        asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(state) : "r"(barrier) : "memory");
        if (by_parity) await_parity(barrier, turn);
        else do asm volatile("{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(done) : "r"(barrier), "l"(state) : "memory");
        while (!done);
        EXPECT(cells[turn][63 - threadIdx.x], 192 + threadIdx.x % 32 * 4 + turn);
    }
}

int main() {
    values<<<1, 1>>>();
    control<<<1, 64>>>();
    pipeline<<<1, 64>>>();
    phases<false><<<1, 64>>>();
    phases<true><<<1, 64>>>();
    if (cudaGetLastError() || cudaDeviceSynchronize()) return 1;
    printf("%u of %u are wrong\n", wrong, checks);
}
