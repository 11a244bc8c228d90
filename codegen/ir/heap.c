// LLVM takes its memory from malloc, whose heap grows by small pages. The faults are a fifteenth of a short
// build.
#include "codegen/ir/ir.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

// malloc gives a thread's heap nothing larger than 32 MB, and arenas' large blocks must stay mappings.
enum { HUGE_PAGE_SIZE = 1 << 21, HEAP_ROOM = 30 << 20 };

void heap_take_over(void) {
    mallopt(M_MMAP_THRESHOLD, HEAP_ROOM + HUGE_PAGE_SIZE / 2);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_ROOM);
}

void *heap_prepare(const CodegenOptions *options) {
    char *room = options->owns_heap ? malloc(HEAP_ROOM) : NULL;
    if (!room) return NULL;
    size_t before = HUGE_PAGE_SIZE - (uintptr_t)room % HUGE_PAGE_SIZE;
    madvise(room + before, HEAP_ROOM - HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    return realloc(room, before);
}
