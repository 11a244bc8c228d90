// The operations of reductions and scans, for work-groups and sub-groups.
#include "codegen/lower/opencl/build.h"

#include <math.h>
#include <string.h>

#define LOGICAL "logical_"

static bool is_named(const BuiltinCall *call, const char *name) {
    const char *bitwise = after_prefix(call->detail, LOGICAL);
    return strcmp(bitwise ? bitwise : call->detail, name) == 0;
}

LLVMValueRef combination_operand(const BuiltinCall *call) {
    Codegen *g = call->g;
    if (!after_prefix(call->detail, LOGICAL)) return call->arguments[0];
    return LLVMBuildZExt(g->builder, integer_is(g, call->arguments[0], LLVMIntNE, 0), g->i32, "");
}

LLVMValueRef combination_of(const BuiltinCall *call, LLVMValueRef left, LLVMValueRef right) {
    Codegen *g = call->g;
    if (is_named(call, "add")) return build_add(g, left, right);
    if (is_named(call, "mul")) return build_multiply(g, left, right);
    if (is_named(call, "and")) return build_and(g, left, right);
    if (is_named(call, "or")) return build_or(g, left, right);
    if (is_named(call, "xor")) return LLVMBuildXor(g->builder, left, right, "");
    return (is_named(call, "min") ? build_min : build_max)(g, left, right, call->is_signed);
}

LLVMValueRef combination_identity(const BuiltinCall *call) {
    LLVMValueRef zero = LLVMConstNull(call->result);
    bool is_real = has_floating_lanes(call->result), takes_least = is_named(call, "min");
    if (is_named(call, "mul")) return is_real ? real_like(zero, 1) : integer_like(zero, 1);
    if (is_named(call, "and")) return integer_like(zero, after_prefix(call->detail, LOGICAL) ? 1 : -1);
    if (!takes_least && !is_named(call, "max")) return zero;
    if (is_real) return real_like(zero, takes_least ? INFINITY : -INFINITY);
    uint64_t highest = UINT64_MAX >> (64 - lane_bits(call->result) + call->is_signed);
    return integer_like(zero, (int64_t)(takes_least ? highest : ~highest));
}
