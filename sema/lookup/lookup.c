// Unqualified, qualified and member lookup ([basic.lookup], [class.member.lookup]).
#include "sema/lookup/lookup.h"
#include "sema/class/class.h"

typedef struct Query {
    Sema *sema;
    Identifier *name;
    LookupKind kind;
    const Token *position;
} Query;

// The namespaces that using-directives have brought into view. Few lookups meet more than a handful.
typedef struct Nominated {
    LIST(Scope *) scopes;
    Scope *first[16];
} Nominated;

static bool precedes(const Token *declared, const Token *position) {
    return !position || declared <= position;
}

static bool is_visible(const Binding *binding, const Token *position) {
    return !binding->is_hidden && precedes(binding->position, position);
}

static bool is_wanted(const Query *query, const Decl *decl) {
    bool cplusplus = query->sema->dialect->cplusplus;
    if (decl->kind == DECL_LABEL) return false;
    switch (query->kind) {
    case LOOKUP_TAGS:
        return is_tag(decl) || (cplusplus && (decl->kind == DECL_TYPEDEF || is_type_template(decl)));
    case LOOKUP_TYPES:
        return is_tag(decl) || decl->kind == DECL_TYPEDEF || decl->kind == DECL_NAMESPACE ||
               is_type_template(decl);
    default: return cplusplus || !is_tag(decl);
    }
}

// [basic.scope.hiding]/2: any other name hides a class or an enum of the same scope.
static Binding *find_binding(const Query *query, const Scope *scope) {
    Binding *fallback = NULL;
    for (Binding *binding = scope_bindings(query->sema, scope, query->name); binding;
         binding = binding->next) {
        if (!is_visible(binding, query->position) || !is_wanted(query, binding->decl)) continue;
        if (is_tag(binding->decl) == (query->kind == LOOKUP_TAGS)) return binding;
        if (!fallback) fallback = binding;
    }
    return fallback;
}

static bool denotes_type(const Decl *decl) { return is_tag(decl) || decl->kind == DECL_TYPEDEF; }

static bool same_entity(const Decl *first, const Decl *second) {
    return first == second || (denotes_type(first) && denotes_type(second) && first->type == second->type);
}

static void merge_binding(const Query *query, Lookup *lookup, Binding *binding, Scope *scope) {
    if (!binding || binding == lookup->binding) return;
    if (!lookup->decl || (is_tag(lookup->decl) && !denotes_type(binding->decl))) {
        lookup->decl = binding->decl;
        lookup->binding = binding;
        lookup->scope = scope;
    } else if (is_function_like(lookup->decl) && is_function_like(binding->decl)) {
        list_push(query->sema->arena, &lookup->others, binding);
    } else if (!same_entity(lookup->decl, binding->decl) &&
               (denotes_type(lookup->decl) || !is_tag(binding->decl))) {
        lookup->rival = binding->decl;
    }
}

static void search_namespace(const Query *query, Scope *scope, Lookup *lookup) {
    merge_binding(query, lookup, find_binding(query, scope), scope);
    if (!scope->nominations) return;
    list_each(inner, scope->nominations->inline_namespaces) search_namespace(query, inner, lookup);
}

static void nominated_start(Nominated *nominated) {
    nominated->scopes.items = nominated->first;
    nominated->scopes.count = 0;
    nominated->scopes.capacity = ARRAY_LENGTH(nominated->first);
}

static bool nominate(const Query *query, Nominated *nominated, Scope *scope) {
    list_each(known, nominated->scopes) if (known == scope) return false;
    list_push(query->sema->arena, &nominated->scopes, scope);
    return true;
}

static void follow_directives(const Query *query, const Scope *scope, Nominated *nominated) {
    if (!scope->nominations) return;
    list_each(directive, scope->nominations->directives) {
        if (precedes(directive.position, query->position) && nominate(query, nominated, directive.nominated))
            follow_directives(query, directive.nominated, nominated);
    }
    list_each(inner, scope->nominations->inline_namespaces) follow_directives(query, inner, nominated);
}

// [namespace.qual]/2: directives count only where the namespace itself has nothing of that name.
static void search_qualified(const Query *query, Scope *scope, Lookup *lookup, Nominated *visited) {
    Lookup own = {0};
    search_namespace(query, scope, &own);
    if (own.decl) {
        merge_binding(query, lookup, own.binding, own.scope);
        list_each(binding, own.others) merge_binding(query, lookup, binding, own.scope);
        if (own.rival) lookup->rival = own.rival;
        return;
    }
    if (!scope->nominations) return;
    list_each(directive, scope->nominations->directives) {
        if (precedes(directive.position, query->position) && nominate(query, visited, directive.nominated))
            search_qualified(query, directive.nominated, lookup, visited);
    }
    list_each(inner, scope->nominations->inline_namespaces) search_qualified(query, inner, lookup, visited);
}

// [temp.local]/4: the injected names of several specialisations agree as the name of their template.
static bool same_injected_template(const Decl *first, const Decl *second) {
    return first->kind == DECL_RECORD && first->template && first->template == second->template;
}

static void merge_from_base(Lookup *lookup, const Lookup *found) {
    if (!found->decl) return;
    if (lookup->decl && is_virtual_base(lookup->scope->owner, found->scope->owner)) return;
    if (!lookup->decl || is_virtual_base(found->scope->owner, lookup->scope->owner))
        *lookup = *found;
    else if (!same_entity(lookup->decl, found->decl) && !same_injected_template(lookup->decl, found->decl))
        lookup->rival = found->decl;
}

static Lookup search_class(const Query *query, Decl *record, bool skips_dependent_bases) {
    Lookup lookup = {0};
    if (!record->scope) return lookup;
    merge_binding(query, &lookup, find_binding(query, record->scope), record->scope);
    if (lookup.decl) lookup.position = query->position;
    if (lookup.decl || query->name == query->sema->names.constructor) return lookup;
    Query anywhere = {query->sema, query->name, query->kind, NULL};
    list_each(base, record->record->bases) {
        if (base.is_dependent && skips_dependent_bases) continue;
        Lookup found = search_class(&anywhere, base.record, false);
        merge_from_base(&lookup, &found);
    }
    return lookup;
}

static Lookup lookup_member(const Query *query, Decl *record, bool is_unqualified) {
    if (!record->is_pattern) declare_implicit_members(query->sema, record, query->name);
    Lookup lookup = search_class(query, record, is_unqualified);
    lookup.naming_class = record;
    return lookup;
}

static void search_slots(const Query *query, Scope *scope, Lookup *lookup) {
    if (scope->kind == SCOPE_EXPANSION && query->kind == LOOKUP_PACKS) return;
    for (uint32_t index = 0; index < scope->slots.count && !lookup->slot; index++) {
        const Slot *slot = &scope->slots.items[index];
        if (slot->name != query->name) continue;
        bool wants_type = query->kind == LOOKUP_TYPES || query->kind == LOOKUP_TAGS;
        if (slot->decl ? is_wanted(query, slot->decl) : !wants_type || slot->kind != PARAMETER_VALUE)
            *lookup = (Lookup){.decl = slot->decl, .slot = slot, .scope = scope};
    }
}

static bool encloses(const Scope *outer, const Scope *scope) {
    while (scope && scope != outer) scope = scope->parent;
    return scope != NULL;
}

// [namespace.udir]/2: nominated names appear in the nearest namespace that encloses both ends.
static void search_open_namespace(const Query *query, Scope *scope, const Nominated *nominated,
                                  Lookup *lookup) {
    search_namespace(query, scope, lookup);
    list_each(other, nominated->scopes) {
        if (other != scope && encloses(scope, other)) search_namespace(query, other, lookup);
    }
}

// Changes the lookup, which is empty, only if it finds something.
static void search_scope(const Query *query, Scope *scope, Nominated *nominated, Lookup *lookup) {
    if (scope->nominations) follow_directives(query, scope, nominated);
    switch (scope->kind) {
    case SCOPE_NAMESPACE: search_open_namespace(query, scope, nominated, lookup); break;
    case SCOPE_CLASS:
        if (query->sema->dialect->cplusplus) *lookup = lookup_member(query, scope->owner, true);
        if (!lookup->decl) lookup->naming_class = NULL;
        break;
    case SCOPE_ENUM:
    case SCOPE_BLOCK: merge_binding(query, lookup, find_binding(query, scope), scope); break;
    default: search_slots(query, scope, lookup);
    }
}

Lookup lookup_unqualified(Sema *sema, Identifier *name, LookupKind kind, const Token *position) {
    Query query = {sema, name, kind, position};
    Nominated nominated;
    nominated_start(&nominated);
    Lookup lookup = {0};
    bool sees_whole_class = false;
    for (Scope *scope = sema->context.scope; scope; scope = scope->parent) {
        sees_whole_class |= scope->sees_whole_class || scope->kind == SCOPE_BLOCK;
        query.position = scope->kind == SCOPE_CLASS && sees_whole_class ? NULL : position;
        search_scope(&query, scope, &nominated, &lookup);
        if (!lookup_found(&lookup)) continue;
        if (scope->kind != SCOPE_CLASS) lookup.position = position;
        break;
    }
    return lookup;
}

Lookup lookup_in_dependent_bases(Sema *sema, Identifier *name, LookupKind kind) {
    Query query = {sema, name, kind, NULL};
    for (const Scope *scope = sema->context.scope; scope->in_template; scope = scope->parent) {
        Lookup lookup = scope->kind == SCOPE_CLASS ? lookup_member(&query, scope->owner, false) : (Lookup){0};
        if (lookup.decl) return lookup;
    }
    return (Lookup){0};
}

Lookup lookup_in(Sema *sema, Scope *scope, Identifier *name, LookupKind kind, const Token *position) {
    // A template may name a type that is defined after it.
    if (scope->kind != SCOPE_NAMESPACE) position = NULL;
    Query query = {sema, name, kind, position};
    if (scope->kind == SCOPE_CLASS) return lookup_member(&query, scope->owner, false);
    Lookup lookup = {.position = position};
    Nominated visited;
    nominated_start(&visited);
    search_qualified(&query, scope, &lookup, &visited);
    return lookup;
}

Binding *lookup_declared(Sema *sema, Scope *scope, Identifier *name) {
    if (scope->kind == SCOPE_CLASS) declare_implicit_members(sema, scope->owner, name);
    Binding *binding = scope_bindings(sema, scope, name);
    if (binding || !scope->nominations) return binding;
    list_each(inner, scope->nominations->inline_namespaces) {
        if ((binding = lookup_declared(sema, inner, name))) return binding;
    }
    return NULL;
}

Decl *lookup_std(Sema *sema, const char *name) {
    Decl *std = lookup_in(sema, sema->global->scope, sema->names.std, LOOKUP_TYPES, NULL).decl;
    if (!std || std->kind != DECL_NAMESPACE) return NULL;
    return lookup_in(sema, std->scope, intern(sema->unit, name), LOOKUP_ORDINARY, NULL).decl;
}

Binding *next_overload(OverloadCursor *cursor) {
    const Lookup *lookup = cursor->lookup;
    Binding *binding = cursor->binding ? cursor->binding->next : NULL;
    for (;;) {
        for (; binding; binding = binding->next)
            if (is_visible(binding, lookup->position) && is_function_like(binding->decl))
                return cursor->binding = binding;
        if (cursor->chain > lookup->others.count) return NULL;
        binding = cursor->chain ? lookup->others.items[cursor->chain - 1] : lookup->binding;
        cursor->chain++;
    }
}
