// The signatures of operator, allocation and literal functions ([over.oper], [basic.stc.dynamic],
// [over.literal]).
#include <string.h>

#include "sema/declaration/declaration.h"
#include "sema/legality/parts.h"
#include "sema/template/template.h"

static bool has_class_operand(const Type *signature) {
    list_each(parameter, signature->list) {
        TypeKind kind = type_without_reference(parameter)->kind;
        if (kind == TYPE_RECORD || kind == TYPE_ENUM || parameter->is_dependent) return true;
    }
    return false;
}

static TokenKind operator_named(const Sema *sema, const Identifier *name) {
    for (size_t kind = 0; kind < ARRAY_LENGTH(sema->names.operators); kind++)
        if (sema->names.operators[kind] == name) return (TokenKind)kind;
    return TOKEN_END;
}

static bool takes_operands(TokenKind kind, uint32_t count) {
    switch (kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_STAR:
    case TOKEN_AMPERSAND:
    case TOKEN_PLUS_PLUS:
    case TOKEN_MINUS_MINUS: return count == 1 || count == 2;
    case TOKEN_NOT:
    case TOKEN_TILDE:
    case TOKEN_ARROW:
    case TOKEN_CO_AWAIT: return count == 1;
    default: return count == 2;
    }
}

static void review_punctuator(const Review *review, const Declaring *declaring, const Decl *function,
                              TokenKind kind) {
    const Names *names = &review->sema->names;
    const Identifier *name = function->name;
    const Type *type = function->type;
    bool has_this = function_has_this(function);
    if (!has_this && (function->parent->kind == DECL_RECORD || name == names->assign || name == names->call ||
                      name == names->subscript || name == names->arrow))
        forbid(review, true, "'%D' must be a non-static member function");
    else
        forbid(review, !has_this && type && !has_class_operand(type),
               "'%D' must have a parameter of class or enumeration type");
    if (name == names->call || !type || has_expansion(type->list)) return;
    forbid(review, has_defaults(declaring) || (type->count & FUNCTION_VARIADIC),
           "'%D' cannot have default arguments or '...'");
    uint32_t count = type->list.count + has_this;
    forbid(review, !takes_operands(kind, count), "'%D' has the wrong number of parameters");
    const Type *last = count == 2 ? type->list.items[type->list.count - 1] : NULL;
    forbid(review,
           (kind == TOKEN_PLUS_PLUS || kind == TOKEN_MINUS_MINUS) && last && !last->is_dependent &&
               last->kind != TYPE_INT,
           "a postfix '%D' must take an 'int'");
}

static void review_allocation(const Review *review, const Declaring *declaring, const Decl *function,
                              bool allocates) {
    Sema *sema = review->sema;
    const Type *type = function->type, *first = type->list.count ? type->list.items[0] : NULL;
    Type *address = type_pointer(sema->types, basic_type(sema, TYPE_VOID));
    forbid(review,
           !type->base->is_dependent && type->base != (allocates ? address : basic_type(sema, TYPE_VOID)),
           allocates ? "'%D' must return 'void *'" : "'%D' must return 'void'");
    forbid(review, declaring->templating.header && type->list.count < 2 && !has_expansion(type->list),
           "a template of '%D' needs two parameters");
    if (first && first->is_dependent) return;
    const Decl *second = type->list.count > 1 ? type->list.items[1]->decl : NULL;
    bool destroys = second && second->name && !strcmp(second->name->text, "destroying_delete_t");
    Type *wanted = allocates                            ? basic_type(sema, TYPE_UNSIGNED_LONG)
                   : destroys && function->parent->type ? type_pointer(sema->types, function->parent->type)
                                                        : address;
    forbid(review, first != wanted, "the first parameter of '%D' has the wrong type");
    forbid(review, has_defaults(declaring) && !first_default(function_derivation(&declaring->declarator)),
           "the first parameter of '%D' cannot have a default argument");
}

static bool is_character(const Type *type) {
    TypeKind kind = type->kind;
    return kind == TYPE_CHAR || kind == TYPE_WCHAR || kind == TYPE_CHAR8 || kind == TYPE_CHAR16 ||
           kind == TYPE_CHAR32;
}

static bool are_literal_parameters(TypeList parameters) {
    if (!parameters.count || parameters.count > 2) return false;
    const Type *first = parameters.items[0];
    bool is_string = first->kind == TYPE_POINTER && first->base->qualifiers == QUALIFIER_CONST &&
                     is_character(first->base);
    if (parameters.count == 2) return is_string && parameters.items[1]->kind == TYPE_UNSIGNED_LONG;
    return is_string ? first->base->kind == TYPE_CHAR
                     : is_character(first) || first->kind == TYPE_UNSIGNED_LONG_LONG ||
                           first->kind == TYPE_LONG_DOUBLE;
}

// `<char...>`, one class, or GNU's `<class T, T...>`.
static bool is_literal_header(const Sema *sema, const Header *header) {
    uint32_t count = header->parameters.count;
    const SyntaxTemplateParameter *first = header->parameters.items, *last = first + count - 1;
    if (last->kind != PARAMETER_VALUE) return false;
    if (count > 1) return count == 2 && first->kind == PARAMETER_TYPE && last->is_pack;
    const SyntaxSpecifiers *type = &last->type->specifiers;
    return type->kind == SPECIFIED_BASIC ? last->is_pack && type->basic == TOKEN_CHAR
                                         : !last->is_pack && is_cplusplus20(sema->dialect);
}

static void review_literal(const Review *review, const Declaring *declaring, const Decl *function) {
    const Header *header = declaring->templating.header;
    TypeList parameters = function->type->list;
    forbid(review, function->is_extern_c || function->parent->kind == DECL_RECORD,
           "a literal operator cannot be a member, or have C linkage");
    if (declaring->declarator.name->has_arguments || (function->is_pattern && !header)) return;
    forbid(review,
           header ? parameters.count || !is_literal_header(review->sema, header)
                  : !are_literal_parameters(parameters),
           "'%D' has parameters that no literal could fill");
}

void review_operator(const Review *review, const Declaring *declaring, const Decl *function) {
    const Names *names = &review->sema->names;
    const Identifier *name = function->name;
    const Type *type = function->type;
    forbid(review,
           function->function->kind >= FUNCTION_CONVERSION &&
               function->function->kind != FUNCTION_CONSTRUCTOR && type &&
               (type->list.count || (type->count & FUNCTION_VARIADIC)),
           "'%D' cannot have parameters");
    if (strncmp(name->text, "operator", strlen("operator")) != 0) return;
    bool allocates = name == names->new_object || name == names->new_array;
    TokenKind kind = operator_named(review->sema, name);
    if (allocates || name == names->delete_object || name == names->delete_array) {
        if (type) review_allocation(review, declaring, function, allocates);
    } else if (kind != TOKEN_END) {
        review_punctuator(review, declaring, function, kind);
    } else if (type && name->text[strlen("operator")] == '"') {
        review_literal(review, declaring, function);
    }
}
