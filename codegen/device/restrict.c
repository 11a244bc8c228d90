// `__restrict__` speaks of one thread's pointers. Other threads still write what they point to.
#include "codegen/device/device.h"
#include "codegen/symbol.h"

#include <string.h>

static bool is_synchronizing_primitive(const char *name) {
    static const char *const prefixes[] = {"llvm.nvvm.bar", "llvm.nvvm.membar", "ptx.bar",
                                           "ptx.membar",    "ptx.fence",        "__minicc_fiber_"};
    for (size_t i = 0; i < ARRAY_LENGTH(prefixes); i++)
        if (after_prefix(name, prefixes[i])) return true;
    return false;
}

static bool synchronizes(LLVMValueRef function) {
    if (LLVMIsDeclaration(function)) return is_synchronizing_primitive(ir_name(function));
    each_instruction(instruction, function) {
        if (!LLVMIsACallInst(instruction) || !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction))) continue;
        size_t length;
        const char *text = LLVMGetInlineAsmAsmString(LLVMGetCalledValue(instruction), &length);
        if (memmem(text, length, "bar", strlen("bar"))) return true;
    }
    return false;
}

// What a kernel reads through a pointer to const stays as it is, and may come through the read-only cache.
static void withdraw(const FunctionEntry *entry) {
    const Signature *signature = entry->signature;
    for (unsigned i = 0; i < signature->count; i++) {
        const Passing *passing = &signature->parameters[i];
        if (passing->kind != PASS_VALUE || passing->type->kind != TYPE_POINTER) continue;
        if (!signature->is_kernel || !(passing->type->base->qualifiers & QUALIFIER_CONST))
            ir_unmark(entry->symbol->value, passing->index + 1, "noalias");
    }
}

void restrict_withdraw_across_barriers(Codegen *g) {
    ValueList functions = {0};
    each_function(function, g->module) {
        if (synchronizes(function)) list_push(g->arena, &functions, function);
    }
    ir_add_callers(g, &functions);
    Map affected = {0};
    list_each(function, functions) set_add(g, &affected, function);
    list_each(entry, g->globals->pending) {
        if (map_get(&affected, entry->symbol->value)) withdraw(entry);
    }
}
