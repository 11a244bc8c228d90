// What the head of a template may not say ([temp.param], [temp.local]).
#include "sema/template/template.h"
#include "sema/binding/binding.h"
#include "sema/declaration/declaration.h"
#include "sema/legality/parts.h"
#include "sema/lookup/lookup.h"

// [temp.local]/7: a member that is defined outside its class has its own names for the class's parameters.
static bool is_renamed(const Sema *sema, const Scope *scope, const Slot *slot) {
    while (is_in_outside_definition(sema) && scope && find_slot(scope, slot->name) == slot) {
        if (scope->kind == SCOPE_CLASS && scope->owner->record->is_complete) return true;
        scope = scope->parent;
    }
    return false;
}

// Only a parameter that is still without its argument counts, so each template is checked once.
static bool names_parameter(const Sema *sema, const Scope *scope, const Identifier *name) {
    const Slot *slot = name && scope->is_dependent ? find_slot(scope, name) : NULL;
    return slot && slot->argument && slot->argument->is_dependent && !is_renamed(sema, scope, slot);
}

void review_shadowing(Sema *sema, const Decl *decl) {
    if (decl->in_system_header || sema->dialect->permissive ||
        !(sema->context.is_binding || decl->kind == DECL_TEMPLATE))
        return;
    forbid(&(Review){sema, decl->location, decl->name},
           names_parameter(sema, sema->context.scope, decl->name),
           "declaration of '%I' shadows a template parameter");
}

void review_template_parameter(Sema *sema, const Header *header, const SyntaxTemplateParameter *parameter) {
    Review review = {sema, parameter->token->location, parameter->name};
    forbid(&review, parameter->is_pack && parameter->default_value,
           "a template parameter pack cannot have a default argument");
    if (!is_held_to_rules(sema, parameter->token) || (sema->activity && !sema->context.is_binding)) return;
    forbid(&review, names_parameter(sema, header->identity, parameter->name),
           "redefinition of template parameter '%I'");
    const SyntaxExpr *value = parameter->default_value;
    if (parameter->kind != PARAMETER_TEMPLATE || !value || value->kind != SYNTAX_TYPE) return;
    const SyntaxName *name =
        value->type->specifiers.kind == SPECIFIED_NAME ? value->type->specifiers.name : NULL;
    Lookup lookup = name && !name->qualifier ? lookup_name(sema, name, LOOKUP_ORDINARY) : (Lookup){0};
    bool is_type = lookup.decl ? lookup.decl->kind != DECL_TEMPLATE && !lookup.decl->template
                               : lookup.slot && lookup.slot->kind != PARAMETER_TEMPLATE;
    forbid(&review, !name || name->has_arguments || is_type,
           "the default of a template template parameter must be a template");
}

// A pack that expands an enclosing one has a known length.
static bool must_be_last(const SyntaxTemplateParameter *parameter) {
    return parameter->is_pack &&
           (parameter->kind == PARAMETER_TYPE ||
            (parameter->kind == PARAMETER_VALUE && parameter->type->specifiers.kind == SPECIFIED_BASIC));
}

// Before the declaration is merged into the template, unless it is the first.
void review_template(Sema *sema, const Declaring *declaring, const Decl *template, const Pattern *pattern) {
    const Header *header = pattern->header;
    if (!is_held_to_rules(sema, header->parameters.items[0].token) ||
        (sema->activity && !sema->context.is_binding))
        return;
    const Template *facts = template->pattern;
    bool is_first = facts->declaration == pattern, is_function = facts->kind == TEMPLATE_FUNCTION,
         follows_default = false;
    list_each(parameter, header->parameters) {
        Review review = {sema, parameter.token->location, parameter.name};
        bool had_default = !is_first && facts->defaults[parameter_index].syntax;
        forbid(&review, parameter.default_value && had_default, "a default template argument is given again");
        forbid(&review,
               parameter.default_value && has_specifier(declaring, SPECIFIER_FRIEND) &&
                   !(is_function && pattern->definition) &&
                   !(is_function && facts->prototype->function->is_deleted),
               "only a friend function that is defined here can have default template arguments");
        if (is_function) continue;
        forbid(&review, must_be_last(&parameter) && parameter_index + 1 < header->parameters.count,
               "a template parameter pack must be the last parameter");
        forbid(&review, follows_default && !parameter.default_value && !had_default && !parameter.is_pack,
               "a template parameter lacks a default argument, though an earlier one has it");
        follows_default |= parameter.default_value != NULL;
    }
    Review review = {sema, header->parameters.items[0].token->location, NULL};
    forbid(&review, sema->context.is_extern_c && declaring->place == IN_NAMESPACE,
           "a template cannot have C linkage");
}
