// The CPU device's lowering of device operations: plain instructions, and calls of the runtime.
#pragma once

#include "codegen/target/cpu/cpu.h"

extern const Lowering cpu_integer_lowerings[], cpu_floating_lowerings[], cpu_memory_lowerings[],
    cpu_matrix_lowerings[], cpu_cluster_lowerings[];

static inline LLVMValueRef with(Codegen *g, LLVMValueRef value, LLVMOpcode opcode, int64_t number) {
    return LLVMBuildBinOp(g->builder, opcode, value, ir_constant_like(value, number), "");
}

// A call of the runtime that needs a fiber. Each barrier and warp operation stays recognisable as one.
LLVMValueRef cpu_call_fiber(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *operands,
                            unsigned count);
OperationLowering cpu_do_nothing;

// ---- clusters.c ----

// As cpu_shared_to_offset and its inverse, for the memory of any block of the cluster. Both branch.
OperationLowering cpu_cluster_to_offset, cpu_cluster_from_offset;

// ---- formats.c ----

// One lane of a floating format as a float, or as a double if it is one; and back from either.
LLVMValueRef cpu_decode(Codegen *g, LLVMValueRef value, const Format *format);
LLVMValueRef cpu_encode(Codegen *g, LLVMValueRef value, const Format *format, RoundingMode rounding);
