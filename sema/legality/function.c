// What a function's declaration may not say.
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/legality/parts.h"
#include "sema/lookup/lookup.h"
#include "sema/template/template.h"

uint32_t first_default(const SyntaxDerivation *function) {
    list_each(parameter, function->parameters) if (parameter->default_value) return parameter_index;
    return function->parameters.count;
}

bool has_defaults(const Declaring *declaring) {
    const SyntaxDerivation *function = function_derivation(&declaring->declarator);
    return function && first_default(function) < function->parameters.count;
}

bool is_function_definition(const Declaring *declaring, const Decl *function) {
    return at_function_body(declaring->parser, function) || function->function->is_deleted ||
           function->function->is_defaulted;
}

static void review_member_specifiers(const Review *review, const Declaring *declaring, const Decl *function) {
    FunctionKind kind = function->function->kind;
    bool is_in_class = declaring->place == IN_CLASS,
         is_ordinary = kind == FUNCTION_METHOD || kind == FUNCTION_CONVERSION;
    forbid(review,
           function->function->is_virtual &&
               (kind == FUNCTION_PLAIN || kind == FUNCTION_CONSTRUCTOR || !is_in_class),
           "'virtual' can only appear on a non-static member function in its class");
    bool may_be_explicit = is_in_class && (kind == FUNCTION_CONSTRUCTOR || kind == FUNCTION_CONVERSION);
    forbid(review,
           function->function->is_explicit && !may_be_explicit &&
               !is_deduction_guide(review->sema, declaring),
           "'explicit' can only appear on a constructor or a conversion function in its class");
    const SyntaxDerivation *syntax = function_derivation(&declaring->declarator);
    bool is_qualified = syntax ? (syntax->qualifiers & QUALIFIER_CV) || syntax->reference
                               : function->type->count & (QUALIFIER_CV | FUNCTION_LVALUE | FUNCTION_RVALUE);
    forbid(review, is_qualified && !is_ordinary,
           kind == FUNCTION_PLAIN ? "only a non-static member function can have a qualifier"
                                  : "a constructor or a destructor cannot have a qualifier");
    forbid(review,
           kind == FUNCTION_DESTRUCTOR && is_in_class && !declaring->home &&
               declaring->declarator.name->destroyed->identifier != function->parent->name,
           "expected the class's name after '~'");
}

static void review_specifiers(const Review *review, const Declaring *declaring, const Decl *function) {
    FunctionKind kind = function->function->kind;
    bool is_static = has_specifier(declaring, SPECIFIER_STATIC), is_template = declaring->templating.header;
    forbid(review, is_static && declaring->place == IN_BLOCK, "a function in a block cannot be static");
    forbid(review, is_static && kind != FUNCTION_PLAIN, "'%D' cannot be static");
    forbid(review,
           has_specifier(declaring, SPECIFIER_REGISTER | SPECIFIER_MUTABLE | SPECIFIER_THREAD_LOCAL |
                                        SPECIFIER_CONSTINIT) ||
               (has_specifier(declaring, SPECIFIER_EXTERN) && declaring->place == IN_CLASS),
           "function '%D' has a specifier that it cannot have");
    forbid(review, kind == FUNCTION_DESTRUCTOR && is_template, "a destructor cannot be a template");
    forbid(review, function->function->is_pure && is_template, "a template cannot be pure");
    const SyntaxDerivation *syntax = function_derivation(&declaring->declarator);
    forbid(review,
           syntax && syntax->constraint &&
               (!review->sema->context.scope->in_template || declaring->place == IN_BLOCK) &&
               !declaring->templating.is_specialization,
           "only a templated function can have a requires-clause");
    forbid(review,
           (kind == FUNCTION_CONVERSION || kind == FUNCTION_DESTRUCTOR) &&
               declaring->specifiers.kind != SPECIFIED_NOTHING,
           "'%D' cannot have a return type");
    forbid(review,
           declaring->templating.instantiation &&
               has_specifier(declaring, SPECIFIER_CONSTEXPR | SPECIFIER_INLINE),
           "an explicit instantiation cannot be 'inline' or 'constexpr'");
}

static void review_main(const Review *review, const Declaring *declaring, const Decl *function) {
    forbid(review, declaring->templating.header, "'main' cannot be a template");
    forbid(review,
           has_specifier(declaring,
                         SPECIFIER_INLINE | SPECIFIER_STATIC | SPECIFIER_CONSTEXPR | SPECIFIER_CONSTEVAL),
           "'main' cannot be inline, static or constexpr");
    forbid(review, function->type && function->type->base != basic_type(review->sema, TYPE_INT),
           "'main' must return 'int'");
}

// [class.friend]/6, 11; [dcl.fct.default]/4.
static void review_friend(const Review *review, const Declaring *declaring, const Decl *function) {
    Sema *sema = review->sema;
    const SyntaxName *name = declaring->declarator.name;
    const Decl *befriender = class_being_defined(sema);
    bool is_defined = is_function_definition(declaring, function),
         is_local = befriender && decl_is_local(befriender);
    forbid(review, is_defined && (name->qualifier || name->has_arguments),
           "a friend that is defined here must have a plain name");
    forbid(review, is_defined && is_local, "a friend cannot be defined in a local class");
    forbid(review, !is_defined && has_defaults(declaring),
           "a friend with default arguments must be defined here");
    if (!is_local || is_defined || name->qualifier || name->has_arguments || befriender->is_pattern) return;
    Lookup lookup = lookup_unqualified(sema, function->name, LOOKUP_ORDINARY, name->token);
    bool is_declared = false;
    each_overload(binding, &lookup) is_declared |=
        binding->decl->kind == DECL_TEMPLATE || same_parameters(binding->decl->type, function->type);
    forbid(review, !is_declared, "a local class can only befriend a function that is already declared");
}

// [dcl.fct.def.default]/2.
static void review_defaulted(const Review *review, const Declaring *declaring, const Decl *function) {
    const Type *type = function->type;
    if (special_member_kind(function) == SPECIAL_NONE || function->is_pattern) return;
    forbid(review, has_defaults(declaring) || (type->count & FUNCTION_VARIADIC),
           "a defaulted function cannot have default arguments or '...'");
    const Type *source = type->list.count ? type->list.items[0] : NULL;
    forbid(review, source && (!type_is_reference(source) || (source->base->qualifiers & QUALIFIER_VOLATILE)),
           "a defaulted copy or move must take a reference that is not volatile");
    forbid(review,
           function->function->kind == FUNCTION_METHOD &&
               (type->base->kind != TYPE_LVALUE_REFERENCE || type->base->base != function->parent->type),
           "a defaulted assignment must return a reference to its class");
}

// [temp.deduct.guide]/3.
static void review_guide(const Review *review, const Declaring *declaring, const Decl *guide) {
    Sema *sema = review->sema;
    const Decl *template = lookup_name(sema, declaring->declarator.name, LOOKUP_TYPES).decl;
    forbid(review, is_function_definition(declaring, guide), "a deduction guide cannot have a body");
    forbid(review, declaring->specifiers.flags & ~SPECIFIER_EXPLICIT,
           "a deduction guide can have no specifier but 'explicit'");
    if (!template || template->kind != DECL_TEMPLATE) return;
    forbid(review, template->parent != scope_entity(sema),
           "a deduction guide must be in the scope of its template");
    forbid(review, template->access != guide->access,
           "a deduction guide must have the access of its template");
}

void review_function(Sema *sema, const Declaring *declaring, const Decl *function) {
    if (!sema->dialect->cplusplus || function->is_invalid) return;
    Review review = {sema, function->location, function};
    review_member_specifiers(&review, declaring, function);
    if (!is_held_to_rules(sema, declaring->declarator.token)) return;
    review_specifiers(&review, declaring, function);
    review_operator(&review, declaring, function);
    if (function->name == sema->names.main && function->parent == sema->global)
        review_main(&review, declaring, function);
    if (has_specifier(declaring, SPECIFIER_FRIEND)) review_friend(&review, declaring, function);
    if (function->function->is_defaulted && !declaring->templating.header)
        review_defaulted(&review, declaring, function);
    if (is_deduction_guide(sema, declaring)) review_guide(&review, declaring, function);
}
