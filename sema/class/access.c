// Access to members and bases ([class.access.base]).
#include "sema/class/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/statement/statement.h"

static bool is_friend_of(const Decl *record, const Decl *entity) {
    list_each(friend,
              class_state(record)->friends) if (friend == entity || friend == entity->template) return true;
    return false;
}

static bool is_friend_of_derived(const Sema *sema, const Decl *record, const Decl *entity) {
    const DeclList *hosts = entity ? map_get(&sema->derived_hosts, entity) : NULL;
    if (hosts) list_each(host, *hosts) if (class_derives_from(host, record)) return true;
    return false;
}

static bool grants_to(const Sema *sema, const Decl *user, const Decl *record, Access access) {
    for (const Decl *entity = user; entity; entity = entity->parent) {
        if (entity == record || is_friend_of(record, entity)) return true;
        if (access == ACCESS_PROTECTED &&
            ((entity->kind == DECL_RECORD && class_derives_from(entity, record)) ||
             is_friend_of_derived(sema, record, entity) ||
             is_friend_of_derived(sema, record, entity->template)))
            return true;
    }
    return false;
}

// The class in which the friend that is being read is written, or null (CWG 372).
static const Decl *class_around_friend(const Sema *sema) {
    Decl *owner = sema->context.owner;
    if (!owner || !is_function_like(owner) || !function_pattern(owner)->function->state->is_friend)
        return NULL;
    const Scope *scope = sema->context.scope;
    while (scope && scope->kind != SCOPE_CLASS) scope = scope->parent;
    return scope ? scope->owner : NULL;
}

// Whether the code being read may use a member that has this access in the class.
static bool grants(const Sema *sema, const Decl *record, Access access) {
    if (access == ACCESS_PUBLIC || access == ACCESS_NONE) return access == ACCESS_PUBLIC;
    return grants_to(sema, sema->context.owner, record, access) ||
           grants_to(sema, class_around_friend(sema), record, access);
}

// The most open access that the member has as a member of `record`.
static Access inherited_access(const Decl *record, const Decl *holder, Access access) {
    if (record == holder) return access;
    Access best = ACCESS_NONE;
    list_each(base, record->record->bases) {
        Access in_base = inherited_access(base.record, holder, access);
        Access here = in_base >= ACCESS_PRIVATE ? ACCESS_NONE : in_base > base.access ? in_base : base.access;
        if (here < best) best = here;
    }
    return best;
}

static bool is_accessible(const Sema *sema, const Decl *record, const Decl *holder, Access access) {
    if (grants(sema, record, inherited_access(record, holder, access))) return true;
    list_each(base, record->record->bases) {
        if (class_derives_from(base.record, holder) && grants(sema, record, base.access) &&
            is_accessible(sema, base.record, holder, access))
            return true;
    }
    return false;
}

bool member_is_accessible(Sema *sema, Decl *naming_class, Decl *holder, Access access) {
    if (sema->context.ignores_access || !naming_class || !holder) return true;
    return is_accessible(sema, class_derives_from(naming_class, holder) ? naming_class : holder, holder,
                         access);
}

bool base_is_accessible(Sema *sema, Decl *derived, Decl *base) {
    return member_is_accessible(sema, derived, base, ACCESS_PUBLIC);
}

bool check_access(Sema *sema, Decl *naming_class, Decl *holder, const Decl *member, Access access,
                  Location location) {
    if (member_is_accessible(sema, naming_class, holder, access)) return true;
    if (access == ACCESS_PUBLIC) {
        sema_error(sema, location, "'%D' is a member of '%Q', an inaccessible base of '%Q'", member, holder,
                   naming_class);
        return false;
    }
    const char *word = access == ACCESS_PRIVATE ? "private" : "protected";
    sema_error(sema, location, "'%D' is a %s member of '%Q'", member, word, holder);
    sema_note(sema, member->location, "declared %s here", word);
    return false;
}

bool check_lookup_access(Sema *sema, const Lookup *lookup, Location location) {
    if (!lookup->naming_class || !lookup->binding) return true;
    return check_access(sema, lookup->naming_class, lookup->scope->owner, lookup->decl,
                        lookup->binding->access, location);
}
