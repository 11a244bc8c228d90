// Type-based alias analysis: tells LLVM which accesses can't be to the same object.
#include "codegen/lower/lower.h"

typedef struct AliasTypes {
    LLVMMetadataRef root;
    LLVMMetadataRef character; // may alias anything
    Map nodes;                 // from an unqualified Type
} AliasTypes;

static LLVMMetadataRef number(Codegen *g, uint64_t value) {
    return LLVMValueAsMetadata(ir_i64(g, (int64_t)value));
}

static LLVMMetadataRef scalar_node(Codegen *g, const char *name, LLVMMetadataRef parent) {
    LLVMMetadataRef parts[] = {ir_metadata_string(g, name), parent, number(g, 0)};
    return LLVMMDNodeInContext2(g->context, parts, ARRAY_LENGTH(parts));
}

void alias_start(Codegen *g) {
    AliasTypes *types = arena_new(g->arena, AliasTypes);
    types->root = LLVMMDNodeInContext2(g->context, (LLVMMetadataRef[]){ir_metadata_string(g, "minicc")}, 1);
    types->character = scalar_node(g, "char", types->root);
    // Types are canonical, so what a typedef says of one holds for all its uses.
    list_each(type, g->program->aliasing)
        map_put(g->arena, &types->nodes, type_element(type)->unqualified, types->character);
    g->alias_types = types;
}

static LLVMMetadataRef type_node(Codegen *g, const Type *type);

// Bases are left out, since a conversion to one starts a new path.
static LLVMMetadataRef record_node(Codegen *g, const Decl *record) {
    if (record->record->is_union || record->attributes & ATTRIBUTE_MAY_ALIAS)
        return g->alias_types->character;
    LIST(LLVMMetadataRef) parts = {0};
    list_push(g->arena, &parts, ir_metadata_string(g, record->name ? record->name->text : "<unnamed>"));
    list_each(field, record->record->fields) {
        bool is_empty = field->type->kind == TYPE_RECORD && field->type->decl->record->is_empty;
        if (field->field.width >= 0 || is_empty || field->type->kind == TYPE_ARRAY) continue;
        if (!type_size(field->type)) continue;
        list_push(g->arena, &parts, type_node(g, field->type));
        list_push(g->arena, &parts, number(g, field->field.bit_offset / 8));
    }
    if (parts.count == 1) return g->alias_types->character;
    return LLVMMDNodeInContext2(g->context, parts.items, parts.count);
}

// Integers of one size are one type here, and so are all pointers: programs mix them too often.
static LLVMMetadataRef create_node(Codegen *g, const Type *type) {
    LLVMMetadataRef character = g->alias_types->character;
    if (type->kind == TYPE_RECORD) return record_node(g, type->decl);
    if (type->kind == TYPE_POINTER || type_is_reference(type)) return scalar_node(g, "pointer", character);
    if (type->kind == TYPE_BOOL) return scalar_node(g, "bool", character);
    bool is_floating = type_is_floating(type);
    if ((!is_floating && !type_is_integral(type)) || type_size(type) == 1) return character;
    const char *name =
        arena_format(g->arena, "%s%u", is_floating ? "float" : "int", (unsigned)type_size(type) * 8);
    return scalar_node(g, name, character);
}

static LLVMMetadataRef type_node(Codegen *g, const Type *type) {
    LLVMMetadataRef node = map_get(&g->alias_types->nodes, type->unqualified);
    if (!node) {
        node = create_node(g, type->unqualified);
        map_put(g->arena, &g->alias_types->nodes, type->unqualified, node);
    }
    return node;
}

static void set_tag(Codegen *g, LLVMValueRef instruction, LLVMMetadataRef base, LLVMMetadataRef access,
                    uint64_t offset) {
    LLVMMetadataRef parts[] = {base, access, number(g, offset)};
    ir_set_metadata(g, instruction, "tbaa", LLVMMDNodeInContext2(g->context, parts, ARRAY_LENGTH(parts)));
}

void alias_tag_access(Codegen *g, LLVMValueRef instruction, Place place) {
    if (!g->alias_types || place.may_alias) return;
    LLVMMetadataRef access = type_node(g, place.type);
    if (access == g->alias_types->character) return;
    // Kernels habitually read one struct as another with the same members, such as a float4.
    if (place.whole && !g->target->is_device)
        set_tag(g, instruction, type_node(g, place.whole), access, place.offset);
    else
        set_tag(g, instruction, access, access, 0);
}

void alias_tag_vtable_pointer(Codegen *g, LLVMValueRef instruction) {
    if (!g->alias_types) return;
    LLVMMetadataRef node = scalar_node(g, "vtable pointer", g->alias_types->character);
    set_tag(g, instruction, node, node, 0);
}
