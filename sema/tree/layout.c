// The steps are those of the Itanium C++ ABI, 2.4; a C struct takes only the one for fields.
#include "sema/tree/layout.h"

#include "frontend/base/base.h"
#include "sema/tree/layout_detail.h"

enum { POINTER_SIZE = 8, LARGEST_INTEGER_BITS = 128 };

// A virtual base that takes no room of its own, because it is the primary base of a class within `host`.
typedef struct Claim {
    const Base *base; // in `virtual_bases`
    const Base *host; // a direct non-virtual base, or one in `virtual_bases`
    uint64_t offset;  // from the host
} Claim;

typedef LIST(uint64_t) OffsetList;

typedef struct Builder {
    Arena *arena;
    const Machine *machine;
    Decl *decl;
    Record *record;
    LayoutDetail *detail;
    uint64_t size;
    uint64_t padded_size; // with the tail padding of [[no_unique_address]] members, which a derived class may
                          // reuse
    uint64_t data_bits;
    uint32_t alignment;
    LIST(Base *) graph_order; // the virtual bases, each before its own bases
    LIST(Claim) claims;
    Map empties;         // for each empty class, the OffsetList of its subobjects so far
    uint64_t last_empty; // the greatest of those offsets
    uint32_t unplaced;   // how many bases and fields are still to come
} Builder;

static uint64_t round_up(uint64_t value, uint64_t step) { return (value + step - 1) / step * step; }
static uint64_t larger(uint64_t left, uint64_t right) { return left > right ? left : right; }
static uint64_t data_size(const Builder *b) { return round_up(b->data_bits, 8) / 8; }

static uint32_t capped_by_pragma(const Builder *b, uint32_t alignment) {
    return b->record->pack && b->record->pack < alignment ? b->record->pack : alignment;
}

// The class that a field is, or is an array of.
static const Decl *field_class(const Decl *field) {
    const Type *element = type_element(field->type);
    return element->kind == TYPE_RECORD && element->decl->record->layout ? element->decl : NULL;
}

static bool may_overlap(const Decl *field) {
    return (field->attributes & ATTRIBUTE_NO_UNIQUE_ADDRESS) && field->type->kind == TYPE_RECORD;
}

static bool is_empty_field(const Decl *field) {
    return may_overlap(field) && field->type->decl->record->is_empty;
}

static Base *find_virtual_base(const Record *record, const Decl *base) {
    for (uint32_t i = 0; i < record->virtual_bases.count; i++)
        if (record->virtual_bases.items[i].record == base) return &record->virtual_bases.items[i];
    return NULL;
}

uint64_t layout_virtual_base_offset(const Decl *record, const Decl *virtual_base) {
    return find_virtual_base(record->record, virtual_base)->offset;
}

// ---- Two empty subobjects of one class never share an address ----

// A walk over the empty subobjects of a base or a field, up to the offset `limit`. It either notes them, or
// says whether one collides with those noted before.
typedef struct EmptyWalk {
    Builder *builder;
    bool is_noting;
    uint64_t limit;
} EmptyWalk;

static bool visit_empty(const EmptyWalk *walk, const Decl *class, uint64_t offset) {
    Builder *b = walk->builder;
    OffsetList *offsets = map_get(&b->empties, class);
    if (!walk->is_noting) {
        if (offsets) list_each(taken, *offsets) if (taken == offset) return true;
        return false;
    }
    if (!offsets) map_put(b->arena, &b->empties, class, offsets = arena_new(b->arena, OffsetList));
    list_push(b->arena, offsets, offset);
    b->last_empty = larger(b->last_empty, offset);
    return false;
}

static bool walk_field(const EmptyWalk *walk, const Decl *field, uint64_t offset);

static bool walk_class(const EmptyWalk *walk, const Decl *class, uint64_t offset, bool is_complete) {
    const Record *record = class->record;
    if (offset > walk->limit || !record->layout->largest_empty) return false;
    if (record->is_empty && visit_empty(walk, class, offset)) return true;
    list_each(base, record->bases) {
        if (!base.is_virtual && walk_class(walk, base.record, offset + base.offset, false)) return true;
    }
    list_each(base, record->virtual_bases) {
        if (is_complete && walk_class(walk, base.record, offset + base.offset, false)) return true;
    }
    list_each(field,
              record->fields) if (walk_field(walk, field, offset + field->field.bit_offset / 8)) return true;
    return false;
}

static bool walk_field(const EmptyWalk *walk, const Decl *field, uint64_t offset) {
    const Decl *class = field_class(field);
    if (!class || !class->record->layout->largest_empty) return false;
    uint64_t end = offset + type_size(field->type);
    for (; offset < end && offset <= walk->limit; offset += class->record->size)
        if (walk_class(walk, class, offset, true)) return true;
    return false;
}

static bool walk_base(const EmptyWalk *walk, const Base *base, uint64_t offset) {
    if (walk_class(walk, base->record, offset, false)) return true;
    list_each(claim, walk->builder->claims) {
        if (claim.host == base && walk_base(walk, claim.base, offset + claim.offset)) return true;
    }
    return false;
}

// A base or a field that is to be placed.
typedef struct Component {
    const Base *base;
    const Decl *field;
    uint32_t alignment;
    bool is_empty;
} Component;

static bool walk_component(EmptyWalk walk, Component part, uint64_t offset) {
    return part.base ? walk_base(&walk, part.base, offset) : walk_field(&walk, part.field, offset);
}

static bool collides(Builder *b, Component part, uint64_t offset) {
    return b->empties.count && walk_component((EmptyWalk){b, false, b->last_empty}, part, offset);
}

static uint64_t find_room(Builder *b, Component part) {
    b->alignment = larger(b->alignment, part.alignment);
    if (b->record->is_union) return 0;
    uint64_t offset = 0;
    if (!part.is_empty || collides(b, part, 0)) {
        offset = round_up(data_size(b), part.alignment);
        while (collides(b, part, offset)) offset += part.alignment;
    }
    // What comes later lies at offset 0 or after the data, so the middle of a large part can't be hit.
    bool has_exposed_tail = part.is_empty || (part.field && may_overlap(part.field));
    uint64_t limit = has_exposed_tail ? UINT64_MAX : b->detail->largest_empty;
    if (--b->unplaced && b->detail->largest_empty) walk_component((EmptyWalk){b, true, limit}, part, offset);
    return offset;
}

// ---- Bases ----

static void add_virtual_base(Builder *b, Base base) {
    Base *known = find_virtual_base(b->record, base.record);
    if (!known)
        list_push(b->arena, &b->record->virtual_bases, base);
    else if (base.access < known->access)
        known->access = base.access;
}

static void collect_virtual_bases(Builder *b) {
    b->record->virtual_bases.count = 0;
    list_each(base, b->record->bases) {
        list_each(inherited, base.record->record->virtual_bases) {
            if (base.access > inherited.access) inherited.access = base.access;
            add_virtual_base(b, inherited);
        }
        if (base.is_virtual) add_virtual_base(b, base);
    }
}

static Claim *find_claim(const Builder *b, const Base *base) {
    for (uint32_t i = 0; i < b->claims.count; i++)
        if (b->claims.items[i].base == base) return &b->claims.items[i];
    return NULL;
}

static bool was_visited(const Builder *b, const Base *base) {
    list_each(visited, b->graph_order) if (visited == base) return true;
    return false;
}

// Walks the inheritance graph, in which the first class to have a virtual base as its primary one gets it.
// `host` is null for a direct base of the class that is being laid out.
static void visit_base(Builder *b, const Base *base, const Base *host, uint64_t offset) {
    if (base->is_virtual) {
        Base *shared = find_virtual_base(b->record, base->record);
        if (was_visited(b, shared)) return;
        list_push(b->arena, &b->graph_order, shared);
        host = shared;
        offset = 0;
    } else if (host) {
        offset += base->offset;
    } else {
        host = base;
    }
    const Record *record = base->record->record;
    if (!record->virtual_bases.count) return;
    if (record->layout->primary_is_virtual) {
        const Base *primary = find_virtual_base(b->record, record->layout->primary_base);
        if (!find_claim(b, primary)) list_push(b->arena, &b->claims, (Claim){primary, host, offset});
    }
    for (uint32_t i = 0; i < record->bases.count; i++) visit_base(b, &record->bases.items[i], host, offset);
}

static bool is_nearly_empty(const Record *record) {
    return record->is_dynamic && record->base_size == POINTER_SIZE;
}

static Base *choose_primary_base(Builder *b) {
    for (uint32_t i = 0; i < b->record->bases.count; i++) {
        Base *base = &b->record->bases.items[i];
        if (!base->is_virtual && base->record->record->is_dynamic) return base;
    }
    Base *claimed = NULL;
    list_each(base, b->graph_order) {
        if (!is_nearly_empty(base->record->record)) continue;
        if (!find_claim(b, base)) return base;
        if (!claimed) claimed = base;
    }
    if (claimed) *find_claim(b, claimed) = (Claim){0};
    return claimed;
}

static void set_base_offset(Builder *b, Base *base, uint64_t offset) {
    base->offset = offset;
    list_each(claim, b->claims) {
        if (claim.host == base)
            set_base_offset(b, find_virtual_base(b->record, claim.base->record), offset + claim.offset);
    }
}

static void place_base(Builder *b, Base *base) {
    const Record *record = base->record->record;
    uint32_t alignment =
        record->is_empty ? record->base_alignment : capped_by_pragma(b, record->base_alignment);
    Component part = {base, NULL, alignment, record->is_empty};
    uint64_t offset = find_room(b, part);
    set_base_offset(b, base, offset);
    if (!record->is_empty) b->data_bits = (offset + record->base_size) * 8;
    b->size = larger(b->size, offset + (record->is_empty ? record->size : record->base_size));
}

// Returns the primary base, or null.
static const Base *place_direct_bases(Builder *b) {
    Record *record = b->record;
    for (uint32_t i = 0; record->virtual_bases.count && i < record->bases.count; i++)
        visit_base(b, &record->bases.items[i], NULL, 0);
    Base *primary = record->is_dynamic ? choose_primary_base(b) : NULL;
    if (primary) {
        b->detail->primary_base = primary->record;
        b->detail->primary_is_virtual = primary->is_virtual;
        place_base(b, primary);
    } else if (record->is_dynamic) {
        b->size = POINTER_SIZE;
        b->data_bits = b->size * 8;
        if (!(b->decl->attributes & ATTRIBUTE_PACKED))
            b->alignment = larger(b->alignment, capped_by_pragma(b, POINTER_SIZE));
    }
    for (uint32_t i = 0; i < record->bases.count; i++) {
        Base *base = &record->bases.items[i];
        if (!base->is_virtual && base != primary) place_base(b, base);
    }
    return primary;
}

// ---- Fields ----

static void extend_data(Builder *b, uint64_t end_bits) {
    b->data_bits = larger(b->data_bits, end_bits);
    b->size = larger(b->size, data_size(b));
}

static void place_field(Builder *b, Decl *field) {
    Component part = {NULL, field, decl_alignment(field), is_empty_field(field)};
    uint64_t offset = find_room(b, part), size = type_size(field->type), data = size;
    field->field.bit_offset = offset * 8;
    if (may_overlap(field))
        data = larger(field->type->decl->record->data_size, field->type->decl->record->base_size);
    if (!part.is_empty) extend_data(b, (offset + data) * 8);
    if (part.is_empty) b->size = larger(b->size, offset + size);
    b->padded_size = larger(b->padded_size, offset + size);
}

// A bit-field wider than its type is aligned as the largest integer that fits in it.
static uint32_t wide_bit_field_alignment(uint64_t width) {
    uint32_t bits = LARGEST_INTEGER_BITS;
    while (bits > width) bits /= 2;
    return bits / 8;
}

static void place_bit_field(Builder *b, Decl *field) {
    uint64_t width = field->field.width, unit = type_size(field->type) * 8;
    uint64_t offset = b->record->is_union ? 0 : b->data_bits;
    uint32_t natural = type_alignment(field->type), alignment = decl_alignment(field);
    bool is_packed = (field->attributes | b->decl->attributes) & ATTRIBUTE_PACKED;
    if (b->record->pack) alignment = capped_by_pragma(b, larger(natural, field->alignment));

    if (field->alignment) offset = round_up(offset, capped_by_pragma(b, field->alignment) * UINT64_C(8));
    if (width > unit) {
        alignment = is_packed ? 1 : capped_by_pragma(b, wide_bit_field_alignment(width));
        offset = round_up(offset, alignment * UINT64_C(8));
    } else if (!width ||
               (!is_packed && !b->record->pack && offset % (natural * UINT64_C(8)) + width > unit)) {
        offset = round_up(offset, natural * UINT64_C(8));
    }
    field->field.bit_offset = offset;
    if (field->name || b->machine->unnamed_bit_fields_align)
        b->alignment = larger(b->alignment, width ? alignment : natural);
    extend_data(b, offset + width);
}

// ---- The whole ----

static bool is_empty(const Record *record) {
    if (record->is_dynamic) return false;
    list_each(base, record->bases) if (!base.record->record->is_empty) return false;
    list_each(field, record->fields) if (field->field.width != 0 && !is_empty_field(field)) return false;
    return true;
}

static uint64_t largest_empty_part(const Record *record) {
    uint64_t largest = 0;
    list_each(base, record->bases) largest = larger(largest, base.record->record->layout->largest_empty);
    list_each(field, record->fields) {
        if (field_class(field)) largest = larger(largest, field_class(field)->record->layout->largest_empty);
    }
    return largest;
}

static void finish(Builder *b, const Dialect *dialect) {
    Record *record = b->record;
    record->is_empty = is_empty(record);
    record->alignment = b->alignment;
    b->size = larger(b->size, b->padded_size);
    record->size =
        round_up(record->is_empty && dialect->cplusplus ? larger(b->size, 1) : b->size, b->alignment);
    record->data_size = data_size(b);
    if (!dialect->cplusplus) record->is_pod_for_layout = true;
    if (record->is_pod_for_layout) record->data_size = record->base_size = record->size;
    if (record->is_empty) {
        record->data_size = record->base_size = 0;
        b->detail->largest_empty = record->size;
    }
    record->layout = b->detail;
}

void layout_record(Arena *arena, const Dialect *dialect, Decl *record) {
    Builder b = {.arena = arena,
                 .machine = dialect->machine,
                 .decl = record,
                 .record = record->record,
                 .alignment = larger(record->alignment, 1)};
    b.detail = arena_new(arena, LayoutDetail);
    b.detail->largest_empty = largest_empty_part(b.record);
    collect_virtual_bases(&b);
    b.unplaced = b.record->bases.count + b.record->virtual_bases.count + b.record->fields.count;

    const Base *primary = place_direct_bases(&b);
    list_each(field, b.record->fields)(field->field.width < 0 ? place_field : place_bit_field)(&b, field);
    b.record->base_size = b.size;
    b.record->base_alignment = b.alignment;
    list_each(base, b.graph_order) if (base != primary && !find_claim(&b, base)) place_base(&b, base);
    finish(&b, dialect);
}
