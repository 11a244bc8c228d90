// `auto` and `decltype(auto)` ([dcl.type.auto.deduct]), and std::initializer_list.
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/lookup/lookup.h"
#include "sema/template/parts.h"

Type *find_placeholder(Type *type) {
    while (type->kind >= TYPE_POINTER && type->kind <= TYPE_FUNCTION) type = type->base;
    return type->kind == TYPE_AUTO ? type : NULL;
}

static Type *replace_placeholder(Sema *sema, Type *type, Type *replacement) {
    if (type->kind == TYPE_AUTO) return type_qualified(sema->types, replacement, type->qualifiers);
    Type shape = *type->unqualified;
    shape.base = replace_placeholder(sema, type->base, replacement);
    if (type_is_reference(type))
        return type_reference(sema->types, shape.base, type->kind == TYPE_RVALUE_REFERENCE);
    return type_qualified(sema->types, type_intern(sema->types, shape), type->qualifiers);
}

static bool is_initializer_list(const Sema *sema, const Decl *template) {
    if (!template || template->name != sema->names.initializer_list) return false;
    const Decl *owner = template->parent;
    while (owner->is_inline) owner = owner->parent;
    return owner->name == sema->names.std && owner->parent == sema->global;
}

Type *initializer_list_element(const Sema *sema, const Type *type) {
    if (type->kind == TYPE_RECORD)
        return is_initializer_list(sema, type->decl->template) ? type->decl->arguments.items[0] : NULL;
    if (type->kind != TYPE_SPECIALIZATION || type->base->kind != TYPE_TEMPLATE) return NULL;
    return is_initializer_list(sema, type->base->decl) ? type->list.items[0] : NULL;
}

static Type *initializer_list_of(Sema *sema, Type *element, Location location) {
    Decl *template = lookup_std(sema, "initializer_list");
    if (!template || template->kind != DECL_TEMPLATE)
        return expr_error(sema, location, "std::initializer_list was not found; include <initializer_list>")
            ->type;
    Argument argument = {.type = element, .location = location};
    return apply_type_template(sema, type_of_template(sema, template), (ArgumentList){&argument, 1, 1},
                               location);
}

static Type *satisfying(Sema *sema, const Type *placeholder, Type *deduced, Location location) {
    if (!placeholder->other || deduced->kind == TYPE_ERROR) return deduced;
    return check_placeholder(sema, placeholder, deduced, location) ? deduced : expr_invalid(sema)->type;
}

Type *deduce_placeholder(Sema *sema, Type *declared, Expr *initializer, bool is_direct) {
    Location location = initializer->location;
    if (initializer->kind == EXPR_BRACES && is_direct) {
        if (initializer->arguments.count != 1)
            return expr_error(sema, location, "'%T' needs exactly one expression between the braces",
                              declared)
                ->type;
        initializer = initializer->arguments.items[0];
    }
    if (is_invalid(initializer)) return expr_invalid(sema)->type;
    if (find_placeholder(declared)->count && declared->kind != TYPE_AUTO)
        return expr_error(sema, location, "'decltype(auto)' must stand alone as a type")->type;
    if (find_placeholder(declared)->count)
        return satisfying(sema, declared, decltype_of(sema, initializer), location);
    bool is_list = initializer->kind == EXPR_BRACES && !is_direct;
    Type *invented = type_parameter(sema, 0, 0);
    if (is_list) invented = initializer_list_of(sema, invented, location);
    if (invented->kind == TYPE_ERROR) return invented;
    Deduction deduction = deduction_new(sema, NULL);
    if (!deduce_from_argument(&deduction, replace_placeholder(sema, declared, invented), initializer) ||
        !deduction.values[0])
        return expr_error(sema, location, "cannot deduce '%T' from an initializer of type '%T'", declared,
                          initializer->type)
            ->type;
    Type *deduced = deduction.values[0];
    if (deduced->kind == TYPE_VOID && type_is_reference(declared) && declared->base->kind == TYPE_AUTO)
        return expr_error(sema, location, "cannot form a reference to 'void'")->type;
    deduced = satisfying(sema, find_placeholder(declared),
                         is_list ? initializer_list_of(sema, deduced, location) : deduced, location);
    return deduced->kind == TYPE_ERROR ? deduced : replace_placeholder(sema, declared, deduced);
}
