// The parts of the NVPTX target.
#pragma once

#include "codegen/offload/offload.h"

typedef enum AddressSpace {
    ADDRESS_GENERIC = 0,
    ADDRESS_GLOBAL = 1,
    ADDRESS_SHARED = 3,
    ADDRESS_CONSTANT = 4,
    ADDRESS_LOCAL = 5,
} AddressSpace;

extern const CodegenTarget gpu_target;

static inline bool gpu_is_kernel(LLVMValueRef function) {
    return LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv;
}

// Replaces the operations and the C library's functions by instructions and by calls of `__nv_` functions.
void gpu_expand_calls(Codegen *g);
// Brings in the definitions of the `__nv_` functions.
void gpu_link_math(Codegen *g);
bool gpu_is_from_math_library(LLVMValueRef function);

// Whether the driver defines it when it loads the PTX.
bool gpu_is_system_call(const char *name);
// Applies -ftz, -prec-div and -prec-sqrt.
void gpu_apply_precision(Codegen *g);
void gpu_optimize(Codegen *g);
// Reports what the driver would refuse of the optimised module. The first gives the PTX version that it
// needs, or 0.
int gpu_check_inline_ptx(Codegen *g);
void gpu_check_limits(Codegen *g);
// Gives atomics the order and the scope that the back end would drop.
void gpu_complete_atomics(Codegen *g);
const char *gpu_scope_name(Codegen *g, AtomicScope scope);
// Once an OpenCL program is lowered. If the runtime will launch the kernels, each gets a MiniccRange as its
// last parameter. Otherwise their parameters stay as written, and a launch has no offset.
void gpu_bind_range(Codegen *g, bool is_for_runtime);

// Of the functions in the toolkit's libcudadevrt.a.
#define DEVICE_RUNTIME_PREFIX "__cudaCDP2"

// ---- operations/ ----

void gpu_lower_operations(Codegen *g);
// One instruction as inline assembly, on its result, unless that is void, and then on the operands.
LLVMValueRef gpu_instruction(Codegen *g, const char *instruction, LLVMTypeRef result, LLVMValueRef *operands,
                             unsigned count);

// ---- arithmetic.c ----

// Conversions get PTX's meaning, and what has no instruction calls a `__nv_` function.
void gpu_define_arithmetic(Codegen *g);
// Reports what is left that the GPU can't compute.
void gpu_check_arithmetic(Codegen *g);

// ---- shortcuts.c ----

// Comes after the last pass that combines instructions, which would undo it.
void gpu_shorten_arithmetic(Codegen *g, LLVMValueRef function);

// ---- unroll.c. Each asks for some loops to be unrolled. ----

bool gpu_has_local_memory(LLVMValueRef function);
// Those whose counters are all that keeps an array out of registers. Says whether it found any.
bool gpu_unroll_for_registers(Codegen *g, LLVMValueRef function);
// Short ones, above all those that load, so that several loads are under way at once.
void gpu_unroll_for_latency(Codegen *g, LLVMValueRef function);
// An unrolled loop gets a counter of its own, which often only repeats the program's.
void gpu_merge_counters(Codegen *g, LLVMValueRef function);

// ---- invariants.c ----

// Keeps the math library's calls from being inlined, and says whether there are any.
bool gpu_hold_math_calls(Codegen *g);
// Undoes that, and takes those out of loops that can go.
void gpu_release_math_calls(Codegen *g, LLVMValueRef function);
// Says whether a loop now branches on a test that stands before it, and that is worth a copy of the loop.
bool gpu_hoist_tests(Codegen *g, LLVMValueRef function);
// Regroups integer products so that more of them can leave their loops. They forget that they can't overflow.
void gpu_distribute_products(Codegen *g, LLVMValueRef function);

// ---- copies.c ----

// Those from memory to a local variable, before that is split up.
void gpu_expand_fetches(Codegen *g, LLVMValueRef function);
void gpu_expand_copies(Codegen *g, LLVMValueRef function);
// Makes them calls that must be inlined. Says whether there were any.
bool gpu_loop_over_long_copies(Codegen *g);

// ---- addresses.c, alignment.c, pressure.c and spaces.c ----

// Finds addresses from those of earlier accesses. What they replace is left dead.
void gpu_share_addresses(Codegen *g, LLVMValueRef function);
// Comes after LLVM's last pass over the function, which would undo it.
void gpu_spare_registers(Codegen *g, LLVMValueRef function);
// Goes directly before each inference of address spaces, the back end's included.
void gpu_prepare_spaces(Codegen *g, LLVMValueRef function);
void gpu_protect_wrapping_indices(Codegen *g, LLVMValueRef function);
void gpu_align_accesses(Codegen *g, LLVMValueRef function);
// Gives a device function a copy of each structure that it takes by value. It comes last.
void gpu_copy_parameters(Codegen *g, LLVMValueRef function);

// ---- frames.c ----

// Takes the addresses of local variables straight from their frame's name. Both texts are from malloc.
Output gpu_name_frames(Output ptx);

// ---- compile.c ----

// Each part is from malloc. The first is null after an error.
typedef struct GpuCode {
    Output binary; // a MiniccBinary
    // For relocatable code: assembly that shows the system's linker which device symbols it defines and
    // needs.
    char *linker_symbols;
} GpuCode;

// Here, unlike in gpu_compile, OpenCL kernels take their range as a further parameter.
GpuCode gpu_compile_for_image(const Program *program, const CodegenOptions *options);
Output gpu_compile(const Program *program, const CodegenOptions *options, OutputForm form);
// Registers LLVM's back end, and gives it its options.
void gpu_start(const CodegenOptions *options);
