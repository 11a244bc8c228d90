// Where the files of --coverage go, and which gcov reads them.
#include "tools/minicc/jobs/jobs.h"

#include "tools/minicc/process/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// As in gcc: beside the object, or else under the names of the program and the source.
const char *coverage_path(const Options *options, Input input, const char *extension) {
    Arena *arena = options->arena;
    const char *name = replace_extension(arena, base_name(input.text), extension);
    if (options->stage >= STAGE_OBJECT && options->output)
        return replace_extension(arena, options->output, extension);
    if (options->stage < STAGE_OBJECT) {
        const char *program = options->output ? options->output : "a";
        bool has_same_name = !strcmp(arena_format(arena, "%s%s", base_name(program), extension), name);
        return has_same_name ? arena_format(arena, "%s%s", program, extension)
                             : arena_format(arena, "%s-%s", program, name);
    }
    return options->output_folder ? arena_format(arena, "%s/%s", options->output_folder, name) : name;
}

// libgcov takes only records of its own release, which the start files name in a comment: "GCC:
// (vendor) 12.2.0".
static void find_gcc_release(Coverage *coverage, Arena *arena, const char *gcc) {
    Output object = gcc ? read_file(arena, arena_format(arena, "%s/crtbegin.o", gcc)) : (Output){0};
    const char *comment = object.bytes ? memmem(object.bytes, object.size, "GCC: (", 6) : NULL;
    char *number = comment ? strchr(comment, ')') : NULL;
    if (number) coverage->gcc_major = (int)strtol(number + 1, &number, 10);
    if (coverage->gcc_major < 12) fail("--coverage needs the libraries of gcc 12 or later");
    coverage->gcc_minor = (int)strtol(number + 1, NULL, 10);
}

Coverage *coverage_create(const Compilation *compilation, const Toolchain *toolchain, Arena *arena) {
    const Options *options = compilation->options;
    char *directory = getcwd(NULL, 0);
    if (!directory) fail("--coverage cannot find the current folder");
    const char *path = coverage_path(options, compilation->input, ".gcda");
    Coverage *coverage = arena_new(options->arena, Coverage);
    *coverage = (Coverage){.directory = arena_format(options->arena, "%s", directory),
                           .data_path =
                               path[0] == '/' ? path : arena_format(options->arena, "%s/%s", directory, path),
                           .notes = {.arena = arena}};
    free(directory);
    find_gcc_release(coverage, options->arena, toolchain->gcc);
    return coverage;
}
