// Answers the parser's questions about names.
#include "sema/binding/binding.h"
#include "sema/builtin/builtin.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

typedef enum Mentioned { MENTIONS_NOTHING, MENTIONS_BOUND_PARAMETER, MENTIONS_UNKNOWN } Mentioned;

const Slot *find_slot(const Scope *scope, const Identifier *name) {
    for (; scope->kind != SCOPE_NAMESPACE; scope = scope->parent) {
        if (scope->kind <= SCOPE_BLOCK) continue;
        for (uint32_t index = 0; index < scope->slots.count; index++)
            if (scope->slots.items[index].name == name) return &scope->slots.items[index];
    }
    return NULL;
}

typedef struct Search {
    NameVisitor visitor;
    const Scope *scope;
    Mentioned mentioned;
} Search;

// A pack counts as unknown, because the parser meets it before its expansion.
static bool note_parameter(NameVisitor *visitor, const SyntaxName *name, bool is_qualifier) {
    Search *search = (Search *)visitor;
    const Slot *slot = find_slot(search->scope, name->identifier);
    if (!slot || (slot->decl && is_qualifier)) return false;
    if (slot->is_pack || slot->argument)
        search->mentioned = slot->is_pack ? MENTIONS_UNKNOWN : MENTIONS_BOUND_PARAMETER;
    return slot->is_pack;
}

static bool note_body(NameVisitor *visitor, const SyntaxExpr *expr) {
    if (expr->kind != SYNTAX_THIS) ((Search *)visitor)->mentioned = MENTIONS_UNKNOWN;
    return expr->kind != SYNTAX_THIS;
}

static Search search_from(const Sema *sema) {
    return (Search){{note_parameter, note_body, false}, sema->context.scope, MENTIONS_NOTHING};
}

static Mentioned mentioned_in(const Sema *sema, const SyntaxName *qualifier) {
    Search search = search_from(sema);
    if (sema->context.scope->in_template) visit_name(&search.visitor, qualifier);
    return search.mentioned;
}

bool oracle_mentions_parameter(Sema *sema, const SyntaxName *qualifier) {
    return mentioned_in(sema, qualifier);
}

static bool names_enclosing_class(const Sema *sema, const SyntaxName *qualifier) {
    for (; qualifier; qualifier = qualifier->qualifier)
        for (const Scope *scope = sema->context.scope; scope; scope = scope->parent)
            if (scope->kind == SCOPE_CLASS && scope->owner->name == qualifier->identifier) return true;
    return false;
}

// Outside a body, what was dependent in the template stays so, lest asking instantiate a class too early.
static bool is_opaque_qualifier(Sema *sema, const SyntaxName *qualifier) {
    Mentioned mentioned = mentioned_in(sema, qualifier);
    if (mentioned == MENTIONS_UNKNOWN) return true;
    if (sema->context.is_binding) return false;
    if (is_dependent_name(sema, qualifier)) return true;
    return mentioned && !sema->context.body && !names_enclosing_class(sema, qualifier);
}

static bool holds_template(const Lookup *lookup) {
    if (!lookup->decl) return false;
    if (lookup->decl->kind == DECL_TEMPLATE) return true;
    each_overload(binding, lookup) if (binding->decl->kind == DECL_TEMPLATE) return true;
    return false;
}

static NameClass classify_lookup(const Lookup *lookup) {
    static const NameClass parameter_classes[] = {[PARAMETER_TYPE] = CLASS_TYPE,
                                                  [PARAMETER_VALUE] = CLASS_VALUE,
                                                  [PARAMETER_TEMPLATE] = CLASS_TYPE_TEMPLATE};
    const Decl *decl = lookup->decl;
    if (!decl) return parameter_classes[lookup->slot->kind];
    if (decl->kind == DECL_NAMESPACE) return CLASS_NAMESPACE;
    if (decl->kind == DECL_TEMPLATE && decl->pattern->kind == TEMPLATE_CONCEPT) return CLASS_CONCEPT;
    if (is_type_template(decl) || (decl->kind == DECL_RECORD && decl->template)) return CLASS_TYPE_TEMPLATE;
    if (is_tag(decl) || decl->kind == DECL_TYPEDEF) return CLASS_TYPE;
    return holds_template(lookup) ? CLASS_VALUE_TEMPLATE : CLASS_VALUE;
}

static Lookup lookup_quietly(Sema *sema, const SyntaxName *name) {
    if (!name->qualifier) {
        Lookup lookup = lookup_unqualified(sema, name->identifier, LOOKUP_ORDINARY, name->token);
        if (lookup_found(&lookup) || !sema->dialect->permissive) return lookup;
        return lookup_in_dependent_bases(sema, name->identifier, LOOKUP_ORDINARY);
    }
    Context saved = sema->context;
    unsigned dependence = sema->dependence;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.ignores_access |= !sema->context.body;
    Lookup lookup = lookup_name(sema, name, LOOKUP_ORDINARY);
    sema->context = saved;
    sema->dependence = dependence;
    if (lookup.failed && is_dependent_name(sema, name->qualifier))
        lookup.dependent_qualifier = sema->invalid->type;
    return lookup;
}

NameClass oracle_classify(Sema *sema, SyntaxName *name) {
    if (name->kind == NAME_DECLTYPE) return CLASS_TYPE;
    if (name->kind != NAME_PLAIN) return CLASS_VALUE;
    if (name->qualifier && is_opaque_qualifier(sema, name->qualifier)) return CLASS_DEPENDENT;
    Lookup lookup = lookup_quietly(sema, name);
    // [temp.names]/2: from C++20 on, the arguments may find a template that any function stands in for.
    if (lookup.decl && lookup.decl->kind == DECL_FUNCTION && !name->qualifier &&
        is_cplusplus20(sema->dialect))
        return CLASS_VALUE_TEMPLATE;
    if (lookup_found(&lookup)) return classify_lookup(&lookup);
    if (lookup.dependent_qualifier) return CLASS_DEPENDENT;
    if (name->qualifier) return CLASS_UNDECLARED;
    if (ask_rule(sema, NULL, builtin_type, name->identifier)) return CLASS_TYPE;
    return is_trait(sema, name->identifier) ? CLASS_TRAIT : CLASS_UNDECLARED;
}

bool oracle_is_member_template(Sema *sema, SyntaxExpr *object, bool is_arrow, const Token *member) {
    // The tokens already look like a template-id, which decides when the object can't be examined.
    Search search = search_from(sema);
    if (visit_expression(&search.visitor, object) || is_dependent_expression(sema, object)) return true;
    Context saved = sema->context;
    Trial trial;
    trial_begin(sema, &trial);
    sema->context.usage = USAGE_UNEVALUATED;
    Expr *value = member_object(sema, walk_expression(sema, object), is_arrow, member->location);
    sema->context = saved;
    if (is_invalid(value)) return true;
    if (value->type->kind != TYPE_RECORD || !complete_type(sema, value->type, member->location)) return false;
    Lookup lookup = lookup_in(sema, value->type->decl->scope, member->identifier, LOOKUP_ORDINARY, NULL);
    return lookup.decl && (holds_template(&lookup) || lookup.decl->template);
}

bool oracle_names_constructor(Sema *sema, SyntaxName *name) {
    if (!sema->dialect->cplusplus || name->kind != NAME_PLAIN) return false;
    if (!name->qualifier) {
        const Decl *record = class_being_defined(sema);
        return record && record->name == name->identifier;
    }
    if (name->qualifier->identifier != name->identifier) return false;
    if (name->qualifier->has_arguments || is_dependent_name(sema, name->qualifier)) return true;
    return oracle_classify(sema, name->qualifier) != CLASS_NAMESPACE;
}

void *oracle_enter(Sema *sema, SyntaxName *qualifier) {
    bool is_dependent = is_dependent_name(sema, qualifier);
    if (is_dependent && !is_binding_outside(sema)) return NULL;
    Scope *saved = sema->context.scope;
    Trial trial;
    trial_begin(sema, &trial);
    bool ignored = sema->context.ignores_access;
    sema->context.ignores_access = true;
    Scope *target = open_qualifier(sema, qualifier).scope;
    sema->context.ignores_access = ignored;
    trial_end(sema, &trial);
    if (target) sema->context.scope = scope_within(sema, saved, target);
    return target || !is_dependent ? saved : NULL;
}

void oracle_leave(Sema *sema, void *entered) { sema->context.scope = entered; }

bool oracle_knows_type(Sema *sema, const Token *identifier) {
    const Decl *decl = lookup_unqualified(sema, identifier->identifier, LOOKUP_ORDINARY, identifier).decl;
    return decl && (decl->kind == DECL_TYPEDEF || is_tag(decl));
}
