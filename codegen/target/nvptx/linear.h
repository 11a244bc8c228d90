// An address as a base, plus a sum of scaled values, plus a constant.
#pragma once

#include "codegen/ir/ir.h"

// How a value gets the width of an offset. One that is as wide or wider wraps around.
typedef enum Widening { WIDEN_NOT, WIDEN_SIGNED, WIDEN_UNSIGNED } Widening;

typedef struct Factor {
    LLVMValueRef value;
    Widening widening;
    bool is_non_negative;
} Factor;

typedef struct Summand {
    Factor first, second; // the second has no value unless this is a product
    uint64_t scale;
} Summand;

enum { MOST_SUMMANDS = 14 };

typedef struct LinearAddress {
    LLVMValueRef base; // null if the address is beyond this form
    LLVMTypeRef offset_type;
    uint64_t constant;
    unsigned count;
    Summand summands[MOST_SUMMANDS];
} LinearAddress;

// Of a pointer, or of an integer that stands for one, whose base is then 0.
LinearAddress linear_address(Codegen *g, LLVMValueRef pointer);
// The distance between two addresses with one base is a multiple of the lowest bit that is set here.
uint64_t linear_distance_bits(const LinearAddress *from, const LinearAddress *to);
// How many summands of two addresses with one base differ, counting up to 2. If one does, `step` gets what
// leads from the first to the second. A summand that the second lacks counts as 2: to take it away again
// would hide the alignment of what is left.
unsigned linear_difference(const LinearAddress *from, const LinearAddress *to, Summand *step);
