// Loading PTX into a context, at its first use there. The driver caches what it compiles.
//
// A managed variable must be one for all contexts, so an image that has any is loaded once as a library, of
// which each context gets a module.
#include "runtime/cuda_driver/cuda_driver.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { LOG_SIZE = 8192, MAX_OPTIONS = 3 };

// The `kept` of the images that were loaded into it.
typedef struct Library {
    DriverLibrary handle;
    int device; // the one whose sides it holds
    unsigned users;
} Library;

// The images that become one module: one, or several relocatable ones.
typedef struct Load {
    Image *image;
    DeviceContext *context;
    bool stays_in_file; // takes only images of the same executable or shared library
    unsigned option_count, options[MAX_OPTIONS];
    void *values[MAX_OPTIONS];
    char log[LOG_SIZE];
    DriverModule module;
    Library *library;
} Load;

static const MiniccSide *side_of(const Image *image, int device) {
    return minicc_gpu_choose_side(image->source, device);
}

static bool is_relocatable(const Image *image) { return image->source->flags & MINICC_IMAGE_RELOCATABLE; }

static bool is_loaded(const Image *image, const DeviceContext *context) {
    for (const Binding *module = image->modules; module; module = module->next)
        if (module->context == context) return binding_is_current(module);
    return false;
}

static const void *file_of(const Image *image) {
    Dl_info place;
    return dladdr(image->record, &place) ? place.dli_fbase : NULL;
}

static bool takes(const Load *load, const Image *other) {
    const Image *image = load->image;
    if (other == image) return true;
    if (other->program != image->program) return false;
    if (image->kept || other->kept) return other->kept == image->kept;
    return is_relocatable(image) && is_relocatable(other) && side_of(other, load->context->device) &&
           !is_loaded(other, load->context) && (!load->stays_in_file || file_of(other) == file_of(image));
}

#define each_image(image, load)                                      \
    for (Image *image = minicc_images(); image; image = image->next) \
        if (takes(load, image))

static bool has_managed_variables(const Load *load) {
    each_image(image, load) {
        const MiniccSide *side = side_of(image, load->context->device);
        for (unsigned i = 0; i < side->variable_count; i++)
            if (side->variables[i].kind == MINICC_VARIABLE_MANAGED) return true;
    }
    return false;
}

static void add_option(Load *load, unsigned option, void *value) {
    load->options[load->option_count] = option;
    load->values[load->option_count++] = value;
}

static void add_cache_option(Load *load, const MiniccBinary *binary) {
    if (binary->flags & MINICC_BINARY_CACHES_IN_L2)
        add_option(load, DRIVER_JIT_CACHE_MODE, pointer_at(DRIVER_CACHE_IN_L2));
    else if (binary->flags & MINICC_BINARY_CACHES_EVERYWHERE)
        add_option(load, DRIVER_JIT_CACHE_MODE, pointer_at(DRIVER_CACHE_EVERYWHERE));
}

static void reset_options(Load *load) {
    load->option_count = 0;
    load->log[0] = 0;
    add_option(load, DRIVER_JIT_ERROR_LOG, load->log);
    add_option(load, DRIVER_JIT_ERROR_LOG_SIZE, pointer_at(LOG_SIZE - 1));
}

static cudaError_t refuse_second_copy(const Load *load, const char *reason) {
    minicc_report("the __managed__ variables of %s can't be shared with another context: %s",
                  load->image->source->source_name, reason);
    return cudaErrorNotSupported;
}

static cudaError_t load_library(Load *load, const void *code) {
    DriverLibrary handle;
    TRY(minicc_driver.cuLibraryLoadData(&handle, code, load->options, load->values, load->option_count, NULL,
                                        NULL, 0));
    cudaError_t error = minicc_driver.cuLibraryGetModule(&load->module, handle);
    if (error == cudaSuccess && !(load->library = malloc(sizeof *load->library)))
        error = cudaErrorMemoryAllocation;
    if (error == cudaSuccess)
        *load->library = (Library){handle, load->context->device, 0};
    else
        minicc_driver.cuLibraryUnload(handle);
    return error;
}

static cudaError_t load_code(Load *load, const void *code) {
    if (has_managed_variables(load)) {
        if (minicc_driver.cuLibraryLoadData) return load_library(load, code);
        for (const Binding *module = load->image->modules; module; module = module->next)
            if (module->address && minicc_gpu_is_alive(module))
                return refuse_second_copy(load, "that needs a driver of CUDA 12");
    }
    return minicc_driver.cuModuleLoadDataEx(&load->module, code, load->option_count, load->options,
                                            load->values);
}

static cudaError_t link_device_runtime(Load *load, DriverLink link) {
    const Image *user = NULL;
    const MiniccBinary *archive = NULL;
    each_image(image, load) {
        if (side_of(image, load->context->device)->gpu->flags & MINICC_BINARY_NEEDS_DEVICE_RUNTIME)
            user = image;
        if (!archive) archive = image->source->device_runtime;
    }
    if (!user) return cudaSuccess;
    if (archive)
        return minicc_driver.cuLinkAddData(link, DRIVER_INPUT_ARCHIVE, (void *)(archive + 1), archive->size,
                                           "libcudadevrt.a", 0, NULL, NULL);
    snprintf(load->log, sizeof load->log,
             "the kernels of %s launch kernels or call the runtime API; on a GPU that needs libcudadevrt.a, "
             "so build it where the CUDA toolkit is installed",
             user->source->source_name);
    return cudaErrorSharedObjectSymbolNotFound;
}

static cudaError_t link_into(Load *load, DriverLink link) {
    each_image(image, load) {
        const MiniccBinary *binary = side_of(image, load->context->device)->gpu;
        unsigned first = load->option_count;
        add_cache_option(load, binary);
        cudaError_t error = minicc_driver.cuLinkAddData(
            link, DRIVER_INPUT_PTX, (void *)(binary + 1), binary->size + 1, image->source->source_name,
            load->option_count - first, load->options + first, load->values + first);
        load->option_count = first;
        TRY(error);
    }
    TRY(link_device_runtime(load, link));
    void *code;
    size_t size;
    TRY(minicc_driver.cuLinkComplete(link, &code, &size));
    return load_code(load, code);
}

static cudaError_t link_and_load(Load *load) {
    DriverLink link;
    reset_options(load);
    TRY(minicc_driver.cuLinkCreate(load->option_count, load->options, load->values, &link));
    cudaError_t error = link_into(load, link);
    minicc_driver.cuLinkDestroy(link);
    return error;
}

static cudaError_t share_library(Load *load, const Library *library) {
    each_image(image, load) {
        if (side_of(image, load->context->device) != side_of(image, library->device))
            return refuse_second_copy(load, "its GPU runs the code for another architecture");
    }
    return minicc_driver.cuLibraryGetModule(&load->module, library->handle);
}

static cudaError_t load_side(Load *load, const MiniccSide *side) {
    const MiniccBinary *cubin = minicc_gpu_choose_cubin(side, load->context->device);
    reset_options(load);
    // Other GPUs of the side may come to share a library, and only PTX serves them all.
    bool may_be_shared = minicc_backend.device_count > 1 && has_managed_variables(load);
    if (cubin && !may_be_shared && load_code(load, cubin + 1) == cudaSuccess) return cudaSuccess;
    reset_options(load);
    add_cache_option(load, side->gpu);
    const void *code = side->gpu + 1;
    return load_code(load, side->gpu->kind == MINICC_BINARY_FOREIGN ? *(const void *const *)code : code);
}

static cudaError_t make_module(Load *load) {
    if (load->image->kept) return share_library(load, load->image->kept);
    if (!is_relocatable(load->image)) return load_side(load, side_of(load->image, load->context->device));
    // Shared libraries may call each other's device functions, or else each define the same ones.
    if (link_and_load(load) == cudaSuccess) return cudaSuccess;
    load->stays_in_file = true;
    return link_and_load(load);
}

static void record_module(const Load *load, Image *image, cudaError_t error) {
    DeviceContext *context = load->context;
    Binding *module = minicc_binding_in(&image->modules, context);
    if (module)
        *module = (Binding){module->next, context, context->generation, error, .address = load->module};
    if (error == cudaSuccess && side_of(image, context->device)->gpu->flags & MINICC_BINARY_PRINTS)
        gpu_context(context)->may_print = true;
    if (!load->library) return;
    image->kept = load->library;
    load->library->users++;
}

static void load_group(Image *first, DeviceContext *context) {
    Load load = {.image = first, .context = context};
    cudaError_t error = make_module(&load);
    if (error != cudaSuccess)
        minicc_report("the driver could not load the kernels of %s: %s%s%s", first->source->source_name,
                      cudaGetErrorString(error), *load.log ? "\n" : "", load.log);
    // The first comes last, since what the load takes depends on it.
    each_image(image, &load) {
        if (image != first) record_module(&load, image, error);
    }
    record_module(&load, first, error);
}

cudaError_t minicc_gpu_load(Image *image, DeviceContext *context, DriverModule *module) {
    const Binding *binding = minicc_binding_in(&image->modules, context);
    if (!binding) return cudaErrorMemoryAllocation;
    if (!binding_is_current(binding)) load_group(image, context);
    *module = binding->address;
    return binding->error;
}

DriverLibrary minicc_gpu_library(const Image *image) {
    return image->kept ? ((const Library *)image->kept)->handle : NULL;
}

static bool is_used_by_others(const Binding *module) {
    for (const Image *image = minicc_images(); image; image = image->next)
        for (const Binding *other = image->modules; other; other = other->next)
            if (other->address == module->address && binding_is_current(other)) return true;
    return false;
}

// Its kernels may still be running.
static void unload_module(const Binding *module, bool is_of_library) {
    DriverContext previous;
    if (!module->address || !minicc_gpu_is_alive(module) || is_used_by_others(module)) return;
    if (minicc_driver.cuCtxGetCurrent(&previous) ||
        minicc_driver.cuCtxSetCurrent(gpu_context(module->context)->handle))
        return;
    minicc_driver.cuCtxSynchronize();
    if (!is_of_library && minicc_driver.cuModuleUnload) minicc_driver.cuModuleUnload(module->address);
    minicc_driver.cuCtxSetCurrent(previous);
}

void minicc_gpu_unload(Image *image) {
    Library *library = image->kept;
    for (const Binding *module = image->modules; module; module = module->next)
        unload_module(module, library);
    if (!library || --library->users) return;
    minicc_driver.cuLibraryUnload(library->handle);
    free(library);
}
