// One pointer may come from a literal, a constant table or null, and from shared, local or global memory.
#include <cstdio>

__device__ char in_global[4] = {'g', 'h', 'i', 'j'};

template <class Choose> __device__ void read_all(char *out, int choice, int index, Choose other) {
    __shared__ char in_shared[4];
    char in_local[4];
    for (int i = 0; i < 4; i++) in_shared[(i + index) % 4] = 's', in_local[(i + index) % 4] = char('l' + i);
    out[0] = *(choice ? other() : in_shared + index);
    out[1] = *(choice ? other() : in_local + index);
    out[2] = *(choice ? other() : in_global + index);
}

__global__ void kernel(char *out, int choice, int index, long address) {
    static constexpr char table[] = {'t', 'u', 'v'};
    read_all(out, choice, index, [=] { return "abc" + index; });
    read_all(out + 3, choice, index, [=] { return "abc" + 2; });
    read_all(out + 6, choice, index, [=] { return table + index; });
    read_all(out + 9, choice, index, [=] { return index > 1 ? "x" : "y"; });
    read_all(out + 12, choice > 1, index, [=] { return (const char *)nullptr + address; });
}

int main() {
    char *out;
    cudaMallocManaged(&out, 15);
    for (int choice = 0; choice < 2; choice++) {
        kernel<<<1, 1>>>(out, choice, 1, 0);
        cudaDeviceSynchronize();
        printf("%.15s\n", out);
    }
}
