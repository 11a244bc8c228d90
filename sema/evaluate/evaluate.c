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
    if (!e->stack.items && !e->lasting.items) return;
    objects_end(e, 0);
    for (uint32_t i = 0; i < e->lasting.count; i++) tree_release(&e->lasting.items[i].value);
    free(e->stack.items);
    free(e->lasting.items);
}

// [expr.const]/5: what a constant points to must have an address that the linker knows.
static bool check_address(Evaluator *e, const ConstantAddress *address) {
    const Decl *decl = address->decl;
    if (address->designation->serial)
        return eval_fail(e, "the result points to a temporary or a local object");
    if (!decl || decl->kind != DECL_VARIABLE) return true;
    MemorySpace space = decl->variable.space;
    if (decl->variable.storage == STORAGE_STATIC && space != SPACE_SHARED && space != SPACE_MANAGED)
        return true;
    return eval_fail_on(e, "the address of '%D' is not constant", decl);
}

static bool check_addresses(Evaluator *e, const Constant *tree) {
    if (tree->kind == CONSTANT_ADDRESS) return check_address(e, tree->address);
    if (tree->kind != CONSTANT_AGGREGATE) return true;
    for (uint64_t i = 0; i < tree->count; i++)
        if (!check_addresses(e, &tree->elements[i])) return false;
    return !tree->filler || check_addresses(e, tree->filler);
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
    if (is_composite(expr->type) && expr->category == PRVALUE)
        return eval_into_temporary(e, expr, &value.address)
                   ? conclude(e, &object_at(e, &value.address)->value, 0)
                   : NULL;
    if (!eval(e, expr, &value)) return NULL;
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
    return true;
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
    return eval_initialize(e, address, variable->type, initializer)
               ? conclude(e, &e->lasting.items[0].value, 1)
               : NULL;
}

Constant *evaluate_initializer(Sema *sema, Decl *variable, Evaluation mode, EvaluationFailure *failure) {
    Evaluator e;
    start(&e, sema, mode, variable->location);
    Constant *result = evaluate_variable(&e, variable);
    finish(&e, result, failure);
    return result;
}
