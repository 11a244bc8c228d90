// GPU code that the program loads at run time. Its kernels are launched as any other.
#include "runtime/core/core.h"

cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *code, enum cudaJitOption *options,
                                void **values, unsigned count, enum cudaLibraryOption *own_options,
                                void **own_values, unsigned own_count) {
    REQUIRE(library && code);
    return OFFER(driver.load_library, library, code, options, values, count, own_options, own_values,
                 own_count);
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path, enum cudaJitOption *options,
                                    void **values, unsigned count, enum cudaLibraryOption *own_options,
                                    void **own_values, unsigned own_count) {
    REQUIRE(library && path);
    return OFFER(driver.load_library_file, library, path, options, values, count, own_options, own_values,
                 own_count);
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) { return OFFER(driver.unload_library, library); }

cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name) {
    REQUIRE(kernel && name);
    return OFFER(driver.library_kernel, kernel, library, name);
}

cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library) {
    REQUIRE(count);
    return OFFER(driver.count_kernels, count, library);
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count, cudaLibrary_t library) {
    REQUIRE(kernels);
    return OFFER(driver.list_kernels, kernels, count, library);
}

cudaError_t cudaLibraryGetGlobal(void **address, size_t *size, cudaLibrary_t library, const char *name) {
    REQUIRE(name && (address || size));
    return OFFER(driver.library_variable, address, size, library, name, false);
}

cudaError_t cudaLibraryGetManaged(void **address, size_t *size, cudaLibrary_t library, const char *name) {
    REQUIRE(name && (address || size));
    return OFFER(driver.library_variable, address, size, library, name, true);
}

cudaError_t cudaLibraryGetUnifiedFunction(void **address, cudaLibrary_t library, const char *name) {
    REQUIRE(address && name);
    return OFFER(driver.library_function, address, library, name);
}
