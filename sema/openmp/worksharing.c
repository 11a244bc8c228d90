// `sections` and `single`, which give statements to one thread of the team each.
#include "sema/expression/expression.h"
#include "sema/openmp/state.h"
#include "sema/statement/statement.h"

static bool at_section(const Parser *parser) {
    const Token *token = parser->token;
    return token->kind == TOKEN_PRAGMA_OPENMP && is_spelt(token + 2, "section") &&
           token[3].kind == TOKEN_RIGHT_PAREN;
}

// Gives how many there are. They are numbered from 1.
static int64_t walk_each_section(Sema *sema, const Token *brace, Decl *number) {
    enum { DIRECTIVE_LENGTH = 4 };
    const Token *end = brace + brace->partner;
    Parser parser = sema_parser(sema, brace + 1);
    int64_t count = 0;
    while (parser.token < end && !should_stop(sema->unit)) {
        if (at_section(&parser)) parser = sema_parser(sema, parser.token + DIRECTIVE_LENGTH);
        Branch section = branch_open(sema, operate(sema, name_of(sema, number), TOKEN_EQUAL,
                                                   long_constant(sema, ++count, brace->location)));
        region_enter(sema, REGION_OPENMP, parser.token->location);
        while (parser.token < end && !at_section(&parser) && !should_stop(sema->unit))
            walk_statement(sema, &parser);
        if (parser.token >= end) emit_last_values(sema);
        branch_close(sema, &section);
    }
    return count;
}

void walk_sections(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    Location location = directive->location;
    const Token *brace = parser->token;
    if (!parser_expect(parser, TOKEN_LEFT_BRACE)) return;
    *parser = sema_parser(sema, brace + brace->partner + 1);
    Construct construct;
    construct_open(sema, &construct, directive);
    declare_privates(sema);
    Expr *count = expr_integer(sema, basic_type(sema, TYPE_UNSIGNED), 0, location);
    Decl *number = emit_hidden(
        sema, count->type, call_runtime(sema, "GOMP_sections_start", TYPE_UNSIGNED, EXPRS(count), location),
        location);
    Expr *next = call_runtime(sema, "GOMP_sections_next", TYPE_UNSIGNED, (ExprList){0}, location);
    Branch loop =
        loop_open(sema, name_of(sema, number), operate(sema, name_of(sema, number), TOKEN_ASSIGN, next));
    count->integer = (Bits)walk_each_section(sema, brace, number);
    branch_close(sema, &loop);
    emit_reductions(sema);
    emit_runtime_call(sema,
                      directive->is_in_team || find_clause(directive, CLAUSE_NOWAIT)
                          ? "GOMP_sections_end_nowait"
                          : "GOMP_sections_end",
                      location);
    emit_finished(sema, construct_close(sema, &construct));
}

static void walk_single_block(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    Construct construct;
    construct_open(sema, &construct, directive);
    declare_privates(sema);
    emit_finished(sema, walk_substatement(sema, parser));
    emit_finished(sema, construct_close(sema, &construct));
}

// The thread that runs the statement hands the others the addresses of its variables.
static void walk_broadcasting(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    Location location = directive->location;
    LIST(Private) variables = {0};
    list_each(clause, directive->clauses) list_each(item, clause.items) {
        Private private = clause.kind == CLAUSE_COPYPRIVATE ? reach_original(sema, &item) : (Private){0};
        if (private.original) list_push(sema->arena, &variables, private);
    }
    Type *address = type_pointer(sema->types, basic_type(sema, TYPE_VOID)),
         *table = type_pointer(sema->types, address);
    Decl *own = emit_hidden(sema, type_array(sema->types, address, variables.count), NULL, location);
    Decl *given = emit_hidden(
        sema, table,
        to_type(sema, call_runtime(sema, "GOMP_single_copy_start", TYPE_POINTER, (ExprList){0}, location),
                table),
        location);

    Branch receiver = branch_open(sema, name_of(sema, given));
    list_each(private, variables) {
        Expr *entry = to_prvalue(sema, operate(sema, name_of(sema, given), TOKEN_LEFT_BRACKET,
                                               long_constant(sema, private_index, location)));
        private.own = private.original;
        private.original =
            emit_hidden(sema, private.own->type, to_type(sema, entry, private.own->type), location);
        for_elements(sema, &private, copy_from_original);
    }
    branch_close(sema, &receiver);

    OpenBlock giver = block_open(sema, location);
    walk_single_block(sema, parser, directive);
    list_each(private, variables) {
        Expr *entry = operate(sema, name_of(sema, own), TOKEN_LEFT_BRACKET,
                              long_constant(sema, private_index, location));
        emit_expression(sema,
                        operate(sema, entry, TOKEN_ASSIGN,
                                to_type(sema, to_prvalue(sema, name_of(sema, private.original)), address)));
    }
    emit_expression(sema, call_runtime(sema, "GOMP_single_copy_end", TYPE_VOID,
                                       EXPRS(to_prvalue(sema, name_of(sema, own))), location));
    receiver.statement->otherwise = block_close(sema, &giver);
}

void walk_single(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    Location location = directive->location;
    bool waits = !find_clause(directive, CLAUSE_NOWAIT);
    OpenBlock block = block_open(sema, location);
    if (find_clause(directive, CLAUSE_COPYPRIVATE)) {
        if (!waits) sema_error(sema, location, "'copyprivate' cannot be used with 'nowait'");
        walk_broadcasting(sema, parser, directive);
    } else {
        Branch chosen =
            branch_open(sema, call_runtime(sema, "GOMP_single_start", TYPE_BOOL, (ExprList){0}, location));
        walk_single_block(sema, parser, directive);
        branch_close(sema, &chosen);
    }
    if (waits) emit_runtime_call(sema, "GOMP_barrier", location);
    emit_finished(sema, block_close(sema, &block));
}
