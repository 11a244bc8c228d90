// Calls between devices. A back end that has several has these calls too.
#include "runtime/core/core.h"

static cudaError_t check_pair(int first, int second) {
    TRY(check_device_number(first));
    return check_device_number(second);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    REQUIRE(can);
    TRY(WITH_BACKEND(check_pair(device, peer)));
    *can = 0;
    if (device == peer) return cudaSuccess;
    return minicc_record(minicc_backend.sharing.can_access_peer(can, device, peer));
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device, int peer) {
    REQUIRE(value);
    TRY(WITH_BACKEND(device == peer ? cudaErrorInvalidDevice : check_pair(device, peer)));
    return minicc_record(minicc_backend.sharing.peer_attribute(value, attribute, device, peer));
}

cudaError_t cudaDeviceGetP2PAtomicCapabilities(unsigned *capabilities,
                                               const enum cudaAtomicOperation *operations, unsigned count,
                                               int device, int peer) {
    REQUIRE(capabilities && operations);
    TRY(WITH_BACKEND(device == peer ? cudaErrorInvalidDevice : check_pair(device, peer)));
    return minicc_record(minicc_backend.sharing.peer_atomics(capabilities, operations, count, device, peer));
}

static cudaError_t set_peer_access(int peer, bool enabled) {
    TRY(peer == minicc_device() ? cudaErrorInvalidDevice : check_device_number(peer));
    return minicc_backend.sharing.set_peer_access(peer, enabled);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    REQUIRE(flags == cudaPeerAccessDefault);
    return ON_DEVICE(set_peer_access(peer, true));
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) { return ON_DEVICE(set_peer_access(peer, false)); }

static cudaError_t copy_between(Copy copy, int to_device, int from_device, cudaStream_t stream,
                                bool blocking) {
    TRY(check_pair(to_device, from_device));
    if (to_device == from_device || !copy.extent.width || !copy.extent.height || !copy.extent.depth)
        return minicc_submit_copy(copy, stream, blocking);
    TRY(minicc_check_copy(&copy));
    return minicc_backend.sharing.copy_between(&(Command){COMMAND_COPY, blocking, .copy = copy}, to_device,
                                               from_device, stream);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size) {
    return ON_DEVICE(copy_between(copy_linear(to, from, size, cudaMemcpyDeviceToDevice), to_device,
                                  from_device, NULL, true));
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size,
                                cudaStream_t stream) {
    return ON_DEVICE(copy_between(copy_linear(to, from, size, cudaMemcpyDeviceToDevice), to_device,
                                  from_device, stream, false));
}

static cudaError_t copy_3d(const struct cudaMemcpy3DPeerParms *given, cudaStream_t stream, bool blocking) {
    Copy copy;
    if (!given) return cudaErrorInvalidValue;
    struct cudaMemcpy3DParms parameters = {given->srcArray, given->srcPos,           given->srcPtr,
                                           given->dstArray, given->dstPos,           given->dstPtr,
                                           given->extent,   cudaMemcpyDeviceToDevice};
    TRY(minicc_describe_copy(&copy, &parameters));
    return copy_between(copy, given->dstDevice, given->srcDevice, stream, blocking);
}

cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *parameters) {
    return ON_DEVICE(copy_3d(parameters, NULL, true));
}

cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *parameters, cudaStream_t stream) {
    return ON_DEVICE(copy_3d(parameters, stream, false));
}
