// Coroutines, in the form that LLVM's passes split into a first part, a resuming and a destroying function.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/expr/expr.h"
#include "codegen/lower/symbol/symbol.h"

enum { FRAME_ALIGNMENT = 16, SUSPENSION_RESUMED = 0, SUSPENSION_DESTROYED = 1 };

typedef struct CoroutineFrame {
    const Coroutine *tree;
    LLVMValueRef identity;
    LLVMValueRef address;
    JumpTarget final_suspension;
    JumpTarget end; // of any part, once it has suspended or the frame is gone
} CoroutineFrame;

static LLVMValueRef no_token(Codegen *g) { return LLVMConstNull(LLVMTokenTypeInContext(g->context)); }

// For a slot that is used while there is no frame.
static void keep_on_stack(Codegen *g, LLVMValueRef slot) {
    if (slot && LLVMIsAAllocaInst(slot))
        ir_set_metadata(g, slot, "coro.outside.frame", LLVMMDNodeInContext2(g->context, NULL, 0));
}

static LLVMValueRef emit_full_value(Codegen *g, const Expr *expr) {
    FullExpression full = full_expression_begin(g);
    LLVMValueRef value = emit_value(g, expr);
    full_expression_end(g, full);
    return value;
}

static void emit_end(Codegen *g, bool is_unwinding) {
    ir_intrinsic(g, "llvm.coro.end", NULL,
                 VALUES(LLVMConstNull(g->ptr), LLVMConstInt(g->i1, is_unwinding, false), no_token(g)));
}

// ---- The frame ----

static void bind_size(Codegen *g, const Coroutine *tree) {
    local_set(g, tree->size, ir_intrinsic(g, "llvm.coro.size", g->i64, NULL, 0));
}

// The optimiser may find that the caller's stack serves.
static LLVMValueRef allocate_frame(Codegen *g, const CoroutineFrame *coroutine) {
    const Coroutine *tree = coroutine->tree;
    LLVMBasicBlockRef needed = block_create(g), spared = block_create(g);
    Merge merge = {.block = block_create(g)};
    emit_branch_on(g, ir_intrinsic(g, "llvm.coro.alloc", NULL, VALUES(coroutine->identity)), needed, spared);
    block_enter(g, needed);
    bind_size(g, tree);
    LLVMValueRef memory = emit_full_value(g, tree->allocation);
    if (tree->failure) {
        LLVMBasicBlockRef failed = block_create(g), allocated = block_create(g);
        emit_branch_on(g, LLVMBuildIsNull(g->builder, memory, ""), failed, allocated);
        block_enter(g, failed);
        emit_statement(g, tree->failure);
        block_enter(g, allocated);
    }
    merge_add(g, &merge, memory);
    block_enter(g, spared);
    merge_add(g, &merge, LLVMConstNull(g->ptr));
    return merge_finish(g, &merge, g->ptr);
}

static void free_frame(Codegen *g, const Cleanup *cleanup) {
    const CoroutineFrame *coroutine = cleanup->data;
    LLVMValueRef memory =
        ir_intrinsic(g, "llvm.coro.free", NULL, VALUES(coroutine->identity, coroutine->address));
    Merge check = null_check_begin(g, memory);
    local_set(g, coroutine->tree->frame, memory);
    bind_size(g, coroutine->tree);
    emit_full_expression(g, coroutine->tree->deallocation);
    null_check_end(g, &check, NULL);
}

static void fill_frame(Codegen *g, const CoroutineFrame *coroutine) {
    const Coroutine *tree = coroutine->tree;
    DeclList parameters = g->frame->decl->function->parameters;
    list_each(copy, tree->copies) {
        emit_declaration(g, copy);
        keep_on_stack(g, variable_place(g, parameters.items[copy_index]).pointer);
        local_bind(g, parameters.items[copy_index], variable_place(g, copy));
    }
    emit_declaration(g, tree->promise);
    LLVMSetOperand(coroutine->identity, 1, variable_place(g, tree->promise).pointer);
    if (tree->has_started) emit_declaration(g, tree->has_started);
}

// ---- The caller's result ----

// The cleanup's `value`, if set, says whether the body has begun. From then on the result may own the frame.
static void destroy_result(Codegen *g, const Cleanup *cleanup) {
    LLVMBasicBlockRef destroy = block_create(g), done = block_create(g);
    LLVMValueRef is_kept = cleanup->value
                               ? LLVMBuildIsNotNull(g->builder, ir_load(g, g->i8, cleanup->value, 1), "")
                               : LLVMConstNull(g->i1);
    emit_branch_on(g, is_kept, done, destroy);
    block_enter(g, destroy);
    emit_destroy(g, cleanup->place);
    block_enter(g, done);
}

static void build_result(Codegen *g, const Coroutine *tree) {
    if (tree->result && tree->result->type->kind == TYPE_VOID) {
        emit_full_expression(g, tree->result);
        return;
    }
    Place place = tree->holder ? local_create(g, tree->holder) : emit_result_place(g);
    keep_on_stack(g, place.pointer);
    FullExpression full = full_expression_begin(g);
    emit_initialize(g, place, tree->holder ? tree->holder->variable.initializer : tree->result);
    full_expression_end(g, full);
    if (!type_destructor(place.type) || !(tree->holder || tree->has_started)) return;
    LLVMValueRef has_started = tree->holder ? NULL : variable_place(g, tree->has_started).pointer;
    cleanup_push(
        g,
        (Cleanup){.kind = CLEANUP_ON_UNWIND, .action = destroy_result, .place = place, .value = has_started});
}

static void return_result(Codegen *g, const Coroutine *tree) {
    if (!tree->holder) {
        emit_return_instruction(g, NULL);
        return;
    }
    if (type_destructor(tree->holder->type))
        cleanup_push(g, cleanup_destroying(variable_place(g, tree->holder), CLEANUP_ALWAYS));
    emit_statement(g, tree->conversion);
}

// ---- The body ----

// An exception that leaves a resumed coroutine leaves it suspended at its end, with its frame intact.
static void unwind_out_of_body(Codegen *g, const Cleanup *cleanup) {
    (void)cleanup;
    LLVMBasicBlockRef first_part = block_create(g), resumed = block_create(g);
    emit_end(g, true);
    emit_branch_on(g, ir_intrinsic(g, "llvm.coro.is_in_ramp", NULL, NULL, 0), first_part, resumed);
    block_enter(g, resumed);
    emit_resume(g);
    block_enter(g, first_part);
}

void emit_coroutine(Codegen *g, const Stmt *statement) {
    Frame *frame = g->frame;
    if (g->target->is_device) {
        lowering_error(g, statement->location, "coroutines are not supported in %s", g->target->code_name);
        return;
    }
    g->has_coroutines = true;
    ir_mark(g, frame->function, "presplitcoroutine");
    LLVMValueRef null = LLVMConstNull(g->ptr);
    CoroutineFrame coroutine = {.tree = statement->coroutine, .end = {block_create(g), frame->cleanups}};
    coroutine.identity =
        ir_intrinsic(g, "llvm.coro.id", NULL, VALUES(ir_i32(g, FRAME_ALIGNMENT), null, null, null));
    coroutine.address =
        ir_intrinsic(g, "llvm.coro.begin", NULL, VALUES(coroutine.identity, allocate_frame(g, &coroutine)));
    cleanup_push(g, (Cleanup){.kind = CLEANUP_ALWAYS, .action = free_frame, .data = &coroutine});
    fill_frame(g, &coroutine);
    build_result(g, coroutine.tree);
    cleanup_push(g, (Cleanup){.kind = CLEANUP_ON_UNWIND, .action = unwind_out_of_body});

    coroutine.final_suspension = (JumpTarget){block_create(g), frame->cleanups};
    frame->coroutine = &coroutine;
    emit_statement(g, statement->body);
    block_enter(g, coroutine.final_suspension.block);
    emit_statement(g, coroutine.tree->final_suspension);
    emit_exit(g, coroutine.end);
    frame->coroutine = NULL;
    frame->cleanups = coroutine.end.scope;

    block_enter(g, coroutine.end.block);
    emit_end(g, false);
    return_result(g, coroutine.tree);
    cleanup_pop_to(g, coroutine.end.scope);
    keep_on_stack(g, frame->result.pointer);
    keep_on_stack(g, frame->exception);
    keep_on_stack(g, frame->selector);
}

void emit_coroutine_exit(Codegen *g) { emit_exit(g, g->frame->coroutine->final_suspension); }

// ---- Suspension ----

// Once await_suspend has been called, another thread may resume or destroy the coroutine. So the call gets a
// function of its own, none of whose slots can end up in the frame.
static LLVMValueRef suspending_function(Codegen *g, const Expr *await) {
    const Coroutine *tree = g->frame->coroutine->tree;
    const Decl *decl = g->frame->decl;
    LLVMTypeRef type =
        LLVMFunctionType(llvm_value_type(g, await->left->type), (LLVMTypeRef[]){g->ptr, g->ptr}, 2, false);
    LLVMValueRef function = global_helper_function(g, "await_suspend", type);
    function_add_features(g, decl, function);
    frame_begin(g, function);
    local_set(g, await->decl, LLVMGetParam(function, 0));
    local_set(g, tree->frame, LLVMGetParam(function, 1));
    LLVMValueRef value = emit_full_value(g, await->left);
    if (value && g->frame->is_reachable) LLVMBuildRet(g->builder, value);
    frame_end(g);
    return function;
}

static LLVMValueRef call_await_suspend(Codegen *g, const Expr *await) {
    TypeKind kind = await->left->type->kind;
    const char *name = kind == TYPE_VOID   ? "llvm.coro.await.suspend.void"
                       : kind == TYPE_BOOL ? "llvm.coro.await.suspend.bool"
                                           : "llvm.coro.await.suspend.handle";
    LLVMValueRef intrinsic = ir_declare_intrinsic(g, name, NULL, 0);
    LLVMValueRef arguments[] = {emit_load(g, variable_place(g, await->decl)), g->frame->coroutine->address,
                                suspending_function(g, await)};
    LLVMTypeRef type = LLVMGlobalGetValueType(intrinsic);
    if (!await->is_final) return emit_throwing_call(g, type, intrinsic, arguments, ARRAY_LENGTH(arguments));
    return LLVMBuildCall2(g->builder, type, intrinsic, arguments, ARRAY_LENGTH(arguments), "");
}

// As an exception would, this also undoes the initialisations that the suspension interrupted.
static void emit_destruction(Codegen *g) {
    Frame *frame = g->frame;
    Cleanup *start = frame->cleanups, *last_undoing = NULL;
    for (Cleanup *node = start; node != frame->coroutine->final_suspension.scope; node = node->outer)
        if (node->kind == CLEANUP_ON_UNWIND) last_undoing = node;
    while (last_undoing && frame->cleanups != last_undoing->outer) {
        const Cleanup *node = frame->cleanups;
        frame->cleanups = node->outer;
        if (node->kind < CLEANUP_CATCH) cleanup_run(g, node);
    }
    emit_exit(g, frame->coroutine->end);
    frame->cleanups = start;
}

void emit_await(Codegen *g, const Expr *await) {
    const CoroutineFrame *coroutine = g->frame->coroutine;
    LLVMBasicBlockRef resumed = block_create(g), destroyed = block_create(g);
    LLVMValueRef saved = ir_intrinsic(g, "llvm.coro.save", NULL, VALUES(LLVMConstNull(g->ptr)));
    LLVMValueRef answer = call_await_suspend(g, await);
    if (await->left->type->kind == TYPE_BOOL) {
        LLVMBasicBlockRef suspends = block_create(g);
        emit_branch_on(g, answer, suspends, resumed);
        block_enter(g, suspends);
    }
    LLVMValueRef outcome = ir_intrinsic(g, "llvm.coro.suspend", NULL,
                                        VALUES(saved, LLVMConstInt(g->i1, await->is_final, false)));
    LLVMValueRef choice = LLVMBuildSwitch(g->builder, outcome, coroutine->end.block, 2);
    LLVMAddCase(choice, LLVMConstInt(g->i8, SUSPENSION_RESUMED, false), resumed);
    LLVMAddCase(choice, LLVMConstInt(g->i8, SUSPENSION_DESTROYED, false), destroyed);
    block_enter(g, destroyed);
    emit_destruction(g);
    block_enter(g, resumed);
}

// ---- The builtins of <coroutine> ----

LLVMValueRef emit_coroutine_builtin(Codegen *g, const Expr *expr, LLVMValueRef *values) {
    if (g->target->is_device) {
        lowering_error(g, expr->location, "coroutines are not supported in %s", g->target->code_name);
        return expr->type->kind == TYPE_VOID ? NULL : LLVMConstNull(llvm_value_type(g, expr->type));
    }
    g->has_coroutines = true;
    if (expr->builtin == BUILTIN_COROUTINE_DONE) return ir_intrinsic(g, "llvm.coro.done", NULL, values, 1);
    if (expr->builtin == BUILTIN_COROUTINE_PROMISE)
        return ir_intrinsic(g, "llvm.coro.promise", NULL,
                            VALUES(values[0], values[1], LLVMConstInt(g->i1, !LLVMIsNull(values[2]), false)));
    LLVMValueRef intrinsic = ir_declare_intrinsic(
        g, expr->builtin == BUILTIN_COROUTINE_RESUME ? "llvm.coro.resume" : "llvm.coro.destroy", NULL, 0);
    return emit_throwing_call(g, LLVMGlobalGetValueType(intrinsic), intrinsic, values, 1);
}
