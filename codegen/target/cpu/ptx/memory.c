// PTX's loads, stores, atomics and fences.
#include "codegen/target/cpu/ptx/ptx.h"

#include <string.h>

enum { WIDEST_ACCESS = 16 };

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
    "L2::evict_first",
    "L2::evict_unchanged",
    "L2::evict_last",
    "L2::cache_hint",
    NULL,
};

static unsigned take_space(PtxInstruction *in) {
    if (ptx_take(in, "shared::cta") || ptx_take(in, "shared::cluster")) return IN_SHARED;
    int space = ptx_take_any(in, operation_rows[DEVICE_TO_SPACE].variants);
    return space < 0 ? IN_GLOBAL : (unsigned)space; // which has the same addresses as generic ones
}

static LLVMValueRef as_pointer(PtxInstruction *in, LLVMValueRef address, unsigned space) {
    return operation_call(in->g, (DeviceOperation){.code = DEVICE_FROM_SPACE, .variant = space}, &address, 1);
}

static LLVMValueRef read_sum(PtxInstruction *in, unsigned position) {
    const PtxOperand *operand = ptx_operand(in, position);
    LLVMValueRef sum = NULL;
    list_each(part, operand->parts) {
        LLVMValueRef term = ptx_read(in, &part, ptx_type("u64"));
        sum = sum ? LLVMBuildAdd(in->builder, sum, term, "") : term;
    }
    in->has_failed |= operand->kind != PTX_ADDRESS;
    return sum ? sum : ir_i64(in->g, 0);
}

static LLVMValueRef read_address(PtxInstruction *in, unsigned position, unsigned space) {
    return as_pointer(in, read_sum(in, position), space);
}

LLVMValueRef ptx_address(PtxInstruction *in, unsigned position) {
    return read_address(in, position, take_space(in));
}

LLVMValueRef ptx_shared_offset(PtxInstruction *in, unsigned position) {
    LLVMValueRef address = read_sum(in, position);
    if (take_space(in) != IN_SHARED)
        address = operation_call(in->g, (DeviceOperation){.code = DEVICE_TO_SPACE, .variant = IN_SHARED},
                                 VALUES(as_pointer(in, address, IN_GLOBAL)));
    return LLVMBuildTrunc(in->builder, address, in->g->i32, "");
}

// st.async and red.async are done at once, and then tell an mbarrier, their last operand, of their bytes.
static bool takes_transaction(PtxInstruction *in) {
    return ptx_take(in, "mbarrier::complete_tx::bytes") && ptx_take(in, "async");
}

static void complete_transaction(PtxInstruction *in, unsigned size) {
    ptx_complete_transaction(in, read_address(in, 2, IN_SHARED), ir_i32(in->g, size));
}

static unsigned take_vector_length(PtxInstruction *in) {
    return 1U << (ptx_take_any(in, (const char *const[]){"v2", "v4", "v8", NULL}) + 1);
}

static const PtxOperand *element_of(PtxInstruction *in, unsigned position, unsigned index, unsigned count) {
    const PtxOperand *whole = ptx_operand(in, position);
    in->has_failed |= count > 1 && whole->parts.count != count;
    return count > 1 && !in->has_failed ? &whole->parts.items[index] : whole;
}

typedef struct Movement {
    PtxInstruction *in;
    bool is_atomic, is_volatile;
    Ordering ordering;
} Movement;

// Some processors move an aligned vector at once, where they would move such an integer in halves.
static LLVMValueRef move_widest(const Movement *access, LLVMValueRef pointer, LLVMValueRef stored) {
    Codegen *g = access->in->g;
    LLVMTypeRef pair = LLVMVectorType(g->i64, 2);
    bool is_ordered = access->is_atomic && access->ordering.order != ORDER_RELAXED;
    if (is_ordered && stored) build_fence(g, access->ordering);
    LLVMValueRef moved =
        stored ? ir_store(g, LLVMBuildBitCast(g->builder, stored, pair, ""), pointer, WIDEST_ACCESS)
               : ir_load(g, pair, pointer, WIDEST_ACCESS);
    LLVMSetVolatile(moved, access->is_atomic);
    if (is_ordered && !stored) build_fence(g, access->ordering);
    return stored ? NULL
                  : LLVMBuildBitCast(g->builder, moved, ptx_integer_type(access->in, 8 * WIDEST_ACCESS), "");
}

// Stores a value, or without one loads `size` bytes.
static LLVMValueRef move(const Movement *access, LLVMValueRef pointer, LLVMValueRef stored, unsigned size) {
    Codegen *g = access->in->g;
    LLVMTypeRef type = ptx_integer_type(access->in, 8 * size);
    if (access->is_volatile && !access->is_atomic) return cpu_move_at_once(g, pointer, stored, size);
    if (size == WIDEST_ACCESS && (!access->is_atomic || g->settings.host->moves_vectors_at_once))
        return move_widest(access, pointer, stored);
    LLVMValueRef moved;
    if (access->is_atomic)
        moved = stored ? build_atomic_store(g, stored, pointer, access->ordering)
                       : build_atomic_load(g, type, pointer, access->ordering);
    else
        moved = stored ? ir_store(g, stored, pointer, size) : ir_load(g, type, pointer, size);
    LLVMSetVolatile(moved, access->is_volatile);
    return moved;
}

static void translate_access(PtxInstruction *in) {
    bool is_load = in->opcode[0] == 'l', signals = !is_load && takes_transaction(in);
    Movement access = {in, .is_volatile = ptx_take_any(in, (const char *const[]){"volatile", "mmio", "cv",
                                                                                 "cg", NULL}) >= 0};
    // An access is atomic if it has an order and a scope, which are written as for a fence.
    uint32_t modifier_count = in->modifiers.count;
    access.ordering = ptx_operation(in, DEVICE_FENCE).ordering;
    access.is_atomic = in->modifiers.count < modifier_count;
    ptx_ignore(in, cache_hints);
    unsigned count = take_vector_length(in);
    LLVMValueRef address = ptx_address(in, is_load);
    const PtxOperand *data = ptx_operand(in, !is_load);
    in->has_failed |= count > 1 && data->parts.count != count;

    // Other threads see a vector change at once, as on a GPU, and scans that look back rely on that.
    unsigned size = in->type->width * in->type->lanes / 8,
             together = access.is_atomic || access.is_volatile ? count : 1;
    while (together * size > WIDEST_ACCESS) together /= 2;
    for (unsigned i = 0; i < count && !in->has_failed; i += together) {
        PtxOperand piece = count > 1 && together == 1 ? data->parts.items[i] : *data;
        if (together > 1) {
            piece.parts.items += i;
            piece.parts.count = together;
        }
        LLVMValueRef pointer = ir_offset(in->g, address, (uint64_t)i * size);
        if (is_load)
            ptx_write(in, &piece, move(&access, pointer, NULL, together * size));
        else
            move(&access, pointer, ptx_read_several(in, &piece, together), together * size);
    }
    if (signals) complete_transaction(in, count * size);
}

static void translate_atomic(PtxInstruction *in) {
    unsigned first = strcmp(in->opcode, "atom") == 0;
    ptx_ignore(in, (const char *const[]){"noftz", "L2::cache_hint", NULL});
    bool swaps = ptx_take(in, "cas"), signals = takes_transaction(in);
    DeviceOperation atomic = ptx_operation(in, swaps ? DEVICE_COMPARE_AND_SWAP : DEVICE_ATOMIC);
    if (in->type->kind == 'f') {
        in->has_failed |= swaps || atomic.variant != UPDATE_ADD;
        if (in->type->width == 16) atomic.code = DEVICE_NARROW_ATOMIC_ADD;
    }
    unsigned count = take_vector_length(in), size = in->type->width * in->type->lanes / 8;
    LLVMValueRef address = ptx_address(in, first);
    for (unsigned i = 0; i < count; i++) { // each element of a vector is atomic by itself
        LLVMValueRef operands[] = {ir_offset(in->g, address, (uint64_t)i * size),
                                   ptx_read(in, element_of(in, first + 1, i, count), in->type),
                                   swaps ? ptx_source(in, first + 2) : NULL};
        LLVMValueRef old = ptx_operate(in, atomic, operands, 2 + swaps);
        if (first) ptx_write(in, element_of(in, 0, i, count), old);
    }
    if (signals) complete_transaction(in, size);
}

static void translate_fence(PtxInstruction *in) {
    ptx_ignore(in,
               (const char *const[]){"gl", "proxy", "alias", "async", "mbarrier_init", "async::generic",
                                     "sync_restrict::shared::cta", "sync_restrict::shared::cluster", NULL});
    take_space(in);
    DeviceOperation fence = ptx_operation(in, DEVICE_FENCE);
    if (fence.ordering.order == ORDER_RELAXED) // it says none
        fence.ordering.order = strcmp(in->opcode, "membar") == 0 ? ORDER_SEQUENTIAL : ORDER_ACQUIRE_RELEASE;
    ptx_operate(in, fence, NULL, 0);
}

// Also `discard`, after which memory may hold anything, and so what it held.
static void translate_cache_advice(PtxInstruction *in) {
    take_space(in);
    ptx_ignore(in, cache_hints);
}

// A policy is opaque, and nothing here reads one.
static void translate_policy(PtxInstruction *in) {
    ptx_ignore(in, (const char *const[]){"fractional", "range", "cvt", NULL});
    translate_cache_advice(in);
    ptx_ignore(in, cache_hints); // the second priority may be the first again
    ptx_result(in, ir_i64(in->g, 0));
}

static void translate_copy(PtxInstruction *in) {
    static const char *const waits[] = {"wait_group", "wait_all", NULL};
    Codegen *g = in->g;
    in->has_failed |= !ptx_take(in, "async");
    if (ptx_take(in, "mbarrier")) {
        ptx_arrive_after_copies(in);
        return;
    }
    if (ptx_take(in, "commit_group")) {
        ptx_operate(in, (DeviceOperation){.code = DEVICE_COMMIT_COPIES}, NULL, 0);
        return;
    }
    if (ptx_take_any(in, waits) >= 0) { // to wait for more than was asked is always right
        ptx_operate(in, (DeviceOperation){.code = DEVICE_AWAIT_COPIES}, VALUES(ir_i32(g, 0)));
        return;
    }
    in->has_failed |= !ptx_take(in, "global") || take_space(in) != IN_SHARED;
    bool has_policy = ptx_take(in, "L2::cache_hint");
    ptx_ignore(in, cache_hints);
    LLVMValueRef size = ptx_word(in, 2), copied = size;
    if (in->operands.count > 3U + has_policy) {
        bool is_predicate = ptx_operand(in, 3)->width == 1;
        copied = is_predicate ? LLVMBuildSelect(in->builder, ptx_predicate(in, 3), ir_i32(g, 0), size, "")
                              : ptx_word(in, 3);
    }
    ptx_operate(in, (DeviceOperation){.code = DEVICE_START_COPY},
                VALUES(read_address(in, 0, IN_SHARED), read_address(in, 1, IN_GLOBAL), size, copied));
}

static void translate_address_conversion(PtxInstruction *in) {
    bool is_from_generic = ptx_take(in, "to");
    ptx_take(in, "param"); // whose addresses are generic ones too
    unsigned space = take_space(in);
    LLVMValueRef pointer = as_pointer(in, ptx_read(in, ptx_operand(in, 1), ptx_type("u64")),
                                      is_from_generic ? IN_GLOBAL : space);
    DeviceOperation conversion = {.code = DEVICE_TO_SPACE, .variant = is_from_generic ? space : IN_GLOBAL};
    ptx_result(in, ptx_operate(in, conversion, &pointer, 1));
}

static void translate_space_test(PtxInstruction *in) {
    LLVMValueRef pointer = as_pointer(in, ptx_read(in, ptx_operand(in, 1), ptx_type("u64")), IN_GLOBAL);
    if (ptx_take(in, "param")) {
        LLVMValueRef space = ir_call(in->g, "__minicc_cpu_space_of", in->g->i32, &pointer, 1);
        ptx_result(in,
                   LLVMBuildICmp(in->builder, LLVMIntEQ, space, ir_i32(in->g, MINICC_SPACE_PARAMETER), ""));
        return;
    }
    OperationCode test = ptx_take(in, "shared::cluster") ? DEVICE_IS_IN_CLUSTER : DEVICE_IS_IN_SPACE;
    DeviceOperation operation = {.code = test, .variant = test == DEVICE_IS_IN_SPACE ? take_space(in) : 0};
    ptx_result(in, ptx_operate(in, operation, &pointer, 1));
}

// mapa and getctarank
static void translate_block_query(PtxInstruction *in) {
    unsigned space = take_space(in);
    LLVMValueRef operands[] = {as_pointer(in, ptx_read(in, ptx_operand(in, 1), ptx_type("u64")), space),
                               NULL};
    bool maps = in->code == DEVICE_MAP_TO_BLOCK;
    if (maps) operands[1] = ptx_word(in, 2);
    LLVMValueRef result = ptx_operate(in, (DeviceOperation){.code = in->code}, operands, 1 + maps);
    if (maps)
        result = ptx_operate(in, (DeviceOperation){.code = DEVICE_TO_SPACE, .variant = space}, &result, 1);
    ptx_result(in, result);
}

const PtxOpcode ptx_memory_opcodes[] = {
    {"ld", translate_access, "busf", 0},
    {"ldu", translate_access, "busf", 0},
    {"st", translate_access, "busf", 0},
    {"atom", translate_atomic, "busf", 0},
    {"red", translate_atomic, "busf", 0},
    {"membar", translate_fence, NULL, 0},
    {"fence", translate_fence, NULL, 0},
    {"prefetch", translate_cache_advice, NULL, 0},
    {"prefetchu", translate_cache_advice, NULL, 0},
    {"applypriority", translate_cache_advice, NULL, 0},
    {"discard", translate_cache_advice, NULL, 0},
    {"createpolicy", translate_policy, "b", 0},
    {"mbarrier", ptx_translate_arrival_barrier, "b", 0},
    {"cp", translate_copy, NULL, 0},
    {"cvta", translate_address_conversion, "u", 0},
    {"isspacep", translate_space_test, NULL, 0},
    {"mapa", translate_block_query, "u", DEVICE_MAP_TO_BLOCK},
    {"getctarank", translate_block_query, "u", DEVICE_BLOCK_OF},
    {0},
};
