// What follows from a declaration's flags and its place: linkage and alignment.
#include "sema/tree/linkage.h"

bool decl_is_local(const Decl *decl) {
    for (decl = decl->parent; decl; decl = decl->parent)
        if (decl->kind == DECL_FUNCTION) return true;
    return false;
}

bool function_has_this(const Decl *function) { return function->function->kind != FUNCTION_PLAIN; }

// gcc doesn't let a packed class misalign a member that has constructors of its own to run.
static bool field_is_packed(const Decl *field) {
    if (field->attributes & ATTRIBUTE_PACKED) return true;
    if (!(field->parent->attributes & ATTRIBUTE_PACKED)) return false;
    const Type *element = type_element(field->type);
    return element->kind != TYPE_RECORD || element->decl->record->is_pod_for_layout ||
           (element->decl->attributes & ATTRIBUTE_PACKED);
}

uint32_t decl_alignment(const Decl *decl) {
    bool is_field = decl->kind == DECL_FIELD;
    uint32_t alignment = is_field && field_is_packed(decl) ? 1 : type_alignment(decl->type);
    if (decl->alignment > alignment) alignment = decl->alignment;
    uint32_t pack = is_field ? decl->parent->record->pack : 0;
    return pack && pack < alignment ? pack : alignment;
}

// ---- Internal linkage ----

// Types share their parts, so a plain walk can take exponential time. This remembers some of the
// declarations that were found to be visible.
typedef struct Visible {
    const Decl *decls[61];
} Visible;

static bool is_internal_decl(Visible *visible, const Decl *decl);
static bool is_internal_type(Visible *visible, const Type *type);

static bool any_is_internal(Visible *visible, TypeList types) {
    list_each(type, types) if (is_internal_type(visible, type)) return true;
    return false;
}

static bool is_internal_type(Visible *visible, const Type *type) {
    if (!type || type->kind < BASIC_TYPE_COUNT) return false;
    if (type->decl && type->kind != TYPE_ARRAY && is_internal_decl(visible, type->decl)) return true;
    return is_internal_type(visible, type->base) || is_internal_type(visible, type->other) ||
           any_is_internal(visible, type->list);
}

// Whether every unit that uses it has the definition.
static bool is_defined_in_each_user(const Decl *decl) {
    if (decl->is_inline || decl->instantiation != INSTANTIATION_NONE || decl->kind == DECL_FIELD) return true;
    if (decl->kind == DECL_FUNCTION) return decl->is_constexpr || decl->is_implicit;
    return decl->is_constexpr && decl->parent && decl->parent->kind == DECL_RECORD;
}

// An unnamed type is numbered within a class, a function or a variable, but not within a namespace.
static bool is_unnamable(Visible *visible, const Decl *decl) {
    if (decl->name || decl->parent->kind == DECL_FUNCTION) return false;
    if (decl->kind == DECL_ENUM)
        return !decl->enumeration.linkage_name && decl->parent->kind == DECL_NAMESPACE;
    if (decl->kind != DECL_RECORD) return decl->kind == DECL_NAMESPACE;
    const Closure *closure = decl->record->closure;
    if (!closure) return !decl->record->linkage_name && decl->parent->kind == DECL_NAMESPACE;
    return !closure->context || !is_defined_in_each_user(closure->context) ||
           is_internal_decl(visible, closure->context);
}

static bool is_declared_static(const Decl *decl) {
    return decl->is_static && decl->parent && decl->parent->kind == DECL_NAMESPACE;
}

// Leaves out a variable's type and a function's result, which may be declared inside the entity itself.
static bool is_internal_decl(Visible *visible, const Decl *decl) {
    const Decl **slot = &visible->decls[(uintptr_t)decl % ARRAY_LENGTH(visible->decls)];
    if (!decl->parent || *slot == decl) return false;
    if (is_declared_static(decl) || (decl->template && is_declared_static(decl->template))) return true;
    if (decl->parent->kind == DECL_FUNCTION && !is_defined_in_each_user(decl->parent)) return true;
    if (decl->is_extern_c && (decl->kind == DECL_FUNCTION || decl->kind == DECL_VARIABLE) &&
        decl->parent->kind == DECL_NAMESPACE)
        return false;
    if (is_unnamable(visible, decl) || is_internal_decl(visible, decl->parent)) return true;
    if (any_is_internal(visible, decl->arguments)) return true;
    if (decl->kind == DECL_FUNCTION && decl->type && any_is_internal(visible, decl->type->list)) return true;
    *slot = decl;
    return false;
}

bool type_is_internal(const Type *type) {
    Visible visible = {0};
    return is_internal_type(&visible, type);
}

bool decl_is_internal(const Decl *decl) {
    Visible visible = {0};
    if (is_internal_decl(&visible, decl)) return true;
    bool is_typed = decl->kind == DECL_VARIABLE || decl->kind == DECL_FUNCTION;
    return is_typed && !decl->is_extern_c && decl->parent && decl->parent->kind == DECL_NAMESPACE &&
           is_internal_type(&visible, decl->type);
}

// ---- Linkage ----

static bool is_alias(const Decl *decl) { return decl->values && decl->values->alias; }

static Linkage definition_linkage(const Decl *decl) {
    if (decl_is_internal(decl)) return LINKAGE_INTERNAL;
    if (decl->instantiation == INSTANTIATION_EXPLICIT) return LINKAGE_KEPT;
    return is_defined_in_each_user(decl) || decl_is_local(decl) ? LINKAGE_ONCE : LINKAGE_EXPORTED;
}

static Linkage function_linkage(const Dialect *dialect, const Decl *decl) {
    if (!decl->function->body && !is_alias(decl)) return LINKAGE_IMPORTED;
    Linkage linkage = definition_linkage(decl);
    if (linkage == LINKAGE_INTERNAL) return linkage;
    // An explicit instantiation doesn't define the members that the compiler declared.
    bool is_extern =
        decl->instantiation == INSTANTIATION_EXTERN && !decl->is_implicit && !decl->function->is_defaulted;
    if (decl->function->target == TARGET_GLOBAL) {
        if (dialect->opencl) return LINKAGE_EXPORTED;
        return is_extern ? LINKAGE_IMPORTED : linkage;
    }
    bool is_inline_only =
        decl->is_inline && (!dialect->cplusplus || (decl->attributes & ATTRIBUTE_GNU_INLINE));
    // Device code can't count on another object for the definition.
    return (is_extern || is_inline_only) && dialect->side == SIDE_HOST ? LINKAGE_AVAILABLE : linkage;
}

static Linkage variable_linkage(const Dialect *dialect, const Decl *decl) {
    if (!decl->name) return LINKAGE_INTERNAL;
    if (decl->parent && decl->parent->kind == DECL_FUNCTION) {
        if (!decl->variable.is_defined && !decl->variable.value) return LINKAGE_IMPORTED;
        return dialect->cplusplus && !decl_is_internal(decl) ? LINKAGE_ONCE : LINKAGE_INTERNAL;
    }
    bool is_defined = decl->variable.is_defined || is_alias(decl);
    if (is_defined && (decl->instantiation != INSTANTIATION_EXTERN || decl->is_inline))
        return definition_linkage(decl);
    bool is_constant = decl->variable.value && (decl->type->qualifiers & QUALIFIER_CONST);
    if (!is_constant) return LINKAGE_IMPORTED;
    return decl_is_internal(decl) ? LINKAGE_INTERNAL : LINKAGE_ONCE;
}

const Decl *record_key_function(const Decl *record) {
    if (record->instantiation != INSTANTIATION_NONE) return NULL;
    list_each(function, record->record->virtual_functions) {
        if (!function->function->is_pure && !function->function->is_deleted &&
            !is_defined_in_each_user(function))
            return function;
    }
    return NULL;
}

static Linkage record_linkage(const Dialect *dialect, const Decl *decl) {
    if (decl_is_internal(decl)) return LINKAGE_INTERNAL;
    if (!decl->record->is_dynamic || dialect->side == SIDE_DEVICE) return LINKAGE_ONCE;
    if (decl->instantiation == INSTANTIATION_EXTERN) return LINKAGE_IMPORTED;
    if (decl->instantiation == INSTANTIATION_EXPLICIT) return LINKAGE_KEPT;
    const Decl *key = record_key_function(decl);
    if (!key) return LINKAGE_ONCE;
    return key->function->body ? LINKAGE_EXPORTED : LINKAGE_IMPORTED;
}

Linkage decl_linkage(const Dialect *dialect, const Decl *decl) {
    if (decl->kind == DECL_FUNCTION) return function_linkage(dialect, decl);
    return decl->kind == DECL_RECORD ? record_linkage(dialect, decl) : variable_linkage(dialect, decl);
}

uint32_t bit_field_value_bits(const Decl *field) {
    uint32_t width = (uint32_t)field->field.width, type_bits = (uint32_t)type_size(field->type) * 8;
    return width < type_bits ? width : type_bits;
}
