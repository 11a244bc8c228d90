// From a name as written, with its qualifiers and template arguments, to a scope, a lookup or a type.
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

Qualification name_qualifier(Sema *sema, SyntaxName *qualifier) {
    if (qualifier->kind == NAME_ROOT) return (Qualification){.scope = sema->global->scope};
    if (qualifier->meaning && qualifier->meaning_scope == sema->context.scope)
        return (Qualification){.type = qualifier->meaning};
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
    qualifier->meaning = type->unqualified;
    qualifier->meaning_scope = sema->context.scope;
    return (Qualification){.type = type->unqualified};
}

Qualification open_qualifier(Sema *sema, SyntaxName *qualifier) {
    Qualification result = name_qualifier(sema, qualifier);
    Type *type = result.type;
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

Lookup lookup_name(Sema *sema, const SyntaxName *name, LookupKind kind) {
    Identifier *identifier = name_identifier(sema, name);
    Lookup lookup;
    if (name->qualifier) {
        Qualification qualifier = open_qualifier(sema, name->qualifier);
        if (!qualifier.scope)
            return (Lookup){.dependent_qualifier = qualifier.type, .failed = !qualifier.type};
        lookup = lookup_in(sema, qualifier.scope, identifier, kind, name->token);
    } else {
        lookup = lookup_unqualified(sema, identifier, kind, name->token);
    }
    if (!lookup.rival) return lookup;
    sema_error(sema, name->token->location, "reference to '%I' is ambiguous", identifier);
    sema_note(sema, lookup.decl->location, "candidate found by name lookup is '%Q'", lookup.decl);
    sema_note(sema, lookup.rival->location, "candidate found by name lookup is '%Q'", lookup.rival);
    return (Lookup){.failed = true};
}

static Type *slot_type(Sema *sema, const Lookup *lookup, const SyntaxName *name) {
    const Slot *slot = lookup->slot;
    if (slot->alias && slot->head) return guided_alias(sema, slot, lookup->scope);
    if (slot->alias) {
        Scope *saved = sema->context.scope;
        sema->context.scope = lookup->scope;
        Type *type = resolve_type(sema, slot->alias);
        sema->context.scope = saved;
        return type;
    }
    if (slot->deduced)
        return name->has_arguments ? type_of_template(sema, slot->deduced)
                                   : guided_class(sema, slot->deduced, lookup->scope);
    if (slot->kind == PARAMETER_VALUE) return NULL;
    if (!slot->is_pack) return slot->argument;
    return expr_error(sema, name->token->location, "parameter pack '%I' must be expanded", slot->name)->type;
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
    bool checks_access = sema->context.body || sema->context.trial;
    if (checks_access && !is_tag(decl) && !check_lookup_access(sema, lookup, name->token->location))
        return expr_invalid(sema)->type;
    if (checks_access && is_tag(decl) && decl != lookup->scope->owner &&
        !check_lookup_access(sema, lookup, name->token->location))
        return expr_invalid(sema)->type;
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
    ArgumentList arguments = {0};
    if (!walk_template_arguments(sema, name->arguments, &arguments)) return expr_invalid(sema)->type;
    if (lookup->slot && lookup->slot->head && !add_head_defaults(sema, lookup, &arguments))
        return expr_invalid(sema)->type;
    return apply_type_template(sema, type, arguments, location);
}

Type *resolve_type_name(Sema *sema, const SyntaxName *name, LookupKind kind) {
    if (name->kind == NAME_DECLTYPE) return resolve_decltype(sema, name->operand);
    Lookup lookup = lookup_name(sema, name, kind);
    return type_from_lookup(sema, &lookup, name);
}
