// From the parts that a list gave to the whole aggregate ([dcl.init.aggr]/8).
#include "sema/class/class.h"
#include "sema/expression/expression.h"
#include "sema/overload/aggregate.h"

static bool is_all_zero(const Expr *value) {
    return value->kind == EXPR_ZERO || (value->kind == EXPR_INTEGER && !value->integer) ||
           (value->kind == EXPR_AGGREGATE && !value->aggregate->elements.count && !value->aggregate->filler &&
            !type_destructor(value->type));
}

// Null if that is zero.
static Expr *empty_value(Sema *sema, const Draft *draft, Type *type, Location location) {
    if (!sema->dialect->cplusplus || type_element(type)->kind != TYPE_RECORD) return NULL;
    Expr *value = draft->is_parenthesized
                      ? value_initialize(sema, type, location)
                      : initialize_from_list(sema, type, expr_braces(sema, (ExprList){0}, location), false);
    return is_all_zero(value) && !type_destructor(type) ? NULL : value;
}

static Expr *part_value(Sema *sema, const Part *part, Location location) {
    return part->open ? finish_draft(sema, part->open, location) : part->value;
}

static Expr *finish_array(Sema *sema, const Draft *draft, Location location) {
    Type *type = draft->type;
    uint32_t count = draft->parts.count;
    if (type->count == ARRAY_UNBOUNDED && !type->decl)
        type =
            type_array(sema->types, type->base, count ? (int64_t)draft->parts.items[count - 1].index + 1 : 0);
    Expr *result = expr_aggregate(sema, type, location);
    Aggregate *aggregate = result->aggregate;
    aggregate->elements.items = arena_array(sema->arena, Element, count);
    aggregate->elements.count = aggregate->elements.capacity = count;
    list_each(part, draft->parts) {
        Expr *value = part_value(sema, &part, location);
        if (is_invalid(value)) return value;
        aggregate->elements.items[part_index] = (Element){part.index, value};
    }
    if (type->decl || count < type->count) aggregate->filler = empty_value(sema, draft, type->base, location);
    if (aggregate->filler && is_invalid(aggregate->filler)) return aggregate->filler;
    return !sema->dialect->cplusplus || use_destructor(sema, type, location) ? result : expr_invalid(sema);
}

static Expr *omitted_value(Sema *sema, const Draft *draft, Expr *record, uint64_t index) {
    Decl *field = field_at(record->type, index);
    Location location = record->location;
    if (field && field->field.initializer) {
        Aggregate *aggregate = record->aggregate;
        if (!aggregate->self)
            aggregate->self =
                hidden_variable(sema, type_pointer(sema->types, record->type->unqualified), location);
        aggregate->self->variable.storage = STORAGE_AUTOMATIC;
        return default_member_value(sema, field, aggregate->self, location);
    }
    if (field && type_is_reference(field->type))
        return expr_error(sema, location, "reference member '%D' is not initialized", field);
    return empty_value(sema, draft, part_type(record->type, index), location);
}

// The member that an empty list initialises: the one with a default, or else the first.
static uint64_t default_variant(const Record *record) {
    list_each(field, record->fields) if (field->field.initializer) return field_index;
    return 0;
}

// Only an object outside any function can be given the room.
static bool overflows_object(const Sema *sema, const Type *member, const Expr *value) {
    return member->kind == TYPE_ARRAY && member->count == ARRAY_UNBOUNDED && value->type->count > 0 &&
           sema->context.body && !sema->context.initialized;
}

static Expr *finish_record(Sema *sema, const Draft *draft, Location location) {
    const Record *record = draft->type->decl->record;
    Expr *result = expr_aggregate(sema, draft->type, location);
    uint64_t first = 0, end = record->bases.count + record->fields.count;
    if (record->is_union && end) {
        first = draft->parts.count ? draft->parts.items[0].index : default_variant(record);
        end = first + 1;
    }
    uint32_t next = 0;
    for (uint64_t index = first; index < end; index++) {
        bool is_given = next < draft->parts.count && draft->parts.items[next].index == index;
        Expr *value = is_given ? part_value(sema, &draft->parts.items[next++], location)
                               : omitted_value(sema, draft, result, index);
        if (!value) continue;
        Type *type = part_type(draft->type, index);
        if (is_invalid(value) || (sema->dialect->cplusplus && field_at(draft->type, index) &&
                                  !use_destructor(sema, type, location)))
            return expr_invalid(sema);
        if (overflows_object(sema, type, value))
            return expr_error(sema, value->location,
                              "a flexible array member can be initialized only in an object at file scope");
        list_push(sema->arena, &result->aggregate->elements, (Element){index, value});
    }
    return result;
}

Expr *finish_draft(Sema *sema, const Draft *draft, Location location) {
    return draft->type->kind == TYPE_ARRAY ? finish_array(sema, draft, location)
                                           : finish_record(sema, draft, location);
}
