#include "frontend/base/arena.h"

#include "frontend/base/text.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    ALIGNMENT = alignof(max_align_t),
    WORD = ALIGNMENT / 2,
    FIRST_BLOCK_SIZE = 1 << 16,
    LAST_SMALL_BLOCK_SIZE = 1 << 18,
    LARGE_BLOCK_SIZE = 1 << 25,
    HUGE_PAGE_SIZE = 1 << 21,
    PREPARED_SIZE = 1 << 18,
    ARRAY_ROOM = 3 * HUGE_PAGE_SIZE,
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

// The whole pages among these bytes.
static void advise(char *begin, const char *end, size_t page_size, int advice) {
    begin += -(uintptr_t)begin % page_size;
    if (begin < end) madvise(begin, (end - begin) & -page_size, advice);
}

// One call for many pages costs a fraction of their faults.
static void prepare_pages(char *begin, const char *end) {
    size_t page_size = (size_t)getpagesize();
    advise(begin - (uintptr_t)begin % page_size, end, page_size, MADV_POPULATE_WRITE);
}

// An array's room is prepared as it fills.
static void *allocate_in_new_pages(Arena *arena, size_t size) {
    char *first = size < ARRAY_ROOM ? arena->end : arena->next + size;
    size_t left = arena->block_end - arena->next;
    arena->end = arena->next + (size + PREPARED_SIZE < left ? size + PREPARED_SIZE : left);
    arena->end -= (uintptr_t)arena->end % ALIGNMENT;
    prepare_pages(first, arena->end);
    return arena_allocate(arena, size);
}

// Only the later large blocks get huge pages. A short build would leave half of those unused, and a virtual
// machine that has been idle for a second may have to ask its host for each.
static void *allocate_in_new_block(Arena *arena, size_t size) {
    size_t block_size = arena->block_size ? arena->block_size * 2 : FIRST_BLOCK_SIZE;
    if (block_size > LAST_SMALL_BLOCK_SIZE) block_size = LARGE_BLOCK_SIZE;
    if (size > block_size / 4) return add_block(arena, size);
    bool follows_large = arena->block_size == LARGE_BLOCK_SIZE;
    arena->block_size = block_size;
    arena->next = add_block(arena, block_size);
    arena->end = arena->block_end = arena->next + block_size;
    if (follows_large) {
        arena->next += -(uintptr_t)arena->next % HUGE_PAGE_SIZE;
        advise(arena->next, arena->end, HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    } else if (block_size == LARGE_BLOCK_SIZE) {
        arena->end = arena->next;
    }
    return arena_allocate(arena, size);
}

static void *allocate_further(Arena *arena, size_t size) {
    size_t left = arena->block_end - arena->next;
    return size < left && left - size > ALIGNMENT ? allocate_in_new_pages(arena, size)
                                                  : allocate_in_new_block(arena, size);
}

// Only what is a multiple of the strictest alignment in size can need it.
void *arena_allocate(Arena *arena, size_t size) {
    size_t padding = size % ALIGNMENT ? 0 : (uintptr_t)arena->next % ALIGNMENT;
    if (size >= (size_t)(arena->end - arena->next) - padding) return allocate_further(arena, size);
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

void arena_expect_much(Arena *arena) {
    if (arena->block_size < LAST_SMALL_BLOCK_SIZE) arena->block_size = LAST_SMALL_BLOCK_SIZE;
}

// Between the sizes that are cheap to copy and those that are worth a mapping of their own, an array grows
// where it is, in a room of which only the pages that are prepared cost anything.
void *arena_enlarge(Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
    enum { LARGEST_COPIED = 1 << 16, FIRST_CAPACITY = 32 };
    size_t size = *capacity * item_size;
    if (*capacity > UINT32_MAX / 2) out_of_memory();
    if (size >= PREPARED_SIZE && size < ARRAY_ROOM) {
        *capacity += PREPARED_SIZE / item_size;
        prepare_pages((char *)items + size, (char *)items + size + PREPARED_SIZE);
        return items;
    }
    bool enters_room = size >= LARGEST_COPIED && size < ARRAY_ROOM;
    *capacity = enters_room ? PREPARED_SIZE / item_size : *capacity * 2 + FIRST_CAPACITY;
    size_t new_size = *capacity * item_size;
    if (size > ARRAY_ROOM) return arena_resize(arena, items, new_size);
    if (enters_room) arena_expect_much(arena);
    char *larger = size < ARRAY_ROOM ? arena_allocate(arena, enters_room ? ARRAY_ROOM : new_size)
                                     : add_block(arena, new_size);
    if (enters_room) prepare_pages(larger, larger + new_size);
    if (size) memcpy(larger, items, size);
    if (size == ARRAY_ROOM) advise(items, (char *)items + size, HUGE_PAGE_SIZE, MADV_DONTNEED);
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
