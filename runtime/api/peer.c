// Calls between devices. There is one CPU device, so whenever two devices differ they are GPUs.
#include "runtime/cuda_driver/cuda_driver.h"

static cudaError_t check_pair(int first, int second) {
    TRY(check_device_number(first));
    return check_device_number(second);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    REQUIRE(can);
    TRY(WITH_BACKEND(check_pair(device, peer)));
    *can = 0;
    if (device == peer) return cudaSuccess;
    return minicc_record(
        minicc_driver.cuDeviceCanAccessPeer(can, minicc_gpu_handle(device), minicc_gpu_handle(peer)));
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device, int peer) {
    REQUIRE(value);
    TRY(WITH_BACKEND(device == peer ? cudaErrorInvalidDevice : check_pair(device, peer)));
    return minicc_record(minicc_driver.cuDeviceGetP2PAttribute(value, attribute, minicc_gpu_handle(device),
                                                               minicc_gpu_handle(peer)));
}

static cudaError_t set_peer_access(int peer, bool enabled) {
    DriverContext context;
    TRY(peer == minicc_device() ? cudaErrorInvalidDevice : check_device_number(peer));
    TRY(minicc_gpu_primary_context(peer, &context));
    return enabled ? minicc_driver.cuCtxEnablePeerAccess(context, 0)
                   : minicc_driver.cuCtxDisablePeerAccess(context);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    REQUIRE(flags == cudaPeerAccessDefault);
    return ON_DEVICE(set_peer_access(peer, true));
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) { return ON_DEVICE(set_peer_access(peer, false)); }

static cudaError_t copy(void *to, int to_device, const void *from, int from_device, size_t size,
                        cudaStream_t stream, bool blocking) {
    DriverContext to_context, from_context;
    TRY(check_pair(to_device, from_device));
    if (to_device == from_device || !size)
        return minicc_submit_copy(copy_linear(to, from, size, cudaMemcpyDeviceToDevice), stream, blocking);
    TRY(minicc_gpu_primary_context(to_device, &to_context));
    TRY(minicc_gpu_primary_context(from_device, &from_context));
    if (blocking)
        return minicc_driver.cuMemcpyPeer(address_of(to), to_context, address_of(from), from_context, size);
    return minicc_driver.cuMemcpyPeerAsync(address_of(to), to_context, address_of(from), from_context, size,
                                           stream);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size) {
    return ON_DEVICE(copy(to, to_device, from, from_device, size, NULL, true));
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size,
                                cudaStream_t stream) {
    return ON_DEVICE(copy(to, to_device, from, from_device, size, stream, false));
}

// The one CPU device has its own pool in reach, and there is no other to give access to.
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *accesses, size_t count) {
    REQUIRE(pool && (accesses || !count));
    for (size_t i = 0; i < count; i++) TRY(WITH_BACKEND(check_device_number(accesses[i].location.id)));
    return ON_DEVICE(minicc_backend.is_gpu ? minicc_driver.cuMemPoolSetAccess(pool, accesses, count)
                                           : cudaSuccess);
}
