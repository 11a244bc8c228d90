// Collects the identifiers that a pack expansion's pattern mentions ([temp.variadic]/5).
#include "frontend/parser/grammar.h"

// For what is still tokens, from just inside a bracket to its end.
static void mentions_in_tokens(Arena *arena, MentionList *list, const Token *opening) {
    for (const Token *token = opening + 1; token < opening + opening->partner; token++) {
        TokenKind before = token[-1].kind;
        if (token->kind == TOKEN_IDENTIFIER && before != TOKEN_DOT && before != TOKEN_ARROW &&
            before != TOKEN_SCOPE)
            list_push(arena, list, (Mention){token, true});
    }
}

static void mentions_in_list(Arena *arena, MentionList *list, SyntaxList expressions) {
    list_each(expr, expressions) mentions_in_expression(arena, list, expr);
}

static void mentions_in_parts(Arena *arena, MentionList *list, const SyntaxName *name, bool is_member) {
    if (name->qualifier)
        mentions_in_name(arena, list, name->qualifier);
    else if (name->token->kind == TOKEN_IDENTIFIER && !is_member)
        list_push(arena, list, (Mention){name->token, false});
    if (name->kind == NAME_DECLTYPE) mentions_in_expression(arena, list, name->operand);
    if (name->kind == NAME_DESTRUCTOR) mentions_in_name(arena, list, name->destroyed);
    if (name->kind == NAME_CONVERSION) mentions_in_type(arena, list, name->type);
    mentions_in_list(arena, list, name->arguments);
}

void mentions_in_name(Arena *arena, MentionList *list, const SyntaxName *name) {
    if (name) mentions_in_parts(arena, list, name, false);
}

static void mentions_in_derivation(Arena *arena, MentionList *list, const SyntaxDerivation *derivation) {
    mentions_in_name(arena, list, derivation->owner);
    mentions_in_expression(arena, list, derivation->length);
    list_each(parameter, derivation->parameters) {
        if (!parameter->type.declarator.is_pack) mentions_in_type(arena, list, &parameter->type);
    }
    if (derivation->noexcept_operand) mentions_in_tokens(arena, list, derivation->noexcept_operand - 1);
    mentions_in_type(arena, list, derivation->trailing_result);
}

void mentions_in_type(Arena *arena, MentionList *list, const SyntaxType *type) {
    if (!type) return;
    const SyntaxSpecifiers *specifiers = &type->specifiers;
    switch (specifiers->kind) {
    case SPECIFIED_NAME: mentions_in_name(arena, list, specifiers->name); break;
    case SPECIFIED_TAG: mentions_in_name(arena, list, specifiers->tag->name); break;
    case SPECIFIED_DECLTYPE:
    case SPECIFIED_TYPEOF:
    case SPECIFIED_UNDERLYING: mentions_in_expression(arena, list, specifiers->operand); break;
    default: break;
    }
    for (const SyntaxDerivation *step = type->declarator.derivations; step; step = step->next)
        mentions_in_derivation(arena, list, step);
}

static void mentions_in_lambda(Arena *arena, MentionList *list, const SyntaxLambda *lambda) {
    list_each(capture, lambda->captures) {
        if (capture.initializer)
            mentions_in_expression(arena, list, capture.initializer);
        else if (!capture.is_pack && capture.token->kind == TOKEN_IDENTIFIER)
            list_push(arena, list, (Mention){capture.token, false});
    }
    mentions_in_derivation(arena, list, lambda->function);
    mentions_in_tokens(arena, list, lambda->body);
}

// All but those in `left` and `right`.
static void mentions_in_node(Arena *arena, MentionList *list, const SyntaxExpr *expr) {
    mentions_in_type(arena, list, expr->type);
    mentions_in_list(arena, list, expr->arguments);
    switch (expr->kind) {
    case SYNTAX_NAME: mentions_in_name(arena, list, expr->name); break;
    case SYNTAX_MEMBER: mentions_in_parts(arena, list, expr->name, true); break;
    case SYNTAX_CONDITIONAL: mentions_in_expression(arena, list, expr->condition); break;
    case SYNTAX_LAUNCH:
    case SYNTAX_NEW: mentions_in_list(arena, list, expr->placement); break;
    case SYNTAX_LAMBDA: mentions_in_lambda(arena, list, expr->lambda); break;
    case SYNTAX_STATEMENTS: mentions_in_tokens(arena, list, expr->token); break;
    case SYNTAX_DESIGNATED:
    case SYNTAX_OFFSETOF:
        for (const SyntaxDesignator *step = expr->designator; step; step = step->next)
            mentions_in_expression(arena, list, step->index);
        break;
    default: break;
    }
}

void mentions_in_expression(Arena *arena, MentionList *list, const SyntaxExpr *expr) {
    while (expr && expr->kind != SYNTAX_EXPANSION && expr->kind != SYNTAX_FOLD) {
        mentions_in_node(arena, list, expr);
        // Recursion takes the shorter operand, so that a long chain costs no stack.
        const SyntaxExpr *shorter = expr->right, *longer = expr->left;
        if (!longer || (shorter && shorter->range.end - shorter->range.begin >
                                       longer->range.end - longer->range.begin)) {
            shorter = expr->left;
            longer = expr->right;
        }
        mentions_in_expression(arena, list, shorter);
        expr = longer;
    }
}
