// C's compatible and composite types (C17 6.2.7).
#include "sema/declaration/declaration.h"
#include "sema/overload/overload.h"

// C17 6.7.6.3/15: a prototype agrees with `f()` if promotion changes none of its parameters.
static bool survives_promotion(Sema *sema, const Type *prototype) {
    if (prototype->count & FUNCTION_VARIADIC) return false;
    list_each(parameter, prototype->list) {
        if (parameter->kind == TYPE_FLOAT) return false;
        if (type_is_integer(parameter) && promoted_type(sema, parameter) != parameter) return false;
    }
    return true;
}

static bool is_transparent_for(Sema *sema, const Type *parameter, Type *other) {
    if (parameter->kind != TYPE_RECORD || !(parameter->decl->attributes & ATTRIBUTE_TRANSPARENT_UNION))
        return false;
    list_each(field, parameter->decl->record->fields) if (types_compatible(sema, field->type->unqualified,
                                                                           other)) return true;
    return false;
}

static bool functions_compatible(Sema *sema, Type *left, Type *right) {
    if (!types_compatible(sema, left->base, right->base)) return false;
    if (left->count & FUNCTION_NO_PROTOTYPE) return survives_promotion(sema, right);
    if (right->count & FUNCTION_NO_PROTOTYPE) return survives_promotion(sema, left);
    if (left->count != right->count || left->list.count != right->list.count) return false;
    list_each(parameter, left->list) {
        Type *other = right->list.items[parameter_index];
        if (!types_compatible(sema, parameter, other) && !is_transparent_for(sema, parameter, other) &&
            !is_transparent_for(sema, other, parameter))
            return false;
    }
    return true;
}

static bool has_fixed_length(const Type *array) { return !array->decl && array->count != ARRAY_UNBOUNDED; }

bool types_compatible(Sema *sema, Type *left, Type *right) {
    if (left == right) return true;
    if (left->qualifiers != right->qualifiers) return false;
    if (left->kind != right->kind)
        return !sema->dialect->cplusplus && type_is_integral(left) &&
               type_underlying(left) == type_underlying(right);
    switch (left->kind) {
    case TYPE_POINTER: return types_compatible(sema, left->base, right->base);
    case TYPE_ARRAY:
        if (has_fixed_length(left) && has_fixed_length(right) && left->count != right->count) return false;
        // In C++ only a variable length, which is an extension, agrees with another.
        if (sema->dialect->cplusplus && left->count != right->count && !left->decl && !right->decl)
            return false;
        return types_compatible(sema, left->base, right->base);
    case TYPE_FUNCTION: return !sema->dialect->cplusplus && functions_compatible(sema, left, right);
    default: return false;
    }
}

Type *composite_type(Sema *sema, Type *earlier, Type *later) {
    if (earlier == later || earlier->kind != later->kind) return earlier;
    if (earlier->kind == TYPE_ARRAY) return has_fixed_length(earlier) ? earlier : later;
    if (earlier->kind == TYPE_FUNCTION) return later->count & FUNCTION_NO_PROTOTYPE ? earlier : later;
    if (earlier->kind != TYPE_POINTER) return earlier;
    Type *pointer = type_pointer(sema->types, composite_type(sema, earlier->base, later->base));
    return type_with_qualifiers(sema->types, pointer, earlier->qualifiers);
}
