// The trees that hold the evaluator's objects. They come from malloc, since a long evaluation makes and drops
// far more of them than would fit in an arena.
#include "sema/evaluate/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *eval_reallocate(void *memory, size_t size) {
    void *moved = realloc(memory, size ? size : 1);
    if (moved) return moved;
    fputs("minicc: error: out of memory\n", stderr);
    _exit(1);
}

// The room for elements is the next power of two, so it needn't be stored.
static uint64_t capacity_for(uint64_t count) {
    return count < 2 ? count : UINT64_C(2) << (63 - __builtin_clzll(count - 1));
}

static void reserve(Constant *tree, uint64_t count) {
    if (count > capacity_for(tree->count))
        tree->elements = eval_reallocate(tree->elements, capacity_for(count) * sizeof(Constant));
}

void tree_release(Constant *tree) {
    if (tree->kind == CONSTANT_ADDRESS) {
        free(tree->address);
    } else if (tree->kind == CONSTANT_AGGREGATE) {
        for (uint64_t i = 0; i < tree->count; i++) tree_release(&tree->elements[i]);
        if (tree->filler) tree_release(tree->filler);
        free(tree->elements);
        free(tree->filler);
    }
    tree->kind = CONSTANT_UNSET;
    tree->is_destroyed = false;
}

uint64_t tree_copy(Constant *copy, const Constant *tree) {
    *copy = *tree;
    if (tree->kind == CONSTANT_ADDRESS) {
        Value value;
        tree_to_value(tree, NULL, &value);
        copy->kind = CONSTANT_UNSET;
        tree_from_value(copy, &value);
    }
    if (tree->kind != CONSTANT_AGGREGATE) return 1;
    uint64_t nodes = 1;
    copy->elements = NULL;
    copy->count = 0;
    reserve(copy, tree->count);
    for (; copy->count < tree->count; copy->count++)
        nodes += tree_copy(&copy->elements[copy->count], &tree->elements[copy->count]);
    if (tree->filler)
        nodes += tree_copy(copy->filler = eval_reallocate(NULL, sizeof(Constant)), tree->filler);
    return nodes;
}

static Decl *first_member(const Record *record) {
    list_each(field, record->fields) if (field->name || field->field.width < 0) return field;
    return NULL;
}

static void grow(Constant *tree, uint64_t count, const Constant *filler) {
    reserve(tree, count);
    for (; tree->count < count; tree->count++) tree_copy(&tree->elements[tree->count], filler);
}

static void open_string(Constant *tree, const Type *type) {
    Constant string = *tree;
    uint64_t count = string.string->length;
    if (type->count >= 0 && (uint64_t)type->count < count) count = type->count;
    *tree = (Constant){.kind = CONSTANT_AGGREGATE, .elements = NULL};
    tree->count = 0;
    tree->filler = NULL;
    tree->active = NULL;
    reserve(tree, count);
    for (; tree->count < count; tree->count++)
        tree_element(&string, type, tree->count, &tree->elements[tree->count]);
}

static void open_uniform(Constant *tree, const Type *type) {
    Constant uniform = {.kind = tree->kind, .is_destroyed = tree->is_destroyed};
    memset(tree, 0, sizeof(*tree));
    tree->kind = CONSTANT_AGGREGATE;
    if (type->kind == TYPE_ARRAY) {
        if (uniform.kind == CONSTANT_UNSET)
            tree_copy(tree->filler = eval_reallocate(NULL, sizeof(Constant)), &uniform);
    } else if (type->kind != TYPE_RECORD) {
        grow(tree, type->kind == TYPE_COMPLEX ? 2 : type->count, &uniform);
    } else if (!type->decl->record->is_union) {
        grow(tree, type->decl->record->bases.count + type->decl->record->fields.count, &uniform);
    } else if (uniform.kind == CONSTANT_ZERO) {
        tree->active = first_member(type->decl->record);
        grow(tree, tree->active != NULL, &uniform);
    }
}

void tree_open(Constant *tree, const Type *type, uint64_t count) {
    static const Constant zero = {.kind = CONSTANT_ZERO};
    if (tree->kind == CONSTANT_STRING)
        open_string(tree, type);
    else if (tree->kind != CONSTANT_AGGREGATE)
        open_uniform(tree, type);
    if (type->kind != TYPE_RECORD && count > tree->count)
        grow(tree, count, tree->filler ? tree->filler : &zero);
}

void tree_activate(Constant *tree, const Decl *field) {
    tree_open(tree, field->parent->type, 0);
    if (tree->active == field) return;
    if (tree->count) tree_release(&tree->elements[0]);
    grow(tree, 1, &(Constant){.kind = CONSTANT_UNSET});
    tree->active = (Decl *)field;
}

const Constant *tree_element(const Constant *tree, const Type *type, uint64_t index, Constant *scratch) {
    static const Constant zero = {.kind = CONSTANT_ZERO};
    if (tree->kind == CONSTANT_STRING) {
        Bits unit = 0;
        uint64_t size = type_size(type->base);
        if (index < tree->string->length) memcpy(&unit, tree->string->bytes + index * size, size);
        *scratch = (Constant){.kind = CONSTANT_INTEGER, .integer = bits_normalized(type->base, unit)};
        return scratch;
    }
    if (tree->kind != CONSTANT_AGGREGATE) return tree;
    if (type->kind == TYPE_RECORD && type->decl->record->is_union)
        return tree->active && tree->active->field.index == index ? tree->elements : NULL;
    if (index < tree->count) return &tree->elements[index];
    return tree->filler ? tree->filler : &zero;
}

static void set_zero(Value *value, const Type *type) {
    memset(value, 0, sizeof(*value));
    if (type_is_integral(type))
        value->kind = CONSTANT_INTEGER;
    else if (type_is_floating(type))
        value->kind = CONSTANT_FLOATING;
    else
        value->kind = type->kind == TYPE_MEMBER_POINTER ? CONSTANT_MEMBER_POINTER : CONSTANT_ADDRESS;
}

static Address address_from_constant(const ConstantAddress *stored) {
    Address address = {stored->decl,   stored->string,      stored->type_info,
                       stored->offset, {.high = INT64_MAX}, NULL};
    if (stored->designation)
        address.within = *stored->designation;
    else if (stored->string)
        address.within = whole_bounds(stored->string->type);
    else if (stored->decl && stored->decl->type)
        address.within = whole_bounds(stored->decl->type);
    return address;
}

bool tree_to_value(const Constant *leaf, const Type *type, Value *value) {
    value->kind = leaf->kind;
    switch (leaf->kind) {
    case CONSTANT_ZERO: set_zero(value, type); return true;
    case CONSTANT_INTEGER:
        if (type_is_integral(type)) return set_integer(value, leaf->integer);
        return set_address(value, (Address){.offset = (int64_t)leaf->integer});
    case CONSTANT_FLOATING: value->floating = leaf->floating; return true;
    case CONSTANT_ADDRESS: return set_address(value, address_from_constant(leaf->address));
    case CONSTANT_MEMBER_POINTER:
        value->member = leaf->member;
        value->adjustment = leaf->adjustment;
        return true;
    default: return false;
    }
}

Constant value_as_constant(const Value *value, StoredAddress *room) {
    const Address *address = &value->address;
    switch (value->kind) {
    case CONSTANT_INTEGER: return (Constant){.kind = CONSTANT_INTEGER, .integer = value->integer};
    case CONSTANT_FLOATING: return (Constant){.kind = CONSTANT_FLOATING, .floating = value->floating};
    case CONSTANT_MEMBER_POINTER:
        if (!value->member) return (Constant){.kind = CONSTANT_ZERO};
        return (Constant){
            .kind = CONSTANT_MEMBER_POINTER, .member = value->member, .adjustment = value->adjustment};
    default:
        if (!address_has_base(address))
            return (Constant){.kind = address->offset ? CONSTANT_INTEGER : CONSTANT_ZERO,
                              .integer = (uint64_t)address->offset};
        room->address = (ConstantAddress){address->decl, address->string, address->type_info, address->offset,
                                          &room->designation};
        room->designation = address->within;
        return (Constant){.kind = CONSTANT_ADDRESS, .address = &room->address};
    }
}

void tree_from_value(Constant *leaf, const Value *value) {
    StoredAddress *room = leaf->kind == CONSTANT_ADDRESS ? (StoredAddress *)leaf->address : NULL;
    if (value->kind == CONSTANT_ADDRESS && address_has_base(&value->address)) {
        if (!room) room = eval_reallocate(NULL, sizeof(StoredAddress));
    } else if (room) {
        free(room);
        room = NULL;
    }
    *leaf = value_as_constant(value, room);
}
