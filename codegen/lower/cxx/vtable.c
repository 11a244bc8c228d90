// Emits the virtual tables, the tables of those (VTTs), and the thunks that they name.
#include "codegen/lower/cxx/cxx.h"
#include "codegen/lower/symbol/symbol.h"

// ---- Thunks ----

static LLVMValueRef adjust_this(Codegen *g, LLVMValueRef object, Adjustment adjustment) {
    object = emit_byte_offset(g, object, ir_i64(g, adjustment.fixed));
    return adjustment.virtual_offset ? emit_virtual_offset(g, object, adjustment.virtual_offset) : object;
}

static LLVMValueRef adjust_result(Codegen *g, LLVMValueRef object, Adjustment adjustment) {
    if (adjustment_is_empty(adjustment)) return object;
    Merge check = null_check_begin(g, object);
    if (adjustment.virtual_offset) object = emit_virtual_offset(g, object, adjustment.virtual_offset);
    return null_check_end(g, &check, emit_byte_offset(g, object, ir_i64(g, adjustment.fixed)));
}

// Only a jump can hand on arguments whose number is unknown.
static void forward_variadic_arguments(Codegen *g, const VtableEntry *slot, LLVMValueRef call) {
    static const char refusal[] = "a variadic virtual function that needs a thunk is not supported";
    if (!target_has(g, CAPABILITY_TAIL_CALLS))
        lowering_error(g, slot->decl->location, "%s in %s", refusal, g->target->code_name);
    else if (!adjustment_is_empty(slot->result_adjustment))
        lowering_error(g, slot->decl->location, "%s with a covariant result", refusal);
    LLVMSetTailCallKind(call, LLVMTailCallKindMustTail);
    ir_add_string_attribute(g, current_function(g), "thunk", "");
}

static void define_thunk(Codegen *g, LLVMValueRef thunk, const VtableEntry *slot,
                         const FunctionEntry *target) {
    const Signature *signature = target->signature;
    unsigned count = LLVMCountParams(thunk);
    LLVMValueRef *arguments = arena_array(g->arena, LLVMValueRef, count);
    LLVMGetParams(thunk, arguments);
    signature_add_attributes(g, signature, thunk);
    frame_begin(g, thunk);
    LLVMValueRef *self = &arguments[signature->parameters[0].index];
    *self = adjust_this(g, *self, slot->this_adjustment);
    LLVMValueRef call =
        LLVMBuildCall2(g->builder, signature->type, target->symbol->value, arguments, count, "");
    signature_add_attributes(g, signature, call);
    if (signature->is_variadic) forward_variadic_arguments(g, slot, call);
    if (LLVMTypeOf(call) != g->void_type)
        LLVMBuildRet(g->builder, adjust_result(g, call, slot->result_adjustment));
    frame_end(g);
}

// Each object defines the thunks that it names, so none depends on which ones another compiler chose to emit.
static LLVMValueRef thunk_for(Codegen *g, const VtableEntry *slot) {
    static const Linkage linkages[] = {
        [LINKAGE_IMPORTED] = LINKAGE_ONCE,     [LINKAGE_AVAILABLE] = LINKAGE_ONCE,
        [LINKAGE_INTERNAL] = LINKAGE_INTERNAL, [LINKAGE_ONCE] = LINKAGE_ONCE,
        [LINKAGE_KEPT] = LINKAGE_KEPT,         [LINKAGE_EXPORTED] = LINKAGE_KEPT};
    const char *name =
        mangle_thunk(g->arena, slot->decl, slot->variant, slot->this_adjustment, slot->result_adjustment);
    LLVMValueRef thunk = ir_find(g, name);
    if (thunk) return thunk;
    const FunctionEntry *target = function_entry(g, slot->decl, slot->variant);
    thunk = function_create(g, name, target->signature->type, linkages[target->linkage], slot->decl);
    define_thunk(g, thunk, slot, target);
    return thunk;
}

void vtable_emit_thunks(Codegen *g, const Decl *function, Variant variant) {
    ThunkList thunks = vtable_thunks(g->vtables, function, variant);
    list_each(slot, thunks) thunk_for(g, &slot);
}

// ---- Tables ----

static LLVMValueRef function_slot(Codegen *g, const VtableEntry *slot) {
    const Function *function = slot->decl->function;
    if (function->target == (g->target->is_device ? TARGET_HOST : TARGET_DEVICE))
        return LLVMConstNull(g->ptr);
    if (function->is_pure || function->is_deleted) {
        if (g->target->is_device) return LLVMConstNull(g->ptr);
        return ir_declare(g, function->is_pure ? "__cxa_pure_virtual" : "__cxa_deleted_virtual",
                          LLVMFunctionType(g->void_type, NULL, 0, false));
    }
    if (adjustment_is_empty(slot->this_adjustment) && adjustment_is_empty(slot->result_adjustment))
        return global_function_variant(g, slot->decl, slot->variant);
    return thunk_for(g, slot);
}

static LLVMValueRef slot_contents(Codegen *g, const VtableEntry *slot) {
    if (slot->kind == VTABLE_OFFSET) return LLVMConstIntToPtr(ir_i64(g, slot->offset), g->ptr);
    if (slot->kind == VTABLE_FUNCTION) return function_slot(g, slot);
    bool has_type_info = slot->kind == VTABLE_TYPE_INFO && g->dialect->rtti && !g->target->is_device;
    return has_type_info ? type_info_address(g, slot->decl->type) : LLVMConstNull(g->ptr);
}

static LLVMValueRef declare_table(Codegen *g, const void *layout, const char *name, uint32_t count) {
    LLVMValueRef table = LLVMAddGlobal(g->module, LLVMArrayType2(g->ptr, count), name);
    LLVMSetGlobalConstant(table, true);
    LLVMSetAlignment(table, 8);
    LLVMSetUnnamedAddress(table, LLVMGlobalUnnamedAddr);
    map_put(g->arena, &g->cxx->tables, layout, table);
    return table;
}

static void define_table(Codegen *g, LLVMValueRef table, ValueList slots, Linkage linkage,
                         const Decl *record) {
    LLVMSetInitializer(table, LLVMConstArray2(g->ptr, slots.items, slots.count));
    symbol_set_linkage(g, table, linkage, record);
}

static LLVMValueRef group_table(Codegen *g, const VtableGroup *group) {
    LLVMValueRef table = map_get(&g->cxx->tables, group);
    if (table) return table;
    const Decl *owner = group->derived ? group->derived : group->record;
    const char *name = group->derived
                           ? mangle_construction_vtable(g->arena, owner, group->offset, group->record)
                           : mangle_vtable(g->arena, owner);
    table = declare_table(g, group, name, group->entries.count);
    Linkage linkage = decl_linkage(g->dialect, owner);
    if (linkage == LINKAGE_IMPORTED) return table;
    ValueList slots = {0};
    list_each(slot, group->entries) list_push(g->arena, &slots, slot_contents(g, &slot));
    define_table(g, table, slots, linkage, owner);
    return table;
}

LLVMValueRef vtable_address_point(Codegen *g, const VtableGroup *group, uint32_t entry) {
    return constant_byte_offset(g, group_table(g, group), 8 * (int64_t)entry);
}

LLVMValueRef vtable_vtt_address(Codegen *g, const Decl *record) {
    const Vtt *vtt = vtable_vtt(g->vtables, record);
    LLVMValueRef table = map_get(&g->cxx->tables, vtt);
    if (table) return table;
    table = declare_table(g, vtt, mangle_vtt(g->arena, record), vtt->entries.count);
    Linkage linkage = decl_linkage(g->dialect, record);
    if (linkage == LINKAGE_IMPORTED) return table;
    ValueList slots = {0};
    list_each(slot, vtt->entries)
        list_push(g->arena, &slots, vtable_address_point(g, slot.group, slot.entry));
    define_table(g, table, slots, linkage, record);
    return table;
}

void vtable_emit_root(Codegen *g, const Decl *record) {
    if (!record->record->is_dynamic) return;
    group_table(g, vtable_group(g->vtables, record));
    if (record->record->virtual_bases.count) vtable_vtt_address(g, record);
}

// As a base, the object has its virtual bases where the VTT says. Its own pointer is set first, and finds
// them.
void emit_vtable_pointers(Codegen *g, Place object) {
    const Decl *record = object.type->decl;
    if (!record->record->is_dynamic) return;
    const VtableGroup *group = vtable_group(g->vtables, record);
    LLVMValueRef vtt = g->frame->vtt;
    list_each(point, group->address_points) {
        LLVMValueRef table = vtt && point.vtt_index != VTT_ABSENT
                                 ? emit_vtable_load(g, g->ptr, vtt, 8 * (int64_t)point.vtt_index)
                                 : vtable_address_point(g, group, point.entry);
        bool has_moved = vtt && point.virtual_base;
        LLVMValueRef start =
            has_moved ? emit_virtual_base(g, object.pointer, record, point.virtual_base) : object.pointer;
        LLVMValueRef offset = ir_i64(g, has_moved ? (int64_t)point.inner_offset : point.offset);
        alias_tag_vtable_pointer(g, ir_store(g, table, emit_byte_offset(g, start, offset), 8));
    }
}
