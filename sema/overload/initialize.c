// The kinds of initialisation ([dcl.init]), and which of them applies.
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/operator/operator.h"
#include "sema/overload/internal.h"

bool is_aggregate(const Type *type) {
    return type->kind == TYPE_ARRAY || (type->kind == TYPE_RECORD && type->decl->record->is_aggregate);
}

Expr *expr_aggregate(Sema *sema, Type *type, Location location) {
    Expr *expr = expr_new(sema, EXPR_AGGREGATE, type, PRVALUE, location);
    expr->aggregate = arena_new(sema->arena, Aggregate);
    return expr;
}

Expr *expr_braces(Sema *sema, ExprList elements, Location location) {
    Expr *expr =
        expr_new(sema, EXPR_BRACES, type_intern(sema->types, (Type){.kind = TYPE_BRACES}), PRVALUE, location);
    expr->arguments = elements;
    return expr;
}

static bool is_narrow_character(const Type *type) {
    return type->kind == TYPE_CHAR || type->kind == TYPE_SIGNED_CHAR || type->kind == TYPE_UNSIGNED_CHAR;
}

bool is_string_for(const Expr *value, const Type *array) {
    if (value->kind != EXPR_STRING || array->kind != TYPE_ARRAY) return false;
    const Type *character = value->type->base;
    if (character->kind == TYPE_CHAR8 &&
        (array->base->kind == TYPE_CHAR || array->base->kind == TYPE_UNSIGNED_CHAR))
        return true;
    return is_narrow_character(character) ? is_narrow_character(array->base)
                                          : character->unqualified == array->base->unqualified;
}

// C drops a terminator that has no room.
static Expr *initialize_string(Sema *sema, Type *array, Expr *string) {
    int64_t length = (int64_t)string->string->length;
    if (array->decl)
        return expr_error(sema, string->location,
                          "a variable-length array can't be initialized from a string");
    if (array->count == ARRAY_UNBOUNDED) array = type_array(sema->types, array->base, length + 1);
    if (sema->dialect->cplusplus && !sema->dialect->permissive && length >= array->count)
        return expr_error(sema, string->location, "initializer-string for '%T' is too long", array);
    if (length > array->count)
        sema_warning(sema, WARNING_EXCESS_INITIALIZERS, string->location,
                     "initializer-string for '%T' is too long", array);
    Expr *result = arena_copy(sema->arena, string, sizeof(Expr));
    result->type = array;
    return result;
}

static Expr *initialize_array(Sema *sema, Type *type, Expr *value) {
    if (is_string_for(value, type)) return initialize_string(sema, type, value);
    // GNU C takes a compound literal for its list.
    if (value->kind == EXPR_TEMPORARY && !sema->dialect->cplusplus) value = value->decl->variable.initializer;
    if (value->category == PRVALUE && value->type->kind == TYPE_ARRAY &&
        value->type->base->unqualified == type->base->unqualified &&
        (type->count == ARRAY_UNBOUNDED || type->count == value->type->count) && !type->decl)
        return value;
    return expr_error(sema, value->location, "an array of type '%T' must be initialized from a braced list%s",
                      type, is_narrow_character(type->base) ? " or a string literal" : "");
}

// [dcl.init]/17.6
static Expr *initialize_class(Sema *sema, Type *type, Expr *value, bool is_direct) {
    if (!require_complete(sema, type, value->location, "the object")) return expr_invalid(sema);
    if (!is_direct && !is_same_or_base(sema, type, value->type)) {
        value = convert_by_user(sema, value, type, false);
        if (is_invalid(value)) return value;
        is_direct = true;
    }
    if (value->category == PRVALUE && value->type->unqualified == type->unqualified)
        return value->type == type ? value : relabeled(sema, value, type, PRVALUE);
    return construct(sema, type, one_expr(sema, value), NULL, is_direct, value->location);
}

Expr *initialize_from(Sema *sema, Type *type, Expr *value, bool is_direct) {
    if (is_invalid(value) || type->kind == TYPE_ERROR) return expr_invalid(sema);
    if (is_braces(value)) return initialize_from_list(sema, type, value, is_direct);
    if (type_is_reference(type)) return bind_reference(sema, type, value, is_direct);
    if (type->kind == TYPE_ARRAY) return initialize_array(sema, type, value);
    if (!sema->dialect->cplusplus) return convert_in_c(sema, type, value);
    if (type->kind == TYPE_RECORD) return initialize_class(sema, type, value, is_direct);
    return convert_scalar(sema, type, value, is_direct);
}

Expr *copy_initialize(Sema *sema, Type *type, Expr *value) {
    return initialize_from(sema, type, value, false);
}

Expr *direct_initialize(Sema *sema, Type *type, ExprList arguments, Location location) {
    if (!arguments.count) return value_initialize(sema, type, location);
    list_each(argument,
              arguments) if (is_invalid(argument) || type->kind == TYPE_ERROR) return expr_invalid(sema);
    if (type->kind == TYPE_RECORD && (arguments.count > 1 || is_braces(arguments.items[0])))
        return construct(sema, type, arguments, NULL, true, location);
    if (type->kind == TYPE_ARRAY && takes_parentheses(sema, type) && !is_string_for(arguments.items[0], type))
        return initialize_in_parentheses(sema, type, arguments, location);
    if (arguments.count > 1)
        return expr_error(sema, arguments.items[1]->location, "excess elements in the initializer of '%T'",
                          type);
    return initialize_from(sema, type, arguments.items[0], true);
}

Expr *initialize_with(Sema *sema, Type *type, InitializerKind kind, ExprList arguments, Location location) {
    if (kind == INITIALIZER_NONE) return default_initialize(sema, type, location);
    if (kind == INITIALIZER_PARENTHESES) return direct_initialize(sema, type, arguments, location);
    return initialize_from(sema, type, arguments.items[0], kind == INITIALIZER_BRACES);
}

static Expr *filled_array(Sema *sema, Type *type, Expr *filler, Location location) {
    if (is_invalid(filler) || !use_destructor(sema, type, location)) return expr_invalid(sema);
    Expr *array = expr_aggregate(sema, type, location);
    array->aggregate->filler = filler;
    return array;
}

static bool is_user_provided(const Decl *constructor) {
    return constructor &&
           (!constructor->function->is_defaulted || constructor->function->state->is_user_provided);
}

static bool leaves_member_unset(const Decl *record);

static bool is_left_unset(Type *type) {
    const Decl *record = record_of(type_element(type));
    return !record || (!class_state(record)->has_constructor && leaves_member_unset(record));
}

// [dcl.init]/7: whether the implicit default constructor would leave a const object with no value.
static bool leaves_member_unset(const Decl *record) {
    if (record->record->is_union) return false;
    list_each(base, record->record->bases) if (is_left_unset(base.record->type)) return true;
    list_each(field, record->record->fields) {
        if (field->name && !field->field.initializer && !field->field.is_mutable &&
            is_left_unset(field->type))
            return true;
    }
    return false;
}

Expr *default_initialize(Sema *sema, Type *type, Location location) {
    if (type->kind == TYPE_ERROR) return expr_invalid(sema);
    Expr *nothing = expr_new(sema, EXPR_CONSTRUCT, type, PRVALUE, location);
    if (!sema->dialect->cplusplus) return nothing;
    if (type_is_reference(type))
        return expr_error(sema, location, "a reference of type '%T' requires an initializer", type);
    if (type->kind == TYPE_ARRAY) {
        Expr *element = default_initialize(sema, type->base, location);
        return element->kind == EXPR_CONSTRUCT && !element->decl
                   ? nothing
                   : filled_array(sema, type, element, location);
    }
    Expr *result =
        type->kind == TYPE_RECORD ? construct(sema, type, (ExprList){0}, NULL, true, location) : nothing;
    // What isn't a construction any more is the value of a consteval one.
    if (result->kind != EXPR_CONSTRUCT || !(type->qualifiers & QUALIFIER_CONST) ||
        is_user_provided(result->decl))
        return result;
    if (type->kind == TYPE_RECORD && !leaves_member_unset(type->decl)) return result;
    return expr_error(sema, location, "default initialization of an object of const type '%T'", type);
}

Expr *value_initialize(Sema *sema, Type *type, Location location) {
    if (type->kind == TYPE_ERROR) return expr_invalid(sema);
    if (type_is_reference(type) || type->kind == TYPE_FUNCTION || type->kind == TYPE_VOID)
        return expr_error(sema, location, "'%T' can't be value-initialized", type);
    if (type->kind == TYPE_ARRAY)
        return filled_array(sema, type, value_initialize(sema, type->base, location), location);
    if (type->kind != TYPE_RECORD || !sema->dialect->cplusplus) return expr_zero(sema, type, location);
    return zeroed_first(sema, construct(sema, type, (ExprList){0}, NULL, true, location));
}

Expr *copy_object(Sema *sema, Type *type, Expr *source) { return copy_elements(sema, type, source, true); }

Expr *copy_elements(Sema *sema, Type *type, Expr *source, bool is_direct) {
    if (type->kind != TYPE_ARRAY || is_invalid(source)) return initialize_from(sema, type, source, is_direct);
    Expr *whole = expr_wrap(sema, EXPR_LOAD, type, PRVALUE, source);
    if (type_element(type)->kind != TYPE_RECORD || !sema->dialect->cplusplus) return whole;
    Location location = source->location;
    Decl *position = hidden_variable(sema, basic_type(sema, TYPE_UNSIGNED_LONG), location);
    position->variable.storage = STORAGE_AUTOMATIC;
    Expr *element = expr_dereference(sema, builtin_binary(sema, TOKEN_PLUS, to_prvalue(sema, source),
                                                          expr_variable(sema, position, location), location));
    Expr *copy = copy_elements(sema, type->base,
                               source->category == LVALUE ? element : to_xvalue(sema, element), is_direct);
    if (copy->kind == EXPR_LOAD) return whole;
    Expr *array = filled_array(sema, type, copy, location);
    if (!is_invalid(array)) array->aggregate->position = position;
    return array;
}
