// Programs and kernels.
#pragma once

#include "opencl/api/api.h"

// A program on one of its devices.
typedef struct Build {
    cl_build_status status;
    char *options, *log;    // or null
    Binary *binary;         // or null
    Executable *executable; // or null
} Build;

struct _cl_program {
    Handle handle;
    DeviceList devices;
    char *source;   // or null
    bool is_linked; // it came from clLinkProgram
    Build builds[MOST_DEVICES];
    unsigned kernel_count;
    bool is_building;
};

typedef struct Argument {
    bool is_set;
    cl_mem memory;     // of a buffer or an image, which the kernel doesn't hold
    size_t local_size; // of a local pointer
} Argument;

struct _cl_kernel {
    Handle handle;
    cl_program program;
    const Function *functions[MOST_DEVICES]; // by the program's devices; null where it isn't built
    const Function *first;                   // they agree on their parameters
    Argument *arguments;
    char *values; // laid out as the parameters are
    size_t values_size;
};

// ---- program.c ----

cl_program program_create(cl_context context, const DeviceList *devices); // or null
void build_clear(Build *build);
// Some of `among`, or for an empty list all.
cl_int choose_devices(DeviceList *chosen, const DeviceList *among, cl_uint count,
                      const cl_device_id *devices);
// That of any device, or null. The lock must be held.
const Executable *program_executable(cl_program program);

// ---- kernel.c ----

static inline const ArgumentRecord *kernel_parameters(cl_kernel kernel) {
    return module_arguments(kernel->first->module, kernel->first->record);
}
static inline cl_uint kernel_argument_count(cl_kernel kernel) {
    return kernel->first->record->argument_count;
}
// The bytes of local memory that its arguments take. Their offsets go to `values`, if that is given. The lock
// must be held.
size_t kernel_place_locals(cl_kernel kernel, char *values);
