// The parts of the CPU device's target. runtime/include/minicc/cpu_kernel.h is its contract with the runtime.
#pragma once

#include "codegen/offload/offload.h"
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
// Whether the processor that the options name has this one of its machine's units.
bool cpu_has_vector_unit(Codegen *g, const VectorUnit *unit);

// ---- state.c ----

LLVMValueRef cpu_thread_local(Codegen *g, const char *name, LLVMTypeRef type, bool is_ours);
LLVMValueRef cpu_state(Codegen *g);
LLVMValueRef cpu_read_state(Codegen *g, size_t offset, LLVMTypeRef type);
// The offset in MiniccCpuState that the instruction loads, or -1.
int64_t cpu_state_offset(Codegen *g, LLVMValueRef instruction);
LLVMValueRef cpu_special_register(Codegen *g, unsigned special_register);
// Between a pointer to shared memory and the 32 bits that PTX knows it by.
LLVMValueRef cpu_shared_to_offset(Codegen *g, LLVMValueRef pointer);
LLVMValueRef cpu_shared_from_offset(Codegen *g, LLVMValueRef offset);

// ---- calls.c, assembly.c, arithmetic.c: giving the module the GPU's meaning ----

// Leaves only the operations that cpu_lower_operations is for.
void cpu_expand_calls(Codegen *g);
CallExpander cpu_expand_trap;
void cpu_refuse(Codegen *g, const char *what);
// Decodes inline PTX into operations and plain instructions.
void cpu_translate_assembly(Codegen *g);
// Conversions saturate, and a shift by the whole width or more leaves no bits.
void cpu_define_arithmetic(Codegen *g);
LLVMValueRef cpu_saturating_conversion(Codegen *g, LLVMValueRef value, LLVMTypeRef type, bool is_signed);
LLVMValueRef cpu_clamped_shift(Codegen *g, LLVMOpcode opcode, LLVMValueRef value, LLVMValueRef count);
LLVMValueRef cpu_join_halves(Codegen *g, LLVMValueRef low, LLVMValueRef high);
// Builds a call of one of libm's functions, in the form that LLVM optimises best.
LLVMValueRef cpu_call_math(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                           unsigned count);

// ---- operations/ ----

void cpu_lower_operations(Codegen *g);
// The lane that a shuffle reads, which is the thread's own unless `is_valid`.
LLVMValueRef cpu_shuffle_source(Codegen *g, unsigned variant, LLVMValueRef operand, LLVMValueRef bounds,
                                LLVMValueRef *is_valid);

// ---- subnormals.c: -ftz=true ----

// Gives the set of functions that flush by themselves. Any other kernel must enter the flushing mode.
Map cpu_flush_subnormals(Codegen *g);
void cpu_enter_flushing_mode(Codegen *g, LLVMValueRef entry);
void cpu_fold_constants_as_flushed(Codegen *g); // if that set is empty

// ---- linkage.c ----

// Keeps the module's own symbols apart from the host's. Gives those that it leaves undefined.
ValueList cpu_claim_definitions(Codegen *g);
// Settles those of them that the device itself has not provided since.
void cpu_settle_imports(Codegen *g, ValueList imports);

// ---- polling.c ----

// Lets the block's other threads run wherever one may be waiting for them through memory.
void cpu_insert_yields(Codegen *g);

// ---- checks.c ----

void cpu_insert_checks(Codegen *g);
void cpu_announce_thread(Codegen *g, LLVMValueRef thread, ValueList shared_variables);

// ---- reach.c ----

// What some functions do, or anything that they call by name.
typedef struct Reach {
    ValueList functions;
    ValueList shared_variables;
    LLVMValueRef refusal; // a string, or null
    uint64_t stack_size;
    bool has_barrier;       // one for the whole block
    bool needs_fiber;       // for any other reason
    bool has_unknown_calls; // through a pointer, or into another unit
} Reach;

Reach cpu_reach(Codegen *g, LLVMValueRef *functions, unsigned count);
// Of all that an unknown call may arrive at in this unit.
Reach cpu_reach_of_unknown_calls(Codegen *g);
bool cpu_is_barrier(LLVMValueRef instruction);
bool cpu_reads_thread_index(Codegen *g, LLVMValueRef instruction);

// ---- shared_memory.c ----

bool cpu_is_shared_variable(LLVMValueRef global);
uint64_t cpu_shared_size(Codegen *g, ValueList variables);
// Overlays the variables that no kernel uses together.
void cpu_pool_shared_variables(Codegen *g, ValueList entries);
// A block's threads all run on one worker, so nothing interrupts them.
void cpu_relax_shared_atomics(Codegen *g);

// ---- entries.c ----

// A kernel's row in the table of MiniccCpuKernel. It ends with one of the two entries, or a refusal.
typedef struct CpuKernel {
    LLVMValueRef thread; // run_thread
    LLVMValueRef block;  // run_block
    LLVMValueRef refusal;
    uint64_t shared_size;
    uint64_t stack_size;
    uint64_t scratch_per_thread;
    uint64_t scratch_per_block;
    bool enters_flushing_mode;
} CpuKernel;

LLVMValueRef cpu_build_thread_entry(Codegen *g, const Decl *kernel, LLVMValueRef body);
// Adds a run_block, and builds in its first block.
LLVMValueRef cpu_begin_block_entry(Codegen *g, LLVMValueRef thread);
// Runs the threads one after another. The kernel must have no barrier.
LLVMValueRef cpu_build_plain_block(Codegen *g, LLVMValueRef thread);

// The loops that visit a block's threads: one along x, within one over the rows.
typedef struct ThreadLoop {
    LLVMValueRef size[3];
    LLVMValueRef index[3];
    LLVMValueRef row_start;
    LLVMValueRef rank; // an i64
} ThreadLoop;

ThreadLoop cpu_begin_thread_loop(Codegen *g, const LLVMValueRef size[3]);
LLVMValueRef cpu_end_thread_loop(Codegen *g, const ThreadLoop *loop); // gives the inner loop's branch back
void cpu_publish_thread_index(Codegen *g, const ThreadLoop *loop);
void cpu_read_block_size(Codegen *g, LLVMValueRef size[3]);

// ---- division.c, vector_math.c, vectorize.c: the vectoriser ----

void cpu_prepare_divisions(Codegen *g);
// Gives a global that keeps the vector functions declared, to be deleted after optimisation.
LLVMValueRef cpu_offer_vector_math(Codegen *g);
void cpu_vectorize_loops(Codegen *g);

// ---- split.c ----

// Turns the kernel's run_thread into a run_block, if every thread surely passes the same barriers.
void cpu_split_kernel(Codegen *g, CpuKernel *kernel);

// ---- compile.c ----

// Lowers and optimises the CPU's kernels into a module that the image can join, and gives its MiniccCpuImage.
// If the CPU device isn't being built, the module is empty and that is a null pointer.
Codegen *cpu_compile(const Program *program, const HostTarget *host, const CodegenOptions *options,
                     LLVMValueRef *cpu_image);
