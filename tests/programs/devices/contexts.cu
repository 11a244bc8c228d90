// The runtime works in the context that the driver API has made current. Each context has its own device variables,
// but a managed variable is one for all.
// device: gpu the CPU has no driver API
// simulator: PTXSIM_DEVICES=2
#include <cstdio>
#include <dlfcn.h>

__device__ int own = 5;
__managed__ int common = 70;
__global__ void count() { own++, common++; }

template <class... Arguments> static void driver(const char *name, Arguments... arguments) {
    auto call = (int (*)(Arguments...))dlsym(dlopen("libcuda.so.1", RTLD_NOW), name);
    if (int error = call(arguments...)) printf("%s: %d\n", name, error);
}

static void step(const char *what, void *expected) {
    void *current;
    int value = 0;
    count<<<1, 1>>>();
    cudaError_t error = cudaMemcpyFromSymbol(&value, own, sizeof value);
    driver("cuCtxGetCurrent", &current);
    printf("%s: %s %d %d%s\n", what, cudaGetErrorName(error), value, common, current == expected ? "" : ", in another context");
}

int main() {
    void *first, *second, *primary;
    driver("cuInit", 0);
    driver("cuCtxCreate_v2", &first, 0, 0);
    step("first", first);
    driver("cuCtxCreate_v2", &second, 0, 0);
    step("second", second);
    step("second again", second);
    driver("cuCtxDestroy_v2", second);
    step("back in the first", first);
    driver("cuCtxCreate_v2", &second, 0, 0);
    step("a new one", second);
    driver("cuDevicePrimaryCtxRetain", &primary, 0);
    cudaSetDevice(0);
    step("primary", primary);
    for (int depth = 0; depth < 2; depth++) driver("cuCtxSetCurrent", nullptr);
    step("none current", primary);

    int devices, device = -1;
    cudaGetDeviceCount(&devices);
    driver("cuCtxCreate_v2", &second, 0, devices - 1);
    cudaGetDevice(&device);
    step(device == devices - 1 ? "on the last device" : "on the wrong device", second);
}
