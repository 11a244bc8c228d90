// Defaulted comparisons ([class.compare]). The same expressions are built twice: unevaluated, to learn
// whether the function is deleted, what it returns and where it runs; and then for its body.
#include "sema/class/class.h"
#include "sema/class/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

// TOKEN_END for any other function.
static TokenKind comparison_of(const Sema *sema, const Decl *function) {
    for (unsigned op = TOKEN_LESS; op <= TOKEN_SPACESHIP; op++)
        if (function->name == sema->names.operators[op]) return op;
    return TOKEN_END;
}

bool is_comparison_function(const Sema *sema, const Decl *function) {
    return is_cplusplus20(sema->dialect) && function->type && comparison_of(sema, function);
}

// ---- Declaration ----

// [class.compare.default]/1. Null if the parameters are not those of a comparison.
static Decl *compared_class(Sema *sema, const Decl *function) {
    TypeList parameters = function->type->list;
    bool is_member = function_has_this(function);
    if (parameters.count != 2U - is_member || parameters.items[0] != parameters.items[parameters.count - 1])
        return NULL;
    Type *parameter = parameters.items[0];
    Decl *record = record_of(type_without_reference(parameter));
    if (!record || (!is_member && parameter == record->type)) return record;
    if (parameter !=
        type_reference(sema->types, type_qualified(sema->types, record->type, QUALIFIER_CONST), false))
        return NULL;
    int64_t flags = function->type->count & ~(FUNCTION_LVALUE | FUNCTION_NOEXCEPT);
    return !is_member || (record == function->parent && flags == FUNCTION_CONST) ? record : NULL;
}

void declare_defaulted_comparison(Sema *sema, const Declaring *declaring, Decl *function) {
    FunctionState *state = function->function->state;
    Decl *record = compared_class(sema, function);
    const Type *result = function->type->base;
    bool is_ordering = comparison_of(sema, function) == TOKEN_SPACESHIP;
    if (!record ||
        (declaring->place == IN_CLASS ? record != class_being_defined(sema) : !record->record->is_complete))
        sema_error(
            sema, function->location,
            "a defaulted comparison must take two const references to its class, or a friend two values");
    else if (is_ordering ? find_placeholder((Type *)result) &&
                               result != type_intern(sema->types, (Type){.kind = TYPE_AUTO})
                         : result->kind != TYPE_BOOL)
        sema_error(sema, function->location, "a defaulted '%D' cannot return '%T'", function, result);
    else
        state->compared = record;
    function->is_invalid = !state->compared;
    if (!state->compared || declaring->place != IN_CLASS) return;
    function->is_inline = true;
    state->is_user_provided = false;
    state->infers_noexcept = !state->says_exceptions;
    if (is_ordering) list_push(sema->arena, &class_state(record)->orderings, function);
}

static bool declares_equality(const Sema *sema, const Decl *record) {
    const Identifier *name = sema->names.operators[TOKEN_EQUAL];
    list_each(friend, class_state(record)->friends) if (friend->name == name) return true;
    return map_get(&record->scope->names, name);
}

// [class.compare.default]/5: each defaulted `<=>` brings an `==` that is declared in the same way.
void declare_implicit_equality(Sema *sema, Decl *record) {
    ClassState *state = class_state(record);
    if (!state->orderings.count || declares_equality(sema, record)) return;
    list_each(ordering, state->orderings) {
        Decl *equality = arena_copy(sema->arena, ordering, sizeof *ordering);
        Function *facts = equality->function = arena_copy(sema->arena, ordering->function, sizeof(Function));
        facts->state = arena_copy(sema->arena, facts->state, sizeof(FunctionState));
        facts->overridden = facts->parameters = (DeclList){0};
        list_each(parameter, ordering->function->parameters)
            list_push(sema->arena, &facts->parameters, arena_copy(sema->arena, parameter, sizeof(Decl)));
        equality->name = sema->names.operators[TOKEN_EQUAL];
        set_function_type(equality, with_result(sema, ordering->type, basic_type(sema, TYPE_BOOL)));
        scope_bind(sema, equality->parent->scope, equality->name, equality, NULL)->is_hidden =
            equality->parent != record;
        if (equality->parent == record)
            add_member_function(sema, record, equality);
        else
            add_friend(sema, equality);
    }
}

// ---- The comparisons of subobjects ----

typedef struct Comparison {
    Sema *sema;
    Decl *function;
    TokenKind op;
    bool is_survey;
    Ordering weakest; // these three are the survey's findings
    DeclList callees;
    bool can_throw;
} Comparison;

static bool add_callees(void *state, const Expr *expr) {
    Comparison *comparison = state;
    if ((expr->kind == EXPR_CALL || expr->kind == EXPR_CONSTRUCT) && expr->decl)
        list_push(comparison->sema->arena, &comparison->callees, expr->decl);
    return expr_any_operand(expr, add_callees, state);
}

static void survey(Comparison *comparison, const Expr *expr) {
    add_callees(comparison, expr);
    comparison->can_throw |= expr_can_throw(comparison->sema, expr);
}

static Expr *compare(const Comparison *comparison, TokenKind op, Expr *left, Expr *right) {
    return build_binary(comparison->sema, op, left, right, comparison->function->location);
}

static bool has_three_way(const Comparison *comparison, Expr *left, Expr *right) {
    Context saved = comparison->sema->context;
    Trial trial;
    trial_begin(comparison->sema, &trial);
    comparison->sema->context.usage = USAGE_UNEVALUATED;
    compare(comparison, TOKEN_SPACESHIP, left, right);
    comparison->sema->context = saved;
    return !trial.failed;
}

// [class.spaceship]/1: with a result that is written, `==` and `<` serve where there is no `<=>`.
static Expr *three_way(const Comparison *comparison, Expr *left, Expr *right) {
    Sema *sema = comparison->sema;
    Type *result = comparison->function->type->base;
    bool is_written = comparison->function->function->declared_type->base->kind != TYPE_AUTO;
    if (is_written && ordering_of(sema, result) != ORDERING_OTHER &&
        !has_three_way(comparison, left, right)) {
        bool is_partial = ordering_of(sema, result) == ORDERING_PARTIAL;
        return ordering_from(sema, result->unqualified, compare(comparison, TOKEN_EQUAL, left, right),
                             compare(comparison, TOKEN_LESS, left, right),
                             is_partial ? compare(comparison, TOKEN_LESS, right, left) : NULL);
    }
    Expr *value = compare(comparison, TOKEN_SPACESHIP, left, right);
    return result->kind == TYPE_AUTO ? value
                                     : build_cast(sema, TOKEN_STATIC_CAST, result, value, value->location);
}

static void return_if(Sema *sema, Expr *condition, Expr *value) {
    Stmt *statement = emit(sema, STMT_IF, condition->location);
    statement->value = to_bool(sema, condition);
    OpenBlock block = block_open(sema, condition->location);
    emit_return(sema, value, condition->location);
    statement->body = block_close(sema, &block);
}

static void compare_values(Comparison *comparison, Expr *left, Expr *right) {
    Sema *sema = comparison->sema;
    Location location = comparison->function->location;
    bool is_ordering = comparison->op == TOKEN_SPACESHIP;
    Expr *value = is_ordering ? three_way(comparison, left, right)
                              : to_bool(sema, compare(comparison, TOKEN_EQUAL, left, right));
    if (is_invalid(value)) return;
    if (comparison->is_survey) {
        Ordering ordering = ordering_of(sema, value->type);
        if (ordering > comparison->weakest) comparison->weakest = ordering;
        survey(comparison, value);
    } else if (is_ordering) {
        Decl *held = hidden_variable(sema, value->type->unqualified, location);
        define_variable(sema, held, INITIALIZER_EQUALS, one_expr(sema, value));
        Expr *zero = expr_integer(sema, basic_type(sema, TYPE_INT), 0, location);
        zero->is_null_constant = true;
        return_if(sema, compare(comparison, TOKEN_NOT_EQUAL, expr_variable(sema, held, location), zero),
                  expr_variable(sema, held, location));
    } else {
        return_if(sema, build_unary(sema, TOKEN_NOT, value, location),
                  expr_integer(sema, basic_type(sema, TYPE_BOOL), 0, location));
    }
}

static void compare_objects(Comparison *comparison, Expr *left, Expr *right) {
    Sema *sema = comparison->sema;
    if (left->type->kind != TYPE_ARRAY) {
        compare_values(comparison, left, right);
    } else if (comparison->is_survey) {
        compare_objects(comparison, expr_dereference(sema, to_prvalue(sema, left)),
                        expr_dereference(sema, to_prvalue(sema, right)));
    } else if (left->type->count > 0) {
        ElementLoop loop = begin_element_loop(sema, left->type, left->location);
        OpenBlock body = block_open(sema, left->location);
        compare_objects(comparison, compare(comparison, TOKEN_LEFT_BRACKET, left, loop.index),
                        compare(comparison, TOKEN_LEFT_BRACKET, right, loop.index));
        loop.statement->body = block_close(sema, &body);
    }
}

// [class.compare.default]/2: a reference or a variant member deletes the function.
static void compare_subobjects(Comparison *comparison, Expr *left, Expr *right) {
    Sema *sema = comparison->sema;
    const Record *record = left->type->decl->record;
    for (const Base *base = record->bases.items; base < record->bases.items + record->bases.count; base++)
        compare_objects(comparison, direct_base(sema, left, base), direct_base(sema, right, base));
    list_each(field, record->fields) {
        if (record->is_union || type_is_reference(field->type)) expr_invalid(sema);
        Expr *first = expr_member(sema, left, field, field->location),
             *second = expr_member(sema, right, field, field->location);
        if (field->name)
            compare_objects(comparison, first, second);
        else if (field->type->kind == TYPE_RECORD)
            compare_subobjects(comparison, first, second);
    }
}

// [class.compare.secondary]: the operator as it would be rewritten.
static Expr *secondary(const Comparison *comparison, Expr *left, Expr *right) {
    Sema *sema = comparison->sema;
    Location location = comparison->function->location;
    if (comparison->op == TOKEN_NOT_EQUAL)
        return build_unary(sema, TOKEN_NOT, compare(comparison, TOKEN_EQUAL, left, right), location);
    Expr *zero = expr_integer(sema, basic_type(sema, TYPE_INT), 0, location);
    zero->is_null_constant = true;
    return compare(comparison, comparison->op, compare(comparison, TOKEN_SPACESHIP, left, right), zero);
}

static bool is_primary(TokenKind op) { return op == TOKEN_EQUAL || op == TOKEN_SPACESHIP; }

static bool take_survey(Comparison *comparison, const Decl *record) {
    Sema *sema = comparison->sema;
    Decl *function = comparison->function;
    Suspension saved;
    if (!enter_instantiation(sema, &saved, function, record->scope, function->location)) return false;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.function = function;
    sema->context.usage = USAGE_UNEVALUATED;
    Type *operand =
        type_reference(sema->types, type_qualified(sema->types, record->type, QUALIFIER_CONST), false);
    Expr *left = expr_placeholder(sema, operand, function->location),
         *right = expr_placeholder(sema, operand, function->location);
    if (is_primary(comparison->op))
        compare_subobjects(comparison, left, right);
    else
        survey(comparison, to_bool(sema, secondary(comparison, left, right)));
    leave_instantiation(sema, &saved);
    return !trial.failed;
}

void settle_comparison(Sema *sema, Decl *function) {
    Function *facts = function->function;
    FunctionState *state = facts->state;
    if (state->settling || !state->compared->record->is_complete) return;
    state->settling = IN_PROGRESS;
    Comparison comparison = {sema, function, comparison_of(sema, function), .is_survey = true};
    bool is_deduced = function->type->base->kind == TYPE_AUTO;
    facts->is_deleted =
        !take_survey(&comparison, state->compared) || (is_deduced && comparison.weakest == ORDERING_OTHER);
    if (is_deduced && !facts->is_deleted)
        function->type =
            with_result(sema, function->type, ordering_type(sema, comparison.weakest, function->location));
    if (facts->is_deleted && state->is_user_provided)
        sema_error(sema, function->location, "defaulting '%D' here would delete it", function);
    bool may_be_constexpr = !state->is_user_provided;
    list_each(callee, comparison.callees) may_be_constexpr &= callee->is_constexpr;
    function->is_constexpr |= may_be_constexpr;
    if (state->infers_noexcept) facts->is_noexcept = !comparison.can_throw;
    if (!state->is_user_provided) apply_rule(sema, member_settled, function, comparison.callees);
    state->settling = FINISHED;
}

void define_comparison(Sema *sema, Decl *function) {
    Location location = function->location;
    DeclList parameters = function->function->parameters;
    Type *operand = type_qualified(sema->types, function->function->state->compared->type, QUALIFIER_CONST);
    Expr *left = function_has_this(function) ? own_object(sema, function)
                                             : expr_variable(sema, parameters.items[0], location);
    left = relabeled(sema, left, operand, LVALUE);
    Expr *right = relabeled(sema, expr_variable(sema, parameters.items[parameters.count - 1], location),
                            operand, LVALUE);
    Comparison comparison = {sema, function, comparison_of(sema, function), .is_survey = false};
    if (is_primary(comparison.op)) compare_subobjects(&comparison, left, right);
    Expr *result =
        comparison.op == TOKEN_EQUAL ? expr_integer(sema, basic_type(sema, TYPE_BOOL), 1, location)
        : comparison.op == TOKEN_SPACESHIP
            ? build_cast(sema, TOKEN_STATIC_CAST, function->type->base,
                         ordering_equal(sema, ordering_type(sema, ORDERING_STRONG, location), location),
                         location)
            : to_bool(sema, secondary(&comparison, left, right));
    emit_return(sema, result, location);
}
