#include "codegen/instrument/instrument.h"

#include <llvm-c/Comdat.h>

void address_mark_functions(Codegen *g) {
    each_function(function, g->module) {
        if (!LLVMIsDeclaration(function)) ir_mark(g, function, "sanitize_address");
    }
}

// LLVM would write its list to .ctors, which not every linker runs.
static void move_to_section(Codegen *g, const char *list_name, const char *section) {
    LLVMValueRef list = LLVMGetNamedGlobal(g->module, list_name);
    if (!list) return;
    LLVMValueRef rows = LLVMGetInitializer(list);
    for (int i = 0; i < LLVMGetNumOperands(rows); i++) {
        LLVMValueRef function = LLVMGetOperand(LLVMGetOperand(rows, i), 1);
        LLVMValueRef entry = LLVMAddGlobal(g->module, g->ptr, "entry");
        LLVMSetInitializer(entry, function);
        LLVMSetLinkage(entry, LLVMPrivateLinkage);
        LLVMSetSection(entry, section);
        LLVMSetComdat(entry, LLVMGetComdat(function));
    }
    LLVMDeleteGlobal(list);
}

void address_add_checks(Codegen *g) {
    machine_run_passes(g, "asan<use-after-scope>");
    move_to_section(g, "llvm.global_ctors", ".init_array.00001");
    move_to_section(g, "llvm.global_dtors", ".fini_array.00001");
}
