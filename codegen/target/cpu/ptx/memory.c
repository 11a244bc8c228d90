// PTX's loads, stores, atomics and fences.
#include "codegen/target/cpu/ptx/ptx.h"
#include "runtime/include/minicc/cpu_math.h"

#include <string.h>

static const char *const scopes[] = {"cta", "cluster", "gpu", "sys", "gl", NULL};
static const char *const cache_hints[] = {
    "nc",
    "ca",
    "cg",
    "cs",
    "lu",
    "cv",
    "wb",
    "wt",
    "weak",
    "L1",
    "L2",
    "L2::64B",
    "L2::128B",
    "L2::256B",
    "L1::evict_normal",
    "L1::evict_unchanged",
    "L1::evict_first",
    "L1::evict_last",
    "L1::no_allocate",
    "L2::evict_normal",
    "L2::evict_last",
    "L2::cache_hint",
    NULL,
};

static bool take_shared(PtxInstruction *in) { return ptx_take(in, "shared") || ptx_take(in, "shared::cta"); }

// Every other space is the host's memory, with the same addresses as generic ones.
static bool take_space(PtxInstruction *in) {
    ptx_ignore(in, (const char *const[]){"global", "const", "local", NULL});
    return take_shared(in);
}

static LLVMValueRef read_address(PtxInstruction *in, unsigned position, bool is_shared) {
    const PtxOperand *operand = ptx_operand(in, position);
    LLVMValueRef sum = NULL;
    list_each(part, operand->parts) {
        LLVMValueRef term = ptx_read(in, &part, ptx_type("u64"));
        sum = sum ? LLVMBuildAdd(in->builder, sum, term, "") : term;
    }
    in->has_failed |= operand->kind != PTX_ADDRESS;
    if (!sum) return LLVMConstNull(in->g->ptr);
    return is_shared ? cpu_shared_from_offset(in->g, sum)
                     : LLVMBuildIntToPtr(in->builder, sum, in->g->ptr, "");
}

static bool take_ordering(PtxInstruction *in) {
    ptx_ignore(in, scopes);
    return ptx_take_any(in, (const char *const[]){"relaxed", "acquire", "release", "acq_rel", "sc", NULL}) >=
           0;
}

static void translate_access(PtxInstruction *in) {
    bool is_load = in->opcode[0] == 'l';
    bool is_volatile = ptx_take(in, "volatile") || (is_load && (ptx_take(in, "cv") || ptx_take(in, "cg")));
    bool is_atomic = take_ordering(in);
    ptx_ignore(in, cache_hints);
    unsigned count = 2U << (ptx_take_any(in, (const char *const[]){"v2", "v4", "v8", NULL}) + 1) >> 1;
    LLVMValueRef address = read_address(in, is_load, take_space(in));
    const PtxOperand *data = ptx_operand(in, !is_load);
    in->has_failed |= count > 1 && data->parts.count != count;

    unsigned size = in->type->width * in->type->lanes / 8;
    for (unsigned i = 0; i < count && !in->has_failed; i++) {
        const PtxOperand *element = count > 1 ? &data->parts.items[i] : data;
        LLVMValueRef pointer = ir_offset(in->g, address, (uint64_t)i * size);
        LLVMValueRef access = is_load ? ir_load(in->g, ptx_integer_type(in, 8 * size), pointer, size)
                                      : ir_store(in->g, ptx_read(in, element, in->type), pointer, size);
        LLVMSetVolatile(access, is_volatile);
        if (is_atomic)
            LLVMSetOrdering(access, is_load ? LLVMAtomicOrderingAcquire : LLVMAtomicOrderingRelease);
        if (is_load) ptx_write(in, element, access);
    }
}

// Adds one lane of a narrow floating type by compare and exchange. Gives the old bits.
static LLVMValueRef add_narrow_atomically(PtxInstruction *in, LLVMValueRef address, LLVMValueRef bits) {
    Codegen *g = in->g;
    LLVMBasicBlockRef retry = ir_append_block(g);
    LLVMBasicBlockRef done = ir_append_block(g);
    LLVMBuildBr(in->builder, retry);
    LLVMPositionBuilderAtEnd(in->builder, retry);
    LLVMValueRef old = ir_load(g, g->i16, address, 2);
    LLVMSetOrdering(old, LLVMAtomicOrderingMonotonic);
    LLVMValueRef sum =
        LLVMBuildFAdd(in->builder, ptx_decode(in, old, in->type), ptx_decode(in, bits, in->type), "");
    LLVMValueRef seen =
        build_atomic(g, "cas", false, address, old, ptx_encode(in, sum, in->type, MINICC_ROUND_NEAREST));
    LLVMBuildCondBr(in->builder, LLVMBuildICmp(in->builder, LLVMIntEQ, seen, old, ""), done, retry);
    LLVMPositionBuilderAtEnd(in->builder, done);
    return old;
}

static LLVMValueRef add_narrow_lanes(PtxInstruction *in, LLVMValueRef address, LLVMValueRef bits) {
    LLVMValueRef result = ir_constant_like(bits, 0);
    for (uint64_t lane = 0; lane < in->type->lanes; lane++) {
        LLVMValueRef shift = ir_constant_like(bits, 16 * (int64_t)lane);
        LLVMValueRef addend =
            LLVMBuildTrunc(in->builder, LLVMBuildLShr(in->builder, bits, shift, ""), in->g->i16, "");
        LLVMValueRef old = add_narrow_atomically(in, ir_offset(in->g, address, 2 * lane), addend);
        old = LLVMBuildShl(in->builder, LLVMBuildZExt(in->builder, old, LLVMTypeOf(bits), ""), shift, "");
        result = LLVMBuildOr(in->builder, result, old, "");
    }
    return result;
}

static void build_compiler_fence(PtxInstruction *in) {
    LLVMBuildFence(in->builder, LLVMAtomicOrderingSequentiallyConsistent, true, "");
}

// x86's locked instructions order everything, so an ordering need only restrain the compiler.
static void translate_atomic(PtxInstruction *in) {
    static const char *const operations[] = {"add", "exch", "cas", "min", "max", "inc",
                                             "dec", "and",  "or",  "xor", NULL};
    unsigned first = strcmp(in->opcode, "atom") == 0;
    bool is_ordered = take_ordering(in);
    ptx_ignore(in, (const char *const[]){"noftz", "L2::cache_hint", NULL});
    int operation = ptx_take_any(in, operations);
    LLVMValueRef address = read_address(in, first, take_space(in));
    LLVMValueRef bits = ptx_source(in, first + 1);
    bool is_floating = in->type->kind == 'f';
    in->has_failed |= operation < 0 || (is_floating && operation != 0);
    if (in->has_failed) return;

    if (is_ordered) build_compiler_fence(in);
    LLVMValueRef second = strcmp(operations[operation], "cas") == 0 ? ptx_source(in, first + 2) : NULL;
    LLVMValueRef old = is_floating && in->type->width == 16
                           ? add_narrow_lanes(in, address, bits)
                           : build_atomic(in->g, operations[operation], in->type->kind == 's', address,
                                          is_floating ? ptx_decode(in, bits, in->type) : bits, second);
    if (is_ordered) build_compiler_fence(in);
    if (first) ptx_result(in, LLVMBuildBitCast(in->builder, old, LLVMTypeOf(bits), ""));
}

static void translate_fence(PtxInstruction *in) {
    bool is_within_block = ptx_take(in, "cta"); // a block's threads all run on one worker
    take_ordering(in);
    LLVMBuildFence(in->builder, LLVMAtomicOrderingSequentiallyConsistent, is_within_block, "");
}

static void translate_prefetch(PtxInstruction *in) {
    take_space(in);
    ptx_ignore(in, cache_hints);
}

// An asynchronous copy may as well be done at once, and then there is nothing to wait for.
static void translate_copy(PtxInstruction *in) {
    Codegen *g = in->g;
    in->has_failed |= !ptx_take(in, "async");
    if (ptx_take_any(in, (const char *const[]){"commit_group", "wait_group", "wait_all", NULL}) >= 0) return;
    in->has_failed |= !take_shared(in) || !ptx_take(in, "global");
    bool has_policy = ptx_take(in, "L2::cache_hint");
    ptx_ignore(in, cache_hints);
    LLVMValueRef to = read_address(in, 0, true);
    LLVMValueRef size = ptx_word(in, 2);
    LLVMValueRef copied = size;
    if (in->operands.count > 3U + has_policy) {
        bool is_predicate = ptx_operand(in, 3)->width == 1;
        copied = is_predicate ? LLVMBuildSelect(in->builder, ptx_predicate(in, 3), ir_i32(g, 0), size, "")
                              : ptx_word(in, 3);
        LLVMBuildMemSet(in->builder, to, LLVMConstNull(g->i8), size, 4);
    }
    LLVMBuildMemCpy(in->builder, to, 4, read_address(in, 1, false), 1, copied);
}

static void translate_address_conversion(PtxInstruction *in) {
    Codegen *g = in->g;
    bool is_from_generic = ptx_take(in, "to");
    LLVMValueRef address = ptx_read(in, ptx_operand(in, 1), ptx_type("u64"));
    if (take_space(in))
        address = is_from_generic
                      ? cpu_shared_to_offset(g, LLVMBuildIntToPtr(in->builder, address, g->ptr, ""))
                      : LLVMBuildPtrToInt(in->builder, cpu_shared_from_offset(g, address), g->i64, "");
    ptx_result(in, address);
}

static void translate_space_test(PtxInstruction *in) {
    static const char *const spaces[] = {"global", "shared", "local", NULL};
    Codegen *g = in->g;
    int space = ptx_take_any(in, spaces);
    LLVMValueRef pointer =
        LLVMBuildIntToPtr(in->builder, ptx_read(in, ptx_operand(in, 1), ptx_type("u64")), g->ptr, "");
    ptx_result(in, LLVMBuildICmp(in->builder, LLVMIntEQ,
                                 ir_call(g, "__minicc_cpu_space_of", g->i32, VALUES(pointer)),
                                 ir_i32(g, space), ""));
}

const PtxOpcode ptx_memory_opcodes[] = {
    {"ld", translate_access, "busf"},
    {"ldu", translate_access, "busf"},
    {"st", translate_access, "busf"},
    {"atom", translate_atomic, "busf"},
    {"red", translate_atomic, "busf"},
    {"membar", translate_fence, NULL},
    {"fence", translate_fence, NULL},
    {"prefetch", translate_prefetch, NULL},
    {"prefetchu", translate_prefetch, NULL},
    {"cp", translate_copy, NULL},
    {"cvta", translate_address_conversion, "u"},
    {"isspacep", translate_space_test, NULL},
    {0},
};
