// Packs in expressions: expansions in lists, folds and `sizeof...` ([temp.variadic]).
#include "sema/binding/binding.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/template/template.h"

static bool push_valid(Sema *sema, ExprList *list, Expr *expr) {
    list_push(sema->arena, list, expr);
    return !is_invalid(expr);
}

static bool walk_elements(Sema *sema, const SyntaxExpr *pattern, const Expansion *expansion,
                          ExprList *elements) {
    for (uint32_t index = 0; index < expansion->count; index++) {
        expansion_enter(sema, expansion, index);
        Expr *element = walk_expression(sema, pattern);
        scope_pop(sema);
        if (!push_valid(sema, elements, element)) return false;
    }
    return true;
}

static bool walk_argument(Sema *sema, const SyntaxExpr *syntax, ExprList *arguments) {
    if (syntax->kind != SYNTAX_EXPANSION) return push_valid(sema, arguments, walk_expression(sema, syntax));
    if (sema->context.is_binding) return push_valid(sema, arguments, bind_expression(sema, syntax));
    Expansion expansion;
    return expansion_begin(sema, syntax->mentions, &expansion, syntax->token->location) &&
           walk_elements(sema, syntax->left, &expansion, arguments);
}

bool walk_arguments(Sema *sema, SyntaxList syntax, ExprList *arguments) {
    bool is_valid = true;
    list_each(argument, syntax) is_valid &= walk_argument(sema, argument, arguments);
    return is_valid;
}

static bool push_type(Sema *sema, const SyntaxExpr *syntax, TypeList *types) {
    Type *type = syntax->kind == SYNTAX_TYPE
                     ? resolve_type(sema, syntax->type)
                     : expr_error(sema, syntax->token->location, "expected a type")->type;
    list_push(sema->arena, types, type);
    return type->kind != TYPE_ERROR;
}

static bool push_expanded_types(Sema *sema, const SyntaxExpr *syntax, TypeList *types) {
    Expansion expansion;
    bool is_valid = expansion_begin(sema, syntax->mentions, &expansion, syntax->token->location);
    for (uint32_t index = 0; is_valid && index < expansion.count; index++) {
        expansion_enter(sema, &expansion, index);
        is_valid = push_type(sema, syntax->left, types);
        scope_pop(sema);
    }
    return is_valid;
}

bool walk_types(Sema *sema, SyntaxList syntax, TypeList *types) {
    list_each(item, syntax) {
        if (!(item->kind == SYNTAX_EXPANSION ? push_expanded_types : push_type)(sema, item, types))
            return false;
    }
    return true;
}

static MentionList mentions_within(Sema *sema, MentionList mentions, const SyntaxExpr *operand) {
    MentionList within = {0};
    list_each(mention, mentions) {
        if (mention.token >= operand->range.begin && mention.token < operand->range.end)
            list_push(sema->arena, &within, mention);
    }
    return within;
}

// The operand that holds the pack; null after an error.
static const SyntaxExpr *fold_pattern(Sema *sema, const SyntaxExpr *fold, Expansion *expansion) {
    Location location = fold->token->location;
    if (fold->left && fold->right) {
        if (!expansion_find(sema, mentions_within(sema, fold->mentions, fold->left), NULL, expansion,
                            location))
            return NULL;
        if (expansion->packs.count) return fold->left;
    }
    if (!expansion_begin(sema, fold->mentions, expansion, location)) return NULL;
    return fold->right ? fold->right : fold->left;
}

static Expr *empty_fold(Sema *sema, Operator use) {
    if (use.op == TOKEN_COMMA) return expr_void(sema, use.location);
    if (use.op == TOKEN_AND || use.op == TOKEN_OR)
        return expr_integer(sema, basic_type(sema, TYPE_BOOL), use.op == TOKEN_AND, use.location);
    return expr_error(sema, use.location, "unary fold expression has empty expansion for operator '%s'",
                      token_kind_spelling(use.op));
}

Expr *walk_fold(Sema *sema, const SyntaxExpr *syntax) {
    Expansion expansion;
    const SyntaxExpr *pattern = fold_pattern(sema, syntax, &expansion);
    if (!pattern) return expr_invalid(sema);
    bool is_left_fold = pattern == syntax->right;
    ExprList operands = {0};
    if (is_left_fold && syntax->left) push_valid(sema, &operands, walk_expression(sema, syntax->left));
    if (!walk_elements(sema, pattern, &expansion, &operands)) return expr_invalid(sema);
    if (!is_left_fold && syntax->right) push_valid(sema, &operands, walk_expression(sema, syntax->right));

    Operator use = operator_of(syntax, DEPENDS_ON_TYPE);
    if (!operands.count) return empty_fold(sema, use);
    uint32_t last = operands.count - 1;
    Expr *result = operands.items[is_left_fold ? 0 : last];
    for (uint32_t step = 1; step <= last; step++)
        result = is_left_fold ? apply_binary(sema, use, result, operands.items[step])
                              : apply_binary(sema, use, operands.items[last - step], result);
    if (!is_invalid(result)) result->is_parenthesized = true;
    return result;
}

Expr *walk_pack_size(Sema *sema, const SyntaxExpr *syntax) {
    const SyntaxName *name = syntax->name;
    Lookup lookup = lookup_unqualified(sema, name->identifier, LOOKUP_PACKS, name->token);
    Location location = syntax->token->location;
    if (lookup.decl && lookup.decl->kind == DECL_PACK)
        return expr_integer(sema, size_type(sema), lookup.decl->pack.count, location);
    if (!lookup.decl && lookup.slot && lookup.slot->is_pack)
        return expr_integer(sema, size_type(sema), lookup.slot->argument->list.count, location);
    return expr_error(sema, name->token->location, "'%I' does not refer to the name of a parameter pack",
                      name->identifier);
}
