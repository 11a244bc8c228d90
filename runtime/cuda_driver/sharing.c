// What a GPU shares with other GPUs, other processes and the driver API.
#include "runtime/cuda_driver/cuda_driver.h"

static cudaError_t can_access_peer(int *can, int device, int peer) {
    return minicc_driver.cuDeviceCanAccessPeer(can, minicc_gpu_handle(device), minicc_gpu_handle(peer));
}

static cudaError_t peer_attribute(int *value, enum cudaDeviceP2PAttr attribute, int device, int peer) {
    return minicc_driver.cuDeviceGetP2PAttribute(value, attribute, minicc_gpu_handle(device),
                                                 minicc_gpu_handle(peer));
}

static cudaError_t set_peer_access(int peer, bool enabled) {
    DriverContext context;
    TRY(minicc_gpu_primary_context(peer, &context));
    return enabled ? minicc_driver.cuCtxEnablePeerAccess(context, 0)
                   : minicc_driver.cuCtxDisablePeerAccess(context);
}

static cudaError_t copy_between(const Command *command, int to_device, int from_device, cudaStream_t stream) {
    DriverPeerCopy box = minicc_gpu_describe_copy(&command->copy);
    TRY(minicc_gpu_primary_context(to_device, &box.to.context));
    TRY(minicc_gpu_primary_context(from_device, &box.from.context));
    if (!is_linear(&command->copy))
        return command->blocking ? CALL_IF_THERE(cuMemcpy3DPeer, &box)
                                 : CALL_IF_THERE(cuMemcpy3DPeerAsync, &box, stream);
    if (command->blocking)
        return minicc_driver.cuMemcpyPeer(box.to.device, box.to.context, box.from.device, box.from.context,
                                          box.extent.width);
    return minicc_driver.cuMemcpyPeerAsync(box.to.device, box.to.context, box.from.device, box.from.context,
                                           box.extent.width, stream);
}

static cudaError_t peer_atomics(unsigned *capabilities, const enum cudaAtomicOperation *operations,
                                unsigned count, int device, int peer) {
    return CALL_IF_THERE(cuDeviceGetP2PAtomicCapabilities, capabilities, operations, count,
                         minicc_gpu_handle(device), minicc_gpu_handle(peer));
}

static cudaError_t export_from_pool(struct cudaMemPoolPtrExportData *handle, void *pointer) {
    return CALL_IF_THERE(cuMemPoolExportPointer, handle, address_of(pointer));
}

static cudaError_t import_from_pool(void **pointer, cudaMemPool_t pool,
                                    struct cudaMemPoolPtrExportData *handle) {
    DriverAddress address;
    TRY(CALL_IF_THERE(cuMemPoolImportPointer, &address, pool, handle));
    *pointer = pointer_at(address);
    return cudaSuccess;
}

static cudaError_t export_memory(cudaIpcMemHandle_t *handle, void *pointer) {
    return minicc_driver.cuIpcGetMemHandle(handle, address_of(pointer));
}

static cudaError_t import_memory(void **pointer, cudaIpcMemHandle_t handle, unsigned flags) {
    DriverAddress address;
    TRY(minicc_driver.cuIpcOpenMemHandle(&address, handle, flags));
    *pointer = pointer_at(address);
    return cudaSuccess;
}

static cudaError_t close_memory(void *pointer) {
    return minicc_driver.cuIpcCloseMemHandle(address_of(pointer));
}

static cudaError_t export_kernel(cudaFunction_t *function, void *code) {
    *function = code;
    return cudaSuccess;
}

void minicc_gpu_provide_sharing(Backend *backend) {
    backend->sharing = (SharingBackend){
        .can_access_peer = can_access_peer,
        .peer_attribute = peer_attribute,
        .set_peer_access = set_peer_access,
        .copy_between = copy_between,
        .export_memory = export_memory,
        .import_memory = import_memory,
        .close_memory = close_memory,
        .export_event = minicc_driver.cuIpcGetEventHandle,
        .import_event = minicc_driver.cuIpcOpenEventHandle,
        .export_kernel = export_kernel,
        .peer_atomics = peer_atomics,
        .export_pool = minicc_driver.cuMemPoolExportToShareableHandle,
        .import_pool = minicc_driver.cuMemPoolImportFromShareableHandle,
        .export_from_pool = export_from_pool,
        .import_from_pool = import_from_pool,
    };
}
