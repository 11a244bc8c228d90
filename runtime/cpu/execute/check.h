// What the two halves of -fsanitize=kernel share.
#ifndef MINICC_RUNTIME_CPU_EXECUTE_CHECK_H
#define MINICC_RUNTIME_CPU_EXECUTE_CHECK_H

#include "runtime/cpu/execute/block.h"
#include "runtime/include/minicc/cpu_check.h"

#include <stdint.h>

static inline bool extent_holds(MiniccExtent extent, const char *address, size_t size) {
    return size <= extent.size && (uintptr_t)address - (uintptr_t)extent.start <= extent.size - size;
}

// check.c. Ends the launch with a message that starts with the site and the running thread.
__attribute__((format(printf, 3, 4))) _Noreturn void minicc_check_fail(cudaError_t error, const char *site,
                                                                       const char *format, ...);
void minicc_check_quarantine(void *whole, void *start, size_t size);

// check_races.c. Looks for a race, or gives false if the bytes are not within the block's shared memory.
bool minicc_check_shared_access(const MiniccAccess *access, const char *address, size_t size,
                                const void *written);

#endif
