// Memory and events that processes share.
#include "runtime/core/core.h"

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *pointer) {
    REQUIRE(handle);
    return SHARE(export_memory, handle, pointer);
}

cudaError_t cudaIpcOpenMemHandle(void **pointer, cudaIpcMemHandle_t handle, unsigned flags) {
    REQUIRE(pointer);
    return SHARE(import_memory, pointer, handle, flags);
}

cudaError_t cudaIpcCloseMemHandle(void *pointer) { return SHARE(close_memory, pointer); }

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
    REQUIRE(handle);
    return SHARE(export_event, handle, event);
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
    REQUIRE(event);
    return SHARE(import_event, event, handle);
}
