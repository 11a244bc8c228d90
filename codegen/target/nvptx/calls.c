// What the C library's functions become on the GPU.
#include "codegen/target/nvptx/nvptx.h"

#include <string.h>

static const char *const with_fast_form[] = {"cosf", "exp10f", "expf",    "log10f", "log2f",
                                             "logf", "powf",   "sincosf", "sinf",   "tanf"};

// libdevice has these under another name, for a type of the same size.
static const char *const renamed[][2] = {
    {"lrint", "llrint"}, {"lrintf", "llrintf"}, {"lround", "llround"}, {"lroundf", "llroundf"}};

// Our stand-in for libdevice tells a subnormal by its bits.
static void flush_floats(Codegen *g, ValueList values) {
    list_each(value, values) {
        if (ir_is_type(value, LLVMFloatTypeKind))
            values.items[value_index] = gpu_instruction(g, "cvt.ftz.f32.f32", LLVMTypeOf(value), &value, 1);
    }
}

static LLVMValueRef call_library_function(Codegen *g, LLVMValueRef call, const void *detail) {
    const char *name = detail;
    const char *prefix = "__nv_";
    ValueList arguments = ir_arguments(g, call);
    // Even relaxed, OpenCL's pow takes a negative base.
    bool is_fast = g->options->fast_math && !(g->dialect->opencl && strcmp(name, "powf") == 0);
    if (is_fast && strcmp(name, "tanhf") == 0 && g->dialect->cuda &&
        g->dialect->gpu_arch >= operation_rows[DEVICE_TANH].first_architecture)
        return operation_call(g, (DeviceOperation){.code = DEVICE_TANH, .format = format_named("f32")},
                              arguments.items, 1);
    for (size_t i = 0; i < ARRAY_LENGTH(with_fast_form); i++)
        if (is_fast && strcmp(name, with_fast_form[i]) == 0) prefix = "__nv_fast_";
    for (size_t i = 0; i < ARRAY_LENGTH(renamed); i++)
        if (strcmp(name, renamed[i][0]) == 0) name = renamed[i][1];
    if (g->options->flush_denormals && !g->options->libdevice && g->unit->semantics.guarantees_flushing)
        flush_floats(g, arguments);
    return ir_call(g, arena_format(g->arena, "%s%s", prefix, name), LLVMTypeOf(call), arguments.items,
                   arguments.count);
}

static LLVMValueRef fail_assertion(Codegen *g, LLVMValueRef call, const void *detail) {
    (void)detail;
    LLVMValueRef *given = ir_arguments(g, call).items;
    LLVMValueRef character_size = ir_i64(g, 1);
    ir_call(g, "__assertfail", g->void_type, VALUES(given[0], given[1], given[2], given[3], character_size));
    return NULL;
}

static const DeviceLibrary library = {
    .print = "vprintf",
    .allocate = "malloc",
    .allocate_aligned = "__cuda_syscall_aligned_malloc",
    .release = "free",
    .fail_assertion = fail_assertion,
    .call_function = call_library_function,
};

bool gpu_is_system_call(const char *name) {
    return strcmp(name, library.print) == 0 || strcmp(name, library.allocate) == 0 ||
           strcmp(name, library.allocate_aligned) == 0 || strcmp(name, library.release) == 0 ||
           strcmp(name, "__assertfail") == 0 || after_prefix(name, "cudaGraph");
}

void gpu_expand_calls(Codegen *g) {
    gpu_define_arithmetic(g);
    c_library_bind(g, &library);
    c_library_bind_runtime(g, DEVICE_RUNTIME_PREFIX, "cuda");
    gpu_lower_operations(g);
}
