// Values known at compile time, as the evaluator leaves them for codegen.
#pragma once

#include "sema/tree/nodes.h"

typedef enum ConstantKind {
    CONSTANT_UNSET,    // never initialised; emitted as zero
    CONSTANT_ZERO,     // the zero of any type, as EXPR_ZERO
    CONSTANT_INTEGER,  // as EXPR_INTEGER; also a pointer made from an integer
    CONSTANT_FLOATING, // already rounded to its type
    CONSTANT_ADDRESS,  // also what a reference holds, and an address cast to a 64-bit integer
    CONSTANT_MEMBER_POINTER,
    CONSTANT_STRING,    // an array of characters, cut or padded with zeros to its type's length
    CONSTANT_AGGREGATE, // a record, an array, a vector or a complex number
} ConstantKind;

// `offset` bytes into one of: a variable with static storage, a function or a label; a string; a type_info.
typedef struct ConstantAddress {
    Decl *decl;
    Expr *string;
    Type *type_info;
    int64_t offset;
    struct Designation *designation; // the evaluator's own
} ConstantAddress;

struct Constant {
    ConstantKind kind;
    bool is_destroyed; // why it is UNSET
    union {
        Bits integer;
        Quad floating;
        ConstantAddress *address;
        StringLiteral *string;
        struct {
            Decl *member;
            int64_t adjustment; // from the pointer's class to the one that declares the member, in bytes
        };
        // Numbered as in an EXPR_AGGREGATE. Those of an array from `count` on are `filler`, or zero. A union
        // has one, for the field `active`. Pointers to vtables are implied by the types.
        struct {
            Constant *elements;
            uint64_t count;
            Constant *filler;
            Decl *active;
        };
    };
};
