#include "opencl/core/core.h"

// At exit the registry keeps its images.
static void destroy_executable(void *object) {
    Executable *executable = object;
    if (executable->is_bound) executable->device->kind->unbind(executable);
    if (!executable->is_bound || !minicc_is_exiting()) loader_unload(&executable->code);
    free((void *)executable->images);
    free(executable->functions);
    free(executable->binary);
}

static bool allocate_parts(Executable *executable, const Binary *binary) {
    size_t function_count = 0;
    const ModuleRecord *module = first_module(binary);
    for (uint32_t i = 0; i < binary->module_count; i++, module = next_module(module))
        function_count += module->kernel_count;
    executable->binary = malloc(binary->size);
    executable->images = (const void **)calloc(binary->module_count, sizeof *executable->images);
    executable->functions = calloc(function_count + 1, sizeof *executable->functions);
    if (executable->binary) memcpy(executable->binary, binary, binary->size);
    return executable->binary && executable->images && executable->functions;
}

static bool load_modules(Executable *executable) {
    uint32_t count = executable->binary->module_count;
    const char **objects = (const char **)calloc(count, sizeof *objects);
    const ModuleRecord *module = first_module(executable->binary);
    for (uint32_t i = 0; objects && i < count; i++, module = next_module(module))
        objects[i] = (const char *)module + module->object_offset;
    bool is_loaded =
        objects && loader_load(&executable->code, objects, count, cpu_thread_storage(), executable->images);
    free((void *)objects);
    return is_loaded;
}

static void list_functions(Executable *executable) {
    const ModuleRecord *module = first_module(executable->binary);
    executable->has_uneven_groups = true;
    for (uint32_t i = 0; i < executable->binary->module_count; i++, module = next_module(module)) {
        const MiniccImage *image = executable->images[i];
        executable->has_uneven_groups &= module->has_uneven_groups != 0;
        for (uint32_t k = 0; k < module->kernel_count; k++)
            executable->functions[executable->function_count++] =
                (Function){module, &module->kernels[k], image, .kernel = &image->sides[0]->kernels[k]};
    }
}

// Gives the problem, or null.
static const char *prepare(Executable *executable, const Binary *binary) {
    if (!allocate_parts(executable, binary) || !load_modules(executable))
        return *executable->code.problem ? executable->code.problem : "out of memory";
    list_functions(executable);
    cudaError_t error = executable->device->kind->bind(executable);
    if (error == cudaErrorNotSupported) return "a kernel has inline PTX that this device can't run";
    return error == cudaSuccess ? NULL : cudaGetErrorString(error);
}

Executable *executable_create(cl_device_id device, const Binary *binary, FILE *log) {
    Executable *executable = handle_create(HANDLE_EXECUTABLE, sizeof *executable, NULL, destroy_executable);
    if (executable) executable->device = device;
    minicc_divert_reports(log);
    const char *failure = executable ? prepare(executable, binary) : "out of memory";
    minicc_divert_reports(NULL);
    if (!failure) return executable;
    fprintf(log, "error: %s\n", failure);
    handle_drop(executable);
    return NULL;
}

const Function *executable_find(const Executable *executable, const char *name) {
    for (size_t i = 0; i < executable->function_count; i++) {
        const Function *function = &executable->functions[i];
        if (strcmp(module_text(function->module, function->record->name), name) == 0) return function;
    }
    return NULL;
}
