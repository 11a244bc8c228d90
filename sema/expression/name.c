// Names as expressions ([expr.prim.id]).
#include "sema/builtin/builtin.h"
#include "sema/class/class.h"
#include "sema/constraint/constraint.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/parts.h"
#include "sema/lambda/lambda.h"
#include "sema/lookup/lookup.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

Expr *own_object(Sema *sema, Decl *function) {
    Expr *pointer = expr_variable(sema, function->function->this_parameter, function->location);
    return expr_dereference(sema, to_prvalue(sema, pointer));
}

Expr *this_pointer(Sema *sema, Location location) {
    Type *type = sema->context.this_type;
    if (!type)
        return expr_error(sema, location, "invalid use of 'this' outside of a non-static member function");
    if (type->decl->scope->in_template) sema->dependence |= DEPENDS_ON_TYPE;
    if (is_evaluated(sema)) return reach_this(sema, location);
    return expr_new(sema, EXPR_ZERO, type_pointer(sema->types, type), PRVALUE, location);
}

bool has_implicit_object(Sema *sema, const Decl *record) {
    const Type *type = sema->context.this_type;
    return type && class_derives_from(type->decl, record);
}

// The variable that holds the anonymous union to which the field belongs; null for a class's own field.
static Decl *holding_variable(const Decl *field) {
    const Decl *record = field->parent;
    Decl *holder = record->record->is_anonymous ? class_state(record)->holder : NULL;
    return !holder || holder->kind == DECL_VARIABLE ? holder : holding_variable(holder);
}

// [class.mfct.non-static]/3, [expr.prim.id]/2
static Expr *implicit_object(Sema *sema, Decl *field, Location location) {
    Decl *variable = holding_variable(field);
    if (variable) return name_variable(sema, variable, location);
    Decl *record = named_class(field->parent);
    if (has_implicit_object(sema, record)) return expr_dereference(sema, this_pointer(sema, location));
    if (!is_evaluated(sema))
        return expr_placeholder(sema, type_reference(sema->types, record->type, false), location);
    return expr_error(sema, location, "invalid use of non-static data member '%D'", field);
}

static Expr *name_field(Sema *sema, const Lookup *lookup, Expr *object, Location location) {
    if (object && !check_protected_object(sema, lookup, lookup->decl, lookup->binding->access,
                                          object->type->decl, location))
        return expr_invalid(sema);
    if (!object) object = implicit_object(sema, lookup->decl, location);
    if (is_invalid(object)) return object;
    // A qualifier picks among the subobjects that hold the field.
    Decl *naming_class = lookup->naming_class, *record = object->type->decl;
    if (naming_class && naming_class != record && class_derives_from(record, naming_class))
        object = to_base(sema, to_glvalue(sema, object), naming_class, true);
    Expr *member = field_of(sema, object, lookup->decl, location);
    if (!is_invalid(member)) member->is_named = true;
    return member;
}

static Expr *field_pointer(Sema *sema, const Lookup *lookup, Location location) {
    Decl *field = lookup->decl;
    if (!check_lookup_access(sema, lookup, location) ||
        !check_protected_object(sema, lookup, field, lookup->binding->access, lookup->naming_class, location))
        return expr_invalid(sema);
    if (field->field.width >= 0) return expr_error(sema, location, "address of bit-field requested");
    if (type_is_reference(field->type))
        return expr_error(sema, location, "cannot form a pointer-to-member to reference member '%D'", field);
    Type *type = type_member_pointer(sema, field->type, named_class(field->parent)->type);
    Expr *pointer = expr_new(sema, EXPR_MEMBER_POINTER, type, PRVALUE, location);
    pointer->decl = field;
    return pointer;
}

static Expr *name_variable_template(Sema *sema, Decl *template, const SyntaxName *name) {
    Location location = name->token->location;
    if (!name->has_arguments)
        return expr_error(sema, location, "use of variable template '%D' requires template arguments",
                          template);
    ArgumentList written = {0};
    TypeList arguments = {0};
    if (!walk_template_arguments(sema, name->arguments, &written) ||
        !match_arguments(sema, template, written, &arguments, location))
        return expr_invalid(sema);
    Decl *variable = variable_instance(sema, template, arguments, location);
    return variable ? name_variable(sema, variable, location) : expr_invalid(sema);
}

static Expr *name_enumerator(Sema *sema, Decl *enumerator, Location location) {
    if (enumerator->type->kind == TYPE_ERROR) return expr_invalid(sema);
    return expr_integer(sema, enumerator->type, enumerator->enumerator, location);
}

static Expr *name_overloads(Sema *sema, const Lookup *lookup, const SyntaxName *name, Expr *object) {
    Expr *expr = expr_overloads(sema, name_identifier(sema, name), lookup, object, name->token->location);
    Overloads *overloads = expr->overloads;
    overloads->is_qualified = name->qualifier != NULL;
    overloads->implies_object = !object && lookup->naming_class;
    if (!name->has_arguments) return expr;
    overloads->written = arena_new(sema->arena, ArgumentList);
    return walk_template_arguments(sema, name->arguments, overloads->written) ? expr : expr_invalid(sema);
}

static bool is_lone_function(const Lookup *lookup) {
    each_overload(binding, lookup) if (binding->decl != lookup->decl) return false;
    return lookup->decl->kind == DECL_FUNCTION && !function_has_this(lookup->decl);
}

static Expr *name_function(Sema *sema, Decl *function, Location location) {
    if (!check_not_immediate(sema, function, location)) return expr_invalid(sema);
    Expr *expr = expr_function(sema, function, location);
    if (!is_invalid(expr)) expr->is_named = true;
    return expr;
}

// It is the call that uses the function.
static Expr *name_callee(Sema *sema, Decl *function, Location location) {
    Expr *expr = expr_new(sema, EXPR_FUNCTION, function->type, LVALUE, location);
    expr->decl = function;
    return expr;
}

static Expr *name_template_parameter(Sema *sema, const Slot *slot, Location location) {
    if (slot->is_pack) return expr_error(sema, location, "parameter pack '%I' must be expanded", slot->name);
    if (slot->kind != PARAMETER_VALUE)
        return expr_error(sema, location, "'%I' does not refer to a value", slot->name);
    return argument_value(sema, slot->argument, location);
}

Expr *expr_from_lookup(Sema *sema, const Lookup *lookup, const SyntaxName *name, Expr *object) {
    Location location = name->token->location;
    Decl *decl = lookup->decl;
    if (!decl) return name_template_parameter(sema, lookup->slot, location);
    if (is_function_like(decl)) return name_overloads(sema, lookup, name, object);
    if (!check_lookup_access(sema, lookup, location)) return expr_invalid(sema);
    if (decl->values) warn_if_deprecated(sema, decl, location);
    if (decl->kind == DECL_TEMPLATE && decl->pattern->kind == TEMPLATE_CONCEPT)
        return name_concept(sema, decl, name);
    if (decl->kind == DECL_TEMPLATE && !is_type_template(decl))
        return after_object(sema, object, name_variable_template(sema, decl, name));
    switch (decl->kind) {
    case DECL_FIELD: return name_field(sema, lookup, object, location);
    case DECL_VARIABLE: return after_object(sema, object, name_variable(sema, decl, location));
    case DECL_ENUMERATOR: return after_object(sema, object, name_enumerator(sema, decl, location));
    case DECL_PACK: return expr_error(sema, location, "parameter pack '%I' must be expanded", decl->name);
    default: return expr_error(sema, location, "'%I' does not refer to a value", name_identifier(sema, name));
    }
}

// `__func__` and its GNU relatives; null for any other name.
static Expr *function_name(Sema *sema, const Identifier *name, Location location) {
    const Names *names = &sema->names;
    if (!is_function_name(sema, name)) return NULL;
    const Decl *function = sema->context.function;
    Text text = {.arena = sema->arena};
    if (function && name == names->pretty_function && sema->dialect->cplusplus) {
        print_signature(&text, sema->dialect, function);
    } else if (function) {
        Decl without_arguments = *function;
        without_arguments.template = NULL;
        without_arguments.arguments = (TypeList){0};
        print_name(&text, sema->dialect, &without_arguments);
    }
    Expr *string = expr_string(sema, text_string(&text), location);
    string->type = type_qualified(sema->types, string->type, QUALIFIER_CONST);
    return ask_rule(sema, string, expression_walked, string);
}

// A callee that may yet be a builtin, be found by its arguments, or in C be declared by the call.
static bool may_be_undeclared(const SyntaxName *name, NameUse use) {
    return use == USED_AS_CALLEE && !name->qualifier && name->kind == NAME_PLAIN;
}

static Expr *name_undeclared(Sema *sema, const SyntaxName *name, NameUse use) {
    Location location = name->token->location;
    if (name->kind == NAME_PLAIN && (!name->qualifier || name->qualifier->kind == NAME_ROOT)) {
        Expr *string = function_name(sema, name->identifier, location);
        if (string) return string;
        Decl *builtin = builtin_lookup(sema, name->identifier, location);
        if (builtin) return (use == USED_AS_CALLEE ? name_callee : name_function)(sema, builtin, location);
    }
    if (may_be_undeclared(name, use)) return name_overloads(sema, &(Lookup){0}, name, NULL);
    report_undeclared(sema, name, "use of undeclared identifier");
    return expr_invalid(sema);
}

Expr *walk_name(Sema *sema, const SyntaxName *name, NameUse use) {
    Location location = name->token->location;
    Lookup lookup = lookup_name(sema, name, LOOKUP_ORDINARY);
    if (name->kind == NAME_CONVERSION && lookup.naming_class)
        lookup = lookup_conversion(sema, lookup.naming_class, name);
    if (lookup.failed) return expr_invalid(sema);
    if (!lookup_found(&lookup)) return name_undeclared(sema, name, use);
    Decl *decl = lookup.decl;
    if (decl && decl->kind == DECL_FIELD && use == USED_AS_ADDRESS && !holding_variable(decl))
        return field_pointer(sema, &lookup, location);
    if (decl && use != USED_AS_CALLEE && !name->has_arguments && is_function_like(decl) &&
        is_lone_function(&lookup))
        return check_lookup_access(sema, &lookup, location) ? name_function(sema, decl, location)
                                                            : expr_invalid(sema);
    return expr_from_lookup(sema, &lookup, name, NULL);
}

Expr *global_name(Sema *sema, Identifier *name, Location location) {
    Lookup lookup = lookup_in(sema, sema->global->scope, name, LOOKUP_ORDINARY, NULL);
    if (!lookup.decl) return NULL;
    Token token = {.kind = TOKEN_IDENTIFIER, .location = location, .identifier = name};
    SyntaxName root = {.kind = NAME_ROOT, .token = &token};
    return expr_from_lookup(sema, &lookup,
                            &(SyntaxName){.token = &token, .identifier = name, .qualifier = &root}, NULL);
}
