// return: the deduction of results, implicit moves, and the variable that lives in the result's place.
#include "sema/coroutine/coroutine.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/overload/overload.h"
#include "sema/statement/parts.h"
#include "sema/template/template.h"

// [class.copy.elision]: the non-volatile automatic class object that the expression names; or null. Since
// C++20, also an rvalue reference to one.
static Decl *named_local(const Sema *sema, const Expr *value) {
    if (!sema->dialect->cplusplus || !sema->context.body || value->kind != EXPR_VARIABLE) return NULL;
    Decl *variable = value->decl;
    bool is_own = variable->variable.storage == STORAGE_AUTOMATIC && !variable->variable.binding_type;
    const Type *type = variable->type;
    if (type->kind == TYPE_RVALUE_REFERENCE && is_cplusplus20(sema->dialect)) type = type->base;
    bool is_object = type->kind == TYPE_RECORD && !(type->qualifiers & QUALIFIER_VOLATILE);
    return is_own && is_object && value->category == LVALUE ? variable : NULL;
}

static Expr *moved(Sema *sema, const Expr *variable) {
    return to_xvalue(sema, expr_variable(sema, variable->decl, variable->location));
}

Expr *moved_if_possible(Sema *sema, Expr *value, Expr *(*use)(Sema *, Expr *, void *), void *detail) {
    if (!named_local(sema, value)) return value;
    Usage usage = sema->context.usage;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.usage = USAGE_UNEVALUATED;
    use(sema, moved(sema, value), detail);
    sema->context.usage = usage;
    return trial_end(sema, &trial) ? moved(sema, value) : value;
}

static Expr *initialize_as(Sema *sema, Expr *value, void *type) { return copy_initialize(sema, type, value); }

static Expr *move_or_copy(Sema *sema, Type *type, Expr *value) {
    return copy_initialize(sema, type, moved_if_possible(sema, value, initialize_as, type));
}

// A handler may still read what is declared outside its try block.
static bool ends_with_throw(const Sema *sema, const Decl *variable) {
    const Body *body = sema->context.body;
    const Decl *local = body->innermost_local;
    while (local && local != variable && !is_region(local, REGION_TRY))
        local = local->variable.previous_local;
    if (local) return local == variable;
    const Token *start = body->function->function->state->body;
    return variable->variable.is_parameter && is_cplusplus20(sema->dialect) && start &&
           start->kind != TOKEN_TRY;
}

Expr *initialize_by_move(Sema *sema, Type *type, Expr *value) {
    const Decl *variable = named_local(sema, value);
    return variable && ends_with_throw(sema, variable) ? move_or_copy(sema, type, value)
                                                       : copy_initialize(sema, type, value);
}

// A variable may live in the result's place if all the returns in its scope are its own.
typedef struct ResultCandidate {
    unsigned returns_before;
    unsigned own_returns;
} ResultCandidate;

bool result_candidate_begin(Sema *sema, const Decl *variable) {
    if (!sema->dialect->cplusplus || variable->type->kind != TYPE_RECORD) return false;
    Body *body = sema->context.body;
    ResultCandidate *candidate = arena_new(sema->arena, ResultCandidate);
    candidate->returns_before = body->return_count;
    map_put(sema->arena, &body->result_candidates, variable, candidate);
    return true;
}

// A return from a statement expression may lie in the variable's own initialiser, where it isn't counted.
void result_candidate_end(Sema *sema, Decl *local) {
    const Body *body = sema->context.body;
    const ResultCandidate *candidate = map_get(&body->result_candidates, local);
    local->variable.is_result = candidate && candidate->own_returns && !body->returns_from_expression &&
                                candidate->returns_before + candidate->own_returns == body->return_count;
}

static void note_returned(Sema *sema, const Decl *variable) {
    Body *body = sema->context.body;
    ResultCandidate *candidate = variable ? map_get(&body->result_candidates, variable) : NULL;
    if (candidate) candidate->own_returns++;
    body->return_count++;
    body->returns_from_expression |= body->expression_depth > 0;
}

static Type *deduce_from_nothing(Sema *sema, Type *declared, Location location) {
    if (declared->kind == TYPE_AUTO) return basic_type(sema, TYPE_VOID);
    return expr_error(sema, location, "cannot deduce return type '%T' without a value", declared)->type;
}

static Type *deduce_returned(Sema *sema, Type *declared, Expr *value, Location location) {
    if (!value || value->type->kind == TYPE_VOID) return deduce_from_nothing(sema, declared, location);
    if (value->kind == EXPR_BRACES)
        return expr_error(sema, location, "cannot deduce return type from initializer list")->type;
    return is_invalid(value) ? value->type : deduce_placeholder(sema, declared, value, false);
}

// [dcl.spec.auto]/8: every return deduces, and all must agree.
static Type *result_type(Sema *sema, Expr *value, Location location) {
    Body *body = sema->context.body;
    Decl *function = body->function;
    Type *result = function->type->base;
    if (!body->placeholder_result && !find_placeholder(result)) return result;
    bool is_first = !body->placeholder_result;
    if (is_first) body->placeholder_result = result;
    Type *deduced = deduce_returned(sema, body->placeholder_result, value, location);
    if (is_first) {
        function->type = with_result(sema, function->type, deduced);
        function->is_invalid |= deduced->kind == TYPE_ERROR;
        return deduced;
    }
    if (deduced == result || deduced->kind == TYPE_ERROR) return deduced;
    if (result->kind == TYPE_ERROR) return result;
    return expr_error(sema, location,
                      "return type deduced as '%T' here but as '%T' in an earlier return statement", deduced,
                      result)
        ->type;
}

// C compilers have always let these two mistakes pass.
static void report_mismatch(Sema *sema, Location location, const char *format) {
    const Dialect *dialect = sema->dialect;
    const Decl *function = sema->context.body->function;
    if ((dialect->cplusplus && !dialect->permissive) || sema->rules.refuses_mismatches)
        sema_error(sema, location, format, function);
    else
        sema_warning(sema, WARNING_RETURN_TYPE, location, format, function);
}

static Expr *void_result(Sema *sema, Expr *value, Location location) {
    if (value->kind == EXPR_BRACES)
        return expr_error(sema, location, "void function '%D' must not return a value",
                          sema->context.body->function);
    if (value->type->kind != TYPE_VOID && !is_invalid(value))
        report_mismatch(sema, location, "void function '%D' should not return a value");
    return to_void(sema, value);
}

static Expr *returned_value(Sema *sema, Type *type, Expr *value, Location location) {
    if (type->kind == TYPE_ERROR) return expr_invalid(sema);
    if (type->kind == TYPE_VOID) return value ? void_result(sema, value, location) : NULL;
    Decl *variable = value ? named_local(sema, value) : NULL;
    if (type->kind == TYPE_RECORD && sema->dialect->cplusplus)
        note_returned(sema, variable && variable->type->unqualified == type->unqualified ? variable : NULL);
    if (!value) {
        report_mismatch(sema, location, "non-void function '%D' should return a value");
        return NULL;
    }
    bool may_move = !type_is_reference(type) && is_cplusplus20(sema->dialect);
    if (type->kind != TYPE_RECORD)
        return (may_move ? move_or_copy : copy_initialize)(sema, type->unqualified, value);
    if (!require_complete(sema, type, location, "result") || !use_destructor(sema, type, location))
        return expr_invalid(sema);
    return move_or_copy(sema, type, value);
}

void emit_return(Sema *sema, Expr *value, Location location) {
    const Body *body = sema->context.body;
    bool is_deduced = body->placeholder_result || find_placeholder(body->function->type->base);
    if (body->is_discarding && is_deduced) return;
    value = returned_value(sema, result_type(sema, value, location), value, location);
    emit(sema, STMT_RETURN, location)->value = value;
}

void walk_return(Sema *sema, const SyntaxStatement *syntax) {
    Body *body = sema->context.body;
    Location location = syntax->token->location;
    Expr *value = syntax->value ? walk_expression(sema, syntax->value) : NULL;
    if (body->construct)
        sema_error(sema, location, "'%s' cannot leave an OpenMP construct", token_spelling(syntax->token));
    if (syntax->token->kind == TOKEN_CO_RETURN) {
        emit_coroutine_return(sema, value, syntax->token);
        return;
    }
    if (!body->first_return) body->first_return = location;
    if (!body->coroutine) emit_return(sema, value, location);
}

void finish_returns(Sema *sema) {
    const Body *body = sema->context.body;
    if (find_placeholder(body->function->type->base)) result_type(sema, NULL, body->function->location);
}
