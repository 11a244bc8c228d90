// The Itanium C++ ABI's names and tables. Nothing here knows LLVM.
#pragma once

#include "codegen/itanium/mangle.h"
#include "codegen/itanium/vtable_layout.h"
