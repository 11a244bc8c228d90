// The warp's form of each instruction that computes.
#include "codegen/target/cpu/warp/warp.h"

#include <string.h>

// Each is overloaded on the type of its first operand, and has instructions or a short expansion for vectors.
static const char *const vector_intrinsics[] = {
    "fabs",       "sqrt",       "fma",        "fmuladd",   "floor",      "ceil",     "trunc",
    "rint",       "nearbyint",  "round",      "roundeven", "minnum",     "maxnum",   "minimum",
    "maximum",    "minimumnum", "maximumnum", "copysign",  "is.fpclass", "smin",     "smax",
    "umin",       "umax",       "abs",        "ctpop",     "ctlz",       "cttz",     "bswap",
    "bitreverse", "fshl",       "fshr",       "sadd.sat",  "uadd.sat",   "ssub.sat", "usub.sat"};

// They tell LLVM about one thread.
static const char *const hints[] = {"lifetime", "assume", "experimental.noalias", "invariant", "prefetch"};

const char *find_intrinsic(LLVMValueRef call, const char *const *names, size_t count) {
    const char *name = after_prefix(ir_callee_name(call), "llvm.");
    for (size_t i = 0; name && i < count; i++) {
        const char *rest = after_prefix(name, names[i]);
        if (rest && (!*rest || *rest == '.')) return names[i];
    }
    return NULL;
}

static bool is_narrow_scalar(Codegen *g, LLVMValueRef value) {
    return !part_count(LLVMTypeOf(value)) && ir_size_of(g, LLVMTypeOf(value)) <= 8;
}

static LLVMValueRef wide_operand(const Widener *w, LLVMValueRef instruction, unsigned position) {
    return wide_of(w, LLVMGetOperand(instruction, position));
}

static LLVMValueRef widen_call(Widener *w, LLVMValueRef call) {
    Codegen *g = w->g;
    if (cpu_is_lane_number(call)) return lane_numbers(g);
    if (has_warp_function(call)) return call_warp_function(w, call);
    const char *name = find_intrinsic(call, vector_intrinsics, ARRAY_LENGTH(vector_intrinsics));
    if (!name || !is_narrow_scalar(g, LLVMGetOperand(call, 0))) return NULL;
    ValueList arguments = ir_arguments(g, call);
    list_each(argument, arguments) {
        bool is_setting = LLVMTypeOf(argument) != LLVMTypeOf(LLVMGetOperand(call, 0));
        if (!is_setting) arguments.items[argument_index] = wide_of(w, argument);
    }
    return ir_intrinsic_on(g, arena_format(g->arena, "llvm.%s", name), arguments.items, arguments.count);
}

// A lane that isn't running may divide by zero. As doubles that can't trap, and a quotient of 32-bit integers
// never rounds across a whole number.
static LLVMValueRef widen_division(const Widener *w, LLVMValueRef division, LLVMOpcode opcode) {
    Codegen *g = w->g;
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef divisor = LLVMGetOperand(division, 1);
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    bool is_safe = LLVMIsAConstantInt(divisor) && LLVMConstIntGetSExtValue(divisor) > 0;
    if (!is_safe && LLVMGetIntTypeWidth(LLVMTypeOf(division)) > 32) return NULL;
    LLVMValueRef left = wide_operand(w, division, 0), right = wide_of(w, divisor), reals[2];
    if (is_safe) return LLVMBuildBinOp(builder, opcode, left, right, "");
    for (unsigned i = 0; i < 2; i++)
        reals[i] = LLVMBuildCast(builder, is_signed ? LLVMSIToFP : LLVMUIToFP, i ? right : left,
                                 wide_type(g, LLVMDoubleTypeInContext(g->context)), "");
    LLVMValueRef quotient = LLVMBuildFDiv(builder, reals[0], reals[1], "");
    quotient = LLVMBuildCast(builder, is_signed ? LLVMFPToSI : LLVMFPToUI, quotient, LLVMTypeOf(left), "");
    if (opcode == LLVMUDiv || opcode == LLVMSDiv) return quotient;
    return LLVMBuildSub(builder, left, LLVMBuildMul(builder, quotient, right, ""), "");
}

static LLVMValueRef widen_address(const Widener *w, LLVMValueRef step) {
    unsigned count = (unsigned)LLVMGetNumOperands(step);
    LLVMValueRef *operands = arena_array(w->g->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) operands[i] = value_of(w, LLVMGetOperand(step, i));
    return LLVMBuildGEP2(w->g->builder, LLVMGetGEPSourceElementType(step), operands[0], operands + 1,
                         count - 1, "");
}

int64_t private_size(Codegen *g, LLVMValueRef array) {
    uint64_t size =
        ir_size_of(g, LLVMGetAllocatedType(array)) * LLVMConstIntGetZExtValue(LLVMGetOperand(array, 0));
    return (int64_t)aligned_up(size, LLVMGetAlignment(array));
}

static LLVMValueRef widen_private_array(Widener *w, LLVMValueRef array) {
    Codegen *g = w->g;
    unsigned align = LLVMGetAlignment(array) > LANES ? LLVMGetAlignment(array) : LANES;
    LLVMValueRef all = lasting_variable(w, (uint64_t)private_size(g, array) * LANES, align);
    map_put(g->arena, &w->private_arrays, array, all);
    return LLVMBuildGEP2(g->builder, g->i8, all, VALUES(lane_sequence(g, private_size(g, array), 1, LANES)),
                         "");
}

// Which part an instruction takes out or puts in, or -1 if that is not a simple one.
static int64_t chosen_part(LLVMValueRef instruction) {
    if (LLVMIsAExtractValueInst(instruction) || LLVMIsAInsertValueInst(instruction))
        return LLVMGetNumIndices(instruction) == 1 ? (int64_t)LLVMGetIndices(instruction)[0] : -1;
    LLVMValueRef index = LLVMGetOperand(instruction, LLVMGetNumOperands(instruction) - 1);
    bool is_known = LLVMIsAConstantInt(index) &&
                    LLVMConstIntGetZExtValue(index) < part_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    return is_known ? (int64_t)LLVMConstIntGetZExtValue(index) : -1;
}

static LLVMValueRef widen_scalar(Widener *w, LLVMValueRef instruction, LLVMOpcode opcode) {
    Codegen *g = w->g;
    LLVMBuilderRef builder = g->builder;
    if (!is_narrow_scalar(g, instruction) || !is_narrow_scalar(g, LLVMGetOperand(instruction, 0)))
        return NULL;
    if (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem)
        return widen_division(w, instruction, opcode);
    if (opcode == LLVMGetElementPtr) return widen_address(w, instruction);
    LLVMValueRef first = wide_operand(w, instruction, 0);
    if (LLVMIsACastInst(instruction))
        return LLVMBuildCast(builder, opcode, first, wide_type(g, LLVMTypeOf(instruction)), "");
    switch (opcode) {
    case LLVMFRem: return NULL;
    case LLVMFDiv:
        if (cpu_is_reciprocal_root(instruction))
            return widen_reciprocal_root(g, wide_operand(w, LLVMGetOperand(instruction, 1), 0));
        return LLVMBuildFDiv(builder, first, wide_operand(w, instruction, 1), "");
    case LLVMFNeg: return LLVMBuildFNeg(builder, first, "");
    case LLVMICmp:
        return LLVMBuildICmp(builder, LLVMGetICmpPredicate(instruction), first,
                             wide_operand(w, instruction, 1), "");
    case LLVMFCmp:
        return LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(instruction), first,
                             wide_operand(w, instruction, 1), "");
    default:
        return LLVMIsABinaryOperator(instruction)
                   ? LLVMBuildBinOp(builder, opcode, first, wide_operand(w, instruction, 1), "")
                   : NULL;
    }
}

// Null if it has no vector form.
static LLVMValueRef widen_as_vector(Widener *w, LLVMValueRef instruction) {
    Codegen *g = w->g;
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    switch (opcode) {
    case LLVMAlloca: return widen_private_array(w, instruction);
    case LLVMCall: return widen_call(w, instruction);
    case LLVMFreeze: return LLVMBuildFreeze(g->builder, wide_operand(w, instruction, 0), "");
    case LLVMSelect:
        if (part_count(LLVMTypeOf(LLVMGetOperand(instruction, 0)))) return NULL;
        return blend(g, value_of(w, LLVMGetOperand(instruction, 0)), wide_operand(w, instruction, 1),
                     wide_operand(w, instruction, 2));
    case LLVMExtractValue:
    case LLVMExtractElement:
        return chosen_part(instruction) < 0
                   ? NULL
                   : part_of(g, wide_operand(w, instruction, 0), chosen_part(instruction));
    case LLVMInsertValue:
    case LLVMInsertElement:
        if (chosen_part(instruction) < 0) return NULL;
        return with_part(g, wide_operand(w, instruction, 0), chosen_part(instruction),
                         wide_operand(w, instruction, 1));
    default: return widen_scalar(w, instruction, opcode);
    }
}

static LLVMValueRef copy_uniform(Widener *w, LLVMValueRef instruction) {
    Codegen *g = w->g;
    LLVMValueRef *operands = arena_array(g->arena, LLVMValueRef, LLVMGetNumOperands(instruction));
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        operands[i] = value_of(w, LLVMGetOperand(instruction, i));
    LLVMValueRef copy = copy_instruction(g, instruction, operands);
    if (cpu_state_offset(g, instruction) >= 0)
        ir_set_metadata(g, copy, "invariant.load", LLVMMDNodeInContext2(g->context, NULL, 0));
    w->needs_fibers |= cpu_is_yield(instruction);
    return copy;
}

LLVMValueRef widen_instruction(Widener *w, LLVMValueRef instruction) {
    Codegen *g = w->g;
    if (find_intrinsic(instruction, hints, ARRAY_LENGTH(hints))) return NULL;
    if (cpu_fiber_call(instruction)) return widen_exchange(w, instruction);
    if (!is_varying(w->plan, instruction)) return copy_uniform(w, instruction);
    if (cpu_reads_thread_index(g, instruction)) {
        uint64_t row = (uint64_t)cpu_state_offset(g, instruction) * MINICC_MOST_THREADS;
        return ir_load(g, wide_type(g, g->i32), ir_offset(g, w->indexes, row), 4);
    }
    if (address_position(instruction) >= 0) return widen_access(w, instruction);
    LLVMValueRef wide = widen_as_vector(w, instruction);
    if (!wide) return run_each_lane(w, instruction, NULL, NULL);
    bool is_same_operation =
        LLVMIsAInstruction(wide) && LLVMGetInstructionOpcode(wide) == LLVMGetInstructionOpcode(instruction);
    if (is_same_operation && LLVMCanValueUseFastMathFlags(instruction) && LLVMCanValueUseFastMathFlags(wide))
        LLVMSetFastMathFlags(wide, LLVMGetFastMathFlags(instruction));
    if (ir_is_type(instruction, LLVMFloatTypeKind) || ir_is_type(instruction, LLVMDoubleTypeKind))
        list_push(g->arena, &w->unused, instruction);
    return wide;
}
