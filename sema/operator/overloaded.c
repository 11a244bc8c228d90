// Operators whose operands are classes or enums ([over.match.oper]).
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"

typedef struct Operation {
    Operator use;
    Identifier *name;
    Lookup members;
    Lookup others;
} Operation;

static bool may_overload(const Sema *sema, const Expr *operand) {
    return sema->dialect->cplusplus && (is_class(operand) || operand->type->kind == TYPE_ENUM);
}

static bool is_member_only(TokenKind op) { return op == TOKEN_ASSIGN || op == TOKEN_LEFT_BRACKET; }
static bool is_logical(TokenKind op) { return op == TOKEN_AND || op == TOKEN_OR || op == TOKEN_NOT; }

// These keep their built-in meaning for any type that has no operator function.
static bool applies_to_any_type(TokenKind op, ExprList operands) {
    return op == TOKEN_COMMA || (op == TOKEN_AMPERSAND && operands.count == 1);
}

static Scope *without_classes(Sema *sema, Scope *scope) {
    if (scope->kind == SCOPE_NAMESPACE) return scope;
    Scope *parent = without_classes(sema, scope->parent);
    if (scope->kind != SCOPE_BLOCK) return parent;
    Scope *copy = arena_copy(sema->arena, scope, sizeof *scope);
    copy->parent = parent;
    return copy;
}

// [over.match.oper]/3.2: member functions hide nothing here.
static Lookup lookup_non_members(Sema *sema, Identifier *name, const Token *position) {
    Lookup lookup = lookup_unqualified(sema, name, LOOKUP_ORDINARY, position);
    if (!lookup.naming_class) return lookup;
    Scope *scope = sema->context.scope;
    sema->context.scope = without_classes(sema, scope);
    lookup = lookup_unqualified(sema, name, LOOKUP_ORDINARY, position);
    sema->context.scope = scope;
    return lookup;
}

static bool has_class_operand(ExprList operands) {
    list_each(operand, operands) if (is_class(operand)) return true;
    return false;
}

static void gather_operators(Resolution *resolution, const void *source) {
    const Operation *operation = source;
    TokenKind op = operation->use.op;
    if (operation->members.decl) add_lookup_candidates(resolution, &operation->members);
    if (!is_member_only(op)) add_free_functions(resolution, operation->name, &operation->others);
    if (!resolution->viable.count && !has_class_operand(resolution->arguments)) return;
    if (op != TOKEN_ASSIGN && !is_logical(op) && !applies_to_any_type(op, resolution->arguments))
        add_builtin_operators(resolution, op);
}

static Expr *report_operator(Resolution *resolution, const Operation *operation) {
    Sema *sema = resolution->sema;
    if (sema->context.trial && !sema->context.trial->wants_reason) return expr_invalid(sema);
    ExprList operands = resolution->arguments;
    TokenKind op = operation->use.op;
    bool is_unary = operands.count == 1 || op == TOKEN_PLUS_PLUS || op == TOKEN_MINUS_MINUS;
    const char *types =
        is_unary ? sema_format(sema, "'%T'", operands.items[0]->type)
                 : sema_format(sema, "'%T' and '%T'", operands.items[0]->type, operands.items[1]->type);
    const char *spelling = op == TOKEN_LEFT_BRACKET ? "[]" : token_kind_spelling(op);
    const char *message;
    if (resolution->is_ambiguous)
        message =
            sema_format(sema, "use of overloaded operator '%s' is ambiguous (with %s)", spelling, types);
    else if (is_unary || is_member_only(op) || plain_operator(op))
        message = sema_format(sema, "no viable overloaded '%s' (with %s)", spelling, types);
    else
        message = sema_format(sema, "invalid operands to binary expression (%s)", types);
    report_resolution(resolution, message, gather_operators, operation);
    return expr_invalid(sema);
}

static Expr *call_operator(Resolution *resolution, const Candidate *best, TokenKind op) {
    Expr *call =
        call_candidate(resolution->sema, best, NULL, NULL, resolution->arguments, resolution->location);
    // [over.match.oper]/2: operands are sequenced as for the built-in operator.
    if (call->kind == EXPR_CALL) call->in_reverse = op == TOKEN_ASSIGN || plain_operator(op);
    return call;
}

static Lookup lookup_member_operators(Sema *sema, const Expr *left, Identifier *name) {
    if (!is_class(left)) return (Lookup){0};
    complete_type(sema, left->type, left->location);
    Scope *scope = left->type->decl->scope;
    return scope ? lookup_in(sema, scope, name, LOOKUP_ORDINARY, NULL) : (Lookup){0};
}

// Returns the call; or null, having converted the operands for the built-in operator.
static Expr *resolve_operator(Sema *sema, Operator use, ExprList operands) {
    Identifier *name = use.op == TOKEN_LEFT_BRACKET ? sema->names.subscript : sema->names.operators[use.op];
    Operation operation = {use, name, lookup_member_operators(sema, operands.items[0], name), {0}};
    if (!is_member_only(use.op)) operation.others = lookup_non_members(sema, name, use.position);
    Resolution resolution = {
        .sema = sema, .location = use.location, .arguments = operands, .is_operator = true};
    gather_operators(&resolution, &operation);
    if (!resolution.viable.count &&
        (is_logical(use.op) || applies_to_any_type(use.op, operands) || !has_class_operand(operands)))
        return NULL;
    const Candidate *best = best_candidate(&resolution);
    if (!best) return report_operator(&resolution, &operation);
    if (best->function) return call_operator(&resolution, best, use.op);
    list_each(operand, operands) {
        if (is_class(operand))
            operands.items[operand_index] = copy_initialize(sema, best->operands[operand_index], operand);
    }
    return NULL;
}

Expr *apply_prefix(Sema *sema, Operator use, Expr *operand) {
    Expr *call = NULL;
    if (may_overload(sema, operand) && use.op != TOKEN_REAL && use.op != TOKEN_IMAG)
        call = resolve_operator(sema, use, (ExprList){&operand, 1, 1});
    return call ? call : builtin_unary(sema, use.op, operand, use.location);
}

Expr *apply_postfix(Sema *sema, Operator use, Expr *operand) {
    if (!may_overload(sema, operand)) return builtin_increment(sema, use.op, operand, true, use.location);
    Expr *operands[] = {operand, expr_integer(sema, basic_type(sema, TYPE_INT), 0, use.location)};
    Expr *call = resolve_operator(sema, use, (ExprList){operands, 2, 2});
    return call ? call : builtin_increment(sema, use.op, operands[0], true, use.location);
}

static bool may_overload_binary(const Sema *sema, TokenKind op, const Expr *left, const Expr *right) {
    if (op == TOKEN_DOT_STAR || is_invalid(left) || is_invalid(right)) return false;
    if (op == TOKEN_ASSIGN) return sema->dialect->cplusplus && is_class(left);
    return may_overload(sema, left) || may_overload(sema, right);
}

Expr *apply_binary(Sema *sema, Operator use, Expr *left, Expr *right) {
    Expr *operands[] = {left, right};
    Expr *call = NULL;
    if (may_overload_binary(sema, use.op, left, right))
        call = resolve_operator(sema, use, (ExprList){operands, 2, 2});
    return call ? call : builtin_binary(sema, use.op, operands[0], operands[1], use.location);
}

Expr *build_unary(Sema *sema, TokenKind op, Expr *operand, Location location) {
    return apply_prefix(sema, (Operator){op, location, NULL}, operand);
}

Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    return apply_binary(sema, (Operator){op, location, NULL}, left, right);
}
