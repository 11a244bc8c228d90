// A statement as a function of its own, which other threads run. It reaches the variables around it through a
// record of their addresses, which grows as it first names each.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/symbol/symbol.h"

enum { POINTER_SIZE = 8 };

typedef struct Outline {
    LIST(const Decl *) shared;
    LLVMValueRef prologue_end; // where their addresses are loaded
} Outline;

static const Place *place_outside(const Frame *frame, const Decl *variable) {
    for (; frame->outline; frame = frame->outer) {
        const Place *place = map_get(&frame->outer->variables, variable);
        if (place) return place;
    }
    return NULL;
}

static void add_fact(Codegen *g, LLVMValueRef load, const char *name, uint64_t value) {
    LLVMMetadataRef operand = LLVMValueAsMetadata(ir_i64(g, (int64_t)value));
    ir_set_metadata(g, load, name, LLVMMDNodeInContext2(g->context, &operand, 1));
}

const Place *shared_place(Codegen *g, const Decl *variable) {
    const Place *outside = place_outside(g->frame, variable);
    if (!outside) return NULL;
    Outline *outline = g->frame->outline;
    LLVMBasicBlockRef current = LLVMGetInsertBlock(g->builder);
    LLVMMetadataRef location = LLVMGetCurrentDebugLocation2(g->builder);
    LLVMPositionBuilderBefore(g->builder, outline->prologue_end);
    Place place = *outside;
    LLVMValueRef record = LLVMGetParam(g->frame->function, 0);
    place.pointer = ir_load(g, g->ptr, ir_offset(g, record, (uint64_t)outline->shared.count * POINTER_SIZE),
                            POINTER_SIZE);
    if (!type_is_variable_length(place.type) && type_size(place.type)) {
        add_fact(g, place.pointer, "dereferenceable", type_size(place.type));
        add_fact(g, place.pointer, "align", place.align);
    }
    LLVMPositionBuilderAtEnd(g->builder, current);
    LLVMSetCurrentDebugLocation2(g->builder, location);
    list_push(g->arena, &outline->shared, variable);
    local_bind(g, variable, place);
    return map_get(&g->frame->variables, variable);
}

// ---- The copies, which outlive the statement in a block from the heap. The first is at its start ----

static void free_copies(Codegen *g, const Cleanup *cleanup) {
    ir_call(g, "free", g->void_type, VALUES(cleanup->place.pointer));
}

static void make_copies(Codegen *g, DeclList copies) {
    uint64_t *offsets = arena_array(g->arena, uint64_t, copies.count), size = 0, align = POINTER_SIZE;
    list_each(copy, copies) {
        offsets[copy_index] = aligned_up(size, decl_alignment(copy));
        size = offsets[copy_index] + type_size(copy->type);
        if (decl_alignment(copy) > align) align = decl_alignment(copy);
    }
    LLVMValueRef block =
        ir_call(g, "aligned_alloc", g->ptr,
                VALUES(ir_i64(g, (int64_t)align), ir_i64(g, (int64_t)aligned_up(size, align))));
    list_each(copy, copies) {
        Place place = place_at(ir_offset(g, block, offsets[copy_index]), copy->type);
        local_bind(g, copy, place);
        FullExpression full = full_expression_begin(g);
        emit_initialize(g, place, copy->variable.initializer);
        full_expression_end(g, full);
    }
}

static void adopt_copies(Codegen *g, DeclList copies) {
    list_each(copy, copies) {
        Place place = variable_place(g, copy);
        debug_declare_local(g, copy, place, 0);
        if (!copy_index)
            cleanup_push(g, (Cleanup){.kind = CLEANUP_ON_EXIT, .action = free_copies, .place = place});
        if (type_destructor(copy->type)) cleanup_push(g, cleanup_destroying(place, CLEANUP_ALWAYS));
    }
}

// ---- The function ----

static LLVMValueRef emit_function(Codegen *g, const Stmt *statement, Outline *outline) {
    const Decl *decl = g->frame->decl;
    const char *name = arena_format(g->arena, "%s._omp_fn", ir_name(g->frame->function));
    LLVMValueRef function =
        global_helper_function(g, name, LLVMFunctionType(g->void_type, &g->ptr, 1, false));
    function_add_features(g, decl, function);
    frame_begin(g, function);
    g->frame->decl = decl;
    g->frame->outline = outline;
    debug_begin_function(g);
    block_enter(g, block_create(g));
    outline->prologue_end = LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function));
    debug_move_to(g, statement->location);
    if (lowering_has_exceptions(g)) cleanup_push(g, (Cleanup){.kind = CLEANUP_TERMINATE});
    adopt_copies(g, statement->outlined->copies);
    emit_statement(g, statement->body);
    cleanup_pop_to(g, NULL);
    if (g->frame->is_reachable) LLVMBuildRetVoid(g->builder);
    block_enter_dead(g);
    emit_computed_branch(g);
    frame_end(g);
    return function;
}

void emit_outlined(Codegen *g, const Stmt *statement) {
    const Outlined *outlined = statement->outlined;
    if (outlined->copies.count) make_copies(g, outlined->copies);
    Outline outline = {0};
    LLVMValueRef function = emit_function(g, statement, &outline);
    LLVMValueRef record = ir_alloca(g, LLVMArrayType2(g->ptr, outline.shared.count), POINTER_SIZE);
    list_each(variable, outline.shared)
        ir_store(g, variable_place(g, variable).pointer,
                 ir_offset(g, record, (uint64_t)variable_index * POINTER_SIZE), POINTER_SIZE);
    local_set(g, outlined->function, function);
    local_set(g, outlined->record, record);
    local_set(g, outlined->size, ir_i64(g, (int64_t)outline.shared.count * POINTER_SIZE));
    emit_full_expression(g, statement->value);
}
