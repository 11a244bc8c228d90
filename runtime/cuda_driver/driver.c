// Opening libcuda. It is never closed: its threads and exit handlers outlive ours.
#include "runtime/cuda_driver/cuda_driver.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

Driver minicc_driver;

// In the order of Driver's members, each ended by a NUL.
static const char symbols[] =
#define DRIVER(name, version, ...) #name #version "\0"
#include "runtime/cuda_driver/driver.def"
#undef DRIVER
    ;

cudaError_t minicc_gpu_load_driver(char *reason, size_t reason_size) {
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library) {
        snprintf(reason, reason_size, "%s", dlerror());
        return cudaErrorInsufficientDriver;
    }
    char *member = (char *)&minicc_driver;
    for (const char *symbol = symbols; *symbol; symbol += strlen(symbol) + 1) {
        void *function = dlsym(library, symbol);
        if (!function && member < (char *)&minicc_driver.cuCtxGetId) {
            snprintf(reason, reason_size, "the driver is too old: it lacks %s", symbol);
            return cudaErrorInsufficientDriver;
        }
        memcpy(member, (const void *)&function, sizeof function);
        member += sizeof function;
    }
    return cudaSuccess;
}
