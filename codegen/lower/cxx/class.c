// Finding an object's bases, and what its vtable holds.
#include "codegen/lower/cxx/cxx.h"

const Decl *anonymous_holder(const Decl *record) {
    if (!record->record->is_anonymous || record->parent->kind != DECL_RECORD) return NULL;
    list_each(field,
              record->parent->record->fields) if (field->type->unqualified == record->type) return field;
    return NULL;
}

Place place_base(Codegen *g, Place object, const Base *base) {
    return place_offset(g, object, base->offset, base->record->type);
}

LLVMValueRef emit_vtable_pointer(Codegen *g, LLVMValueRef object) {
    LLVMValueRef load = ir_load(g, g->ptr, object, 8);
    alias_tag_vtable_pointer(g, load);
    return load;
}

LLVMValueRef emit_vtable_load(Codegen *g, LLVMTypeRef type, LLVMValueRef vtable, int64_t byte_offset) {
    return ir_load(g, type, emit_byte_offset(g, vtable, ir_i64(g, byte_offset)), 8);
}

LLVMValueRef emit_virtual_offset(Codegen *g, LLVMValueRef object, int64_t position) {
    return emit_byte_offset(g, object, emit_vtable_load(g, g->i64, emit_vtable_pointer(g, object), position));
}

LLVMValueRef emit_virtual_base(Codegen *g, LLVMValueRef object, const Decl *record, const Decl *base) {
    return emit_virtual_offset(g, object, vtable_virtual_base_position(g->vtables, record, base));
}

LLVMValueRef emit_whole_object(Codegen *g, LLVMValueRef object) {
    return emit_virtual_offset(g, object, VTABLE_OFFSET_TO_TOP_POSITION);
}

LLVMValueRef emit_virtual_callee(Codegen *g, LLVMValueRef object, const Decl *function, Variant variant) {
    int64_t slot = vtable_slot(g->vtables, function, variant);
    return emit_vtable_load(g, g->ptr, emit_vtable_pointer(g, object), slot * 8);
}

static int64_t fixed_step(const Expr *expr) {
    return expr->kind == EXPR_TO_BASE ? (int64_t)expr->base->offset : -(int64_t)expr->base->offset;
}

static LLVMValueRef emit_step(Codegen *g, const Expr *expr, LLVMValueRef object, const Type *from) {
    if (expr->base->is_virtual) return emit_virtual_base(g, object, from->decl, expr->base->record);
    return emit_byte_offset(g, object, ir_i64(g, fixed_step(expr)));
}

Place emit_class_conversion_place(Codegen *g, const Expr *expr) {
    Place object = emit_place(g, expr->left);
    if (expr->kind == EXPR_TO_BASE && !expr->base->is_virtual)
        return place_offset(g, object, expr->base->offset, expr->type);
    return place_at(emit_step(g, expr, object.pointer, expr->left->type), expr->type);
}

LLVMValueRef emit_class_conversion(Codegen *g, const Expr *expr) {
    const Type *from = expr->left->type;
    LLVMValueRef pointer = emit_value(g, expr->left);
    if (from->kind == TYPE_MEMBER_POINTER)
        return emit_member_pointer_shift(g, pointer, from, -fixed_step(expr));
    if (expr->is_non_null || (!expr->base->is_virtual && !expr->base->offset))
        return emit_step(g, expr, pointer, from->base);
    Merge check = null_check_begin(g, pointer);
    return null_check_end(g, &check, emit_step(g, expr, pointer, from->base));
}
