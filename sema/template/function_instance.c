// The signatures and specialisations of function templates.
#include "sema/declaration/declaration.h"
#include "sema/lambda/lambda.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

static Type *pattern_type(Sema *sema, const Decl *template, const Pattern *pattern, Signature *signature) {
    const Decl *prototype = template->pattern->prototype;
    const Closure *closure =
        prototype->parent->kind == DECL_RECORD ? prototype->parent->record->closure : NULL;
    if (function_has_this(prototype) && !closure) signature->member_of = prototype->parent;
    // A lambda's signature sees the `this` of the function around it.
    if (closure) sema->context.this_type = closure_this_type(closure);
    return derive_type(sema, pattern_specifiers(sema, pattern), &pattern->declarator, signature);
}

// Errors in the signatures of templates that the user didn't write here only take them out of the running.
Type *template_signature(Sema *sema, Decl *template) {
    if (template->type) return template->type;
    const Pattern *pattern = template->pattern->declaration;
    Suspension saved;
    if (!enter_instantiation(sema, &saved, template, pattern_scope(sema, pattern, (TypeList){0}),
                             template->location))
        return sema->invalid->type;
    bool is_quiet = template->in_system_header || template->parent->instantiation || saved.context.trial;
    Trial trial = {0};
    if (is_quiet) trial_begin(sema, &trial);
    sema->context.ignores_access = true;
    Type *type = pattern_type(sema, template, pattern, &(Signature){0});

    leave_instantiation(sema, &saved);
    if (trial.failed) return sema->invalid->type;
    return template->pattern->prototype->type = template->type = type;
}

Type *signature_with(Sema *sema, Decl *template, TypeList given, Location location) {
    Type *key = type_pack(sema->types, given), *type = map_get(&template->pattern->explicit_signatures, key);
    if (type) return type;
    const Pattern *pattern = template->pattern->declaration;
    SyntaxDerivation parameters = *function_derivation(&pattern->declarator);
    parameters.trailing_result = NULL;
    parameters.constraint = NULL;
    Suspension saved;
    if (!enter_substitution(sema, &saved, template, pattern_scope(sema, pattern, key->list), location))
        return NULL;
    type = derive_function(sema, basic_type(sema, TYPE_VOID), &parameters, &(Signature){0});
    leave_instantiation(sema, &saved);
    if (type->kind == TYPE_ERROR || trial_has_failed(sema)) return NULL;
    map_put(sema->arena, &template->pattern->explicit_signatures, key, type);
    return type;
}

// The prototype has all but those whose arguments mention the template's parameters.
static void apply_dependent_attributes(Sema *sema, Decl *function, const SyntaxAttribute *attributes) {
    for (const SyntaxAttribute *attribute = attributes; attribute; attribute = attribute->next) {
        if (!attribute->is_dependent) continue;
        SyntaxAttribute alone = *attribute;
        alone.next = NULL;
        apply_attributes(sema, function, &alone);
    }
}

static void apply_pattern_attributes(Sema *sema, Decl *function, const Pattern *pattern) {
    apply_dependent_attributes(sema, function, pattern->specifiers.attributes);
    apply_dependent_attributes(sema, function, pattern->declarator.attributes);
}

static Decl *instance_new(Sema *sema, Decl *template, TypeList arguments) {
    const Decl *prototype = template->pattern->prototype;
    Decl *function = arena_copy(sema->arena, prototype, sizeof *prototype);
    function->function = arena_copy(sema->arena, prototype->function, sizeof(Function));
    function->function->state = arena_new(sema->arena, FunctionState);
    function->function->state->is_user_provided = true;
    function->function->state->is_friend = prototype->function->state->is_friend;
    if (prototype->values)
        function->values = arena_copy(sema->arena, prototype->values, sizeof(AttributeValues));
    function->type = NULL;
    function->is_extern_c = false;
    function->instantiation = INSTANTIATION_IMPLICIT;
    function->template = template;
    function->arguments = arguments;
    return function;
}

static bool substitute_signature(Sema *sema, Decl *function) {
    Decl *template = function->template;
    const Pattern *pattern = template->pattern->declaration;
    Signature signature = {0};
    sema->context.function = sema->context.owner = function;
    sema->context.ignores_access = template->pattern->deduced_class != NULL;
    Type *type = pattern_type(sema, template, pattern, &signature);
    if (type->kind == TYPE_ERROR || trial_has_failed(sema)) return false;
    set_function_type(function, type);
    apply_rule(sema, function_typed, function);
    if (trial_has_failed(sema)) return false;
    adopt_signature(sema, function, &signature);
    adopt_definition(function, &signature, NULL);
    function->function->state->constraint = NULL;
    return true;
}

Decl *function_instance(Sema *sema, Decl *template, TypeList arguments, Location location) {
    Map *instances = &template->pattern->instances;
    Type *key = type_pack(sema->types, arguments);
    Decl *function = map_get(instances, key);
    if (function && !function->type)
        sema_error(sema, location, "the signature of '%Q' depends on itself", template);
    if (function) return function->type ? function : NULL;
    const Pattern *pattern = template->pattern->declaration;
    Suspension saved;
    if (!enter_substitution(sema, &saved, template, pattern_scope(sema, pattern, key->list), location))
        return NULL;
    function = instance_new(sema, template, key->list);
    map_put(sema->arena, instances, key, function);
    if (substitute_signature(sema, function)) apply_pattern_attributes(sema, function, pattern);
    if (!function->type || trial_has_failed(sema)) {
        function = NULL;
        map_put(sema->arena, instances, key, NULL);
    }
    leave_instantiation(sema, &saved);
    if (function) template_signature(sema, template); // of which its symbol is made
    return function;
}

bool attach_template_body(Sema *sema, Decl *function, Location location) {
    Decl *template = function->template;
    if (!template->pattern->definition) read_outside_definitions(sema, template, location);
    const Pattern *pattern = template->pattern->definition;
    Suspension saved;
    if (!pattern || !enter_instantiation(sema, &saved, function,
                                         pattern_scope(sema, pattern, function->arguments), location))
        return false;
    sema->context.function = function;
    const Decl *prototype = template->pattern->prototype;
    function->is_inline |= prototype->is_inline;
    function->attributes |= prototype->attributes;
    // The specialisation may have been made from another declaration, whose parameters have other names.
    Signature signature = {0};
    bool is_current = function->function->state->declarator == function_derivation(&pattern->declarator);
    if (is_current) {
        function->function->state->body = pattern->definition;
    } else if (pattern_type(sema, template, pattern, &signature)->kind != TYPE_ERROR) {
        adopt_definition(function, &signature, pattern->definition);
        apply_pattern_attributes(sema, function, pattern);
    }
    leave_instantiation(sema, &saved);
    return function->function->state->body != NULL;
}
