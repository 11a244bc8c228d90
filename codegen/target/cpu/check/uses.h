#ifndef MINICC_CODEGEN_TARGET_CPU_CHECK_USES_H
#define MINICC_CODEGEN_TARGET_CPU_CHECK_USES_H

#include "codegen/target/cpu/cpu.h"

// Whether the program needs the value that a load, a store, an atomic or a copy finds in memory.
bool cpu_uses_old_value(LLVMValueRef access);

#endif
