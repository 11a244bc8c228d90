// Blocks, and the statements in them.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/openmp/openmp.h"
#include "sema/overload/overload.h"
#include "sema/statement/parts.h"

// Each `else if` counts as one level.
enum { DEEPEST_STATEMENT = 20000 };

Stmt *stmt_new(Sema *sema, StmtKind kind, Location location) {
    Stmt *statement = arena_new(sema->arena, Stmt);
    if (kind == STMT_COROUTINE || kind == STMT_OUTLINED)
        sema->context.function->function->has_other_frames = true;
    statement->kind = kind;
    statement->location = location;
    return statement;
}

void emit_finished(Sema *sema, Stmt *statement) {
    list_push(sema->arena, sema->context.body->statements, statement);
}

Stmt *emit(Sema *sema, StmtKind kind, Location location) {
    Stmt *statement = stmt_new(sema, kind, location);
    emit_finished(sema, statement);
    return statement;
}

void emit_expression(Sema *sema, Expr *expr) {
    Expr *discarded = to_void(sema, expr);
    emit(sema, STMT_EXPRESSION, expr->location)->value = discarded;
}

void emit_variable(Sema *sema, Decl *variable) {
    Body *body = sema->context.body;
    emit(sema, STMT_VARIABLE, variable->location)->decl = variable;
    list_push(sema->arena, &body->locals, variable);
    if (variable->variable.storage != STORAGE_AUTOMATIC) return;
    if (!result_candidate_begin(sema, variable) && !jump_obstacle(sema, variable)) return;
    variable->variable.previous_local = body->innermost_local;
    body->innermost_local = variable;
}

Decl *emit_hidden(Sema *sema, Type *type, Expr *value, Location location) {
    Decl *variable = hidden_variable(sema, type, location);
    if (value) value = copy_initialize(sema, type, value);
    if ((value && is_invalid(value)) || !use_destructor(sema, type, location)) {
        variable->type = sema->invalid->type;
        return variable;
    }
    if (value) extend_temporaries(sema, value, variable);
    variable->variable.initializer = value;
    emit_variable(sema, variable);
    return variable;
}

void emit_array_lengths(Sema *sema, ExprList *lengths) {
    list_each(length, *lengths) emit_expression(sema, length);
    *lengths = (ExprList){0};
}

OpenBlock block_open(Sema *sema, Location location) {
    Body *body = sema->context.body;
    OpenBlock block = {stmt_new(sema, STMT_BLOCK, location), body->statements, body->innermost_local,
                       sema->context.scope, body->hidden_labels.count};
    block.statement->end = location;
    body->statements = &block.statement->statements;
    body->block_depth++;
    scope_push(sema, SCOPE_BLOCK);
    return block;
}

Stmt *block_close(Sema *sema, const OpenBlock *block) {
    Body *body = sema->context.body;
    while (body->hidden_labels.count > block->hidden_label_count) {
        HiddenLabel hidden = body->hidden_labels.items[--body->hidden_labels.count];
        map_put(sema->arena, &body->labels, hidden.name, hidden.label);
    }
    body->statements = block->outer;
    for (; body->innermost_local != block->innermost_local;
         body->innermost_local = body->innermost_local->variable.previous_local)
        result_candidate_end(sema, body->innermost_local);
    body->block_depth--;
    sema->context.scope = block->scope;
    return block->statement;
}

static void walk_break(Sema *sema, Location location) {
    const Body *body = sema->context.body;
    if (body->loop_depth && body->loop_depth == body->unbreakable_depth && !body->selection)
        sema_error(sema, location, "'break' cannot leave the loop of an OpenMP construct");
    else if (body->loop_depth || body->selection)
        emit(sema, STMT_BREAK, location);
    else
        sema_error(sema, location, "'break' statement not in loop or switch statement");
}

static void walk_continue(Sema *sema, Location location) {
    if (sema->context.body->loop_depth)
        emit(sema, STMT_CONTINUE, location);
    else
        sema_error(sema, location, "'continue' statement not in loop statement");
}

// Walks the labels that come next, and gives the head of the statement that they mark.
static SyntaxStatement walk_labels(Sema *sema, Parser *parser) {
    for (;;) {
        sema->unit->progress = parser->token->location;
        SyntaxStatement syntax = read_statement_head(parser);
        if (syntax.kind == STATEMENT_CASE)
            walk_case(sema, &syntax);
        else if (syntax.kind == STATEMENT_LABEL)
            walk_label(sema, syntax.token);
        else
            return syntax;
        if (parser_peek(parser) == TOKEN_RIGHT_BRACE)
            return (SyntaxStatement){.kind = STATEMENT_EMPTY, .token = syntax.token};
    }
}

static void walk_kind(Sema *sema, Parser *parser, const SyntaxStatement *syntax) {
    switch (syntax->kind) {
    case STATEMENT_EXPRESSION: emit_expression(sema, walk_discarded(sema, syntax->value)); break;
    case STATEMENT_DECLARATION: walk_declaration(sema, parser, IN_BLOCK, (Templating){0}); break;
    case STATEMENT_BLOCK: emit_finished(sema, walk_block(sema, syntax->token)); break;
    case STATEMENT_IF: walk_if(sema, parser, syntax); break;
    case STATEMENT_IF_CONSTEVAL: walk_consteval_if(sema, parser, syntax); break;
    case STATEMENT_SWITCH: walk_switch(sema, parser, syntax); break;
    case STATEMENT_WHILE:
    case STATEMENT_DO:
    case STATEMENT_FOR:
    case STATEMENT_RANGE_FOR: walk_loop(sema, parser, syntax); break;
    case STATEMENT_LOCAL_LABELS: walk_local_labels(sema, syntax); break;
    case STATEMENT_GOTO: walk_goto(sema, syntax); break;
    case STATEMENT_BREAK: walk_break(sema, syntax->token->location); break;
    case STATEMENT_CONTINUE: walk_continue(sema, syntax->token->location); break;
    case STATEMENT_RETURN: walk_return(sema, syntax); break;
    case STATEMENT_TRY: walk_try(sema, parser, syntax); break;
    case STATEMENT_OPENMP: walk_openmp_statement(sema, parser, syntax->token); break;
    case STATEMENT_ASM: walk_asm(sema, syntax); break;
    case STATEMENT_CASE:
    case STATEMENT_LABEL:
    case STATEMENT_EMPTY: break;
    }
}

static void walk_headed(Sema *sema, Parser *parser, const SyntaxStatement *syntax, const Token *start) {
    Body *body = sema->context.body;
    if (body->block_depth >= DEEPEST_STATEMENT) {
        report_fatal(sema->unit, start->location, "statements are nested more than %d deep",
                     DEEPEST_STATEMENT);
        return;
    }
    walk_kind(sema, parser, syntax);
    finish_reading(parser, syntax->value);
    if (parser->failed) parser_recover(parser, start);
}

void walk_statement(Sema *sema, Parser *parser) {
    const Token *start = parser->token;
    SyntaxStatement syntax = walk_labels(sema, parser);
    walk_headed(sema, parser, &syntax, start);
}

// Only a declaration gets a scope, so that lookups stay short along a chain of `else if`.
Stmt *walk_substatement(Sema *sema, Parser *parser) {
    Body *body = sema->context.body;
    const Token *start = parser->token;
    OpenBlock block = block_open(sema, start->location);
    Scope *own = sema->context.scope;
    scope_pop(sema);
    SyntaxStatement syntax = walk_labels(sema, parser);
    if (syntax.kind == STATEMENT_DECLARATION) sema->context.scope = own;
    walk_headed(sema, parser, &syntax, start);
    bool is_single = body->statements->count == 1 && syntax.kind != STATEMENT_DECLARATION;
    Stmt *statement = block_close(sema, &block);
    return is_single ? statement->statements.items[0] : statement;
}

static void report_redeclared(Sema *sema, const Decl *later, const Decl *earlier) {
    sema_error(sema, later->location, "redefinition of '%I'", later->name);
    sema_note(sema, earlier->location, "previous definition is here");
}

void check_redeclarations(Sema *sema, const Stmt *block) {
    const Scope *scope = sema->context.scope;
    if (!sema->dialect->cplusplus || block->kind != STMT_BLOCK || !scope->names.count) return;
    list_each(statement, block->statements) {
        if (statement->kind != STMT_VARIABLE || !statement->decl->name) continue;
        const Binding *earlier = map_get(&scope->names, statement->decl->name);
        if (earlier) report_redeclared(sema, statement->decl, earlier->decl);
    }
}

Stmt *walk_controlled(Sema *sema, Parser *parser) {
    bool is_compound = parser_peek(parser) == TOKEN_LEFT_BRACE;
    Stmt *statement = walk_substatement(sema, parser);
    if (is_compound) check_redeclarations(sema, statement);
    return statement;
}

// [basic.scope.block]/2, C17 6.2.1p4: the outermost block may not hide a parameter.
void check_parameters_are_not_hidden(Sema *sema) {
    list_each(parameter, sema->context.body->function->function->parameters) {
        if (!parameter->name) continue;
        const Binding *binding = map_get(&sema->context.scope->names, parameter->name);
        if (binding && binding->decl->kind == DECL_VARIABLE)
            report_redeclared(sema, binding->decl, parameter);
    }
}

// If `result` is set, a last statement that is an expression goes there instead.
static void walk_contents(Sema *sema, const Token *brace, Expr **result) {
    const Token *end = brace + brace->partner;
    Parser parser = sema_parser(sema, brace + 1);
    while (parser.token < end && !should_stop(sema->unit)) {
        const Token *start = parser.token;
        SyntaxStatement syntax = walk_labels(sema, &parser);
        if (result && syntax.kind == STATEMENT_EXPRESSION && parser.token == end)
            *result = walk_expression(sema, syntax.value);
        else
            walk_headed(sema, &parser, &syntax, start);
        if (parser.token == start) break;
    }
}

Stmt *walk_block(Sema *sema, const Token *brace) {
    OpenBlock block = block_open(sema, brace->location);
    block.statement->end = brace[brace->partner].location;
    walk_contents(sema, brace, NULL);
    const Body *body = sema->context.body;
    if (is_in_outermost_block(body) || (body->is_in_function_handler && body->block_depth == 3))
        check_parameters_are_not_hidden(sema);
    return block_close(sema, &block);
}

Expr *walk_statement_expression(Sema *sema, const SyntaxExpr *syntax) {
    const Token *brace = syntax->token;
    if (!sema->context.body || !sema->context.body->statements)
        return expr_error(sema, brace->location, "statement expression not allowed outside a function");
    ExprList *array_lengths = sema->context.array_lengths;
    sema->context.array_lengths = NULL;
    OpenBlock block = block_open(sema, brace->location);
    block.statement->end = brace[brace->partner].location;
    region_enter(sema, REGION_EXPRESSION, brace->location);
    Expr *value = NULL;
    sema->context.body->expression_depth++;
    walk_contents(sema, brace, &value);
    sema->context.body->expression_depth--;
    if (value && value->type->kind == TYPE_VOID) {
        emit_expression(sema, value);
        value = NULL;
    }
    if (value) value = to_prvalue(sema, resolved(sema, value));
    Stmt *statements = block_close(sema, &block);
    sema->context.array_lengths = array_lengths;
    if (value && is_invalid(value)) return value;
    Type *type = value ? value->type : basic_type(sema, TYPE_VOID);
    Expr *expr = expr_new(sema, EXPR_STATEMENTS, type, PRVALUE, brace->location);
    expr->statements = statements;
    expr->left = value;
    return expr;
}
