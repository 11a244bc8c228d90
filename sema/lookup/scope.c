// Making scopes, and binding names in them.
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

Scope *scope_new(Sema *sema, ScopeKind kind, Scope *parent, Decl *owner) {
    Scope *scope = arena_new(sema->scratch, Scope);
    *scope = (Scope){.kind = kind, .parent = parent, .owner = owner};
    scope->is_dependent = parent && parent->is_dependent;
    scope->in_template = kind == SCOPE_TEMPLATE || (parent && parent->in_template);
    return scope;
}

Scope *scope_push(Sema *sema, ScopeKind kind) {
    return sema->context.scope = scope_new(sema, kind, sema->context.scope, NULL);
}

void scope_pop(Sema *sema) { sema->context.scope = sema->context.scope->parent; }

Scope *complete_class_context(Sema *sema, Scope *scope) {
    Scope *context = scope_new(sema, SCOPE_EXPANSION, scope, NULL);
    context->sees_whole_class = true;
    return context;
}

static const void *signature_key(const Decl *function) {
    uintptr_t key = (uintptr_t)function->name;
    list_each(type, function->type->list) key = key * 31 + type->hash;
    return (const void *)(key | 1); // NOLINT(performance-no-int-to-ptr)
}

bool signature_is_new(Sema *sema, const Decl *function) {
    if (function->parent->kind == DECL_NAMESPACE) seek_name(sema, function->name);
    return !map_get(&sema->signatures, signature_key(function));
}

Binding *scope_bind(Sema *sema, Scope *scope, Identifier *name, Decl *decl, const Token *position) {
    if (decl->kind == DECL_FUNCTION && decl->type)
        map_put(sema->scratch, &sema->signatures, signature_key(decl), decl);
    Binding *binding = arena_new(sema->scratch, Binding);
    *binding = (Binding){.decl = decl, .next = scope_bindings(sema, scope, name), .access = decl->access};
    binding->position = position;
    map_put(sema->scratch, &scope->names, name, binding);
    return binding;
}

void scope_add_slot(Sema *sema, Scope *scope, Slot slot) {
    list_push(sema->scratch, &scope->slots, slot);
    if (slot.argument && slot.argument->is_dependent) scope->is_dependent = true;
}

Nominations *scope_nominations(Sema *sema, Scope *scope) {
    if (!scope->nominations) scope->nominations = arena_new(sema->scratch, Nominations);
    return scope->nominations;
}

Scope *declaring_scope(Scope *scope) {
    while (scope->kind > SCOPE_BLOCK || scope->kind == SCOPE_ENUM) scope = scope->parent;
    return scope;
}

Scope *enclosing_namespace(Scope *scope) {
    while (scope->kind != SCOPE_NAMESPACE) scope = scope->parent;
    return scope;
}

Scope *reparented(Sema *sema, const Scope *scope, Scope *parent) {
    Scope *copy = arena_copy(sema->scratch, scope, sizeof *scope);
    copy->parent = parent;
    copy->is_dependent |= parent->is_dependent;
    copy->in_template |= parent->in_template;
    return copy;
}

Scope *scope_within(Sema *sema, Scope *scope, Scope *target) {
    if (scope->kind == SCOPE_TEMPLATE)
        return reparented(sema, scope, scope_within(sema, scope->parent, target));
    if (scope->kind == SCOPE_NAMESPACE) return target;
    // [basic.lookup.unqual]/10: a friend's declarator sees its own class, then the one that befriends it.
    return target->kind == SCOPE_CLASS ? reparented(sema, target, scope) : scope;
}

bool is_function_like(const Decl *decl) {
    return decl->kind == DECL_FUNCTION ||
           (decl->kind == DECL_TEMPLATE && decl->pattern->kind == TEMPLATE_FUNCTION);
}

bool is_type_template(const Decl *decl) {
    return decl->kind == DECL_TEMPLATE && decl->pattern->kind != TEMPLATE_FUNCTION &&
           decl->pattern->kind != TEMPLATE_VARIABLE && decl->pattern->kind != TEMPLATE_CONCEPT;
}

bool is_tag(const Decl *decl) { return decl->kind == DECL_RECORD || decl->kind == DECL_ENUM; }
