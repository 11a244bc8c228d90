// DWARF for types and namespaces.
#include "codegen/lower/debug/describe.h"

#include <stdlib.h>

// From DWARF 5, 7.5.3 and 7.8.
enum {
    TAG_REFERENCE = 0x10,
    TAG_STRUCTURE = 0x13,
    TAG_UNION = 0x17,
    TAG_CONST = 0x26,
    TAG_VOLATILE = 0x35,
    TAG_RVALUE_REFERENCE = 0x42,
};
enum {
    ENCODING_BOOLEAN = 2,
    ENCODING_COMPLEX,
    ENCODING_FLOAT,
    ENCODING_SIGNED,
    ENCODING_SIGNED_CHAR,
    ENCODING_UNSIGNED,
    ENCODING_UNSIGNED_CHAR,
    ENCODING_UTF = 0x10,
};

typedef LIST(LLVMMetadataRef) MetadataList;

const char *debug_name(Codegen *g, const Decl *decl) {
    if (!decl->name)
        return decl->kind == DECL_RECORD && decl->record->linkage_name ? decl->record->linkage_name->text
                                                                       : "";
    Text text = {.arena = g->arena};
    print_name(&text, g->dialect, decl);
    if (decl->kind != DECL_RECORD) return text_string(&text);
    // gdb finds a class's template arguments in its name, where it takes `>>` for a shift.
    Text spaced = {.arena = g->arena};
    for (const char *next = text_string(&text); *next; next++)
        text_append(&spaced, next[0] == '>' && next[1] == '>' ? "> " : (char[]){*next, 0});
    return text_string(&spaced);
}

// In a lambda's body, a debugger looks for what it captured among the members.
static const char *field_name(Codegen *g, const Decl *field) {
    const Closure *closure = field->parent->record->closure;
    for (uint32_t i = 0; closure && i < closure->captures.count; i++) {
        const Capture *capture = &closure->captures.items[i];
        if (capture->field == field) return capture->variable ? debug_name(g, capture->variable) : "__this";
    }
    return debug_name(g, field);
}

LLVMMetadataRef debug_context(Codegen *g, const Decl *decl) {
    const Decl *parent = decl->parent;
    if (!parent || !parent->parent || !g->dialect->cplusplus) return g->debug->unit;
    if (parent->kind == DECL_RECORD) return debug_type(g, parent->type);
    if (parent->kind != DECL_NAMESPACE) return debug_context(g, parent);
    LLVMMetadataRef node = map_get(&g->debug->nodes, parent);
    if (!node) {
        const char *name = debug_name(g, parent);
        node = LLVMDIBuilderCreateNameSpace(g->debug->builder, debug_context(g, parent), WITH_LENGTH(name),
                                            parent->is_inline);
        map_put(g->arena, &g->debug->nodes, parent, node);
    }
    return node;
}

static uint64_t bits_of(const Type *type) { return type_is_variable_length(type) ? 0 : type_size(type) * 8; }

static unsigned encoding_of(const Type *type) {
    if (type->kind == TYPE_BOOL) return ENCODING_BOOLEAN;
    if (type->kind == TYPE_COMPLEX) return ENCODING_COMPLEX;
    if (type->kind >= TYPE_CHAR8 && type->kind <= TYPE_CHAR32) return ENCODING_UTF;
    if (type_is_floating(type)) return ENCODING_FLOAT;
    if (type_size(type) == 1) return type_is_signed(type) ? ENCODING_SIGNED_CHAR : ENCODING_UNSIGNED_CHAR;
    return type_is_signed(type) ? ENCODING_SIGNED : ENCODING_UNSIGNED;
}

static LLVMMetadataRef describe_number(Codegen *g, const Type *type) {
    Text name = {.arena = g->arena};
    print_type(&name, g->dialect, type);
    return LLVMDIBuilderCreateBasicType(g->debug->builder, name.bytes, name.length, bits_of(type),
                                        encoding_of(type), LLVMDIFlagZero);
}

static LLVMMetadataRef describe_sequence(Codegen *g, const Type *type) {
    LLVMDIBuilderRef builder = g->debug->builder;
    LLVMMetadataRef range =
        LLVMDIBuilderGetOrCreateSubrange(builder, 0, type->decl ? ARRAY_UNBOUNDED : type->count);
    return (type->kind == TYPE_VECTOR ? LLVMDIBuilderCreateVectorType : LLVMDIBuilderCreateArrayType)(
        builder, bits_of(type), 0, debug_type(g, type->base), &range, 1);
}

LLVMMetadataRef debug_function_type(Codegen *g, const Type *type, const Type *this_type) {
    LLVMDIBuilderRef builder = g->debug->builder;
    MetadataList types = {0};
    list_push(g->arena, &types, type->base ? debug_type(g, type->base) : NULL);
    if (this_type)
        list_push(g->arena, &types,
                  LLVMDIBuilderCreateObjectPointerType(builder, debug_type(g, this_type), true));
    list_each(parameter, type->list) list_push(g->arena, &types, debug_type(g, parameter));
    if (type->count & FUNCTION_VARIADIC) list_push(g->arena, &types, NULL);
    return LLVMDIBuilderCreateSubroutineType(builder, NULL, types.items, types.count, LLVMDIFlagZero);
}

static LLVMMetadataRef describe_enum(Codegen *g, const Decl *decl) {
    LLVMDIBuilderRef builder = g->debug->builder;
    const Type *underlying =
        decl->enumeration.underlying ? decl->enumeration.underlying : codegen_basic_type(g, TYPE_INT);
    MetadataList nodes = {0};
    list_each(item, decl->enumeration.enumerators)
        list_push(g->arena, &nodes,
                  LLVMDIBuilderCreateEnumerator(builder, WITH_LENGTH(item->name->text),
                                                (int64_t)item->enumerator, !type_is_signed(underlying)));
    const char *name = debug_name(g, decl);
    SourceLine at = debug_source_line(g, decl->location);
    return LLVMDIBuilderCreateEnumerationType(builder, debug_context(g, decl), WITH_LENGTH(name), at.file,
                                              at.line, bits_of(underlying), 0, nodes.items, nodes.count,
                                              debug_type(g, underlying));
}

// Members may lead back to their record, so its node is a placeholder for now.
static LLVMMetadataRef declare_record(Codegen *g, const Decl *decl) {
    list_push(g->arena, &g->debug->records, decl);
    return LLVMDIBuilderCreateReplaceableCompositeType(g->debug->builder, TAG_STRUCTURE, "", 0, NULL, NULL, 0,
                                                       0, 0, 0, LLVMDIFlagZero, "", 0);
}

static LLVMMetadataRef describe_type(Codegen *g, const Type *type) {
    LLVMDIBuilderRef builder = g->debug->builder;
    switch (type->kind) {
    case TYPE_VOID: return NULL;
    case TYPE_NULLPTR: return LLVMDIBuilderCreateNullPtrType(builder);
    case TYPE_POINTER:
        return LLVMDIBuilderCreatePointerType(builder, debug_type(g, type->base), bits_of(type), 0, 0, "", 0);
    case TYPE_LVALUE_REFERENCE:
        return LLVMDIBuilderCreateReferenceType(builder, TAG_REFERENCE, debug_type(g, type->base));
    case TYPE_RVALUE_REFERENCE:
        return LLVMDIBuilderCreateReferenceType(builder, TAG_RVALUE_REFERENCE, debug_type(g, type->base));
    case TYPE_MEMBER_POINTER:
        return LLVMDIBuilderCreateMemberPointerType(
            builder, debug_type(g, type->base), debug_type(g, type->other), bits_of(type), 0, LLVMDIFlagZero);
    case TYPE_VECTOR:
    case TYPE_ARRAY: return describe_sequence(g, type);
    case TYPE_FUNCTION: return debug_function_type(g, type, NULL);
    case TYPE_RECORD: return declare_record(g, type->decl);
    case TYPE_ENUM: return describe_enum(g, type->decl);
    default: return describe_number(g, type);
    }
}

LLVMMetadataRef debug_type(Codegen *g, const Type *type) {
    DebugInfo *debug = g->debug;
    LLVMMetadataRef node = map_get(&debug->nodes, type->unqualified);
    if (!node) {
        node = describe_type(g, type->unqualified);
        map_put(g->arena, &debug->nodes, type->unqualified, node);
    }
    if (type->qualifiers & QUALIFIER_VOLATILE)
        node = LLVMDIBuilderCreateQualifiedType(debug->builder, TAG_VOLATILE, node);
    return type->qualifiers & QUALIFIER_CONST
               ? LLVMDIBuilderCreateQualifiedType(debug->builder, TAG_CONST, node)
               : node;
}

// ---- Records ----

// For a virtual base, LLVM wants the distance back from the vtable's address point, in bytes.
static LLVMMetadataRef describe_base(Codegen *g, const Decl *record, const Base *base) {
    uint64_t offset = base->is_virtual
                          ? (uint64_t)-vtable_virtual_base_position(g->vtables, record, base->record)
                          : base->offset * 8;
    return LLVMDIBuilderCreateInheritance(g->debug->builder, debug_type(g, record->type),
                                          debug_type(g, base->record->type), offset, 0,
                                          base->is_virtual ? LLVMDIFlagVirtual : LLVMDIFlagZero);
}

static LLVMMetadataRef describe_field(Codegen *g, const Decl *field) {
    LLVMDIBuilderRef builder = g->debug->builder;
    LLVMMetadataRef owner = debug_type(g, field->parent->type);
    LLVMMetadataRef type = debug_type(g, field->type);
    const char *name = field_name(g, field);
    SourceLine at = debug_source_line(g, field->location);
    uint64_t offset = field->field.bit_offset;
    if (field->field.width < 0)
        return LLVMDIBuilderCreateMemberType(builder, owner, WITH_LENGTH(name), at.file, at.line,
                                             bits_of(field->type), 0, offset, LLVMDIFlagZero, type);
    return LLVMDIBuilderCreateBitFieldMemberType(builder, owner, WITH_LENGTH(name), at.file, at.line,
                                                 bit_field_value_bits(field), offset, offset / 8 * 8,
                                                 LLVMDIFlagZero, type);
}

static MetadataList describe_members(Codegen *g, const Decl *decl) {
    MetadataList members = {0};
    list_each(base, decl->record->bases) list_push(g->arena, &members, describe_base(g, decl, &base));
    list_each(field, decl->record->fields) {
        if (field->name || field->field.width < 0) list_push(g->arena, &members, describe_field(g, field));
    }
    return members;
}

// `identity` keeps LLVM from merging two records that look alike.
static LLVMMetadataRef define_record(Codegen *g, const Decl *decl, const char *identity) {
    LLVMDIBuilderRef builder = g->debug->builder;
    const Record *record = decl->record;
    const char *name = debug_name(g, decl);
    LLVMMetadataRef context = debug_context(g, decl);
    SourceLine at = debug_source_line(g, decl->location);
    if (!record->is_complete)
        return LLVMDIBuilderCreateForwardDecl(builder, record->is_union ? TAG_UNION : TAG_STRUCTURE,
                                              WITH_LENGTH(name), context, at.file, at.line, 0, 0, 0,
                                              WITH_LENGTH(identity));
    MetadataList members = describe_members(g, decl);
    LLVMDIFlags flags = record->is_passed_in_memory ? LLVMDIFlagTypePassByReference : LLVMDIFlagZero;
    if (record->is_union)
        return LLVMDIBuilderCreateUnionType(builder, context, WITH_LENGTH(name), at.file, at.line,
                                            record->size * 8, 0, flags, members.items, members.count, 0,
                                            WITH_LENGTH(identity));
    return LLVMDIBuilderCreateStructType(builder, context, WITH_LENGTH(name), at.file, at.line,
                                         record->size * 8, 0, flags, NULL, members.items, members.count, 0,
                                         NULL, WITH_LENGTH(identity));
}

// Replacing a placeholder may free the nodes that were made from it, so all are defined first.
void debug_define_records(Codegen *g) {
    MetadataList definitions = {0};
    list_each(record, g->debug->records) list_push(
        g->arena, &definitions, define_record(g, record, arena_format(g->arena, "record.%u", record_index)));
    list_each(record, g->debug->records)
        LLVMMetadataReplaceAllUsesWith(debug_type(g, record->type), definitions.items[record_index]);
}
