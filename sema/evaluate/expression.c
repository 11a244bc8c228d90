// The evaluator's walk over expressions.
#include "sema/evaluate/state.h"

enum { DEEPEST_EXPRESSION = 50000 };

bool eval_condition(Evaluator *e, const Expr *expr, bool *truth) {
    Value value;
    if (!eval(e, expr, &value)) return false;
    *truth = value.integer != 0;
    return true;
}

bool eval_discarded(Evaluator *e, const Expr *expr) {
    Value value;
    return is_composite(expr->type) ? eval_into_temporary(e, expr, &value.address) : eval(e, expr, &value);
}

// Makes the contents of an object the value of a prvalue.
static bool yield_contents(Evaluator *e, const Address *source, Type *type, Value *result) {
    if (is_composite(type)) return memory_copy(e, &result->address, source, type, INTENT_INITIALIZE);
    return memory_load(e, source, type, result);
}

static bool yield_constant(Evaluator *e, const Constant *constant, Type *type, Value *result) {
    if (is_composite(type)) return memory_store_tree(e, &result->address, type, constant, INTENT_INITIALIZE);
    return tree_to_value(constant, type, result);
}

static bool eval_load(Evaluator *e, const Expr *expr, Value *result) {
    Value source;
    return eval(e, expr->left, &source) && yield_contents(e, &source.address, expr->left->type, result);
}

static bool eval_operator(Evaluator *e, const Expr *expr, Value *result) {
    const Expr *left = expr->left;
    if (has_lanes(expr->type) || has_lanes(left->type)) return eval_lanes(e, expr, result);
    if (expr->type->kind == TYPE_VOID) return eval_discarded(e, left);
    Value right;
    if (expr->in_reverse && !eval(e, expr->right, &right)) return false;
    if (!eval(e, left, result)) return false;
    if (expr->kind == EXPR_CONVERT) return scalar_convert(e, result, left->type, expr->type);
    if (expr->kind == EXPR_UNARY) return scalar_unary(e, expr->op, left->type, result);
    return (expr->in_reverse || eval(e, expr->right, &right)) &&
           scalar_binary(e, expr->op, left->type, result, &right);
}

static bool eval_target(Evaluator *e, const Expr *assignment, Value *place) {
    const Expr *target = assignment->left;
    if (!(assignment->kind == EXPR_ASSIGN ? eval_assigned : eval)(e, target, place)) return false;
    // A hidden variable that no statement declares comes into being here.
    Decl *variable = target->kind == EXPR_VARIABLE ? place->address.decl : NULL;
    if (variable && variable == target->decl && !variable->name &&
        variable->variable.storage == STORAGE_AUTOMATIC && !variable->variable.initializer &&
        !variable->variable.is_parameter && e->frame.depth) {
        if (!object_create(e, variable->type, variable, &place->address)) return false;
        object_at(e, &place->address)->outlives_expression = true;
    }
    return true;
}

static bool assign_composite(Evaluator *e, const Expr *expr, Value *result) {
    Type *type = expr->left->type;
    Value target;
    Address source;
    if (!eval_into_temporary(e, expr->right, &source) || !eval_target(e, expr, &target)) return false;
    if (expr->is_postfix && !yield_contents(e, &target.address, type, result)) return false;
    if (expr->kind == EXPR_ASSIGN ? !memory_copy(e, &target.address, &source, type, INTENT_MODIFY)
                                  : !eval_lanes_modify(e, expr, &target.address, &source))
        return false;
    if (expr->category != PRVALUE) return set_address(result, target.address);
    return expr->is_postfix || yield_contents(e, &target.address, type, result);
}

static bool eval_assignment(Evaluator *e, const Expr *expr, Value *result) {
    Type *type = expr->left->type;
    if (is_composite(type) || is_composite(expr->right->type)) return assign_composite(e, expr, result);
    Value target, value;
    if (!eval(e, expr->right, &value) || !eval_target(e, expr, &target)) return false;
    if (expr->kind == EXPR_MODIFY) {
        if (!memory_load(e, &target.address, type, result)) return false;
        Value operand = value;
        value = *result;
        if (!scalar_convert(e, &value, type, expr->computation) ||
            !scalar_binary(e, expr->op, expr->computation, &value, &operand) ||
            !scalar_convert(e, &value, expr->computation, type))
            return false;
    }
    if (!memory_store(e, &target.address, type, &value, INTENT_MODIFY)) return false;
    if (!expr->is_postfix) *result = expr->category == PRVALUE ? value : target;
    return true;
}

static bool eval_choice(Evaluator *e, const Expr *expr, Value *result) {
    bool truth = false;
    if (expr->kind == EXPR_CONDITIONAL)
        return eval_condition(e, expr->condition, &truth) &&
               eval(e, truth ? expr->left : expr->right, result);
    if (!eval_condition(e, expr->left, &truth)) return false;
    return truth == (expr->op == TOKEN_OR) ? set_integer(result, truth) : eval(e, expr->right, result);
}

static bool eval_by_kind(Evaluator *e, const Expr *expr, Value *result) {
    static const Constant zero = {.kind = CONSTANT_ZERO};
    switch ((ExprKind)expr->kind) {
    case EXPR_INTEGER:
        if (expr->type->kind <= TYPE_NULLPTR || expr->type->kind == TYPE_POINTER ||
            expr->type->kind == TYPE_HANDLE)
            return set_address(result, (Address){.offset = (int64_t)expr->integer});
        return set_integer(result, expr->integer);
    case EXPR_FLOATING:
        result->kind = CONSTANT_FLOATING;
        result->floating = expr->floating;
        return true;
    case EXPR_STRING:
        return set_address(result, (Address){.string = (Expr *)expr, .within = whole_bounds(expr->type)});
    case EXPR_ZERO: return yield_constant(e, &zero, expr->type, result);
    case EXPR_VARIABLE: return eval_variable(e, expr, result);
    case EXPR_FUNCTION:
    case EXPR_LABEL_ADDRESS: return set_address(result, (Address){.decl = expr->decl, .within.high = 1});
    case EXPR_MEMBER_POINTER:
        *result = (Value){.kind = CONSTANT_MEMBER_POINTER, .member = expr->decl, .adjustment = 0};
        return true;
    case EXPR_MEMBER:
    case EXPR_MEMBER_AT:
    case EXPR_DEREFERENCE:
    case EXPR_DECAY: return eval_subobject(e, expr, result);
    case EXPR_TO_BASE:
    case EXPR_TO_DERIVED: return eval_class_conversion(e, expr, result);
    case EXPR_ADDRESS:
        if (!eval(e, expr->left, result)) return false;
        result->address.field = NULL;
        return true;
    case EXPR_LOAD: return eval_load(e, expr, result);
    case EXPR_RELABEL: return eval(e, expr->left, result);
    case EXPR_BIT_CAST: return eval_bit_cast(e, expr, result);
    case EXPR_DISCARD: return eval_discarded(e, expr->left);
    case EXPR_CONVERT:
    case EXPR_UNARY:
    case EXPR_BINARY: return eval_operator(e, expr, result);
    case EXPR_LOGICAL:
    case EXPR_CONDITIONAL: return eval_choice(e, expr, result);
    case EXPR_COMMA: return eval_discarded(e, expr->left) && eval(e, expr->right, result);
    case EXPR_ASSIGN:
    case EXPR_MODIFY: return eval_assignment(e, expr, result);
    case EXPR_CALL: return eval_call(e, expr, result);
    case EXPR_CONSTRUCT:
        if (!is_composite(expr->type)) return eval_fail(e, "an uninitialized object is read");
        return eval_construct(e, expr, result->address);
    case EXPR_AGGREGATE: return eval_aggregate(e, expr, result->address);
    case EXPR_TEMPORARY: return eval_temporary(e, expr, result);
    case EXPR_STATEMENTS: return eval_statements(e, expr, result);
    case EXPR_BUILTIN: return eval_builtin(e, expr, result);
    case EXPR_PART:
    case EXPR_ELEMENT:
    case EXPR_SWIZZLE: return eval_lanes(e, expr, result);
    case EXPR_TYPEID: return eval_type_id(e, expr, result);
    case EXPR_VA_ARG: return eval_fail(e, "va_arg is not constant");
    case EXPR_NEW: return eval_new(e, expr, result);
    case EXPR_DELETE: return eval_delete(e, expr);
    case EXPR_AWAIT: return eval_fail(e, "a coroutine is suspended");
    case EXPR_THROW: return eval_fail(e, "an exception is thrown");
    case EXPR_DYNAMIC_CAST: return eval_dynamic_cast(e, expr, result);
    case EXPR_ERROR:
    case EXPR_OVERLOADS:
    case EXPR_BRACES:
    case EXPR_DESIGNATED: break;
    }
    return eval_fail(e, "the expression is invalid");
}

// On failure the location stays at the innermost expression.
bool eval(Evaluator *e, const Expr *expr, Value *result) {
    if (expr->type->kind == TYPE_ERROR) return eval_fail(e, "the expression is invalid");
    if (e->sema->evaluation_depth >= DEEPEST_EXPRESSION)
        return eval_fail(e, "the evaluation is nested too deeply");
    Location outer = e->location;
    if (expr->location) e->location = expr->location;
    e->sema->evaluation_depth++;
    bool is_constant = eval_by_kind(e, expr, result);
    e->sema->evaluation_depth--;
    if (is_constant) e->location = outer;
    return is_constant;
}
