// The CPU device's code is linked into the host's program, where the host has its own symbols of those names.
#include "codegen/target/cpu/cpu.h"

static bool is_provided(LLVMValueRef global) {
    const char *name = ir_name(global);
    return after_prefix(name, "llvm.") || after_prefix(name, "__minicc_cpu") ||
           after_prefix(name, CPU_FIBER_PREFIX);
}

static void add_suffix(Codegen *g, LLVMValueRef global) {
    ir_rename(global, arena_format(g->arena, "%s" CPU_SYMBOL_SUFFIX, ir_name(global)));
}

static void claim(Codegen *g, LLVMValueRef global, ValueList *imports) {
    if (is_provided(global)) return;
    if (LLVMIsDeclaration(global)) {
        list_push(g->arena, imports, global);
        return;
    }
    add_suffix(g, global);
    if (!g->dialect->relocatable_device_code) ir_make_internal(global);
}

ValueList cpu_claim_definitions(Codegen *g) {
    ValueList imports = {0};
    each_function(function, g->module) claim(g, function, &imports);
    each_global(global, g->module) claim(g, global, &imports);
    return imports;
}

// Dead code may name what isn't defined. If live code does, the GPU's lowering reports it.
static void define_as_unusable(Codegen *g, LLVMValueRef global) {
    if (LLVMIsAFunction(global)) {
        ir_begin_body(g, global);
        ir_call(g, "__minicc_cpu_trap", g->void_type, NULL, 0);
        LLVMBuildUnreachable(g->builder);
    } else {
        LLVMSetInitializer(global, LLVMConstNull(LLVMGlobalGetValueType(global)));
    }
    ir_make_internal(global);
}

void cpu_settle_imports(Codegen *g, ValueList imports) {
    list_each(global, imports) {
        if (!LLVMIsDeclaration(global) || !LLVMGetFirstUse(global)) continue;
        if (!g->dialect->relocatable_device_code) {
            if (!g->options->for_gpu) imports_report_undefined(g, global);
            define_as_unusable(g, global);
        }
        add_suffix(g, global);
    }
}
