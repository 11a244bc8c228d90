// Errors, warnings and notes. They are collected, and the driver prints those of both sides in one order.
#pragma once

#include "frontend/source/unit.h"

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

typedef enum Warning {
#define WARNING(name, flag, group) WARNING_##name,
#include "frontend/source/warnings.def"
#undef WARNING
    WARNING_COUNT
} Warning;

void report_error(Unit *unit, Location location, const char *format, ...) PRINTF_LIKE(3);
// Dropped if it is switched off or lies in a system header.
void report_warning(Unit *unit, Warning warning, Location location, const char *format, ...) PRINTF_LIKE(4);
// Belongs to the last error or warning, and is dropped with it.
void report_note(Unit *unit, Location location, const char *format, ...) PRINTF_LIKE(3);
// What an option has asked to be told.
void report_remark(Unit *unit, Location location, const char *format, ...) PRINTF_LIKE(3);
// An error after which nothing more is reported: a missing header, a limit passed.
void report_fatal(Unit *unit, Location location, const char *format, ...) PRINTF_LIKE(3);
// A fault of the compiler's own. Prints where in the user's file it was, and ends the process.
_Noreturn void internal_error(Unit *unit, Location location, const char *format, ...) PRINTF_LIKE(3);

unsigned error_count(const Unit *unit);
// True after a fatal error or at -ferror-limit; long loops then stop early.
bool should_stop(const Unit *unit);
