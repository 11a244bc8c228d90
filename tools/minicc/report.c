#include "tools/minicc/report.h"

#include "frontend/hash.h"

#include <stdlib.h>
#include <unistd.h>

static const void *key_of(const Report *report) {
    const char *file = report->position.file, *message = report->diagnostic.message;
    uint64_t hash = hash_mix(hash_bytes(file, strlen(file)), hash_bytes(message, strlen(message)));
    hash = hash_mix(hash, (uint64_t)report->position.line << 32 | report->position.column);
    return (const void *)(uintptr_t)(hash_mix(hash, report->diagnostic.severity) | 1);
}

// Counts the first side's messages, and takes one off for each repeat on the second.
static bool is_repeat(Arena *arena, Map *counts, const Report *report, bool is_first_side) {
    const void *key = key_of(report);
    unsigned *count = map_get(counts, key);
    if (!count) map_put(arena, counts, key, count = arena_new(arena, unsigned));
    if (is_first_side) ++*count;
    if (is_first_side || !*count) return false;
    --*count;
    return true;
}

Reports merge_reports(const Compilation *compilation) {
    Arena *arena = compilation->options->arena;
    Reports reports = {0};
    Map counts = {0};
    for (int side = 0; side < compilation->side_count; side++) {
        Unit *unit = compilation->sides[side].unit;
        bool is_dropped = true;
        list_each(diagnostic, unit->diagnostics->log) {
            Report report = {unit, diagnostic, location_position(unit, diagnostic.location)};
            if (diagnostic.severity != SEVERITY_NOTE || diagnostic_index == 0)
                is_dropped = is_repeat(arena, &counts, &report, side == 0);
            if (!is_dropped) list_push(arena, &reports, report);
        }
    }
    return reports;
}

static bool uses_color(ColorChoice choice) {
    if (choice != COLOR_ON_TERMINAL) return choice == COLOR_ALWAYS;
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && terminal && strcmp(terminal, "dumb") != 0 && !getenv("NO_COLOR");
}

bool print_reports(const Options *options, Reports reports) {
    Text text = {.arena = options->arena};
    bool is_clean = true, use_color = uses_color(options->color);
    list_each(report, reports) {
        diagnostic_render(report.unit, &report.diagnostic, use_color, &text);
        is_clean &= report.diagnostic.severity < SEVERITY_ERROR;
    }
    fputs(text_string(&text), stderr);
    return is_clean;
}
