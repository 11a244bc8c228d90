// What the virtual tables of the Itanium C++ ABI hold, as plain data. The tree is only read.
#pragma once

#include "codegen/itanium/mangle.h"
#include "frontend/base/base.h"

// Remembers what has been laid out. Start one as `Vtables vtables = {.arena = arena}`.
typedef struct Vtables {
    Arena *arena;
    Map classes;
} Vtables;

typedef enum VtableEntryKind {
    VTABLE_OFFSET,    // `offset`: a vcall offset, a virtual base's offset or the offset to the top
    VTABLE_TYPE_INFO, // of the class `decl`
    // The function `decl`, which may be pure or deleted. It needs a thunk unless both adjustments are empty;
    // they always are for a pure or deleted one.
    VTABLE_FUNCTION,
    VTABLE_UNUSED, // a slot that no call can reach: null
} VtableEntryKind;

// Eight bytes of a table.
typedef struct VtableEntry {
    VtableEntryKind kind;
    Variant variant;
    int64_t offset;
    const Decl *decl;
    Adjustment this_adjustment;
    Adjustment result_adjustment; // a null pointer is not adjusted
} VtableEntry;

// A vtable pointer of an object, and where it points. A class shares one with its non-virtual primary base; a
// virtual primary base is listed by itself, since it lies elsewhere in some complete objects.
typedef struct AddressPoint {
    const Decl *record;       // the outermost class that uses it
    int64_t offset;           // of the pointer, from the start of the group's class
    const Decl *virtual_base; // the nearest one that holds the pointer, or null
    uint64_t inner_offset;    // of the pointer from the start of `virtual_base`; `offset` if that is null
    uint32_t entry;           // the index in the group's entries
    uint32_t vtt_index; // where a base-object constructor or destructor finds it in its VTT, if it has one;
                        // or VTT_ABSENT if it takes the address from the class's own vtable all the same
} AddressPoint;

#define VTT_ABSENT UINT32_MAX

// The primary table and the secondary ones, which make one symbol.
typedef struct VtableGroup {
    const Decl *record;
    const Decl
        *derived; // for a construction vtable, the class that has `record` as a base at `offset`; or null
    uint64_t offset;
    LIST(VtableEntry) entries;
    LIST(AddressPoint) address_points; // the class's own is the first
} VtableGroup;

typedef struct VttEntry {
    const VtableGroup *group; // the class's own, or a construction vtable
    uint32_t entry;
} VttEntry;

typedef struct Vtt {
    LIST(VttEntry) entries;
    LIST(const VtableGroup *) construction_groups;
} Vtt;

const VtableGroup *vtable_group(Vtables *vtables, const Decl *record); // of a dynamic class
// Where a call through a pointer to the function's own class finds it, in entries from the address point.
uint32_t vtable_slot(Vtables *vtables, const Decl *function, Variant variant);
// Where the offset of a virtual base is stored, in bytes from the class's address point. It is negative.
int64_t vtable_virtual_base_position(Vtables *vtables, const Decl *record, const Decl *virtual_base);

// The thunks to a virtual function that must be emitted wherever it is defined: those in its own class's
// vtable, and those that a derived class's may need.
typedef LIST(VtableEntry) ThunkList;
ThunkList vtable_thunks(Vtables *vtables, const Decl *function, Variant variant);

// These two are for a class with virtual bases.
const Vtt *vtable_vtt(Vtables *vtables, const Decl *record);
// Where the part for a base that has virtual bases begins. `base` is in the class's `bases` or
// `virtual_bases`.
uint32_t vtable_sub_vtt_index(Vtables *vtables, const Decl *record, const Base *base);
