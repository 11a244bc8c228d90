// Namespaces, their aliases, using-directives and using-declarations.
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

static void add_directive(Sema *sema, Scope *scope, Scope *nominated, const Token *position) {
    Nominations *nominations = scope_nominations(sema, scope);
    list_each(known, nominations->directives) if (known.nominated == nominated) return;
    list_push(sema->arena, &nominations->directives, (Directive){nominated, position});
}

static Decl *open_namespace(Sema *sema, Scope *outer, const SyntaxName *name, bool is_inline,
                            const Token *position) {
    if (name && name->qualifier)
        outer = open_namespace(sema, outer, name->qualifier, name->qualifier->is_inline, position)->scope;
    Identifier *key = name ? name->identifier : intern(sema->unit, "(anonymous)");
    const Binding *earlier = name ? lookup_declared(sema, outer, key) : scope_bindings(sema, outer, key);
    if (earlier && earlier->decl->kind == DECL_NAMESPACE) {
        bool is_alias = name && earlier->decl->name != key;
        if ((is_alias || (is_inline && !earlier->decl->is_inline)) && is_held_to_rules(sema, position))
            sema_error(
                sema, position->location,
                is_alias ? "the alias '%I' cannot be opened" : "namespace '%I' was not inline at first", key);
        return earlier->decl;
    }
    Decl *space =
        decl_new(sema, DECL_NAMESPACE, name ? key : NULL, NULL, (name ? name->token : position)->location);
    space->parent = outer->owner;
    space->is_inline = is_inline;
    space->scope = scope_new(sema, SCOPE_NAMESPACE, outer, space);
    if (name)
        bind_unique(sema, outer, space, position);
    else
        scope_bind(sema, outer, key, space, position);
    if (is_inline)
        list_push(sema->arena, &scope_nominations(sema, outer)->inline_namespaces, space->scope);
    else if (!name)
        add_directive(sema, outer, space->scope, position);
    return space;
}

void walk_namespace(Sema *sema, const SyntaxDeclaration *syntax) {
    if (sema->context.scope->kind != SCOPE_NAMESPACE) {
        sema_error(sema, syntax->token->location, "a namespace can only be defined in a namespace");
        return;
    }
    Context saved = sema->context;
    Decl *space =
        open_namespace(sema, saved.scope, syntax->name,
                       syntax->is_inline || (syntax->name && syntax->name->is_inline), syntax->token);
    if (!space->values) apply_attributes(sema, space, syntax->attributes);
    sema->context.scope = space->scope;
    sema->context.owner = space;
    walk_declarations(sema, syntax->body + 1, syntax->body + syntax->body->partner, IN_NAMESPACE);
    sema->context = saved;
}

static Decl *find_namespace(Sema *sema, const SyntaxName *name) {
    Lookup lookup = lookup_name(sema, name, LOOKUP_TYPES);
    if (lookup.decl && lookup.decl->kind == DECL_NAMESPACE) return lookup.decl;
    // g++ knows std before any header has declared it.
    if (!lookup_found(&lookup) && !name->qualifier && name->identifier == sema->names.std)
        return open_namespace(sema, sema->global->scope, name, false, name->token);
    if (!lookup.failed) sema_error(sema, name->token->location, "'%I' is not a namespace", name->identifier);
    return NULL;
}

void walk_namespace_alias(Sema *sema, const SyntaxDeclaration *syntax) {
    Decl *space = find_namespace(sema, syntax->name);
    Scope *scope = declaring_scope(sema->context.scope);
    const Binding *earlier = scope_bindings(sema, scope, syntax->token->identifier);
    if (space && earlier && earlier->decl != space && !earlier->is_hidden)
        sema_error(sema, syntax->token->location, "redefinition of '%I'", syntax->token->identifier);
    if (space) scope_bind(sema, scope, syntax->token->identifier, space, syntax->token);
}

void walk_using_namespace(Sema *sema, const SyntaxDeclaration *syntax) {
    Decl *space = find_namespace(sema, syntax->name);
    if (space) add_directive(sema, declaring_scope(sema->context.scope), space->scope, syntax->token);
}

static void bind_used(Sema *sema, Scope *scope, const SyntaxName *syntax, Decl *decl) {
    Identifier *name = name_identifier(sema, syntax);
    const Token *position = syntax->token;
    review_using(sema, scope, decl, syntax);
    for (const Binding *known = scope_bindings(sema, scope, name); known; known = known->next)
        if (known->decl == decl && !known->is_hidden) return;
    bind_member(sema, scope, name, decl, position)->is_using = true;
}

static bool inherits_constructors(Sema *sema, Decl *record, const SyntaxName *name) {
    Decl *base = record_of(open_qualifier(sema, name->qualifier).type ?: sema->invalid->type);
    if (!base || name->kind != NAME_PLAIN) return false;
    if (name->identifier != name->qualifier->identifier && name->identifier != base->name) return false;
    if (record->is_pattern) return true;
    bool is_direct = false;
    list_each(direct, record->record->bases) is_direct |= direct.record == base;
    if (is_direct)
        list_push(sema->arena, &class_state(record)->inherits_from, base);
    else
        sema_error(sema, name->token->location, "'%Q' is not a direct base of '%D'", base, record);
    return true;
}

// It stands for whatever the dependent class has of that name, unless that is its constructors.
static void bind_unknown(Sema *sema, Scope *scope, const SyntaxName *name, Type *qualifier, bool is_type) {
    const Decl *template = qualifier->kind == TYPE_SPECIALIZATION ? qualifier->base->decl : NULL;
    if (name->identifier &&
        (name->identifier == name->qualifier->identifier || (template && template->name == name->identifier)))
        return;
    Identifier *identifier = name_identifier(sema, name);
    Type *type = type_intern(sema->types, (Type){.kind = TYPE_MEMBER, .base = qualifier, .name = identifier});
    Decl *decl =
        decl_new(sema, is_type ? DECL_TYPEDEF : DECL_VARIABLE, identifier, type, name->token->location);
    decl->is_pattern = decl->is_invalid = true;
    bind_used(sema, scope, name, decl);
}

void walk_using_enum(Sema *sema, const SyntaxDeclaration *syntax) {
    const Token *token = syntax->name->token;
    Type *type = resolve_type_name(sema, syntax->name, LOOKUP_TYPES);
    if (type->kind == TYPE_ENUM && !type->decl->scope)
        read_outside_definitions(sema, type->decl, token->location);
    if (type->kind == TYPE_ENUM && type->decl->scope)
        list_each(enumerator, type->decl->enumeration.enumerators)
            bind_unique(sema, declaring_scope(sema->context.scope), enumerator, token);
    else if (type->kind != TYPE_ERROR)
        sema_error(sema, token->location, "'using enum' needs a defined enumeration, not '%T'", type);
}

// [namespace.udecl]/3, 7. An enumerator may be named from anywhere.
static bool check_used(Sema *sema, const Scope *scope, const Lookup *lookup, const SyntaxName *name) {
    Location location = name->token->location;
    bool is_free =
        lookup->decl->kind == DECL_ENUMERATOR && (is_cplusplus20(sema->dialect) || !lookup->naming_class);
    if (lookup->decl->kind == DECL_NAMESPACE)
        sema_error(sema, location, "a using declaration cannot name a namespace");
    else if (is_free || (scope->kind == SCOPE_CLASS && scope->owner->is_pattern))
        return true;
    else if ((scope->kind == SCOPE_CLASS) != (lookup->naming_class != NULL))
        sema_error(sema, location,
                   "a using declaration must name a class's member exactly when it is in a class");
    else if (lookup->naming_class && (lookup->naming_class == scope->owner ||
                                      !class_derives_from(scope->owner, lookup->naming_class)))
        sema_error(sema, location, "'%Q' is not a base of '%D'", lookup->naming_class, scope->owner);
    else
        return is_function_like(lookup->decl) || check_lookup_access(sema, lookup, location);
    return false;
}

void walk_used_name(Sema *sema, const SyntaxName *name, bool has_typename) {
    Scope *scope = declaring_scope(sema->context.scope);
    if (scope->kind == SCOPE_CLASS && inherits_constructors(sema, scope->owner, name)) return;
    Lookup lookup = lookup_name(sema, name, LOOKUP_ORDINARY);
    Identifier *identifier = name_identifier(sema, name);
    if (lookup.dependent_qualifier) {
        bind_unknown(sema, scope, name, lookup.dependent_qualifier, has_typename);
        return;
    }
    if (!lookup.decl) {
        if (!lookup.failed) report_undeclared(sema, name, "use of undeclared identifier");
        return;
    }
    if (!check_used(sema, scope, &lookup, name)) return;
    if (!is_function_like(lookup.decl)) {
        bind_used(sema, scope, name, lookup.decl);
        return;
    }
    each_overload(binding, &lookup) bind_used(sema, scope, name, binding->decl);
    if (scope->kind == SCOPE_CLASS)
        list_push(sema->arena, &class_state(scope->owner)->using_names, identifier);
    Decl *hidden_tag = scope->kind == SCOPE_CLASS ? NULL : lookup_name(sema, name, LOOKUP_TAGS).decl;
    if (hidden_tag) bind_used(sema, scope, name, hidden_tag);
}

void walk_using(Sema *sema, const SyntaxDeclaration *syntax) {
    list_each(item, syntax->names) {
        Expansion expansion;
        if (!item.is_pack)
            walk_used_name(sema, item.name, item.has_typename);
        else if (expansion_begin(sema, item.mentions, &expansion, item.name->token->location)) {
            for (uint32_t index = 0; index < expansion.count; index++) {
                expansion_enter(sema, &expansion, index);
                walk_used_name(sema, item.name, item.has_typename);
                scope_pop(sema);
            }
        }
    }
}
