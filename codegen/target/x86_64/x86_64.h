// The x86-64 host: the System V convention, and gcc's inline assembly.
#pragma once

#include "codegen/lower/lower.h"

extern const HostTarget x86_64_target;

void x86_64_classify(Codegen *g, Signature *signature);
void x86_64_emit_asm(Codegen *g, const Stmt *statement);
// The address of the next variadic argument, given that of the va_list's record.
Place x86_64_next_argument(Codegen *g, LLVMValueRef list, Type *type);
LLVMValueRef x86_64_emit_builtin(Codegen *g, const Expr *call, LLVMValueRef *values);
