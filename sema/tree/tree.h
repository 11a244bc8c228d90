// What sema makes, and all of it that codegen sees: types, declarations, expressions, statements and
// constants.
#pragma once

#include "sema/tree/builtin_ids.h"
#include "sema/tree/constant.h"
#include "sema/tree/decl.h"
#include "sema/tree/layout.h"
#include "sema/tree/layout_detail.h"
#include "sema/tree/linkage.h"
#include "sema/tree/nodes.h"
#include "sema/tree/opencl_builtins.h"
#include "sema/tree/opencl_types.h"
#include "sema/tree/print.h"
#include "sema/tree/program.h"
#include "sema/tree/type.h"
