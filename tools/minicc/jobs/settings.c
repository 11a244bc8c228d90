#include "tools/minicc/jobs/settings.h"
#include "codegen/codegen.h"
#include "sema/sema.h"

#include <stdlib.h>

// OpenCL C can't ask which architecture it is compiled for, so there the oldest serves for all.
Architectures architectures_for(const Options *options, Language language) {
    Architectures chosen = options->architectures.chosen;
    if (chosen.count == 1) return chosen;
    bool is_cpu_alone = !options->codegen.for_gpu && options->stage != STAGE_PTX;
    if (language != LANGUAGE_OPENCL) return (Architectures){chosen.items, is_cpu_alone ? 1 : chosen.count, 0};
    Architectures oldest = {0};
    list_push(options->arena, &oldest, {chosen.items[0].number, 0});
    return oldest;
}

Dialect dialect_of(const Options *options, Language language, Side side, Architecture architecture) {
    Dialect dialect = options->dialect;
    dialect.cuda = language == LANGUAGE_CUDA;
    dialect.cplusplus = dialect.cuda || language == LANGUAGE_CPLUSPLUS;
    dialect.opencl = language == LANGUAGE_OPENCL;
    Standard standard = dialect.cplusplus ? options->cplusplus_standard : options->c_standard;
    dialect.standard = dialect.opencl ? options->opencl_standard : standard.year;
    dialect.strict = standard.strict;
    dialect.side = side;
    dialect.gpu_arch = architecture.number;
    dialect.gpu_arch_suffix = architecture.variant;
    Architectures all = dialect.opencl ? architectures_for(options, language) : options->architectures.chosen;
    dialect.architectures = all.items;
    dialect.architecture_count = all.count;
    // OpenCL C 6.1.1: there, char is signed on any machine.
    dialect.unsigned_char =
        answer_or(side == SIDE_HOST ? options->host_unsigned_char : options->device_unsigned_char,
                  language != LANGUAGE_OPENCL && dialect.machine->char_is_unsigned);
    dialect.finite_math = dialect.opencl
                              ? options->device_math.is_finite
                              : side == SIDE_HOST && options->codegen.host.float_liberties & FLOAT_FINITE;
    dialect.checks_other_side = !options->host_only && (!options->device_only || options->stage == STAGE_PTX);
    dialect.inlines = options->codegen.optimization > 0;
    dialect.exceptions &= dialect.cplusplus;
    dialect.rtti &= dialect.cplusplus;
    dialect.aligned_new = dialect.cplusplus && answer_or(options->aligned_new, standard.year >= 2017);
    dialect.common_symbols &= language == LANGUAGE_C;
    dialect.no_builtin_names = options->no_builtin_names.items;
    dialect.no_builtin_name_count = options->no_builtin_names.count;
    return dialect;
}

// Libraries take CUDA from no compiler that they don't know. nvcc defines these in C and C++ files too.
static void define_nvcc(Text *text, Architectures architectures) {
    text_format(text,
                "#define __NVCC__ 1\n"
                "#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1\n"
                "#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1\n"
                "#define __CUDACC_VER_MAJOR__ %1$d\n"
                "#define __CUDACC_VER_MINOR__ %2$d\n"
                "#define __CUDACC_VER_BUILD__ 0\n"
                "#define __CUDA_API_VER_MAJOR__ %1$d\n"
                "#define __CUDA_API_VER_MINOR__ %2$d\n"
                "#define __CUDA_ARCH_LIST__ ",
                CUDA_VERSION_MAJOR, CUDA_VERSION_MINOR);
    int last = 0; // variants share their architecture's one entry
    list_each(architecture, architectures) {
        if (architecture.number != last) text_format(text, "%s%d0", last ? "," : "", architecture.number);
        last = architecture.number;
    }
    text_append_char(text, '\n');
}

static const char *definitions_for(const Options *options, Language language) {
    const CodegenOptions *codegen = &options->codegen;
    const struct {
        bool holds;
        const char *definition;
    } implied[] = {
        {options->openmp, "_OPENMP 201511"},
        {codegen->host.checks_addresses, "__SANITIZE_ADDRESS__ 1"},
        {codegen->optimization > 0, "__OPTIMIZE__ 1"},
        {codegen->optimize_size, "__OPTIMIZE_SIZE__ 1"},
        {codegen->fast_math && language == LANGUAGE_CUDA, "__USE_FAST_MATH__ 1"},
        {options->device_math.is_relaxed && language == LANGUAGE_OPENCL, "__FAST_RELAXED_MATH__ 1"},
        {(codegen->host.float_liberties | FLOAT_CONTRACTED) == FLOAT_FAST && language != LANGUAGE_OPENCL,
         "__FAST_MATH__ 1"},
    };
    Text text = {.arena = options->arena};
    for (size_t i = 0; i < ARRAY_LENGTH(implied); i++)
        if (implied[i].holds) text_format(&text, "#define %s\n", implied[i].definition);
    if (language != LANGUAGE_OPENCL)
        text_append(&text, feature_macros(options->arena, options->dialect.machine,
                                          codegen_host_features(options->arena, codegen)));
    if (language == LANGUAGE_CUDA || (options->as_nvcc && language != LANGUAGE_OPENCL))
        define_nvcc(&text, options->architectures.chosen);
    text_append(&text, text_string(&options->definitions));
    return text_string(&text);
}

PreprocessOptions preprocess_options(const Options *options, const Toolchain *toolchain, FileStore *files,
                                     Language language) {
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    PreprocessOptions result = {.files = files,
                                .folders = include_folders(options, toolchain, language),
                                .definitions = definitions_for(options, language),
                                .own_headers = toolchain->headers,
                                .explain_header = explain_header,
                                .has_builtin = sema_has_builtin,
                                .has_attribute = sema_has_attribute,
                                .now = epoch ? strtoll(epoch, NULL, 10) : time(NULL),
                                .openmp = options->openmp,
                                .records_comments = options->verify.prefixes.count > 0};
    if (!options->no_cuda_includes && (language == LANGUAGE_CUDA || language == LANGUAGE_OPENCL))
        result.implicit_header = arena_format(options->arena, "%s/minicc/%s_implicit.h", toolchain->headers,
                                              language == LANGUAGE_CUDA ? "cuda" : "opencl");
    list_each(path, options->forced_includes) list_push(options->arena, &result.forced_includes, path);
    return result;
}
