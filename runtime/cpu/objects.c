// The CPU device's allocations and handles, in one tree of address ranges.
#include "runtime/cpu/cpu.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>

enum { RECENT_COUNT = 8 };

typedef struct Entry {
    Object object;
    bool is_condemned;
} Entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static atomic_size_t condemned_count;

// What this thread last found, as of that many removals. With these a launch or a copy needs no lock.
static atomic_ullong removals;
static _Thread_local struct {
    Object objects[RECENT_COUNT];
    unsigned long long count, removals;
} recent;

// Ranges that overlap are equal.
static int compare(const void *first, const void *second) {
    const Object *a = first, *b = second;
    uintptr_t left = (uintptr_t)a->start, right = (uintptr_t)b->start;
    if (left < right) return right - left >= a->size ? -1 : 0;
    return left - right >= b->size;
}

// The lock must be held.
static Entry *find(const void *address) {
    Entry **node = (Entry **)tfind(&(Object){.start = (char *)address, .size = 1}, &tree, compare);
    return node ? *node : NULL;
}

static void dispose(void *data) {
    Entry *entry = data;
    if (entry->object.destroy) entry->object.destroy(entry->object.start);
    condemned_count -= entry->is_condemned;
    free(entry);
}

cudaError_t minicc_cpu_track(Object object) {
    cudaError_t error = cudaErrorMemoryAllocation;
    Entry *entry = malloc(sizeof *entry);
    if (entry) {
        *entry = (Entry){.object = object};
        pthread_mutex_lock(&lock);
        Entry **node = (Entry **)tsearch(entry, &tree, compare);
        if (node) error = *node == entry ? cudaSuccess : cudaErrorHostMemoryAlreadyRegistered;
        pthread_mutex_unlock(&lock);
    }
    if (error != cudaSuccess) {
        if (object.destroy) object.destroy(object.start);
        free(entry);
    }
    return error;
}

Object minicc_cpu_object_at(const void *address) {
    unsigned long long now = removals;
    if (recent.removals != now) recent.count = 0;
    recent.removals = now;
    for (unsigned i = 0; i < RECENT_COUNT && i < recent.count; i++)
        if ((uintptr_t)address - (uintptr_t)recent.objects[i].start < recent.objects[i].size)
            return recent.objects[i];
    pthread_mutex_lock(&lock);
    const Entry *entry = find(address);
    Object object = entry ? entry->object : (Object){.kind = OBJECT_NONE};
    pthread_mutex_unlock(&lock);
    if (entry) recent.objects[recent.count++ % RECENT_COUNT] = object;
    return object;
}

bool minicc_cpu_is(const void *handle, ObjectKind kind) {
    Object object = minicc_cpu_object_at(handle);
    return object.kind == kind && object.start == handle;
}

// The lock must be held.
static Entry *find_exactly(const void *start, ObjectKind kind, bool is_condemned) {
    Entry *entry = find(start);
    bool matches = entry && entry->object.start == start && entry->object.kind == kind &&
                   entry->is_condemned == is_condemned;
    return matches ? entry : NULL;
}

static bool destroy(void *start, ObjectKind kind, bool is_condemned) {
    pthread_mutex_lock(&lock);
    Entry *entry = find_exactly(start, kind, is_condemned);
    if (entry) tdelete(entry, &tree, compare);
    pthread_mutex_unlock(&lock);
    if (!entry) return false;
    removals++;
    dispose(entry);
    return true;
}

bool minicc_cpu_destroy(void *start, ObjectKind kind) { return destroy(start, kind, false); }

bool minicc_cpu_condemn(void *start, ObjectKind kind) {
    pthread_mutex_lock(&lock);
    Entry *entry = find_exactly(start, kind, false);
    if (entry) {
        entry->is_condemned = true;
        condemned_count++;
    }
    pthread_mutex_unlock(&lock);
    return entry;
}

void minicc_cpu_destroy_condemned(void *start, ObjectKind kind) { destroy(start, kind, true); }

bool minicc_cpu_has_condemned(void) { return condemned_count; }

void minicc_cpu_destroy_all(void) {
    pthread_mutex_lock(&lock);
    void *all = tree;
    tree = NULL;
    pthread_mutex_unlock(&lock);
    removals++;
    tdestroy(all, dispose);
}
