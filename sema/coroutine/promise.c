// What makes a function a coroutine, and its promise ([dcl.fct.def.coroutine]).
#include "sema/coroutine/state.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lambda/lambda.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

// What kind of function it is, if that can't be a coroutine; or null.
static const char *unfit_kind(const Sema *sema, const Body *body) {
    const Decl *function = body->function;
    if (function->function->kind == FUNCTION_CONSTRUCTOR) return "a constructor";
    if (function->function->kind == FUNCTION_DESTRUCTOR) return "a destructor";
    if (function->name == sema->names.main && function->parent == sema->global) return "'main'";
    if (function->is_consteval ||
        (function->is_constexpr && !closure_of(function) && !function->instantiation))
        return "a constexpr function";
    if (body->placeholder_result || find_placeholder(function->type->base))
        return "a function with a deduced return type";
    return function->type->count & FUNCTION_VARIADIC ? "a function with an ellipsis" : NULL;
}

// A complete specialisation of a class template of <coroutine>; null after an error.
static Type *library_class(Sema *sema, const char *name, TypeList types, Location location) {
    Decl *template = lookup_std(sema, name);
    if (!template || !is_type_template(template)) {
        sema_error(sema, location, "a coroutine needs 'std::%s'; include <coroutine>", name);
        return NULL;
    }
    ArgumentList arguments = {0};
    list_each(type, types) {
        if (type->kind == TYPE_ERROR) return NULL;
        list_push(sema->arena, &arguments, (Argument){.type = type, .location = location});
    }
    Type *class = apply_type_template(sema, type_of_template(sema, template), arguments, location);
    return require_complete(sema, class, location, "a class of <coroutine>") && class->kind == TYPE_RECORD
               ? class
               : NULL;
}

static Type *find_promise_type(Sema *sema, const Decl *function, Location location) {
    TypeList types = {0};
    list_push(sema->arena, &types, function->type->base);
    if (function_has_this(function))
        list_push(sema->arena, &types,
                  type_reference(sema->types, function->function->this_parameter->type->base,
                                 function->type->count & FUNCTION_RVALUE));
    list_each(parameter, function->type->list) list_push(sema->arena, &types, parameter);
    const Type *traits = library_class(sema, "coroutine_traits", types, location);
    if (!traits) return NULL;
    const Decl *member =
        lookup_in(sema, traits->decl->scope, intern(sema->unit, "promise_type"), LOOKUP_TYPES, NULL).decl;
    if (member && member->type && member->type->kind == TYPE_RECORD)
        return require_complete(sema, member->type, location, "the promise") ? member->type : NULL;
    sema_error(sema, location, "this function cannot be a coroutine: '%T' has no class 'promise_type'",
               traits);
    return NULL;
}

static void begin_coroutine(Sema *sema, CoroutineState *state, const Token *keyword) {
    const Body *body = sema->context.body;
    Location location = keyword->location;
    const char *kind = unfit_kind(sema, body);
    if (kind) {
        sema_error(sema, location, "'%s' cannot be used in %s", token_spelling(keyword), kind);
        return;
    }
    apply_rule(sema, feature_used, token_kind_spelling(keyword->kind), location);
    Target target = body->function->function->target;
    if (target == TARGET_DEVICE || target == TARGET_GLOBAL) return;
    Type *promise = find_promise_type(sema, body->function, location);
    state->handle =
        promise ? library_class(sema, "coroutine_handle", (TypeList){&promise, 1, 1}, location) : NULL;
    if (!state->handle) return;
    state->tree = arena_new(sema->arena, Coroutine);
    state->tree->promise = hidden_variable(sema, promise, location);
    state->tree->frame =
        hidden_variable(sema, type_pointer(sema->types, basic_type(sema, TYPE_VOID)), location);
}

CoroutineState *coroutine_of(Sema *sema, const Token *keyword) {
    Body *body = sema->context.body;
    if (sema->context.scope->is_dependent) return NULL;
    const char *place = NULL;
    if (!body || !body->statements || body->function != sema->context.function || sema->context.call_site)
        place = "outside the body of a function";
    else if (!is_evaluated(sema) && !body->is_discarding)
        place = "in an unevaluated operand";
    else if (body->construct)
        place = "in an OpenMP construct";
    else if (keyword->kind != TOKEN_CO_RETURN && enclosing_region(body->innermost_local, REGION_HANDLER))
        place = "in the handler of a try block";
    if (place) {
        sema_error(sema, keyword->location, "'%s' cannot be used %s", token_spelling(keyword), place);
        return NULL;
    }
    if (!body->coroutine) {
        body->coroutine = arena_new(sema->arena, CoroutineState);

        begin_coroutine(sema, body->coroutine, keyword);
    }
    return body->coroutine->tree ? body->coroutine : NULL;
}

static Decl *current_promise(const Sema *sema) { return sema->context.body->coroutine->tree->promise; }

Lookup promise_member(Sema *sema, const char *name) {
    return lookup_in(sema, current_promise(sema)->type->decl->scope, intern(sema->unit, name),
                     LOOKUP_ORDINARY, NULL);
}

// The member may be a static one that is only like a function.
Expr *call_named(Sema *sema, Decl *object, const char *name, ExprList arguments, Location location) {
    Identifier *identifier = intern(sema->unit, name);
    Scope *scope = type_without_reference(object->type)->decl->scope;
    Decl *member = scope ? lookup_in(sema, scope, identifier, LOOKUP_ORDINARY, NULL).decl : NULL;
    if (member && member->kind == DECL_VARIABLE)
        return build_call(sema, name_variable(sema, member, location), arguments, false, location);
    return call_member(sema, expr_variable(sema, object, location), identifier, arguments, location);
}

Expr *call_promise(Sema *sema, const char *name, Expr *argument, Location location) {
    return call_named(sema, current_promise(sema), name, argument ? one_expr(sema, argument) : (ExprList){0},
                      location);
}

Expr *call_found(Sema *sema, const Lookup *lookup, ExprList arguments, Location location) {
    if (lookup->decl->kind == DECL_VARIABLE)
        return build_call(sema, name_variable(sema, lookup->decl, location), arguments, false, location);
    if (!is_function_like(lookup->decl))
        return expr_error(sema, location, "'%D' is not a function", lookup->decl);
    Expr *callee = expr_overloads(sema, lookup->decl->name, lookup, NULL, location);
    callee->overloads->is_qualified = true;
    return build_call(sema, callee, arguments, false, location);
}
