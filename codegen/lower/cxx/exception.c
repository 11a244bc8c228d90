// Throwing, catching, and the way of an exception through a function's cleanups.
//
// A landing pad and the blocks behind it are made when a call first needs them, and kept in the stack's
// nodes.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"

typedef struct Handler {
    const Stmt *statement;
    LLVMBasicBlockRef block;
} Handler;

typedef LIST(Handler) HandlerList;

bool lowering_has_exceptions(const Codegen *g) {
    return g->dialect->cplusplus && g->dialect->exceptions && !g->target->is_device;
}

static LLVMTypeRef caught_pair_type(Codegen *g) {
    return LLVMStructTypeInContext(g->context, (LLVMTypeRef[]){g->ptr, g->i32}, 2, false);
}

static LLVMValueRef begin_catch(Codegen *g) {
    LLVMValueRef exception = ir_load(g, g->ptr, g->frame->exception, 8);
    return ir_call(g, "__cxa_begin_catch", g->ptr, &exception, 1);
}

static void call_throwing(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef type = LLVMFunctionType(g->void_type, (LLVMTypeRef[]){g->ptr, g->ptr, g->ptr}, count, false);
    emit_throwing_call(g, type, ir_declare(g, name, type), arguments, count);
}

// ---- Unwinding ----

// [except.terminate]/2: on the way to std::terminate, nothing need be destroyed.
static Cleanup *next_on_unwind(const Cleanup *scope) {
    if (!scope) return NULL;
    return scope->handler && scope->handler->kind == CLEANUP_TERMINATE ? scope->handler : scope->on_unwind;
}

static LLVMValueRef filter_clause(Codegen *g, const TypeList *allowed) {
    ValueList types = {0};
    list_each(type, *allowed) list_push(g->arena, &types, type_info_address(g, type));
    return LLVMConstArray2(g->ptr, types.items, types.count);
}

static void add_clauses(Codegen *g, LLVMValueRef pad, const Cleanup *scope) {
    for (const Cleanup *node = scope->handler; node; node = node->outer ? node->outer->handler : NULL) {
        if (node->kind == CLEANUP_FILTER) {
            LLVMAddClause(pad, filter_clause(g, node->data));
            continue;
        }
        const HandlerList *handlers = node->data;
        for (uint32_t i = 0; !handlers || i < handlers->count; i++) {
            const Type *caught = handlers ? handlers->items[i].statement->caught : NULL;
            LLVMAddClause(pad, caught ? type_info_address(g, caught) : LLVMConstNull(g->ptr));
            if (!caught) return;
        }
    }
    LLVMSetCleanup(pad, true);
}

static void choose_handler(Codegen *g, const HandlerList *handlers) {
    LLVMValueRef selector = ir_load(g, g->i32, g->frame->selector, 4);
    list_each(handler, *handlers) {
        if (!handler.statement->caught) {
            emit_jump(g, handler.block);
            return;
        }
        LLVMValueRef type_info = type_info_address(g, handler.statement->caught);
        LLVMValueRef number = ir_intrinsic(g, "llvm.eh.typeid.for", g->ptr, &type_info, 1);
        LLVMBasicBlockRef next = block_create(g);
        emit_branch_on(g, LLVMBuildICmp(g->builder, LLVMIntEQ, selector, number, ""), handler.block, next);
        block_enter(g, next);
    }
}

// The selector is negative for an exception that the filter doesn't allow.
static void apply_filter(Codegen *g) {
    LLVMBasicBlockRef refused = block_create(g), allowed = block_create(g);
    LLVMValueRef selector = ir_load(g, g->i32, g->frame->selector, 4);
    emit_branch_on(g, LLVMBuildICmp(g->builder, LLVMIntSLT, selector, ir_i32(g, 0), ""), refused, allowed);
    block_enter(g, refused);
    LLVMValueRef exception = ir_load(g, g->ptr, g->frame->exception, 8);
    Cleanup *scope = g->frame->cleanups;
    g->frame->cleanups = NULL; // the handler may throw an allowed exception instead
    call_throwing(g, "__cxa_call_unexpected", &exception, 1);
    g->frame->cleanups = scope;
    emit_unreachable(g);
    block_enter(g, allowed);
}

static void unwind_through(Codegen *g, const Cleanup *node) {
    if (node->kind == CLEANUP_CATCH) {
        choose_handler(g, node->data);
    } else if (node->kind == CLEANUP_FILTER) {
        apply_filter(g);
    } else if (node->kind == CLEANUP_TERMINATE) {
        begin_catch(g); // so that the terminate handler can name the exception
        ir_call(g, "_ZSt9terminatev", g->void_type, NULL, 0);
        emit_unreachable(g);
    } else {
        cleanup_run(g, node);
    }
}

// Goes on in a new block, which it notes in `*known`; or jumps to the one noted before, and gives false.
static bool enter_once(Codegen *g, LLVMBasicBlockRef *known) {
    if (*known || !g->frame->is_reachable) {
        emit_jump(g, *known);
        return false;
    }
    *known = block_create(g);
    block_enter(g, *known);
    return true;
}

static void emit_unwinding(Codegen *g, Cleanup *node) {
    for (; node; node = next_on_unwind(node->outer)) {
        if (!enter_once(g, &node->unwind_block)) return;
        unwind_through(g, node);
    }
    emit_resume(g);
}

void emit_resume(Codegen *g) {
    Frame *frame = g->frame;
    if (!enter_once(g, &frame->resume_block)) return;
    LLVMValueRef exception = ir_load(g, g->ptr, frame->exception, 8);
    LLVMBuildResume(g->builder,
                    emit_pair(g, caught_pair_type(g), exception, ir_load(g, g->i32, frame->selector, 4)));
}

static void prepare_frame(Codegen *g) {
    Frame *frame = g->frame;
    LLVMTypeRef type = LLVMFunctionType(g->i32, NULL, 0, true);
    LLVMSetPersonalityFn(frame->function, ir_declare(g, "__gxx_personality_v0", type));
    frame->exception = ir_alloca(g, g->ptr, 8);
    frame->selector = ir_alloca(g, g->i32, 4);
    frame->cleanups = NULL;
    frame->terminate_scope = cleanup_push(g, (Cleanup){.kind = CLEANUP_TERMINATE});
}

static void emit_landing_pad(Codegen *g, Cleanup *node) {
    Frame *frame = g->frame;
    if (!frame->exception) prepare_frame(g);
    frame->cleanups = frame->terminate_scope; // a cleanup that throws in its turn ends the program
    node->landing_pad = block_create(g);
    LLVMPositionBuilderAtEnd(g->builder, node->landing_pad);
    LLVMValueRef pad = LLVMBuildLandingPad(g->builder, caught_pair_type(g), NULL, 0, "");
    add_clauses(g, pad, node);
    ir_store(g, LLVMBuildExtractValue(g->builder, pad, 0, ""), frame->exception, 8);
    ir_store(g, LLVMBuildExtractValue(g->builder, pad, 1, ""), frame->selector, 4);
    emit_unwinding(g, node);
}

LLVMBasicBlockRef current_landing_pad(Codegen *g) {
    Frame *frame = g->frame;
    Cleanup *scope = frame->cleanups;
    Cleanup *node = next_on_unwind(scope);
    if (!node || !frame->is_reachable || !lowering_has_exceptions(g)) return NULL;
    if (!node->landing_pad) {
        LLVMBasicBlockRef current = LLVMGetInsertBlock(g->builder);
        emit_landing_pad(g, node);
        LLVMPositionBuilderAtEnd(g->builder, current);
        frame->cleanups = scope;
        frame->is_reachable = true;
    }
    return node->landing_pad;
}

// ---- Throwing ----

static void emit_runtime_throw(Codegen *g, const char *name) {
    if (g->target->is_device) {
        emit_trap(g);
    } else {
        call_throwing(g, name, NULL, 0);
        emit_unreachable(g);
    }
}

void emit_runtime_throw_if(Codegen *g, LLVMValueRef condition, const char *name) {
    if (LLVMIsNull(condition)) return;
    LLVMBasicBlockRef fails = block_create(g);
    LLVMBasicBlockRef next = block_create(g);
    emit_branch_on(g, condition, fails, next);
    block_enter(g, fails);
    emit_runtime_throw(g, name);
    block_enter(g, next);
}

static void free_exception(Codegen *g, const Cleanup *cleanup) {
    LLVMValueRef exception = cleanup->place.pointer;
    ir_call(g, "__cxa_free_exception", g->void_type, &exception, 1);
}

void emit_throw(Codegen *g, const Expr *expr) {
    if (!expr->left || g->target->is_device) {
        emit_runtime_throw(g, "__cxa_rethrow");
        return;
    }
    Type *type = expr->left->type->unqualified;
    LLVMValueRef size = emit_size_of(g, type);
    Place object = place_at(ir_call(g, "__cxa_allocate_exception", g->ptr, &size, 1), type);
    Cleanup *mark = g->frame->cleanups;
    cleanup_push(
        g, (Cleanup){.kind = CLEANUP_ON_UNWIND, .action = free_exception, .place = object, .owner = &object});
    emit_initialize(g, object, expr->left);
    cleanup_cancel(g, mark, &object);
    const Decl *destructor = type_destructor(type);
    LLVMValueRef arguments[] = {object.pointer, type_info_address(g, type), LLVMConstNull(g->ptr)};
    if (destructor) arguments[2] = global_function(g, destructor);
    debug_move_to(g, expr->location);
    call_throwing(g, "__cxa_throw", arguments, ARRAY_LENGTH(arguments));
    emit_unreachable(g);
}

// ---- Catching ----

Cleanup *try_begin(Codegen *g, const Stmt *statement) {
    if (!lowering_has_exceptions(g)) return NULL;
    HandlerList *handlers = arena_new(g->arena, HandlerList);
    list_each(handler, statement->statements)
        list_push(g->arena, handlers, (Handler){handler, block_create(g)});
    return cleanup_push(g, (Cleanup){.kind = CLEANUP_CATCH, .data = handlers});
}

// This destroys the exception, and a class's destructor may throw.
static void end_catch(Codegen *g, const Cleanup *cleanup) {
    const Type *caught = cleanup->data;
    if (caught && caught->kind != TYPE_RECORD)
        ir_call(g, "__cxa_end_catch", g->void_type, NULL, 0);
    else
        call_throwing(g, "__cxa_end_catch", NULL, 0);
}

// For a pointer the library gives the converted value, and for anything else the address.
static void bind_exception(Codegen *g, const Stmt *handler, LLVMValueRef caught) {
    if (handler->caught->kind == TYPE_POINTER) {
        Place pointer = place_temporary(g, handler->caught);
        emit_store(g, pointer, caught);
        caught = pointer.pointer;
    }
    emit_store(g, local_create(g, handler->decl), caught);
}

static bool catches_by_copy(const Stmt *handler) {
    if (!handler->decl || !handler->body->statements.count) return false;
    const Stmt *first = handler->body->statements.items[0];
    return first->kind == STMT_VARIABLE && first->decl->type->kind == TYPE_RECORD;
}

// [except.handle]/7: the exception is caught only once the copy is made, and [except.terminate]/1: that may
// not throw. Gives the rest of the body.
static Stmt copy_exception(Codegen *g, const Stmt *handler) {
    Cleanup *mark = g->frame->cleanups;
    Stmt rest = *handler->body;
    LLVMValueRef exception = ir_load(g, g->ptr, g->frame->exception, 8);
    bind_exception(g, handler, ir_call(g, "__cxa_get_exception_ptr", g->ptr, &exception, 1));
    cleanup_push(g, (Cleanup){.kind = CLEANUP_TERMINATE, .owner = handler});
    emit_statement(g, rest.statements.items[0]);
    cleanup_cancel(g, mark, handler);
    ir_call(g, "__cxa_begin_catch", g->ptr, &exception, 1);
    rest.statements = (StmtList){.items = rest.statements.items + 1, .count = rest.statements.count - 1};
    return rest;
}

static void emit_handler(Codegen *g, const Stmt *handler, bool rethrows) {
    Cleanup *mark = g->frame->cleanups;
    debug_move_to(g, handler->location);
    Cleanup *ending =
        cleanup_push(g, (Cleanup){.kind = CLEANUP_ALWAYS, .action = end_catch, .data = handler->caught});
    if (catches_by_copy(handler)) {
        Stmt rest = copy_exception(g, handler);
        emit_statement(g, &rest);
    } else {
        LLVMValueRef caught = begin_catch(g);
        if (handler->decl) bind_exception(g, handler, caught);
        emit_statement(g, handler->body);
    }
    cleanup_pop_to(g, ending);
    if (rethrows && g->frame->is_reachable) emit_runtime_throw(g, "__cxa_rethrow");
    cleanup_pop_to(g, mark);
}

void try_end(Codegen *g, Cleanup *scope, bool rethrows) {
    if (!scope) return;
    const HandlerList *handlers = scope->data;
    LLVMBasicBlockRef done = block_create(g);
    cleanup_pop_to(g, scope->outer);
    list_each(handler, *handlers) {
        emit_jump(g, done);
        block_enter(g, handler.block);
        if (g->frame->is_reachable) emit_handler(g, handler.statement, rethrows);
    }
    block_enter(g, done);
}
