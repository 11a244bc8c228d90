// Copies and fills of a constant size. LLVM would move eight bytes or a member at a time, where a float4 is
// one access, and beyond 64 bytes it would move single bytes.
#include "codegen/target/nvptx/nvptx.h"

enum { WIDEST_ACCESS = 16, WORD_SIZE = 4, WORDS = WIDEST_ACCESS / WORD_SIZE };
enum { LARGEST_FOR_LLVM = 64, LARGEST_EXPANDED_COPY = 128, LARGEST_FETCH = 256, MOST_PARTS = 64 };

typedef struct Transfer {
    LLVMValueRef call, to, from; // `from` is the byte of a fill
    uint64_t size;               // 0 unless it is a constant, and the call isn't volatile
    unsigned unit;               // the most bytes that one access can move
} Transfer;

static unsigned alignment_of(LLVMValueRef call, unsigned operand) {
    LLVMAttributeRef align = LLVMGetCallSiteEnumAttribute(call, operand + 1, ir_attribute_kind("align"));
    uint64_t bytes = align ? LLVMGetEnumAttributeValue(align) : 1;
    return bytes < WIDEST_ACCESS ? (unsigned)bytes : WIDEST_ACCESS;
}

static Transfer transfer_of(LLVMValueRef call) {
    LLVMValueRef length = LLVMIsAMemIntrinsic(call) ? LLVMIsAConstantInt(LLVMGetOperand(call, 2)) : NULL;
    if (!length || !LLVMIsNull(LLVMGetOperand(call, 3))) return (Transfer){0};
    Transfer transfer = {call, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1),
                         LLVMConstIntGetZExtValue(length), alignment_of(call, 0)};
    if (!LLVMIsAMemSetInst(call) && alignment_of(call, 1) < transfer.unit)
        transfer.unit = alignment_of(call, 1);
    while (transfer.size % transfer.unit) transfer.unit /= 2;
    return transfer;
}

static LLVMTypeRef type_of_unit(Codegen *g, unsigned unit) {
    return unit == WIDEST_ACCESS ? LLVMVectorType(g->i32, WORDS) : LLVMIntTypeInContext(g->context, 8 * unit);
}

static LLVMValueRef filled_unit(Codegen *g, LLVMValueRef byte, unsigned unit) {
    LLVMTypeRef type = LLVMVectorType(g->i8, unit);
    LLVMValueRef first = LLVMBuildInsertElement(g->builder, LLVMGetPoison(type), byte, ir_i32(g, 0), "");
    LLVMValueRef bytes = LLVMBuildShuffleVector(g->builder, first, LLVMGetPoison(type),
                                                LLVMConstNull(LLVMVectorType(g->i32, unit)), "");
    return LLVMBuildBitCast(g->builder, bytes, type_of_unit(g, unit), "");
}

// ---- Short ones ----

static void store_whole(Codegen *g, LLVMValueRef part, LLVMValueRef to) {
    ir_store(g, part, to, (unsigned)ir_size_of(g, LLVMTypeOf(part)));
}

// Unlike a vector, words can be split further when the variable is.
static void store_words(Codegen *g, LLVMValueRef part, LLVMValueRef to) {
    if (!ir_is_type(part, LLVMVectorTypeKind)) {
        store_whole(g, part, to);
        return;
    }
    for (unsigned i = 0; i < WORDS; i++)
        ir_store(g, LLVMBuildExtractElement(g->builder, part, ir_i32(g, i), ""),
                 ir_offset(g, to, (uint64_t)i * WORD_SIZE), WORD_SIZE);
}

static bool is_short(Transfer transfer, uint64_t largest) {
    return transfer.size && transfer.size <= largest && transfer.size / transfer.unit <= MOST_PARTS;
}

// It states what it knows of its alignment, so that it can be joined with the next.
static LLVMValueRef load_part(Codegen *g, Transfer transfer, uint64_t offset) {
    if (LLVMIsAMemSetInst(transfer.call)) return filled_unit(g, transfer.from, transfer.unit);
    uint64_t bits = alignment_of(transfer.call, 1) | offset;
    return ir_load(g, type_of_unit(g, transfer.unit), ir_offset(g, transfer.from, offset),
                   (unsigned)(bits & -bits));
}

// All is read before any is written, since the two may overlap.
static void expand(Codegen *g, Transfer transfer, void (*store)(Codegen *, LLVMValueRef, LLVMValueRef)) {
    unsigned unit = transfer.unit;
    LLVMValueRef parts[MOST_PARTS];
    LLVMPositionBuilderBefore(g->builder, transfer.call);
    for (uint64_t done = 0; done < transfer.size; done += unit)
        parts[done / unit] = load_part(g, transfer, done);
    for (uint64_t done = 0; done < transfer.size; done += unit)
        store(g, parts[done / unit], ir_offset(g, transfer.to, done));
    LLVMInstructionEraseFromParent(transfer.call);
}

static bool is_in_space(LLVMValueRef value, AddressSpace space) {
    return ir_is_type(value, LLVMPointerTypeKind) && LLVMGetPointerAddressSpace(LLVMTypeOf(value)) == space;
}

// A parameter or a constant is better read in place.
static bool is_fetch(Transfer transfer) {
    if (!is_short(transfer, transfer.unit < WORD_SIZE ? WIDEST_ACCESS : LARGEST_FETCH) ||
        !is_in_space(transfer.to, ADDRESS_LOCAL))
        return false;
    return is_in_space(transfer.from, ADDRESS_GLOBAL) || is_in_space(transfer.from, ADDRESS_SHARED) ||
           LLVMIsALoadInst(ir_base_object(transfer.from));
}

void gpu_expand_fetches(Codegen *g, LLVMValueRef function) {
    each_instruction(call, function) {
        Transfer transfer = transfer_of(call);
        if (is_fetch(transfer) && !LLVMIsAMemSetInst(call)) expand(g, transfer, store_words);
    }
}

void gpu_expand_copies(Codegen *g, LLVMValueRef function) {
    each_instruction(call, function) {
        Transfer transfer = transfer_of(call);
        // ptxas keeps an array in registers only if its accesses all have elements of one width.
        bool is_local = transfer.unit >= WORD_SIZE && is_in_space(transfer.to, ADDRESS_LOCAL);
        if (is_local && transfer.unit < WIDEST_ACCESS) transfer.unit = WORD_SIZE;
        bool gains = is_local || transfer.unit == WIDEST_ACCESS ||
                     (transfer.unit > 1 && transfer.size > LARGEST_FOR_LLVM);
        if (gains && is_short(transfer, LARGEST_EXPANDED_COPY)) expand(g, transfer, store_whole);
    }
}

// ---- Long ones ----

// Takes the target, the source or a filled unit, and the number of units. The C API can't split a block, so
// the loop gets into its place by inlining.
static LLVMValueRef define_loop(Codegen *g, const char *name, LLVMTypeRef type, unsigned unit) {
    LLVMValueRef function = LLVMAddFunction(g->module, name, type), source = LLVMGetParam(function, 1);
    bool is_copy = ir_is_type(source, LLVMPointerTypeKind);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    ir_mark(g, function, "alwaysinline");
    // A copy onto itself comes out right in any order.
    if (is_copy) ir_add_attribute(g, function, 2, "noalias", 0);
    ir_begin_body(g, function);
    LLVMBasicBlockRef blocks[] = {LLVMGetInsertBlock(g->builder), ir_append_block(g), ir_append_block(g)};
    LLVMBuildBr(g->builder, blocks[1]);
    LLVMPositionBuilderAtEnd(g->builder, blocks[1]);
    LLVMTypeRef element = type_of_unit(g, unit);
    LLVMValueRef index = LLVMBuildPhi(g->builder, g->i32, "");
    if (is_copy)
        source = ir_load(g, element, LLVMBuildInBoundsGEP2(g->builder, element, source, &index, 1, ""), unit);
    store_whole(g, source,
                LLVMBuildInBoundsGEP2(g->builder, element, LLVMGetParam(function, 0), &index, 1, ""));
    LLVMValueRef next = LLVMBuildNSWAdd(g->builder, index, ir_i32(g, 1), "");
    LLVMAddIncoming(index, (LLVMValueRef[]){ir_i32(g, 0), next}, blocks, 2);
    LLVMBuildCondBr(g->builder, LLVMBuildICmp(g->builder, LLVMIntSLT, next, LLVMGetParam(function, 2), ""),
                    blocks[1], blocks[2]);
    LLVMPositionBuilderAtEnd(g->builder, blocks[2]);
    LLVMBuildRetVoid(g->builder);
    return function;
}

static void call_loop(Codegen *g, Transfer transfer) {
    LLVMPositionBuilderBefore(g->builder, transfer.call);
    LLVMValueRef source =
        LLVMIsAMemSetInst(transfer.call) ? filled_unit(g, transfer.from, transfer.unit) : transfer.from;
    LLVMValueRef arguments[] = {transfer.to, source, ir_i32(g, (int64_t)(transfer.size / transfer.unit))};
    const char *name = arena_format(g->arena, "loop.%u.%s", transfer.unit, ir_callee_name(transfer.call));
    LLVMValueRef loop = LLVMGetNamedFunction(g->module, name);
    if (!loop)
        loop = define_loop(g, name, ir_function_type(g, g->void_type, arguments, ARRAY_LENGTH(arguments)),
                           transfer.unit);
    LLVMPositionBuilderBefore(g->builder, transfer.call);
    ir_call_function(g, loop, arguments, ARRAY_LENGTH(arguments));
    LLVMInstructionEraseFromParent(transfer.call);
}

bool gpu_loop_over_long_copies(Codegen *g) {
    bool has_any = false;
    each_function(function, g->module) each_instruction(call, function) {
        Transfer transfer = transfer_of(call);
        if (transfer.size <= LARGEST_EXPANDED_COPY || transfer.size > INT32_MAX || transfer.unit == 1 ||
            LLVMIsAMemMoveInst(call))
            continue;
        call_loop(g, transfer);
        has_any = true;
    }
    return has_any;
}
