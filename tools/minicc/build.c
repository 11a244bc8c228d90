#include "tools/minicc/build.h"
#include "codegen/codegen.h"

#include "tools/minicc/jobs/jobs.h"
#include "tools/minicc/link/link.h"
#include "tools/minicc/process/process.h"
#include "tools/minicc/verify/verify.h"

#include <errno.h>
#include <string.h>

typedef struct Build {
    const Options *options;
    const Toolchain *toolchain;
    FileStore files;
    Scratch scratch;
    Link link;
    Ptxas ptxas;
    Text rules;           // for make, from all the sources, if they go to one file
    Compilation *current; // freed only if another follows
} Build;

static bool joins_inputs(Stage stage) { return stage <= STAGE_DEVICE_LINK; }

static const char *default_output(const Options *options, Input input) {
    static const char *const joined[] = {[STAGE_LINK] = "a.out",
                                         [STAGE_RELOCATABLE] = "a.out",
                                         [STAGE_ARCHIVE] = "a.a",
                                         [STAGE_DEVICE_LINK] = "a_dlink.o"};
    if (joins_inputs(options->stage)) return joined[options->stage];
    bool is_device =
        input.language == LANGUAGE_OPENCL || (input.language == LANGUAGE_CUDA && options->device_only);
    static const char *const of_device[] = {
        [DEVICE_PTX] = ".ptx", [DEVICE_CUBIN] = ".cubin", [DEVICE_FATBIN] = ".fatbin"};
    const char *extension = is_device ? of_device[options->machine_code.form] : ".s";
    if (options->emit_llvm) extension = ".ll";
    if (options->stage == STAGE_OBJECT) extension = ".o";
    return replace_extension(options->arena, strcmp(input.text, "-") ? base_name(input.text) : "stdin",
                             extension);
}

static const char *output_path(const Options *options, Input input) {
    if (options->output) return options->output;
    if (options->stage >= STAGE_SYNTAX) return "-";
    const char *name = default_output(options, input);
    return options->output_folder ? arena_format(options->arena, "%s/%s", options->output_folder, name)
                                  : name;
}

static void check_inputs(const Options *options) {
    unsigned file_count = 0, source_count = 0;
    list_each(input, options->inputs) {
        if (input.language == LANGUAGE_LINKER_FLAG) continue;
        file_count++;
        source_count += is_source(input.language);
        if (strcmp(input.text, "-") != 0 && !path_exists(input.text))
            fail("cannot read '%s': %s", input.text, strerror(errno));
        if (!input.language) fail("cannot tell the language of '%s'; name it with -x", input.text);
        if (!is_source(input.language) && !joins_inputs(options->stage))
            warn("'%s' is unused, since nothing is linked", input.text);
        if (options->stage == STAGE_PTX && input.language < LANGUAGE_CUDA)
            fail("'%s' has no device code to write as PTX", input.text);
    }
    if (!file_count) fail("no input files");
    if (options->output && source_count > 1 && !joins_inputs(options->stage) &&
        options->stage != STAGE_SYNTAX && options->stage != STAGE_DEPENDENCIES)
        fail("-o names one output, but there are %u sources", source_count);
    list_each(input, options->inputs) {
        if (options->stage != STAGE_SYNTAX && input.language != LANGUAGE_LINKER_FLAG)
            check_output(options, output_path(options, input));
    }
    if (options->dependencies.file) check_output(options, options->dependencies.file);
}

static void write_text(Build *build, const char *path, const Text *text) {
    write_output(&build->scratch, path, (Output){text->bytes, text->length});
}

// The one file that takes every source's rule, or null if each has its own.
static const char *common_rule_file(const Options *options) {
    if (options->dependencies.file) return options->dependencies.file;
    if (options->stage == STAGE_DEPENDENCIES) return options->output ? options->output : "-";
    return options->output ? replace_extension(options->arena, options->output, ".d") : NULL;
}

static void add_dependencies(Build *build, const Compilation *compilation) {
    const Options *options = build->options;
    const char *object = replace_extension(options->arena, base_name(compilation->input.text), ".o");
    if (options->output_folder)
        object = arena_format(options->arena, "%s/%s", options->output_folder, object);
    append_dependency_rule(compilation,
                           options->output && options->stage < STAGE_SYNTAX ? options->output : object,
                           &build->rules);
    if (common_rule_file(options)) return;
    write_text(build, replace_extension(options->arena, object, ".d"), &build->rules);
    build->rules.length = 0;
}

static const char *side_file_name(const SideJob *job, const char *extension) {
    const Compilation *compilation = job->compilation;
    Arena *arena = compilation->options->arena;
    if (job != compilation->sides) extension = arena_format(arena, ".%s%s", side_name(job), extension);
    return replace_extension(arena, base_name(compilation->input.text), extension);
}

static void add_objects(Link *link, const Compilation *compilation) {
    for (const SideJob *job = compilation->sides; job < compilation->sides + compilation->side_count; job++) {
        link_add_object(link, side_file_name(job, ".o"), job->output);
        list_each(part, job->parts) link_add_object(link, side_file_name(job, ".o"), part);
    }
}

static Link new_link(Build *build) {
    return (Link){.options = build->options, .toolchain = build->toolchain, .scratch = &build->scratch};
}

static Cubins assemble_side(Build *build, const SideJob *job) {
    return ptxas_assemble(&build->ptxas, dialect_architecture(&job->unit->dialect), job->output);
}

static void write_cubin(Build *build, const Compilation *compilation, const char *path) {
    Cubins cubins = assemble_side(build, compilation->sides);
    if (cubins.count > 1) fail("-cubin writes the code of one GPU, not of %u", cubins.count);
    write_output(&build->scratch, path, cubins.items[0].code);
}

static void write_fatbin(Build *build, const Compilation *compilation, const char *path) {
    Link images = new_link(build);
    for (const SideJob *job = compilation->sides; job < compilation->sides + compilation->side_count; job++) {
        Cubins cubins = assemble_side(build, job);
        list_each(cubin, cubins) link_add_image(&images, "elf", cubin.gpu, cubin.code);
        link_add_image(&images, "ptx", dialect_architecture(&job->unit->dialect), job->output);
    }
    link_fatbin(&images, path);
}

static void write_sides(Build *build, const Compilation *compilation, const char *path) {
    DeviceForm form = build->options->stage == STAGE_PTX ? build->options->machine_code.form : DEVICE_PTX;
    if (form == DEVICE_CUBIN) {
        write_cubin(build, compilation, path);
    } else if (form == DEVICE_FATBIN && (build->toolchain->ptxas || compilation->side_count > 1)) {
        write_fatbin(build, compilation, path);
    } else if (compilation->side_count > 1 && compilation->sides[1].has_output) {
        Link sides = new_link(build);
        add_objects(&sides, compilation);
        link_relocatable(&sides, path);
    } else if (compilation->sides[0].has_output) {
        write_output(&build->scratch, path, compilation->sides[0].output);
    }
}

static void deliver(Build *build, const Compilation *compilation) {
    const Options *options = build->options;
    if (options->stage <= STAGE_RELOCATABLE) {
        add_objects(&build->link, compilation);
    } else if (options->stage == STAGE_ARCHIVE) {
        // Nothing refers to a device side, so a linker would never take it as a member of its own.
        const char *name = replace_extension(options->arena, base_name(compilation->input.text), ".o");
        Input member = {scratch_path(&build->scratch, name), LANGUAGE_LINKER_FILE};
        write_sides(build, compilation, member.text);
        link_add_input(&build->link, member);
    } else {
        write_sides(build, compilation, output_path(options, compilation->input));
    }
}

static bool build_source(Build *build, Input input) {
    const Options *options = build->options;
    if (build->current) compilation_release(build->current);
    build->ptxas.source = strcmp(input.text, "-") ? input.text : "stdin";
    Compilation *compilation = build->current = compile(options, build->toolchain, &build->files, input,
                                                        (GpuAssembler){ptxas_assemble, &build->ptxas});
    report_compile_times(compilation);
    Reports reports = merge_reports(compilation);
    if (options->verify.prefixes.count) return verify_reports(compilation, reports);
    if (!print_reports(options, reports)) return false;
    deliver(build, compilation);
    const Coverage *coverage = compilation->codegen.host.coverage;
    if (coverage) write_text(build, coverage_path(options, input, ".gcno"), &coverage->notes);
    if (options->dependencies.beside_output || options->stage == STAGE_DEPENDENCIES)
        add_dependencies(build, compilation);
    return true;
}

// The runtime links relocatable device code when the program starts, so the object that nvcc would make for
// it has nothing to hold.
static bool build_device_link_object(Build *build) {
    Input empty = {"device-link.c", LANGUAGE_C};
    file_store_provide(&build->files, empty.text, "");
    return build_source(build, empty);
}

static _Noreturn void run_built_program(const Options *options, const char *path) {
    Strings words = {0};
    list_push(options->arena, &words, path);
    list_each(word, options->run_arguments) list_push(options->arena, &words, word);
    list_push(options->arena, &words, NULL);
    leave(run_program(words.items, false));
}

static void link_all(Build *build) {
    static void (*const linkers[])(const Link *, const char *) = {
        [STAGE_LINK] = link_program, [STAGE_RELOCATABLE] = link_relocatable, [STAGE_ARCHIVE] = link_archive};
    double start = milliseconds_now();
    const Options *options = build->options;
    const char *path = output_path(options, (Input){0});
    linkers[options->stage](&build->link, path);
    report_link_time(options, milliseconds_now() - start);
    if (options->runs && options->stage == STAGE_LINK) run_built_program(options, path);
}

bool build(const Options *options, const Toolchain *toolchain) {
    check_inputs(options);
    bool has_kernels = false;
    list_each(input, options->inputs) has_kernels |=
        input.language == LANGUAGE_CUDA || input.language == LANGUAGE_OPENCL;
    if (has_kernels) ptxas_check(options, toolchain);
    Build build = {.options = options,
                   .toolchain = toolchain,
                   .scratch = {.arena = options->arena},
                   .rules = {.arena = options->arena}};
    build.link = new_link(&build);
    build.ptxas = (Ptxas){options, toolchain, &build.scratch, .lock = PTHREAD_MUTEX_INITIALIZER};
    file_store_init(&build.files);
    if (options->stage < STAGE_SYNTAX) codegen_start(options->dialect.machine, &options->codegen);
    if (options->stage == STAGE_DEVICE_LINK) return build_device_link_object(&build);

    bool succeeded = true;
    list_each(input, options->inputs) {
        if (is_source(input.language))
            succeeded &= build_source(&build, input);
        else
            link_add_input(&build.link, input);
    }
    if (!succeeded) return false;
    if (build.rules.length) write_text(&build, common_rule_file(options), &build.rules);
    if (joins_inputs(options->stage)) link_all(&build);
    return true;
}
