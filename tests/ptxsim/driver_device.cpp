// What the devices say of themselves.
#include "driver.h"

// By the numbers of CUdevice_attribute. Those not listed are 0.
int device_attribute(unsigned which, int device) {
    const Model &model = device_models()[device];
    const int reserved_shared = model.architecture >= 80 ? 1024 : 0;
    // clang-format off
    const std::map<unsigned, int> values = {
        // launches
        {1, 1024}, {2, 1024}, {3, 1024}, {4, 64}, {5, INT32_MAX}, {6, 65535}, {7, 65535},
        // shared memory
        {8, DEFAULT_SHARED_LIMIT}, {81, model.shared_limit + reserved_shared}, {97, model.shared_limit},
        {111, reserved_shared},
        // other sizes
        {9, 65536}, {10, 32}, {11, INT32_MAX}, {12, 65536}, {82, 65536},
        // occupancy
        {16, MULTIPROCESSORS}, {39, model.threads_per_multiprocessor}, {106, model.blocks_per_multiprocessor},
        // the capability, and the place on the bus
        {75, model.architecture / 10}, {76, model.architecture % 10}, {33, device + 1},
        // speed
        {13, 1000000}, {36, 1000000}, {37, 256}, {38, 4 << 20}, {40, 2}, {87, 2},
        // textures
        {14, 512}, {30, 512}, {51, 32}, {21, 131072}, {22, 131072}, {23, 65536}, {24, 16384}, {25, 16384},
        {26, 16384}, {27, 32768}, {28, 32768}, {29, 2048}, {69, 1 << 28}, {70, 131072}, {71, 65000},
        {72, 2097120},
        // features
        {15, 1}, {19, 1}, {31, 1}, {41, 1}, {78, 1}, {79, 1}, {80, 1}, {83, 1}, {89, 1}, {90, 1}, {91, 1},
        {95, 1}, {99, 1}, {115, 1}, {120, model.architecture >= 90},
        // persisting in the L2 cache
        {108, model.architecture >= 80 ? 3 << 20 : 0}, {109, model.architecture >= 80 ? 128 << 20 : 0}};
    // clang-format on
    require(which >= 1 && which <= 147);
    return values.count(which) ? values.at(which) : 0;
}

void check_device(int device) { require(size_t(device) < device_models().size(), INVALID_DEVICE); }

bool can_be_peers(int device, int peer) {
    return device != peer &&
           device_models()[device].architecture / 10 == device_models()[peer].architecture / 10;
}

ENTRY(NOTHING, cuDriverGetVersion, (int *version), { *version = DRIVER_VERSION; })
ENTRY(INITIALISATION, cuDeviceGetCount, (int *count), { *count = device_models().size(); })
ENTRY(INITIALISATION, cuDeviceGet, (int *device, int ordinal), { check_device(ordinal), *device = ordinal; })
ENTRY(INITIALISATION, cuDeviceGetName, (char *name, int size, int device), {
    check_device(device);
    snprintf(name, size, "ptxsim sm_%d", device_models()[device].architecture);
})
ENTRY(INITIALISATION, cuDeviceGetUuid_v2, (char *uuid, int device),
      { check_device(device), memset(uuid, 0x51 + device, 16); })
ENTRY(INITIALISATION, cuDeviceTotalMem_v2, (size_t *size, int device),
      { check_device(device), *size = DEVICE_MEMORY; })
ENTRY(INITIALISATION, cuDeviceGetAttribute, (int *value, unsigned which, int device), {
    check_device(device);
    *value = device_attribute(which, device);
})
ENTRY(INITIALISATION, cuDeviceCanAccessPeer, (int *can, int device, int peer), {
    check_device(device), check_device(peer);
    *can = can_be_peers(device, peer);
})
ENTRY(INITIALISATION, cuDeviceGetP2PAttribute, (int *value, unsigned which, int device, int peer), {
    enum { PERFORMANCE_RANK = 1, LAST = 5 };
    check_device(device), check_device(peer);
    require(device != peer, INVALID_DEVICE);
    require(which >= PERFORMANCE_RANK && which <= LAST);
    *value = which != PERFORMANCE_RANK && which != LAST && can_be_peers(device, peer);
})
