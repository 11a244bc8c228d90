#include "frontend/base/map.h"

// The slot that holds the key, or the empty one where it belongs.
static MapEntry *find_slot(const Map *map, const void *key) {
    uint32_t mask = map->capacity - 1;
    uint32_t index = (uint32_t)(((uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32) & mask;
    while (map->entries[index].key && map->entries[index].key != key) index = (index + 1) & mask;
    return &map->entries[index];
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 4;
    map->entries = arena_array(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key) *find_slot(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const Map *map, const void *key) { return map->count ? find_slot(map, key)->value : NULL; }

void map_put(Arena *arena, Map *map, const void *key, void *value) {
    if (map->count >= map->capacity / 4 * 3) grow(arena, map);
    MapEntry *entry = find_slot(map, key);
    if (!entry->key) map->count++;
    *entry = (MapEntry){key, value};
}
