// The host side: x86-64 Linux.
#include "codegen/lowering.h"

#include <llvm-c/Target.h>

static const CodegenTarget plain_host = {
    .triple = X86_64_TRIPLE,
    .classify = x86_64_classify,
    .emit_asm = x86_64_emit_asm,
};

static const CodegenTarget cuda_host = {
    .triple = X86_64_TRIPLE,
    .classify = x86_64_classify,
    .emit_kernel_body = cuda_host_emit_kernel_body,
    .plan_variable = cuda_host_plan_variable,
    .emit_variable_address = cuda_host_emit_variable_address,
    .emit_asm = x86_64_emit_asm,
};

void codegen_start(const CodegenOptions *options) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    device_start(options);
}

Output codegen_host(const Program *program, const CodegenOptions *options, OutputForm form) {
    enum { LARGE_TABLES = 2 };
    bool is_cuda = program->unit->dialect.cuda;
    LoweringSettings settings = {.target = is_cuda ? &cuda_host : &plain_host,
                                 .machine = machine_create_x86_64(options, options->optimization),
                                 .optimizes = options->optimization > 0,
                                 .float_flags = options->host_fast_math ? LLVMFastMathAll : LLVMFastMathNone,
                                 .debug = options->debug_info ? DEBUG_FULL : DEBUG_NONE};
    Codegen *g = lowering_create(program, options, settings);
    lowering_add_module_flag(g, "PIC Level", LARGE_TABLES);
    if (!options->position_independent) lowering_add_module_flag(g, "PIE Level", LARGE_TABLES);
    lowering_emit_program(g);
    if (is_cuda) cuda_host_finish(g);
    lowering_finish(g);
    if (options->optimization) machine_exempt_extreme_functions(g);
    machine_optimize(g, options->optimization);
    Output output = machine_output(g, form);
    lowering_destroy(g);
    return output;
}
