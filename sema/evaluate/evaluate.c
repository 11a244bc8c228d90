// The evaluator's entry points, and how a result is made to last.
#include "sema/evaluate/state.h"

#include <stdlib.h>

// A step is a statement, a turn of a loop or a call. Folding is optional, so it gives up sooner.
enum { STRICT_STEPS = 1 << 23, FOLD_STEPS = 1 << 21 };

static void start(Evaluator *e, Sema *sema, Evaluation mode, Location location) {
    *e = (Evaluator){.sema = sema, .mode = mode, .location = location};
    e->is_strict = mode == EVALUATE_STRICT && sema->dialect->cplusplus;
    e->steps_left = mode == EVALUATE_STRICT ? STRICT_STEPS : FOLD_STEPS;
}

static void finish(Evaluator *e, bool is_constant, EvaluationFailure *failure) {
    if (!is_constant && failure)
        *failure = (EvaluationFailure){e->location,
                                       e->culprit ? sema_format(e->sema, e->reason, e->culprit) : e->reason};
    if (!e->stack.items && !e->lasting.items && !e->heap.items) return;
    objects_drop(e, 0);
    for (uint32_t i = 0; i < e->heap.count; i++) tree_release(&e->heap.items[i].value);
    free(e->heap.items);
    free(e->doomed.items);
    for (uint32_t i = 0; i < e->lasting.count; i++) tree_release(&e->lasting.items[i].value);
    free(e->stack.items);
    free(e->lasting.items);
}

static bool check_not_immediate(Evaluator *e, const Decl *decl) {
    return !decl->is_consteval || eval_fail_on(e, "the result points to the consteval function '%Q'", decl);
}

// [expr.const]/5: what a constant points to must have an address that the linker knows.
static bool check_address(Evaluator *e, const ConstantAddress *address) {
    const Decl *decl = address->decl;
    if (address->designation->is_on_heap) return eval_fail(e, "the result points to allocated storage");
    if (address->designation->serial)
        return eval_fail(e, "the result points to a temporary or a local object");
    if (!decl || decl->kind != DECL_VARIABLE) return !decl || check_not_immediate(e, decl);
    MemorySpace space = decl->variable.space;
    if (decl->variable.storage == STORAGE_STATIC && space != SPACE_SHARED && space != SPACE_MANAGED)
        return true;
    return eval_fail_on(e, "the address of '%D' is not constant", decl);
}

static bool check_addresses(Evaluator *e, const Constant *tree) {
    if (tree->kind == CONSTANT_ADDRESS) return check_address(e, tree->address);
    if (tree->kind == CONSTANT_MEMBER_POINTER) return check_not_immediate(e, tree->member);
    if (tree->kind != CONSTANT_AGGREGATE) return true;
    for (uint64_t i = 0; i < tree->count; i++)
        if (!check_addresses(e, &tree->elements[i])) return false;
    return !tree->filler || check_addresses(e, tree->filler);
}

// [expr.const]/11: each scalar in a constant has a value.
static bool check_initialized(Evaluator *e, const Constant *tree, const Type *type) {
    if (tree->kind != CONSTANT_UNSET && tree->kind != CONSTANT_AGGREGATE) return true;
    if (!is_composite(type))
        return type->kind == TYPE_NULLPTR || eval_fail_on(e, "a '%T' in the result is not initialized", type);
    uint64_t stored = tree->kind == CONSTANT_AGGREGATE ? tree->count : 0;
    if (type->kind != TYPE_RECORD) {
        for (uint64_t i = 0; i <= stored && (int64_t)i < type->count; i++)
            if (!check_initialized(e, tree_element(tree, type, i, NULL), type->base)) return false;
        return true;
    }
    const Record *record = type->decl->record;
    if (record->is_union) return !stored || check_initialized(e, tree->elements, tree->active->type);
    list_each(base, record->bases) if (!check_initialized(e, tree_element(tree, type, base_index, NULL),
                                                          base.record->type)) return false;
    list_each(field, record->fields) {
        bool is_padding = !field->name && field->field.width >= 0;
        if (!is_padding &&
            !check_initialized(e, tree_element(tree, type, record->bases.count + field_index, NULL),
                               field->type))
            return false;
    }
    return true;
}

// Ends the full-expression, but for the first `kept` objects.
static bool leaves_nothing(Evaluator *e, uint32_t kept) {
    return (!e->doomed.count || objects_end(e, kept)) && heap_is_empty(e);
}

// Replaces what the tree points to with copies in the arena.
static void preserve_parts(Arena *arena, Constant *tree) {
    if (tree->kind == CONSTANT_ADDRESS) {
        StoredAddress *stored = arena_copy(arena, tree->address, sizeof(StoredAddress));
        stored->address.designation = &stored->designation;
        tree->address = &stored->address;
    }
    if (tree->kind != CONSTANT_AGGREGATE) return;
    tree->elements = arena_copy(arena, tree->elements, tree->count * sizeof(Constant));
    for (uint64_t i = 0; i < tree->count; i++) preserve_parts(arena, &tree->elements[i]);
    if (tree->filler) preserve_parts(arena, tree->filler = arena_copy(arena, tree->filler, sizeof(Constant)));
}

static Constant *preserved(Arena *arena, const Constant *tree) {
    Constant *copy = arena_copy(arena, tree, sizeof(Constant));
    preserve_parts(arena, copy);
    return copy;
}

// The lasting objects from `first` on are temporaries, which get their values only if all is constant.
static Constant *conclude(Evaluator *e, const Constant *result, uint32_t first) {
    if (!check_addresses(e, result)) return NULL;
    for (uint32_t i = first; i < e->lasting.count; i++)
        if (!check_addresses(e, &e->lasting.items[i].value)) return NULL;
    for (uint32_t i = first; i < e->lasting.count; i++)
        e->lasting.items[i].decl->variable.value = preserved(e->sema->arena, &e->lasting.items[i].value);
    return preserved(e->sema->arena, result);
}

static Constant *evaluate_whole(Evaluator *e, const Expr *expr) {
    Value value = {.kind = CONSTANT_INTEGER};
    Type *type = expr->type->unqualified;
    if (is_composite(type) && expr->category == PRVALUE) {
        if (!object_create(e, type, NULL, &value.address) || !eval_initialize(e, value.address, type, expr) ||
            !leaves_nothing(e, 1))
            return NULL;
        const Constant *tree = &object_at(e, &value.address)->value;
        return !e->is_strict || check_initialized(e, tree, type) ? conclude(e, tree, 0) : NULL;
    }
    if (!eval(e, expr, &value) || !leaves_nothing(e, 0)) return NULL;
    StoredAddress room;
    Constant constant = expr->type->kind == TYPE_VOID ? (Constant){0} : value_as_constant(&value, &room);
    return conclude(e, &constant, 0);
}

Constant *evaluate(Sema *sema, Expr *expr, Evaluation mode, EvaluationFailure *failure) {
    Evaluator e;
    start(&e, sema, mode, expr->location);
    Constant *result = evaluate_whole(&e, expr);
    finish(&e, result, failure);
    return result;
}

static bool evaluate_to_integer(Evaluator *e, const Expr *expr, Bits *integer) {
    if (!type_is_integral(expr->type)) return eval_fail(e, "the expression is not an integer");
    Value value;
    if (!eval(e, expr, &value)) return false;
    if (expr->category != PRVALUE) {
        Address address = value.address;
        if (!memory_load(e, &address, expr->type, &value)) return false;
    }
    if (value.kind != CONSTANT_INTEGER)
        return eval_fail(e, "an address is not known until the program is linked");
    *integer = value.integer;
    return leaves_nothing(e, 0);
}

bool evaluate_integer(Sema *sema, Expr *expr, Evaluation mode, Bits *value, EvaluationFailure *failure) {
    if (expr->kind == EXPR_INTEGER) {
        *value = expr->integer;
        return true;
    }
    Evaluator e;
    start(&e, sema, mode, expr->location);
    bool is_constant = evaluate_to_integer(&e, expr, value);
    finish(&e, is_constant, failure);
    return is_constant;
}

static Constant *evaluate_variable(Evaluator *e, Decl *variable) {
    const Expr *initializer = variable->variable.initializer;
    if (!initializer) return preserved(e->sema->arena, &(Constant){.kind = CONSTANT_ZERO});
    if (initializer->kind == EXPR_INTEGER && type_is_integral(variable->type))
        return preserved(e->sema->arena,
                         &(Constant){.kind = CONSTANT_INTEGER, .integer = initializer->integer});
    Address address = object_create_lasting(e, variable, variable->type);
    Type *type = variable->type;
    e->expects_to_keep_storage = !variable->is_constexpr && !variable->is_constinit && type_destructor(type);
    if (!eval_initialize(e, address, type, initializer) || !leaves_nothing(e, 0)) return NULL;
    if (variable->is_constexpr && !check_initialized(e, &e->lasting.items[0].value, type)) return NULL;
    Constant *value = conclude(e, &e->lasting.items[0].value, 1);
    // [dcl.constexpr]/10: its destruction must be constant too.
    return value && variable->is_constexpr && !(eval_destroy(e, address, type) && heap_is_empty(e)) ? NULL
                                                                                                    : value;
}

Constant *evaluate_initializer(Sema *sema, Decl *variable, Evaluation mode, EvaluationFailure *failure) {
    Evaluator e;
    start(&e, sema, mode, variable->location);
    Constant *result = evaluate_variable(&e, variable);
    finish(&e, result, failure);
    return result;
}
