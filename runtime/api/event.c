// Events.
#include "runtime/core/core.h"

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    REQUIRE(event && !(flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)));
    return ON_DEVICE(minicc_backend.event_create(event, flags));
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventDestroy(cudaEvent_t event) { return ON_DEVICE(minicc_backend.event_destroy(event)); }

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    REQUIRE(flags <= cudaEventRecordExternal);
    return ON_DEVICE(minicc_backend.event_record(event, stream, flags));
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return ON_DEVICE(minicc_backend.event_synchronize(event));
}

cudaError_t cudaEventQuery(cudaEvent_t event) { return ON_DEVICE(minicc_backend.event_query(event)); }

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
    REQUIRE(milliseconds);
    return ON_DEVICE(minicc_backend.event_elapsed(milliseconds, start, end));
}
