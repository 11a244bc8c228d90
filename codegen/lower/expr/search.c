// __builtin_strlen and __builtin_memchr as loops, for a device, whose library lacks them.
#include "codegen/lower/expr/expr.h"

#include <string.h>

// The first of `count` bytes that equals `wanted`, or null.
static LLVMValueRef emit_search(Codegen *g, LLVMValueRef first, LLVMValueRef wanted, LLVMValueRef count) {
    Merge merge = {.block = block_create(g)};
    LLVMBasicBlockRef found = block_create(g), next = block_create(g);
    CountedLoop loop = counted_loop_begin(g, ir_i64(g, 0), count);
    LLVMValueRef address = emit_byte_offset(g, first, loop.index);
    emit_branch_on(g, LLVMBuildICmp(g->builder, LLVMIntEQ, ir_load(g, g->i8, address, 1), wanted, ""), found,
                   next);
    block_enter(g, found);
    merge_add(g, &merge, address);
    block_enter(g, next);
    counted_loop_end(g, &loop);
    merge_add(g, &merge, LLVMConstNull(g->ptr));
    return merge_finish(g, &merge, g->ptr);
}

LLVMValueRef emit_device_search(Codegen *g, const Expr *site) {
    const char *name = site->decl->name && site->decl->is_extern_c ? site->decl->name->text : "";
    bool measures = !strcmp(name, "__builtin_strlen");
    if (!measures && strcmp(name, "__builtin_memchr") != 0) return NULL;
    Expr *const *arguments = site->arguments.items;
    LLVMValueRef first = emit_value(g, arguments[0]);
    if (measures)
        return LLVMBuildPtrDiff2(g->builder, g->i8,
                                 emit_search(g, first, LLVMConstNull(g->i8), ir_i64(g, -1)), first, "");
    LLVMValueRef wanted = LLVMBuildTrunc(g->builder, emit_value(g, arguments[1]), g->i8, "");
    return emit_search(g, first, wanted, emit_value(g, arguments[2]));
}
