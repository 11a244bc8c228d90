// Every overloaded builtin function of OpenCL C 1.2 and 3.0.
//
// A row stands for one overload at each of its elements and widths. In its signature:
//   T        that element at that width        S        the element alone
//   I, U     the signed or unsigned integers with T's shape; W has twice their size and T's sign
//   R        what a test of T gives: int for a scalar, else I
//   intn     int at T's width; T4 and U4 have a width of their own
//   N        the type in the function's name   A        the atomic type of T
//   coord    the integer coordinates of the image T, and `position` the floating ones
//   a|b      an overload for each of these address spaces or kinds of image access
//   writable global|local|private, or from 2.0 on generic; `readable` adds constant
// In its name:
//   {I} each integer type   {F} each floating type   {n} each of its widths
//   {sat} nothing or _sat   {round} nothing, _rte, _rtz, _rtp or _rtn
//
// An overload also needs the extensions of the types in it.
#include "sema/opencl/builtin_table.h"

#define OF(element) (1u << ELEMENT_##element)
enum {
    SIGNED = OF(CHAR) | OF(SHORT) | OF(INT) | OF(LONG),
    INTEGERS = SIGNED | OF(UCHAR) | OF(USHORT) | OF(UINT) | OF(ULONG),
    INT32 = OF(INT) | OF(UINT),
    INT64 = OF(LONG) | OF(ULONG),
    FLOAT = OF(FLOAT),
    WIDE_FLOATS = FLOAT | OF(DOUBLE),
    FLOATS = WIDE_FLOATS | OF(HALF),
    NUMBERS = INTEGERS | FLOATS,
    ATOMICS = INT32 | INT64 | WIDE_FLOATS,
    COLLECTIVES = INT32 | INT64 | FLOATS,
    NO_TYPE = OF(INT), // for a signature without generic types

    IMAGES_2D = OF(IMAGE_2D) | OF(IMAGE_2D_ARRAY) | OF(IMAGE_2D_DEPTH) | OF(IMAGE_2D_ARRAY_DEPTH),
    IMAGE_ARRAYS = OF(IMAGE_1D_ARRAY) | OF(IMAGE_2D_ARRAY) | OF(IMAGE_2D_ARRAY_DEPTH),
    DEPTH_IMAGES = OF(IMAGE_2D_DEPTH) | OF(IMAGE_2D_ARRAY_DEPTH),
    SAMPLED_IMAGES = OF(IMAGE_1D) | OF(IMAGE_1D_ARRAY) | OF(IMAGE_2D) | OF(IMAGE_2D_ARRAY) | OF(IMAGE_3D),
    COLOR_IMAGES = SAMPLED_IMAGES | OF(IMAGE_1D_BUFFER),
    IMAGES = COLOR_IMAGES | DEPTH_IMAGES,
};

enum {
    SCALAR = 1 << 1,
    POWERS_OF_TWO = 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16,
    VECTORS = POWERS_OF_TWO | 1 << 3,
    ANY = SCALAR | VECTORS,
    UP_TO_4 = SCALAR | 1 << 2 | 1 << 3 | 1 << 4,
};

// clang-format off
#define ROW(name, signature, elements, widths, ...) {name, signature, elements, widths, .operation = __VA_ARGS__}

#define MATH(name, signature) ROW(name, signature, FLOATS, ANY, OP_LIBRARY, name)
#define FAST(name, signature, ...)                          \
    ROW("half_" name, signature, FLOAT, ANY, __VA_ARGS__),  \
    ROW("native_" name, signature, FLOAT, ANY, __VA_ARGS__)

#define SHUFFLES(m)                                                                \
    ROW("shuffle", "T" #m " (T, U" #m ")", NUMBERS, POWERS_OF_TWO, OP_SHUFFLE),    \
    ROW("shuffle2", "T" #m " (T, T, U" #m ")", NUMBERS, POWERS_OF_TWO, OP_SHUFFLE)

// `set` is the extensions' word for it: base or extended.
#define ATOMIC(name, rest, set, ...)                                                                   \
    ROW("atomic_" name, "T (global|local volatile T*" rest ")", INT32, SCALAR, __VA_ARGS__),           \
    ROW("atom_" name, "T (global volatile T*" rest ")", INT32, SCALAR, __VA_ARGS__,                    \
        .extension = "cl_khr_global_int32_" set "_atomics"),                                           \
    ROW("atom_" name, "T (local volatile T*" rest ")", INT32, SCALAR, __VA_ARGS__,                     \
        .extension = "cl_khr_local_int32_" set "_atomics"),                                            \
    ROW("atom_" name, "T (global|local volatile T*" rest ")", INT64, SCALAR, __VA_ARGS__,              \
        .extension = "cl_khr_int64_" set "_atomics")

// `start` is the signature without its closing parenthesis.
#define ORDERED(name, start, orders, elements, ...)                                                    \
    ROW("atomic_" name, start ")", elements, SCALAR, __VA_ARGS__, .since = 200),                       \
    ROW("atomic_" name "_explicit", start orders ")", elements, SCALAR, __VA_ARGS__, .since = 200),    \
    ROW("atomic_" name "_explicit", start orders ", memory_scope)", elements, SCALAR, __VA_ARGS__, .since = 200)
#define OBJECT "generic|global|local volatile A*"
#define NAMED_OBJECT "global|local volatile A*"
#define ORDER ", memory_order"
#define FETCH(name) ORDERED("fetch_" name, "T (" OBJECT ", T", ORDER, INT32 | INT64, OP_ORDERED_UPDATE, name)
// atomic_uintptr_t takes an intptr_t too, and the other way round.
#define FETCH_MIXED(name)                                                                              \
    ORDERED("fetch_" name, "T (" NAMED_OBJECT ", long", ORDER, OF(ULONG), OP_ORDERED_UPDATE, name),    \
    ORDERED("fetch_" name, "T (" NAMED_OBJECT ", ulong", ORDER, OF(LONG), OP_ORDERED_UPDATE, name)
#define COMPARE_EXCHANGE(name)                                                                                  \
    ORDERED(name, "bool (generic volatile A*, generic T*, T", ORDER ORDER, ATOMICS, OP_ORDERED_COMPARE_EXCHANGE), \
    ORDERED(name, "bool (" NAMED_OBJECT ", global|local|private T*, T", ORDER ORDER, ATOMICS,                   \
            OP_ORDERED_COMPARE_EXCHANGE)

#define COLLECTIVE(name)                                                                                      \
    ROW("work_group_reduce_" name, "T (T)", COLLECTIVES, SCALAR, OP_GROUP_REDUCE, name, .since = 200),        \
    ROW("work_group_scan_inclusive_" name, "T (T)", COLLECTIVES, SCALAR, OP_GROUP_SCAN_INCLUSIVE, name,       \
        .since = 200),                                                                                        \
    ROW("work_group_scan_exclusive_" name, "T (T)", COLLECTIVES, SCALAR, OP_GROUP_SCAN_EXCLUSIVE, name,       \
        .since = 200)

#define SUB_GROUP(name, signature, elements, ...) ROW("sub_group_" name, signature, elements, SCALAR, __VA_ARGS__)
#define SUB_GROUP_COLLECTIVE(name)                                                     \
    SUB_GROUP("reduce_" name, "T (T)", NUMBERS, OP_SUB_GROUP_REDUCE, name),            \
    SUB_GROUP("scan_inclusive_" name, "T (T)", NUMBERS, OP_SUB_GROUP_INCLUSIVE, name), \
    SUB_GROUP("scan_exclusive_" name, "T (T)", NUMBERS, OP_SUB_GROUP_EXCLUSIVE, name)
#define ACTIVE_COLLECTIVE(name, elements)                                                        \
    SUB_GROUP("non_uniform_reduce_" name, "T (T)", elements, OP_ACTIVE_REDUCE, name),            \
    SUB_GROUP("non_uniform_scan_inclusive_" name, "T (T)", elements, OP_ACTIVE_INCLUSIVE, name), \
    SUB_GROUP("non_uniform_scan_exclusive_" name, "T (T)", elements, OP_ACTIVE_EXCLUSIVE, name), \
    SUB_GROUP("clustered_reduce_" name, "T (T, uint)", elements, OP_ACTIVE_REDUCE, name)

// `signs` has those of the two factors.
#define INTEGER_DOT(signs, sum, left, right)                                                              \
    ROW("dot", sum " (" left ", " right ")", NO_TYPE, SCALAR, OP_INTEGER_DOT, signs),                     \
    ROW("dot_acc_sat", sum " (" left ", " right ", " sum ")", NO_TYPE, SCALAR, OP_INTEGER_DOT, signs),    \
    ROW("dot_4x8packed_" signs "_" sum, sum " (uint, uint)", NO_TYPE, SCALAR, OP_INTEGER_DOT, signs),     \
    ROW("dot_acc_sat_4x8packed_" signs "_" sum, sum " (uint, uint, " sum ")", NO_TYPE, SCALAR, OP_INTEGER_DOT, signs)

#define TEXELS(suffix, texel, sampled, all)                                                             \
    ROW("read_image" suffix, texel " (read_only T, sampler_t, coord)", sampled, SCALAR, OP_READ_IMAGE),    \
    ROW("read_image" suffix, texel " (read_only T, sampler_t, position)", sampled, SCALAR, OP_READ_IMAGE), \
    ROW("read_image" suffix, texel " (read_only|read_write T, coord)", all, SCALAR, OP_READ_IMAGE),        \
    ROW("write_image" suffix, "void (write_only|read_write T, coord, " texel ")", all, SCALAR, OP_WRITE_IMAGE)
#define IMAGE "read_only|write_only|read_write T"

const OpenclRow opencl_rows[] = {
    // Work-items
    ROW("get_work_dim", "uint ()", NO_TYPE, SCALAR, OP_WORK_DIMENSIONS),
    ROW("get_global_size", "size_t (uint)", NO_TYPE, SCALAR, OP_GLOBAL_SIZE),
    ROW("get_global_id", "size_t (uint)", NO_TYPE, SCALAR, OP_GLOBAL_ID),
    ROW("get_local_size", "size_t (uint)", NO_TYPE, SCALAR, OP_LOCAL_SIZE),
    ROW("get_local_id", "size_t (uint)", NO_TYPE, SCALAR, OP_LOCAL_ID),
    ROW("get_num_groups", "size_t (uint)", NO_TYPE, SCALAR, OP_GROUP_COUNT),
    ROW("get_group_id", "size_t (uint)", NO_TYPE, SCALAR, OP_GROUP_ID),
    ROW("get_global_offset", "size_t (uint)", NO_TYPE, SCALAR, OP_GLOBAL_OFFSET),
    ROW("get_enqueued_local_size", "size_t (uint)", NO_TYPE, SCALAR, OP_ENQUEUED_LOCAL_SIZE, .since = 200),
    ROW("get_global_linear_id", "size_t ()", NO_TYPE, SCALAR, OP_GLOBAL_LINEAR_ID, .since = 200),
    ROW("get_local_linear_id", "size_t ()", NO_TYPE, SCALAR, OP_LOCAL_LINEAR_ID, .since = 200),

    // Conversions
    ROW("convert_{I}{n}{sat}{round}", "N (T)", NUMBERS, ANY, OP_CONVERT),
    ROW("convert_{F}{n}{round}", "N (T)", NUMBERS, ANY, OP_CONVERT),

    // Math
    MATH("acos", "T (T)"),
    MATH("acosh", "T (T)"),
    MATH("acospi", "T (T)"),
    MATH("asin", "T (T)"),
    MATH("asinh", "T (T)"),
    MATH("asinpi", "T (T)"),
    MATH("atan", "T (T)"),
    MATH("atan2", "T (T, T)"),
    MATH("atan2pi", "T (T, T)"),
    MATH("atanh", "T (T)"),
    MATH("atanpi", "T (T)"),
    MATH("cbrt", "T (T)"),
    ROW("ceil", "T (T)", FLOATS, ANY, OP_INTRINSIC, "llvm.ceil"),
    ROW("copysign", "T (T, T)", FLOATS, ANY, OP_INTRINSIC, "llvm.copysign"),
    MATH("cos", "T (T)"),
    MATH("cosh", "T (T)"),
    MATH("cospi", "T (T)"),
    MATH("erf", "T (T)"),
    MATH("erfc", "T (T)"),
    MATH("exp", "T (T)"),
    MATH("exp2", "T (T)"),
    MATH("exp10", "T (T)"),
    MATH("expm1", "T (T)"),
    ROW("fabs", "T (T)", FLOATS, ANY, OP_INTRINSIC, "llvm.fabs"),
    MATH("fdim", "T (T, T)"),
    ROW("floor", "T (T)", FLOATS, ANY, OP_INTRINSIC, "llvm.floor"),
    ROW("fma", "T (T, T, T)", FLOATS, ANY, OP_INTRINSIC, "llvm.fma"),
    ROW("fmax", "T (T, T)", FLOATS, ANY, OP_MAX),
    ROW("fmax", "T (T, S)", FLOATS, VECTORS, OP_MAX),
    ROW("fmin", "T (T, T)", FLOATS, ANY, OP_MIN),
    ROW("fmin", "T (T, S)", FLOATS, VECTORS, OP_MIN),
    MATH("fmod", "T (T, T)"),
    ROW("fract", "T (T, writable T*)", FLOATS, ANY, OP_FRACT),
    MATH("frexp", "T (T, writable intn*)"),
    MATH("hypot", "T (T, T)"),
    MATH("ilogb", "intn (T)"),
    MATH("ldexp", "T (T, intn)"),
    ROW("ldexp", "T (T, int)", FLOATS, VECTORS, OP_LIBRARY, "ldexp"),
    MATH("lgamma", "T (T)"),
    MATH("lgamma_r", "T (T, writable intn*)"),
    MATH("log", "T (T)"),
    MATH("log2", "T (T)"),
    MATH("log10", "T (T)"),
    MATH("log1p", "T (T)"),
    MATH("logb", "T (T)"),
    ROW("mad", "T (T, T, T)", FLOATS, ANY, OP_INTRINSIC, "llvm.fmuladd"),
    MATH("maxmag", "T (T, T)"),
    MATH("minmag", "T (T, T)"),
    MATH("modf", "T (T, writable T*)"),
    ROW("nan", "T (U)", FLOATS, ANY, OP_NAN),
    ROW("nextafter", "T (T, T)", FLOATS, ANY, OP_NEXT_AFTER),
    MATH("pow", "T (T, T)"),
    MATH("pown", "T (T, intn)"),
    MATH("powr", "T (T, T)"),
    MATH("remainder", "T (T, T)"),
    MATH("remquo", "T (T, T, writable intn*)"),
    ROW("rint", "T (T)", FLOATS, ANY, OP_INTRINSIC, "llvm.rint"),
    MATH("rootn", "T (T, intn)"),
    MATH("round", "T (T)"),
    MATH("rsqrt", "T (T)"),
    MATH("sin", "T (T)"),
    MATH("sincos", "T (T, writable T*)"),
    MATH("sinh", "T (T)"),
    MATH("sinpi", "T (T)"),
    ROW("sqrt", "T (T)", FLOATS, ANY, OP_INTRINSIC, "llvm.sqrt"),
    MATH("tan", "T (T)"),
    MATH("tanh", "T (T)"),
    MATH("tanpi", "T (T)"),
    MATH("tgamma", "T (T)"),
    ROW("trunc", "T (T)", FLOATS, ANY, OP_INTRINSIC, "llvm.trunc"),

    // Fast math. half_cos, half_sin and half_tan must hold up to 2^16, where the GPU's instructions don't.
    ROW("half_cos", "T (T)", FLOAT, ANY, OP_LIBRARY, "cos"),
    ROW("half_sin", "T (T)", FLOAT, ANY, OP_LIBRARY, "sin"),
    ROW("half_tan", "T (T)", FLOAT, ANY, OP_LIBRARY, "tan"),
    ROW("half_powr", "T (T, T)", FLOAT, ANY, OP_LIBRARY, "powr"),
    ROW("half_log", "T (T)", FLOAT, ANY, OP_LIBRARY, "log"),
    ROW("half_log2", "T (T)", FLOAT, ANY, OP_LIBRARY, "log2"),
    ROW("half_log10", "T (T)", FLOAT, ANY, OP_LIBRARY, "log10"),
    ROW("native_cos", "T (T)", FLOAT, ANY, OP_NATIVE, "cos"),
    ROW("native_sin", "T (T)", FLOAT, ANY, OP_NATIVE, "sin"),
    ROW("native_tan", "T (T)", FLOAT, ANY, OP_NATIVE, "tan"),
    ROW("native_powr", "T (T, T)", FLOAT, ANY, OP_NATIVE, "pow"),
    ROW("native_log", "T (T)", FLOAT, ANY, OP_NATIVE, "log"),
    ROW("native_log2", "T (T)", FLOAT, ANY, OP_NATIVE, "log2"),
    ROW("native_log10", "T (T)", FLOAT, ANY, OP_NATIVE, "log10"),
    FAST("divide", "T (T, T)", OP_DIVIDE),
    FAST("exp", "T (T)", OP_NATIVE, "exp"),
    FAST("exp2", "T (T)", OP_NATIVE, "exp2"),
    FAST("exp10", "T (T)", OP_NATIVE, "exp10"),
    FAST("recip", "T (T)", OP_RECIPROCAL),
    FAST("rsqrt", "T (T)", OP_NATIVE, "rsqrt"),
    FAST("sqrt", "T (T)", OP_NATIVE, "sqrt"),

    // Integers
    ROW("abs", "U (T)", INTEGERS, ANY, OP_ABS),
    ROW("abs_diff", "U (T, T)", INTEGERS, ANY, OP_ABS_DIFFERENCE),
    ROW("add_sat", "T (T, T)", INTEGERS, ANY, OP_INTRINSIC, "llvm.?add.sat"),
    ROW("sub_sat", "T (T, T)", INTEGERS, ANY, OP_INTRINSIC, "llvm.?sub.sat"),
    ROW("hadd", "T (T, T)", INTEGERS, ANY, OP_HALVING_ADD),
    ROW("rhadd", "T (T, T)", INTEGERS, ANY, OP_ROUNDED_HALVING_ADD),
    ROW("clz", "T (T)", INTEGERS, ANY, OP_COUNT_ZEROS, "llvm.ctlz"),
    ROW("ctz", "T (T)", INTEGERS, ANY, OP_COUNT_ZEROS, "llvm.cttz", .since = 200),
    ROW("popcount", "T (T)", INTEGERS, ANY, OP_INTRINSIC, "llvm.ctpop"),
    ROW("mul_hi", "T (T, T)", INTEGERS, ANY, OP_MULTIPLY_HIGH),
    ROW("mad_hi", "T (T, T, T)", INTEGERS, ANY, OP_MULTIPLY_HIGH),
    ROW("mad_sat", "T (T, T, T)", INTEGERS, ANY, OP_MAD_SATURATED),
    ROW("mul24", "T (T, T)", INT32, ANY, OP_MULTIPLY_24),
    ROW("mad24", "T (T, T, T)", INT32, ANY, OP_MULTIPLY_24),
    ROW("rotate", "T (T, T)", INTEGERS, ANY, OP_ROTATE),
    ROW("upsample", "W (T, U)", INTEGERS & ~INT64, ANY, OP_UPSAMPLE),
    INTEGER_DOT("uu", "uint", "uchar4", "uchar4"),
    INTEGER_DOT("ss", "int", "char4", "char4"),
    INTEGER_DOT("us", "int", "uchar4", "char4"),
    INTEGER_DOT("su", "int", "char4", "uchar4"),

    // Common functions
    ROW("min", "T (T, T)", NUMBERS, ANY, OP_MIN),
    ROW("min", "T (T, S)", NUMBERS, VECTORS, OP_MIN),
    ROW("max", "T (T, T)", NUMBERS, ANY, OP_MAX),
    ROW("max", "T (T, S)", NUMBERS, VECTORS, OP_MAX),
    ROW("clamp", "T (T, T, T)", NUMBERS, ANY, OP_CLAMP),
    ROW("clamp", "T (T, S, S)", NUMBERS, VECTORS, OP_CLAMP),
    ROW("degrees", "T (T)", FLOATS, ANY, OP_DEGREES),
    ROW("radians", "T (T)", FLOATS, ANY, OP_RADIANS),
    ROW("mix", "T (T, T, T)", FLOATS, ANY, OP_MIX),
    ROW("mix", "T (T, T, S)", FLOATS, VECTORS, OP_MIX),
    ROW("step", "T (T, T)", FLOATS, ANY, OP_STEP),
    ROW("step", "T (S, T)", FLOATS, VECTORS, OP_STEP),
    ROW("smoothstep", "T (T, T, T)", FLOATS, ANY, OP_SMOOTH_STEP),
    ROW("smoothstep", "T (S, S, T)", FLOATS, VECTORS, OP_SMOOTH_STEP),
    ROW("sign", "T (T)", FLOATS, ANY, OP_SIGN),

    // Geometry
    ROW("cross", "T (T, T)", FLOATS, 1 << 3 | 1 << 4, OP_CROSS),
    ROW("dot", "S (T, T)", FLOATS, UP_TO_4, OP_DOT),
    ROW("length", "S (T)", FLOATS, UP_TO_4, OP_LENGTH),
    ROW("distance", "S (T, T)", FLOATS, UP_TO_4, OP_LENGTH),
    ROW("normalize", "T (T)", FLOATS, UP_TO_4, OP_NORMALIZE),
    ROW("fast_length", "S (T)", FLOAT, UP_TO_4, OP_FAST_LENGTH),
    ROW("fast_distance", "S (T, T)", FLOAT, UP_TO_4, OP_FAST_LENGTH),
    ROW("fast_normalize", "T (T)", FLOAT, UP_TO_4, OP_FAST_NORMALIZE),

    // Relations
    ROW("isequal", "R (T, T)", FLOATS, ANY, OP_COMPARE, "oeq"),
    ROW("isnotequal", "R (T, T)", FLOATS, ANY, OP_COMPARE, "une"),
    ROW("isgreater", "R (T, T)", FLOATS, ANY, OP_COMPARE, "ogt"),
    ROW("isgreaterequal", "R (T, T)", FLOATS, ANY, OP_COMPARE, "oge"),
    ROW("isless", "R (T, T)", FLOATS, ANY, OP_COMPARE, "olt"),
    ROW("islessequal", "R (T, T)", FLOATS, ANY, OP_COMPARE, "ole"),
    ROW("islessgreater", "R (T, T)", FLOATS, ANY, OP_COMPARE, "one"),
    ROW("isordered", "R (T, T)", FLOATS, ANY, OP_COMPARE, "ord"),
    ROW("isunordered", "R (T, T)", FLOATS, ANY, OP_COMPARE, "uno"),
    ROW("isnan", "R (T)", FLOATS, ANY, OP_COMPARE, "uno"),
    ROW("isfinite", "R (T)", FLOATS, ANY, OP_IS_FINITE),
    ROW("isinf", "R (T)", FLOATS, ANY, OP_IS_INFINITE),
    ROW("isnormal", "R (T)", FLOATS, ANY, OP_IS_NORMAL),
    ROW("signbit", "R (T)", FLOATS, ANY, OP_SIGN_BIT),
    ROW("any", "int (T)", SIGNED, ANY, OP_ANY),
    ROW("all", "int (T)", SIGNED, ANY, OP_ALL),
    ROW("bitselect", "T (T, T, T)", NUMBERS, ANY, OP_BIT_SELECT),
    ROW("select", "T (T, T, I)", NUMBERS, ANY, OP_SELECT),
    ROW("select", "T (T, T, U)", NUMBERS, ANY, OP_SELECT),
    SHUFFLES(2),
    SHUFFLES(4),
    SHUFFLES(8),
    SHUFFLES(16),

    // Loads and stores
    ROW("vload{n}", "T (size_t, readable const S*)", NUMBERS, VECTORS, OP_LOAD),
    ROW("vstore{n}", "void (T, size_t, writable S*)", NUMBERS, VECTORS, OP_STORE),
    ROW("vload_half{n}", "T (size_t, readable const half*)", FLOAT, ANY, OP_LOAD),
    ROW("vloada_half{n}", "T (size_t, readable const half*)", FLOAT, VECTORS, OP_LOAD_ALIGNED),
    ROW("vstore_half{n}{round}", "void (T, size_t, writable half*)", WIDE_FLOATS, ANY, OP_STORE),
    ROW("vstorea_half{n}{round}", "void (T, size_t, writable half*)", WIDE_FLOATS, VECTORS, OP_STORE_ALIGNED),

    // Synchronisation
    ROW("barrier", "void (cl_mem_fence_flags)", NO_TYPE, SCALAR, OP_BARRIER),
    ROW("work_group_barrier", "void (cl_mem_fence_flags)", NO_TYPE, SCALAR, OP_BARRIER, .since = 200),
    ROW("work_group_barrier", "void (cl_mem_fence_flags, memory_scope)", NO_TYPE, SCALAR, OP_BARRIER, .since = 200),
    ROW("mem_fence", "void (cl_mem_fence_flags)", NO_TYPE, SCALAR, OP_FENCE),
    ROW("read_mem_fence", "void (cl_mem_fence_flags)", NO_TYPE, SCALAR, OP_FENCE),
    ROW("write_mem_fence", "void (cl_mem_fence_flags)", NO_TYPE, SCALAR, OP_FENCE),
    ROW("atomic_work_item_fence", "void (cl_mem_fence_flags, memory_order, memory_scope)", NO_TYPE, SCALAR,
        OP_FENCE, .since = 200),
    ROW("get_fence", "cl_mem_fence_flags (void*)", NO_TYPE, SCALAR, OP_GET_FENCE, .since = 200),
    ROW("get_fence", "cl_mem_fence_flags (const void*)", NO_TYPE, SCALAR, OP_GET_FENCE, .since = 200),

    // Copies by the whole work-group
    ROW("async_work_group_copy", "event_t (local T*, global const T*, size_t, event_t)", NUMBERS, ANY, OP_ASYNC_COPY),
    ROW("async_work_group_copy", "event_t (global T*, local const T*, size_t, event_t)", NUMBERS, ANY, OP_ASYNC_COPY),
    ROW("async_work_group_strided_copy", "event_t (local T*, global const T*, size_t, size_t, event_t)",
        NUMBERS, ANY, OP_ASYNC_COPY),
    ROW("async_work_group_strided_copy", "event_t (global T*, local const T*, size_t, size_t, event_t)",
        NUMBERS, ANY, OP_ASYNC_COPY),
    ROW("wait_group_events", "void (int, event_t*)", NO_TYPE, SCALAR, OP_BARRIER),
    ROW("prefetch", "void (global const T*, size_t)", NUMBERS, ANY, OP_PREFETCH),

    // Collectives
    ROW("work_group_all", "int (int)", NO_TYPE, SCALAR, OP_GROUP_REDUCE, "logical_and", .since = 200),
    ROW("work_group_any", "int (int)", NO_TYPE, SCALAR, OP_GROUP_REDUCE, "logical_or", .since = 200),
    ROW("work_group_broadcast", "T (T, size_t)", COLLECTIVES, SCALAR, OP_GROUP_BROADCAST, .since = 200),
    ROW("work_group_broadcast", "T (T, size_t, size_t)", COLLECTIVES, SCALAR, OP_GROUP_BROADCAST, .since = 200),
    ROW("work_group_broadcast", "T (T, size_t, size_t, size_t)", COLLECTIVES, SCALAR, OP_GROUP_BROADCAST,
        .since = 200),
    COLLECTIVE("add"),
    COLLECTIVE("min"),
    COLLECTIVE("max"),

    // Sub-groups
    ROW("get_sub_group_size", "uint ()", NO_TYPE, SCALAR, OP_SUB_GROUP_SIZE),
    ROW("get_max_sub_group_size", "uint ()", NO_TYPE, SCALAR, OP_SUB_GROUP_MAX_SIZE),
    ROW("get_num_sub_groups", "uint ()", NO_TYPE, SCALAR, OP_SUB_GROUP_COUNT),
    ROW("get_enqueued_num_sub_groups", "uint ()", NO_TYPE, SCALAR, OP_SUB_GROUP_ENQUEUED_COUNT),
    ROW("get_sub_group_id", "uint ()", NO_TYPE, SCALAR, OP_SUB_GROUP_ID),
    ROW("get_sub_group_local_id", "uint ()", NO_TYPE, SCALAR, OP_SUB_GROUP_LOCAL_ID),
    SUB_GROUP("barrier", "void (cl_mem_fence_flags)", NO_TYPE, OP_SUB_GROUP_BARRIER),
    SUB_GROUP("barrier", "void (cl_mem_fence_flags, memory_scope)", NO_TYPE, OP_SUB_GROUP_BARRIER, .since = 200),
    SUB_GROUP("all", "int (int)", NO_TYPE, OP_SUB_GROUP_VOTE, "all"),
    SUB_GROUP("any", "int (int)", NO_TYPE, OP_SUB_GROUP_VOTE, "any"),
    ROW("sub_group_broadcast", "T (T, uint)", NUMBERS, ANY, OP_SUB_GROUP_BROADCAST),
    SUB_GROUP_COLLECTIVE("add"),
    SUB_GROUP_COLLECTIVE("min"),
    SUB_GROUP_COLLECTIVE("max"),

    // Sets of a sub-group's work-items
    ROW("get_sub_group_eq_mask", "uint4 ()", NO_TYPE, SCALAR, OP_BALLOT_MASK, "eq"),
    ROW("get_sub_group_ge_mask", "uint4 ()", NO_TYPE, SCALAR, OP_BALLOT_MASK, "ge"),
    ROW("get_sub_group_gt_mask", "uint4 ()", NO_TYPE, SCALAR, OP_BALLOT_MASK, "gt"),
    ROW("get_sub_group_le_mask", "uint4 ()", NO_TYPE, SCALAR, OP_BALLOT_MASK, "le"),
    ROW("get_sub_group_lt_mask", "uint4 ()", NO_TYPE, SCALAR, OP_BALLOT_MASK, "lt"),
    SUB_GROUP("inverse_ballot", "int (uint4)", NO_TYPE, OP_BALLOT_COUNT, "eq"),
    SUB_GROUP("ballot_bit_extract", "int (uint4, uint)", NO_TYPE, OP_BALLOT_BIT),
    SUB_GROUP("ballot_bit_count", "uint (uint4)", NO_TYPE, OP_BALLOT_COUNT, "all"),
    SUB_GROUP("ballot_inclusive_scan", "uint (uint4)", NO_TYPE, OP_BALLOT_COUNT, "le"),
    SUB_GROUP("ballot_exclusive_scan", "uint (uint4)", NO_TYPE, OP_BALLOT_COUNT, "lt"),
    SUB_GROUP("ballot_find_lsb", "uint (uint4)", NO_TYPE, OP_BALLOT_LOWEST, "all"),
    SUB_GROUP("ballot_find_msb", "uint (uint4)", NO_TYPE, OP_BALLOT_HIGHEST, "all"),

    // What the active work-items of a sub-group do together
    SUB_GROUP("elect", "int ()", NO_TYPE, OP_ACTIVE_ELECT),
    SUB_GROUP("ballot", "uint4 (int)", NO_TYPE, OP_ACTIVE_BALLOT),
    SUB_GROUP("non_uniform_all", "int (int)", NO_TYPE, OP_ACTIVE_VOTE, "all"),
    SUB_GROUP("non_uniform_any", "int (int)", NO_TYPE, OP_ACTIVE_VOTE, "any"),
    SUB_GROUP("non_uniform_all_equal", "int (T)", NUMBERS, OP_ACTIVE_ALL_EQUAL),
    ROW("sub_group_non_uniform_broadcast", "T (T, uint)", NUMBERS, ANY, OP_ACTIVE_SHUFFLE, "idx"),
    SUB_GROUP("broadcast_first", "T (T)", NUMBERS, OP_ACTIVE_FIRST),
    SUB_GROUP("shuffle", "T (T, uint)", NUMBERS, OP_ACTIVE_SHUFFLE, "idx"),
    SUB_GROUP("shuffle_xor", "T (T, uint)", NUMBERS, OP_ACTIVE_SHUFFLE, "bfly"),
    SUB_GROUP("shuffle_up", "T (T, uint)", NUMBERS, OP_ACTIVE_SHUFFLE, "up"),
    SUB_GROUP("shuffle_down", "T (T, uint)", NUMBERS, OP_ACTIVE_SHUFFLE, "down"),
    SUB_GROUP("rotate", "T (T, int)", NUMBERS, OP_ACTIVE_ROTATE),
    SUB_GROUP("clustered_rotate", "T (T, int, uint)", NUMBERS, OP_ACTIVE_ROTATE),
    ACTIVE_COLLECTIVE("add", NUMBERS),
    ACTIVE_COLLECTIVE("mul", NUMBERS),
    ACTIVE_COLLECTIVE("min", NUMBERS),
    ACTIVE_COLLECTIVE("max", NUMBERS),
    ACTIVE_COLLECTIVE("and", INTEGERS),
    ACTIVE_COLLECTIVE("or", INTEGERS),
    ACTIVE_COLLECTIVE("xor", INTEGERS),
    ACTIVE_COLLECTIVE("logical_and", OF(INT)),
    ACTIVE_COLLECTIVE("logical_or", OF(INT)),
    ACTIVE_COLLECTIVE("logical_xor", OF(INT)),

    // The atomics of 1.2
    ATOMIC("add", ", T", "base", OP_ATOMIC_UPDATE, "add"),
    ATOMIC("sub", ", T", "base", OP_ATOMIC_UPDATE, "sub"),
    ATOMIC("inc", "", "base", OP_ATOMIC_UPDATE, "add"),
    ATOMIC("dec", "", "base", OP_ATOMIC_UPDATE, "sub"),
    ATOMIC("xchg", ", T", "base", OP_ATOMIC_UPDATE, "exch"),
    ROW("atomic_xchg", "T (global|local volatile T*, T)", FLOAT, SCALAR, OP_ATOMIC_UPDATE, "exch"),
    ATOMIC("cmpxchg", ", T, T", "base", OP_ATOMIC_COMPARE_SWAP),
    ATOMIC("min", ", T", "extended", OP_ATOMIC_UPDATE, "min"),
    ATOMIC("max", ", T", "extended", OP_ATOMIC_UPDATE, "max"),
    ATOMIC("and", ", T", "extended", OP_ATOMIC_UPDATE, "and"),
    ATOMIC("or", ", T", "extended", OP_ATOMIC_UPDATE, "or"),
    ATOMIC("xor", ", T", "extended", OP_ATOMIC_UPDATE, "xor"),

    // The atomics of C11
    ROW("atomic_init", "void (" OBJECT ", T)", ATOMICS, SCALAR, OP_ATOMIC_INIT, .since = 200),
    ORDERED("load", "T (" OBJECT, ORDER, ATOMICS, OP_ORDERED_LOAD),
    ORDERED("store", "void (" OBJECT ", T", ORDER, ATOMICS, OP_ORDERED_STORE),
    ORDERED("exchange", "T (" OBJECT ", T", ORDER, ATOMICS, OP_ORDERED_UPDATE, "exch"),
    ORDERED("flag_test_and_set", "bool (" OBJECT, ORDER, OF(INT), OP_ORDERED_UPDATE, "exch"),
    ORDERED("flag_clear", "void (" OBJECT, ORDER, OF(INT), OP_ORDERED_STORE),
    COMPARE_EXCHANGE("compare_exchange_strong"),
    COMPARE_EXCHANGE("compare_exchange_weak"),
    FETCH("add"),
    FETCH("sub"),
    FETCH("and"),
    FETCH("or"),
    FETCH("xor"),
    FETCH("min"),
    FETCH("max"),
    ORDERED("fetch_add", "T (" OBJECT ", ptrdiff_t", ORDER, OF(ULONG), OP_ORDERED_UPDATE, "add"),
    ORDERED("fetch_sub", "T (" OBJECT ", ptrdiff_t", ORDER, OF(ULONG), OP_ORDERED_UPDATE, "sub"),
    FETCH_MIXED("and"),
    FETCH_MIXED("or"),
    FETCH_MIXED("xor"),
    FETCH_MIXED("min"),

    // Images
    TEXELS("f", "float4", SAMPLED_IMAGES, COLOR_IMAGES),
    TEXELS("f", "float", DEPTH_IMAGES, DEPTH_IMAGES),
    TEXELS("h", "half4", SAMPLED_IMAGES, COLOR_IMAGES),
    TEXELS("i", "int4", SAMPLED_IMAGES, COLOR_IMAGES),
    TEXELS("ui", "uint4", SAMPLED_IMAGES, COLOR_IMAGES),
    ROW("get_image_width", "int (" IMAGE ")", IMAGES, SCALAR, OP_IMAGE_FIELD, "width"),
    ROW("get_image_height", "int (" IMAGE ")", IMAGES_2D | OF(IMAGE_3D), SCALAR, OP_IMAGE_FIELD, "height"),
    ROW("get_image_depth", "int (" IMAGE ")", OF(IMAGE_3D), SCALAR, OP_IMAGE_FIELD, "depth"),
    ROW("get_image_array_size", "size_t (" IMAGE ")", IMAGE_ARRAYS, SCALAR, OP_IMAGE_FIELD, "depth"),
    ROW("get_image_channel_data_type", "int (" IMAGE ")", IMAGES, SCALAR, OP_IMAGE_FIELD, "channel_type"),
    ROW("get_image_channel_order", "int (" IMAGE ")", IMAGES, SCALAR, OP_IMAGE_FIELD, "channel_order"),
    ROW("get_image_dim", "int2 (" IMAGE ")", IMAGES_2D, SCALAR, OP_IMAGE_DIMENSIONS),
    ROW("get_image_dim", "int4 (" IMAGE ")", OF(IMAGE_3D), SCALAR, OP_IMAGE_DIMENSIONS),
};
// clang-format on

const size_t opencl_row_count = ARRAY_LENGTH(opencl_rows);
