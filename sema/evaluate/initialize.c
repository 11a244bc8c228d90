// Initialisation in constant expressions: temporaries, aggregates, and the bases and members of a class.
#include "sema/evaluate/state.h"

static const Constant zero = {.kind = CONSTANT_ZERO};

static const Expr *string_initializer(const Expr *expr) {
    while (expr->kind == EXPR_LOAD || expr->kind == EXPR_RELABEL) expr = expr->left;
    return expr->kind == EXPR_STRING ? expr : NULL;
}

bool eval_initialize(Evaluator *e, Address address, Type *type, const Expr *initializer) {
    if (initializer->kind == EXPR_CONSTRUCT && !initializer->decl && !initializer->zeroes_first) return true;
    if (type->kind == TYPE_ARRAY && string_initializer(initializer)) {
        Constant string = {.kind = CONSTANT_STRING, .string = string_initializer(initializer)->string};
        return memory_store_tree(e, &address, type, &string, INTENT_INITIALIZE);
    }
    Value value = {.kind = CONSTANT_ADDRESS, .address = address};
    if (!eval(e, initializer, &value)) return false;
    if (!is_composite(type)) return memory_store(e, &address, type, &value, INTENT_INITIALIZE);
    return initializer->category == PRVALUE ||
           memory_copy(e, &address, &value.address, type, INTENT_INITIALIZE);
}

bool eval_into_temporary(Evaluator *e, const Expr *expr, Address *address) {
    if (expr->category == PRVALUE) {
        Type *type = expr->type->unqualified;
        if (!object_create(e, type, NULL, address) || !eval_initialize(e, *address, type, expr)) return false;
        object_complete(e, address);
        return true;
    }
    Value value;
    if (!eval(e, expr, &value)) return false;
    *address = value.address;
    return true;
}

bool eval_temporary(Evaluator *e, const Expr *expr, Value *result) {
    Decl *variable = expr->decl;
    Address address = {.decl = variable, .within = whole_bounds(variable->type)};
    if (variable->variable.storage == STORAGE_AUTOMATIC) {
        if (!object_create(e, variable->type, variable, &address)) return false;
        object_at(e, &address)->outlives_expression = expr->is_extended;
    } else if (type_destructor(variable->type) &&
               !(e->lasting.count && e->lasting.items[0].decl->is_constexpr &&
                 type_destructor(variable->type)->is_constexpr)) {
        return eval_fail_on(e, "'%T' has a non-trivial destructor", variable->type);
    } else if (object_at(e, &address)) {
        return set_address(result, address);
    } else {
        object_create_lasting(e, variable, variable->type);
    }
    const Expr *initializer = variable->variable.initializer;
    if (initializer && !eval_initialize(e, address, variable->type, initializer)) return false;
    if (address.within.serial) {
        object_complete(e, &address);
        object_at(e, &address)->is_frozen = variable->type->qualifiers & QUALIFIER_CONST && e->is_strict;
    }
    return type_is_reference(variable->type) ? memory_load(e, &address, variable->type, result)
                                             : set_address(result, address);
}

// ---- Aggregates ----

static bool bind_hidden(Evaluator *e, Decl *variable, Value value) {
    Address address = object_address(e, variable);
    return (address.within.serial || object_create(e, variable->type, variable, &address)) &&
           memory_store(e, &address, variable->type, &value, INTENT_INITIALIZE);
}

// Starts the lifetime of a class, whose open tree also tells codegen to fill in the vtable pointers.
static bool open_record(Evaluator *e, Address address, Type *type) {
    if (holds_no_data(type)) return true;
    Constant *tree = memory_write(e, &address, type, INTENT_INITIALIZE);
    if (tree && !type->decl->record->is_union) tree_open(tree, type, 0);
    return tree;
}

bool begin_field(Evaluator *e, Address *address, const Decl *field) {
    const Decl *record = field->parent;
    if (record->record->is_union && !holds_no_data(record->type)) {
        Constant *tree = memory_write(e, address, record->type, INTENT_INITIALIZE);
        if (!tree) return false;
        tree_activate(tree, field);
    }
    *address = address_of_field(*address, field);
    return true;
}

static bool initialize_base(Evaluator *e, Address address, const Base *base, const Expr *value) {
    Type *type = base->record->type;
    return eval_initialize(e, address_of_part(address, (int64_t)base->offset, type), type, value);
}

static bool initialize_record(Evaluator *e, const Expr *expr, Address address) {
    const Record *record = expr->type->decl->record;
    if (record->virtual_bases.count) return eval_fail_on(e, "'%T' has a virtual base", expr->type);
    if (record->is_dynamic && !open_record(e, address, expr->type)) return false;
    list_each(element, expr->aggregate->elements) {
        if (element.index < record->bases.count) {
            if (!initialize_base(e, address, &record->bases.items[element.index], element.value))
                return false;
            continue;
        }
        const Decl *field = record->fields.items[element.index - record->bases.count];
        Address member = address;
        if (!begin_field(e, &member, field) || !eval_initialize(e, member, field->type, element.value))
            return false;
    }
    return true;
}

static bool initialize_lanes(Evaluator *e, const Type *type, Address address, Element element) {
    Address source;
    if (!eval_into_temporary(e, element.value, &source)) return false;
    for (int64_t i = 0; i < element.value->type->count; i++) {
        Address from = address_of_element(source, element.value->type, i),
                to = address_of_element(address, type, element.index + i);
        if (!memory_copy(e, &to, &from, type->base, INTENT_INITIALIZE)) return false;
    }
    return true;
}

static bool fill_each(Evaluator *e, const Expr *expr, Address address, uint64_t first, uint64_t end) {
    const Aggregate *aggregate = expr->aggregate;
    for (uint64_t i = first; aggregate->filler && i < end; i++) {
        uint32_t mark = e->stack.count;
        if (aggregate->position &&
            !bind_hidden(e, aggregate->position, (Value){.kind = CONSTANT_INTEGER, .integer = i}))
            return false;
        if (!eval_take_steps(e, 1) || !eval_initialize(e, address_of_element(address, expr->type, i),
                                                       expr->type->base, aggregate->filler))
            return false;
        if (!objects_end_temporaries(e, mark)) return false;
    }
    return true;
}

static bool points_into_evaluation(Evaluator *e, const Constant *tree) {
    Value value;
    if (tree->kind == CONSTANT_ADDRESS)
        return tree_to_value(tree, NULL, &value) && object_at(e, &value.address);
    if (tree->kind != CONSTANT_AGGREGATE) return false;
    for (uint64_t i = 0; i < tree->count; i++)
        if (points_into_evaluation(e, &tree->elements[i])) return true;
    return tree->filler && points_into_evaluation(e, tree->filler);
}

// The rest of an array shares one value, unless that depends on where the element is.
static bool fill_rest(Evaluator *e, const Expr *expr, Address address, uint64_t first) {
    const Aggregate *aggregate = expr->aggregate;
    uint64_t length = expr->type->count > 0 ? expr->type->count : 0;
    if (!aggregate->filler || aggregate->filler->kind == EXPR_ZERO || first >= length) return true;
    if (aggregate->position) return fill_each(e, expr, address, first, length);
    if (!fill_each(e, expr, address, first, first + 1)) return false;
    if (holds_no_data(expr->type->base)) return true;
    Constant *tree = memory_write(e, &address, expr->type, INTENT_INITIALIZE);
    if (!tree) return false;
    tree_open(tree, expr->type, first + 1);
    if (tree->count != first + 1 || tree->filler || points_into_evaluation(e, &tree->elements[first]))
        return fill_each(e, expr, address, first + 1, length);
    tree_copy(tree->filler = eval_reallocate(NULL, sizeof(Constant)), &tree->elements[first]);
    return true;
}

static bool initialize_sequence(Evaluator *e, const Expr *expr, Address address) {
    Type *type = expr->type;
    uint64_t next = 0;
    list_each(element, expr->aggregate->elements) {
        if (!fill_each(e, expr, address, next, element.index)) return false;
        next = element.index + 1;
        bool fills_lanes = type->kind == TYPE_VECTOR && element.value->type->kind == TYPE_VECTOR;
        if (fills_lanes ? !initialize_lanes(e, type, address, element)
                        : !eval_initialize(e, address_of_element(address, type, element.index), type->base,
                                           element.value))
            return false;
    }
    return type->kind == TYPE_ARRAY ? fill_rest(e, expr, address, next)
                                    : fill_each(e, expr, address, next, type->count);
}

bool eval_aggregate(Evaluator *e, const Expr *expr, Address address) {
    Value self = {.kind = CONSTANT_ADDRESS, .address = address};
    if (!memory_store_tree(e, &address, expr->type, &zero, INTENT_INITIALIZE)) return false;
    if (expr->aggregate->self && !bind_hidden(e, expr->aggregate->self, self)) return false;
    return expr->type->kind == TYPE_RECORD ? initialize_record(e, expr, address)
                                           : initialize_sequence(e, expr, address);
}

// ---- Constructors ----

// The field may lie in anonymous structs and unions of the class.
static bool begin_nested_field(Evaluator *e, Address *address, const Decl *class, const Decl *field) {
    const Decl *holder = field->parent;
    if (holder != class) {
        list_each(outer, holder->parent->record->fields) {
            if (outer->type->unqualified == holder->type && !begin_nested_field(e, address, class, outer))
                return false;
        }
    }
    return begin_field(e, address, field);
}

static bool initialize_member(Evaluator *e, const Decl *class, Address address, MemberInitializer member) {
    if (member.base) return initialize_base(e, address, member.base, member.value);
    if (!member.field) return eval_initialize(e, address, class->type, member.value);
    return begin_nested_field(e, &address, class, member.field) &&
           eval_initialize(e, address, member.field->type, member.value);
}

bool eval_member_initializers(Evaluator *e, const Decl *constructor, Address address) {
    const Decl *class = constructor->parent;
    if (class->record->virtual_bases.count) return eval_fail_on(e, "'%T' has a virtual base", class->type);
    if (!open_record(e, address, class->type)) return false;
    list_each(member, constructor->function->initializers) {
        uint32_t mark = e->stack.count;
        if (!initialize_member(e, class, address, member) || !objects_end(e, mark)) return false;
    }
    return true;
}
