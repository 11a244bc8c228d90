// Calls in constant expressions.
#include "sema/evaluate/state.h"

enum { DEEPEST_CALL = 1024 };

typedef struct Call {
    Decl *function;
    const Expr *const *arguments; // without `this`
    uint32_t count;
    Value object; // `this`, if there is one
} Call;

static bool require_callable(Evaluator *e, Decl *function) {
    // Whether a defaulted destructor is constexpr may not be settled yet.
    if (!function->is_constexpr && function->function->is_defaulted &&
        function->function->kind == FUNCTION_DESTRUCTOR)
        require_definition(e->sema, function, e->location);
    if (!function->is_constexpr) return eval_fail_on(e, "the function '%Q' is not constexpr", function);
    if (!function->function->body) require_definition(e->sema, function, e->location);
    if (!function->function->body || function->is_invalid)
        return eval_fail_on(e, "the function '%Q' is not defined", function);
    if (!function->is_constexpr) return eval_fail_on(e, "the function '%Q' is not constexpr", function);
    if (e->frame.depth < DEEPEST_CALL) return eval_take_steps(e, 1);
    return eval_fail_on(e, "calls of '%Q' are nested more than 1024 deep; the recursion may be endless",
                        function);
}

// Each parameter belongs to the frame `number`, so that the arguments can't see it.
static bool bind(Evaluator *e, Decl *parameter, uint32_t number, Address *address) {
    if (!object_create(e, parameter->type, parameter, address)) return false;
    object_at(e, address)->frame = number;
    return true;
}

static bool pass(Evaluator *e, Decl *parameter, uint32_t number, const Expr *argument) {
    Address address;
    if (!bind(e, parameter, number, &address) || !eval_initialize(e, address, parameter->type, argument))
        return false;
    if (argument->category == PRVALUE) object_complete(e, &address);
    return true;
}

static bool bind_arguments(Evaluator *e, const Call *call, uint32_t number, bool in_reverse) {
    DeclList parameters = call->function->function->parameters;
    for (uint32_t turn = 0; turn < call->count; turn++) {
        uint32_t i = in_reverse ? call->count - 1 - turn : turn;
        if (i >= parameters.count ? !eval_discarded(e, call->arguments[i])
                                  : !pass(e, parameters.items[i], number, call->arguments[i]))
            return false;
    }
    return true;
}

static bool run_special_member(Evaluator *e, const Call *call) {
    const Function *function = call->function->function;
    Building building = {call->function->parent, call->object.address, e->building};
    e->building = &building;
    bool has_returned, constructs = function->kind == FUNCTION_CONSTRUCTOR;
    bool is_constant = (constructs ? eval_member_initializers(e, call->function, building.address)
                                   : destruction_begin(e, building.address, building.class)) &&
                       eval_body(e, function->body, &has_returned) &&
                       (constructs || destruction_end(e, building.address, building.class));
    e->building = building.outer;
    return is_constant;
}

static bool run_function(Evaluator *e, const Call *call) {
    const Function *function = call->function->function;
    if (function->kind == FUNCTION_CONSTRUCTOR || function->kind == FUNCTION_DESTRUCTOR)
        return run_special_member(e, call);
    bool has_returned;
    return eval_body(e, function->body, &has_returned) &&
           (has_returned || call->function->type->base->kind == TYPE_VOID ||
            eval_fail_on(e, "the function '%Q' ends without returning a value", call->function));
}

static bool run_body(Evaluator *e, Call *call, Frame frame) {
    const Function *function = call->function->function;
    uint32_t mark = e->stack.count;
    Address address;
    if (function->this_parameter && function_has_this(call->function) &&
        !(bind(e, function->this_parameter, frame.number, &address) &&
          memory_store(e, &address, function->this_parameter->type, &call->object, INTENT_INITIALIZE)))
        return false;
    Frame outer = e->frame;
    e->frame = frame;
    e->frame.function = call->function;
    bool is_constant = run_function(e, call);
    e->frame = outer;
    return is_constant && objects_end(e, mark);
}

static Frame new_frame(Evaluator *e, Value *result) {
    return (Frame){++e->last_serial, e->stack.count, e->frame.depth + 1, result, NULL};
}

bool eval_destructor(Evaluator *e, Decl *destructor, Address address) {
    Call call = {.function = destructor, .object = {.kind = CONSTANT_ADDRESS, .address = address}};
    Value nothing;
    return require_callable(e, destructor) && run_body(e, &call, new_frame(e, &nothing));
}

bool eval_construct(Evaluator *e, const Expr *expr, Address address) {
    if (expr->decl && !require_callable(e, expr->decl)) return false;
    if (expr->zeroes_first &&
        !memory_store_tree(e, &address, expr->type, &(Constant){.kind = CONSTANT_ZERO}, INTENT_INITIALIZE))
        return false;
    if (!expr->decl) return true;
    Call call = {expr->decl,
                 (const Expr *const *)expr->arguments.items,
                 expr->arguments.count,
                 {.kind = CONSTANT_ADDRESS, .address = address}};
    Value nothing;
    Frame frame = new_frame(e, &nothing);
    return bind_arguments(e, &call, frame.number, false) && run_body(e, &call, frame);
}

// Finds what a pointer to a function or to a member function points to.
static bool find_callee(Evaluator *e, const Expr *pointer, Decl **function, int64_t *adjustment) {
    Value value;
    if (!eval(e, pointer, &value)) return false;
    bool is_member = value.kind == CONSTANT_MEMBER_POINTER;
    *function = is_member ? value.member : value.address.decl;
    *adjustment = is_member ? value.adjustment : 0;
    if (!*function || (*function)->kind != DECL_FUNCTION || (!is_member && value.address.offset))
        return eval_fail(e, "the pointer that is called points to no function");
    const Type *called = pointer->type->kind == TYPE_FUNCTION ? pointer->type : pointer->type->base;
    bool fits =
        called->base == (*function)->type->base && called->list.count == (*function)->type->list.count;
    for (uint32_t i = 0; fits && i < called->list.count; i++)
        fits = called->list.items[i] == (*function)->type->list.items[i];
    return fits ||
           eval_fail_on(e, "the function '%Q' is called through a pointer to another type", *function);
}

static bool eval_object_argument(Evaluator *e, const Expr *expr, int64_t adjustment, Call *call) {
    if (!eval(e, expr->arguments.items[0], &call->object)) return false;
    Address *object = &call->object.address;
    if (!address_has_base(object)) return eval_fail(e, "a member function is called on a null pointer");
    if (adjustment) *object = address_of_part(*object, adjustment, call->function->parent->type);
    return true;
}

static bool call_virtually(Evaluator *e, const Expr *expr, int64_t adjustment, Call *call, Value *result) {
    if (!is_cplusplus20(e->sema->dialect)) return eval_fail(e, "a virtual call is not constant");
    if (!eval_object_argument(e, expr, adjustment, call)) return false;
    const Decl *named = call->function;
    call->function = find_overrider(e, &call->object.address, call->function);
    if (!call->function || !require_callable(e, call->function)) return false;
    Frame frame = new_frame(e, result);
    if (!bind_arguments(e, call, frame.number, expr->in_reverse) || !run_body(e, call, frame)) return false;
    if (call->function->type->base != named->type->base)
        convert_covariant(result, call->function->type->base, named->type->base);
    return true;
}

bool eval_call(Evaluator *e, const Expr *expr, Value *result) {
    Call call = {expr->decl, (const Expr *const *)expr->arguments.items, expr->arguments.count, {0}};
    int64_t adjustment = 0;
    if (expr->decl && !expr->decl->is_constexpr && (expr->decl->is_extern_c || expr->decl->function->builtin))
        return eval_builtin(e, expr, result);
    if (!expr->decl && !find_callee(e, expr->left, &call.function, &adjustment)) return false;
    if (expr->decl && is_allocator_call(e, expr->decl)) return eval_allocator_call(e, expr, result);
    bool has_this = function_has_this(call.function);
    call.arguments += has_this;
    call.count -= has_this;
    if (expr->decl ? expr->is_virtual : call.function->function->is_virtual)
        return call_virtually(e, expr, adjustment, &call, result);
    if (!require_callable(e, call.function)) return false;
    Frame frame = new_frame(e, result);
    if (expr->in_reverse && !bind_arguments(e, &call, frame.number, true)) return false;
    if (has_this && !eval_object_argument(e, expr, adjustment, &call)) return false;
    if (!expr->in_reverse && !bind_arguments(e, &call, frame.number, false)) return false;
    return run_body(e, &call, frame);
}
