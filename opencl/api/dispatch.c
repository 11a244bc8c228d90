// The table by which the ICD loader reaches every call, and the calls of the features that no device has.
#include "opencl/api/api.h"

// ---- Each of these gives the error that OpenCL 3.0's appendix H has for it. ----

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

static cl_int unsupported(const void *object, HandleKind kind) {
    CHECK(handle_check(object, kind));
    return CL_INVALID_OPERATION;
}

// In every host's convention a function may ignore its later parameters, so one serves many calls.
static cl_int on_context(cl_context context) { return unsupported(context, HANDLE_CONTEXT); }
static cl_int on_queue(cl_command_queue queue) { return unsupported(queue, HANDLE_QUEUE); }
static cl_int on_program(cl_program program) { return unsupported(program, HANDLE_PROGRAM); }
static cl_int on_kernel(cl_kernel kernel) { return unsupported(kernel, HANDLE_KERNEL); }
static cl_int without_sharing(void) { return CL_INVALID_CONTEXT; }
static cl_int no_shared_object(void) { return CL_INVALID_GL_OBJECT; }
static cl_int no_shared_context(void) { return CL_INVALID_OPERATION; }
static cl_int no_pipe(void) { return CL_INVALID_MEM_OBJECT; }
static cl_int no_partition(cl_device_id device) {
    return is_device(device) ? CL_INVALID_VALUE : CL_INVALID_DEVICE;
}
static void *no_memory(void) { return NULL; }

static cl_mem create_pipe(cl_context context, cl_mem_flags flags, cl_uint packet_size, cl_uint count,
                          const cl_pipe_properties *properties, cl_int *status) {
    return refuse_creation(context, CL_INVALID_OPERATION, status);
}

static cl_program create_from_il(cl_context context, const void *il, size_t size, cl_int *status) {
    return refuse_creation(context, CL_INVALID_OPERATION, status);
}

static cl_program create_built_in(cl_context context, cl_uint count, const cl_device_id *devices,
                                  const char *names, cl_int *status) {
    return refuse_creation(context, CL_INVALID_VALUE, status);
}

static cl_mem share_buffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int *status) {
    return refuse_creation(context, CL_INVALID_CONTEXT, status);
}

static cl_mem share_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                            cl_GLuint name, cl_int *status) {
    return refuse_creation(context, CL_INVALID_CONTEXT, status);
}

static cl_event share_fence(cl_context context, cl_GLsync fence, cl_int *status) {
    return refuse_creation(context, CL_INVALID_CONTEXT, status);
}

static cl_mem share_egl_image(cl_context context, CLeglDisplayKHR display, CLeglImageKHR image,
                              cl_mem_flags flags, const cl_egl_image_properties_khr *properties,
                              cl_int *status) {
    return refuse_creation(context, CL_INVALID_CONTEXT, status);
}

static cl_event share_egl_fence(cl_context context, CLeglSyncKHR fence, CLeglDisplayKHR display,
                                cl_int *status) {
    return refuse_creation(context, CL_INVALID_CONTEXT, status);
}

// NOLINTEND(misc-unused-parameters)

#define CALL(name) .name = name
#define ABSENT(name, function) .name = (void *)function

// Direct3D's calls are left out.
// clang-format off
const cl_icd_dispatch driver_dispatch = {
    CALL(clGetPlatformIDs), CALL(clGetPlatformInfo), CALL(clGetDeviceIDs), CALL(clGetDeviceInfo),
    CALL(clCreateContext), CALL(clCreateContextFromType), CALL(clRetainContext), CALL(clReleaseContext),
    CALL(clGetContextInfo), CALL(clCreateCommandQueue), CALL(clRetainCommandQueue),
    CALL(clReleaseCommandQueue), CALL(clGetCommandQueueInfo), CALL(clCreateBuffer), CALL(clCreateImage2D),
    CALL(clCreateImage3D), CALL(clRetainMemObject), CALL(clReleaseMemObject),
    CALL(clGetSupportedImageFormats), CALL(clGetMemObjectInfo), CALL(clGetImageInfo), CALL(clCreateSampler),
    CALL(clRetainSampler), CALL(clReleaseSampler), CALL(clGetSamplerInfo), CALL(clCreateProgramWithSource),
    CALL(clCreateProgramWithBinary), CALL(clRetainProgram), CALL(clReleaseProgram), CALL(clBuildProgram),
    CALL(clUnloadCompiler), CALL(clGetProgramInfo), CALL(clGetProgramBuildInfo), CALL(clCreateKernel),
    CALL(clCreateKernelsInProgram), CALL(clRetainKernel), CALL(clReleaseKernel), CALL(clSetKernelArg),
    CALL(clGetKernelInfo), CALL(clGetKernelWorkGroupInfo), CALL(clWaitForEvents), CALL(clGetEventInfo),
    CALL(clRetainEvent), CALL(clReleaseEvent), CALL(clGetEventProfilingInfo), CALL(clFlush), CALL(clFinish),
    CALL(clEnqueueReadBuffer), CALL(clEnqueueWriteBuffer), CALL(clEnqueueCopyBuffer),
    CALL(clEnqueueReadImage), CALL(clEnqueueWriteImage), CALL(clEnqueueCopyImage),
    CALL(clEnqueueCopyImageToBuffer), CALL(clEnqueueCopyBufferToImage), CALL(clEnqueueMapBuffer),
    CALL(clEnqueueMapImage), CALL(clEnqueueUnmapMemObject), CALL(clEnqueueNDRangeKernel), CALL(clEnqueueTask),
    CALL(clEnqueueMarker), CALL(clEnqueueWaitForEvents), CALL(clEnqueueBarrier),
    CALL(clGetExtensionFunctionAddress), CALL(clSetEventCallback), CALL(clCreateSubBuffer),
    CALL(clSetMemObjectDestructorCallback), CALL(clCreateUserEvent), CALL(clSetUserEventStatus),
    CALL(clEnqueueReadBufferRect), CALL(clEnqueueWriteBufferRect), CALL(clEnqueueCopyBufferRect),
    CALL(clRetainDevice), CALL(clReleaseDevice), CALL(clCreateImage), CALL(clCompileProgram),
    CALL(clLinkProgram), CALL(clUnloadPlatformCompiler), CALL(clGetKernelArgInfo), CALL(clEnqueueFillBuffer),
    CALL(clEnqueueFillImage), CALL(clEnqueueMigrateMemObjects), CALL(clEnqueueMarkerWithWaitList),
    CALL(clEnqueueBarrierWithWaitList), CALL(clGetExtensionFunctionAddressForPlatform),
    CALL(clCreateCommandQueueWithProperties), CALL(clCreateSamplerWithProperties), CALL(clCloneKernel),
    CALL(clGetDeviceAndHostTimer), CALL(clGetHostTimer), CALL(clGetKernelSubGroupInfo),
    CALL(clCreateBufferWithProperties), CALL(clCreateImageWithProperties),
    CALL(clSetContextDestructorCallback),
    .clGetKernelSubGroupInfoKHR = clGetKernelSubGroupInfo,
    .clRetainDeviceEXT = clRetainDevice,
    .clReleaseDeviceEXT = clReleaseDevice,

    ABSENT(clSetCommandQueueProperty, on_queue), ABSENT(clEnqueueNativeKernel, on_queue),
    ABSENT(clSetDefaultDeviceCommandQueue, on_context), ABSENT(clEnqueueSVMFree, on_queue),
    ABSENT(clEnqueueSVMMemcpy, on_queue), ABSENT(clEnqueueSVMMemFill, on_queue),
    ABSENT(clEnqueueSVMMap, on_queue), ABSENT(clEnqueueSVMUnmap, on_queue),
    ABSENT(clEnqueueSVMMigrateMem, on_queue), ABSENT(clEnqueueAcquireGLObjects, without_sharing),
    ABSENT(clEnqueueReleaseGLObjects, without_sharing),
    ABSENT(clEnqueueAcquireEGLObjectsKHR, without_sharing),
    ABSENT(clEnqueueReleaseEGLObjectsKHR, without_sharing), ABSENT(clSetKernelArgSVMPointer, on_kernel),
    ABSENT(clSetKernelExecInfo, on_kernel), ABSENT(clSetProgramReleaseCallback, on_program),
    ABSENT(clSetProgramSpecializationConstant, on_program), ABSENT(clGetGLObjectInfo, no_shared_object),
    ABSENT(clGetGLTextureInfo, no_shared_object), ABSENT(clGetGLContextInfoKHR, no_shared_context),
    ABSENT(clGetPipeInfo, no_pipe), ABSENT(clCreateSubDevices, no_partition),
    ABSENT(clCreateSubDevicesEXT, no_partition), ABSENT(clSVMAlloc, no_memory), ABSENT(clSVMFree, no_memory),
    .clCreatePipe = create_pipe,
    .clCreateProgramWithIL = create_from_il,
    .clCreateProgramWithBuiltInKernels = create_built_in,
    .clCreateFromGLBuffer = share_buffer,
    .clCreateFromGLRenderbuffer = share_buffer,
    .clCreateFromGLTexture = share_texture,
    .clCreateFromGLTexture2D = share_texture,
    .clCreateFromGLTexture3D = share_texture,
    .clCreateEventFromGLsyncKHR = share_fence,
    .clCreateFromEGLImageKHR = share_egl_image,
    .clCreateEventFromEGLSyncKHR = share_egl_fence,
};
// clang-format on
