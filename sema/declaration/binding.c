// Giving a declaration its name in a scope.
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/lookup/lookup.h"

void report_conflict(Sema *sema, const Decl *later, const Decl *earlier, const char *format) {
    if (later->is_invalid || earlier->is_invalid) return;
    sema_error(sema, later->location, format, later);
    if (earlier->location) sema_note(sema, earlier->location, "previous declaration is here");
}

void reveal_binding(Binding *binding, const Token *position) {
    if (binding->is_hidden) binding->position = position;
    binding->is_hidden = false;
}

Binding *bind_member(Sema *sema, Scope *scope, Identifier *name, Decl *decl, const Token *position) {
    Binding *binding = scope_bind(sema, scope, name, decl, position);
    if (scope->kind == SCOPE_CLASS) binding->access = class_state(scope->owner)->access;
    return binding;
}

static bool may_coexist(const Sema *sema, const Decl *first, const Decl *second) {
    if (is_tag(first) == is_tag(second)) return false;
    const Decl *other = is_tag(first) ? second : first;
    if (other->kind == DECL_TYPEDEF) return !sema->dialect->cplusplus || first->type == second->type;
    return other->kind != DECL_NAMESPACE && (other->kind != DECL_TEMPLATE || is_function_like(other));
}

void bind_unique(Sema *sema, Scope *scope, Decl *decl, const Token *position) {
    if (scope->kind == SCOPE_PARAMETERS) {
        scope_add_slot(sema, scope, (Slot){.name = decl->name, .decl = decl});
        return;
    }
    for (const Binding *earlier = scope_bindings(sema, scope, decl->name); earlier; earlier = earlier->next) {
        if (earlier->decl == decl && !earlier->is_hidden) return;
        if (earlier->is_hidden || may_coexist(sema, earlier->decl, decl)) continue;
        report_conflict(sema, decl, earlier->decl,
                        earlier->decl->kind == decl->kind
                            ? "redefinition of '%D'"
                            : "redefinition of '%D' as a different kind of symbol");
        break;
    }
    bind_member(sema, scope, decl->name, decl, position);
}

void assign_discriminator(Sema *sema, Decl *decl, const void *key) {
    Map *counts = &sema->local_counts;
    Type shape = {.kind = TYPE_VALUE, .decl = decl->parent, .count = (int64_t)(uintptr_t)key};
    const Type *place = type_intern(sema->types, shape);
    uint64_t *count = map_get(counts, place);
    if (!count) map_put(sema->arena, counts, place, count = arena_new(sema->arena, uint64_t));
    decl->discriminator = (*count)++;
}
