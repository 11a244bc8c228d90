// while, do and for.
#include "sema/expression/expression.h"
#include "sema/statement/parts.h"

static int32_t walk_unroll(Sema *sema, const SyntaxStatement *syntax) {
    if (!syntax->has_unroll) return UNROLL_DEFAULT;
    if (!syntax->unroll) return UNROLL_FULLY;
    // As with nvcc, a count that makes no sense costs only the hint.
    Trial trial;
    trial_begin(sema, &trial);
    Bits count = 0;
    bool is_constant = walk_integer_constant(sema, syntax->unroll, &count);
    if (trial_end(sema, &trial) && is_constant && count > 0 && count <= INT32_MAX) return (int32_t)count;
    sema_warning(sema, WARNING_PRAGMAS, syntax->unroll->token->location,
                 "the unroll count is ignored, because it is not a positive integer constant");
    return UNROLL_DEFAULT;
}

Stmt *walk_loop_body(Sema *sema, Parser *parser) {
    Body *body = sema->context.body;
    body->loop_depth++;
    Stmt *statement = walk_controlled(sema, parser);
    body->loop_depth--;
    return statement;
}

static void walk_while(Sema *sema, Parser *parser, Stmt *loop) {
    const Token *opening = parser->token - 1;
    loop->value = to_bool(sema, walk_condition(sema, parser, &loop->decl));
    finish_head(parser, opening);
    loop->body = walk_loop_body(sema, parser);
}

static void walk_do(Sema *sema, Parser *parser, Stmt *loop) {
    loop->kind = STMT_DO;
    loop->body = walk_loop_body(sema, parser);
    loop->value = sema->invalid;
    if (!parser_expect(parser, TOKEN_WHILE) || !parser_expect(parser, TOKEN_LEFT_PAREN)) return;
    const Token *opening = parser->token - 1;
    loop->value = to_bool(sema, walk_expression(sema, read_expression(parser)));
    finish_head(parser, opening);
    if (!parser_accept(parser, TOKEN_SEMICOLON))
        sema_error(sema, parser->token[-1].location, "expected ';' after do/while statement");
}

static void walk_for(Sema *sema, Parser *parser, Stmt *loop) {
    const Token *opening = parser->token - 1;
    walk_initial_statement(sema, parser);
    if (parser_peek(parser) != TOKEN_SEMICOLON)
        loop->value = to_bool(sema, walk_condition(sema, parser, &loop->decl));
    if (parser_expect(parser, TOKEN_SEMICOLON) && parser_peek(parser) != TOKEN_RIGHT_PAREN)
        loop->step = to_void(sema, walk_discarded(sema, read_expression(parser)));
    finish_head(parser, opening);
    loop->body = walk_loop_body(sema, parser);
}

void walk_loop(Sema *sema, Parser *parser, const SyntaxStatement *syntax) {
    Stmt *loop = stmt_new(sema, STMT_LOOP, syntax->token->location);
    loop->unroll = walk_unroll(sema, syntax);
    OpenBlock block = block_open(sema, loop->location);
    switch (syntax->kind) {
    case STATEMENT_WHILE: walk_while(sema, parser, loop); break;
    case STATEMENT_DO: walk_do(sema, parser, loop); break;
    case STATEMENT_FOR: walk_for(sema, parser, loop); break;
    default: walk_range_for(sema, parser, syntax, loop);
    }
    emit_finished(sema, loop);
    Stmt *whole = block_close(sema, &block);
    whole->end = parser->token[-1].location;
    emit_finished(sema, whole->statements.count == 1 ? loop : whole);
}
