// Calls of NVVM's intrinsics, and single instructions as inline assembly.
#include "codegen/target/nvptx/operations/operations.h"

#include <string.h>

LLVMValueRef gpu_declare_intrinsic(Codegen *g, const char *name, LLVMTypeRef overload) {
    return ir_declare_intrinsic(g, arena_format(g->arena, "llvm.nvvm.%s", name), &overload, overload != NULL);
}

const char *gpu_format_name(const Format *format) {
    if (format->kind == 'f') return format->width == 16 ? format->name : format->width == 32 ? "f" : "d";
    if (format->kind == 's') return format->width == 64 ? "ll" : "i";
    return format->width == 64 ? "ull" : "ui";
}

const char *gpu_intrinsic_name(const OperationCall *call) {
    const char *mark = strpbrk(call->detail, "*#");
    if (!mark) return call->detail;
    const char *word =
        *mark == '*' ? operation_variant_name(call->operation) : gpu_format_name(call->operation->format);
    return arena_format(call->g->arena, "%.*s%s%s", (int)(mark - call->detail), call->detail, word, mark + 1);
}

LLVMValueRef gpu_call_intrinsic(const OperationCall *call, const char *name, LLVMValueRef *operands,
                                unsigned count) {
    Codegen *g = call->g;
    LLVMValueRef result = ir_call_with_bits(g, gpu_declare_intrinsic(g, name, NULL), operands, count);
    if (LLVMTypeOf(result) == g->i1) return LLVMBuildZExt(g->builder, result, call->result, "");
    return LLVMBuildBitCast(g->builder, result, call->result, "");
}

LLVMValueRef gpu_as_intrinsic(const OperationCall *call) {
    return gpu_call_intrinsic(call, gpu_intrinsic_name(call), call->operands, call->count);
}

LLVMValueRef gpu_cast_to_space(Codegen *g, LLVMValueRef pointer, AddressSpace space) {
    return LLVMBuildAddrSpaceCast(g->builder, pointer, LLVMPointerTypeInContext(g->context, space), "");
}

LLVMValueRef gpu_call_assembly(Codegen *g, const char *text, const char *constraints, bool has_effects,
                               LLVMTypeRef result, LLVMValueRef *operands, unsigned count) {
    LLVMTypeRef type = ir_function_type(g, result, operands, count);
    LLVMValueRef assembly = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints),
                                             has_effects, false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef call = LLVMBuildCall2(g->builder, type, assembly, operands, count, "");
    ir_mark(g, call, "nounwind");
    if (!has_effects) ir_mark_pure(g, call);
    return call;
}

static char constraint_letter(Codegen *g, LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMFloatTypeKind) return 'f';
    if (LLVMGetTypeKind(type) == LLVMDoubleTypeKind) return 'd';
    return ((const char[]){[2] = 'h', [4] = 'r', [8] = 'l', [16] = 'q'})[ir_size_of(g, type)];
}

LLVMValueRef gpu_instruction(Codegen *g, const char *instruction, LLVMTypeRef result, LLVMValueRef *operands,
                             unsigned count) {
    Text text = {.arena = g->arena}, constraints = {.arena = g->arena};
    bool has_result = result != g->void_type, touches_memory = false;
    text_format(&text, "%s%s", instruction, has_result ? " $0" : "");
    if (has_result) text_format(&constraints, "=%c", constraint_letter(g, result));
    for (unsigned i = 0; i < count; i++) {
        unsigned position = i + has_result;
        bool is_address = ir_is_type(operands[i], LLVMPointerTypeKind);
        text_format(&text, is_address ? "%s [$%u]" : "%s $%u", position ? "," : "", position);
        text_format(&constraints, "%s%c", position ? "," : "", constraint_letter(g, LLVMTypeOf(operands[i])));
        touches_memory |= is_address;
    }
    text_append_char(&text, ';');
    if (touches_memory) text_append(&constraints, ",~{memory}");
    return gpu_call_assembly(g, text.bytes, constraints.bytes, touches_memory, result, operands, count);
}

void gpu_lower_operations(Codegen *g) {
    const Lowering *const tables[] = {gpu_thread_lowerings, gpu_arithmetic_lowerings, gpu_memory_lowerings,
                                      gpu_texel_lowerings,  gpu_matrix_lowerings,     gpu_cluster_lowerings};
    operations_lower(g, gpu_packed_lowerings, g->dialect->gpu_arch);
    lower_portable_operations(g);
    for (size_t i = 0; i < ARRAY_LENGTH(tables); i++) operations_lower(g, tables[i], g->dialect->gpu_arch);
}
