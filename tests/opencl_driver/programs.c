// Building, linking and binaries.
#include "fixture.h"

#include <malloc.h>
#include <stdio.h>

TEST(reports_failed_builds) {
    cl_program program = program_of(
        "kernel void run(global int *out) {\n *out = sizeof TEXT * COUNT + __OPENCL_C_VERSION__; }");
    GIVES(CL_BUILD_PROGRAM_FAILURE, clBuildProgram(program, 0, NULL, "-DTEXT=1", NULL, NULL));
    expect_in_log(program, "<source>:2:23: error: use of undeclared identifier 'COUNT'");
    FAILS(CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel(program, "run", &status));
    GIVES(CL_INVALID_BUILD_OPTIONS, clBuildProgram(program, 0, NULL, "-cl-std=CL9.0", NULL, NULL));
    expect_in_log(program, "unknown option '-cl-std=CL9.0'");
    OK(clBuildProgram(program, 0, NULL, "-D TEXT=\\\"a\\ b\\\"\t\"-DCOUNT=(5 * 200)\" -cl-std=CL1.1", NULL,
                      NULL));
    FAILS(CL_INVALID_KERNEL_NAME, clCreateKernel(program, "walk", &status));
    cl_kernel kernel = clCreateKernel(program, "run", NULL);
    GIVES(CL_INVALID_OPERATION, clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    GIVES(CL_INVALID_WORK_GROUP_SIZE,
          clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL) |
              clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(3), SIZES(2), NO_EVENTS));
    assert_int_equal(result_of(kernel), 4110);
    OK(clReleaseProgram(program));
}

static cl_program compiled(const char *source) {
    cl_program program = program_of(source), header = program_of("int twice(int); extern constant int base;");
    OK(clCompileProgram(program, 0, NULL, NULL, 1, &header, (const char *[]){"lib/twice.h"}, NULL, NULL));
    OK(clReleaseProgram(header));
    return program;
}

// It releases the program.
static cl_program through_binary(cl_program program) {
    size_t sizes[3];
    unsigned char *binaries[3];
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL));
    for (cl_uint i = 0; i < device_count; i++) binaries[i] = test_malloc(sizes[i]);
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries, (void *)binaries, NULL));
    OK(clReleaseProgram(program));
    const unsigned char **given = (const unsigned char **)binaries;
    program = clCreateProgramWithBinary(context, device_count, devices, sizes, given, NULL, NULL);
    FAILS(CL_INVALID_BINARY,
          clCreateProgramWithBinary(context, 1, devices, SIZES(sizes[0] - 1), given, NULL, &status));
    binaries[0][sizes[0] / 2] ^= 1;
    FAILS(CL_INVALID_BINARY, clCreateProgramWithBinary(context, 1, devices, sizes, given, NULL, &status));
    for (cl_uint i = 0; i < device_count; i++) test_free(binaries[i]);
    return program;
}

static bool is_on_gpu(void) {
    cl_device_type type;
    OK(clGetDeviceInfo(devices[0], CL_DEVICE_TYPE, sizeof type, &type, NULL));
    return type == CL_DEVICE_TYPE_GPU;
}

TEST(links_and_reloads) {
    cl_program parts[] = {
        compiled("#include <lib/twice.h>\nkernel void add(global int *, int);\n"
                 "kernel void run(global int *out) { add(out, twice(base)); }"),
        compiled("constant int base = 20; int twice(int x) { return 2 * x + get_work_dim(); }"),
        compiled("kernel void add(global int *out, int x) { *out += x + sin(0.0f * x); }")};
    cl_program library =
        through_binary(clLinkProgram(context, 0, NULL, "-create-library", 2, parts + 1, NULL, NULL, NULL));
    cl_program inputs[] = {parts[0], library, parts[1]};
    cl_program whole = clLinkProgram(context, 0, NULL, NULL, 2, inputs, NULL, NULL, NULL);
    assert_int_equal(result_of(clCreateKernel(whole, "run", NULL)), 41);
    OK(clRetainProgram(whole));
    cl_program again = through_binary(whole);
    OK(clBuildProgram(again, 0, NULL, NULL, NULL, NULL));
    assert_int_equal(result_of(kernel_in(again)), 41);

    for (cl_uint count = 1; count <= 3; count += 2) {
        cl_int status;
        cl_program failed = clLinkProgram(context, 0, NULL, NULL, count, inputs, NULL, NULL, &status);
        assert_int_equal(status, CL_LINK_PROGRAM_FAILURE);
        expect_in_log(failed, count == 1    ? "twice"
                              : is_on_gpu() ? "the driver could not load"
                                            : "is defined more than once");
        OK(clReleaseProgram(failed));
    }
    for (int i = 0; i < 3; i++) OK(clReleaseProgram(parts[i]));
    OK(clReleaseProgram(library) | clReleaseProgram(whole));
}

TEST(links_what_was_compiled) {
    char header[] = "/tmp/headerXXXXXX", source[256];
    FILE *file = fdopen(mkstemp(header), "w");
    assert_non_null(file);
    fputs("#pragma once\nint seven(void) { return 7; }\n", file);
    fclose(file);
    snprintf(source, sizeof source,
             "#include <%s>\n#include \"/.%s\"\nkernel void run(global int *out) { *out = seven() * N; }",
             header, header);
    cl_program program = program_of(source);
    OK(clCompileProgram(program, 0, NULL, "-DN=6", 0, NULL, NULL, NULL, NULL));
    assert_int_equal(remove(header), 0);
    assert_int_equal(
        result_of(kernel_in(clLinkProgram(context, 0, NULL, NULL, 1, &program, NULL, NULL, NULL))), 42);
    program = through_binary(program);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    assert_int_equal(result_of(kernel_in(program)), 42);
}

static size_t bytes_in_use(void) {
    struct mallinfo2 use = mallinfo2();
    return use.uordblks + use.hblkhd;
}

static size_t mapping_count(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    size_t count = 0;
    assert_non_null(maps);
    for (int letter; (letter = fgetc(maps)) != EOF;) count += letter == '\n';
    fclose(maps);
    return count;
}

static void build_and_run(int number, bool has_error) {
    char options[32];
    snprintf(options, sizeof options, "-DN=%d%s", number, has_error ? "+" : "");
    cl_program program = program_of("kernel void run(global int *out) { *out = N; }");
    GIVES(has_error ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS,
          clBuildProgram(program, 1, devices, options, NULL, NULL));
    if (!has_error) assert_int_equal(result_of(clCreateKernel(program, "run", NULL)), number);
    OK(clReleaseProgram(program) | clFinish(queue));
}

// LLVM's tables and each new thread take memory once, but a leak sets a record in every round. ROUNDS=1000
// runs it for longer.
TEST(builds_without_leaking) {
    enum { FIRST_ROUNDS = 4, MOST_RECORDS = 14 };
    const char *wanted = getenv("ROUNDS");
    long count = wanted ? strtol(wanted, NULL, 10) : MOST_RECORDS + 2;
    size_t most_bytes = 0, most_mappings = 0, records = 0;
    for (int round = -FIRST_ROUNDS; round < count; round++) {
        build_and_run(round, true);
        build_and_run(round, false);
        size_t bytes = bytes_in_use(), mappings = mapping_count();
        records += round >= 0 && (bytes > most_bytes || mappings > most_mappings);
        if (bytes > most_bytes) most_bytes = bytes;
        if (mappings > most_mappings) most_mappings = mappings;
    }
    assert_in_range(records, 0, MOST_RECORDS);
}
