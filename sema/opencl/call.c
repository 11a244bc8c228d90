// Looks builtin functions up and checks calls of them.
#include "sema/declaration/declaration.h"
#include "sema/expression/expression.h"
#include "sema/opencl/state.h"
#include "sema/overload/overload.h"

#include <string.h>

// The overloads of one name that the unit's extensions allow, and their types in the same order.
typedef struct Family {
    OpenclOverloads overloads;
    TypeList types;
} Family;

static bool has_extension(Sema *sema, const char *macro) {
    return !macro || intern(sema->unit, macro)->macro;
}

static const char *extension_of(const Type *type) {
    if (opencl_is_image(type))
        return opencl_image_shape(opencl_image_element(type)).is_depth ? "cl_khr_depth_images" : NULL;
    if (type->kind == TYPE_VECTOR) type = type->base;
    return type->kind == TYPE_HALF ? "cl_khr_fp16" : type->kind == TYPE_DOUBLE ? "cl_khr_fp64" : NULL;
}

static bool is_available(Sema *sema, const OpenclOverload *overload) {
    list_each(parameter, overload->type->list) {
        if (!has_extension(sema, extension_of(parameter))) return false;
    }
    return has_extension(sema, overload->row->extension) &&
           has_extension(sema, extension_of(overload->type->base));
}

static const Family *family_named(Sema *sema, Identifier *name) {
    OpenclState *state = opencl_state(sema);
    Family *family = map_get(&state->overloads, name);
    if (family) return family;
    family = arena_new(sema->arena, Family);
    OpenclOverloads all = opencl_expand(&state->types, name->text);
    list_each(overload, all) {
        if (!is_available(sema, &overload)) continue;
        list_push(sema->arena, &family->overloads, overload);
        list_push(sema->arena, &family->types, overload.type);
    }
    map_put(sema->arena, &state->overloads, name, family);
    return family;
}

// The T of `as_T`, or null for any other name.
static Type *reinterpreted_type(Sema *sema, const Identifier *name) {
    static const char prefix[] = "as_";
    if (strncmp(name->text, prefix, strlen(prefix)) != 0) return NULL;
    Type *type = opencl_named_type(&opencl_state(sema)->types, name->text + strlen(prefix));
    return type && !type->qualifiers && (type->kind == TYPE_VECTOR || type_is_arithmetic(type)) ? type : NULL;
}

// The space of `to_global`, `to_local` or `to_private`, or 0 for any other name.
static unsigned target_space(const Sema *sema, const Identifier *name) {
    if (sema->dialect->standard < 200) return 0;
    if (strcmp(name->text, "to_global") == 0) return QUALIFIER_GLOBAL;
    if (strcmp(name->text, "to_local") == 0) return QUALIFIER_LOCAL;
    return strcmp(name->text, "to_private") == 0 ? QUALIFIER_PRIVATE : 0;
}

static bool is_printf(const Identifier *name) { return strcmp(name->text, "printf") == 0; }

static bool is_builtin(Sema *sema, Identifier *name) {
    return family_named(sema, name)->types.count || is_printf(name) || reinterpreted_type(sema, name) ||
           target_space(sema, name);
}

static Expr *builtin_expression(Sema *sema, const OpenclOverload *overload, ExprList arguments,
                                Location location) {
    OpenclCallee *callee = arena_new(sema->arena, OpenclCallee);
    callee->overload = *overload;
    callee->decl = *decl_new(sema, DECL_FUNCTION, overload->name, overload->type, location);
    Expr *call = expr_new(sema, EXPR_BUILTIN, overload->type->base, PRVALUE, location);
    call->builtin = BUILTIN_OPENCL;
    call->decl = &callee->decl;
    call->arguments = arguments;
    return call;
}

// 6.2.4.2
static Expr *call_as_type(Sema *sema, Identifier *name, Type *type, Expr *value, Location location) {
    bool is_numeric = value->type->kind == TYPE_VECTOR || value->type->kind == TYPE_POINTER ||
                      type_is_integral(value->type) || type_is_floating(value->type);
    if (!is_numeric || value->type->kind == TYPE_BOOL || type_size(value->type) != type_size(type))
        return expr_error(sema, location,
                          "invalid reinterpretation: '%I' needs a number of %u bytes, not '%T'", name,
                          type_size(type), value->type);
    return expr_wrap(sema, EXPR_BIT_CAST, type, PRVALUE, value);
}

// OpenCL C 3.0, 6.15.10
static Expr *call_to_space(Sema *sema, Identifier *name, unsigned space, Expr *pointer, Location location) {
    static const OpenclRow row = {.operation = OP_TO_SPACE};
    if (pointer->type->kind != TYPE_POINTER || opencl_space(pointer->type->base) == QUALIFIER_CONSTANT)
        return expr_error(sema, location, "'%I' expects a generic pointer, not '%T'", name, pointer->type);
    Type *pointee = pointer->type->base;
    unsigned qualifiers = (pointee->qualifiers & ~QUALIFIER_SPACES) | (space & ~QUALIFIER_PRIVATE);
    Type *result = type_pointer(sema->types, type_with_qualifiers(sema->types, pointee, qualifiers));
    TypeList parameters = {0};
    ExprList arguments = {0};
    list_push(sema->arena, &parameters, pointer->type);
    list_push(sema->arena, &arguments, pointer);
    OpenclOverload overload = {
        .row = &row, .name = name, .type = type_function(sema->types, result, parameters, 0)};
    return builtin_expression(sema, &overload, arguments, location);
}

static bool any_is_invalid(ExprList arguments) {
    list_each(argument, arguments) {
        if (is_invalid(argument)) return true;
    }
    return false;
}

// Reports why no overload was chosen.
static int choose(Sema *sema, Identifier *name, TypeList functions, ExprList arguments, Location location) {
    int best = opencl_best_overload(sema, functions, arguments);
    if (best >= 0) return best;
    const char *types = "";
    list_each(argument, arguments) {
        types = sema_format(sema, "%s%s%T", types, argument_index ? ", " : "",
                            type_decayed(sema->types, argument->type));
    }
    sema_error(sema, location,
               best == AMBIGUOUS_OVERLOADS ? "call to '%I' is ambiguous with arguments (%s)"
                                           : "no matching function for call to '%I' with arguments (%s)",
               name, types);
    return best;
}

static Expr *call_overloaded(Sema *sema, Identifier *name, ExprList arguments, Location location) {
    const Family *family = family_named(sema, name);
    int best = choose(sema, name, family->types, arguments, location);
    if (best < 0) return expr_invalid(sema);
    const OpenclOverload *overload = &family->overloads.items[best];
    ExprList converted = {0};
    list_each(argument, arguments) {
        list_push(sema->arena, &converted,
                  copy_initialize(sema, overload->type->list.items[argument_index], argument));
    }
    if (any_is_invalid(converted)) return expr_invalid(sema);
    OpenclOperation operation = overload->row->operation;
    if (operation >= OP_GROUP_BROADCAST && operation <= OP_GROUP_SCAN_EXCLUSIVE)
        list_push(sema->arena, &converted,
                  opencl_local_memory(sema, &opencl_state(sema)->group_scratch, "__opencl_group_scratch",
                                      MAXIMUM_WORK_GROUP_SIZE * sizeof(uint64_t), location));
    Decl *caller = sema->context.function;
    if (caller && operation >= OP_SUB_GROUP_SIZE && operation <= OP_ACTIVE_EXCLUSIVE)
        map_put(sema->arena, &opencl_state(sema)->sub_group_users, caller, caller);
    return builtin_expression(sema, overload, converted, location);
}

Expr *opencl_call_builtin(Sema *sema, Identifier *name, ExprList arguments, Location location) {
    if (!is_builtin(sema, name)) return NULL;
    if (any_is_invalid(arguments)) return expr_invalid(sema);
    if (is_printf(name)) return opencl_call_printf(sema, arguments, location);
    Type *type = reinterpreted_type(sema, name);
    unsigned space = target_space(sema, name);
    if (!type && !space) return call_overloaded(sema, name, arguments, location);
    if (arguments.count != 1) return expr_error(sema, location, "'%I' takes one argument", name);
    Expr *operand = to_prvalue(sema, arguments.items[0]);
    if (is_invalid(operand)) return operand;
    return type ? call_as_type(sema, name, type, operand, location)
                : call_to_space(sema, name, space, operand, location);
}

Decl *opencl_choose_overload(Sema *sema, DeclList functions, ExprList arguments, Location location) {
    if (any_is_invalid(arguments)) return NULL;
    TypeList types = {0};
    list_each(function, functions) list_push(sema->arena, &types, function->type);
    int best = choose(sema, functions.items[0]->name, types, arguments, location);
    return best < 0 ? NULL : functions.items[best];
}
