// The images that the program has registered, and the way from a host address to a kernel or variable.
#ifndef MINICC_RUNTIME_REGISTRY_H
#define MINICC_RUNTIME_REGISTRY_H

#include "runtime/include/cuda_runtime_api.h"
#include "runtime/include/minicc/image.h"
#include <stdbool.h>

enum { MAX_DEVICES = 16 };

// Whatever is cached for a device carries the device's generation, which is never 0. A reset begins a new
// one.

typedef struct Binding {
    void *address; // of the variable, or the kernel's code
    unsigned generation;
    cudaError_t error;
    int max_shared_size; // dynamic
} Binding;

typedef struct Module {
    void *handle;
    unsigned generation;
    cudaError_t error;
} Module;

typedef struct Image Image;

typedef struct Symbol {
    struct Symbol *next; // in its hash chain
    Image *image;
    const void *key;
    const MiniccKernel *kernel;     // null for a variable
    const MiniccVariable *variable; // null for a kernel
    int home;                       // the device that first used a managed variable, or -1
    Binding bindings[MAX_DEVICES];
} Symbol;

struct Image {
    Image *next;
    const MiniccImage *source;
    Module modules[MAX_DEVICES];
    void **initial_values; // the CPU device's, for a reset
    Symbol symbols[];
};

// The first of all images. The registry must be locked, as it is during Backend.bind.
Image *minicc_images(void);

typedef struct ImageSummary {
    bool any, has_ptx, has_cpu_code;
    int architecture; // the highest that the PTX is for, as 90 for sm_90, or 0
} ImageSummary;

ImageSummary minicc_summarize_images(void);

// These three act on the thread's device, which must be active.
cudaError_t minicc_find_kernel(const void *handle, const Symbol **symbol, Binding *binding);
cudaError_t minicc_find_variable(const void *name, void **address, size_t *size);
void minicc_set_max_shared_size(const Symbol *kernel, int size);

// The variable whose storage on the thread's device holds `address`, if that has been handed out.
const MiniccVariable *minicc_variable_at(const void *address, char **start);
// Whether the address is within the CPU's copy of a __constant__ variable.
bool minicc_is_cpu_constant(const void *address);

#endif
