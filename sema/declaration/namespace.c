// Namespaces, their aliases, using-directives and using-declarations.
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

static void add_directive(Sema *sema, Scope *scope, Scope *nominated, const Token *position) {
    Nominations *nominations = scope_nominations(sema, scope);
    list_each(known, nominations->directives) if (known.nominated == nominated) return;
    list_push(sema->arena, &nominations->directives, (Directive){nominated, position});
}

static Decl *open_namespace(Sema *sema, Scope *outer, const SyntaxName *name, bool is_inline,
                            const Token *position) {
    if (name && name->qualifier) outer = open_namespace(sema, outer, name->qualifier, false, position)->scope;
    Identifier *key = name ? name->identifier : intern(sema->unit, "(anonymous)");
    const Binding *earlier = name ? lookup_declared(sema, outer, key) : map_get(&outer->names, key);
    if (earlier && earlier->decl->kind == DECL_NAMESPACE) return earlier->decl;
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
    Decl *space = open_namespace(sema, saved.scope, syntax->name, syntax->is_inline, syntax->token);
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
    if (space)
        scope_bind(sema, declaring_scope(sema->context.scope), syntax->token->identifier, space,
                   syntax->token);
}

void walk_using_namespace(Sema *sema, const SyntaxDeclaration *syntax) {
    Decl *space = find_namespace(sema, syntax->name);
    if (space) add_directive(sema, declaring_scope(sema->context.scope), space->scope, syntax->token);
}

static void bind_used(Sema *sema, Scope *scope, Identifier *name, Decl *decl, const Token *position) {
    for (const Binding *known = map_get(&scope->names, name); known; known = known->next)
        if (known->decl == decl && !known->is_hidden) return;
    bind_member(sema, scope, name, decl, position)->is_using = true;
}

static bool inherits_constructors(Sema *sema, Decl *record, const SyntaxName *name) {
    Decl *base = record_of(open_qualifier(sema, name->qualifier).type ?: sema->invalid->type);
    if (!base || name->kind != NAME_PLAIN) return false;
    if (name->identifier != name->qualifier->identifier && name->identifier != base->name) return false;
    if (class_derives_from(record, base) && base != record)
        list_push(sema->arena, &class_state(record)->inherits_from, base);
    else
        sema_error(sema, name->token->location, "'%Q' is not a base of '%D'", base, record);
    return true;
}

void walk_used_name(Sema *sema, const SyntaxName *name) {
    Scope *scope = declaring_scope(sema->context.scope);
    if (scope->kind == SCOPE_CLASS && inherits_constructors(sema, scope->owner, name)) return;
    Lookup lookup = lookup_name(sema, name, LOOKUP_ORDINARY);
    Identifier *identifier = name_identifier(sema, name);
    if (!lookup.decl) {
        if (!lookup.failed) report_undeclared(sema, name, "use of undeclared identifier");
        return;
    }
    if (scope->kind == SCOPE_CLASS && lookup.naming_class &&
        !class_derives_from(scope->owner, lookup.naming_class)) {
        sema_error(sema, name->token->location, "'%Q' is not a base of '%D'", lookup.naming_class,
                   scope->owner);
        return;
    }
    if (!is_function_like(lookup.decl)) {
        bind_used(sema, scope, identifier, lookup.decl, name->token);
        return;
    }
    each_overload(binding, &lookup) bind_used(sema, scope, identifier, binding->decl, name->token);
    if (scope->kind == SCOPE_CLASS)
        list_push(sema->arena, &class_state(scope->owner)->using_names, identifier);
    Decl *hidden_tag = scope->kind == SCOPE_CLASS ? NULL : lookup_name(sema, name, LOOKUP_TAGS).decl;
    if (hidden_tag) bind_used(sema, scope, identifier, hidden_tag, name->token);
}

void walk_using(Sema *sema, const SyntaxDeclaration *syntax) {
    list_each(item, syntax->names) {
        Expansion expansion;
        if (!item.is_pack)
            walk_used_name(sema, item.name);
        else if (expansion_begin(sema, item.mentions, &expansion, item.name->token->location)) {
            for (uint32_t index = 0; index < expansion.count; index++) {
                expansion_enter(sema, &expansion, index);
                walk_used_name(sema, item.name);
                scope_pop(sema);
            }
        }
    }
}
