// The bodiless functions of runtime/include/minicc/device/, whose symbols say what they do.
#include "codegen/offload/offload.h"

#include <string.h>

// The `memory` attribute has a read bit and a write bit for each kind, and this kind is the second.
enum { ONLY_INACCESSIBLE_MEMORY = 3 << 2 };

static LLVMValueRef expand_bits(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)detail;
    return LLVMBuildBitCast(g->builder, LLVMGetOperand(call, 0), LLVMTypeOf(call), "");
}

static char constraint_letter(LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMFloatTypeKind) return 'f';
    if (kind == LLVMDoubleTypeKind) return 'd';
    if (kind != LLVMIntegerTypeKind) return 'l';
    switch (LLVMGetIntTypeWidth(type)) {
    case 1: return 'b';
    case 8:
    case 16: return 'h';
    case 32: return 'r';
    case 128: return 'q';
    default: return 'l';
    }
}

LLVMValueRef build_ptx_instruction(Codegen *g, const char *instruction, LLVMTypeRef result_type,
                                   LLVMValueRef *operands, unsigned count) {
    Text text = {.arena = g->arena};
    Text constraints = {.arena = g->arena};
    bool has_result = result_type != g->void_type;
    bool touches_memory = !has_result;
    text_format(&text, "%s%s", instruction, has_result ? " $0" : "");
    if (has_result) text_format(&constraints, "=%c", constraint_letter(result_type));

    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef argument = operands[i];
        unsigned position = i + has_result;
        bool is_address = ir_is_type(argument, LLVMPointerTypeKind);
        text_format(&text, is_address ? "%s [$%u]" : "%s $%u", position ? "," : "", position);
        text_format(&constraints, "%s%c", position ? "," : "", constraint_letter(LLVMTypeOf(argument)));
        touches_memory |= is_address;
    }
    text_append_char(&text, ';');
    if (touches_memory) text_format(&constraints, "%s~{memory}", constraints.length ? "," : "");

    bool involves_other_threads = strstr(instruction, ".sync") || !count;
    LLVMTypeRef type = ir_function_type(g, result_type, operands, count);
    LLVMValueRef assembly =
        LLVMGetInlineAsm(type, text.bytes, text.length, text_string(&constraints), constraints.length,
                         touches_memory || involves_other_threads, false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef result = LLVMBuildCall2(g->builder, type, assembly, operands, count, "");
    ir_mark(g, result, "nounwind");
    if (involves_other_threads) ir_mark(g, result, "convergent");
    if (involves_other_threads && !touches_memory)
        ir_add_attribute(g, result, LLVMAttributeFunctionIndex, "memory", ONLY_INACCESSIBLE_MEMORY);
    else if (!touches_memory)
        ir_mark_pure(g, result);
    return result;
}

static LLVMValueRef expand_ptx(Codegen *g, LLVMValueRef call, const void *detail) {
    static const char optional[] = "{.ftz}";
    const char *instruction = detail, *mark = strstr(instruction, optional);
    if (mark)
        instruction = arena_format(g->arena, "%.*s%s%s", (int)(mark - instruction), instruction,
                                   g->options->flush_denormals ? ".ftz" : "", mark + strlen(optional));
    ValueList arguments = ir_arguments(g, call);
    return build_ptx_instruction(g, instruction, LLVMTypeOf(call), arguments.items, arguments.count);
}

static const Primitive shared_primitives[] = {
    {"bits.", expand_bits},       {"lanes.", expand_lanes}, {"ordered.", expand_ordered},
    {"ptx.atom.", expand_atomic}, {"ptx.", expand_ptx},     {0},
};

static bool expand_from(Codegen *g, LLVMValueRef function, const Primitive *table) {
    for (const Primitive *primitive = table; primitive->prefix; primitive++) {
        const char *rest = after_prefix(ir_name(function), primitive->prefix);
        if (!rest) continue;
        ir_expand_calls(g, function, primitive->expand, rest);
        return true;
    }
    return false;
}

void primitives_expand(Codegen *g, const Primitive *own) {
    each_function(function, g->module) {
        if (LLVMIsDeclaration(function) && !expand_from(g, function, own))
            expand_from(g, function, shared_primitives);
    }
}

void primitives_report_runtime_calls(Codegen *g) {
    each_function(function, g->module) {
        const char *name = after_prefix(ir_name(function), "runtime.");
        if (!name || !LLVMGetFirstUse(function)) continue;
        lowering_error(g, 0, "device code calls '%s', but the runtime API is only supported in host code",
                       name);
        LLVMReplaceAllUsesWith(function, LLVMConstNull(g->ptr)); // so that it isn't called undefined as well
    }
}
