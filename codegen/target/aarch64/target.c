// AArch64's hooks, but for its calling convention.
#include "codegen/target/aarch64/convention.h"

#include <llvm-c/Target.h>
#include <string.h>

static void start(void) {
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
    LLVMInitializeAArch64AsmParser();
}

// Of the constraints that begin with `U`, only that for the address of a pair needs no SVE.
static const char *translate_constraint(const char **letter) {
    if (strncmp(*letter, "Ump", 3) != 0) return NULL;
    *letter += 2;
    return "Q";
}

static void emit_asm(Codegen *g, const Stmt *statement) {
    static const AsmDialect dialect = {.translate_constraint = translate_constraint,
                                       .memory_letters = "moV<>Q",
                                       .register_prefixes = "rxwx",
                                       .is_for_host = true};
    emit_inline_asm(g, statement, &dialect);
}

// The module's flags make the note in the object, and the functions' attributes the instructions.
static void finish_module(Codegen *g) {
    static const struct {
        FlowProtection protection;
        const char *name, *value;
    } rows[] = {{PROTECT_BRANCHES, "branch-target-enforcement", ""},
                {PROTECT_RETURNS, "sign-return-address", "non-leaf"}};
    for (size_t i = 0; i < ARRAY_LENGTH(rows); i++) {
        if (!(g->options->host.flow_protection & rows[i].protection)) continue;
        lowering_add_module_flag(g, rows[i].name, 1);
        each_function(function, g->module) ir_add_string_attribute(g, function, rows[i].name, rows[i].value);
    }
}

static void emit_flushing_mode(Codegen *g) {
    enum { FLUSHING_FPCR = 1 << 24 };
    ir_intrinsic(g, "llvm.aarch64.set.fpcr", NULL, VALUES(ir_i64(g, FLUSHING_FPCR)));
}

const HostTarget aarch64_target = {
    .machine = &machine_aarch64,
    .start = start,
    .lowering = {.classify = aarch64_classify, .next_argument = aarch64_next_argument, .emit_asm = emit_asm},
    .finish_module = finish_module,
    .profiling_function = "\01_mcount",
    .warp_features = "+neon",
    .warp_hallmark = "+neon",
    .emit_flushing_mode = emit_flushing_mode,
};
