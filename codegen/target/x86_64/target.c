// x86-64's hooks, but for its calling convention and its assembly.
#include "codegen/lower/symbol/symbol.h"
#include "codegen/target/x86_64/x86_64.h"

#include <llvm-c/Target.h>

static void start(void) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
}

static void prepare_module(Codegen *g) {
    int protection = g->options->host.flow_protection;
    if (protection & PROTECT_BRANCHES) lowering_add_module_flag(g, "cf-protection-branch", 1);
    if (protection & PROTECT_RETURNS) lowering_add_module_flag(g, "cf-protection-return", 1);
}

// libgcc fills them in as the program starts.
static LLVMValueRef emit_processor_word(Codegen *g, int64_t index) {
    enum { MODEL_WORDS = 4 };
    bool is_further = index >= MODEL_WORDS;
    LLVMValueRef words = symbol_import(g, is_further ? "__cpu_features2" : "__cpu_model");
    int64_t offset = 4 * (is_further ? index - MODEL_WORDS : index);
    return ir_load(g, g->i32, constant_byte_offset(g, words, offset), 4);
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
    .prepare_module = prepare_module,
    .emit_processor_word = emit_processor_word,
    .profiling_function = "mcount",
    .warp_features = "+avx2,+fma,+f16c,+bmi,+bmi2,+lzcnt,+popcnt",
    .warp_hallmark = "+avx2",
    .emit_flushing_mode = emit_flushing_mode,
};
