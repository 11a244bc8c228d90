// The CPU device's copies of an image's variables, which lie in the program's own data.
#include "runtime/cpu/cpu.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static unsigned storage_count(const Image *image) {
    const MiniccSide *side = image->source->sides[0];
    return side->cpu ? side->variable_count + side->cpu->unnamed_count : 0;
}

// The named variables come first. Constant ones are writable too: the host writes them.
static MiniccStorage storage_of(const Image *image, unsigned index) {
    const MiniccSide *side = image->source->sides[0];
    if (index >= side->variable_count) return side->cpu->unnamed[index - side->variable_count];
    return (MiniccStorage){side->cpu->variables[index], side->variables[index].size, .is_writable = true};
}

static bool is_zero(const char *bytes, size_t size) {
    return !size || (!*bytes && memcmp(bytes, bytes + 1, size - 1) == 0);
}

void minicc_cpu_unload_variables(Image *image) {
    void **values = (void **)image->kept;
    for (unsigned i = 0; values && i < storage_count(image); i++) free(values[i]);
    free((void *)values);
    image->kept = NULL;
}

// One that starts as zero needs no copy.
static cudaError_t save_initial_values(Image *image) {
    void **values = (void **)calloc(storage_count(image) + 1, sizeof *values);
    image->kept = (void *)values;
    if (!values) return cudaErrorMemoryAllocation;
    for (unsigned i = 0; i < storage_count(image); i++) {
        MiniccStorage storage = storage_of(image, i);
        if (!storage.is_writable || is_zero(storage.start, storage.size)) continue;
        if (!(values[i] = malloc(storage.size))) {
            minicc_cpu_unload_variables(image);
            return cudaErrorMemoryAllocation;
        }
        memcpy(values[i], storage.start, storage.size);
    }
    return cudaSuccess;
}

static void restore_initial_values(const Image *image) {
    void *const *values = (void *const *)image->kept;
    for (unsigned i = 0; i < storage_count(image); i++) {
        MiniccStorage storage = storage_of(image, i);
        if (values[i])
            memcpy(storage.start, values[i], storage.size);
        else if (storage.is_writable)
            memset(storage.start, 0, storage.size);
    }
}

// All images load together, because the linker may have given one image's kernels another's variables.
cudaError_t minicc_cpu_load_variables(DeviceContext *context) {
    for (Image *image = minicc_images(); image; image = image->next) {
        Binding *module = minicc_binding_in(&image->modules, context);
        if (!module) return cudaErrorMemoryAllocation;
        if (binding_is_current(module)) continue;
        if (image->kept)
            restore_initial_values(image);
        else
            TRY(save_initial_values(image));
        module->generation = context->generation;
    }
    return cudaSuccess;
}

typedef struct Search {
    const void *address;
    CpuVariable found;
} Search;

static bool holds_address(const Image *image, void *data) {
    Search *search = data;
    const MiniccSide *side = image->source->sides[0];
    for (unsigned i = 0; i < storage_count(image); i++) {
        MiniccStorage storage = storage_of(image, i);
        if ((uintptr_t)search->address - (uintptr_t)storage.start >= storage.size) continue;
        unsigned kind = i < side->variable_count ? side->variables[i].kind : MINICC_VARIABLE_DEVICE;
        search->found = (CpuVariable){storage.start, storage.size, kind};
        return true;
    }
    return false;
}

CpuVariable minicc_cpu_variable_at(const void *address) {
    Search search = {.address = address};
    minicc_find_image(holds_address, &search);
    return search.found;
}
