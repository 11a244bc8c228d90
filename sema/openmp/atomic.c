// `atomic`. Its statement is taken apart, and built again on the variable as if that were _Atomic.
#include "sema/expression/expression.h"
#include "sema/openmp/state.h"
#include "sema/operator/operator.h"
#include "sema/statement/statement.h"

#include <string.h>

enum { LARGEST_LOCK_FREE = 8 };

// `captured = (target = target op operand)`, of which a part may be null.
typedef struct Update {
    const SyntaxExpr *target;
    TokenKind op; // a compound assignment, `=`, `++` or `--`; or 0 to only read
    const SyntaxExpr *operand;
    bool is_reversed;
    const SyntaxExpr *captured;
    bool captures_old;
} Update;

static const SyntaxExpr *bare(const SyntaxExpr *syntax) {
    while (syntax->kind == SYNTAX_PARENTHESES) syntax = syntax->left;
    return syntax;
}

static bool are_same(const SyntaxExpr *first, const SyntaxExpr *second) {
    TokenRange left = bare(first)->range, right = bare(second)->range;
    if (left.end - left.begin != right.end - right.begin) return false;
    for (; left.begin < left.end; left.begin++, right.begin++)
        if (!is_spelt(left.begin, token_spelling(right.begin))) return false;
    return true;
}

static bool is_assignment(const SyntaxExpr *syntax) {
    return syntax->kind == SYNTAX_BINARY && syntax->op == TOKEN_ASSIGN;
}

// The compound assignment of a binary operator, or that itself; or 0.
static TokenKind compound_of(TokenKind op) {
    static const TokenKind pairs[][2] = {{TOKEN_PLUS, TOKEN_PLUS_ASSIGN},
                                         {TOKEN_MINUS, TOKEN_MINUS_ASSIGN},
                                         {TOKEN_STAR, TOKEN_STAR_ASSIGN},
                                         {TOKEN_SLASH, TOKEN_SLASH_ASSIGN},
                                         {TOKEN_AMPERSAND, TOKEN_AMPERSAND_ASSIGN},
                                         {TOKEN_BAR, TOKEN_BAR_ASSIGN},
                                         {TOKEN_CARET, TOKEN_CARET_ASSIGN},
                                         {TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_ASSIGN},
                                         {TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_ASSIGN}};
    for (size_t i = 0; i < ARRAY_LENGTH(pairs); i++)
        if (op == pairs[i][0] || op == pairs[i][1]) return pairs[i][1];
    return 0;
}

static bool match_update(const SyntaxExpr *syntax, Update *update) {
    syntax = bare(syntax);
    bool is_step = syntax->op == TOKEN_PLUS_PLUS || syntax->op == TOKEN_MINUS_MINUS;
    *update = (Update){.target = syntax->left,
                       .op = syntax->op,
                       .operand = syntax->right,
                       .captures_old = syntax->kind == SYNTAX_POSTFIX};
    if (is_step || syntax->kind != SYNTAX_BINARY) return is_step;
    if (syntax->op != TOKEN_ASSIGN) return compound_of(syntax->op) == syntax->op;
    const SyntaxExpr *value = bare(syntax->right);
    if (value->kind != SYNTAX_BINARY || !compound_of(value->op) || compound_of(value->op) == value->op)
        return false;
    update->op = compound_of(value->op);
    update->is_reversed = !are_same(value->left, syntax->left);
    update->operand = update->is_reversed ? value->left : value->right;
    return !update->is_reversed || are_same(value->right, syntax->left);
}

// `{ v = x; update }`, `{ update; v = x; }` or `{ v = x; x = value; }`
static bool match_pair(Sema *sema, const Token *brace, Update *update) {
    Parser parser = sema_parser(sema, brace + 1);
    const SyntaxExpr *parts[2];
    for (int i = 0; i < 2; i++) {
        SyntaxStatement statement =
            parser_peek(&parser) == TOKEN_RIGHT_BRACE ? (SyntaxStatement){0} : parse_statement_head(&parser);
        if (statement.kind != STATEMENT_EXPRESSION) return false;
        parts[i] = bare(statement.value);
    }
    for (int i = 0; i < 2 && parser_peek(&parser) == TOKEN_RIGHT_BRACE; i++) {
        const SyntaxExpr *read = parts[i], *write = parts[!i];
        if (!is_assignment(read)) continue;
        if (!match_update(write, update)) {
            if (i || !is_assignment(write)) continue;
            *update = (Update){.target = write->left, .op = TOKEN_ASSIGN, .operand = write->right};
        }
        update->captured = read->left;
        update->captures_old = i == 0;
        if (are_same(read->right, update->target)) return true;
    }
    return false;
}

static bool match_statement(Sema *sema, const SyntaxStatement *statement, const char *kind, Update *update) {
    bool captures = !strcmp(kind, "capture");
    if (statement->kind == STATEMENT_BLOCK) return captures && match_pair(sema, statement->token, update);
    if (statement->kind != STATEMENT_EXPRESSION) return false;
    const SyntaxExpr *syntax = bare(statement->value);
    if (!strcmp(kind, "update")) return match_update(syntax, update);
    if (!is_assignment(syntax) || (captures && !match_update(syntax->right, update))) return false;
    if (!strcmp(kind, "write"))
        *update = (Update){.target = syntax->left, .op = TOKEN_ASSIGN, .operand = syntax->right};
    else
        update->captured = syntax->left;
    if (!strcmp(kind, "read")) update->target = syntax->right;
    return true;
}

// As `volatile` too, so that nothing takes the new label for a mere change of constness.
static Expr *as_atomic(Sema *sema, Expr *object) {
    return relabeled(sema, object,
                     type_qualified(sema->types, object->type, QUALIFIER_ATOMIC | QUALIFIER_VOLATILE),
                     LVALUE);
}

// Gives the value to capture.
static Expr *modify_atomically(Sema *sema, const Update *update, Expr *target, Expr *operand) {
    Location location = target->location;
    if (!update->op)
        return expr_wrap(sema, EXPR_LOAD, target->type->unqualified, PRVALUE, as_atomic(sema, target));
    Expr *change = operand ? builtin_assignment(sema, update->op, target, operand, location)
                           : builtin_increment(sema, update->op, target, false, location);
    if (is_invalid(change)) return change;
    if (change->kind == EXPR_ASSIGN && update->captured) {
        change->kind = EXPR_MODIFY;
        change->op = TOKEN_ASSIGN;
        change->computation = target->type->unqualified;
    }
    change->left = as_atomic(sema, target);
    change->type = target->type->unqualified;
    change->category = PRVALUE;
    change->is_postfix = update->captured && update->captures_old;
    change->in_reverse = update->is_reversed;
    return change;
}

// The same for what no instruction can change at once. As gcc does, it takes the library's lock.
static Expr *modify_under_lock(Sema *sema, const Update *update, Expr *target, Expr *operand) {
    Location location = target->location;
    Type *type = target->type->unqualified;
    if (operand) operand = name_of(sema, emit_hidden(sema, operand->type->unqualified, operand, location));
    // The object is found first, since that may take the lock too.
    Expr *whole = target->kind == EXPR_MEMBER ? target->left : target;
    Expr *found = expr_dereference(
        sema, to_prvalue(sema, name_of(sema, emit_hidden(sema, type_pointer(sema->types, whole->type),
                                                         expr_address(sema, whole), location))));
    target = whole == target ? found : expr_member(sema, found, target->decl, location);
    emit_runtime_call(sema, "GOMP_atomic_start", location);
    Decl *old = emit_hidden(sema, type, target, location);
    if (update->is_reversed) emit_expression(sema, operate(sema, target, TOKEN_ASSIGN, operand));
    if (update->op)
        emit_expression(sema, operand ? operate(sema, target, update->op,
                                                update->is_reversed ? name_of(sema, old) : operand)
                                      : build_unary(sema, update->op, target, location));
    Decl *result = update->captures_old ? old : emit_hidden(sema, type, target, location);
    emit_runtime_call(sema, "GOMP_atomic_end", location);
    return name_of(sema, result);
}

static void emit_update(Sema *sema, const Update *update) {
    Expr *target = resolved(sema, walk_expression(sema, update->target));
    Expr *operand =
        update->operand ? to_prvalue(sema, resolved(sema, walk_expression(sema, update->operand))) : NULL;
    if (is_invalid(target) || (operand && is_invalid(operand))) return;
    bool is_shift = update->op == TOKEN_SHIFT_LEFT_ASSIGN || update->op == TOKEN_SHIFT_RIGHT_ASSIGN;
    if (target->category != LVALUE || !type_is_scalar(target->type)) {
        sema_error(sema, target->location, "'#pragma omp atomic' needs an lvalue of scalar type");
        return;
    }
    if (update->is_reversed && is_shift) {
        sema_error(sema, target->location, "an atomic variable as the count of a shift is not supported");
        return;
    }
    Update own = *update;
    own.is_reversed &= update->op == TOKEN_MINUS_ASSIGN || update->op == TOKEN_SLASH_ASSIGN;
    bool needs_lock = bit_field_of(target) || type_size(target->type) > LARGEST_LOCK_FREE ||
                      target->type->kind == TYPE_COMPLEX;
    Expr *value = (needs_lock ? modify_under_lock : modify_atomically)(sema, &own, target, operand);
    emit_expression(sema, update->captured
                              ? operate(sema, walk_expression(sema, update->captured), TOKEN_ASSIGN, value)
                              : value);
}

void walk_atomic(Sema *sema, Parser *parser, const OpenmpDirective *directive) {
    const Clause *clause = find_clause(directive, CLAUSE_ATOMIC_KIND);
    const char *kind = clause ? token_spelling(clause->word) : "update";
    const Token *start = parser->token;
    SyntaxStatement statement = parse_statement_head(parser);
    Update update = {0};
    OpenBlock block = block_open(sema, directive->location);
    if (match_statement(sema, &statement, kind, &update)) {
        emit_update(sema, &update);
    } else {
        sema_error(sema, start->location, "this statement has no form that '#pragma omp atomic %s' takes",
                   kind);
        *parser = sema_parser(sema, skip_statement(start));
    }
    emit_finished(sema, block_close(sema, &block));
}
