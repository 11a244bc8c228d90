// What the loader needs of a processor's ELF supplement.
#pragma once

#include "opencl/loader/loader.h"

// Each symbol has one within reach of the code.
typedef struct Gate {
    unsigned char jump[8]; // to the address
    uint64_t address;
} Gate;

// The argument of __tls_get_addr.
typedef struct ThreadIndex {
    uint64_t module, offset;
} ThreadIndex;

typedef struct Relocation {
    unsigned type;
    char *place;
    uint64_t value; // the symbol's address, or a thread-local one's offset
    int64_t addend;
    Gate *gate;
    bool is_far; // the symbol lies in a library
    const ThreadIndex *thread_block;
} Relocation;

// False if the type is unknown, or the result doesn't fit.
bool processor_relocate(const Relocation *relocation);
