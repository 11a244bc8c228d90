// What the files that lower x86's builtins share.
#pragma once

#include "codegen/target/x86_64/x86_64.h"
#include "frontend/machine/x86_64/x86_64.h"

typedef struct BuiltinSite {
    Codegen *g;
    const Expr *call;
    const MachineBuiltin *row;
    const char *name; // without its prefix
    LLVMValueRef *values;
    unsigned count;
} BuiltinSite;

static inline unsigned lanes_of(LLVMValueRef vector) { return LLVMGetVectorSize(LLVMTypeOf(vector)); }

// ---- builtin.c ----

// Makes a value into an integer of another size, a vector of other lanes, or a mask into lanes and back.
LLVMValueRef x86_fit(Codegen *g, LLVMValueRef value, LLVMTypeRef type, bool is_signed); // null if it can't
LLVMValueRef x86_mask_lanes(Codegen *g, LLVMValueRef mask, unsigned count);
LLVMValueRef x86_select(Codegen *g, LLVMValueRef mask, LLVMValueRef chosen, LLVMValueRef other);
// Calls the row's callee. `overloads` are the types that its name would be suffixed with.
LLVMValueRef x86_call(const BuiltinSite *site, LLVMTypeRef *overloads, unsigned overload_count,
                      LLVMValueRef *values, unsigned count);

// ---- The forms ----

typedef LLVMValueRef FormLowering(const BuiltinSite *site);
FormLowering x86_rearrange, x86_extract_part, x86_insert_part;
FormLowering x86_compare, x86_classify, x86_ternary, x86_convert, x86_fused, x86_of_masks, x86_masked_access;
