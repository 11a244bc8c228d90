// Declarations of variables: their storage, their linkage, and how they meet earlier declarations.
#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

static Storage storage_of(const Declaring *declaring) {
    if (has_specifier(declaring, SPECIFIER_THREAD_LOCAL)) return STORAGE_THREAD;
    bool is_automatic =
        declaring->place == IN_BLOCK && !has_specifier(declaring, SPECIFIER_STATIC | SPECIFIER_EXTERN);
    return is_automatic ? STORAGE_AUTOMATIC : STORAGE_STATIC;
}

static bool is_internal_constant(const Sema *sema, const Declaring *declaring, const Decl *variable) {
    return sema->dialect->cplusplus && (variable->type->qualifiers & QUALIFIER_CV) == QUALIFIER_CONST &&
           !variable->is_inline && !has_specifier(declaring, SPECIFIER_EXTERN) &&
           !declaring->templating.is_specialization;
}

Decl *variable_of(Sema *sema, const Declaring *declaring) {
    Decl *variable = declared_entity(sema, declaring, DECL_VARIABLE);
    bool is_extern = has_specifier(declaring, SPECIFIER_EXTERN);
    variable->variable.storage = storage_of(declaring);
    if (variable->is_constexpr) variable->type = type_qualified(sema->types, variable->type, QUALIFIER_CONST);
    if (is_extern && declaring->place == IN_BLOCK)
        variable->parent = enclosing_namespace(sema->context.scope)->owner;
    if (variable->parent->kind == DECL_RECORD)
        variable->is_inline |= variable->is_constexpr && declaring->place == IN_CLASS;
    if (variable->parent->kind == DECL_NAMESPACE) {
        variable->is_static =
            has_specifier(declaring, SPECIFIER_STATIC) || is_internal_constant(sema, declaring, variable);
        variable->is_extern_c =
            !sema->dialect->cplusplus || (sema->context.is_extern_c && !variable->is_static);
    }
    apply_rule(sema, declared, variable, &declaring->specifiers);
    if (variable->parent->kind == DECL_FUNCTION && variable->variable.storage != STORAGE_AUTOMATIC)
        assign_discriminator(sema, variable, variable->name);
    return variable;
}

static bool same_but_for_length(Sema *sema, Type *first, Type *second) {
    if (types_compatible(sema, first, second)) return true;
    return first->kind == TYPE_ARRAY && second->kind == TYPE_ARRAY && first->base == second->base &&
           (first->count == ARRAY_UNBOUNDED || second->count == ARRAY_UNBOUNDED);
}

static void merge_variable(Sema *sema, const Declaring *declaring, Decl *earlier, Decl *later) {
    if (find_placeholder(later->type) || find_placeholder(earlier->type)) later->type = earlier->type;
    if (earlier->is_constexpr) later->type = type_qualified(sema->types, later->type, QUALIFIER_CONST);
    if (same_but_for_length(sema, earlier->type, later->type))
        earlier->type = composite_type(sema, earlier->type, later->type);
    else
        report_conflict(sema, later, earlier, "redeclaration of '%D' with a different type");
    if (has_specifier(declaring, SPECIFIER_STATIC) && !earlier->is_static &&
        earlier->parent->kind == DECL_NAMESPACE)
        report_conflict(sema, later, earlier, "static declaration of '%D' follows non-static declaration");
    if (later->is_extern_c && !earlier->is_extern_c && declaring->place == IN_NAMESPACE &&
        is_held_to_rules(sema, declaring->start) && !earlier->is_static)
        report_conflict(sema, later, earlier, "'%D' is redeclared with C linkage");
    merge_attributes(sema, earlier, later);
    if (later->variable.space) earlier->variable.space = later->variable.space;
    earlier->is_inline |= later->is_inline;
    earlier->is_constexpr |= later->is_constexpr;
}

static Binding *earlier_binding(Sema *sema, Scope *scope, const Decl *variable, bool is_qualified) {
    Binding *binding = is_qualified ? lookup_declared(sema, scope, variable->name)
                                    : scope_bindings(sema, scope, variable->name);
    while (binding && (binding->decl->kind != DECL_VARIABLE || binding->is_using)) binding = binding->next;
    return binding;
}

// NVIDIA's headers only declare a built-in constant such as warpSize, so a program may define it.
static bool supersedes_builtin(const Declaring *declaring, const Decl *earlier, const Decl *later) {
    return earlier->attributes & ATTRIBUTE_DEVICE_BUILTIN && earlier->variable.value &&
           earlier->type == later->type && declaring->place != IN_BLOCK &&
           parser_peek(declaring->parser) != TOKEN_SEMICOLON;
}

// Returns the one Decl of the entity, having made it visible.
static Decl *link_variable(Sema *sema, const Declaring *declaring, Decl *variable) {
    const Token *position = declaring->declarator.token;
    Scope *home = variable->parent->scope;
    Binding *binding = earlier_binding(sema, home, variable, declaring->home);
    Decl *earlier = binding                 ? binding->decl
                    : variable->is_extern_c ? map_get(&sema->c_symbols, variable->name)
                                            : NULL;
    if (earlier && earlier->kind != DECL_VARIABLE) earlier = NULL;
    if (binding && supersedes_builtin(declaring, earlier, variable)) return binding->decl = variable;
    if (!earlier && declaring->home) report_unmatched(sema, variable, home);
    if (earlier)
        merge_variable(sema, declaring, earlier, variable);
    else if (variable->is_extern_c)
        map_put(sema->arena, &sema->c_symbols, variable->name, variable);
    Decl *entity = earlier ? earlier : variable;
    if (declaring->place == IN_BLOCK) {
        if (!binding) scope_bind(sema, home, entity->name, entity, position)->is_hidden = true;
        bind_unique(sema, declaring_scope(sema->context.scope), entity, position);
    } else if (binding) {
        reveal_binding(binding, position);
    } else if (!declaring->home) {
        bind_unique(sema, home, entity, position);
    }
    return entity;
}

static Decl *specialized_variable(Sema *sema, Declaring *declaring, Decl *written) {
    Decl *variable = find_specialized_variable(sema, declaring);
    if (!variable) return written;
    if (variable->instantiation && (variable->variable.is_defined || variable->variable.value))
        sema_error(sema, written->location, "explicit specialization of '%Q' after instantiation", variable);
    variable->instantiation = INSTANTIATION_NONE;
    variable->variable.deferred = NULL;
    variable->type = written->type;
    variable->is_constexpr = written->is_constexpr;
    variable->is_inline =
        written->is_inline || (variable->template && (written->type->qualifiers & QUALIFIER_CONST));
    merge_attributes(sema, variable, written);
    return variable;
}

// A pattern declares nothing outside itself.
static Decl *bind_pattern_variable(Sema *sema, const Declaring *declaring, Decl *variable) {
    Scope *scope = declaring_scope(sema->context.scope);
    match_pattern_member(sema, declaring, variable);
    if (declaring->place != IN_BLOCK) return variable;
    if (has_specifier(declaring, SPECIFIER_EXTERN))
        scope_bind(sema, scope, variable->name, variable, declaring->declarator.token);
    else
        bind_unique(sema, scope, variable, declaring->declarator.token);
    return variable;
}

static Decl *bind_variable(Sema *sema, Declaring *declaring) {
    Decl *variable = variable_of(sema, declaring);
    if (!variable->name) return variable;
    review_variable(sema, declaring, variable);
    if (declaring->templating.is_specialization) return specialized_variable(sema, declaring, variable);
    if (variable->is_pattern && declaring->place != IN_CLASS)
        return bind_pattern_variable(sema, declaring, variable);
    bool is_dynamic_shared = declaring->place == IN_BLOCK && variable->variable.space == SPACE_SHARED &&
                             has_specifier(declaring, SPECIFIER_EXTERN);
    // Each `extern __shared__` array is a view of the same memory, so they need not agree.
    if (is_dynamic_shared) variable->parent = scope_entity(sema);
    if (variable->parent->kind != DECL_FUNCTION && declaring->place != IN_CLASS)
        return link_variable(sema, declaring, variable);
    bind_unique(sema, declaring_scope(sema->context.scope), variable, declaring->declarator.token);
    if (declaring->place == IN_CLASS)
        list_push(sema->arena, &class_state(variable->parent)->members, variable);
    return variable;
}

static bool has_initializer(const Sema *sema, const Parser *parser) {
    TokenKind next = parser_peek(parser);
    return next == TOKEN_ASSIGN ||
           (sema->dialect->cplusplus && (next == TOKEN_LEFT_PAREN || next == TOKEN_LEFT_BRACE));
}

static void skip_variable_initializer(Sema *sema, Parser *parser) {
    *parser = sema_parser(sema, skip_initializer(parser->token + (parser->token->kind == TOKEN_ASSIGN)));
}

// [temp.inst]/3: a static member's initialiser waits, unless the member's type needs it.
static void declare_static_member(Sema *sema, Parser *parser, Decl *variable) {
    bool is_initialized = has_initializer(sema, parser);
    if (is_initialized && !variable->is_inline && !(variable->type->qualifiers & QUALIFIER_CONST) &&
        !is_dependent_decl(variable) && !variable->is_invalid)
        sema_error(sema, variable->location,
                   "non-const static data member '%D' must be initialized out of line", variable);
    if (!is_initialized && !variable->is_inline) return;
    if (!variable->instantiation) {
        walk_initializer(sema, parser, variable, variable->is_inline);
        return;
    }
    variable->variable.deferred = deferred_new(sema, parser->token);
    variable->dependence |= DEPENDS_ON_VALUE;
    if (is_initialized) skip_variable_initializer(sema, parser);
}

static void define_outside_class(Sema *sema, const Declaring *declaring, Decl *variable) {
    Parser *parser = declaring->parser;
    Variable *facts = &variable->variable;
    // What a pattern's member lacks here, its declaration in the class may have.
    if (variable->is_pattern && declaring->home && !has_initializer(sema, parser)) return;
    bool is_initialized = has_initializer(sema, parser);
    if (facts->deferred) define_deferred_variable(sema, variable, variable->location);
    bool is_redundant = declaring->home && variable->is_inline && !is_initialized;
    if (is_redundant) return;
    if (facts->is_defined && (sema->dialect->cplusplus || (is_initialized && facts->initializer))) {
        sema_error(sema, declaring->declarator.token->location, "redefinition of '%D'", variable);
        sema_note(sema, variable->location, "previous definition is here");
        if (is_initialized) skip_variable_initializer(sema, parser);
        return;
    }
    variable->location = declaring->declarator.token->location;
    // C17 6.9.2: a tentative definition is finished with the unit.
    bool is_tentative = !sema->dialect->cplusplus && declaring->place == IN_NAMESPACE;
    if (!is_initialized && (is_tentative || facts->initializer)) {
        note_definition(sema, variable);
        return;
    }
    Context saved = sema->context;
    if (declaring->home) sema->context.scope = scope_within(sema, saved.scope, declaring->home);
    if (declaring->home) sema->context.owner = declaring->home->owner;
    walk_initializer(sema, parser, variable, true);
    sema->context = saved;
}

Decl *declare_variable(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    Decl *variable = bind_variable(sema, declaring);
    if (variable->values && variable->values->alias) list_push(sema->arena, &sema->aliases, variable);
    bool only_declares =
        has_specifier(declaring, SPECIFIER_EXTERN) || declaring->templating.is_specialization;
    if (declaring->templating.is_replay && !variable->instantiation) {
        skip_variable_initializer(sema, parser);
    } else if (declaring->place == IN_CLASS && !declaring->templating.is_specialization) {
        declare_static_member(sema, parser, variable);
    } else if (has_initializer(sema, parser) || !only_declares) {
        if (only_declares && declaring->place == IN_BLOCK)
            sema_error(sema, variable->location, "the 'extern' variable '%D' cannot have an initializer here",
                       variable);
        define_outside_class(sema, declaring, variable);
    }
    return variable;
}

void declare_anonymous_variable(Sema *sema, Declaring *declaring) {
    Decl *record = declaring->specified->decl;
    declaring->declarator = (SyntaxDeclarator){.token = declaring->specifiers.tag->keyword};
    declaring->type = declaring->specified;
    Decl *variable = variable_of(sema, declaring);
    record->record->is_anonymous = true;
    class_state(record)->holder = variable;
    define_variable(sema, variable, INITIALIZER_NONE, (ExprList){0});
    bind_anonymous_fields(sema, declaring_scope(sema->context.scope), record, declaring->declarator.token);
}
