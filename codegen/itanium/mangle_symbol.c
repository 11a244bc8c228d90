// The symbols of entities, and the special names of the Itanium C++ ABI, 5.1.4.
#include "codegen/itanium/mangler.h"

static Mangler begin(Arena *arena, const char *prefix) {
    Mangler m = {.text = {.arena = arena}};
    emit_code(&m, prefix);
    return m;
}

static const char *encoded(Arena *arena, const char *prefix, const Decl *decl, Variant variant) {
    Mangler m = begin(arena, prefix);
    write_encoding(&m, decl, variant);
    return text_string(&m.text);
}

static const char *typed(Arena *arena, const char *prefix, const Type *type) {
    Mangler m = begin(arena, prefix);
    write_type(&m, type);
    return text_string(&m.text);
}

static bool goes_by_its_name(Arena *arena, const Decl *decl) {
    if (!decl->name || decl->template || decl->arguments.count || (decl->attributes & ATTRIBUTE_OVERLOADABLE))
        return false;
    const Decl *parent = decl->parent;
    if (!parent) return true;
    if (parent->kind == DECL_RECORD) return false;
    if (decl->kind == DECL_FUNCTION) return decl->is_extern_c;
    if (parent->kind == DECL_FUNCTION) return !decl->variable.is_defined && !decl->variable.value;
    return decl->is_extern_c || (!parent->parent && !decl->is_static && !abi_tags_of(arena, decl).count);
}

const char *mangle_name(Arena *arena, const Decl *decl, Variant variant) {
    if (decl->values && decl->values->symbol) return decl->values->symbol;
    return goes_by_its_name(arena, decl) ? decl->name->text : encoded(arena, "_Z", decl, variant);
}

static void write_call_offset(Mangler *m, Adjustment adjustment) {
    emit_code(m, adjustment.virtual_offset ? "v" : "h");
    write_number(m, adjustment.fixed);
    emit_code(m, "_");
    if (!adjustment.virtual_offset) return;
    write_number(m, adjustment.virtual_offset);
    emit_code(m, "_");
}

const char *mangle_thunk(Arena *arena, const Decl *function, Variant variant, Adjustment this_adjustment,
                         Adjustment result_adjustment) {
    bool is_covariant = !adjustment_is_empty(result_adjustment);
    Mangler m = begin(arena, is_covariant ? "_ZTc" : "_ZT");
    write_call_offset(&m, this_adjustment);
    if (is_covariant) write_call_offset(&m, result_adjustment);
    write_encoding(&m, function, variant);
    return text_string(&m.text);
}

const char *mangle_guard(Arena *arena, const Decl *variable) {
    return encoded(arena, "_ZGV", variable, VARIANT_COMPLETE);
}

const char *mangle_temporary(Arena *arena, const Decl *variable, unsigned index) {
    Mangler m = begin(arena, "_ZGR");
    write_encoding(&m, variable, VARIANT_COMPLETE);
    write_sequence_number(&m, index);
    return text_string(&m.text);
}

const char *mangle_thread_wrapper(Arena *arena, const Decl *variable) {
    return encoded(arena, "_ZTW", variable, VARIANT_COMPLETE);
}

const char *mangle_thread_initializer(Arena *arena, const Decl *variable) {
    return encoded(arena, "_ZTH", variable, VARIANT_COMPLETE);
}

const char *mangle_vtable(Arena *arena, const Decl *record) { return typed(arena, "_ZTV", record->type); }
const char *mangle_vtt(Arena *arena, const Decl *record) { return typed(arena, "_ZTT", record->type); }

const char *mangle_construction_vtable(Arena *arena, const Decl *record, uint64_t offset, const Decl *base) {
    Mangler m = begin(arena, "_ZTC");
    write_class_type(&m, record);
    write_number(&m, (int64_t)offset);
    emit_code(&m, "_");
    write_class_type(&m, base);
    return text_string(&m.text);
}

const char *mangle_type_info(Arena *arena, const Type *type) { return typed(arena, "_ZTI", type); }
const char *mangle_type_info_name(Arena *arena, const Type *type) { return typed(arena, "_ZTS", type); }

const char *mangle_type(Arena *arena, const Type *type) {
    return typed(arena, type_is_internal(type) ? "*" : "", type);
}
