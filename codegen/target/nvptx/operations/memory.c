// Address spaces, copies and narrow atomics.
#include "codegen/target/nvptx/operations/operations.h"

static const AddressSpace spaces[] = {[IN_GLOBAL] = ADDRESS_GLOBAL,
                                      [IN_SHARED] = ADDRESS_SHARED,
                                      [IN_LOCAL] = ADDRESS_LOCAL,
                                      [IN_CONSTANT] = ADDRESS_CONSTANT};

static LLVMValueRef to_space(const OperationCall *call) {
    LLVMValueRef pointer = gpu_cast_to_space(call->g, call->operands[0], spaces[call->operation->variant]);
    return LLVMBuildPtrToInt(call->g->builder, pointer, call->result, "");
}

static LLVMValueRef from_space(const OperationCall *call) {
    Codegen *g = call->g;
    LLVMTypeRef type = LLVMPointerTypeInContext(g->context, spaces[call->operation->variant]);
    return gpu_cast_to_space(g, LLVMBuildIntToPtr(g->builder, call->operands[0], type, ""), ADDRESS_GENERIC);
}

// ---- Loads and stores with a cache hint ----

// One access: `count` words, each in a register of type `word`.
typedef struct Piece {
    unsigned size;
    unsigned count;
    LLVMTypeRef word;
    const char *suffix;
} Piece;

static Piece piece_for(Codegen *g, uint64_t align) {
    if (align >= 16) return (Piece){16, 4, g->i32, "v4.b32"};
    if (align == 8) return (Piece){8, 2, g->i32, "v2.b32"};
    if (align == 4) return (Piece){4, 1, g->i32, "b32"};
    return align == 2 ? (Piece){2, 1, g->i16, "b16"} : (Piece){1, 1, g->i16, "u8"};
}

// The piece's registers as an operand, and their constraints, each followed by a comma.
static const char *piece_operand(Codegen *g, Piece piece, const char *mark, Text *constraints) {
    Text operand = {.arena = g->arena};
    for (unsigned i = 0; i < piece.count; i++) {
        text_format(&operand, "%s$%u", i ? ", " : "", i);
        text_format(constraints, "%s%c,", mark, piece.word == g->i32 ? 'r' : 'h');
    }
    return piece.count > 1 ? arena_format(g->arena, "{%s}", operand.bytes) : operand.bytes;
}

static void load_read_only(Codegen *g, Piece piece, LLVMValueRef to, LLVMValueRef from) {
    LLVMTypeRef type = piece.size == 1   ? g->i8
                       : piece.count > 1 ? LLVMVectorType(piece.word, piece.count)
                                         : piece.word;
    LLVMValueRef value = ir_load(g, type, gpu_cast_to_space(g, from, ADDRESS_GLOBAL), piece.size);
    ir_set_metadata(g, value, "invariant.load", LLVMMDNodeInContext2(g->context, NULL, 0));
    ir_store(g, value, to, piece.size);
}

static void load_piece(Codegen *g, const char *hint, Piece piece, LLVMValueRef to, LLVMValueRef from) {
    Text constraints = {.arena = g->arena};
    const char *operand = piece_operand(g, piece, "=", &constraints);
    text_append(&constraints, "l,~{memory}");
    LLVMTypeRef words[] = {piece.word, piece.word, piece.word, piece.word};
    LLVMTypeRef type =
        piece.count > 1 ? LLVMStructTypeInContext(g->context, words, piece.count, false) : piece.word;
    const char *text =
        arena_format(g->arena, "ld.global.%s.%s %s, [$%u];", hint, piece.suffix, operand, piece.count);
    LLVMValueRef value = gpu_call_assembly(g, text, constraints.bytes, true, type,
                                           VALUES(gpu_cast_to_space(g, from, ADDRESS_GLOBAL)));
    ir_store(g, piece.size == 1 ? LLVMBuildTrunc(g->builder, value, g->i8, "") : value, to, piece.size);
}

static void store_piece(Codegen *g, const char *hint, Piece piece, LLVMValueRef to, LLVMValueRef from) {
    Text constraints = {.arena = g->arena};
    const char *operand = piece_operand(g, piece, "", &constraints);
    text_append(&constraints, "l,~{memory}");
    LLVMValueRef arguments[5];
    for (uint64_t i = 0; i < piece.count; i++) {
        LLVMValueRef word = ir_load(g, piece.size == 1 ? g->i8 : piece.word, ir_offset(g, from, 4 * i),
                                    piece.size / piece.count);
        arguments[i] = LLVMBuildZExtOrBitCast(g->builder, word, piece.word, "");
    }
    arguments[piece.count] = gpu_cast_to_space(g, to, ADDRESS_GLOBAL);
    const char *text =
        arena_format(g->arena, "st.global.%s.%s [$%u], %s;", hint, piece.suffix, piece.count, operand);
    gpu_call_assembly(g, text, constraints.bytes, true, g->void_type, arguments, piece.count + 1);
}

static LLVMValueRef hinted_copy(const OperationCall *call) {
    Codegen *g = call->g;
    Piece piece = piece_for(g, operation_constant(call, 3));
    for (uint64_t done = 0; done < operation_constant(call, 2); done += piece.size) {
        LLVMValueRef to = ir_offset(g, call->operands[0], done), from = ir_offset(g, call->operands[1], done);
        if (call->operation->code == DEVICE_HINTED_STORE)
            store_piece(g, operation_variant_name(call->operation), piece, to, from);
        else if (call->operation->variant == HINT_READ_ONLY)
            load_read_only(g, piece, to, from);
        else
            load_piece(g, operation_variant_name(call->operation), piece, to, from);
    }
    return NULL;
}

// ---- The rest ----

// Only the longest copy can pass the nearest cache by.
static LLVMValueRef start_copy(const OperationCall *call) {
    Codegen *g = call->g;
    unsigned size = operation_constant(call, 2);
    const char *name =
        arena_format(g->arena, "cp.async.%s.shared.global.%u.s", size == 16 ? "cg" : "ca", size);
    LLVMValueRef to = gpu_cast_to_space(g, call->operands[0], ADDRESS_SHARED);
    return gpu_call_intrinsic(
        call, name, VALUES(to, gpu_cast_to_space(g, call->operands[1], ADDRESS_GLOBAL), call->operands[3]));
}

// LLVM would make a loop of the sum of a pair.
static LLVMValueRef narrow_atomic_add(const OperationCall *call) {
    Codegen *g = call->g;
    const Format *format = call->operation->format;
    if (format->lanes > 1)
        return gpu_instruction(g, arena_format(g->arena, "atom.add.noftz.%s", format->name), call->result,
                               call->operands, 2);
    LLVMTypeRef type = format == format_named("f16") ? LLVMHalfTypeInContext(g->context)
                                                     : LLVMBFloatTypeInContext(g->context);
    LLVMValueRef value = LLVMBuildBitCast(g->builder, call->operands[1], type, "");
    value = build_atomic_update(g, UPDATE_ADD, false, call->operands[0], value, call->operation->ordering);
    return LLVMBuildBitCast(g->builder, value, call->result, "");
}

const Lowering gpu_memory_lowerings[] = {
    {DEVICE_IS_IN_SPACE, gpu_as_intrinsic, "isspacep.*"},
    {DEVICE_TO_SPACE, to_space, NULL},
    {DEVICE_FROM_SPACE, from_space, NULL},
    {DEVICE_HINTED_LOAD, hinted_copy, NULL},
    {DEVICE_HINTED_STORE, hinted_copy, NULL},
    {DEVICE_START_COPY, start_copy, NULL},
    {DEVICE_COMMIT_COPIES, gpu_as_intrinsic, "cp.async.commit.group"},
    {DEVICE_AWAIT_COPIES, gpu_as_intrinsic, "cp.async.wait.group"},
    {DEVICE_NARROW_ATOMIC_ADD, narrow_atomic_add, NULL},
    {0},
};
