// `for` and `simd`. The turns of the loops are numbered from 0, and libgomp deals out ranges of those
// numbers.
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/openmp/state.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"

enum { DEEPEST_COLLAPSE = 32 };

// One loop in OpenMP's canonical form. The hidden `step` and `count` are longs.
typedef struct Level {
    Decl *variable;
    Decl *first;
    Decl *step;
    Decl *count;
    Expr *increment;
    const Token *closing; // of the braces around it within the loop outside; or null
} Level;

typedef struct Nest {
    Level levels[DEEPEST_COLLAPSE];
    unsigned depth;

    bool is_range;
    Declaring element; // of a range-based for
} Nest;

static bool refuse(Sema *sema, Location location, const char *problem) {
    sema_error(sema, location, "an OpenMP loop %s", problem);
    return false;
}

static const SyntaxExpr *without_parentheses(const SyntaxExpr *syntax) {
    while (syntax->kind == SYNTAX_PARENTHESES) syntax = syntax->left;
    return syntax;
}

static bool is_variable(const SyntaxExpr *syntax, const Level *level) {
    syntax = without_parentheses(syntax);
    return syntax->kind == SYNTAX_NAME && !syntax->name->qualifier &&
           syntax->name->identifier == level->variable->name;
}

static Decl *hold(Sema *sema, Expr *value) {
    return emit_hidden(sema, value->type->unqualified, value, value->location);
}

static Expr *converted(Sema *sema, Expr *value, TypeKind kind) {
    return to_type(sema, to_prvalue(sema, value), basic_type(sema, kind));
}

static bool walk_start(Sema *sema, Parser *parser, Level *level) {
    const DeclList *locals = &sema->context.body->locals;
    Parser ahead = *parser;
    SyntaxStatement start = parse_statement_head(&ahead);
    const SyntaxExpr *value = start.value;
    if (start.kind == STATEMENT_EXPRESSION && value->kind == SYNTAX_BINARY && value->op == TOKEN_ASSIGN &&
        value->left->kind == SYNTAX_NAME) {
        level->variable = privatize_loop_variable(sema, value->left);
        if (!level->variable) return false;
        walk_initial_statement(sema, parser);
        return true;
    }
    uint32_t before = locals->count;
    if (start.kind == STATEMENT_DECLARATION) walk_initial_statement(sema, parser);
    if (locals->count != before + 1)
        return refuse(sema, start.token->location, "must begin by setting one variable");
    level->variable = locals->items[before];
    if (level->variable->is_invalid) return false;
    return level->variable->variable.initializer ||
           refuse(sema, start.token->location, "must begin by setting one variable");
}

static Expr *signed_term(Sema *sema, TokenKind op, const SyntaxExpr *term) {
    return build_unary(sema, op == TOKEN_PLUS || op == TOKEN_PLUS_ASSIGN ? TOKEN_PLUS : TOKEN_MINUS,
                       walk_integer(sema, term, TYPE_LONG), term->token->location);
}

// What a sum adds to the variable in it, as a long; or null.
static Expr *added_by(Sema *sema, const SyntaxExpr *sum, const Level *level) {
    sum = without_parentheses(sum);
    if (sum->kind != SYNTAX_BINARY || (sum->op != TOKEN_PLUS && sum->op != TOKEN_MINUS)) return NULL;
    if (is_variable(sum->left, level)) return signed_term(sema, sum->op, sum->right);
    if (is_variable(sum->right, level))
        return sum->op == TOKEN_PLUS ? signed_term(sema, sum->op, sum->left) : NULL;
    Expr *earlier = added_by(sema, sum->left, level);
    return earlier ? operate(sema, earlier, TOKEN_PLUS, signed_term(sema, sum->op, sum->right)) : NULL;
}

static Expr *step_of(Sema *sema, const SyntaxExpr *increment, const Level *level) {
    increment = without_parentheses(increment);
    TokenKind op = increment->op;
    if (!increment->left || !is_variable(increment->left, level)) return NULL;
    if (op == TOKEN_PLUS_PLUS || op == TOKEN_MINUS_MINUS)
        return long_constant(sema, op == TOKEN_PLUS_PLUS ? 1 : -1, increment->token->location);
    if (op == TOKEN_ASSIGN) return added_by(sema, increment->right, level);
    return op == TOKEN_PLUS_ASSIGN || op == TOKEN_MINUS_ASSIGN ? signed_term(sema, op, increment->right)
                                                               : NULL;
}

// Unsigned, so that no distance between integers overflows.
static Expr *distance(Sema *sema, Decl *low, Decl *high) {
    if (!type_is_integral(low->type))
        return converted(sema, operate(sema, name_of(sema, high), TOKEN_MINUS, name_of(sema, low)),
                         TYPE_UNSIGNED_LONG);
    return operate(sema, converted(sema, name_of(sema, high), TYPE_UNSIGNED_LONG), TOKEN_MINUS,
                   converted(sema, name_of(sema, low), TYPE_UNSIGNED_LONG));
}

// The loop runs while `variable op bound` holds.
static void count_turns(Sema *sema, Level *level, TokenKind op, Decl *bound, bool rises) {
    Location location = bound->location;
    Expr *span = rises ? distance(sema, level->first, bound) : distance(sema, bound, level->first);
    if (op != TOKEN_LESS_EQUAL && op != TOKEN_GREATER_EQUAL)
        span = operate(sema, span, TOKEN_MINUS, long_constant(sema, 1, location));
    Expr *stride = build_unary(sema, rises ? TOKEN_PLUS : TOKEN_MINUS, name_of(sema, level->step), location);
    Expr *count =
        operate(sema, operate(sema, span, TOKEN_SLASH, stride), TOKEN_PLUS, long_constant(sema, 1, location));
    Expr *runs = operate(sema, name_of(sema, level->first), op, name_of(sema, bound));
    level->count = hold(sema, build_conditional(sema, runs, converted(sema, count, TYPE_LONG),
                                                long_constant(sema, 0, location), location));
}

static bool walk_test(Sema *sema, const SyntaxExpr *test, Level *level, Expr *step) {
    static const TokenKind mirrored[TOKEN_KIND_COUNT] = {[TOKEN_LESS] = TOKEN_GREATER,
                                                         [TOKEN_GREATER] = TOKEN_LESS,
                                                         [TOKEN_LESS_EQUAL] = TOKEN_GREATER_EQUAL,
                                                         [TOKEN_GREATER_EQUAL] = TOKEN_LESS_EQUAL,
                                                         [TOKEN_NOT_EQUAL] = TOKEN_NOT_EQUAL};
    test = without_parentheses(test);
    Location location = test->token->location;
    if (test->kind != SYNTAX_BINARY || !mirrored[test->op] ||
        is_variable(test->left, level) == is_variable(test->right, level))
        return refuse(sema, location, "must compare its variable with a bound");
    bool is_left = is_variable(test->left, level);
    TokenKind op = is_left ? test->op : mirrored[test->op];
    Bits fixed = 0;
    if (op == TOKEN_NOT_EQUAL && !evaluate_integer(sema, step, EVALUATE_FOLD, &fixed, NULL))
        return refuse(sema, location, "that tests with '!=' needs a constant step");
    Expr *bound = resolved(sema, walk_expression(sema, is_left ? test->right : test->left));
    Type *type = level->variable->type->unqualified;
    Decl *held =
        emit_hidden(sema, type->kind == TYPE_RECORD ? bound->type->unqualified : type, bound, location);
    count_turns(sema, level, op, held, op == TOKEN_LESS || op == TOKEN_LESS_EQUAL || (__int128)fixed > 0);
    return level->count->type->kind != TYPE_ERROR;
}

static bool walk_range_level(Sema *sema, Parser *parser, const SyntaxStatement *head, Nest *nest) {
    Iterators iterators;
    if (!walk_range_head(sema, parser, head->has_initializer, &nest->element, &iterators) ||
        is_invalid(iterators.end))
        return false;
    Level *level = &nest->levels[0];
    Location location = head->token->location;
    nest->is_range = true;
    level->variable = iterators.begin->decl;
    level->first = hold(sema, name_of(sema, level->variable));
    level->step = hold(sema, long_constant(sema, 1, location));
    level->increment = build_unary(sema, TOKEN_PLUS_PLUS, name_of(sema, level->variable), location);
    count_turns(sema, level, TOKEN_NOT_EQUAL, iterators.end->decl, true);
    return level->count->type->kind != TYPE_ERROR;
}

static bool mentions_outer_level(const Token *opening, const Nest *nest, const Level *level) {
    for (const Token *token = opening; token < opening + opening->partner; token++)
        for (const Level *outer = nest->levels; outer < level; outer++)
            if (token->kind == TOKEN_IDENTIFIER && token->identifier == outer->variable->name &&
                token[-1].kind != TOKEN_DOT && token[-1].kind != TOKEN_ARROW)
                return true;
    return false;
}

static bool walk_level(Sema *sema, Parser *parser, Nest *nest, Level *level) {
    SyntaxStatement head = parse_statement_head(parser);
    Location location = head.token->location;
    if (head.kind == STATEMENT_RANGE_FOR && nest->depth == 1)
        return walk_range_level(sema, parser, &head, nest);
    if (head.kind != STATEMENT_FOR)
        return refuse(sema, location,
                      nest->depth == 1 ? "must be a 'for' statement"
                                       : "with 'collapse' needs that many 'for' statements, nested directly");
    if (mentions_outer_level(parser->token - 1, nest, level))
        return refuse(sema, location,
                      "whose bounds depend on a loop that is collapsed with it is not supported");
    if (!walk_start(sema, parser, level)) return false;
    Type *type = level->variable->type;
    if (!type_is_integral(type) && type->kind != TYPE_POINTER && type->kind != TYPE_RECORD)
        return refuse(sema, location, "needs an integer, a pointer or an iterator as its variable");
    const SyntaxExpr *test = parse_expression(parser);
    const SyntaxExpr *increment = parser_expect(parser, TOKEN_SEMICOLON) ? parse_expression(parser) : NULL;
    if (!increment || !parser_expect(parser, TOKEN_RIGHT_PAREN)) return false;
    Expr *step = step_of(sema, increment, level);
    if (!step) return refuse(sema, increment->token->location, "must add a fixed amount to its variable");
    if (is_invalid(step)) return false;
    level->first = hold(sema, name_of(sema, level->variable));
    level->step = hold(sema, step);
    Expr *variable = name_of(sema, level->variable);
    bool is_unit = step->kind == EXPR_INTEGER && step->integer == 1;
    Expr *amount = type_is_integer(type) && type_is_signed(type)
                       ? to_type(sema, to_prvalue(sema, name_of(sema, level->step)),
                                 promoted_type(sema, type->unqualified))
                       : name_of(sema, level->step);
    level->increment = is_unit ? build_unary(sema, TOKEN_PLUS_PLUS, variable, location)
                               : operate(sema, variable, TOKEN_PLUS_ASSIGN, amount);
    return walk_test(sema, test, level, step);
}

static bool walk_nest(Sema *sema, Parser *parser, const OpenmpDirective *directive, Nest *nest) {
    const Clause *collapse = find_clause(directive, CLAUSE_COLLAPSE);
    Bits depth = 1;
    if (collapse && !walk_integer_constant(sema, collapse->value, &depth)) return false;
    if (!depth || depth > DEEPEST_COLLAPSE)
        return refuse(sema, directive->location, "can collapse from 1 to 32 loops");
    nest->depth = (unsigned)depth;
    for (Level *level = nest->levels; level < nest->levels + depth; level++) {
        const Token *brace = parser->token;
        if (level > nest->levels && parser_accept(parser, TOKEN_LEFT_BRACE))
            level->closing = brace + brace->partner;
        if (!walk_level(sema, parser, nest, level)) return false;
    }
    return true;
}

// ---- Running the turns ----

static void move_to_turn(Sema *sema, const Level *level, Expr *turn) {
    Type *type = level->variable->type->unqualified;
    Expr *first = name_of(sema, level->first),
         *offset = operate(sema, turn, TOKEN_STAR, name_of(sema, level->step));
    Expr *value =
        type_is_integral(type)
            ? to_type(sema, operate(sema, converted(sema, first, TYPE_UNSIGNED_LONG), TOKEN_PLUS, offset),
                      type)
            : operate(sema, first, TOKEN_PLUS, offset);
    emit_expression(sema, operate(sema, name_of(sema, level->variable), TOKEN_ASSIGN, value));
}

// Sets each variable for the turn with this number.
static void move_nest_to_turn(Sema *sema, const Nest *nest, Decl *turn) {
    Expr *rest = name_of(sema, turn);
    for (unsigned i = nest->depth; i-- > 1;) {
        move_to_turn(sema, &nest->levels[i],
                     operate(sema, rest, TOKEN_PERCENT, name_of(sema, nest->levels[i].count)));
        rest = operate(sema, rest, TOKEN_SLASH, name_of(sema, nest->levels[i].count));
    }
    move_to_turn(sema, &nest->levels[0], rest);
}

static void walk_nest_body(Sema *sema, Parser *parser, Nest *nest) {
    sema->context.body->unbreakable_depth = 1;
    emit_finished(sema, nest->is_range ? walk_range_turn(sema, parser, &nest->element,
                                                         name_of(sema, nest->levels[0].variable))
                                       : walk_loop_body(sema, parser));
    for (unsigned i = nest->depth; i-- > 0;) {
        const Token *closing = nest->levels[i].closing;
        if (!closing) continue;
        while (parser_accept(parser, TOKEN_SEMICOLON)) continue;
        if (parser->token != closing)
            refuse(sema, parser->token->location,
                   "with 'collapse' needs that many 'for' statements, nested directly");
        *parser = sema_parser(sema, closing + 1);
    }
}

// Runs the turns from `turn` up to `end`. The innermost loop stays a plain one, for the vectoriser's sake.
static void walk_turns(Sema *sema, Parser *parser, Nest *nest, Decl *turn, Decl *end) {
    const OpenmpDirective *directive = sema->context.body->construct->directive;
    Location location = directive->location;
    const Level *inner = &nest->levels[nest->depth - 1];
    Expr *one = long_constant(sema, 1, location);
    Branch rows = loop_open(sema, operate(sema, name_of(sema, turn), TOKEN_LESS, name_of(sema, end)), one);
    move_nest_to_turn(sema, nest, turn);
    Decl *stop = end;
    if (nest->depth > 1) {
        Expr *row =
            operate(sema, operate(sema, name_of(sema, turn), TOKEN_SLASH, name_of(sema, inner->count)),
                    TOKEN_PLUS, one);
        Expr *row_end =
            name_of(sema, hold(sema, operate(sema, row, TOKEN_STAR, name_of(sema, inner->count))));
        stop = hold(sema, build_conditional(sema, operate(sema, row_end, TOKEN_LESS, name_of(sema, end)),
                                            row_end, name_of(sema, end), location));
    }
    Expr *step =
        expr_comma(sema, operate(sema, name_of(sema, turn), TOKEN_PLUS_ASSIGN, one), inner->increment);
    Branch loop = loop_open(sema, operate(sema, name_of(sema, turn), TOKEN_LESS, name_of(sema, stop)), step);
    loop.statement->is_simd = directive->is_simd && !find_clause(directive, CLAUSE_IF);
    walk_nest_body(sema, parser, nest);
    branch_close(sema, &loop);
    branch_close(sema, &rows);
}

typedef struct Schedule {
    const char *name; // as in the names of libgomp's functions
    Decl *chunk;      // null if the environment chooses it
} Schedule;

static Schedule walk_schedule(Sema *sema, const OpenmpDirective *directive) {
    const Clause *clause = find_clause(directive, CLAUSE_SCHEDULE);
    const char *name = !clause || is_spelt(clause->word, "auto") ? "static" : token_spelling(clause->word);
    bool is_static = *name == 's', takes_chunk = !clause || !is_spelt(clause->word, "runtime");
    if (clause && !is_spelt(clause->word, "auto") && !is_spelt(clause->word, "static") &&
        !is_spelt(clause->word, "dynamic") && !is_spelt(clause->word, "guided") && takes_chunk)
        sema_error(sema, directive->location, "unknown schedule '%s'", name);
    if (clause && clause->value && !takes_chunk)
        sema_error(sema, directive->location, "the schedule 'runtime' takes no chunk size");
    Expr *chunk = clause && clause->value ? walk_integer(sema, clause->value, TYPE_LONG)
                                          : long_constant(sema, !is_static, directive->location);
    if (find_clause(directive, CLAUSE_ORDERED)) name = sema_format(sema, "ordered_%s", name);
    return (Schedule){name, takes_chunk ? hold(sema, chunk) : NULL};
}

static Branch open_chunks(Sema *sema, Schedule schedule, Decl *total, Decl *turn, Decl *end) {
    Location location = total->location;
    // These two have their addresses taken, so the loop counts in copies of them.
    Decl *from = emit_hidden(sema, total->type, NULL, location),
         *to = emit_hidden(sema, total->type, NULL, location);
    Expr *range[] = {expr_address(sema, name_of(sema, from)), expr_address(sema, name_of(sema, to))};
    Expr *zero = long_constant(sema, 0, location), *one = long_constant(sema, 1, location);
    ExprList arguments = schedule.chunk ? EXPRS(zero, name_of(sema, total), one,
                                                name_of(sema, schedule.chunk), range[0], range[1])
                                        : EXPRS(zero, name_of(sema, total), one, range[0], range[1]);
    Decl *has_more = hold(sema, call_runtime(sema, sema_format(sema, "GOMP_loop_%s_start", schedule.name),
                                             TYPE_BOOL, arguments, location));
    Expr *next = call_runtime(sema, sema_format(sema, "GOMP_loop_%s_next", schedule.name), TYPE_BOOL,
                              EXPRS(range[0], range[1]), location);
    Branch chunks =
        loop_open(sema, name_of(sema, has_more), operate(sema, name_of(sema, has_more), TOKEN_ASSIGN, next));
    emit_expression(sema, operate(sema, name_of(sema, turn), TOKEN_ASSIGN, name_of(sema, from)));
    emit_expression(sema, operate(sema, name_of(sema, end), TOKEN_ASSIGN, name_of(sema, to)));
    return chunks;
}

static void run_nest(Sema *sema, Parser *parser, Nest *nest, Schedule schedule) {
    const OpenmpDirective *directive = sema->context.body->construct->directive;
    Expr *product = name_of(sema, nest->levels[0].count), *zero = long_constant(sema, 0, directive->location);
    for (unsigned i = 1; i < nest->depth; i++)
        product = operate(sema, product, TOKEN_STAR, name_of(sema, nest->levels[i].count));
    bool is_shared = directive->kind == OMP_FOR;
    Decl *total = hold(sema, product), *turn = hold(sema, zero), *end = is_shared ? hold(sema, zero) : total;
    Branch chunks = is_shared ? open_chunks(sema, schedule, total, turn, end) : (Branch){0};
    walk_turns(sema, parser, nest, turn, end);
    Branch is_last =
        branch_open(sema, operate(sema, operate(sema, name_of(sema, end), TOKEN_EQUAL, name_of(sema, total)),
                                  TOKEN_AND, name_of(sema, total)));
    for (unsigned i = 0; i + 1 < nest->depth; i++)
        move_to_turn(sema, &nest->levels[i], name_of(sema, nest->levels[i].count));
    emit_last_values(sema);
    branch_close(sema, &is_last);
    if (is_shared) branch_close(sema, &chunks);
    emit_reductions(sema);
    if (is_shared)
        emit_runtime_call(sema,
                          directive->is_in_team || find_clause(directive, CLAUSE_NOWAIT)
                              ? "GOMP_loop_end_nowait"
                              : "GOMP_loop_end",
                          directive->location);
}

void walk_shared_loop(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    const Token *start = parser->token;
    Construct construct;
    construct_open(sema, &construct, directive);
    Schedule schedule = walk_schedule(sema, directive);
    declare_privates(sema);
    Nest *nest = arena_new(sema->arena, Nest);
    if (walk_nest(sema, parser, directive, nest))
        run_nest(sema, parser, nest, schedule);
    else
        *parser = sema_parser(sema, skip_statement(start));
    emit_finished(sema, construct_close(sema, &construct));
}
