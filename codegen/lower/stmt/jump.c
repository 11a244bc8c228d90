// Labels, goto and switch.
#include "codegen/lower/lower.h"

// A range of at most this many values becomes that many cases.
enum { LARGEST_LISTED_RANGE = 64 };

typedef struct Label {
    JumpTarget target;
    bool is_placed;
    bool is_addressed;
    LIST(JumpTarget) waiting; // forward jumps, each an empty block with the scope that it leaves from
} Label;

typedef struct Switch {
    Map blocks; // from a CASE
    Cleanup *scope;
} Switch;

static Label *find_label(Codegen *g, const Decl *decl) {
    Label *label = map_get(&g->frame->labels, decl);
    if (!label) {
        label = arena_new(g->arena, Label);
        label->target.block = block_create(g);
        map_put(g->arena, &g->frame->labels, decl, label);
    }
    return label;
}

static void leave_for(Codegen *g, const Label *label) {
    Cleanup *shared = cleanup_common_scope(g->frame->cleanups, label->target.scope);
    emit_exit(g, (JumpTarget){label->target.block, shared});
}

void emit_label(Codegen *g, const Decl *decl) {
    Frame *frame = g->frame;
    Label *label = find_label(g, decl);
    label->is_placed = true;
    label->target.scope = frame->cleanups;
    lifetime_note_bypass(g, NULL);
    emit_jump(g, label->target.block);
    list_each(jump, label->waiting) {
        block_enter(g, jump.block);
        frame->cleanups = jump.scope;
        leave_for(g, label);
    }
    frame->cleanups = label->target.scope;
    block_enter_reachable(g, label->target.block);
}

LLVMValueRef label_address(Codegen *g, const Decl *decl) {
    Label *label = find_label(g, decl);
    if (g->frame->coroutine)
        lowering_error(g, decl->location, "the address of a label is not supported in a coroutine");
    if (!label->is_addressed) list_push(g->arena, &g->frame->addressed_labels, label->target.block);
    label->is_addressed = true;
    return LLVMBlockAddress(g->frame->function, label->target.block);
}

// All computed jumps share one indirect branch, which the back end copies back into each.
static void emit_computed_goto(Codegen *g, const Stmt *statement) {
    Frame *frame = g->frame;
    FullExpression full = full_expression_begin(g);
    LLVMValueRef address = emit_value(g, statement->value);
    full_expression_end(g, full);
    if (!target_has(g, CAPABILITY_COMPUTED_GOTO))
        lowering_error(g, statement->location, "computed goto is not supported in %s", g->target->code_name);
    if (!frame->computed_target) {
        LLVMBasicBlockRef current = LLVMGetInsertBlock(g->builder);
        LLVMPositionBuilderAtEnd(g->builder, block_create(g));
        frame->computed_target = LLVMBuildPhi(g->builder, g->ptr, "");
        LLVMPositionBuilderAtEnd(g->builder, current);
    }
    LLVMBasicBlockRef source = emit_jump(g, LLVMGetInstructionParent(frame->computed_target));
    if (source) LLVMAddIncoming(frame->computed_target, &address, &source, 1);
}

void emit_computed_branch(Codegen *g) {
    Frame *frame = g->frame;
    if (!frame->computed_target) return;
    block_enter(g, LLVMGetInstructionParent(frame->computed_target));
    LLVMValueRef branch =
        LLVMBuildIndirectBr(g->builder, frame->computed_target, frame->addressed_labels.count);
    list_each(block, frame->addressed_labels) LLVMAddDestination(branch, block);
    block_enter_dead(g);
}

void emit_goto(Codegen *g, const Stmt *statement) {
    if (!statement->decl) {
        emit_computed_goto(g, statement);
        return;
    }
    Cleanup *scope = g->frame->cleanups;
    Label *label = find_label(g, statement->decl);
    if (label->is_placed) {
        leave_for(g, label);
    } else if (scope && scope->on_exit) {
        // Which scopes it leaves is known only once the label is reached.
        JumpTarget jump = {block_create(g), scope};
        list_push(g->arena, &label->waiting, jump);
        emit_jump(g, jump.block);
    } else {
        emit_jump(g, label->target.block);
    }
}

static Bits range_span(const Stmt *label) {
    return label->high ? label->high->integer - label->low->integer : 0;
}

static bool is_empty_range(const Stmt *label) {
    if (!label->high) return false;
    if (type_is_signed(label->low->type))
        return (__int128)label->high->integer < (__int128)label->low->integer;
    return label->high->integer < label->low->integer;
}

static void emit_range_test(Codegen *g, LLVMValueRef value, const Stmt *label, LLVMBasicBlockRef block) {
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMValueRef distance = LLVMBuildSub(g->builder, value, llvm_integer(type, label->low->integer), "");
    LLVMBasicBlockRef next = block_create(g);
    emit_branch_on(g,
                   LLVMBuildICmp(g->builder, LLVMIntULE, distance, llvm_integer(type, range_span(label)), ""),
                   block, next);
    block_enter(g, next);
}

static void emit_dispatch(Codegen *g, const Stmt *statement, const Switch *state,
                          LLVMBasicBlockRef fallback) {
    FullExpression full = full_expression_begin(g);
    LLVMValueRef value = emit_value(g, statement->value);
    full_expression_end(g, full);
    list_each(label, statement->statements) {
        if (!label->low)
            fallback = map_get(&state->blocks, label);
        else if (!is_empty_range(label) && range_span(label) >= LARGEST_LISTED_RANGE)
            emit_range_test(g, value, label, map_get(&state->blocks, label));
    }
    LLVMValueRef instruction = LLVMBuildSwitch(g->builder, value, fallback, statement->statements.count);
    list_each(label, statement->statements) {
        if (!label->low || range_span(label) >= LARGEST_LISTED_RANGE) continue;
        for (Bits i = 0; i <= range_span(label); i++)
            LLVMAddCase(instruction, llvm_integer(LLVMTypeOf(value), label->low->integer + i),
                        map_get(&state->blocks, label));
    }
    block_enter_dead(g);
}

void emit_switch(Codegen *g, const Stmt *statement) {
    Frame *frame = g->frame;
    Switch state = {.scope = frame->cleanups};
    Switch *outer_switch = frame->current_switch;
    JumpTarget outer_break = frame->break_target;
    JumpTarget done = {block_create(g), frame->cleanups};
    list_each(label, statement->statements) map_put(g->arena, &state.blocks, label, block_create(g));
    emit_dispatch(g, statement, &state, done.block);
    frame->current_switch = &state;
    frame->break_target = done;
    emit_statement(g, statement->body);
    cleanup_pop_to(g, done.scope);
    frame->current_switch = outer_switch;
    frame->break_target = outer_break;
    block_enter(g, done.block);
}

void emit_case(Codegen *g, const Stmt *statement) {
    const Switch *state = g->frame->current_switch;
    lifetime_note_bypass(g, state->scope);
    block_enter(g, map_get(&state->blocks, statement));
}
