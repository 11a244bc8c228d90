// x86-64's hooks, but for its calling convention, its builtins and its assembly.

#include "codegen/target/x86_64/x86_64.h"

#include <llvm-c/Target.h>

static void start(void) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
}

static void finish_module(Codegen *g) {
    int protection = g->options->host.flow_protection;
    if (protection & PROTECT_BRANCHES) lowering_add_module_flag(g, "cf-protection-branch", 1);
    if (protection & PROTECT_RETURNS) lowering_add_module_flag(g, "cf-protection-return", 1);
}

static void emit_flushing_mode(Codegen *g) {
    enum { FLUSHING_MXCSR = 0x9fc0 };
    ir_intrinsic(g, "llvm.x86.sse.ldmxcsr", NULL, VALUES(ir_constant(g, ir_i32(g, FLUSHING_MXCSR))));
}

const HostTarget x86_64_target = {
    .machine = &machine_x86_64,
    .start = start,
    .lowering = {.classify = x86_64_classify,
                 .next_argument = x86_64_next_argument,
                 .emit_asm = x86_64_emit_asm},
    .finish_module = finish_module,
    .emit_builtin = x86_64_emit_builtin,
    .profiling_function = "mcount",
    .warp_features = "+avx2,+fma,+f16c,+bmi,+bmi2,+lzcnt,+popcnt",
    .warp_hallmark = "+avx2",
    .moves_vectors_at_once = true,
    .emit_flushing_mode = emit_flushing_mode,
};
