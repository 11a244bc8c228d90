// The images that the program has registered, and the way from a host address to a kernel or variable.
#ifndef MINICC_RUNTIME_CORE_REGISTRY_H
#define MINICC_RUNTIME_CORE_REGISTRY_H

#include "runtime/core/command.h"

#include <stdatomic.h>

enum { MAX_DEVICES = 16 };

// What holds a device's memory and loaded code. The CPU has one; a GPU has its primary context, and any that
// the program makes with the driver API. A record is never freed.
typedef struct DeviceContext {
    int device;
    atomic_uint generation; // never 0. A reset begins a new one, and so outdates every Binding
    _Atomic cudaError_t sticky_error;
} DeviceContext;

// What a symbol, or a whole image, has become in one context.
typedef struct Binding {
    struct Binding *next;
    DeviceContext *context;
    unsigned generation;
    cudaError_t error;
    void *address; // of the variable, the kernel's code or the image's module
    KernelSettings settings;
} Binding;

typedef struct Image Image;

typedef struct Symbol {
    struct Symbol *next; // in its hash chain
    Image *image;
    const MiniccSide *side;
    const void *key;
    const MiniccKernel *kernel;     // null for a variable
    const MiniccVariable *variable; // null for a kernel
    Binding *bindings;
} Symbol;

struct Image {
    Image *next_registered;
    Image *next;               // in minicc_images
    const void *record;        // as it was registered
    const MiniccImage *source; // that, or its migration
    CpuStateFinder *find_cpu_state;
    Binding *modules;
    const void
        *program; // of the OpenCL driver's, or null. An image is linked only with others of its program
    void *kept;   // the back end's own, which outlasts a reset
    size_t symbol_count;
    Symbol symbols[]; // those of every side
};

// `record` is an image of any version.
void __minicc_add_image(const void *record, CpuStateFinder *find_cpu_state);
void minicc_add_program_image(const MiniccImage *source, const void *program); // for a GPU
void __minicc_remove_image(const void *record);

// These are for Backend.bind and Backend.unload, of which one runs at a time. The list stays as it is
// meanwhile.
Image *minicc_images(void);
// The list's entry for the context, which is added if need be; null if memory is short.
Binding *minicc_binding_in(Binding **list, DeviceContext *context);

static inline bool binding_is_current(const Binding *binding) {
    return binding->generation == binding->context->generation;
}

// A kernel that only other kernels launch may have no stub.
static inline const void *key_of_kernel(const MiniccSide *side, unsigned index) {
    const void *handle = side->kernels[index].handle;
    return handle || !side->cpu ? handle : side->cpu->kernels[index].address;
}

// The first image for which `holds` is true, or null. It runs with the registry locked.
const Image *minicc_find_image(bool (*holds)(const Image *image, void *data), void *data);

// These act on the thread's context, which must have been entered. A kernel that came from the driver has a
// symbol with no image and no parameters.
cudaError_t minicc_find_kernel(const void *handle, const Symbol **symbol, Binding *binding);
cudaError_t minicc_find_variable(const void *name, void **address, size_t *size);
void minicc_note_setting(const Symbol *kernel, enum cudaFuncAttribute attribute, int value);
// The handle of the kernel that is bound to that code, or null.
const void *minicc_handle_of(const void *code);

#endif
