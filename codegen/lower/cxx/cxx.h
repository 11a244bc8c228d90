// What the Itanium C++ ABI adds to lowering.
#pragma once

#include "codegen/lower/lower.h"

typedef struct CxxState {
    Map tables; // from a VtableGroup or a Vtt to its global
    Map guards; // from a variable
    LLVMValueRef thread_initializer;
} CxxState;

// In bytes from a vtable's address point.
enum { VTABLE_OFFSET_TO_TOP_POSITION = -16, VTABLE_TYPE_INFO_POSITION = -8 };

// ---- class.c ----

const Decl *anonymous_holder(const Decl *record); // the field that an anonymous struct or union is, or null
Place place_base(Codegen *g, Place object, const Base *base); // at the offset in `base`
Place emit_class_conversion_place(Codegen *g, const Expr *expr);
LLVMValueRef emit_class_conversion(Codegen *g, const Expr *expr); // of a pointer or a member pointer
LLVMValueRef emit_vtable_pointer(Codegen *g, LLVMValueRef object);
LLVMValueRef emit_vtable_load(Codegen *g, LLVMTypeRef type, LLVMValueRef vtable, int64_t byte_offset);
LLVMValueRef emit_virtual_offset(Codegen *g, LLVMValueRef object, int64_t position);
LLVMValueRef emit_virtual_base(Codegen *g, LLVMValueRef object, const Decl *record, const Decl *base);
LLVMValueRef emit_whole_object(Codegen *g, LLVMValueRef object); // the most derived one
LLVMValueRef emit_virtual_callee(Codegen *g, LLVMValueRef object, const Decl *function, Variant variant);

// ---- member_pointer.c ----

LLVMValueRef emit_member_pointer_test(Codegen *g, LLVMValueRef pointer, const Type *type);
LLVMValueRef emit_method_pointers_equal(Codegen *g, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef emit_member_pointer_shift(Codegen *g, LLVMValueRef pointer, const Type *type, int64_t offset);
// Gives the function, and adjusts `*object`.
LLVMValueRef emit_method_pointer_callee(Codegen *g, LLVMValueRef pointer, LLVMValueRef *object);

// ---- lifecycle.c ----

void emit_construct(Codegen *g, Place place, const Expr *expr);
void emit_destroy(Codegen *g, Place place);
// Destroys `count` objects from `first` on, the last one first.
void emit_destroy_elements(Codegen *g, Place first, LLVMValueRef count);
// The cleanup that destroys the object.
Cleanup cleanup_destroying(Place place, CleanupKind kind);
// Emits all of a constructor or a destructor that lies between its parameters and its return.
void emit_special_member_body(Codegen *g);

// ---- vtable.c ----

LLVMValueRef vtable_vtt_address(Codegen *g, const Decl *record);
void vtable_emit_root(Codegen *g, const Decl *record);
void emit_vtable_pointers(Codegen *g, Place object);

// ---- rtti.c ----

LLVMValueRef emit_typeid(Codegen *g, const Expr *expr);
LLVMValueRef emit_dynamic_cast(Codegen *g, const Expr *expr);

// ---- allocation.c ----

LLVMValueRef emit_new(Codegen *g, const Expr *expr);
void emit_delete(Codegen *g, const Expr *expr);
// The cleanup that gives one object's storage to a usual operator delete.
Cleanup cleanup_deallocating(Place object, const Decl *deallocator);

// ---- exception.c ----

bool lowering_has_exceptions(const Codegen *g);
// Where a call made now unwinds to; null if nothing need be done.
LLVMBasicBlockRef current_landing_pad(Codegen *g);
void emit_resume(Codegen *g); // the exception that is unwinding leaves the function
void emit_throw(Codegen *g, const Expr *expr);
// Calls a function of libstdc++ that takes nothing and only throws.
void emit_runtime_throw_if(Codegen *g, LLVMValueRef condition, const char *name);
Cleanup *try_begin(Codegen *g, const Stmt *statement);
// With `rethrows`, reaching the end of a handler throws the exception again.
void try_end(Codegen *g, Cleanup *scope, bool rethrows);

// ---- static_init.c ----

void emit_static_initializers(Codegen *g);
// Initialises a local static variable, if this is the first time.
void emit_local_static(Codegen *g, const Decl *variable);
void emit_static_initialization(Codegen *g, const Decl *variable);
