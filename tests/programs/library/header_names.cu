// The keywords and inner headers of NVIDIA's toolkit, the functions that it gives the host too, and the
// runtime's functions in code that no kernel reaches.
// flags: -w
#include <crt/device_functions.h>
#include <crt/host_defines.h>
#include <crt/math_functions.h>
#include <host_config.h>
#include <sm_32_atomic_functions.h>
#include <vector_functions.hpp>

#include <memory>
#include <stdio.h>

extern "C" __device__ unsigned __nvvm_get_smem_pointer(void *);
__location__(device) __inline_hint__ __nv_pure__ int twice(int n) { return 2 * n; }
__no_return__ void CUDARTAPI_CDECL stop();
__thread__ int calls;
#if __CUDA_ARCH_HAS_FEATURE__(SM90_ALL) || __CUDA_HAS_ARCH_SPECIFIC(90) || __CUDA_HAS_ARCH_FAMILY_SPECIFIC(100)
#error the default architecture is a general one
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
__device__ int __reduce_add_sync(unsigned, int value) { return 32 * value; }
#endif

struct Buffer {
    int *data = nullptr;
    __host__ __device__ void reserve(int count) { cudaMalloc((void **)&data, count * sizeof(int)); }
    __host__ __device__ const char *release() { return cudaGetErrorString(cudaFree(data)); }
};

__host__ __device__ void show(int n) {
    bool high, low;
    unsigned larger = __vibmax_s16x2(0x8000fffe + n, 0x7fff0001, &high, &low);
    printf("%d %x %x %x %d%d %x %zu\n", __vimax3_s32(n, -5, 2), __viaddmin_u16x2(0xffff0001, 0x20000 + n, 0x50005),
           __vimin_s16x2_relu(0xffff0009, 0x70003 + n), larger, high, low, __nv_bswap32(n), sizeof j0(1.0f));
}

__global__ void __maxnreg__(64) kernel(Buffer buffer, int n) {
    __shared__ int words[2];
    buffer.data[0] = __reduce_add_sync(~0u, twice(n)) + __nvvm_get_smem_pointer(words + 1) - __nvvm_get_smem_pointer(words);
    if (threadIdx.x) return;
    show(n);
    printf("%d %d\n", double2int(n + 0.5, cudaRoundPosInf), dadd(n, 1e-30, cudaRoundPosInf) > n);
}

int main() {
    Buffer buffer;
    buffer.reserve(1);
    std::unique_ptr<int, decltype(&cudaFree)> owner(buffer.data, cudaFree);
    int sum = calls;
    kernel<<<1, 32>>>(buffer, 1);
    cudaMemcpy(&sum, buffer.data, sizeof sum, cudaMemcpyDeviceToHost);
    cudaDeviceSynchronize();
    show(1);
    printf("%d\n", sum);
}
