#include "sema/tree/opencl_types.h"

#include <string.h>

static const struct {
    const char *name;
    TypeKind kind;
    ImageShape shape;
} elements[ELEMENT_COUNT] = {
    [ELEMENT_CHAR] = {"char", .kind = TYPE_CHAR},
    [ELEMENT_UCHAR] = {"uchar", .kind = TYPE_UNSIGNED_CHAR},
    [ELEMENT_SHORT] = {"short", .kind = TYPE_SHORT},
    [ELEMENT_USHORT] = {"ushort", .kind = TYPE_UNSIGNED_SHORT},
    [ELEMENT_INT] = {"int", .kind = TYPE_INT},
    [ELEMENT_UINT] = {"uint", .kind = TYPE_UNSIGNED},
    [ELEMENT_LONG] = {"long", .kind = TYPE_LONG},
    [ELEMENT_ULONG] = {"ulong", .kind = TYPE_UNSIGNED_LONG},
    [ELEMENT_FLOAT] = {"float", .kind = TYPE_FLOAT},
    [ELEMENT_DOUBLE] = {"double", .kind = TYPE_DOUBLE},
    [ELEMENT_HALF] = {"half", .kind = TYPE_HALF},
    [ELEMENT_IMAGE_1D] = {"image1d_t", .shape = {.dimensions = 1}},
    [ELEMENT_IMAGE_1D_BUFFER] = {"image1d_buffer_t", .shape = {.dimensions = 1}},
    [ELEMENT_IMAGE_1D_ARRAY] = {"image1d_array_t", .shape = {.dimensions = 1, .is_array = true}},
    [ELEMENT_IMAGE_2D] = {"image2d_t", .shape = {.dimensions = 2}},
    [ELEMENT_IMAGE_2D_ARRAY] = {"image2d_array_t", .shape = {.dimensions = 2, .is_array = true}},
    [ELEMENT_IMAGE_2D_DEPTH] = {"image2d_depth_t", .shape = {.dimensions = 2, .is_depth = true}},
    [ELEMENT_IMAGE_2D_ARRAY_DEPTH] = {"image2d_array_depth_t",
                                      .shape = {.dimensions = 2, .is_array = true, .is_depth = true}},
    [ELEMENT_IMAGE_3D] = {"image3d_t", .shape = {.dimensions = 3}},
};

static const struct {
    const char *name;
    TypeKind underlying;
    int since;
} opaque_types[OPAQUE_COUNT] = {
    [OPAQUE_SAMPLER] = {"sampler_t", TYPE_UNSIGNED, 120},
    [OPAQUE_EVENT] = {"event_t", TYPE_UNSIGNED, 120},
    [OPAQUE_MEMORY_ORDER] = {"memory_order", TYPE_UNSIGNED, 200},
    [OPAQUE_MEMORY_SCOPE] = {"memory_scope", TYPE_UNSIGNED, 200},
    [OPAQUE_LOCAL_OFFSET] = {"<local offset>", TYPE_UNSIGNED_LONG, 120},
};

static const struct {
    const char *name;
    TypeKind kind;
} aliases[] = {
    {"size_t", TYPE_UNSIGNED_LONG},
    {"ptrdiff_t", TYPE_LONG},
    {"intptr_t", TYPE_LONG},
    {"uintptr_t", TYPE_UNSIGNED_LONG},
    {"cl_mem_fence_flags", TYPE_UNSIGNED},
};

const char *opencl_element_name(OpenclElement element) { return elements[element].name; }

Type *opencl_numeric_type(OpenclTypes *types, OpenclElement element, int width) {
    Type *scalar = types->table->basic[elements[element].kind];
    return width == 1 ? scalar : type_vector(types->table, scalar, width, VECTOR_OPENCL);
}

Type *opencl_image_type(OpenclTypes *types, OpenclElement element, ImageAccess access) {
    static const char *const access_names[] = {"read_only", "write_only", "read_write"};
    const char *name =
        arena_format(types->unit->arena, "%s %s", access_names[access], elements[element].name);
    return type_intern(types->table, (Type){.kind = TYPE_HANDLE,
                                            .name = intern(types->unit, name),
                                            .count = element * IMAGE_ACCESS_COUNT + access});
}

OpenclElement opencl_image_element(const Type *image) {
    return (OpenclElement)(image->count / IMAGE_ACCESS_COUNT);
}
ImageShape opencl_image_shape(OpenclElement image) { return elements[image].shape; }

Type *opencl_opaque_type(OpenclTypes *types, OpaqueKind kind) {
    if (types->opaque[kind]) return types->opaque[kind];
    Decl *decl = arena_new(types->unit->arena, Decl);
    decl->kind = DECL_ENUM;
    decl->parent = types->parent;
    decl->name = intern(types->unit, opaque_types[kind].name);
    decl->is_implicit = true;
    decl->enumeration.underlying = types->table->basic[opaque_types[kind].underlying];
    decl->enumeration.is_complete = true;
    decl->type = type_intern(types->table, (Type){.kind = TYPE_ENUM, .decl = decl});
    return types->opaque[kind] = decl->type;
}

bool opencl_is_opaque(const Type *type, OpaqueKind kind) {
    return type->kind == TYPE_ENUM && type->decl->is_implicit &&
           strcmp(type->decl->name->text, opaque_types[kind].name) == 0;
}

static Type *element_type_named(OpenclTypes *types, const char *name) {
    static const char *const suffixes[] = {[1] = "", [2] = "2", [3] = "3", [4] = "4", [8] = "8", [16] = "16"};
    for (OpenclElement element = 0; element < ELEMENT_COUNT; element++) {
        if (name[0] != elements[element].name[0]) continue;
        size_t length = strlen(elements[element].name);
        if (strncmp(name, elements[element].name, length) != 0) continue;
        if (element >= NUMERIC_ELEMENT_COUNT)
            return name[length] ? NULL : opencl_image_type(types, element, IMAGE_READ_ONLY);
        for (int width = 1; width < (int)ARRAY_LENGTH(suffixes); width++)
            if (suffixes[width] && strcmp(name + length, suffixes[width]) == 0)
                return opencl_numeric_type(types, element, width);
    }
    return NULL;
}

static Type *atomic_type_named(OpenclTypes *types, const char *value_name) {
    Type *value = opencl_named_type(types, strcmp(value_name, "flag") == 0 ? "int" : value_name);
    bool is_allowed = value && !value->qualifiers && type_is_arithmetic(value) && type_size(value) >= 4;
    return is_allowed ? type_qualified(types->table, value, QUALIFIER_ATOMIC) : NULL;
}

Type *opencl_named_type(OpenclTypes *types, const char *name) {
    int version = types->unit->dialect.standard;
    Type *type = element_type_named(types, name);
    if (type) return type;
    for (size_t i = 0; i < ARRAY_LENGTH(aliases); i++)
        if (strcmp(name, aliases[i].name) == 0) return types->table->basic[aliases[i].kind];
    for (OpaqueKind kind = 0; kind < OPAQUE_COUNT; kind++)
        if (version >= opaque_types[kind].since && strcmp(name, opaque_types[kind].name) == 0)
            return opencl_opaque_type(types, kind);
    static const char prefix[] = "atomic_";
    if (version >= 200 && strncmp(name, prefix, strlen(prefix)) == 0)
        return atomic_type_named(types, name + strlen(prefix));
    return NULL;
}

const char *opencl_space_name(unsigned space) {
    switch (space) {
    case QUALIFIER_GLOBAL: return "global";
    case QUALIFIER_LOCAL: return "local";
    case QUALIFIER_CONSTANT: return "constant";
    case QUALIFIER_GENERIC: return "generic";
    default: return "private";
    }
}

static const char *scalar_name(const Type *type) {
    for (OpenclElement element = 0; element < NUMERIC_ELEMENT_COUNT; element++)
        if (elements[element].kind == type->kind) return elements[element].name;
    return type->kind == TYPE_BOOL ? "bool" : "void";
}

void opencl_print_type(Text *text, const Type *type) {
    switch (type->kind) {
    case TYPE_POINTER: {
        unsigned space = opencl_space(type->base), qualifiers = type->base->qualifiers;
        text_format(text, "%s %s%s%s", opencl_space_name(space),
                    qualifiers & QUALIFIER_CONST && space != QUALIFIER_CONSTANT ? "const " : "",
                    qualifiers & QUALIFIER_VOLATILE ? "volatile " : "",
                    qualifiers & QUALIFIER_ATOMIC ? "atomic_" : "");
        opencl_print_type(text, type->base);
        text_append(text, " *");
        break;
    }
    case TYPE_VECTOR: text_format(text, "%s%d", scalar_name(type->base), (int)type->count); break;
    case TYPE_HANDLE: text_append(text, type->name->text); break;
    case TYPE_ENUM: text_append(text, type->decl->name->text); break;
    default: text_append(text, scalar_name(type));
    }
}
