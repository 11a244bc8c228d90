// switch and its labels.
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/statement/parts.h"

#include <stdlib.h>

static Expr *switched_value(Sema *sema, Expr *value) {
    value = to_contextual(sema, value, type_is_integral);
    if (is_invalid(value)) return value;
    if (!type_is_integral(value->type))
        return expr_error(sema, value->location,
                          "statement requires expression of integer type ('%T' invalid)", value->type);
    return to_promoted(sema, value);
}

// The value as an unsigned number that sorts as it does.
static Bits sort_key(const Expr *value) {
    return value->integer ^ (type_is_signed(value->type) ? (Bits)1 << 127 : 0);
}

static int compare_cases(const void *first, const void *second) {
    const Stmt *left = *(Stmt *const *)first, *right = *(Stmt *const *)second;
    if (left->low->integer != right->low->integer) return sort_key(left->low) < sort_key(right->low) ? -1 : 1;
    return (left->location > right->location) - (left->location < right->location);
}

static void check_duplicates(Sema *sema, const Stmt *statement) {
    StmtList cases = {0};
    list_each(label, statement->statements) if (label->low) list_push(sema->arena, &cases, label);
    if (cases.count < 2) return;
    qsort((void *)cases.items, cases.count, sizeof(Stmt *), compare_cases);
    const Stmt *reaching = cases.items[0];
    for (uint32_t i = 1; i < cases.count; i++) {
        const Stmt *label = cases.items[i];
        if (sort_key(label->low) > sort_key(reaching->high)) {
            reaching = label;
            continue;
        }
        bool is_negative = type_is_signed(label->low->type) && (__int128)label->low->integer < 0;
        sema_error(sema, label->location, "duplicate case value '%s%u'", is_negative ? "-" : "",
                   (uint64_t)(is_negative ? -label->low->integer : label->low->integer));
        sema_note(sema, reaching->location, "previous case defined here");
    }
}

void walk_switch(Sema *sema, Parser *parser, const SyntaxStatement *syntax) {
    Body *body = sema->context.body;
    const Token *opening = parser->token - 1;
    OpenBlock block = block_open(sema, syntax->token->location);
    if (syntax->has_initializer) walk_initial_statement(sema, parser);
    Expr *value = switched_value(sema, walk_condition(sema, parser, NULL));
    finish_head(parser, opening);
    Stmt *statement = emit(sema, STMT_SWITCH, syntax->token->location);
    statement->value = value;
    Switch selection = {statement, body->innermost_local, .outer = body->selection};
    body->selection = &selection;
    statement->body = walk_controlled(sema, parser);
    body->selection = selection.outer;
    check_duplicates(sema, statement);
    emit_finished(sema, block_close(sema, &block));
}

static bool is_scoped_enum(const Type *type) {
    return type->kind == TYPE_ENUM && type->decl->enumeration.is_scoped;
}

// Null after an error.
static Expr *walk_case_value(Sema *sema, const SyntaxExpr *syntax, Type *type) {
    Expr *value = to_contextual(sema, walk_constant(sema, syntax), type_is_integral);
    if (is_invalid(value) || type->kind == TYPE_ERROR) return NULL;
    if ((is_scoped_enum(type) || is_scoped_enum(value->type)) && value->type->unqualified != type) {
        sema_error(sema, value->location, "case value of type '%T' is not convertible to '%T'", value->type,
                   type);
        return NULL;
    }
    Bits bits;
    if (!constant_integer(sema, value, &bits)) return NULL;
    return expr_integer(sema, type, bits_normalized(type, bits), value->location);
}

static bool walk_case_range(Sema *sema, const SyntaxStatement *syntax, Type *type, Stmt *label) {
    label->low = walk_case_value(sema, syntax->value, type);
    label->high = syntax->last ? walk_case_value(sema, syntax->last, type) : label->low;
    return label->low && label->high && sort_key(label->low) <= sort_key(label->high);
}

static bool claim_default(Sema *sema, Switch *selection, Stmt *label) {
    if (!selection->default_case) {
        selection->default_case = label;
        return true;
    }
    sema_error(sema, label->location, "multiple default labels in one switch");
    sema_note(sema, selection->default_case->location, "previous case defined here");
    return false;
}

void walk_case(Sema *sema, const SyntaxStatement *syntax) {
    const Body *body = sema->context.body;
    Switch *selection = body->selection;
    Stmt *label = stmt_new(sema, STMT_CASE, syntax->token->location);
    if (!selection) {
        sema_error(sema, label->location, "'%s' statement not in switch statement",
                   token_spelling(syntax->token));
        return;
    }
    Type *type = selection->statement->value->type->unqualified;
    if (syntax->value ? !walk_case_range(sema, syntax, type, label) : !claim_default(sema, selection, label))
        return;
    check_entry(sema, selection->innermost_local, body->innermost_local, label->location,
                "cannot jump from switch statement to this case label");
    list_push(sema->arena, &selection->statement->statements, label);
    emit_finished(sema, label);
}
