// The driver's own services: its entry points, its notices and its log.
#include "runtime/core/core.h"

cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **call, unsigned version,
                                             unsigned long long flags,
                                             enum cudaDriverEntryPointQueryResult *result) {
    REQUIRE(name && call && flags <= cudaEnablePerThreadDefaultStream);
    *call = NULL;
    if (result) *result = cudaDriverEntryPointSymbolNotFound;
    return WITH_BACKEND(IF_OFFERED(driver.find_call, name, call, (int)version, flags, result));
}

// The driver refuses a version beyond its own, and this runtime works with older ones.
cudaError_t cudaGetDriverEntryPoint(const char *name, void **call, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *result) {
    int version = minicc_start() && minicc_backend.driver_version < CUDART_VERSION
                      ? minicc_backend.driver_version
                      : CUDART_VERSION;
    return cudaGetDriverEntryPointByVersion(name, call, (unsigned)version, flags, result);
}

cudaError_t cudaGetExportTable(const void **table, const cudaUUID_t *id) {
    REQUIRE(table && id);
    return WITH_BACKEND(IF_OFFERED(driver.find_table, table, id));
}

cudaError_t cudaDeviceFlushGPUDirectRDMAWrites(enum cudaFlushGPUDirectRDMAWritesTarget target,
                                               enum cudaFlushGPUDirectRDMAWritesScope scope) {
    return OFFER(driver.flush_remote_writes, target, scope);
}

cudaError_t cudaDeviceRegisterAsyncNotification(int device, cudaAsyncCallback callback, void *data,
                                                cudaAsyncCallbackHandle_t *handle) {
    REQUIRE(callback && handle);
    TRY(WITH_BACKEND(check_device_number(device)));
    return OFFER(driver.watch_device, device, callback, data, handle);
}

cudaError_t cudaDeviceUnregisterAsyncNotification(int device, cudaAsyncCallbackHandle_t handle) {
    TRY(WITH_BACKEND(check_device_number(device)));
    return OFFER(driver.unwatch_device, device, handle);
}

// These need no context, and so still work after a kernel has failed.
#define IN_LOG(call, ...) WITH_BACKEND(IF_OFFERED(driver.call, __VA_ARGS__))

cudaError_t cudaLogsRegisterCallback(cudaLogsCallback_t callback, void *data,
                                     cudaLogsCallbackHandle *handle) {
    REQUIRE(callback);
    return IN_LOG(watch_log, callback, data, handle);
}

cudaError_t cudaLogsUnregisterCallback(cudaLogsCallbackHandle handle) { return IN_LOG(unwatch_log, handle); }

cudaError_t cudaLogsCurrent(cudaLogIterator *position, unsigned flags) {
    REQUIRE(position);
    return IN_LOG(end_of_log, position, flags);
}

cudaError_t cudaLogsDumpToFile(cudaLogIterator *position, const char *path, unsigned flags) {
    REQUIRE(path);
    return IN_LOG(write_log, position, path, flags);
}

cudaError_t cudaLogsDumpToMemory(cudaLogIterator *position, char *buffer, size_t *size, unsigned flags) {
    REQUIRE(buffer && size);
    return IN_LOG(read_log, position, buffer, size, flags);
}
