// The attributes of streams and kernel nodes.
#include "runtime/cpu/cpu.h"

#include <pthread.h>
#include <stdlib.h>

enum { ATTRIBUTE_COUNT = cudaLaunchAttributeNvlinkUtilCentricScheduling + 1 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static cudaLaunchAttributeValue default_value(cudaLaunchAttributeID id) {
    cudaLaunchAttributeValue value = {0};
    if (id == cudaLaunchAttributeSynchronizationPolicy) value.syncPolicy = cudaSyncPolicyAuto;
    return value;
}

cudaLaunchAttributeValue minicc_cpu_attribute(const Attributes *attributes, cudaLaunchAttributeID id) {
    pthread_mutex_lock(&lock);
    cudaLaunchAttributeValue value = attributes->values ? attributes->values[id] : default_value(id);
    pthread_mutex_unlock(&lock);
    return value;
}

cudaError_t minicc_cpu_set_attribute(Attributes *attributes, cudaLaunchAttributeID id,
                                     const cudaLaunchAttributeValue *value) {
    pthread_mutex_lock(&lock);
    if (!attributes->values && (attributes->values = malloc(ATTRIBUTE_COUNT * sizeof *value)))
        for (unsigned i = 0; i < ATTRIBUTE_COUNT; i++) attributes->values[i] = default_value(i);
    bool has_room = attributes->values;
    if (has_room) attributes->values[id] = *value;
    pthread_mutex_unlock(&lock);
    return has_room ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t minicc_cpu_copy_attributes(Attributes *to, const Attributes *from) {
    for (unsigned i = 0; (to->values || from->values) && i < ATTRIBUTE_COUNT; i++) {
        cudaLaunchAttributeValue value = minicc_cpu_attribute(from, i);
        TRY(minicc_cpu_set_attribute(to, i, &value));
    }
    return cudaSuccess;
}
