// The stack of cleanups, and the ways out of scopes that aren't exceptions.
//
// All jumps from one scope to one target share a chain of blocks, one for each cleanup on the way. So no
// variable need remember where a jump was going.
#include "codegen/lower/lower.h"

#include <string.h>

Cleanup *cleanup_push(Codegen *g, Cleanup cleanup) {
    Cleanup *node = arena_copy(g->arena, &cleanup, sizeof cleanup);
    Cleanup *outer = g->frame->cleanups;
    static const Cleanup bottom;
    const Cleanup *beneath = outer ? outer : &bottom;
    bool is_handler = cleanup.kind >= CLEANUP_CATCH;
    node->outer = outer;
    node->depth = beneath->depth + 1;
    node->on_exit =
        cleanup.kind == CLEANUP_ALWAYS || cleanup.kind == CLEANUP_ON_EXIT ? node : beneath->on_exit;
    node->on_unwind = cleanup.kind != CLEANUP_ON_EXIT ? node : beneath->on_unwind;
    node->handler = is_handler ? node : beneath->handler;
    node->landing_pad = node->unwind_block = NULL;
    node->exits = bottom.exits;
    g->frame->cleanups = node;
    return node;
}

void cleanup_run(Codegen *g, const Cleanup *cleanup) {
    if (!cleanup->flag) {
        cleanup->action(g, cleanup);
        return;
    }
    LLVMBasicBlockRef run = block_create(g);
    LLVMBasicBlockRef done = block_create(g);
    LLVMValueRef exists = ir_load(g, g->i1, cleanup->flag, 1);
    emit_set_flag(g, cleanup->flag, false);
    emit_branch_on(g, exists, run, done);
    block_enter(g, run);
    cleanup->action(g, cleanup);
    block_enter(g, done);
}

void cleanup_pop_to(Codegen *g, Cleanup *mark) {
    Frame *frame = g->frame;
    while (frame->cleanups != mark) {
        Cleanup *top = frame->cleanups;
        frame->cleanups = top->outer;
        if (top->on_exit == top && frame->is_reachable) cleanup_run(g, top);
    }
}

typedef LIST(Cleanup *) CleanupList;

// Takes the nodes above `mark` off the stack, and gives them innermost first.
static CleanupList take_above(Codegen *g, Cleanup *mark) {
    CleanupList taken = {0};
    for (Cleanup *node = g->frame->cleanups; node != mark; node = node->outer)
        list_push(g->arena, &taken, node);
    g->frame->cleanups = mark;
    return taken;
}

void cleanup_cancel(Codegen *g, Cleanup *mark, const void *owner) {
    Cleanup *lowest = NULL;
    for (Cleanup *node = g->frame->cleanups; node != mark; node = node->outer)
        if (node->owner == owner) lowest = node;
    if (!lowest) return;
    CleanupList taken = take_above(g, lowest->outer);
    for (uint32_t i = taken.count; i--;)
        if (taken.items[i]->owner != owner) cleanup_push(g, *taken.items[i]);
}

FullExpression full_expression_begin(Codegen *g) {
    FullExpression full = {g->frame->cleanups, g->frame->conditional_depth};
    g->frame->conditional_depth = 0;
    return full;
}

// What outlives the full-expression sinks beneath its temporaries, which are then popped.
void full_expression_end(Codegen *g, FullExpression full) {
    Frame *frame = g->frame;
    frame->conditional_depth = full.outer_conditional_depth;
    bool has_extended = false;
    for (Cleanup *node = frame->cleanups; node != full.mark; node = node->outer)
        has_extended |= node->is_extended;
    Cleanup *mark = full.mark;
    if (has_extended) {
        CleanupList taken = take_above(g, mark);
        for (uint32_t i = taken.count; i--;)
            if (taken.items[i]->is_extended) mark = cleanup_push(g, *taken.items[i]);
        for (uint32_t i = taken.count; i--;)
            if (!taken.items[i]->is_extended) cleanup_push(g, *taken.items[i]);
    }
    cleanup_pop_to(g, mark);
}

static uint32_t depth_of(const Cleanup *scope) { return scope ? scope->depth : 0; }

static Cleanup *next_on_exit(const Cleanup *scope) { return scope ? scope->on_exit : NULL; }

Cleanup *cleanup_common_scope(Cleanup *first, Cleanup *second) {
    while (first != second) {
        if (depth_of(first) > depth_of(second))
            first = first->outer;
        else
            second = second->outer;
    }
    return first;
}

static LLVMBasicBlockRef find_exit(const Cleanup *cleanup, LLVMBasicBlockRef target) {
    list_each(exit, cleanup->exits) if (exit.target == target) return exit.block;
    return NULL;
}

void emit_exit(Codegen *g, JumpTarget target) {
    Frame *frame = g->frame;
    if (!frame->is_reachable) return;
    Cleanup *start = frame->cleanups;
    LLVMBasicBlockRef next = target.block;
    for (Cleanup *node = next_on_exit(start); depth_of(node) > depth_of(target.scope);
         node = next_on_exit(node->outer)) {
        LLVMBasicBlockRef block = find_exit(node, target.block);
        if (block) {
            next = block;
            break;
        }
        block = block_create(g);
        list_push(g->arena, &node->exits, (Exit){target.block, block});
        block_enter(g, block);
        frame->cleanups = node->outer;
        if (node->is_result && target.block == frame->return_block)
            note_result_built(g);
        else
            cleanup_run(g, node);
    }
    emit_jump(g, next);
    frame->cleanups = start;
}

static void emit_lifetime_marker(Codegen *g, const char *name, LLVMValueRef slot) {
    ir_intrinsic(g, name, g->ptr, &slot, 1);
}

static void end_lifetime(Codegen *g, const Cleanup *cleanup) {
    emit_lifetime_marker(g, "llvm.lifetime.end", cleanup->place.pointer);
}

// Scalars go without: nearly all become registers, and the markers would only cost time.
void lifetime_begin(Codegen *g, Place place, bool is_extended) {
    if (!g->settings.optimizes || !is_built_in_place(place.type) || g->frame->conditional_depth) return;
    emit_lifetime_marker(g, "llvm.lifetime.start", place.pointer);
    cleanup_push(
        g, (Cleanup){
               .kind = CLEANUP_ON_EXIT, .action = end_lifetime, .place = place, .is_extended = is_extended});
}

void lifetime_note_bypass(Codegen *g, const Cleanup *mark) {
    if (!g->settings.optimizes) return;
    for (Cleanup *node = g->frame->cleanups; depth_of(node) > depth_of(mark); node = node->outer) {
        if (node->action != end_lifetime || node->value) continue;
        node->value = node->place.pointer;
        list_push(g->arena, &g->frame->bypassed_slots, node->value);
    }
}

static bool is_lifetime_marker(LLVMValueRef instruction) {
    if (!LLVMIsAIntrinsicInst(instruction)) return false;
    static const char prefix[] = "llvm.lifetime.";
    size_t length;
    const char *name = LLVMGetValueName2(LLVMGetCalledValue(instruction), &length);
    return !strncmp(name, prefix, sizeof prefix - 1);
}

void lifetime_drop_bypassed(Codegen *g) {
    list_each(slot, g->frame->bypassed_slots) {
        LLVMUseRef next;
        for (LLVMUseRef use = LLVMGetFirstUse(slot); use; use = next) {
            next = LLVMGetNextUse(use);
            if (is_lifetime_marker(LLVMGetUser(use))) LLVMInstructionEraseFromParent(LLVMGetUser(use));
        }
    }
}
