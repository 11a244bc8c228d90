// What devices say of themselves, and the error codes of bad calls.
#include "fixture.h"

#include <stdio.h>

static void require_macros(FILE *source, cl_device_info list) {
    cl_name_version names[64];
    size_t size;
    OK(clGetDeviceInfo(devices[0], list, sizeof names, names, &size));
    assert_true(size > 10 * sizeof *names);
    for (size_t i = 0; i < size / sizeof *names; i++)
        if (strcmp(names[i].name, "cl_khr_icd") != 0) fprintf(source, "%s * ", names[i].name);
}

TEST(describes_itself) {
    const char *wish = getenv("MINICC_DEVICE");
    cl_device_type type;
    assert_int_equal(device_count, wish && *wish ? 1 : 3);
    OK(clGetDeviceInfo(devices[device_count - 1], CL_DEVICE_TYPE, sizeof type, &type, NULL));
    assert_int_equal(type, wish && strcmp(wish, "gpu") == 0 ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);

    char text[4096];
    FILE *source = fmemopen(text, sizeof text, "w");
    assert_non_null(source);
    fputs("kernel void run(global int *out) { *out = ", source);
    require_macros(source, CL_DEVICE_EXTENSIONS_WITH_VERSION);
    require_macros(source, CL_DEVICE_OPENCL_C_FEATURES);
    fputs("__OPENCL_VERSION__; }", source);
    fclose(source);
    assert_int_equal(result_of(kernel_of(text, "-cl-std=CL3.0")), 300);
}

TEST(refuses_bad_arguments) {
    char bytes[16];
    cl_mem buffer = clCreateBuffer(context, CL_MEM_HOST_WRITE_ONLY, 256, NULL, NULL),
           stale = buffer_of(1, "");
    const cl_image_format format = {CL_RGBA, CL_FLOAT};
    OK(clReleaseMemObject(stale));
    GIVES(CL_INVALID_MEM_OBJECT, clReleaseMemObject(stale));
    GIVES(CL_INVALID_MEM_OBJECT, clEnqueueReadBuffer(queue, (cl_mem)bytes, CL_TRUE, 0, 1, bytes, NO_EVENTS));
    GIVES(CL_INVALID_KERNEL, clRetainKernel((cl_kernel)buffer));
    GIVES(CL_INVALID_VALUE, clGetDeviceInfo(devices[0], CL_DEVICE_NAME, 1, bytes, NULL));
    GIVES(CL_INVALID_VALUE, clEnqueueWriteBuffer(queue, buffer, CL_TRUE, SIZE_MAX, 2, bytes, NO_EVENTS));
    GIVES(CL_INVALID_VALUE, clEnqueueFillBuffer(queue, buffer, bytes, 3, 0, 6, NO_EVENTS));
    GIVES(CL_INVALID_VALUE,
          clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, SIZES(0, SIZE_MAX, 0), SIZES(0, 0, 0),
                                   SIZES(2, 2, 1), 0, 0, 0, 0, bytes, NO_EVENTS));
    GIVES(CL_INVALID_OPERATION, clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1, bytes, NO_EVENTS));
    GIVES(CL_INVALID_EVENT_WAIT_LIST,
          clEnqueueMarkerWithWaitList(queue, 1, &(cl_event){(cl_event)bytes}, NULL));
    GIVES(CL_INVALID_OPERATION, clEnqueueSVMMemcpy(queue, CL_TRUE, bytes, bytes + 8, 1, NO_EVENTS));
    FAILS(CL_INVALID_BUFFER_SIZE, clCreateBuffer(context, 0, SIZE_MAX, NULL, &status));
    FAILS(CL_INVALID_HOST_PTR, clCreateBuffer(context, 0, 1, bytes, &status));
    FAILS(CL_INVALID_VALUE, clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 1, NULL, &status));
    FAILS(CL_MISALIGNED_SUB_BUFFER_OFFSET,
          clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, SIZES(4, 4), &status));
    FAILS(CL_INVALID_VALUE, clCreateSubBuffer(buffer, CL_MEM_HOST_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION,
                                              SIZES(0, 4), &status));
    FAILS(CL_INVALID_IMAGE_SIZE,
          clCreateImage(context, 0, &format,
                        &(cl_image_desc){CL_MEM_OBJECT_IMAGE1D_BUFFER, 17, .buffer = buffer}, NULL, &status));
    FAILS(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          clCreateImage(context, 0, &(cl_image_format){CL_RGB, CL_FLOAT}, NULL, NULL, &status));
    FAILS(CL_INVALID_IMAGE_DESCRIPTOR, clCreateImage(context, 0, &format, NULL, NULL, &status));
    FAILS(CL_INVALID_QUEUE_PROPERTIES,
          clCreateCommandQueue(context, devices[0], CL_QUEUE_ON_DEVICE | 1, &status));
    FAILS(CL_INVALID_OPERATION, clCreateProgramWithIL(context, bytes, 4, &status));
    OK(clReleaseMemObject(buffer));
}
