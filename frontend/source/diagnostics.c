#include "frontend/source/diagnostic_log.h"
#include "frontend/source/locations.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum WarningGroup { GROUP_DEFAULT, GROUP_ALL } WarningGroup;

static const struct {
    const char *flag;
    WarningGroup group;
} warning_table[] = {
#define WARNING(name, flag, group) {flag, GROUP_##group},
#include "frontend/source/warnings.def"
#undef WARNING
};

enum { DEFAULT_ERROR_LIMIT = 20 };

DiagnosticOptions diagnostic_default_options(void) {
    DiagnosticOptions options = {.error_limit = DEFAULT_ERROR_LIMIT};
    for (int i = 0; i < WARNING_COUNT; i++)
        options.warnings.enabled[i] = warning_table[i].group == GROUP_DEFAULT;
    return options;
}

bool warning_has_name(Warning warning, const char *name) {
    if (!strcmp(name, "all")) return warning_table[warning].group == GROUP_ALL;
    return !strcmp(name, warning_table[warning].flag);
}

static bool is_wanted(const Unit *unit, const Diagnostic *diagnostic) {
    if (unit->reporting == REPORT_ALL || diagnostic->severity == SEVERITY_FATAL) return true;
    if (unit->reporting == REPORT_NOTHING || diagnostic->flag) return false;
    list_each(earlier, unit->diagnostics->log) {
        if (earlier.severity == SEVERITY_ERROR && earlier.location == diagnostic->location) return false;
    }
    return true;
}

static bool is_dropped(Unit *unit, const Diagnostic *diagnostic) {
    Diagnostics *diagnostics = unit->diagnostics;
    Severity severity = diagnostic->severity;
    if (severity == SEVERITY_NOTE) return diagnostics->last_was_dropped;
    if (!is_wanted(unit, diagnostic)) return diagnostics->last_was_dropped = true;
    unsigned limit = diagnostics->options.error_limit;
    if (!diagnostics->stopped && severity == SEVERITY_ERROR && limit && diagnostics->error_count >= limit)
        report_fatal(unit, 0, "too many errors; -ferror-limit=0 shows them all");
    diagnostics->last_was_dropped = diagnostics->stopped;
    return diagnostics->stopped;
}

static void record(Unit *unit, Diagnostic diagnostic, const char *format, va_list arguments) {
    if (is_dropped(unit, &diagnostic)) return;
    Diagnostics *diagnostics = unit->diagnostics;
    Text message = {.arena = unit->arena};
    text_format_list(&message, format, arguments);
    diagnostic.message = text_string(&message);
    list_push(unit->arena, &diagnostics->log, diagnostic);
    if (diagnostic.severity >= SEVERITY_ERROR) diagnostics->error_count++;
    if (diagnostic.severity == SEVERITY_FATAL) diagnostics->stopped = true;
}

#define RECORD(...)                                                 \
    do {                                                            \
        va_list arguments;                                          \
        va_start(arguments, format);                                \
        record(unit, (Diagnostic){__VA_ARGS__}, format, arguments); \
        va_end(arguments);                                          \
    } while (0)

void report_error(Unit *unit, Location location, const char *format, ...) {
    RECORD(.severity = SEVERITY_ERROR, .location = location);
}

void report_note(Unit *unit, Location location, const char *format, ...) {
    RECORD(.severity = SEVERITY_NOTE, .location = location);
}

void report_remark(Unit *unit, Location location, const char *format, ...) {
    RECORD(.severity = SEVERITY_REMARK, .location = location);
}

void report_fatal(Unit *unit, Location location, const char *format, ...) {
    RECORD(.severity = SEVERITY_FATAL, .location = location);
}

void report_warning(Unit *unit, Warning warning, Location location, const char *format, ...) {
    const DiagnosticOptions *options = &unit->diagnostics->options;
    const Region *region = location_point(unit, location).region;
    const WarningLevels *levels = region && region->warnings ? region->warnings : &options->warnings;
    // A header's `#warning` is addressed to its user.
    bool is_hidden =
        region && region->is_system && !options->warn_in_system_headers && warning != WARNING_CPP;
    if (options->no_warnings || !levels->enabled[warning] || is_hidden) {
        unit->diagnostics->last_was_dropped = true;
        return;
    }
    bool is_error = levels->promotion[warning] == PROMOTE_ALWAYS ||
                    (levels->promotion[warning] == PROMOTE_WITH_WERROR && options->warnings_are_errors);
    RECORD(.severity = is_error ? SEVERITY_ERROR : SEVERITY_WARNING, .location = location,
           .flag = warning_table[warning].flag);
}

void internal_error(Unit *unit, Location location, const char *format, ...) {
    Text message = {.arena = unit->arena}, out = {.arena = unit->arena};
    text_append(&message, "internal compiler error: ");
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    Diagnostic failure = {SEVERITY_FATAL, location ? location : unit->progress, text_string(&message), NULL};
    list_each(earlier, unit->diagnostics->log) diagnostic_render(unit, &earlier, false, &out);
    diagnostic_render(unit, &failure, false, &out);
    const Diagnostics *diagnostics = unit->diagnostics;
    if (diagnostics->abandon) diagnostics->abandon(diagnostics->abandon_context, text_string(&out));
    fputs(text_string(&out), stderr);
    quick_exit(EXIT_INTERNAL_ERROR);
}

unsigned error_count(const Unit *unit) { return unit->diagnostics->error_count; }

bool should_stop(const Unit *unit) { return unit->diagnostics->stopped; }
