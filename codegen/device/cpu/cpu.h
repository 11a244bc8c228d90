// The parts of the CPU device's target. runtime/include/minicc/cpu_kernel.h is its contract with the runtime.
#pragma once

#include "codegen/device/device.h"
#include "runtime/include/minicc/cpu_kernel.h"

// Definitions are renamed so that none can be taken for the host's function or variable of that name.
#define CPU_SYMBOL_SUFFIX ".cpu"
#define CPU_STATE_SYMBOL "__minicc_cpu"
#define CPU_CARRY_SYMBOL "__minicc_carry"
#define CPU_FIBER_PREFIX "__minicc_fiber_"
#define CPU_YIELD_SYMBOL "__minicc_cpu_yield"
// A call of it stands for what the CPU can't run. Its argument is the string that says what.
#define CPU_REFUSAL_SYMBOL "__minicc_refusal"

#define STATE_OFFSET(field) offsetof(MiniccCpuState, field)

extern const CodegenTarget cpu_target;

// ---- state.c ----

LLVMValueRef cpu_thread_local(Codegen *g, const char *name, LLVMTypeRef type, bool is_ours);
LLVMValueRef cpu_state(Codegen *g);
LLVMValueRef cpu_read_state(Codegen *g, size_t offset, LLVMTypeRef type);
// The offset in MiniccCpuState that the instruction loads, or -1.
int64_t cpu_state_offset(Codegen *g, LLVMValueRef instruction);
LLVMValueRef cpu_special_register(Codegen *g, const char *name); // null if there is no such one
// Between a pointer to shared memory and the 32 bits that PTX knows it by.
LLVMValueRef cpu_shared_to_offset(Codegen *g, LLVMValueRef pointer);
LLVMValueRef cpu_shared_from_offset(Codegen *g, LLVMValueRef offset);

// ---- calls.c, assembly.c, arithmetic.c: giving the module the GPU's meaning ----

void cpu_expand_calls(Codegen *g);
void cpu_refuse(Codegen *g, const char *what);
// Replaces inline PTX and NVVM intrinsics.
void cpu_translate_assembly(Codegen *g);
// Conversions saturate, and a shift by the whole width or more leaves no bits.
void cpu_define_arithmetic(Codegen *g);
LLVMValueRef cpu_saturating_conversion(Codegen *g, LLVMValueRef value, LLVMTypeRef type, bool is_signed);
LLVMValueRef cpu_clamped_shift(Codegen *g, LLVMOpcode opcode, LLVMValueRef value, LLVMValueRef count);
// Builds a call of one of libm's functions, in the form that LLVM optimises best.
LLVMValueRef cpu_call_math(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                           unsigned count);

// ---- polling.c ----

// Lets the block's other threads run wherever one may be waiting for them through memory.
void cpu_insert_yields(Codegen *g);

// ---- reach.c ----

// What a function does, or anything that it may call.
typedef struct Reach {
    ValueList functions;        // itself first
    ValueList shared_variables;
    LLVMValueRef refusal;       // a string, or null
    uint64_t stack_size;
    bool has_barrier;           // one for the whole block
    bool needs_fiber;           // for any other reason
    bool has_unknown_calls;     // through a pointer, or into another unit
    bool uses_carry;
} Reach;

Reach cpu_reach(Codegen *g, LLVMValueRef function);
bool cpu_is_barrier(LLVMValueRef instruction);

// ---- shared_memory.c ----

bool cpu_is_shared_variable(LLVMValueRef global);
uint64_t cpu_variable_size(Codegen *g, LLVMValueRef global);
// Overlays the variables that no kernel uses together.
void cpu_pool_shared_variables(Codegen *g, const Reach *kernels, unsigned count);

// ---- entries.c ----

// A kernel's row in the table of MiniccCpuKernel.
typedef struct CpuKernel {
    const Decl *decl;
    LLVMValueRef thread; // void (parameters), which runs one thread
    LLVMValueRef block;  // run_block, or null
    uint64_t shared_size;
    uint64_t scratch_per_thread;
    uint64_t scratch_per_block;
} CpuKernel;

LLVMValueRef cpu_add_function(Codegen *g, const char *name, LLVMTypeRef *parameters, unsigned count,
                              LLVMTypeRef result);
LLVMValueRef cpu_build_thread_entry(Codegen *g, const Decl *kernel, LLVMValueRef body);
// Runs the threads one after another. The kernel must have no barrier.
LLVMValueRef cpu_build_plain_block(Codegen *g, const CpuKernel *kernel);

// A counted loop that runs at least once.
typedef struct Loop {
    LLVMValueRef index;
    LLVMValueRef count;
} Loop;

Loop cpu_begin_loop(Codegen *g, LLVMValueRef count);
LLVMValueRef cpu_end_loop(Codegen *g, Loop loop); // gives the branch back
