// Each module that needs them gets one function that reads a texel, and one that writes it (OpenCL 8.3).
#include "codegen/lower/opencl/texel.h"

enum { LARGEST_TEXEL = 16, WORD_BITS = 32, ALPHA = 3 };

static LLVMTypeRef four_words(Codegen *g) { return LLVMVectorType(g->i32, 4); }
static LLVMTypeRef four_floats(Codegen *g) { return LLVMVectorType(LLVMFloatTypeInContext(g->context), 4); }
static LLVMTypeRef texel_type(Codegen *g) { return LLVMIntTypeInContext(g->context, 8 * LARGEST_TEXEL); }

LLVMValueRef image_field(Codegen *g, LLVMValueRef image, size_t offset, LLVMTypeRef type) {
    LLVMValueRef value = ir_load(g, type, ir_offset(g, image, offset), type == g->i32 ? 4 : 8);
    ir_set_metadata(g, value, "invariant.load", LLVMMDNodeInContext2(g->context, NULL, 0));
    return value;
}

// The parameters of the function that is being built, and what follows from them.
typedef struct Texel {
    Codegen *g;
    LLVMValueRef function;
    LLVMValueRef image;
    LLVMValueRef encoding;
    LLVMValueRef first_bits;
    LLVMValueRef bits;
    LLVMValueRef masks; // as many ones as each component has bits
} Texel;

static Texel begin_function(Codegen *g, const char *name, LLVMTypeRef result, size_t bits_field) {
    LLVMTypeRef parameters[] = {g->ptr, g->i32, g->i32, g->i32, four_words(g)};
    LLVMTypeRef type = LLVMFunctionType(result, parameters, result == g->void_type ? 5 : 4, false);
    Texel t = {.g = g, .function = global_helper_function(g, name, type)};
    frame_begin(g, t.function);
    t.image = LLVMGetParam(t.function, 0);
    t.encoding = image_field(g, t.image, IMAGE_FIELD(encoding), g->i32);
    t.first_bits = image_field(g, t.image, IMAGE_FIELD(first_bit), four_words(g));
    t.bits = image_field(g, t.image, bits_field, four_words(g));
    LLVMValueRef none = LLVMConstNull(four_words(g)), all = LLVMConstAllOnes(four_words(g));
    t.masks = build_select(g, integer_is(g, t.bits, LLVMIntEQ, WORD_BITS), all,
                           build_intrinsic(g, "llvm.fshl", VALUES(none, all, t.bits)));
    return t;
}

static LLVMValueRef is_inside(const Texel *t) {
    static const size_t sizes[] = {IMAGE_FIELD(width), IMAGE_FIELD(height), IMAGE_FIELD(depth)};
    Codegen *g = t->g;
    LLVMValueRef all = LLVMConstAllOnes(g->i1);
    for (unsigned axis = 0; axis < 3; axis++) {
        LLVMValueRef size = image_field(g, t->image, sizes[axis], g->i32);
        all = build_and(g, all,
                        LLVMBuildICmp(g->builder, LLVMIntULT, LLVMGetParam(t->function, axis + 1), size, ""));
    }
    return all;
}

static LLVMValueRef address_of(const Texel *t, LLVMValueRef size) {
    Codegen *g = t->g;
    LLVMValueRef pitches[] = {LLVMBuildZExt(g->builder, size, g->i64, ""), NULL, NULL};
    pitches[1] = image_field(g, t->image, IMAGE_FIELD(row_pitch), g->i64);
    pitches[2] = image_field(g, t->image, IMAGE_FIELD(slice_pitch), g->i64);
    LLVMValueRef address = image_field(g, t->image, IMAGE_FIELD(texels), g->ptr);
    for (unsigned axis = 0; axis < 3; axis++) {
        LLVMValueRef index = LLVMBuildZExt(g->builder, LLVMGetParam(t->function, axis + 1), g->i64, "");
        address =
            LLVMBuildGEP2(g->builder, g->i8, address, VALUES(build_multiply(g, index, pitches[axis])), "");
    }
    return address;
}

// Copies between the image and `slot`, by one access of the texel's size.
static void transfer(const Texel *t, LLVMValueRef slot, bool is_write) {
    Codegen *g = t->g;
    LLVMValueRef size = image_field(g, t->image, IMAGE_FIELD(texel_size), g->i32);
    LLVMValueRef address = address_of(t, size);
    size = build_select(g, is_inside(t), size, ir_i32(g, 0));
    LLVMBasicBlockRef done = block_create(g);
    for (unsigned bytes = 1; bytes <= LARGEST_TEXEL; bytes *= 2) {
        LLVMBasicBlockRef matches = block_create(g), differs = block_create(g);
        emit_branch_on(g, integer_is(g, size, LLVMIntEQ, bytes), matches, differs);
        block_enter(g, matches);
        LLVMValueRef value =
            ir_load(g, LLVMIntTypeInContext(g->context, 8 * bytes), is_write ? slot : address, bytes);
        ir_store(g, value, is_write ? address : slot, bytes);
        emit_jump(g, done);
        block_enter(g, differs);
    }
    block_enter(g, done);
}

static LLVMValueRef if_encoded(const Texel *t, enum MiniccChannelEncoding encoding, LLVMValueRef value,
                               LLVMValueRef otherwise) {
    value = bits_of(t->g, value);
    return build_select(t->g, integer_is(t->g, t->encoding, LLVMIntEQ, encoding), value, otherwise);
}

static LLVMValueRef highest_signed(const Texel *t) {
    return LLVMBuildLShr(t->g->builder, t->masks, integer_like(t->masks, 1), "");
}

static LLVMValueRef to_floats(Codegen *g, LLVMValueRef words) {
    return LLVMBuildSIToFP(g->builder, words, four_floats(g), "");
}

static LLVMValueRef first_bit(const Texel *t, unsigned component) {
    return LLVMBuildZExt(t->g->builder, lane_get(t->g, t->first_bits, component), texel_type(t->g), "");
}

static LLVMValueRef decode(const Texel *t, LLVMValueRef fields) {
    Codegen *g = t->g;
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef highest = highest_signed(t);
    LLVMValueRef sign_bits = LLVMBuildXor(builder, t->masks, highest, "");
    LLVMValueRef extended = build_subtract(g, LLVMBuildXor(builder, fields, sign_bits, ""), sign_bits);
    LLVMValueRef result = if_encoded(t, MINICC_CHANNEL_SIGNED, extended, fields);

    LLVMValueRef is_signed = integer_is(g, t->encoding, LLVMIntEQ, MINICC_CHANNEL_SIGNED_NORMALIZED);
    LLVMValueRef unit = to_floats(g, build_select(g, is_signed, highest, t->masks));
    LLVMValueRef ratio = build_divide(g, to_floats(g, build_select(g, is_signed, extended, fields)), unit);
    ratio = bits_of(g, build_max(g, ratio, real_like(ratio, -1), true));
    result = build_select(g, integer_is(g, t->encoding, LLVMIntULE, MINICC_CHANNEL_SIGNED_NORMALIZED), ratio,
                          result);

    LLVMValueRef halves = LLVMBuildTrunc(builder, fields, LLVMVectorType(g->i16, 4), "");
    halves = LLVMBuildBitCast(builder, halves, LLVMVectorType(LLVMHalfTypeInContext(g->context), 4), "");
    return if_encoded(t, MINICC_CHANNEL_HALF, without_half(g, halves), result);
}

// A missing colour is 0, and a missing alpha 1.
static LLVMValueRef fill_missing(const Texel *t, LLVMValueRef components) {
    Codegen *g = t->g;
    LLVMValueRef one = bits_of(g, LLVMConstReal(LLVMFloatTypeInContext(g->context), 1));
    one = if_encoded(t, MINICC_CHANNEL_UNSIGNED, ir_i32(g, 1), one);
    one = if_encoded(t, MINICC_CHANNEL_SIGNED, ir_i32(g, 1), one);
    LLVMValueRef defaults = lane_set(g, LLVMConstNull(four_words(g)), ALPHA, one);
    return build_select(g, integer_is(g, t->bits, LLVMIntEQ, 0), defaults, components);
}

// The border colour is what a texel of zeros means.
static LLVMValueRef define_reader(Codegen *g, const char *name) {
    Texel t = begin_function(g, name, four_words(g), IMAGE_FIELD(bits_read));
    LLVMValueRef slot = ir_alloca(g, texel_type(g), LARGEST_TEXEL);
    ir_store(g, LLVMConstNull(texel_type(g)), slot, LARGEST_TEXEL);
    transfer(&t, slot, false);
    LLVMValueRef texel = ir_load(g, texel_type(g), slot, LARGEST_TEXEL),
                 fields = LLVMGetPoison(four_words(g));
    for (unsigned i = 0; i < 4; i++) {
        LLVMValueRef shifted = LLVMBuildLShr(g->builder, texel, first_bit(&t, i), "");
        fields = lane_set(g, fields, i, LLVMBuildTrunc(g->builder, shifted, g->i32, ""));
    }
    LLVMBuildRet(g->builder, fill_missing(&t, decode(&t, build_and(g, fields, t.masks))));
    block_enter_dead(g);
    frame_end(g);
    return t.function;
}

static LLVMValueRef quantized(Codegen *g, LLVMValueRef reals, LLVMValueRef unit) {
    LLVMValueRef scaled =
        build_intrinsic(g, "llvm.rint", VALUES(build_multiply(g, reals, to_floats(g, unit))));
    return build_saturated(g, scaled, four_words(g), true);
}

static LLVMValueRef encode(const Texel *t, LLVMValueRef components) {
    Codegen *g = t->g;
    LLVMValueRef reals = LLVMBuildBitCast(g->builder, components, four_floats(g), "");
    LLVMValueRef highest = highest_signed(t);
    LLVMValueRef natural = build_max(g, quantized(g, reals, t->masks), integer_like(highest, 0), true);
    natural = if_encoded(t, MINICC_CHANNEL_UNSIGNED_NORMALIZED, natural, components);
    LLVMValueRef result = build_min(g, natural, t->masks, false);

    LLVMValueRef whole =
        if_encoded(t, MINICC_CHANNEL_SIGNED_NORMALIZED, quantized(g, reals, highest), components);
    whole = build_max(g, whole, LLVMBuildNot(g->builder, highest, ""), true);
    whole = build_min(g, whole, highest, true);
    result = if_encoded(t, MINICC_CHANNEL_SIGNED_NORMALIZED, whole, result);
    result = if_encoded(t, MINICC_CHANNEL_SIGNED, whole, result);

    LLVMValueRef halves = bits_of(g, with_lanes(g, reals, LLVMHalfTypeInContext(g->context)));
    return if_encoded(t, MINICC_CHANNEL_HALF, LLVMBuildZExt(g->builder, halves, four_words(g), ""), result);
}

static LLVMValueRef define_writer(Codegen *g, const char *name) {
    Texel t = begin_function(g, name, g->void_type, IMAGE_FIELD(bits_written));
    LLVMValueRef fields = build_and(g, encode(&t, LLVMGetLastParam(t.function)), t.masks);
    LLVMValueRef texel = LLVMConstNull(texel_type(g));
    for (unsigned i = 0; i < 4; i++) {
        LLVMValueRef field = LLVMBuildZExt(g->builder, lane_get(g, fields, i), texel_type(g), "");
        texel = build_or(g, texel, LLVMBuildShl(g->builder, field, first_bit(&t, i), ""));
    }
    LLVMValueRef slot = ir_alloca(g, texel_type(g), LARGEST_TEXEL);
    ir_store(g, texel, slot, LARGEST_TEXEL);
    transfer(&t, slot, true);
    frame_end(g);
    return t.function;
}

static LLVMValueRef function_named(Codegen *g, const char *name,
                                   LLVMValueRef (*define)(Codegen *, const char *)) {
    LLVMValueRef function = LLVMGetNamedFunction(g->module, name);
    return function ? function : define(g, name);
}

LLVMValueRef texel_read(Codegen *g, LLVMValueRef image, const LLVMValueRef position[3]) {
    LLVMValueRef reader = function_named(g, "__opencl_read_texel", define_reader);
    return ir_call_function(g, reader, VALUES(image, position[0], position[1], position[2]));
}

void texel_write(Codegen *g, LLVMValueRef image, const LLVMValueRef position[3], LLVMValueRef components) {
    LLVMValueRef writer = function_named(g, "__opencl_write_texel", define_writer);
    ir_call_function(g, writer, VALUES(image, position[0], position[1], position[2], components));
}
