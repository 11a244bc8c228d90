// What a Location means.
//
// Each inclusion of a file takes one location for every byte. Each token that a macro yields takes one from
// the upper half of the range, which indexes the table of expansions.
#pragma once

#include "frontend/source/files.h"
#include "frontend/source/unit.h"

#define FIRST_MACRO_LOCATION 0x80000000U

typedef struct SourceFile {
    const FileContents *contents;
    const char *path; // as it was first found
    bool is_system;
    bool is_once;
    Identifier *guard; // the macro that, once defined, makes the whole file empty
    uint32_t inclusion_count;
    uint64_t fingerprint;       // computed on demand
    LIST(uint32_t) line_starts; // likewise
} SourceFile;

// What directives have said about an inclusion, from an offset on.
typedef struct Region {
    uint32_t offset;
    int64_t line_shift;
    const char *name;
    bool is_system;
    const struct WarningLevels *warnings; // null for those of the command line
} Region;

typedef struct Inclusion {
    SourceFile *file;
    Location start;
    Location included_at;
    uint32_t ordinal; // among the inclusions of this file
    LIST(Region) regions;
} Inclusion;

typedef struct MacroExpansion {
    Location spelling; // in the macro's definition: the token itself, or the parameter that it replaced
    Location parent;   // the macro's name where it was used, or the token as it stood in the argument
} MacroExpansion;

typedef struct MacroSite {
    Location location;
    const Identifier *name;
} MacroSite;

typedef struct Comment {
    Location location;
    uint32_t length;
} Comment;

typedef struct SourceMap {
    LIST(SourceFile *) files;
    LIST(Inclusion *) inclusions;
    LIST(MacroExpansion) expansions;
    LIST(MacroSite) macro_sites;
    LIST(Comment) comments; // only if they were asked for
    Location last_location;
} SourceMap;

// A location resolved to the text that the user sees.
typedef struct SourcePoint {
    Inclusion *inclusion; // null for nowhere
    const Region *region;
    uint32_t offset;
} SourcePoint;

// Null if the locations have run out.
Inclusion *source_add_inclusion(Unit *unit, SourceFile *file, Location included_at, Region first);
void source_grow_expansions(Unit *unit);

static inline Location source_add_expansion(Unit *unit, Location spelling, Location parent) {
    SourceMap *sources = unit->sources;
    if (sources->expansions.count == sources->expansions.capacity) source_grow_expansions(unit);
    sources->expansions.items[sources->expansions.count] = (MacroExpansion){spelling, parent};
    return FIRST_MACRO_LOCATION + sources->expansions.count++;
}

// Null for a location in a file.
const MacroExpansion *location_expansion(const Unit *unit, Location location);
SourcePoint location_point(const Unit *unit, Location location);
// The name of the macro whose definition holds a location.
const char *location_macro_name(const Unit *unit, Location spelling);
// Counted from 1, and not changed by `#line`.
uint32_t source_line_number(Unit *unit, SourceFile *file, uint32_t offset);
