// Where OpenCL C's expressions differ from C's, vectors and builtins apart. Clauses are those of 1.2.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/opencl/state.h"
#include "sema/operator/operator.h"
#include "sema/statement/statement.h"

// 6.5, and for the generic space 6.7.5 of 3.0.
static bool converts_space(const Type *from, const Type *to, bool is_cast) {
    unsigned source = opencl_space(from), target = opencl_space(to);
    if (source == target) return true;
    if (source != QUALIFIER_CONSTANT && target == QUALIFIER_GENERIC) return true;
    return is_cast && source == QUALIFIER_GENERIC && target != QUALIFIER_CONSTANT;
}

bool opencl_check_pointer_conversion(Sema *sema, Type *from, Type *to, bool is_cast, Location location) {
    if (converts_space(from, to, is_cast)) return true;
    sema_error(sema, location, "%s '%T' to '%T' changes address space of pointer",
               is_cast ? "casting" : "converting", type_pointer(sema->types, from),
               type_pointer(sema->types, to));
    return false;
}

static bool is_opaque_value(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT) expr = expr->left;
    return opencl_is_image(expr->type) || opencl_is_opaque(expr->type, OPAQUE_SAMPLER) ||
           opencl_is_opaque(expr->type, OPAQUE_EVENT);
}

// 6.1.1.1: without the extension, only vload_half and vstore_half reach a half.
static bool check_half_access(Sema *sema, const Expr *object) {
    const Decl *function = sema->context.body ? sema->context.body->function : NULL;
    if (object->kind != EXPR_DEREFERENCE || object->type->kind != TYPE_HALF || !function) return true;
    const Token *brace = function->function->state->body;
    if ((brace->flags | brace[brace->partner].flags) & TOKEN_OPENCL_HALF_ENABLED) return true;
    sema_error(sema, object->location,
               "reaching a 'half' other than by vload_half or vstore_half needs "
               "'#pragma OPENCL EXTENSION cl_khr_fp16 : enable'");
    return false;
}

// Samplers and events are enums to the rest of sema, which lets them convert as numbers do.
static bool check_conversion(Sema *sema, const Expr *conversion) {
    Expr *operand = conversion->left;
    Type *from = operand->type, *to = conversion->type;
    bool is_allowed = opencl_is_opaque(to, OPAQUE_EVENT)     ? is_null_pointer_constant(sema, operand)
                      : opencl_is_opaque(to, OPAQUE_SAMPLER) ? type_is_integer(from)
                                                             : !is_opaque_value(operand);
    if (!is_allowed) sema_error(sema, conversion->location, "cannot convert '%T' to '%T'", from, to);
    return is_allowed;
}

bool opencl_check_value(Sema *sema, const Expr *value) {
    for (; value->kind == EXPR_CONVERT; value = value->left)
        if (!check_conversion(sema, value)) return false;
    if (value->kind == EXPR_INTEGER && value->integer && opencl_is_opaque(value->type, OPAQUE_EVENT)) {
        sema_error(sema, value->location, "no number but 0 converts to 'event_t'");
        return false;
    }
    return value->kind != EXPR_LOAD || check_half_access(sema, value->left);
}

static bool is_bad_operand(void *sema, const Expr *operand) { return !opencl_check_value(sema, operand); }

// What an operand of a comparison pointed to as it was written; null if it was no pointer, or a null
// constant.
static Type *written_target(Sema *sema, Expr *operand) {
    if (operand->type->kind != TYPE_POINTER) return NULL;
    if (operand->kind == EXPR_CONVERT) operand = operand->left;
    bool is_null = operand->kind == EXPR_ZERO || is_null_pointer_constant(sema, operand);
    return operand->type->kind == TYPE_POINTER && !is_null ? operand->type->base : NULL;
}

static Expr *check_compared(Sema *sema, Expr *comparison) {
    Type *left = written_target(sema, comparison->left), *right = written_target(sema, comparison->right);
    if (!left || !right || converts_space(left, right, true)) return comparison;
    return expr_error(sema, comparison->location,
                      "comparison of pointers to the address spaces '%s' and '%s', which do not overlap",
                      opencl_space_name(opencl_space(left)), opencl_space_name(opencl_space(right)));
}

static bool repeats_a_lane(const Expr *target) {
    if (target->kind != EXPR_SWIZZLE) return false;
    unsigned seen = 0;
    for (int i = 0; i < target->swizzle->count; i++) seen |= 1u << target->swizzle->lanes[i];
    return __builtin_popcount(seen) != target->swizzle->count;
}

// 6.3.j: a shift uses only the low bits of its count.
static void mask_shift_count(Sema *sema, Expr *shift, const Type *shifted) {
    if (shift->op != TOKEN_SHIFT_LEFT && shift->op != TOKEN_SHIFT_RIGHT) return;
    Expr *count = shift->right;
    Type *lane = shifted->kind == TYPE_VECTOR ? shifted->base : NULL;
    Expr *mask = expr_integer(sema, lane ? lane : basic_type(sema, TYPE_INT),
                              8 * type_size(lane ? lane : shifted) - 1, count->location);
    if (count->kind == EXPR_INTEGER && count->integer <= mask->integer) return;
    shift->right =
        to_type(sema, build_binary(sema, TOKEN_AMPERSAND, count, mask, count->location), count->type);
}

static Expr *check_store(Sema *sema, Expr *store) {
    const Type *type = store->left->type;
    if (!check_half_access(sema, store->left)) return expr_invalid(sema);
    if (repeats_a_lane(store->left))
        return expr_error(sema, store->location, "vector is not assignable (contains duplicate components)");
    if (opencl_is_image(type) || opencl_is_opaque(type, OPAQUE_SAMPLER) ||
        (store->kind == EXPR_MODIFY && opencl_is_opaque(type, OPAQUE_EVENT)))
        return expr_error(sema, store->location, "a variable of type '%T' cannot be modified",
                          type->unqualified);
    if (type->qualifiers & QUALIFIER_ATOMIC)
        return expr_error(sema, store->location,
                          "an atomic object can be changed only by the atomic functions");
    if (store->kind == EXPR_MODIFY) mask_shift_count(sema, store, store->computation);
    return store;
}

static Expr *check_address(Sema *sema, Expr *address) {
    const Expr *object = address->left;
    if (object->kind == EXPR_SWIZZLE || object->kind == EXPR_ELEMENT)
        return expr_error(sema, address->location, "address of vector element requested");
    if (object->kind == EXPR_FUNCTION)
        return expr_error(sema, address->location, "taking address of function is not allowed");
    if (opencl_is_image(object->type) || opencl_is_opaque(object->type, OPAQUE_SAMPLER))
        return expr_error(sema, address->location, "cannot take the address of a '%T'",
                          object->type->unqualified);
    return address;
}

static Expr *check_by_kind(Sema *sema, Expr *expr) {
    switch (expr->kind) {
    case EXPR_STRING: // 6.5.3
        expr->type = type_qualified(sema->types, expr->type, QUALIFIER_CONST | QUALIFIER_CONSTANT);
        return expr;
    case EXPR_UNARY:
    case EXPR_BINARY:
        if (is_opaque_value(expr->left) || (expr->kind == EXPR_BINARY && is_opaque_value(expr->right)))
            return expr_error(sema, expr->location,
                              "images, samplers and events are invalid operands of '%s'",
                              token_kind_spelling(expr->op));
        if (expr->kind == EXPR_UNARY) return expr;
        mask_shift_count(sema, expr, expr->type);
        return is_comparison(expr->op) ? check_compared(sema, expr) : expr;
    case EXPR_ASSIGN:
    case EXPR_MODIFY: return check_store(sema, expr);
    case EXPR_ADDRESS: return check_address(sema, expr);
    case EXPR_CALL:
        if (expr->decl && expr->decl->attributes & ATTRIBUTE_GLOBAL)
            expr->decl = opencl_kernel_body(sema, expr->decl);
        return expr;
    default: return expr;
    }
}

// Conversions are added around an operand after it was walked, so they are checked with what holds them.
Expr *opencl_check_expression(Sema *sema, Expr *expr) {
    bool is_truth_as_int = expr->kind == EXPR_CONVERT && expr->left->type->kind == TYPE_BOOL;
    if (is_truth_as_int && is_invalid(opencl_check_expression(sema, expr->left))) return expr_invalid(sema);
    expr = check_by_kind(sema, expr);
    bool is_bad = expr->kind == EXPR_CONVERT ? is_bad_operand(sema, expr)
                                             : expr_any_operand(expr, is_bad_operand, sema);
    return is_bad ? expr_invalid(sema) : expr;
}
