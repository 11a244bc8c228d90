// The host side: x86-64 Linux.
#include "codegen/codegen.h"
#include "codegen/target/nvptx/nvptx.h"
#include "codegen/target/x86_64/x86_64.h"

#include <llvm-c/Target.h>

static const CodegenTarget plain_host = {
    .triple = X86_64_TRIPLE,
    .classify = x86_64_classify,
    .next_argument = x86_64_next_argument,
    .emit_asm = x86_64_emit_asm,
};

static const CodegenTarget cuda_host = {
    .triple = X86_64_TRIPLE,
    .classify = x86_64_classify,
    .function_symbol = cuda_host_function_symbol,
    .emit_kernel_body = cuda_host_emit_kernel_body,
    .plan_variable = cuda_host_plan_variable,
    .emit_variable_address = cuda_host_emit_variable_address,
    .next_argument = x86_64_next_argument,
    .emit_asm = x86_64_emit_asm,
};

void codegen_start(const CodegenOptions *options) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    gpu_start(options);
}

static LLVMFastMathFlags float_flags(unsigned liberties) {
    static const struct {
        FloatLiberty liberty;
        LLVMFastMathFlags flags;
    } rows[] = {{FLOAT_FINITE, LLVMFastMathNoNaNs | LLVMFastMathNoInfs},
                {FLOAT_UNSIGNED_ZERO, LLVMFastMathNoSignedZeros},
                {FLOAT_ASSOCIATIVE, LLVMFastMathAllowReassoc},
                {FLOAT_RECIPROCAL, LLVMFastMathAllowReciprocal},
                {FLOAT_APPROXIMATE, LLVMFastMathApproxFunc},
                {FLOAT_CONTRACTED, LLVMFastMathAllowContract}};
    LLVMFastMathFlags flags = LLVMFastMathNone;
    for (size_t i = 0; i < ARRAY_LENGTH(rows); i++) flags |= liberties & rows[i].liberty ? rows[i].flags : 0;
    return flags;
}

Output codegen_host(const Program *program, const CodegenOptions *options, OutputForm form) {
    enum { LARGE_TABLES = 2 };
    bool is_cuda = program->unit->dialect.cuda;
    LoweringSettings settings = {.target = is_cuda ? &cuda_host : &plain_host,
                                 .machine = machine_create_x86_64(options, options->optimization),
                                 .vectorizes = true,
                                 .optimizes = options->optimization > 0,
                                 .float_flags = float_flags(options->host.float_liberties),
                                 .debug = options->debug_info ? DEBUG_FULL : DEBUG_NONE};
    Codegen *g = lowering_create(program, options, settings);
    lowering_add_module_flag(g, "PIC Level", LARGE_TABLES);
    if (!options->position_independent) lowering_add_module_flag(g, "PIE Level", LARGE_TABLES);
    if (options->host.flow_protection & PROTECT_BRANCHES)
        lowering_add_module_flag(g, "cf-protection-branch", 1);
    if (options->host.flow_protection & PROTECT_RETURNS)
        lowering_add_module_flag(g, "cf-protection-return", 1);
    lowering_emit_program(g);
    if (is_cuda) cuda_host_finish(g);
    lowering_finish(g);
    if (options->optimization) machine_exempt_extreme_functions(g);
    machine_optimize(g, options->optimization);
    Output output = machine_output(g, form);
    lowering_destroy(g);
    return output;
}
