// The GPU's lowering of device operations: LLVM's instructions and intrinsics, and inline assembly where it
// has none that means the same.
#pragma once

#include "codegen/target/nvptx/nvptx.h"

extern const Lowering gpu_thread_lowerings[], gpu_arithmetic_lowerings[], gpu_memory_lowerings[],
    gpu_texel_lowerings[], gpu_matrix_lowerings[], gpu_cluster_lowerings[], gpu_packed_lowerings[];

// The intrinsic `llvm.nvvm.NAME`. `overload` is the type that the name would be suffixed with, or null.
LLVMValueRef gpu_declare_intrinsic(Codegen *g, const char *name, LLVMTypeRef overload);
// The row's detail, with the variant for a `*` and NVVM's name of the integer format for a `#`.
const char *gpu_intrinsic_name(const OperationCall *call);
// Calls an intrinsic with the bits of these operands, and gives the operation's result.
LLVMValueRef gpu_call_intrinsic(const OperationCall *call, const char *name, LLVMValueRef *operands,
                                unsigned count);
OperationLowering gpu_as_intrinsic;                // that of the row's detail, on the operands as they are
const char *gpu_format_name(const Format *format); // as the names of intrinsics have it

LLVMValueRef gpu_cast_to_space(Codegen *g, LLVMValueRef pointer, AddressSpace space);
LLVMValueRef gpu_call_assembly(Codegen *g, const char *text, const char *constraints, bool has_effects,
                               LLVMTypeRef result, LLVMValueRef *operands, unsigned count);
