// The calls that nvcc compiles into host code, so that its objects and libraries share this runtime. Each
// fatbin becomes an image with one side, for any GPU, whose kernels have no tables of parameters.
#include "runtime/core/core.h"

#include <stdlib.h>

typedef struct Wrapper {
    int magic, version;
    const void *fatbin;
} Wrapper;

typedef struct Unit {
    MiniccImage image;
    MiniccSide side;
    const MiniccSide *sides[1];
    MiniccBinary binary;
    const void *fatbin; // the binary's bytes
} Unit;

// Each leaves out the last arguments, which say nothing that the driver doesn't know.
Unit *__cudaRegisterFatBinary(const Wrapper *wrapper);
void __cudaRegisterFunction(Unit *unit, const void *stub, const char *device_name);
void __cudaRegisterVar(Unit *unit, const void *shadow, const char *address, const char *name, int is_extern,
                       size_t size, int is_constant);
void __cudaRegisterManagedVar(Unit *unit, void **pointer, const char *address, const char *name,
                              int is_extern, size_t size);
void __cudaRegisterFatBinaryEnd(Unit *unit);
void __cudaUnregisterFatBinary(Unit *unit);
char __cudaInitModule(Unit *unit);
cudaError_t __cudaGetKernel(const void **kernel, const void *stub);
cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_size, cudaStream_t stream);
cudaError_t __cudaLaunchKernel_ptsz(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t shared_size, cudaStream_t stream);

static void *resized(const void *block, size_t size) {
    void *result = realloc((void *)block, size);
    if (result) return result;
    minicc_report("out of memory while registering the program's kernels");
    abort();
}

Unit *__cudaRegisterFatBinary(const Wrapper *wrapper) {
    Unit *unit = resized(NULL, sizeof *unit);
    *unit = (Unit){{MINICC_IMAGE_VERSION, 0, "an object from nvcc", unit->sides, .side_count = 1},
                   {.gpu = &unit->binary},
                   {&unit->side},
                   {MINICC_BINARY_FOREIGN, MINICC_BINARY_PRINTS, .size = sizeof unit->fatbin},
                   wrapper->fatbin};
    return unit;
}

void __cudaRegisterFunction(Unit *unit, const void *stub, const char *device_name) {
    MiniccSide *side = &unit->side;
    MiniccKernel *kernels = resized(side->kernels, (side->kernel_count + 1) * sizeof *kernels);
    kernels[side->kernel_count++] = (MiniccKernel){stub, .name = device_name};
    side->kernels = kernels;
}

static void add_variable(MiniccSide *side, MiniccVariable variable) {
    MiniccVariable *variables = resized(side->variables, (side->variable_count + 1) * sizeof *variables);
    variables[side->variable_count++] = variable;
    side->variables = variables;
}

void __cudaRegisterVar(Unit *unit, const void *shadow, const char *address, const char *name, int is_extern,
                       size_t size, int is_constant) {
    (void)address, (void)is_extern;
    add_variable(&unit->side,
                 (MiniccVariable){shadow, name, size,
                                  .kind = is_constant ? MINICC_VARIABLE_CONSTANT : MINICC_VARIABLE_DEVICE});
}

void __cudaRegisterManagedVar(Unit *unit, void **pointer, const char *address, const char *name,
                              int is_extern, size_t size) {
    (void)address, (void)is_extern;
    add_variable(&unit->side, (MiniccVariable){(void *)pointer, name, size, .kind = MINICC_VARIABLE_MANAGED});
}

void __cudaRegisterFatBinaryEnd(Unit *unit) { __minicc_add_image(&unit->image, NULL); }

void __cudaUnregisterFatBinary(Unit *unit) {
    __minicc_remove_image(&unit->image);
    if (minicc_is_exiting()) return;
    free((void *)unit->side.kernels);
    free((void *)unit->side.variables);
    free(unit);
}

// Host code calls this before it first uses a managed variable, which it reaches through a pointer.
char __cudaInitModule(Unit *unit) {
    for (unsigned i = 0; i < unit->side.variable_count; i++) {
        const MiniccVariable *variable = &unit->side.variables[i];
        if (variable->kind == MINICC_VARIABLE_MANAGED)
            *(void **)variable->shadow = __minicc_managed_address_v1(variable->shadow);
    }
    return true;
}

cudaError_t __cudaGetKernel(const void **kernel, const void *stub) {
    *kernel = stub;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_size, cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_size, stream);
}

cudaError_t __cudaLaunchKernel_ptsz(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t shared_size, cudaStream_t stream) {
    return cudaLaunchKernel(kernel, grid, block, arguments, shared_size,
                            stream ? stream : cudaStreamPerThread);
}
