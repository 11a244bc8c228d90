#include "runtime/cpu/execute/fiber.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    GUARD_SIZE = 64 << 10, // no machine has larger pages
    // Each guard costs two of a process's 65,530 mappings.
    MAX_GUARDS = 16384,
    // Stack tops at the same offset in their pages would compete for a few sets of the cache.
    STAGGER_STEP = 5 * 64,
    STAGGER_RANGE = 4096,
};

static atomic_int guards;

Stack minicc_stack_create(size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size = (size + STAGGER_RANGE + GUARD_SIZE + page - 1) / page * page;
    char *base = mmap(NULL, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (base == MAP_FAILED) return (Stack){0};
    // Few pages of a stack are ever touched.
    madvise(base, size, MADV_NOHUGEPAGE);
    bool guarded = guards < MAX_GUARDS && mprotect(base, GUARD_SIZE, PROT_NONE) == 0;
    guards += guarded;
    return (Stack){base, size, guarded};
}

void minicc_stack_destroy(Stack *stack) {
    if (stack->base) munmap(stack->base, stack->size);
    guards -= stack->guarded;
    *stack = (Stack){0};
}

Context minicc_context_create(const Stack *stack, unsigned stagger, void (*entry)(void)) {
    return minicc_context_at(stack->base + stack->size - stagger * STAGGER_STEP % STAGGER_RANGE, entry);
}
