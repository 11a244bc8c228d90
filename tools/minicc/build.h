// The job plan: compiles each source, then writes or links what the stage asks for.
#pragma once

#include "tools/minicc/toolchain/toolchain.h"

bool build(const Options *options, const Toolchain *toolchain);
