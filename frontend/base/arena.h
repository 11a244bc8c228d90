// Memory that lives as long as one side of one compilation, and the lists that grow in it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A zeroed Arena is empty and ready.
typedef struct Arena {
    char *next;
    char *end; // of the pages that are ready
    char *block_end;
    struct ArenaBlock *blocks;
    size_t block_size;
} Arena;

// The memory is zeroed, and aligned for any type.
void *arena_allocate(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
// For the few arrays that grow very large: like realloc, so the memory may move and isn't zeroed.
// `memory` is null or an earlier result.
void *arena_resize(Arena *arena, void *memory, size_t size);
// Gives a full array that may grow very large more room. `item_size` is a power of two.
void *arena_enlarge(Arena *arena, void *items, uint32_t *capacity, size_t item_size);
// Goes straight to large blocks, once the current block is full.
void arena_expect_much(Arena *arena);
void arena_release(Arena *arena);

#define arena_new(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define arena_array(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (count)))
// For an enum that the nodes of a tree hold, of which there may be millions.
#define SMALL __attribute__((packed))

#define ARRAY_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

// A growable array. A zeroed one is empty.
#define LIST(T)            \
    struct {               \
        T *items;          \
        uint32_t count;    \
        uint32_t capacity; \
    }

// Returns a copy of the `count` items with room for more, and updates the capacity.
void *arena_grow(Arena *arena, const void *items, uint32_t count, uint32_t *capacity, size_t item_size);

// The value is computed first, so computing it may itself push to the list.
#define list_push(arena, list, ...)                                                                 \
    do {                                                                                            \
        __typeof__(*(list)->items) pushed = __VA_ARGS__;                                            \
        if ((list)->count >= (list)->capacity)                                                      \
            (list)->items =                                                                         \
                arena_grow(arena, (list)->items, (list)->count, &(list)->capacity, sizeof(pushed)); \
        (list)->items[(list)->count++] = pushed;                                                    \
    } while (0)

// Visits each item by value, those pushed on the way included. `break` and `continue` work.
#define list_each(item, list)                                                                                \
    for (uint32_t item##_index = 0, item##_going = 1; item##_going && item##_index < (list).count;           \
         item##_index++)                                                                                     \
        for (__typeof__(*(list).items) item = (item##_going = 0, (list).items[item##_index]); !item##_going; \
             item##_going = 1)
