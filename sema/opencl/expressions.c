// Where OpenCL C's expressions differ from C's, vectors and builtins apart. Clauses are those of 1.2.
#include "sema/expression.h"
#include "sema/opencl/state.h"

// 6.5, and for the generic space 6.7.5 of 3.0.
bool opencl_check_pointer_conversion(Sema *sema, Type *from, Type *to, bool is_cast, Location location) {
    unsigned source = opencl_space(from), target = opencl_space(to);
    if (source == target) return true;
    if (source != QUALIFIER_CONSTANT && target == QUALIFIER_GENERIC) return true;
    if (is_cast && source == QUALIFIER_GENERIC && target != QUALIFIER_CONSTANT) return true;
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

static bool repeats_a_lane(const Expr *target) {
    if (target->kind != EXPR_SWIZZLE) return false;
    unsigned seen = 0;
    for (int i = 0; i < target->swizzle->count; i++) seen |= 1u << target->swizzle->lanes[i];
    return __builtin_popcount(seen) != target->swizzle->count;
}

// 6.3.j: a shift uses only the low bits of its count. Those of vectors are masked already.
static void mask_shift_count(Sema *sema, Expr *shift, const Type *shifted) {
    if ((shift->op != TOKEN_SHIFT_LEFT && shift->op != TOKEN_SHIFT_RIGHT) || shifted->kind == TYPE_VECTOR)
        return;
    Expr *count = shift->right;
    Expr *mask = expr_integer(sema, basic_type(sema, TYPE_INT), 8 * type_size(shifted) - 1, count->location);
    if (count->kind == EXPR_INTEGER && count->integer <= mask->integer) return;
    shift->right =
        to_type(sema, build_binary(sema, TOKEN_AMPERSAND, count, mask, count->location), count->type);
}

static Expr *check_store(Sema *sema, Expr *store) {
    const Type *type = store->left->type;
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

Expr *opencl_check_expression(Sema *sema, Expr *expr) {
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
        if (expr->kind == EXPR_BINARY) mask_shift_count(sema, expr, expr->type);
        return expr;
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
