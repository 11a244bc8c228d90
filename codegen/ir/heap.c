// LLVM takes its memory from malloc, whose heap grows by small pages. The faults are a fifteenth of a short
// build.
#include "codegen/ir/ir.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// malloc gives a thread's heap nothing larger than 32 MB, and arenas' large blocks must stay mappings.
enum { HUGE_PAGE_SIZE = 1 << 21, HEAP_ROOM = 30 << 20 };

void heap_take_over(void) {
    mallopt(M_MMAP_THRESHOLD, HEAP_ROOM + HUGE_PAGE_SIZE / 2);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_ROOM);
}

// A short build stays within the small pages. On a virtual machine that has been idle, one huge page can cost
// more than all of those.
void heap_prepare(const CodegenOptions *options) {
    enum { PREPARED_SIZE = 1 << 20, SMALL_PAGES_SIZE = 4 << 20 };
    char *room = options->owns_heap ? malloc(HEAP_ROOM) : NULL;
    if (!room) return;
    madvise(room - (uintptr_t)room % (size_t)getpagesize(), PREPARED_SIZE, MADV_POPULATE_WRITE);
    char *huge = room + SMALL_PAGES_SIZE + -(uintptr_t)room % HUGE_PAGE_SIZE;
    madvise(huge, HEAP_ROOM - SMALL_PAGES_SIZE - HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    free(room);
}
