// What a later declaration of a function may not change.
#include "sema/declaration/declaration.h"
#include "sema/legality/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

static bool had_default(const Decl *earlier, uint32_t index) {
    if (!earlier) return false;
    if (earlier->kind == DECL_TEMPLATE)
        return index >= first_default(function_derivation(&earlier->pattern->declaration->declarator));
    DeferredList defaults = earlier->function->state->defaults;
    return index < defaults.count && defaults.items[index];
}

// [dcl.fct.default]/4, 6.
static void review_defaults(const Review *review, const Declaring *declaring, const Decl *earlier) {
    const SyntaxDerivation *function = function_derivation(&declaring->declarator);
    for (uint32_t index = first_default(function); index < function->parameters.count; index++) {
        const SyntaxParameter *parameter = function->parameters.items[index];
        if (parameter->default_value || parameter->type.declarator.is_pack || had_default(earlier, index))
            continue;
        forbid(review, true, "a parameter of '%D' lacks a default argument, though an earlier one has it");
        break;
    }
    bool is_pattern_member =
        declaring->home && (declaring->home->owner->is_pattern || declaring->home->owner->instantiation);
    bool is_new_template =
        earlier && earlier->kind == DECL_TEMPLATE && earlier->pattern->prototype->function->state->is_friend;
    forbid(review,
           is_pattern_member ||
               (earlier && (earlier->kind == DECL_TEMPLATE || earlier->template) && !is_new_template),
           "default arguments of '%D' belong on its template's first declaration");
    forbid(review, earlier && has_specifier(declaring, SPECIFIER_FRIEND) && !review->sema->activity,
           "a friend with default arguments must be the function's only declaration");
}

// An operand is evaluated only where that can't come too early.
static void review_exceptions(const Review *review, const Declaring *declaring, Decl *earlier, Decl *later) {
    Sema *sema = review->sema;
    const FunctionState *first = earlier->function->state, *second = later->function->state;
    bool has_operand = first->noexcept_operand.token || second->noexcept_operand.token;
    bool is_implied = earlier->function->kind == FUNCTION_DESTRUCTOR || earlier->function->is_defaulted ||
                      later->function->is_defaulted || earlier->name == sema->names.delete_object ||
                      earlier->name == sema->names.delete_array;
    if (is_implied || earlier->template ||
        (has_operand && (declaring->place != IN_NAMESPACE || earlier->instantiation)))
        return;
    forbid(review, function_is_noexcept(sema, earlier) != function_is_noexcept(sema, later),
           "'%D' is redeclared with another exception specification");
}

// [over.load]/2.3.
static void review_overloads(const Review *review, const Decl *function) {
    enum { REFERENCE = FUNCTION_LVALUE | FUNCTION_RVALUE };
    for (const Binding *binding = scope_bindings(review->sema, function->parent->scope, function->name);
         binding; binding = binding->next) {
        const Decl *other = binding->decl;
        if (other->kind != DECL_FUNCTION || binding->is_using || other->is_invalid ||
            type_pack(review->sema->types, other->type->list) !=
                type_pack(review->sema->types, function->type->list))
            continue;
        forbid(review, !(other->type->count & REFERENCE) != !(function->type->count & REFERENCE),
               "either all overloads of '%D' with these parameters have a ref-qualifier, or none");
    }
}

void review_redeclaration(Sema *sema, const Declaring *declaring, Decl *earlier, Decl *later) {
    if (!is_held_to_rules(sema, declaring->declarator.token) || (earlier && earlier->in_system_header))
        return;
    Review review = {sema, later->location, later};
    if (has_defaults(declaring)) review_defaults(&review, declaring, earlier);
    if (!earlier && later->function->kind == FUNCTION_METHOD && !declaring->templating.header &&
        !declaring->home)
        review_overloads(&review, later);
    if (!earlier || function_pattern(earlier)->is_implicit) return;
    const Decl *first = function_pattern(earlier);
    bool is_first = earlier->instantiation && declaring->templating.is_specialization;
    bool is_repeated_friend = has_specifier(declaring, SPECIFIER_FRIEND) && sema->activity;
    if (is_first || is_repeated_friend) return;
    forbid(&review, later->function->is_deleted, "only the first declaration of '%D' can delete it");
    forbid(&review, first->function->is_deleted && at_function_body(declaring->parser, later),
           "redefinition of '%D'");
    if (earlier->template && has_specifier(declaring, SPECIFIER_FRIEND)) return;
    forbid(&review,
           first->is_consteval != later->is_consteval ||
               (first->is_constexpr != later->is_constexpr && !first->function->is_defaulted),
           "the declarations of '%D' must agree on 'constexpr' and 'consteval'");
    forbid(&review, later->is_extern_c && !first->is_extern_c && declaring->place == IN_NAMESPACE,
           "'%D' is redeclared with C linkage");
    if (earlier->kind == DECL_FUNCTION) review_exceptions(&review, declaring, earlier, later);
}
