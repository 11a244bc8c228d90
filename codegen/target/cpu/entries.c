// The functions by which the runtime enters a kernel.
#include "codegen/lower/symbol/symbol.h"
#include "codegen/target/cpu/cpu.h"

#include <string.h>

enum { BUFFER_ALIGNMENT = 128 };

// An entry is external until the module is optimised, since nothing refers to it before that.
static LLVMValueRef begin_entry(Codegen *g, const char *name, LLVMTypeRef type) {
    LLVMValueRef entry = LLVMAddFunction(g->module, name, type);
    function_add_definition_attributes(g, entry);
    ir_mark(g, entry, "nounwind");
    ir_add_attribute(g, entry, 1, "noalias", 0);
    ir_add_attribute(g, entry, 1, "align", BUFFER_ALIGNMENT);
    ir_add_attribute(g, entry, 1, "readonly", 0);
    ir_begin_body(g, entry);
    return entry;
}

static LLVMAttributeRef parameter_attribute(LLVMValueRef function, unsigned index, const char *name) {
    return LLVMGetEnumAttributeAtIndex(function, index, ir_attribute_kind(name));
}

static LLVMValueRef load_argument(Codegen *g, LLVMValueRef parameter, LLVMValueRef address, unsigned align) {
    if (LLVMTypeOf(parameter) != g->i1) return ir_load(g, LLVMTypeOf(parameter), address, align);
    return LLVMBuildIsNotNull(g->builder, ir_load(g, g->i8, address, 1), "");
}

LLVMValueRef cpu_build_thread_entry(Codegen *g, const Decl *kernel, LLVMValueRef body) {
    static const char *const conventions[] = {"byval", "align", "signext", "zeroext"};
    const ParameterLayout *layout = kernel_parameter_layout(g, kernel);
    unsigned count = LLVMCountParams(body);
    LLVMValueRef entry = begin_entry(g, arena_format(g->arena, "%s.thread", ir_name(body)),
                                     LLVMFunctionType(g->void_type, &g->ptr, 1, false));
    ir_mark(g, entry, "convergent");
    if (count)
        ir_add_attribute(g, entry, 1, "dereferenceable", layout[count - 1].offset + layout[count - 1].size);

    LLVMValueRef *arguments = arena_array(g->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef address = ir_offset(g, LLVMGetParam(entry, 0), layout[i].offset);
        bool is_in_place = parameter_attribute(body, i + 1, "byval");
        // All threads share the one in the buffer.
        if (is_in_place && !g->dialect->opencl &&
            kernel->function->parameters.items[i]->attributes & ATTRIBUTE_GRID_CONSTANT)
            LLVMRemoveEnumAttributeAtIndex(body, i + 1, ir_attribute_kind("byval"));
        arguments[i] =
            is_in_place ? address : load_argument(g, LLVMGetParam(body, i), address, layout[i].align);
    }
    LLVMValueRef call = ir_call_function(g, body, arguments, count);
    for (unsigned index = 1; index <= count; index++) {
        for (size_t i = 0; i < ARRAY_LENGTH(conventions); i++) {
            LLVMAttributeRef attribute = parameter_attribute(body, index, conventions[i]);
            if (attribute) LLVMAddCallSiteAttribute(call, index, attribute);
        }
    }
    LLVMBuildRetVoid(g->builder);
    return entry;
}

LLVMValueRef cpu_begin_warp_entry(Codegen *g, LLVMValueRef thread) {
    LLVMTypeRef type =
        LLVMFunctionType(g->void_type, (LLVMTypeRef[]){g->ptr, g->ptr, g->i64, g->i64}, 4, false);
    LLVMValueRef entry = begin_entry(g, arena_format(g->arena, "%s.warps", ir_name(thread)), type);
    LLVMAttributeRef extent = parameter_attribute(thread, 1, "dereferenceable");
    if (extent) LLVMAddAttributeAtIndex(entry, 1, extent);
    ir_add_attribute(g, entry, 2, "noalias", 0);
    char *features = LLVMGetTargetMachineFeatureString(g->settings.machine);
    ir_add_string_attribute(
        g, entry, "target-features",
        arena_format(g->arena, "%s%s%s", g->settings.host->warp_features, *features ? "," : "", features));
    LLVMDisposeMessage(features);
    return entry;
}

bool cpu_is_entry(LLVMValueRef function) { return strstr(ir_name(function), CPU_SYMBOL_SUFFIX ".thread"); }
