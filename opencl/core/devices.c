// The one platform, and its devices. MINICC_DEVICE=cpu or gpu leaves out the other kind.
#include "opencl/core/core.h"

#include <stdio.h>

struct _cl_platform_id driver_platform = {&driver_dispatch};

static struct _cl_device_id records[MOST_DEVICES];
static DeviceList devices;

cl_uint device_attribute(cl_device_id device, cudaDeviceAttr attribute) {
    int value = 0;
    device->kind->backend->attribute(device->number, attribute, &value);
    return (cl_uint)value;
}

static void add_device(const DeviceKind *kind, int number) {
    cudaDeviceProp properties = {0};
    if (kind->backend->identify(number, &properties) != cudaSuccess) return;
    cl_device_id device = &records[devices.count];
    *device =
        (struct _cl_device_id){&driver_dispatch, kind, number, .memory_size = properties.totalGlobalMem};
    snprintf(device->name, sizeof device->name, "%s", properties.name);
    device->compute_units =
        is_gpu(device) ? device_attribute(device, cudaDevAttrMultiProcessorCount) : cpu_core_count();
    if (is_gpu(device))
        device->architecture = (int)(10 * device_attribute(device, cudaDevAttrComputeCapabilityMajor) +
                                     device_attribute(device, cudaDevAttrComputeCapabilityMinor));
    devices.items[devices.count++] = device;
}

static void add_devices(const DeviceKind *kind) {
    for (int number = 0; kind && number < kind->backend->device_count; number++) add_device(kind, number);
}

static void find_devices(void) {
    const char *wish = getenv("MINICC_DEVICE");
    bool wants_all = !wish || !*wish;
    if (!wants_all && strcmp(wish, "gpu") != 0 && strcmp(wish, "cpu") != 0)
        minicc_report("MINICC_DEVICE is '%s', but must be 'gpu' or 'cpu'", wish);
    if (wants_all || strcmp(wish, "gpu") == 0) add_devices(open_gpu_kind());
    if (wants_all || strcmp(wish, "cpu") == 0) add_devices(open_cpu_kind());
}

const DeviceList *all_devices(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_devices);
    return &devices;
}

int device_position(const DeviceList *list, cl_device_id device) {
    for (cl_uint i = 0; i < list->count; i++)
        if (list->items[i] == device) return (int)i;
    return -1;
}

cl_int devices_of_type(DeviceList *list, cl_device_type type) {
    const DeviceList *all = all_devices();
    DEMAND(type == CL_DEVICE_TYPE_ALL || (type && type < 2 * CL_DEVICE_TYPE_CUSTOM), CL_INVALID_DEVICE_TYPE);
    list->count = 0;
    for (cl_uint i = 0; i < all->count; i++)
        if (type & (all->items[i]->kind->type | (i ? 0 : CL_DEVICE_TYPE_DEFAULT)))
            list->items[list->count++] = all->items[i];
    return list->count ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}
