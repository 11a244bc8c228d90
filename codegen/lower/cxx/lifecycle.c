// Calling constructors and destructors, and what theirs do besides running their bodies.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/debug/debug.h"

bool function_takes_vtt(const Decl *function, Variant variant) {
    return variant == VARIANT_BASE && function->parent->record->virtual_bases.count;
}

static Variant variant_for(Place object) { return object.is_base ? VARIANT_BASE : VARIANT_COMPLETE; }

void emit_construct(Codegen *g, Place place, const Expr *expr) {
    if (expr->zeroes_first) emit_zero(g, place);
    if (!expr->decl) return;
    ValueList values = {0};
    list_push(g->arena, &values, place.pointer);
    if (function_takes_vtt(expr->decl, variant_for(place))) list_push(g->arena, &values, g->frame->base_vtt);
    emit_call_with(g, expr->decl, variant_for(place), &values, expr->arguments);
}

static void call_destructor(Codegen *g, Place object, LLVMValueRef vtt) {
    emit_direct_call(g, type_destructor(object.type), variant_for(object),
                     (LLVMValueRef[]){object.pointer, vtt});
}

static void destroy_remaining(Codegen *g, const Cleanup *cleanup) {
    emit_destroy_elements(g, cleanup->place, cleanup->value);
}

void emit_destroy_elements(Codegen *g, Place first, LLVMValueRef count) {
    Type *element = type_element(first.type);
    if (element != first.type) {
        LLVMValueRef row =
            LLVMBuildUDiv(g->builder, emit_size_of(g, first.type), emit_size_of(g, element), "");
        count = LLVMBuildMul(g->builder, count, row, "");
        first.type = element;
    }
    LLVMValueRef last = LLVMBuildSub(g->builder, count, ir_i64(g, 1), "");
    CountedLoop loop = counted_loop_begin(g, ir_i64(g, 0), count);
    LLVMValueRef index = LLVMBuildSub(g->builder, last, loop.index, "");
    Cleanup *mark = g->frame->cleanups;
    cleanup_push(
        g, (Cleanup){.kind = CLEANUP_ON_UNWIND, .action = destroy_remaining, .place = first, .value = index});
    call_destructor(g, place_element(g, first, index), NULL);
    cleanup_pop_to(g, mark);
    counted_loop_end(g, &loop);
}

void emit_destroy(Codegen *g, Place place) {
    if (place.type->kind == TYPE_ARRAY)
        emit_destroy_elements(g, place, ir_i64(g, 1));
    else
        call_destructor(g, place, NULL);
}

// For a base, the cleanup's `value` is its VTT.
static void destroy(Codegen *g, const Cleanup *cleanup) {
    if (cleanup->place.is_base)
        call_destructor(g, cleanup->place, cleanup->value);
    else
        emit_destroy(g, cleanup->place);
}

Cleanup cleanup_destroying(Place place, CleanupKind kind) {
    return (Cleanup){.kind = kind, .action = destroy, .place = place};
}

// ---- Within a constructor or a destructor ----

typedef struct Subobject {
    Place place;
    LLVMValueRef vtt; // for a base that takes one
} Subobject;

static Subobject base_subobject(Codegen *g, Place object, const Base *base) {
    Subobject part = {.place = place_base(g, object, base)};
    part.place.is_base = true;
    if (!base->record->record->virtual_bases.count) return part;
    const Decl *record = object.type->decl;
    int64_t index = vtable_sub_vtt_index(g->vtables, record, base);
    part.vtt = emit_byte_offset(g, g->frame->vtt ? g->frame->vtt : vtable_vtt_address(g, record),
                                ir_i64(g, 8 * index));
    return part;
}

static Subobject field_subobject(Codegen *g, Place object, const Decl *field) {
    if (field->parent != object.type->decl)
        object = field_subobject(g, object, anonymous_holder(field->parent)).place;
    return (Subobject){.place = place_field(g, object, field)};
}

// The anonymous struct or union that the field is, or null.
static const Record *anonymous_record(const Decl *field) {
    const Record *record = field && field->type->kind == TYPE_RECORD ? field->type->decl->record : NULL;
    return record && record->is_anonymous ? record : NULL;
}

static void push_destruction(Codegen *g, Subobject part, CleanupKind kind) {
    if (!type_destructor(part.place.type)) return;
    Cleanup cleanup = cleanup_destroying(part.place, kind);
    cleanup.value = part.vtt;
    cleanup.is_extended = true;
    cleanup_push(g, cleanup);
}

static void run_initializer(Codegen *g, Place object, const MemberInitializer *initializer) {
    const Record *anonymous = anonymous_record(initializer->field);
    if (anonymous && initializer->value->kind == EXPR_AGGREGATE) {
        list_each(element, initializer->value->aggregate->elements) run_initializer(
            g, object,
            &(MemberInitializer){.field = anonymous->fields.items[element.index], .value = element.value});
        return;
    }
    Subobject part = {.place = object, .vtt = g->frame->vtt};
    if (initializer->base) part = base_subobject(g, object, initializer->base);
    if (initializer->field) part = field_subobject(g, object, initializer->field);
    g->frame->base_vtt = part.vtt;
    FullExpression full = full_expression_begin(g);
    if (initializer->value) {
        debug_move_to(g, initializer->value->location);
        emit_initialize(g, part.place, initializer->value);
    }
    if (lowering_has_exceptions(g) && !anonymous) push_destruction(g, part, CLEANUP_ON_UNWIND);
    full_expression_end(g, full);
}

// A base's arguments may convert `this` to a virtual base, which takes a vtable to find.
static bool may_need_vtable(const Record *record, const MemberInitializer *initializer) {
    const Expr *value = initializer->value;
    return record->virtual_bases.count && value && (value->kind != EXPR_CONSTRUCT || value->arguments.count);
}

static void emit_initializers(Codegen *g, Place object) {
    const Function *constructor = g->frame->decl->function;
    bool has_vtable_pointers = false;
    list_each(initializer, constructor->initializers) {
        if (initializer.base && initializer.base->is_virtual && g->frame->variant == VARIANT_BASE) continue;
        if (initializer.base ? may_need_vtable(object.type->decl->record, &initializer)
                             : initializer.field && !has_vtable_pointers)
            emit_vtable_pointers(g, object);
        has_vtable_pointers = !initializer.base;
        run_initializer(g, object, &initializer);
    }
    if (!has_vtable_pointers) emit_vtable_pointers(g, object);
}

// Whether anything could tell that the object's dynamic type changes as its destructor begins.
static bool may_observe_vtable(const Decl *destructor) {
    const Stmt *body = destructor->function->body;
    list_each(field, destructor->parent->record->fields) if (type_destructor(field->type)) return true;
    return body->kind != STMT_BLOCK || body->statements.count;
}

static void push_subobject_destructions(Codegen *g, Place object) {
    const Record *record = object.type->decl->record;
    if (may_observe_vtable(g->frame->decl)) emit_vtable_pointers(g, object);
    // [special]/5: an abstract class is never the whole object, and need not be able to destroy these.
    if (g->frame->variant == VARIANT_COMPLETE && !record->is_abstract)
        for (uint32_t i = 0; i < record->virtual_bases.count; i++)
            push_destruction(g, base_subobject(g, object, &record->virtual_bases.items[i]), CLEANUP_ALWAYS);
    for (uint32_t i = 0; i < record->bases.count; i++)
        if (!record->bases.items[i].is_virtual)
            push_destruction(g, base_subobject(g, object, &record->bases.items[i]), CLEANUP_ALWAYS);
    list_each(field, record->fields) {
        const Record *anonymous = anonymous_record(field);
        bool is_variant = record->is_union || (anonymous && anonymous->is_union);
        if (type_destructor(field->type) && !is_variant)
            push_destruction(g, field_subobject(g, object, field), CLEANUP_ALWAYS);
    }
}

void emit_special_member_body(Codegen *g) {
    Frame *frame = g->frame;
    const Function *function = frame->decl->function;
    Place object = place_at(frame->self, frame->decl->parent->type);
    if (frame->variant == VARIANT_DELETING) {
        if (function->deallocator) cleanup_push(g, cleanup_deallocating(object, function->deallocator));
        bool deallocator_destroys =
            function->deallocator && function->deallocator->type->list.items[0]->base->kind != TYPE_VOID;
        if (!deallocator_destroys) emit_direct_call(g, frame->decl, VARIANT_COMPLETE, &frame->self);
        return;
    }
    object.is_base = frame->variant == VARIANT_BASE;
    Cleanup *handlers = function->handlers ? try_begin(g, function->handlers) : NULL;
    if (function->kind == FUNCTION_CONSTRUCTOR)
        emit_initializers(g, object);
    else
        push_subobject_destructions(g, object);
    emit_statement(g, function->body);
    try_end(g, handlers, true);
}
