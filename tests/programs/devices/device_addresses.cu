// Device memory is device memory however the host came by its address, and a reset restores all of it.
#include <cstdio>

__device__ int table[2] = {3, 4};
template <class T> __device__ T scale = 6;

__global__ void tell(const void **places) {
    static int calls = 10;
    calls++;
    places[0] = table + 1;
    places[1] = &calls;
    places[2] = &scale<int>;
    places[3] = "abc";
}

static void show() {
    const void **slots, *places[4];
    cudaMalloc(&slots, sizeof places);
    tell<<<1, 1>>>(slots);
    cudaMemcpy(places, slots, sizeof places, cudaMemcpyDeviceToHost);
    for (const void *place : places) {
        int value = 0;
        cudaError_t status = cudaMemcpy(&value, place, sizeof value, cudaMemcpyDeviceToHost);
        printf("%s %x\n", cudaGetErrorName(status), value);
    }
}

int main() {
    show();
    show();
    cudaDeviceReset();
    show();
}
