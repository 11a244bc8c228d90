// The CPU device's allocations and handles, in one tree of address ranges.
#include "runtime/cpu/cpu.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;

// Ranges that overlap are equal.
static int compare(const void *first, const void *second) {
    const Object *a = first, *b = second;
    uintptr_t left = (uintptr_t)a->start, right = (uintptr_t)b->start;
    if (left < right) return right - left >= a->size ? -1 : 0;
    return left - right >= b->size;
}

// The lock must be held.
static Object *find(const void *address) {
    Object **node = (Object **)tfind(&(Object){.start = (char *)address, .size = 1}, &tree, compare);
    return node ? *node : NULL;
}

static void dispose(void *entry) {
    Object *object = entry;
    if (object->destroy) object->destroy(object->start);
    free(object);
}

cudaError_t minicc_cpu_track(Object object) {
    cudaError_t error = cudaErrorMemoryAllocation;
    Object *entry = malloc(sizeof *entry);
    if (entry) {
        *entry = object;
        pthread_mutex_lock(&lock);
        Object **node = (Object **)tsearch(entry, &tree, compare);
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
    pthread_mutex_lock(&lock);
    const Object *entry = find(address);
    Object object = entry ? *entry : (Object){.kind = OBJECT_NONE};
    pthread_mutex_unlock(&lock);
    return object;
}

bool minicc_cpu_is(const void *handle, ObjectKind kind) {
    Object object = minicc_cpu_object_at(handle);
    return object.kind == kind && object.start == handle;
}

bool minicc_cpu_destroy(void *start, ObjectKind kind) {
    pthread_mutex_lock(&lock);
    Object *entry = find(start);
    bool found = entry && entry->start == start && entry->kind == kind;
    if (found) tdelete(entry, &tree, compare);
    pthread_mutex_unlock(&lock);
    if (found) dispose(entry);
    return found;
}

void minicc_cpu_destroy_all(void) {
    pthread_mutex_lock(&lock);
    void *all = tree;
    tree = NULL;
    pthread_mutex_unlock(&lock);
    tdestroy(all, dispose);
}
