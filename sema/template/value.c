// Template arguments that are values: from a constant expression to an interned VALUE, and back
// ([temp.arg.nontype]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/expression.h"
#include "sema/overload/overload.h"
#include "sema/template/parts.h"

#include <string.h>

// [temp.param]/7.
static bool is_structural(Type *type) {
    type = type_element(type);
    if (type->kind != TYPE_RECORD) return type_is_scalar(type) || type->kind == TYPE_LVALUE_REFERENCE;
    const Record *record = type->decl->record;
    list_each(base, record->bases) if (base.access != ACCESS_PUBLIC ||
                                       !is_structural(base.record->type)) return false;
    list_each(field, record->fields) {
        if (field->access != ACCESS_PUBLIC || field->field.is_mutable || !is_structural(field->type))
            return false;
    }
    return true;
}

bool check_value_type(Sema *sema, Type *type, Location location) {
    bool is_newer = type->kind == TYPE_RECORD || type_is_floating(type);
    if (type->kind == TYPE_RECORD && !require_complete(sema, type, location, "the template parameter"))
        return false;
    if ((!is_newer || is_cplusplus20(sema->dialect)) && is_structural(type) && is_literal_type(sema, type))
        return true;
    sema_error(sema, location, "a template parameter cannot have type '%T'", type);
    return false;
}

static Type *wide_value(Sema *sema, Type *type, Bits bits, bool has_upper_half) {
    Type *upper =
        has_upper_half ? type_value(sema->types, basic_type(sema, TYPE_LONG), (int64_t)(bits >> 64)) : NULL;
    return type_intern(sema->types,
                       (Type){.kind = TYPE_VALUE, .base = type, .count = (int64_t)bits, .other = upper});
}

static bool is_zero(const Type *value) {
    return !value->count && !value->other && !value->decl && !value->list.count;
}

static Type *value_of_constant(Sema *sema, Type *type, const Constant *constant, Location location);

static Type *part_of(Sema *sema, Type *whole, const Constant *constant, uint64_t index, Location location) {
    static const Constant zero = {.kind = CONSTANT_ZERO};
    Type *type = whole->base;
    if (whole->kind == TYPE_RECORD) {
        const Record *record = whole->decl->record;
        type = constant->active              ? constant->active->type
               : index < record->bases.count ? record->bases.items[index].record->type
                                             : record->fields.items[index - record->bases.count]->type;
    }
    if (constant->kind == CONSTANT_STRING) {
        Bits unit = 0;
        memcpy(&unit, constant->string->bytes + index * type_size(type), type_size(type));
        return type_value(sema->types, type->unqualified, (int64_t)bits_normalized(type, unit));
    }
    const Constant *part = index < constant->count ? &constant->elements[index] : constant->filler;
    return value_of_constant(sema, type->unqualified, part ? part : &zero, location);
}

static Type *value_of_aggregate(Sema *sema, Type *type, const Constant *constant, Location location) {
    uint64_t count = constant->kind == CONSTANT_STRING ? constant->string->length : constant->count;
    if (type->kind == TYPE_ARRAY &&
        (count > (uint64_t)type->count || (constant->kind != CONSTANT_STRING && constant->filler)))
        count = (uint64_t)type->count;
    Type shape = {
        .kind = TYPE_VALUE, .base = type, .decl = type->kind == TYPE_RECORD ? constant->active : NULL};
    for (uint64_t index = 0; index < count; index++) {
        Type *part = part_of(sema, type, constant, index, location);
        if (part->kind == TYPE_ERROR) return part;
        list_push(sema->arena, &shape.list, part);
    }
    if (shape.decl && !shape.decl->field.index && count && is_zero(shape.list.items[0])) shape.decl = NULL;
    while (!shape.decl && shape.list.count && is_zero(shape.list.items[shape.list.count - 1]))
        shape.list.count--;
    return type_intern(sema->types, shape);
}

static bool is_whole_entity(const ConstantAddress *address) {
    return address->decl && !address->offset && (address->decl->name || !address->decl->is_implicit);
}

static Type *value_of_constant(Sema *sema, Type *type, const Constant *constant, Location location) {
    Type shape = {.kind = TYPE_VALUE, .base = type};
    if (constant->kind == CONSTANT_AGGREGATE || constant->kind == CONSTANT_STRING)
        return value_of_aggregate(sema, type, constant, location);
    if (constant->kind == CONSTANT_INTEGER) {
        Bits extended =
            type_is_signed(type) ? (Bits)(__int128)(int64_t)constant->integer : (uint64_t)constant->integer;
        return wide_value(sema, type, constant->integer,
                          type_is_integral(type) && bits_normalized(type, extended) != constant->integer);
    }
    if (constant->kind == CONSTANT_FLOATING)
        return wide_value(sema, type, constant->integer, constant->integer >> 64);
    if (constant->kind == CONSTANT_MEMBER_POINTER && !constant->adjustment)
        shape.decl = constant->member;
    else if (constant->kind == CONSTANT_ADDRESS && is_whole_entity(constant->address))
        shape.decl = constant->address->decl;
    else if (constant->kind != CONSTANT_ZERO && constant->kind != CONSTANT_UNSET)
        return expr_error(sema, location,
                          "a template argument can point only to a whole object or a function")
            ->type;
    return type_intern(sema->types, shape);
}

// [temp.param]/8: all arguments of one class type and value name one constant object.
static Decl *parameter_object(Sema *sema, Type *argument, Constant *constant, Location location) {
    Decl *object = map_get(&sema->parameter_objects, argument);
    if (object) return object;
    object = decl_new(sema, DECL_VARIABLE, intern(sema->unit, "<template parameter object>"),
                      type_qualified(sema->types, argument->base, QUALIFIER_CONST), location);
    object->parent = sema->global;
    object->is_constexpr = object->is_inline = object->is_implicit = true;
    object->variable = (Variable){.storage = STORAGE_STATIC, .is_defined = true, .value = constant};
    list_push(sema->arena, &object->arguments, argument);
    map_put(sema->arena, &sema->parameter_objects, argument, object);
    return object;
}

Type *converted_value(Sema *sema, Type *type, Expr *value) {
    Location location = value->location;
    if (value->kind == EXPR_INTEGER && value->type == type && type_size(type) <= sizeof(int64_t))
        return type_value(sema->types, type, (int64_t)value->integer);
    if (!check_value_type(sema, type, location)) return expr_invalid(sema)->type;
    bool was_unresolved = is_unresolved(value);
    Context saved = sema->context;
    sema->context.usage = USAGE_CONSTANT;
    value = converted_constant(sema, type, value);
    sema->context = saved;
    if (is_invalid(value) || trial_has_failed(sema)) return expr_invalid(sema)->type;
    EvaluationFailure failure = {0};
    Constant *constant = evaluate(sema, value, EVALUATE_STRICT, &failure);
    if (!constant) {
        report_not_constant(sema, location, "non-type template argument is not a constant expression",
                            &failure);
        return expr_invalid(sema)->type;
    }
    // The choice among overloads converts as an initialisation would, which is more than an argument may.
    if (was_unresolved && constant->kind == CONSTANT_MEMBER_POINTER && constant->member &&
        constant->member->parent != type->other->decl)
        return expr_error(sema, location, "'%Q' is not a member of '%T' itself", constant->member,
                          type->other)
            ->type;
    Type *argument = value_of_constant(sema, type, constant, location);
    if (type->kind == TYPE_RECORD && argument->kind != TYPE_ERROR)
        parameter_object(sema, argument, constant, location);
    return argument;
}

static Expr *entity_value(Sema *sema, Type *type, Decl *decl, Location location) {
    if (decl->kind == DECL_FUNCTION && !use_function(sema, decl, location)) return expr_invalid(sema);
    if (type->kind == TYPE_MEMBER_POINTER) {
        Expr *pointer = expr_new(sema, EXPR_MEMBER_POINTER, type, PRVALUE, location);
        pointer->decl = decl;
        return pointer;
    }
    Expr *entity = decl->kind == DECL_FUNCTION ? expr_new(sema, EXPR_FUNCTION, decl->type, LVALUE, location)
                                               : name_variable(sema, decl, location);
    if (decl->kind == DECL_FUNCTION) entity->decl = decl;
    if (type_is_reference(type)) return relabeled(sema, anonymized(sema, entity), type->base, LVALUE);
    bool decays = entity->type->kind == TYPE_ARRAY && entity->type->unqualified != type->base->unqualified;
    return to_type(sema, decays ? to_prvalue(sema, entity) : expr_address(sema, entity), type);
}

Expr *argument_value(Sema *sema, Type *argument, Location location) {
    if (argument->kind != TYPE_VALUE) return expr_error(sema, location, "'%T' is not a value", argument);
    Type *type = argument->base;
    if (type->kind == TYPE_RECORD)
        return name_variable(sema, map_get(&sema->parameter_objects, argument), location);
    if (argument->decl) return entity_value(sema, type, argument->decl, location);
    if (type_is_integral(type)) return expr_integer(sema, type, value_bits(argument), location);
    Expr *value = expr_new(sema, type_is_floating(type) ? EXPR_FLOATING : EXPR_ZERO, type, PRVALUE, location);
    if (type_is_floating(type)) value->floating = value_as_floating(argument);
    return value;
}
