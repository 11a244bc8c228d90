// The evaluator's objects: their creation and their destruction.
#include "sema/evaluate/state.h"

#include <string.h>

Object *object_push(Evaluator *e, ObjectList *list, Type *type, Decl *decl) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? list->capacity * 2 : 8;
        list->items = eval_reallocate(list->items, list->capacity * sizeof(Object));
    }
    Object *object = &list->items[list->count++];
    object->value.kind = CONSTANT_UNSET;
    object->value.is_destroyed = false;
    object->type = type;
    object->decl = decl;
    object->serial = ++e->last_serial;
    object->frame = e->frame.number;
    object->outlives_expression = object->is_frozen = false;
    return object;
}

static Address stack_address(const Evaluator *e, uint32_t position) {
    const Object *object = &e->stack.items[position];
    return (Address){
        .within = {.high = whole_bounds(object->type).high, .object = position, .serial = object->serial}};
}

bool object_create(Evaluator *e, Type *type, Decl *decl, Address *address) {
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_RECORD) {
        if (type_destructor(type) && !is_cplusplus20(e->sema->dialect))
            return eval_fail_on(e, "'%T' has a non-trivial destructor", type);
        if (type_is_variable_length(type)) return eval_fail(e, "a variable-length array is not constant");
    }
    object_push(e, &e->stack, type, decl);
    *address = stack_address(e, e->stack.count - 1);
    return true;
}

Address object_create_lasting(Evaluator *e, Decl *decl, Type *type) {
    object_push(e, &e->lasting, type, decl);
    return (Address){.decl = decl, .within = whole_bounds(type)};
}

Object *object_at(Evaluator *e, const Address *address) {
    if (address->within.serial) {
        const ObjectList *list = address->within.is_on_heap ? &e->heap : &e->stack;
        Object *object = address->within.object < list->count ? &list->items[address->within.object] : NULL;
        return object && object->serial == address->within.serial ? object : NULL;
    }
    if (!address->decl || !e->lasting.count) return NULL;
    if (e->lasting.items[0].decl == address->decl) return &e->lasting.items[0];
    for (uint32_t i = e->lasting.count; i-- > 0;)
        if (e->lasting.items[i].decl == address->decl) return &e->lasting.items[i];
    return NULL;
}

Address object_address(Evaluator *e, Decl *variable) {
    for (uint32_t i = e->stack.count; i-- > e->frame.first_object;) {
        const Object *object = &e->stack.items[i];
        if (object->decl == variable && object->frame == e->frame.number) return stack_address(e, i);
    }
    return (Address){.decl = variable, .within = whole_bounds(variable->type)};
}

// ---- Destruction ----

void object_complete(Evaluator *e, const Address *address) {
    Type *type = object_at(e, address)->type;
    if (!is_composite(type) || !type_destructor(type)) return;
    if (e->doomed.count == e->doomed.capacity) {
        e->doomed.capacity = e->doomed.capacity * 2 + 8;
        e->doomed.items = eval_reallocate(e->doomed.items, e->doomed.capacity * sizeof(uint32_t));
    }
    e->doomed.items[e->doomed.count++] = address->within.object;
}

bool eval_destroy(Evaluator *e, Address address, Type *type) {
    Decl *destructor = type_destructor(type);
    if (!destructor) return true;
    if (type->kind != TYPE_ARRAY) return eval_destructor(e, destructor, address);
    for (int64_t i = type->count; i-- > 0;)
        if (!eval_destroy(e, address_of_element(address, type, i), type->base)) return false;
    return true;
}

bool destruction_begin(Evaluator *e, Address address, const Decl *class) {
    if (holds_no_data(class->type))
        return object_at(e, &address) ||
               eval_fail(e, "an object that the expression didn't create is destroyed");
    const Constant *tree = memory_write(e, &address, class->type, INTENT_INITIALIZE);
    return tree &&
           (!tree->is_destroyed || eval_fail(e, "an object is destroyed after its lifetime has ended"));
}

bool destruction_end(Evaluator *e, Address address, const Decl *class) {
    const Record *record = class->record;
    for (uint32_t i = record->is_union ? 0 : record->fields.count; i-- > 0;) {
        const Decl *field = record->fields.items[i];
        bool is_variant =
            !field->name && field->type->kind == TYPE_RECORD && field->type->decl->record->is_union;
        if (!is_variant && !eval_destroy(e, address_of_field(address, field), field->type)) return false;
    }
    for (uint32_t i = record->bases.count; i-- > 0;) {
        const Base *base = &record->bases.items[i];
        Type *type = base->record->type;
        if (!eval_destroy(e, address_of_part(address, (int64_t)base->offset, type), type)) return false;
    }
    if (holds_no_data(class->type)) return true;
    Constant *tree = memory_write(e, &address, class->type, INTENT_INITIALIZE);
    if (!tree) return false;
    tree_release(tree);
    return tree->is_destroyed = true;
}

static bool run_destructors(Evaluator *e, uint32_t mark, bool only_temporaries) {
    for (uint32_t i = e->doomed.count; i-- > 0;) {
        uint32_t position = e->doomed.items[i];
        if (position < mark) break;
        Object *object = &e->stack.items[position];
        if (only_temporaries && object->outlives_expression) continue;
        memmove(e->doomed.items + i, e->doomed.items + i + 1, (--e->doomed.count - i) * sizeof(uint32_t));
        object->is_frozen = false;
        if (!eval_destroy(e, stack_address(e, position), object->type)) return false;
    }
    return true;
}

void objects_drop(Evaluator *e, uint32_t mark) {
    while (e->doomed.count && e->doomed.items[e->doomed.count - 1] >= mark) e->doomed.count--;
    while (e->stack.count > mark) tree_release(&e->stack.items[--e->stack.count].value);
}

bool objects_end(Evaluator *e, uint32_t mark) {
    if (!run_destructors(e, mark, false)) return false;
    objects_drop(e, mark);
    return true;
}

bool objects_end_temporaries(Evaluator *e, uint32_t mark) {
    if (!run_destructors(e, mark, true)) return false;
    uint32_t kept = mark;
    for (uint32_t i = mark; i < e->stack.count; i++) {
        Object *object = &e->stack.items[i];
        if (object->outlives_expression) {
            kept = i + 1;
            continue;
        }
        tree_release(&object->value);
        object->serial = 0;
        object->decl = NULL;
    }
    if (kept < e->stack.count) e->stack.count = kept;
    return true;
}
