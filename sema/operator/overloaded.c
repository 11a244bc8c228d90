// Operators whose operands are classes or enums ([over.match.oper]).
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/parts.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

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

static Lookup lookup_member_operators(Sema *sema, const Expr *left, Identifier *name) {
    if (!is_class(left)) return (Lookup){0};
    complete_type(sema, left->type, left->location);
    Scope *scope = left->type->decl->scope;
    Lookup lookup = scope ? lookup_in(sema, scope, name, LOOKUP_ORDINARY, NULL) : (Lookup){0};
    if (lookup.rival)
        sema_error(sema, left->location, "member '%I' found in multiple base classes of different types",
                   name);
    return lookup;
}

static bool has_class_operand(ExprList operands) {
    list_each(operand, operands) if (is_class(operand)) return true;
    return false;
}

static void add_functions(Resolution *resolution, TokenKind op, const Token *position) {
    Sema *sema = resolution->sema;
    Identifier *name = op == TOKEN_LEFT_BRACKET ? sema->names.subscript : sema->names.operators[op];
    Lookup lookup = lookup_member_operators(sema, resolution->arguments.items[0], name);
    if (lookup.decl) add_lookup_candidates(resolution, &lookup);
    if (is_member_only(op)) return;
    lookup = lookup_non_members(sema, name, position);
    add_free_functions(resolution, name, &lookup);
}

// P2468: an `==` that has a matching `!=` beside it is meant only as it is written.
static bool has_own_inequality(Sema *sema, const Decl *equality) {
    const Decl *declared = equality->template ? equality->template : equality;
    Lookup lookup = lookup_in(sema, declared->parent->scope, sema->names.operators[TOKEN_NOT_EQUAL],
                              LOOKUP_ORDINARY, NULL);
    each_overload(binding, &lookup) {
        Decl *other = binding->decl;
        if (other->kind == declared->kind &&
            (other->kind == DECL_TEMPLATE ? templates_have_one_signature(sema, other, equality->template)
                                          : same_parameters(other->type, equality->type)))
            return true;
    }
    return false;
}

// [over.match.oper]/3.4.
static void add_rewritten(Resolution *resolution, TokenKind op, const Token *position, bool is_reversed) {
    Sema *sema = resolution->sema;
    Expr *const *operands = resolution->arguments.items;
    Resolution own = *resolution;
    memset(&own.viable, 0, sizeof own.viable);
    own.tried = (DeclList){0};
    own.has_perfect_candidate = false;
    own.explains = false;
    own.arguments = (ExprList){(Expr *[]){operands[is_reversed], operands[!is_reversed]}, 2, 2};
    add_functions(&own, op, position);
    list_each(candidate, own.viable) {
        if (op == TOKEN_EQUAL && is_reversed && has_own_inequality(sema, candidate.function)) continue;
        Conversion first = candidate.conversions[0];
        candidate.conversions[0] = candidate.conversions[is_reversed];
        candidate.conversions[is_reversed] = first;
        candidate.is_rewritten = true;
        candidate.is_reversed = is_reversed;
        list_push(sema->arena, &resolution->viable, candidate);
    }
}

static bool is_equality(TokenKind op) { return op == TOKEN_EQUAL || op == TOKEN_NOT_EQUAL; }

static void gather_operators(Resolution *resolution, const void *source) {
    const Operator *use = source;
    Sema *sema = resolution->sema;
    TokenKind op = use->op, basis = is_equality(op) ? TOKEN_EQUAL : TOKEN_SPACESHIP;
    const Token *position = use->was_dependent && sema->rules.binds_operators_late ? NULL : use->position;
    add_functions(resolution, op, position);
    if (is_cplusplus20(sema->dialect) && (is_comparison(op) || op == TOKEN_SPACESHIP) && !use->is_rewritten &&
        !resolution->has_perfect_candidate) {
        if (op != basis) add_rewritten(resolution, basis, position, false);
        add_rewritten(resolution, basis, position, true);
    }
    if (!resolution->viable.count && !has_class_operand(resolution->arguments)) return;
    if (op != TOKEN_ASSIGN && !is_logical(op) && !applies_to_any_type(op, resolution->arguments))
        add_builtin_operators(resolution, op);
}

static Expr *report_operator(Resolution *resolution, const Operator *use) {
    Sema *sema = resolution->sema;
    if (sema->context.trial && !sema->context.trial->wants_reason) return expr_invalid(sema);
    ExprList operands = resolution->arguments;
    TokenKind op = use->op;
    bool is_unary = operands.count == 1 || op == TOKEN_PLUS_PLUS || op == TOKEN_MINUS_MINUS;
    const char *types = is_unary ? sema_format(sema, "%E", operands.items[0])
                                 : sema_format(sema, "%E and %E", operands.items[0], operands.items[1]);
    const char *spelling = op == TOKEN_LEFT_BRACKET ? "[]" : token_kind_spelling(op);
    const char *message;
    if (resolution->is_ambiguous)
        message =
            sema_format(sema, "use of overloaded operator '%s' is ambiguous (with %s)", spelling, types);
    else if (is_unary || is_member_only(op) || plain_operator(op))
        message = sema_format(sema, "no viable overloaded '%s' (with %s)", spelling, types);
    else
        message = sema_format(sema, "invalid operands to binary expression (%s)", types);
    report_resolution(resolution, message, gather_operators, use);
    return expr_invalid(sema);
}

static Expr *call_operator(Resolution *resolution, const Candidate *best, TokenKind op) {
    Expr *call =
        call_candidate(resolution->sema, best, NULL, NULL, resolution->arguments, resolution->location);
    // [over.match.oper]/2: operands are sequenced as for the built-in operator.
    if (call->kind == EXPR_CALL) call->in_reverse = op == TOKEN_ASSIGN || plain_operator(op);
    return call;
}

// [over.match.oper]/8, 9.
static Expr *call_rewritten(Sema *sema, const Candidate *best, Operator use, ExprList operands) {
    Expr *ordered[] = {operands.items[best->is_reversed], operands.items[!best->is_reversed]};
    Expr *call = call_candidate(sema, best, NULL, NULL, (ExprList){ordered, 2, 2}, use.location);
    if (is_invalid(call)) return call;
    if (is_equality(use.op) && call->type->unqualified != basic_type(sema, TYPE_BOOL))
        return expr_error(sema, use.location, "a rewritten 'operator==' must return 'bool', not '%T'",
                          call->type);
    if (is_equality(use.op))
        return use.op == TOKEN_EQUAL ? call : builtin_unary(sema, TOKEN_NOT, call, use.location);
    Expr *zero = expr_integer(sema, basic_type(sema, TYPE_INT), 0, use.location);
    zero->is_null_constant = use.is_rewritten = use.was_dependent = true;
    return best->is_reversed ? apply_binary(sema, use, zero, call) : apply_binary(sema, use, call, zero);
}

// Returns the call; or null, having converted the operands for the built-in operator.
static Expr *resolve_operator(Sema *sema, Operator use, ExprList operands) {
    Resolution resolution = {.sema = sema,
                             .location = use.location,
                             .arguments = operands,
                             .is_operator = true,
                             .horizon = use.was_dependent ? NULL : use.position};
    gather_operators(&resolution, &use);
    if (!resolution.viable.count &&
        (is_logical(use.op) || applies_to_any_type(use.op, operands) || !has_class_operand(operands)))
        return NULL;
    const Candidate *best = best_candidate(&resolution);
    if (!best) return report_operator(&resolution, &use);
    if (best->is_rewritten) return call_rewritten(sema, best, use, operands);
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
    return apply_prefix(sema, (Operator){op, location, .was_dependent = true}, operand);
}

Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, Location location) {
    return apply_binary(sema, (Operator){op, location, .was_dependent = true}, left, right);
}
