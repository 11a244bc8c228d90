// Initialising records and arrays element by element.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/expr/expr.h"

// An array with this many literal elements or more is copied from a table.
enum { SMALLEST_TABLE = 8 };

static void bind_hidden(Codegen *g, const Decl *variable, LLVMValueRef value) {
    if (variable) emit_store(g, local_create(g, variable), value);
}

void emit_string_copy(Codegen *g, Place place, const StringLiteral *string) {
    Place source = place;
    source.align = type_alignment(place.type);
    source.pointer = global_constant(g, constant_string(g, string, place.type), source.align);
    emit_copy(g, place, source);
}

static void initialize_part(Codegen *g, Place place, const Expr *value, bool is_zeroed) {
    if (!is_zeroed || value->kind != EXPR_ZERO) emit_initialize(g, place, value);
}

// Whether the elements leave any of the record's bits to be zeroed.
static bool leaves_gaps(const Record *record, const Aggregate *aggregate) {
    if (record->is_union || aggregate->elements.count < record->bases.count + record->fields.count)
        return true;
    list_each(field, record->fields) if (field->field.width >= 0) return true;
    return false;
}

// An exception destroys the part, from now until the aggregate `owner` is complete.
static Cleanup *push_undo(Codegen *g, Place part, const void *owner) {
    Cleanup undo = cleanup_destroying(part, CLEANUP_ON_UNWIND);
    undo.owner = owner;
    return cleanup_push(g, undo);
}

// As in g++, an array outlasts the temporaries of its elements.
static void initialize_array_part(Codegen *g, Place part, const Expr *value, const void *owner) {
    LLVMValueRef is_built = push_undo(g, part, owner)->flag = emit_flag_slot(g);
    emit_set_flag(g, is_built, false);
    emit_initialize(g, part, value);
    emit_set_flag(g, is_built, true);
}

static void emit_record(Codegen *g, Place place, const Aggregate *aggregate) {
    const Record *record = place.type->decl->record;
    bool is_zeroed = leaves_gaps(record, aggregate);
    if (is_zeroed) emit_zero(g, place);
    Cleanup *mark = g->frame->cleanups;
    list_each(element, aggregate->elements) {
        Place part = element.index < record->bases.count
                         ? place_base(g, place, &record->bases.items[element.index])
                         : place_field(g, place, record->fields.items[element.index - record->bases.count]);
        part.is_base = element.index < record->bases.count;
        bool needs_undo = !record->is_union && type_destructor(part.type) && lowering_has_exceptions(g);
        if (needs_undo && part.type->kind == TYPE_ARRAY) {
            initialize_array_part(g, part, element.value, &place);
            continue;
        }
        initialize_part(g, part, element.value, is_zeroed && !record->is_union);
        if (needs_undo) push_undo(g, part, &place);
    }
    cleanup_cancel(g, mark, &place);
}

static bool is_literal(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT || expr->kind == EXPR_UNARY) {
        // Device code clamps with a call.
        if (type_is_floating(expr->left->type) && !type_is_floating(expr->type)) return false;
        expr = expr->left;
    }
    return expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOATING;
}

// Copies the elements from a table, if they are enough, all literal and without gaps.
static bool copy_from_table(Codegen *g, Place first, const Aggregate *aggregate) {
    uint32_t count = aggregate->elements.count;
    if (count < SMALLEST_TABLE || aggregate->elements.items[count - 1].index != count - 1) return false;
    if (!type_is_integer(first.type) && first.type->kind != TYPE_FLOAT && first.type->kind != TYPE_DOUBLE)
        return false;
    list_each(element, aggregate->elements) if (!is_literal(element.value)) return false;
    LLVMValueRef *values = arena_array(g->arena, LLVMValueRef, count);
    list_each(element, aggregate->elements) values[element.index] =
        emit_to_memory(g, emit_value(g, element.value), first.type);
    LLVMValueRef table =
        global_constant(g, LLVMConstArray2(llvm_memory_type(g, first.type), values, count), first.align);
    LLVMBuildMemCpy(g->builder, first.pointer, first.align, table, first.align,
                    ir_i64(g, (int64_t)(count * type_size(first.type))));
    return true;
}

typedef struct ArrayBuilder {
    Place first;
    const Aggregate *aggregate;
    LLVMValueRef progress; // a slot for the number of elements that exist, if an exception must destroy them
} ArrayBuilder;

static void destroy_built_elements(Codegen *g, const Cleanup *cleanup) {
    emit_destroy_elements(g, cleanup->place, ir_load(g, g->i64, cleanup->value, 8));
}

static Place begin_element(Codegen *g, const ArrayBuilder *array, LLVMValueRef index) {
    if (array->progress) ir_store(g, index, array->progress, 8);
    return place_element(g, array->first, index);
}

static void fill_with_zeros(Codegen *g, const ArrayBuilder *array, LLVMValueRef begin, LLVMValueRef end) {
    Place start = place_element(g, array->first, begin);
    LLVMValueRef size =
        LLVMBuildMul(g->builder, LLVMBuildSub(g->builder, end, begin, ""), emit_size_of(g, start.type), "");
    LLVMBuildMemSet(g->builder, start.pointer, LLVMConstNull(g->i8), size, start.align);
}

// [class.temporary]/5: each filled element's temporaries die before the next one is made.
static void fill(Codegen *g, const ArrayBuilder *array, LLVMValueRef begin, LLVMValueRef end) {
    const Expr *filler = array->aggregate->filler;
    if (begin == end || (filler && filler->kind == EXPR_CONSTRUCT && !filler->decl && !filler->zeroes_first))
        return;
    if ((!filler || filler->kind == EXPR_ZERO) && type_zero_is_all_zero_bits(array->first.type)) {
        fill_with_zeros(g, array, begin, end);
        return;
    }
    CountedLoop loop = counted_loop_begin(g, begin, end);
    Place element = begin_element(g, array, loop.index);
    bind_hidden(g, array->aggregate->position, loop.index);
    FullExpression full = full_expression_begin(g);
    if (filler)
        emit_initialize(g, element, filler);
    else
        emit_zero(g, element);
    cleanup_pop_to(g, full.mark);
    full_expression_end(g, full);
    counted_loop_end(g, &loop);
}

void emit_array_elements(Codegen *g, Place first, LLVMValueRef count, const Expr *initializer) {
    const Aggregate *aggregate = initializer->aggregate;
    ArrayBuilder array = {first, aggregate, NULL};
    Cleanup *mark = g->frame->cleanups;
    if (type_destructor(first.type) && lowering_has_exceptions(g)) {
        array.progress = ir_alloca(g, g->i64, 8);
        cleanup_push(g, (Cleanup){.kind = CLEANUP_ON_UNWIND,
                                  .action = destroy_built_elements,
                                  .place = first,
                                  .value = array.progress,
                                  .owner = &array});
    }
    int64_t next = aggregate->elements.count;
    if (!copy_from_table(g, first, aggregate)) {
        next = 0;
        list_each(element, aggregate->elements) {
            LLVMValueRef index = ir_i64(g, (int64_t)element.index);
            fill(g, &array, ir_i64(g, next), index);
            emit_initialize(g, begin_element(g, &array, index), element.value);
            next = (int64_t)element.index + 1;
        }
    }
    fill(g, &array, ir_i64(g, next), count);
    cleanup_cancel(g, mark, &array);
}

void emit_aggregate(Codegen *g, Place place, const Expr *expr) {
    bind_hidden(g, expr->aggregate->self, place.pointer);
    if (place.type->kind == TYPE_RECORD) {
        emit_record(g, place, expr->aggregate);
        return;
    }
    const Type *array = place.type->count == ARRAY_UNBOUNDED && !place.type->decl ? expr->type : place.type;
    LLVMValueRef count = array->decl ? emit_load(g, variable_place(g, array->decl))
                                     : ir_i64(g, array->count < 0 ? 0 : array->count);
    Place first = place_offset(g, place, 0, array->base);
    if (type_is_variable_length(first.type)) {
        // Only a filler can serve rows of unknown length, so they are taken as one long row.
        const Expr *row = expr;
        while (row->aggregate->filler && row->aggregate->filler->kind == EXPR_AGGREGATE &&
               first.type->kind == TYPE_ARRAY) {
            row = row->aggregate->filler;
            first.type = first.type->base;
        }
        first.type = type_element(first.type);
        count = LLVMBuildUDiv(g->builder, emit_size_of(g, array), emit_size_of(g, first.type), "");
        expr = row;
    }
    emit_array_elements(g, first, count, expr);
}
