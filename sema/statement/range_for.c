// The range-based for, spelt out as [stmt.ranged] does.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/statement/parts.h"
#include "sema/template/template.h"

// Declares a hidden `auto` or `auto &&` variable, and names it.
static Expr *hold(Sema *sema, Expr *value, bool by_reference) {
    if (is_invalid(value)) return value;
    Location location = value->location;
    Type *declared = type_intern(sema->types, (Type){.kind = TYPE_AUTO});
    if (by_reference) declared = type_reference(sema->types, declared, true);
    Type *type = deduce_placeholder(sema, declared, value, false);
    if (!type || type->kind == TYPE_ERROR) return expr_invalid(sema);
    if (!require_complete(sema, type_without_reference(type), location, by_reference ? "range" : "iterator"))
        return expr_invalid(sema);
    return expr_variable(sema, emit_hidden(sema, type, value, location), location);
}

// The tree is no graph: each mention of a variable is a node of its own.
static Expr *again(Sema *sema, const Expr *variable) {
    return is_invalid(variable) ? expr_invalid(sema)
                                : expr_variable(sema, variable->decl, variable->location);
}

static Iterators array_iterators(Sema *sema, const Expr *range) {
    Location location = range->location;
    Type *array = range->type;
    Type *size_type = basic_type(sema, TYPE_UNSIGNED_LONG);
    Expr *length = array->decl ? expr_variable(sema, array->decl, location)
                               : expr_integer(sema, size_type, (Bits)array->count, location);
    Expr *begin = hold(sema, again(sema, range), false);
    return (Iterators){
        begin, hold(sema, build_binary(sema, TOKEN_PLUS, again(sema, range), length, location), false)};
}

static bool has_member(Sema *sema, const Type *type, Identifier *name) {
    return type->kind == TYPE_RECORD && lookup_in(sema, type->decl->scope, name, LOOKUP_ORDINARY, NULL).decl;
}

static Expr *call_bound(Sema *sema, const Expr *range, Identifier *name, bool is_member) {
    Location location = range->location;
    if (is_member) return call_member(sema, again(sema, range), name, (ExprList){0}, location);
    ExprList arguments = one_expr(sema, again(sema, range));
    DeclList functions = {0};
    lookup_by_arguments(sema, name, arguments, &functions);
    if (functions.count) return call_by_arguments(sema, name, NULL, arguments, location);
    return expr_error(sema, location,
                      "invalid range expression of type '%T'; no viable '%I' function available", range->type,
                      name);
}

static Iterators find_iterators(Sema *sema, Expr *range) {
    if (is_invalid(range)) return (Iterators){range, range};
    if (range->type->kind == TYPE_ARRAY) return array_iterators(sema, range);
    const Names *names = &sema->names;
    bool are_members =
        has_member(sema, range->type, names->begin) && has_member(sema, range->type, names->end);
    Expr *begin = hold(sema, call_bound(sema, range, names->begin, are_members), false);
    if (is_invalid(begin)) return (Iterators){begin, begin};
    return (Iterators){begin, hold(sema, call_bound(sema, range, names->end, are_members), false)};
}

static void declare_element(Sema *sema, Declaring *declaring, Expr *element) {
    if (declaring->declarator.bindings.count) {
        declare_bindings(sema, declaring, element);
        return;
    }
    if (!declaring->declarator.name) {
        sema_error(sema, declaring->start->location, "a range-based for must declare a variable");
        return;
    }
    Decl *variable = variable_of(sema, declaring);
    bind_unique(sema, sema->context.scope, variable, declaring->declarator.token);
    define_variable(sema, variable, INITIALIZER_EQUALS, one_expr(sema, element));
}

bool walk_range_head(Sema *sema, Parser *parser, bool has_initializer, Declaring *declaring,
                     Iterators *iterators) {
    const Token *opening = parser->token - 1;

    if (has_initializer) walk_initial_statement(sema, parser);
    if (!walk_single_declarator(sema, parser, declaring) || !parser_expect(parser, TOKEN_COLON)) {
        *parser = sema_parser(sema, skip_statement(opening + opening->partner + 1));
        return false;
    }
    bool is_list = parser_peek(parser) == TOKEN_LEFT_BRACE;
    Expr *range = walk_expression(sema, is_list ? parse_assignment(parser) : read_expression(parser));
    finish_head(parser, opening);
    *iterators = find_iterators(sema, hold(sema, range, true));
    return true;
}

Stmt *walk_range_turn(Sema *sema, Parser *parser, Declaring *declaring, const Expr *position) {
    OpenBlock turn = block_open(sema, position->location);
    declare_element(sema, declaring,
                    build_unary(sema, TOKEN_STAR, again(sema, position), position->location));
    emit_finished(sema, walk_loop_body(sema, parser));
    return block_close(sema, &turn);
}

void walk_range_for(Sema *sema, Parser *parser, const SyntaxStatement *syntax, Stmt *loop) {
    Declaring declaring;
    Iterators iterators;
    if (!walk_range_head(sema, parser, syntax->has_initializer, &declaring, &iterators)) return;
    Location location = iterators.begin->location;
    Expr *differs = build_binary(sema, TOKEN_NOT_EQUAL, again(sema, iterators.begin),
                                 again(sema, iterators.end), location);
    loop->value = to_bool(sema, differs);
    Expr *position = is_invalid(differs) ? differs : iterators.begin;
    loop->step = to_void(sema, build_unary(sema, TOKEN_PLUS_PLUS, again(sema, position), location));
    loop->body = walk_range_turn(sema, parser, &declaring, position);
}
