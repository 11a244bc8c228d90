// The parts of the C and C++ libraries that device code may call. They reach here as undefined functions.
#include "codegen/offload/offload.h"

#include <llvm-c/Target.h>
#include <string.h>

typedef struct MathFunction {
    const char *name;      // of the double form; the float form adds an `f`
    const char *intrinsic; // if it is exact and a few instructions on every device
} MathFunction;

static const MathFunction math_functions[] = {
    {"ceil", "llvm.ceil"},       {"copysign", "llvm.copysign"}, {"fabs", "llvm.fabs"},
    {"floor", "llvm.floor"},     {"fma", "llvm.fma"},           {"fmax", "llvm.maximumnum"},
    {"fmin", "llvm.minimumnum"}, {"nearbyint", "llvm.rint"},    {"rint", "llvm.rint"},
    {"round", "llvm.round"},     {"sqrt", "llvm.sqrt"},         {"trunc", "llvm.trunc"},
};

static const char *const called_math_functions[] = {
    "acos",    "acosh",     "asin",  "asinh",     "atan",   "atan2",   "atanh",  "cbrt",   "cos",
    "cosh",    "erf",       "erfc",  "exp",       "exp10",  "exp2",    "expm1",  "fdim",   "fmod",
    "frexp",   "hypot",     "ilogb", "j0",        "j1",     "jn",      "ldexp",  "lgamma", "llrint",
    "llround", "log",       "log10", "log1p",     "log2",   "logb",    "lrint",  "lround", "modf",
    "nan",     "nextafter", "pow",   "remainder", "remquo", "scalbln", "scalbn", "sin",    "sincos",
    "sinh",    "tan",       "tanh",  "tgamma",    "y0",     "y1",      "yn",
};

static bool is_either_form(const char *name, const char *double_form) {
    const char *rest = after_prefix(name, double_form);
    return rest && (!*rest || strcmp(rest, "f") == 0);
}

bool c_library_has_math(const char *name) {
    for (size_t i = 0; i < ARRAY_LENGTH(called_math_functions); i++)
        if (is_either_form(name, called_math_functions[i])) return true;
    return false;
}

static LLVMValueRef expand_intrinsic(Codegen *g, LLVMValueRef call, const void *intrinsic) {
    ValueList arguments = ir_arguments(g, call);
    return ir_intrinsic(g, intrinsic, LLVMTypeOf(call), arguments.items, arguments.count);
}

static LLVMValueRef expand_absolute(Codegen *g, LLVMValueRef call, const void *library) {
    (void)library;
    return ir_intrinsic(g, "llvm.abs", LLVMTypeOf(call),
                        VALUES(LLVMGetOperand(call, 0), LLVMConstNull(g->i1)));
}

static LLVMValueRef expand_copy(Codegen *g, LLVMValueRef call, const void *library) {
    (void)library;
    LLVMValueRef to = LLVMGetOperand(call, 0);
    bool may_overlap = after_prefix(ir_callee_name(call), "memmove");
    (may_overlap ? LLVMBuildMemMove : LLVMBuildMemCpy)(g->builder, to, 1, LLVMGetOperand(call, 1), 1,
                                                       LLVMGetOperand(call, 2));
    return to;
}

static LLVMValueRef expand_fill(Codegen *g, LLVMValueRef call, const void *library) {
    (void)library;
    LLVMValueRef byte = LLVMBuildTrunc(g->builder, LLVMGetOperand(call, 1), g->i8, "");
    LLVMBuildMemSet(g->builder, LLVMGetOperand(call, 0), byte, LLVMGetOperand(call, 2), 1);
    return LLVMGetOperand(call, 0);
}

static LLVMValueRef expand_compare(Codegen *g, LLVMValueRef call, const void *library) {
    return ((const DeviceLibrary *)library)->call_function(g, call, "memcmp");
}

// The arguments are already promoted. vprintf takes them in a buffer, each at its natural alignment.
static LLVMValueRef expand_print(Codegen *g, LLVMValueRef call, const void *library) {
    ValueList arguments = ir_arguments(g, call);
    LLVMValueRef buffer = LLVMConstNull(g->ptr);
    if (arguments.count > 1) {
        LLVMTypeRef *types = arena_array(g->arena, LLVMTypeRef, arguments.count);
        for (unsigned i = 1; i < arguments.count; i++) types[i - 1] = LLVMTypeOf(arguments.items[i]);
        LLVMTypeRef packed = LLVMStructTypeInContext(g->context, types, arguments.count - 1, false);
        buffer =
            ir_alloca(g, packed, LLVMPreferredAlignmentOfType(LLVMGetModuleDataLayout(g->module), packed));
        for (unsigned i = 1; i < arguments.count; i++)
            LLVMBuildStore(g->builder, arguments.items[i],
                           LLVMBuildStructGEP2(g->builder, packed, buffer, i - 1, ""));
    }
    return ir_call(g, ((const DeviceLibrary *)library)->print, g->i32, VALUES(arguments.items[0], buffer));
}

static LLVMValueRef expand_allocate(Codegen *g, LLVMValueRef call, const void *library) {
    return ir_call(g, ((const DeviceLibrary *)library)->allocate, g->ptr, VALUES(LLVMGetOperand(call, 0)));
}

static LLVMValueRef expand_allocate_with_alignment(Codegen *g, LLVMValueRef call, const void *library) {
    return ir_call(g, ((const DeviceLibrary *)library)->allocate_aligned, g->ptr,
                   VALUES(LLVMGetOperand(call, 0), LLVMGetOperand(call, 1)));
}

static LLVMValueRef expand_release(Codegen *g, LLVMValueRef call, const void *library) {
    ir_call(g, ((const DeviceLibrary *)library)->release, g->void_type, VALUES(LLVMGetOperand(call, 0)));
    return NULL;
}

// The heap aligns to 16. A stricter block is cut from a larger one, whose address is kept just before it.
static LLVMValueRef expand_aligned_allocate(Codegen *g, LLVMValueRef call, const void *library) {
    LLVMBuilderRef builder = g->builder;
    LLVMValueRef align = ir_intrinsic(g, "llvm.umax", g->i64, VALUES(LLVMGetOperand(call, 1), ir_i64(g, 16)));
    LLVMValueRef size = LLVMBuildAdd(builder, LLVMGetOperand(call, 0), align, "");
    LLVMValueRef whole = ir_call(g, ((const DeviceLibrary *)library)->allocate, g->ptr, VALUES(size));
    LLVMValueRef excess = LLVMBuildURem(builder, LLVMBuildPtrToInt(builder, whole, g->i64, ""), align, "");
    LLVMValueRef block =
        LLVMBuildGEP2(builder, g->i8, whole, VALUES(LLVMBuildSub(builder, align, excess, "")), "");
    LLVMValueRef header = LLVMBuildGEP2(builder, g->ptr, block, VALUES(ir_i64(g, -1)), "");
    LLVMValueRef has_failed = LLVMBuildIsNull(builder, whole, "");
    ir_store(g, whole, LLVMBuildSelect(builder, has_failed, ir_alloca(g, g->ptr, 8), header, ""), 8);
    return LLVMBuildSelect(builder, has_failed, whole, block, "");
}

static LLVMValueRef expand_aligned_release(Codegen *g, LLVMValueRef call, const void *library) {
    LLVMValueRef block = LLVMGetOperand(call, 0);
    LLVMValueRef no_header = ir_alloca(g, g->ptr, 8);
    ir_store(g, LLVMConstNull(g->ptr), no_header, 8);
    LLVMValueRef header = LLVMBuildGEP2(g->builder, g->ptr, block, VALUES(ir_i64(g, -1)), "");
    header = LLVMBuildSelect(g->builder, LLVMBuildIsNull(g->builder, block, ""), no_header, header, "");
    ir_call(g, ((const DeviceLibrary *)library)->release, g->void_type,
            VALUES(ir_load(g, g->ptr, header, 8)));
    return NULL;
}

static LLVMValueRef expand_assertion(Codegen *g, LLVMValueRef call, const void *library) {
    return ((const DeviceLibrary *)library)->fail_assertion(g, call, NULL);
}

static LLVMValueRef expand_trap(Codegen *g, LLVMValueRef call, const void *library) {
    (void)call, (void)library;
    ir_intrinsic(g, "llvm.trap", NULL, NULL, 0);
    return NULL;
}

static const struct {
    const char *name;
    CallExpander *expand;
} other_functions[] = {
    {"abs", expand_absolute},
    {"labs", expand_absolute},
    {"llabs", expand_absolute},
    {"memcpy", expand_copy},
    {"memmove", expand_copy},
    {"memset", expand_fill},
    {"memcmp", expand_compare},
    {"printf", expand_print},
    {"malloc", expand_allocate},
    {"__cuda_syscall_aligned_malloc", expand_allocate_with_alignment},
    {"free", expand_release},
    {"__assert_fail", expand_assertion},
    {"__cxa_pure_virtual", expand_trap},
    {"__cxa_deleted_virtual", expand_trap},
    {"__cxa_throw_bad_array_new_length", expand_trap},
};

// The replaceable forms of operator new and delete, by their mangled names.
static CallExpander *allocation_expander(const char *name) {
    bool is_new = after_prefix(name, "_Znwm") || after_prefix(name, "_Znam");
    if (!is_new && !after_prefix(name, "_ZdlPv") && !after_prefix(name, "_ZdaPv")) return NULL;
    const char *rest = name + strlen(is_new ? "_Znwm" : "_ZdlPv");
    if (!is_new && *rest == 'm') rest++;
    const char *aligned = after_prefix(rest, "St11align_val_t");
    if (aligned) rest = aligned;
    if (*rest && strcmp(rest, "RKSt9nothrow_t") != 0) return NULL;
    if (is_new) return aligned ? expand_aligned_allocate : expand_allocate;
    return aligned ? expand_aligned_release : expand_release;
}

// A device may provide a function under the very same name, so the declaration gives that up.
static void replace_function(Codegen *g, LLVMValueRef function, CallExpander *expand, const void *detail) {
    ir_rename(function, arena_format(g->arena, "%s.replaced", ir_name(function)));
    ir_expand_calls(g, function, expand, detail);
}

static void bind(Codegen *g, LLVMValueRef function, const DeviceLibrary *library) {
    const char *name = arena_format(g->arena, "%s", ir_name(function));
    const char *cuda_name = after_prefix(name, "__minicc_math_");
    const char *math_name = cuda_name ? cuda_name : name;
    for (size_t i = 0; i < ARRAY_LENGTH(math_functions); i++) {
        if (!is_either_form(math_name, math_functions[i].name)) continue;
        replace_function(g, function, expand_intrinsic, math_functions[i].intrinsic);
        return;
    }
    if (cuda_name || c_library_has_math(name)) {
        replace_function(g, function, library->call_function, math_name);
        return;
    }
    CallExpander *expand = allocation_expander(name);
    for (size_t i = 0; i < ARRAY_LENGTH(other_functions); i++)
        if (strcmp(name, other_functions[i].name) == 0) expand = other_functions[i].expand;
    if (expand) replace_function(g, function, expand, library);
}

void c_library_bind(Codegen *g, const DeviceLibrary *library) {
    ValueList undefined = {0};
    each_function(function, g->module) {
        if (LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function))
            list_push(g->arena, &undefined, function);
    }
    list_each(function, undefined) bind(g, function, library);
}

void c_library_bind_runtime(Codegen *g, const char *prefix, const char *prefix_for_graphs) {
    each_function(function, g->module) {
        const char *name = after_prefix(ir_name(function), "runtime.cuda");
        if (name && after_prefix(name, "Graph"))
            ir_rename(function, arena_format(g->arena, "%s%s", prefix_for_graphs, name));
        else if (name && g->dialect->relocatable_device_code)
            ir_rename(function, arena_format(g->arena, "%s%s", prefix, name));
    }
}

void c_library_report_runtime_calls(Codegen *g) {
    each_function(function, g->module) {
        const char *name = after_prefix(ir_name(function), "runtime.");
        if (!name || !LLVMGetFirstUse(function)) continue;
        lowering_error(
            g, 0, "device code calls '%s', which requires relocatable device code; compile with -rdc=true",
            name);
        LLVMReplaceAllUsesWith(function, LLVMConstNull(g->ptr)); // so that it isn't called undefined as well
    }
}
