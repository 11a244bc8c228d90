// x86-64's builtins, for the part of codegen that lowers them.
#pragma once

#include "frontend/machine/machine.h"

// The arguments are as clang's headers pass them. A `mask` is an integer with a bit for each lane, and the
// lanes whose bits are clear come from `other`. In a callee's name, %t and %w stand for the first argument's
// lanes (ps, pd, d or q) and its width in bits, and %n for the builtin's own name with a dot before its last
// two letters.
typedef enum X86Form {
    X86_CALL,               // of the callee, with each argument made to fit
    X86_CALL_ON,            // the same, for a callee that takes any type: the first argument's
    X86_CALL_BY_SIGN,       // the same, with `s` or `u` for the %t
    X86_CALL_WITH_FALSE,    // the same, with one more argument
    X86_CALL_STORING_FIRST, // the callee gives two values, of which one goes where the last argument points
    X86_CALL_STORING_SECOND,
    X86_REDUCE_FLOATING,
    X86_FIXED_COMPARE, // the predicate is in the name

    // Lanes are rearranged as a constant says.
    X86_BLEND,
    X86_SHUFFLE_FOURS,
    X86_SHUFFLE_PAIRS,
    X86_SHUFFLE_LOW_WORDS,
    X86_SHUFFLE_HIGH_WORDS,
    X86_SHIFT_BYTES_LEFT,
    X86_SHIFT_BYTES_RIGHT,
    X86_ALIGN_BYTES,
    X86_ALIGN_LANES,
    X86_SHUFFLE_HALVES,
    X86_SHUFFLE_QUARTERS,
    X86_EXTRACT_PART, // (vector, constant), and perhaps (other, mask)
    X86_INSERT_PART,

    X86_GET_LANE,
    X86_SET_LANE,
    X86_SELECT, // (mask, vector, other)
    X86_SELECT_FIRST_LANE,
    X86_COMPARE,  // (left, right, constant, mask), of integers
    X86_CLASSIFY, // (vector, constant, mask)
    X86_TERNARY,  // (a, b, c, constant, mask)
    X86_CONVERT,  // (vector, other, mask), and perhaps the rounding
    X86_FUSED,    // (a, b, c, mask, rounding)
    X86_MASK_OF_SIGNS,
    X86_LANES_OF_MASK,
    X86_OF_MASKS, // the operation is in the name
    X86_MULTIPLY_EVEN,
    X86_ROTATE,
    X86_MASKED_LOAD,  // (pointer, other, mask)
    X86_MASKED_STORE, // (pointer, vector, mask)
    X86_STREAM_LOAD,
    X86_STREAM_STORE, // (value, pointer)
    X86_FORM_COUNT
} X86Form;

#define X86_PREFIX "__builtin_ia32_"

const MachineBuiltin *x86_64_find_builtin(const char *name);
