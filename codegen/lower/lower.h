// The one lowering from the typed tree to LLVM's IR, for every target. The folders below hold its parts.
#pragma once

#include "codegen/lower/atomic.h"
#include "codegen/lower/emit.h"
#include "codegen/lower/frame.h"
#include "codegen/lower/lowering.h"
#include "codegen/lower/signature.h"
#include "codegen/lower/target.h"
#include "codegen/lower/upward.h"
