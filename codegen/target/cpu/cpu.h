// The parts of the CPU device's target. runtime/include/minicc/cpu_kernel.h is its contract with the runtime.
#pragma once

#include "codegen/offload/offload.h"
#include "runtime/include/minicc/cpu_kernel.h"
#include "runtime/include/minicc/cpu_warp.h"

// Definitions are renamed so that none can be taken for the host's function or variable of that name.
#define CPU_SYMBOL_SUFFIX ".cpu"
#define CPU_STATE_SYMBOL "__minicc_cpu"
#define CPU_CARRY_SYMBOL "__minicc_carry"
#define CPU_EXIT_SYMBOL "__minicc_exit" // an `unreachable` follows each call
#define CPU_FIBER_PREFIX "__minicc_fiber_"
#define CPU_WARP_PREFIX "__minicc_warp_"
#define CPU_YIELD_SYMBOL "__minicc_cpu_yield"
// A call of it stands for what the CPU can't run. Its argument is the string that says what.
#define CPU_REFUSAL_SYMBOL "__minicc_refusal"

// The passes that give each loop one entry and one latch, and each branch two ways at most.
#define CPU_PLAIN_LOOPS "lower-switch,fix-irreducible,loop-simplify"

#define STATE_OFFSET(field) offsetof(MiniccCpuState, field)

extern const CodegenTarget cpu_target;
// Whether the processor that the options name can run warps as vectors.
bool cpu_always_has_vectors(Codegen *g);

// ---- state.c ----

LLVMValueRef cpu_thread_local(Codegen *g, const char *name, LLVMTypeRef type, bool is_ours);
LLVMValueRef cpu_state(Codegen *g);
LLVMValueRef cpu_read_state(Codegen *g, size_t offset, LLVMTypeRef type);
// The offset in MiniccCpuState that the instruction loads, or -1.
int64_t cpu_state_offset(Codegen *g, LLVMValueRef instruction);
LLVMValueRef cpu_special_register(Codegen *g, unsigned special_register);
// To the vectoriser the lane's number is a constant, so it stays a call until that has run.
bool cpu_is_lane_number(LLVMValueRef instruction);
void cpu_expand_lane_numbers(Codegen *g);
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
bool cpu_is_reciprocal_root(LLVMValueRef division); // of a float, by rsqrtf
// Builds a call of one of libm's functions, in the form that LLVM optimises best.
LLVMValueRef cpu_call_math(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                           unsigned count);

// ---- operations/ ----

void cpu_lower_operations(Codegen *g);
// After that: whether a pointer may be to the shared memory of another block of the cluster.
bool cpu_may_reach_other_blocks(Codegen *g);
// PTX's mma, as a fiber call that takes a lane's words and gives an array. Those that no warp has taken are
// expanded last.
struct MiniccWarpProduct;
LLVMValueRef cpu_call_product(Codegen *g, const struct MiniccWarpProduct *product, ValueList words);
void cpu_expand_products(Codegen *g);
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

// A volatile access that other threads see whole. It stores a value, or without one gives an integer of
// `size` bytes, a power of two up to 16.
LLVMValueRef cpu_move_at_once(Codegen *g, LLVMValueRef pointer, LLVMValueRef stored, unsigned size);
// Public memory is what another thread could reach.
bool cpu_reads_public_memory(Codegen *g, LLVMValueRef instruction);
bool cpu_writes_public_memory(Codegen *g, LLVMValueRef instruction);
// Whether it is a volatile or atomic read whose value is used.
bool cpu_watches_memory(Codegen *g, LLVMValueRef instruction);
// For plain loops in an ordered flow. One may spin if nothing shows that it ends without another thread's
// help.
bool cpu_loop_watches(const Flow *flow, const FlowNode *header);
bool cpu_loop_may_spin(const Flow *flow, const FlowNode *header);

// ---- steps.c: for a fiber for each thread ----

// Whether lanes could tell if they weren't in step. Plain global memory doesn't count.
struct Reach;
bool cpu_needs_steps(Codegen *g, const struct Reach *reach);
void cpu_insert_steps(Codegen *g, const Map *functions);
// Lets the block's other threads run wherever one may be waiting for them through memory.
void cpu_insert_yields(Codegen *g, LLVMValueRef function);

// ---- inlining.c ----

bool cpu_involves_other_lanes(Codegen *g, LLVMValueRef instruction);
void cpu_choose_inlining(Codegen *g, bool is_for_vectors);
// Once that is done, PTX's carry flag becomes a variable of each function.
void cpu_localize_carry(Codegen *g);
// And PTX's `exit` becomes a return from the entry.
void cpu_expand_exits(Codegen *g);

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
    bool has_unknown_calls; // through a pointer, or into another unit
} Reach;

Reach cpu_reach(Codegen *g, LLVMValueRef *functions, unsigned count);
// Of all that an unknown call may arrive at in this unit.
Reach cpu_reach_of_unknown_calls(Codegen *g);
// The rest of the name of the __minicc_fiber_ function that it calls, or null.
const char *cpu_fiber_call(LLVMValueRef instruction);
bool cpu_is_yield(LLVMValueRef instruction);
bool cpu_reads_thread_index(Codegen *g, LLVMValueRef instruction);

// ---- shared_memory.c ----

bool cpu_is_shared_variable(LLVMValueRef global);
bool cpu_is_in_shared_memory(Codegen *g, LLVMValueRef pointer); // surely
uint64_t cpu_shared_size(Codegen *g, ValueList variables);
// Overlays the variables that no kernel uses together.
void cpu_pool_shared_variables(Codegen *g, ValueList entries);
// A block's threads all run on one worker, so nothing interrupts them, unless other blocks reach in.
void cpu_relax_shared_atomics(Codegen *g);

// ---- entries.c ----

// A kernel's row in the table of MiniccCpuKernel. It ends with one or both entries, or a refusal.
typedef struct CpuKernel {
    LLVMValueRef thread; // run_thread
    LLVMValueRef warps;  // run_warps
    LLVMValueRef refusal;
    LLVMValueRef address; // with -rdc
    uint64_t shared_size;
    uint64_t stack_size;
    bool warps_wait;
    bool enters_flushing_mode;
} CpuKernel;

LLVMValueRef cpu_build_thread_entry(Codegen *g, const Decl *kernel, LLVMValueRef body);
// Adds a run_warps, and builds in its first block.
LLVMValueRef cpu_begin_warp_entry(Codegen *g, LLVMValueRef thread);
bool cpu_is_entry(LLVMValueRef function);

// ---- paths.c ----

const char *cpu_option_against_vectors(const CodegenOptions *options); // says why, or is null
void cpu_choose_paths(Codegen *g, CpuKernel *kernels);

// ---- warp/ ----

// Gives the kernel a run_warps, or says why it can have none.
const char *cpu_vectorize(Codegen *g, CpuKernel *kernel);

// ---- compile.c ----

// Lowers and optimises the CPU's kernels into a module that the image can join, and gives its MiniccCpuImage.
// If the CPU device isn't being built, the module is empty and that is a null pointer.
Codegen *cpu_compile(const Program *program, const HostTarget *host, const CodegenOptions *options,
                     LLVMValueRef *cpu_image);
