// A hash table from pointers (or non-zero integers) to pointers.
#pragma once

#include "frontend/base/arena.h"

typedef struct MapEntry {
    const void *key; // null in an empty slot
    void *value;
} MapEntry;

// A zeroed Map is empty, and starts small: every block scope has one.
typedef struct Map {
    MapEntry *entries;
    uint32_t count;
    uint32_t capacity;
} Map;

void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, void *value);
