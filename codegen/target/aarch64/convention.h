// Where AAPCS64 (6.8) puts an argument while there are registers left for it.
#pragma once

#include "codegen/target/aarch64/aarch64.h"

typedef struct Placement {
    bool is_indirect;   // the address of a copy stands for it, and the other fields describe that
    bool is_floating;   // it takes the vector registers, and not the general ones
    unsigned registers; // how many
    unsigned size;
    unsigned align;     // 8 or 16, on the stack and in the general registers
    const Type *member; // if each register holds one of these; or null
} Placement;

Placement aarch64_placement(const Type *type);
void aarch64_classify(Codegen *g, Signature *signature);
Place aarch64_next_argument(Codegen *g, LLVMValueRef list, Type *type);
