// Calls: of named functions, through pointers, and of objects ([expr.call], [over.match.call]).
#include "sema/builtin/builtin.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"

#include <string.h>

enum { USUAL_OVERLOAD_COUNT = 256 };

typedef struct Call {
    Sema *sema;
    ExprList arguments;
    bool is_launch;
    Location location;
} Call;

static void check_callee(const Call *call, Decl *function) {
    if (!call->is_launch) apply_rule(call->sema, function_called, function, call->location);
}

static Expr *call_function(const Call *call, Decl *function) {
    if (function->function->builtin)
        return builtin_call(call->sema, function, call->arguments, call->location);
    check_callee(call, function);
    return build_function_call(call->sema, function, NULL, call->arguments, call->location);
}

// ---- Through pointers ----

static Expr *indirect_call(const Call *call, Expr *pointer, Expr *object) {
    Sema *sema = call->sema;
    Type *type = pointer->type->base;
    ExprList arguments = call->arguments;
    if (!convert_arguments(sema, NULL, type, &arguments, call->location)) return expr_invalid(sema);
    Expr *result = call_result(sema, type->base, call->location);
    if (is_invalid(result)) return result;
    result->left = pointer;
    if (object) list_push(sema->arena, &result->arguments, expr_address(sema, object));
    list_each(argument, arguments) list_push(sema->arena, &result->arguments, argument);
    return result;
}

// [expr.mptr.oper]/6
static bool accepts_object(const Type *method, const Expr *object) {
    if (object->type->qualifiers & QUALIFIER_CV & ~method->count) return false;
    if (method->count & FUNCTION_RVALUE) return object->category != LVALUE;
    return !(method->count & FUNCTION_LVALUE) || object->category == LVALUE ||
           (method->count & QUALIFIER_CV) == QUALIFIER_CONST;
}

static Expr *call_pointer(const Call *call, Expr *callee) {
    Sema *sema = call->sema;
    if (callee->kind == EXPR_MEMBER_AT && callee->type->kind == TYPE_FUNCTION) {
        if (accepts_object(callee->type, callee->left))
            return indirect_call(call, callee->right, callee->left);
        return expr_error(sema, call->location,
                          "a member function of type '%T' cannot be called on this '%T'", callee->type,
                          callee->left->type);
    }
    Expr *pointer = to_prvalue(sema, callee);
    if (is_invalid(pointer)) return pointer;
    if (is_pointer(pointer) && pointer->type->base->kind == TYPE_FUNCTION)
        return indirect_call(call, pointer, NULL);
    return expr_error(sema, call->location, "called object type '%T' is not a function or function pointer",
                      callee->type);
}

// ---- Of overload sets ----

// Templates come last, since a function that matches exactly makes them needless.
void add_free_functions(Resolution *resolution, Identifier *name, const Lookup *lookup) {
    Sema *sema = resolution->sema;
    Decl *room[USUAL_OVERLOAD_COUNT];
    DeclList functions = {room, 0, ARRAY_LENGTH(room)};
    if (lookup->decl) each_overload(binding, lookup) list_push(sema->arena, &functions, binding->decl);
    lookup_by_arguments_before(sema, name, resolution->arguments, resolution->horizon, &functions);
    for (int is_template = 0; is_template < 2; is_template++) {
        list_each(function, functions) {
            if ((function->kind == DECL_TEMPLATE) == is_template)
                add_candidate(resolution, function, ACCESS_PUBLIC, NULL);
        }
    }
}

// [basic.lookup.argdep]/3
static bool depends_on_arguments(const Expr *callee) {
    const Overloads *overloads = callee->overloads;
    const Lookup *lookup = &overloads->lookup;
    if (overloads->is_qualified || overloads->is_address || callee->is_parenthesized || lookup->naming_class)
        return false;
    return !lookup->binding || lookup->scope->kind != SCOPE_BLOCK || lookup->binding->is_using;
}

static void gather_overloads(Resolution *resolution, const void *source) {
    const Expr *callee = source;
    if (depends_on_arguments(callee))
        add_free_functions(resolution, callee->overloads->name, &callee->overloads->lookup);
    else
        add_lookup_candidates(resolution, &callee->overloads->lookup);
}

static bool wants_no_reason(const Sema *sema) {
    return sema->context.trial && !sema->context.trial->wants_reason;
}

static Expr *report_call(Resolution *resolution, const Expr *callee) {
    Sema *sema = resolution->sema;
    if (wants_no_reason(sema)) return expr_invalid(sema);
    const char *format =
        resolution->is_ambiguous
            ? (callee->left ? "call to member function '%I' is ambiguous" : "call to '%I' is ambiguous")
        : callee->left ? "no matching member function for call to '%I'"
                       : "no matching function for call to '%I'";
    report_resolution(resolution, sema_format(sema, format, callee->overloads->name), gather_overloads,
                      callee);
    return expr_invalid(sema);
}

// [over.call.func]/3. It only stands in for `*this`, so that a lambda captures nothing to call a static
// member.
static Expr *contrived_object(Sema *sema, const Expr *callee) {
    Decl *record = callee->overloads->lookup.naming_class;
    if (callee->left || !record) return callee->left;
    Type *type = has_implicit_object(sema, record) ? sema->context.this_type : record->type;
    return expr_placeholder(sema, type_reference(sema->types, type, false), callee->location);
}

static Expr *called_object(Sema *sema, const Expr *callee, const Decl *function) {
    Decl *naming_class = callee->overloads->lookup.naming_class;
    Expr *object = callee->left;
    const Decl *own = sema->context.this_type ? sema->context.this_type->decl : NULL;
    if (!object && own && class_state(own)->has_dependent_base) return expr_invalid(sema);
    if (!object && !has_implicit_object(sema, function->parent))
        return expr_error(sema, callee->location,
                          "call to non-static member function '%D' without an object argument", function);
    if (!object) object = expr_dereference(sema, this_pointer(sema, callee->location));
    if (is_invalid(object) || object->type->decl == naming_class ||
        !class_derives_from(object->type->decl, naming_class))
        return object;
    return to_base(sema, to_glvalue(sema, object), naming_class, true);
}

// It is called without overload resolution, so a wrong target is an error of its use.
static bool is_lone_function(const Expr *callee) {
    if (depends_on_arguments(callee) || !callee->overloads->lookup.decl) return false;
    unsigned count = 0;
    each_overload(binding, &callee->overloads->lookup) count++;
    return count == 1 && callee->overloads->lookup.decl->kind == DECL_FUNCTION;
}

static Expr *call_overloads(const Call *call, Expr *callee) {
    Sema *sema = call->sema;
    const Overloads *overloads = callee->overloads;
    Resolution resolution = {.sema = sema,
                             .location = call->location,
                             .object = contrived_object(sema, callee),
                             .arguments = call->arguments,
                             .written = overloads->written,
                             .horizon = overloads->horizon};
    resolution.ignores_targets = is_lone_function(callee);
    gather_overloads(&resolution, callee);
    const Candidate *best = best_candidate(&resolution);
    if (!best) return report_call(&resolution, callee);
    Decl *function = best->function, *naming_class = overloads->lookup.naming_class;
    if (function->function->builtin) return call_function(call, function);
    check_callee(call, function);
    if (!function_has_this(function))
        return after_object(sema, callee->left,
                            call_candidate(sema, best, naming_class, NULL, call->arguments, call->location));
    Expr *object = called_object(sema, callee, function);
    if (is_invalid(object)) return object;
    Expr *result = call_candidate(sema, best, naming_class, object, call->arguments, call->location);
    if (callee->left && !is_invalid(result) &&
        !check_protected_object(sema, &overloads->lookup, function, best->access, callee->left->type->decl,
                                call->location))
        return expr_invalid(sema);
    if (overloads->is_qualified && result->kind == EXPR_CALL) result->is_virtual = false;
    return result;
}

// C has one function for each name, and more only with the `overloadable` attribute.
static Expr *call_in_c(const Call *call, const Lookup *lookup) {
    Sema *sema = call->sema;
    Decl *function = lookup->decl;
    if (function->attributes & ATTRIBUTE_OVERLOADABLE) {
        DeclList functions = {0};
        each_overload(binding, lookup) list_push(sema->arena, &functions, binding->decl);
        function = sema->rules.choose_overloadable(sema, functions, call->arguments, call->location);
    }
    return function ? call_function(call, function) : expr_invalid(sema);
}

static Expr *call_named(const Call *call, Expr *callee) {
    const Lookup *lookup = &callee->overloads->lookup;
    if (!call->sema->dialect->cplusplus) return call_in_c(call, lookup);
    // A builtin checks its own arguments, whatever its declared type.
    const Decl *first = lookup->decl;
    bool is_builtin = first && first->kind == DECL_FUNCTION && first->function->builtin && first->is_implicit;
    return is_builtin ? call_function(call, lookup->decl) : call_overloads(call, callee);
}

// ---- Of objects ----

// The function type that a conversion function's result lets one call, or null.
static Type *surrogate_type(const Decl *conversion) {
    if (conversion->kind != DECL_FUNCTION || conversion->function->is_explicit) return NULL;
    Type *type = type_without_reference(conversion->type->base);
    if (type->kind == TYPE_POINTER) type = type->base;
    return type->kind == TYPE_FUNCTION ? type : NULL;
}

static void gather_call_operators(Resolution *resolution, const void *source) {
    const Lookup *lookup = source;
    if (lookup->decl) add_lookup_candidates(resolution, lookup);
    // A closure's conversion can never beat its call operator.
    if (lookup->naming_class->record->closure) return;
    DeclList conversions = visible_conversions(resolution->sema, lookup->naming_class);
    list_each(conversion, conversions) {
        Type *type = surrogate_type(conversion);
        if (type) add_surrogate_candidate(resolution, conversion, type);
    }
}

static Expr *call_object(const Call *call, Expr *object) {
    Sema *sema = call->sema;
    if (!require_complete(sema, object->type, call->location, "the called object")) return expr_invalid(sema);
    Lookup lookup = lookup_in(sema, object->type->decl->scope, sema->names.call, LOOKUP_ORDINARY, NULL);
    if (lookup.rival)
        return expr_error(sema, call->location,
                          "member 'operator()' found in multiple base classes of different types");
    Resolution resolution = {
        .sema = sema, .location = call->location, .object = object, .arguments = call->arguments};
    gather_call_operators(&resolution, &lookup);
    const Candidate *best = best_candidate(&resolution);

    if (best) return call_candidate(sema, best, lookup.naming_class, object, call->arguments, call->location);
    if (wants_no_reason(sema)) return expr_invalid(sema);
    const char *format = resolution.is_ambiguous ? "call to object of type '%T' is ambiguous"
                                                 : "no matching function for call to object of type '%T'";
    report_resolution(&resolution, sema_format(sema, format, object->type), gather_call_operators, &lookup);
    return expr_invalid(sema);
}

Expr *build_call(Sema *sema, Expr *callee, ExprList arguments, bool is_launch, Location location) {
    if (is_invalid(callee)) return expr_invalid(sema);
    list_each(argument, arguments) if (is_invalid(argument)) return expr_invalid(sema);
    Call call = {sema, arguments, is_launch, location};
    if (callee->kind == EXPR_OVERLOADS) return call_named(&call, callee);
    if (callee->kind == EXPR_FUNCTION) return call_function(&call, callee->decl);
    return is_class(callee) && sema->dialect->cplusplus ? call_object(&call, callee)
                                                        : call_pointer(&call, callee);
}

// ---- The walk ----

// A function of the C library keeps its real prototype, lest a pointer that it returns be cut to an int.
static Decl *library_function(Sema *sema, const Identifier *name, Location location) {
    Decl *function =
        builtin_lookup(sema, intern(sema->unit, sema_format(sema, "__builtin_%I", name)), location);
    return function && (!function->function->builtin || !strcmp(name->text, "alloca")) ? function : NULL;
}

static Expr *call_implicitly_declared(Sema *sema, Identifier *name, ExprList arguments, Location location) {
    sema_warning(sema, WARNING_IMPLICIT_DECLARATION, location, "implicit declaration of function '%I'", name);
    Type *type = type_function(sema->types, basic_type(sema, TYPE_INT), (TypeList){0}, FUNCTION_NO_PROTOTYPE);
    Call call = {sema, arguments, false, location};
    Decl *known = library_function(sema, name, location);
    return call_function(&call, known ? known : declare_c_function(sema, name, type, location));
}

static Expr *call_undeclared(Sema *sema, const SyntaxName *name, Expr *callee, ExprList arguments) {
    Location location = callee->location;
    const Dialect *dialect = sema->dialect;
    Expr *builtin = ask_rule(sema, NULL, call_undeclared, name->identifier, arguments, location);
    if (builtin) return builtin;
    if (!strncmp(name->identifier->text, "__builtin_", strlen("__builtin_")))
        return expr_error(sema, location, "use of unknown builtin '%I'", name->identifier);
    if (!dialect->cplusplus && !sema->rules.needs_prototypes)
        return call_implicitly_declared(sema, name->identifier, arguments, location);
    DeclList functions = {0};
    if (dialect->cplusplus)
        lookup_by_arguments_before(sema, name->identifier, arguments, callee->overloads->horizon, &functions);
    if (functions.count) return build_call(sema, callee, arguments, false, location);
    report_undeclared(sema, name, "use of undeclared identifier");
    return expr_invalid(sema);
}

static Expr *walk_callee(Sema *sema, const SyntaxExpr *syntax) {
    if (syntax->kind == SYNTAX_NAME) return walk_name(sema, syntax->name, USED_AS_CALLEE);
    bool binds_member =
        syntax->kind == SYNTAX_BINARY && (syntax->op == TOKEN_DOT_STAR || syntax->op == TOKEN_ARROW_STAR);
    return binds_member ? walk_operation(sema, syntax) : walk_expression(sema, syntax);
}

Expr *walk_call(Sema *sema, const SyntaxExpr *syntax) {
    const SyntaxExpr *target = syntax->left;
    while (target->kind == SYNTAX_PARENTHESES) target = target->left;
    if (target->kind == SYNTAX_MEMBER && target->name->kind == NAME_DESTRUCTOR)
        return syntax->arguments.count
                   ? expr_error(sema, syntax->token->location, "a destructor takes no arguments")
                   : walk_destructor_call(sema, target);
    unsigned outer = dependence_begin(sema);
    Expr *callee = walk_callee(sema, target);
    ExprList arguments = {0};
    bool is_valid = walk_arguments(sema, syntax->arguments, &arguments) && !is_invalid(callee);
    bool was_dependent = dependence_end(sema, outer) & DEPENDS_ON_TYPE;
    if (!is_valid) return expr_invalid(sema);
    callee->is_parenthesized = target != syntax->left;
    if (callee->kind == EXPR_OVERLOADS && !was_dependent) callee->overloads->horizon = syntax->token;
    if (callee->kind == EXPR_OVERLOADS && !callee->overloads->lookup.decl)
        return call_undeclared(sema, target->name, callee, arguments);
    bool is_named = target->kind == SYNTAX_NAME || target->kind == SYNTAX_MEMBER;
    return build_call(sema, callee, arguments, false,
                      (is_named ? target->name->token : syntax->token)->location);
}
