#include "tools/minicc/build.h"

#include "tools/minicc/dependencies.h"
#include "tools/minicc/link.h"
#include "tools/minicc/process.h"
#include "tools/minicc/report.h"

#include <errno.h>
#include <string.h>

typedef struct Build {
    const Options *options;
    const Toolchain *toolchain;
    FileStore files;
    Scratch scratch;
    Link link;
    Text rules;           // for make, from all the sources, if they go to one file
    Compilation *current; // freed only if another follows
} Build;

static bool joins_inputs(Stage stage) { return stage <= STAGE_DEVICE_LINK; }

static const char *default_output(const Options *options, Input input) {
    static const char *const joined[] = {
        [STAGE_LINK] = "a.out", [STAGE_ARCHIVE] = "a.a", [STAGE_DEVICE_LINK] = "a_dlink.o"};
    if (joins_inputs(options->stage)) return joined[options->stage];
    bool is_device =
        input.language == LANGUAGE_OPENCL || (input.language == LANGUAGE_CUDA && options->device_only);
    const char *extension = is_device ? ".ptx" : ".s";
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

static void add_objects(Link *link, const Compilation *compilation) {
    for (int i = 0; i < compilation->side_count; i++)
        link_add_object(link,
                        replace_extension(link->options->arena, base_name(compilation->input.text),
                                          i ? ".device.o" : ".o"),
                        compilation->sides[i].output);
}

static void write_sides(Build *build, const Compilation *compilation, const char *path) {
    if (compilation->side_count == 2 && compilation->sides[1].has_output) {
        Link both_sides = {
            .options = build->options, .toolchain = build->toolchain, .scratch = &build->scratch};
        add_objects(&both_sides, compilation);
        link_relocatable(&both_sides, path);
    } else if (compilation->sides[0].has_output) {
        write_output(&build->scratch, path, compilation->sides[0].output);
    }
}

static void deliver(Build *build, const Compilation *compilation) {
    const Options *options = build->options;
    if (options->stage == STAGE_LINK) {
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
    Compilation *compilation = build->current = compile(options, build->toolchain, &build->files, input);
    if (options->time_report) print_times(compilation);
    Reports reports = merge_reports(compilation);
    if (options->verify.prefixes.count) return verify_reports(compilation, reports);
    if (!print_reports(options, reports)) return false;
    deliver(build, compilation);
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

static void link_all(Build *build) {
    double start = milliseconds_now();
    const Options *options = build->options;
    (options->stage == STAGE_LINK ? link_program : link_archive)(&build->link,
                                                                 output_path(options, (Input){0}));
    if (options->time_report) fprintf(stderr, "link: %.1f ms\n", milliseconds_now() - start);
}

bool build(const Options *options, const Toolchain *toolchain) {
    check_inputs(options);
    Build build = {.options = options,
                   .toolchain = toolchain,
                   .scratch = {.arena = options->arena},
                   .rules = {.arena = options->arena}};
    build.link = (Link){.options = options, .toolchain = toolchain, .scratch = &build.scratch};
    file_store_init(&build.files);
    if (options->stage < STAGE_SYNTAX) codegen_start(&options->codegen);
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
