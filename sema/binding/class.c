// Class templates in the binding pass, and the members that are defined outside them.
#include "sema/class/class.h"
#include "sema/binding/parts.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

void bind_class(Sema *sema, Decl *template, Pattern *pattern) {
    const SyntaxTag *tag = pattern->specifiers.tag;
    if (!tag->body || pattern->record) return;
    Decl *record = pattern->record =
        record_new(sema, template->name, tag->keyword->kind, template->parent, template->location);
    record->is_pattern = record->type->is_dependent = true;
    record->template = template;
    record->arguments = pattern->name ? pattern->arguments : identity_arguments(sema, pattern->header);
    class_state(record)->specialization =
        type_intern(sema->types, (Type){.kind = TYPE_SPECIALIZATION,
                                        .base = type_of_template(sema, template),
                                        .list = record->arguments});
    define_class(sema, record, tag, sema->context.scope);
}

bool is_in_outside_definition(const Sema *sema) {
    return sema->context.is_binding && sema->binder && sema->binder->outside;
}

bool is_binding_outside(const Sema *sema) {
    return is_in_outside_definition(sema) && declaring_scope(sema->context.scope)->kind == SCOPE_NAMESPACE;
}

Type *as_current_instantiation(Sema *sema, Type *specialization) {
    for (const Scope *scope = sema->context.scope; scope->is_dependent; scope = scope->parent)
        if (scope->kind == SCOPE_CLASS && class_state(scope->owner)->specialization == specialization)
            return scope->owner->type;
    if (!is_binding_outside(sema)) return specialization;
    if (class_state(sema->binder->outside)->specialization == specialization)
        return sema->binder->outside->type;
    const Decl *template = specialization->base->kind == TYPE_TEMPLATE ? specialization->base->decl : NULL;
    const Pattern *pattern =
        template && template->is_pattern ? pattern_for(sema, template, specialization->list, NULL) : NULL;
    return pattern && pattern->record ? pattern->record->type : specialization;
}

bool may_gain_members(const Sema *sema, const Decl *pattern) {
    if (!pattern->is_pattern) return false;
    const Scope *scope = sema->context.scope;
    while (scope && scope->owner != pattern) scope = scope->parent;
    if (!scope && pattern->parent->kind == DECL_RECORD && !is_binding_outside(sema)) return true;
    return pattern->kind != DECL_RECORD || !pattern->record->is_complete ||
           class_state(pattern)->has_dependent_base;
}

// ---- Members outside their class. Only an instantiation tells for certain which one is meant ----

static bool could_be_any(const Type *type) {
    if (type->kind == TYPE_SPECIALIZATION)
        return type->base->kind != TYPE_TEMPLATE || type->base->decl->pattern->kind != TEMPLATE_CLASS ||
               type->base->is_dependent;
    return type->kind == TYPE_MEMBER || type->kind == TYPE_DECLTYPE || type->kind == TYPE_TERM ||
           type->kind == TYPE_ERROR || is_pattern_type(type);
}

static bool surely_differ(const Type *first, const Type *second) {
    if (first == second || !first || !second || could_be_any(first) || could_be_any(second)) return false;
    if (first->kind != second->kind || first->qualifiers != second->qualifiers ||
        first->list.count != second->list.count)
        return true;
    if (first->kind == TYPE_PARAMETER || !(first->is_dependent || second->is_dependent)) return true;
    list_each(part, first->list) if (surely_differ(part, second->list.items[part_index])) return true;
    return surely_differ(first->base, second->base);
}

static bool may_match(Sema *sema, Decl *declared, const Decl *member) {
    if (declared->is_invalid) return true;
    if (declared->kind != member->kind) return false;
    if (member->kind == DECL_VARIABLE) return true;
    if (member->kind == DECL_TEMPLATE &&
        !headers_have_one_shape(declared->pattern->header, member->pattern->header))
        return false;
    Type *first = member->kind == DECL_TEMPLATE ? template_signature(sema, declared) : declared->type;
    Type *second = member->kind == DECL_TEMPLATE ? template_signature(sema, (Decl *)member) : member->type;
    if (first->kind != TYPE_FUNCTION || second->kind != TYPE_FUNCTION) return true;
    return !((first->count ^ second->count) & ~FUNCTION_NOEXCEPT) &&
           !surely_differ(with_function_flags(sema, first, 0), with_function_flags(sema, second, 0));
}

void match_pattern_member(Sema *sema, const Declaring *declaring, const Decl *member) {
    if (!declaring->home || has_specifier(declaring, SPECIFIER_FRIEND)) return;
    for (const Binding *binding = scope_bindings(sema, declaring->home, member->name); binding;
         binding = binding->next)
        if (may_match(sema, binding->decl, member)) return;
    if (!class_state(declaring->home->owner)->has_unknown_member)
        report_unmatched(sema, member, declaring->home);
}
