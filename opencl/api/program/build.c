// Building, compiling and linking (OpenCL 5.8.4 and 5.8.5). Each is done before the call returns.
#include "opencl/api/program/program.h"

typedef void CL_CALLBACK BuildNotice(cl_program program, void *data);

static Build *build_for(cl_program program, cl_device_id device) {
    return &program->builds[device_position(&program->devices, device)];
}

static char *copy_of(const char *text) { return text ? strdup(text) : NULL; }

// Loads the build's binary.
static void make_executable(Build *build, cl_device_id device) {
    char *earlier = build->log;
    size_t size;
    FILE *log = open_memstream(&build->log, &size);
    if (log) {
        fputs(earlier ? earlier : "", log);
        build->executable = executable_create(device, build->binary, log);
        fclose(log);
        free(earlier);
    }
    if (!build->executable) build->status = CL_BUILD_ERROR;
}

// From the build's compiled object or library. It stays as it was if that fails.
static void link_executable(Build *build, cl_device_id device) {
    BuildResult result = compiler_link(build->binary, device->architecture);
    build->log = result.log;
    if (!result.binary) {
        build->status = CL_BUILD_ERROR;
        return;
    }
    free(build->binary);
    build->binary = result.binary;
    make_executable(build, device);
}

static void drop_failed_binary(Build *build) {
    if (build->status != CL_BUILD_ERROR) return;
    free(build->binary);
    build->binary = NULL;
}

static void replace_build(cl_program program, cl_device_id device, Build fresh) {
    lock_driver();
    Build old = *build_for(program, device);
    *build_for(program, device) = fresh;
    unlock_driver();
    build_clear(&old);
}

static cl_int compile_for(cl_program program, cl_device_id device, BuildRequest request) {
    request.architecture = device->architecture;
    request.source = program->source;
    BuildResult result = compiler_build(&request);
    Build build = {result.binary ? CL_BUILD_SUCCESS : CL_BUILD_ERROR, copy_of(request.options), result.log,
                   result.binary, NULL};
    if (build.binary && !request.is_to_be_linked) make_executable(&build, device);
    drop_failed_binary(&build);
    replace_build(program, device, build);
    if (result.outcome == BUILD_HAS_BAD_OPTIONS)
        return request.is_to_be_linked ? CL_INVALID_COMPILER_OPTIONS : CL_INVALID_BUILD_OPTIONS;
    if (build.status == CL_BUILD_SUCCESS) return CL_SUCCESS;
    return request.is_to_be_linked ? CL_COMPILE_PROGRAM_FAILURE : CL_BUILD_PROGRAM_FAILURE;
}

// Only the thread that builds changes the binary.
static cl_int load_for(cl_program program, cl_device_id device, const char *options) {
    const Binary *given = build_for(program, device)->binary;
    Build build = {CL_BUILD_SUCCESS, copy_of(options), .binary = binary_join(&given, 1, given->type)};
    if (!build.binary) {
        build_clear(&build);
        return CL_OUT_OF_HOST_MEMORY;
    }
    (given->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE ? make_executable : link_executable)(&build, device);
    replace_build(program, device, build);
    return build.executable ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}

static bool begin_building(cl_program program, const DeviceList *devices) {
    lock_driver();
    bool is_free = !program->is_building && !program->kernel_count;
    program->is_building |= is_free;
    for (cl_uint i = 0; is_free && i < devices->count; i++)
        build_for(program, devices->items[i])->status = CL_BUILD_IN_PROGRESS;
    unlock_driver();
    return is_free;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *list, BuildRequest request,
                            BuildNotice *notify, void *data) {
    DeviceList devices;
    CHECK(choose_devices(&devices, &program->devices, count, list));
    DEMAND(notify || !data, CL_INVALID_VALUE);
    DEMAND(program->source || !(request.is_to_be_linked || program->is_linked), CL_INVALID_OPERATION);
    DEMAND(program->source || compiler_accepts_options(request.options), CL_INVALID_BUILD_OPTIONS);
    DEMAND(begin_building(program, &devices), CL_INVALID_OPERATION);
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; i < devices.count; i++) {
        cl_int own = program->source ? compile_for(program, devices.items[i], request)
                                     : load_for(program, devices.items[i], request.options);
        if (status == CL_SUCCESS) status = own;
    }
    lock_driver();
    program->is_building = false;
    unlock_driver();
    if (notify) notify(program, data);
    return status;
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, BuildNotice *pfn_notify, void *user_data) {
    CHECK(handle_check(program, HANDLE_PROGRAM));
    return build_program(program, num_devices, device_list, (BuildRequest){.options = options}, pfn_notify,
                         user_data);
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        const char *options, cl_uint num_input_headers, const cl_program *input_headers,
                        const char **header_include_names, BuildNotice *pfn_notify, void *user_data) {
    CHECK(handle_check(program, HANDLE_PROGRAM));
    DEMAND(!num_input_headers == !input_headers && !num_input_headers == !header_include_names,
           CL_INVALID_VALUE);
    for (cl_uint i = 0; i < num_input_headers; i++) {
        CHECK(handle_check(input_headers[i], HANDLE_PROGRAM));
        DEMAND(header_include_names[i], CL_INVALID_VALUE);
        DEMAND(input_headers[i]->source, CL_INVALID_OPERATION);
    }
    SourceHeader *headers = calloc((size_t)num_input_headers + 1, sizeof *headers);
    DEMAND(headers, CL_OUT_OF_HOST_MEMORY);
    for (cl_uint i = 0; i < num_input_headers; i++)
        headers[i] = (SourceHeader){header_include_names[i], input_headers[i]->source};
    BuildRequest request = {
        .options = options, .headers = headers, .header_count = num_input_headers, .is_to_be_linked = true};
    cl_int status = build_program(program, num_devices, device_list, request, pfn_notify, user_data);
    free(headers);
    return status;
}

// ---- Linking ----

typedef struct Link {
    const cl_program *inputs;
    cl_uint input_count;
    const char *options;
    bool makes_library;
} Link;

// An object or a library, or null. The lock must be held.
static const Binary *linkable_binary(cl_program input, cl_device_id device) {
    const Binary *binary =
        device_position(&input->devices, device) < 0 ? NULL : build_for(input, device)->binary;
    return binary && binary->type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE ? binary : NULL;
}

// A device for which no input has a binary is passed over.
static cl_int join_inputs(Binary **result, const Link *link, cl_device_id device) {
    const Binary **parts = (const Binary **)calloc(link->input_count, sizeof *parts);
    cl_uint count = 0;
    DEMAND(parts, CL_OUT_OF_HOST_MEMORY);
    lock_driver();
    for (cl_uint i = 0; i < link->input_count; i++)
        count += (parts[i] = linkable_binary(link->inputs[i], device)) != NULL;
    bool is_whole = count == link->input_count;
    *result = is_whole ? binary_join(parts, count, CL_PROGRAM_BINARY_TYPE_LIBRARY) : NULL;
    unlock_driver();
    free((void *)parts);
    DEMAND(is_whole || !count, CL_INVALID_OPERATION);
    return is_whole && !*result ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
}

static cl_int link_program(cl_program program, const Link *link) {
    cl_int status = CL_INVALID_OPERATION;
    program->is_linked = true;
    for (cl_uint i = 0; i < program->devices.count; i++) {
        Build *build = &program->builds[i];
        CHECK(join_inputs(&build->binary, link, program->devices.items[i]));
        if (!build->binary) continue;
        build->status = CL_BUILD_SUCCESS;
        build->options = copy_of(link->options);
        if (!link->makes_library) link_executable(build, program->devices.items[i]);
        drop_failed_binary(build);
        if (status != CL_LINK_PROGRAM_FAILURE)
            status = build->status == CL_BUILD_SUCCESS ? CL_SUCCESS : CL_LINK_PROGRAM_FAILURE;
    }
    return status;
}

static cl_int create_linked(cl_program *result, cl_context context, cl_uint count, const cl_device_id *list,
                            Link link) {
    DeviceList devices;
    CHECK(handle_check(context, HANDLE_CONTEXT));
    CHECK(choose_devices(&devices, &context->devices, count, list));
    DEMAND(link.inputs && link.input_count, CL_INVALID_VALUE);
    for (cl_uint i = 0; i < link.input_count; i++) CHECK(handle_check(link.inputs[i], HANDLE_PROGRAM));
    DEMAND(compiler_read_link_options(link.options, &link.makes_library), CL_INVALID_LINKER_OPTIONS);
    DEMAND(*result = program_create(context, &devices), CL_OUT_OF_HOST_MEMORY);
    return link_program(*result, &link);
}

// A link that fails still gives its program, which has the log.
cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                         const char *options, cl_uint num_input_programs, const cl_program *input_programs,
                         BuildNotice *pfn_notify, void *user_data, cl_int *errcode_ret) {
    if (user_data && !pfn_notify) return refuse_creation(context, CL_INVALID_VALUE, errcode_ret);
    cl_program program = NULL;
    cl_int status = create_linked(&program, context, num_devices, device_list,
                                  (Link){input_programs, num_input_programs, options, false});
    if (status != CL_SUCCESS && status != CL_LINK_PROGRAM_FAILURE)
        return handle_deliver(program, status, errcode_ret);
    if (pfn_notify) pfn_notify(program, user_data);
    if (errcode_ret) *errcode_ret = status;
    return program;
}
