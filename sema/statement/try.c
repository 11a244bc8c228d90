// try blocks and their handlers.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/overload/overload.h"
#include "sema/statement/parts.h"
#include "sema/template/template.h"

static bool check_caught_type(Sema *sema, Type *declared, Location location) {
    if (declared->kind == TYPE_ERROR) return false;
    if (declared->kind == TYPE_RVALUE_REFERENCE || find_placeholder(declared)) {
        sema_error(sema, location, "cannot catch an exception as '%T'", declared);
        return false;
    }
    Type *object = type_without_reference(declared);
    if (object->kind == TYPE_POINTER) object = object->base;
    bool is_void_pointer = object->kind == TYPE_VOID && object != declared;
    return is_void_pointer || require_complete(sema, object, location, "the exception that is caught");
}

// [except.handle]/15: the user's variable is initialised from the exception, even if it has no name.
static void declare_caught(Sema *sema, Parser *parser, Stmt *handler) {
    Declaring declaring = {.parser = parser, .place = IN_BLOCK, .start = parser->token};
    const SyntaxType *syntax = &parse_parameter(parser)->type;
    if (parser->failed) return;
    declaring.specifiers = syntax->specifiers;
    declaring.declarator = syntax->declarator;
    declaring.type = resolve_type(sema, syntax);
    if (declaring.type->kind == TYPE_ARRAY || declaring.type->kind == TYPE_FUNCTION)
        declaring.type = type_decayed(sema->types, declaring.type);
    Location location = declaring.start->location;
    Expr *exception = sema->invalid;
    if (check_caught_type(sema, declaring.type, location)) {
        handler->caught = type_without_reference(declaring.type)->unqualified;
        handler->decl = hidden_variable(sema, type_reference(sema->types, handler->caught, false), location);
        exception = expr_variable(sema, handler->decl, location);
    } else {
        declaring.type = exception->type;
    }
    const SyntaxName *name = syntax->declarator.name;
    if (!name && declaring.type->kind != TYPE_RECORD) return;
    Decl *variable = name ? variable_of(sema, &declaring) : hidden_variable(sema, declaring.type, location);
    variable->is_used = true;
    if (name) bind_unique(sema, sema->context.scope, variable, syntax->declarator.token);
    define_variable(sema, variable, INITIALIZER_EQUALS, one_expr(sema, exception));
}

// Gives the braced block that comes next, or null.
static Stmt *walk_compound(Sema *sema, Parser *parser) {
    const Token *brace = parser->token;
    if (!parser_expect(parser, TOKEN_LEFT_BRACE)) return NULL;
    *parser = sema_parser(sema, brace + brace->partner + 1);
    Stmt *block = walk_block(sema, brace);
    check_redeclarations(sema, block);
    emit_finished(sema, block);
    return block;
}

// Says whether it catches everything.
static bool walk_handler(Sema *sema, Parser *parser, Stmt *handler) {
    const Token *opening = parser->token;
    if (!parser_expect(parser, TOKEN_LEFT_PAREN)) return false;
    OpenBlock block = block_open(sema, handler->location);
    region_enter(sema, REGION_HANDLER, handler->location);
    bool catches_all = parser_accept(parser, TOKEN_ELLIPSIS);
    if (!catches_all) declare_caught(sema, parser, handler);
    if (sema->context.body->is_in_function_handler && is_in_outermost_block(sema->context.body))
        check_parameters_are_not_hidden(sema);
    finish_head(parser, opening);
    const Stmt *compound = walk_compound(sema, parser);
    handler->body = block_close(sema, &block);
    if (compound) handler->body->end = compound->end;
    return catches_all;
}

void walk_handlers(Sema *sema, Parser *parser, Stmt *statement) {
    if (!sema->dialect->exceptions)
        sema_error(sema, statement->location, "cannot use 'try' with exceptions disabled");
    else
        apply_rule(sema, feature_used, "try", statement->location);
    if (!parser_expect(parser, TOKEN_CATCH)) return;
    sema->context.body->is_in_function_handler |= sema->context.body->block_depth == 1;
    for (;;) {
        Stmt *handler = stmt_new(sema, STMT_CATCH, parser->token[-1].location);
        bool catches_all = walk_handler(sema, parser, handler);
        list_push(sema->arena, &statement->statements, handler);
        if (!parser_accept(parser, TOKEN_CATCH)) return;
        if (catches_all) sema_error(sema, handler->location, "catch-all handler must come last");
    }
}

void walk_allowed_exceptions(Sema *sema, Decl *function, const Token *first) {
    Parser parser = sema_parser(sema, first);
    SyntaxList syntax = {0};
    do list_push(sema->arena, &syntax, parse_type_or_expression(&parser));
    while (parser_accept(&parser, TOKEN_COMMA));
    TypeList types = {0};
    if (!parser_expect(&parser, TOKEN_RIGHT_PAREN) || !walk_types(sema, syntax, &types)) return;
    // An empty pack leaves `throw()`.
    function->function->is_noexcept |= !types.count;
    list_each(type, types) {
        type = type_decayed(sema->types, type_without_reference(type));
        if (check_caught_type(sema, type, first->location))
            list_push(sema->arena, &function->function->allowed_exceptions, type);
    }
}

void walk_try(Sema *sema, Parser *parser, const SyntaxStatement *syntax) {
    Stmt *statement = emit(sema, STMT_TRY, syntax->token->location);
    OpenBlock block = block_open(sema, statement->location);
    region_enter(sema, REGION_TRY, statement->location);
    statement->body = walk_compound(sema, parser);
    block_close(sema, &block);
    if (statement->body) walk_handlers(sema, parser, statement);
}
