// The parts of emit_builtin() that live in files of their own. `values` are those of the arguments.
#pragma once

#include "codegen/lower/expr/expr.h"
#include "sema/tree/tree.h"

// ---- builtin_arithmetic.c ----

LLVMValueRef emit_bit_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values);
LLVMValueRef emit_overflow_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values);
LLVMValueRef emit_floating_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values);

// ---- builtin_atomic.c ----

LLVMValueRef emit_atomic_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values);
