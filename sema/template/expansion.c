// Pack expansions ([temp.variadic]).
#include "sema/binding/binding.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

static const Slot *find_pack(const Scope *scope, const Identifier *name) {
    for (; scope->in_template; scope = scope->parent) {
        if (scope->kind <= SCOPE_BLOCK && map_get(&scope->names, name)) return NULL;
        if (scope->kind != SCOPE_PARAMETERS && scope->kind != SCOPE_TEMPLATE) continue;
        for (const Slot *slot = scope->slots.items; slot < scope->slots.items + scope->slots.count; slot++)
            if (slot->name == name) return slot->is_pack ? slot : NULL;
    }
    return NULL;
}

Expr *unexpanded_pack(Sema *sema, const Token *name) {
    if (note_unexpanded_pack(sema, name)) return expr_invalid(sema);
    return expr_error(sema, name->location, "parameter pack '%I' must be expanded", name->identifier);
}

static uint32_t pack_length(const Slot *pack) {
    return pack->decl ? pack->decl->pack.count : pack->argument->list.count;
}

static bool element_is_open(const Slot *pack, uint32_t index) {
    const Type *type = pack->decl ? pack->decl->pack.items[index]->type : pack->argument->list.items[index];
    return type->kind == TYPE_EXPANSION;
}

static bool pack_is_open(const Slot *pack) {
    for (uint32_t index = 0; index < pack_length(pack); index++)
        if (element_is_open(pack, index)) return true;
    return false;
}

static bool packs_line_up(const Slot *first, const Slot *second) {
    if (pack_length(first) != pack_length(second)) return false;
    for (uint32_t index = 0; index < pack_length(first); index++)
        if (element_is_open(first, index) != element_is_open(second, index)) return false;
    return true;
}

static bool add_pack(Sema *sema, Expansion *expansion, Identifier *name, Location location) {
    const Slot *pack = find_pack(sema->context.scope, name);
    if (!pack) return true;
    list_each(known, expansion->packs) if (known.name == name) return true;
    if (expansion->packs.count && !packs_line_up(&expansion->packs.items[0], pack)) {

        const Slot *first = &expansion->packs.items[0];
        expansion->is_unresolved |= pack_is_open(first) || pack_is_open(pack);
        if (!expansion->is_unresolved) {
            sema_error(sema, location, "packs '%I' and '%I' have different lengths (%d and %d)", first->name,
                       name, (int)pack_length(first), (int)pack_length(pack));
            return false;
        }
    }
    list_push(sema->arena, &expansion->packs, *pack);
    return true;
}

bool expansion_find(Sema *sema, MentionList mentions, Identifier *extra, Expansion *expansion,
                    Location location) {
    *expansion = (Expansion){0};
    if (extra && !add_pack(sema, expansion, extra, location)) return false;
    list_each(mention, mentions) {
        if (!mention.is_body && !add_pack(sema, expansion, mention.token->identifier, location)) return false;
        // The binding pass has yet to read the body.
        expansion->is_unresolved |= mention.is_body && sema->context.is_binding;
        TokenList names = mention.is_body && !sema->context.is_binding
                              ? body_facts(sema, mention.token)->packs
                              : (TokenList){0};
        list_each(name, names) if (!add_pack(sema, expansion, name->identifier, location)) return false;
    }
    if (expansion->packs.count) sema->dependence |= DEPENDS_ON_TYPE;
    if (expansion->packs.count) expansion->count = pack_length(&expansion->packs.items[0]);
    if (expansion->is_unresolved) expansion->count = 1;
    return true;
}

bool expansion_begin(Sema *sema, MentionList mentions, Expansion *expansion, Location location) {
    if (!expansion_find(sema, mentions, NULL, expansion, location)) return false;
    if (expansion->packs.count || expansion->is_unresolved) return true;
    sema_error(sema, location, "pack expansion contains no unexpanded parameter packs");
    return false;
}

// Stands for any element of a pack that is expanded along with one of unknown length. Nothing is deduced from
// it.
static Slot any_element(Sema *sema, Slot pack) {
    TypeList elements = {0};
    if (pack.decl)
        list_each(parameter, pack.decl->pack) list_push(sema->arena, &elements, parameter->type);
    else
        elements = pack.argument->list;
    Type shape = {.kind = TYPE_PARAMETER, .count = -1, .other = type_pack(sema->types, elements)};
    return (Slot){.name = pack.name,
                  .argument = type_intern(sema->types, shape),
                  .kind = pack.decl ? PARAMETER_VALUE : pack.kind};
}

static Slot element_of(Slot pack, uint32_t index) {
    Slot element = {.name = pack.name, .kind = pack.kind};
    if (pack.decl)
        element.decl = pack.decl->pack.items[index];
    else
        element.argument = pack.argument->list.items[index];
    if (element.argument && element.argument->kind == TYPE_EXPANSION)
        element.argument = element.argument->base;
    return element;
}

bool expansion_enter(Sema *sema, const Expansion *expansion, uint32_t index) {
    Scope *scope = scope_push(sema, SCOPE_EXPANSION);
    list_each(pack, expansion->packs) {
        bool is_known = !expansion->is_unresolved || (pack_length(&pack) == 1 && element_is_open(&pack, 0));
        scope_add_slot(sema, scope, is_known ? element_of(pack, index) : any_element(sema, pack));
    }
    return expansion->is_unresolved || element_is_open(&expansion->packs.items[0], index);
}
