// Automatic variables and temporaries.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/expr/expr.h"
#include "codegen/lower/symbol/symbol.h"

// The System V ABI gives an array of this size or more this alignment.
enum { LARGE_ARRAY = 16 };

void local_bind(Codegen *g, const Decl *variable, Place place) {

    map_put(g->arena, &g->frame->variables, variable, arena_copy(g->arena, &place, sizeof place));
}

Place local_create(Codegen *g, const Decl *variable) {
    Place place = {.type = variable->type, .align = decl_alignment(variable)};
    bool is_large = place.type->kind == TYPE_ARRAY && type_size(place.type) >= LARGE_ARRAY;
    if (is_large && place.align < LARGE_ARRAY) place.align = LARGE_ARRAY;
    place.pointer = ir_alloca(g, llvm_memory_type(g, place.type), place.align);
    local_bind(g, variable, place);
    return place;
}

void local_set(Codegen *g, const Decl *variable, LLVMValueRef value) {
    emit_store(g, local_create(g, variable), value);
}

// A lambda or a local class may use the value of its function's constant without capturing it.
static Place constant_copy(Codegen *g, const Decl *variable) {
    uint32_t align = decl_alignment(variable);
    LLVMValueRef contents = constant_in_memory(g, variable->variable.value, variable->type);
    return (Place){.pointer = global_constant(g, contents, align), .type = variable->type, .align = align};
}

Place variable_place(Codegen *g, const Decl *variable) {
    if (variable->variable.storage != STORAGE_AUTOMATIC) return static_variable_place(g, variable);
    const Place *known = map_get(&g->frame->variables, variable);
    if (!known && g->frame->outline) known = shared_place(g, variable);
    if (known) return *known;
    LLVMValueRef address = map_get(&g->frame->fixed_addresses, variable);
    if (address) {
        Place copy = place_temporary(g, variable->type);
        emit_store(g, copy, address);
        return copy;
    }
    if (variable->variable.value && variable->parent != g->frame->decl) return constant_copy(g, variable);
    return local_create(g, variable);
}

static void restore_stack(Codegen *g, const Cleanup *cleanup) {
    LLVMValueRef saved = ir_load(g, g->ptr, cleanup->value, 8);
    ir_intrinsic(g, "llvm.stackrestore", g->ptr, &saved, 1);
}

static Place create_variable_length_array(Codegen *g, const Decl *variable) {
    LLVMValueRef saved = ir_alloca(g, g->ptr, 8);
    ir_store(g, ir_intrinsic(g, "llvm.stacksave", g->ptr, NULL, 0), saved, 8);
    cleanup_push(g, (Cleanup){.kind = CLEANUP_ON_EXIT, .action = restore_stack, .value = saved});
    uint32_t align = decl_alignment(variable);
    Place place = {.type = variable->type, .align = align < LARGE_ARRAY ? LARGE_ARRAY : align};
    place.pointer = LLVMBuildArrayAlloca(g->builder, g->i8, emit_size_of(g, variable->type), "");
    LLVMSetAlignment(place.pointer, place.align);
    local_bind(g, variable, place);
    return place;
}

static bool lives_in_result(Codegen *g, const Decl *variable) {
    const Frame *frame = g->frame;
    return variable->variable.is_result && !frame->result_variable && variable->type->kind == TYPE_RECORD &&
           frame->signature && frame->signature->result.kind == PASS_ADDRESS &&
           frame->result.type->unqualified == variable->type->unqualified &&
           decl_alignment(variable) <= frame->result.align &&
           !(variable->values && variable->values->cleanup);
}

static Place allocate_variable(Codegen *g, const Decl *variable) {
    Frame *frame = g->frame;
    if (type_is_variable_length(variable->type)) return create_variable_length_array(g, variable);
    if (lives_in_result(g, variable)) {
        frame->result_variable = variable;
        local_bind(g, variable, frame->result);
        return frame->result;
    }
    Place place = local_create(g, variable);
    lifetime_begin(g, place, false);
    return place;
}

static void call_cleanup_function(Codegen *g, const Cleanup *cleanup) {
    LLVMValueRef address = cleanup->place.pointer;
    emit_direct_call(g, cleanup->data, VARIANT_COMPLETE, &address);
}

static void initialize_variable(Codegen *g, const Decl *variable, Place place) {
    const Constant *value = variable->variable.value;
    if (value && !is_built_in_place(variable->type))
        emit_store(g, place, constant_as_value(g, value, variable->type));
    else if (value)
        emit_copy(g, place, constant_copy(g, variable));
    else if (variable->variable.initializer)
        emit_initialize(g, place, variable->variable.initializer);
}

static Cleanup *push_destructor(Codegen *g, Place place, bool is_extended) {
    Cleanup cleanup = cleanup_destroying(place, CLEANUP_ALWAYS);
    cleanup.flag = g->frame->conditional_depth ? emit_flag_slot(g) : NULL;
    cleanup.is_extended = is_extended;
    if (cleanup.flag) emit_set_flag(g, cleanup.flag, true);
    return cleanup_push(g, cleanup);
}

void emit_declaration(Codegen *g, const Decl *variable) {
    Frame *frame = g->frame;
    if (variable->variable.storage != STORAGE_AUTOMATIC) {
        emit_local_static(g, variable);
        return;
    }
    Place place = allocate_variable(g, variable);
    debug_declare_local(g, variable, place, 0);
    FullExpression full = full_expression_begin(g);
    initialize_variable(g, variable, place);
    if (type_destructor(variable->type))
        push_destructor(g, place, true)->is_result = frame->result_variable == variable;
    full_expression_end(g, full);
    if (variable->values && variable->values->cleanup)
        cleanup_push(
            g, (Cleanup){.action = call_cleanup_function, .place = place, .data = variable->values->cleanup});
}

// A default argument is one tree with many uses, so each evaluation gets a slot of its own.
Place emit_temporary(Codegen *g, const Expr *temporary) {
    const Decl *variable = temporary->decl;
    if (variable->variable.storage != STORAGE_AUTOMATIC) {
        emit_static_initialization(g, variable);
        return static_variable_storage(g, variable);
    }
    Place place = local_create(g, variable);
    // C's compound literals outlive their statements in too many programs to be given a lifetime.
    if (g->dialect->cplusplus) lifetime_begin(g, place, temporary->is_extended);
    initialize_variable(g, variable, place);
    if (type_destructor(variable->type)) push_destructor(g, place, temporary->is_extended);
    return place;
}

LLVMValueRef emit_argument(Codegen *g, const Expr *argument) {
    if (argument->category != PRVALUE) return emit_place(g, argument).pointer;
    if (!is_built_in_place(argument->type)) return emit_value(g, argument);
    Place place = place_temporary(g, argument->type->unqualified);
    lifetime_begin(g, place, false);
    emit_initialize(g, place, argument);
    if (type_destructor(place.type)) push_destructor(g, place, false);
    return place.pointer;
}
