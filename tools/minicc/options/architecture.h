// Which GPU architectures the options ask for. Each gets a device side of its own.
#pragma once

#include "tools/minicc/options/options.h"

bool is_architecture_name(const char *name);
// Fills in `chosen`, once all options are read.
void choose_architectures(Options *options);
void print_architectures(void);
