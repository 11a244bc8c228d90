// The `new` and `delete` expressions ([expr.new], [expr.delete]).
#include "sema/class/class.h"
#include "sema/declaration/declaration.h"
#include "sema/evaluate/evaluate.h"
#include "sema/expression/parts.h"
#include "sema/operator/operator.h"
#include "sema/overload/overload.h"
#include "sema/template/template.h"

// Copies the derivations but for the last, which goes to `*last`.
static SyntaxDerivation *without_last(Sema *sema, const SyntaxDerivation *step,
                                      const SyntaxDerivation **last) {
    *last = step;
    if (!step || !step->next) return NULL;
    SyntaxDerivation *copy = arena_copy(sema->arena, step, sizeof *step);
    copy->next = without_last(sema, step->next, last);
    return copy;
}

static Expr *walk_count(Sema *sema, const SyntaxExpr *syntax) {
    Expr *count = to_contextual(sema, walk_expression(sema, syntax), is_unscoped_integral);
    if (is_invalid(count)) return count;
    if (!is_unscoped_integral(count->type))
        return expr_error(sema, count->location, "array size expression must have integral type, not '%T'",
                          count->type);
    Bits value;
    if (type_is_signed(count->type) && evaluate_integer(sema, count, EVALUATE_FOLD, &value, NULL) &&
        (__int128)value < 0)
        return expr_error(sema, count->location, "array size is negative");
    return to_type(sema, count, size_type(sema));
}

SyntaxType without_outer_bound(Sema *sema, const SyntaxType *syntax, const SyntaxExpr **length) {
    SyntaxType element = *syntax;
    const SyntaxDerivation *last;
    element.declarator.derivations = without_last(sema, syntax->declarator.derivations, &last);
    *length = last && last->kind == DERIVE_ARRAY ? last->length : NULL;
    return *length ? element : *syntax;
}

// The outermost bound need not be constant, so it goes to `*count`, and the type has none.
static Type *allocated_type(Sema *sema, const SyntaxType *syntax, Expr **count) {
    const SyntaxExpr *length;
    SyntaxType element = without_outer_bound(sema, syntax, &length);
    Type *type = resolve_written_type(sema, &element, NULL);
    if (type->kind == TYPE_ERROR) return type;
    if (length) {
        *count = walk_count(sema, length);
        return is_invalid(*count) ? (*count)->type : type_array(sema->types, type, ARRAY_UNBOUNDED);
    }
    if (type->kind != TYPE_ARRAY || type->count == ARRAY_UNBOUNDED) return type;
    *count = expr_integer(sema, size_type(sema), (Bits)type->count, syntax->range.begin->location);
    return type_array(sema->types, type->base, ARRAY_UNBOUNDED);
}

static Type *deduce_allocated(Sema *sema, Type *type, InitializerKind kind, ExprList arguments,
                              Location location) {
    if (type->kind == TYPE_AUTO && type->decl) return deduce_class(sema, type, kind, arguments, location);
    if (arguments.count == 1) return deduce_placeholder(sema, type, arguments.items[0], true);
    return expr_error(sema, location, "new expression for type '%T' requires one initializer", type)->type;
}

static Expr *characters_of(Sema *sema, const Expr *string, Type *element) {
    uint64_t length = string->string->length;
    Expr *aggregate =
        expr_aggregate(sema, type_array(sema->types, element, (int64_t)length + 1), string->location);
    for (uint64_t index = 0; index < length; index++)
        list_push(sema->arena, &aggregate->aggregate->elements,
                  (Element){index, to_type(sema, string_character(sema, string, index), element)});
    return aggregate;
}

static Expr *listed_elements(Sema *sema, Allocation *allocation, Type *array, InitializerKind kind,
                             ExprList arguments, Location location) {
    Expr *listed = kind == INITIALIZER_PARENTHESES || arguments.items[0]->arguments.count
                       ? initialize_with(sema, array, kind, arguments, location)
                       : expr_aggregate(sema, type_array(sema->types, array->base, 0), location);
    if (is_invalid(listed)) return listed;
    if (listed->kind == EXPR_STRING) listed = characters_of(sema, listed, array->base);
    Bits listed_count = (Bits)listed->type->count, count;
    if (!allocation->count) allocation->count = expr_integer(sema, size_type(sema), listed_count, location);
    if (evaluate_integer(sema, allocation->count, EVALUATE_FOLD, &count, NULL) && count <= listed_count)
        return count == listed_count ? listed
                                     : expr_error(sema, location, "excess elements in array initializer");
    Expr *filler = copy_initialize(sema, array->base, expr_braces(sema, (ExprList){0}, location));
    listed->aggregate->filler = filler;
    return is_invalid(filler) ? filler : listed;
}

static bool does_nothing(const Expr *initializer) {
    return !initializer ||
           (initializer->kind == EXPR_CONSTRUCT && !initializer->decl && !initializer->zeroes_first);
}

static Expr *array_initializer(Sema *sema, Allocation *allocation, Type *array, InitializerKind kind,
                               ExprList arguments, Location location) {
    if (!use_destructor(sema, array->base, location)) return expr_invalid(sema);
    if (kind == INITIALIZER_BRACES)
        return listed_elements(sema, allocation, array, kind, arguments, location);
    if (arguments.count && is_cplusplus20(sema->dialect))
        return listed_elements(sema, allocation, array, INITIALIZER_PARENTHESES, arguments, location);
    if (!allocation->count)
        return expr_error(sema, location, "array size must be specified in new expression");
    if (arguments.count)
        return expr_error(sema, location, "array 'new' cannot have initialization arguments");
    Expr *filler =
        (kind == INITIALIZER_NONE ? default_initialize : value_initialize)(sema, array->base, location);
    if (does_nothing(filler) || is_invalid(filler)) return filler;
    Expr *aggregate = expr_aggregate(sema, array, location);
    aggregate->aggregate->filler = filler;
    return aggregate;
}

static Expr *object_initializer(Sema *sema, Type *type, InitializerKind kind, ExprList arguments,
                                Location location) {
    if (kind == INITIALIZER_NONE) return default_initialize(sema, type, location);
    if (kind == INITIALIZER_PARENTHESES) return direct_initialize(sema, type, arguments, location);
    return initialize_with(sema, type, kind, arguments, location);
}

static bool check_allocated(Sema *sema, Type *type, Location location) {
    if (!type_is_reference(type) && type->kind != TYPE_FUNCTION)
        return require_complete(sema, type, location, "the allocated object") &&
               require_concrete(sema, type, location);
    sema_error(sema, location, "cannot allocate '%T' with new", type);
    return false;
}

Expr *walk_new(Sema *sema, const SyntaxExpr *syntax) {
    Location location = syntax->token->location;
    Allocation *allocation = arena_new(sema->arena, Allocation);
    if (!walk_arguments(sema, syntax->placement, &allocation->placement)) return expr_invalid(sema);
    Type *type = allocated_type(sema, syntax->type, &allocation->count);
    SyntaxExpr *braces = syntax->left;
    InitializerKind kind = braces                           ? INITIALIZER_BRACES
                           : syntax->op == TOKEN_LEFT_PAREN ? INITIALIZER_PARENTHESES
                                                            : INITIALIZER_NONE;
    ExprList arguments = {0};
    if (!walk_arguments(sema, braces ? (SyntaxList){&braces, 1, 1} : syntax->arguments, &arguments))
        return expr_invalid(sema);
    if (find_placeholder(type)) type = deduce_allocated(sema, type, kind, arguments, location);
    if (!type) return expr_invalid(sema);
    allocation->type = type->kind == TYPE_ARRAY ? type->base : type;
    if (!check_allocated(sema, allocation->type, location)) return expr_invalid(sema);
    Expr *initializer = type->kind == TYPE_ARRAY
                            ? array_initializer(sema, allocation, type, kind, arguments, location)
                            : object_initializer(sema, type, kind, arguments, location);
    if (initializer && is_invalid(initializer)) return initializer;
    allocation->initializer = does_nothing(initializer) ? NULL : initializer;
    if (!choose_allocator(sema, allocation, syntax->is_global, location)) return expr_invalid(sema);
    Expr *result = expr_new(sema, EXPR_NEW, type_pointer(sema->types, allocation->type), PRVALUE, location);
    result->allocation = allocation;
    return result;
}

static bool is_object_pointer(const Type *type) {
    return type->kind == TYPE_POINTER && type->base->kind != TYPE_FUNCTION;
}

// The deleting destructor would call the class's own operator delete, so `::delete` frees the storage of the
// most derived object, and has the destruction as its second operand.
static void destroy_apart(Sema *sema, Expr *deletion, Location location) {
    Type *type = type_pointer(sema->types, basic_type(sema, TYPE_VOID));
    Expr *held = expr_temporary(sema, deletion->left);
    Expr *again = to_prvalue(sema, expr_variable(sema, held->decl, location));
    deletion->left = expr_wrap(sema, EXPR_DYNAMIC_CAST, type, PRVALUE, to_prvalue(sema, held));
    deletion->right = destructor_call(sema, expr_dereference(sema, again), true, location);
}

// [expr.delete]/6: the function destroys the object itself.
static Expr *call_destroying_delete(Sema *sema, Decl *function, Expr *pointer, Location location) {
    Type *type = pointer->type->base->unqualified;
    Expr *held = expr_temporary(sema, to_type(sema, pointer, type_pointer(sema->types, type)));
    ExprList arguments = one_expr(sema, expr_variable(sema, held->decl, location));
    list_each(parameter, function->type->list) {
        if (parameter_index == 1)
            list_push(sema->arena, &arguments, value_initialize(sema, parameter, location));
        uint64_t measure = parameter->kind == TYPE_ENUM ? type_alignment(type) : type_size(type);
        if (parameter_index > 1)
            list_push(sema->arena, &arguments, expr_integer(sema, parameter, measure, location));
    }
    return build_conditional(sema, held, build_function_call(sema, function, NULL, arguments, location),
                             expr_void(sema, location), location);
}

Expr *walk_delete(Sema *sema, const SyntaxExpr *syntax) {
    Location location = syntax->token->location;
    Expr *pointer = to_contextual(sema, walk_expression(sema, syntax->left), is_object_pointer);
    if (is_invalid(pointer)) return pointer;
    if (!is_object_pointer(pointer->type) || (pointer->type->base->kind == TYPE_VOID && sema->context.trial))
        return expr_error(sema, location, "cannot delete expression of type '%T'", pointer->type);
    Type *type = pointer->type->base;
    if (!complete_type(sema, type, location)) {
        sema_warning(sema, WARNING_DELETE_INCOMPLETE, location, "deleting a pointer to incomplete type '%T'",
                     type);
        // The class may be complete by the time that code is made, with a destructor that nobody has readied.
        type = basic_type(sema, TYPE_VOID);
        pointer = to_type(sema, pointer, type_pointer(sema->types, type));
    }
    if (!use_destructor(sema, type, location)) return expr_invalid(sema);
    Expr *result = expr_new(sema, EXPR_DELETE, basic_type(sema, TYPE_VOID), PRVALUE, location);
    result->left = pointer;
    result->is_array = syntax->is_array;
    const Decl *destructor = type_destructor(type);
    result->is_virtual = destructor && destructor->function->is_virtual && !syntax->is_array;
    if (result->is_virtual && syntax->is_global) {
        result->is_virtual = false;
        destroy_apart(sema, result, location);
        result->decl = find_unsized_deallocator(sema, type, location);
        return result->decl ? result : expr_invalid(sema);
    }
    result->decl = find_deallocator(sema, type, syntax->is_array, syntax->is_global, location);
    if (result->decl && !result->is_virtual && is_destroying_delete(result->decl))
        return call_destroying_delete(sema, result->decl, pointer, location);
    return result->decl ? result : expr_invalid(sema);
}
