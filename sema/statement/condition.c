// The parenthesised heads of statements, and `if`.
#include "sema/builtin/builtin.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/statement/parts.h"

void finish_head(Parser *parser, const Token *opening) {
    parser_expect(parser, TOKEN_RIGHT_PAREN);
    *parser = parser_at(parser->unit, parser->sema, opening + opening->partner + 1);
}

void walk_initial_statement(Sema *sema, Parser *parser) {
    const Token *start = parser->token;
    SyntaxStatement syntax = read_statement_head(parser);
    if (syntax.kind == STATEMENT_DECLARATION)
        walk_declaration(sema, parser, IN_BLOCK, (Templating){0});
    else if (syntax.kind == STATEMENT_EXPRESSION)
        emit_expression(sema, walk_discarded(sema, syntax.value));
    else if (syntax.kind != STATEMENT_EMPTY)
        sema_error(sema, start->location, "expected a declaration or an expression");
}

bool walk_single_declarator(Sema *sema, Parser *parser, Declaring *declaring) {
    *declaring = (Declaring){.parser = parser, .place = IN_BLOCK, .start = parser->token};
    SyntaxDeclaration head = read_declaration_head(parser, IN_BLOCK);
    if (head.kind == DECLARATION_EMPTY) return false;
    uint32_t storage = SPECIFIER_TYPEDEF | SPECIFIER_EXTERN | SPECIFIER_STATIC | SPECIFIER_THREAD_LOCAL;
    if (head.kind != DECLARATION_SIMPLE || (head.specifiers.flags & storage)) {
        sema_error(sema, declaring->start->location, "only an automatic variable may be declared here");
        return false;
    }
    if (head.specifiers.kind == SPECIFIED_TAG && head.specifiers.tag->body)
        sema_error(sema, declaring->start->location, "a type cannot be defined here");
    declaring->specifiers = head.specifiers;
    declaring->specified = resolve_specifiers(sema, &declaring->specifiers);
    if (!walk_declarator(sema, declaring)) return false;
    if (declaring->type->kind != TYPE_FUNCTION) return true;
    sema_error(sema, declaring->declarator.token->location, "a function may not be declared here");
    return false;
}

static Expr *walk_declared_condition(Sema *sema, Parser *parser, Decl **declared) {
    Declaring declaring;
    bool is_sound = walk_single_declarator(sema, parser, &declaring);
    TokenKind next = parser_peek(parser);
    if (is_sound && (!declaring.declarator.name || (next != TOKEN_ASSIGN && next != TOKEN_LEFT_BRACE))) {
        sema_error(sema, declaring.declarator.token->location,
                   "a condition must declare one variable, with an initializer");
        is_sound = false;
    }
    Decl *variable = is_sound ? declare_variable(sema, &declaring) : NULL;
    if (!variable) {
        parser->failed = true;
        return expr_invalid(sema);
    }
    StmtList *statements = sema->context.body->statements;
    if (declared && statements->count && statements->items[statements->count - 1]->decl == variable) {
        statements->count--;
        *declared = variable;
    }
    variable->is_used = true;
    return variable->is_invalid ? expr_invalid(sema) : expr_variable(sema, variable, variable->location);
}

Expr *walk_condition(Sema *sema, Parser *parser, Decl **declared) {
    if (parser_at_condition_declaration(parser)) return walk_declared_condition(sema, parser, declared);
    SyntaxExpr *syntax = read_expression(parser);
    if (syntax->kind == SYNTAX_BINARY && syntax->op == TOKEN_ASSIGN)
        sema_warning(sema, WARNING_PARENTHESES, syntax->token->location,
                     "using the result of an assignment as a condition without parentheses");
    Expr *condition = walk_expression(sema, syntax);
    finish_reading(parser, syntax);
    return condition;
}

bool is_in_template(const Scope *scope) {
    for (; scope; scope = scope->parent)
        if (scope->kind == SCOPE_TEMPLATE) return true;
    return false;
}

// [stmt.if]/2: in a template the arm that is not taken is not instantiated. Elsewhere it is checked, but
// needs no definitions.
static void walk_constexpr_arm(Sema *sema, Parser *parser, bool is_taken) {
    Body *body = sema->context.body;
    if (!is_taken && is_in_template(sema->context.scope) && !sema->context.scope->is_dependent) {
        body->has_skipped_code = true;
        *parser = sema_parser(sema, skip_statement(parser->token));
        return;
    }
    OpenBlock block = block_open(sema, parser->token->location);
    region_enter(sema, REGION_CONSTEXPR_IF, parser->token->location);
    bool was_discarding = body->is_discarding;
    body->is_discarding |= !is_taken;
    Usage usage = sema->context.usage;
    if (!is_taken) sema->context.usage = USAGE_UNEVALUATED;
    emit_finished(sema, walk_substatement(sema, parser));
    sema->context.usage = usage;
    body->is_discarding = was_discarding;
    Stmt *arm = block_close(sema, &block);
    if (is_taken) emit_finished(sema, arm);
}

static void walk_constexpr_if(Sema *sema, Parser *parser, const Token *opening) {
    bool value = false;
    bool is_known = parser_at_condition_declaration(parser)
                        ? constant_condition(sema, walk_condition(sema, parser, NULL), &value)
                        : walk_constant_condition(sema, read_expression(parser), &value);
    finish_head(parser, opening);
    walk_constexpr_arm(sema, parser, is_known && value);
    if (parser_accept(parser, TOKEN_ELSE)) walk_constexpr_arm(sema, parser, is_known && !value);
}

static void walk_plain_if(Sema *sema, Parser *parser, const Token *opening, bool has_scope) {
    Stmt *(*walk_arm)(Sema *, Parser *) = has_scope ? walk_controlled : walk_substatement;
    Expr *condition = to_bool(sema, walk_condition(sema, parser, NULL));
    finish_head(parser, opening);
    Stmt *statement = emit(sema, STMT_IF, opening[-1].location);
    statement->value = condition;
    statement->body = walk_arm(sema, parser);
    if (parser_accept(parser, TOKEN_ELSE)) statement->otherwise = walk_arm(sema, parser);
}

void walk_if(Sema *sema, Parser *parser, const SyntaxStatement *syntax) {
    const Token *opening = parser->token - 1;
    bool has_scope = syntax->has_initializer || parser_at_condition_declaration(parser);
    OpenBlock block = has_scope ? block_open(sema, syntax->token->location) : (OpenBlock){0};
    if (syntax->has_initializer) walk_initial_statement(sema, parser);
    if (syntax->is_constexpr)
        walk_constexpr_if(sema, parser, opening);
    else
        walk_plain_if(sema, parser, opening, has_scope);
    if (has_scope) emit_finished(sema, block_close(sema, &block));
}

static Stmt *walk_consteval_arm(Sema *sema, Parser *parser, bool is_immediate) {
    Body *body = sema->context.body;
    OpenBlock block = block_open(sema, parser->token->location);
    region_enter(sema, REGION_CONSTEVAL_IF, parser->token->location);
    bool was_immediate = body->is_immediate;
    body->is_immediate |= is_immediate;
    emit_finished(sema, walk_substatement(sema, parser));
    body->is_immediate = was_immediate;
    return block_close(sema, &block);
}

// C++23's, which g++ allows in C++20.
void walk_consteval_if(Sema *sema, Parser *parser, const SyntaxStatement *syntax) {
    Location location = syntax->token->location;
    Decl *query = builtin_lookup(sema, intern(sema->unit, "__builtin_is_constant_evaluated"), location);
    Expr *condition = builtin_call(sema, query, (ExprList){0}, location);
    Stmt *first = walk_consteval_arm(sema, parser, !syntax->is_negated);
    Stmt *second = parser_accept(parser, TOKEN_ELSE) ? walk_consteval_arm(sema, parser, syntax->is_negated)
                                                     : stmt_new(sema, STMT_BLOCK, location);
    Stmt *statement = emit(sema, STMT_IF, location);
    statement->value = condition;
    statement->body = syntax->is_negated ? second : first;
    statement->otherwise = syntax->is_negated ? first : second;
}
