#include "tools/minicc/jobs/jobs.h"

#include "frontend/base/base.h"

#include <stdlib.h>
#include <unistd.h>

static const void *key_of(const Report *report) {
    const char *file = report->position.file, *message = report->diagnostic.message;
    uint64_t hash = hash_mix(hash_bytes(file, strlen(file)), hash_bytes(message, strlen(message)));
    hash = hash_mix(hash, (uint64_t)report->position.line << 32 | report->position.column);
    return (const void *)(uintptr_t)(hash_mix(hash, report->diagnostic.severity) | 1);
}

typedef struct Tally {
    int side;      // the last that raised the message
    unsigned own;  // how often that one has
    unsigned most; // how often any has
} Tally;

// A message is printed as often as the side that raises it most does.
static bool is_repeat(Arena *arena, Map *tallies, const Report *report, int side) {
    const void *key = key_of(report);
    Tally *tally = map_get(tallies, key);
    if (!tally) map_put(arena, tallies, key, tally = arena_new(arena, Tally));
    tally->own = tally->side == side ? tally->own + 1 : 1;
    tally->side = side;
    if (tally->own <= tally->most) return true;
    tally->most = tally->own;
    return false;
}

Reports merge_reports(const Compilation *compilation) {
    Arena *arena = compilation->options->arena;
    Reports reports = {0};
    Map tallies = {0};
    for (int side = 0; side < compilation->side_count; side++) {
        Unit *unit = compilation->sides[side].unit;
        bool is_dropped = true;
        list_each(diagnostic, unit->diagnostics->log) {
            Report report = {unit, diagnostic, location_position(unit, diagnostic.location)};
            if (diagnostic.severity != SEVERITY_NOTE || diagnostic_index == 0)
                is_dropped = is_repeat(arena, &tallies, &report, side);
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

// Each instantiation of a template may raise the same warning.
static bool was_seen(Arena *arena, Map *seen, const Report *report) {
    if (map_get(seen, key_of(report))) return true;
    map_put(arena, seen, key_of(report), seen);
    return false;
}

bool print_reports(const Options *options, Reports reports) {
    Text text = {.arena = options->arena};
    bool is_clean = true, use_color = uses_color(options->color);
    Map warned = {0};
    bool is_dropped = false;
    list_each(report, reports) {
        Severity severity = report.diagnostic.severity;
        if (severity != SEVERITY_NOTE)
            is_dropped = severity == SEVERITY_WARNING && was_seen(options->arena, &warned, &report);
        if (is_dropped) continue;
        const Dialect *dialect = &report.unit->dialect;
        bool opens_side = !report_index || reports.items[report_index - 1].unit != report.unit;
        if (opens_side && dialect->side == SIDE_DEVICE && dialect->architecture_count > 1)
            text_format(&text, "In device code for sm_%d%.1s:\n", dialect->gpu_arch,
                        &dialect->gpu_arch_suffix);
        diagnostic_render(report.unit, &report.diagnostic, use_color, &text);
        is_clean &= report.diagnostic.severity < SEVERITY_ERROR;
    }
    fputs(text_string(&text), stderr);
    return is_clean;
}
