// Statements and calls in constant expressions.
#include "sema/evaluate/state.h"

enum { DEEPEST_CALL = 1024 };

typedef enum Flow { FLOW_FAILED, FLOW_ON, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

static Flow execute(Evaluator *e, const Stmt *statement);

static Flow flow_if(bool is_constant) { return is_constant ? FLOW_ON : FLOW_FAILED; }

bool eval_take_steps(Evaluator *e, uint64_t count) {
    e->steps_left -= (int64_t)count;
    return e->steps_left >= 0 || eval_fail(e, "the evaluation takes too many steps; a loop may be endless");
}

// ---- Full-expressions ----

static bool run_expression(Evaluator *e, const Expr *expr, Value *result) {
    uint32_t mark = e->stack.count;
    bool is_constant = result ? eval(e, expr, result) : eval_discarded(e, expr);
    objects_end_temporaries(e, mark);
    return is_constant;
}

static bool declare(Evaluator *e, Decl *variable) {
    if (variable->kind != DECL_VARIABLE) return true;
    // A constant's own value serves, so that a table in a function isn't built at each call.
    if (variable->variable.value && (variable->type->qualifiers & QUALIFIER_CONST)) return true;
    if (variable->variable.storage != STORAGE_AUTOMATIC)
        return eval_fail_on(e, "the static variable '%D' is declared", variable);
    Address address;
    if (!object_create(e, variable->type, variable, &address)) return false;
    uint32_t mark = e->stack.count;
    const Expr *initializer = e->sought ? NULL : variable->variable.initializer;
    if (initializer && !eval_initialize(e, address, variable->type, initializer)) return false;
    objects_end_temporaries(e, mark);
    object_at(e, &address)->is_frozen = variable->type->qualifiers & QUALIFIER_CONST;
    return true;
}

// ---- Statements. While `sought` is set, they are entered but not run ----

static Flow execute_list(Evaluator *e, StmtList statements) {
    list_each(statement, statements) {
        Flow flow = execute(e, statement);
        if (flow != FLOW_ON) return flow;
    }
    return FLOW_ON;
}

static Flow execute_if(Evaluator *e, const Stmt *statement) {
    if (e->sought) {
        Flow flow = execute(e, statement->body);
        return e->sought && flow == FLOW_ON ? execute(e, statement->otherwise) : flow;
    }
    Value condition;
    if (!run_expression(e, statement->value, &condition)) return FLOW_FAILED;
    return execute(e, condition.integer ? statement->body : statement->otherwise);
}

// FLOW_BREAK if the loop is over.
static Flow test_loop(Evaluator *e, const Stmt *loop) {
    if (loop->decl && !declare(e, loop->decl)) return FLOW_FAILED;
    if (!loop->value || e->sought) return FLOW_ON;
    Value condition;
    if (!run_expression(e, loop->value, &condition)) return FLOW_FAILED;
    return condition.integer ? FLOW_ON : FLOW_BREAK;
}

static Flow execute_turn(Evaluator *e, const Stmt *loop) {
    Flow flow = loop->kind == STMT_LOOP ? test_loop(e, loop) : FLOW_ON;
    if (flow == FLOW_ON) flow = execute(e, loop->body);
    if (flow != FLOW_ON && flow != FLOW_CONTINUE) return flow;
    if (e->sought) return FLOW_BREAK;
    if (loop->kind == STMT_DO) return test_loop(e, loop);
    return flow_if(!loop->step || run_expression(e, loop->step, NULL));
}

static Flow execute_loop(Evaluator *e, const Stmt *loop) {
    uint32_t mark = e->stack.count;
    Flow flow = FLOW_ON;
    while (flow == FLOW_ON) {
        flow = eval_take_steps(e, 1) ? execute_turn(e, loop) : FLOW_FAILED;
        objects_end(e, mark);
    }
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static const Stmt *find_case(const Stmt *statement, Bits value) {
    const Stmt *fallback = NULL;
    list_each(label, statement->statements) {
        if (!label->low)
            fallback = label;
        else if (value - label->low->integer <=
                 (label->high ? label->high->integer - label->low->integer : 0))
            return label;
    }
    return fallback;
}

static Flow execute_switch(Evaluator *e, const Stmt *statement) {
    if (e->sought) return FLOW_ON;
    Value value;
    if (!run_expression(e, statement->value, &value)) return FLOW_FAILED;
    if (value.kind != CONSTANT_INTEGER) return flow_if(eval_fail(e, "an address is switched on"));
    e->sought = find_case(statement, value.integer);
    Flow flow = e->sought ? execute(e, statement->body) : FLOW_ON;
    e->sought = NULL;
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static Flow execute_simple(Evaluator *e, const Stmt *statement) {
    if (statement->location) e->location = statement->location;
    if (!eval_take_steps(e, 1)) return FLOW_FAILED;
    switch (statement->kind) {
    case STMT_EXPRESSION: return flow_if(run_expression(e, statement->value, NULL));
    case STMT_BREAK: return FLOW_BREAK;
    case STMT_CONTINUE: return FLOW_CONTINUE;
    case STMT_RETURN:
        if (!e->frame.result) return flow_if(eval_fail(e, "control leaves a statement expression"));
        return !statement->value || run_expression(e, statement->value, e->frame.result) ? FLOW_RETURN
                                                                                         : FLOW_FAILED;
    default: return flow_if(eval_fail(e, "goto, try and asm are not allowed in a constant expression"));
    }
}

static Flow execute(Evaluator *e, const Stmt *statement) {
    if (!statement) return FLOW_ON;
    uint32_t mark = e->stack.count;
    Flow flow = FLOW_ON;
    e->sema->evaluation_depth++;
    switch (statement->kind) {
    case STMT_VARIABLE: flow = flow_if(declare(e, statement->decl)); break;
    case STMT_BLOCK:
        flow = execute_list(e, statement->statements);
        objects_end(e, mark);
        break;
    case STMT_IF: flow = execute_if(e, statement); break;
    case STMT_LOOP:
    case STMT_DO: flow = execute_loop(e, statement); break;
    case STMT_SWITCH: flow = execute_switch(e, statement); break;
    case STMT_CASE:
        if (e->sought == statement) e->sought = NULL;
        break;
    case STMT_LABEL: break;
    default:
        if (!e->sought) flow = execute_simple(e, statement);
    }
    e->sema->evaluation_depth--;
    return flow;
}

bool eval_statements(Evaluator *e, const Expr *expr, Value *result) {
    uint32_t mark = e->stack.count;
    Flow flow = execute_list(e, expr->statements->statements);
    if (flow == FLOW_FAILED) return false;
    if (flow != FLOW_ON) return eval_fail(e, "control leaves a statement expression");
    if (expr->left && !eval(e, expr->left, result)) return false;
    objects_end(e, mark);
    return true;
}

// ---- Calls ----

typedef struct Call {
    Decl *function;
    const Expr *const *arguments; // without `this`
    uint32_t count;
    Value object; // `this`, if there is one
} Call;

static bool require_callable(Evaluator *e, Decl *function) {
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

static bool bind_arguments(Evaluator *e, const Call *call, uint32_t number, bool in_reverse) {
    DeclList parameters = call->function->function->parameters;
    for (uint32_t turn = 0; turn < call->count; turn++) {
        uint32_t i = in_reverse ? call->count - 1 - turn : turn;
        Address address;
        if (i >= parameters.count
                ? !eval_discarded(e, call->arguments[i])
                : !bind(e, parameters.items[i], number, &address) ||
                      !eval_initialize(e, address, parameters.items[i]->type, call->arguments[i]))
            return false;
    }
    return true;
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
    bool has_begun = function->kind != FUNCTION_CONSTRUCTOR ||
                     eval_member_initializers(e, call->function, call->object.address);
    Flow flow = has_begun ? execute(e, function->body) : FLOW_FAILED;
    e->frame = outer;
    objects_end(e, mark);
    if (flow == FLOW_ON && function->kind != FUNCTION_CONSTRUCTOR &&
        call->function->type->base->kind != TYPE_VOID)
        return eval_fail_on(e, "the function '%Q' ends without returning a value", call->function);
    return flow != FLOW_FAILED;
}

static Frame new_frame(Evaluator *e, Value *result) {
    return (Frame){++e->last_serial, e->stack.count, e->frame.depth + 1, result};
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

bool eval_call(Evaluator *e, const Expr *expr, Value *result) {
    Call call = {expr->decl, (const Expr *const *)expr->arguments.items, expr->arguments.count, {0}};
    int64_t adjustment = 0;
    if (expr->decl && !expr->decl->is_constexpr && (expr->decl->is_extern_c || expr->decl->function->builtin))
        return eval_builtin(e, expr, result);
    if (!expr->decl && !find_callee(e, expr->left, &call.function, &adjustment)) return false;
    if (expr->is_virtual) return eval_fail(e, "a virtual call is not constant");
    if (!require_callable(e, call.function)) return false;
    bool has_this = function_has_this(call.function);
    call.arguments += has_this;
    call.count -= has_this;
    Frame frame = new_frame(e, result);
    if (expr->in_reverse && !bind_arguments(e, &call, frame.number, true)) return false;
    if (has_this && !eval_object_argument(e, expr, adjustment, &call)) return false;
    if (!expr->in_reverse && !bind_arguments(e, &call, frame.number, false)) return false;
    return run_body(e, &call, frame);
}
