// The options of `#pragma GCC optimize` and of the attribute `optimize` that change what a program means.
#pragma once

#include "frontend/source/unit.h"

// `options` are separated by commas. Reports those that can't be honoured.
void heed_optimize_options(Unit *unit, Location location, const char *options);
