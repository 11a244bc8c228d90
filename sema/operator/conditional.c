// The conditional operator, and the type that two pointers have in common ([expr.cond], [expr]/4).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"

static bool is_pointer_like(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER;
}

static Type *pointer_like(Sema *sema, const Type *model, Type *target) {
    return model->kind == TYPE_POINTER ? type_pointer(sema->types, target)
                                       : type_member_pointer(sema, target, model->other);
}

// [conv.qual]: the least qualified type to which pointers to both convert; null if they are not similar.
static Type *combined_target(Sema *sema, Type *left, Type *right) {
    unsigned qualifiers = left->qualifiers | right->qualifiers;
    if (left->unqualified == right->unqualified) return type_with_qualifiers(sema->types, left, qualifiers);
    if (!is_pointer_like(left) || left->kind != right->kind || left->other != right->other) return NULL;
    Type *target = combined_target(sema, left->base, right->base);
    return target
               ? type_qualified(sema->types, pointer_like(sema, left, target), qualifiers | QUALIFIER_CONST)
               : NULL;
}

static Type *without_noexcept(Sema *sema, Type *function) {
    return with_function_flags(sema, function, (unsigned)function->count & ~FUNCTION_NOEXCEPT);
}

static Type *combined_member(Sema *sema, Type *left, Type *right) {
    if (left == right || left->kind != TYPE_FUNCTION || right->kind != TYPE_FUNCTION)
        return combined_target(sema, left, right);
    return combined_target(sema, without_noexcept(sema, left), without_noexcept(sema, right));
}

static Type *composite_pointee(Sema *sema, Type *left, Type *right) {
    unsigned qualifiers = left->qualifiers | right->qualifiers;
    // OpenCL's generic space holds the others.
    if (qualifiers & QUALIFIER_GENERIC)
        qualifiers = (qualifiers & ~QUALIFIER_SPACES) | QUALIFIER_GENERIC;
    else if ((left->qualifiers ^ right->qualifiers) & QUALIFIER_SPACES)
        return NULL;
    Type *target = NULL;
    if (left->kind == TYPE_VOID || right->kind == TYPE_VOID)
        target = basic_type(sema, TYPE_VOID);
    else if (!sema->dialect->cplusplus && types_compatible(sema, left->unqualified, right->unqualified))
        target = composite_type(sema, left->unqualified, right->unqualified);
    else if (!sema->dialect->cplusplus)
        return NULL;
    else if (is_derived_from(sema, left, right))
        target = right;
    else if (is_derived_from(sema, right, left))
        target = left;
    return target ? type_with_qualifiers(sema->types, target, qualifiers)
                  : combined_member(sema, left, right);
}

static Type *composite_member_pointer(Sema *sema, Type *left, Type *right) {
    Type *member = combined_member(sema, left->base, right->base);
    if (!member) return NULL;
    if (left->other == right->other || is_derived_from(sema, left->other, right->other))
        return pointer_like(sema, left, member);
    return is_derived_from(sema, right->other, left->other) ? pointer_like(sema, right, member) : NULL;
}

Type *composite_pointer_type(Sema *sema, Expr *left, Expr *right) {
    Type *first = left->type, *second = right->type;
    if (is_pointer_like(first) && is_null_pointer_constant(sema, right)) return first;
    if (is_pointer_like(second) && is_null_pointer_constant(sema, left)) return second;
    if (first->kind == TYPE_NULLPTR && is_null_pointer_constant(sema, right)) return first;
    if (second->kind == TYPE_NULLPTR && is_null_pointer_constant(sema, left)) return second;
    if (!is_pointer_like(first) || first->kind != second->kind) return NULL;
    if (first->kind == TYPE_MEMBER_POINTER) return composite_member_pointer(sema, first, second);
    Type *pointee = composite_pointee(sema, first->base, second->base);
    return pointee ? type_pointer(sema->types, pointee) : NULL;
}

Expr *to_composite_pointer(Sema *sema, Expr *value, Type *type) {
    bool may_move =
        sema->dialect->cplusplus && !(type->kind == TYPE_POINTER && type->base->kind == TYPE_VOID);
    return may_move ? copy_initialize(sema, type, value) : to_type(sema, value, type);
}

typedef struct Arms {
    Expr *left;
    Expr *right;
    Location location;
} Arms;

static void refuse(Sema *sema, Arms *arms) {
    arms->left = expr_error(sema, arms->location, "incompatible operand types ('%T' and '%T')",
                            arms->left->type, arms->right->type);
}

static bool binds_directly(Sema *sema, Expr *from, Type *reference) {
    bool wants_lvalue = reference->kind == TYPE_LVALUE_REFERENCE;
    if (is_reference_related(sema, reference->base, from->type))
        return is_reference_compatible(sema, reference->base, from->type) &&
               (from->category == LVALUE) == wants_lvalue;
    if (!is_class(from) || !complete_type(sema, from->type, from->location)) return false;
    Resolution resolution = {.sema = sema, .location = from->location};
    const Candidate *best = find_reference_conversion(&resolution, from, reference, false);
    return best && (best->function->type->base->kind == TYPE_LVALUE_REFERENCE) == wants_lvalue;
}

// [expr.cond]/4: the type to which one arm can be converted to match the other, or null.
static Type *matching_type(Sema *sema, Expr *from, const Expr *to) {
    if (to->category != PRVALUE) {
        Type *reference = type_reference(sema->types, to->type, to->category == XVALUE);
        if (binds_directly(sema, from, reference)) return reference;
    }
    if (!is_class(from) && !is_class(to)) return NULL;
    if (is_class(from) && is_reference_related(sema, to->type, from->type))
        return is_reference_compatible(sema, to->type, from->type) ? to->type : NULL;
    if (is_derived_from(sema, to->type, from->type)) return NULL;
    Type *type = is_class(to) ? to->type : type_decayed(sema->types, to->type);
    return implicit_conversion(sema, from, type, true).rank != RANK_NONE ? type : NULL;
}

static Expr *converted_arm(Sema *sema, Expr *arm, Type *type) {
    Expr *value = copy_initialize(sema, type, arm);
    if (is_invalid(value)) return value;
    if (!type_is_reference(type)) return relabeled(sema, value, type, PRVALUE);
    return relabeled(sema, value, type->base, type->kind == TYPE_LVALUE_REFERENCE ? LVALUE : XVALUE);
}

static void match_arms(Sema *sema, Arms *arms) {
    Expr *left = arms->left, *right = arms->right;
    bool differ_in_qualifiers = left->category != PRVALUE && left->category == right->category &&
                                left->type->unqualified == right->type->unqualified;
    if (left->type == right->type || !(is_class(left) || is_class(right) || differ_in_qualifiers)) return;
    Type *for_left = matching_type(sema, left, right), *for_right = matching_type(sema, right, left);
    if (for_left && for_right)
        arms->left = expr_error(sema, arms->location,
                                "conditional expression is ambiguous: '%T' and '%T' convert to each other",
                                left->type, right->type);
    else if (for_left)
        arms->left = converted_arm(sema, left, for_left);
    else if (for_right)
        arms->right = converted_arm(sema, right, for_right);
}

// [expr.cond]/6
static void convert_classes_to_scalars(Sema *sema, Arms *arms) {
    Expr *operands[] = {arms->left, arms->right};
    Resolution resolution = {
        .sema = sema, .location = arms->location, .arguments = {operands, 2, 2}, .is_operator = true};
    add_builtin_operators(&resolution, TOKEN_QUESTION);
    const Candidate *best = best_candidate(&resolution);
    if (!best) {
        refuse(sema, arms);
        return;
    }
    arms->left = copy_initialize(sema, best->operands[0], arms->left);
    arms->right = copy_initialize(sema, best->operands[1], arms->right);
}

// C17 6.5.15 forbids these, but every compiler lets them pass with a warning.
static Type *loose_pointer_type(Sema *sema, const Arms *arms) {
    const Expr *pointer = is_pointer(arms->left) ? arms->left : arms->right;
    const Expr *other = pointer == arms->left ? arms->right : arms->left;
    if (sema->dialect->cplusplus || !is_pointer(pointer)) return NULL;
    if (!type_is_integral(other->type) && (!is_pointer(other) || sema->rules.refuses_mismatches)) return NULL;
    sema_warning(sema, is_pointer(other) ? WARNING_INCOMPATIBLE_POINTERS : WARNING_INT_CONVERSION,
                 arms->location, "type mismatch in conditional expression ('%T' and '%T')", arms->left->type,
                 arms->right->type);
    return is_pointer(other) ? type_pointer(sema->types, basic_type(sema, TYPE_VOID)) : pointer->type;
}

static void unify_values(Sema *sema, Arms *arms) {
    Expr *left = arms->left = to_prvalue(sema, arms->left),
         *right = arms->right = to_prvalue(sema, arms->right);
    if (is_invalid(left) || is_invalid(right)) return;
    bool is_arithmetic = is_arithmetic_operand(left->type) && is_arithmetic_operand(right->type);
    if (left->type == right->type && (sema->dialect->cplusplus || !is_arithmetic)) return;
    if (is_arithmetic) {
        // g++ takes a bit-field here as its declared type. gcc, and nvcc in device code, go by its width.
        if (!sema->dialect->cplusplus || sema->dialect->side == SIDE_DEVICE) {
            left = to_promoted(sema, left);
            right = to_promoted(sema, right);
        }
        Type *type = common_arithmetic_type(sema, left->type, right->type);
        *arms = (Arms){to_type(sema, left, type), to_type(sema, right, type), arms->location};
        return;
    }
    Type *type = composite_pointer_type(sema, left, right);
    if (!type) type = loose_pointer_type(sema, arms);
    if (!type) {
        refuse(sema, arms);
        return;
    }
    arms->left = to_composite_pointer(sema, left, type);
    arms->right = to_composite_pointer(sema, right, type);
}

static void unify_in_cplusplus(Sema *sema, Arms *arms) {
    match_arms(sema, arms);
    Expr *left = arms->left, *right = arms->right;
    if (is_invalid(left) || is_invalid(right)) return;
    if (left->type == right->type && left->category == right->category) return;
    if (is_class(left) && left->type->unqualified == right->type->unqualified) {
        arms->left = converted_arm(sema, left, left->type);
        arms->right = converted_arm(sema, right, left->type);
        return;
    }
    if (is_class(left) || is_class(right)) convert_classes_to_scalars(sema, arms);
    unify_values(sema, arms);
}

static void unify_arms(Sema *sema, Arms *arms) {
    bool left_is_void = arms->left->type->kind == TYPE_VOID,
         right_is_void = arms->right->type->kind == TYPE_VOID;
    if (!left_is_void && !right_is_void) {
        (sema->dialect->cplusplus ? unify_in_cplusplus : unify_values)(sema, arms);
    } else if (!sema->dialect->cplusplus || (left_is_void && right_is_void)) {
        *arms = (Arms){to_void(sema, arms->left), to_void(sema, arms->right), arms->location};
    } else if (arms->left->kind != EXPR_THROW && arms->right->kind != EXPR_THROW) {
        refuse(sema, arms);
    }
}

Expr *build_conditional(Sema *sema, Expr *condition, Expr *left, Expr *right, Location location) {
    Arms arms = {resolved(sema, left), resolved(sema, right), location};
    if (is_invalid(condition) || is_invalid(arms.left) || is_invalid(arms.right)) return expr_invalid(sema);
    bool mixes_vectors = (left->type->kind == TYPE_VECTOR || right->type->kind == TYPE_VECTOR) &&
                         left->type->unqualified != right->type->unqualified;
    if (condition->type->kind == TYPE_VECTOR || mixes_vectors)
        return vector_conditional(sema, to_prvalue(sema, condition), to_prvalue(sema, arms.left),
                                  to_prvalue(sema, arms.right), location);
    condition = to_bool(sema, condition);
    unify_arms(sema, &arms);
    if (is_invalid(condition) || is_invalid(arms.left) || is_invalid(arms.right)) return expr_invalid(sema);
    const Expr *model = arms.left->kind == EXPR_THROW ? arms.right : arms.left;
    Expr *result = expr_new(sema, EXPR_CONDITIONAL, model->type, model->category, location);
    result->condition = condition;
    result->left = arms.left;
    result->right = arms.right;
    return result;
}
