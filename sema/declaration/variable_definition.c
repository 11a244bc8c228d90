// Definitions of variables: deducing their types, initialising them, and finding their constant values.
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/overload/overload.h"
#include "sema/statement/statement.h"
#include "sema/template/template.h"

static bool is_unbounded(const Type *type) {
    return type->kind == TYPE_ARRAY && type->count == ARRAY_UNBOUNDED;
}

void note_definition(Sema *sema, Decl *variable) {
    if (!variable->variable.is_defined && variable->variable.storage != STORAGE_AUTOMATIC &&
        !variable->is_pattern)
        list_push(sema->arena, &sema->definitions, variable);
    variable->variable.is_defined = true;
}

static Type *deduced_type(Sema *sema, const Decl *variable, InitializerKind kind, ExprList arguments) {
    Type *placeholder = find_placeholder(variable->type);
    if (placeholder->decl) return deduce_class(sema, variable->type, kind, arguments, variable->location);
    if (arguments.count != 1)
        return expr_error(sema, variable->location,
                          "declaration of '%D' with type '%T' requires one initializer", variable,
                          variable->type)
            ->type;
    Type *type = deduce_placeholder(sema, variable->type, arguments.items[0], kind == INITIALIZER_BRACES);
    return variable->is_constexpr ? type_qualified(sema->types, type, QUALIFIER_CONST) : type;
}

static bool check_type(Sema *sema, const Decl *variable, InitializerKind kind) {
    Type *type = variable->type;
    if (type_is_variable_length(type) && variable->variable.storage != STORAGE_AUTOMATIC) {
        sema_error(sema, variable->location, "a variable-length array cannot have static storage duration");
        return false;
    }
    if (is_unbounded(type) && kind != INITIALIZER_NONE) type = type->base;
    if (variable->is_constexpr && !variable->in_system_header && !sema->dialect->permissive &&
        complete_type(sema, type, variable->location) && !type->is_dependent && !is_literal_type(sema, type))
        sema_error(sema, variable->location, "constexpr variable '%D' cannot have the non-literal type '%T'",
                   variable, type);
    return require_complete(sema, type, variable->location, "variable") &&
           require_concrete(sema, type, variable->location);
}

static Expr *initial_value(Sema *sema, Decl *variable, InitializerKind kind, ExprList arguments) {
    list_each(argument, arguments) {
        if (!is_invalid(argument)) continue;
        if (find_placeholder(variable->type) || is_unbounded(variable->type)) variable->type = argument->type;
        return argument;
    }
    if (find_placeholder(variable->type)) variable->type = deduced_type(sema, variable, kind, arguments);
    if (!check_type(sema, variable, kind)) {
        variable->type = sema->invalid->type;
        return sema->invalid;
    }
    // The host fills a __constant__ variable, so it needs no initialiser even if it is const.
    bool is_filled_later = kind == INITIALIZER_NONE && variable->variable.space != SPACE_HOST;
    Type *type = is_filled_later ? variable->type->unqualified : variable->type;
    Expr *value = kind == INITIALIZER_NONE ? default_initialize(sema, type, variable->location)
                                           : initialize_with(sema, type, kind, arguments, variable->location);
    if (is_unbounded(type))
        variable->type =
            is_invalid(value) ? value->type : type_array(sema->types, type->base, value->type->count);
    return value;
}

static void find_value(Sema *sema, Decl *variable) {
    Variable *facts = &variable->variable;
    bool is_static = facts->storage != STORAGE_AUTOMATIC, cplusplus = sema->dialect->cplusplus;
    bool is_constant_integer =
        type_is_integral(variable->type) && (variable->type->qualifiers & QUALIFIER_CV) == QUALIFIER_CONST;
    if (!is_static && !variable->is_constexpr && !(cplusplus && is_constant_integer)) return;
    EvaluationFailure failure = {0};
    if (cplusplus) facts->value = evaluate_initializer(sema, variable, EVALUATE_STRICT, &failure);
    if (!facts->value && is_static && !variable->is_constexpr && !variable->is_constinit)
        facts->value = evaluate_initializer(sema, variable, EVALUATE_FOLD, &failure);
    if (!facts->value && variable->is_constinit)
        report_not_constant(
            sema, facts->initializer->location,
            sema_format(sema, "constinit variable '%D' must be initialized by a constant expression",
                        variable),
            &failure);
    if (facts->value || (cplusplus && !variable->is_constexpr)) return;
    variable->is_invalid = true;
    report_not_constant(
        sema, facts->initializer->location,
        cplusplus ? sema_format(sema, "constexpr variable '%D' must be initialized by a constant expression",
                                variable)
                  : "initializer element is not a compile-time constant",
        &failure);
}

static void initialize_variable(Sema *sema, Decl *variable, InitializerKind kind, ExprList arguments) {
    if (!variable->is_pattern) apply_rule(sema, initializer_walked, variable, arguments);
    Expr *value = initial_value(sema, variable, kind, arguments);
    // In a pattern, a dependent initialiser matters to the variable's users only if it may be a constant's.
    bool matters = !variable->is_pattern || type_is_reference(variable->type) ||
                   (variable->type->qualifiers & QUALIFIER_CONST);
    variable->is_invalid |= is_invalid(value) && matters;
    if (is_invalid(value)) return;
    bool does_nothing = value->kind == EXPR_CONSTRUCT && !value->decl && !value->zeroes_first;
    if (does_nothing && !variable->is_constexpr) return;
    extend_temporaries(sema, value, variable);
    variable->variable.initializer =
        does_nothing ? expr_new(sema, EXPR_ZERO, variable->type->unqualified, PRVALUE, variable->location)
                     : value;
    find_value(sema, variable);
}

static void finish_definition(Sema *sema, Decl *variable, InitializerKind kind) {
    const Variable *facts = &variable->variable;
    note_definition(sema, variable);
    if (!variable->is_invalid && !variable->is_pattern) {
        if (sema->dialect->cplusplus) use_destructor(sema, variable->type, variable->location);
        apply_rule(sema, variable_defined, variable, kind != INITIALIZER_NONE);
    }
    if (variable->parent->kind == DECL_FUNCTION)
        emit_variable(sema, variable);
    else if (!variable->is_invalid && !variable->is_pattern &&
             ((facts->initializer && !facts->value) || type_destructor(variable->type)))
        list_push(sema->arena, &sema->program->initialized, variable);
}

void define_variable(Sema *sema, Decl *variable, InitializerKind kind, ExprList arguments) {
    initialize_variable(sema, variable, kind, arguments);
    finish_definition(sema, variable, kind);
}

// [temp.dep.constexpr]/2.
static void note_initializer(Decl *variable, unsigned dependence) {
    if (find_placeholder(variable->type))
        variable->dependence = DEPENDENCE_IS_KNOWN | (dependence ? DEPENDS_ON_TYPE : 0);
    if (dependence && (variable->type->qualifiers & QUALIFIER_CONST))
        variable->dependence |= DEPENDS_ON_VALUE;
    if (dependence && is_unbounded(variable->type)) variable->dependence |= DEPENDS_ON_TYPE;
}

void walk_initializer(Sema *sema, Parser *parser, Decl *variable, bool is_definition) {
    Context saved = sema->context;
    if (variable->parent->kind != DECL_FUNCTION) sema->context.initialized = variable;
    if (variable->is_constexpr) sema->context.usage = USAGE_CONSTANT;
    SyntaxInitializer syntax = read_initializer(parser);
    ExprList arguments = {0};
    unsigned outer = dependence_begin(sema);
    if (parser->failed || !walk_arguments(sema, syntax.arguments, &arguments))
        arguments = one_expr(sema, sema->invalid);
    note_initializer(variable, dependence_end(sema, outer));
    initialize_variable(sema, variable, syntax.kind, arguments);
    sema->context.usage = saved.usage;
    if (is_definition) finish_definition(sema, variable, syntax.kind);
    list_each(argument, syntax.arguments) finish_reading(parser, argument);
    sema->context = saved;
}

bool define_deferred_variable(Sema *sema, Decl *variable, Location location) {
    Variable *facts = &variable->variable;
    Deferred *deferred = facts->deferred;
    Suspension saved;
    facts->deferred = NULL;
    if (deferred && enter_instantiation(sema, &saved, variable, deferred->scope, location)) {
        Parser parser = sema_parser(sema, deferred->token);
        walk_initializer(sema, &parser, variable, variable->is_inline || variable->template);
        leave_instantiation(sema, &saved);
    }
    bool is_needed = !facts->value || variable->instantiation == INSTANTIATION_EXPLICIT;
    bool is_missing = !facts->is_defined && is_needed && !variable->template;
    if (is_missing && variable->instantiation && variable->instantiation != INSTANTIATION_EXTERN)
        read_outside_definitions(sema, variable, location);
    return facts->is_defined || facts->value;
}

void finish_tentative_definition(Sema *sema, Decl *variable) {
    if (variable->variable.initializer || variable->is_invalid || variable->parent->kind != DECL_NAMESPACE)
        return;
    if (is_unbounded(variable->type)) variable->type = type_array(sema->types, variable->type->base, 1);
    if (require_complete(sema, variable->type, variable->location, "variable"))
        apply_rule(sema, variable_defined, variable, false);
}
