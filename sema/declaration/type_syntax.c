// From specifiers and declarators to types ([dcl.type], [dcl.meaning]).
#include <stdio.h>

#include "sema/binding/binding.h"
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/parts.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/legality/legality.h"
#include "sema/lookup/lookup.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

// Larger objects would overflow a count of bits.
#define LARGEST_OBJECT (UINT64_C(1) << 60)

static Type *type_error(Sema *sema) { return expr_invalid(sema)->type; }

static TypeKind integer_kind(const SyntaxSpecifiers *specifiers) {
    static const TypeKind by_length[] = {TYPE_INT, TYPE_LONG, TYPE_LONG_LONG};
    TypeKind kind = specifiers->is_short ? TYPE_SHORT : by_length[specifiers->long_count];
    if (specifiers->basic == TOKEN_INT128) kind = TYPE_INT128;
    // Each unsigned type follows its signed one.
    return kind + specifiers->is_unsigned;
}

static TypeKind basic_kind(const SyntaxSpecifiers *specifiers) {
    switch (specifiers->basic) {
    case TOKEN_VOID: return TYPE_VOID;
    case TOKEN_BOOL: return TYPE_BOOL;
    case TOKEN_CHAR:
        return specifiers->is_unsigned ? TYPE_UNSIGNED_CHAR
               : specifiers->is_signed ? TYPE_SIGNED_CHAR
                                       : TYPE_CHAR;
    case TOKEN_CHAR8_T: return TYPE_CHAR8;
    case TOKEN_CHAR16_T: return TYPE_CHAR16;
    case TOKEN_CHAR32_T: return TYPE_CHAR32;
    case TOKEN_WCHAR_T: return TYPE_WCHAR;
    case TOKEN_FLOAT16: return TYPE_HALF;
    case TOKEN_FLOAT: return TYPE_FLOAT;
    case TOKEN_DOUBLE: return specifiers->long_count ? TYPE_LONG_DOUBLE : TYPE_DOUBLE;
    case TOKEN_FLOAT128: return TYPE_FLOAT128;
    default: return integer_kind(specifiers);
    }
}

Type *decltype_of(Sema *sema, Expr *expr) {
    expr = resolved(sema, expr);
    if (expr->is_named && !expr->is_parenthesized && expr->decl) {
        const Decl *decl = expr->decl;
        if (decl->kind == DECL_VARIABLE && decl->variable.binding_type) return decl->variable.binding_type;
        // [dcl.type.decltype]/1.2: a template parameter of class type.
        bool is_argument = decl->kind == DECL_VARIABLE && decl->is_implicit && decl->arguments.count;
        return is_argument ? decl->type->unqualified : decl->type;
    }
    if (expr->category == PRVALUE || is_invalid(expr)) return expr->type;
    return type_reference(sema->types, expr->type, expr->category == XVALUE);
}

static bool names_entity(const SyntaxExpr *syntax) {
    return syntax->kind == SYNTAX_NAME || syntax->kind == SYNTAX_MEMBER;
}

// Parentheses matter only around a name.
static Type *dependent_decltype(Sema *sema, const SyntaxExpr *operand) {
    const SyntaxExpr *inner = operand;
    while (inner->kind == SYNTAX_PARENTHESES) inner = inner->left;
    Type shape = {.kind = TYPE_DECLTYPE,
                  .base = term_of(sema, inner),
                  .count = inner != operand && names_entity(inner)};
    return type_intern(sema->types, shape);
}

static Type *aliased_decltype(Sema *sema, const SyntaxExpr *operand, const Decl **alias) {
    if (is_dependent_expression(sema, operand)) return dependent_decltype(sema, operand);
    Context saved = sema->context;
    sema->context.usage = USAGE_UNEVALUATED;
    sema->context.is_binding = false;
    Expr *value = walk_expression(sema, operand);
    Type *type = decltype_of(sema, value);
    if (value->is_named && value->decl && value->decl->kind != DECL_FUNCTION && value->decl->alias &&
        value->decl->alias->type == type)
        *alias = value->decl->alias;
    sema->context = saved;
    return type;
}

Type *resolve_decltype(Sema *sema, const SyntaxExpr *operand) {
    return aliased_decltype(sema, operand, &(const Decl *){NULL});
}

static Type *resolve_typeof(Sema *sema, const SyntaxExpr *operand) {
    if (operand->kind == SYNTAX_TYPE) return resolve_type(sema, operand->type);
    return type_without_reference(is_dependent_expression(sema, operand)
                                      ? resolve_decltype(sema, operand)
                                      : resolved(sema, walk_unevaluated(sema, operand))->type);
}

static Type *resolve_underlying(Sema *sema, const SyntaxExpr *operand) {
    Type *type = resolve_typeof(sema, operand);
    if (type->is_dependent)
        return type_intern(
            sema->types,
            (Type){.kind = TYPE_MEMBER, .base = type, .name = intern(sema->unit, "__underlying_type")});
    if (type->kind == TYPE_ENUM || type->kind == TYPE_ERROR) return type_underlying(type);
    return expr_error(sema, operand->token->location, "only enumeration types have underlying types")->type;
}

Identifier *invented_parameter_name(Sema *sema, const SyntaxSpecifiers *specifiers) {
    char name[sizeof "auto:4294967295"];
    snprintf(name, sizeof name, "auto:%u", specifiers->token->location);
    return intern(sema->unit, name);
}

static Type *placeholder_of(Sema *sema, const SyntaxSpecifiers *specifiers) {
    Type shape = {.kind = TYPE_AUTO, .count = specifiers->kind == SPECIFIED_DECLTYPE_AUTO};
    return specifiers->name ? constrained_placeholder(sema, shape, specifiers->name)
                            : type_intern(sema->types, shape);
}

// [dcl.fct]/18: in a parameter, `auto` is an invented template parameter.
static Type *resolve_auto(Sema *sema, const SyntaxSpecifiers *specifiers) {
    ScopeKind kind = sema->context.scope->kind;
    if (kind == SCOPE_PARAMETERS || kind == SCOPE_EXPANSION) {
        Lookup lookup =
            lookup_unqualified(sema, invented_parameter_name(sema, specifiers), LOOKUP_ORDINARY, NULL);
        note_dependence(sema, &lookup);
        if (lookup.slot) return lookup.slot->argument;
    }
    return placeholder_of(sema, specifiers);
}

static bool names_parameter(const Type *type) {
    if (type->kind == TYPE_SPECIALIZATION || type->kind == TYPE_PACK)
        list_each(argument, type->list) if (names_parameter(argument)) return true;
    return type->kind == TYPE_PARAMETER;
}

// [temp.res]/4, where the name is sure to be dependent. C++20 asks for it only where an expression could
// stand.
static void check_typename(Sema *sema, const SyntaxName *name, const Type *type) {
    bool may_be_implied = is_cplusplus20(sema->dialect) && sema->context.scope->kind != SCOPE_BLOCK;
    bool is_declaration = name->range.end->kind == TOKEN_IDENTIFIER || !is_cplusplus20(sema->dialect);
    bool is_template = name->token[-1].kind == TOKEN_TEMPLATE && !name->has_arguments;
    if (may_be_implied || !is_declaration || is_template || type->kind != TYPE_MEMBER ||
        is_pattern_type(type->base))
        return;
    while (type->kind == TYPE_MEMBER) type = type->base;
    if (names_parameter(type))
        sema_error(sema, name->token->location, "missing 'typename' before the dependent name '%I'",
                   name->identifier);
}

static Type *named_type(Sema *sema, const SyntaxSpecifiers *specifiers, const Decl **alias) {
    const SyntaxName *name = specifiers->name;
    Lookup lookup = lookup_name(sema, name, LOOKUP_ORDINARY);
    if (lookup.decl && lookup.decl->kind == DECL_TYPEDEF) *alias = lookup.decl;
    Type *type = type_from_lookup(sema, &lookup, name);
    if (sema->context.is_binding && lookup.dependent_qualifier && !specifiers->has_typename)
        check_typename(sema, name, type);
    return type;
}

static Type *unqualified_specifiers(Sema *sema, const SyntaxSpecifiers *specifiers, const Decl **alias) {
    switch (specifiers->kind) {
    case SPECIFIED_NOTHING: return basic_type(sema, sema->dialect->cplusplus ? TYPE_VOID : TYPE_INT);
    case SPECIFIED_BASIC: {
        Type *type = basic_type(sema, basic_kind(specifiers));
        return specifiers->is_complex ? type_intern(sema->types, (Type){.kind = TYPE_COMPLEX, .base = type})
                                      : type;
    }
    case SPECIFIED_NAME: return named_type(sema, specifiers, alias);
    case SPECIFIED_TAG: return resolve_tag(sema, specifiers->tag, false, false);
    case SPECIFIED_AUTO: return resolve_auto(sema, specifiers);
    case SPECIFIED_DECLTYPE_AUTO: return placeholder_of(sema, specifiers);
    case SPECIFIED_DECLTYPE: return aliased_decltype(sema, specifiers->operand, alias);
    case SPECIFIED_TYPEOF: return resolve_typeof(sema, specifiers->operand);
    case SPECIFIED_UNDERLYING: return resolve_underlying(sema, specifiers->operand);
    }
    return type_error(sema);
}

Type *resolve_specifiers(Sema *sema, const SyntaxSpecifiers *specifiers) {
    return resolve_aliased(sema, specifiers, &(const Decl *){NULL});
}

Type *resolve_aliased(Sema *sema, const SyntaxSpecifiers *specifiers, const Decl **alias) {
    *alias = NULL;
    if (trial_has_failed(sema)) return type_error(sema);
    Type *type = unqualified_specifiers(sema, specifiers, alias);
    if (type->kind == TYPE_ERROR) return type_error(sema);
    if (specifiers->attributes) type = apply_type_attributes(sema, type, specifiers->attributes);
    unsigned qualifiers = specifiers->flags & SPECIFIER_QUALIFIERS;
    // [dcl.ref]/1, [dcl.fct]/7: qualifiers that reach a reference or a function through a name are ignored.
    if (qualifiers && !type_is_reference(type) && type->kind != TYPE_FUNCTION)
        type = type_qualified(sema->types, type, qualifiers);
    return ask_rule(sema, type, specified_type, type, specifiers);
}

static bool is_qualified_function(const Type *type) {
    return type->kind == TYPE_FUNCTION &&
           (type->count & (FUNCTION_CONST | FUNCTION_VOLATILE | FUNCTION_LVALUE | FUNCTION_RVALUE));
}

static Type *derive_pointer(Sema *sema, Type *type, const SyntaxDerivation *syntax) {
    if (type_is_reference(type) || is_qualified_function(type))
        return expr_error(sema, syntax->token->location, "cannot form a pointer to '%T'", type)->type;
    type = ask_rule(sema, type, pointee_type, type);
    return type_qualified(sema->types, type_pointer(sema->types, type), syntax->qualifiers);
}

static Type *derive_reference(Sema *sema, Type *type, const SyntaxDerivation *syntax) {
    if (type->kind == TYPE_VOID || is_qualified_function(type))
        return expr_error(sema, syntax->token->location, "cannot form a reference to '%T'", type)->type;
    return type_reference(sema->types, type, syntax->kind == DERIVE_RVALUE_REFERENCE);
}

Type *type_member_pointer(Sema *sema, Type *member, Type *owner) {
    return type_intern(sema->types,
                       (Type){.kind = TYPE_MEMBER_POINTER, .base = member, .other = owner->unqualified});
}

static Type *derive_member_pointer(Sema *sema, Type *type, const SyntaxDerivation *syntax) {
    Qualification owner = name_qualifier(sema, syntax->owner);
    Location location = syntax->token->location;
    if (!owner.type && !owner.scope) return type_error(sema);
    if (!owner.type || (owner.type->kind != TYPE_RECORD && !owner.type->is_dependent))
        return expr_error(sema, location, "member pointer refers into something that is not a class")->type;
    if (type_is_reference(type) || type->kind == TYPE_VOID)
        return expr_error(sema, location, "cannot form a member pointer to '%T'", type)->type;
    return type_qualified(sema->types, type_member_pointer(sema, type, owner.type), syntax->qualifiers);
}

static Type *array_shape(Sema *sema, Type *element, Type *dependent_length, Decl *length_variable) {
    Type shape = {
        .kind = TYPE_ARRAY, .base = element->unqualified, .other = dependent_length, .decl = length_variable};
    return type_with_qualifiers(sema->types, type_intern(sema->types, shape), element->qualifiers);
}

static Type *variable_length_array(Sema *sema, Type *element, Expr *length) {
    Type *size_type = basic_type(sema, TYPE_UNSIGNED_LONG);
    Decl *variable = hidden_variable(sema, size_type, length->location);
    Expr *target = expr_variable(sema, variable, length->location);
    list_push(
        sema->arena, sema->context.array_lengths,
        builtin_assignment(sema, TOKEN_ASSIGN, target, to_type(sema, length, size_type), length->location));
    if (sema->context.body) apply_rule(sema, feature_used, "variable-length array", length->location);
    return array_shape(sema, element, NULL, variable);
}

static Type *fixed_array(Sema *sema, Type *element, const Expr *length, Bits count) {
    Location location = length->location;
    if (type_is_signed(length->type) && (__int128)count < 0)
        return expr_error(sema, location, "array size is negative")->type;
    // A zero length is a GNU extension, on which SFINAE must not succeed.
    if (count == 0 && sema->context.trial) return type_error(sema);
    bool is_measurable =
        !element->is_dependent && !type_is_variable_length(element) &&
        (type_element(element)->kind != TYPE_RECORD || type_element(element)->decl->record->is_complete);
    if (count >= LARGEST_OBJECT || (is_measurable && count * type_size(element) >= LARGEST_OBJECT))
        return expr_error(sema, location, "array is too large")->type;
    return type_array(sema->types, element, (int64_t)count);
}

static bool check_element(Sema *sema, Type *element, Location location) {
    bool is_unbounded = element->kind == TYPE_ARRAY && element->count == ARRAY_UNBOUNDED;
    if (type_is_reference(element) || element->kind == TYPE_FUNCTION || element->kind == TYPE_VOID ||
        is_unbounded) {
        sema_error(sema, location, "cannot form an array of '%T'", element);
        return false;
    }
    return sema->dialect->cplusplus || require_complete(sema, element, location, "array element");
}

static Type *derive_array(Sema *sema, Type *element, const SyntaxDerivation *syntax) {
    if (!check_element(sema, element, syntax->token->location)) return type_error(sema);
    if (!syntax->length) {
        // `[*]` is a variable length that is left unsaid.
        if (syntax->token[1].kind != TOKEN_STAR) return type_array(sema->types, element, ARRAY_UNBOUNDED);
        return array_shape(sema, element, NULL,
                           hidden_variable(sema, basic_type(sema, TYPE_UNSIGNED_LONG), 0));
    }
    if (is_dependent_expression(sema, syntax->length)) {
        // In a block it may prove to be a variable length, for which a lambda needs its captures.
        if (sema->context.is_binding && sema->context.array_lengths) walk_expression(sema, syntax->length);
        return array_shape(sema, element, term_of(sema, syntax->length), NULL);
    }
    bool may_vary = sema->context.array_lengths && !sema->context.trial;
    unsigned outer = dependence_begin(sema);
    Expr *length = may_vary ? walk_expression(sema, syntax->length) : walk_constant(sema, syntax->length);
    dependence_end_as(sema, outer, DEPENDS_ON_TYPE);
    length = to_contextual(sema, length, is_unscoped_integral);
    if (is_invalid(length)) return type_error(sema);
    if (!is_unscoped_integral(length->type))
        return expr_error(sema, length->location, "size of array has non-integer type '%T'", length->type)
            ->type;
    Bits count;
    if (may_vary &&
        !(sema->dialect->cplusplus && evaluate_integer(sema, length, EVALUATE_STRICT, &count, NULL)) &&
        !evaluate_integer(sema, length, EVALUATE_FOLD, &count, NULL))
        return variable_length_array(sema, element, length);
    if (!may_vary && !constant_integer(sema, length, &count)) return type_error(sema);
    return fixed_array(sema, element, length, count);
}

static Type *derive_step(Sema *sema, Type *type, const SyntaxDerivation *step, Signature *signature) {
    switch (step->kind) {
    case DERIVE_POINTER: return derive_pointer(sema, type, step);
    case DERIVE_LVALUE_REFERENCE:
    case DERIVE_RVALUE_REFERENCE: return derive_reference(sema, type, step);
    case DERIVE_MEMBER_POINTER: return derive_member_pointer(sema, type, step);
    case DERIVE_ARRAY: return derive_array(sema, type, step);
    case DERIVE_FUNCTION: return derive_function(sema, type, step, step->next ? NULL : signature);
    }
    return type_error(sema);
}

Type *derive_type(Sema *sema, Type *type, const SyntaxDeclarator *declarator, Signature *signature) {
    if (declarator->name && declarator->name->kind == NAME_CONVERSION)
        type = resolve_type(sema, declarator->name->type);
    if (declarator->attributes && type->kind != TYPE_ERROR)
        type = apply_type_attributes(sema, type, declarator->attributes);
    for (const SyntaxDerivation *step = declarator->derivations; step && type->kind != TYPE_ERROR;
         step = step->next)
        type = derive_step(sema, type, step, signature);
    return type;
}

Type *resolve_type(Sema *sema, const SyntaxType *syntax) {
    Type *type = resolve_specifiers(sema, &syntax->specifiers);
    if (syntax->declarator.derivations) review_result(sema, &syntax->specifiers, &syntax->declarator);
    return derive_type(sema, type, &syntax->declarator, NULL);
}

bool complete_type(Sema *sema, Type *type, Location location) {
    for (; type->kind == TYPE_ARRAY; type = type->base)
        if (type->count == ARRAY_UNBOUNDED) return false;
    if (type->kind == TYPE_ENUM) return type->decl->enumeration.is_complete;
    if (type->kind != TYPE_RECORD) return type->kind != TYPE_VOID && type->kind != TYPE_AUTO;
    Decl *record = type->decl;
    if (!record->record->is_complete && record->instantiation && class_state(record)->progress == NOT_STARTED)
        instantiate_class(sema, record, location);
    return record->record->is_complete;
}

bool require_complete(Sema *sema, Type *type, Location location, const char *what) {
    if (type->kind != TYPE_ERROR && !type->is_dependent && complete_type(sema, type, location)) return true;
    const Decl *tag = type_element(type)->decl;
    if (type->kind == TYPE_ERROR || type->is_dependent || (tag && tag->is_invalid)) {
        expr_invalid(sema);
        return false;
    }
    sema_error(sema, location, "%s has incomplete type '%T'", what, type);
    if (tag && is_tag(tag)) sema_note(sema, tag->location, "'%Q' is declared here", tag);
    return false;
}
