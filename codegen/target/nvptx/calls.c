// What the primitives and the C library's functions become on the GPU.
#include "codegen/target/nvptx/texel.h"

#include <string.h>

// ---- Address spaces ----

static LLVMValueRef cast_to_space(Codegen *g, LLVMValueRef pointer, AddressSpace space) {
    return LLVMBuildAddrSpaceCast(g->builder, pointer, LLVMPointerTypeInContext(g->context, space), "");
}

static AddressSpace space_named(const char *name) {
    if (after_prefix(name, "shared")) return ADDRESS_SHARED;
    if (after_prefix(name, "const")) return ADDRESS_CONSTANT;
    return after_prefix(name, "local") ? ADDRESS_LOCAL : ADDRESS_GLOBAL;
}

static LLVMValueRef expand_to_space(Codegen *g, LLVMValueRef call, const void *name) {
    return LLVMBuildPtrToInt(g->builder, cast_to_space(g, LLVMGetOperand(call, 0), space_named(name)), g->i64,
                             "");
}

static LLVMValueRef expand_from_space(Codegen *g, LLVMValueRef call, const void *name) {
    LLVMTypeRef type = LLVMPointerTypeInContext(g->context, space_named(name));
    return cast_to_space(g, LLVMBuildIntToPtr(g->builder, LLVMGetOperand(call, 0), type, ""),
                         ADDRESS_GENERIC);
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

static LLVMValueRef call_assembly(Codegen *g, const char *text, const char *constraints, LLVMTypeRef result,
                                  LLVMValueRef *arguments, unsigned count) {
    LLVMTypeRef type = ir_function_type(g, result, arguments, count);
    LLVMValueRef assembly = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints), true,
                                             false, LLVMInlineAsmDialectATT, false);
    return LLVMBuildCall2(g->builder, type, assembly, arguments, count, "");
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
    LLVMValueRef value = ir_load(g, type, cast_to_space(g, from, ADDRESS_GLOBAL), piece.size);
    ir_set_metadata(g, value, "invariant.load", LLVMMDNodeInContext2(g->context, NULL, 0));
    ir_store(g, value, to, piece.size);
}

static void load_piece(Codegen *g, const char *hint, Piece piece, LLVMValueRef to, LLVMValueRef from) {
    if (strcmp(hint, "nc") == 0) {
        load_read_only(g, piece, to, from);
        return;
    }
    Text constraints = {.arena = g->arena};
    const char *operand = piece_operand(g, piece, "=", &constraints);
    text_append(&constraints, "l,~{memory}");
    LLVMTypeRef words[] = {piece.word, piece.word, piece.word, piece.word};
    LLVMTypeRef type =
        piece.count > 1 ? LLVMStructTypeInContext(g->context, words, piece.count, false) : piece.word;
    const char *text =
        arena_format(g->arena, "ld.global.%s.%s %s, [$%u];", hint, piece.suffix, operand, piece.count);
    LLVMValueRef value =
        call_assembly(g, text, constraints.bytes, type, VALUES(cast_to_space(g, from, ADDRESS_GLOBAL)));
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
    arguments[piece.count] = cast_to_space(g, to, ADDRESS_GLOBAL);
    const char *text =
        arena_format(g->arena, "st.global.%s.%s [$%u], %s;", hint, piece.suffix, piece.count, operand);
    call_assembly(g, text, constraints.bytes, g->void_type, arguments, piece.count + 1);
}

static void copy_in_pieces(Codegen *g, LLVMValueRef call, const char *hint,
                           void (*copy)(Codegen *, const char *, Piece, LLVMValueRef, LLVMValueRef)) {
    uint64_t size = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 2));
    Piece piece = piece_for(g, LLVMConstIntGetZExtValue(LLVMGetOperand(call, 3)));
    for (uint64_t done = 0; done < size; done += piece.size)
        copy(g, hint, piece, ir_offset(g, LLVMGetOperand(call, 0), done),
             ir_offset(g, LLVMGetOperand(call, 1), done));
}

static LLVMValueRef expand_load(Codegen *g, LLVMValueRef call, const void *hint) {
    copy_in_pieces(g, call, hint, load_piece);
    return NULL;
}

static LLVMValueRef expand_store(Codegen *g, LLVMValueRef call, const void *hint) {
    copy_in_pieces(g, call, hint, store_piece);
    return NULL;
}

static const Primitive primitives[] = {
    {"space.to.", expand_to_space}, {"space.from.", expand_from_space}, {"load.", expand_load},
    {"store.", expand_store},       {"texel.", gpu_expand_texel},       {0},
};

// ---- The C library ----

enum { FIRST_WITH_TANH = 75 };

static const char *const with_fast_form[] = {"cosf", "exp10f", "expf",    "log10f", "log2f",
                                             "logf", "powf",   "sincosf", "sinf",   "tanf"};

// libdevice has these under another name, for a type of the same size.
static const char *const renamed[][2] = {
    {"lrint", "llrint"}, {"lrintf", "llrintf"}, {"lround", "llround"}, {"lroundf", "llroundf"}};

// Our stand-in for libdevice tells a subnormal by its bits.
static void flush_floats(Codegen *g, ValueList values) {
    list_each(value, values) {
        if (ir_is_type(value, LLVMFloatTypeKind))
            values.items[value_index] =
                build_ptx_instruction(g, "cvt.ftz.f32.f32", LLVMTypeOf(value), &value, 1);
    }
}

static LLVMValueRef call_library_function(Codegen *g, LLVMValueRef call, const void *detail) {
    const char *name = detail;
    const char *prefix = "__nv_";
    ValueList arguments = ir_arguments(g, call);
    // Even relaxed, OpenCL's pow takes a negative base.
    bool is_fast = g->options->fast_math && !(g->dialect->opencl && strcmp(name, "powf") == 0);
    if (is_fast && strcmp(name, "tanhf") == 0 && g->dialect->cuda && g->dialect->gpu_arch >= FIRST_WITH_TANH)
        return build_ptx_instruction(g, "tanh.approx.f32", LLVMTypeOf(call), arguments.items, 1);
    for (size_t i = 0; i < ARRAY_LENGTH(with_fast_form); i++)
        if (is_fast && strcmp(name, with_fast_form[i]) == 0) prefix = "__nv_fast_";
    for (size_t i = 0; i < ARRAY_LENGTH(renamed); i++)
        if (strcmp(name, renamed[i][0]) == 0) name = renamed[i][1];
    if (g->options->flush_denormals && !g->options->libdevice && g->dialect->cuda) flush_floats(g, arguments);
    return ir_call(g, arena_format(g->arena, "%s%s", prefix, name), LLVMTypeOf(call), arguments.items,
                   arguments.count);
}

static LLVMValueRef fail_assertion(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)detail;
    LLVMValueRef *given = ir_arguments(g, call).items;
    LLVMValueRef character_size = ir_i64(g, 1);
    ir_call(g, "__assertfail", g->void_type, VALUES(given[0], given[1], given[2], given[3], character_size));
    return NULL;
}

static const DeviceLibrary library = {
    .print = "vprintf",
    .allocate = "malloc",
    .release = "free",
    .fail_assertion = fail_assertion,
    .call_function = call_library_function,
};

bool gpu_is_system_call(const char *name) {
    return strcmp(name, library.print) == 0 || strcmp(name, library.allocate) == 0 ||
           strcmp(name, library.release) == 0 || strcmp(name, "__assertfail") == 0;
}

void gpu_expand_calls(Codegen *g) {
    gpu_define_arithmetic(g);
    primitives_expand(g, primitives);
    c_library_bind(g, &library);
}
