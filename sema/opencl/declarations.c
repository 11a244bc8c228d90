// What OpenCL C asks of types and declarations. Clauses are those of the 1.2 specification.
#include "sema/declaration/declaration.h"
#include "sema/opencl/state.h"
#include "sema/statement/statement.h"

#include <string.h>

OpenclState *opencl_state(Sema *sema) {
    if (!sema->opencl) {
        sema->opencl = arena_new(sema->arena, OpenclState);
        sema->opencl->types = (OpenclTypes){.unit = sema->unit, .table = sema->types, .parent = sema->global};
    }
    return sema->opencl;
}

static bool is_version_2(const Sema *sema) { return sema->dialect->standard >= 200; }
static bool is_sampler(const Type *type) { return opencl_is_opaque(type, OPAQUE_SAMPLER); }
static bool is_event(const Type *type) { return opencl_is_opaque(type, OPAQUE_EVENT); }
static bool is_kernel(const Decl *decl) { return decl && decl->attributes & ATTRIBUTE_GLOBAL; }

Type *opencl_lookup_type(Sema *sema, Identifier *name) {
    return opencl_named_type(&opencl_state(sema)->types, name->text);
}

static Type *with_access(Sema *sema, Type *type, const SyntaxSpecifiers *specifiers) {
    uint32_t said = specifiers->flags & (SPECIFIER_READ_ONLY | SPECIFIER_WRITE_ONLY | SPECIFIER_READ_WRITE);
    if (!said || type->kind == TYPE_ERROR) return type;
    Location location = specifiers->token->location;
    if (!opencl_is_image(type)) {
        sema_error(sema, location, "access qualifier can only be used for an image type");
        return type;
    }
    if (said & (said - 1)) sema_error(sema, location, "multiple access qualifiers");
    if (said == SPECIFIER_READ_WRITE && !is_version_2(sema))
        sema_error(sema, location, "access qualifier 'read_write' needs -cl-std=CL3.0");
    ImageAccess access = said == SPECIFIER_WRITE_ONLY   ? IMAGE_WRITE_ONLY
                         : said == SPECIFIER_READ_WRITE ? IMAGE_READ_WRITE
                                                        : IMAGE_READ_ONLY;
    Type *image = opencl_image_type(&opencl_state(sema)->types, opencl_image_element(type), access);
    return type_qualified(sema->types, image, type->qualifiers);
}

Type *opencl_specified_type(Sema *sema, Type *type, const SyntaxSpecifiers *specifiers) {
    Location location = specifiers->token->location;
    if (specifiers->flags & (SPECIFIER_REGISTER | SPECIFIER_THREAD_LOCAL))
        sema_error(sema, location, "OpenCL C does not support the '%s' storage class specifier",
                   specifiers->flags & SPECIFIER_REGISTER ? "register" : "_Thread_local");
    if (specifiers->flags & SPECIFIER_GENERIC && !is_version_2(sema))
        sema_error(sema, location, "the generic address space needs -cl-std=CL3.0");
    unsigned spaces = (specifiers->flags | type->qualifiers) & QUALIFIER_SPACES;
    if (spaces & (spaces - 1)) {
        sema_error(sema, location, "multiple address spaces specified for type");
        return basic_type(sema, TYPE_ERROR);
    }
    switch (type->kind) {
    // These are other spellings of types that the builtins know.
    case TYPE_SIGNED_CHAR: return type_qualified(sema->types, basic_type(sema, TYPE_CHAR), type->qualifiers);
    case TYPE_LONG_LONG: return type_qualified(sema->types, basic_type(sema, TYPE_LONG), type->qualifiers);
    case TYPE_UNSIGNED_LONG_LONG:
        return type_qualified(sema->types, basic_type(sema, TYPE_UNSIGNED_LONG), type->qualifiers);
    case TYPE_LONG_DOUBLE:
    case TYPE_FLOAT128:
    case TYPE_COMPLEX:
        sema_error(sema, location, "the type '%T' is reserved in OpenCL C", type->unqualified);
        return basic_type(sema, TYPE_ERROR);
    default: return with_access(sema, type, specifiers);
    }
}

Type *opencl_normalized(Sema *sema, Type *type) {
    unsigned qualifiers = type->qualifiers & ~QUALIFIER_PRIVATE;
    if (qualifiers & QUALIFIER_CONSTANT) qualifiers |= QUALIFIER_CONST;
    return qualifiers == type->qualifiers ? type : type_with_qualifiers(sema->types, type, qualifiers);
}

// Makes the default address space plain. Private is no qualifier at all.
Type *opencl_pointee(Sema *sema, Type *pointee) {
    bool takes_default = !(pointee->qualifiers & QUALIFIER_SPACES) && pointee->kind != TYPE_FUNCTION;
    if (takes_default && is_version_2(sema)) return type_qualified(sema->types, pointee, QUALIFIER_GENERIC);
    return opencl_normalized(sema, pointee);
}

// The strings that C's builtins take, such as __builtin_nanf, are literals, and so constant.
void opencl_adapt_builtin(Sema *sema, Decl *function) {
    Type *character = type_qualified(sema->types, basic_type(sema, TYPE_CHAR), QUALIFIER_CONST);
    Type *literal = type_pointer(sema->types, type_qualified(sema->types, character, QUALIFIER_CONSTANT));
    TypeList parameters = {0};
    list_each(type, function->type->list)
        list_push(sema->arena, &parameters, type == type_pointer(sema->types, character) ? literal : type);
    function->type =
        type_function(sema->types, function->type->base, parameters, (unsigned)function->type->count);
}

// 6.9: what no declaration may have anywhere in its type.
static void check_derivations(Sema *sema, const Type *type, Location location) {
    for (; type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY; type = type->base) {
        if (type->kind == TYPE_ARRAY && type->decl)
            sema_error(sema, location, "variable length arrays are not supported in OpenCL");
        else if (type->base->kind == TYPE_FUNCTION)
            sema_error(sema, location, "pointers to functions are not allowed");
        else if (opencl_is_image(type->base) || is_sampler(type->base))
            sema_error(sema, location, "%s '%T' is invalid in OpenCL",
                       type->kind == TYPE_ARRAY ? "array of" : "pointer to", type->base->unqualified);
    }
}

// 6.1.1.1: without the extension, half is only something to point to.
static void check_half(Sema *sema, Type *type, const char *what, Location location,
                       const SyntaxSpecifiers *specifiers) {
    if (type_element(type)->kind == TYPE_HALF && specifiers &&
        !(specifiers->token->flags & TOKEN_OPENCL_HALF_ENABLED))
        sema_error(sema, location,
                   "declaring %s of type 'half' needs '#pragma OPENCL EXTENSION cl_khr_fp16 : enable'", what);
}

// 6.9.k: the host and the device need not agree on these.
static bool is_unfit_for_kernels(Sema *sema, Type *type, bool is_member) {
    type = type_element(type);
    if (type->kind == TYPE_POINTER) return is_member && !is_version_2(sema);
    if (type->kind != TYPE_RECORD) return type->kind == TYPE_BOOL || is_event(type);
    list_each(field, type->decl->record->fields) {
        if (is_unfit_for_kernels(sema, field->type, true)) return true;
    }
    return false;
}

static void check_kernel_parameter(Sema *sema, Type *type, Location location) {
    if (is_unfit_for_kernels(sema, type, false))
        sema_error(sema, location, "'%T' cannot be used as the type of a kernel parameter", type);
    if (type->kind != TYPE_POINTER) return;
    unsigned space = opencl_space(type->base);
    if (!space || space == QUALIFIER_GENERIC)
        sema_error(sema, location,
                   "pointer arguments to kernel functions must reside in '__global', '__constant' "
                   "or '__local' address space");
    else if (type->base->kind == TYPE_POINTER && !is_version_2(sema))
        sema_error(sema, location, "kernel parameter cannot be declared as a pointer to a pointer");
}

// Which function a parameter belongs to is known only afterwards, so those of the host's size wait in a list.
static void note_sized_parameter(Sema *sema, Decl *parameter, const SyntaxSpecifiers *specifiers) {
    static const char *const names[] = {"size_t", "ptrdiff_t", "intptr_t", "uintptr_t"};
    if (!specifiers || specifiers->kind != SPECIFIED_NAME || !type_is_integer(parameter->type)) return;
    Identifier *written = specifiers->name->identifier;
    for (size_t i = 0; i < ARRAY_LENGTH(names); i++)
        if (strcmp(written->text, names[i]) == 0)
            list_push(sema->arena, &opencl_state(sema)->sized_parameters,
                      (SizedParameter){parameter->location, written});
}

// For clGetKernelArgInfo: without qualifiers, and with `uint` for `unsigned int`.
static void note_parameter_type(Sema *sema, Decl *parameter, const SyntaxSpecifiers *specifiers) {
    const Type *type = parameter->type, *base = type->kind == TYPE_POINTER ? type->base : type;
    Text name = {.arena = sema->arena};
    if (specifiers->kind == SPECIFIED_NAME)
        text_append(&name, specifiers->name->identifier->text);
    else if (specifiers->kind == SPECIFIED_TAG && specifiers->tag->name)
        text_format(&name, "%s %s", token_spelling(specifiers->tag->keyword),
                    specifiers->tag->name->identifier->text);
    else
        opencl_print_type(&name, base);
    if (base != type) text_append_char(&name, '*');
    decl_values(sema, parameter)->type_name = text_string(&name);
    decl_values(sema, parameter)->declared_type = type;
}

static void check_sized_parameters(Sema *sema, const Decl *function) {
    OpenclState *state = opencl_state(sema);
    list_each(parameter, state->sized_parameters) {
        if (is_kernel(function) && !is_version_2(sema))
            sema_error(sema, parameter.location, "'%I' cannot be used as the type of a kernel parameter",
                       parameter.type);
    }
    state->sized_parameters.count = 0;
}

static void check_function(Sema *sema, Decl *function, const SyntaxSpecifiers *specifiers) {
    Location location = function->location;
    Type *result = function->type->base;
    function->function->target = is_kernel(function) ? TARGET_GLOBAL : TARGET_DEVICE;
    if (strcmp(function->name->text, "main") == 0)
        sema_error(sema, location, "a function cannot be called 'main'");
    if (function->type->count & FUNCTION_VARIADIC && strcmp(function->name->text, "printf") != 0)
        sema_error(sema, location, "invalid prototype, variadic arguments are not allowed in OpenCL");
    if (opencl_is_image(result) || is_sampler(result))
        sema_error(sema, location, "declaring function return value of type '%T' is not allowed", result);
    if (opencl_space(result))
        sema_error(sema, location, "return value cannot be qualified with address space");
    check_half(sema, result, "a function's result", location, specifiers);
    check_derivations(sema, result, location);
    check_sized_parameters(sema, function);
    if (!is_kernel(function)) {
        if (function->values && function->values->work_group_size[0])
            sema_error(sema, location, "attribute 'reqd_work_group_size' can only be applied to a kernel");
        if (function->values && function->values->sub_group_size)
            sema_error(sema, location,
                       "attribute 'intel_reqd_sub_group_size' can only be applied to a kernel");
        return;
    }
    if (result->kind != TYPE_VOID) sema_error(sema, location, "kernel must have void return type");
    if (specifiers && specifiers->flags & SPECIFIER_STATIC)
        sema_error(sema, location, "kernel functions cannot be declared static");
    list_each(parameter, function->type->list) check_kernel_parameter(sema, parameter, location);
}

static void check_field(Sema *sema, const Decl *field) {
    Type *element = type_element(field->type);
    if (opencl_space(field->type))
        sema_error(sema, field->location, "field may not be qualified with an address space");
    if (field->field.width >= 0) sema_error(sema, field->location, "bit-fields are not supported in OpenCL");
    if (opencl_is_image(element) || is_sampler(element) || is_event(element))
        sema_error(sema, field->location,
                   "the type '%T' cannot be used to declare a structure or union field", element);
}

// 6.5: variables at program scope, and those that are `static` or `extern`.
static void place_lasting_variable(Sema *sema, Decl *variable) {
    if (!opencl_space(variable->type)) {
        if (is_sampler(variable->type) && variable->type->qualifiers & QUALIFIER_CONST)
            variable->type = type_qualified(sema->types, variable->type, QUALIFIER_CONSTANT);
        else if (is_version_2(sema))
            variable->type = type_qualified(sema->types, variable->type, QUALIFIER_GLOBAL);
    }
    unsigned space = opencl_space(variable->type);
    variable->variable.space = space == QUALIFIER_CONSTANT ? SPACE_CONSTANT : SPACE_DEVICE;
    if (space != QUALIFIER_CONSTANT && !(space == QUALIFIER_GLOBAL && is_version_2(sema)))
        sema_error(sema, variable->location, "%s variable must reside in %s address space",
                   sema->context.body ? "static local" : "program scope",
                   is_version_2(sema) ? "global or constant" : "constant");
}

static void place_function_variable(Sema *sema, Decl *variable) {
    unsigned space = opencl_space(variable->type);
    if (!space) return;
    if (space != QUALIFIER_LOCAL && space != QUALIFIER_CONSTANT) {
        sema_error(sema, variable->location, "function scope variable cannot be declared in %s address space",
                   opencl_space_name(space));
        return;
    }
    if (!is_kernel(sema->context.function))
        sema_error(sema, variable->location,
                   "non-kernel function variable cannot be declared in %s address space",
                   opencl_space_name(space));
    else if (!is_in_outermost_block(sema->context.body))
        sema_error(sema, variable->location,
                   "variables in the %s address space can only be declared in the outermost scope of a "
                   "kernel function",
                   opencl_space_name(space));
    variable->variable.storage = STORAGE_STATIC;
    variable->variable.space = space == QUALIFIER_LOCAL ? SPACE_SHARED : SPACE_CONSTANT;
}

static void check_object(Sema *sema, Decl *variable) {
    Type *type = variable->type;
    Location location = variable->location;
    if (variable->variable.is_parameter) {
        if (opencl_space(type))
            sema_error(sema, location, "parameter may not be qualified with an address space");
    } else if (opencl_is_image(type)) {
        sema_error(sema, location, "type '%T' can only be used as a function parameter in OpenCL",
                   type->unqualified);
    } else if (is_event(type) && opencl_space(type)) {
        sema_error(sema, location,
                   "the event_t type can only be used with __private address space qualifier");
    } else if (is_sampler(type) && opencl_space(type) & (QUALIFIER_LOCAL | QUALIFIER_GLOBAL)) {
        sema_error(sema, location,
                   "sampler type cannot be used with the __local and __global address space qualifiers");
    } else if (variable->variable.storage == STORAGE_AUTOMATIC) {
        place_function_variable(sema, variable);
    } else {
        place_lasting_variable(sema, variable);
    }
}

// A function gets its target here, and a variable its storage and its space.
void opencl_check_declaration(Sema *sema, Decl *decl, const SyntaxSpecifiers *specifiers) {
    if (decl->type->kind == TYPE_ERROR) return;
    if (decl->kind == DECL_FUNCTION) {
        check_function(sema, decl, specifiers);
        return;
    }
    check_derivations(sema, decl->type, decl->location);
    if (decl->kind != DECL_VARIABLE && decl->kind != DECL_FIELD) return;
    decl->type = opencl_normalized(sema, decl->type);
    if (decl->kind == DECL_FIELD) {
        check_field(sema, decl);
        return;
    }
    check_half(sema, decl->type, decl->variable.is_parameter ? "a parameter" : "a variable", decl->location,
               specifiers);
    if (decl->variable.is_parameter) note_sized_parameter(sema, decl, specifiers);
    if (decl->variable.is_parameter && sema->dialect->is_for_opencl_driver)
        note_parameter_type(sema, decl, specifiers);
    check_object(sema, decl);
}

void opencl_check_variable(Sema *sema, Decl *variable, bool is_written) {
    if (variable->variable.initializer) opencl_check_value(sema, variable->variable.initializer);
    unsigned space = opencl_space(variable->type);
    if (space == QUALIFIER_GLOBAL) sema->program->global_variables_size += type_size(variable->type);
    if (space == QUALIFIER_LOCAL && is_written)
        sema_error(sema, variable->location, "'__local' variable cannot have an initializer");
    if (space == QUALIFIER_CONSTANT && !is_written)
        sema_error(sema, variable->location, "variable in constant address space must be initialized");
}
