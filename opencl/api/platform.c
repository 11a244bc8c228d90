// The platform, and finding its devices (OpenCL 4.1 and 4.2).
#include "opencl/api/api.h"

cl_int check_platform(cl_platform_id platform) {
    return !platform || platform == &driver_platform ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

static cl_int deliver_list(const void *items, cl_uint count, cl_uint room, void *result,
                           cl_uint *count_result) {
    if (result) memcpy(result, items, (count < room ? count : room) * sizeof(void *));
    if (count_result) *count_result = count;
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms) {
    DEMAND(platforms ? num_entries > 0 : num_platforms != NULL, CL_INVALID_VALUE);
    return deliver_list((const void *)(cl_platform_id[]){&driver_platform}, 1, num_entries, (void *)platforms,
                        num_platforms);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name, INFO_PARAMETERS) {
    Reply reply = INFO_REPLY;
    CHECK(check_platform(platform));
    switch (param_name) {
    case CL_PLATFORM_PROFILE: return reply_text(reply, "FULL_PROFILE");
    case CL_PLATFORM_VERSION: return reply_text(reply, DRIVER_VERSION_TEXT);
    case CL_PLATFORM_NUMERIC_VERSION: return REPLY(cl_version, CL_MAKE_VERSION(3, 0, 0));
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_ICD_SUFFIX_KHR: return reply_text(reply, "minicc");
    case CL_PLATFORM_VENDOR: return reply_text(reply, DRIVER_VENDOR);
    case CL_PLATFORM_EXTENSIONS: return reply_text(reply, "cl_khr_icd");
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
        return REPLY(cl_name_version, {CL_MAKE_VERSION(1, 0, 0), "cl_khr_icd"});
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return REPLY(cl_ulong, 1);
    default: return CL_INVALID_VALUE;
    }
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices) {
    DeviceList list;
    CHECK(check_platform(platform));
    DEMAND(devices ? num_entries > 0 : num_devices != NULL, CL_INVALID_VALUE);
    if (num_devices) *num_devices = 0;
    CHECK(devices_of_type(&list, device_type));
    return deliver_list((const void *)list.items, list.count, num_entries, (void *)devices, num_devices);
}

cl_int clRetainDevice(cl_device_id device) { return is_device(device) ? CL_SUCCESS : CL_INVALID_DEVICE; }

cl_int clReleaseDevice(cl_device_id device) { return clRetainDevice(device); }

cl_int clGetHostTimer(cl_device_id device, cl_ulong *host_timestamp) {
    DEMAND(is_device(device), CL_INVALID_DEVICE);
    DEMAND(host_timestamp, CL_INVALID_VALUE);
    *host_timestamp = driver_clock();
    return CL_SUCCESS;
}

// Commands are timed by the host's clock.
cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong *device_timestamp, cl_ulong *host_timestamp) {
    CHECK(clGetHostTimer(device, device_timestamp ? host_timestamp : NULL));
    *device_timestamp = *host_timestamp;
    return CL_SUCCESS;
}

cl_int clUnloadCompiler(void) { return CL_SUCCESS; }

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
    return platform ? check_platform(platform) : CL_INVALID_PLATFORM;
}

__attribute__((visibility("default"))) void *clGetExtensionFunctionAddress(const char *func_name) {
    static const struct {
        const char *name;
        void *address;
    } functions[] = {{"clIcdGetPlatformIDsKHR", (void *)clGetPlatformIDs},
                     {"clGetPlatformInfo", (void *)clGetPlatformInfo}, // loaders ask before they have a table
                     {"clGetKernelSubGroupInfoKHR", (void *)clGetKernelSubGroupInfo}};
    for (size_t i = 0; func_name && i < COUNT_OF(functions); i++)
        if (strcmp(func_name, functions[i].name) == 0) return functions[i].address;
    return NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name) {
    return platform == &driver_platform ? clGetExtensionFunctionAddress(func_name) : NULL;
}
