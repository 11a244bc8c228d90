// typeid and dynamic_cast ([expr.typeid], [expr.dynamic.cast]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/lookup/lookup.h"

static bool require_rtti(Sema *sema, const char *feature, Location location) {
    apply_rule(sema, feature_used, feature, location);
    if (!sema->dialect->rtti) sema_error(sema, location, "use of %s requires -frtti", feature);
    return sema->dialect->rtti;
}

static bool is_polymorphic_object(Sema *sema, const Expr *operand) {
    return operand->category != PRVALUE && is_class(operand) &&
           complete_type(sema, operand->type, operand->location) &&
           operand->type->decl->record->is_polymorphic;
}

Expr *walk_typeid(Sema *sema, const SyntaxExpr *syntax) {
    Location location = syntax->token->location;
    const Decl *type_info = lookup_std(sema, "type_info");
    if (!type_info)
        return expr_error(sema, location,
                          "you need to include <typeinfo> before using the 'typeid' operator");
    if (!require_rtti(sema, "typeid", location)) return expr_invalid(sema);
    Expr *result = expr_new(sema, EXPR_TYPEID, type_qualified(sema->types, type_info->type, QUALIFIER_CONST),
                            LVALUE, location);
    Type *type;
    if (syntax->left->kind == SYNTAX_TYPE) {
        type = type_without_reference(resolve_type(sema, syntax->left->type));
    } else {
        Expr *operand = resolved(sema, walk_unevaluated(sema, syntax->left));
        if (is_polymorphic_object(sema, operand))
            operand = result->left = walk_expression(sema, syntax->left);
        type = operand->type;
    }
    if (type->kind == TYPE_ERROR ||
        (type->kind == TYPE_RECORD && !require_complete(sema, type, location, "the operand of 'typeid'")))
        return expr_invalid(sema);
    if (type->kind == TYPE_RECORD && type->decl->record->is_dynamic && is_evaluated(sema))
        use_vtable(sema, type->decl);
    result->operand_type = type->unqualified;
    return result;
}

static bool require_class(Sema *sema, Type *type, Location location) {
    if (type->kind == TYPE_RECORD)
        return require_complete(sema, type, location, "the class in a dynamic_cast");
    sema_error(sema, location, "'%T' is not a class type", type);
    return false;
}

Expr *build_dynamic_cast(Sema *sema, Type *type, Expr *operand, Location location) {
    bool is_reference = type_is_reference(type);
    Expr *value = (is_reference ? to_glvalue : to_prvalue)(sema, operand);
    if (is_invalid(value)) return value;
    if (is_reference ? type->kind == TYPE_LVALUE_REFERENCE && value->category != LVALUE
                     : type->kind != TYPE_POINTER || !is_pointer(value))
        return expr_error(sema, location, "dynamic_cast from '%T' to '%T' is not allowed", value->type, type);
    Type *from = is_reference ? value->type : value->type->base, *to = type->base;
    if (!require_class(sema, from, location) || (to->kind != TYPE_VOID && !require_class(sema, to, location)))
        return expr_invalid(sema);
    if (from->qualifiers & ~to->qualifiers & QUALIFIER_CV)
        return expr_error(sema, location, "dynamic_cast from '%T' to '%T' casts away qualifiers", value->type,
                          type);
    if (from->unqualified == to->unqualified || is_derived_from(sema, from, to))
        return cplusplus_cast(sema, TOKEN_STATIC_CAST, type, value, location);
    if (!from->decl->record->is_polymorphic)
        return expr_error(sema, location, "'%T' is not polymorphic", from);
    if (to->kind != TYPE_VOID && !require_rtti(sema, "dynamic_cast", location)) return expr_invalid(sema);
    if (to->kind != TYPE_VOID && to->decl->record->is_dynamic && is_evaluated(sema))
        use_vtable(sema, to->decl);
    if (!is_reference) return expr_wrap(sema, EXPR_DYNAMIC_CAST, type, PRVALUE, value);
    return expr_wrap(sema, EXPR_DYNAMIC_CAST, to, type->kind == TYPE_LVALUE_REFERENCE ? LVALUE : XVALUE,
                     value);
}
