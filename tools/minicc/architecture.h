// GPU architectures. PTX for one runs on every later one, so of those named only the oldest is built.
#pragma once

#include "frontend/dialect.h"

enum { DEFAULT_ARCHITECTURE = 75 };

// False if the name isn't one.
bool add_architecture(Dialect *dialect, const char *name);
void print_architectures(void);
