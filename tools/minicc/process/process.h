// This process and its children: messages, temporary files, signals and the way out.
#pragma once

#include "codegen/options/options.h"
#include "frontend/source/source.h"

void install_signal_handlers(void);
// If this thread crashes, the message says where in the unit it was.
void watch_thread(Unit *unit, const char *path);
// Once the threads have ended.
void forget_unit(void);

void warn(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void fail(const char *format, ...) PRINTF_LIKE(1);
// Removes the temporary files, and frees nothing: that would only take time.
_Noreturn void leave(int status);
// The path is removed when the process ends, the latest first.
void remove_at_exit(Arena *arena, const char *path);

// The arguments end with null, and reach the program as they are. Returns its exit status.
int run_program(const char *const *arguments, bool is_verbose);
// Likewise, but what it prints is dropped.
bool succeeds_quietly(const char *const *arguments);
// The first executable of that name on PATH, or null.
const char *find_program(Arena *arena, const char *name);

const char *base_name(const char *path);
// The part before the last slash: "." if there is none.
const char *folder_name(Arena *arena, const char *path);
const char *replace_extension(Arena *arena, const char *path, const char *extension);
bool path_exists(const char *path);
// The bytes are the arena's, and end with a NUL.
Output read_file(Arena *arena, const char *path);
double milliseconds_now(void);
