// Memory and events that processes share.
#include "runtime/core/core.h"

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *pointer) {
    REQUIRE(handle);
    return OFFER(sharing.export_memory, handle, pointer);
}

cudaError_t cudaIpcOpenMemHandle(void **pointer, cudaIpcMemHandle_t handle, unsigned flags) {
    REQUIRE(pointer);
    return OFFER(sharing.import_memory, pointer, handle, flags);
}

cudaError_t cudaIpcCloseMemHandle(void *pointer) { return OFFER(sharing.close_memory, pointer); }

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event) {
    REQUIRE(handle);
    return OFFER(sharing.export_event, handle, event);
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle) {
    REQUIRE(event);
    return OFFER(sharing.import_event, event, handle);
}

cudaError_t cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool,
                                               enum cudaMemAllocationHandleType type, unsigned flags) {
    REQUIRE(handle && pool);
    return OFFER(sharing.export_pool, handle, pool, type, flags);
}

cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                 enum cudaMemAllocationHandleType type, unsigned flags) {
    REQUIRE(pool);
    return OFFER(sharing.import_pool, pool, handle, type, flags);
}

cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *handle, void *pointer) {
    REQUIRE(handle);
    return OFFER(sharing.export_from_pool, handle, pointer);
}

cudaError_t cudaMemPoolImportPointer(void **pointer, cudaMemPool_t pool,
                                     struct cudaMemPoolPtrExportData *handle) {
    REQUIRE(pointer && pool && handle);
    return OFFER(sharing.import_from_pool, pointer, pool, handle);
}
