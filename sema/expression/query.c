// What can be asked of a type or an unevaluated operand: sizeof, alignof, vec_step and noexcept.
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"

Expr *size_of_type(Sema *sema, Type *type, Location location) {
    if (!type_is_variable_length(type)) return expr_integer(sema, size_type(sema), type_size(type), location);
    Expr *length = type->decl ? to_prvalue(sema, expr_variable(sema, type->decl, location))
                              : expr_integer(sema, size_type(sema), (Bits)type->count, location);
    return expr_binary(sema, EXPR_BINARY, TOKEN_STAR, size_type(sema), length,
                       size_of_type(sema, type->base, location));
}

// GNU C gives void and functions the size 1, but SFINAE must not succeed on that.
static bool require_measurable(Sema *sema, Type *type, const SyntaxExpr *query) {
    Location location = query->token->location;
    if (type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION)
        return require_complete(sema, type, location,
                                query->op == TOKEN_SIZEOF ? "the operand of 'sizeof'"
                                                          : "the operand of 'alignof'");
    if (!sema->dialect->cplusplus) return true;
    sema_error(sema, location, "invalid application of '%s' to '%T'", token_spelling(query->token), type);
    return false;
}

static Expr *measure_type(Sema *sema, Type *type, const SyntaxExpr *query) {
    Location location = query->token->location;
    type = type_without_reference(type);
    if (query->op == TOKEN_ALIGNOF && type->kind == TYPE_ARRAY) type = type_element(type);
    if (!require_measurable(sema, type, query)) return expr_invalid(sema);
    if (query->op == TOKEN_SIZEOF) return size_of_type(sema, type, location);
    if (query->op == TOKEN_ALIGNOF)
        return expr_integer(sema, size_type(sema), type_alignment(type), location);
    if (type->kind != TYPE_VECTOR && !type_is_arithmetic(type))
        return expr_error(sema, location, "'vec_step' requires a built-in scalar or vector type, not '%T'",
                          type);
    uint64_t lanes = type->kind == TYPE_VECTOR ? type_size(type) / type_size(type->base) : 1;
    return expr_integer(sema, basic_type(sema, TYPE_INT), lanes, location);
}

static Expr *measure_expression(Sema *sema, const SyntaxExpr *query) {
    Location location = query->token->location;
    Expr *operand = resolved(sema, walk_unevaluated(sema, query->left));
    if (operand->kind == EXPR_MEMBER && bit_field_of(operand))
        return expr_error(sema, location, "invalid application of '%s' to a bit-field",
                          token_spelling(query->token));
    if (query->op == TOKEN_SIZEOF && type_is_variable_length(operand->type)) {
        // C17 6.5.3.4/2: this operand is evaluated after all.
        operand = walk_expression(sema, query->left);
        return expr_comma(sema, operand, measure_type(sema, operand->type, query));
    }
    Expr *measure = measure_type(sema, operand->type, query);
    bool is_declared =
        operand->kind == EXPR_VARIABLE || operand->kind == EXPR_MEMBER || operand->kind == EXPR_FUNCTION;
    if (query->op == TOKEN_ALIGNOF && !is_invalid(measure) && is_declared &&
        !type_is_reference(operand->decl->type))
        measure->integer = decl_alignment(operand->decl);
    return measure;
}

static Expr *walk_noexcept(Sema *sema, const SyntaxExpr *syntax) {
    Usage outer = sema->context.usage;
    sema->context.usage = USAGE_UNEVALUATED;
    Expr *operand = to_void(sema, walk_expression(sema, syntax->left));
    sema->context.usage = outer;
    if (is_invalid(operand)) return operand;
    return expr_integer(sema, basic_type(sema, TYPE_BOOL), !expr_can_throw(sema, operand),
                        syntax->token->location);
}

Expr *walk_type_query(Sema *sema, const SyntaxExpr *syntax) {
    if (syntax->op == TOKEN_NOEXCEPT) return walk_noexcept(sema, syntax);
    if (syntax->left->kind != SYNTAX_TYPE) return measure_expression(sema, syntax);
    ExprList lengths = {0};
    Expr *measure = measure_type(sema, resolve_written_type(sema, syntax->left->type, &lengths), syntax);
    const SyntaxType *written = syntax->left->type;
    const Decl *alias = NULL;
    if (syntax->op == TOKEN_ALIGNOF && written->specifiers.kind != SPECIFIED_TAG && !is_invalid(measure))
        resolve_aliased(sema, &written->specifiers, &alias);
    uint32_t asked = typedef_alignment(alias, &written->declarator);
    if (asked && !is_invalid(measure)) measure->integer = asked;
    return measure->kind == EXPR_INTEGER ? measure : after_lengths(sema, lengths, measure);
}
