#include "tools/minicc/link/output.h"

#include "tools/minicc/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void fail_to_write(const char *path) {
    if (!strcmp(path, "-")) fail("cannot write to standard output: %s", strerror(errno));
    fail("cannot write '%s': %s", path, strerror(errno));
}

static bool write_file(const char *path, int flags, Output contents) {
    bool is_standard_output = !strcmp(path, "-");
    int descriptor = is_standard_output ? STDOUT_FILENO : open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    if (descriptor < 0) return false;
    for (size_t done = 0; done < contents.size;) {
        ssize_t count = write(descriptor, contents.bytes + done, contents.size - done);
        if (count < 0) return false;
        done += count;
    }
    return is_standard_output || close(descriptor) == 0;
}

const char *scratch_path(Scratch *scratch, const char *name) {
    if (!scratch->folder) {
        const char *root = getenv("TMPDIR");
        if (!root || access(root, W_OK)) root = "/tmp";
        scratch->folder = mkdtemp(arena_format(scratch->arena, "%s/minicc-XXXXXX", root));
        if (!scratch->folder) fail("cannot make a temporary folder in '%s': %s", root, strerror(errno));
        remove_at_exit(scratch->arena, scratch->folder);
    }
    const char *path =
        arena_format(scratch->arena, "%s/%u-%.200s", scratch->folder, scratch->file_count++, name);
    remove_at_exit(scratch->arena, path);
    return path;
}

const char *write_scratch_file(Scratch *scratch, const char *name, Output contents) {
    const char *path = scratch_path(scratch, name);
    if (!write_file(path, O_CREAT | O_EXCL, contents)) fail_to_write(path);
    return path;
}

// A pipe or a device is written into, never replaced.
static bool is_stream(const char *path) {
    struct stat status;
    return !strcmp(path, "-") || !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/stderr") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

void check_output(const Options *options, const char *path) {
    struct stat output, other;
    if (!strcmp(path, "-")) return;
    if (stat(path, &output)) {
        if (errno != ENOENT || !*path || access(folder_name(options->arena, path), W_OK)) fail_to_write(path);
        return;
    }
    errno = EISDIR;
    if (S_ISDIR(output.st_mode)) fail_to_write(path);
    if (!S_ISREG(output.st_mode)) return;
    list_each(input, options->inputs) {
        if (input.language != LANGUAGE_LINKER_FLAG && stat(input.text, &other) == 0 &&
            other.st_dev == output.st_dev && other.st_ino == output.st_ino)
            fail("the output '%s' would overwrite the input '%s'", path, input.text);
    }
    Language language = language_of_path(path);
    if (options->stage < STAGE_SYNTAX && language && is_source(language) && output.st_size)
        fail("the output '%s' would overwrite a source file", path);
}

// An output that is a symbolic link stays one.
static const char *link_target(Arena *arena, const char *path) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_format(arena, "%s", resolved) : path;
}

const char *stage_output(Scratch *scratch, const char *path) {
    Arena *arena = scratch->arena;
    if (is_stream(path)) return scratch_path(scratch, "output");
    // Only within one file system is a rename atomic.
    char *folder = arena_format(arena, "%s/.minicc-XXXXXX", folder_name(arena, link_target(arena, path)));
    if (!mkdtemp(folder)) fail_to_write(path);
    remove_at_exit(arena, folder);
    const char *staged = arena_format(arena, "%s/%s", folder, base_name(path));
    remove_at_exit(arena, staged);
    return staged;
}

void commit_output(Scratch *scratch, const char *staged, const char *path) {
    if (!is_stream(path)) {
        if (rename(staged, link_target(scratch->arena, path))) fail_to_write(path);
        return;
    }
    if (!write_file(path, O_APPEND, read_file(scratch->arena, staged))) fail_to_write(path);
}

void write_output(Scratch *scratch, const char *path, Output contents) {
    if (is_stream(path)) {
        if (!write_file(path, O_APPEND, contents)) fail_to_write(path);
        return;
    }
    const char *staged = stage_output(scratch, path);
    if (!write_file(staged, O_CREAT | O_EXCL, contents)) fail_to_write(path);
    commit_output(scratch, staged, path);
}
