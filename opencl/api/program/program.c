// Making programs, and asking about them (OpenCL 5.8.1, 5.8.2 and 5.8.9).
#include "opencl/api/program/program.h"

void build_clear(Build *build) {
    free(build->options);
    free(build->log);
    free(build->binary);
    handle_drop(build->executable);
}

static void destroy_program(void *object) {
    cl_program program = object;
    for (cl_uint i = 0; i < program->devices.count; i++) build_clear(&program->builds[i]);
    free(program->source);
}

cl_program program_create(cl_context context, const DeviceList *devices) {
    cl_program program = handle_create(HANDLE_PROGRAM, sizeof *program, context, destroy_program);
    if (!program) return NULL;
    program->devices = *devices;
    for (cl_uint i = 0; i < devices->count; i++) program->builds[i].status = CL_BUILD_NONE;
    return program;
}

cl_int choose_devices(DeviceList *chosen, const DeviceList *among, cl_uint count,
                      const cl_device_id *devices) {
    DEMAND(!count == !devices, CL_INVALID_VALUE);
    *chosen = count ? (DeviceList){0} : *among;
    for (cl_uint i = 0; i < count; i++) {
        DEMAND(device_position(among, devices[i]) >= 0, CL_INVALID_DEVICE);
        if (device_position(chosen, devices[i]) < 0) chosen->items[chosen->count++] = devices[i];
    }
    return CL_SUCCESS;
}

const Executable *program_executable(cl_program program) {
    for (cl_uint i = 0; i < program->devices.count; i++)
        if (program->builds[i].executable) return program->builds[i].executable;
    return NULL;
}

// Programs often count a string's terminator, or more, in its length.
static size_t piece_length(const char **strings, const size_t *lengths, cl_uint index) {
    return lengths && lengths[index] ? strnlen(strings[index], lengths[index]) : strlen(strings[index]);
}

static cl_int create_from_source(cl_program *result, cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths) {
    size_t size = 1;
    CHECK(handle_check(context, HANDLE_CONTEXT));
    DEMAND(count && strings, CL_INVALID_VALUE);
    for (cl_uint i = 0; i < count; i++) {
        DEMAND(strings[i], CL_INVALID_VALUE);
        size += piece_length(strings, lengths, i);
    }
    cl_program program = *result = program_create(context, &context->devices);
    DEMAND(program && (program->source = malloc(size)), CL_OUT_OF_HOST_MEMORY);
    char *end = program->source;
    for (cl_uint i = 0; i < count; i++) end = mempcpy(end, strings[i], piece_length(strings, lengths, i));
    *end = '\0';
    return CL_SUCCESS;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    cl_program program = NULL;
    cl_int status = create_from_source(&program, context, count, strings, lengths);
    return handle_deliver(program, status, errcode_ret);
}

static cl_int take_binary(cl_program program, cl_device_id device, const unsigned char *bytes, size_t size) {
    Build *build = &program->builds[device_position(&program->devices, device)];
    DEMAND(bytes && size, CL_INVALID_VALUE);
    free(build->binary);
    build->binary = binary_read(bytes, size, compiler_target(device->architecture));
    return build->binary ? CL_SUCCESS : CL_INVALID_BINARY;
}

static cl_int create_for_binaries(cl_program *result, cl_context context, cl_uint count,
                                  const cl_device_id *devices) {
    DeviceList chosen;
    CHECK(handle_check(context, HANDLE_CONTEXT));
    DEMAND(count, CL_INVALID_VALUE);
    CHECK(choose_devices(&chosen, &context->devices, count, devices));
    return (*result = program_create(context, &chosen)) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                                     const size_t *lengths, const unsigned char **binaries,
                                     cl_int *binary_status, cl_int *errcode_ret) {
    cl_program program = NULL;
    cl_int status =
        create_for_binaries(&program, context, lengths && binaries ? num_devices : 0, device_list);
    for (cl_uint i = 0; program && i < num_devices; i++) {
        cl_int own = take_binary(program, device_list[i], binaries[i], lengths[i]);
        if (binary_status) binary_status[i] = own;
        if (own != CL_SUCCESS && status != CL_INVALID_VALUE) status = own;
    }
    return handle_deliver(program, status, errcode_ret);
}

cl_int clRetainProgram(cl_program program) { return handle_retain(program, HANDLE_PROGRAM); }

cl_int clReleaseProgram(cl_program program) { return handle_release(program, HANDLE_PROGRAM); }

static cl_int reply_binary_sizes(Reply reply, cl_program program) {
    size_t sizes[MOST_DEVICES];
    for (cl_uint i = 0; i < program->devices.count; i++)
        sizes[i] = program->builds[i].binary ? program->builds[i].binary->size : 0;
    return reply_bytes(reply, sizes, program->devices.count * sizeof *sizes);
}

// The program gives the places, of which any may be null.
static cl_int reply_binaries(Reply reply, cl_program program) {
    unsigned char **places = (unsigned char **)reply.value;
    size_t size = program->devices.count * sizeof *places;
    DEMAND(!places || reply.room >= size, CL_INVALID_VALUE);
    for (cl_uint i = 0; places && i < program->devices.count; i++) {
        const Binary *binary = program->builds[i].binary;
        if (places[i] && binary) memcpy(places[i], binary, binary->size);
    }
    if (reply.size) *reply.size = size;
    return CL_SUCCESS;
}

static cl_int reply_kernel_names(Reply reply, const Executable *executable) {
    Arena arena = {0};
    Text names = {.arena = &arena};
    for (size_t i = 0; i < executable->function_count; i++) {
        const Function *function = &executable->functions[i];
        text_format(&names, "%s%s", i ? ";" : "", module_text(function->module, function->record->name));
    }
    cl_int status = reply_text(reply, text_string(&names));
    arena_release(&arena);
    return status;
}

static cl_int reply_of_program(Reply reply, cl_program program, cl_program_info name) {
    const Executable *executable = program_executable(program);
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return REPLY(cl_uint, program->handle.references);
    case CL_PROGRAM_CONTEXT: return REPLY(cl_context, program->handle.context);
    case CL_PROGRAM_NUM_DEVICES: return REPLY(cl_uint, program->devices.count);
    case CL_PROGRAM_DEVICES: return reply_devices(reply, &program->devices);
    case CL_PROGRAM_SOURCE: return reply_text(reply, program->source);
    case CL_PROGRAM_IL: return reply_bytes(reply, NULL, 0);
    case CL_PROGRAM_BINARY_SIZES: return reply_binary_sizes(reply, program);
    case CL_PROGRAM_BINARIES: return reply_binaries(reply, program);
    case CL_PROGRAM_NUM_KERNELS:
        return executable ? REPLY(size_t, executable->function_count) : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_KERNEL_NAMES:
        return executable ? reply_kernel_names(reply, executable) : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        return executable ? REPLY(cl_bool, CL_FALSE) : CL_INVALID_PROGRAM_EXECUTABLE;
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetProgramInfo(cl_program program, cl_program_info param_name, INFO_PARAMETERS) {
    CHECK(handle_check(program, HANDLE_PROGRAM));
    lock_driver();
    cl_int status = reply_of_program(INFO_REPLY, program, param_name);
    unlock_driver();
    return status;
}

static size_t variables_size(const Binary *binary) {
    size_t size = 0;
    const ModuleRecord *module = first_module(binary);
    for (uint32_t i = 0; i < binary->module_count; i++, module = next_module(module))
        size += module->variables_size;
    return size;
}

static cl_int reply_of_build(Reply reply, const Build *build, cl_program_build_info name) {
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS: return REPLY(cl_build_status, build->status);
    case CL_PROGRAM_BUILD_OPTIONS: return reply_text(reply, build->options);
    case CL_PROGRAM_BUILD_LOG: return reply_text(reply, build->log);
    case CL_PROGRAM_BINARY_TYPE:
        return REPLY(cl_program_binary_type,
                     build->binary ? build->binary->type : CL_PROGRAM_BINARY_TYPE_NONE);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
        return REPLY(size_t, build->binary ? variables_size(build->binary) : 0);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info param_name,
                             INFO_PARAMETERS) {
    CHECK(handle_check(program, HANDLE_PROGRAM));
    int position = device_position(&program->devices, device);
    DEMAND(position >= 0, CL_INVALID_DEVICE);
    lock_driver();
    cl_int status = reply_of_build(INFO_REPLY, &program->builds[position], param_name);
    unlock_driver();
    return status;
}
