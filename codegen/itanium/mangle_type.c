// Types and template arguments (ABI 5.1.5).
#include "codegen/itanium/mangler.h"

#include <inttypes.h>

static const char *const basic_codes[] = {
#define BASIC_TYPE(name, spelling, size, class, rank, code) code,
#include "sema/tree/basic_types.def"
#undef BASIC_TYPE
};

// In the order in which they are written.
static const struct {
    Qualifier qualifier;
    const char *code;
} qualifier_codes[] = {
    {QUALIFIER_ATOMIC, "U7_Atomic"},
    {QUALIFIER_GLOBAL, "U8CLglobal"},
    {QUALIFIER_LOCAL, "U7CLlocal"},
    {QUALIFIER_CONSTANT, "U10CLconstant"},
    {QUALIFIER_GENERIC, "U9CLgeneric"},
    {QUALIFIER_PRIVATE, "U9CLprivate"},
    {QUALIFIER_RESTRICT, "r"},
    {QUALIFIER_VOLATILE, "V"},
    {QUALIFIER_CONST, "K"},
};

void write_template_parameter(Mangler *m, const Type *parameter) {
    emit_code(m, "T");
    if (parameter->count) write_number(m, parameter->count - 1);
    emit_code(m, "_");
}

static bool is_expression(const Mangler *m, const Type *argument) {
    if (argument->kind == TYPE_EXPANSION) return is_expression(m, argument->base);
    if (argument->kind != TYPE_PARAMETER) return argument->kind == TYPE_TERM || argument->kind == TYPE_VALUE;
    return m->template && argument->count < m->template->takes_values.count &&
           m->template->takes_values.items[argument->count];
}

static bool is_primary(const Type *argument) {
    if (argument->kind == TYPE_TERM)
        return argument->variant == TERM_ENTITY && argument->decl->parent->kind == DECL_NAMESPACE;
    return argument->kind == TYPE_VALUE && argument->base->kind != TYPE_RECORD &&
           (!argument->decl || type_is_reference(argument->base));
}

static void write_template_argument(Mangler *m, const Type *argument) {
    if (argument->kind == TYPE_PACK) {
        emit_code(m, "J");
        write_argument_list(m, argument->list);
    } else if (is_primary(argument)) {
        write_expression(m, argument);
    } else if (is_expression(m, argument)) {
        emit_code(m, "X");
        write_expression(m, argument);
        emit_code(m, "E");
    } else {
        write_type(m, argument);
    }
}

void write_argument_list(Mangler *m, TypeList arguments) {
    list_each(argument, arguments) write_template_argument(m, argument);
    emit_code(m, "E");
}

void write_template_arguments(Mangler *m, TypeList arguments) {
    emit_code(m, "I");
    write_argument_list(m, arguments);
}

void write_parameter_types(Mangler *m, const Type *function) {
    m->open_prototypes++;
    list_each(parameter, function->list) write_type(m, parameter);
    m->open_prototypes--;
    if (function->count & FUNCTION_VARIADIC)
        emit_code(m, "z");
    else if (!function->list.count)
        emit_code(m, "v");
}

static void write_function_type(Mangler *m, const Type *function) {
    if (function->count & FUNCTION_VOLATILE) emit_code(m, "V");
    if (function->count & FUNCTION_CONST) emit_code(m, "K");
    if (function->other) {
        emit_code(m, "DO");
        write_expression(m, function->other);
        emit_code(m, "E");
    } else if (function->count & FUNCTION_NOEXCEPT) {
        emit_code(m, "Do");
    }
    emit_code(m, "F");
    write_type(m, function->base);
    write_parameter_types(m, function);
    if (function->count & FUNCTION_LVALUE) emit_code(m, "R");
    if (function->count & FUNCTION_RVALUE) emit_code(m, "O");
    emit_code(m, "E");
}

static void write_member_pointer(Mangler *m, const Type *pointer) {
    emit_code(m, "M");
    write_type(m, pointer->other);
    if (pointer->base->kind != TYPE_FUNCTION) {
        write_type(m, pointer->base);
        return;
    }
    // 5.1.10: a method's type belongs to its class, so it stands for no other function type.
    write_function_type(m, pointer->base);
    add_substitution(m, NULL);
}

static void write_array(Mangler *m, const Type *array) {
    emit_code(m, "A");
    if (array->other)
        write_expression(m, array->other);
    else if (!array->decl && array->count != ARRAY_UNBOUNDED)
        write_number(m, array->count);
    emit_code(m, "_");
    write_type(m, array->base);
}

// A name or a member access that is not in parentheses yields its declared type.
static void write_decltype(Mangler *m, const Type *term, bool is_parenthesized) {
    bool is_access = term->variant == TERM_BINARY && (term->count == TOKEN_DOT || term->count == TOKEN_ARROW);
    bool is_name = term->kind == TYPE_TERM ? term->variant == TERM_NAME || term->variant == TERM_ARGUMENT ||
                                                 term->variant == TERM_ENTITY || is_access
                                           : term->kind == TYPE_PARAMETER;
    emit_code(m, is_name && !is_parenthesized ? "Dt" : "DT");
    write_expression(m, term);
    emit_code(m, "E");
}

static void write_dependent_prefix(Mangler *m, const Type *type);

// The inside of `N ... E` for a member, or for a specialisation.
static void write_dependent_components(Mangler *m, const Type *type) {
    write_dependent_prefix(m, type->base);
    if (type->kind == TYPE_MEMBER)
        write_source_name(m, type->name->text);
    else
        write_template_arguments(m, type->list);
}

static void write_dependent_prefix(Mangler *m, const Type *type) {
    if (type->kind == TYPE_RECORD || type->kind == TYPE_TEMPLATE) {
        write_prefix(m, type->decl);
    } else if (type->kind != TYPE_MEMBER && type->kind != TYPE_SPECIALIZATION) {
        write_type(m, type);
    } else if (!write_substitution(m, type)) {
        write_dependent_components(m, type);
        add_substitution(m, type);
    }
}

static void write_dependent_name(Mangler *m, const Type *type) {
    if (type->kind == TYPE_SPECIALIZATION && type->base->kind == TYPE_TEMPLATE) {
        write_specialization(m, type->base->decl, type->list);
        return;
    }
    bool is_nested = type->kind == TYPE_MEMBER || type->base->kind == TYPE_MEMBER;
    if (is_nested) emit_code(m, "N");
    write_dependent_components(m, type);
    if (is_nested) emit_code(m, "E");
}

static void write_derived(Mangler *m, const char *code, const Type *base) {
    emit_code(m, code);
    write_type(m, base);
}

static void write_vector(Mangler *m, const Type *vector) {
    if (vector->name) {
        write_source_name(m, vector->name->text);
        return;
    }
    text_format(&m->text, "Dv%" PRId64, vector->count);
    write_derived(m, "_", vector->base);
}

static void write_compound_type(Mangler *m, const Type *type) {
    switch (type->kind) {
    case TYPE_COMPLEX: write_derived(m, "C", type->base); break;
    case TYPE_POINTER: write_derived(m, "P", type->base); break;
    case TYPE_LVALUE_REFERENCE: write_derived(m, "R", type->base); break;
    case TYPE_RVALUE_REFERENCE: write_derived(m, "O", type->base); break;
    case TYPE_EXPANSION: write_derived(m, "Dp", type->base); break;
    case TYPE_VECTOR: write_vector(m, type); break;
    case TYPE_MEMBER_POINTER: write_member_pointer(m, type); break;
    case TYPE_ARRAY: write_array(m, type); break;
    case TYPE_FUNCTION: write_function_type(m, type); break;
    case TYPE_HANDLE:
        write_source_name(
            m, arena_format(m->text.arena, "ocl_%s_%" PRIu64, type->name->text, (uint64_t)type->count));
        break;
    case TYPE_PARAMETER: write_template_parameter(m, type); break;
    case TYPE_SPECIALIZATION:
    case TYPE_MEMBER: write_dependent_name(m, type); break;
    case TYPE_DECLTYPE: write_decltype(m, type->base, type->count); break;
    case TYPE_PACK: write_template_argument(m, type); break;
    case TYPE_TERM:
    case TYPE_VALUE: write_decltype(m, type, false); break;
    default: emit_code(m, basic_codes[TYPE_ERROR]);
    }
}

static void write_qualified_type(Mangler *m, const Type *type) {
    for (size_t i = 0; i < ARRAY_LENGTH(qualifier_codes); i++)
        if (type->qualifiers & qualifier_codes[i].qualifier) emit_code(m, qualifier_codes[i].code);
    write_type(m, type->unqualified);
}

void write_type(Mangler *m, const Type *type) {
    bool is_qualified = type->qualifiers && type->kind != TYPE_ARRAY;
    bool is_declared = type->kind == TYPE_RECORD || type->kind == TYPE_ENUM || type->kind == TYPE_TEMPLATE ||
                       (type->kind == TYPE_AUTO && type->decl);
    if (!is_qualified && type->kind < BASIC_TYPE_COUNT) {
        emit_code(m, type_is_storage_half(type) ? "Dh" : basic_codes[type->kind]);
    } else if (!is_qualified && is_declared) {
        write_class_type(m, type->decl);
    } else if (!is_qualified && type->kind == TYPE_AUTO) {
        emit_code(m, type->count == 1 ? "Dc" : "Da");
    } else if (!write_substitution(m, type)) {
        (is_qualified ? write_qualified_type : write_compound_type)(m, type);
        add_substitution(m, type);
    }
}
