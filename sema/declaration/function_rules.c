// What a function's declaration may not say.
#include <string.h>

#include "sema/declaration/parts.h"
#include "sema/template/template.h"

static void check_specifiers(Sema *sema, const Declaring *declaring, const Decl *function) {
    FunctionKind kind = function->function->kind;
    bool has_object = kind != FUNCTION_PLAIN,
         is_ordinary = kind == FUNCTION_METHOD || kind == FUNCTION_CONVERSION;
    Location location = function->location;
    if (function->function->is_virtual &&
        (!has_object || kind == FUNCTION_CONSTRUCTOR || declaring->place != IN_CLASS))
        sema_error(sema, location, "'virtual' can only appear on a non-static member function in its class");
    bool may_be_explicit =
        declaring->place == IN_CLASS && (kind == FUNCTION_CONSTRUCTOR || kind == FUNCTION_CONVERSION);
    if (function->function->is_explicit && !may_be_explicit && !is_deduction_guide(sema, declaring))
        sema_error(sema, location,
                   "'explicit' can only appear on a constructor or a conversion function in its class");
    if (has_specifier(declaring, SPECIFIER_STATIC) && function->parent->kind == DECL_RECORD &&
        declaring->place != IN_CLASS && !sema->dialect->permissive)
        sema_error(sema, location, "'static' can only be specified inside the class definition");
    const SyntaxDerivation *syntax = function_derivation(&declaring->declarator);
    if (syntax && !is_ordinary && ((syntax->qualifiers & QUALIFIER_CV) || syntax->reference))
        sema_error(sema, location,
                   has_object ? "a constructor or a destructor cannot have a qualifier"
                              : "only a non-static member function can have a qualifier");
    if (kind == FUNCTION_DESTRUCTOR && declaring->place == IN_CLASS && !declaring->home &&
        declaring->declarator.name->destroyed->identifier != function->parent->name)
        sema_error(sema, location, "expected the class's name after '~'");
}

static bool has_class_operand(const Type *signature) {
    list_each(parameter, signature->list) {
        TypeKind kind = type_without_reference(parameter)->kind;
        if (kind == TYPE_RECORD || kind == TYPE_ENUM || parameter->is_dependent) return true;
    }
    return false;
}

static bool is_punctuator_name(const Sema *sema, const Identifier *name) {
    if (strncmp(name->text, "operator", strlen("operator")) != 0) return false;
    for (size_t kind = 0; kind < ARRAY_LENGTH(sema->names.operators); kind++)
        if (sema->names.operators[kind] == name) return true;
    return false;
}

// [over.oper]/6.
static void check_operator(Sema *sema, const Decl *function) {
    const Names *names = &sema->names;
    const Identifier *name = function->name;
    if (function_has_this(function) || !is_punctuator_name(sema, name)) return;
    if (function->parent->kind == DECL_RECORD || name == names->assign || name == names->call ||
        name == names->subscript || name == names->arrow)
        sema_error(sema, function->location, "'%I' must be a non-static member function", name);
    else if (function->type && !has_class_operand(function->type))
        sema_error(sema, function->location, "'%I' must have a parameter of class or enumeration type", name);
}

void check_function_declaration(Sema *sema, const Declaring *declaring, const Decl *function) {
    if (!sema->dialect->cplusplus || function->is_invalid) return;
    check_specifiers(sema, declaring, function);
    if (function->name) check_operator(sema, function);
    bool is_main = function->name == sema->names.main && function->parent == sema->global && function->type;
    if (is_main && function->type->base != basic_type(sema, TYPE_INT) && !sema->dialect->permissive)
        sema_error(sema, function->location, "'main' must return 'int'");
}
