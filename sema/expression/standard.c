// The conversions that operators apply to their operands ([conv], C17 6.3).
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/parts.h"
#include "sema/lambda/lambda.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

enum { INT_BITS = 32 };

Expr *resolved(Sema *sema, Expr *expr) {
    if (is_invalid(expr)) return expr_invalid(sema);
    if (!is_unresolved(expr)) return expr;
    if (expr->kind != EXPR_OVERLOADS)
        return expr_error(sema, expr->location, "an initializer list cannot be used as an expression here");
    Decl *function = select_overload(sema, expr, NULL);
    if (!function)
        return expr_error(sema, expr->location, "reference to overloaded function '%I' could not be resolved",
                          expr->overloads->name);
    Expr *value = overload_as_value(sema, expr, function);
    if (value->kind == EXPR_FUNCTION) {
        value->is_named = true;
        value->is_parenthesized = expr->is_parenthesized;
    }
    return value;
}

// [basic.def.odr]/4: reading a constant doesn't use the variable, which may have no definition.
static Expr *folded_load(Sema *sema, const Expr *source) {
    if (source->kind == EXPR_COMMA) {
        Expr *value = folded_load(sema, source->right);
        return value ? expr_comma(sema, source->left, value) : NULL;
    }
    if (source->kind != EXPR_VARIABLE || source->decl->attributes & ATTRIBUTE_WEAK) return NULL;
    const Constant *value = source->decl->variable.value;
    Type *type = source->decl->type;
    if (!value || (type->qualifiers & QUALIFIER_CV) != QUALIFIER_CONST) return NULL;
    if (value->kind == CONSTANT_INTEGER && type_is_integral(type))
        return expr_integer(sema, type, value->integer, source->location);
    if (value->kind != CONSTANT_FLOATING) return NULL;
    Expr *floating = expr_new(sema, EXPR_FLOATING, type->unqualified, PRVALUE, source->location);
    floating->floating = value->floating;
    return floating;
}

Expr *to_prvalue(Sema *sema, Expr *expr) {
    expr = resolved(sema, expr);
    Type *type = expr->type;
    if (type->kind == TYPE_ARRAY)
        return expr_wrap(sema, EXPR_DECAY, type_pointer(sema->types, type->base), PRVALUE,
                         to_glvalue(sema, expr));
    if (expr->category == PRVALUE || is_invalid(expr)) return expr;
    if (type->kind == TYPE_FUNCTION) return expr_address(sema, expr);
    if (type->kind == TYPE_VOID) return to_void(sema, expr);
    if (!require_complete(sema, type, expr->location, "expression")) return expr_invalid(sema);
    if (type->kind == TYPE_RECORD && sema->dialect->cplusplus)
        return copy_initialize(sema, type->unqualified, expr);
    note_only_read(expr);
    apply_rule(sema, object_accessed, expr, false);
    Expr *constant = folded_load(sema, expr);
    return constant ? constant : expr_wrap(sema, EXPR_LOAD, type->unqualified, PRVALUE, expr);
}

Expr *to_glvalue(Sema *sema, Expr *expr) {
    expr = resolved(sema, expr);
    return expr->category != PRVALUE || is_invalid(expr) ? expr : expr_temporary(sema, expr);
}

Expr *to_xvalue(Sema *sema, Expr *glvalue) {
    return glvalue->type->kind == TYPE_FUNCTION ? glvalue : relabeled(sema, glvalue, glvalue->type, XVALUE);
}

// [expr]/12
static bool is_read_when_discarded(const Expr *expr) {
    if (!(expr->type->qualifiers & QUALIFIER_VOLATILE) || !type_is_scalar(expr->type)) return false;
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_DEREFERENCE || expr->kind == EXPR_MEMBER ||
           expr->kind == EXPR_MEMBER_AT || expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_COMMA;
}

Expr *to_void(Sema *sema, Expr *expr) {
    expr = resolved(sema, expr);
    TypeKind kind = expr->type->kind;
    if (expr->category == PRVALUE && kind == TYPE_VOID) return expr;
    if (kind == TYPE_RECORD || kind == TYPE_ARRAY) expr = to_glvalue(sema, expr);
    note_only_read(expr);
    if (is_read_when_discarded(expr)) expr = to_prvalue(sema, expr);
    return expr_wrap(sema, EXPR_DISCARD, basic_type(sema, TYPE_VOID), PRVALUE, expr);
}

static Expr *zero_after(Sema *sema, Expr *value, Type *type) {
    Expr *zero = type_is_integral(type) ? expr_integer(sema, type, 0, value->location)
                                        : expr_new(sema, EXPR_ZERO, type, PRVALUE, value->location);
    return value->kind == EXPR_ZERO || value->kind == EXPR_INTEGER ? zero : expr_comma(sema, value, zero);
}

Expr *to_type(Sema *sema, Expr *prvalue, Type *type) {
    type = type->unqualified;
    if (is_invalid(prvalue) || type->kind == TYPE_ERROR) return expr_invalid(sema);
    if (prvalue->type == type) return prvalue;
    if (prvalue->type->kind == TYPE_NULLPTR || type->kind == TYPE_NULLPTR)
        return zero_after(sema, prvalue, type);
    if (prvalue->kind == EXPR_INTEGER && type_is_integral(prvalue->type)) {
        Bits value = type->kind == TYPE_BOOL ? prvalue->integer != 0 : prvalue->integer;
        if (type_is_integral(type)) return expr_integer(sema, type, value, prvalue->location);
        if (!value && (type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER))
            return zero_after(sema, prvalue, type);
    }
    return expr_wrap(sema, EXPR_CONVERT, type, PRVALUE, prvalue);
}

Expr *to_bool(Sema *sema, Expr *expr) {
    Type *type = basic_type(sema, TYPE_BOOL);
    expr = resolved(sema, expr);
    if (is_class(expr) && sema->dialect->cplusplus) return initialize_from(sema, type, expr, true);
    expr = to_prvalue(sema, expr);
    if (is_invalid(expr)) return expr;
    if (!type_is_scalar(expr->type) || (expr->type->kind == TYPE_ENUM && !is_unscoped_integral(expr->type)))
        return expr_error(sema, expr->location,
                          "value of type '%T' is not contextually convertible to 'bool'", expr->type);
    if (expr->kind == EXPR_CONVERT && expr->left->type == type) return expr->left;
    return to_type(sema, expr, type);
}

Expr *as_truth_value(Sema *sema, Expr *truth) {
    return sema->dialect->cplusplus ? truth : to_type(sema, truth, basic_type(sema, TYPE_INT));
}

Expr *to_promoted(Sema *sema, Expr *expr) {
    expr = to_prvalue(sema, expr);
    if (type_is_storage_half(expr->type)) return to_type(sema, expr, basic_type(sema, TYPE_FLOAT));
    if (!is_unscoped_integral(expr->type)) return expr;
    const Decl *field = bit_field_read_by(sema, expr);
    // [conv.prom]/5: a bit-field is promoted by its width, whatever its type.
    if (field && field->field.width <= INT_BITS &&
        !(expr->type->kind == TYPE_ENUM && sema->dialect->cplusplus)) {
        bool fits_int = field->field.width < INT_BITS || type_is_signed(expr->type) ||
                        type_size(expr->type) < sizeof(int);
        return to_type(sema, expr, basic_type(sema, fits_int ? TYPE_INT : TYPE_UNSIGNED));
    }
    return to_type(sema, expr, promoted_type(sema, expr->type));
}

Expr *to_pointer_offset(Sema *sema, Expr *integer) {
    return to_type(sema, integer, basic_type(sema, TYPE_LONG));
}

Expr *to_variadic_argument(Sema *sema, Expr *expr) {
    // An unevaluated `f(...)` takes anything, be it uncopyable.
    if (is_class(expr) && !is_evaluated(sema)) return expr;
    expr = to_promoted(sema, expr);
    switch (expr->type->kind) {
    case TYPE_VOID: return expr_error(sema, expr->location, "cannot pass an expression of type 'void'");
    case TYPE_HALF:
    case TYPE_FLOAT: return to_type(sema, expr, basic_type(sema, TYPE_DOUBLE));
    case TYPE_NULLPTR: return to_type(sema, expr, type_pointer(sema->types, basic_type(sema, TYPE_VOID)));
    case TYPE_ENUM: return to_promoted(sema, to_type(sema, expr, type_underlying(expr->type)));
    case TYPE_RECORD: return use_destructor(sema, expr->type, expr->location) ? expr : expr_invalid(sema);
    default: return expr;
    }
}

static Type *common_integer_type(Sema *sema, Type *left, Type *right) {
    if (type_is_signed(left) == type_is_signed(right))
        return type_rank(left) >= type_rank(right) ? left : right;
    Type *with_sign = type_is_signed(left) ? left : right;
    Type *without_sign = type_is_signed(left) ? right : left;
    if (type_rank(without_sign) >= type_rank(with_sign)) return without_sign;
    // Each unsigned type follows its signed one.
    return type_size(with_sign) > type_size(without_sign) ? with_sign : basic_type(sema, with_sign->kind + 1);
}

Type *common_arithmetic_type(Sema *sema, Type *left, Type *right) {
    left = type_is_storage_half(left) ? basic_type(sema, TYPE_FLOAT) : left->unqualified;
    right = type_is_storage_half(right) ? basic_type(sema, TYPE_FLOAT) : right->unqualified;
    if (left->kind == TYPE_COMPLEX || right->kind == TYPE_COMPLEX) {
        Type *part = common_arithmetic_type(sema, left->kind == TYPE_COMPLEX ? left->base : left,
                                            right->kind == TYPE_COMPLEX ? right->base : right);
        return type_intern(sema->types, (Type){.kind = TYPE_COMPLEX, .base = part});
    }
    if (type_is_floating(left) || type_is_floating(right))
        return type_rank(left) >= type_rank(right) ? left : right;
    return common_integer_type(sema, promoted_type(sema, left), promoted_type(sema, right));
}

bool is_arithmetic_operand(const Type *type) {
    return type_is_arithmetic(type) || is_unscoped_integral(type);
}

bool is_null_pointer_constant(Sema *sema, Expr *expr) {
    if (expr->is_null_constant || expr->type->kind == TYPE_NULLPTR) return true;
    if (sema->dialect->cplusplus || !type_is_integral(expr->type) || expr->category != PRVALUE) return false;
    Bits value;
    return evaluate_integer(sema, expr, EVALUATE_STRICT, &value, NULL) && value == 0;
}

Expr *to_contextual(Sema *sema, Expr *expr, bool (*accepts)(const Type *)) {
    if (!is_class(expr) || !sema->dialect->cplusplus) return to_prvalue(sema, expr);
    if (!require_complete(sema, expr->type, expr->location, "expression")) return expr_invalid(sema);
    Type *target = NULL;
    DeclList conversions = visible_conversions(sema, expr->type->decl);
    list_each(conversion, conversions) {
        if (conversion->kind != DECL_FUNCTION || conversion->function->is_explicit) continue;
        if (find_placeholder(conversion->type->base) && !resolve_result(sema, conversion, expr->location))
            return expr_invalid(sema);
        Type *result = type_decayed(sema->types, type_without_reference(conversion->type->base));
        if (!accepts(result)) continue;
        if (target && target != result)
            return expr_error(sema, expr->location, "ambiguous conversion from '%T' to '%T' or '%T'",
                              expr->type, target, result);
        target = result;
    }
    return target ? copy_initialize(sema, target, expr) : expr;
}
