// Explicit instantiation ([temp.explicit]), and finding what an explicit specialisation names.
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

static Lookup lookup_declarator(Sema *sema, const Declaring *declaring, Identifier *name) {
    if (declaring->home) return lookup_in(sema, declaring->home, name, LOOKUP_ORDINARY, NULL);
    Scope *saved = sema->context.scope;
    if (has_specifier(declaring, SPECIFIER_FRIEND)) sema->context.scope = enclosing_namespace(saved);
    Lookup lookup = lookup_unqualified(sema, name, LOOKUP_ORDINARY, NULL);
    sema->context.scope = saved;
    return lookup;
}

static bool has_declared_type(const Decl *function, const Type *type) {
    const Type *own = function->function->declared_type;
    return same_parameters(own, type) && own->base == type->base;
}

static Decl *matching_instance(Sema *sema, Decl *template, const ArgumentList *arguments,
                               const Decl *written) {
    Trial trial;
    trial_begin(sema, &trial);
    Decl *instance = deduce_function(sema, template, arguments, written->type, written->location);
    return trial_end(sema, &trial) && instance && has_declared_type(instance, written->type) ? instance
                                                                                             : NULL;
}

// Positive if the first is better. Templates may differ in nothing but where they run.
static int compare_matches(Sema *sema, const Decl *first, const Decl *second, const Decl *written) {
    Target target = written->function->target;
    int order = (first->function->target == target) - (second->function->target == target);
    return order ? order : compare_templates(sema, first->template, second->template, -1, false);
}

static Decl *best_match(Sema *sema, DeclList matches, const Decl *written) {
    Decl *best = NULL;
    list_each(match, matches) if (!best || compare_matches(sema, match, best, written) > 0) best = match;
    if (!best)
        sema_error(sema, written->location, "no function template matches this declaration of '%D'", written);
    list_each(match, matches) {
        if (match == best || compare_matches(sema, best, match, written) > 0) continue;
        sema_error(sema, written->location, "this declaration of '%D' matches more than one template",
                   written);
        return NULL;
    }
    return best;
}

Decl *find_specialized_function(Sema *sema, Declaring *declaring, const Decl *written) {
    const SyntaxName *name = declaring->declarator.name;
    ArgumentList arguments = {0};
    if (!walk_template_arguments(sema, name->arguments, &arguments)) return NULL;
    Lookup lookup = lookup_declarator(sema, declaring, written->name);
    DeclList matches = {0};
    each_overload(binding, &lookup) {
        Decl *decl = binding->decl;
        if (decl->kind == DECL_FUNCTION) {
            if (!name->has_arguments && decl->parent->instantiation &&
                has_declared_type(decl, written->type) && is_eligible(sema, decl))
                return decl;
            continue;
        }
        Decl *instance = matching_instance(sema, decl, &arguments, written);
        if (instance) list_push(sema->arena, &matches, instance);
    }
    Decl *best = best_match(sema, matches, written);
    if (best && !has_specifier(declaring, SPECIFIER_FRIEND))
        apply_rule(sema, specialization_matched, written, best);
    return best;
}

Decl *find_specialized_variable(Sema *sema, Declaring *declaring) {
    const SyntaxName *name = declaring->declarator.name;
    Location location = name->token->location;
    Decl *decl = lookup_declarator(sema, declaring, name_identifier(sema, name)).decl;
    if (decl && decl->kind == DECL_VARIABLE && !name->has_arguments && decl->parent->instantiation)
        return decl;
    if (!decl || decl->kind != DECL_TEMPLATE || decl->pattern->kind != TEMPLATE_VARIABLE) {
        sema_error(sema, location,
                   "'%I' is neither a variable template nor a static member of a class template",
                   name->identifier);
        return NULL;
    }
    ArgumentList written = {0};
    TypeList arguments;
    if (!walk_template_arguments(sema, name->arguments, &written) ||
        !match_arguments(sema, decl, written, &arguments, location))
        return NULL;
    return (declaring->templating.is_specialization ? specialized_variable_instance
                                                    : variable_instance)(sema, decl, arguments, location);
}

Decl *find_specialized_class(Sema *sema, const SyntaxName *name) {
    Type *type = resolve_type_name(sema, name, LOOKUP_TAGS);
    Decl *record = record_of(type);
    if (record && (record->template || record->parent->instantiation)) return record;
    if (type->kind != TYPE_ERROR)
        sema_error(sema, name->token->location, "'%T' is not a specialization of a template", type);
    return NULL;
}

// The members of a class that is instantiated later take their kind from it.
static void instantiate_entity(Sema *sema, Decl *decl, Instantiation kind, Location location) {
    if (!decl || decl->kind == DECL_TEMPLATE || decl->is_implicit || !decl->instantiation) return;
    if (decl->kind == DECL_FUNCTION && !is_eligible(sema, decl)) return;
    if (decl->instantiation != INSTANTIATION_EXPLICIT) decl->instantiation = kind;
    bool defines = kind == INSTANTIATION_EXPLICIT;
    if (decl->kind == DECL_RECORD) {
        if (defines) complete_type(sema, decl->type, location);
        list_each(member, class_state(decl)->members) instantiate_entity(sema, member, kind, location);
    } else if (defines && (decl->kind == DECL_VARIABLE || !decl->function->is_defaulted)) {
        want_definition(sema, decl, location);
    }
}

static Decl *find_instantiated(Sema *sema, Declaring *declaring) {
    const SyntaxSpecifiers *specifiers = &declaring->specifiers;
    if (specifiers->kind == SPECIFIED_TAG && specifiers->tag->name &&
        parser_peek(declaring->parser) == TOKEN_SEMICOLON)
        return find_specialized_class(sema, specifiers->tag->name);
    declaring->specified = resolve_specifiers(sema, specifiers);
    if (!walk_declarator(sema, declaring) || !declaring->declarator.name) return NULL;
    if (declaring->type->kind != TYPE_FUNCTION) return find_specialized_variable(sema, declaring);
    Decl *written = function_of(sema, declaring);
    review_function(sema, declaring, written);
    return find_specialized_function(sema, declaring, written);
}

// [temp.explicit]/12: access is not checked here.
void instantiate_explicitly(Sema *sema, Declaring *declaring) {
    bool ignored = sema->context.ignores_access;
    sema->context.ignores_access = true;
    Decl *decl = find_instantiated(sema, declaring);
    sema->context.ignores_access = ignored;
    Location location = declaring->start->location;
    Instantiation kind = declaring->templating.instantiation;
    if (decl) review_home(sema, decl->parent, declaring->start);
    instantiate_entity(sema, decl, kind, location);
    if (decl && decl->kind == DECL_RECORD && kind == INSTANTIATION_EXPLICIT)
        require_complete(sema, decl->type, location, "explicit instantiation");
    parser_expect(declaring->parser, TOKEN_SEMICOLON);
}
