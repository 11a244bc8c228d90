// What the tree says of a call of one of OpenCL's builtin functions.
#pragma once

#include "sema/tree/nodes.h"
#include "sema/tree/opencl_types.h"

// How codegen/lower/opencl/ computes a builtin. Each family has a file there, and lies between its markers.
typedef enum OpenclOperation {
    // math.c
    OP_LIBRARY,   // the scalar function `detail` of library.c, on each element
    OP_NATIVE,    // the same, but the GPU has an approximate instruction for it
    OP_INTRINSIC, // the LLVM intrinsic `detail`; a `?` in it stands for `s` or `u`, by the elements' sign
    OP_DIVIDE,
    OP_RECIPROCAL,
    OP_FRACT,
    OP_NAN,
    OP_NEXT_AFTER,
    OP_MIN,
    OP_MAX,
    OP_CLAMP,
    OP_DEGREES,
    OP_RADIANS,
    OP_MIX,
    OP_STEP,
    OP_SMOOTH_STEP,
    OP_SIGN,
    // geometric.c
    OP_CROSS,
    OP_DOT,
    OP_LENGTH, // with two arguments, of their difference
    OP_FAST_LENGTH,
    OP_NORMALIZE,
    OP_FAST_NORMALIZE,
    // integer.c
    OP_ABS,
    OP_ABS_DIFFERENCE,
    OP_HALVING_ADD,
    OP_ROUNDED_HALVING_ADD,
    OP_COUNT_ZEROS,   // by the intrinsic `detail`
    OP_MULTIPLY_HIGH, // this and the next add a third argument, if there is one
    OP_MULTIPLY_24,
    OP_MAD_SATURATED,
    OP_ROTATE,
    OP_UPSAMPLE,
    OP_INTEGER_DOT, // `detail` has the signs of the factors; a third argument is added with saturation
    // relational.c
    OP_COMPARE, // by LLVM's predicate `detail`; a lone argument is compared with itself
    OP_IS_FINITE,
    OP_IS_INFINITE,
    OP_IS_NORMAL,
    OP_SIGN_BIT,
    OP_ANY,
    OP_ALL,
    OP_BIT_SELECT,
    OP_SELECT,
    OP_SHUFFLE,
    // convert.c
    OP_CONVERT,
    OP_LOAD,
    OP_LOAD_ALIGNED,
    OP_STORE,
    OP_STORE_ALIGNED,
    // work_item.c
    OP_WORK_DIMENSIONS,
    OP_GLOBAL_SIZE,
    OP_GLOBAL_ID,
    OP_LOCAL_SIZE,
    OP_ENQUEUED_LOCAL_SIZE,
    OP_LOCAL_ID,
    OP_GROUP_COUNT,
    OP_GROUP_ID,
    OP_GLOBAL_OFFSET,
    OP_GLOBAL_LINEAR_ID,
    OP_LOCAL_LINEAR_ID,
    // work_group.c
    OP_BARRIER,
    OP_ASYNC_COPY,
    OP_PREFETCH,
    OP_GROUP_BROADCAST, // from here to the family's end, sema adds the address of scratch space as an
                        // argument
    OP_GROUP_REDUCE,    // `detail` is a row of combine.c, as in every reduction and scan
    OP_GROUP_SCAN_INCLUSIVE,
    OP_GROUP_SCAN_EXCLUSIVE,
    // sub_group.c
    OP_SUB_GROUP_SIZE,
    OP_SUB_GROUP_MAX_SIZE,
    OP_SUB_GROUP_COUNT,
    OP_SUB_GROUP_ENQUEUED_COUNT,
    OP_SUB_GROUP_ID,
    OP_SUB_GROUP_LOCAL_ID,
    OP_SUB_GROUP_BARRIER,
    OP_SUB_GROUP_VOTE, // `detail` is the device operation's variant, as for the other votes and the shuffles
    OP_SUB_GROUP_BROADCAST,
    OP_SUB_GROUP_REDUCE,
    OP_SUB_GROUP_INCLUSIVE,
    OP_SUB_GROUP_EXCLUSIVE,
    // ballot.c; `detail` says which work-items count: all, or those that compare so with this one
    OP_BALLOT_MASK,
    OP_BALLOT_BIT,
    OP_BALLOT_COUNT,
    OP_BALLOT_LOWEST,
    OP_BALLOT_HIGHEST,
    // non_uniform.c
    OP_ACTIVE_ELECT,
    OP_ACTIVE_BALLOT,
    OP_ACTIVE_VOTE,
    OP_ACTIVE_ALL_EQUAL,
    OP_ACTIVE_FIRST,
    OP_ACTIVE_SHUFFLE,
    OP_ACTIVE_ROTATE, // this and the next keep within clusters, if a last argument gives their size
    OP_ACTIVE_REDUCE,
    OP_ACTIVE_INCLUSIVE,
    OP_ACTIVE_EXCLUSIVE,
    // atomic.c
    OP_FENCE,
    OP_GET_FENCE,
    OP_TO_SPACE,      // to_global, to_local and to_private, which have no row in the table
    OP_ATOMIC_UPDATE, // relaxed; `detail` names the update, whose operand is 1 if none is given
    OP_ATOMIC_COMPARE_SWAP,
    OP_ATOMIC_INIT,
    OP_ORDERED_UPDATE, // from here on, sequentially consistent unless the arguments say otherwise
    OP_ORDERED_LOAD,
    OP_ORDERED_STORE,
    OP_ORDERED_COMPARE_EXCHANGE,
    // image.c
    OP_READ_IMAGE,
    OP_WRITE_IMAGE,
    OP_IMAGE_FIELD, // `detail` names a field of MiniccImageDescriptor
    OP_IMAGE_DIMENSIONS,
} OpenclOperation;

// sema/opencl/builtin_table.c explains the notation.
typedef struct OpenclRow {
    const char *name;
    const char *signature;
    uint32_t elements; // a bit for each OpenclElement
    uint32_t widths;   // a bit for each width
    OpenclOperation operation;
    const char *detail;
    int since;             // the first version that has it, or 0
    const char *extension; // the macro that must be defined, or null
} OpenclRow;

typedef enum Rounding {
    ROUND_DEFAULT,
    ROUND_TO_EVEN,
    ROUND_TO_ZERO,
    ROUND_UP,
    ROUND_DOWN,
    ROUNDING_COUNT
} Rounding;

typedef struct OpenclOverload {
    const OpenclRow *row;
    Identifier *name;
    Type *type; // of a function
    Rounding rounding;
    bool saturates;
} OpenclOverload;

// What the `decl` of an EXPR_BUILTIN points to when its `builtin` is BUILTIN_OPENCL.
typedef struct OpenclCallee {
    Decl decl;
    OpenclOverload overload;
} OpenclCallee;

static inline const OpenclOverload *opencl_called_overload(const Expr *call) {
    return &((const OpenclCallee *)call->decl)->overload;
}

// A sub-group is a warp, or a part of one if its kernel asks for that.
static inline unsigned opencl_sub_group_size(const Decl *function) {
    return function->values && function->values->sub_group_size ? function->values->sub_group_size
                                                                : GPU_WARP_SIZE;
}

enum { MAXIMUM_WORK_GROUP_SIZE = 1024 };
