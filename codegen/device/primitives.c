// The bodiless functions of runtime/include/minicc/device/, whose symbols say what they do.
#include "codegen/device/device.h"
#include "frontend/text.h"

#include <string.h>

// The `memory` attribute has a read bit and a write bit for each kind, and this kind is the second.
enum { ONLY_INACCESSIBLE_MEMORY = 3 << 2 };

static LLVMValueRef expand_bits(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)detail;
    return LLVMBuildBitCast(g->builder, LLVMGetOperand(call, 0), LLVMTypeOf(call), "");
}

static char constraint_letter(LLVMValueRef value) {
    if (ir_is_type(value, LLVMFloatTypeKind)) return 'f';
    if (ir_is_type(value, LLVMDoubleTypeKind)) return 'd';
    if (!ir_is_type(value, LLVMIntegerTypeKind)) return 'l';
    switch (LLVMGetIntTypeWidth(LLVMTypeOf(value))) {
    case 1: return 'b';
    case 8:
    case 16: return 'h';
    case 32: return 'r';
    default: return 'l';
    }
}

LLVMValueRef build_ptx_instruction(Codegen *g, LLVMValueRef call, const char *instruction) {
    Text text = {.arena = g->arena};
    Text constraints = {.arena = g->arena};
    bool has_result = !ir_is_type(call, LLVMVoidTypeKind);
    bool touches_memory = !has_result;
    text_format(&text, "%s%s", instruction, has_result ? " $0" : "");
    if (has_result) text_format(&constraints, "=%c", constraint_letter(call));

    ValueList arguments = ir_arguments(g, call);
    list_each(argument, arguments) {
        unsigned position = argument_index + has_result;
        bool is_address = ir_is_type(argument, LLVMPointerTypeKind);
        text_format(&text, is_address ? "%s [$%u]" : "%s $%u", position ? "," : "", position);
        text_format(&constraints, "%s%c", position ? "," : "", constraint_letter(argument));
        touches_memory |= is_address;
    }
    text_append_char(&text, ';');
    if (touches_memory) text_format(&constraints, "%s~{memory}", constraints.length ? "," : "");

    bool involves_other_threads = strstr(instruction, ".sync") || !arguments.count;
    LLVMTypeRef type = ir_function_type(g, LLVMTypeOf(call), arguments.items, arguments.count);
    LLVMValueRef assembly =
        LLVMGetInlineAsm(type, text.bytes, text.length, text_string(&constraints), constraints.length,
                         touches_memory || involves_other_threads, false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef result = LLVMBuildCall2(g->builder, type, assembly, arguments.items, arguments.count, "");
    ir_mark(g, result, "nounwind");
    if (involves_other_threads) ir_mark(g, result, "convergent");
    if (involves_other_threads && !touches_memory)
        llvm_add_attribute(g, result, LLVMAttributeFunctionIndex, "memory", ONLY_INACCESSIBLE_MEMORY);
    else if (!touches_memory)
        ir_mark_pure(g, result);
    return result;
}

static LLVMValueRef expand_ptx(Codegen *g, LLVMValueRef call, const void *instruction) {
    return build_ptx_instruction(g, call, instruction);
}

static const struct {
    const char *name;
    LLVMAtomicRMWBinOp for_unsigned;
    LLVMAtomicRMWBinOp for_signed;
} atomic_operations[] = {
    {"add", LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpAdd},
    {"exch", LLVMAtomicRMWBinOpXchg, LLVMAtomicRMWBinOpXchg},
    {"min", LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpMin},
    {"max", LLVMAtomicRMWBinOpUMax, LLVMAtomicRMWBinOpMax},
    {"inc", LLVMAtomicRMWBinOpUIncWrap, LLVMAtomicRMWBinOpUIncWrap},
    {"dec", LLVMAtomicRMWBinOpUDecWrap, LLVMAtomicRMWBinOpUDecWrap},
    {"and", LLVMAtomicRMWBinOpAnd, LLVMAtomicRMWBinOpAnd},
    {"or", LLVMAtomicRMWBinOpOr, LLVMAtomicRMWBinOpOr},
    {"xor", LLVMAtomicRMWBinOpXor, LLVMAtomicRMWBinOpXor},
};

LLVMValueRef build_atomic(Codegen *g, const char *operation, bool is_signed, LLVMValueRef address,
                          LLVMValueRef first, LLVMValueRef second) {
    const char *scope_name = g->target->is_gpu ? "device" : "";
    unsigned scope = LLVMGetSyncScopeID(g->context, scope_name, strlen(scope_name));
    LLVMAtomicOrdering relaxed = LLVMAtomicOrderingMonotonic;
    bool is_integer = ir_is_type(first, LLVMIntegerTypeKind);
    if (!is_integer && strcmp(operation, "add") != 0) return NULL;
    if (second && strcmp(operation, "cas") == 0) {
        LLVMValueRef pair =
            LLVMBuildAtomicCmpXchgSyncScope(g->builder, address, first, second, relaxed, relaxed, scope);
        return LLVMBuildExtractValue(g->builder, pair, 0, "");
    }
    for (size_t i = 0; i < ARRAY_LENGTH(atomic_operations); i++) {
        if (strcmp(operation, atomic_operations[i].name) != 0) continue;
        LLVMAtomicRMWBinOp code =
            is_signed ? atomic_operations[i].for_signed : atomic_operations[i].for_unsigned;
        return LLVMBuildAtomicRMWSyncScope(g->builder, is_integer ? code : LLVMAtomicRMWBinOpFAdd, address,
                                           first, relaxed, scope);
    }
    return NULL;
}

// An atomic that LLVM can express is left to it, since it then works out the address space.
static LLVMValueRef expand_atomic(Codegen *g, LLVMValueRef call, const void *detail) {
    const char *rest = detail;
    int length = (int)strcspn(rest, ".");
    LLVMValueRef second = LLVMGetNumArgOperands(call) > 2 ? LLVMGetOperand(call, 2) : NULL;
    LLVMValueRef first = LLVMGetOperand(call, 1);
    bool is_plain = strchr(rest, '.') == strrchr(rest, '.');
    LLVMValueRef result = is_plain ? build_atomic(g, arena_format(g->arena, "%.*s", length, rest),
                                                  strstr(rest, ".s"), LLVMGetOperand(call, 0), first, second)
                                   : NULL;
    return result ? result : build_ptx_instruction(g, call, arena_format(g->arena, "atom.%s", rest));
}

static const Primitive shared_primitives[] = {
    {"bits.", expand_bits}, {"lanes.", expand_lanes}, {"ptx.atom.", expand_atomic}, {"ptx.", expand_ptx}, {0},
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
