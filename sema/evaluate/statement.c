// Statements in constant expressions.
#include "sema/evaluate/state.h"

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
    return is_constant && objects_end_temporaries(e, mark);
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
    if (!objects_end_temporaries(e, mark)) return false;
    object_complete(e, &address);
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
        if (flow != FLOW_FAILED && !objects_end(e, mark)) return FLOW_FAILED;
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
    case STMT_TRY: return execute(e, statement->body); // nothing that is constant throws
    case STMT_COROUTINE: return flow_if(eval_fail(e, "a coroutine is called"));
    default: return flow_if(eval_fail(e, "goto and asm are not allowed in a constant expression"));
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
        if (flow != FLOW_FAILED && !objects_end(e, mark)) flow = FLOW_FAILED;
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
    return (!expr->left || eval(e, expr->left, result)) && objects_end(e, mark);
}

bool eval_body(Evaluator *e, const Stmt *body, bool *has_returned) {
    Flow flow = execute(e, body);
    *has_returned = flow == FLOW_RETURN;
    return flow != FLOW_FAILED;
}
