// What the C library's functions become on the CPU device.
#include "codegen/target/cpu/cpu.h"

#include <math.h>
#include <string.h>

// Device math sets no errno, and as an intrinsic a function is known not to.
static const char *const math_intrinsics[] = {"acos", "asin",  "atan", "atan2", "cos",   "cosh",
                                              "exp",  "exp10", "exp2", "log",   "log10", "log2",
                                              "pow",  "sin",   "sinh", "tan",   "tanh"};

static bool takes_pointer(LLVMValueRef *arguments, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (ir_is_type(arguments[i], LLVMPointerTypeKind)) return true;
    return false;
}

// The metadata allows the error that CUDA does, and sets it apart from a quotient that the program wrote.
static LLVMValueRef reciprocal_root(Codegen *g, LLVMValueRef x) {
    LLVMValueRef result = LLVMBuildFDiv(g->builder, LLVMConstReal(LLVMTypeOf(x), 1),
                                        ir_intrinsic_on(g, "llvm.sqrt", &x, 1), "");
    LLVMMetadataRef allowed = LLVMValueAsMetadata(LLVMConstReal(LLVMFloatTypeInContext(g->context), 2));
    ir_set_metadata(g, result, "fpmath", LLVMMDNodeInContext2(g->context, &allowed, 1));
    return result;
}

bool cpu_is_reciprocal_root(LLVMValueRef division) {
    LLVMTypeRef type = LLVMTypeOf(division);
    return LLVMGetMetadata(division,
                           LLVMGetMDKindIDInContext(LLVMGetTypeContext(type), "fpmath", strlen("fpmath"))) &&
           LLVMGetOperand(division, 0) == LLVMConstReal(type, 1) &&
           strcmp(ir_callee_name(LLVMGetOperand(division, 1)), "llvm.sqrt.f32") == 0;
}

LLVMValueRef cpu_call_math(Codegen *g, const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                           unsigned count) {
    for (size_t i = 0; i < ARRAY_LENGTH(math_intrinsics); i++) {
        const char *rest = after_prefix(name, math_intrinsics[i]);
        if (rest && (!*rest || strcmp(rest, "f") == 0))
            return ir_intrinsic(g, arena_format(g->arena, "llvm.%s", math_intrinsics[i]), result, arguments,
                                count);
    }
    if (strcmp(name, "rsqrtf") == 0 || strcmp(name, "rsqrt") == 0) return reciprocal_root(g, arguments[0]);

    bool is_in_c_library = c_library_has_math(name) || strcmp(name, "memcmp") == 0;
    const char *symbol = is_in_c_library ? name : arena_format(g->arena, "__minicc_math_%s", name);
    LLVMValueRef call = ir_call(g, symbol, result, arguments, count);
    if (!takes_pointer(arguments, count)) ir_mark_pure(g, call);
    return call;
}

// For lrint, llround and their kin, the intrinsic that they give as an integer. Otherwise null.
static const char *rounding_of(const char *name) {
    const char *rest = name + strspn(name, "l");
    if (rest == name) return NULL;
    return after_prefix(rest, "rint") ? "llvm.rint" : after_prefix(rest, "round") ? "llvm.round" : NULL;
}

static LLVMValueRef nan_if(Codegen *g, LLVMValueRef test, LLVMValueRef otherwise) {
    return LLVMBuildSelect(g->builder, test, LLVMConstReal(LLVMTypeOf(otherwise), NAN), otherwise, "");
}

// CUDA defines a few cases otherwise than the C library does.
static LLVMValueRef call_library_function(Codegen *g, LLVMValueRef call, const void *name) {
    ValueList arguments = ir_arguments(g, call);
    LLVMValueRef first = arguments.items[0], zero = LLVMConstNull(LLVMTypeOf(first));
    if (rounding_of(name))
        return cpu_saturating_conversion(g, ir_intrinsic(g, rounding_of(name), LLVMTypeOf(first), &first, 1),
                                         LLVMTypeOf(call), true);
    const char *exact_form = after_prefix(name, "fast_");
    LLVMValueRef result =
        cpu_call_math(g, exact_form ? exact_form : name, LLVMTypeOf(call), arguments.items, arguments.count);
    if (after_prefix(name, "jn") || after_prefix(name, "yn"))
        return nan_if(g, LLVMBuildICmp(g->builder, LLVMIntSLT, first, zero, ""), result);
    if (strcmp(name, "fast_powf") == 0)
        return nan_if(g, LLVMBuildFCmp(g->builder, LLVMRealOLT, first, zero, ""), result);
    return result;
}

static LLVMValueRef fail_assertion(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)detail;
    ValueList arguments = ir_arguments(g, call);
    ir_call(g, "__minicc_cpu_assert_fail", g->void_type, arguments.items, arguments.count);
    return NULL;
}

static const DeviceLibrary library = {
    .print = "__minicc_cpu_printf",
    .allocate = "__minicc_cpu_malloc",
    .allocate_aligned = "__minicc_cpu_aligned_malloc",
    .release = "__minicc_cpu_free",
    .fail_assertion = fail_assertion,
    .call_function = call_library_function,
};

LLVMValueRef cpu_expand_trap(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)call, (void)detail;
    ir_call(g, "__minicc_cpu_trap", g->void_type, NULL, 0);
    return NULL;
}

void cpu_expand_calls(Codegen *g) {
    static const char *const traps[] = {"llvm.trap", "llvm.debugtrap"};
    c_library_bind(g, &library);
    cpu_translate_assembly(g);
    lower_portable_operations(g);
    for (size_t i = 0; i < ARRAY_LENGTH(traps); i++) {
        LLVMValueRef trap = LLVMGetNamedFunction(g->module, traps[i]);
        if (trap) ir_expand_calls(g, trap, cpu_expand_trap, NULL);
    }
}

void cpu_refuse(Codegen *g, const char *what) {
    LLVMValueRef reason = ir_string(g, what);
    LLVMValueRef refusal =
        ir_declare(g, CPU_REFUSAL_SYMBOL, ir_function_type(g, g->void_type, VALUES(reason)));
    ir_call_function(g, refusal, VALUES(reason));
}
