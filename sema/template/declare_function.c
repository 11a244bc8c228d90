// Declarations of function templates ([temp.over.link]).
#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

// Tells most templates apart from their syntax, since a signature is dear.
static bool may_be_same(const Template *earlier, const Template *later) {
    if (earlier->kind != TEMPLATE_FUNCTION || !headers_have_one_shape(earlier->header, later->header))
        return false;
    const SyntaxDerivation *first = function_derivation(&earlier->declaration->declarator);
    const SyntaxDerivation *second = function_derivation(&later->declaration->declarator);
    if (first->parameters.count + second->parameters.count <= 1) return true;
    return first->parameters.count == second->parameters.count && first->qualifiers == second->qualifiers;
}

bool templates_have_one_signature(Sema *sema, Decl *earlier, Decl *later) {
    if (!may_be_same(earlier->pattern, later->pattern)) return false;
    const Type *first = template_signature(sema, earlier), *second = template_signature(sema, later);
    return first->kind == TYPE_FUNCTION && second->kind == TYPE_FUNCTION && first->base == second->base &&
           same_parameters(first, second) &&
           parameters_are_equivalent(sema, earlier->pattern->header, later->pattern->header) &&
           constraints_are_equivalent(sema, constrained_pattern(earlier->pattern->declaration),
                                      constrained_pattern(later->pattern->declaration));
}

static Binding *find_earlier(Sema *sema, const Declaring *declaring, Scope *scope, Decl *template) {
    Binding *binding = declaring->home ? lookup_declared(sema, scope, template->name)
                                       : scope_bindings(sema, scope, template->name);
    for (; binding; binding = binding->next) {
        Decl *earlier = binding->decl;
        if (earlier->kind != DECL_TEMPLATE || binding->is_using ||
            !templates_have_one_signature(sema, earlier, template))
            continue;
        if (ask_rule(sema, true, is_redeclaration, template->pattern->prototype, earlier->pattern->prototype))
            return binding;
    }
    return NULL;
}

static bool has_default_arguments(const Pattern *pattern) {
    list_each(
        parameter,
        function_derivation(&pattern->declarator)->parameters) if (parameter->default_value) return true;
    return false;
}

static void merge_template(Sema *sema, const Declaring *declaring, Binding *binding, const Decl *later) {
    Template *facts = binding->decl->pattern;
    Pattern *pattern = later->pattern->declaration;
    note_member_specialization(declaring, facts);
    if (facts->is_specialized && declaring->templating.is_replay) return;
    if (!has_specifier(declaring, SPECIFIER_FRIEND)) {
        if (binding->is_hidden || has_default_arguments(pattern)) facts->declaration = pattern;
        reveal_binding(binding, declaring->parser->token);
    }
    merge_template_defaults(binding->decl, pattern->header);
    merge_attributes(sema, facts->prototype, later->pattern->prototype);
    facts->prototype->is_inline |= later->pattern->prototype->is_inline;
    facts->prototype->function->is_deleted |= later->pattern->prototype->function->is_deleted;
    if (!pattern->definition) return;
    if (facts->definition) report_conflict(sema, later, binding->decl, "redefinition of '%D'");
    facts->definition = pattern;
}

static void bind_template(Sema *sema, const Declaring *declaring, Decl *template) {
    bool is_friend = has_specifier(declaring, SPECIFIER_FRIEND);
    Scope *scope = template->parent->scope;
    // Comparing the members of each specialisation would be slow.
    bool is_new_member = declaring->place == IN_CLASS && !is_friend;
    bool is_compared = !is_new_member || (!template->in_system_header && !template->parent->instantiation);
    Binding *earlier = is_compared ? find_earlier(sema, declaring, scope, template) : NULL;
    if (!declaring->templating.is_replay && !declaring->templating.is_specialization) {
        review_redeclaration(sema, declaring, earlier ? earlier->decl : NULL, template->pattern->prototype);
        review_template(sema, declaring, earlier ? earlier->decl : template, template->pattern->declaration);
    }
    if (earlier && is_new_member) {
        report_conflict(sema, template, earlier->decl, "class member '%D' cannot be redeclared");
    } else if (earlier) {
        merge_template(sema, declaring, earlier, template);
    } else if (declaring->home) {
        if (!template->pattern->prototype->is_invalid) report_unmatched(sema, template, scope);
    } else {
        check_overloadable(sema, scope, template);
        scope_bind(sema, scope, template->name, template, declaring->parser->token)->is_hidden = is_friend;
        if (is_new_member) add_member_function(sema, template->parent, template);
    }

    if (is_friend) add_friend(sema, earlier ? earlier->decl : template);
}

void declare_function_template(Sema *sema, Declaring *declaring) {
    Parser *parser = declaring->parser;
    const SyntaxName *name = declaring->declarator.name;
    if (name->has_arguments)
        sema_error(sema, name->token->location, "a function template cannot be partially specialized");
    if (!find_home(sema, declaring, name) || name->has_arguments) {
        parser->failed = true;
        return;
    }
    Decl *prototype = function_of(sema, declaring);
    Pattern *pattern = pattern_new(sema, declaring);
    Decl *template = template_new(sema, TEMPLATE_FUNCTION, prototype->name, pattern, prototype->location);
    template->parent = prototype->parent;
    template->access = prototype->access;
    template->is_static = prototype->is_static;
    template->in_system_header = prototype->in_system_header;
    template->pattern->prototype = prototype;
    if (prototype->function->is_virtual)
        sema_error(sema, prototype->location, "a member function template cannot be virtual");
    if (at_function_body(parser, prototype))
        pattern->definition = parser->token;
    else
        walk_function_ending(sema, parser, prototype);
    if (pattern->definition) template->pattern->definition = pattern;
    if (!template->in_system_header && !sema->activity) template_signature(sema, template);
    if (template->type && template->type->kind == TYPE_FUNCTION) apply_rule(sema, function_typed, prototype);
    review_declarator(sema, declaring);
    if (!prototype->type || prototype->type->kind == TYPE_FUNCTION)
        review_function(sema, declaring, prototype);
    if (sema->context.is_binding && (declaring->home || has_specifier(declaring, SPECIFIER_FRIEND)))
        match_pattern_member(sema, declaring, template);
    else if (is_deduction_guide(sema, declaring))
        add_deduction_guide(sema, declaring, template);
    else
        bind_template(sema, declaring, template);
    note_pattern(sema, template, pattern);
    if (pattern->definition)
        *parser = sema_parser(sema, skip_function_body(pattern->definition));
    else
        parser_expect(parser, TOKEN_SEMICOLON);
}
