// Specifiers that begin with struct, class or union: finding, declaring and defining what they name.
#include "sema/class/class.h"
#include "sema/declaration/parts.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

Scope *tag_scope(Sema *sema, bool is_declared_here) {
    Scope *scope = sema->context.scope;
    if (sema->dialect->cplusplus && is_declared_here) return declaring_scope(scope);
    // C17 6.2.1/4 ends a tag's scope with the prototype, and [basic.scope.pdecl]/7 doesn't.
    while (scope->kind != SCOPE_NAMESPACE && scope->kind != SCOPE_BLOCK &&
           (scope->kind != SCOPE_PARAMETERS || sema->dialect->cplusplus))
        scope = scope->parent;
    return scope;
}

static Decl *tag_in(Sema *sema, const Scope *scope, Identifier *name) {
    if (scope->kind == SCOPE_PARAMETERS) {
        list_each(slot, scope->slots) if (slot.name == name && is_tag(slot.decl)) return slot.decl;
        return NULL;
    }
    for (const Binding *binding = scope_bindings(sema, scope, name); binding; binding = binding->next)
        if (is_tag(binding->decl) && binding->decl != scope->owner) return binding->decl;
    return NULL;
}

static Decl *named_tag(Sema *sema, const SyntaxTag *tag, bool *failed) {
    const SyntaxName *name = tag->name;
    Lookup lookup = lookup_name(sema, name, LOOKUP_TAGS);
    if (!lookup_found(&lookup) && !name->qualifier && !name->has_arguments) return NULL;
    Type *type = type_from_lookup(sema, &lookup, name);
    bool is_alias =
        lookup.decl && (lookup.decl->kind == DECL_TYPEDEF ||
                        (lookup.decl->kind == DECL_TEMPLATE && lookup.decl->pattern->kind == TEMPLATE_ALIAS));
    if (is_alias && is_held_to_rules(sema, name->token) && type->decl && type->decl->name != name->identifier)
        sema_error(sema, name->token->location, "the alias '%I' cannot follow '%s'", name->identifier,
                   token_spelling(tag->keyword));
    if (type->kind == TYPE_RECORD || type->kind == TYPE_ENUM) return type->decl;
    if (type->kind != TYPE_ERROR)
        sema_error(sema, name->token->location, "'%T' cannot follow '%s'", type,
                   token_spelling(tag->keyword));
    *failed = true;
    return NULL;
}

static bool keyword_fits(const SyntaxTag *tag, const Decl *decl) {
    if (decl->kind == DECL_ENUM) return tag->keyword->kind == TOKEN_ENUM;
    return tag->keyword->kind != TOKEN_ENUM && decl->record->is_union == (tag->keyword->kind == TOKEN_UNION);
}

Decl *find_tag(Sema *sema, const SyntaxTag *tag, bool is_declared_here, bool *failed) {
    const SyntaxName *name = tag->name;
    if (!name) {
        review_tag(sema, tag, NULL, is_declared_here);
        return NULL;
    }
    bool is_plain = !name->qualifier && !name->has_arguments;
    Decl *decl = is_plain && is_declared_here ? NULL : named_tag(sema, tag, failed);
    // This also finds what only a friend declaration has named so far.
    if (!decl && is_plain && !*failed)
        decl = tag_in(sema, tag_scope(sema, is_declared_here), name->identifier);
    if (!*failed && (!decl || keyword_fits(tag, decl))) review_tag(sema, tag, decl, is_declared_here);
    if (!decl || keyword_fits(tag, decl)) return decl;
    sema_error(sema, name->token->location,
               "use of '%I' with a tag type that does not match its previous declaration", name->identifier);
    sema_note(sema, decl->location, "previous declaration is here");
    *failed = true;
    return NULL;
}

void place_tag(Sema *sema, Decl *decl, const SyntaxTag *tag, Scope *scope) {
    decl->parent = scope->owner ? scope->owner : scope_entity(sema);
    while (scope->kind == SCOPE_BLOCK && decl->parent->kind == DECL_RECORD && sema->dialect->cplusplus)
        decl->parent = decl->parent->parent;
    decl->is_pattern = decl->type->is_dependent = sema->context.is_binding && scope->is_dependent;
    decl->in_system_header = tag->keyword->flags & TOKEN_IN_SYSTEM_HEADER;
    if (decl->parent->kind == DECL_RECORD) {
        decl->access = class_state(decl->parent)->access;
        decl->instantiation = decl->parent->instantiation;
        if (decl->kind == DECL_RECORD) list_push(sema->arena, &class_state(decl->parent)->members, decl);
    }
    if (sema->dialect->cplusplus && (!decl->name || decl->parent->kind == DECL_FUNCTION))
        assign_discriminator(sema, decl, decl->name);
    if (decl->name) bind_unique(sema, scope, decl, tag->keyword);
}

static void reveal_tag(const Decl *record, const Token *position) {
    if (!record->parent->scope || !record->name) return;
    for (Binding *binding = map_get(&record->parent->scope->names, record->name); binding;
         binding = binding->next)
        if (binding->decl == record) reveal_binding(binding, position);
}

static Decl *declare_record(Sema *sema, const SyntaxTag *tag, bool is_declared_here, bool is_friend) {
    const Token *token = tag->name ? tag->name->token : tag->keyword;
    Decl *record =
        record_new(sema, tag->name ? tag->name->identifier : NULL, tag->keyword->kind, NULL, token->location);
    Scope *scope = tag_scope(sema, is_declared_here);
    place_tag(sema, record, tag, scope);
    if (is_friend) ((Binding *)scope_bindings(sema, scope, record->name))->is_hidden = true;
    return record;
}

static Scope *scope_of_definition(Sema *sema, const Decl *record, const SyntaxTag *tag) {
    bool is_elsewhere =
        tag->name && (tag->name->qualifier || tag->name->has_arguments) && !class_being_defined(sema);
    return is_elsewhere && record->parent->scope
               ? scope_within(sema, sema->context.scope, record->parent->scope)
               : sema->context.scope;
}

static bool is_first_definition(Sema *sema, Decl *record, const SyntaxTag *tag) {
    const ClassState *state = class_state(record);
    Location location = (tag->name ? tag->name->token : tag->keyword)->location;
    if (state->progress == NOT_STARTED && !state->deferred) {
        record->location = location;
        return true;
    }
    sema_error(sema, location, "redefinition of '%Q'", record);
    sema_note(sema, record->location, "previous definition is here");
    return false;
}

// [temp.inst]/2: a member class waits until it is needed.
static void define_record(Sema *sema, Decl *record, const SyntaxTag *tag, bool stands_alone) {
    if (!is_first_definition(sema, record, tag)) return;
    Scope *scope = scope_of_definition(sema, record, tag);
    if (record->instantiation && record->name && stands_alone) {
        class_state(record)->deferred = tag;
        class_state(record)->deferred_scope = scope;
    } else {
        define_class(sema, record, tag, scope);
    }
}

Type *resolve_tag(Sema *sema, const SyntaxTag *tag, bool stands_alone, bool is_friend) {
    const SyntaxName *name = tag->name;
    if (name && !tag->body && !(stands_alone && !is_friend && !name->qualifier && !name->has_arguments) &&
        is_dependent_name(sema, name))
        return resolve_type_name(sema, name, LOOKUP_TAGS);
    if (tag->keyword->kind == TOKEN_ENUM) return resolve_enum(sema, tag, stands_alone);
    bool is_declared_here = tag->body || (stands_alone && !is_friend), failed = false;
    if (is_declared_here && name && name->has_arguments)
        return expr_error(sema, name->token->location,
                          "an explicit specialization must begin with 'template <>'")
            ->type;
    Decl *record = find_tag(sema, tag, is_declared_here, &failed);
    if (failed) return expr_invalid(sema)->type;
    if (!record)
        record = declare_record(sema, tag, is_declared_here, is_friend);
    else if (!is_friend && !record->scope)
        reveal_tag(record, tag->keyword);
    // An outside definition of a member class doesn't apply where that has been specialised.
    bool is_specialized =
        record->parent->kind == DECL_RECORD && record->parent->instantiation && !record->instantiation;
    if (tag->body && !is_specialized) define_record(sema, record, tag, stands_alone);
    return record->type;
}

void specialize_class(Sema *sema, const SyntaxTag *tag) {
    Decl *record = tag->name ? find_specialized_class(sema, tag->name) : NULL;
    if (!record) return;
    review_home(sema, record->parent, tag->name->token);
    ClassState *state = class_state(record);
    if (record->instantiation && state->progress != NOT_STARTED) {
        sema_error(sema, tag->name->token->location, "explicit specialization of '%Q' after instantiation",
                   record);
        return;
    }
    record->instantiation = INSTANTIATION_NONE;
    record->record->is_union = tag->keyword->kind == TOKEN_UNION;
    record->in_system_header = tag->keyword->flags & TOKEN_IN_SYSTEM_HEADER;
    state->deferred = NULL;
    if (tag->body && is_first_definition(sema, record, tag))
        define_class(sema, record, tag, scope_of_definition(sema, record, tag));
}
