// Typed device operations. In the IR each is a call of a declared function, until its target lowers it. They
// come from the headers' symbols, from OpenCL's builtins, and on the CPU from inline PTX.
#pragma once

#include "codegen/lower/lower.h"

typedef enum OperationCode {
#define OPERATION(code, ...) DEVICE_##code,
#include "codegen/lower/operation/operations.def"
#undef OPERATION
} OperationCode;

typedef enum Effects {
    PURE = 0,
    ACCESSES = 1,     // reads or writes memory
    CONVERGENT = 2,   // involves other threads, so it can't move into or out of a branch
    SYNCHRONIZES = 4, // lets a thread see what others have written
    ORDERS_MEMORY = ACCESSES | SYNCHRONIZES,
    SHARES = ACCESSES | CONVERGENT,
    WAITS = ACCESSES | CONVERGENT | SYNCHRONIZES,
} Effects;

typedef enum Modifiers { ROUNDS = 1, ORDERS } Modifiers; // a RoundingMode and Modes; an Ordering

typedef struct OperationRow {
    const char *name, *signature;
    const char *const *variants; // their names, which end with null
    Modifiers modifiers;
    Effects effects;
    int first_architecture;
} OperationRow;

extern const OperationRow operation_rows[];

typedef struct Format {
    const char *name;
    char kind;      // 'b' bits, 'u' unsigned, 's' signed, 'f' floating or 'p' predicate
    unsigned width; // of one lane, in bits
    unsigned lanes;
    unsigned exponent_bits;
} Format;

const Format *format_named(const char *name); // or null
const Format *format_of_lane(const Format *format);
LLVMTypeRef format_type(Codegen *g, const Format *format);

typedef enum RoundingMode { TO_NEAREST, TOWARDS_ZERO, UPWARDS, DOWNWARDS } RoundingMode;

typedef enum Mode {
    MODE_FLUSHES = 1,      // subnormals count as zeros
    MODE_SATURATES = 2,    // to [0, 1], or to an integer's range
    MODE_RECTIFIES = 4,    // negative results become zero
    MODE_APPROXIMATES = 8, // in place of a rounding
    MODE_KEEPS_NAN = 16,   // of a minimum or a maximum
    MODE_MAY_FUSE = 32,    // a narrow sum or product, with its neighbour
    MODE_WHOLE = 64,       // the rounding is to a whole number
} Mode;

typedef struct DeviceOperation {
    OperationCode code;
    unsigned variant;
    const Format *format, *source, *addend; // as many as it has
    RoundingMode rounding;
    unsigned modes;
    Ordering ordering;
} DeviceOperation;

// ---- Variants, in the order of their names in table.c. Those of `updates` are the AtomicUpdates. ----

typedef enum SpecialRegister {
    REGISTER_THREAD_INDEX = 0, // these four add an axis
    REGISTER_BLOCK_INDEX = 3,
    REGISTER_BLOCK_SIZE = 6,
    REGISTER_GRID_SIZE = 9,
    REGISTER_MULTIPROCESSOR = 12,
    REGISTER_DYNAMIC_SHARED_SIZE,
    REGISTER_LANE,
    REGISTER_WARP,
    REGISTER_CLUSTER_INDEX = 16, // and so do these four
    REGISTER_CLUSTER_COUNT = 19,
    REGISTER_INDEX_IN_CLUSTER = 22,
    REGISTER_CLUSTER_SIZE = 25,
    REGISTER_RANK_IN_CLUSTER = 28,
    REGISTER_BLOCKS_IN_CLUSTER,
    REGISTER_IS_EXPLICIT_CLUSTER,
} SpecialRegister;

enum { BARRIER_ARRIVES, BARRIER_WAITS };
enum { CLUSTER_ARRIVES, CLUSTER_ARRIVES_RELAXED, CLUSTER_WAITS };
enum { TALLY_COUNT, TALLY_ALL, TALLY_ANY };
enum { SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_BUTTERFLY, SHUFFLE_INDEX };
enum { VOTE_BALLOT, VOTE_ALL, VOTE_ANY, VOTE_UNIFORM };
enum { IN_GLOBAL, IN_SHARED, IN_LOCAL, IN_CONSTANT };
enum { HINT_READ_ONLY, HINT_SECOND_LEVEL, HINT_VOLATILE }; // and others, which change no meaning
enum { LOW_HALF, HIGH_HALF };
enum { SHIFT_LEFT, SHIFT_RIGHT };
enum {
    PACKED_ADD,
    PACKED_SUBTRACT,
    PACKED_MINIMUM,
    PACKED_MAXIMUM,
    PACKED_HALF_SUM,
    PACKED_AVERAGE,
    PACKED_DISTANCE,
    PACKED_TOTAL_DISTANCE,
    PACKED_MAGNITUDE,
    PACKED_NEGATE
};

// ---- Operands ----

// The words of a MiniccSlice, of which the first three are the offsets; then those of a MiniccWholeRange.
enum RangeField {
    RANGE_DIMENSIONS = 3,
    RANGE_FIRST_GROUP = 4,
    RANGE_GROUP_COUNT = 6,
    RANGE_SLICE_END = 8,
    WHOLE_SIZE = RANGE_SLICE_END,
    WHOLE_OFFSET = 11,
    WHOLE_GROUP_SIZE = 14,
    WHOLE_GROUP_COUNT = 17,
    WHOLE_FIRST_GROUP = 20,
    WHOLE_END = 23
};

// The texel lies in memory as four words. An index is a layer, or a place in linear memory.
enum TexelOperand {
    TEXEL_WORDS,
    TEXEL_HANDLE,
    TEXEL_X,
    TEXEL_Y,
    TEXEL_Z,
    TEXEL_INDEX,
    TEXEL_GEOMETRY,
    TEXTURE_KIND,   // 'f', 's' or 'u'
    TEXTURE_DETAIL, // points to a level, or to two gradients of three floats
    TEXTURE_HAS_GRADIENTS,
    SURFACE_SIZE = TEXTURE_KIND,
    SURFACE_WRITES,
    SURFACE_MODE,
};

typedef enum MatrixRole { MATRIX_A, MATRIX_B, MATRIX_ACCUMULATOR } MatrixRole;
enum { MATRIX_FRAGMENT = 3, MATRIX_MEMORY, MATRIX_STRIDE, MATRIX_ROLE, MATRIX_BY_ROWS };
enum {
    PRODUCT_D = 3,
    PRODUCT_A,
    PRODUCT_B,
    PRODUCT_C,
    PRODUCT_A_BY_ROWS,
    PRODUCT_B_BY_ROWS,
    PRODUCT_SATURATES
};

// ---- table.c: the words for all of these, which are PTX's where it has one ----

int operation_find_variant(OperationCode code, const char *word); // or -1
const char *operation_variant_name(const DeviceOperation *operation);
const char *operation_rounding_name(const DeviceOperation *operation);
// False if the word is no modifier of this operation.
bool operation_take_modifier(DeviceOperation *operation, const char *word);
LLVMTypeRef operation_type(Codegen *g, const DeviceOperation *operation); // null if it lacks a format
// Reads `NAME.VARIANT.MODIFIER.FORMAT`, as far as it has those. `optional_ftz` leaves flushing to -ftz.
bool operation_from_symbol(Codegen *g, const char *symbol, DeviceOperation *operation);

// ---- calls.c ----

// Each operand has the size that the signature asks for.
LLVMValueRef operation_call(Codegen *g, DeviceOperation operation, LLVMValueRef *operands, unsigned count);
LLVMValueRef operation_read_register(Codegen *g, unsigned special_register);
// Makes an operation of each declared function whose symbol starts with `device.`.
void operations_bind_symbols(Codegen *g);
// Null unless the instruction calls one. It mustn't be asked once a pass has deleted functions.
const DeviceOperation *operation_of(Codegen *g, LLVMValueRef instruction);

// A call as its lowering sees it. The builder stands before it.
typedef struct OperationCall {
    Codegen *g;
    const DeviceOperation *operation;
    const char *detail; // from the target's row
    LLVMValueRef *operands;
    unsigned count;
    LLVMTypeRef result;
} OperationCall;

typedef LLVMValueRef OperationLowering(const OperationCall *call); // gives null for no result

typedef struct Lowering {
    OperationCode code;
    OperationLowering *lower;
    const char *detail;
} Lowering;

// Lowers what the table lists, which ends with a null lowering. What needs a newer architecture is left.
void operations_lower(Codegen *g, const Lowering *table, int architecture);
// Reports those that were left and that the optimiser has not removed since.
void operations_report_unavailable(Codegen *g);
// Lowers it in a function of its own, where it may branch. One with a name is built once and shared, and any
// other is always inlined.
LLVMValueRef operation_outline(const OperationCall *call, const char *name, OperationLowering *lower);

static inline unsigned operation_constant(const OperationCall *call, unsigned position) {
    return (unsigned)LLVMConstIntGetZExtValue(call->operands[position]);
}

// One lane's part of a matrix.
typedef struct Fragment {
    unsigned columns, share; // the whole matrix's, and a 32nd of its elements
    unsigned elements;       // more than the share if the GPU holds each more than once
    unsigned element_size;
} Fragment;

Fragment operation_fragment(const OperationCall *call, MatrixRole role, const Format *format);
