// Reading and writing the evaluator's objects through addresses.
#include "sema/evaluate/state.h"

enum { NODES_IN_A_STEP = 16 };

// ---- The way down to a subobject ----

bool holds_no_data(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type->count == 0;
    return type->kind == TYPE_RECORD && type->decl->record->is_empty;
}

typedef struct Descent {
    Type *type;      // of the subobject reached so far
    uint64_t offset; // of the goal, from there
    Type *goal;
    const Decl *field; // the member of `goal` to end at, or null
    bool is_mutable;
    const Decl *constant;     // the innermost const member on the way that no mutable one follows; or null
    uint64_t constant_offset; // of the goal, from there
} Descent;

static Descent descent_to(const Address *address, Type *whole, Type *type) {
    Descent descent = {.type = whole, .offset = address->offset, .goal = type, .field = address->field};
    if (descent.field) {
        descent.offset -= descent.field->field.bit_offset / 8;
        descent.goal = descent.field->parent->type;
    }
    return descent;
}

static bool is_same_storage(const Type *left, const Type *right) {
    if (left->unqualified == right->unqualified) return true;
    if (left->kind != right->kind) return false;
    // Pointers are read under other qualifiers, and an array's bound may be given late.
    if (left->kind == TYPE_ARRAY)
        return (left->count < 0 || right->count < 0) && is_same_storage(left->base, right->base);
    return left->kind >= TYPE_POINTER && left->kind <= TYPE_MEMBER_POINTER;
}

static bool has_arrived(const Descent *descent) {
    return !descent->offset && is_same_storage(descent->type, descent->goal);
}

static uint64_t enter_field(Descent *descent, const Decl *field) {
    descent->type = field->type;
    descent->is_mutable |= field->field.is_mutable;
    if (field->field.is_mutable) descent->constant = NULL;
    if (field->type->qualifiers & QUALIFIER_CONST) {
        descent->constant = field;
        descent->constant_offset =
            descent->offset +
            (descent->field && descent->field != field ? descent->field->field.bit_offset / 8 : 0);
    }
    return field->parent->record->bases.count + field->field.index;
}

static bool field_holds(const Decl *field, uint64_t offset) {
    uint64_t start = field->field.bit_offset / 8;
    if (offset < start || field->field.width >= 0 || holds_no_data(field->type)) return false;
    if (field->type->kind == TYPE_RECORD) return offset - start < field->type->decl->record->data_size;
    return offset - start < type_size(field->type) ||
           (field->type->kind == TYPE_ARRAY && field->type->count < 0);
}

static const Decl *field_holding(const Record *record, const Constant *tree, uint64_t offset) {
    if (record->is_union && tree->kind == CONSTANT_AGGREGATE)
        return tree->active && field_holds(tree->active, offset) ? tree->active : NULL;
    list_each(field, record->fields) if (field_holds(field, offset)) return field;
    return NULL;
}

static bool descend_record(Descent *descent, const Constant *tree, uint64_t *index) {
    const Record *record = descent->type->decl->record;
    const Decl *field = field_holding(record, tree, descent->offset);
    if (field) {
        descent->offset -= field->field.bit_offset / 8;
        *index = enter_field(descent, field);
        return true;
    }
    list_each(base, record->bases) {
        if (base.is_virtual || descent->offset - base.offset >= base.record->record->base_size) continue;
        descent->offset -= base.offset;
        descent->type = base.record->type;
        *index = base_index;
        return true;
    }
    return false;
}

// Takes one step, to the element `*index` of `tree`. False if no element holds the goal.
static bool descend(Descent *descent, const Constant *tree, uint64_t *index) {
    Type *type = descent->type;
    if (descent->field && has_arrived(descent)) {
        *index = enter_field(descent, descent->field);
        descent->goal = descent->type;
        descent->field = NULL;
        return true;
    }
    if (type->kind == TYPE_RECORD) return descend_record(descent, tree, index);
    uint64_t size = is_composite(type) ? type_size(type->base) : 0;
    if (!size) return false;
    *index = descent->offset / size;
    descent->offset %= size;
    descent->type = type->base;
    return *index < (type->kind == TYPE_COMPLEX ? 2 : (uint64_t)type->count);
}

static const char *const no_such_object =
    "an object is accessed through another type, or as an inactive member of a union";

static bool check_access(Evaluator *e, const Address *address) {
    if (!address_has_base(address)) return eval_fail(e, "a null pointer is dereferenced");
    if (address->offset < 0 || (e->is_strict && address->offset >= address->within.high))
        return eval_fail(e, "a pointer past the end of an object is dereferenced");
    return true;
}

// ---- Reading ----

static bool is_usable(const Evaluator *e, const Decl *variable) {
    const Type *type = variable->type;
    if (variable->is_constexpr || type_is_reference(type)) return true;
    if (!(type->qualifiers & (QUALIFIER_CONST | QUALIFIER_CONSTANT)) ||
        (variable->attributes & ATTRIBUTE_WEAK))
        return false;
    if (e->mode == EVALUATE_FOLD || !variable->name || variable->is_implicit) return true;
    return type_is_integral(type) && e->sema->unit->semantics.reads_const_integers;
}

// GNU C folds a const local of any scalar type.
static const Constant *fold_local(Evaluator *e, const Decl *variable) {
    const Expr *initializer = variable->variable.initializer;
    if (e->mode != EVALUATE_FOLD || !initializer || is_composite(variable->type) ||
        type_is_reference(variable->type) || variable->variable.storage != STORAGE_AUTOMATIC ||
        variable->variable.is_parameter || !eval_take_steps(e, 1))
        return NULL;
    Frame outer = e->frame;
    e->frame.number = ++e->last_serial;
    Address copy;
    bool is_constant = eval_into_temporary(e, initializer, &copy);
    e->frame = outer;
    return is_constant ? &object_at(e, &copy)->value : NULL;
}

static const Constant *variable_value(Evaluator *e, Decl *variable) {
    const char *reason = "the value of '%D' is not usable in a constant expression";
    if (variable->kind == DECL_VARIABLE && is_usable(e, variable)) {
        if (!variable->variable.value && !variable->variable.is_parameter)
            require_definition(e->sema, variable, e->location);
        const Constant *value = variable->variable.value ? variable->variable.value : fold_local(e, variable);
        if (value) return value;
        if (!variable->variable.is_parameter) reason = "'%D' has no constant initializer";
    }
    eval_fail_on(e, reason, variable);
    return NULL;
}

// The tree and the type of the complete object.
static const Constant *find_whole(Evaluator *e, const Address *address, Type **type, Constant *scratch) {
    const Object *object = object_at(e, address);
    if (object) {
        *type = object->type;
        return &object->value;
    }
    if (address->string) {
        *type = address->string->type;
        *scratch = (Constant){.kind = CONSTANT_STRING, .string = address->string->string};
        return scratch;
    }
    if (!address->decl) {
        eval_fail(e, address->type_info ? "a type_info is read"
                                        : "an object is read after its lifetime has ended");
        return NULL;
    }
    const Constant *value = variable_value(e, address->decl);
    *type = address->decl->type;
    return value;
}

static bool has_mutable_part(Type *type) {
    type = type_element(type);
    if (type->kind != TYPE_RECORD) return false;
    list_each(base, type->decl->record->bases) if (has_mutable_part(base.record->type)) return true;
    list_each(field, type->decl->record->fields) if (field->field.is_mutable ||
                                                     has_mutable_part(field->type)) return true;
    return false;
}

const Constant *memory_read(Evaluator *e, const Address *address, Type *type, Constant *scratch) {
    Type *whole = NULL;
    const Constant *tree = check_access(e, address) ? find_whole(e, address, &whole, scratch) : NULL;
    if (!tree) return NULL;
    Descent descent = descent_to(address, whole, type);
    while (descent.field || !has_arrived(&descent)) {
        const Type *outer = descent.type;
        uint64_t index = 0;
        tree = descend(&descent, tree, &index) ? tree_element(tree, outer, index, scratch) : NULL;
        if (!tree) return eval_fail(e, no_such_object), NULL;
    }
    if ((type->qualifiers | descent.type->qualifiers) & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC))
        return eval_fail(e, "a volatile or atomic object is read"), NULL;
    if (address->decl && !object_at(e, address) && (descent.is_mutable || has_mutable_part(type)))
        return eval_fail_on(e, "a mutable member of '%D' is read", address->decl), NULL;
    return tree;
}

bool memory_load(Evaluator *e, const Address *address, Type *type, Value *value) {
    if (type->kind == TYPE_NULLPTR) return set_address(value, (Address){0});
    Constant scratch;
    const Constant *leaf = memory_read(e, address, type, &scratch);
    return leaf && (tree_to_value(leaf, type, value) ||
                    eval_fail(e, leaf->is_destroyed ? "an object is read after its lifetime has ended"
                                                    : "an uninitialized object is read"));
}

// ---- Writing ----

static Object *find_writable(Evaluator *e, const Address *address) {
    if (!check_access(e, address)) return NULL;
    Object *object = object_at(e, address);
    if (object) return object;
    if (address->decl)
        eval_fail_on(e, "'%D' is modified, and it exists outside the constant expression", address->decl);
    else if (address->within.serial)
        eval_fail(e, "an object is modified after its lifetime has ended");
    else
        eval_fail(e, "a constant object is modified");
    return NULL;
}

// Whether the goal lies `offset` bytes into an object of this type, whichever members are active.
static bool may_contain(const Type *type, uint64_t offset, const Descent *descent) {
    if (!offset && is_same_storage(type, descent->goal)) return true;
    if (offset >= type_size(type)) return false;
    if (type->kind == TYPE_ARRAY) return may_contain(type->base, offset % type_size(type->base), descent);
    if (type->kind != TYPE_RECORD) return false;
    list_each(base, type->decl->record->bases) if (may_contain(base.record->type, offset - base.offset,
                                                               descent)) return true;
    list_each(field,
              type->decl->record->fields) if (may_contain(field->type, offset - field->field.bit_offset / 8,
                                                          descent)) return true;
    return false;
}

// A pointer remembers only the innermost union's member, so the others are told by their types.
static void activate_on_the_way(Constant *tree, const Descent *descent) {
    const Decl *chosen = descent->field && has_arrived(descent) ? descent->field : NULL;
    if (!chosen && tree->kind == CONSTANT_AGGREGATE && tree->active &&
        may_contain(tree->active->type, descent->offset, descent))
        return;
    list_each(field, descent->type->decl->record->fields) {
        if (!chosen && may_contain(field->type, descent->offset, descent)) chosen = field;
    }
    if (chosen) tree_activate(tree, chosen);
}

// [class.ctor]/5: a member is const only between its constructor and its destructor.
static bool is_in_constant_member(const Evaluator *e, const Address *address, const Descent *descent) {
    if (!descent->constant) return false;
    const Type *type = descent->constant->type;
    int64_t start = address->offset - (int64_t)descent->constant_offset;
    for (const Building *building = e->building; building; building = building->outer) {
        if (have_one_base(address, &building->address) &&
            building->class == type_element((Type *)type)->decl &&
            (uint64_t)(building->address.offset - start) < type_size(type))
            return false;
    }
    return true;
}

Constant *memory_write(Evaluator *e, const Address *address, Type *type, Intent intent) {
    Object *object = find_writable(e, address);
    if (!object) return NULL;
    Constant *tree = &object->value;
    Descent descent = descent_to(address, object->type, type);
    while (descent.field || !has_arrived(&descent)) {
        const Type *outer = descent.type;
        uint64_t index = 0;
        // libstdc++ counts on g++ to let it start a member's life by assigning through a reference.
        bool is_union = outer->kind == TYPE_RECORD && outer->decl->record->is_union;
        if (is_union && (intent == INTENT_CONSTRUCT || runs_standard_library(e)))
            activate_on_the_way(tree, &descent);
        if (!descend(&descent, tree, &index)) return eval_fail(e, no_such_object), NULL;
        if (index >= MOST_ELEMENTS)
            return eval_fail(e, "a constant array has more than 16777216 stored elements"), NULL;
        tree_open(tree, outer, index + 1);
        tree = (Constant *)tree_element(tree, outer, index, NULL);
        if (!tree) return eval_fail(e, no_such_object), NULL;
    }
    if (intent == INTENT_MODIFY && is_in_constant_member(e, address, &descent))
        return eval_fail_on(e, "the const member '%D' is modified", descent.constant), NULL;
    if (intent == INTENT_MODIFY && tree->is_destroyed)
        return eval_fail(e, "an object is modified after its lifetime has ended"), NULL;
    if (intent != INTENT_INITIALIZE && object->is_frozen && !descent.is_mutable)
        return eval_fail(e, "a constant object is modified"), NULL;
    if (intent == INTENT_MODIFY && (type->qualifiers & QUALIFIER_VOLATILE))
        return eval_fail(e, "a volatile object is modified"), NULL;
    return tree;
}

bool memory_store(Evaluator *e, const Address *address, Type *type, Value *value, Intent intent) {
    int32_t width = address->field ? address->field->field.width : -1;
    if (width > 0 && (uint64_t)width < type_size(type) * 8) {
        if (value->kind != CONSTANT_INTEGER) return eval_fail(e, "an address doesn't fit in a bit-field");
        value->integer = bits_cut(value->integer, width, type_is_signed(type));
    }
    Constant *leaf = memory_write(e, address, type, intent);
    if (leaf) tree_from_value(leaf, value);
    return leaf;
}

bool memory_store_tree(Evaluator *e, const Address *address, Type *type, const Constant *tree,
                       Intent intent) {
    if (holds_no_data(type)) return true;
    // `tree` may be part of the object that changes.
    Constant copy;
    uint64_t nodes = tree_copy(&copy, tree);
    Constant *target =
        eval_take_steps(e, nodes / NODES_IN_A_STEP) ? memory_write(e, address, type, intent) : NULL;
    tree_release(target ? target : &copy);
    if (target) *target = copy;
    return target;
}

// A class whose members are all empty is not empty itself, yet copying it reads nothing.
static bool is_hollow(Type *type) {
    type = type_element(type);
    if (type->kind != TYPE_RECORD || type->decl->record->is_dynamic || type->decl->record->is_union)
        return false;
    list_each(base, type->decl->record->bases) if (!is_hollow(base.record->type)) return false;
    list_each(field, type->decl->record->fields) if (!is_hollow(field->type)) return false;
    return true;
}

bool memory_copy(Evaluator *e, const Address *to, const Address *from, Type *type, Intent intent) {
    if (holds_no_data(type) || is_hollow(type)) return true;
    Constant scratch;
    const Constant *tree = memory_read(e, from, type, &scratch);
    return tree && memory_store_tree(e, to, type, tree, intent);
}
