// What the parts of -fsanitize=kernel share.
#ifndef MINICC_RUNTIME_CPU_CHECK_CHECK_H
#define MINICC_RUNTIME_CPU_CHECK_CHECK_H

#include "runtime/cpu/execute/execute.h"
#include "runtime/include/minicc/cpu_check.h"

#include <stdint.h>

static inline bool extent_holds(MiniccExtent extent, const char *address, size_t size) {
    return size <= extent.size && (uintptr_t)address - (uintptr_t)extent.start <= extent.size - size;
}

static inline const char *verb_of(const MiniccAccess *access) {
    return access->flags & MINICC_ACCESS_WRITES ? "writes" : "reads";
}

typedef struct Cell Cell;

// What is known of an allocation or a variable.
typedef struct Shadow {
    MiniccExtent extent;
    unsigned char *written; // a flag for each byte, or null if the memory never lacks a value
    atomic_bool is_trusted; // unchecked code has used it, so the flags are void
    Cell *_Atomic cells;    // one for each word, once a kernel has touched any
    atomic_bool is_too_large;
    bool is_guarded; // against the host
    atomic_bool is_open;
    struct Shadow *next_opened;
} Shadow;

// Where a thread of a block stood when it touched memory.
typedef struct Moment {
    unsigned phase;
    unsigned warp_calls;
    unsigned short thread;
    unsigned char bytes; // that it touched of a word of global memory, as a mask
} Moment;

// check.c. The first ends the launch with a message that starts with the site and the running thread.
__attribute__((format(printf, 3, 4))) _Noreturn void minicc_check_fail(cudaError_t error, const char *site,
                                                                       const char *format, ...);
void minicc_check_outdate_lookups(void);

// shadow.c. Each gives null if there is none, or memory is short.
Shadow *minicc_shadow_at(const void *address);
Shadow *minicc_shadow_of(MiniccExtent extent);
Shadow *minicc_shadow_of_new(void *start, size_t size); // whose bytes are unwritten
void minicc_check_written(const Shadow *shadow, const MiniccAccess *access, const char *address, size_t size);

// guard.c
void minicc_guard_add(Shadow *shadow);
void minicc_guard_remove(Shadow *shadow);
void minicc_guard_open(Shadow *shadow);

// races.c. The first looks for a race, or gives false if the bytes are not within the block's shared
// memory.
bool minicc_check_shared_access(const MiniccAccess *access, const char *address, size_t size,
                                const void *written);
Moment minicc_check_moment(void);
// For two moments of the running block.
bool minicc_check_is_unordered(Moment earlier, Moment now);

// global_races.c
void minicc_check_global_races(Shadow *shadow, const MiniccAccess *access, const char *address, size_t size,
                               const char *written);
void minicc_check_free_cells(Shadow *shadow);

#endif
