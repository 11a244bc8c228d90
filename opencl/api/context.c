// Contexts (OpenCL 4.4).
#include "opencl/api/api.h"

static cl_int read_properties(Properties *properties, const cl_context_properties *list) {
    DEMAND(properties_copy(properties, (const cl_properties *)list), CL_INVALID_PROPERTY);
    for (const cl_properties *pair = properties->items; *pair; pair += 2) {
        if (pair[0] == CL_CONTEXT_PLATFORM)
            DEMAND(pair[1] == (uintptr_t)&driver_platform, CL_INVALID_PLATFORM);
        else
            DEMAND(pair[0] == CL_CONTEXT_INTEROP_USER_SYNC && pair[1] <= CL_TRUE, CL_INVALID_PROPERTY);
    }
    return CL_SUCCESS;
}

static cl_int create_context(cl_context *result, const cl_context_properties *list, const DeviceList *devices,
                             ContextNotice *notify, void *data) {
    Properties properties;
    CHECK(read_properties(&properties, list));
    DEMAND(notify || !data, CL_INVALID_VALUE);
    cl_context context = *result = handle_create(HANDLE_CONTEXT, sizeof *context, NULL, NULL);
    DEMAND(context, CL_OUT_OF_HOST_MEMORY);
    context->devices = *devices;
    context->properties = properties;
    context->notify = notify;
    context->notify_data = data;
    context->allocator = devices->items[is_gpu(devices->items[0]) || devices->count == 1 ? 0 : 1];
    context->memory_kind = devices->count == 1 ? MEMORY_DEVICE : MEMORY_MANAGED;
    return CL_SUCCESS;
}

static cl_int list_devices(DeviceList *list, cl_uint count, const cl_device_id *devices) {
    DEMAND(devices && count, CL_INVALID_VALUE);
    for (cl_uint i = 0; i < count; i++) {
        DEMAND(is_device(devices[i]), CL_INVALID_DEVICE);
        if (device_position(list, devices[i]) < 0) list->items[list->count++] = devices[i];
    }
    return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices, ContextNotice *pfn_notify, void *user_data,
                           cl_int *errcode_ret) {
    cl_context context = NULL;
    DeviceList list = {0};
    cl_int status = list_devices(&list, num_devices, devices);
    if (status == CL_SUCCESS) status = create_context(&context, properties, &list, pfn_notify, user_data);
    return handle_deliver(context, status, errcode_ret);
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type device_type,
                                   ContextNotice *pfn_notify, void *user_data, cl_int *errcode_ret) {
    cl_context context = NULL;
    DeviceList list;
    cl_int status = devices_of_type(&list, device_type);
    if (status == CL_SUCCESS) status = create_context(&context, properties, &list, pfn_notify, user_data);
    return handle_deliver(context, status, errcode_ret);
}

cl_int clRetainContext(cl_context context) { return handle_retain(context, HANDLE_CONTEXT); }

cl_int clReleaseContext(cl_context context) { return handle_release(context, HANDLE_CONTEXT); }

cl_int clSetContextDestructorCallback(cl_context context, void(CL_CALLBACK *pfn_notify)(cl_context, void *),
                                      void *user_data) {
    return handle_add_farewell(context, HANDLE_CONTEXT, (Farewell *)pfn_notify, user_data);
}

cl_int clGetContextInfo(cl_context context, cl_context_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(handle_check(context, HANDLE_CONTEXT));
    switch (param_name) {
    case CL_CONTEXT_REFERENCE_COUNT: return REPLY(cl_uint, context->handle.references);
    case CL_CONTEXT_NUM_DEVICES: return REPLY(cl_uint, context->devices.count);
    case CL_CONTEXT_DEVICES: return reply_devices(reply, &context->devices);
    case CL_CONTEXT_PROPERTIES:
        return reply_bytes(reply, context->properties.items, context->properties.size);
    default: return CL_INVALID_VALUE;
    }
}
