// Memory and events that processes share. Only a GPU has them.
#include "runtime/cuda_driver/cuda_driver.h"

#define ON_GPU(call) ON_DEVICE(minicc_backend.is_gpu ? minicc_driver.call : cudaErrorNotSupported)

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *pointer) {
    REQUIRE(handle);
    return ON_GPU(cuIpcGetMemHandle(handle, address_of(pointer)));
}

cudaError_t cudaIpcOpenMemHandle(void **pointer, cudaIpcMemHandle_t handle, unsigned flags) {
    DriverAddress address = 0;
    REQUIRE(pointer);
    TRY(ON_GPU(cuIpcOpenMemHandle(&address, handle, flags)));
    *pointer = pointer_at(address);
    return cudaSuccess;
}

cudaError_t cudaIpcCloseMemHandle(void *pointer) { return ON_GPU(cuIpcCloseMemHandle(address_of(pointer))); }

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
    REQUIRE(handle);
    return ON_GPU(cuIpcGetEventHandle(handle, event));
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
    REQUIRE(event);
    return ON_GPU(cuIpcOpenEventHandle(event, handle));
}
