// Querying images, and the calls that read and write them, which runtime/sampler/images.h defines.
#include "codegen/lower/opencl/build.h"
#include "runtime/include/minicc/opencl_constants.h"
#include "runtime/include/minicc/opencl_image.h"

#include <string.h>

#define IMAGE_FIELD(name) offsetof(MiniccImageDescriptor, name)

enum { LAYER_AXIS = 2, COLOUR_SIZE = 16 };

typedef struct ImageCall {
    Codegen *g;
    LLVMValueRef image;
    ImageShape shape;
} ImageCall;

static LLVMValueRef image_field(const ImageCall *call, size_t offset) {
    Codegen *g = call->g;
    LLVMValueRef value = ir_load(g, g->i32, ir_offset(g, call->image, offset), 4);
    ir_set_metadata(g, value, "invariant.load", LLVMMDNodeInContext2(g->context, NULL, 0));
    return value;
}

static void find_position(const ImageCall *call, LLVMValueRef coordinates, LLVMValueRef position[3]) {
    unsigned dimensions = (unsigned)call->shape.dimensions;
    for (unsigned axis = 0; axis < 3; axis++)
        position[axis] = axis < dimensions ? lane_get(call->g, coordinates, axis)
                                           : LLVMConstNull(lane_type(LLVMTypeOf(coordinates)));
    if (call->shape.is_array) position[LAYER_AXIS] = lane_get(call->g, coordinates, dimensions);
}

static LLVMValueRef read_image(const ImageCall *call, LLVMValueRef sampler, LLVMValueRef coordinates,
                               LLVMTypeRef result) {
    Codegen *g = call->g;
    bool is_real = has_floating_lanes(result);
    LLVMTypeRef type = is_real ? LLVMVectorType(LLVMFloatTypeInContext(g->context), 4) : result;
    LLVMValueRef slot = ir_alloca(g, type, COLOUR_SIZE), position[3];
    find_position(call, coordinates, position);
    if (!is_real) sampler = build_and(g, sampler, ir_i32(g, ~CLK_FILTER_LINEAR));
    const char *function = has_floating_lanes(LLVMTypeOf(coordinates)) ? "__minicc_math_image_sample"
                                                                       : "__minicc_math_image_fetch";
    ir_call(g, function, g->void_type,
            VALUES(slot, call->image, ir_i32(g, call->shape.dimensions), sampler, position[0], position[1],
                   position[2]));
    LLVMValueRef colour = ir_load(g, type, slot, COLOUR_SIZE);
    if (!is_real) return colour;
    return call->shape.is_depth ? lane_get(g, colour, 0) : with_lanes(g, colour, lane_type(result));
}

static void write_image(const ImageCall *call, LLVMValueRef coordinates, LLVMValueRef colour) {
    Codegen *g = call->g;
    LLVMTypeRef type = LLVMVectorType(g->i32, 4);
    LLVMValueRef slot = ir_alloca(g, type, COLOUR_SIZE), position[3];
    find_position(call, coordinates, position);
    ir_store(g, spread(g, bits_of(g, without_half(g, colour)), type), slot, COLOUR_SIZE);
    ir_call(
        g, "__minicc_math_image_write", g->void_type,
        VALUES(slot, call->image, ir_i32(g, call->shape.dimensions), position[0], position[1], position[2]));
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
    return image_field(call, fields[i].offset);
}

static LLVMValueRef dimensions(const ImageCall *call, LLVMTypeRef type) {
    static const size_t fields[] = {IMAGE_FIELD(width), IMAGE_FIELD(height), IMAGE_FIELD(depth)};
    LLVMValueRef sizes = LLVMConstNull(type);
    for (unsigned axis = 0; axis < (unsigned)call->shape.dimensions; axis++)
        sizes = lane_set(call->g, sizes, axis, image_field(call, fields[axis]));
    return sizes;
}

LLVMValueRef opencl_emit_image(BuiltinCall *call) {
    Codegen *g = call->g;
    LLVMValueRef handle = call->arguments[0];
    ImageCall image = {.g = g, .shape = opencl_image_shape(opencl_image_element(call->types[0]))};
    image.image = LLVMTypeOf(handle) == g->ptr ? handle : LLVMBuildIntToPtr(g->builder, handle, g->ptr, "");
    switch (call->operation) {
    case OP_READ_IMAGE: {
        LLVMValueRef sampler = call->count == 3 ? call->arguments[1] : ir_i32(g, CLK_ADDRESS_CLAMP);
        return read_image(&image, sampler, call->arguments[call->count - 1], call->result);
    }
    case OP_WRITE_IMAGE: write_image(&image, call->arguments[1], call->arguments[2]); return NULL;
    case OP_IMAGE_FIELD:
        return LLVMBuildZExtOrBitCast(g->builder, named_field(&image, call->detail), call->result, "");
    default: return dimensions(&image, call->result);
    }
}
