// From a name as written, with its qualifiers and template arguments, to a scope, a lookup or a type.
#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

Identifier *name_identifier(Sema *sema, const SyntaxName *name) {
    switch (name->kind) {
    case NAME_DESTRUCTOR: return sema->names.destructor;
    case NAME_CONVERSION: return sema->names.conversion;
    default: return name->identifier;
    }
}

void report_undeclared(Sema *sema, const SyntaxName *name, const char *what) {
    if (sema->context.trial && !sema->context.trial->wants_reason) {
        expr_invalid(sema);
        return;
    }
    Identifier *identifier = name_identifier(sema, name);
    Scope *scope = name->qualifier ? open_qualifier(sema, name->qualifier).scope : NULL;
    Identifier *meant = nearest_name(sema, identifier, scope, name->token);
    const char *hint = meant ? sema_format(sema, "; did you mean '%I'?", meant) : "";
    Location location = name->token->location;
    if (!scope)
        sema_error(sema, location, "%s '%I'%s", what, identifier, hint);
    else if (scope->owner == sema->global)
        sema_error(sema, location, "no member named '%I' in the global namespace%s", identifier, hint);
    else
        sema_error(sema, location, "no member named '%I' in '%Q'%s", identifier, scope->owner, hint);
}

static Qualification resolve_qualifier(Sema *sema, const SyntaxName *qualifier) {
    Type *type;
    if (qualifier->kind == NAME_DECLTYPE) {
        type = resolve_decltype(sema, qualifier->operand);
    } else {
        Lookup lookup = lookup_name(sema, qualifier, LOOKUP_TYPES);
        if (lookup.decl && lookup.decl->kind == DECL_NAMESPACE)
            return (Qualification){.scope = lookup.decl->scope};
        if (!lookup_found(&lookup) && !lookup.failed && !lookup.dependent_qualifier) {
            report_undeclared(sema, qualifier, "use of undeclared identifier");
            return (Qualification){0};
        }
        type = type_from_lookup(sema, &lookup, qualifier);
    }
    if (type->kind == TYPE_ERROR) return (Qualification){0};

    return (Qualification){.type = type->unqualified};
}

Qualification name_qualifier(Sema *sema, SyntaxName *qualifier) {
    if (qualifier->kind == NAME_ROOT) return (Qualification){.scope = sema->global->scope};
    if (qualifier->meaning && qualifier->meaning_scope == sema->context.scope) {
        sema->dependence |= qualifier->meaning_dependence;
        return (Qualification){.type = qualifier->meaning};
    }
    unsigned outer = dependence_begin(sema);
    Qualification result = resolve_qualifier(sema, qualifier);
    qualifier->meaning_dependence = dependence_end_as(sema, outer, DEPENDS_ON_TYPE);
    // The binding pass must meet each pack again, once it knows which expansion it is in.
    qualifier->meaning = sema->context.is_binding ? NULL : result.type;
    qualifier->meaning_scope = sema->context.scope;
    return result;
}

Qualification open_qualifier(Sema *sema, SyntaxName *qualifier) {
    Qualification result = name_qualifier(sema, qualifier);
    Type *type = result.type;
    if (type && type->is_dependent && is_pattern_type(type)) result.scope = type->decl->scope;
    if (!type || type->is_dependent) return result;
    Location location = qualifier->token->location;
    if (type->kind != TYPE_RECORD && type->kind != TYPE_ENUM) {
        sema_error(sema, location, "type '%T' cannot be used prior to '::' because it has no members", type);
        return (Qualification){0};
    }
    complete_type(sema, type, location);
    if (type->kind == TYPE_ENUM && !type->decl->scope) read_outside_definitions(sema, type->decl, location);
    result.scope = type->decl->scope;
    if (result.scope) return result;
    if (type->decl->is_invalid)
        expr_invalid(sema);
    else
        sema_error(sema, location, "incomplete type '%T' named in nested name specifier", type);
    return (Qualification){0};
}

static Lookup lookup_qualified(Sema *sema, const SyntaxName *name, LookupKind kind) {
    Qualification qualifier = open_qualifier(sema, name->qualifier);
    if (!qualifier.scope) return (Lookup){.dependent_qualifier = qualifier.type, .failed = !qualifier.type};
    Lookup lookup = lookup_in(sema, qualifier.scope, name_identifier(sema, name), kind, name->token);
    if (!lookup.decl && qualifier.scope->is_dependent && may_gain_members(sema, qualifier.scope->owner))
        return (Lookup){.dependent_qualifier = qualifier.type};
    return lookup;
}

// With -fpermissive a name that is found nowhere else may be a dependent base's, as g++ lets a function be.
static Lookup lookup_alone(Sema *sema, const SyntaxName *name, LookupKind kind) {
    Identifier *identifier = name_identifier(sema, name);
    Lookup lookup = lookup_unqualified(sema, identifier, kind, name->token);
    note_dependence(sema, &lookup);
    bool calls_with_arguments =
        name->range.end && name->range.end->kind == TOKEN_LEFT_PAREN && name->range.end->partner > 1;
    if (lookup_found(&lookup) || !sema->dialect->permissive || calls_with_arguments) return lookup;
    lookup = lookup_in_dependent_bases(sema, identifier, kind);
    if (lookup.decl) sema->dependence |= DEPENDS_ON_TYPE;
    return lookup;
}

Lookup lookup_name(Sema *sema, const SyntaxName *name, LookupKind kind) {
    Identifier *identifier = name_identifier(sema, name);
    Lookup lookup = name->qualifier ? lookup_qualified(sema, name, kind) : lookup_alone(sema, name, kind);
    if (!lookup.rival) return lookup;
    sema_error(sema, name->token->location, "reference to '%I' is ambiguous", identifier);
    sema_note(sema, lookup.decl->location, "candidate found by name lookup is '%Q'", lookup.decl);
    sema_note(sema, lookup.rival->location, "candidate found by name lookup is '%Q'", lookup.rival);
    return (Lookup){.failed = true};
}

static Type *slot_type(Sema *sema, const Lookup *lookup, const SyntaxName *name) {
    const Slot *slot = lookup->slot;
    if (slot->is_alias && slot->head) return guided_alias(sema, slot, lookup->scope);
    if (slot->is_alias) {
        Scope *saved = sema->context.scope;
        sema->context.scope = lookup->scope;
        Type *type = resolve_type(sema, slot->alias);
        sema->context.scope = saved;
        return type;
    }
    if (slot->is_deduced)
        return name->has_arguments ? type_of_template(sema, slot->deduced)
                                   : guided_class(sema, slot->deduced, lookup->scope);
    if (slot->kind == PARAMETER_VALUE) return NULL;
    return slot->is_pack ? unexpanded_pack(sema, name->token)->type : slot->argument;
}

// Within what is itself deprecated, nothing more is said.
void warn_if_deprecated(Sema *sema, const Decl *decl, Location location) {
    if (!decl->values || !decl->values->deprecation || sema->context.trial) return;
    for (const Decl *user = sema->context.owner; user; user = user->parent)
        if (user->values && user->values->deprecation) return;
    const char *reason = decl->values->deprecation;
    sema_warning(sema, WARNING_DEPRECATED, location, "'%D' is deprecated%s%s", decl, *reason ? ": " : "",
                 reason);
}

// The type or the template that was found, before any arguments; null if it is neither.
static Type *found_type(Sema *sema, const Lookup *lookup, const SyntaxName *name) {
    if (lookup->dependent_qualifier)
        return type_intern(
            sema->types,
            (Type){.kind = TYPE_MEMBER, .base = lookup->dependent_qualifier, .name = name->identifier});
    Decl *decl = lookup->decl;
    if (!decl) return lookup->slot ? slot_type(sema, lookup, name) : NULL;
    // Outside a body the entity being declared may have rights that are not known yet.
    bool checks_access = sema->context.body || sema->context.trial || sema->context.checks_access;
    if (checks_access && decl != lookup->scope->owner &&
        !check_lookup_access(sema, lookup, name->token->location))
        return expr_invalid(sema)->type;
    if (decl->values) warn_if_deprecated(sema, decl, name->token->location);
    if (is_type_template(decl)) return type_of_template(sema, decl);
    if (decl->kind == DECL_RECORD && decl->template && name->has_arguments)
        return type_of_template(sema, decl->template);
    return is_tag(decl) || decl->kind == DECL_TYPEDEF ? decl->type : NULL;
}

Type *type_from_lookup(Sema *sema, const Lookup *lookup, const SyntaxName *name) {
    if (lookup->failed) return expr_invalid(sema)->type;
    Location location = name->token->location;
    Type *type = found_type(sema, lookup, name);
    if (!type && !lookup_found(lookup)) type = ask_rule(sema, NULL, builtin_type, name->identifier);
    if (!type) {
        if (lookup_found(lookup))
            sema_error(sema, location, "'%I' does not name a type", name->identifier);
        else
            report_undeclared(sema, name, "unknown type name");
        return expr_invalid(sema)->type;
    }
    if (type->kind == TYPE_ERROR) return expr_invalid(sema)->type;
    if (!name->has_arguments)
        return type->kind == TYPE_TEMPLATE
                   ? type_intern(sema->types, (Type){.kind = TYPE_AUTO, .decl = type->decl})
                   : type;
    if (type->kind != TYPE_TEMPLATE && !type->is_dependent)
        return expr_error(sema, location, "'%I' is not a template", name->identifier)->type;
    Argument room[FEW_ARGUMENTS];
    ArgumentList arguments = {room, 0, FEW_ARGUMENTS};
    if (!walk_template_arguments(sema, name->arguments, &arguments)) return expr_invalid(sema)->type;
    if (lookup->slot && lookup->slot->head && !add_head_defaults(sema, lookup, &arguments))
        return expr_invalid(sema)->type;
    type = apply_type_template(sema, type, arguments, location);
    return type->kind == TYPE_SPECIALIZATION ? as_current_instantiation(sema, type) : type;
}

Type *resolve_type_name(Sema *sema, const SyntaxName *name, LookupKind kind) {
    if (name->kind == NAME_DECLTYPE) return resolve_decltype(sema, name->operand);
    Lookup lookup = lookup_name(sema, name, kind);
    return type_from_lookup(sema, &lookup, name);
}
