#include "codegen/itanium/vtable_graph.h"

typedef struct GraphBuilder {
    Arena *arena;
    SubobjectGraph graph;
    const Decl *complete;
    uint64_t start;
} GraphBuilder;

static Subobject *add_subobject(GraphBuilder *b, Subobject shape);

static Subobject *base_subobject(GraphBuilder *b, Subobject *derived, Base base) {
    if (!base.is_virtual) {
        int64_t offset = derived->offset + (int64_t)base.offset;
        return add_subobject(b, (Subobject){.record = base.record, .offset = offset, .parent = derived});
    }
    Subobject *shared = map_get(&b->graph.virtual_bases, base.record);
    if (shared) return shared;
    int64_t offset = (int64_t)(layout_virtual_base_offset(b->complete, base.record) - b->start);
    shared = add_subobject(b, (Subobject){.record = base.record, .offset = offset, .is_virtual = true});
    map_put(b->arena, &b->graph.virtual_bases, base.record, shared);
    return shared;
}

static Subobject *add_subobject(GraphBuilder *b, Subobject shape) {
    Subobject *subobject = arena_copy(b->arena, &shape, sizeof shape);
    const Record *record = shape.record->record;
    subobject->root = shape.parent ? shape.parent->root : subobject;
    list_push(b->arena, &b->graph.preorder, subobject);
    list_each(base, record->bases) {
        if (!base.is_virtual && !base.record->record->is_dynamic) continue;
        Subobject *part = base_subobject(b, subobject, base);
        list_push(b->arena, &subobject->bases, part);
        if (!base.is_virtual && !subobject->primary) subobject->primary = part;
    }
    if (record->layout->primary_is_virtual)
        subobject->primary = map_get(&b->graph.virtual_bases, record->layout->primary_base);
    list_push(b->arena, &b->graph.postorder, subobject);
    return subobject;
}

SubobjectGraph subobject_graph(Arena *arena, const Decl *record, const Decl *complete, uint64_t offset) {
    GraphBuilder builder = {.arena = arena, .complete = complete, .start = offset};
    Subobject *whole = add_subobject(&builder, (Subobject){.record = record});
    builder.graph.whole = whole;
    return builder.graph;
}

bool same_virtual_signature(const Decl *first, const Decl *second) {
    const Type *one = first->type, *other = second->type;
    if (first->name != second->name || one->list.count != other->list.count) return false;
    if ((one->count ^ other->count) & ~FUNCTION_NOEXCEPT) return false;
    list_each(parameter, one->list) if (parameter != other->list.items[parameter_index]) return false;
    return first->function->kind != FUNCTION_CONVERSION || one->base == other->base;
}

const Decl *declared_virtual(const Decl *record, const Decl *function) {
    list_each(own, record->record->virtual_functions) if (same_virtual_signature(own, function)) return own;
    return NULL;
}

static bool contains(const Subobject *outer, const Subobject *inner) {
    for (const Subobject *holder = inner; holder; holder = holder->parent)
        if (holder == outer) return true;
    if (!inner->root->is_virtual) return false;
    list_each(base, outer->record->record->virtual_bases) if (base.record == inner->root->record) return true;
    return false;
}

// [class.virtual]/2: the final overrider's subobject contains those of all others, so it is the last of them.
Method final_overrider(const SubobjectGraph *graph, Method method) {
    for (uint32_t i = graph->postorder.count; i-- > 0;) {
        const Subobject *candidate = graph->postorder.items[i];
        if (!contains(candidate, method.owner)) continue;
        const Decl *function = declared_virtual(candidate->record, method.function);
        if (function) return (Method){candidate, function};
    }
    return method;
}
