// The memory that graphs allocate.
#include "runtime/cpu/cpu.h"

#include <pthread.h>
#include <stdlib.h>

struct Lease {
    Lease *next;
    void *memory; // null after a reset
    size_t size;
    atomic_uint holders;
    atomic_bool is_outstanding;
    atomic_bool is_counted; // from its first launch until the memory is trimmed
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Lease *leases;
static Usage used, reserved;

cudaError_t minicc_lease_create(Lease **result, void **memory, size_t size) {
    Lease *lease = malloc(sizeof *lease);
    cudaError_t error =
        lease ? minicc_cpu_allocate_object(memory, size, OBJECT_DEVICE_MEMORY) : cudaErrorMemoryAllocation;
    if (error != cudaSuccess) {
        free(lease);
        return error;
    }
    pthread_mutex_lock(&lock);
    *lease = (Lease){leases, *memory, size, .holders = 1};
    *result = leases = minicc_cpu_provenance(*memory)->lease = lease;
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

Lease *minicc_lease_at(const void *start) {
    const Provenance *provenance = minicc_cpu_provenance(start);
    return provenance && provenance->lease && provenance->lease->memory == start ? provenance->lease : NULL;
}

void minicc_lease_hold(Lease *lease) { lease->holders++; }

static void stop_counting(Lease *lease) {
    if (!atomic_exchange(&lease->is_counted, false)) return;
    used.now -= lease->size;
    reserved.now -= lease->size;
}

void minicc_lease_let_go(Lease *lease) {
    if (--lease->holders) return;
    // The memory's release forfeits the lease, which has nothing left to lose.
    if (lease->memory && !minicc_cpu_destroy(lease->memory, OBJECT_DEVICE_MEMORY)) {
        lease->holders = 1; // a reset is about to release it
        lease->is_outstanding = true;
        return;
    }
    pthread_mutex_lock(&lock);
    Lease **link = &leases;
    while (*link != lease) link = &(*link)->next;
    *link = lease->next;
    pthread_mutex_unlock(&lock);
    stop_counting(lease);
    free(lease);
}

bool minicc_lease_begin(Lease *lease) {
    if (!atomic_exchange(&lease->is_counted, true)) {
        minicc_cpu_count_use(&used, lease->size);
        minicc_cpu_count_use(&reserved, lease->size);
    }
    if (atomic_exchange(&lease->is_outstanding, true)) return false;
    lease->holders++;
    return true;
}

bool minicc_lease_end(Lease *lease) { return atomic_exchange(&lease->is_outstanding, false); }

void minicc_lease_forfeit(Lease *lease) {
    lease->memory = NULL;
    if (minicc_lease_end(lease)) minicc_lease_let_go(lease);
}

static Usage *usage_for(enum cudaGraphMemAttributeType attribute) {
    return attribute <= cudaGraphMemAttrUsedMemHigh ? &used : &reserved;
}

static cudaError_t get_memory_use(int device, enum cudaGraphMemAttributeType attribute, void *value) {
    (void)device;
    bool is_peak = attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh;
    *(unsigned long long *)value = is_peak ? usage_for(attribute)->peak : usage_for(attribute)->now;
    return cudaSuccess;
}

static cudaError_t set_memory_use(int device, enum cudaGraphMemAttributeType attribute, void *value) {
    (void)device;
    if (*(unsigned long long *)value) return cudaErrorInvalidValue;
    usage_for(attribute)->peak = usage_for(attribute)->now;
    return cudaSuccess;
}

static cudaError_t trim_memory(int device) {
    (void)device;
    pthread_mutex_lock(&lock);
    for (Lease *lease = leases; lease; lease = lease->next)
        if (!lease->is_outstanding) stop_counting(lease);
    pthread_mutex_unlock(&lock);
    return cudaSuccess;
}

void minicc_cpu_provide_leases(Backend *backend) {
    backend->graphs.get_memory_use = get_memory_use;
    backend->graphs.set_memory_use = set_memory_use;
    backend->graphs.trim_memory = trim_memory;
}
