// A local object that is only a copy of a constant may be read in that constant's place, but in its space too.
#include <cstdio>

struct Table {
    int cells[8];
};
__constant__ const Table in_constant = {{1, 2, 3, 4, 5, 6, 7, 8}};
__device__ const Table in_global = {{1, 2, 3, 4, 5, 6, 7, 8}};
__host__ __device__ constexpr Table made() { return {{1, 2, 3, 4, 5, 6, 7, 8}}; }

__global__ void kernel(int *out, int index, const __grid_constant__ Table given, const Table *__restrict__ far) {
    constexpr Table computed = made();
    int plain[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    char text[] = "\1\2\3\4\5\6\7\10";
    Table first = in_constant, second = in_global, third = given, fourth = *far, late = computed;
    // It is known only after unrolling that this writes nothing.
    for (int i = 0, sum = 0; i < 4; i++)
        if ((sum ^= i * i) == 7) late.cells[index] = 0;
    const int values[] = {computed.cells[index], plain[index],       text[index],         first.cells[index],
                          second.cells[index],   third.cells[index], fourth.cells[index], late.cells[index]};
    for (int i = 0; i < 8; i++) out[i] = values[i];
}

int main() {
    int *out;
    Table *far;
    cudaMallocManaged(&out, 8 * sizeof *out);
    cudaMallocManaged(&far, sizeof *far);
    *far = made();
    kernel<<<1, 1>>>(out, 5, made(), far);
    cudaDeviceSynchronize();
    for (int i = 0; i < 8; i++) printf("%d", out[i]);
    puts("");
}
