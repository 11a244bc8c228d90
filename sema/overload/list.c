// List-initialisation ([dcl.init.list]), and C's braces around a scalar.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"
#include "sema/overload/internal.h"
#include "sema/template/template.h"

Expr *initialize_element(Sema *sema, Type *type, Expr *value, bool is_direct) {
    Expr *result = initialize_from(sema, type, value, is_direct);
    if (is_invalid(result) || !sema->dialect->cplusplus) return result;
    // What a conversion function yields may narrow too.
    check_narrowing(sema, type,
                    value->type->kind == TYPE_RECORD && result->kind == EXPR_CONVERT ? result->left : value);
    return result;
}

// The object is filled in directly, as the library expects: a pointer to the array, then its length.
static Expr *make_initializer_list(Sema *sema, Type *type, Type *element, const Expr *braces) {
    Location location = braces->location;
    DeclList fields = type->decl->record->fields;
    if (fields.count != 2 || fields.items[0]->type->kind != TYPE_POINTER ||
        !type_is_integer(fields.items[1]->type))
        return expr_error(sema, location, "'%T' must consist of a pointer and a length", type);
    uint32_t count = braces->arguments.count;
    if (!count) return expr_zero(sema, type, location);
    Expr *array = expr_aggregate(
        sema, type_array(sema->types, type_qualified(sema->types, element, QUALIFIER_CONST), count),
        location);
    list_each(written, braces->arguments) {
        Expr *value = initialize_element(sema, element, written, false);
        if (is_invalid(value)) return value;
        list_push(sema->arena, &array->aggregate->elements, (Element){written_index, value});
    }
    Expr *first = to_prvalue(sema, to_glvalue(sema, array));
    if (is_invalid(first)) return first;
    Expr *list = expr_aggregate(sema, type, location);
    list_push(sema->arena, &list->aggregate->elements, (Element){0, first});
    list_push(sema->arena, &list->aggregate->elements,
              (Element){1, expr_integer(sema, fields.items[1]->type, count, location)});
    return list;
}

static Expr *list_to_reference(Sema *sema, Type *reference, Expr *braces, bool is_direct) {
    Expr *only = only_element(braces);
    if (only &&
        (is_reference_related(sema, reference->base, only->type) || reference->base->kind == TYPE_FUNCTION))
        return bind_reference(sema, reference, only, is_direct);
    return bind_reference(sema, reference, initialize_from_list(sema, reference->base, braces, is_direct),
                          false);
}

static Expr *list_to_complex(Sema *sema, Type *type, const Expr *braces) {
    Expr *result = expr_aggregate(sema, type->unqualified, braces->location);
    list_each(written, braces->arguments) {
        Expr *part = initialize_element(sema, type->base, written, false);
        if (is_invalid(part)) return part;
        list_push(sema->arena, &result->aggregate->elements, (Element){written_index, part});
    }
    return result;
}

// [dcl.init.list]/3.7: `E{n}` for an enum with a fixed underlying type.
static bool takes_underlying_value(const Type *type, const Expr *value) {
    return type->kind == TYPE_ENUM &&
           (type->decl->enumeration.is_fixed || type->decl->enumeration.is_scoped) &&
           (type_is_arithmetic(value->type) || is_unscoped_integral(value->type)) &&
           value->type->unqualified != type->unqualified;
}

static Expr *list_to_scalar(Sema *sema, Type *type, const Expr *braces, bool is_direct) {
    ExprList elements = braces->arguments;
    bool cplusplus = sema->dialect->cplusplus;
    if (!elements.count) return value_initialize(sema, type, braces->location);
    if (type->kind == TYPE_VECTOR) return vector_literal(sema, type, elements, true, braces->location);
    if (type->kind == TYPE_COMPLEX && elements.count == 2) return list_to_complex(sema, type, braces);
    if (elements.count > 1 && cplusplus)
        return expr_error(sema, elements.items[1]->location, "excess elements in scalar initializer");
    if (elements.count > 1)
        sema_warning(sema, WARNING_EXCESS_INITIALIZERS, elements.items[1]->location,
                     "excess elements in scalar initializer");
    Expr *first = elements.items[0];
    if (cplusplus && is_braces(first))
        return expr_error(sema, first->location, "too many braces around the initializer of '%T'", type);
    if (is_direct && takes_underlying_value(type, first))
        return to_type(sema, initialize_element(sema, type_underlying(type), first, true), type->unqualified);
    return initialize_element(sema, type, first, is_direct);
}

Expr *initialize_from_list(Sema *sema, Type *type, Expr *braces, bool is_direct) {
    list_each(element, braces->arguments) if (is_invalid(element)) return expr_invalid(sema);
    if (type->kind == TYPE_ERROR) return expr_invalid(sema);
    if (type_is_reference(type)) return list_to_reference(sema, type, braces, is_direct);
    bool is_class = type->kind == TYPE_RECORD, cplusplus = sema->dialect->cplusplus;
    if (type_element(type)->kind == TYPE_RECORD &&
        !require_complete(sema, type_element(type), braces->location, "the object"))
        return expr_invalid(sema);
    if (is_aggregate(type) || (is_class && !cplusplus)) {
        Expr *only = only_element(braces);
        if (only && (is_string_for(only, type) || (cplusplus && is_same_or_base(sema, type, only->type))))
            return initialize_from(sema, type, only, is_direct);
        return initialize_aggregate(sema, type, braces);
    }
    if (has_designator(braces))
        return expr_error(sema, braces->location, "a designator can't initialize the non-aggregate type '%T'",
                          type);
    if (!is_class) return list_to_scalar(sema, type, braces, is_direct);
    Type *element = initializer_list_element(sema, type->unqualified);
    Expr *only = only_element(braces);
    bool is_same = only && only->type->unqualified == type->unqualified;
    if (element && !is_same) return make_initializer_list(sema, type, element, braces);
    // CWG 2311, as g++ has it.
    if (is_same && only->category == PRVALUE && !has_list_constructor(sema, type->decl))
        return initialize_from(sema, type, only, is_direct);
    return construct(sema, type, braces->arguments, braces, is_direct, braces->location);
}
