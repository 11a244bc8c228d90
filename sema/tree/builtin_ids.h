// What an EXPR_BUILTIN does. Its arguments are converted prvalues.
#pragma once

typedef enum Builtin {
    BUILTIN_NONE,
    BUILTIN_RESOLVED_BY_SEMA, // marks a declaration whose calls become some other expression
    BUILTIN_OPENCL,           // see sema/opencl/call.c

    // Of an integer.
    BUILTIN_LEADING_ZEROS,
    BUILTIN_TRAILING_ZEROS,
    BUILTIN_LEADING_SIGN_BITS,
    BUILTIN_FIRST_SET,
    BUILTIN_POPULATION,
    BUILTIN_PARITY,
    BUILTIN_SWAP_BYTES,
    BUILTIN_REVERSE_BITS,
    BUILTIN_ROTATE,   // (value, count); `op` is `<<` or `>>`
    BUILTIN_OVERFLOW, // (left, right, pointer to the result), integers of any types; `op` is + - or *

    // Of floating-point numbers.
    BUILTIN_IS_CLASS,      // (value, constant FloatClasses)
    BUILTIN_CLASSIFY,      // (NaN's result, infinity's, a normal's, a subnormal's, zero's, value)
    BUILTIN_INFINITY_SIGN, // -1, 0 or 1
    BUILTIN_SIGN_BIT,
    BUILTIN_QUIET_COMPARE, // `op` is the comparison; `!=` is "less or greater", and `?` "unordered"
    BUILTIN_INTEGER_POWER,
    BUILTIN_SHUFFLE, // (vector, vector, constant lanes...)
    BUILTIN_PERMUTE, // (one or two vectors, a vector of lanes, which wrap around)

    BUILTIN_EXPECT,
    BUILTIN_ASSUME,
    BUILTIN_ASSUME_ALIGNED, // (pointer, constant alignment, offset)
    BUILTIN_PREFETCH,       // (pointer, constant for writing, constant locality)
    BUILTIN_UNREACHABLE,
    BUILTIN_TRAP,
    BUILTIN_IS_CONSTANT, // (operand), which only constant evaluation looks at
    BUILTIN_IS_CONSTANT_EVALUATED,
    BUILTIN_TARGET_IS_GPU,

    BUILTIN_COROUTINE_RESUME, // these take the address of a coroutine's frame
    BUILTIN_COROUTINE_DESTROY,
    BUILTIN_COROUTINE_DONE,
    BUILTIN_COROUTINE_PROMISE, // (frame or promise, constant alignment, constant: from the promise)

    BUILTIN_ALLOCA,        // (size), or (size, constant alignment in bits)
    BUILTIN_OBJECT_SIZE,   // (pointer, constant: the least rather than the most, constant: may be computed)
    BUILTIN_OF_MACHINE,    // the Machine knows it by the name of `decl`
    BUILTIN_ARGUMENT_PACK, // as a call's last argument, stands for the function's own variadic ones
    BUILTIN_ARGUMENT_COUNT,
    BUILTIN_FRAME_ADDRESS,  // (constant level)
    BUILTIN_RETURN_ADDRESS, // (constant level)
    BUILTIN_VA_START,       // these take pointers to the va_list's record
    BUILTIN_VA_END,
    BUILTIN_VA_COPY,

    // The first argument points to the object. A memory order that is not an INTEGER is taken as sequential.
    BUILTIN_ATOMIC_LOAD,     // (object, order)
    BUILTIN_ATOMIC_STORE,    // (object, value, order)
    BUILTIN_ATOMIC_EXCHANGE, // (object, value, order)
    // (object, value, order); `op` is + - & | ^, or `~` for nand. Gives the old value if `is_postfix`.
    BUILTIN_ATOMIC_MODIFY,
    BUILTIN_ATOMIC_COMPARE_EXCHANGE, // (object, pointer to the expected value, value, weak, order, order)
    BUILTIN_ATOMIC_COMPARE_AND_SWAP, // (object, expected, value); the old value if `is_postfix`, else success
    // For objects of any type, with values passed by pointer.
    BUILTIN_ATOMIC_LOAD_BYTES,             // (object, result, order)
    BUILTIN_ATOMIC_STORE_BYTES,            // (object, value, order)
    BUILTIN_ATOMIC_EXCHANGE_BYTES,         // (object, value, result, order)
    BUILTIN_ATOMIC_COMPARE_EXCHANGE_BYTES, // (object, expected, value, weak, order, order)
    BUILTIN_THREAD_FENCE,                  // (order)
    BUILTIN_SIGNAL_FENCE,                  // (order)
} Builtin;

// As llvm.is.fpclass numbers them, with both signs together.
typedef enum FloatClass {
    FLOAT_CLASS_NAN = 0x003,
    FLOAT_CLASS_INFINITE = 0x204,
    FLOAT_CLASS_NORMAL = 0x108,
    FLOAT_CLASS_SUBNORMAL = 0x090,
    FLOAT_CLASS_ZERO = 0x060,
    FLOAT_CLASS_FINITE = FLOAT_CLASS_NORMAL | FLOAT_CLASS_SUBNORMAL | FLOAT_CLASS_ZERO,
} FloatClass;

// The values of __ATOMIC_RELAXED and its kin.
typedef enum MemoryOrder {
    ORDER_RELAXED,
    ORDER_CONSUME,
    ORDER_ACQUIRE,
    ORDER_RELEASE,
    ORDER_ACQUIRE_RELEASE,
    ORDER_SEQUENTIAL,
} MemoryOrder;
