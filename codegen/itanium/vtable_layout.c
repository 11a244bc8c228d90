// The order of everything here is given by the Itanium C++ ABI, 2.5.2 (vtables) and 2.6 (construction).
#include "codegen/itanium/vtable_graph.h"

// The offset to the top and the type information stand just before an address point.
enum { ENTRY_SIZE = 8, HEADER_ENTRIES = 2 };

typedef struct FunctionSlot {
    const Decl *function; // the last in the chain of primary bases that calls go through this slot for
    Variant variant;
} FunctionSlot;

// What precedes the header, going backwards: the offset of a virtual base, or with a function a vcall offset.
typedef LIST(Method) OffsetList;

typedef struct ClassTables {
    SubobjectGraph graph;
    LIST(FunctionSlot) slots;
    OffsetList offsets; // all that it has as a virtual base; otherwise it has only some of the first
    VtableGroup *group;
    uint32_t sub_vtt_size; // set with `group`
    Vtt *vtt;
} ClassTables;

static ClassTables *tables_of(Vtables *vtables, const Decl *record);

static bool has_virtual_bases(const Decl *record) { return record->record->virtual_bases.count; }

// ---- Offsets ----

static int64_t offset_position(uint32_t index) { return -(int64_t)(index + HEADER_ENTRIES + 1) * ENTRY_SIZE; }

// These two return 0 if there is no such entry.
static int64_t base_position(OffsetList offsets, const Decl *base) {
    list_each(item,
              offsets) if (!item.function && item.owner->record == base) return offset_position(item_index);
    return 0;
}

static int64_t vcall_position(OffsetList offsets, const Decl *function) {
    list_each(item, offsets) {
        if (item.function && same_virtual_signature(item.function, function))
            return offset_position(item_index);
    }
    return 0;
}

static void add_base_offsets(Arena *arena, OffsetList *offsets, const Subobject *subobject) {
    list_each(base, subobject->bases) {
        if (base->is_virtual && base_position(*offsets, base->record)) continue;
        if (base->is_virtual) list_push(arena, offsets, (Method){base, NULL});
        add_base_offsets(arena, offsets, base);
    }
}

static void add_vcall_offsets(Arena *arena, OffsetList *offsets, const Subobject *subobject) {
    const Subobject *primary = subobject->primary;
    if (primary && !primary->is_virtual) add_vcall_offsets(arena, offsets, primary);
    list_each(function, subobject->record->record->virtual_functions) {
        if (!vcall_position(*offsets, function)) list_push(arena, offsets, (Method){subobject, function});
    }
    list_each(base, subobject->bases) if (!base->is_virtual && base != primary)
        add_vcall_offsets(arena, offsets, base);
}

static void add_offsets(Arena *arena, OffsetList *offsets, const Subobject *subobject, bool is_virtual) {
    if (subobject->primary) add_offsets(arena, offsets, subobject->primary, subobject->primary->is_virtual);
    add_base_offsets(arena, offsets, subobject);
    if (is_virtual) add_vcall_offsets(arena, offsets, subobject);
}

int64_t vtable_virtual_base_position(Vtables *vtables, const Decl *record, const Decl *virtual_base) {
    return base_position(tables_of(vtables, record)->offsets, virtual_base);
}

// ---- Adjustments ----

typedef struct BasePath {
    const Decl *virtual_base; // the last on the way, or null
    int64_t offset;           // from there
} BasePath;

static bool find_base(const Decl *record, const Decl *wanted, BasePath *path) {
    if (record == wanted) return true;
    list_each(base, record->record->bases) {
        if (!find_base(base.record, wanted, path)) continue;
        if (path->virtual_base) return true;
        if (base.is_virtual)
            path->virtual_base = base.record;
        else
            path->offset += (int64_t)base.offset;
        return true;
    }
    return false;
}

static Adjustment result_adjustment(Vtables *vtables, const Decl *overrider, const Decl *overridden) {
    const Type *actual = overrider->type->base, *expected = overridden->type->base;
    if (actual == expected || !actual->base || actual->base->kind != TYPE_RECORD) return (Adjustment){0};
    const Decl *record = actual->base->decl;
    BasePath path = {0};
    find_base(record, expected->base->decl, &path);
    return (Adjustment){path.offset, path.virtual_base
                                         ? vtable_virtual_base_position(vtables, record, path.virtual_base)
                                         : 0};
}

static Adjustment this_adjustment(Vtables *vtables, Method called, Method overrider) {
    const Subobject *root = called.owner->root;
    if (root == overrider.owner->root) return (Adjustment){overrider.owner->offset - called.owner->offset, 0};
    return (Adjustment){root->offset - called.owner->offset,
                        vcall_position(tables_of(vtables, root->record)->offsets, called.function)};
}

static VtableEntry thunk_entry(Vtables *vtables, Method called, Method overrider, Variant variant) {
    return (VtableEntry){.kind = VTABLE_FUNCTION,
                         .variant = variant,
                         .decl = overrider.function,
                         .this_adjustment = this_adjustment(vtables, called, overrider),
                         .result_adjustment =
                             result_adjustment(vtables, overrider.function, called.function)};
}

static bool same_adjustment(Adjustment first, Adjustment second) {
    return first.fixed == second.fixed && first.virtual_offset == second.virtual_offset;
}

static bool same_adjustments(VtableEntry first, VtableEntry second) {
    return same_adjustment(first.this_adjustment, second.this_adjustment) &&
           same_adjustment(first.result_adjustment, second.result_adjustment);
}

static void add_thunk(Arena *arena, ThunkList *thunks, VtableEntry thunk) {
    if (same_adjustments(thunk, (VtableEntry){0})) return;
    list_each(other, *thunks) if (same_adjustments(thunk, other)) return;
    list_push(arena, thunks, thunk);
}

ThunkList vtable_thunks(Vtables *vtables, const Decl *function, Variant variant) {
    ThunkList thunks = {0};
    if (variant == VARIANT_BASE || !function->function->is_virtual || function->function->is_pure)
        return thunks;
    const SubobjectGraph *graph = &tables_of(vtables, function->parent)->graph;
    list_each(base, graph->preorder) {
        Method called = {base, declared_virtual(base->record, function)};
        if (!called.function) continue;
        VtableEntry thunk = thunk_entry(vtables, called, (Method){graph->whole, function}, variant);
        add_thunk(vtables->arena, &thunks, thunk);
        // g++ may adjust only the result where a virtual base happens to share the address.
        thunk.this_adjustment = (Adjustment){0};
        add_thunk(vtables->arena, &thunks, thunk);
    }
    return thunks;
}

// ---- Function slots ----

// A function takes over the slot of the nearest one that it overrides, unless its result must be adjusted.
static void assign_slot(Vtables *vtables, ClassTables *tables, FunctionSlot wanted) {
    for (uint32_t i = tables->slots.count; i-- > 0;) {
        FunctionSlot *slot = &tables->slots.items[i];
        if (slot->variant != wanted.variant || !same_virtual_signature(slot->function, wanted.function))
            continue;
        if (!adjustment_is_empty(result_adjustment(vtables, wanted.function, slot->function))) break;
        *slot = wanted;
        return;
    }
    list_push(vtables->arena, &tables->slots, wanted);
}

// A covariant result may ask for the offsets of a class whose slots are being assigned, so these come later.
static ClassTables *tables_of(Vtables *vtables, const Decl *record) {
    ClassTables *tables = map_get(&vtables->classes, record);
    if (tables) return tables;
    tables = arena_new(vtables->arena, ClassTables);
    tables->graph = subobject_graph(vtables->arena, record, record, 0);
    add_offsets(vtables->arena, &tables->offsets, tables->graph.whole, true);
    map_put(vtables->arena, &vtables->classes, record, tables);
    return tables;
}

static const ClassTables *with_slots(Vtables *vtables, const Decl *record) {
    ClassTables *tables = tables_of(vtables, record);
    if (tables->slots.count) return tables;
    if (record->record->layout->primary_base) {
        const ClassTables *primary = with_slots(vtables, record->record->layout->primary_base);
        list_each(slot, primary->slots) list_push(vtables->arena, &tables->slots, slot);
    }
    list_each(function, record->record->virtual_functions) {
        assign_slot(vtables, tables, (FunctionSlot){function, VARIANT_COMPLETE});
        if (function->function->kind == FUNCTION_DESTRUCTOR)
            assign_slot(vtables, tables, (FunctionSlot){function, VARIANT_DELETING});
    }
    return tables;
}

uint32_t vtable_slot(Vtables *vtables, const Decl *function, Variant variant) {
    const FunctionSlot *slots = with_slots(vtables, function->parent)->slots.items;
    uint32_t index = 0;
    while (slots[index].function != function || slots[index].variant != variant) index++;
    return index;
}

// ---- Groups ----

typedef struct GroupBuilder {
    Vtables *vtables;
    const SubobjectGraph *graph;
    VtableGroup *group;
} GroupBuilder;

static void add_entry(GroupBuilder b, VtableEntry entry) {
    list_push(b.vtables->arena, &b.group->entries, entry);
}

static VtableEntry function_entry(GroupBuilder b, const Subobject *subobject, FunctionSlot slot) {
    Method called = {subobject, slot.function};
    while (called.owner->record != slot.function->parent) called.owner = called.owner->primary;
    // A call goes through the vtable pointer of the function's class, which here is another one.
    if (called.owner->offset != subobject->offset) return (VtableEntry){.kind = VTABLE_UNUSED};
    Method overrider = final_overrider(b.graph, called);
    VtableEntry direct = {.kind = VTABLE_FUNCTION, .variant = slot.variant, .decl = overrider.function};
    if (overrider.function->function->is_pure || overrider.function->function->is_deleted) return direct;
    VtableEntry thunk = thunk_entry(b.vtables, called, overrider, slot.variant);
    bool is_in_place = overrider.owner->offset == subobject->offset;
    return is_in_place && adjustment_is_empty(thunk.result_adjustment) ? direct : thunk;
}

static void add_table(GroupBuilder b, Subobject *subobject) {
    OffsetList offsets = {0};
    add_offsets(b.vtables->arena, &offsets, subobject, subobject->is_virtual);
    for (uint32_t i = offsets.count; i-- > 0;) {
        Method target =
            offsets.items[i].function ? final_overrider(b.graph, offsets.items[i]) : offsets.items[i];
        add_entry(b,
                  (VtableEntry){.kind = VTABLE_OFFSET, .offset = target.owner->offset - subobject->offset});
    }
    add_entry(b, (VtableEntry){.kind = VTABLE_OFFSET, .offset = -subobject->offset});
    add_entry(b, (VtableEntry){.kind = VTABLE_TYPE_INFO, .decl = b.group->record});
    for (Subobject *part = subobject; part && part->offset == subobject->offset; part = part->primary)
        part->entry = b.group->entries.count;
    const ClassTables *tables = with_slots(b.vtables, subobject->record);
    list_each(slot, tables->slots) add_entry(b, function_entry(b, subobject, slot));
}

static bool is_nonvirtual_primary(const Subobject *subobject) {
    return subobject->parent && subobject->parent->primary == subobject;
}

// Whether its vtable differs while the graph's class is constructed as a base of another.
static bool is_in_vtt(const Subobject *subobject) {
    return subobject->root->is_virtual || has_virtual_bases(subobject->record);
}

static void add_tables(GroupBuilder b, Subobject *subobject) {
    if (b.group->derived && !is_in_vtt(subobject)) return;
    if (!is_nonvirtual_primary(subobject)) add_table(b, subobject);
    list_each(base, subobject->bases) if (!base->is_virtual) add_tables(b, base);
}

static bool shares_pointer(const SubobjectGraph *graph, const Subobject *base) {
    list_each(other,
              graph->preorder) if (other->primary == base && other->offset == base->offset) return true;
    return false;
}

// Returns the index that follows the last one given out.
static uint32_t add_address_points(GroupBuilder b, uint32_t next_vtt_index) {
    list_each(subobject, b.graph->preorder) {
        if (!subobject->entry || is_nonvirtual_primary(subobject)) continue;
        const Subobject *root = subobject->root;
        AddressPoint point = {.record = subobject->record,
                              .offset = subobject->offset,
                              .virtual_base = root->is_virtual ? root->record : NULL,
                              .inner_offset = (uint64_t)(subobject->offset - root->offset),
                              .entry = subobject->entry,
                              .vtt_index = VTT_ABSENT};
        if (is_in_vtt(subobject)) point.vtt_index = subobject == b.graph->whole ? 0 : next_vtt_index++;
        list_push(b.vtables->arena, &b.group->address_points, point);
    }
    return next_vtt_index;
}

// Returns the size of the class's part of a VTT.
static uint32_t lay_out_group(GroupBuilder b) {
    add_tables(b, b.graph->whole);
    list_each(base, b.graph->preorder) {
        if (base->is_virtual && base->record->record->is_dynamic && !shares_pointer(b.graph, base))
            add_tables(b, base);
    }
    return add_address_points(b, vtable_sub_vtt_index(b.vtables, b.group->record, NULL));
}

static ClassTables *with_group(Vtables *vtables, const Decl *record) {
    ClassTables *tables = tables_of(vtables, record);
    if (tables->group) return tables;
    tables->group = arena_new(vtables->arena, VtableGroup);
    tables->group->record = record;
    tables->sub_vtt_size = lay_out_group((GroupBuilder){vtables, &tables->graph, tables->group});
    return tables;
}

const VtableGroup *vtable_group(Vtables *vtables, const Decl *record) {
    return with_group(vtables, record)->group;
}

// ---- The table of tables ----

static uint32_t sub_vtt_size(Vtables *vtables, const Decl *record) {
    return has_virtual_bases(record) ? with_group(vtables, record)->sub_vtt_size : 0;
}

// With a null base, where the secondary vtable pointers begin.
uint32_t vtable_sub_vtt_index(Vtables *vtables, const Decl *record, const Base *base) {
    bool is_virtual = base && base->is_virtual;
    const SubobjectGraph *graph = &tables_of(vtables, record)->graph;
    SubobjectList candidates = is_virtual ? graph->preorder : graph->whole->bases;
    uint32_t index = is_virtual ? sub_vtt_size(vtables, record) : 1;
    list_each(other, candidates) {
        if (other->is_virtual != is_virtual) continue;
        if (base && other->record == base->record) break;
        index += sub_vtt_size(vtables, other->record);
    }
    return index;
}

static void add_base_vtt(Vtables *vtables, Vtt *vtt, const Decl *complete, const Subobject *base);

static void add_sub_vtt(Vtables *vtables, Vtt *vtt, const VtableGroup *group, const Subobject *subobject) {
    list_push(vtables->arena, &vtt->entries, (VttEntry){group, group->address_points.items[0].entry});
    list_each(base, subobject->bases) {
        if (!base->is_virtual)
            add_base_vtt(vtables, vtt, group->derived ? group->derived : group->record, base);
    }
    list_each(point, group->address_points) {
        if (point_index && point.vtt_index != VTT_ABSENT)
            list_push(vtables->arena, &vtt->entries, (VttEntry){group, point.entry});
    }
}

static void add_base_vtt(Vtables *vtables, Vtt *vtt, const Decl *complete, const Subobject *base) {
    if (!has_virtual_bases(base->record)) return;
    VtableGroup *group = arena_new(vtables->arena, VtableGroup);
    *group = (VtableGroup){.record = base->record, .derived = complete, .offset = (uint64_t)base->offset};
    SubobjectGraph graph = subobject_graph(vtables->arena, base->record, complete, group->offset);
    lay_out_group((GroupBuilder){vtables, &graph, group});
    list_push(vtables->arena, &vtt->construction_groups, group);
    add_sub_vtt(vtables, vtt, group, base);
}

const Vtt *vtable_vtt(Vtables *vtables, const Decl *record) {
    ClassTables *tables = with_group(vtables, record);
    if (tables->vtt) return tables->vtt;
    tables->vtt = arena_new(vtables->arena, Vtt);
    add_sub_vtt(vtables, tables->vtt, tables->group, tables->graph.whole);
    list_each(base, tables->graph.preorder) if (base->is_virtual)
        add_base_vtt(vtables, tables->vtt, record, base);
    return tables->vtt;
}
