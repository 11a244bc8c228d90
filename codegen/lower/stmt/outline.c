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

// ---- What outlives the statement, in a block from the heap: the copies, and then the lengths ----

static Decl *kept_at(const Outlined *outlined, uint32_t index) {
    return index < outlined->copies.count ? outlined->copies.items[index]
                                          : outlined->lengths.items[index - outlined->copies.count];
}

static uint32_t kept_count(const Outlined *outlined) {
    return outlined->copies.count + outlined->lengths.count;
}

static LLVMValueRef rounded_up(Codegen *g, LLVMValueRef size, int64_t align) {
    return LLVMBuildAnd(g->builder, LLVMBuildAdd(g->builder, size, ir_i64(g, align - 1), ""),
                        ir_i64(g, -align), "");
}

static Place *allocate_kept(Codegen *g, const Outlined *outlined) {
    Place *places = arena_array(g->arena, Place, kept_count(outlined));
    LLVMValueRef size = ir_i64(g, 0);
    uint32_t align = POINTER_SIZE;
    for (uint32_t i = 0; i < kept_count(outlined); i++) {
        const Decl *variable = kept_at(outlined, i);
        places[i] = (Place){.pointer = rounded_up(g, size, decl_alignment(variable)),
                            .type = variable->type,
                            .align = decl_alignment(variable)};
        size = LLVMBuildAdd(g->builder, places[i].pointer, emit_size_of(g, variable->type), "");
        if (places[i].align > align) align = places[i].align;
    }
    LLVMValueRef block =
        ir_call(g, "aligned_alloc", g->ptr, VALUES(ir_i64(g, align), rounded_up(g, size, align)));
    for (uint32_t i = 0; i < kept_count(outlined); i++)
        places[i].pointer = emit_byte_offset(g, block, places[i].pointer);
    return places;
}

static void initialize_copy(Codegen *g, Place place, const Expr *initializer) {
    FullExpression full = full_expression_begin(g);
    if (type_is_variable_length(place.type))
        LLVMBuildMemCpy(g->builder, place.pointer, place.align, emit_place(g, initializer->left).pointer, 1,
                        emit_size_of(g, place.type));
    else
        emit_initialize(g, place, initializer);
    full_expression_end(g, full);
}

// Gives the places that the lengths had, for when the statement is over.
static Place *keep(Codegen *g, const Outlined *outlined) {
    Place *places = allocate_kept(g, outlined),
          *before = arena_array(g->arena, Place, outlined->lengths.count);
    list_each(copy, outlined->copies) initialize_copy(g, places[copy_index], copy->variable.initializer);
    list_each(length, outlined->lengths) {
        before[length_index] = variable_place(g, length);
        emit_store(g, places[outlined->copies.count + length_index], emit_load(g, before[length_index]));
    }
    for (uint32_t i = 0; i < kept_count(outlined); i++) local_bind(g, kept_at(outlined, i), places[i]);
    return before;
}

static void free_kept(Codegen *g, const Cleanup *cleanup) {
    ir_call(g, "free", g->void_type, VALUES(cleanup->place.pointer));
}

static void adopt_kept(Codegen *g, const Outlined *outlined) {
    cleanup_push(g, (Cleanup){.kind = CLEANUP_ON_EXIT,
                              .action = free_kept,
                              .place = variable_place(g, kept_at(outlined, 0))});
    list_each(copy, outlined->copies) {
        Place place = variable_place(g, copy);
        debug_declare_local(g, copy, place, 0);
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
    if (kept_count(statement->outlined)) adopt_kept(g, statement->outlined);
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
    const Place *lengths = kept_count(outlined) ? keep(g, outlined) : NULL;
    Outline outline = {0};
    LLVMValueRef function = emit_function(g, statement, &outline);
    LLVMValueRef record = ir_alloca(g, LLVMArrayType2(g->ptr, outline.shared.count), POINTER_SIZE);
    list_each(variable, outline.shared)
        ir_store(g, variable_place(g, variable).pointer,
                 ir_offset(g, record, (uint64_t)variable_index * POINTER_SIZE), POINTER_SIZE);
    for (uint32_t i = 0; lengths && i < outlined->lengths.count; i++)
        local_bind(g, outlined->lengths.items[i], lengths[i]);
    local_set(g, outlined->function, function);
    local_set(g, outlined->record, record);
    local_set(g, outlined->size, ir_i64(g, (int64_t)outline.shared.count * POINTER_SIZE));
    emit_full_expression(g, statement->value);
}
