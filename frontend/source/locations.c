#include "frontend/source/locations.h"

#include "frontend/base/base.h"

Inclusion *source_add_inclusion(Unit *unit, SourceFile *file, Location included_at, Region first) {
    SourceMap *sources = unit->sources;
    if (file->contents->length + 1 >= FIRST_MACRO_LOCATION - sources->last_location) return NULL;
    Inclusion *inclusion = arena_new(unit->arena, Inclusion);
    *inclusion = (Inclusion){.file = file,
                             .start = sources->last_location + 1,
                             .included_at = included_at,
                             .ordinal = file->inclusion_count++};
    sources->last_location += file->contents->length + 1;
    list_push(unit->arena, &inclusion->regions, first);
    list_push(unit->arena, &sources->inclusions, inclusion);
    return inclusion;
}

void source_grow_expansions(Unit *unit) {
    SourceMap *sources = unit->sources;
    sources->expansions.items = arena_enlarge(unit->arena, sources->expansions.items,
                                              &sources->expansions.capacity, sizeof(MacroExpansion));
}

const MacroExpansion *location_expansion(const Unit *unit, Location location) {
    if (location < FIRST_MACRO_LOCATION) return NULL;
    return &unit->sources->expansions.items[location - FIRST_MACRO_LOCATION];
}

// Sets `index` to that of the last of `count` sorted items for which `is_before` holds; it holds for the
// first.
#define FIND_LAST(index, count, is_before)       \
    for (uint32_t low = 0, high = (count);;) {   \
        (index) = low + (high - low) / 2;        \
        if (high - low <= 1) break;              \
        *((is_before) ? &low : &high) = (index); \
    }

SourcePoint location_point(const Unit *unit, Location location) {
    while (location >= FIRST_MACRO_LOCATION) location = location_expansion(unit, location)->parent;
    const SourceMap *sources = unit->sources;
    if (!location || location > sources->last_location) return (SourcePoint){0};
    uint32_t i;
    FIND_LAST(i, sources->inclusions.count, sources->inclusions.items[i]->start <= location)
    Inclusion *inclusion = sources->inclusions.items[i];
    uint32_t offset = location - inclusion->start;
    FIND_LAST(i, inclusion->regions.count, inclusion->regions.items[i].offset <= offset)
    return (SourcePoint){inclusion, &inclusion->regions.items[i], offset};
}

const char *location_macro_name(const Unit *unit, Location spelling) {
    MacroSite nearest = {0};
    list_each(site, unit->sources->macro_sites) {
        if (site.location <= spelling && site.location > nearest.location) nearest = site;
    }
    return nearest.name ? nearest.name->text : "";
}

uint32_t source_line_number(Unit *unit, SourceFile *file, uint32_t offset) {
    if (!file->line_starts.count) {
        const char *text = file->contents->text;
        list_push(unit->arena, &file->line_starts, 0);
        for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n'))
            list_push(unit->arena, &file->line_starts, (uint32_t)(end + 1 - text));
    }
    uint32_t i;
    FIND_LAST(i, file->line_starts.count, file->line_starts.items[i] <= offset)
    return i + 1;
}

Position location_position(Unit *unit, Location location) {
    SourcePoint point = location_point(unit, location);
    if (!point.inclusion) return (Position){.file = ""};
    SourceFile *file = point.inclusion->file;
    uint32_t line = source_line_number(unit, file, point.offset);
    return (Position){point.region->name, (uint32_t)(line + point.region->line_shift),
                      point.offset - file->line_starts.items[line - 1] + 1};
}

// As in gcc, the last map that fits wins.
const char *recorded_path(Unit *unit, const char *path) {
    for (uint32_t i = unit->prefix_maps.count; i-- > 0;) {
        const char *map = unit->prefix_maps.items[i];
        size_t length = strrchr(map, '=') - map;
        if (!strncmp(path, map, length))
            return arena_format(unit->arena, "%s%s", map + length + 1, path + length);
    }
    return path;
}

// A file is known by its name and contents, since each side and each translation unit may reach it by
// another path.
static uint64_t file_place_fingerprint(const Unit *unit, Location location) {
    SourcePoint point = location_point(unit, location);
    if (!point.inclusion) return 0;
    SourceFile *file = point.inclusion->file;
    if (!file->fingerprint) {
        const char *slash = strrchr(file->path, '/'), *name = slash ? slash + 1 : file->path;
        file->fingerprint = hash_bytes(name, strlen(name));
        // The predefined macros differ between the sides.
        if (name[0] != '<') file->fingerprint ^= hash_bytes(file->contents->text, file->contents->length);
    }
    return hash_mix(file->fingerprint, (uint64_t)point.inclusion->ordinal << 32 | point.offset);
}

uint64_t location_fingerprint(Unit *unit, Location location) {
    uint64_t hash = 0;
    for (const MacroExpansion *expansion; (expansion = location_expansion(unit, location));) {
        hash = hash_mix(hash, file_place_fingerprint(unit, expansion->spelling));
        location = expansion->parent;
    }
    return hash_mix(hash, file_place_fingerprint(unit, location));
}
