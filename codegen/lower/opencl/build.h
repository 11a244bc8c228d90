// A call of a builtin as its family sees it, and arithmetic that reads as such. Each operation here works on
// scalars and on vectors, and where it makes sense on both integers and floating-point numbers.
#pragma once

#include "codegen/lower/opencl/opencl.h"

enum { MOST_ARGUMENTS = 6, MOST_LANES = 16 };

typedef struct BuiltinCall {
    Codegen *g;
    const OpenclOverload *overload;
    OpenclOperation operation;
    const char *detail;
    LLVMTypeRef result;
    Type *const *types; // of the parameters
    LLVMValueRef arguments[MOST_ARGUMENTS];
    unsigned count;
    bool is_signed; // the first argument's elements, or what it points to
} BuiltinCall;

typedef LLVMValueRef FamilyEmitter(BuiltinCall *call);
FamilyEmitter opencl_emit_math, opencl_emit_geometric, opencl_emit_integer, opencl_emit_relational,
    opencl_emit_conversion, opencl_emit_work_item, opencl_emit_work_group, opencl_emit_sub_group,
    opencl_emit_ballot, opencl_emit_non_uniform, opencl_emit_atomic, opencl_emit_image;

// ---- Shapes ----

static inline const Type *element_of(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->base : type;
}
bool is_vector_type(LLVMTypeRef type);
LLVMTypeRef lane_type(LLVMTypeRef type);
unsigned lane_count(LLVMTypeRef type);
unsigned lane_bits(LLVMTypeRef type);
bool has_floating_lanes(LLVMTypeRef type);
LLVMTypeRef shaped_like(LLVMTypeRef shape, LLVMTypeRef lane);
LLVMValueRef lane_get(Codegen *g, LLVMValueRef value, unsigned index);
LLVMValueRef lane_set(Codegen *g, LLVMValueRef value, unsigned index, LLVMValueRef lane);
LLVMValueRef spread(Codegen *g, LLVMValueRef value, LLVMTypeRef shape);    // a vector stays as it is
void spread_arguments(BuiltinCall *call);                                  // to the result's shape
LLVMValueRef bits_of(Codegen *g, LLVMValueRef value);                      // as integers of the same shape
LLVMValueRef with_lanes(Codegen *g, LLVMValueRef value, LLVMTypeRef lane); // floating ones of another size
LLVMValueRef without_half(Codegen *g, LLVMValueRef value);                 // halves become floats

// ---- Constants of another value's type ----

LLVMValueRef real_like(LLVMValueRef value, double number);
LLVMValueRef integer_like(LLVMValueRef value, int64_t number);
int fraction_bits(LLVMTypeRef type);

// ---- Arithmetic ----

LLVMValueRef build_add(Codegen *g, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef build_subtract(Codegen *g, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef build_multiply(Codegen *g, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef build_min(Codegen *g, LLVMValueRef left, LLVMValueRef right, bool is_signed);
LLVMValueRef build_max(Codegen *g, LLVMValueRef left, LLVMValueRef right, bool is_signed);
// Rounds toward zero and saturates; NaN gives 0.
LLVMValueRef build_saturated(Codegen *g, LLVMValueRef real, LLVMTypeRef type, bool is_signed);
// An intrinsic that is overloaded on the type of its first argument.
LLVMValueRef build_intrinsic(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count);

static inline LLVMValueRef build_divide(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    return ir_with_float_flags(g, LLVMBuildFDiv(g->builder, left, right, ""));
}
static inline LLVMValueRef build_and(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    return LLVMBuildAnd(g->builder, left, right, "");
}
static inline LLVMValueRef build_or(Codegen *g, LLVMValueRef left, LLVMValueRef right) {
    return LLVMBuildOr(g->builder, left, right, "");
}
static inline LLVMValueRef build_select(Codegen *g, LLVMValueRef test, LLVMValueRef yes, LLVMValueRef no) {
    return LLVMBuildSelect(g->builder, test, yes, no, "");
}
static inline LLVMValueRef build_magnitude(Codegen *g, LLVMValueRef real) {
    return build_intrinsic(g, "llvm.fabs", VALUES(real));
}
static inline LLVMValueRef build_floor(Codegen *g, LLVMValueRef real) {
    return build_intrinsic(g, "llvm.floor", VALUES(real));
}
static inline LLVMValueRef build_copy_sign(Codegen *g, LLVMValueRef magnitude, LLVMValueRef sign) {
    return build_intrinsic(g, "llvm.copysign", VALUES(magnitude, sign));
}

// ---- Tests ----

static inline LLVMValueRef real_is(Codegen *g, LLVMValueRef real, LLVMRealPredicate relation, double number) {
    return LLVMBuildFCmp(g->builder, relation, real, real_like(real, number), "");
}
static inline LLVMValueRef integer_is(Codegen *g, LLVMValueRef integer, LLVMIntPredicate relation,
                                      int64_t number) {
    return LLVMBuildICmp(g->builder, relation, integer, integer_like(integer, number), "");
}
static inline LLVMValueRef is_nan(Codegen *g, LLVMValueRef real) { return real_is(g, real, LLVMRealUNO, 0); }
static inline LLVMValueRef is_infinite(Codegen *g, LLVMValueRef real) {
    return real_is(g, build_magnitude(g, real), LLVMRealOEQ, __builtin_inf());
}
static inline LLVMValueRef has_sign_bit(Codegen *g, LLVMValueRef value) {
    return integer_is(g, bits_of(g, value), LLVMIntSLT, 0);
}

// ---- Control ----

// `for (counter = first; counter < limit; counter = next)`, on unsigned integers.
typedef struct SteppedLoop {
    LLVMValueRef counter;
    LLVMBasicBlockRef done;
} SteppedLoop;

SteppedLoop stepped_loop_begin(Codegen *g, LLVMValueRef first, LLVMValueRef limit);
void stepped_loop_end(Codegen *g, SteppedLoop loop, LLVMValueRef next);

// ---- library.c ----

// The C function of this name for a float or a double, or one that OpenCL defines in its own way. What it
// would store through a last, pointer argument goes to `second_result`.
LLVMValueRef opencl_call_library(Codegen *g, const char *name, LLVMValueRef *arguments, unsigned count,
                                 LLVMValueRef *second_result);

// ---- work_item.c ----

LLVMValueRef opencl_local_linear_id(Codegen *g, const LLVMValueRef ids[3]); // i32; the thread's own if null
LLVMValueRef opencl_group_size(Codegen *g);                                 // i32
LLVMValueRef opencl_enqueued_group_size(Codegen *g);                        // i32

// ---- atomic.c ----

// A barrier orders memory for its work-group. This does the rest of what a wider scope asks.
void opencl_fence_beyond_group(Codegen *g, LLVMValueRef scope);

// ---- combine.c: the operation of a reduction or a scan, which the call's `detail` names ----

LLVMValueRef combination_operand(const BuiltinCall *call); // the first argument, as 0 or 1 for a logical one
LLVMValueRef combination_of(const BuiltinCall *call, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef combination_identity(const BuiltinCall *call);

// ---- sub_group.c ----

typedef struct SubGroup {
    Codegen *g;
    unsigned width;
    LLVMValueRef lane, first_lane; // in the warp
    LLVMValueRef id;               // of the work-item in the sub-group
    LLVMValueRef lanes;            // those of the warp that take part
} SubGroup;

SubGroup sub_group_of(Codegen *g);
LLVMValueRef sub_group_shuffle(const SubGroup *group, unsigned variant, LLVMValueRef value,
                               LLVMValueRef operand);
LLVMValueRef sub_group_vote(const SubGroup *group, const char *variant, LLVMValueRef choice);

// ---- ballot.c: sets of lanes, as the bits of a word ----

LLVMValueRef lanes_below(Codegen *g, LLVMValueRef end); // which may be 32
LLVMValueRef lowest_lane(Codegen *g, LLVMValueRef lanes);
LLVMValueRef highest_lane(Codegen *g, LLVMValueRef lanes); // -1 if there is none
LLVMValueRef ballot_vector(const BuiltinCall *call, LLVMValueRef lanes);
