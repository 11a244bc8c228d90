// -fsanitize=kernel: what is known of each allocation and variable, and which of their bytes have been
// written.
#include "runtime/cpu/check/check.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

// New memory holds this. A byte that doesn't has been written, if only by code that isn't checked.
enum { JUNK = 0xcd };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static atomic_size_t shadow_count;

// Extents that overlap are equal.
static int compare(const void *first, const void *second) {
    const MiniccExtent *a = first, *b = second;
    if (extent_holds(*a, b->start, 1) || extent_holds(*b, a->start, 1)) return 0;
    return (uintptr_t)a->start < (uintptr_t)b->start ? -1 : 1;
}

// The lock must be held.
static Shadow *find(const void *address) {
    Shadow **node = (Shadow **)tfind(&(MiniccExtent){address, 1}, &tree, compare);
    return node ? *node : NULL;
}

Shadow *minicc_shadow_at(const void *address) {
    if (!shadow_count) return NULL;
    pthread_mutex_lock(&lock);
    Shadow *shadow = find(address);
    pthread_mutex_unlock(&lock);
    return shadow;
}

Shadow *minicc_shadow_of(MiniccExtent extent) {
    pthread_mutex_lock(&lock);
    Shadow *shadow = find(extent.start);
    if (!shadow && (shadow = malloc(sizeof *shadow))) {
        *shadow = (Shadow){.extent = extent, .is_open = true};
        Shadow **node = (Shadow **)tsearch(shadow, &tree, compare);
        if (node && *node == shadow) {
            shadow_count++;
        } else {
            free(shadow);
            shadow = NULL;
        }
    }
    pthread_mutex_unlock(&lock);
    return shadow;
}

void minicc_check_forget(void *start) {
    if (!shadow_count) return;
    pthread_mutex_lock(&lock);
    Shadow *shadow = find(start);
    if (shadow) tdelete(shadow, &tree, compare);
    pthread_mutex_unlock(&lock);
    if (!shadow) return;
    shadow_count--;
    minicc_check_outdate_lookups();
    minicc_guard_remove(shadow);
    minicc_check_free_cells(shadow);
    free(shadow->written);
    free(shadow);
}

Shadow *minicc_shadow_of_new(void *start, size_t size) {
    Shadow *shadow = minicc_shadow_of((MiniccExtent){start, size});
    if (shadow && (shadow->written = calloc(size, 1))) memset(start, JUNK, size);
    return shadow;
}

void minicc_check_adopt(void *start, size_t size) {
    Shadow *shadow = minicc_shadow_of_new(start, size);
    if (shadow) minicc_guard_add(shadow);
}

// Null if the bytes all count as written.
static unsigned char *written_flags(const Shadow *shadow, const char *address, size_t size) {
    if (!shadow || !shadow->written || shadow->is_trusted || !extent_holds(shadow->extent, address, size))
        return NULL;
    return shadow->written + (address - shadow->extent.start);
}

// A copy takes along what is unwritten, so that only its use is a fault.
void minicc_check_transfer(void *to, const void *from, size_t size) {
    Shadow *target = minicc_shadow_at(to), *source = from ? minicc_shadow_at(from) : NULL;
    if (target) minicc_guard_open(target);
    if (source) minicc_guard_open(source);
    unsigned char *flags = written_flags(target, to, size), *given = written_flags(source, from, size);
    if (flags && given)
        memmove(flags, given, size);
    else if (flags)
        memset(flags, true, size);
}

// One written byte is enough, since the rest may be a struct's padding.
static bool is_unwritten(const unsigned char *flags, const char *address, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (flags[i] || (unsigned char)address[i] != JUNK) return false;
    return true;
}

void minicc_check_written(const Shadow *shadow, const MiniccAccess *access, const char *address,
                          size_t size) {
    unsigned char *flags = written_flags(shadow, address, size);
    if (!flags) return;
    if (access->flags & MINICC_ACCESS_USES_VALUE && is_unwritten(flags, address, size))
        minicc_check_fail(
            cudaErrorLaunchFailure, access->site,
            "reads %zu bytes of uninitialised memory, at offset %td of an allocation of %lu bytes", size,
            address - shadow->extent.start, shadow->extent.size);
    if (access->flags & MINICC_ACCESS_WRITES) memset(flags, true, size);
}
