// What minicc prints when it is run as nvcc, for the build tools that read nvcc's output.
#pragma once

#include "tools/minicc/toolchain/toolchain.h"

void print_nvcc_version(void);
void print_nvcc_settings(const Options *options, const Toolchain *toolchain);
