// Expressions in the binding pass. What depends on nothing is analysed as anywhere else; in the rest, only
// the names are looked up.
#include "sema/expression/expression.h"
#include "sema/binding/parts.h"
#include "sema/builtin/builtin.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

void each_operand(Sema *sema, const SyntaxExpr *syntax, void (*visit)(Sema *, const SyntaxExpr *)) {
    if (syntax->kind == SYNTAX_CONDITIONAL) visit(sema, syntax->condition);
    if (syntax->kind == SYNTAX_LAUNCH || syntax->kind == SYNTAX_NEW)
        list_each(item, syntax->placement) visit(sema, item);
    const SyntaxExpr *length = NULL;
    if (syntax->kind == SYNTAX_NEW) without_outer_bound(sema, syntax->type, &length);
    if (length) visit(sema, length);
    if (syntax->left) visit(sema, syntax->left);
    if (syntax->right) visit(sema, syntax->right);
    list_each(argument, syntax->arguments) if (argument) visit(sema, argument);
}

void check_undeclared(Sema *sema, const SyntaxName *name, bool is_callee) {
    if (name->kind != NAME_PLAIN || (is_callee && !name->qualifier) ||
        is_function_name(sema, name->identifier))
        return;
    if (!builtin_lookup(sema, name->identifier, name->token->location))
        report_undeclared(sema, name, "use of undeclared identifier");
}

static bool is_unknown(Sema *sema, const SyntaxExpr *syntax) {
    return syntax->kind == SYNTAX_LAUNCH || is_dependent_expression(sema, syntax);
}

static Expr *walk_known(Sema *sema, const SyntaxExpr *syntax) {
    sema->context.is_binding = false;
    Expr *value = walk_expression(sema, syntax);
    sema->context.is_binding = true;
    return value;
}

static void bind_parts(Sema *sema, const SyntaxExpr *syntax);

static void bind_operand(Sema *sema, const SyntaxExpr *syntax) {
    if (syntax->kind == SYNTAX_TYPE || syntax->kind == SYNTAX_EXPANSION || is_unknown(sema, syntax))
        bind_parts(sema, syntax);
    else
        walk_known(sema, syntax);
}

static void bind_name(Sema *sema, const SyntaxName *name, bool is_callee) {
    Lookup lookup = lookup_name(sema, name, LOOKUP_ORDINARY);
    if (!lookup_found(&lookup) && !lookup.failed && !lookup.dependent_qualifier)
        check_undeclared(sema, name, is_callee);
    if (lookup.slot && lookup.slot->is_pack) unexpanded_pack(sema, name->token);
    bool is_type = lookup.decl ? is_tag(lookup.decl) || lookup.decl->kind == DECL_TYPEDEF ||
                                     is_type_template(lookup.decl)
                               : lookup.slot && lookup.slot->kind != PARAMETER_VALUE;
    if (is_type && !name->qualifier)
        sema_error(sema, name->token->location, "'%I' does not refer to a value", name->identifier);
    list_each(argument, name->arguments) bind_operand(sema, argument);
}

// A callee may be what is no value by itself.
static void bind_call(Sema *sema, const SyntaxExpr *syntax) {
    const SyntaxExpr *callee = syntax->left;
    while (callee->kind == SYNTAX_PARENTHESES) callee = callee->left;
    if (callee->kind == SYNTAX_NAME)
        bind_name(sema, callee->name, true);
    else if (callee->kind == SYNTAX_MEMBER && callee->name->kind != NAME_DESTRUCTOR)
        bind_operand(sema, callee);
    else
        bind_parts(sema, callee);
    list_each(argument, syntax->arguments) bind_operand(sema, argument);
}

static void bind_expansion(Sema *sema, const SyntaxExpr *syntax) {
    Expansion expansion;
    if (!expansion_begin(sema, syntax->mentions, &expansion, syntax->token->location)) return;
    expansion.is_unresolved = true;
    expansion_enter(sema, &expansion, 0);
    each_operand(sema, syntax, bind_operand);
    scope_pop(sema);
}

static void bind_parts(Sema *sema, const SyntaxExpr *syntax) {
    if (syntax->type) {
        const SyntaxExpr *length;
        SyntaxType type =
            syntax->kind == SYNTAX_NEW ? without_outer_bound(sema, syntax->type, &length) : *syntax->type;
        resolve_written_type(sema, &type, &(ExprList){0});
    }
    switch (syntax->kind) {
    case SYNTAX_NAME: bind_name(sema, syntax->name, false); break;
    case SYNTAX_THIS: this_pointer(sema, syntax->token->location); break;
    case SYNTAX_CALL: bind_call(sema, syntax); break;
    case SYNTAX_EXPANSION:
    case SYNTAX_FOLD: bind_expansion(sema, syntax); break;
    case SYNTAX_LAMBDA:
    case SYNTAX_STATEMENTS: bind_body(sema, syntax); break;
    case SYNTAX_PACK_SIZE:
    case SYNTAX_REQUIRES: term_of(sema, syntax); break;
    case SYNTAX_MEMBER:
        list_each(argument, syntax->name->arguments) bind_operand(sema, argument); // fall through
    default: each_operand(sema, syntax, bind_operand);
    }
}

Expr *bind_expression(Sema *sema, const SyntaxExpr *syntax) {
    note_mentions(sema, syntax);
    bool has_body = syntax->kind == SYNTAX_LAMBDA || syntax->kind == SYNTAX_STATEMENTS;
    if (!has_body && syntax->kind != SYNTAX_EXPANSION && !is_unknown(sema, syntax))
        return walk_known(sema, syntax);
    Usage usage = sema->context.usage;
    sema->context.usage = USAGE_UNEVALUATED;
    bind_parts(sema, syntax);
    sema->context.usage = usage;
    return expr_invalid(sema);
}
