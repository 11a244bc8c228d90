// The std::type_info objects (Itanium 2.9), and the operators that read them.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/symbol/symbol.h"

#include <string.h>

enum { BASE_IS_VIRTUAL = 1, BASE_IS_PUBLIC = 2, BASE_OFFSET_UNIT = 256 };
enum { HAS_REPEATED_BASE = 1, IS_DIAMOND_SHAPED = 2 };
enum { POINTEE_IS_INCOMPLETE = 8, CLASS_IS_INCOMPLETE = 16, POINTEE_IS_NOEXCEPT = 64 };

static bool is_in_library(const Type *type) {
    if (type->kind == TYPE_POINTER && !(type->base->qualifiers & ~QUALIFIER_CONST)) type = type->base;
    return type->kind < BASIC_TYPE_COUNT && type->kind != TYPE_HALF;
}

static bool involves_incomplete_class(const Type *type) {
    if (type->kind == TYPE_MEMBER_POINTER && involves_incomplete_class(type->other)) return true;
    if (type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER)
        return involves_incomplete_class(type->base);
    return type->kind == TYPE_RECORD && !type->decl->record->is_complete;
}

// One for an incomplete class must not stand in for the full one of another object.
static Linkage type_info_linkage(Codegen *g, const Type *type) {
    if (is_in_library(type)) return LINKAGE_IMPORTED;
    if (type_is_internal(type) || involves_incomplete_class(type)) return LINKAGE_INTERNAL;
    return type->kind == TYPE_RECORD && g->dialect->rtti ? decl_linkage(g->dialect, type->decl)
                                                         : LINKAGE_ONCE;
}

static bool has_one_plain_base(const Record *record) {
    const Base *base = record->bases.items;
    return record->bases.count == 1 && !base->is_virtual && base->access == ACCESS_PUBLIC && !base->offset;
}

static const char *class_of(const Type *type) {
    switch (type->kind) {
    case TYPE_POINTER: return "__pointer_type_info";
    case TYPE_MEMBER_POINTER: return "__pointer_to_member_type_info";
    case TYPE_ARRAY: return "__array_type_info";
    case TYPE_FUNCTION: return "__function_type_info";
    case TYPE_ENUM: return "__enum_type_info";
    case TYPE_RECORD:
        if (!type->decl->record->bases.count) return "__class_type_info";
        return has_one_plain_base(type->decl->record) ? "__si_class_type_info" : "__vmi_class_type_info";
    default: return "__fundamental_type_info";
    }
}

static LLVMValueRef vtable_of(Codegen *g, const Type *type) {
    const char *class = class_of(type);
    const char *name = arena_format(g->arena, "_ZTVN10__cxxabiv1%zu%sE", strlen(class), class);
    return constant_byte_offset(g, symbol_import(g, name), -VTABLE_OFFSET_TO_TOP_POSITION);
}

static LLVMValueRef name_of(Codegen *g, const Type *type, Linkage linkage) {
    const char *text = mangle_type(g->arena, type);
    LLVMValueRef contents = LLVMConstStringInContext2(g->context, text, strlen(text), false);
    LLVMValueRef global =
        LLVMAddGlobal(g->module, LLVMTypeOf(contents), mangle_type_info_name(g->arena, type));
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetAlignment(global, 1);
    symbol_set_linkage(g, global, linkage, NULL);
    return global;
}

typedef struct SeenBases {
    Map virtual;
    Map plain;
} SeenBases;

static unsigned hierarchy_flags(Codegen *g, const Record *record, SeenBases *seen) {
    unsigned flags = 0;
    list_each(base, record->bases) {
        if (base.is_virtual && map_get(&seen->virtual, base.record)) {
            flags |= IS_DIAMOND_SHAPED;
            continue;
        }
        if (map_get(&seen->plain, base.record) || map_get(&seen->virtual, base.record))
            flags |= HAS_REPEATED_BASE;
        map_put(g->arena, base.is_virtual ? &seen->virtual : &seen->plain, base.record, base.record);
        flags |= hierarchy_flags(g, base.record->record, seen);
    }
    return flags;
}

static void add_bases(Codegen *g, ValueList *fields, const Decl *decl) {
    const Record *record = decl->record;
    if (has_one_plain_base(record)) {
        list_push(g->arena, fields, type_info_address(g, record->bases.items[0].record->type));
        return;
    }
    list_push(g->arena, fields, ir_i32(g, hierarchy_flags(g, record, &(SeenBases){0})));
    list_push(g->arena, fields, ir_i32(g, record->bases.count));
    list_each(base, record->bases) {
        int64_t offset = base.is_virtual ? vtable_virtual_base_position(g->vtables, decl, base.record)
                                         : (int64_t)base.offset;
        int flags =
            (base.is_virtual ? BASE_IS_VIRTUAL : 0) | (base.access == ACCESS_PUBLIC ? BASE_IS_PUBLIC : 0);
        list_push(g->arena, fields, type_info_address(g, base.record->type));
        list_push(g->arena, fields, ir_i64(g, offset * BASE_OFFSET_UNIT + flags));
    }
}

// The ABI's flags for const, volatile and restrict are our Qualifiers.
static void add_pointee(Codegen *g, ValueList *fields, const Type *type) {
    Type *pointee = type->base;
    unsigned flags = pointee->qualifiers & (QUALIFIER_CV | QUALIFIER_RESTRICT);
    if (involves_incomplete_class(pointee)) flags |= POINTEE_IS_INCOMPLETE;
    if (type->kind == TYPE_MEMBER_POINTER && involves_incomplete_class(type->other))
        flags |= CLASS_IS_INCOMPLETE;
    if (pointee->kind == TYPE_FUNCTION && pointee->count & FUNCTION_NOEXCEPT) {
        flags |= POINTEE_IS_NOEXCEPT;
        pointee = arena_copy(g->arena, pointee, sizeof *pointee);
        pointee->count &= ~FUNCTION_NOEXCEPT;
        pointee->unqualified = pointee;
    }
    list_push(g->arena, fields, ir_i32(g, flags));
    list_push(g->arena, fields, type_info_address(g, pointee));
    if (type->kind == TYPE_MEMBER_POINTER) list_push(g->arena, fields, type_info_address(g, type->other));
}

static LLVMValueRef define_type_info(Codegen *g, const Type *type, const char *name, Linkage linkage) {
    ValueList fields = {0};
    list_push(g->arena, &fields, vtable_of(g, type));
    list_push(g->arena, &fields, name_of(g, type, linkage));
    if (type->kind == TYPE_RECORD && type->decl->record->bases.count) add_bases(g, &fields, type->decl);
    if (type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER) add_pointee(g, &fields, type);
    LLVMValueRef contents = LLVMConstStructInContext(g->context, fields.items, fields.count, false);
    LLVMValueRef global = LLVMAddGlobal(g->module, LLVMTypeOf(contents), name);
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetAlignment(global, 8);
    symbol_set_linkage(g, global, linkage, NULL);
    return global;
}

LLVMValueRef type_info_address(Codegen *g, const Type *type) {
    type = type->unqualified;
    const char *name = mangle_type_info(g->arena, type);
    LLVMValueRef global = ir_find(g, name);
    if (global) return global;
    Linkage linkage = type_info_linkage(g, type);
    return linkage == LINKAGE_IMPORTED ? symbol_import(g, name) : define_type_info(g, type, name, linkage);
}

static void throw_if_null(Codegen *g, LLVMValueRef pointer, const char *thrower) {
    emit_runtime_throw_if(g, LLVMBuildIsNull(g->builder, pointer, ""), thrower);
}

LLVMValueRef emit_typeid(Codegen *g, const Expr *expr) {
    if (!expr->left) return type_info_address(g, expr->operand_type);
    LLVMValueRef object = emit_place(g, expr->left).pointer;
    throw_if_null(g, object, "__cxa_bad_typeid");
    return emit_vtable_load(g, g->ptr, emit_vtable_pointer(g, object), VTABLE_TYPE_INFO_POSITION);
}

enum { NO_HINT = -1 };

// Where `base` lies, if single public inheritance leads to it. That spares the library most of its search.
static int64_t offset_hint(const Decl *derived, const Decl *base) {
    while (derived != base && has_one_plain_base(derived->record))
        derived = derived->record->bases.items[0].record;
    return derived == base ? 0 : NO_HINT;
}

static LLVMValueRef search_hierarchy(Codegen *g, LLVMValueRef object, const Type *from, const Type *to) {
    if (to->kind == TYPE_VOID) return emit_whole_object(g, object);
    LLVMValueRef arguments[] = {object, type_info_address(g, from), NULL,
                                ir_i64(g, offset_hint(to->decl, from->decl))};
    arguments[2] = type_info_address(g, to);
    return ir_call(g, "__dynamic_cast", g->ptr, arguments, ARRAY_LENGTH(arguments));
}

LLVMValueRef emit_dynamic_cast(Codegen *g, const Expr *expr) {
    if (expr->category != PRVALUE) {
        LLVMValueRef found =
            search_hierarchy(g, emit_place(g, expr->left).pointer, expr->left->type, expr->type);
        throw_if_null(g, found, "__cxa_bad_cast");
        return found;
    }
    LLVMValueRef object = emit_value(g, expr->left);
    Merge check = null_check_begin(g, object);
    return null_check_end(g, &check, search_hierarchy(g, object, expr->left->type->base, expr->type->base));
}
