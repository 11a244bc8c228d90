// What the declarations of variables, parameters, typedefs and tags, and using-declarations, may not say.
#include <string.h>

#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/legality/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

static bool defines_type(const SyntaxSpecifiers *specifiers) {
    return specifiers->kind == SPECIFIED_TAG && specifiers->tag->body;
}

void review_result(Sema *sema, const SyntaxSpecifiers *specifiers, const SyntaxDeclarator *declarator) {
    if (!is_held_to_rules(sema, specifiers->token)) return;
    Review review = {sema, declarator->token->location, NULL};
    bool is_qualified = specifiers->flags & SPECIFIER_QUALIFIERS;
    forbid(&review, specifiers->kind == SPECIFIED_DECLTYPE_AUTO && is_qualified,
           "'decltype(auto)' cannot have a qualifier");
    for (const SyntaxDerivation *step = declarator->derivations; step; step = step->next) {
        if (step->kind != DERIVE_FUNCTION) continue;
        bool is_plain =
            (specifiers->kind == SPECIFIED_AUTO && !is_qualified) || specifiers->kind == SPECIFIED_NOTHING;
        forbid(&review, defines_type(specifiers), "a type cannot be defined in a function's result");
        forbid(&review, step->trailing_result && (!is_plain || step != declarator->derivations),
               "a function with a trailing return type must be declared 'auto'");
        forbid(&review,
               (step->next || (specifiers->flags & SPECIFIER_TYPEDEF)) &&
                   first_default(step) < step->parameters.count,
               "only a function's own parameters can have default arguments");
    }
}

void review_parameter(Sema *sema, const SyntaxParameter *parameter) {
    const SyntaxSpecifiers *specifiers = &parameter->type.specifiers;
    if (!is_held_to_rules(sema, specifiers->token)) return;
    Review review = {sema, specifiers->token->location, NULL};
    forbid(&review, specifiers->flags & ~(SPECIFIER_QUALIFIERS | SPECIFIER_REGISTER),
           "a parameter has a specifier that it cannot have");
    forbid(&review, defines_type(specifiers), "a type cannot be defined in a parameter");
    forbid(&review,
           specifiers->kind == SPECIFIED_BASIC && specifiers->basic == TOKEN_VOID &&
               !parameter->type.declarator.derivations && (specifiers->flags || parameter->default_value),
           "'void' as a list of parameters must stand alone");
}

static bool is_operator_name(const SyntaxName *name) { return name->token->kind == TOKEN_OPERATOR; }

void review_declarator(Sema *sema, const Declaring *declaring) {
    const SyntaxName *name = declaring->declarator.name;
    if (!name || !is_held_to_rules(sema, name->token)) return;
    review_result(sema, &declaring->specifiers, &declaring->declarator);
    Review review = {sema, name->token->location, name_identifier(sema, name)};
    const Type *type = declaring->type;
    bool is_function = function_derivation(&declaring->declarator),
         is_typedef = has_specifier(declaring, SPECIFIER_TYPEDEF);
    forbid(&review, is_typedef && (name->qualifier || name->has_arguments || is_operator_name(name)),
           "a typedef must have a plain name");
    forbid(&review,
           has_specifier(declaring, SPECIFIER_STATIC) && declaring->home &&
               declaring->home->kind == SCOPE_CLASS,
           "'static' can only be specified inside the class definition");
    if (is_typedef || is_function || !type) return;
    forbid(&review, is_operator_name(name) && type->kind != TYPE_FUNCTION && type->kind != TYPE_ERROR,
           "'%I' must be a function");
    // [temp.spec]/8.
    forbid(&review,
           type->kind == TYPE_FUNCTION && (declaring->dependence & DEPENDS_ON_TYPE) &&
               declaring->specifiers.kind == SPECIFIED_NAME && !declaring->alias,
           "a template argument makes '%I' a function");
}

static void review_static_member(const Review *review, const Declaring *declaring, const Decl *member) {
    const Decl *record = member->parent;
    TokenKind next = parser_peek(declaring->parser);
    Type *type = member->type;
    forbid(review, decl_is_local(record) || !record->name,
           "a local or unnamed class cannot have a static data member");
    forbid(review, member->name == record->name, "member '%D' has the name of its class");
    forbid(review, type->kind == TYPE_VOID, "static data member '%D' has type 'void'");
    forbid(review,
           (next == TOKEN_ASSIGN || next == TOKEN_LEFT_BRACE) && !member->is_inline &&
               (type->qualifiers & QUALIFIER_CONST) && !type->is_dependent && type->kind != TYPE_ERROR &&
               !find_placeholder(type) && !type_is_integral(type),
           "'%D' is no integer, so it needs 'constexpr' to be initialized in its class [-fpermissive]");
}

void review_variable(Sema *sema, const Declaring *declaring, const Decl *variable) {
    if (!is_held_to_rules(sema, declaring->declarator.token)) return;
    Review review = {sema, variable->location, variable};
    forbid(&review,
           has_specifier(declaring, SPECIFIER_MUTABLE | SPECIFIER_VIRTUAL | SPECIFIER_EXPLICIT |
                                        SPECIFIER_FRIEND | SPECIFIER_CONSTEVAL) ||
               (has_specifier(declaring, SPECIFIER_REGISTER) && declaring->place != IN_BLOCK &&
                !variable->values),
           "variable '%D' has a specifier that it cannot have");
    forbid(&review, variable->name == sema->names.main && variable->parent == sema->global,
           "'main' cannot be a global variable");
    forbid(&review,
           declaring->home && declaring->home->owner->instantiation &&
               !declaring->templating.is_specialization && !declaring->templating.is_replay &&
               !declaring->templating.instantiation && !sema->activity,
           "an explicit specialization must begin with 'template <>'");
    if (declaring->place == IN_CLASS && variable->parent->kind == DECL_RECORD)
        review_static_member(&review, declaring, variable);
}

static bool is_within(const Decl *inner, const Decl *outer) {
    while (inner && inner != outer) inner = inner->parent;
    return inner;
}

void review_home(Sema *sema, const Decl *home, const Token *name) {
    if (!is_held_to_rules(sema, name) ||
        sema->context.scope->in_template != (sema->context.scope->kind == SCOPE_TEMPLATE) || sema->activity)
        return;
    const Decl *here = scope_entity(sema);
    if (!is_within(home, here))
        sema_error(sema, name->location, "this declaration must be in a scope that encloses '%Q'", home);
}

void review_tag(Sema *sema, const SyntaxTag *tag, const Decl *earlier, bool is_declared_here) {
    const SyntaxName *name = tag->name;
    if (!is_held_to_rules(sema, tag->keyword)) return;
    Review review = {sema, (name ? name->token : tag->keyword)->location, earlier};
    forbid(&review, tag->is_scoped && !name, "a scoped enumeration needs a name");
    forbid(&review,
           tag->keyword->kind == TOKEN_ENUM && !earlier && !tag->body && !tag->underlying && !tag->is_scoped,
           "an enumeration without an underlying type cannot be declared before its definition");
    if (!earlier || !is_declared_here) return;
    const Decl *open = class_being_defined(sema);
    if (name->qualifier) review_home(sema, earlier->parent, name->token);
    forbid(&review, name->qualifier && open && earlier->parent == open && tag->body,
           "extra qualification on '%D'");
    forbid(&review, open && earlier->parent == open && earlier->access != class_state(open)->access,
           "'%D' is redeclared with different access");
    if (earlier->kind != DECL_ENUM || earlier->is_pattern) return;
    forbid(&review, earlier->enumeration.is_scoped != tag->is_scoped,
           "'%D' is redeclared as another kind of enumeration");
    forbid(&review,
           tag->underlying &&
               resolve_type(sema, tag->underlying)->unqualified != earlier->enumeration.underlying,
           "'%D' is redeclared with another underlying type");
}

static bool conflicts(const Decl *known, const Decl *used) {
    if (known == used || known->is_invalid || is_tag(known) != is_tag(used)) return false;
    if (known->kind == DECL_FUNCTION && used->kind == DECL_FUNCTION)
        return same_parameters(known->type, used->type) && !known->in_system_header &&
               !used->in_system_header && known->function->target == used->function->target;
    if (is_function_like(known) && is_function_like(used)) return false;
    return known->type != used->type || (known->kind != DECL_TYPEDEF && !is_tag(known));
}

// [namespace.udecl]/10, 13, 14.
void review_using(Sema *sema, const Scope *scope, const Decl *used, const SyntaxName *name) {
    if (!is_held_to_rules(sema, name->token)) return;
    Review review = {sema, name->token->location, name_identifier(sema, name)};
    for (const Binding *known = scope_bindings(sema, scope, name_identifier(sema, name)); known;
         known = known->next) {
        if (known->is_hidden || known->position == name->token) continue;
        if (scope->kind == SCOPE_CLASS && known->decl == used && known->is_using &&
            scope->owner->record->bases.count == 1 && !scope->in_template)
            forbid(&review, true, "'%I' is already brought into this class");
        else if (!(is_function_like(used) && is_function_like(known->decl) &&
                   (known->is_using || scope->kind == SCOPE_CLASS)))
            forbid(&review,
                   conflicts(known->decl, used) && !used->is_invalid &&
                       !(known->decl->is_extern_c && used->is_extern_c),
                   "the using declaration of '%I' conflicts with an earlier declaration");
    }
}
