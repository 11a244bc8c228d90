// Checks the function templates that the user wrote but never instantiated ([temp.res]/8). A body can only be
// analysed with concrete types, so this takes the statements that mention nothing dependent.
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/statement/statement.h"
#include "sema/template/parts.h"

enum { DEEPEST_BLOCK = 64 };

typedef struct Review {
    Sema *sema;
    Map unknown; // the names that are dependent, or that a skipped statement may have declared
} Review;

static const Token *after(const Token *token) {
    bool opens = token->kind == TOKEN_LEFT_PAREN || token->kind == TOKEN_LEFT_BRACKET ||
                 token->kind == TOKEN_LEFT_BRACE;
    return token + 1 + (opens ? token->partner : 0);
}

static void forget_names(Review *review, TokenRange range) {
    for (const Token *token = range.begin; token < range.end; token++)
        if (token->kind == TOKEN_IDENTIFIER)
            map_put(review->sema->arena, &review->unknown, token->identifier, review);
}

// Those that need the rest of the function, that define something which outlives it, or that wait for
// instantiation.
static bool needs_instantiation(const Token *token) {
    static const TokenKind keywords[] = {
        TOKEN_RETURN,    TOKEN_BREAK,  TOKEN_CONTINUE, TOKEN_GOTO,   TOKEN_CASE,
        TOKEN_DEFAULT,   TOKEN_COLON,  TOKEN_IF,       TOKEN_SWITCH, TOKEN_TRY,
        TOKEN_THROW,     TOKEN_ASM,    TOKEN_STATIC,   TOKEN_EXTERN, TOKEN_THREAD_LOCAL,
        TOKEN_ATTRIBUTE, TOKEN_STRUCT, TOKEN_CLASS,    TOKEN_UNION,  TOKEN_STATIC_ASSERT,
    };
    for (size_t i = 0; i < ARRAY_LENGTH(keywords); i++)
        if (token->kind == keywords[i]) return true;
    // Any other brace may be a lambda's.
    return token->kind == TOKEN_LEFT_BRACE && token[-1].kind != TOKEN_ASSIGN &&
           token[1].kind != TOKEN_RIGHT_BRACE;
}

static bool is_known(const Review *review, TokenRange range) {
    for (const Token *token = range.begin; token < range.end; token++) {
        if (needs_instantiation(token)) return false;
        if (token->kind == TOKEN_RIGHT_BRACE && token[-1].kind == TOKEN_LEFT_BRACE &&
            token[-2].kind != TOKEN_IDENTIFIER)
            return false;
        if (token->kind == TOKEN_IDENTIFIER && map_get(&review->unknown, token->identifier)) return false;
    }
    return !is_dependent_syntax(review->sema, range);
}

static void review_block(Review *review, const Token *brace);

static void review_controlled_blocks(Review *review, TokenRange statement) {
    for (const Token *token = statement.begin; token < statement.end; token = after(token)) {
        if (token->kind == TOKEN_CONSTEXPR) return;
        bool is_block =
            token->kind == TOKEN_LEFT_BRACE &&
            (token == statement.begin || token[-1].kind == TOKEN_ELSE || token[-1].kind == TOKEN_DO ||
             (token[-1].kind == TOKEN_RIGHT_PAREN && token[-2 + token[-1].partner].kind >= TOKEN_AUTO));
        if (is_block)
            review_block(review, token);
        else
            forget_names(review, (TokenRange){token, after(token)});
    }
}

static void review_block(Review *review, const Token *brace) {
    Sema *sema = review->sema;
    if (sema->context.body->block_depth > DEEPEST_BLOCK) return;
    OpenBlock block = block_open(sema, brace->location);
    for (const Token *start = brace + 1; start < brace + brace->partner && !should_stop(sema->unit);) {
        TokenRange statement = {start, skip_statement(start)};
        Parser parser = sema_parser(sema, start);
        TokenKind kind = start->kind;
        if (statement.end <= start) break;
        if (is_known(review, statement))
            walk_statement(sema, &parser);
        else if (kind == TOKEN_IF || kind == TOKEN_FOR || kind == TOKEN_WHILE || kind == TOKEN_DO ||
                 kind == TOKEN_LEFT_BRACE)
            review_controlled_blocks(review, statement);
        else
            forget_names(review, statement);
        start = statement.end;
    }
    block_close(sema, &block);
}

static void declare_parameters(Review *review, const SyntaxDerivation *syntax) {
    Sema *sema = review->sema;
    list_each(parameter, syntax->parameters) {
        const SyntaxName *name = parameter->type.declarator.name;
        if (!name) continue;
        if (!is_known(review, parameter->type.range)) {
            forget_names(review, name->range);
            continue;
        }
        Type *type = adjusted_parameter(sema, resolve_type(sema, &parameter->type));
        Decl *variable = decl_new(sema, DECL_VARIABLE, name->identifier, type, name->token->location);
        variable->parent = sema->context.function;
        variable->variable.is_parameter = variable->variable.is_defined = true;
        scope_bind(sema, sema->context.scope, name->identifier, variable, name->token);
    }
}

static void review_template(Sema *sema, Decl *template) {
    const Pattern *pattern = template->pattern->definition;
    Decl *prototype = template->pattern->prototype;
    const SyntaxDerivation *syntax = function_derivation(&pattern->declarator);
    if (!syntax || pattern->definition->kind != TOKEN_LEFT_BRACE || prototype->is_invalid) return;
    Context saved = sema->context;
    Body body = {.function = prototype};
    sema->context = (Context){.scope = pattern_scope(sema, pattern, (TypeList){0}),
                              .owner = prototype,
                              .function = prototype,
                              .body = &body,
                              .usage = USAGE_UNEVALUATED,
                              .ignores_access = true};
    Review review = {.sema = sema};
    OpenBlock block = block_open(sema, template->location);
    declare_parameters(&review, syntax);
    review_block(&review, pattern->definition);
    block_close(sema, &block);
    sema->context = saved;
}

static bool has_instantiated_body(const Decl *template) {
    const Map *instances = &template->pattern->instances;
    for (uint32_t i = 0; i < instances->capacity; i++) {
        const Decl *instance = instances->entries[i].key ? instances->entries[i].value : NULL;
        if (instance && instance->instantiation && instance->function->body) return true;
    }
    return false;
}

void check_unused_templates(Sema *sema, DeclList templates) {
    if (sema->dialect->permissive) return;
    list_each(template, templates) {
        bool is_sound = template->type && template->type->kind == TYPE_FUNCTION;
        if (is_sound && !has_instantiated_body(template)) review_template(sema, template);
    }
}
