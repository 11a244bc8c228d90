#!/bin/bash
# The libcuda.so.1 for the CPU device shares its streams and memory with the program's runtime.
# shellcheck source=tests/harness/common.sh
source "$(dirname "$0")/../harness/common.sh"

cat >both.cu <<'END'
#include <dlfcn.h>
static int (*find)(const char *, void **, int, unsigned long long, int *);
template <class... T> int call(const char *name, T... arguments) {
    void *function;
    find(name, &function, 12000, 0, nullptr);
    return function ? ((int (*)(T...))function)(arguments...) : -1;
}
__global__ void add(unsigned *p) { p[threadIdx.x] += threadIdx.x; }
int main() {
    find = (decltype(find))dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2");
    cudaStream_t stream;
    void *context;
    unsigned *words, copy[3], type = 0;
    int device = -1, major = 0, failed = call("cuInit", 0) || call("cuStreamCreate", &stream, 0) ||
        call("cuStreamGetCtx", stream, &context) || call("cuCtxPushCurrent", context) || call("cuCtxGetDevice", &device) ||
        call("cuDeviceGetAttribute", &major, 75, device) || call("cuMemAllocAsync", &words, sizeof copy, stream) ||
        call("cuMemsetD32Async", words, 0x01020300, 3UL, stream) || call("cuPointerGetAttribute", &type, 2, words);
    add<<<1, 3, 0, stream>>>(words);
    failed |= cudaMemcpyAsync(copy, words, sizeof copy, cudaMemcpyDefault, stream) || call("cuStreamSynchronize", stream);
    printf("%d %d %d %u %x %x; ", failed, device, major, type, copy[0], copy[2]);
    printf("%d %d ", call("cuMemFree", copy), call("cuModuleLoad"));
    printf("%d\n", cudaGetLastError());
}
END
"$MINICC" -arch=sm_80 both.cu -o both
export LD_LIBRARY_PATH
LD_LIBRARY_PATH=$("$MINICC" --print-toolkit-dir)/cpu-driver
right="0 0 8 2 1020300 1020302; 1 -1 0"
prints "$right" on cpu ./both
mentions "$right" env -u MINICC_DEVICE ./both
