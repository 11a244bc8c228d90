// Names: unscoped, nested and local ones, and the back references among their parts (ABI 5.1.2, 5.1.10).
#include "codegen/itanium/mangler.h"

#include <inttypes.h>
#include <string.h>

// A declaration's name with all that follows it. A dependent specialisation has only `template`.
typedef struct Name {
    const Decl *decl;
    const Decl *template;
    TypeList arguments;
    const char *structor; // the digit that picks a constructor's or a destructor's entry point
} Name;

static Name name_of(const Decl *decl) { return (Name){decl, decl->template, decl->arguments, "4"}; }

// ---- Numbers and back references ----

void write_number(Mangler *m, int64_t number) {
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    text_format(&m->text, "%s%" PRIu64, number < 0 ? "n" : "", magnitude);
}

void write_source_name(Mangler *m, const char *name) { text_format(&m->text, "%zu%s", strlen(name), name); }

static void write_base_36(Mangler *m, uint64_t number) {
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const uint64_t base = sizeof digits - 1;
    if (number >= base) write_base_36(m, number / base);
    text_append_char(&m->text, digits[number % base]);
}

void write_sequence_number(Mangler *m, uint64_t position) {
    if (position) write_base_36(m, position - 1);
    emit_code(m, "_");
}

bool write_substitution(Mangler *m, const void *component) {
    uintptr_t position = (uintptr_t)map_get(&m->substitutions, component);
    if (!position) return false;
    emit_code(m, "S");
    write_sequence_number(m, position - 1);
    return true;
}

void add_substitution(Mangler *m, const void *component) {
    m->substitution_count++;
    if (component) map_put(m->text.arena, &m->substitutions, component, (void *)m->substitution_count);
}

// ---- The abbreviations for namespace std ----

static bool is_named(const Decl *decl, const char *name) {
    return decl->name && !strcmp(decl->name->text, name);
}

static bool is_global(const Decl *scope) { return !scope || !scope->parent; }

static bool is_std(const Decl *scope) {
    return !is_global(scope) && scope->kind == DECL_NAMESPACE && is_global(scope->parent) &&
           is_named(scope, "std");
}

// Whether it is std::name<char, ...>, with `count` arguments.
static bool is_for_char(const Decl *decl, const char *name, uint32_t count) {
    if (!decl || decl->kind != DECL_RECORD || decl->arguments.count != count) return false;
    const Type *first = decl->arguments.items[0];
    return first->kind == TYPE_CHAR && !first->qualifiers && is_std(decl->parent) && is_named(decl, name);
}

static bool has_char_argument(const Decl *decl, uint32_t index, const char *name) {
    const Type *argument = decl->arguments.items[index];
    return argument->kind == TYPE_RECORD && !argument->qualifiers && is_for_char(argument->decl, name, 1);
}

static const char *abbreviation(const Decl *decl) {
    static const struct {
        const char *name;
        uint32_t argument_count;
        const char *code;
    } classes[] = {
        {"basic_string", 3, "Ss"},
        {"basic_istream", 2, "Si"},
        {"basic_ostream", 2, "So"},
        {"basic_iostream", 2, "Sd"},
    };
    if (is_std(decl)) return "St";
    if (!is_std(decl->parent)) return NULL;
    if (decl->kind == DECL_TEMPLATE && is_named(decl, "allocator")) return "Sa";
    if (decl->kind == DECL_TEMPLATE && is_named(decl, "basic_string")) return "Sb";
    for (size_t i = 0; i < ARRAY_LENGTH(classes); i++) {
        if (is_for_char(decl, classes[i].name, classes[i].argument_count) &&
            has_char_argument(decl, 1, "char_traits") &&
            (decl->arguments.count == 2 || has_char_argument(decl, 2, "allocator")))
            return classes[i].code;
    }
    return NULL;
}

static bool write_known(Mangler *m, const Decl *decl) {
    const char *code = abbreviation(decl);
    if (code) emit_code(m, code);
    return code || write_substitution(m, decl);
}

// ---- Unqualified names ----

const Type *mangled_signature(const Decl *function) {
    if (function->template && function->template->type) return function->template->type;
    return function->function->declared_type ? function->function->declared_type : function->type;
}

bool has_mangled_result(const Decl *function) {
    FunctionKind kind = function->function->kind;
    return function->template && (kind == FUNCTION_PLAIN || kind == FUNCTION_METHOD);
}

static void write_ordinal(Mangler *m, const Decl *decl) {
    if (decl->discriminator) text_format(&m->text, "%" PRIu64, decl->discriminator - 1);
    emit_code(m, "_");
}

static const Identifier *linkage_name(const Decl *decl) {
    if (decl->name) return decl->name;
    if (decl->kind == DECL_RECORD) return decl->record->linkage_name;
    return decl->kind == DECL_ENUM ? decl->enumeration.linkage_name : NULL;
}

static void write_unnamed(Mangler *m, const Decl *decl) {
    if (decl->kind == DECL_NAMESPACE) {
        write_source_name(m, "_GLOBAL__N_1");
    } else if (decl->kind == DECL_RECORD && decl->record->closure) {
        emit_code(m, "Ul");
        write_parameter_types(m, decl->record->closure->signature);
        emit_code(m, "E");
        write_ordinal(m, decl);
    } else if (decl->kind == DECL_RECORD || decl->kind == DECL_ENUM) {
        emit_code(m, "Ut");
        write_ordinal(m, decl);
    } else {
        write_source_name(m, arena_format(m->text.arena, "__unnamed_%" PRIu32, decl->location));
    }
}

static void write_function_name(Mangler *m, Name name) {
    const Function *function = name.decl->function;
    const Type *signature = mangled_signature(name.decl);
    switch (function->kind) {
    case FUNCTION_CONSTRUCTOR:
        text_format(&m->text, "C%s%s", function->inherited ? "I" : "", name.structor);
        if (function->inherited) write_class_type(m, function->inherited->parent);
        break;
    case FUNCTION_DESTRUCTOR: text_format(&m->text, "D%s", name.structor); break;
    case FUNCTION_CONVERSION:
        emit_code(m, "cv");
        write_type(m, signature->base);
        break;
    default:
        write_identifier(m, name.decl->name->text, signature->list.count + function_has_this(name.decl) == 1);
    }
}

static bool is_file_static(const Decl *decl) {
    bool is_object = decl->kind == DECL_VARIABLE || decl->kind == DECL_FUNCTION;
    return is_object && decl->is_static && !decl->template && decl->parent &&
           decl->parent->kind == DECL_NAMESPACE &&
           strncmp(decl->name->text, "operator", strlen("operator")) != 0;
}

static void write_unqualified_name(Mangler *m, Name name) {
    const Decl *decl = name.decl;
    const Identifier *identifier = linkage_name(decl);
    if (decl->name && is_file_static(decl)) emit_code(m, "L");
    if (decl->kind == DECL_FUNCTION)
        write_function_name(m, name);
    else if (identifier)
        write_source_name(m, identifier->text);
    else
        write_unnamed(m, decl);
    TagList tags = abi_tags_of(m->text.arena, decl);
    list_each(tag, tags) {
        emit_code(m, "B");
        write_source_name(m, tag);
    }
}

// ---- Qualified names ----

// A lambda in the initialiser of a variable or a field is named as if it were a member of that.
static const Decl *scope_of(const Decl *decl) {
    const Closure *closure = decl->kind == DECL_RECORD ? decl->record->closure : NULL;
    if (closure && closure->context) return closure->context;
    const Decl *scope = decl->parent;
    return scope && scope->values && scope->values->is_unmangled ? scope->parent : scope;
}

static void write_components(Mangler *m, Name name) {
    if (!name.template || !write_known(m, name.template)) {
        write_prefix(m, scope_of(name.decl));
        write_unqualified_name(m, name);
        if (name.template) add_substitution(m, name.template);
    }
    if (name.template) write_template_arguments(m, name.arguments);
}

void write_prefix(Mangler *m, const Decl *decl) {
    if (is_global(decl) || decl->kind == DECL_FUNCTION || write_known(m, decl)) return;
    write_components(m, name_of(decl));
    if (decl->kind == DECL_VARIABLE || decl->kind == DECL_FIELD)
        emit_code(m, "M");
    else
        add_substitution(m, decl);
}

static void write_method_qualifiers(Mangler *m, int64_t flags) {
    if (flags & FUNCTION_VOLATILE) emit_code(m, "V");
    if (flags & FUNCTION_CONST) emit_code(m, "K");
    if (flags & FUNCTION_LVALUE) emit_code(m, "R");
    if (flags & FUNCTION_RVALUE) emit_code(m, "O");
}

static void write_scoped_name(Mangler *m, Name name) {
    const Decl *scope = scope_of(name.decl);
    bool is_nested = !is_global(scope) && !is_std(scope) && scope->kind != DECL_FUNCTION;
    if (is_nested) emit_code(m, "N");
    if (is_nested && name.decl->kind == DECL_FUNCTION) write_method_qualifiers(m, name.decl->type->count);
    write_components(m, name);
    if (is_nested) emit_code(m, "E");
}

static void write_discriminator(Mangler *m, const Decl *decl) {
    if (!decl->discriminator) return;
    bool is_type = decl->kind == DECL_RECORD || decl->kind == DECL_ENUM;
    if (is_type && !linkage_name(decl)) return; // its ordinal has said it
    uint64_t number = decl->discriminator - 1;
    text_format(&m->text, number < 10 ? "_%" PRIu64 : "__%" PRIu64 "_", number);
}

static void write_entity(Mangler *m, Name name);

static void write_name(Mangler *m, Name name) {
    const Decl *local = name.decl;
    while (scope_of(local) && scope_of(local)->kind != DECL_FUNCTION) local = scope_of(local);
    const Decl *function = scope_of(local);
    if (function) {
        emit_code(m, "Z");
        write_entity(m, name_of(function));
        emit_code(m, "E");
    }
    write_scoped_name(m, name);
    if (function) write_discriminator(m, local);
}

void write_class_type(Mangler *m, const Decl *decl) {
    if (write_known(m, decl)) return;
    write_name(m, name_of(decl));
    add_substitution(m, decl);
}

void write_specialization(Mangler *m, const Decl *template, TypeList arguments) {
    write_name(m, (Name){template, template, arguments, NULL});
}

// ---- Encodings ----

static bool has_c_name(const Decl *function) {
    return function->is_extern_c && !function->template && !(function->attributes & ATTRIBUTE_OVERLOADABLE) &&
           (!function->parent || function->parent->kind != DECL_RECORD);
}

static void write_entity(Mangler *m, Name name) {
    const Decl *decl = name.decl;
    if (decl->kind == DECL_VARIABLE && !decl->template && decl->arguments.count) {
        // A template parameter object.
        emit_code(m, "TAX");
        write_expression(m, decl->arguments.items[0]);
        emit_code(m, "E");
    } else if (decl->kind != DECL_FUNCTION) {
        write_name(m, name);
    } else if (has_c_name(decl)) {
        write_source_name(m, decl->name->text);
    } else {
        const Decl *enclosing_template = m->template;
        m->template = decl->template;
        unsigned enclosing_prototypes = m->open_prototypes;
        m->open_prototypes = 0;
        write_name(m, name);
        if (has_mangled_result(decl)) write_type(m, mangled_signature(decl)->base);
        write_parameter_types(m, mangled_signature(decl));
        m->template = enclosing_template;
        m->open_prototypes = enclosing_prototypes;
    }
}

void write_encoding(Mangler *m, const Decl *decl, Variant variant) {
    static const char *const digits[] = {
        [VARIANT_COMPLETE] = "1", [VARIANT_BASE] = "2", [VARIANT_DELETING] = "0"};
    Name name = name_of(decl);
    name.structor = digits[variant];
    write_entity(m, name);
}
