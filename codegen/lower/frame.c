// A function's blocks and slots, and the simplest shapes of control flow.
#include "codegen/lower/lower.h"

#include <llvm-c/DebugInfo.h>

LLVMValueRef current_function(Codegen *g) { return g->frame->function; }

const Decl *current_function_decl(Codegen *g) { return g->frame->decl; }

LLVMBasicBlockRef block_create(Codegen *g) {
    return LLVMAppendBasicBlockInContext(g->context, g->frame->function, "");
}

// Ends the current block, if it is open, on the way to `target`. True if that made an edge.
static bool leave_block(Codegen *g, LLVMBasicBlockRef target) {
    Frame *frame = g->frame;
    LLVMBasicBlockRef block = LLVMGetInsertBlock(g->builder);
    if (block == frame->spare_block && !LLVMGetFirstInstruction(block)) return false;
    if (LLVMGetBasicBlockTerminator(block)) return false;
    if (frame->is_reachable && target) {
        LLVMBuildBr(g->builder, target);
        return true;
    }
    LLVMBuildUnreachable(g->builder);
    return false;
}

void block_enter(Codegen *g, LLVMBasicBlockRef block) {
    leave_block(g, block);
    LLVMBasicBlockRef last = LLVMGetLastBasicBlock(g->frame->function);
    if (block != last) LLVMMoveBasicBlockAfter(block, last);
    LLVMPositionBuilderAtEnd(g->builder, block);
    g->frame->is_reachable = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
}

void block_enter_reachable(Codegen *g, LLVMBasicBlockRef block) {
    block_enter(g, block);
    g->frame->is_reachable = true;
}

void block_enter_dead(Codegen *g) {
    Frame *frame = g->frame;
    if (!frame->spare_block || LLVMGetFirstInstruction(frame->spare_block))
        frame->spare_block = block_create(g);
    LLVMPositionBuilderAtEnd(g->builder, frame->spare_block);
    frame->is_reachable = false;
}

LLVMBasicBlockRef emit_jump(Codegen *g, LLVMBasicBlockRef target) {
    LLVMBasicBlockRef source = LLVMGetInsertBlock(g->builder);
    bool has_edge = leave_block(g, target);
    block_enter_dead(g);
    return has_edge ? source : NULL;
}

void emit_unreachable(Codegen *g) { emit_jump(g, NULL); }

void emit_trap(Codegen *g) {
    ir_intrinsic(g, "llvm.trap", NULL, NULL, 0);
    emit_unreachable(g);
}

void emit_branch_on(Codegen *g, LLVMValueRef condition, LLVMBasicBlockRef then, LLVMBasicBlockRef otherwise) {
    if (LLVMIsAConstantInt(condition) || !g->frame->is_reachable) {
        emit_jump(g, LLVMIsNull(condition) ? otherwise : then);
    } else {
        LLVMBuildCondBr(g->builder, condition, then, otherwise);
        block_enter_dead(g);
    }
}

LLVMValueRef emit_flag_slot(Codegen *g) {
    LLVMValueRef slot = ir_alloca(g, g->i1, 1);
    LLVMBuildStore(g->slot_builder, LLVMConstNull(g->i1), slot);
    return slot;
}

void emit_set_flag(Codegen *g, LLVMValueRef slot, bool value) {
    LLVMBuildStore(g->builder, LLVMConstInt(g->i1, value, false), slot);
}

void merge_add(Codegen *g, Merge *merge, LLVMValueRef value) {
    LLVMBasicBlockRef source = emit_jump(g, merge->block);
    if (!source) return;
    merge->values[merge->count] = value;
    merge->sources[merge->count++] = source;
}

LLVMValueRef merge_finish(Codegen *g, Merge *merge, LLVMTypeRef type) {
    block_enter(g, merge->block);
    if (!type) return NULL;
    if (merge->count < 2) return merge->count ? merge->values[0] : LLVMGetPoison(type);
    LLVMValueRef phi = LLVMBuildPhi(g->builder, type, "");
    LLVMAddIncoming(phi, merge->values, merge->sources, merge->count);
    return phi;
}

Merge null_check_begin(Codegen *g, LLVMValueRef pointer) {
    Merge check = {.block = block_create(g)};
    LLVMBasicBlockRef present = block_create(g);
    if (g->frame->is_reachable) {
        check.values[0] = LLVMConstNull(g->ptr);
        check.sources[check.count++] = LLVMGetInsertBlock(g->builder);
        LLVMBuildCondBr(g->builder, LLVMBuildIsNull(g->builder, pointer, ""), check.block, present);
    }
    block_enter(g, present);
    return check;
}

LLVMValueRef null_check_end(Codegen *g, Merge *check, LLVMValueRef result) {
    merge_add(g, check, result);
    return merge_finish(g, check, result ? g->ptr : NULL);
}

CountedLoop counted_loop_begin(Codegen *g, LLVMValueRef begin, LLVMValueRef end) {
    CountedLoop loop = {.slot = ir_alloca(g, g->i64, 8), .head = block_create(g), .done = block_create(g)};
    LLVMBasicBlockRef body = block_create(g);
    ir_store(g, begin, loop.slot, 8);
    block_enter(g, loop.head);
    loop.index = ir_load(g, g->i64, loop.slot, 8);
    emit_branch_on(g, LLVMBuildICmp(g->builder, LLVMIntULT, loop.index, end, ""), body, loop.done);
    block_enter(g, body);
    return loop;
}

void counted_loop_end(Codegen *g, const CountedLoop *loop) {
    ir_store(g, LLVMBuildNUWAdd(g->builder, loop->index, ir_i64(g, 1), ""), loop->slot, 8);
    emit_jump(g, loop->head);
    block_enter(g, loop->done);
}

void frame_begin(Codegen *g, LLVMValueRef function) {
    Frame *frame = arena_new(g->arena, Frame);
    *frame = (Frame){.outer = g->frame,
                     .outer_block = g->frame ? LLVMGetInsertBlock(g->builder) : NULL,
                     .outer_location = LLVMGetCurrentDebugLocation2(g->builder),
                     .function = function,
                     .is_reachable = true};
    g->frame = frame;
    LLVMPositionBuilderAtEnd(g->builder, block_create(g));
    LLVMSetCurrentDebugLocation2(g->builder, NULL);
}

// Blocks that were made but never filled are dropped, or closed if something names them.
static void close_blocks(Codegen *g) {
    LLVMBasicBlockRef next;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(g->frame->function); block; block = next) {
        next = LLVMGetNextBasicBlock(block);
        if (LLVMGetBasicBlockTerminator(block)) continue;
        if (LLVMGetFirstInstruction(block) || LLVMGetFirstUse(LLVMBasicBlockAsValue(block))) {
            LLVMPositionBuilderAtEnd(g->builder, block);
            LLVMBuildUnreachable(g->builder);
        } else {
            LLVMDeleteBasicBlock(block);
        }
    }
}

void frame_end(Codegen *g) {
    Frame *frame = g->frame;
    if (frame->is_reachable && !LLVMGetBasicBlockTerminator(LLVMGetInsertBlock(g->builder)))
        LLVMBuildRetVoid(g->builder);
    close_blocks(g);
    lifetime_drop_bypassed(g);
    g->frame = frame->outer;
    if (frame->outer_block)
        LLVMPositionBuilderAtEnd(g->builder, frame->outer_block);
    else
        LLVMClearInsertionPosition(g->builder);
    LLVMSetCurrentDebugLocation2(g->builder, frame->outer_location);
}
