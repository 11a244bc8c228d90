// Each kind of address and value gives what the host computes, in blocks whose rows suit vectors and in others.
// flags: -O0 -fverify-ir
// flags: -O2 -fverify-ir
#include <cstdio>
#include <cstring>
#include <initializer_list>

enum { SIZE = 4096, ROW = 16 };
struct Triple { float x; short y; char z; };
struct Data {
    int in[SIZE];
    double reals[SIZE];
    float4 quads[SIZE];
    Triple triples[SIZE], copies[SIZE];
    unsigned char bytes[SIZE];
    long out[SIZE][ROW];
    int dense[SIZE];
    short shorts[SIZE];
    long longs[SIZE];
};

__host__ __device__ __noinline__ int through_pointer(int *array, int index) { return array[index]++; }

__host__ __device__ void work(Data *data, int x, int y, int rank, unsigned far, long wide) {
    long *out = data->out[rank];
    const int *in = data->in;
    out[0] = in[rank] + in[y] * 3 + in[x + 2 * y] + in[SIZE - 1 - rank] + in[2 * rank] + in[in[rank] & 1023];
    // These indexes pass 2^31 and 2^32 within a warp.
    out[1] = (data->bytes - far)[far + rank] + (in + 5)[(int)(0xfffffffbU + rank)] + (in - wide)[wide + rank];
    out[2] = in[(unsigned char)(rank + 250)] + (in + 128)[(signed char)(rank + 120)];
    out[3] = (long)(data->reals[rank] + data->quads[rank].y + data->quads[rank].w + data->triples[rank].y);
    out[12] = (in + 9)[(int)(data->quads[rank].y / 3 - 9)];
    out[13] = in[(int)(wide + rank + 8)] + in[(int)(wide + rank) + 9] + in[(int)(wide * rank + 4000) & 2047] + in[(unsigned)(wide + rank + 8)];
    data->copies[rank] = data->triples[rank ^ 1];

    int alike[8], escaping[8];
    union { int words[4]; short halves[8]; } mixed;
    for (int i = 0; i < (in[0] & 1) + 7; i++) alike[i] = escaping[i] = in[rank + i], mixed.halves[i] = (short)(rank + i);
    if (rank % 3) alike[in[1] & 3] = -1;
    alike[rank % 7] += 5;
    for (int i = 0; i < (in[0] & 1) + 7; i++) out[4] = out[4] * 3 + alike[i];
    out[5] = through_pointer(escaping, rank % 7), out[5] += escaping[rank % 7] + mixed.words[rank % 3];

    int divisor = in[rank] % 5 - 2;
    if (divisor) out[6] = in[rank + 1] / divisor + (unsigned)-in[rank] % (unsigned)divisor + (wide + rank) / divisor;
    out[7] = (long)((unsigned __int128)in[rank] * 0xfedcba9876543210ULL >> 60);
    const int *cursor = rank & 2 ? in + rank : &data->in[x];
    for (int turns = 0; *cursor % 4 && turns < 9; turns++) cursor += *cursor % 7;
    out[8] = cursor - in;
    switch (in[rank] % 6) {
    case 0: out[9] += 1;
    case 1: out[9] += 2; break;
    case 4: goto inside;
    default: out[9] = 9;
    }
    for (; out[10] < x % 5; out[10]++) {
        out[11] += 2;
    inside:
        out[11] *= 3;
    }
    if (in[rank] % 3) data->dense[rank] = in[rank + 9], data->shorts[rank] = (short)data->bytes[rank];
    if (rank % 32 < 20 || in[rank] % 3) data->longs[rank] = (long)data->reals[rank + 3] + data->longs[SIZE / 2 + rank];
    else if (rank % 2) data->dense[SIZE / 2 + rank] = in[rank];
    data->longs[rank] += rank;
}

__global__ void kernel(Data *data, unsigned far, long wide) {
    int rank = ((blockIdx.x * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    work(data, threadIdx.x, threadIdx.y, rank, far, wide);
}

static void fill(Data *data) {
    memset(data, 0, sizeof *data);
    for (unsigned i = 0; i < SIZE; i++) {
        data->in[i] = (i + 1) * 2654435761U >> 12;
        data->reals[i] = i * 1.5, data->quads[i] = {1, i * 2.F, 3, i * 8.F}, data->bytes[i] = i * 7;
        data->triples[i].x = i, data->triples[i].y = i * 3, data->triples[i].z = i % 100;
    }
}

int main() {
    static Data expected;
    Data *data;
    cudaMallocManaged(&data, sizeof *data);
    const unsigned far = 0x7ffffff8;
    const long wide = 0xfffffff8;
    for (dim3 block : {dim3(64), dim3(16, 4), dim3(8, 3, 2), dim3(45), dim3(1, 7)}) {
        fill(data), fill(&expected);
        kernel<<<2, block>>>(data, far, wide);
        for (int rank = 0; rank < 2 * block.x * block.y * block.z; rank++)
            work(&expected, rank % block.x, rank / block.x % block.y, rank, far, wide);
        const char *status = cudaGetErrorName(cudaDeviceSynchronize());
        printf("%ux%ux%u: %s, %s\n", block.x, block.y, block.z, status, memcmp(data, &expected, sizeof *data) ? "differs" : "agrees");
    }
}
