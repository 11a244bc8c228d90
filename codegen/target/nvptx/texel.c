// PTX has an instruction for each geometry, type and boundary mode. A call's constant arguments choose one.
#include "codegen/target/nvptx/texel.h"

#include "runtime/include/minicc/texel_geometry.h"

#include <string.h>

// The arguments of both primitives. In an instruction, operands 0 to 3 are the texel and the rest follow.
enum { WORDS, HANDLE, X, Y, Z, INDEX, GEOMETRY, TEXTURE_TYPE };
enum { SURFACE_SIZE = TEXTURE_TYPE, SURFACE_WRITES, SURFACE_MODE };
enum { CHANNELS = 4 };

static const struct {
    const char *name;
    const char *coordinates;
} geometries[] = {
    [__minicc_1d] = {"1d", "$5"},
    [__minicc_2d] = {"2d", "$5, $6"},
    [__minicc_3d] = {"3d", "$5, $6, $7, $7"},
    [__minicc_cube] = {"cube", "$5, $6, $7, $7"},
    [__minicc_layered + __minicc_1d] = {"a1d", "$8, $5"},
    [__minicc_layered + __minicc_2d] = {"a2d", "$8, $5, $6, $6"},
    [__minicc_layered + __minicc_cube] = {"acube", "$8, $5, $6, $7"},
    [__minicc_linear] = {"1d", "$8"},
};

static unsigned constant_argument(LLVMValueRef call, unsigned position) {
    return (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, position));
}

// The texel lies in memory as four registers of type `word`, which the instruction reads or writes.
static void access_texel(Codegen *g, LLVMValueRef call, const char *text, LLVMTypeRef word, bool writes) {
    LLVMValueRef words = LLVMGetOperand(call, WORDS), arguments[CHANNELS + INDEX];
    unsigned count = 0, size = (unsigned)ir_size_of(g, word);
    for (; writes && count < CHANNELS; count++)
        arguments[count] = ir_load(g, word, ir_offset(g, words, count * size), size);
    for (unsigned i = HANDLE; i <= INDEX; i++) arguments[count++] = LLVMGetOperand(call, i);

    const char *data = arena_format(g->arena, "%s%c", writes ? "" : "=", word == g->i32 ? 'r' : 'h');
    bool is_surface = ir_is_type(LLVMGetOperand(call, X), LLVMIntegerTypeKind);
    const char *constraints = arena_format(g->arena, "%s,%s,%s,%s,l,%s", data, data, data, data,
                                           is_surface ? "r,r,r,r,~{memory}" : "f,f,f,r");
    LLVMTypeRef texel =
        LLVMStructTypeInContext(g->context, (LLVMTypeRef[]){word, word, word, word}, CHANNELS, false);
    LLVMTypeRef type = ir_function_type(g, writes ? g->void_type : texel, arguments, count);
    LLVMValueRef assembly = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints),
                                             is_surface, false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef result = LLVMBuildCall2(g->builder, type, assembly, arguments, count, "");
    ir_mark(g, result, "nounwind");
    // A kernel can't change what its textures hold.
    if (!is_surface) ir_mark_pure(g, result);
    if (!writes) ir_store(g, result, words, size);
}

static void expand_texture(Codegen *g, LLVMValueRef call) {
    unsigned geometry = constant_argument(call, GEOMETRY);
    const char *name = "tex";
    if (geometry >= __minicc_gather) {
        name = arena_format(g->arena, "tld4.%c", "rgba"[geometry - __minicc_gather]);
        geometry = __minicc_2d;
    }
    const char *text =
        arena_format(g->arena, "%s.%s.v4.%c32.%c32 {$0, $1, $2, $3}, [$4, {%s}];", name,
                     geometries[geometry].name, (char)constant_argument(call, TEXTURE_TYPE),
                     geometry == __minicc_linear ? 's' : 'f', geometries[geometry].coordinates);
    access_texel(g, call, text, g->i32, false);
}

static void expand_surface(Codegen *g, LLVMValueRef call) {
    static const char *const modes[] = {"zero", "clamp", "trap"};
    static const char *const types[][2] = {[1] = {"b8", "$0"},
                                           [2] = {"b16", "$0"},
                                           [4] = {"b32", "$0"},
                                           [8] = {"v2.b32", "$0, $1"},
                                           [16] = {"v4.b32", "$0, $1, $2, $3"}};
    unsigned geometry = constant_argument(call, GEOMETRY), size = constant_argument(call, SURFACE_SIZE);
    bool writes = constant_argument(call, SURFACE_WRITES);
    const char *place = arena_format(g->arena, "[$4, {%s}]", geometries[geometry].coordinates);
    const char *data = arena_format(g->arena, "{%s}", types[size][1]);
    const char *text =
        arena_format(g->arena, "%s.b.%s.%s.%s %s, %s;", writes ? "sust" : "suld", geometries[geometry].name,
                     types[size][0], modes[constant_argument(call, SURFACE_MODE)], writes ? place : data,
                     writes ? data : place);
    access_texel(g, call, text, size < 4 ? g->i16 : g->i32, writes);
}

LLVMValueRef gpu_expand_texel(Codegen *g, LLVMValueRef call, const void *name) {
    (strcmp(name, "surface") == 0 ? expand_surface : expand_texture)(g, call);
    return NULL;
}
