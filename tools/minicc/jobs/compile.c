#include "codegen/codegen.h"
#include "frontend/base/base.h"
#include "frontend/source/source.h"
#include "sema/sema.h"
#include "tools/minicc/jobs/jobs.h"

#include "tools/minicc/jobs/settings.h"
#include "tools/minicc/process/process.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

// The stages recurse, and limit their own depth to fit this. Only the pages that are touched cost memory.
enum { SIDE_STACK_SIZE = 512 << 20 };

// Tells apart the objects of a program, even those built from one file, and is the same in every build.
static const char *unit_tag(const Compilation *compilation) {
    const Options *options = compilation->options;
    const char *path = compilation->input.text, *definitions = text_string(&options->definitions);
    const FileContents *file = file_store_read(compilation->preprocess.files, path);
    uint64_t hash = hash_mix(hash_bytes(path, strlen(path)), hash_bytes(file->text, file->length));
    hash = hash_mix(hash, hash_bytes(definitions, strlen(definitions)));
    list_each(folder, options->user_folders) hash = hash_mix(hash, hash_bytes(folder, strlen(folder)));
    list_each(header, options->forced_includes) hash = hash_mix(hash, hash_bytes(header, strlen(header)));
    list_each(architecture, options->architectures.chosen) hash =
        hash_mix(hash, (uint64_t)architecture.number << 8 | (uint64_t)architecture.variant);
    return arena_format(options->arena, "%016" PRIx64, hash);
}

static Output generate(SideJob *job, const Program *program) {
    const Options *options = job->compilation->options;
    const CodegenOptions *codegen = &job->compilation->codegen;
    OutputForm form = options->stage >= STAGE_ASSEMBLY ? OUTPUT_ASSEMBLY : OUTPUT_OBJECT;
    if (options->emit_llvm) form = OUTPUT_IR;
    // Several sides need a linker to join them in any case.
    ObjectParts *parts = job->compilation->side_count > 1 && options->thread_limit != 1 ? &job->parts : NULL;
    if (job->unit->dialect.side == SIDE_HOST) return codegen_host(program, codegen, form, parts);
    bool shows_gpu_code = form != OUTPUT_OBJECT && (codegen->for_gpu || options->stage == STAGE_PTX);
    return shows_gpu_code ? codegen_gpu(program, codegen, form)
                          : codegen_device(program, codegen, form, job->compilation->assembler, parts);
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
// and a digest of each side that it doesn't show.
static void append_other_side(SideJob *shown, const SideJob *other) {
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

static void compile_side(SideJob *job) {
    const Compilation *compilation = job->compilation;
    Unit *unit = job->unit;
    watch_thread(unit, compilation->input.text);
    double start = milliseconds_now();
    if (compilation->options->stage >= STAGE_PREPROCESS) {
        only_preprocess(job);
        end_phase(job, PHASE_PREPROCESS, &start);
        return;
    }

    TokenRange tokens = preprocess(unit, &compilation->preprocess, compilation->input.text);
    end_phase(job, PHASE_PREPROCESS, &start);
    if (should_stop(unit)) return;
    Program *program = sema_analyze(unit, tokens);
    end_phase(job, PHASE_ANALYZE, &start);
    if (error_count(unit) || !job->has_output) return;
    arena_release(unit->syntax);
    job->output = generate(job, program);
    arena_release(unit->tree);
    end_phase(job, PHASE_GENERATE, &start);
}

static void *run_side(void *argument) {
    SideJob *job = argument;
    bool takes_turn = job->unit->dialect.side == SIDE_DEVICE;
    while (takes_turn && sem_wait(&job->compilation->turns) != 0) continue;
    compile_side(job);
    if (takes_turn) sem_post(&job->compilation->turns);
    return NULL;
}

// Objects need all sides. Text is that of one side, the first, and the others are only checked.
static void add_side(Compilation *compilation, Side side, Architecture architecture) {
    const Options *options = compilation->options;
    Dialect dialect = dialect_of(options, compilation->input.language, side, architecture);
    SideJob *job = &compilation->sides[compilation->side_count++];
    *job = (SideJob){.compilation = compilation, .unit = unit_create(&dialect)};
    job->unit->diagnostics->options = options->diagnostics;
    job->unit->prefix_maps = (PrefixMaps){options->prefix_maps.items, options->prefix_maps.count};
    job->has_output = options->stage != STAGE_SYNTAX && options->stage != STAGE_DEPENDENCIES &&
                      (options->stage <= STAGE_OBJECT || options->machine_code.form == DEVICE_FATBIN ||
                       compilation->side_count == 1);
}

static void add_sides(Compilation *compilation) {
    const Options *options = compilation->options;
    Language language = compilation->input.language;
    Architectures architectures = architectures_for(options, language);
    compilation->sides = arena_array(options->arena, SideJob, architectures.count + 1);
    if (language != LANGUAGE_CUDA) {
        add_side(compilation, language == LANGUAGE_OPENCL ? SIDE_DEVICE : SIDE_HOST, architectures.items[0]);
        return;
    }
    bool writes_device_text =
        options->device_only && (options->stage == STAGE_ASSEMBLY || options->stage == STAGE_PTX);
    if (writes_device_text && architectures.count > 1 && options->machine_code.form != DEVICE_FATBIN)
        fail("the device code of '%s' can be written for one architecture at a time, not %u",
             compilation->input.text, architectures.count);
    // nvcc's -E shows the device side.
    bool is_host_last = options->as_nvcc && options->stage == STAGE_PREPROCESS;
    if (!options->device_only && !is_host_last) add_side(compilation, SIDE_HOST, architectures.items[0]);
    list_each(architecture, architectures) if (!options->host_only)
        add_side(compilation, SIDE_DEVICE, architecture);
    if (!options->device_only && is_host_last) add_side(compilation, SIDE_HOST, architectures.items[0]);
}

// Unless told otherwise, one more than the cores, so that the last of a few doesn't run alone.
static unsigned sides_at_once(const Options *options) {
    return options->thread_limit ? (unsigned)options->thread_limit
                                 : (unsigned)sysconf(_SC_NPROCESSORS_ONLN) + 1;
}

static void run_sides(Compilation *compilation) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SIDE_STACK_SIZE);
    sem_init(&compilation->turns, false,
             compilation->side_count > 2 ? sides_at_once(compilation->options) : 2);
    pthread_t *threads = arena_array(compilation->options->arena, pthread_t, compilation->side_count);
    for (int i = 0; i < compilation->side_count; i++) {
        int error = pthread_create(&threads[i], &attributes, run_side, &compilation->sides[i]);
        if (error)
            fail("cannot start a thread with a stack of %d MB: %s", SIDE_STACK_SIZE >> 20, strerror(error));
    }
    for (int i = 0; i < compilation->side_count; i++) pthread_join(threads[i], NULL);
    sem_destroy(&compilation->turns);
    pthread_attr_destroy(&attributes);
    forget_unit();
}

// In gcc's words, which CMake reads.
static void print_folders(IncludeFolders folders) {
    fputs("#include \"...\" search starts here:\n", stderr);
    list_each(folder, folders) if (folder.is_quoted_only) fprintf(stderr, " %s\n", folder.path);
    fputs("#include <...> search starts here:\n", stderr);
    list_each(folder, folders) if (!folder.is_quoted_only) fprintf(stderr, " %s\n", folder.path);
    fputs("End of search list.\n", stderr);
}

Compilation *compile(const Options *options, const Toolchain *toolchain, FileStore *files, Input input,
                     GpuAssembler assembler) {
    Compilation *compilation = arena_new(options->arena, Compilation);
    *compilation = (Compilation){.options = options,
                                 .input = input,
                                 .preprocess = preprocess_options(options, toolchain, files, input.language),
                                 .codegen = options->codegen,
                                 .assembler = assembler};
    compilation->codegen.source_name = input.text;
    compilation->codegen.unit_tag = unit_tag(compilation);
    if (options->verbose) print_folders(compilation->preprocess.folders);
    add_sides(compilation);
    const SideJob *first = compilation->sides;
    if (options->codegen.host.counts_arcs && first->unit->dialect.side == SIDE_HOST &&
        options->stage < STAGE_SYNTAX)
        compilation->codegen.host.coverage = coverage_create(compilation, toolchain, first->unit->arena);
    run_sides(compilation);
    bool has_line_markers =
        options->stage == STAGE_PREPROCESS && !options->no_line_markers && !options->print_macros;
    for (int i = 1; has_line_markers && i < compilation->side_count; i++)
        append_other_side(&compilation->sides[0], &compilation->sides[i]);
    return compilation;
}

void compilation_release(Compilation *compilation) {
    for (int i = 0; i < compilation->side_count; i++) {
        free(compilation->sides[i].output.bytes);
        list_each(part, compilation->sides[i].parts) free(part.bytes);
        unit_destroy(compilation->sides[i].unit);
    }
}

const char *side_name(const SideJob *job) {
    const Dialect *dialect = &job->unit->dialect;
    if (dialect->side == SIDE_HOST) return "host";
    Arena *arena = job->compilation->options->arena;
    return arena_format(arena, "sm_%s", architecture_digits(arena, dialect_architecture(dialect)));
}
