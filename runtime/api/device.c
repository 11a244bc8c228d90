// Choosing, waiting for and resetting devices.
#include "runtime/core/core.h"

cudaError_t cudaRuntimeGetVersion(int *version) {
    REQUIRE(version);
    *version = CUDART_VERSION;
    return cudaSuccess;
}

// Having no driver is not an error here: the version is then 0.
cudaError_t cudaDriverGetVersion(int *version) {
    REQUIRE(version);
    *version = minicc_start() ? minicc_backend.driver_version : 0;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count) {
    REQUIRE(count);
    *count = minicc_start() ? minicc_backend.device_count : 0;
    return WITH_BACKEND(cudaSuccess);
}

cudaError_t cudaGetDevice(int *device) {
    REQUIRE(device);
    *device = minicc_start() ? minicc_device() : 0;
    return WITH_BACKEND(cudaSuccess);
}

// The device becomes active at once, as NVIDIA's libraries work on the thread's current context.
cudaError_t cudaSetDevice(int device) {
    TRY(WITH_BACKEND(minicc_select_device(device)));
    return ON_DEVICE(cudaSuccess);
}

cudaError_t cudaDeviceSynchronize(void) { return ON_DEVICE(minicc_backend.synchronize()); }

cudaError_t cudaDeviceReset(void) { return WITH_BACKEND(minicc_reset_device()); }

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    REQUIRE(value);
    return ON_DEVICE(minicc_backend.get_limit(value, limit));
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    return ON_DEVICE(minicc_backend.set_limit(limit, value));
}

// Pinned memory is always mapped, so cudaDeviceMapHost is always set and means nothing to a back end.
cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    REQUIRE(flags);
    TRY(WITH_BACKEND(minicc_backend.get_flags(minicc_device(), flags)));
    *flags |= cudaDeviceMapHost;
    return cudaSuccess;
}

static bool are_flags_valid(unsigned flags) {
    unsigned schedule = flags & cudaDeviceScheduleMask;
    return flags <= cudaDeviceMask && (schedule & (schedule - 1)) == 0;
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    REQUIRE(are_flags_valid(flags));
    return WITH_BACKEND(minicc_backend.set_flags(minicc_device(), flags & ~cudaDeviceMapHost));
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) {
    REQUIRE(flags <= cudaInitDeviceFlagsAreValid && (!flags || are_flags_valid(device_flags)));
    TRY(WITH_BACKEND(check_device_number(device)));
    if (flags) TRY(minicc_record(minicc_backend.set_flags(device, device_flags & ~cudaDeviceMapHost)));
    return minicc_record(minicc_backend.prepare(device));
}

cudaError_t cudaSetValidDevices(int *devices, int count) {
    REQUIRE(count >= 0 && (devices || !count));
    for (int i = 0; i < count; i++) TRY(WITH_BACKEND(check_device_number(devices[i])));
    minicc_prefer_device(count ? devices[0] : 0);
    return cudaSuccess;
}

cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }

cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }

cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) {
    return cudaDeviceGetLimit(value, limit);
}

cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
    return cudaDeviceSetLimit(limit, value);
}
