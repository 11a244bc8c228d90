// Floating-point arithmetic, conversions and integer operations.
#include "codegen/target/nvptx/operations/operations.h"

static const char *flushing(const DeviceOperation *operation) {
    return operation->modes & MODE_FLUSHES ? ".ftz" : "";
}

// Under -ftz the back end flushes whatever it has taken for an instruction of its own, but these formats keep
// their subnormals. So then they are kept from its sight.
static LLVMValueRef narrow(const OperationCall *call) {
    Codegen *g = call->g;
    const char *name = operation_rows[call->operation->code].name, *format = call->operation->format->name;
    bool rounds = call->operation->code == DEVICE_MULTIPLY_ADD;
    const char *instruction = arena_format(g->arena, "%s%s.%s", name, rounds ? ".rn" : "", format);
    if (g->options->flush_denormals)
        return gpu_instruction(g, instruction, call->result, call->operands, call->count);
    return gpu_call_intrinsic(call, rounds ? instruction : arena_format(g->arena, "f%s", instruction),
                              call->operands, call->count);
}

// ptxas may fuse an instruction that names no rounding.
static LLVMValueRef fusable(const OperationCall *call) {
    const char *instruction =
        arena_format(call->g->arena, "%s%s.%s", operation_rows[call->operation->code].name,
                     call->g->options->fuse_multiply_add ? "" : ".rn", call->operation->format->name);
    return gpu_instruction(call->g, instruction, call->result, call->operands, call->count);
}

static LLVMValueRef rounded(const OperationCall *call) {
    const DeviceOperation *operation = call->operation;
    if (operation->modes & MODE_MAY_FUSE) return fusable(call);
    if (operation->format->width == 16) return narrow(call);
    const char *name =
        arena_format(call->g->arena, "%s.%s%s.%s", call->detail, operation_rounding_name(operation),
                     flushing(operation), gpu_format_name(operation->format));
    return gpu_call_intrinsic(call, name, call->operands, call->count);
}

// LLVM has only the sum, and to negate would change a NaN.
static LLVMValueRef subtract(const OperationCall *call) {
    const DeviceOperation *operation = call->operation;
    if (operation->modes & MODE_MAY_FUSE) return fusable(call);
    const char *instruction = arena_format(call->g->arena, "sub.%s%s.%s", operation_rounding_name(operation),
                                           flushing(operation), operation->format->name);
    return gpu_instruction(call->g, instruction, call->result, call->operands, call->count);
}

static LLVMValueRef power_of_two(const OperationCall *call) {
    const char *name = arena_format(call->g->arena, "llvm.nvvm.ex2.approx%s", flushing(call->operation));
    return ir_intrinsic_on(call->g, name, call->operands, 1);
}

static LLVMValueRef approximate_tanh(const OperationCall *call) {
    LLVMValueRef result = ir_intrinsic_on(call->g, "llvm.tanh", call->operands, 1);
    LLVMSetFastMathFlags(result, LLVMFastMathApproxFunc);
    return result;
}

// It is exact, unless -ftz would flush it.
static LLVMValueRef widen(const OperationCall *call) {
    Codegen *g = call->g;
    const Format *to = call->operation->format, *from = call->operation->source;
    if (g->options->flush_denormals)
        return gpu_instruction(g, arena_format(g->arena, "cvt.%s.%s", to->name, from->name), call->result,
                               call->operands, 1);
    LLVMValueRef value = call->operands[0];
    if (from->width == 16) value = LLVMBuildBitCast(g->builder, value, LLVMHalfTypeInContext(g->context), "");
    return LLVMBuildFPExt(g->builder, value, call->result, "");
}

// Not `fptrunc`, which would let LLVM compute in the narrow format, and there fuse across this rounding.
static LLVMValueRef shorten(const OperationCall *call) {
    Codegen *g = call->g;
    const Format *to = call->operation->format;
    if (call->operation->source->width == 32)
        return gpu_call_intrinsic(call, to == format_named("f16") ? "f2h.rn" : "f2bf16.rn", call->operands,
                                  1);
    return gpu_instruction(g, arena_format(g->arena, "cvt.rn.%s.f64", to->name), call->result, call->operands,
                           1);
}

static LLVMValueRef convert(const OperationCall *call) {
    const DeviceOperation *operation = call->operation;
    const Format *to = operation->format, *from = operation->source;
    Arena *arena = call->g->arena;
    if (to->kind == 'f' && from->kind == 'f' && to->width > from->width) return widen(call);
    if (to->width == 16) return shorten(call);
    const char *name = operation->modes & MODE_SATURATES
                           ? arena_format(arena, "saturate%s.f", flushing(operation))
                           : arena_format(arena, "%s2%s.%s%s", gpu_format_name(from), gpu_format_name(to),
                                          operation_rounding_name(operation), flushing(operation));
    return gpu_call_intrinsic(call, name, call->operands, 1);
}

static LLVMValueRef dot_product(const OperationCall *call) {
    const DeviceOperation *operation = call->operation;
    LLVMValueRef *operands = call->operands;
    const char *name = arena_format(call->g->arena, "%s.%c.%c", call->detail, operation->format->kind,
                                    operation->source->kind);
    if (operation->code == DEVICE_DOT_PRODUCT_4) return gpu_call_intrinsic(call, name, operands, 3);
    LLVMValueRef is_high = LLVMConstInt(call->g->i1, operation->variant == HIGH_HALF, false);
    return gpu_call_intrinsic(call, name, VALUES(operands[0], operands[1], is_high, operands[2]));
}

static LLVMValueRef funnel_shift(const OperationCall *call) {
    const char *name = arena_format(call->g->arena, "llvm.nvvm.%s", gpu_intrinsic_name(call));
    return ir_intrinsic_on(call->g, name, VALUES(call->operands[1], call->operands[0], call->operands[2]));
}

// A magnitude or a negation comes only from inline PTX, which reaches the GPU as it is.
const Lowering gpu_arithmetic_lowerings[] = {
    {DEVICE_ADD, rounded, "add"},
    {DEVICE_SUBTRACT, subtract, NULL},
    {DEVICE_MULTIPLY, rounded, "mul"},
    {DEVICE_DIVIDE, rounded, "div"},
    {DEVICE_MULTIPLY_ADD, rounded, "fma"},
    {DEVICE_SQUARE_ROOT, rounded, "sqrt"},
    {DEVICE_RECIPROCAL, rounded, "rcp"},
    {DEVICE_RECIPROCAL_ROOT, rounded, "rsqrt"},
    {DEVICE_SINE, rounded, "sin"},
    {DEVICE_COSINE, rounded, "cos"},
    {DEVICE_LOGARITHM, rounded, "lg2"},
    {DEVICE_POWER_OF_TWO, power_of_two, NULL},
    {DEVICE_TANH, approximate_tanh, NULL},
    {DEVICE_MINIMUM, narrow, NULL},
    {DEVICE_MAXIMUM, narrow, NULL},
    {DEVICE_CONVERT, convert, NULL},
    {DEVICE_MULTIPLY_HIGH, gpu_as_intrinsic, "mulhi.#"},
    {DEVICE_MULTIPLY_24, gpu_as_intrinsic, "mul24.#"},
    {DEVICE_ADD_DISTANCE, gpu_as_intrinsic, "sad.#"},
    {DEVICE_DOT_PRODUCT_4, dot_product, "idp4a"},
    {DEVICE_DOT_PRODUCT_2, dot_product, "idp2a"},
    {DEVICE_FUNNEL_SHIFT, funnel_shift, "fsh*.clamp"},
    {DEVICE_PERMUTE, gpu_as_intrinsic, "prmt"},
    {DEVICE_FIND_NTH_SET, gpu_as_intrinsic, "fns"},
    {0},
};
