// The one set of helpers for building and rewriting LLVM's IR. It knows nothing of sema.
#pragma once

#include "codegen/ir/build.h"
#include "codegen/ir/flow.h"
#include "codegen/ir/module.h"
