// Reading, writing and querying images. Addressing and filtering follow section 8.2 of the OpenCL
// specification, in software on both devices; a sampler that is a constant leaves only its own case.
#include "codegen/lower/opencl/texel.h"
#include "runtime/include/minicc/opencl_constants.h"

#include <string.h>

enum { ADDRESSING_BITS = 0xe, LAYER_AXIS = 2 };

static const size_t size_fields[] = {IMAGE_FIELD(width), IMAGE_FIELD(height), IMAGE_FIELD(depth)};

typedef struct ImageCall {
    Codegen *g;
    LLVMValueRef image;
    ImageShape shape;
    LLVMValueRef sampler; // or null
    LLVMValueRef coordinates;
} ImageCall;

static LLVMValueRef size_along(const ImageCall *call, unsigned axis) {
    return image_field(call->g, call->image, size_fields[axis], call->g->i32);
}

static LLVMValueRef sampler_has(const ImageCall *call, int64_t bits, int64_t setting) {
    Codegen *g = call->g;
    return integer_is(g, build_and(g, call->sampler, ir_i32(g, bits)), LLVMIntEQ, setting);
}

static LLVMValueRef has_addressing(const ImageCall *call, int64_t mode) {
    return sampler_has(call, ADDRESSING_BITS, mode);
}

static LLVMValueRef clamp_index(Codegen *g, LLVMValueRef index, LLVMValueRef size) {
    index = build_max(g, index, ir_i32(g, 0), true);
    return build_min(g, index, build_subtract(g, size, ir_i32(g, 1)), true);
}

// With CLK_ADDRESS_CLAMP the index stays outside, where the border colour is.
static LLVMValueRef addressed(const ImageCall *call, LLVMValueRef index, unsigned axis) {
    Codegen *g = call->g;
    LLVMValueRef size = size_along(call, axis);
    LLVMValueRef wrapped =
        build_select(g, LLVMBuildICmp(g->builder, LLVMIntSGE, index, size, ""), ir_i32(g, 0), index);
    LLVMValueRef last = build_subtract(g, size, ir_i32(g, 1));
    wrapped = build_select(g, has_sign_bit(g, index), last, wrapped);
    LLVMValueRef result = clamp_index(g, index, size);
    result = build_select(g, has_addressing(call, CLK_ADDRESS_REPEAT), wrapped, result);
    return build_select(g, has_addressing(call, CLK_ADDRESS_CLAMP), index, result);
}

// The coordinate in texels, folded into the image if that repeats.
static LLVMValueRef unnormalized(const ImageCall *call, unsigned axis) {
    Codegen *g = call->g;
    LLVMValueRef given = lane_get(g, call->coordinates, axis);
    LLVMValueRef repeated = build_subtract(g, given, build_floor(g, given));
    LLVMValueRef pairs =
        build_intrinsic(g, "llvm.rint", VALUES(build_multiply(g, given, real_like(given, 0.5))));
    LLVMValueRef mirrored = build_magnitude(g, build_subtract(g, given, build_add(g, pairs, pairs)));
    LLVMValueRef folded = build_select(g, has_addressing(call, CLK_ADDRESS_REPEAT), repeated, given);
    folded = build_select(g, has_addressing(call, CLK_ADDRESS_MIRRORED_REPEAT), mirrored, folded);
    LLVMValueRef size = LLVMBuildUIToFP(g->builder, size_along(call, axis), LLVMTypeOf(given), "");
    LLVMValueRef scaled = LLVMBuildFMul(g->builder, folded, size, "");
    return build_select(g, sampler_has(call, CLK_NORMALIZED_COORDS_TRUE, CLK_NORMALIZED_COORDS_TRUE), scaled,
                        folded);
}

static LLVMValueRef index_of(Codegen *g, LLVMValueRef whole) {
    return build_saturated(g, whole, g->i32, true);
}

static bool has_real_coordinates(const ImageCall *call) {
    return has_floating_lanes(LLVMTypeOf(call->coordinates));
}

// Only the layer is set, and the rest are zero.
static void start_position(const ImageCall *call, LLVMValueRef position[3]) {
    Codegen *g = call->g;
    for (unsigned axis = 0; axis < 3; axis++) position[axis] = ir_i32(g, 0);
    if (!call->shape.is_array) return;
    LLVMValueRef layer = lane_get(g, call->coordinates, (unsigned)call->shape.dimensions);
    if (has_real_coordinates(call)) layer = index_of(g, build_intrinsic(g, "llvm.rint", VALUES(layer)));
    position[LAYER_AXIS] = clamp_index(g, layer, size_along(call, LAYER_AXIS));
}

static void nearest_position(const ImageCall *call, LLVMValueRef position[3]) {
    Codegen *g = call->g;
    start_position(call, position);
    for (unsigned axis = 0; axis < (unsigned)call->shape.dimensions; axis++) {
        LLVMValueRef index = has_real_coordinates(call)
                                 ? index_of(g, build_floor(g, unnormalized(call, axis)))
                                 : lane_get(g, call->coordinates, axis);
        position[axis] = call->sampler ? addressed(call, index, axis) : index;
    }
}

static LLVMValueRef read_nearest(const ImageCall *call, LLVMTypeRef type) {
    LLVMValueRef position[3];
    nearest_position(call, position);
    return LLVMBuildBitCast(call->g->builder, texel_read(call->g, call->image, position), type, "");
}

// The two texels on either side of a coordinate.
typedef struct Neighbours {
    LLVMValueRef indexes[2];
    LLVMValueRef weights[2];
} Neighbours;

static Neighbours neighbours_along(const ImageCall *call, unsigned axis) {
    Codegen *g = call->g;
    LLVMValueRef coordinate = unnormalized(call, axis);
    coordinate = build_subtract(g, coordinate, real_like(coordinate, 0.5));
    LLVMValueRef whole = build_floor(g, coordinate), first = index_of(g, whole);
    LLVMValueRef second = build_intrinsic(g, "llvm.sadd.sat", VALUES(first, ir_i32(g, 1)));
    Neighbours neighbours;
    neighbours.indexes[0] = addressed(call, first, axis);
    neighbours.indexes[1] = addressed(call, second, axis);
    neighbours.weights[1] = build_subtract(g, coordinate, whole);
    neighbours.weights[0] = build_subtract(g, real_like(whole, 1), neighbours.weights[1]);
    return neighbours;
}

static LLVMValueRef read_linear(const ImageCall *call, LLVMTypeRef type) {
    Codegen *g = call->g;
    unsigned dimensions = (unsigned)call->shape.dimensions;
    Neighbours neighbours[3];
    LLVMValueRef position[3], sum = LLVMConstNull(type);
    start_position(call, position);
    for (unsigned axis = 0; axis < dimensions; axis++) neighbours[axis] = neighbours_along(call, axis);
    for (unsigned corner = 0; corner < 1U << dimensions; corner++) {
        LLVMValueRef weight = LLVMConstReal(lane_type(type), 1);
        for (unsigned axis = 0; axis < dimensions; axis++) {
            position[axis] = neighbours[axis].indexes[corner >> axis & 1];
            weight = build_multiply(g, weight, neighbours[axis].weights[corner >> axis & 1]);
        }
        LLVMValueRef texel = LLVMBuildBitCast(g->builder, texel_read(g, call->image, position), type, "");
        sum = build_add(g, sum, build_multiply(g, texel, spread(g, weight, type)));
    }
    return sum;
}

static LLVMValueRef read_filtered(const ImageCall *call, LLVMTypeRef type) {
    enum { ALIGNMENT = 16 };
    Codegen *g = call->g;
    LLVMValueRef result = ir_alloca(g, type, ALIGNMENT);
    LLVMBasicBlockRef linear = block_create(g), nearest = block_create(g), done = block_create(g);
    emit_branch_on(g, sampler_has(call, CLK_FILTER_LINEAR, CLK_FILTER_LINEAR), linear, nearest);
    block_enter(g, linear);
    ir_store(g, read_linear(call, type), result, ALIGNMENT);
    emit_jump(g, done);
    block_enter(g, nearest);
    ir_store(g, read_nearest(call, type), result, ALIGNMENT);
    block_enter(g, done);
    return ir_load(g, type, result, ALIGNMENT);
}

static LLVMValueRef read_image(const ImageCall *call, LLVMTypeRef result) {
    Codegen *g = call->g;
    if (!has_floating_lanes(result)) return read_nearest(call, result);
    LLVMTypeRef type = LLVMVectorType(LLVMFloatTypeInContext(g->context), 4);
    LLVMValueRef colour = has_real_coordinates(call) ? read_filtered(call, type) : read_nearest(call, type);
    return call->shape.is_depth ? lane_get(g, colour, 0) : with_lanes(g, colour, lane_type(result));
}

static void write_image(const ImageCall *call, LLVMValueRef colour) {
    Codegen *g = call->g;
    LLVMValueRef position[3];
    nearest_position(call, position);
    texel_write(g, call->image, position,
                spread(g, bits_of(g, without_half(g, colour)), LLVMVectorType(g->i32, 4)));
}

static LLVMValueRef named_field(const ImageCall *call, const char *name) {
    static const struct {
        const char *name;
        size_t offset;
    } fields[] = {{"width", IMAGE_FIELD(width)},
                  {"height", IMAGE_FIELD(height)},
                  {"depth", IMAGE_FIELD(depth)},
                  {"channel_order", IMAGE_FIELD(channel_order)},
                  {"channel_type", IMAGE_FIELD(channel_type)}};
    size_t i = 0;
    while (strcmp(fields[i].name, name) != 0) i++;
    return image_field(call->g, call->image, fields[i].offset, call->g->i32);
}

static LLVMValueRef dimensions(const ImageCall *call, LLVMTypeRef type) {
    LLVMValueRef sizes = LLVMConstNull(type);
    for (unsigned axis = 0; axis < (unsigned)call->shape.dimensions; axis++)
        sizes = lane_set(call->g, sizes, axis, size_along(call, axis));
    return sizes;
}

LLVMValueRef opencl_emit_image(BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef handle = call->arguments[0];
    ImageCall image = {.g = g, .shape = opencl_image_shape(opencl_image_element(call->types[0]))};
    image.image = LLVMTypeOf(handle) == g->ptr ? handle : LLVMBuildIntToPtr(g->builder, handle, g->ptr, "");
    switch (call->operation) {
    case OP_READ_IMAGE:
        image.sampler = call->count == 3 ? call->arguments[1] : NULL;
        image.coordinates = call->arguments[call->count - 1];
        return read_image(&image, call->result);
    case OP_WRITE_IMAGE:
        image.coordinates = call->arguments[1];
        write_image(&image, call->arguments[2]);
        return NULL;
    case OP_IMAGE_FIELD:
        return LLVMBuildZExtOrBitCast(g->builder, named_field(&image, call->detail), call->result, "");
    default: return dimensions(&image, call->result);
    }
}
