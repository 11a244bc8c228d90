// Structs passed by value to kernels: odd sizes, over-alignment, bit-fields, unions, arrays and vector types.
// flags:
// flags: -O2
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct { unsigned char r, g, b; } Rgb;
typedef struct { char tag; double scale; short bias; } Mixed;
typedef struct __align__(16) { int lo, hi; } Range;
typedef struct { unsigned mode : 3; unsigned shift : 5; signed int delta : 7; unsigned enabled : 1; } Flags;
typedef enum { AS_INT, AS_REAL, AS_BYTES } Kind;
typedef struct {
    Kind kind;
    union { int32_t i; double d; uint8_t b[8]; } as;
} Value;
typedef struct { int16_t table[37]; char name[7]; } Lookup;

__global__ void scalars(char c, Rgb rgb, Mixed m, bool negate, Range r, short s, int2 xy, uchar4 px, int *out)
{
    int t = threadIdx.x;
    int v = c + rgb.r * t + rgb.g - rgb.b + m.tag + (int)(m.scale * t) + m.bias + (r.hi - r.lo) * s;
    v += xy.x * xy.y + px.x + 2 * px.y + 3 * px.z + 4 * px.w;
    out[t] = negate ? -v : v;
}

__device__ Flags advance(Flags f, int by)
{
    f.mode += by; /* wraps at 8 */
    f.delta -= by;
    f.enabled ^= by & 1;
    return f;
}

__global__ void bitfields(Flags f, Flags *out) { out[threadIdx.x] = advance(f, threadIdx.x); }

__global__ void variant(Value v, int *out)
{
    int t = threadIdx.x;
    if (v.kind == AS_INT) out[t] = v.as.i / (t + 1);
    else if (v.kind == AS_REAL) out[t] = (int)(v.as.d * t);
    else out[t] = v.as.b[7 - t];
}

__global__ void private_copy(Lookup l, int *out)
{
    l.table[threadIdx.x] += 1000; /* every thread changes its own copy */
    int sum = 0;
    for (int i = 0; i < 37; i++) sum += l.table[i] * (i + 1);
    out[threadIdx.x] = sum % 9973 + l.name[threadIdx.x % 7];
}

static void dump(const char *label, const int *d_out)
{
    int h[8];
    cudaError_t e = cudaMemcpy(h, d_out, sizeof h, cudaMemcpyDeviceToHost);
    assert(e == cudaSuccess);
    printf("%s:", label);
    for (int i = 0; i < 8; i++) printf(" %d", h[i]);
    putchar('\n');
}

int main(void)
{
    printf("sizes %zu %zu %zu %zu %zu %zu, Range aligned to %zu\n", sizeof(Rgb), sizeof(Mixed), sizeof(Range),
           sizeof(Flags), sizeof(Value), sizeof(Lookup), alignof(Range));
    int *d_out;
    Flags *d_flags, flags[8];
    cudaMalloc(&d_out, 8 * sizeof(int));
    cudaMalloc(&d_flags, sizeof flags);

    Rgb rgb = {200, 17, 99};
    Mixed m = {'m', 2.75, -300};
    Range r = {-4, 9};
    scalars<<<1, 8>>>('A', rgb, m, true, r, -7, make_int2(11, -3), make_uchar4(1, 128, 255, 9), d_out);
    dump("scalars", d_out);

    Flags f = {5, 19, 3, 1};
    bitfields<<<1, 8>>>(f, d_flags);
    cudaMemcpy(flags, d_flags, sizeof flags, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 8; i++)
        printf("flags[%d] = %d %d %d %d\n", i, flags[i].mode, flags[i].shift, flags[i].delta, flags[i].enabled);

    Value v[3];
    memset(v, 0, sizeof v);
    v[0].kind = AS_INT, v[0].as.i = -5040;
    v[1].kind = AS_REAL, v[1].as.d = 12.625;
    v[2].kind = AS_BYTES;
    for (int i = 0; i < 8; i++) v[2].as.b[i] = (uint8_t)(i * 35 + 2);
    for (int i = 0; i < 3; i++) {
        variant<<<1, 8>>>(v[i], d_out);
        dump("variant", d_out);
    }

    Lookup l;
    for (int i = 0; i < 37; i++) l.table[i] = (int16_t)(i * i - 200);
    strcpy(l.name, "lookup");
    private_copy<<<1, 8>>>(l, d_out);
    dump("private copy", d_out);
    cudaFree(d_out);
    cudaFree(d_flags);
    return 0;
}
