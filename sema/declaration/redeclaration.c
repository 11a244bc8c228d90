// How a function's declaration meets the earlier ones, and where it is bound.
#include <string.h>

#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/parts.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

bool same_parameters(const Type *first, const Type *second) {
    return !((first->count ^ second->count) & ~FUNCTION_NOEXCEPT) &&
           first->list.count == second->list.count &&
           (!first->list.count ||
            !memcmp(first->list.items, second->list.items, first->list.count * sizeof(Type *)));
}

void report_unmatched(Sema *sema, const Decl *decl, const Scope *home) {
    sema_error(sema, decl->location, "out-of-line definition of '%D' does not match any declaration in '%Q'",
               decl, home->owner);
}

void check_overloadable(Sema *sema, const Scope *scope, const Decl *function) {
    const Binding *binding = scope_bindings(sema, scope, function->name);
    if (binding && !binding->is_hidden && !is_function_like(binding->decl) && !is_tag(binding->decl))
        report_conflict(sema, function, binding->decl, "redefinition of '%D' as a different kind of symbol");
}

static bool is_same_function(Sema *sema, Decl *earlier, Decl *later) {
    if (earlier->kind != DECL_FUNCTION) return false;
    if (!sema->dialect->cplusplus && !((earlier->attributes | later->attributes) & ATTRIBUTE_OVERLOADABLE))
        return true;
    if (!same_parameters(earlier->type, later->type)) return false;
    if (later->function->kind == FUNCTION_CONVERSION &&
        earlier->function->declared_type->base != later->type->base)
        return false;
    return constraints_are_equivalent(sema, constrained_function(earlier), constrained_function(later)) &&
           ask_rule(sema, true, is_redeclaration, later, earlier);
}

static void merge_defaults(Sema *sema, FunctionState *earlier, const FunctionState *later) {
    list_each(value, later->defaults) {
        if (value_index == earlier->defaults.count)
            list_push(sema->arena, &earlier->defaults, value);
        else if (value)
            earlier->defaults.items[value_index] = value;
    }
}

static void merge_types(Sema *sema, Decl *earlier, const Decl *later) {
    if (sema->dialect->cplusplus) {
        if (earlier->function->declared_type->base != later->type->base)
            report_conflict(sema, later, earlier,
                            "functions that differ only in their return type cannot be overloaded");
    } else if (types_compatible(sema, earlier->type, later->type)) {
        set_function_type(earlier, composite_type(sema, earlier->type, later->type));
    } else if (earlier->is_implicit && !earlier->is_used) {
        set_function_type(earlier, later->type);
    } else {
        report_conflict(sema, later, earlier, "conflicting types for '%D'");
    }
}

static bool repeats_default(const FunctionState *earlier, const FunctionState *later) {
    list_each(value, later->defaults) if (value && value_index < earlier->defaults.count &&
                                          earlier->defaults.items[value_index]) return true;
    return false;
}

static void merge_function(Sema *sema, Decl *earlier, Decl *later) {
    merge_types(sema, earlier, later);
    if (later->is_static && !earlier->is_static && !earlier->template)
        report_conflict(sema, later, earlier, "static declaration of '%D' follows non-static declaration");
    merge_attributes(sema, earlier, later);
    // [dcl.fct.default]/4: each scope has its own set of default arguments.
    bool shares_scope = earlier->parent == later->parent && !sema->context.body && !earlier->template;
    if (shares_scope && !sema->dialect->permissive && !earlier->in_system_header &&
        repeats_default(earlier->function->state, later->function->state))
        report_conflict(sema, later, earlier, "a default argument of '%D' is given again");
    merge_defaults(sema, earlier->function->state, later->function->state);
    earlier->is_inline |= later->is_inline;
    earlier->is_constexpr |= later->is_constexpr;
    earlier->function->is_deleted |= later->function->is_deleted;
    if (!earlier->is_implicit || earlier->parent->kind == DECL_RECORD) return;
    earlier->is_implicit = false;
    earlier->location = later->location;
}

// C17 6.7.4/7: one declaration without `inline`, or with `extern`, makes the definition external. GNU's
// older rule is the reverse: only `extern inline` defines nothing.
static void settle_inline(Sema *sema, const Declaring *declaring, Decl *function, bool is_definition) {
    bool is_gnu = (function->attributes & ATTRIBUTE_GNU_INLINE) ||
                  (!sema->dialect->cplusplus && sema->dialect->standard == 1989);
    if ((sema->dialect->cplusplus && !is_gnu) || declaring->place != IN_NAMESPACE || function->is_static)
        return;
    bool says_inline = has_specifier(declaring, SPECIFIER_INLINE),
         says_extern = has_specifier(declaring, SPECIFIER_EXTERN);
    FunctionState *state = function->function->state;
    state->is_external |= !says_inline || says_extern;
    if (!is_gnu)
        function->is_inline &= !state->is_external;
    else if (is_definition)
        function->is_inline = says_inline && (says_extern || sema->dialect->cplusplus);
    if (!function->is_inline && state->body && !is_definition)
        want_definition(sema, function, function->location);
}

static Binding *find_binding(Sema *sema, const Declaring *declaring, Decl *function) {
    if (sema->dialect->cplusplus && signature_is_new(sema, function)) return NULL;
    Scope *scope = function->parent->scope;
    Binding *binding = declaring->home ? lookup_declared(sema, scope, function->name)
                                       : scope_bindings(sema, scope, function->name);
    for (; binding; binding = binding->next) {
        bool is_eligible = !binding->is_using || (binding->decl->is_extern_c && function->is_extern_c);
        if (is_eligible && is_same_function(sema, binding->decl, function)) return binding;
    }
    return NULL;
}

// Functions with C linkage are one across namespaces.
static Decl *find_c_function(Sema *sema, Decl *function) {
    if (!function->is_extern_c) return NULL;
    Decl *earlier = map_get(&sema->c_symbols, function->name);
    if (!earlier) map_put(sema->arena, &sema->c_symbols, function->name, function);
    if (!earlier || earlier->kind != DECL_FUNCTION) return NULL;
    bool was_compared =
        earlier->parent == function->parent && !earlier->is_implicit && sema->dialect->cplusplus;
    if (!was_compared && is_same_function(sema, earlier, function)) return earlier;
    bool shares_symbol = earlier->function->target == function->function->target && !earlier->is_implicit;
    if (shares_symbol && !same_parameters(earlier->type, function->type))
        report_conflict(sema, function, earlier, "conflicting types for '%D'");
    return NULL;
}

static Decl *specialized_function(Sema *sema, Declaring *declaring, Decl *written) {
    Decl *function = find_specialized_function(sema, declaring, written);
    if (!function || has_specifier(declaring, SPECIFIER_FRIEND)) return function;
    review_home(sema, function->parent, declaring->declarator.token);
    review_redeclaration(sema, declaring, function, written);
    Function *facts = function->function;
    if (function->instantiation && facts->body)
        report_conflict(sema, written, function, "explicit specialization of '%D' after instantiation");
    if (function->instantiation) {
        function->instantiation = INSTANTIATION_NONE;
        function->is_inline = function->is_constexpr = facts->is_deleted = facts->is_defaulted = false;
        function->in_system_header = written->in_system_header;
        facts->state->body = NULL;
        facts->state->is_user_provided = true;
    }
    merge_function(sema, function, written);
    return function;
}

static Decl *bind_new_member(Sema *sema, const Declaring *declaring, Decl *function) {
    const Binding *earlier = find_binding(sema, declaring, function);
    if (!earlier) review_redeclaration(sema, declaring, NULL, function);
    if (earlier && earlier->decl->function->declared_type->base != function->type->base)
        merge_types(sema, earlier->decl, function);
    else if (earlier)
        report_conflict(sema, function, earlier->decl, "class member '%D' cannot be redeclared");
    check_overloadable(sema, function->parent->scope, function);
    scope_bind(sema, function->parent->scope, function->name, function, NULL);
    // [dcl.fct.def.default]/5.
    if (function->function->is_defaulted) {
        FunctionState *state = function->function->state;
        function->is_inline = true;
        state->is_user_provided = false;
        state->infers_noexcept = !state->says_exceptions;
    }
    add_member_function(sema, function->parent, function);
    if (function->function->is_pure && !function->function->is_virtual && !function->is_pattern)
        sema_error(sema, function->location, "'%D' is not virtual and cannot be declared pure", function);
    return function;
}

// A pattern declares nothing outside itself.
static Decl *link_pattern(Sema *sema, const Declaring *declaring, Decl *function) {
    match_pattern_member(sema, declaring, function);
    if (declaring->home && !has_specifier(declaring, SPECIFIER_FRIEND))
        review_redeclaration(sema, declaring, NULL, function);
    if (declaring->place == IN_BLOCK)
        scope_bind(sema, declaring_scope(sema->context.scope), function->name, function,
                   declaring->parser->token);
    return function;
}

// Returns the one Decl of the function, or null after an error.
static Decl *link_function(Sema *sema, Declaring *declaring, Decl *function) {
    bool is_friend = has_specifier(declaring, SPECIFIER_FRIEND);
    if (function->is_pattern && (declaring->place != IN_CLASS || is_friend))
        return link_pattern(sema, declaring, function);
    if (declaring->templating.is_specialization || declaring->declarator.name->has_arguments) {
        if (is_friend || declaring->templating.is_specialization)
            return specialized_function(sema, declaring, function);
        if (function->function->kind != FUNCTION_CONSTRUCTOR)
            sema_error(sema, function->location, "an explicit specialization must begin with 'template <>'");
    }
    if (declaring->place == IN_CLASS && !is_friend) return bind_new_member(sema, declaring, function);
    Scope *scope = function->parent->scope;
    const Token *position = declaring->parser->token;
    Binding *binding = find_binding(sema, declaring, function);
    Decl *earlier = binding ? binding->decl : find_c_function(sema, function);
    if (!earlier && declaring->home) {
        if (is_friend) return find_specialized_function(sema, declaring, function);
        if (function->is_invalid) return NULL;
        report_unmatched(sema, function, scope);
        apply_rule(sema, definition_unmatched, function, scope);
        return NULL;
    }
    if (earlier && declaring->templating.is_replay && !earlier->instantiation) return NULL;
    if (earlier && sema->dialect->cplusplus &&
        earlier->function->declared_type->base != function->type->base) {
        merge_types(sema, earlier, function);
        return NULL;
    }
    if (!declaring->templating.is_replay) review_redeclaration(sema, declaring, earlier, function);
    if (earlier) merge_function(sema, earlier, function);
    Decl *entity = earlier ? earlier : function;
    bool is_hidden = is_friend || declaring->place == IN_BLOCK;
    if (!binding && !is_hidden) check_overloadable(sema, scope, entity);
    if (!binding)
        scope_bind(sema, scope, entity->name, entity, position)->is_hidden = is_hidden;
    else if (!is_hidden)
        reveal_binding(binding, position);
    if (declaring->place == IN_BLOCK)
        scope_bind(sema, declaring_scope(sema->context.scope), entity->name, entity, position);
    return entity;
}

Decl *outermost_open_class(const Sema *sema, bool is_pattern) {
    Decl *outermost = NULL;
    for (const Scope *scope = declaring_scope(sema->context.scope); scope->kind == SCOPE_CLASS;
         scope = declaring_scope(scope->parent))
        if (!scope->owner->record->is_complete && scope->owner->is_pattern == is_pattern)
            outermost = scope->owner;
    return outermost;
}

// What a system header defines in every unit, and what comes from a template, is read only if it is used.
void schedule_definition(Sema *sema, Decl *function) {
    bool is_kept = function->attributes & (ATTRIBUTE_USED | ATTRIBUTE_CONSTRUCTOR | ATTRIBUTE_DESTRUCTOR);
    // [temp.inst]/2: a local class comes with its function, and may be what instantiates a kernel.
    bool is_optional = function->in_system_header && (function->is_inline || function->is_static) &&
                       !is_kept && !decl_is_local(function);
    if ((function->instantiation || is_optional) && !function->is_pattern) return;
    Decl *open_class = outermost_open_class(sema, function->is_pattern);
    if (open_class)
        list_push(sema->arena, &class_state(open_class)->pending, function);
    else if (function->is_pattern)
        bind_function(sema, function);
    else
        define_function(sema, function, function->location);
}

static void attach_definition(Sema *sema, const Declaring *declaring, Decl *function, const Decl *written,
                              const Token *body) {
    Function *facts = function->function;
    // GNU's `extern inline` definition may be replaced by an ordinary one.
    bool is_replaceable = (function->attributes & ATTRIBUTE_GNU_INLINE) && !facts->body;
    if (function != written && (facts->state->body || facts->is_defaulted) && !is_replaceable) {
        report_conflict(sema, written, function, "redefinition of '%D'");
        return;
    }
    if (declaring->place == IN_BLOCK) {
        sema_error(sema, written->location, "a function definition is not allowed here");
        return;
    }
    function->location = written->location;
    function->in_system_header = written->in_system_header;
    facts->is_defaulted = written->function->is_defaulted;
    const Decl *befriender = has_specifier(declaring, SPECIFIER_FRIEND) ? class_being_defined(sema) : NULL;
    if (befriender && befriender->instantiation) function->instantiation = INSTANTIATION_IMPLICIT;
    adopt_definition(function, &declaring->signature, body);
    if (facts->is_defaulted && is_comparison_function(sema, function) && !function->is_pattern)
        declare_defaulted_comparison(sema, declaring, function);
    if (body || facts->state->is_user_provided) schedule_definition(sema, function);
}

static const Token *find_body(Sema *sema, Declaring *declaring, const Decl *function) {
    Parser *parser = declaring->parser;
    const SyntaxDerivation *syntax = function_derivation(&declaring->declarator);
    if (!syntax) return NULL;
    if (at_function_body(parser, function)) return parser->token;
    TokenKind next = parser_peek(parser);
    bool has_types = syntax->is_identifier_list && syntax->parameters.count && next != TOKEN_SEMICOLON &&
                     next != TOKEN_COMMA;
    return has_types && !function->is_invalid ? walk_identifier_list_types(sema, declaring) : NULL;
}

// A function whose type was wrong stays in view, so that its uses say nothing more.
static void bind_invalid(Sema *sema, const Declaring *declaring, const Decl *function) {
    if (function->is_pattern && function->parent->kind == DECL_RECORD)
        class_state(function->parent)->has_unknown_member = true;
    if (declaring->home || function->name != declaring->declarator.name->identifier) return;
    Scope *scope = declaring_scope(sema->context.scope);
    Decl *placeholder = decl_new(sema, DECL_VARIABLE, function->name, function->type, function->location);
    placeholder->is_invalid = true;
    placeholder->is_pattern = function->is_pattern;
    placeholder->variable.storage = STORAGE_STATIC;
    if (!scope_bindings(sema, scope, function->name))
        scope_bind(sema, scope, function->name, placeholder, declaring->parser->token);
}

bool declare_function(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    Decl *written = function_of(sema, declaring), *function = NULL;
    const Token *body = find_body(sema, declaring, written);
    if (!body) walk_function_ending(sema, parser, written);
    review_function(sema, declaring, written);
    if (!written->is_invalid) apply_rule(sema, declared, written, &declaring->specifiers);
    if (written->is_invalid)
        bind_invalid(sema, declaring, written);
    else if (is_deduction_guide(sema, declaring))
        add_deduction_guide(sema, declaring, written);
    else
        function = link_function(sema, declaring, written);
    if (function) {
        if (has_specifier(declaring, SPECIFIER_FRIEND)) add_friend(sema, function);
        if (declaring->signature.syntax && !function->function->state->body && !function->template)
            function->function->parameters = declaring->signature.parameters;
        if (written->values && written->values->alias) list_push(sema->arena, &sema->aliases, function);
        if (written->function->state->defaults.count && !function->is_pattern) note_unread(sema, function);
        settle_inline(sema, declaring, function, body);
        if (!function->is_pattern) apply_rule(sema, function_typed, function);
        if (body || written->function->is_defaulted)
            attach_definition(sema, declaring, function, written, body);
    }
    if (body) *parser = sema_parser(sema, skip_function_body(body));
    return body != NULL;
}
