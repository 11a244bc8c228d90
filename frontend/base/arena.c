#include "frontend/base/arena.h"

#include "frontend/base/text.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    ALIGNMENT = alignof(max_align_t),
    WORD = ALIGNMENT / 2,
    FIRST_BLOCK_SIZE = 1 << 16,
    LAST_SMALL_BLOCK_SIZE = 1 << 18,
    LARGE_BLOCK_SIZE = 1 << 25,
    HUGE_PAGE_SIZE = 1 << 21,
    MOST_BORROWED = 3 * HUGE_PAGE_SIZE,
};

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    struct ArenaBlock *newer;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

static _Noreturn void out_of_memory(void) {
    fputs("minicc: error: out of memory\n", stderr);
    quick_exit(EXIT_FAILURE);
}

static char *add_block(Arena *arena, size_t size) {
    ArenaBlock *block = size < PTRDIFF_MAX ? calloc(1, sizeof(ArenaBlock) + size) : NULL;
    if (!block) out_of_memory();
    block->older = arena->blocks;
    if (block->older) block->older->newer = block;
    arena->blocks = block;
    return block->bytes;
}

// Arenas that fill a few huge pages each would leave half as many unused.
static bool borrow_block(Arena *arena, size_t size) {
    if (!arena->lender || arena->borrowed >= MOST_BORROWED || size > FIRST_BLOCK_SIZE / 4) return false;
    arena->next = arena_allocate(arena->lender, FIRST_BLOCK_SIZE);
    arena->end = arena->next + FIRST_BLOCK_SIZE;
    arena->borrowed += FIRST_BLOCK_SIZE;
    return true;
}

// An arena that has outgrown its small blocks is a compilation's, and would spend a third of its time on
// faults if its pages were small.
static void *allocate_in_new_block(Arena *arena, size_t size) {
    if (borrow_block(arena, size)) return arena_allocate(arena, size);
    if (arena->lender && arena->borrowed < MOST_BORROWED && size <= HUGE_PAGE_SIZE)
        return arena_allocate(arena->lender, size);
    size_t block_size = arena->block_size ? arena->block_size * 2 : FIRST_BLOCK_SIZE;
    if (block_size > LAST_SMALL_BLOCK_SIZE) block_size = LARGE_BLOCK_SIZE;
    if (size > block_size / 4) return add_block(arena, size);
    arena->block_size = block_size;
    arena->next = add_block(arena, block_size);
    arena->end = arena->next + block_size;
    if (block_size == LARGE_BLOCK_SIZE) {
        arena->next += -(uintptr_t)arena->next % HUGE_PAGE_SIZE;
        madvise(arena->next, (arena->end - arena->next) & -HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    }
    return arena_allocate(arena, size);
}

// Only what is a multiple of the strictest alignment in size can need it.
void *arena_allocate(Arena *arena, size_t size) {
    size_t padding = size % ALIGNMENT ? 0 : (uintptr_t)arena->next % ALIGNMENT;
    if (size >= (size_t)(arena->end - arena->next) - padding) return allocate_in_new_block(arena, size);
    char *memory = arena->next + padding;
    arena->next = memory + ((size + WORD - 1) & ~(size_t)(WORD - 1));
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    if (size) memcpy(copy, bytes, size);
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

void *arena_resize(Arena *arena, void *memory, size_t size) {
    if (!memory) return add_block(arena, size);
    ArenaBlock *block = realloc((char *)memory - offsetof(ArenaBlock, bytes), sizeof(ArenaBlock) + size);
    if (!block) out_of_memory();
    if (block->older) block->older->newer = block;
    *(block->newer ? &block->newer->older : &arena->blocks) = block;
    return block->bytes;
}

void arena_expect_much(Arena *arena) { arena->block_size = LARGE_BLOCK_SIZE; }

// Between the sizes that are cheap to copy and those that are worth a mapping of their own lies one step to
// huge pages, of which only those that are touched cost anything.
void *arena_enlarge(Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
    enum { LARGEST_COPIED = 1 << 16, ROOMY = 3 * HUGE_PAGE_SIZE, FIRST_CAPACITY = 32 };
    size_t size = *capacity * item_size;
    if (*capacity > UINT32_MAX / 2) out_of_memory();
    *capacity = size >= LARGEST_COPIED && size < ROOMY ? ROOMY / item_size : *capacity * 2 + FIRST_CAPACITY;
    if (size > ROOMY) return arena_resize(arena, items, *capacity * item_size);
    if (size >= LARGEST_COPIED) arena_expect_much(arena);
    char *larger =
        size < ROOMY ? arena_allocate(arena, *capacity * item_size) : add_block(arena, *capacity * item_size);
    if (size) memcpy(larger, items, size);
    size_t head = -(uintptr_t)items % HUGE_PAGE_SIZE;
    if (size == ROOMY) madvise((char *)items + head, (size - head) & -HUGE_PAGE_SIZE, MADV_DONTNEED);
    return larger;
}

void arena_release(Arena *arena) {
    ArenaBlock *block = arena->blocks;
    *arena = (Arena){0};
    while (block) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
}

void *arena_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
    if (count > UINT32_MAX / 2) out_of_memory();
    enum { LARGE_ITEM = 32, HUGE_ITEM = 96 };
    *capacity = count ? count * 2 : item_size < LARGE_ITEM ? 4 : item_size < HUGE_ITEM ? 2 : 1;
    void *grown = arena_allocate(arena, *capacity * item_size);
    if (count) memcpy(grown, items, count * item_size);
    return grown;
}
