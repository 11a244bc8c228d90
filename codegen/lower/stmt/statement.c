// Statements, but for the jumps to labels and cases.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/expr/expr.h"

#include <llvm-c/DebugInfo.h>

// Whether a jump from outside can land within the statement.
static bool has_entry(const Stmt *statement, bool counts_cases) {
    if (!statement) return false;
    switch (statement->kind) {
    case STMT_LABEL: return true;
    case STMT_CASE: return counts_cases;
    case STMT_SWITCH: return has_entry(statement->body, false);
    case STMT_IF:
        return has_entry(statement->body, counts_cases) || has_entry(statement->otherwise, counts_cases);
    case STMT_LOOP:
    case STMT_DO: return has_entry(statement->body, counts_cases);
    case STMT_BLOCK:
        list_each(inner, statement->statements) if (has_entry(inner, counts_cases)) return true;
        return false;
    default: return false;
    }
}

void emit_full_expression(Codegen *g, const Expr *expr) {
    FullExpression full = full_expression_begin(g);
    emit_discarded(g, expr);
    full_expression_end(g, full);
}

typedef struct Branches {
    LLVMBasicBlockRef then;
    LLVMBasicBlockRef otherwise;
} Branches;

// Gives a block that comes after `block` and the end of the condition's temporaries.
static LLVMBasicBlockRef after_temporaries(Codegen *g, LLVMBasicBlockRef block, Cleanup *top, Cleanup *mark) {
    LLVMBasicBlockRef next = block_create(g);
    block_enter(g, block);
    g->frame->cleanups = top;
    cleanup_pop_to(g, mark);
    emit_jump(g, next);
    return next;
}

// Gives two new blocks, of which the condition goes to one.
static Branches emit_condition(Codegen *g, const Expr *condition) {
    Branches branches = {block_create(g), block_create(g)};
    if (!g->frame->is_reachable) return branches;
    FullExpression full = full_expression_begin(g);
    debug_move_to(g, condition->location);
    emit_branch(g, condition, branches.then, branches.otherwise);
    Cleanup *top = g->frame->cleanups;
    if (top != full.mark) {
        branches.then = after_temporaries(g, branches.then, top, full.mark);
        branches.otherwise = after_temporaries(g, branches.otherwise, top, full.mark);
    }
    full_expression_end(g, full);
    return branches;
}

static void emit_if(Codegen *g, const Stmt *statement) {
    Branches branches = emit_condition(g, statement->value);
    block_enter(g, branches.then);
    emit_statement(g, statement->body);
    LLVMBasicBlockRef done = branches.otherwise;
    if (statement->otherwise) {
        done = block_create(g);
        emit_jump(g, done);
        block_enter(g, branches.otherwise);
        emit_statement(g, statement->otherwise);
    }
    block_enter(g, done);
}

static LLVMMetadataRef loop_hint(Codegen *g, const char *name, LLVMValueRef value) {
    LLVMMetadataRef parts[] = {ir_metadata_string(g, name), value ? LLVMValueAsMetadata(value) : NULL};
    return LLVMMDNodeInContext2(g->context, parts, value ? 2 : 1);
}

static LLVMMetadataRef unroll_hint(Codegen *g, int32_t unroll) {
    if (unroll == UNROLL_FULLY) return loop_hint(g, "llvm.loop.unroll.enable", NULL);
    if (unroll == 1) return loop_hint(g, "llvm.loop.unroll.disable", NULL);
    return loop_hint(g, "llvm.loop.unroll.count", ir_i32(g, unroll));
}

// C17 6.8.5p6: a loop whose condition is no constant may be taken to end.
static void emit_back_edge(Codegen *g, const Stmt *loop, LLVMBasicBlockRef head, bool must_end) {
    LLVMBasicBlockRef latch = emit_jump(g, head);
    if (!latch || !g->settings.optimizes || (!must_end && loop->unroll == UNROLL_DEFAULT)) return;
    LLVMMetadataRef self = LLVMTemporaryMDNode(g->context, NULL, 0);
    LLVMMetadataRef parts[4] = {self};
    size_t count = 1;
    if (must_end) parts[count++] = loop_hint(g, "llvm.loop.mustprogress", NULL);
    if (loop->unroll != UNROLL_DEFAULT) parts[count++] = unroll_hint(g, loop->unroll);
    if (loop->is_simd) parts[count++] = loop_hint(g, "llvm.loop.vectorize.enable", LLVMConstAllOnes(g->i1));
    LLVMMetadataRef node = LLVMMDNodeInContext2(g->context, parts, count);
    LLVMMetadataReplaceAllUsesWith(self, node);
    ir_set_metadata(g, LLVMGetBasicBlockTerminator(latch), "llvm.loop", node);
}

static bool is_jumped_to(LLVMBasicBlockRef block) { return LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); }

static void emit_loop_body(Codegen *g, const Stmt *loop, JumpTarget done) {
    Frame *frame = g->frame;
    JumpTarget outer_break = frame->break_target;
    JumpTarget outer_continue = frame->continue_target;
    frame->break_target = done;
    frame->continue_target = (JumpTarget){block_create(g), frame->cleanups};
    emit_statement(g, loop->body);
    if (is_jumped_to(frame->continue_target.block)) block_enter(g, frame->continue_target.block);
    frame->break_target = outer_break;
    frame->continue_target = outer_continue;
}

static void emit_loop(Codegen *g, const Stmt *loop) {
    Frame *frame = g->frame;
    LLVMBasicBlockRef head = block_create(g);
    JumpTarget done = {NULL, frame->cleanups};
    bool must_end = false;
    block_enter_reachable(g, head);
    if (loop->decl) emit_declaration(g, loop->decl);
    if (loop->value) {
        Branches branches = emit_condition(g, loop->value);
        must_end = is_jumped_to(branches.otherwise);
        done.block = branches.otherwise;
        if (frame->cleanups != done.scope) {
            done.block = block_create(g);
            block_enter(g, branches.otherwise);
            emit_exit(g, done);
        }
        block_enter(g, branches.then);
    } else {
        done.block = block_create(g);
    }
    emit_loop_body(g, loop, done);
    if (loop->step && frame->is_reachable) {
        debug_move_to(g, loop->step->location);
        emit_full_expression(g, loop->step);
    }
    cleanup_pop_to(g, done.scope);
    debug_move_to(g, loop->location);
    emit_back_edge(g, loop, head, must_end);
    block_enter(g, done.block);
}

static bool is_false(const Expr *condition) {
    while (condition->kind == EXPR_CONVERT) condition = condition->left;
    return condition->kind == EXPR_INTEGER && !condition->integer;
}

static void emit_do(Codegen *g, const Stmt *loop) {
    JumpTarget done = {block_create(g), g->frame->cleanups};
    // Macros make `do ... while (0)` the commonest kind, and it needs no blocks.
    if (is_false(loop->value)) {
        emit_loop_body(g, loop, done);
        if (is_jumped_to(done.block)) block_enter(g, done.block);
        return;
    }
    LLVMBasicBlockRef head = block_create(g);
    block_enter_reachable(g, head);
    emit_loop_body(g, loop, done);
    Branches branches = emit_condition(g, loop->value);
    block_enter(g, branches.then);
    emit_back_edge(g, loop, head, is_jumped_to(branches.otherwise));
    block_enter(g, branches.otherwise);
    block_enter(g, done.block);
}

static void emit_return(Codegen *g, const Stmt *statement) {
    Frame *frame = g->frame;
    const Expr *value = frame->result_variable ? NULL : statement->value;
    Type *type = frame->signature->result.type;
    FullExpression full = full_expression_begin(g);
    LLVMValueRef result = NULL;
    if (value && (type->kind == TYPE_VOID || value->type->kind == TYPE_VOID)) {
        emit_discarded(g, value);
    } else if (value && is_built_in_place(type)) {
        emit_initialize(g, emit_result_place(g), value);
        note_result_built(g);
    } else if (value) {
        result = type_is_reference(type) ? emit_place(g, value).pointer : emit_value(g, value);
    }
    full_expression_end(g, full);
    debug_move_to(g, statement->location);
    if (!frame->cleanups || !frame->cleanups->on_exit) {
        emit_return_instruction(g, result);
        return;
    }
    if (result) emit_store(g, emit_result_place(g), result);
    if (!frame->return_block) frame->return_block = block_create(g);
    emit_exit(g, (JumpTarget){frame->return_block, NULL});
}

void emit_statements(Codegen *g, StmtList statements) {
    list_each(statement, statements) emit_statement(g, statement);
}

static void emit_block(Codegen *g, const Stmt *block) {
    Frame *frame = g->frame;
    Cleanup *mark = frame->cleanups;
    const Decl *result_variable = frame->result_variable;
    DebugScope outer = debug_begin_block(g, block);
    emit_statements(g, block->statements);
    debug_move_to(g, block->end);
    cleanup_pop_to(g, mark);
    debug_end_block(g, outer);
    frame->result_variable = result_variable;
}

static void emit_try(Codegen *g, const Stmt *statement) {
    Cleanup *scope = try_begin(g, statement);
    guard_result(g);
    emit_statement(g, statement->body);
    try_end(g, scope, false);
}

static void emit_asm(Codegen *g, const Stmt *statement) {
    FullExpression full = full_expression_begin(g);
    g->target->emit_asm(g, statement);
    full_expression_end(g, full);
}

void emit_statement(Codegen *g, const Stmt *statement) {
    if (!statement || (!g->frame->is_reachable && !has_entry(statement, true))) return;
    if (statement->kind != STMT_BLOCK) debug_move_to(g, statement->location);
    switch (statement->kind) {
    case STMT_EXPRESSION: emit_full_expression(g, statement->value); break;
    case STMT_VARIABLE: emit_declaration(g, statement->decl); break;
    case STMT_BLOCK: emit_block(g, statement); break;
    case STMT_IF: emit_if(g, statement); break;
    case STMT_LOOP: emit_loop(g, statement); break;
    case STMT_DO: emit_do(g, statement); break;
    case STMT_SWITCH: emit_switch(g, statement); break;
    case STMT_CASE: emit_case(g, statement); break;
    case STMT_LABEL: emit_label(g, statement->decl); break;
    case STMT_GOTO: emit_goto(g, statement); break;
    case STMT_BREAK: emit_exit(g, g->frame->break_target); break;
    case STMT_CONTINUE: emit_exit(g, g->frame->continue_target); break;
    case STMT_RETURN:
        if (g->frame->coroutine)
            emit_coroutine_exit(g);
        else
            emit_return(g, statement);
        break;
    case STMT_COROUTINE: emit_coroutine(g, statement); break;
    case STMT_OUTLINED: emit_outlined(g, statement); break;
    case STMT_TRY: emit_try(g, statement); break;
    case STMT_ASM: emit_asm(g, statement); break;
    case STMT_CATCH: internal_error(g->unit, statement->location, "a handler outside its try block");
    }
}
