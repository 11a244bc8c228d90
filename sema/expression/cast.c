// Casts as written, C's rules for them, and what else takes a type and a value (C17 6.5.4, [expr.type.conv]).
#include "sema/builtin/builtin.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

Type *resolve_written_type(Sema *sema, const SyntaxType *syntax, ExprList *lengths) {
    ExprList *outer = sema->context.array_lengths;
    sema->context.array_lengths = sema->context.body ? lengths : NULL;
    Type *type = resolve_type(sema, syntax);
    sema->context.array_lengths = outer;
    return type;
}

Expr *after_lengths(Sema *sema, ExprList lengths, Expr *result) {
    for (uint32_t index = lengths.count; index-- > 0;)
        result = expr_comma(sema, lengths.items[index], result);
    return result;
}

// GNU C casts a value to a union that has a member of its type.
static Expr *cast_to_record(Sema *sema, Type *type, Expr *value, Location location) {
    if (value->type->unqualified == type) return value;
    const Record *record = type->decl->record;
    list_each(field, record->fields) {
        if (!record->is_union || !types_compatible(sema, field->type->unqualified, value->type)) continue;
        Expr *result = expr_aggregate(sema, type, location);
        list_push(sema->arena, &result->aggregate->elements, (Element){field_index, value});
        return result;
    }
    return expr_error(sema, location, "cannot cast '%T' to '%T'", value->type, type);
}

static bool casts_in_c(const Type *from, const Type *to) {
    if (!type_is_scalar(from) || !type_is_scalar(to)) return from == to && from->kind == TYPE_HANDLE;
    if (from->kind != TYPE_POINTER && to->kind != TYPE_POINTER) return true;
    return from->kind == to->kind || type_is_integral(from) || type_is_integral(to);
}

static Expr *c_cast(Sema *sema, Type *type, Expr *operand, Location location) {
    if (type->kind == TYPE_VOID) return to_void(sema, operand);
    Expr *value = to_prvalue(sema, operand);
    if (is_invalid(value) || !require_complete(sema, type, location, "the result of the cast"))
        return expr_invalid(sema);
    if (type->kind == TYPE_RECORD) return cast_to_record(sema, type, value, location);
    if (type->kind == TYPE_VECTOR || value->type->kind == TYPE_VECTOR)
        return value->type == type ? value : vector_convert(sema, value, type, true);
    if (!casts_in_c(value->type, type))
        return expr_error(sema, location, "cannot cast '%T' to '%T'", value->type, type);
    if (type->kind != TYPE_POINTER) return anonymized(sema, to_type(sema, value, type));
    if (is_null_pointer_constant(sema, value)) {
        Expr *null = expr_new(sema, EXPR_ZERO, type, PRVALUE, location);
        null->is_null_constant = type->base->kind == TYPE_VOID && !(type->base->qualifiers & QUALIFIER_CV);
        return null;
    }
    if (is_pointer(value) &&
        !ask_rule(sema, true, pointer_converts, value->type->base, type->base, true, location))
        return expr_invalid(sema);
    return to_type(sema, value, type);
}

// Even in an unevaluated operand, a class that is made by name must be concrete and destructible.
static bool require_constructible(Sema *sema, Type *type, Location location) {
    return type->kind != TYPE_RECORD ||
           (require_complete(sema, type, location, "the constructed object") &&
            require_concrete(sema, type, location) && use_destructor(sema, type, location));
}

Expr *build_cast(Sema *sema, TokenKind spelling, Type *type, Expr *operand, Location location) {
    if (type->kind == TYPE_ERROR || is_invalid(operand)) return expr_invalid(sema);
    if (find_placeholder(type)) return expr_error(sema, location, "'%T' is not allowed in a cast", type);
    if (!sema->dialect->cplusplus) return c_cast(sema, type->unqualified, operand, location);
    if (!require_constructible(sema, type, location)) return expr_invalid(sema);
    if (type->kind != TYPE_RECORD) type = type->unqualified;
    Expr *result = spelling == TOKEN_DYNAMIC_CAST ? build_dynamic_cast(sema, type, operand, location)
                                                  : cplusplus_cast(sema, spelling, type, operand, location);
    return anonymized(sema, result);
}

// C17 6.5.2.5. In C++ it is a prvalue, but an array must outlive its decay.
static Expr *compound_literal(Sema *sema, Type *type, Expr *braces) {
    if (type->kind == TYPE_ERROR || is_invalid(braces)) return expr_invalid(sema);
    if (type_is_variable_length(type))
        return expr_error(sema, braces->location, "a compound literal cannot have a variable length");
    Expr *value = initialize_from(sema, type, braces, true);
    if (is_invalid(value) || (sema->dialect->cplusplus && type->kind != TYPE_ARRAY))
        return anonymized(sema, value);
    if (type->kind == TYPE_ARRAY && type->count == ARRAY_UNBOUNDED)
        type = type_array(sema->types, type->base, value->type->count);
    Expr *literal = expr_temporary(sema, value);
    if (is_invalid(literal)) return literal;
    literal->type = literal->decl->type = type;
    literal->category = LVALUE;
    literal->is_extended = true;
    if (!sema->context.body || sema->context.initialized) literal->decl->variable.storage = STORAGE_STATIC;
    return literal;
}

static Expr *variadic_argument(Sema *sema, Type *type, Expr *list, Location location) {
    list = va_list_address(sema, list, "va_arg");
    if (is_invalid(list) || !require_complete(sema, type, location, "the result of va_arg"))
        return expr_invalid(sema);
    if (type_is_reference(type) || type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION ||
        (type->kind == TYPE_RECORD && type->decl->record->is_passed_in_memory))
        return expr_error(sema, location, "'va_arg' cannot yield '%T'", type);
    return expr_wrap(sema, EXPR_VA_ARG, type->unqualified, PRVALUE, list);
}

static Expr *bit_cast(Sema *sema, Type *type, Expr *operand, Location location) {
    operand = resolved(sema, operand);
    if (!require_complete(sema, operand->type, location, "the operand of __builtin_bit_cast") ||
        !require_complete(sema, type, location, "the result of __builtin_bit_cast"))
        return expr_invalid(sema);
    if (type_size(type) != type_size(operand->type))
        return expr_error(sema, location, "__builtin_bit_cast needs types of one size, not '%T' and '%T'",
                          operand->type, type);
    if (operand->category != PRVALUE)
        operand = expr_wrap(sema, EXPR_LOAD, operand->type->unqualified, PRVALUE, operand);
    return expr_wrap(sema, EXPR_BIT_CAST, type->unqualified, PRVALUE, operand);
}

static Expr *walk_cast_to(Sema *sema, Type *type, const SyntaxExpr *syntax) {
    Location location = syntax->token->location;
    Expr *own_form = ask_rule(sema, NULL, walk_cast, type, syntax);
    if (own_form) return own_form;
    unsigned outer = dependence_begin(sema);
    Expr *operand = walk_expression(sema, syntax->left);
    dependence_end_as(sema, outer, DEPENDS_ON_VALUE);
    if (type->kind == TYPE_ERROR || is_invalid(operand)) return expr_invalid(sema);
    if (operand->kind == EXPR_BRACES) return compound_literal(sema, type, operand);
    switch (syntax->op) {
    case TOKEN_VA_ARG: return variadic_argument(sema, type, operand, location);
    case TOKEN_BIT_CAST: return bit_cast(sema, type, operand, location);
    case TOKEN_CONVERT_VECTOR: return vector_convert_elements(sema, to_prvalue(sema, operand), type);
    default: return build_cast(sema, syntax->op, type, operand, location);
    }
}

Expr *walk_cast(Sema *sema, const SyntaxExpr *syntax) {
    ExprList lengths = {0};
    Expr *result = walk_cast_to(sema, resolve_written_type(sema, syntax->type, &lengths), syntax);
    return after_lengths(sema, lengths, result);
}

static Expr *construction(Sema *sema, Type *type, InitializerKind kind, ExprList arguments,
                          Location location) {
    Expr *only = arguments.count == 1 ? arguments.items[0] : NULL;
    if (only && only->kind != EXPR_BRACES) return build_cast(sema, TOKEN_LEFT_PAREN, type, only, location);
    if (type->kind == TYPE_VOID && (!arguments.count || (only && !only->arguments.count)))
        return expr_void(sema, location);
    if (!require_constructible(sema, type_element(type), location) ||
        (!only && !require_complete(sema, type, location, "the constructed object")))
        return expr_invalid(sema);
    if (type->kind != TYPE_RECORD && type->kind != TYPE_ARRAY) type = type->unqualified;
    Expr *value = kind == INITIALIZER_BRACES ? initialize_with(sema, type, kind, arguments, location)
                                             : direct_initialize(sema, type, arguments, location);
    if (is_invalid(value)) return value;
    if (type->kind == TYPE_RVALUE_REFERENCE) value = to_xvalue(sema, value);
    if (type->kind == TYPE_LVALUE_REFERENCE) value = relabeled(sema, value, type->base, LVALUE);
    if (type->kind == TYPE_RECORD) value = relabeled(sema, value, type, PRVALUE);
    return anonymized(sema, value);
}

Expr *walk_construction(Sema *sema, const SyntaxExpr *syntax) {
    Location location = syntax->token->location;
    Type *type = resolve_type(sema, syntax->type);
    const SyntaxSpecifiers *specifiers = &syntax->type->specifiers;
    const SyntaxName *name =
        specifiers->kind == SPECIFIED_NAME && !specifiers->has_typename ? specifiers->name : NULL;
    if (name && name->qualifier && name->identifier == name->qualifier->identifier &&
        name_qualifier(sema, name->qualifier).type == type && is_held_to_rules(sema, name->token))
        return expr_error(sema, location,
                          "a constructor cannot be called by its qualified name [-fpermissive]");
    InitializerKind kind = syntax->left ? INITIALIZER_BRACES : INITIALIZER_PARENTHESES;
    SyntaxExpr *braces = syntax->left;
    ExprList arguments = {0};
    unsigned outer = dependence_begin(sema);
    bool is_valid =
        walk_arguments(sema, braces ? (SyntaxList){&braces, 1, 1} : syntax->arguments, &arguments);
    dependence_end_as(sema, outer, type->kind == TYPE_AUTO ? DEPENDS_ON_TYPE : DEPENDS_ON_VALUE);
    if (!is_valid) return expr_invalid(sema);
    if (type->kind == TYPE_AUTO && type->decl) type = deduce_class(sema, type, kind, arguments, location);
    if (!type || type->kind == TYPE_ERROR) return expr_invalid(sema);
    return construction(sema, type, kind, arguments, location);
}
