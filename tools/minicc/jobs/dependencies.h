// The rules for make that -M and -MD write.
#pragma once

#include "tools/minicc/jobs/compile.h"

const char *quote_for_make(Arena *arena, const char *path);
// Names the files that either side read. `target` is used unless -MT gave others.
void append_dependency_rule(const Compilation *compilation, const char *target, Text *out);
