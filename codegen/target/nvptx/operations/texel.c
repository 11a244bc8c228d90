// There is an intrinsic for each geometry, type and boundary mode. A call's constant operands choose one.
#include "codegen/target/nvptx/operations/operations.h"
#include "runtime/include/minicc/texel_geometry.h"

// Adds the handle, the index if there is one, and the coordinates. Gives the geometry's name.
static const char *add_place(const OperationCall *call, ValueList *operands, unsigned geometry) {
    static const char *const shapes[] = {"1d", "1d", "2d", "3d", "cube"}; // the first for linear memory
    Arena *arena = call->g->arena;
    unsigned shape = geometry % __minicc_layered;
    list_push(arena, operands, call->operands[TEXEL_HANDLE]);
    if (geometry != shape) list_push(arena, operands, call->operands[TEXEL_INDEX]);
    for (unsigned axis = 0; axis < shape && axis < 3; axis++)
        list_push(arena, operands, call->operands[TEXEL_X + axis]);
    return arena_format(arena, "%s%s", shapes[shape], geometry & __minicc_layered ? ".array" : "");
}

// Adds the level or the gradients, and gives what the intrinsic's name says of them.
static const char *add_detail(const OperationCall *call, ValueList *operands, unsigned shape) {
    enum { AXES = 3 };
    Codegen *g = call->g;
    if (call->operation->code == DEVICE_TEXTURE || !shape) return "";
    bool has_gradients = operation_constant(call, TEXTURE_HAS_GRADIENTS);
    for (uint64_t i = 0; i < (has_gradients ? 2 * AXES : 1); i++)
        if (i % AXES < shape)
            list_push(g->arena, operands,
                      ir_load(g, LLVMFloatTypeInContext(g->context),
                              ir_offset(g, call->operands[TEXTURE_DETAIL], 4 * i), 4));
    return has_gradients ? ".grad" : ".level";
}

static LLVMValueRef texture(const OperationCall *call) {
    Codegen *g = call->g;
    unsigned geometry = operation_constant(call, TEXEL_GEOMETRY);
    bool gathers = geometry >= __minicc_gather;
    ValueList operands = {0};
    const char *shape = add_place(call, &operands, gathers ? __minicc_2d : geometry);
    const char *detail = add_detail(call, &operands, gathers ? 0 : geometry % __minicc_layered);
    const char *kind = gathers ? arena_format(g->arena, "tld4.unified.%c", "rgba"[geometry - __minicc_gather])
                               : "tex.unified";
    const char *name =
        arena_format(g->arena, "llvm.nvvm.%s.%s%s.v4%c32.%c32", kind, shape, detail,
                     (char)operation_constant(call, TEXTURE_KIND), geometry == __minicc_linear ? 's' : 'f');
    LLVMValueRef texel = ir_intrinsic(g, name, NULL, operands.items, operands.count);
    ir_mark_pure(g, texel); // a kernel can't change what its textures hold
    ir_store(g, texel, call->operands[TEXEL_WORDS], 4);
    return NULL;
}

static LLVMValueRef surface(const OperationCall *call) {
    static const char *const modes[] = {"zero", "clamp", "trap"};
    static const char *const types[] = {[1] = "i8", [2] = "i16", [4] = "i32", [8] = "v2i32", [16] = "v4i32"};
    Codegen *g = call->g;
    LLVMValueRef words = call->operands[TEXEL_WORDS];
    unsigned size = operation_constant(call, SURFACE_SIZE);
    bool writes = operation_constant(call, SURFACE_WRITES);
    ValueList operands = {0};
    const char *shape = add_place(call, &operands, operation_constant(call, TEXEL_GEOMETRY));
    for (unsigned done = 0; writes && done < size; done += 4)
        list_push(g->arena, &operands, ir_load(g, size < 4 ? g->i16 : g->i32, ir_offset(g, words, done), 4));
    const char *name = arena_format(g->arena, "llvm.nvvm.%s.%s.%s.%s", writes ? "sust.b" : "suld", shape,
                                    types[size], modes[operation_constant(call, SURFACE_MODE)]);
    LLVMValueRef texel = ir_intrinsic(g, name, NULL, operands.items, operands.count);
    if (!writes) ir_store(g, texel, words, 4);
    return NULL;
}

const Lowering gpu_texel_lowerings[] = {{DEVICE_TEXTURE, texture, NULL},
                                        {DEVICE_TEXTURE_LEVEL, texture, NULL},
                                        {DEVICE_SURFACE, surface, NULL},
                                        {0}};
