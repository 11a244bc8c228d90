// PTX's instructions on matrices that a warp holds. Of one with 8 by 8 halves, lane 4 r + i holds the i-th
// pair of row r.
#include "codegen/target/cpu/ptx/ptx.h"
#include "runtime/include/minicc/cpu_math.h"

#include <stdlib.h>
#include <string.h>

static const char *const collective[] = {"sync", "aligned", NULL};

// A vector's parts, or the operand itself.
static const PtxOperand *registers_of(PtxInstruction *in, unsigned position, unsigned count) {
    const PtxOperand *operand = ptx_operand(in, position);
    bool is_vector = operand->kind == PTX_VECTOR;
    in->has_failed |= count != (is_vector ? operand->parts.count : 1);
    return is_vector ? operand->parts.items : operand;
}

// `(lane >> shift) % period * scale + offset`
static LLVMValueRef from_lane_number(PtxInstruction *in, int shift, int period, int scale, int offset) {
    LLVMValueRef lane = operation_read_register(in->g, REGISTER_LANE);
    lane = ptx_with(in, ptx_with(in, lane, LLVMLShr, shift), LLVMAnd, period - 1);
    return ptx_with(in, ptx_with(in, lane, LLVMMul, scale), LLVMAdd, offset);
}

static LLVMValueRef word_in_lane(PtxInstruction *in, LLVMValueRef word, LLVMValueRef lane) {
    return ptx_operate(in, (DeviceOperation){.code = DEVICE_SHUFFLE, .variant = SHUFFLE_INDEX},
                       VALUES(ir_i32(in->g, -1), word, lane, ir_i32(in->g, GPU_WARP_SIZE - 1)));
}

static LLVMValueRef transposed(PtxInstruction *in, LLVMValueRef pair) {
    LLVMValueRef halves[2];
    for (int i = 0; i < 2; i++) {
        LLVMValueRef source = LLVMBuildOr(in->builder, from_lane_number(in, 0, 4, 8, 4 * i),
                                          from_lane_number(in, 3, 4, 1, 0), "");
        LLVMValueRef word = word_in_lane(in, pair, source);
        halves[i] = LLVMBuildLShr(in->builder, word, from_lane_number(in, 2, 2, 16, 0), "");
    }
    return LLVMBuildOr(in->builder, ptx_with(in, halves[0], LLVMAnd, 0xffff),
                       ptx_with(in, halves[1], LLVMShl, 16), "");
}

static void take_tile_shape(PtxInstruction *in) {
    ptx_ignore(in, collective);
    in->has_failed |= !ptx_take(in, "m8n8") || in->type->width != 16;
}

static void translate_move(PtxInstruction *in) {
    take_tile_shape(in);
    in->has_failed |= !ptx_take(in, "trans");
    ptx_result(in, transposed(in, ptx_word(in, 1)));
}

// Lane 8 i + r gives the address of row r of matrix i.
static void translate_transfer(PtxInstruction *in) {
    bool is_load = in->opcode[0] == 'l', transposes = ptx_take(in, "trans");
    take_tile_shape(in);
    unsigned count = 2U << (ptx_take_any(in, (const char *const[]){"x1", "x2", "x4", NULL}) + 1) >> 2;
    const PtxOperand *data = registers_of(in, !is_load, count);
    LLVMValueRef rows = ptx_shared_offset(in, is_load);
    for (unsigned i = 0; i < count && !in->has_failed; i++) {
        LLVMValueRef row = word_in_lane(in, rows, from_lane_number(in, 2, 8, 1, 8 * (int)i));
        LLVMValueRef place = LLVMBuildAdd(in->builder, row, from_lane_number(in, 0, 4, 4, 0), "");
        place =
            ptx_operate(in, (DeviceOperation){.code = DEVICE_FROM_SPACE, .variant = IN_SHARED}, &place, 1);
        LLVMValueRef pair =
            is_load ? ir_load(in->g, in->g->i32, place, 4) : ptx_read(in, &data[i], ptx_type("b32"));
        if (transposes) pair = transposed(in, pair);
        if (is_load)
            ptx_write(in, &data[i], pair);
        else
            ir_store(in->g, pair, place, 4);
    }
}

// ---- mma ----

static const char *const element_names[] = {"f16", "bf16", "tf32", "f32", "f64",  "s8",  "u8",
                                            "s32", "s4",   "u4",   "b1",  "e4m3", "e5m2"}; // by MiniccElement

// The order of the types and the layouts matters, and most of them are no Format, so this reads the text.
static void read_product(PtxInstruction *in, MiniccWarpProduct *product) {
    unsigned types = 0, layouts = 0;
    for (char *rest = arena_format(in->g->arena, "%s", in->text), *word; (word = strsep(&rest, "."));) {
        bool is_layout = strcmp(word, "row") == 0 || strcmp(word, "col") == 0;
        if (is_layout && layouts < 2) product->is_across[layouts] = (*word == 'r') == layouts, layouts++;
        const char *depth =
            after_prefix(word, "m8n8k") ? after_prefix(word, "m8n8k") : after_prefix(word, "m16n8k");
        if (depth) product->m = word[1] == '8' ? 8 : 16, product->k = (unsigned)strtoul(depth, NULL, 10);
        if (is_layout || depth) ptx_take(in, word);
        for (unsigned i = 0; i < ARRAY_LENGTH(element_names) && types < MINICC_MATRICES; i++) {
            if (strcmp(word, element_names[i]) != 0) continue;
            product->elements[types++] = i;
            ptx_take(in, word);
        }
    }
    product->saturates = ptx_take(in, "satfinite");
    product->is_exclusive = ptx_take(in, "popc") && !ptx_take(in, "and") && ptx_take(in, "xor");
    product->is_sparse = ptx_take(in, "sp") || ptx_take(in, "sp::ordered_metadata");
    int rounding = ptx_take_any(in, (const char *const[]){"rn", "rz", "rp", "rm", NULL});
    product->rounding = rounding < 0 ? MINICC_ROUND_NEAREST : (unsigned)rounding;
    in->has_failed |= types != MINICC_MATRICES || layouts != 2 || !product->k || product->k > 256;
}

// Says whether the runtime's function is good for it.
static bool count_words(MiniccWarpProduct *product) {
    unsigned bits = minicc_element_bits(product->elements[MINICC_A]), m = product->m, k = product->k;
    bool is_quartered = minicc_is_quartered(product);
    const unsigned sizes[] = {m * 8, m * k >> product->is_sparse, k * 8, m * 8};
    for (unsigned i = 0; i < MINICC_MATRICES; i++) {
        product->words[i] =
            sizes[i] * minicc_element_bits(product->elements[i]) / 32 / (is_quartered ? 8 : 32);
        if (!product->words[i]) return false;
    }
    if (bits != minicc_element_bits(product->elements[MINICC_B]) || (k & (k - 1))) return false;
    if (minicc_element_bits(product->elements[MINICC_D]) < 16 ||
        minicc_element_bits(product->elements[MINICC_C]) < 16)
        return false;
    if (is_quartered)
        return !product->is_sparse && product->words[MINICC_D] <= 8 && product->words[MINICC_C] <= 8;
    if (product->is_across[0] || product->is_across[1]) return false;
    if (product->is_sparse) return m == 16 && bits > 1 && bits < 64 && (k * bits == 256 || k * bits == 512);
    return bits == 64 ? k >= 4 && k <= 16 : k * bits == 128 || k * bits == 256;
}

static unsigned words_in_register(const MiniccWarpProduct *product, unsigned matrix) {
    return product->elements[matrix] == MINICC_F64 ? 2 : 1;
}

static void read_words(PtxInstruction *in, const MiniccWarpProduct *product, unsigned matrix,
                       ValueList *words) {
    unsigned size = words_in_register(product, matrix), count = product->words[matrix] / size;
    const PtxOperand *registers = registers_of(in, matrix, count);
    const Format *type = ptx_type(size == 2                                 ? "f64"
                                  : product->elements[matrix] == MINICC_F32 ? "f32"
                                                                            : "b32");
    for (unsigned i = 0; i < count * size && !in->has_failed; i++) {
        LLVMValueRef bits =
            ptx_with(in, ptx_read(in, &registers[i / size], type), LLVMLShr, i % size ? 32 : 0);
        list_push(in->g->arena, words, LLVMBuildTrunc(in->builder, bits, in->g->i32, ""));
    }
}

static void translate_product(PtxInstruction *in) {
    MiniccWarpProduct product = {0};
    ValueList words = {0};
    ptx_ignore(in, collective);
    read_product(in, &product);
    in->has_failed = in->has_failed || !count_words(&product);
    for (unsigned matrix = MINICC_A; matrix < MINICC_MATRICES && !in->has_failed; matrix++)
        read_words(in, &product, matrix, &words);
    for (unsigned i = 0; i < 2 * product.is_sparse; i++)
        list_push(in->g->arena, &words, ptx_word(in, MINICC_MATRICES + i));
    unsigned size = words_in_register(&product, MINICC_D), count = product.words[MINICC_D] / size;
    const PtxOperand *results = registers_of(in, MINICC_D, count);
    if (in->has_failed) return;

    LLVMValueRef sum = cpu_call_product(in->g, &product, words);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef bits = LLVMBuildExtractValue(in->builder, sum, i * size, "");
        if (size == 2)
            bits = cpu_join_halves(in->g, bits, LLVMBuildExtractValue(in->builder, sum, 2 * i + 1, ""));
        ptx_write(in, &results[i], bits);
    }
}

const PtxOpcode ptx_matrix_opcodes[] = {
    {"ldmatrix", translate_transfer, "b", 0},
    {"stmatrix", translate_transfer, "b", 0},
    {"movmatrix", translate_move, "b", 0},
    {"mma", translate_product, NULL, 0},
    {0},
};
