// The start and the end of a function's body.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"

Place emit_result_place(Codegen *g) {
    Frame *frame = g->frame;
    if (!frame->result.pointer) {
        frame->result = place_temporary(g, frame->signature->result.type->unqualified);
        frame->result.may_alias = true;
    }
    return frame->result;
}

static bool may_lose_result(Codegen *g, const Decl *function) {
    const Stmt *body = function->function->body;
    if (!type_destructor(function->type->base) || (body && body->kind == STMT_COROUTINE)) return false;
    list_each(use, function->function->uses) {
        if (use.decl->function->kind == FUNCTION_DESTRUCTOR && function_may_throw(g, use.decl)) return true;
    }
    return false;
}

void guard_result(Codegen *g) {
    if (!g->frame->result_flag) return;
    Cleanup cleanup = cleanup_destroying(emit_result_place(g), CLEANUP_ON_UNWIND);
    cleanup.flag = g->frame->result_flag;
    cleanup_push(g, cleanup);
}

void note_result_built(Codegen *g) {
    if (g->frame->result_flag) emit_set_flag(g, g->frame->result_flag, true);
}

static void return_pieces(Codegen *g, const Passing *result) {
    LLVMValueRef pieces[2];
    passing_load_pieces(g, result, emit_result_place(g), pieces);
    bool is_pair = passing_piece_count(result) == 2;
    LLVMBuildRet(g->builder,
                 is_pair ? emit_pair(g, passing_result_type(g, result), pieces[0], pieces[1]) : pieces[0]);
}

void emit_return_instruction(Codegen *g, LLVMValueRef value) {
    const Passing *result = &g->frame->signature->result;
    if (!g->frame->is_reachable) return;
    if (value && result->kind != PASS_VALUE) emit_store(g, emit_result_place(g), value);
    if (result->kind == PASS_VALUE)
        LLVMBuildRet(g->builder, value ? value : emit_load(g, emit_result_place(g)));
    else if (result->kind == PASS_PIECES)
        return_pieces(g, result);
    else
        LLVMBuildRetVoid(g->builder);
    block_enter_dead(g);
}

static Place receive_in_memory(Codegen *g, const Decl *parameter, LLVMValueRef address) {
    Place received = {.pointer = address, .type = parameter->type, .align = type_alignment(parameter->type)};
    bool must_stay =
        parameter->type->kind == TYPE_RECORD && parameter->type->decl->record->is_passed_in_memory;
    if (must_stay || decl_alignment(parameter) <= received.align) {
        local_bind(g, parameter, received);
        return received;
    }
    Place place = local_create(g, parameter);
    emit_copy(g, place, received);
    return place;
}

static Place receive_parameter(Codegen *g, const Decl *parameter, const Passing *passing) {
    LLVMValueRef pieces[2] = {0};
    for (unsigned i = 0; i < passing_piece_count(passing); i++)
        pieces[i] = LLVMGetParam(g->frame->function, passing->index + i);
    if (passing->kind == PASS_COPY || passing->kind == PASS_ADDRESS)
        return receive_in_memory(g, parameter, pieces[0]);
    Place place = local_create(g, parameter);
    if (passing->kind == PASS_PIECES) passing_store_pieces(g, passing, place, pieces);
    if (passing->kind != PASS_VALUE) return place;
    // Without a prototype, a narrow parameter arrives promoted.
    bool is_promoted = LLVMTypeOf(pieces[0]) != llvm_value_type(g, parameter->type);
    emit_store(g, place,
               is_promoted ? emit_convert(g, pieces[0], passing->type, parameter->type) : pieces[0]);
    return place;
}

// `this` and references never change, so only a debugger or a second frame needs them in memory.
static void receive(Codegen *g, const Decl *parameter, const Passing *passing, unsigned position) {
    const Function *function = g->frame->decl->function;
    bool is_fixed = parameter == function->this_parameter || type_is_reference(parameter->type);
    if (is_fixed && passing->kind == PASS_VALUE && g->settings.debug != DEBUG_FULL &&
        !function->has_other_frames)
        map_put(g->arena, &g->frame->fixed_addresses, parameter,
                LLVMGetParam(g->frame->function, passing->index));
    else
        debug_declare_local(g, parameter, receive_parameter(g, parameter, passing), position);
}

static void receive_parameters(Codegen *g, const Decl *decl) {
    Frame *frame = g->frame;
    const Function *function = decl->function;
    const Passing *next = frame->signature->parameters;
    unsigned position = 0;
    if (frame->signature->result.kind == PASS_ADDRESS) {
        Type *type = frame->signature->result.type->unqualified;
        frame->result =
            (Place){.pointer = LLVMGetParam(frame->function, 0), .type = type, .align = type_alignment(type)};
    }
    if (function_has_this(decl)) {
        const Decl *self = function->this_parameter;
        frame->self = LLVMGetParam(frame->function, next->index);
        if (self) receive(g, self, next, ++position);
        next++;
    }
    if (function_takes_vtt(decl, frame->variant)) frame->vtt = LLVMGetParam(frame->function, next++->index);
    list_each(parameter, function->parameters) receive(g, parameter, next++, ++position);
}

// Reaching the end gives zero: `main` must, and any other program that does so is better off for it.
static void emit_end(Codegen *g) {
    Frame *frame = g->frame;
    const Passing *result = &frame->signature->result;
    LLVMValueRef zero = result->kind == PASS_VALUE ? LLVMConstNull(llvm_value_type(g, result->type)) : NULL;
    cleanup_pop_to(g, NULL);
    emit_return_instruction(g, zero);
    if (frame->return_block) {
        block_enter(g, frame->return_block);
        emit_return_instruction(g, NULL);
    }
    emit_computed_branch(g);
}

void emit_function_body(Codegen *g, const Decl *decl, Variant variant, LLVMValueRef function,
                        const Signature *signature) {
    FunctionKind kind = decl->function->kind;
    frame_begin(g, function);
    g->frame->decl = decl;
    g->frame->variant = variant;
    g->frame->signature = signature;
    debug_begin_function(g);
    receive_parameters(g, decl);
    debug_end_prologue(g);
    bool promises = decl->function->is_noexcept || decl->type->count & FUNCTION_NOEXCEPT;
    if (promises && lowering_has_exceptions(g)) cleanup_push(g, (Cleanup){.kind = CLEANUP_TERMINATE});
    if (decl->function->allowed_exceptions.count && lowering_has_exceptions(g))
        cleanup_push(g, (Cleanup){.kind = CLEANUP_FILTER, .data = &decl->function->allowed_exceptions});
    if (may_lose_result(g, decl)) g->frame->result_flag = emit_flag_slot(g);
    guard_result(g);
    if (signature->is_kernel && g->target->emit_kernel_body)
        g->target->emit_kernel_body(g, decl);
    else if (kind == FUNCTION_CONSTRUCTOR || kind == FUNCTION_DESTRUCTOR)
        emit_special_member_body(g);
    else
        emit_statement(g, decl->function->body);
    emit_end(g);

    frame_end(g);
}
