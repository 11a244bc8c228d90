// The diagnostics that a unit has collected, as the driver configures, reads and prints them.
#pragma once

#include "frontend/base/base.h"
#include "frontend/source/diagnostics.h"

typedef enum Severity {
    SEVERITY_NOTE,
    SEVERITY_REMARK,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
    SEVERITY_FATAL
} Severity;

typedef enum WarningPromotion { PROMOTE_WITH_WERROR, PROMOTE_ALWAYS, PROMOTE_NEVER } WarningPromotion;

typedef struct WarningLevels {
    bool enabled[WARNING_COUNT];
    uint8_t promotion[WARNING_COUNT]; // a WarningPromotion
} WarningLevels;

typedef struct DiagnosticOptions {
    WarningLevels warnings;
    bool no_warnings;         // -w
    bool warnings_are_errors; // -Werror
    bool warn_in_system_headers;
    unsigned error_limit; // 0 for none
} DiagnosticOptions;

typedef struct Diagnostic {
    Severity severity;
    Location location;
    const char *message;
    const char *flag; // of a warning, even one that became an error
} Diagnostic;

typedef struct Diagnostics {
    DiagnosticOptions options;
    LIST(Diagnostic) log; // each note follows what it belongs to
    unsigned error_count;
    bool stopped;
    bool last_was_dropped;
    // Within a library, what an internal error calls in place of ending the process. It doesn't return.
    void (*abandon)(void *context, const char *log);
    void *abandon_context;
} Diagnostics;

enum { EXIT_INTERNAL_ERROR = 70 };

DiagnosticOptions diagnostic_default_options(void);
// Whether `-Wname` covers the warning: the name is its own, or "all".
bool warning_has_name(Warning warning, const char *name);
const char *severity_name(Severity severity);
// Appends the message with its position, its source line and the macros that it came through.
void diagnostic_render(Unit *unit, const Diagnostic *diagnostic, bool use_color, Text *out);
