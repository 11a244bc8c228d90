// The call of a function that has been chosen: its object, its arguments and its result ([expr.call]).
#include "sema/builtin/builtin.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/internal.h"

ExprList one_expr(Sema *sema, Expr *expr) {
    return (ExprList){arena_copy(sema->arena, &expr, sizeof(Expr *)), 1, 1};
}

static Deferred *default_of(const Decl *function, uint32_t index) {
    while (function->function->inherited) function = function->function->inherited;
    const FunctionState *state = function->function->state;
    return state && index < state->defaults.count ? state->defaults.items[index] : NULL;
}

bool has_default_value(const Decl *function, uint32_t index) { return default_of(function, index) != NULL; }

// Names and access are those of the declaration, but what the argument uses, the caller uses.
Expr *default_value_of(Sema *sema, Decl *function, uint32_t index, Location location) {
    Deferred *deferred = default_of(function, index);
    if (deferred->is_active)
        return expr_error(sema, location, "a default argument of '%D' uses itself", function);
    Context saved = sema->context;
    if (!saved.call_site) sema->context.call_site = location;
    sema->context.scope = deferred->scope;
    sema->context.owner = function->function->inherited ? function->function->inherited : function;
    sema->context.this_type = NULL;
    deferred->is_active = true;
    Expr *value = copy_initialize(sema, function->type->list.items[index],
                                  walk_expression(sema, deferred_syntax(sema, deferred)));
    deferred->is_active = false;
    sema->context = saved;
    return value;
}

// GNU C passes any member of a transparent union for the union.
static Expr *to_transparent_union(Sema *sema, Type *type, Expr *argument) {
    Expr *value = to_prvalue(sema, argument);
    DeclList fields = type->decl->record->fields;
    if (is_invalid(value) || !fields.count || value->type->kind == TYPE_RECORD)
        return copy_initialize(sema, type, value);
    Decl *chosen = fields.items[0];
    list_each(field, fields) {
        bool points_alike = field->type->kind == TYPE_POINTER && value->type->kind == TYPE_POINTER &&
                            is_qualification_conversion(value->type->base, field->type->base);
        if (points_alike || types_compatible(sema, field->type->unqualified, value->type)) chosen = field;
    }
    value = copy_initialize(sema, chosen->type, value);
    if (is_invalid(value)) return value;
    Expr *result = expr_aggregate(sema, type, value->location);
    list_push(sema->arena, &result->aggregate->elements, (Element){chosen->field.index, value});
    return result;
}

static bool is_passable(Sema *sema, Type *parameter, Location location) {
    if (parameter->kind != TYPE_RECORD) return true;
    return require_complete(sema, parameter, location, "the parameter") &&
           (!sema->dialect->cplusplus ||
            (require_concrete(sema, parameter, location) && use_destructor(sema, parameter, location)));
}

static Expr *convert_argument_to(Sema *sema, Type *parameter, Expr *argument) {
    if (is_invalid(argument) || !is_passable(sema, parameter, argument->location)) return expr_invalid(sema);
    if (parameter->kind == TYPE_RECORD && (parameter->decl->attributes & ATTRIBUTE_TRANSPARENT_UNION) &&
        !sema->dialect->cplusplus)
        return to_transparent_union(sema, parameter, argument);
    return copy_initialize(sema, parameter, argument);
}

static bool check_argument_count(Sema *sema, const Decl *function, const Type *type, uint32_t given,
                                 Location location) {
    uint32_t most = type->list.count, least = most;
    while (function && least > given && has_default_value(function, least - 1)) least--;
    bool is_open = type->count & (FUNCTION_VARIADIC | FUNCTION_NO_PROTOTYPE);
    if (given >= least && (given <= most || is_open)) return true;
    sema_error(sema, location, "too %s arguments to function call, expected %s%d, have %d",
               given < least ? "few" : "many", is_open || least < most ? "at least " : "", (int)least,
               (int)given);
    if (function && !function->is_implicit)
        sema_note(sema, function->location, "'%D' declared here", function);
    return false;
}

static bool append_arguments(Sema *sema, Decl *function, Type *type, ExprList given, ExprList *converted,
                             Location location) {
    if (!check_argument_count(sema, function, type, given.count, location)) return false;
    bool is_valid = true;
    for (uint32_t i = 0; i < given.count || i < type->list.count; i++) {
        Expr *value;
        if (i >= type->list.count)
            value = to_variadic_argument(sema, given.items[i]);
        else if (i < given.count)
            value = convert_argument_to(sema, type->list.items[i], given.items[i]);
        else
            value = is_passable(sema, type->list.items[i], location)
                        ? default_value_of(sema, function, i, location)
                        : expr_invalid(sema);
        is_valid = is_valid && !is_invalid(value);
        list_push(sema->arena, converted, value);
    }
    return is_valid;
}

bool convert_arguments(Sema *sema, Decl *function, Type *type, ExprList *arguments, Location location) {
    ExprList given = *arguments;
    *arguments = (ExprList){0};
    return append_arguments(sema, function, type, given, arguments, location);
}

// [dcl.type.simple]/5: the operand of decltype may be of an incomplete type. Any other use of an unevaluated
// result completes it.
Expr *call_result(Sema *sema, Type *result, Location location) {
    if (result->kind == TYPE_ERROR) return expr_invalid(sema);
    Expr shape = expr_of_type(result);
    bool is_class = result->kind == TYPE_RECORD;
    if (is_class && sema->context.usage != USAGE_UNEVALUATED &&
        !(require_complete(sema, result, location, "the result of the call") &&
          use_destructor(sema, result, location)))
        return expr_invalid(sema);
    return expr_new(sema, EXPR_CALL,
                    shape.category == PRVALUE && !is_class ? result->unqualified : shape.type, shape.category,
                    location);
}

static Expr *object_for(Sema *sema, Decl *function, Expr *object, Location location) {
    if (!object)
        return expr_error(sema, location,
                          "call to non-static member function '%D' without an object argument", function);
    if (is_invalid(object)) return expr_invalid(sema);
    if (!is_same_or_base(sema, function->parent->type, object->type))
        return expr_error(sema, location, "'%Q' is not a member of '%T'", function, object->type);
    if (object_conversion(sema, object, function, NULL).rank == RANK_NONE) {
        unsigned missing = cv_of(object->type) & ~function->type->count;
        if (!missing)
            return expr_error(sema, location, "member function '%D' can't be called on an %s", function,
                              object->category == LVALUE ? "lvalue" : "rvalue");
        return expr_error(
            sema, location,
            "'this' argument to member function '%D' has type '%T', but function is not marked %s", function,
            object->type, missing & QUALIFIER_CONST ? "const" : "volatile");
    }
    object = to_glvalue(sema, object);
    return is_invalid(object) || object->type->decl == function->parent
               ? object
               : to_base(sema, object, function->parent, false);
}

static Expr *trivial_member_call(Sema *sema, Decl *function, Expr *object, ExprList arguments,
                                 Location location) {
    if (!convert_arguments(sema, function, function->type, &arguments, location)) return expr_invalid(sema);
    if (function->function->kind == FUNCTION_DESTRUCTOR)
        return expr_wrap(sema, EXPR_DISCARD, basic_type(sema, TYPE_VOID), PRVALUE,
                         expr_address(sema, object));
    Type *type = function->parent->type;
    Expr *assignment = expr_new(sema, EXPR_ASSIGN, type, LVALUE, location);
    assignment->left = object->category == LVALUE ? object : relabeled(sema, object, object->type, LVALUE);
    assignment->right = expr_wrap(sema, EXPR_LOAD, type, PRVALUE, arguments.items[0]);
    apply_rule(sema, object_accessed, assignment->left, true);
    apply_rule(sema, object_accessed, arguments.items[0], false);
    return assignment;
}

static bool needs_dispatch(const Decl *function) {
    return function->function->is_virtual && !function->function->is_final &&
           !function->parent->record->is_final;
}

Expr *build_function_call(Sema *sema, Decl *function, Expr *object, ExprList arguments, Location location) {
    ExprList converted = {0};
    bool has_this = function_has_this(function);
    if (function->type->kind != TYPE_FUNCTION) return expr_invalid(sema);
    if (has_this) object = object_for(sema, function, object, location);
    if ((has_this && is_invalid(object)) || !use_function(sema, function, location))
        return expr_invalid(sema);
    if (has_this && function->function->is_trivial)
        return trivial_member_call(sema, function, object, arguments, location);
    if (has_this) list_push(sema->arena, &converted, expr_address(sema, object));
    if (!append_arguments(sema, function, function->type, arguments, &converted, location))
        return expr_invalid(sema);
    Expr *call = call_result(sema, function->type->base, location);
    if (is_invalid(call)) return call;
    if (function->type->count & FUNCTION_VARIADIC) check_format(sema, function, converted);
    call->decl = function;
    call->arguments = converted;
    call->is_virtual = needs_dispatch(function);
    return immediately(sema, call);
}

// Whether evaluating it does nothing but find an object.
static bool only_designates(const Expr *expr) {
    while (expr->kind == EXPR_MEMBER || expr->kind == EXPR_DEREFERENCE || expr->kind == EXPR_LOAD ||
           expr->kind == EXPR_TO_BASE || expr->kind == EXPR_RELABEL || expr->kind == EXPR_ADDRESS)
        expr = expr->left;
    return expr->kind == EXPR_VARIABLE;
}

static Expr *call_surrogate(Sema *sema, Decl *conversion, Expr *object, ExprList arguments,
                            Location location) {
    Candidate candidate = {
        .function = conversion, .access = conversion->access, .holder = conversion->parent};
    return build_call(sema, apply_user_conversion(sema, &candidate, object, conversion->type->base),
                      arguments, false, location);
}

Expr *call_candidate(Sema *sema, const Candidate *candidate, Decl *naming_class, Expr *object,
                     ExprList arguments, Location location) {
    if (candidate->takes_left_operand && !object) {
        object = *arguments.items++;
        arguments.capacity = --arguments.count;
    }
    if (candidate->surrogate) return call_surrogate(sema, candidate->surrogate, object, arguments, location);
    Decl *function = candidate->function, *holder = candidate->holder;
    if (!naming_class) naming_class = object && record_of(object->type) ? object->type->decl : holder;
    if (holder && !check_access(sema, naming_class, holder, function, candidate->access, location))
        return expr_invalid(sema);
    if (!function_has_this(function)) {
        Expr *call = build_function_call(sema, function, NULL, arguments, location);
        return object && !only_designates(object) ? expr_comma(sema, to_void(sema, object), call) : call;
    }
    // The class in which it was named settles which of several like bases is meant.
    if (object && naming_class && is_proper_base(sema, naming_class->type, object->type)) {
        Category category = object->category;
        object = to_base(sema, to_glvalue(sema, object), naming_class, false);
        if (!is_invalid(object) && category != LVALUE && object->category == LVALUE)
            object = to_xvalue(sema, object);
    }
    return build_function_call(sema, function, object, arguments, location);
}

static bool any_is_invalid(ExprList arguments) {
    list_each(argument, arguments) if (is_invalid(argument)) return true;
    return false;
}

Expr *call_member(Sema *sema, Expr *object, Identifier *name, ExprList arguments, Location location) {
    if (is_invalid(object) || any_is_invalid(arguments) ||
        !require_complete(sema, object->type, location, "the object"))
        return expr_invalid(sema);
    Decl *record = record_of(object->type);
    Lookup lookup = record ? lookup_in(sema, record->scope, name, LOOKUP_ORDINARY, NULL) : (Lookup){0};
    if (lookup.decl && lookup.decl->kind == DECL_FIELD)
        return build_call(sema, field_of(sema, object, lookup.decl, location), arguments, false, location);
    if (!lookup.decl || !is_function_like(lookup.decl))
        return expr_error(sema, location, "no member function named '%I' in '%T'", name, object->type);
    Resolution resolution = {.sema = sema, .location = location, .object = object, .arguments = arguments};
    const Candidate *best = resolve_call(&resolution, name, &lookup, (DeclList){0});
    return best ? call_candidate(sema, best, record, object, arguments, location) : expr_invalid(sema);
}

Expr *call_by_arguments(Sema *sema, Identifier *name, ArgumentList *written, ExprList arguments,
                        Location location) {
    if (any_is_invalid(arguments)) return expr_invalid(sema);
    DeclList functions = {0};
    lookup_by_arguments(sema, name, arguments, &functions);
    Resolution resolution = {.sema = sema, .location = location, .arguments = arguments, .written = written};
    const Candidate *best = resolve_call(&resolution, name, NULL, functions);
    return best ? call_candidate(sema, best, NULL, NULL, arguments, location) : expr_invalid(sema);
}
