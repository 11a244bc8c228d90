// What it entails to use a function or a variable ([basic.def.odr]).
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/parts.h"
#include "sema/lambda/lambda.h"
#include "sema/lookup/lookup.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

static void report_deleted(Sema *sema, const Decl *function, Location location) {
    const Function *facts = function->function;
    const char *how = facts->is_defaulted || function->is_implicit ? "implicitly-deleted" : "deleted";
    if (facts->kind == FUNCTION_CONSTRUCTOR)
        sema_error(sema, location, "call to %s constructor of '%Q'", how, function->parent);
    else
        sema_error(sema, location, "call to %s function '%Q'", how, function);
    sema_note(sema, function->location, "'%Q' is deleted here", function);
}

static bool check_function(Sema *sema, Decl *function, Location location) {
    if (function->is_invalid || function->type->kind == TYPE_ERROR) return !is_invalid(expr_invalid(sema));
    if (function->function->is_defaulted || function->function->inherited) settle_member(sema, function);
    if (function->function->state && function->function->state->constraint &&
        !check_eligible(sema, function, location))
        return false;
    if (function->values) warn_if_deprecated(sema, function, location);
    if (function->function->is_deleted) {
        report_deleted(sema, function, location);
        return false;
    }
    return !find_placeholder(function->type->base) || resolve_result(sema, function, location);
}

bool use_function(Sema *sema, Decl *function, Location location) {
    if (!check_function(sema, function, location)) return false;
    Decl *user = sema->context.function;
    bool is_immediate = function->is_consteval || (sema->context.body && sema->context.body->is_immediate);
    if (user && sema->context.usage == USAGE_EVALUATED && !is_immediate)
        list_push(sema->arena, &user->function->uses, (Use){function, location});
    apply_rule(sema, function_used, function, location);
    if (!is_evaluated(sema)) return true;
    function_is_noexcept(sema, function);
    function->is_used = true;
    want_definition(sema, function, location);
    return true;
}

bool use_destructor(Sema *sema, Type *type, Location location) {
    Decl *record = record_of(type_element(type));
    if (!record || !sema->dialect->cplusplus || !complete_type(sema, record->type, location)) return true;
    Decl *destructor = class_destructor(sema, record);
    return !destructor || (check_access(sema, record, record, destructor, destructor->access, location) &&
                           use_function(sema, destructor, location));
}

Expr *expr_function(Sema *sema, Decl *function, Location location) {
    if (!use_function(sema, function, location)) return expr_invalid(sema);
    bool is_noexcept = sema->dialect->cplusplus && function_is_noexcept(sema, function);
    Type *type = function->type;
    // The nothrow attribute is no part of the type.
    if (is_noexcept && !(function->attributes & ATTRIBUTE_NOTHROW))
        type = with_function_flags(sema, type, (unsigned)type->count | FUNCTION_NOEXCEPT);
    Expr *expr = expr_new(sema, EXPR_FUNCTION, type, LVALUE, location);
    expr->decl = function;
    return expr;
}

// [temp.inst]/4: a definition is instantiated at once where its type or its value matters.
static bool needs_initializer_now(const Sema *sema, const Decl *variable) {
    if (variable->variable.initializer || !(variable->variable.deferred || variable->instantiation))
        return false;
    Type *type = variable->type;
    if (find_placeholder(type) || (type->kind == TYPE_ARRAY && type->count == ARRAY_UNBOUNDED)) return true;
    return is_evaluated(sema) &&
           (variable->is_constexpr || (type_is_integral(type) && type->qualifiers & QUALIFIER_CONST));
}

static Expr *name_static_variable(Sema *sema, Decl *variable, Location location) {
    if (is_evaluated(sema)) {
        variable->is_used = true;
        want_definition(sema, variable, location);
    }
    apply_rule(sema, variable_used, variable, location);
    return expr_variable(sema, variable, location);
}

Expr *name_variable(Sema *sema, Decl *variable, Location location) {
    bool is_automatic = variable->variable.storage == STORAGE_AUTOMATIC;
    if (!is_automatic && is_bound_bit_field(variable)) return name_bound_bit_field(sema, variable, location);
    if (!is_automatic && needs_initializer_now(sema, variable)) require_definition(sema, variable, location);
    if (variable->type->kind == TYPE_ERROR || variable->is_invalid) return expr_invalid(sema);
    if (find_placeholder(variable->type))
        return expr_error(sema, location,
                          "variable '%D' declared with deduced type cannot appear in its own initializer",
                          variable);
    if (is_automatic) variable->is_used = true;
    Expr *expr = is_automatic ? reach_variable(sema, variable, location)
                              : name_static_variable(sema, variable, location);
    if (!is_invalid(expr)) expr->is_named = true;
    return expr;
}
