#include "../support/expect.h"

typedef struct {
    char tag;
    float3 position;
    uchar2 pair;
} Particle;
typedef union {
    uint4 words;
    uchar16 bytes;
} Block;

constant float4 corners[2] = {(float4)(1, 2, 3, 4), (float4)((float2)(5), 6, 7)};
constant short3 steps = {1, -2, 3};
constant ushort halves[] = {0, 0x3c00, 0xc000, 0x3800};
constant float unknown = NAN;
constant char greeting[] = "hello";

int __attribute__((overloadable)) kind(int x) { return 1; }
int __attribute__((overloadable)) kind(float x) { return 2; }
int __attribute__((overloadable)) kind(float4 x) { return 3; }
float3 reversed(float3 v) { return v.zyx; }
long16 doubled(long16 v) { return v + v; }
// It hides the builtins of its name.
float sqrt(float x) { return -x; }

kernel void vectors(global uint *counts, int one) {
    int4 v = (int4)(one, (int2)(2, 3), 4);
    EXPECT(v.x == 1 && v.s1 == 2 && v.hi.x == 3 && v.odd.y == 4 && v.wzyx.lo.even == 4);
    EXPECT(isnan(unknown) && isnan(one * NAN) && !signbit(NAN));
    v.xw = v.wx;
    v.hi.s0 += 10;
    v.even *= 2;
    EXPECT_ALL(v == (int4)(8, 2, 26, 1));
    EXPECT_ALL(v++ + 1 == v);
    EXPECT_ALL((v > 3) == (int4)(-1, 0, -1, 0));
    EXPECT_ALL((v > 3 ? v : -one) == (int4)(9, -1, 27, -1));
    EXPECT_ALL(((int2)(one, INT_MIN) ? 1.5f : 2.5f) == (float2)(2.5f, 1.5f));
    EXPECT_ALL((!(float2)(0, one) || (float2)(0, 0) != 0) == (int2)(-1, 0));
    EXPECT_ALL(((uchar2)(200, 1) + (uchar)100) == (uchar2)(44, 101));
    EXPECT_ALL(((char2)(1, -128) << (char2)(9, one)) == (char2)(2, 0));
    EXPECT((one << (32 + one)) == 2 && (1L << (64 + one)) == 2 && ((char)one << 9) == 512 && (1 << 33) == 2);
    EXPECT_ALL((int4) true == -1 && (int4)(7) % 4 == 3);
    EXPECT_ALL(reversed((float3)(1, 2, 3)) == (float3)(3, 2, 1));
    EXPECT(doubled((long16)((long8)(one), (long4)(2), 3, 4, 5, 6)).sF == 12);
    EXPECT(as_uint(1.0f) == 0x3f800000 && as_uchar4(0x01020304 * one).w == 1 &&
           as_int3((int4)(1, 2, 3, 4)).z == 3);
    EXPECT(vec_step(float3) == 4 && vec_step(v) == 4 && vec_step(int) == 1 && sizeof(char3) == 4);
    EXPECT(sizeof(Particle) == 48 && __alignof__(double16) == 128 && sizeof(size_t) == 8);
    EXPECT(corners[one].y == 5 && corners[one].w == 7 && steps.y == -2 && greeting[one] == 'e');
    EXPECT_ALL(vload2(one, (constant float *)corners) == (float2)(3, 4));
    EXPECT_ALL(vload_half3(0, (constant half *)halves + one) == (float3)(1, -2, 0.5f));
    Block block = {.words = (uint4)(0x04030201)};
    EXPECT(block.bytes.s6 == 3);
    EXPECT(kind(one) == 1 && kind((char)1) == 1 && kind(1.0f) == 2 && kind((float4)0) == 3 && sqrt(4) == -4);
}

kernel void fill(global int *out, int value) { out[get_global_id(0)] = value; }

kernel __attribute__((reqd_work_group_size(8, 1, 1))) void
local_pointers(global uint *counts, local char *first, local long16 *second, global int *out) {
    constant int table[] = {3, 1, 4};
    local int fixed[8];
    int id = get_local_id(0);
    first[id] = id;
    second[id] = 100 + id;
    fixed[id] = table[id % 3];
    barrier(CLK_LOCAL_MEM_FENCE);
    fill(out, get_local_size(0));
    EXPECT(first[7 - id] == 7 - id && second[7 - id].s9 == 107 - id && fixed[5] == 4 &&
           out[get_global_id(0)] == 8);
}

kernel void print(void) {
    float4 f = (float4)(1, 2.5f, -3, 4);
    int status = printf("%2.2v4hlf|%#v2hhx|%v3hd|%v2lu|%s|%c|%5.1f|%%|%hhd\n", f, (uchar2)(0xfa, 1), steps,
                        (ulong2)(ULONG_MAX, 0), "text", 'x', f.y, 257);
    printf("%d %d\n", status, __OPENCL_C_VERSION__);
}
