// C++20's allocation in constant expressions: new, delete, std::allocator and std::construct_at.
#include "sema/evaluate/state.h"

#include <string.h>

// A container that is no constant needs its storage at run time, which shows only at the end.
enum { STEPS_FOR_CONTAINER = 1 << 14 };

static bool is_in_std(const Evaluator *e, const Decl *decl) {
    while (decl && decl->parent && decl->parent != e->sema->global) decl = decl->parent;
    return decl && decl->kind == DECL_NAMESPACE && decl->name == e->sema->names.std;
}

bool runs_standard_library(const Evaluator *e) {
    return is_cplusplus20(e->sema->dialect) && is_in_std(e, e->frame.function);
}

static bool may_allocate(Evaluator *e) {
    return (is_cplusplus20(e->sema->dialect) && e->is_strict) ||
           eval_fail(e, "new and delete are not constant");
}

static Address allocate(Evaluator *e, Type *type, Origin origin) {
    if (e->expects_to_keep_storage && e->steps_left > STEPS_FOR_CONTAINER)
        e->steps_left = STEPS_FOR_CONTAINER;
    Object *object = object_push(e, &e->heap, type, NULL);
    object->origin = origin;
    return (Address){.within = {.high = (int64_t)type_size(type),
                                .object = e->heap.count - 1,
                                .is_on_heap = true,
                                .serial = object->serial}};
}

// Null after a failure.
static Type *array_of(Evaluator *e, Type *element, const Expr *length) {
    Value count;
    if (!eval(e, length, &count)) return NULL;
    if (count.integer <= MOST_ELEMENTS) return type_array(e->sema->types, element, (int64_t)count.integer);
    return eval_fail(e, "an allocation has a negative length, or more than 16777216 elements"), NULL;
}

// The object that may be freed by way of this pointer to its start; null after a failure.
static Object *allocation_at(Evaluator *e, const Address *address, Origin origin) {
    static const char *const mismatches[] = {
        [ORIGIN_NEW] = "what 'new' allocated is not freed by 'delete'",
        [ORIGIN_NEW_ARRAY] = "what 'new[]' allocated is not freed by 'delete[]'",
        [ORIGIN_ALLOCATOR] = "what std::allocator allocated is not freed by it"};
    Object *object = object_at(e, address);
    if (!address->within.is_on_heap || address->offset)
        eval_fail(e, "a pointer is freed that no allocation gave");
    else if (!object)
        eval_fail(e, "an allocation is freed twice");
    else if (object->origin != origin)
        eval_fail(e, mismatches[object->origin]);
    else
        return object;
    return NULL;
}

static bool deallocate(Evaluator *e, const Address *address, Origin origin) {
    Object *object = allocation_at(e, address, origin);
    if (!object) return false;
    tree_release(&object->value);
    object->serial = 0;
    while (e->heap.count && !e->heap.items[e->heap.count - 1].serial) e->heap.count--;
    return true;
}

bool heap_is_empty(Evaluator *e) {
    return !e->heap.count || eval_fail_on(e, "the '%T' that is allocated is never freed",
                                          e->heap.items[e->heap.count - 1].type);
}

// [new.delete]: the forms that take at most std::align_val_t and std::nothrow_t besides.
static bool is_replaceable(const Evaluator *e, const Decl *function) {
    list_each(parameter, function->type->list) {
        if (parameter_index && parameter->kind != TYPE_UNSIGNED_LONG &&
            !is_in_std(e, type_without_reference(parameter)->decl))
            return false;
    }
    return function->parent == e->sema->global;
}

static bool find_placement(Evaluator *e, const Allocation *allocation, Type *type, Value *result) {
    if (!runs_standard_library(e) || allocation->placement.count != 1 ||
        allocation->placement.items[0]->type->kind != TYPE_POINTER)
        return eval_fail_on(e, "the function '%Q' can't allocate in a constant expression",
                            allocation->allocator);
    if (!eval(e, allocation->placement.items[0], result)) return false;
    Address place = result->address;
    place.field = place.within.variant;
    if (place.field && place.field->type->unqualified != type->unqualified) place.field = NULL;
    if (holds_no_data(type) && !place.field) return true;
    if (holds_no_data(type) && holds_no_data(place.field->parent->type)) return true;
    Constant *tree = memory_write(e, &place, type, INTENT_CONSTRUCT);
    if (tree) tree_release(tree);
    return tree;
}

bool eval_new(Evaluator *e, const Expr *expr, Value *result) {
    const Allocation *allocation = expr->allocation;
    if (!may_allocate(e)) return false;
    Type *type = allocation->count ? array_of(e, allocation->type, allocation->count) : allocation->type;
    if (!type) return false;
    if (is_replaceable(e, allocation->allocator)) {
        list_each(argument, allocation->placement) if (!eval_discarded(e, argument)) return false;
        set_address(result, allocate(e, type, allocation->count ? ORIGIN_NEW_ARRAY : ORIGIN_NEW));
    } else if (!find_placement(e, allocation, type, result)) {
        return false;
    }
    if (!allocation->initializer) return true;
    Expr initializer = *allocation->initializer;
    if (allocation->count && initializer.type->count > type->count)
        return eval_fail(e, "an array is allocated with more initializers than elements");
    if (allocation->count) initializer.type = type;
    if (!eval_initialize(e, result->address, type, &initializer)) return false;
    if (is_replaceable(e, allocation->allocator))
        object_at(e, &result->address)->is_frozen = type->qualifiers & QUALIFIER_CONST;
    return true;
}

bool eval_delete(Evaluator *e, const Expr *expr) {
    Value pointer;
    if (!may_allocate(e) || !eval(e, expr->left, &pointer)) return false;
    Address *address = &pointer.address;
    if (!address_has_base(address)) return true;
    Type *type = expr->left->type->base->unqualified;
    const Decl *deallocator = expr->decl;
    if (expr->is_virtual) {
        const Decl *class = find_dynamic_class(e, address, type->decl);
        if (!class) return false;
        type = class->type;
        require_definition(e->sema, type_destructor(type), e->location);
        if (type_destructor(type)->function->deallocator)
            deallocator = type_destructor(type)->function->deallocator;
    }
    if (!is_replaceable(e, deallocator))
        return eval_fail_on(e, "the function '%Q' can't free in a constant expression", deallocator);
    Origin origin = expr->is_array ? ORIGIN_NEW_ARRAY : ORIGIN_NEW;
    Object *object = allocation_at(e, address, origin);
    if (!object) return false;
    if (expr->right) return eval_discarded(e, expr->right) && deallocate(e, address, origin);
    const Type *allocated = expr->is_array ? object->type->base : object->type;
    if (allocated->unqualified != type && (type->kind != TYPE_POINTER || allocated->kind != TYPE_POINTER))
        return eval_fail_on(e, "a '%T' is deleted through a pointer to another type", allocated);
    object->is_frozen = false;
    return eval_destroy(e, *address, object->type) && deallocate(e, address, origin);
}

// ---- std::allocator, whose own code only an evaluator that knows its secrets could run ----

bool is_allocator_call(const Evaluator *e, const Decl *function) {
    const Decl *class = function->parent;
    return is_cplusplus20(e->sema->dialect) && class && class->template &&
           !strcmp(class->name->text, "allocator") && is_in_std(e, class) &&
           (!strcmp(function->name->text, "allocate") || !strcmp(function->name->text, "deallocate"));
}

bool eval_allocator_call(Evaluator *e, const Expr *call, Value *result) {
    Expr *const *arguments = call->arguments.items;
    if (!may_allocate(e) || !eval_discarded(e, arguments[0])) return false;
    Type *type = array_of(e, call->decl->parent->arguments.items[0], arguments[call->arguments.count - 1]);
    if (!type) return false;
    if (call->type->kind != TYPE_VOID) return set_address(result, allocate(e, type, ORIGIN_ALLOCATOR));
    Value pointer;
    if (!eval(e, arguments[1], &pointer)) return false;
    const Object *object = allocation_at(e, &pointer.address, ORIGIN_ALLOCATOR);
    if (object && object->type != type) return eval_fail(e, "an allocation is freed with another length");
    return object && deallocate(e, &pointer.address, ORIGIN_ALLOCATOR);
}
