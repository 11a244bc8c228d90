#include "tools/minicc/compile.h"

#include "frontend/hash.h"
#include "frontend/source.h"
#include "tools/minicc/process.h"

#include <inttypes.h>
#include <stdlib.h>

// The stages recurse, and limit their own depth to fit this. Only the pages that are touched cost memory.
enum { SIDE_STACK_SIZE = 512 << 20 };

Dialect dialect_of(const Options *options, Language language, Side side) {
    Dialect dialect = options->dialect;
    dialect.cuda = language == LANGUAGE_CUDA;
    dialect.cplusplus = dialect.cuda || language == LANGUAGE_CPLUSPLUS;
    dialect.opencl = language == LANGUAGE_OPENCL;
    Standard standard = dialect.cplusplus ? options->cplusplus_standard : options->c_standard;
    dialect.standard = dialect.opencl ? options->opencl_standard : standard.year;
    dialect.strict = standard.strict;
    dialect.side = side;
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

static const char *definitions_for(const Options *options, Language language) {
    const CodegenOptions *codegen = &options->codegen;
    const struct {
        bool holds;
        const char *definition;
    } implied[] = {
        {options->as_nvcc && language != LANGUAGE_OPENCL, "__NVCC__ 1"},
        {options->openmp, "_OPENMP 201511"},
        {codegen->optimization > 0, "__OPTIMIZE__ 1"},
        {codegen->optimize_size, "__OPTIMIZE_SIZE__ 1"},
        {codegen->fast_math && language == LANGUAGE_CUDA, "__USE_FAST_MATH__ 1"},
        {codegen->fast_math && language == LANGUAGE_OPENCL, "__FAST_RELAXED_MATH__ 1"},
    };
    Text text = {.arena = options->arena};
    for (size_t i = 0; i < ARRAY_LENGTH(implied); i++)
        if (implied[i].holds) text_format(&text, "#define %s\n", implied[i].definition);
    text_append(&text, text_string(&options->definitions));
    return text_string(&text);
}

static PreprocessOptions preprocess_options(const Options *options, const Toolchain *toolchain,
                                            FileStore *files, Language language) {
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    PreprocessOptions result = {.files = files,
                                .folders = include_folders(options, toolchain, language),
                                .definitions = definitions_for(options, language),
                                .own_headers = toolchain->headers,
                                .explain_header = explain_header,
                                .has_builtin = sema_has_builtin,
                                .has_attribute = sema_has_attribute,
                                .now = epoch ? strtoll(epoch, NULL, 10) : time(NULL),
                                .records_comments = options->verify.prefixes.count > 0};
    if (!options->no_cuda_includes && (language == LANGUAGE_CUDA || language == LANGUAGE_OPENCL))
        result.implicit_header = arena_format(options->arena, "%s/minicc/%s_implicit.h", toolchain->headers,
                                              language == LANGUAGE_CUDA ? "cuda" : "opencl");
    list_each(path, options->forced_includes) list_push(options->arena, &result.forced_includes, path);
    return result;
}

// Tells apart the objects of a program, even those built from one file, and is the same in every build.
static const char *unit_tag(const Compilation *compilation) {
    const Options *options = compilation->options;
    const char *path = compilation->input.text, *definitions = text_string(&options->definitions);
    const FileContents *file = file_store_read(compilation->preprocess.files, path);
    uint64_t hash = hash_mix(hash_bytes(path, strlen(path)), hash_bytes(file->text, file->length));
    hash = hash_mix(hash, hash_bytes(definitions, strlen(definitions)));
    return arena_format(options->arena, "%016" PRIx64, hash);
}

static Output generate(const SideJob *job, const Program *program) {
    const Options *options = job->compilation->options;
    const CodegenOptions *codegen = &job->compilation->codegen;
    OutputForm form = options->stage >= STAGE_ASSEMBLY ? OUTPUT_ASSEMBLY : OUTPUT_OBJECT;
    if (options->emit_llvm) form = OUTPUT_IR;
    if (job->unit->dialect.side == SIDE_HOST) return codegen_host(program, codegen, form);
    bool is_gpu_text = form != OUTPUT_OBJECT && (codegen->for_gpu || options->stage == STAGE_PTX);
    return (is_gpu_text ? codegen_gpu : codegen_device)(program, codegen, form);
}

static void only_preprocess(SideJob *job) {
    const Compilation *compilation = job->compilation;
    const Options *options = compilation->options;
    PreprocessedForm form = options->no_line_markers ? FORM_PLAIN : FORM_WITH_LINE_MARKERS;
    if (options->print_macros || options->stage == STAGE_DEPENDENCIES) form = FORM_MACROS;
    Text text = {.arena = job->unit->arena};
    preprocess_to_text(job->unit, &compilation->preprocess, compilation->input.text, form, &text);
    job->output = (Output){strdup(text_string(&text)), text.length};
}

// Caches such as ccache take the output of -E for all that a compile depends on, so it ends with the files
// and a digest of the side that it doesn't show.
static void append_other_side(Compilation *compilation) {
    SideJob *shown = &compilation->sides[0], *other = &compilation->sides[1];
    Text text = {.arena = shown->unit->arena};
    text_append_bytes(&text, shown->output.bytes, shown->output.size);
    list_each(file, other->unit->sources->files) {
        text_append(&text, "# 1 ");
        text_append_quoted(&text, file->path);
        text_append(&text, file->is_system ? " 3\n" : "\n");
    }
    text_format(&text, "#pragma minicc other_side %016" PRIx64 "\n",
                hash_bytes(other->output.bytes, other->output.size));
    free(shown->output.bytes);
    shown->output = (Output){strdup(text.bytes), text.length};
}

static void end_phase(SideJob *job, Phase phase, double *start) {
    double now = milliseconds_now();
    job->milliseconds[phase] = now - *start;
    *start = now;
}

static void *run_side(void *argument) {
    SideJob *job = argument;
    const Compilation *compilation = job->compilation;
    Unit *unit = job->unit;
    watch_thread(unit, compilation->input.text);
    double start = milliseconds_now();
    if (compilation->options->stage >= STAGE_PREPROCESS) {
        only_preprocess(job);
        end_phase(job, PHASE_PREPROCESS, &start);
        return NULL;
    }

    TokenRange tokens = preprocess(unit, &compilation->preprocess, compilation->input.text);
    end_phase(job, PHASE_PREPROCESS, &start);
    if (should_stop(unit)) return NULL;
    Program *program = sema_analyze(unit, tokens);
    end_phase(job, PHASE_ANALYZE, &start);
    if (error_count(unit) || !job->has_output) return NULL;
    job->output = generate(job, program);
    end_phase(job, PHASE_GENERATE, &start);
    return NULL;
}

// Objects need both sides. Text is that of one side, the first, and the other is only checked.
static void add_side(Compilation *compilation, Side side) {
    const Options *options = compilation->options;
    Dialect dialect = dialect_of(options, compilation->input.language, side);
    SideJob *job = &compilation->sides[compilation->side_count++];
    *job = (SideJob){.compilation = compilation, .unit = unit_create(&dialect)};
    job->unit->diagnostics->options = options->diagnostics;
    job->unit->prefix_maps = (PrefixMaps){options->prefix_maps.items, options->prefix_maps.count};
    job->has_output = options->stage != STAGE_SYNTAX && options->stage != STAGE_DEPENDENCIES &&
                      (options->stage <= STAGE_OBJECT || compilation->side_count == 1);
}

static void add_sides(Compilation *compilation) {
    const Options *options = compilation->options;
    Language language = compilation->input.language;
    if (language != LANGUAGE_CUDA) {
        add_side(compilation, language == LANGUAGE_OPENCL ? SIDE_DEVICE : SIDE_HOST);
        return;
    }
    // nvcc's -E shows the device side.
    bool is_device_text = options->as_nvcc && options->stage == STAGE_PREPROCESS && !options->host_only;
    if (is_device_text) add_side(compilation, SIDE_DEVICE);
    if (!options->device_only) add_side(compilation, SIDE_HOST);
    if (!options->host_only && !is_device_text) add_side(compilation, SIDE_DEVICE);
}

static void run_sides(Compilation *compilation) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SIDE_STACK_SIZE);
    pthread_t threads[ARRAY_LENGTH(compilation->sides)];
    for (int i = 0; i < compilation->side_count; i++) {
        int error = pthread_create(&threads[i], &attributes, run_side, &compilation->sides[i]);
        if (error)
            fail("cannot start a thread with a stack of %d MB: %s", SIDE_STACK_SIZE >> 20, strerror(error));
    }
    for (int i = 0; i < compilation->side_count; i++) pthread_join(threads[i], NULL);
    pthread_attr_destroy(&attributes);
    forget_unit();
}

Compilation *compile(const Options *options, const Toolchain *toolchain, FileStore *files, Input input) {
    Compilation *compilation = arena_new(options->arena, Compilation);
    *compilation = (Compilation){.options = options,
                                 .input = input,
                                 .preprocess = preprocess_options(options, toolchain, files, input.language),
                                 .codegen = options->codegen};
    compilation->codegen.source_name = input.text;
    compilation->codegen.unit_tag = unit_tag(compilation);
    list_each(folder, compilation->preprocess.folders) {
        if (options->verbose && !options->as_nvcc)
            fprintf(stderr, "%s: searching %s\n", input.text, folder.path);
    }
    add_sides(compilation);
    run_sides(compilation);
    bool has_line_markers =
        options->stage == STAGE_PREPROCESS && !options->no_line_markers && !options->print_macros;
    if (has_line_markers && compilation->side_count == 2) append_other_side(compilation);
    return compilation;
}

void compilation_release(Compilation *compilation) {
    for (int i = 0; i < compilation->side_count; i++) {
        free(compilation->sides[i].output.bytes);
        unit_destroy(compilation->sides[i].unit);
    }
}

void print_times(const Compilation *compilation) {
    for (int i = 0; i < compilation->side_count; i++) {
        const SideJob *job = &compilation->sides[i];
        fprintf(stderr, "%s, %s side: preprocess %.1f ms, analyze %.1f ms, generate %.1f ms\n",
                compilation->input.text, job->unit->dialect.side == SIDE_HOST ? "host" : "device",
                job->milliseconds[PHASE_PREPROCESS], job->milliseconds[PHASE_ANALYZE],
                job->milliseconds[PHASE_GENERATE]);
    }
}
