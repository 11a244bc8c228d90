// The classes into which the System V ABI (3.2.3) sorts each eight bytes of an argument.
#pragma once

#include "codegen/target/x86_64/x86_64.h"

// In the order in which one prevails over another that shares its eight bytes.
typedef enum RegisterClass {
    CLASS_NONE,
    CLASS_SSE_UPPER,
    CLASS_SSE,
    CLASS_X87,
    CLASS_X87_UPPER,
    CLASS_INTEGER,
    CLASS_MEMORY,
} RegisterClass;

typedef struct Eightbyte {
    RegisterClass class;
    uint8_t used; // bytes, up to the last that is no padding
    uint8_t kind; // the TypeKind of the last scalar that was found in it
} Eightbyte;

typedef struct Classes {
    Eightbyte parts[2];
    bool is_in_memory; // as an argument
    bool is_x87;       // a long double, which is in memory only as an argument
    unsigned integer_count;
    unsigned sse_count;
} Classes;

enum { INTEGER_REGISTERS = 6, SSE_REGISTERS = 8 };

Classes x86_64_classes(const Type *type);
// Whether it is passed as the address of the caller's object.
bool x86_64_is_indirect(const Type *type);
