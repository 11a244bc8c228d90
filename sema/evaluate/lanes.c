// Vectors and complex numbers in constant expressions. Operands are put in objects, and read a lane at a
// time.
#include "sema/evaluate/state.h"

// An object of a vector, a complex or a scalar type.
typedef struct Operand {
    Address address;
    Type *type;
} Operand;

static Type *lane_type(Type *type) { return has_lanes(type) ? type->base : type; }
static int64_t lane_count(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->count : 1 + (type->kind == TYPE_COMPLEX);
}

static Address lane_address(Operand operand, int64_t index) {
    if (!has_lanes(operand.type)) return operand.address;
    return address_of_part(operand.address, index * (int64_t)type_size(operand.type->base),
                           operand.type->base);
}

// Every lane of a scalar is the scalar.
static bool load_lane(Evaluator *e, Operand operand, int64_t index, Value *value) {
    Address address = lane_address(operand, index);
    return memory_load(e, &address, lane_type(operand.type), value);
}

static bool store_lane(Evaluator *e, Operand operand, int64_t index, Value *value) {
    Address address = lane_address(operand, index);
    return memory_store(e, &address, lane_type(operand.type), value, INTENT_INITIALIZE);
}

static bool eval_operand(Evaluator *e, const Expr *expr, Operand *operand) {
    operand->type = expr->type;
    return eval_into_temporary(e, expr, &operand->address);
}

static bool new_operand(Evaluator *e, Type *type, Operand *operand) {
    operand->type = type;
    return object_create(e, type, NULL, &operand->address);
}

static bool convert_lanes(Evaluator *e, Operand to, Operand from) {
    bool tests_complex = to.type->kind == TYPE_BOOL && from.type->kind == TYPE_COMPLEX;
    for (int64_t i = 0; i < lane_count(tests_complex ? from.type : to.type); i++) {
        Value value;
        if (i && to.type->kind == TYPE_COMPLEX && from.type->kind != TYPE_COMPLEX)
            tree_to_value(&(Constant){.kind = CONSTANT_ZERO}, to.type->base, &value);
        else if (!load_lane(e, from, i, &value) ||
                 !scalar_convert(e, &value, lane_type(from.type), lane_type(to.type)))
            return false;
        if (!store_lane(e, to, i, &value)) return false;
        if (tests_complex && value.integer) break;
    }
    return true;
}

static bool unary_lanes(Evaluator *e, TokenKind op, Operand to, Operand from) {
    bool conjugates = op == TOKEN_TILDE && from.type->kind == TYPE_COMPLEX;
    for (int64_t i = 0; i < lane_count(to.type); i++) {
        Value value;
        if (!load_lane(e, from, i, &value)) return false;
        if ((i || !conjugates) && !scalar_unary(e, conjugates ? TOKEN_MINUS : op, from.type->base, &value))
            return false;
        if (op == TOKEN_NOT) value.integer = -value.integer;
        if (!store_lane(e, to, i, &value)) return false;
    }
    return true;
}

// a * b `op` c * d
static bool combine_products(Evaluator *e, const Type *type, Value a, Value b, TokenKind op, Value c, Value d,
                             Value *result) {
    *result = a;
    return scalar_binary(e, TOKEN_STAR, type, result, &b) && scalar_binary(e, TOKEN_STAR, type, &c, &d) &&
           scalar_binary(e, op, type, result, &c);
}

// Floating parts are computed at the greatest precision, and rounded at the end.
static bool complex_product(Evaluator *e, TokenKind op, Operand to, const Value a[2], const Value b[2]) {
    Type *part = to.type->base, *wide = type_is_floating(part) ? basic_type(e->sema, TYPE_FLOAT128) : part;
    bool divides = op == TOKEN_SLASH;
    Value parts[2], norm;
    if (!combine_products(e, wide, a[0], b[0], divides ? TOKEN_PLUS : TOKEN_MINUS, a[1], b[1], &parts[0]) ||
        !combine_products(e, wide, a[1], b[0], divides ? TOKEN_MINUS : TOKEN_PLUS, a[0], b[1], &parts[1]) ||
        (divides && !combine_products(e, wide, b[0], b[0], TOKEN_PLUS, b[1], b[1], &norm)))
        return false;
    for (int i = 0; i < 2; i++) {
        if (divides && !scalar_binary(e, TOKEN_SLASH, wide, &parts[i], &norm)) return false;
        if (!scalar_convert(e, &parts[i], wide, part) || !store_lane(e, to, i, &parts[i])) return false;
    }
    return true;
}

static bool complex_binary(Evaluator *e, TokenKind op, Operand to, Operand left, Operand right) {
    Value a[2], b[2];
    for (int i = 0; i < 2; i++)
        if (!load_lane(e, left, i, &a[i]) || !load_lane(e, right, i, &b[i])) return false;
    if (op == TOKEN_STAR || op == TOKEN_SLASH) return complex_product(e, op, to, a, b);
    for (int i = 0; i < 2; i++)
        if (!scalar_binary(e, op, left.type->base, &a[i], &b[i])) return false;
    if (!is_comparison(op)) return store_lane(e, to, 0, &a[0]) && store_lane(e, to, 1, &a[1]);
    set_integer(&a[0], op == TOKEN_EQUAL ? a[0].integer && a[1].integer : a[0].integer || a[1].integer);
    return store_lane(e, to, 0, &a[0]);
}

static bool binary_lanes(Evaluator *e, TokenKind op, Operand to, Operand left, Operand right) {
    if (left.type->kind == TYPE_COMPLEX) return complex_binary(e, op, to, left, right);
    for (int64_t i = 0; i < lane_count(to.type); i++) {
        Value a, b;
        if (!load_lane(e, left, i, &a) || !load_lane(e, right, i, &b) ||
            !scalar_binary(e, op, lane_type(left.type), &a, &b))
            return false;
        if (is_comparison(op) || op == TOKEN_AND || op == TOKEN_OR) a.integer = -a.integer;
        if (!store_lane(e, to, i, &a)) return false;
    }
    return true;
}

static bool swizzle_lanes(Evaluator *e, const Swizzle *swizzle, Operand to, Operand from) {
    for (int i = 0; i < swizzle->count; i++) {
        Value value;
        if (!load_lane(e, from, swizzle->lanes[i], &value) || !store_lane(e, to, i, &value)) return false;
    }
    return true;
}

static bool select_lane(Evaluator *e, const Expr *expr, Operand from, Value *result) {
    Value index;
    if (expr->kind != EXPR_ELEMENT)
        set_integer(&index, expr->kind == EXPR_PART ? expr->integer : expr->swizzle->lanes[0]);
    else if (!eval(e, expr->right, &index))
        return false;
    if (index.kind != CONSTANT_INTEGER || index.integer >= (Bits)lane_count(from.type))
        return eval_fail(e, "the index is outside the vector");
    if (expr->category != PRVALUE) return set_address(result, lane_address(from, (int64_t)index.integer));
    return load_lane(e, from, (int64_t)index.integer, result);
}

static bool compute_lanes(Evaluator *e, const Expr *expr, Operand to, Operand left) {
    Operand right;
    switch (expr->kind) {
    case EXPR_CONVERT: return convert_lanes(e, to, left);
    case EXPR_UNARY: return unary_lanes(e, expr->op, to, left);
    case EXPR_SWIZZLE: return swizzle_lanes(e, expr->swizzle, to, left);
    default: return eval_operand(e, expr->right, &right) && binary_lanes(e, expr->op, to, left, right);
    }
}

// A swizzle of several lanes has no address, so even a glvalue one yields its value in a new object.
bool eval_lanes(Evaluator *e, const Expr *expr, Value *result) {
    Operand left, to;
    if (!eval_operand(e, expr->left, &left)) return false;
    bool selects = expr->kind == EXPR_PART || expr->kind == EXPR_ELEMENT || expr->kind == EXPR_SWIZZLE;
    if (selects && !has_lanes(expr->type)) return select_lane(e, expr, left, result);
    if (has_lanes(expr->type) && expr->category == PRVALUE)
        return compute_lanes(e, expr, (Operand){result->address, expr->type}, left);
    if (!new_operand(e, expr->type->unqualified, &to) || !compute_lanes(e, expr, to, left)) return false;
    if (expr->category == PRVALUE) return load_lane(e, to, 0, result);
    object_at(e, &to.address)->is_frozen = true;
    return set_address(result, to.address);
}

bool eval_lanes_modify(Evaluator *e, const Expr *expr, const Address *target, const Address *operand) {
    Type *type = expr->left->type;
    Operand wide, result;
    return new_operand(e, expr->computation, &wide) && new_operand(e, type->unqualified, &result) &&
           convert_lanes(e, wide, (Operand){*target, type}) &&
           binary_lanes(e, expr->op, wide, wide, (Operand){*operand, expr->right->type}) &&
           convert_lanes(e, result, wide) && memory_copy(e, target, &result.address, type, INTENT_MODIFY);
}
