// Symbol names, as the Itanium C++ ABI gives them. Results live in the caller's arena; the tree is only read.
#pragma once

#include "sema/tree/tree.h"

// Which entry point of a constructor or a destructor. Everything else has only the first.
typedef enum Variant { VARIANT_COMPLETE, VARIANT_BASE, VARIANT_DELETING } Variant;

// A pointer's way between two subobjects. For `this`, `fixed` is added first, and then the offset that is
// stored `virtual_offset` bytes from the address point of the vtable there. For a result the order is the
// reverse.
typedef struct Adjustment {
    int64_t fixed;
    int64_t virtual_offset; // negative; 0 if there is no such step
} Adjustment;

static inline bool adjustment_is_empty(Adjustment adjustment) {
    return !adjustment.fixed && !adjustment.virtual_offset;
}

// Of a function or a variable with static storage, in any dialect: asm labels, C linkage and local statics
// are all handled. A nameless variable (a hidden one, an anonymous union) gets a name too.
const char *mangle_name(Arena *arena, const Decl *decl, Variant variant);
const char *mangle_thunk(Arena *arena, const Decl *function, Variant variant, Adjustment this_adjustment,
                         Adjustment result_adjustment);
const char *mangle_guard(Arena *arena, const Decl *variable);
// The temporary number `index`, from 0, of those whose lifetime the variable extends.
const char *mangle_temporary(Arena *arena, const Decl *variable, unsigned index);
const char *mangle_thread_wrapper(Arena *arena, const Decl *variable);     // _ZTW
const char *mangle_thread_initializer(Arena *arena, const Decl *variable); // _ZTH

const char *mangle_vtable(Arena *arena, const Decl *record);
const char *mangle_vtt(Arena *arena, const Decl *record);
const char *mangle_construction_vtable(Arena *arena, const Decl *record, uint64_t offset, const Decl *base);
const char *mangle_type_info(Arena *arena, const Type *type);      // _ZTI
const char *mangle_type_info_name(Arena *arena, const Type *type); // _ZTS
// What that symbol holds. A `*` leads if no other unit can name the type, so that it is compared by address.
const char *mangle_type(Arena *arena, const Type *type);
