// An OpenCL kernel is launched like any other, and the size of its local memory stands for a `local` pointer.
#include <cstdio>

struct Record {
    char tag;
    double weight;
    short codes[5];
};

struct Wide {
    float4 lanes;
};
struct Pairs {
    int2 lanes[2];
};

// The C library has a function of this name.
extern "C" __global__ void send(Wide, Pairs);
extern "C" __global__ void receive(char, float4, uchar4, float3, Record, double2, int4, short2, float4,
                                   float2, float4, size_t, double);

int main() {
    receive<<<dim3(2, 3), 4>>>(-1, {2, 3, 4, 5}, {6, 7, 8, 9}, {10, 11, 12}, {13, 14, {0, 0, 0, 0, 15}},
                               {16, 17}, {18, 19, 20, 21}, {22, 23}, {24, 25, 26, 27}, {28, 29},
                               {30, 31, 32, 33}, 4 * sizeof(int), 34);
    send<<<1, 1>>>({{35, 36, 37, 38}}, {{{39, 40}, {41, 42}}});
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
