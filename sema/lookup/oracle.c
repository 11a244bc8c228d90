// Answers the parser's questions about names.
#include "sema/builtin/builtin.h"
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/lookup/lookup.h"

typedef enum Mentioned { MENTIONS_NOTHING, MENTIONS_BOUND_PARAMETER, MENTIONS_UNKNOWN } Mentioned;

static bool follows_member_operator(const Token *token) {
    return token[-1].kind == TOKEN_SCOPE || token[-1].kind == TOKEN_DOT || token[-1].kind == TOKEN_ARROW;
}

const Slot *find_slot(const Scope *scope, const Identifier *name) {
    for (; scope->kind != SCOPE_NAMESPACE; scope = scope->parent) {
        if (scope->kind <= SCOPE_BLOCK) continue;
        for (uint32_t index = 0; index < scope->slots.count; index++)
            if (scope->slots.items[index].name == name) return &scope->slots.items[index];
    }
    return NULL;
}

static bool slot_is_dependent(const Slot *slot) {
    if (slot->alias || slot->deduced) return true;
    if (slot->argument) return slot->argument->is_dependent;
    return slot->decl->type && slot->decl->type->is_dependent;
}

bool is_dependent_syntax(Sema *sema, TokenRange range) {
    if (!sema->context.scope->is_dependent) return false;
    for (const Token *token = range.begin; token < range.end; token++) {
        if (token->kind != TOKEN_IDENTIFIER || follows_member_operator(token)) continue;
        const Slot *slot = find_slot(sema->context.scope, token->identifier);
        if (slot && slot_is_dependent(slot)) return true;
    }
    return false;
}

bool mentions_template_parameter(Sema *sema, TokenRange range) {
    for (const Token *token = range.begin; token < range.end; token++) {
        if (token->kind != TOKEN_IDENTIFIER || follows_member_operator(token)) continue;
        const Slot *slot = find_slot(sema->context.scope, token->identifier);
        if (slot && slot->argument) return true;
    }
    return false;
}

// A pack counts as unknown, because the parser meets it before its expansion.
static Mentioned parameters_mentioned(Sema *sema, TokenRange range) {
    Mentioned mentioned = MENTIONS_NOTHING;
    for (const Token *token = range.begin; token < range.end; token++) {
        if (token->kind != TOKEN_IDENTIFIER || follows_member_operator(token)) continue;
        const Slot *slot = find_slot(sema->context.scope, token->identifier);
        if (!slot) continue;
        if (slot->is_pack || slot_is_dependent(slot)) return MENTIONS_UNKNOWN;
        if (slot->argument) mentioned = MENTIONS_BOUND_PARAMETER;
    }
    return mentioned;
}

static bool names_enclosing_class(const Sema *sema, const SyntaxName *qualifier) {
    for (; qualifier; qualifier = qualifier->qualifier)
        for (const Scope *scope = sema->context.scope; scope; scope = scope->parent)
            if (scope->kind == SCOPE_CLASS && scope->owner->name == qualifier->identifier) return true;
    return false;
}

// Outside a body, what was dependent in the template stays so, lest asking instantiate a class too early.
static bool is_opaque_qualifier(Sema *sema, const SyntaxName *qualifier) {
    // The range leaves out a last `>>`, which holds no name.
    Mentioned mentioned = parameters_mentioned(sema, qualifier->range);
    if (mentioned == MENTIONS_BOUND_PARAMETER)
        return !sema->context.body && !names_enclosing_class(sema, qualifier);
    return mentioned == MENTIONS_UNKNOWN;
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
    if (is_type_template(decl) || (decl->kind == DECL_RECORD && decl->template)) return CLASS_TYPE_TEMPLATE;
    if (is_tag(decl) || decl->kind == DECL_TYPEDEF) return CLASS_TYPE;
    return holds_template(lookup) ? CLASS_VALUE_TEMPLATE : CLASS_VALUE;
}

static Lookup lookup_quietly(Sema *sema, const SyntaxName *name) {
    if (!name->qualifier)
        return lookup_unqualified(sema, name_identifier(sema, name), LOOKUP_ORDINARY, name->token);
    Trial trial;
    trial_begin(sema, &trial);
    bool ignored = sema->context.ignores_access;
    sema->context.ignores_access = !sema->context.body;
    Lookup lookup = lookup_name(sema, name, LOOKUP_ORDINARY);
    sema->context.ignores_access = ignored;
    trial_end(sema, &trial);
    return lookup;
}

NameClass oracle_classify(Sema *sema, SyntaxName *name) {
    if (name->kind == NAME_DECLTYPE) return CLASS_TYPE;
    if (name->kind != NAME_PLAIN) return CLASS_VALUE;
    if (name->qualifier && is_opaque_qualifier(sema, name->qualifier)) return CLASS_DEPENDENT;
    Lookup lookup = lookup_quietly(sema, name);
    if (lookup_found(&lookup)) return classify_lookup(&lookup);
    if (lookup.dependent_qualifier) return CLASS_DEPENDENT;
    if (name->qualifier) return CLASS_UNDECLARED;
    if (ask_rule(sema, NULL, builtin_type, name->identifier)) return CLASS_TYPE;
    return is_trait(sema, name->identifier) ? CLASS_TRAIT : CLASS_UNDECLARED;
}

static bool has_lambda(TokenRange range) {
    for (const Token *token = range.begin; token < range.end; token++)
        if (token->kind == TOKEN_LEFT_BRACE) return true;
    return false;
}

bool oracle_is_member_template(Sema *sema, SyntaxExpr *object, bool is_arrow, const Token *member) {
    // The tokens already look like a template-id, which decides when the object can't be examined.
    if (parameters_mentioned(sema, object->range) == MENTIONS_UNKNOWN || has_lambda(object->range))
        return true;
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
    if (name->qualifier->has_arguments || is_dependent_syntax(sema, name->qualifier->range)) return true;
    return oracle_classify(sema, name->qualifier) != CLASS_NAMESPACE;
}

void *oracle_enter(Sema *sema, SyntaxName *qualifier) {
    if (is_dependent_syntax(sema, qualifier->range)) return NULL;
    Scope *saved = sema->context.scope;
    Trial trial;
    trial_begin(sema, &trial);
    bool ignored = sema->context.ignores_access;
    sema->context.ignores_access = true;
    Scope *target = open_qualifier(sema, qualifier).scope;
    sema->context.ignores_access = ignored;
    trial_end(sema, &trial);
    if (target) sema->context.scope = scope_within(sema, saved, target);
    return saved;
}

void oracle_leave(Sema *sema, void *entered) { sema->context.scope = entered; }
