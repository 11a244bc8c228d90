// The built-in operators as candidates for overload resolution ([over.built]). Of the endless list in the
// standard, only those over the types that the operands convert to can be best.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

// For each operand: as it is if it is no class, else as each conversion function gives it. Lvalues are
// references.
static TypeList offered_types(Sema *sema, const Expr *operand, bool *has_template) {
    TypeList types = {0};
    if (is_unresolved(operand) || operand->type->kind == TYPE_VOID) return types;
    if (!is_class(operand)) {
        Type *type = operand->type;
        list_push(sema->arena, &types,
                  operand->category == LVALUE ? type_reference(sema->types, type, false) : type);
    } else if (complete_type(sema, operand->type, operand->location)) {
        DeclList conversions = visible_conversions(sema, operand->type->decl);
        list_each(conversion, conversions) {
            *has_template |= conversion->kind == DECL_TEMPLATE;
            if (conversion->kind == DECL_TEMPLATE || conversion->function->is_explicit) continue;
            if (!find_placeholder(conversion->type->base) ||
                resolve_result(sema, conversion, operand->location))
                list_push(sema->arena, &types, conversion->type->base);
        }
    }
    return types;
}

static Type *value_type(Sema *sema, Type *type) {
    return type_decayed(sema->types, type_without_reference(type));
}

static Type *promoted_operand(Sema *sema, Type *type) {
    return is_unscoped_integral(type) ? promoted_type(sema, type) : type;
}

static bool is_modifiable(const Type *type) {
    return type->kind == TYPE_LVALUE_REFERENCE && !(type->base->qualifiers & QUALIFIER_CONST) &&
           (type_is_arithmetic(type->base) || type->base->kind == TYPE_POINTER);
}

static void offer_unary(Resolution *resolution, TokenKind op, Type *offered) {
    Sema *sema = resolution->sema;
    Type *type = value_type(sema, offered);
    if (op == TOKEN_PLUS_PLUS || op == TOKEN_MINUS_MINUS) {
        bool is_postfix = resolution->arguments.count == 2;
        if (is_modifiable(offered))
            add_builtin_candidate(resolution, offered, is_postfix ? basic_type(sema, TYPE_INT) : NULL);
    } else if (type->kind == TYPE_POINTER) {
        if (op == TOKEN_PLUS || (op == TOKEN_STAR && type->base->kind != TYPE_VOID))
            add_builtin_candidate(resolution, type, NULL);
    } else if (op != TOKEN_STAR && (op == TOKEN_TILDE ? is_unscoped_integral : is_arithmetic_operand)(type)) {
        add_builtin_candidate(resolution, promoted_operand(sema, type), NULL);
    }
}

static bool takes_numbers(TokenKind op, const Type *left, const Type *right) {
    if (op == TOKEN_LEFT_BRACKET || op == TOKEN_ARROW_STAR) return false;
    if (op == TOKEN_STAR || op == TOKEN_SLASH || op == TOKEN_PLUS || op == TOKEN_MINUS ||
        op == TOKEN_QUESTION || is_comparison(op) || op == TOKEN_SPACESHIP)
        return is_arithmetic_operand(left) && is_arithmetic_operand(right);
    return is_unscoped_integral(left) && is_unscoped_integral(right);
}

static bool steps_pointer(const Type *pointer, const Type *count) {
    return pointer->kind == TYPE_POINTER && pointer->base->kind != TYPE_VOID && is_arithmetic_operand(count);
}

static void offer_compound(Resolution *resolution, TokenKind op, Type *target, Type *right) {
    Sema *sema = resolution->sema;
    if (!is_modifiable(target)) return;
    if (takes_numbers(op, target->base, right))
        add_builtin_candidate(resolution, target, promoted_operand(sema, right));
    else if ((op == TOKEN_PLUS || op == TOKEN_MINUS) && steps_pointer(target->base, right))
        add_builtin_candidate(resolution, target, basic_type(sema, TYPE_LONG));
}

static void offer_same_types(Resolution *resolution, TokenKind op, Type *left, Type *right) {
    Type *both[] = {left, right, NULL};
    if (left->kind == TYPE_POINTER && right->kind == TYPE_POINTER)
        both[2] = composite_pointer_type(resolution->sema, &(Expr){.type = left}, &(Expr){.type = right});
    for (size_t index = 0; index < ARRAY_LENGTH(both); index++) {
        Type *type = both[index];
        if (!type || !type_is_scalar(type) || type_is_arithmetic(type)) continue;
        if (op == TOKEN_MINUS && type->kind != TYPE_POINTER) continue;
        add_builtin_candidate(resolution, type, type);
    }
}

static void offer_binary(Resolution *resolution, TokenKind op, Type *left, Type *right) {
    Sema *sema = resolution->sema;
    Type *offset = basic_type(sema, TYPE_LONG);
    bool adds = op == TOKEN_PLUS || op == TOKEN_LEFT_BRACKET;
    if (takes_numbers(op, left, right))
        add_builtin_candidate(resolution, promoted_operand(sema, left), promoted_operand(sema, right));
    if ((adds || op == TOKEN_MINUS) && steps_pointer(left, right))
        add_builtin_candidate(resolution, left, offset);
    if (adds && steps_pointer(right, left)) add_builtin_candidate(resolution, offset, right);
    if (is_comparison(op) || op == TOKEN_SPACESHIP || op == TOKEN_QUESTION || op == TOKEN_MINUS)
        offer_same_types(resolution, op, left, right);
    if (op == TOKEN_ARROW_STAR && left->kind == TYPE_POINTER && right->kind == TYPE_MEMBER_POINTER)
        add_builtin_candidate(resolution, left, right);
    if (left->kind == TYPE_VECTOR && left == right) add_builtin_candidate(resolution, left, right);
}

void add_builtin_operators(Resolution *resolution, TokenKind op) {
    Sema *sema = resolution->sema;
    ExprList operands = resolution->arguments;
    bool left_is_open = false, right_is_open = false;
    TypeList lefts = offered_types(sema, operands.items[0], &left_is_open);
    if (operands.count == 1 || op == TOKEN_PLUS_PLUS || op == TOKEN_MINUS_MINUS) {
        list_each(type, lefts) offer_unary(resolution, op, type);
        return;
    }
    if (!lefts.count && !left_is_open) return;
    TypeList rights = offered_types(sema, operands.items[1], &right_is_open);
    // A conversion template can become whatever the other operand is.
    if (!lefts.count) lefts = rights;
    if (!rights.count && right_is_open) rights = lefts;
    list_each(left, lefts) list_each(right, rights) {
        if (plain_operator(op))
            offer_compound(resolution, plain_operator(op), left, value_type(sema, right));
        else
            offer_binary(resolution, op, value_type(sema, left), value_type(sema, right));
    }
}
