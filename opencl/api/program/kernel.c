// Making kernels, and setting their arguments (OpenCL 5.9.1 to 5.9.3).
#include "opencl/api/memory/memory.h"
#include "opencl/api/program/program.h"

static void uncount_kernel(cl_program program) {
    lock_driver();
    program->kernel_count--;
    unlock_driver();
}

// While a program has kernels it can't be built again, so their functions stay.
static void destroy_kernel(void *object) {
    cl_kernel kernel = object;
    free(kernel->arguments);
    free(kernel->values);
    if (kernel->program) uncount_kernel(kernel->program);
    handle_drop(kernel->program);
}

static bool have_same_parameters(const Function *left, const Function *right) {
    const ArgumentRecord *own = module_arguments(left->module, left->record),
                         *other = module_arguments(right->module, right->record);
    if (left->record->argument_count != right->record->argument_count) return false;
    for (uint32_t i = 0; i < left->record->argument_count; i++)
        if (own[i].kind != other[i].kind ||
            memcmp(&left->kernel->parameters[i], &right->kernel->parameters[i], sizeof(MiniccParameter)) != 0)
            return false;
    return true;
}

static cl_int find_functions(cl_kernel kernel, const char *name) {
    cl_program program = kernel->program;
    bool is_missing = false;
    for (cl_uint i = 0; i < program->devices.count; i++) {
        if (!program->builds[i].executable) continue;
        const Function *function = kernel->functions[i] =
            executable_find(program->builds[i].executable, name);
        if (!kernel->first) kernel->first = function;
        is_missing |= !function;
        DEMAND(!function || have_same_parameters(function, kernel->first), CL_INVALID_KERNEL_DEFINITION);
    }
    DEMAND(kernel->first, CL_INVALID_KERNEL_NAME);
    return is_missing ? CL_INVALID_KERNEL_DEFINITION : CL_SUCCESS;
}

// Gives an executable, which stays until the count is taken back; or null.
static const Executable *count_kernel(cl_program program) {
    lock_driver();
    const Executable *executable = program->is_building ? NULL : program_executable(program);
    program->kernel_count += executable != NULL;
    unlock_driver();
    return executable;
}

static cl_int create_kernel(cl_kernel *result, cl_program program, const char *name) {
    CHECK(handle_check(program, HANDLE_PROGRAM));
    DEMAND(name, CL_INVALID_VALUE);
    cl_kernel kernel = *result =
        handle_create(HANDLE_KERNEL, sizeof *kernel, program->handle.context, destroy_kernel);
    DEMAND(kernel, CL_OUT_OF_HOST_MEMORY);
    DEMAND(count_kernel(program), CL_INVALID_PROGRAM_EXECUTABLE);
    kernel->program = handle_hold(program);
    CHECK(find_functions(kernel, name));
    const MiniccParameter *range = &kernel->first->kernel->parameters[kernel_argument_count(kernel)];
    kernel->values_size = (size_t)range->offset + range->size;
    kernel->values = calloc(1, kernel->values_size);
    kernel->arguments = calloc((size_t)kernel_argument_count(kernel) + 1, sizeof *kernel->arguments);
    return kernel->values && kernel->arguments ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret) {
    cl_kernel kernel = NULL;
    cl_int status = create_kernel(&kernel, program, kernel_name);
    return handle_deliver(kernel, status, errcode_ret);
}

// Those that the devices don't agree on are left out.
static cl_int create_all(cl_program program, const Executable *executable, cl_uint room, cl_kernel *kernels,
                         cl_uint *count) {
    DEMAND(!kernels || room >= executable->function_count, CL_INVALID_VALUE);
    for (size_t i = 0; i < executable->function_count; i++) {
        const Function *function = &executable->functions[i];
        cl_int status;
        cl_kernel kernel =
            clCreateKernel(program, module_text(function->module, function->record->name), &status);
        if (status == CL_INVALID_KERNEL_DEFINITION) continue;
        while (!kernel && kernels && *count) handle_drop(kernels[--*count]);
        CHECK(status);
        if (kernels) kernels[*count] = kernel;
        if (!kernels) handle_drop(kernel);
        ++*count;
    }
    return CL_SUCCESS;
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel *kernels,
                                cl_uint *num_kernels_ret) {
    cl_uint count = 0;
    CHECK(handle_check(program, HANDLE_PROGRAM));
    const Executable *executable = count_kernel(program);
    DEMAND(executable, CL_INVALID_PROGRAM_EXECUTABLE);
    cl_int status = create_all(program, executable, num_kernels, kernels, &count);
    uncount_kernel(program);
    if (num_kernels_ret && status == CL_SUCCESS) *num_kernels_ret = count;
    return status;
}

cl_kernel clCloneKernel(cl_kernel source_kernel, cl_int *errcode_ret) {
    if (!handle_is(source_kernel, HANDLE_KERNEL)) return handle_deliver(NULL, CL_INVALID_KERNEL, errcode_ret);
    const Function *function = source_kernel->first;
    cl_kernel kernel = clCreateKernel(source_kernel->program,
                                      module_text(function->module, function->record->name), errcode_ret);
    if (!kernel) return NULL;
    lock_driver();
    memcpy(kernel->values, source_kernel->values, kernel->values_size);
    memcpy(kernel->arguments, source_kernel->arguments, kernel_argument_count(kernel) * sizeof(Argument));
    unlock_driver();
    return kernel;
}

cl_int clRetainKernel(cl_kernel kernel) { return handle_retain(kernel, HANDLE_KERNEL); }

cl_int clReleaseKernel(cl_kernel kernel) { return handle_release(kernel, HANDLE_KERNEL); }

// ---- Arguments ----

static cl_int check_image(cl_mem image, const ArgumentRecord *parameter) {
    DEMAND(is_image(image) && image->type == parameter->image_type, CL_INVALID_MEM_OBJECT);
    bool reads = parameter->access_qualifier != CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
    bool writes = parameter->access_qualifier != CL_KERNEL_ARG_ACCESS_READ_ONLY;
    return image->flags & ((reads ? CL_MEM_WRITE_ONLY : 0) | (writes ? CL_MEM_READ_ONLY : 0))
               ? CL_INVALID_ARG_VALUE
               : CL_SUCCESS;
}

static cl_int read_memory(Argument *argument, cl_kernel kernel, const ArgumentRecord *parameter, size_t size,
                          const void *value) {
    DEMAND(size == sizeof(cl_mem), CL_INVALID_ARG_SIZE);
    DEMAND(value || parameter->kind == ARGUMENT_BUFFER, CL_INVALID_ARG_VALUE);
    if (value) memcpy((void *)&argument->memory, value, size);
    cl_mem memory = argument->memory;
    if (parameter->kind == ARGUMENT_IMAGE)
        CHECK(check_image(memory, parameter));
    else
        DEMAND(!memory || is_buffer(memory), CL_INVALID_MEM_OBJECT);
    return !memory || memory->handle.context == kernel->handle.context ? CL_SUCCESS : CL_INVALID_MEM_OBJECT;
}

static cl_int read_sampler(unsigned *bits, size_t size, const void *value) {
    cl_sampler sampler;
    DEMAND(size == sizeof(cl_sampler), CL_INVALID_ARG_SIZE);
    DEMAND(value, CL_INVALID_ARG_VALUE);
    memcpy((void *)&sampler, value, size);
    CHECK(handle_check(sampler, HANDLE_SAMPLER));
    *bits = sampler_bits(sampler);
    return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value) {
    CHECK(handle_check(kernel, HANDLE_KERNEL));
    DEMAND(arg_index < kernel_argument_count(kernel), CL_INVALID_ARG_INDEX);
    const ArgumentRecord *parameter = &kernel_parameters(kernel)[arg_index];
    const MiniccParameter *slot = &kernel->first->kernel->parameters[arg_index];
    Argument argument = {.is_set = true};
    const void *bytes = NULL;
    unsigned sampler = 0;
    switch ((ArgumentKind)parameter->kind) {
    case ARGUMENT_VALUE:
        DEMAND(bytes = arg_value, CL_INVALID_ARG_VALUE);
        DEMAND(arg_size == slot->size, CL_INVALID_ARG_SIZE);
        break;
    case ARGUMENT_LOCAL:
        DEMAND(!arg_value, CL_INVALID_ARG_VALUE);
        DEMAND(argument.local_size = arg_size, CL_INVALID_ARG_SIZE);
        break;
    case ARGUMENT_SAMPLER:
        CHECK(read_sampler(&sampler, arg_size, arg_value));
        bytes = &sampler;
        break;
    case ARGUMENT_BUFFER:
    case ARGUMENT_IMAGE: CHECK(read_memory(&argument, kernel, parameter, arg_size, arg_value)); break;
    }
    lock_driver();
    kernel->arguments[arg_index] = argument;
    if (bytes) memcpy(kernel->values + slot->offset, bytes, slot->size);
    unlock_driver();
    return CL_SUCCESS;
}

// Each is aligned as its size allows its elements to be.
size_t kernel_place_locals(cl_kernel kernel, char *values) {
    size_t end = 0;
    for (cl_uint i = 0; i < kernel_argument_count(kernel); i++) {
        size_t size = kernel->arguments[i].local_size, alignment = DRIVER_BUFFER_ALIGNMENT;
        if (!size) continue;
        while (alignment > size) alignment /= 2;
        end = round_up(end, alignment);
        if (values) memcpy(values + kernel->first->kernel->parameters[i].offset, &end, sizeof end);
        end += size < CL_UINT_MAX ? size : CL_UINT_MAX;
    }
    return end;
}
