// Tells the vectoriser about glibc's libmvec, which libm brings to the link when it is needed.
#include "codegen/target/cpu/cpu.h"

#include <string.h>

// They err by up to 4 units in the last place. That is more than CUDA allows, and for some more than OpenCL.
static const struct {
    const char *name;
    bool suits_opencl;
} functions[] = {{"cos", true},   {"cosf", true}, {"exp", false}, {"expf", true}, {"log", true},
                 {"logf", false}, {"pow", true},  {"powf", true}, {"sin", true},  {"sinf", true}};

static void offer(Codegen *g, const char *name, ValueList *declared) {
    bool is_float = name[strlen(name) - 1] == 'f';
    const char *intrinsic =
        arena_format(g->arena, "llvm.%.*s.f%d", (int)strlen(name) - is_float, name, is_float ? 32 : 64);
    LLVMValueRef scalar = LLVMGetNamedFunction(g->module, intrinsic);
    if (!scalar || !LLVMGetFirstUse(scalar)) return;
    unsigned count = LLVMCountParams(scalar);
    LLVMTypeRef element = LLVMGetReturnType(LLVMGlobalGetValueType(scalar));
    Text variants = {.arena = g->arena};
    for (const VectorUnit *unit = g->settings.host->vector_units; unit->bytes; unit++) {
        if (!cpu_has_vector_unit(g, unit)) continue;
        unsigned lanes = unit->bytes / ir_size_of(g, element);
        LLVMTypeRef vector = LLVMVectorType(element, lanes);
        const char *shape = arena_format(g->arena, "N%u%.*s", lanes, (int)count, "vv");
        const char *symbol = arena_format(g->arena, "_ZGV%c%s_%s", unit->letter, shape, name);
        LLVMValueRef function =
            ir_declare(g, symbol, LLVMFunctionType(vector, (LLVMTypeRef[]){vector, vector}, count, false));
        ir_mark_pure(g, function);
        list_push(g->arena, declared, function);
        text_format(&variants, "%s_ZGV_LLVM_%s_%s(%s)", variants.length ? "," : "", shape, intrinsic, symbol);
    }
    static const char key[] = "vector-function-abi-variant";
    ValueList calls = ir_calls_of(g, scalar);
    list_each(call, calls) LLVMAddCallSiteAttribute(
        call, LLVMAttributeFunctionIndex,
        LLVMCreateStringAttribute(g->context, key, strlen(key), variants.bytes, variants.length));
}

LLVMValueRef cpu_offer_vector_math(Codegen *g) {
    ValueList declared = {0};
    for (size_t i = 0; i < ARRAY_LENGTH(functions); i++)
        if (g->options->fast_math || (g->unit->semantics.has_loose_math && functions[i].suits_opencl))
            offer(g, functions[i].name, &declared);
    LLVMValueRef list = LLVMConstArray2(g->ptr, declared.items, declared.count);
    LLVMValueRef anchor = LLVMAddGlobal(g->module, LLVMTypeOf(list), "vector.math");
    LLVMSetInitializer(anchor, list);
    return anchor;
}
